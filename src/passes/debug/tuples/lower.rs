//! Turns the specialized nodes of LLVM 3.7 into the tuples of an older release. Each takes its node's place.

use hashbrown::HashMap;

use super::descriptor::{self, Descriptor, Writer};
use super::layouts::Layout;
use super::{UNIT_LISTS, UNITS, UNREFERENCED, set_version, tags, variable_list_name};
use crate::driver::prelude::*;
use crate::format::from_debug_signed;
use crate::limits;

/// What a tuple says of a variable, and later releases say where the variable is used.
#[derive(Clone, Default)]
pub struct Placement {
    pub inlined_at: Value,
    /// Dereferences and offsets, as in a `DIExpression`.
    pub address: Vec<u64>,
}

/// By `DILocalVariable`.
pub type Placements = HashMap<Value, Placement>;

/// LLVM 3.6's form of an expression.
pub fn expression_tuple(header: &mut Header, operations: &[u64]) -> Value {
    let operations: String = operations.iter().map(|operation| format!("\0{operation}")).collect();
    let text = header.string(format!("{:#x}{operations}", tags::EXPRESSION));
    header.tuple(&[text])
}

/// The nodes must all be in the header. Returns whether there were any.
pub fn lower(rewriter: &mut HeaderRewriter, layout: Layout, placements: &Placements) -> bool {
    remove_locations_from_loops(rewriter.header);
    let usage = rewriter.usage();
    let header = &mut *rewriter.header;
    let nodes: Vec<_> = header
        .pool
        .node_ids()
        .filter(|&node| usage.is_used(node) && header.scope().debug_kind(node).is_some())
        .collect();
    if nodes.is_empty() {
        return false;
    }
    let units = header.named_list(UNITS).to_vec();
    let unit = units.first().copied().unwrap_or_default();
    let file = header.scope().reference(unit, Field::File);
    let mut lowering = Lowering {
        writer: Writer::new(header, layout),
        log: rewriter.log,
        layout,
        placements,
        units,
        file,
        file_pairs: HashMap::new(),
        named_lists: Vec::new(),
    };
    let tuples: Vec<_> = nodes.into_iter().filter_map(|node| Some((node, lowering.tuple(node)?))).collect();
    let named_lists = lowering.named_lists;
    for (node, operands) in tuples {
        header.pool.set_node(node, NodeKind::Tuple, &operands);
    }

    if layout == Layout::V2_9 {
        header.named_lists.retain(|list| list.name != UNITS);
    }
    let mut positions: HashMap<_, _> = header.named_lists.iter().map(|list| list.name.clone()).zip(0..).collect();
    for NamedList { name, nodes } in named_lists.into_iter().filter(|list| !list.nodes.is_empty()) {
        let position = *positions.entry(name).or_insert_with_key(|name| {
            header.named_lists.push(NamedList { name: name.clone(), nodes: Vec::new() });
            header.named_lists.len() - 1
        });
        header.named_lists[position].nodes.extend(nodes);
    }
    set_version(header, rewriter.conversion.release);
    true
}

/// A loop's id has listed the loop's first and last location only since 3.9. No older release looks for them.
fn remove_locations_from_loops(header: &mut Header) {
    for node in header.pool.node_ids() {
        let scope = header.scope();
        if scope.tuple(node).first() == Some(&node) {
            let hints: Vec<_> =
                scope.tuple(node).iter().copied().filter(|&operand| scope.debug_kind(operand).is_none()).collect();
            header.pool.set_operands(node, &hints);
        }
    }
}

struct Lowering<'a> {
    writer: Writer<'a>,
    log: &'a mut Log,
    layout: Layout,
    placements: &'a Placements,
    units: Vec<Value>,
    /// That of the first unit.
    file: Value,
    file_pairs: HashMap<Value, Value>,
    /// What is to be added to the named metadata.
    named_lists: Vec<NamedList>,
}

impl Lowering<'_> {
    fn scope(&self) -> Scope<'_> {
        self.writer.header.scope()
    }

    fn drop(&mut self, subject: Subject) {
        self.log.note_as(Outcome::Dropped, subject, 1);
    }

    /// The operands that replace a node. `None` if it stays as it is.
    fn tuple(&mut self, node: Value) -> Option<Vec<Value>> {
        let kind = self.scope().debug_kind(node)?;
        if kind == DebugKind::Location {
            return (self.layout < Layout::V3_6).then(|| self.location(node));
        }
        if !self.is_held(node) {
            return Some(Vec::new());
        }
        let mut descriptor = self.describe(node, kind);
        self.fit_references(&mut descriptor);
        self.fit_contents(&mut descriptor, node);
        self.fit_flags(&mut descriptor);
        let words = self.layout.words(descriptor.kind)?;
        for field in descriptor.fields().filter(|&field| !words.clone().any(|word| word.holds(field))) {
            self.drop(Subject::DebugField(kind, field));
        }
        let file = if kind == DebugKind::File {
            node
        } else {
            self.scope().reference(node, Field::File).some().unwrap_or(self.file)
        };
        let file_pair = if self.layout >= Layout::V3_3 { self.file_pair(file) } else { Value::NONE };
        Some(self.writer.operands(&descriptor, file_pair))
    }

    fn location(&mut self, node: Value) -> Vec<Value> {
        let [line, column] =
            [Field::Line, Field::Column].map(|field| self.writer.number(TypeId::I32, self.scope().number(node, field)));
        vec![line, column, self.scope().reference(node, Field::Scope), self.scope().reference(node, Field::InlinedAt)]
    }

    fn file_pair(&mut self, file: Value) -> Value {
        if let Some(&pair) = self.file_pairs.get(&file) {
            return pair;
        }
        let names = [Field::Filename, Field::Directory]
            .map(|field| self.scope().reference(file, field).some().unwrap_or_else(|| self.writer.text("".into())));
        *self.file_pairs.entry(file).or_insert(self.writer.header.tuple(&names))
    }

    /// Whether the target's back end knows what to do with a node.
    fn is_held(&self, node: Value) -> bool {
        let scope = self.scope();
        let Some(kind) = scope.debug_kind(node) else { return false };
        let tag = scope.number(node, Field::Tag);
        match kind {
            DebugKind::LexicalBlockFile => true,
            _ if self.layout.words(kind).is_none() => false,
            DebugKind::DerivedType => {
                scope.number(node, Field::Flags) & tags::FLAG_STATIC_MEMBER == 0 || self.layout >= Layout::V3_3
            }
            DebugKind::TemplateValueParameter if self.layout < Layout::V3_4 => {
                tag == tags::TEMPLATE_VALUE
                    && scope
                        .unwrapped(scope.reference(node, Field::Value))
                        .is_some_and(|value| scope.signed(value).is_some())
            }
            DebugKind::ImportedEntity => match scope.debug_kind(scope.reference(node, Field::Entity)) {
                Some(DebugKind::Namespace) if tag == tags::IMPORTED_MODULE => true,
                Some(entity) => {
                    self.layout >= Layout::V3_4
                        && (matches!(entity, DebugKind::Subprogram | DebugKind::Namespace) || tags::is_type(entity))
                }
                None => false,
            },
            _ => true,
        }
    }

    fn describe(&self, node: Value, kind: DebugKind) -> Descriptor {
        let scope = self.scope();
        let mut descriptor = Descriptor::new(kind, tags::implied_by(kind).unwrap_or(scope.number(node, Field::Tag)));
        let Some(record) = kind.layout(Release::first_with_debug_nodes()) else { return descriptor };
        for (_, &field) in kind
            .schema()
            .numbers
            .iter()
            .enumerate()
            .filter(|&(slot, &field)| record.held_bits(slot) != 0 && field != Field::Tag)
        {
            descriptor.set_number(field, scope.number(node, field));
        }
        for (_, &field) in kind.schema().references.iter().enumerate().filter(|&(slot, _)| record.holds_reference(slot))
        {
            let target = scope.reference(node, field);
            match scope.string(target).filter(|_| field != Field::Value) {
                Some(text) => descriptor.set_text(field, text),
                None => descriptor.set_reference(field, target),
            }
        }
        descriptor
    }

    /// Gives it the scope and the file that old back ends insist on, and takes out what they cannot follow.
    fn fit_references(&mut self, descriptor: &mut Descriptor) {
        let kind = descriptor.kind;
        let has = |field: Field| self.layout.words(kind).into_iter().flatten().any(|word| word.holds(field));
        // `DIType::Verify` wants a file even of a type that has no line, and 2.9 finds the unit through it.
        if descriptor.reference(Field::File).is_none() && kind != DebugKind::File && has(Field::File) {
            descriptor.set_reference(Field::File, self.file);
        }
        if has(Field::Scope) {
            let enclosing = self.enclosing_scope(descriptor);
            descriptor.set_reference(Field::Scope, enclosing);
        }
        for (field, target) in descriptor.references.clone() {
            let is_list = self.scope().node(target).is_some_and(|node| node.kind == NodeKind::Tuple);
            if is_list {
                let list = self.list(target, field);
                descriptor.set_reference(field, list);
            } else if self.scope().debug_kind(target).is_some() && !self.is_held(target) {
                self.drop(Subject::DebugField(kind, field));
                descriptor.set_reference(field, Value::NONE);
            }
        }
    }

    fn enclosing_scope(&self, descriptor: &Descriptor) -> Value {
        let scope = self.scope();
        let is_local = tags::is_block(descriptor.kind)
            || matches!(descriptor.kind, DebugKind::LocalVariable | DebugKind::ImportedEntity);
        // Back ends look through one `DILexicalBlockFile` at most, and have no entry for a block to put a type in.
        let is_skipped = |outer: &Value| match scope.debug_kind(*outer) {
            Some(DebugKind::LexicalBlockFile) => self.layout > Layout::V2_9 || !is_local,
            Some(DebugKind::LexicalBlock) => !is_local,
            Some(DebugKind::Module) => true,
            _ => false,
        };
        let chain = std::iter::successors(Some(descriptor.reference(Field::Scope)), |&inner| {
            Some(scope.reference(inner, Field::Scope))
        });
        let enclosing = chain.take(limits::DEBUG_SCOPE_DEPTH).find(|outer| !is_skipped(outer)).unwrap_or_default();
        match scope.debug_kind(enclosing) {
            None if self.layout == Layout::V2_9 => descriptor.reference(Field::File),
            Some(DebugKind::CompileUnit) if self.layout > Layout::V2_9 && !is_local => Value::NONE,
            _ => enclosing,
        }
    }

    /// A list without what the target cannot hold, or null if nothing is left.
    fn list(&mut self, list: Value, field: Field) -> Value {
        let mut entries = self.scope().tuple(list).to_vec();
        if field == Field::Types {
            // Up to 3.5 `...` was a tuple. Before 3.5 back ends take it for a type in a method's declaration.
            if entries.len() > 1
                && self.layout < Layout::V3_6
                && entries.pop_if(|last| last.is_none()).is_some()
                && self.layout == Layout::V3_5
            {
                let tag = self.writer.tag(tags::UNSPECIFIED_PARAMETERS);
                entries.push(self.writer.header.tuple(&[tag]));
            }
        } else {
            for lost in entries.extract_if(.., |entry| !self.is_held(*entry)).collect::<Vec<_>>() {
                self.drop_entry(lost);
            }
        }
        match &entries[..] {
            [] => Value::NONE,
            same if same == self.scope().tuple(list) => list,
            _ => self.writer.header.tuple(&entries),
        }
    }

    fn drop_entry(&mut self, entry: Value) {
        let entity = self.scope().reference(entry, Field::Entity);
        if self.scope().debug_kind(entity) == Some(DebugKind::Subprogram) {
            self.named_lists.push(NamedList { name: UNREFERENCED.into(), nodes: vec![entity] });
        }
        match self.scope().debug_kind(entry) {
            Some(DebugKind::DerivedType) => self.drop(Subject::other("a static member of a debug type")),
            Some(kind) => self.drop(Subject::DebugNode(kind)),
            None => {}
        }
    }

    fn fit_contents(&mut self, descriptor: &mut Descriptor, node: Value) {
        match descriptor.kind {
            DebugKind::File if self.layout == Layout::V2_9 => {
                let own = self.units.iter().find(|&&unit| self.scope().reference(unit, Field::File) == node);
                descriptor.set_reference(Field::Unit, own.or(self.units.first()).copied().unwrap_or_default());
            }
            DebugKind::CompileUnit => self.fit_unit(descriptor),
            DebugKind::Subprogram => self.fit_subprogram(descriptor),
            DebugKind::LocalVariable => self.fit_variable(descriptor, node),
            DebugKind::LexicalBlockFile if self.layout == Layout::V2_9 => descriptor.kind = DebugKind::LexicalBlock,
            DebugKind::BasicType | DebugKind::DerivedType | DebugKind::CompositeType => self.fit_type(descriptor),
            DebugKind::Enumerator => {
                descriptor.set_number(Field::Value, from_debug_signed(descriptor.number(Field::Value)) as u64)
            }
            DebugKind::Subrange => self.fit_subrange(descriptor),
            _ => {}
        }
    }

    fn fit_unit(&mut self, unit: &mut Descriptor) {
        const FULL_DEBUG: u64 = 1;
        if let Some(older) = tags::older_language(unit.number(Field::Language)) {
            self.drop(Subject::other("the code of a source language from DWARF 5"));
            unit.set_number(Field::Language, older);
        }
        if self.layout < Layout::V3_5 && unit.number(Field::EmissionKind) == FULL_DEBUG {
            unit.set_number(Field::EmissionKind, 0);
        }
        if self.layout < Layout::V3_3 {
            for field in [Field::Filename, Field::Directory] {
                let name = self.scope().string(self.scope().reference(unit.reference(Field::File), field));
                unit.set_text(field, name.unwrap_or_default());
            }
            unit.set_reference(Field::File, Value::NONE);
        }
        if self.layout == Layout::V2_9 {
            for (name, field) in UNIT_LISTS {
                self.move_to_named_list(unit, field, name.into());
            }
        }
    }

    fn move_to_named_list(&mut self, descriptor: &mut Descriptor, field: Field, name: Vec<u8>) {
        let nodes = self.scope().tuple(descriptor.reference(field)).to_vec();
        self.named_lists.push(NamedList { name: name.into(), nodes });
        descriptor.set_reference(field, Value::NONE);
    }

    fn fit_subprogram(&mut self, subprogram: &mut Descriptor) {
        let flags = subprogram.number(Field::SpFlags);
        subprogram.set_number(Field::SpFlags, flags & tags::VIRTUALITY);
        for (field, flag) in tags::SUBPROGRAM_FLAGS {
            subprogram.set_number(field, u64::from(flags & flag != 0));
        }
        // These back ends would make the definition a second member of the class, beside its declaration.
        if (Layout::V3_0..Layout::V3_4).contains(&self.layout) && subprogram.reference(Field::Declaration).is_some() {
            subprogram.set_reference(Field::Scope, subprogram.reference(Field::File));
        }
        if self.layout < Layout::V3_1 && subprogram.number(Field::ScopeLine) == subprogram.number(Field::Line) {
            subprogram.set_number(Field::ScopeLine, 0);
        }
        if self.layout == Layout::V2_9 {
            self.move_to_named_list(subprogram, Field::RetainedNodes, variable_list_name(subprogram.symbol()));
        }
    }

    fn fit_variable(&mut self, variable: &mut Descriptor, node: Value) {
        variable.tag = if variable.number(Field::Arg) == 0 { tags::AUTO_VARIABLE } else { tags::ARGUMENT_VARIABLE };
        for field in [Field::Line, Field::Arg] {
            if !descriptor::fits_variable_line(field, variable.number(field)) {
                self.drop(Subject::DebugField(DebugKind::LocalVariable, field));
                variable.set_number(field, 0);
            }
        }
        if let Some(placement) = self.placements.get(&node) {
            variable.set_reference(Field::InlinedAt, placement.inlined_at);
            variable.address.clone_from(&placement.address);
        }
    }

    fn fit_subrange(&mut self, range: &mut Descriptor) {
        let lower = from_debug_signed(range.number(Field::LowerBound));
        range.set_number(Field::LowerBound, lower as u64);
        if self.layout < Layout::V3_3 {
            // A lower bound above the upper one stands for an unknown count.
            let (lower, upper) = match range.number(Field::Count) as i64 {
                ..=0 => (1, 0),
                count => (lower, lower.wrapping_add(count - 1)),
            };
            range.set_number(Field::LowerBound, lower as u64);
            range.set_number(Field::UpperBound, upper as u64);
            range.set_number(Field::Count, 0);
        }
    }

    fn fit_type(&mut self, ty: &mut Descriptor) {
        const ENCODING_UNSIGNED: u64 = 0x07;
        let older = match ty.tag {
            tags::RVALUE_REFERENCE if self.layout < Layout::V3_2 => Some(("an rvalue reference", tags::REFERENCE)),
            tags::POINTER_TO_MEMBER if self.layout < Layout::V3_3 => Some(("a pointer to a member", tags::POINTER)),
            tags::UNSPECIFIED_TYPE if self.layout < Layout::V3_0 => Some(("an unspecified type", tags::BASE_TYPE)),
            _ => None,
        };
        if let Some((name, tag)) = older {
            self.drop(Subject::other(format!("{name} in debug info")));
            ty.tag = tag;
        }
        if ty.tag == tags::BASE_TYPE && older.is_some() {
            ty.set_number(Field::Encoding, ENCODING_UNSIGNED);
        }
        if ty.has_flag(tags::FLAG_VECTOR) && self.layout < Layout::V3_3 {
            ty.tag = tags::VECTOR;
            ty.set_number(Field::Flags, ty.number(Field::Flags) & !tags::FLAG_VECTOR);
        }
        // Later releases also keep here where a bit field's storage begins, which old back ends work out themselves.
        let is_property = self.scope().debug_kind(ty.reference(Field::ExtraData)) == Some(DebugKind::ObjCProperty);
        if !(is_property || ty.tag == tags::POINTER_TO_MEMBER || ty.has_flag(tags::FLAG_STATIC_MEMBER)) {
            ty.set_reference(Field::ExtraData, Value::NONE);
        }
        // Back ends from 3.4 on want a type that has an identifier to be known by that alone.
        if !ty.text(Field::Identifier).is_empty() {
            self.drop(Subject::DebugField(ty.kind, Field::Identifier));
            ty.set_text(Field::Identifier, b"");
        }
    }

    fn fit_flags(&mut self, descriptor: &mut Descriptor) {
        let mut flags = descriptor.number(Field::Flags);
        flags = flags & !tags::FLAGS_REFERENCE | (flags & tags::FLAGS_REFERENCE) << 1;
        if self.layout < Layout::V3_6 && flags & tags::FLAG_PUBLIC == tags::FLAG_PUBLIC {
            flags &= !tags::FLAG_PUBLIC;
        }
        if flags & !self.layout.flags() != 0 {
            self.drop(Subject::DebugField(descriptor.kind, Field::Flags));
        }
        descriptor.set_number(Field::Flags, flags & self.layout.flags());
    }
}
