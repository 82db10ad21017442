//! Takes one file of bitcode or assembly through reading, legalizing and writing.

use std::sync::Arc;

use super::{embedded, legalize};
use crate::container::{self, Piece, wrapper::Wrapper};
use crate::error::{Error, Result};
use crate::ir::{Budget, Build, Module, Usage};
use crate::link::{self, Live, Unit};
use crate::report::Finding;
use crate::rules::files;
use crate::summary::{Found, Index};
use crate::text::{parse, print};
use crate::version::{Release, Releases};
use crate::workers::Workers;
use crate::{Options, format, read, write};

/// A file of bitcode or assembly that has been read. Cloning it is much cheaper than reading it again.
#[derive(Clone)]
pub struct Bitcode {
    /// Never empty.
    pub modules: Vec<Module>,
    pub wrapper: Option<Wrapper>,
    /// One for each module.
    summaries: Vec<Option<Arc<Found>>>,
    /// The file, if it is bitcode that holds summaries and no code. That reads as an empty module, and is the same for
    /// every release that has it.
    index_file: Option<Vec<u8>>,
    workers: Workers,
}

/// A file of bitcode that has been read but for its bodies.
pub(super) struct Headers<'a> {
    file: &'a [u8],
    /// Where the stream starts in the file.
    offset: usize,
    pub wrapper: Option<Wrapper>,
    /// One for each module.
    pub readers: Vec<read::ModuleReader<'a>>,
}

impl<'a> Headers<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let unpacked = container::unpack(file)?;
        let readers = read::read_headers(unpacked.stream).map_err(|error| error.shifted(unpacked.offset))?;
        Ok(Self { file, offset: unpacked.offset, wrapper: unpacked.wrapper, readers })
    }
}

/// What the modules of a legalized file use, and what it took to get there.
pub struct Legalized {
    pub findings: Vec<Finding>,
    usages: Vec<Usage>,
}

impl Bitcode {
    /// `from` is the release of a file that is assembly text, if that is known.
    pub fn read(file: &[u8], from: Option<Release>, parallel: bool) -> Result<Self> {
        let workers = Workers::for_input(file.len(), parallel);
        if container::is_assembly(file) {
            let (module, summary) = parse::parse(file, from, workers)?;
            return Ok(Self {
                modules: vec![module],
                wrapper: None,
                summaries: vec![summary.map(Arc::new)],
                index_file: None,
                workers,
            });
        }
        Self::with_bodies(Headers::read(file)?, workers)
    }

    pub(super) fn with_bodies(headers: Headers, workers: Workers) -> Result<Self> {
        let Headers { file, offset, wrapper, readers } = headers;
        let read = read::read_bodies(readers, workers).map_err(|error| error.shifted(offset))?;
        let (modules, summaries): (Vec<_>, Vec<_>) = read.into_iter().unzip();
        let is_index = summaries.iter().any(|summary| matches!(summary, Some(Found::Index(_))));
        if is_index && !matches!(modules.as_slice(), [module] if module.globals.is_empty()) {
            return Err(Error::malformed("a ThinLTO index shares its file with a module").at(0, "the top level"));
        }
        let summaries = summaries.into_iter().map(|summary| summary.map(Arc::new)).collect();
        Ok(Self { modules, wrapper, summaries, index_file: is_index.then(|| file.to_vec()), workers })
    }

    /// For a module that has been made of files of this size.
    pub fn of_module(module: Module, bytes: usize, parallel: bool) -> Self {
        let workers = Workers::for_input(bytes, parallel);
        Self { modules: vec![module], wrapper: None, summaries: vec![None], index_file: None, workers }
    }

    /// Leaves of each module what the next of `live` says is needed. Once that has run out, modules stay whole.
    pub fn prune(&mut self, live: &mut impl Iterator<Item = Live>) -> Result<()> {
        for ((module, summary), live) in self.modules.iter_mut().zip(&mut self.summaries).zip(live) {
            let pruned = link::merge(vec![Unit { name: "the input".into(), module: std::mem::take(module) }], &[live])?;
            *module = pruned.module;
            if let Some(Found::OfModule(facts)) = summary.as_mut().map(Arc::make_mut) {
                facts.renumber(|id| module.scope().global_behind(pruned.globals[id.index()]));
            }
        }
        Ok(())
    }

    pub fn read_piece(piece: &Piece, from: Option<Release>, parallel: bool) -> Result<Self> {
        Self::read(piece.bytes, from, parallel).map_err(|error| piece.place.locate(error))
    }

    /// The newest release that may have written it.
    pub fn release(&self) -> Release {
        self.modules[0].origin.release()
    }

    /// For assembly text, the releases whose syntax fits it.
    pub fn syntax(&self) -> Option<Releases> {
        self.modules[0].origin.syntax
    }

    /// The summaries that it has in place of a module, if it is an input or the result of a thin link.
    pub fn index(&self) -> Option<&Index> {
        match self.summaries[0].as_deref() {
            Some(Found::Index(index)) => Some(index),
            _ => None,
        }
    }

    /// `depth` is the number of modules that this one is embedded in.
    pub fn legalize(&mut self, options: &Options, budget: &Budget, depth: usize) -> Legalized {
        let module_count = self.modules.len();
        let mut legalized = Legalized { findings: Vec::new(), usages: Vec::new() };
        for (module, summary) in self.modules.iter_mut().zip(&self.summaries) {
            budget.share_with(module);
            legalized.findings.extend(embedded::convert(module, options, budget, depth));
            let file = files::File { module_count, summary: summary.clone() };
            let own = legalize::legalize(module, file, options, self.workers);
            legalized.usages.push(own.usage);
            legalized.findings.extend(own.findings);
        }
        if budget.is_spent() {
            // Where the passes stopped depends on the threads, and so would anything else that they found.
            legalized.findings =
                vec![files::SIZE_LIMITS.finding_about("more expansion than the limit for a file of this size allows")];
        }
        legalized
    }

    /// No finding may have refused the file.
    pub fn write(&self, legalized: &Legalized, options: &Options) -> Result<Vec<u8>> {
        if let Some(index) = self.index() {
            return match options.text {
                true => print::index(index, options.target.dialect).map(String::into_bytes),
                false => Ok(self.index_file.clone().unwrap_or_else(|| index.write())),
            };
        }
        if options.text {
            return self.write_text(&legalized.usages[0], options.target.dialect).map(String::into_bytes);
        }
        let mut stream = Vec::new();
        for ((module, usage), summary) in self.modules.iter().zip(&legalized.usages).zip(&self.summaries) {
            let summary =
                summary.as_ref().and_then(|summary| summary.renew(module, options.target.dialect, self.workers));
            let file = write::write(module, usage, summary.as_ref(), options.target.dialect, self.workers);
            if stream.is_empty() { stream = file } else { stream.extend_from_slice(&file[format::MAGIC.len()..]) }
        }
        Ok(self.wrapped(stream, options))
    }

    /// One of its legalized modules, or a part of one, as a file of its own and without a summary.
    pub fn write_part(&self, module: &Module, options: &Options) -> Vec<u8> {
        let usage = Usage::of(module, self.workers);
        self.wrapped(write::write(module, &usage, None, options.target.dialect, self.workers), options)
    }

    fn wrapped(&self, stream: Vec<u8>, options: &Options) -> Vec<u8> {
        let wrapper = options.target.wrapper(&self.modules[0], self.wrapper).filter(|_| options.wrapper);
        wrapper.map(|wrapper| wrapper.wrap(&stream)).unwrap_or(stream)
    }

    /// The text is that of the bitcode. A legal module still has much that only the writer knows to leave out.
    fn write_text(&self, usage: &Usage, release: Release) -> Result<String> {
        let stream = write::write(&self.modules[0], usage, None, release, self.workers);
        let (mut module, _) = read::read(&stream, self.workers)?.swap_remove(0);
        module.origin.releases = release.base()..=release.base();
        Ok(format!("; LLVM {release} assembly\n{}", print::assembly(&module, stream.len())?))
    }
}
