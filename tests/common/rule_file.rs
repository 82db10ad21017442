//! The files of tests/files, in the form that docs/testing.md describes.

#![allow(missing_docs)]

use std::fs;
use std::path::{Path, PathBuf};

use bcshift::{Converted, Error, Input, Options, Report};

pub struct RuleFile {
    pub path: PathBuf,
    /// All that comes before the blessed output.
    pub head: String,
    pub input: Vec<u8>,
    /// A file that the input is linked into.
    pub linked: Option<Vec<u8>>,
    pub cases: Vec<Case>,
}

/// A line such as `; to 14 -S: rewritten freeze`.
pub struct Case {
    /// `14 -S`.
    pub settings: String,
    pub options: Options,
    /// `rewritten`.
    pub verb: String,
    pub id: String,
}

impl RuleFile {
    /// All files, or those whose path contains the value of `RULES`.
    pub fn all() -> Vec<Self> {
        let filter = std::env::var("RULES").unwrap_or_default();
        let entries = walkdir::WalkDir::new("tests/files").sort_by_file_name().into_iter().map(Result::unwrap);
        let files: Vec<_> = entries
            .filter(|entry| entry.file_type().is_file() && entry.path().to_str().unwrap().contains(&filter))
            .map(|entry| Self::read(entry.path()))
            .collect();
        assert!(!files.is_empty(), "no file of tests/files has {filter:?} in its path");
        files
    }

    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap();
        let head = text.split("\n; --- ").next().unwrap().trim_end().to_owned() + "\n";
        let directive = |name: &str| head.lines().find_map(|line| line.strip_prefix(name));
        let read = |other| fs::read(other).unwrap_or_else(|error| panic!("{}: {other}: {error}", path.display()));
        let input = directive("; input: ").map_or_else(|| head.clone().into_bytes(), read);
        let linked = directive("; link: ").map(read);
        let lines = head.lines().filter_map(|line| line.strip_prefix("; to "));
        let cases = lines.map(|line| Case::parse(line, directive("; from: "))).collect();
        Self { path: path.into(), head, input, linked, cases }
    }

    pub fn convert(&self, options: &Options) -> Result<Converted, Error> {
        let Some(linked) = &self.linked else { return bcshift::convert(&self.input, options) };
        bcshift::link(&[Input { name: "linked", bytes: linked }, Input { name: "input", bytes: &self.input }], options)
    }

    #[allow(dead_code, reason = "the conformance tests look only at the output")]
    pub fn report(&self, options: &Options) -> Result<Report, Error> {
        match self.linked {
            Some(_) => self.convert(options).map(|linked| linked.report),
            None => bcshift::check(&self.input, options),
        }
    }

    /// Runs `check` on every file, and fails with all its complaints.
    pub fn check_all(check: impl Fn(&Self) -> Result<(), String> + Sync) {
        use rayon::prelude::*;
        let complain = |file: &Self| {
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(file)));
            let complaint = outcome.unwrap_or_else(|_| Err("panicked".into())).err()?;
            Some(format!("{}: {complaint}", file.path.display()))
        };
        let complaints: Vec<_> = Self::all().par_iter().filter_map(complain).collect();
        assert!(complaints.is_empty(), "{} files fail:\n{}", complaints.len(), complaints.join("\n"));
    }
}

impl Case {
    fn parse(line: &str, from: Option<&str>) -> Self {
        let (settings, expectation) = line.split_once(": ").unwrap();
        let (verb, id) = expectation.split_once(' ').unwrap();
        let mut words = settings.split(' ');
        let mut options = Options::new(words.next().unwrap().parse::<bcshift::Target>().unwrap());
        options.from = from.map(|release| release.parse().unwrap());
        while let Some(flag) = words.next() {
            let mut value = || words.next().unwrap();
            match flag {
                "-S" => options.text = true,
                "--allow" => options.allow.extend(value().split(',').map(String::from)),
                "--container-from" => options.take_container_from(&fs::read(value()).unwrap()).unwrap(),
                "--pointers" => options.pointers = value().parse().unwrap(),
                "--arch" => {
                    let capability = value().trim_start_matches("compute_").parse().unwrap();
                    options.target = options.target.with_compute_capability(capability).unwrap();
                }
                _ => panic!("unknown flag in `; to {line}`"),
            }
        }
        Self { settings: settings.into(), options, verb: verb.into(), id: id.into() }
    }
}
