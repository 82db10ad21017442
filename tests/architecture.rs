//! Which modules under src/ may name which. Paths count wherever they are: in imports, in expressions, in macros and
//! in unit tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use rstest::rstest;

/// What runs rules, or serves several, knows none of them.
const BELOW_RULES: [&str; 3] = ["driver", "expand", "passes"];

/// The text of each file, by its path below src/.
type Sources = BTreeMap<String, String>;

/// The names in a path, such as `ir` and `Body`.
type Segments = Vec<String>;

/// By top-level module, the others that it names, each with a file that does.
type Graph<'a> = BTreeMap<String, BTreeMap<String, &'a str>>;

#[test]
fn the_modules_keep_to_their_layers() {
    let mut sources = Sources::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut sources);
    let faults = faults(&sources);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[rstest]
#[case::pair(&[("a.rs", "use crate::b::B;"), ("b/mod.rs", "fn f() { crate::a::g() }")], "a circle")]
#[case::three(&[("a.rs", "use crate::b;"), ("b.rs", "use crate::{c::C};"), ("c/d.rs", "use crate::a;")], "a circle")]
#[case::reexport(&[("lib.rs", "pub use a::{A, B};"), ("a.rs", "use crate::b;"), ("b.rs", "use crate::B;")], "a circle")]
#[case::unit_test(&[("a.rs", "use crate::b;"), ("b.rs", "mod tests { use super::super::a; }")], "a circle")]
#[case::glob(&[("a.rs", "use crate::*;")], "no module")]
#[case::rules(&[("rules/x/a.rs", "use crate::rules::y::b;"), ("rules/y/b.rs", "")], "another folder")]
#[case::rules_by_super(&[("rules/x/mod.rs", "use super::{y::b};"), ("rules/y/b.rs", "")], "another folder")]
#[case::driver(&[("driver/mod.rs", "use crate::rules::ALL;"), ("rules/mod.rs", "")], "names the rules")]
fn a_fault_is_found(#[case] files: &[(&str, &str)], #[case] fault: &str) {
    let faults = faults(&sources_of(files));
    assert!(faults.len() == 1 && faults[0].contains(fault), "{faults:?}");
}

#[test]
fn comments_strings_and_paths_within_a_module_do_not_count() {
    let quiet = "/// [`crate::a`]\npub(crate) const A: &str = \"crate::a\"; mod tests { use super::a; }";
    assert_eq!(faults(&sources_of(&[("a.rs", "use crate::b;"), ("b.rs", quiet)])), [""; 0]);
}

fn sources_of(files: &[(&str, &str)]) -> Sources {
    files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

fn read_folder(folder: &Path, prefix: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_folder(&entry.path(), &format!("{name}/"), sources);
        } else if name.ends_with(".rs") {
            sources.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
}

fn faults(sources: &Sources) -> Vec<String> {
    let files = || sources.iter().filter(|(file, _)| !matches!(file.as_str(), "lib.rs" | "main.rs"));
    let modules: BTreeSet<_> = files().map(|(file, _)| module_of(file).remove(0)).collect();
    let rule_folders: BTreeSet<_> = files().filter_map(|(file, _)| rule_folder(file)).collect();
    let exports = sources.get("lib.rs").map(|text| paths_in(text, &[])).unwrap_or_default();
    let mut graph = Graph::new();
    let mut faults = Vec::new();
    for (file, text) in files() {
        let module = module_of(file);
        for path in paths_in(text, &module).iter().filter_map(|path| path.strip_prefix(&["crate".into()])) {
            let Some(first) = path.first() else { continue };
            let export = exports.iter().find(|export| export.last() == Some(first));
            let exporter = export.and_then(|export| export.iter().find(|name| modules.contains(*name)));
            let Some(named) = modules.get(first).or(exporter) else {
                faults.push(format!("{file} names crate::{first}, which leads to no module"));
                continue;
            };
            if *named != module[0] {
                graph.entry(module[0].clone()).or_default().entry(named.clone()).or_insert(file);
            }
            if named != "rules" {
                continue;
            }
            if BELOW_RULES.contains(&module[0].as_str()) {
                faults.push(format!("{file} names the rules"));
            }
            let folder = path.get(1).map(String::as_str).filter(|name| rule_folders.contains(name));
            if rule_folder(file).zip(folder).is_some_and(|(own, other)| own != other) {
                faults.push(format!("{file} names {}, in another folder of rules", path.join("::")));
            }
        }
    }
    let mut finished = BTreeSet::new();
    for module in graph.keys() {
        find_circles(&graph, &mut vec![module], &mut finished, &mut faults);
    }
    faults
}

/// Follows what the last module of `trail` names.
fn find_circles<'a>(
    graph: &'a Graph,
    trail: &mut Vec<&'a str>,
    finished: &mut BTreeSet<&'a str>,
    faults: &mut Vec<String>,
) {
    let module = trail[trail.len() - 1];
    if finished.contains(module) {
        return;
    }
    for named in graph.get(module).into_iter().flat_map(BTreeMap::keys) {
        let earlier = trail.iter().position(|own| own == named);
        trail.push(named);
        if let Some(start) = earlier {
            let step = |pair: &[&str]| format!("{} names {}", graph[pair[0]][pair[1]], pair[1]);
            faults.push(format!("a circle: {}", trail[start..].windows(2).map(step).collect::<Vec<_>>().join(", ")));
        } else {
            find_circles(graph, trail, finished, faults);
        }
        trail.pop();
    }
    finished.insert(module);
}

fn module_of(file: &str) -> Segments {
    file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(String::from).collect()
}

fn rule_folder(file: &str) -> Option<&str> {
    Some(file.strip_prefix("rules/")?.split_once('/')?.0)
}

/// The paths in the text of a module. Those that begin with `self` or `super` are made to begin with `crate`.
fn paths_in(text: &str, module: &[String]) -> Vec<Segments> {
    let mut paths = Vec::new();
    collect_paths(text.parse().unwrap(), module, &[], &mut paths);
    paths
}

/// `prefix` is what precedes the braces that hold the tokens, as in `use prefix::{a, b::c}`.
fn collect_paths(tokens: TokenStream, module: &[String], prefix: &[String], paths: &mut Vec<Segments>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut path = prefix.to_vec();
    for (position, token) in tokens.iter().enumerate() {
        let is_continued = matches!(&tokens[position + 1..], [TokenTree::Punct(first), TokenTree::Punct(second), ..]
            if first.as_char() == ':' && second.as_char() == ':');
        match token {
            TokenTree::Ident(name) if is_continued => path.push(name.to_string()),
            TokenTree::Punct(mark) if mark.as_char() == ':' => {}
            TokenTree::Group(group) => {
                let mut inner = module.to_vec();
                if let [.., TokenTree::Ident(keyword), TokenTree::Ident(name)] = &tokens[..position]
                    && keyword == "mod"
                {
                    inner.push(name.to_string());
                }
                let shared = if group.delimiter() == Delimiter::Brace { &path[..] } else { &[] };
                collect_paths(group.stream(), &inner, shared, paths);
                path = prefix.to_vec();
            }
            TokenTree::Ident(keyword) if keyword == "as" => path.clear(),
            TokenTree::Punct(mark) if mark.as_char() == ',' => path = prefix.to_vec(),
            _ if path.is_empty() => {}
            last => {
                path.push(last.to_string());
                paths.push(absolute(std::mem::take(&mut path), module));
            }
        }
    }
}

fn absolute(path: Segments, module: &[String]) -> Segments {
    let levels = path.iter().take_while(|name| *name == "super").count();
    let rest = match levels {
        0 if path[0] == "self" => &path[1..],
        0 => return path,
        _ => &path[levels..],
    };
    [&["crate".into()], &module[..module.len() - levels], rest].concat()
}
