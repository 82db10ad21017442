//! Reads the module block, and then the bodies that it stepped over.

use std::collections::BTreeMap;

use bstr::BString;

use super::blocks::{Blocks, place, unpack_blob};
use super::body::{self, Scratch};
use super::metadata::MetadataReader;
use super::origin::{self, Evidence};
use super::skipped::Skipped;
use super::tables::{Tables, out_of_range, resolve};
use super::unread::UnreadBodies;
use super::{attributes, constants, globals, types};
use crate::bitstream::{Block, Entry, Record, Subblock};
use crate::error::{Error, Result, ensure};
use crate::format::fields::Fields;
use crate::format::{self, block, list, module, names};
use crate::ir::{Body, DataLayout, Header, Module, Origin, Pool, Usage, Value, verify_module};
use crate::summary::{self, Found, Index, IndexKind};
use crate::version::{Feature, Intrinsic, Release};
use crate::workers::Workers;

/// Once it has been [opened](open), it has the header, and knows where the bodies are.
pub struct ModuleReader<'a> {
    pub module: Module,
    pub(super) tables: Tables,
    pub(super) evidence: Evidence,
    pub(super) strings: &'a [u8],
    pub(super) has_string_table: bool,
    pub(super) program_address_space: u32,
    pub(super) file_bytes: usize,
    pub(super) name_bytes: usize,
    blocks: Blocks,
    metadata: MetadataReader,
    /// Up to 22 these precede the types that they mention, so they wait for the first global.
    attribute_blocks: Vec<Subblock<'a>>,
    asm_settings: Vec<BString>,
    bodies: Vec<Subblock<'a>>,
    summary: Option<Subblock<'a>>,
    module_paths: Option<Subblock<'a>>,
    /// Set if there are summaries in place of a module.
    index: Option<IndexKind>,
    /// The offset after the module block.
    end: usize,
}

pub fn open<'a>(
    block: Subblock<'a>,
    producer: Option<BString>,
    strings: &'a [u8],
    skipped: &Skipped,
) -> Result<ModuleReader<'a>> {
    let mut evidence = Evidence::default();
    // Its presence outweighs all else. Its absence is weak evidence, and is noted last.
    if producer.is_some() {
        evidence.note(Feature::Identification, true);
    }
    let mut reader = ModuleReader {
        module: Header { origin: Origin { producer, ..Origin::default() }, ..Header::default() }.into(),
        tables: Tables { skipped: skipped.clone(), ..Tables::default() },
        evidence,
        strings,
        has_string_table: false,
        program_address_space: 0,
        file_bytes: block.extent().len() + strings.len(),
        name_bytes: 0,
        blocks: Blocks { skipped: skipped.clone(), ..Blocks::default() },
        metadata: MetadataReader::default(),
        attribute_blocks: Vec::new(),
        asm_settings: Vec::new(),
        bodies: Vec::new(),
        summary: None,
        module_paths: None,
        index: None,
        end: block.extent().end,
    };
    reader.scan(block)?;
    reader.finish_globals().map_err(|error| error.at(block.extent().end, place(block.id)))?;
    reader.module.origin.skipped = skipped.take();
    Ok(reader)
}

impl<'a> ModuleReader<'a> {
    /// Reads all bodies, and the summary.
    pub fn finish(mut self, workers: Workers) -> Result<(Module, Option<Found>)> {
        let end = self.end;
        let at_the_end = |error: Error| error.at(end, place(block::MODULE));
        self.read_bodies(workers).map_err(at_the_end)?;
        let summary = self.read_summary().map_err(at_the_end)?;
        if self.blocks.skipped.is_from_newer_release {
            check_all_is_known(&self.module).map_err(at_the_end)?;
        }
        for (what, count) in self.blocks.skipped.take() {
            *self.module.origin.skipped.entry(what).or_default() += count;
        }
        Ok((self.module, summary))
    }

    /// Whether the header is complete without the bodies, and each of those can be read without the others.
    pub fn has_independent_bodies(&self) -> bool {
        let defined = || self.module.globals.iter().filter(|global| global.has_body);
        self.summary.is_none()
            && self.index.is_none()
            && !self.blocks.skipped.is_from_newer_release
            && !self.tables.has_oldest_metadata
            && self.module.pool.block_addresses().next().is_none()
            && defined().count() == self.bodies.len()
            && defined().all(|global| global.attachments.is_empty())
    }

    /// For a module that [has independent bodies](Self::has_independent_bodies).
    pub fn split(self) -> (Module, UnreadBodies<'a>) {
        let list = self.module.select_globals(|global| global.has_body).into_iter().zip(self.bodies).collect();
        (self.module, UnreadBodies { list, tables: self.tables, blocks: self.blocks })
    }

    fn scan(&mut self, subblock: Subblock<'a>) -> Result<()> {
        let (mut block, mut record) = (subblock.open_alone(), Record::default());
        loop {
            let outcome = match block.next(&mut record) {
                Ok(None) => return Ok(()),
                Ok(Some(Entry::Record)) => {
                    unpack_blob(subblock.id, &mut record);
                    self.record(&record)
                }
                Ok(Some(Entry::Block(nested))) => self.block(nested, &block),
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                let place = place(subblock.id);
                self.blocks.skipped.add(error, &place).map_err(|error| error.at(block.offset(), place))?;
            }
        }
    }

    fn record(&mut self, record: &Record) -> Result<()> {
        let (mut fields, module) = (Fields::of(record), &mut self.module);
        match record.code {
            module::VERSION => {
                let version = fields.choice("module version", 2)?;
                (self.tables.has_relative_ids, self.has_string_table) = (version >= 1, version >= 2);
            }
            module::TRIPLE => module.triple = fields.text()?,
            module::DATALAYOUT => {
                module.datalayout = fields.text()?;
                let layout = DataLayout::parse(&module.datalayout);
                (self.program_address_space, self.tables.alloca_address_space) =
                    (layout.program_address_space, layout.alloca_address_space);
            }
            module::SOURCE_FILENAME => module.source_filename = fields.text()?,
            // Vendors used this code before LLVM 23 did.
            module::ASM_PROPERTY if !fields.0.contains(&0) || fields.0.iter().any(|&operand| operand > 0xFF) => {
                return Err(Error::skippable("record", record.code));
            }
            module::ASM_PROPERTY => self.asm_settings.push(fields.text()?),
            module::ASM => module.asm.push((std::mem::take(&mut self.asm_settings), fields.text()?)),
            module::SECTION_NAME => module.sections.push(fields.text()?),
            module::GC_NAME => module.collectors.push(fields.text()?),
            module::DEPENDENT_LIBRARY => module.dependent_libraries.push(fields.text()?),
            module::COMDAT => self.comdat(fields)?,
            // `-fthin-link-bitcode` keeps only the name and linkage of each global, and writes no types.
            module::VARIABLE | module::FUNCTION | module::ALIAS | module::IFUNC
                if self.tables.types.is_empty() && matches!(fields.0, [_, _, 0, 0, 0, _]) =>
            {
                self.index = Some(IndexKind::OfOneModule);
            }
            module::VARIABLE | module::FUNCTION | module::ALIAS | module::ALIAS_3_7 | module::IFUNC => {
                self.read_attributes()?;
                self.global(record.code, fields)?;
            }
            // These describe the encoding, and would be stale in any other.
            module::VALUE_NAMES_OFFSET | module::METADATA_COUNT | module::HASH | module::GUIDS => {}
            code => return Err(Error::skippable("record", code)),
        }
        Ok(())
    }

    /// `rest` is the module block, just after `block`.
    fn block(&mut self, block: Subblock<'a>, rest: &Block<'a, '_>) -> Result<()> {
        let (module, blocks) = (&mut self.module, &self.blocks);
        match block.id {
            block::BLOCK_INFO => self.blocks.info.read(block)?,
            block::TYPES => self.read_types(block, None)?,
            format::TYPES_2_9 if module.origin.producer.is_none() && format::holds_types(block, &blocks.info) => {
                self.tables.has_structural_types = true;
                self.read_types(block, find_type_names(rest.clone()))?;
            }
            format::TYPE_NAMES_2_9 if self.tables.has_structural_types => {}
            block::ATTRIBUTE_GROUPS | block::ATTRIBUTE_LISTS => self.attribute_blocks.push(block),
            block::CONSTANTS => {
                let first = module.pool.constant_count();
                constants::read(&module.header.types, &self.tables, &mut module.header.pool, block, blocks)?;
                self.tables
                    .values
                    .extend((first..module.pool.constant_count()).map(|index| module.pool.constant_id(index)));
            }
            block::METADATA | block::METADATA_KINDS => {
                self.metadata.read_module_block(module, &mut self.tables, block, blocks)?
            }
            block::VALUE_NAMES if !self.has_string_table && self.index.is_none() => self.read_names(block)?,
            block::FUNCTION => self.bodies.push(block),
            block::BUNDLE_TAGS => module.bundle_tags = read_strings(block, blocks)?,
            block::SYNC_SCOPES => module.sync_scopes = read_strings(block, blocks)?,
            block::THIN_SUMMARY | block::FULL_SUMMARY => self.summary = Some(block),
            // The order of a value's uses has no meaning, and any rewrite would make it stale.
            block::USE_LISTS => {}
            // With a string table, this holds only the offsets of the bodies.
            block::VALUE_NAMES => {}
            block::MODULE_PATHS => (self.index, self.module_paths) = (Some(IndexKind::Combined), Some(block)),
            id => return Err(Error::skippable("block", id)),
        }
        Ok(())
    }

    fn read_summary(&mut self) -> Result<Option<Found>> {
        let Some(block) = self.summary else {
            ensure!(self.index != Some(IndexKind::OfOneModule), "there are globals, but no types");
            return Ok(None);
        };
        self.module.origin.has_summary = true;
        if let Some(kind) = self.index {
            let mut index = Index::new(kind, self.has_string_table.then(|| self.strings.to_vec()));
            if let Some(paths) = self.module_paths {
                self.blocks.each_record(paths, |record| index.read_path(record))?;
            }
            self.blocks.each_record(block, |record| index.read_record(record))?;
            return Ok(Some(Found::Index(index)));
        }
        let mut reader = summary::Reader::new(block.id, &self.tables.values, self.strings);
        self.blocks.each_record(block, |record| reader.record(record, &self.module))?;
        Ok(Some(Found::OfModule(reader.finish())))
    }

    fn read_types(&mut self, block: Subblock, names: Option<Subblock>) -> Result<()> {
        ensure!(self.tables.types.is_empty(), "the module has a second type table");
        self.evidence.note(Feature::IdentifiedStructs, block.id == block::TYPES);
        self.tables.types = types::read(&mut self.module, block, names, &self.blocks, &mut self.evidence)?;
        let producer = self.module.origin.producer.as_ref();
        let is_opaque_by_default = producer
            .and_then(|name| origin::named_by(name))
            .is_some_and(|release| release.has(Feature::OpaquePointers));
        self.module.typed_pointers = self.evidence.typed_pointers.unwrap_or(!is_opaque_by_default);
        Ok(())
    }

    fn read_attributes(&mut self) -> Result<()> {
        let blocks = std::mem::take(&mut self.attribute_blocks);
        let mut groups = attributes::Groups::new();
        for &block in blocks.iter().filter(|block| block.id == block::ATTRIBUTE_GROUPS) {
            attributes::read_groups(&self.module, &self.tables, block, &self.blocks, &mut groups)?;
        }
        for &block in blocks.iter().filter(|block| block.id == block::ATTRIBUTE_LISTS) {
            attributes::read_lists(&self.module, &mut self.tables, block, &self.blocks, &groups, &mut self.evidence)?;
        }
        Ok(())
    }

    fn read_names(&mut self, block: Subblock) -> Result<()> {
        self.blocks.each_record(block, |record| {
            let mut fields = Fields::of(record);
            let id = match record.code {
                names::VALUE => fields.next()?,
                names::FUNCTION => fields.take(2)?[0],
                code => return Err(Error::skippable("record", code)),
            };
            let global = self
                .tables
                .values
                .get(id as usize)
                .and_then(|value| value.global())
                .ok_or_else(|| out_of_range("global", id))?;
            self.module[global].name = fields.text()?;
            Ok(())
        })
    }

    fn finish_globals(&mut self) -> Result<()> {
        self.read_attributes()?;
        let module = &mut self.module;
        self.tables.node_count = std::mem::take(&mut self.metadata).finish(&mut module.pool)?;
        resolve(module.values_mut(), &self.tables.values, &[])?;
        if module.sync_scopes.len() < 2 {
            module.sync_scopes = vec!["singlethread".into(), "".into()];
        }
        self.evidence.note(Feature::StringTable, self.has_string_table);
        // Every reader takes a module without this block, so its absence says less than a string table does.
        self.evidence.note(Feature::Identification, module.origin.producer.is_some());
        self.evidence.note(Feature::RelativeIds, self.tables.has_relative_ids);
        module.origin.releases = origin::releases(module, &self.evidence);
        globals::make_names_unique(module)?;
        verify_module(module)
    }

    fn read_bodies(&mut self, workers: Workers) -> Result<()> {
        let module = &mut self.module;
        let functions = module.select_globals(|global| global.has_body);
        ensure!(
            functions.len() == self.bodies.len(),
            "{} functions are defined, but there are {} bodies",
            functions.len(),
            self.bodies.len()
        );
        let workers = if self.tables.has_oldest_metadata { Workers::SERIAL } else { workers };
        let mut bodies: Vec<_> = functions.into_iter().map(Body::unread).collect();
        let mut work: Vec<_> = bodies.iter_mut().zip(&self.bodies).collect();
        let read = workers.fold(&mut work, <(Body, Scratch, Vec<_>)>::default, |state, (body, block)| {
            let (spacious, scratch, remarkable) = state;
            let outcome = body::read(module, &self.tables, spacious, (body.function, **block), &self.blocks, scratch);
            // A copy has no spare capacity, and costs one allocation per list where growing costs many.
            **body = spacious.clone();
            if !matches!(outcome, Ok(Value::NONE)) {
                remarkable.push((body.function, outcome));
            }
        });
        module.bodies = bodies;
        for body in &mut module.bodies {
            let global = &mut module.header.globals[body.function.index()];
            body.attachments_mut().append(&mut global.attachments);
        }
        let remarkable: BTreeMap<_, _> = read.into_iter().flat_map(|(.., remarkable)| remarkable).collect();
        for (function, personality) in remarkable {
            module.header.set_personality(&module.bodies, function, personality?);
        }
        module.header.declare_pending(&mut module.bodies, workers);
        check_block_addresses(module, &module.pool)?;
        workers.map(&module.bodies, || (), |(), body| check_block_addresses(module, &body.pool)).into_iter().collect()
    }
}

/// An unknown name in LLVM's namespace is harmless in an old file, but in a newer one it is a new intrinsic.
fn check_all_is_known(module: &Module) -> Result<()> {
    let usage = Usage::of(module, Workers::SERIAL);
    for (id, global) in module.iter_globals().filter(|(_, global)| global.is_intrinsic()) {
        if usage.is_used(id.into()) && Intrinsic::candidates(&global.name).all(|known| !known.is_in(Release::LATEST)) {
            return Err(Error::unknown("intrinsic", &global.name));
        }
    }
    Ok(())
}

/// LLVM 2.9 names its types at the end of the module, but a struct needs its identity before it is used.
fn find_type_names<'a>(mut rest: Block<'a, '_>) -> Option<Subblock<'a>> {
    let mut record = Record::default();
    std::iter::from_fn(|| rest.next(&mut record).ok()?).find_map(|entry| match entry {
        Entry::Block(block) if block.id == format::TYPE_NAMES_2_9 => Some(block),
        _ => None,
    })
}

fn read_strings(block: Subblock, blocks: &Blocks) -> Result<Vec<BString>> {
    let mut strings = Vec::new();
    blocks.each_record(block, |record| match record.code {
        list::ENTRY => Fields::of(record).text().map(|text| strings.push(text)),
        code => Err(Error::unknown("record", code)),
    })?;
    Ok(strings)
}

fn check_block_addresses(module: &Module, pool: &Pool) -> Result<()> {
    for (_, [function, block]) in pool.block_addresses() {
        let body = function.global().and_then(|function| module.body_of(function));
        ensure!(body.is_some_and(|body| block.index() < body.blocks().len()), "a block address names no block");
    }
    Ok(())
}
