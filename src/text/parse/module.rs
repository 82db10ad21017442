//! Reads a text by the rules of one release: each section after those that it mentions, and then the bodies.

use std::sync::atomic::AtomicUsize;

use bstr::BString;
use hashbrown::HashMap;

use super::attributes::without_repeats;
use super::entries::Entries;
use super::evidence::Evidence;
use super::globals::Definition;
use super::lexer::{Input, Name, Token, decimal, ensure_at, error_at};
use super::memory::named_scope;
use super::outline::{AN_ENTITY, Entity, Section};
use super::parser::{Context, NameList, Notes, Owner, Parser, Scratch, Symbols};
use super::type_definitions::define_types;
use super::{Parsed, index, summary};
use crate::error::{Error, Result};
use crate::ir::*;
use crate::limits;
use crate::summary::Found;
use crate::version::{Feature, Intrinsic, Releases, keywords};
use crate::workers::Workers;

struct ModuleParser<'a, 'e> {
    module: Module,
    entities: &'e [Entity<'a>],
    context: Context<'a>,
    notes: Notes<'a>,
}

/// A function whose body has yet to be read.
struct Pending<'a> {
    function: GlobalId,
    definition: Definition<'a>,
    end: usize,
}

/// Adds to the evidence, whether or not it succeeds.
pub fn parse<'a>(text: &'a [u8], entities: &[Entity<'a>], evidence: &mut Evidence, workers: Workers) -> Result<Parsed> {
    let reading = evidence.reading();
    let _span = tracing::debug_span!("reading", release = %reading.release).entered();
    let origin = Origin { releases: reading.release..=reading.release, ..Origin::default() };
    let (symbols, layout) = (Symbols::default(), DataLayout::parse(b""));
    let mut parser = ModuleParser {
        module: Header { origin, typed_pointers: reading.typed_pointers, ..Header::default() }.into(),
        entities,
        context: Context { text, reading, symbols, layout, implied_elements: AtomicUsize::new(0) },
        notes: Notes::new(evidence.clone()),
    };
    let summary = parser.run(workers);
    let ModuleParser { mut module, notes, .. } = parser;
    *evidence = notes.evidence;
    module.metadata_kinds = notes.metadata_kinds.into_names().collect();
    module.bundle_tags = notes.bundle_tags.into_names().collect();
    module.sync_scopes = ["singlethread".into(), "".into()].into_iter().chain(notes.sync_scopes.into_names()).collect();
    let summary = summary?;
    sort_metadata_kinds(&mut module, &notes.kind_starts);
    Ok((module, summary))
}

/// LLVM numbers the kinds as it meets them, and lists a value's attachments in that order.
fn sort_metadata_kinds(module: &mut Module, starts: &[usize]) {
    if starts.is_sorted() {
        return;
    }
    let mut order: Vec<usize> = (0..starts.len()).collect();
    order.sort_by_key(|&kind| starts[kind]);
    let mut numbers = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&kind, number)| numbers[kind] = number);
    module.metadata_kinds = order.iter().map(|&kind| module.metadata_kinds[kind].clone()).collect();
    let in_bodies = module.bodies.iter_mut().flat_map(Body::all_attachments_mut);
    for attachment in module.header.globals.iter_mut().flat_map(|global| &mut global.attachments).chain(in_bodies) {
        attachment.kind = numbers[attachment.kind as usize];
    }
}

impl<'a, 'e> ModuleParser<'a, 'e> {
    fn run(&mut self, workers: Workers) -> Result<Option<Found>> {
        self.each(Section::Settings, |parser, _| parser.setting())?;
        self.context.layout = DataLayout::parse(&self.module.datalayout);
        let definitions: Vec<_> = self.section(Section::Types).collect();
        define_types(&mut self.module, &mut self.context, &mut self.notes, &definitions)?;
        self.comdats()?;
        self.attribute_groups()?;
        self.reserve_names()?;
        let pending = self.globals()?;
        self.metadata()?;
        self.weigh_declarations();
        self.module.types.settle();
        self.bodies(&pending, workers)?;
        self.summary()
    }

    fn section(&self, section: Section) -> impl Iterator<Item = &'e Entity<'a>> + use<'a, 'e> {
        self.entities.iter().filter(move |entity| entity.section == section)
    }

    /// Has each entity of a section read, from its start to its end.
    fn each<T>(
        &mut self,
        section: Section,
        mut parse: impl FnMut(&mut Parser<'a, '_>, &Entity<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (entities, mut scratch) = (self.section(section), Scratch::default());
        let mut parser = Parser::new(&self.context, Owner::Module(&mut self.module), &mut self.notes, &mut scratch);
        let read = |entity: &Entity<'a>| {
            parser.input.seek(entity.start);
            let parsed = parse(&mut parser, entity)?;
            let pool = parser.pool();
            if pool.node_count().max(pool.constant_count()) >= limits::TABLE_ENTRIES {
                return Err(Error::too_large("entries in one table", limits::TABLE_ENTRIES).in_text(entity.start));
            }
            match parser.input.offset {
                offset if offset == entity.end => Ok(parsed),
                offset if offset < entity.end => Err(parser.input.expected(AN_ENTITY)),
                _ => Err(Input::new(parser.context.text, entity.end).expected("more of the definition before this")),
            }
        };
        entities.map(read).collect()
    }

    fn comdats(&mut self) -> Result<()> {
        let comdats = self.each(Section::Comdats, |parser, entity| {
            let Token::Comdat(name) = entity.name else { return Err(parser.input.expected("a comdat")) };
            parser.input.advance();
            parser.input.expect(b'=')?;
            parser.input.expect_word("comdat")?;
            let selection = ComdatSelection::from_repr(parser.expect_keyword(&keywords::COMDAT_SELECTION)? as u8);
            Ok((name.text(), selection.unwrap_or_default(), entity.start))
        })?;
        for (name, selection, start) in comdats {
            let is_new = self.context.symbols.comdats.insert(name.clone(), self.module.comdats.len() as u32).is_none();
            ensure_at!(start, is_new, "the comdat ${} is defined twice", name.escape_ascii());
            self.module.comdats.push(Comdat { name: name.as_ref().into(), selection });
        }
        Ok(())
    }

    /// A group that is defined twice has the attributes of both, as in LLVM.
    fn attribute_groups(&mut self) -> Result<()> {
        let mut groups = std::collections::BTreeMap::<u64, Vec<Attribute>>::new();
        for (number, set) in self.each(Section::Groups, |parser, _| parser.attribute_group())? {
            groups.entry(number).or_default().extend(set);
        }
        let interned =
            groups.into_iter().map(|(number, set)| (number, self.module.attributes.intern_set(without_repeats(set))));
        self.context.symbols.groups = interned.collect();
        Ok(())
    }

    /// Gives every global and numbered node its place, so that each can be used ahead of its definition.
    fn reserve_names(&mut self) -> Result<()> {
        let Symbols { globals, nodes, .. } = &mut self.context.symbols;
        nodes.reserve(self.entities.len());
        for entity in self.entities {
            match (entity.section, entity.name) {
                (Section::Globals, Token::Global(name)) => {
                    let is_new = globals.insert(name.name(), self.module.add_global(Global::default())).is_none();
                    ensure_at!(entity.start, is_new, "@{} is defined or declared twice", name.name());
                }
                (Section::Nodes, Token::Node(digits)) => {
                    let number =
                        decimal(digits).ok_or_else(|| error_at(entity.start, "expected a number after `!`"))?;
                    let is_new = nodes.insert(number, self.module.pool.add_node(NodeKind::Tuple, &[])).is_none();
                    ensure_at!(entity.start, is_new, "!{number} is defined twice");
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn globals(&mut self) -> Result<Vec<Pending<'a>>> {
        let (mut sections, mut collectors, mut pending) = (NameList::default(), NameList::default(), Vec::new());
        let (mut ids, mut next_number) = ((0..).map(GlobalId), 0);
        self.each(Section::Globals, |parser, entity| {
            let mut definition = parser.global_definition(entity.end)?;
            if let Token::Global(name) = entity.name
                && let Name::Number(number) = name.name()
            {
                next_number = parser.check_number(entity.start, '@', number, next_number)?;
            }
            let (id, mut global) = (ids.next().unwrap_or_default(), std::mem::take(&mut definition.global));
            global.section = definition.section.take().map(|name| sections.position(name));
            global.collector = definition.collector.take().map(|name| collectors.position(name));
            parser.enter_global(entity.start, id, global)?;
            pending.extend(definition.body.map(|_| Pending { function: id, definition, end: entity.end }));
            Ok(())
        })?;
        self.module.sections = sections.into_names().collect();
        self.module.collectors = collectors.into_names().collect();
        Ok(pending)
    }

    fn metadata(&mut self) -> Result<()> {
        let mut places = (0..).map(|index| Value::new(Kind::Node, index));
        self.each(Section::Nodes, |parser, _| {
            parser.input.advance();
            parser.input.advance();
            parser.node_definition(places.next().unwrap_or_default())
        })?;
        // A name that comes again continues its list.
        let mut names = NameList::default();
        for list in self.each(Section::NamedLists, |parser, _| parser.named_list())? {
            match self.module.named_lists.get_mut(names.position(list.name.to_vec().into()) as usize) {
                Some(earlier) => earlier.nodes.extend(list.nodes),
                None => self.module.named_lists.push(list),
            }
        }
        Ok(())
    }

    /// Notes what the module shows of its age by what it declares, rather than by how it spells that.
    fn weigh_declarations(&mut self) {
        let (module, evidence) = (&self.module, &mut self.notes.evidence);
        for global in module.globals.iter().filter(|global| global.name.starts_with(b"llvm.")) {
            let members = module.types.member(global.value_type, 0).and_then(|entry| module.types.member_count(entry));
            if global.is_intrinsic() {
                let count = module.types.signature(global.value_type).parameters.len();
                let candidates: Vec<_> = Intrinsic::candidates(&global.name).collect();
                evidence.prefer(Releases::such_that(|release| candidates.iter().any(|own| own.takes(count, release))));
            } else if matches!(global.name.as_slice(), b"llvm.global_ctors" | b"llvm.global_dtors") {
                let feature = if members == Some(2) { Feature::ShortStructors } else { Feature::StructorData };
                evidence.prefer(feature.releases());
            }
        }
        let scope = module.scope();
        if let Some(version) = scope.module_flag("Debug Info Version").and_then(|flag| scope.wrapped_unsigned(flag[2]))
        {
            evidence.prefer(Releases::such_that(|release| release.values().debug_info_version == version));
        }
    }

    fn bodies(&mut self, pending: &[Pending<'a>], workers: Workers) -> Result<()> {
        let (module, context, evidence) = (&self.module, &self.context, &self.notes.evidence);
        let parsed = workers.map(pending, <(Body, Scratch)>::default, |(body, scratch), pending| {
            let Pending { function, definition, end } = pending;
            body.clear();
            body.function = *function;
            body.arguments.extend(&module.types.signature(module[*function].value_type).parameters);
            let mut notes = Notes::new(evidence.clone());
            let mut parser = Parser::new(context, Owner::Body(module, body), &mut notes, scratch);
            parser.input.seek(definition.body.unwrap_or(*end));
            // A copy has no spare capacity, and costs one allocation per list where growing costs many.
            (parser.body(definition, *end).map(|labels| (body.clone(), labels)), notes)
        });
        let mut addresses: Vec<_> = self.notes.block_addresses.drain(..).map(|address| (None, address)).collect();
        let mut labels = Vec::with_capacity(parsed.len());
        for (index, (outcome, mut notes)) in parsed.into_iter().enumerate() {
            self.notes.evidence.merge(&notes.evidence);
            let (body, own_labels) = outcome?;
            labels.push(own_labels);
            addresses.extend(notes.block_addresses.drain(..).map(|address| (Some(index), address)));
            self.adopt(body, notes).map_err(|error| error.in_text(pending[index].end))?;
        }
        self.fill_block_addresses(addresses, &labels)?;
        self.module.header.declare_pending(&mut self.module.bodies, workers);
        Ok(())
    }

    /// Adds a body to the module, and renumbers the names that it has numbered by itself.
    fn adopt(&mut self, mut body: Body, notes: Notes<'a>) -> Result<()> {
        let kinds = self.notes.metadata_kinds.merge(notes.metadata_kinds);
        kinds.iter().zip(notes.kind_starts).for_each(|(&kind, start)| self.notes.note_kind(kind, start));
        for attachment in body.all_attachments_mut() {
            attachment.kind = kinds[attachment.kind as usize];
        }
        let tags = self.notes.bundle_tags.merge(notes.bundle_tags);
        let scopes = self.notes.sync_scopes.merge(notes.sync_scopes);
        for id in (0..body.inst_id_count() as u32).map(InstId).take_while(|_| !tags.is_empty() || !scopes.is_empty()) {
            let inst = &mut body[id];
            if let Some(access) = inst.op.access_mut().filter(|access| access.scope > Access::SYSTEM) {
                access.scope = named_scope(scopes[usize::from(access.scope - Access::SYSTEM - 1)])?;
            } else if let Op::Call(_) = inst.op {
                let own_tags = body.operands_mut(id).iter_mut().filter(|own| own.is(Kind::Immediate));
                own_tags.for_each(|tag| *tag = Value::immediate(tags[tag.index()] as usize));
            }
        }
        let function = body.function;
        body.attachments_mut().append(&mut self.module[function].attachments);
        self.module.bodies.push(body);
        if notes.personality.is_some() {
            self.module.header.set_personality(&self.module.bodies, function, notes.personality);
        }
        Ok(())
    }

    /// Each address comes with the body that has it, if one does. `labels` has the names of each body's blocks.
    fn fill_block_addresses(
        &mut self,
        addresses: Vec<(Option<usize>, (Value, Name<'a>, usize))>,
        labels: &[Vec<Name<'a>>],
    ) -> Result<()> {
        let Module { header: Header { pool, .. }, bodies } = &mut self.module;
        let mut blocks_by_body = HashMap::<usize, HashMap<&Name, u32>>::new();
        for (owner, (address, label, start)) in addresses {
            let own = owner.map_or(&*pool, |index| &bodies[index].pool);
            let function = own.constant(address.index()).operands[0];
            let Ok(body) = bodies.binary_search_by_key(&function, |body| body.function.into()) else {
                return Err(error_at(
                    start,
                    "expected a function that is defined here, to take the address of a block",
                ));
            };
            let blocks = blocks_by_body.entry(body).or_insert_with(|| labels[body].iter().zip(0..).collect());
            let Some(&block @ 1..) = blocks.get(&label) else {
                return Err(error_at(start, format_args!("the function has no block %{label} after its entry")));
            };
            let own = owner.map_or(&mut *pool, |index| &mut bodies[index].pool);
            own.set_operand(address, 1, BlockId(block).into());
        }
        Ok(())
    }

    fn summary(&mut self) -> Result<Option<Found>> {
        let entries = Entries::new(self.each(Section::Summary, |parser, _| parser.summary_entry())?)?;
        let module = &mut self.module;
        module.origin.has_summary = !entries.all.is_empty();
        if entries.all.is_empty() {
            return Ok(None);
        }
        if !module.globals.is_empty() || !module.named_lists.is_empty() || !module.asm.is_empty() {
            return Ok(Some(Found::OfModule(summary::facts(module, &self.context.symbols.globals, &entries)?)));
        }
        // Text has no version, and the oldest that can hold it is the one that most releases read.
        let (index, lost_hints) =
            index::index(&entries, self.notes.evidence.releases().oldest().values().summary_version)?;
        module.origin.skipped.extend(lost_hints.into_iter().map(|hint| (hint.into(), 1)));
        Ok(Some(Found::Index(index)))
    }
}

impl Parser<'_, '_> {
    fn edit_module(&mut self, edit: impl FnOnce(&mut Module)) {
        if let Owner::Module(module) = &mut self.owner {
            edit(module);
        }
    }

    fn setting(&mut self) -> Result<()> {
        let start = self.input.offset;
        if self.input.eat_word("module") {
            return self.module_asm();
        }
        if self.input.eat_word("deplibs") {
            self.prefer(Feature::DependentLibraries.releases())?;
            self.input.expect(b'=')?;
            return self.list(b"[]", |this| {
                let name = this.input.string()?.as_ref().into();
                this.edit_module(|module| module.dependent_libraries.push(name));
                Ok(())
            });
        }
        self.input.eat_word("target");
        let setting: fn(&mut Module) -> &mut BString = match self.input.word_or_empty() {
            b"triple" => |module| &mut module.triple,
            b"datalayout" => |module| &mut module.datalayout,
            b"source_filename" => {
                self.require_feature(start, Feature::SourceFilename)?;
                |module| &mut module.source_filename
            }
            _ => return Err(self.input.expected("`triple` or `datalayout`")),
        };
        self.input.advance();
        self.input.expect(b'=')?;
        let text = self.input.string()?.as_ref().into();
        self.edit_module(|module| *setting(module) = text);
        Ok(())
    }

    fn module_asm(&mut self) -> Result<()> {
        self.input.expect_word("asm")?;
        let mut settings = Vec::<BString>::new();
        if self.input.is(b'(') {
            self.require_feature(self.input.offset, Feature::AsmProperties)?;
            self.list(b"()", |this| {
                let key = this.input.take("a setting, such as `target_features:`", |token| match token {
                    Token::Label(key) => Some(key.0),
                    _ => None,
                })?;
                settings.push([key, b"\0", &this.input.string()?].concat().into());
                Ok(())
            })?;
        }
        let mut text = BString::default();
        while text.is_empty() || matches!(self.input.token, Token::String(_)) {
            text.extend_from_slice(&self.input.string()?);
            text.push(b'\n');
        }
        self.edit_module(|module| match module.asm.last_mut() {
            Some((own, earlier)) if *own == settings => earlier.append(&mut text),
            _ => module.asm.push((settings, text)),
        });
        Ok(())
    }

    /// Puts a global in its place, which says the type that earlier uses have taken it to have.
    fn enter_global(&mut self, start: usize, id: GlobalId, global: Global) -> Result<()> {
        let (used_as, types) = (self.module()[id].ty, self.types());
        let (own, used) = (types.spell(global.ty), types.spell(used_as));
        ensure_at!(
            start,
            used_as == TypeId::VOID || used_as == global.ty,
            "this has the type {own}, but is used as {used}"
        );
        drop((own, used));
        verify_global(self.scope(), &global).map_err(|error| error.in_text(start))?;
        self.edit_module(|module| module[id] = global);
        Ok(())
    }
}
