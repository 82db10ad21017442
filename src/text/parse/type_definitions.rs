//! The definitions of named types, which may mention each other in any order.
//!
//! They are first drafted in a table of their own, where each name is an opaque struct. That table then becomes the
//! module's as a bitcode file's would. In LLVM 2.9, types of one structure are one type, cyclic ones included.

use bstr::BString;
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::lexer::{Input, Name, Token, ensure_at};
use super::outline::{AN_ENTITY, Entity};
use super::parser::{Context, Notes, Owner, Parser, Scratch};
use crate::error::{Error, Result};
use crate::ir::*;
use crate::limits;
use crate::version::Feature;

#[derive(Default)]
pub struct NamedTypes<'a> {
    by_name: HashMap<Name<'a>, TypeId>,
    /// For LLVM 2.9: the types that have an identity in the IR, by what the text spells out for them.
    by_structure: HashMap<Type, TypeId>,
    /// For LLVM 2.9: by where it starts, each type that has an up-reference in it, and where it ends.
    cyclic: HashMap<usize, (TypeId, usize)>,
}

impl<'a> NamedTypes<'a> {
    #[inline]
    pub fn named(&self, name: &Name<'a>) -> Option<TypeId> {
        self.by_name.get(name).copied()
    }

    #[inline]
    pub fn with_structure(&self, shape: &Type) -> Option<TypeId> {
        self.by_structure.get(shape).copied()
    }

    #[inline]
    pub fn cyclic_at(&self, offset: usize) -> Option<&(TypeId, usize)> {
        self.cyclic.get(&offset)
    }
}

/// In LLVM 2.9, `\2` stands for the second type around it, so that `{ \2* }` is a struct that points to itself.
#[derive(Default)]
pub struct UpReferences {
    pub is_drafting: bool,
    pub are_allowed: bool,
    /// Each one's placeholder, the outermost type that has it so far, and how many more it has to go.
    open: Vec<(TypeId, TypeId, u32)>,
    /// What placeholders stand for, be they up-references or names.
    meanings: Vec<(TypeId, TypeId)>,
}

impl Parser<'_, '_> {
    pub(super) fn up_reference(&mut self) -> Result<TypeId> {
        let start = self.input.offset;
        self.require(start, Feature::IdentifiedStructs.releases().others(), "an up-reference")?;
        self.input.advance();
        let levels = self.input.unsigned()?;
        let fits = self.notes.up_references.are_allowed && (1..=limits::TYPE_DEPTH).contains(&levels);
        ensure_at!(start, fits, "this up-reference leads to no type");
        let placeholder = self.anonymous_opaque_type();
        self.notes.up_references.open.push((placeholder, placeholder, levels));
        Ok(placeholder)
    }

    pub(super) fn anonymous_opaque_type(&self) -> TypeId {
        placeholder(self.types(), &[])
    }

    /// Notes that a type has been made, which is one step up for the references in it.
    #[inline]
    pub(super) fn climb_up_references(&mut self, ty: TypeId) {
        if self.notes.up_references.open.is_empty() {
            return;
        }
        let children: hashbrown::HashSet<_> = self.types()[ty].children().collect();
        let UpReferences { open, meanings, .. } = &mut self.notes.up_references;
        // Those inside this type are the last that were opened.
        let first = open.iter().rposition(|(_, around, _)| !children.contains(around)).map_or(0, |outside| outside + 1);
        for (placeholder, _, levels) in open.split_off(first) {
            if levels == 1 { meanings.push((placeholder, ty)) } else { open.push((placeholder, ty, levels - 1)) }
        }
    }

    /// Returns the struct that gets an identity by this definition, if one does.
    fn type_definition(&mut self, entity: &Entity, name: TypeId) -> Result<Option<TypeId>> {
        self.input.seek(entity.start);
        self.input.advance();
        self.input.advance();
        self.input.expect_word("type")?;
        let mut identified = None;
        if !self.input.eat_word("opaque") {
            let (is_literal, ty) = (matches!(self.input.token, Token::Mark(b'{' | b'<')), self.ty()?);
            if is_literal && self.types().as_struct(ty).is_some() && self.release.has(Feature::IdentifiedStructs) {
                identified = Some(ty);
            } else {
                self.notes.up_references.meanings.push((name, ty));
            }
        }
        ensure_at!(entity.start, self.notes.up_references.open.is_empty(), "an up-reference here leads to no type");
        if self.input.offset == entity.end { Ok(identified) } else { Err(self.input.expected(AN_ENTITY)) }
    }

    /// Drafts the types anywhere in the text that have up-references. Whatever reads as a type is taken for one.
    fn cyclic_types(&mut self) -> Vec<(usize, TypeId, usize)> {
        let mut found = Vec::new();
        self.input.seek(0);
        while self.input.token != Token::End {
            let (start, known) = (self.input, self.notes.up_references.meanings.len());
            match self.ty() {
                Ok(ty) if self.notes.up_references.open.is_empty() => {
                    let is_cyclic = self.notes.up_references.meanings.len() > known;
                    found.extend(is_cyclic.then_some((start.offset, ty, self.input.offset)));
                }
                _ => {
                    self.notes.up_references.open.clear();
                    self.notes.up_references.meanings.truncate(known);
                    self.input = start;
                    self.input.advance();
                }
            }
        }
        found
    }
}

fn placeholder(types: &Types, name: &[u8]) -> TypeId {
    let id = types.reserve();
    types
        .define(id, Type::Struct(Box::new(StructType { name: Some(name.into()), opaque: true, ..Default::default() })));
    id
}

fn has_up_references(text: &[u8]) -> bool {
    let mut input = Input::new(text, 0);
    while !matches!(input.token, Token::Mark(b'\\') | Token::End) {
        input.advance();
    }
    input.token != Token::End
}

pub fn define_types<'a>(
    module: &mut Module,
    context: &mut Context<'a>,
    notes: &mut Notes<'a>,
    definitions: &[&Entity<'a>],
) -> Result<()> {
    let is_structural = context.reading.release.lacks(Feature::IdentifiedStructs);
    let mut draft: Module =
        Header { typed_pointers: module.typed_pointers, datalayout: module.datalayout.clone(), ..Header::default() }
            .into();
    let mut names = Vec::new();
    for entity in definitions {
        let Token::Local(name) = entity.name else { continue };
        let (name, id) = (name.name(), placeholder(&draft.types, name.name().text()));
        let is_new = context.symbols.types.by_name.insert(name.clone(), id).is_none();
        ensure_at!(entity.start, is_new, "the type %{name} is defined twice");
        names.push((id, BString::from(name.text())));
    }

    notes.up_references = UpReferences { is_drafting: true, are_allowed: is_structural, ..UpReferences::default() };
    let mut scratch = Scratch::default();
    let mut parser = Parser::new(context, Owner::Module(&mut draft), notes, &mut scratch);
    let mut bodies = Vec::new();
    for (entity, &(name, _)) in definitions.iter().zip(&names) {
        bodies.extend(parser.type_definition(entity, name)?.map(|body| (name, body)));
    }
    let cyclic = if is_structural && has_up_references(context.text) { parser.cyclic_types() } else { Vec::new() };
    let meanings = std::mem::take(&mut notes.up_references).meanings;

    let blamed = |error: Error| error.in_text(definitions.first().map_or(0, |entity| entity.start));
    let mut table = Table::new(&draft.types, &bodies);
    table.resolve(&meanings).map_err(blamed)?;
    if is_structural {
        table.merge_equal_structures().map_err(blamed)?;
        table.name_structs(&names);
    }
    let Table { entries, representatives } = table;
    let ids = module.add_type_table(entries, is_structural).map_err(blamed)?;
    let final_id = |drafted: TypeId| ids[representatives[drafted.index()]];

    let types = &mut context.symbols.types;
    types.by_name.values_mut().for_each(|id| *id = final_id(*id));
    if is_structural {
        types.cyclic = cyclic.into_iter().map(|(start, ty, end)| (start, (final_id(ty), end))).collect();
        types.by_structure = ids.iter().filter_map(|&id| Some((structure(&module.types[id])?, id))).collect();
        names.retain(|(_, name)| !name.is_empty());
        module.type_names = names.into_iter().map(|(id, name)| (final_id(id), name)).collect();
    }
    Ok(())
}

/// A type without its name. An opaque one has no structure.
fn structure(ty: &Type) -> Option<Type> {
    match ty {
        Type::Struct(fields) if fields.opaque => None,
        Type::Struct(fields) => Some(Type::Struct(Box::new(StructType { name: None, ..(**fields).clone() }))),
        other => Some(other.clone()),
    }
}

/// The drafted types, each at the index of its id.
struct Table {
    entries: Vec<TypeEntry>,
    /// The entry that stands for each. The others are `void`, and nothing mentions them.
    representatives: Vec<usize>,
}

impl Table {
    /// `bodies` pairs the placeholder of each identified struct with the literal that was drafted for it.
    fn new(draft: &Types, bodies: &[(TypeId, TypeId)]) -> Self {
        let entry = |ty: &Type| TypeEntry { shape: ty.clone(), children: ty.children().map(TypeId::index).collect() };
        let mut entries: Vec<_> = draft.ids().map(|id| entry(&draft[id])).collect();
        for &(id, body) in bodies {
            let name = draft.as_struct(id).and_then(|fields| fields.name.clone());
            let fields = draft.as_struct(body).cloned().unwrap_or_default();
            entries[id.index()] = entry(&Type::Struct(Box::new(StructType { name, ..fields })));
        }
        Self { representatives: (0..entries.len()).collect(), entries }
    }

    fn resolve(&mut self, meanings: &[(TypeId, TypeId)]) -> Result<()> {
        let mut next: Vec<_> = (0..self.entries.len()).collect();
        meanings.iter().for_each(|(placeholder, meaning)| next[placeholder.index()] = meaning.index());
        // Each round doubles the length of the chains of names that have been followed.
        for _ in 0..=next.len().ilog2() {
            next = next.iter().map(|&index| next[index]).collect();
        }
        let is_placeholder: hashbrown::HashSet<_> =
            meanings.iter().map(|(placeholder, _)| placeholder.index()).collect();
        if next.iter().any(|index| is_placeholder.contains(index)) {
            return Err(Error::malformed("a type is defined as nothing but itself"));
        }
        self.redirect(&next);
        Ok(())
    }

    fn redirect(&mut self, targets: &[usize]) {
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if targets[index] != index {
                *entry = TypeEntry { shape: Type::Void, children: SmallVec::new() };
            }
            entry.children.iter_mut().for_each(|child| *child = targets[*child]);
        }
        self.representatives.iter_mut().for_each(|index| *index = targets[*index]);
    }

    /// Starts from classes by the outermost level, and splits them by their children's until none splits.
    fn merge_equal_structures(&mut self) -> Result<()> {
        let mut firsts = HashMap::new();
        let class = |(index, entry): (usize, &TypeEntry)| match structure(&entry.shape) {
            Some(shape) => *firsts.entry(shape.with_children(|_| TypeId::VOID)).or_insert(index),
            None => index,
        };
        let mut classes: Vec<usize> = self.entries.iter().enumerate().map(class).collect();
        let steps_in_a_round: usize = self.entries.iter().map(|entry| 1 + entry.children.len()).sum();
        for _ in 0..limits::TYPE_COMPARISONS / steps_in_a_round {
            let mut firsts = HashMap::with_capacity(classes.len());
            let class = |(index, entry): (usize, &TypeEntry)| {
                let key: SmallVec<[_; 4]> = entry.children.iter().chain([&index]).map(|&own| classes[own]).collect();
                *firsts.entry(key).or_insert(index)
            };
            let refined: Vec<_> = self.entries.iter().enumerate().map(class).collect();
            if refined == classes {
                self.redirect(&classes);
                return Ok(());
            }
            classes = refined;
        }
        Err(Error::too_large("steps in comparing the types of LLVM 2.9", limits::TYPE_COMPARISONS))
    }

    /// Gives each struct its first name.
    fn name_structs(&mut self, names: &[(TypeId, BString)]) {
        for (id, name) in names.iter().rev().filter(|(_, name)| !name.is_empty()) {
            if let Type::Struct(fields) = &mut self.entries[self.representatives[id.index()]].shape {
                fields.name = Some(name.clone());
            }
        }
    }
}
