//! Compares two files by meaning: both are brought to one release, and their canonical texts compared global by global.

mod casts;
mod lines;

use hashbrown::HashMap;

use crate::convert::Bitcode;
use crate::error::{Error, Result};
use crate::ir::{Budget, Module, Op};
use crate::text::print::{self, Section};
use crate::version::Feature;
use crate::{Finding, Options, Outcome, Pointers, Release, Report};

/// A file in canonical form.
pub struct Outline {
    sections: Vec<Section>,
    /// The hints that did not survive the way to the common release, and so are not compared.
    pub dropped: Vec<Finding>,
}

/// A section that two files do not agree on.
pub struct Difference<'a> {
    pub title: &'a str,
    /// Its text in each file, empty in one that lacks it.
    pub first: &'a str,
    pub second: &'a str,
}

/// The release at which two files lose least: the newer of theirs.
pub fn common_release(first: &Bitcode, second: &Bitcode) -> Release {
    let releases = first.modules.iter().chain(&second.modules).map(|module| module.origin.release());
    releases.max().unwrap_or(Release::LATEST)
}

impl Outline {
    /// What the release cannot express stays as it is, and is compared like the rest.
    pub fn new(mut bitcode: Bitcode, release: Release, keeps_metadata: bool, file_bytes: usize) -> Result<Self> {
        if let Some(index) = bitcode.index() {
            let sections = vec![Section { title: "index".into(), text: print::index(index, Release::LATEST)? }];
            return Ok(Self { sections, dropped: Vec::new() });
        }
        let pointers = if release.has(Feature::OpaquePointers) { Pointers::Opaque } else { Pointers::Auto };
        // A summary only restates its module, so leaving it out loses nothing.
        bitcode.modules.iter_mut().for_each(|module| module.origin.has_summary = false);
        let budget = Budget::default();
        let legalized = bitcode.legalize(&Options { pointers, ..Options::new(release) }, &budget, 0);
        let report = Report::new(bitcode.release(), release.to_string(), legalized.findings);
        if budget.is_spent() {
            return Err(Error::refused(report));
        }
        let (mut sections, is_alone) = (Vec::new(), bitcode.modules.len() == 1);
        for (number, mut module) in (1..).zip(bitcode.modules) {
            module.origin.releases = release..=release;
            casts::remove_idle(&mut module);
            if !keeps_metadata {
                remove_metadata(&mut module);
            }
            sections.extend(print::canonical(&module, file_bytes)?.into_iter().map(|Section { title, text }| {
                Section { title: if is_alone { title } else { format!("{title} in module {number}") }, text }
            }));
        }
        Ok(Self { sections, dropped: report.with_outcome(Outcome::Dropped).cloned().collect() })
    }

    /// In the order of this file, then what only the other has.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<Difference<'a>> {
        let mut theirs: HashMap<_, _> = other.sections.iter().map(|section| (&section.title, &section.text)).collect();
        let mut all = Vec::new();
        for Section { title, text } in &self.sections {
            all.push(Difference { title, first: text, second: theirs.remove(title).map_or("", String::as_str) });
        }
        let added = other.sections.iter().filter(|section| theirs.contains_key(&section.title));
        all.extend(added.map(|Section { title, text }| Difference { title, first: "", second: text }));
        all.retain(|difference| difference.first != difference.second);
        all
    }
}

impl Difference<'_> {
    /// The lines that differ, in unified form, with `context` lines around them.
    pub fn hunks(&self, context: usize) -> String {
        lines::hunks(self.title, self.first, self.second, context)
    }
}

/// Leaves only the metadata that calls other than debug markers take as arguments.
fn remove_metadata(module: &mut Module) {
    module.named_lists.clear();
    module.globals.iter_mut().for_each(|global| global.attachments.clear());
    for body in &mut module.bodies {
        body.retain_insts(|body, id| match body[id].op {
            Op::DebugRecord(_) => false,
            op @ Op::Call(_) if !op.is_terminator() => !body.operands(id)[0]
                .global()
                .is_some_and(|callee| module.header.globals[callee.index()].name.starts_with(b"llvm.dbg.")),
            _ => true,
        });
        body.retain_attachments(|_, _, _| false);
        body.clear_locations();
    }
}
