//! Takes the example that `bcshift explain` shows for each rule from the rule's test file.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::Result;

pub fn generate(folder: &Path) -> Result<String> {
    let mut rows = String::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // `ID.2.ll` and so on are further tests of the same rule.
        if let Some(id) = name.strip_suffix(".ll").filter(|id| !id.contains('.')) {
            let row = example(id, &fs::read_to_string(&path)?);
            writeln!(rows, "{},", row.ok_or_else(|| format!("{}: no `; to` line", path.display()))?)?;
        }
    }
    Ok(format!("&[{rows}]"))
}

/// The first case of a file in the form that docs/testing.md describes.
fn example(id: &str, file: &str) -> Option<String> {
    let mut sections = file.split("\n; --- ");
    let input = sections.next()?;
    let directive = |name: &str| input.lines().find_map(|line| line.strip_prefix(name));
    let (target, _) = directive("; to ")?.split_once(": ")?;
    let command = match (directive("; input: "), directive("; link: ")) {
        (Some(path), _) => format!("convert {path} --to {target}"),
        (None, Some(path)) => format!("link {path} input.ll --from {} --to {target}", directive("; from: ")?),
        (None, None) => format!("convert input.ll --from {} --to {target}", directive("; from: ")?),
    };
    let starts = ["; from: ", "; input: ", "; link: ", "; to "];
    let is_directive = |line: &&str| starts.iter().any(|start| line.starts_with(start));
    let before = input.lines().filter(|line| !is_directive(line)).collect::<Vec<_>>().join("\n");
    let after = sections.next().and_then(|section| section.split_once('\n')).unwrap_or_default().1;
    Some(format!(
        "Example {{ id: {id:?}, arguments: {command:?}, before: {:?}, after: {:?} }}",
        before.trim(),
        after.trim()
    ))
}
