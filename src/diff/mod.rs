//! Compares two files by meaning: both are brought to one release, and their canonical texts compared global by global.

mod casts;
mod lines;
mod upgrade;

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

/// The terms on which two files are compared.
#[derive(Clone, Copy)]
pub struct Terms {
    release: Release,
    /// That of the older file.
    oldest: Release,
    keeps_metadata: bool,
    upgrades_like_llvm: bool,
}

impl Terms {
    /// Without a release, it is the one at which the files lose least: the newer of theirs. The older file is given
    /// what LLVM fills in as it loads one.
    pub fn settle(first: &mut Bitcode, second: &mut Bitcode, release: Option<Release>, keeps_metadata: bool) -> Self {
        let (older, newer) = if first.release() < second.release() { (first, second) } else { (second, first) };
        if older.release() < newer.release() {
            older.modules.iter_mut().zip(&newer.modules).for_each(|(older, newer)| upgrade::fill_in(older, newer));
        }
        Self {
            release: release.unwrap_or(newer.release()),
            oldest: older.release(),
            keeps_metadata,
            upgrades_like_llvm: false,
        }
    }

    /// The terms on which a file is the same as LLVM's upgrade of it, rather than ours. `None` if nothing is upgraded.
    pub fn as_llvm_upgrades(self) -> Option<Self> {
        (self.oldest < self.release).then_some(Self { upgrades_like_llvm: true, ..self })
    }
}

impl Outline {
    /// What the release cannot express stays as it is, and is compared like the rest.
    pub fn new(mut bitcode: Bitcode, terms: Terms, file_bytes: usize) -> Result<Self> {
        if let Some(index) = bitcode.index() {
            let sections = vec![Section { title: "index".into(), text: print::index(index, Release::LATEST)? }];
            return Ok(Self { sections, dropped: Vec::new() });
        }
        let report = convert_in_place(&mut bitcode, terms)?;
        let is_alone = bitcode.modules.len() == 1;
        let mut sections = Vec::new();
        for (number, mut module) in (1..).zip(bitcode.modules) {
            module.origin.releases = terms.release..=terms.release;
            casts::remove_idle(&mut module);
            upgrade::normalize(&mut module, terms.oldest, terms.release);
            if !terms.keeps_metadata {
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

/// Fails only if the conversion goes past a limit.
fn convert_in_place(bitcode: &mut Bitcode, Terms { release, upgrades_like_llvm, .. }: Terms) -> Result<Report> {
    let source = bitcode.release();
    let pointers = if release.has(Feature::OpaquePointers) { Pointers::Opaque } else { Pointers::Auto };
    let options = Options { pointers, upgrades_like_llvm, ..Options::new(release) };
    // A summary only restates its module, so leaving it out loses nothing.
    bitcode.modules.iter_mut().for_each(|module| module.origin.has_summary = false);
    let budget = Budget::default();
    let legalized = bitcode.legalize(&options, &budget, 0);
    let report = Report::new(source, release.to_string(), legalized.findings.clone());
    if budget.is_spent() {
        return Err(Error::refused(report));
    }
    // A module that is legal for an older release still has much that only the writer knows to leave out.
    if source > release && !report.is_refused() {
        *bitcode = Bitcode::read(&bitcode.write(&legalized, &options)?, None, true)?;
        bitcode.legalize(&options, &Budget::default(), 0);
    }
    Ok(report)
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
