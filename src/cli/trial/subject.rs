//! One file on the bench: what it does as it is, and what becomes of it for each target.

use std::ffi::OsString;
use std::path::{self, Path};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use super::attempt::{Attempt, Contents};
use super::behaviour::Behaviour;
use super::bench::{Bench, Column};
use super::cell::{Cell, Check, Grade, Stage};
use super::digest::Digest;
use super::step::{MODULE, Step};
use crate::{Converted, Error, Release, container};

pub struct Subject<'a> {
    bench: &'a Bench<'a>,
    columns: &'a [Column],
    path: &'a Path,
    file: &'a [u8],
    source: Release,
    /// Worked out when the first output has been run.
    reference: OnceLock<Result<Reference>>,
}

/// The result that each output is held against.
struct Reference {
    /// Such as "the input under LLVM 14".
    name: String,
    /// Or why there is none.
    behaviour: Result<Behaviour, Vec<String>>,
}

impl<'a> Subject<'a> {
    pub fn new(bench: &'a Bench, columns: &'a [Column], path: &'a Path, file: &'a [u8], source: Release) -> Self {
        Self { bench, columns, path, file, source, reference: OnceLock::new() }
    }

    pub fn convert_and_try(&self, column: &Column) -> Result<Cell> {
        self.cell(column, crate::convert(self.file, &column.options), None)
    }

    /// Whatever is wrong with the file is an outcome. `earlier` is a cell that was made with the same tools; if it had
    /// the same output, they are not run again.
    pub fn cell(&self, column: &Column, outcome: Result<Converted, Error>, earlier: Option<&Cell>) -> Result<Cell> {
        self.bench.supervisor.check_interrupt()?;
        let converted = match outcome {
            Ok(converted) => converted,
            Err(error) => {
                return Ok(error
                    .report()
                    .map_or_else(|| Cell::new(Grade::Refused, &error.to_string()), Cell::of_report));
            }
        };
        let mut cell = Cell { output: Some(Digest::of([&converted.bytes])), ..Cell::of_report(&converted.report) };
        let contents = match Contents::read(&converted.bytes) {
            Ok(contents) => contents,
            Err(error) => {
                cell.reasons.insert(0, super::visible(error.to_string()));
                return Ok(Cell { outcome: Grade::Broken, ..cell });
            }
        };
        if !column.has_llvm() && self.bench.driver.is_none() {
            return Ok(cell);
        }
        let known = earlier.filter(|earlier| earlier.output == cell.output).and_then(|earlier| earlier.check.clone());
        Ok(cell.with_check(known.map_or_else(|| self.check(column, &contents), Ok)?))
    }

    fn check(&self, column: &Column, contents: &Contents) -> Result<Check> {
        let mut attempt = Attempt::prepare(self.bench, column, self.bench.opt_level(), contents)?;
        let behaviour = attempt.run()?;
        let command = (!attempt.commands.is_empty()).then(|| self.command(column, &attempt)).transpose()?;
        let mut check = Check { command, ..attempt.check };
        let Some(behaviour) = behaviour else { return Ok(check) };
        let reference = self.reference.get_or_init(|| self.find_reference());
        let Reference { name, behaviour: expected } = reference.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        match expected {
            Ok(expected) => {
                check.result = Some(behaviour.digest());
                if behaviour == *expected {
                    check.passed = Some(Stage::Run);
                } else {
                    check.fail(Grade::Different, [behaviour.headline(expected, name)]);
                    check.difference = behaviour.difference(expected);
                }
            }
            Err(causes) => check.fail(Grade::Uncompared, causes.iter().cloned()),
        }
        Ok(check)
    }

    /// The input as it is comes first, since bcshift has had no hand in that. If it is turned down, as by a driver that
    /// reads only an older release, a conversion has to stand in.
    fn find_reference(&self) -> Result<Reference> {
        let own = self.bench.reference_for(self.source).map(|release| self.bench.plain_column(release));
        let mut newest_first: Vec<_> = self.columns.iter().collect();
        newest_first.sort_by_key(|column| std::cmp::Reverse(column.target().release()));
        let name = |what: &str, column: &Column| {
            let under = format!(" under LLVM {}", column.target().release());
            let level = if self.bench.llvm_stage() == Stage::Compile { " at -O0" } else { "" };
            format!("{what}{}{level}", if self.bench.needs_llvm() { &under } else { "" })
        };
        // An old reader takes a record that it does not know for `undef`, and an old parser takes no newer text.
        if let Some(column) = own.as_ref().filter(|column| column.target().release() >= self.source)
            && !container::is_assembly(self.file)
            && let Some(reference) = self.run_reference(column, self.file, name("the input", column))?
        {
            return Ok(reference);
        }
        for column in own.iter().chain(newest_first) {
            // Text has to be assembled in any case.
            let is_input =
                container::is_assembly(self.file) && own.as_ref().is_some_and(|own| own.target() == column.target());
            let what = if is_input { "the input".into() } else { format!("the output for {}", column.target()) };
            if let Ok(converted) = crate::convert(self.file, &column.options)
                && let Some(reference) = self.run_reference(column, &converted.bytes, name(&what, column))?
            {
                return Ok(reference);
            }
        }
        Ok(Reference { name: String::new(), behaviour: Err(vec!["no release accepts the input".into()]) })
    }

    /// `None` if the file is rejected. It is not optimized, so that a fault of that release's optimizer shows too.
    fn run_reference(&self, column: &Column, file: &[u8], name: String) -> Result<Option<Reference>> {
        let Ok(contents) = Contents::read(file) else { return Ok(None) };
        let mut attempt = Attempt::prepare(self.bench, column, 0, &contents)?;
        let behaviour = match attempt.run()? {
            Some(first) => match attempt.run()? {
                Some(second) if second == first => Ok(first),
                _ => Err(vec![format!("{name} gives another result each time")]),
            },
            None if attempt.check.failure == Some(Grade::Rejected) => return Ok(None),
            None => {
                let mut messages = attempt.check.messages.into_iter();
                let first = format!("{name} gives no result: {}", messages.next().unwrap_or_default());
                Err([first].into_iter().chain(messages).collect())
            }
        };
        Ok(Some(Reference { name, behaviour }))
    }

    /// It works in a new folder, so that it overwrites nothing.
    fn command(&self, column: &Column, attempt: &Attempt) -> Result<String> {
        let output = if attempt.is_by_module { "converted" } else { MODULE };
        let mut words: Vec<OsString> = vec!["convert".into(), "-q".into(), path::absolute(self.path)?.into()];
        words.extend(["--to", &column.target().to_string(), "-o", output].map(OsString::from));
        words.extend(self.bench.settings.words()?);
        let convert = Step::new("bcshift", words).spelled();
        let mut steps = attempt.commands.join(" && ");
        if attempt.is_by_module {
            let extract = format!("bcshift extract {output} --out-dir modules");
            steps = format!("{extract} && for m in modules/*; do cp \"$m\" {MODULE} && {steps} || exit; done");
        }
        Ok(format!("(cd \"$(mktemp -d)\" && {convert} && {steps})"))
    }
}
