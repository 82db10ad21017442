//! The node for each tuple that something refers to.
//!
//! No verifier looked at tuples, and later ones discard all debug info over one fault. So each reference is checked
//! for the kind of node that its field takes.

use bstr::BString;
use hashbrown::{HashMap, HashSet};

use super::super::descriptor::{self, Descriptor};
use super::super::{UNITS, tags, variable_list_name};
use super::numbers::fit_numbers;
use crate::driver::prelude::*;
use crate::limits;
use crate::passes::debug::empty_subroutine_type;

pub(super) struct Raising {
    /// The release whose nodes the output will have.
    pub release: Release,
    descriptors: HashMap<Value, Descriptor>,
    /// The tuples of the compile units.
    pub units: Vec<Value>,
    /// The types that a string can stand for, from 3.4 on.
    identified: HashMap<BString, Value>,
    /// LLVM 2.9's lists of variables, by their names.
    variable_lists: HashMap<BString, Vec<Value>>,
    /// By tuple.
    pub nodes: HashMap<Value, Value>,
    /// The tuples whose nodes have no fields yet.
    pending: Vec<Value>,
    files: HashMap<[BString; 2], Value>,
    /// Inlining made a copy of each variable. The copies share a node.
    variables: HashMap<Descriptor, Value>,
    /// Each subprogram's tuple, with the numbers that its arguments have taken.
    arguments: HashSet<(Value, u64)>,
    /// Nodes, each with the tuple of the unit and the field that are to list it.
    pub additions: Vec<(Value, Field, Value)>,
    /// How many references have been given up.
    pub faults: u64,
}

impl Raising {
    pub fn new(header: &Header, release: Release) -> Self {
        let scope = header.scope();
        let has_file_pair = |node: Value| matches!((descriptor::split_tag(scope, scope.tuple(node)), scope.tuple(node)), (Some((tags::COMPILE_UNIT, _)), &[_, pair, ..]) if !scope.tuple(pair).is_empty());
        let has_file_pairs = header.pool.node_ids().any(has_file_pair);
        let descriptors: HashMap<_, _> = header
            .pool
            .node_ids()
            .filter_map(|node| Some((node, descriptor::read(scope, node, has_file_pairs)?)))
            .collect();

        let is_unit = |node: &Value| descriptors.get(node).is_some_and(|own| own.kind == DebugKind::CompileUnit);
        let mut seen = HashSet::new();
        let units = match header.named_list(UNITS) {
            [] => header.pool.node_ids().filter(is_unit).collect(),
            listed => listed.iter().copied().filter(|unit| is_unit(unit) && seen.insert(*unit)).collect(),
        };
        let mut identified = HashMap::new();
        for (node, ty) in header.pool.node_ids().filter_map(|node| Some((node, descriptors.get(&node)?))) {
            if let Some(identifier) = scope.string(ty.reference(Field::Identifier)) {
                let known = identified.entry(identifier.to_owned()).or_insert(node);
                if descriptors[&*known].has_flag(tags::FLAG_FORWARD_DECLARATION) {
                    *known = node;
                }
            }
        }
        let lists = header.named_lists.iter().filter(|list| list.name.starts_with(&variable_list_name(b"")));
        Self {
            release,
            descriptors,
            units,
            identified,
            variable_lists: lists.map(|list| (list.name.clone(), list.nodes.clone())).collect(),
            nodes: HashMap::new(),
            pending: Vec::new(),
            files: HashMap::new(),
            variables: HashMap::new(),
            arguments: HashSet::new(),
            additions: Vec::new(),
            faults: 0,
        }
    }

    pub fn descriptor(&self, tuple: Value) -> Option<&Descriptor> {
        self.descriptors.get(&tuple)
    }

    /// The tuples of the subprograms that are definitions, in the order of the module.
    pub fn definitions(&self) -> Vec<Value> {
        let mut definitions: Vec<_> =
            self.descriptors.keys().copied().filter(|&tuple| self.subprogram_around(tuple) == Some(tuple)).collect();
        definitions.sort_unstable();
        definitions
    }

    /// The definition that a tuple is, or that a block lies in.
    pub fn subprogram_around(&self, scope: Value) -> Option<Value> {
        let chain = std::iter::successors(Some(scope), |inner| {
            Some(self.descriptors.get(inner).filter(|own| tags::is_block(own.kind))?.reference(Field::Scope))
        });
        let outermost = chain.take(limits::DEBUG_SCOPE_DEPTH).last()?;
        self.descriptor(outermost)
            .filter(|own| own.kind == DebugKind::Subprogram && own.number(Field::IsDefinition) != 0)
            .map(|_| outermost)
    }

    /// The node for a tuple that is a descriptor. It gets its fields [later](Self::fill_pending).
    pub fn node(&mut self, header: &mut Header, tuple: Value) -> Value {
        if let Some(&node) = self.nodes.get(&tuple) {
            return node;
        }
        let descriptor = &self.descriptors[&tuple];
        let node = match descriptor.kind {
            DebugKind::File => self.file(header, tuple),
            DebugKind::LocalVariable => self.variable(header, tuple),
            kind => {
                let is_distinct = matches!(kind, DebugKind::CompileUnit | DebugKind::LexicalBlock)
                    || descriptor.number(Field::IsDefinition) != 0;
                self.pending.push(tuple);
                header.pool.add_debug_node(kind, is_distinct)
            }
        };
        self.nodes.insert(tuple, node);
        node
    }

    /// The node for what a field of a kind of node refers to. Null if the field cannot hold it.
    pub fn node_in(&mut self, header: &mut Header, target: Value, owner: DebugKind, field: Field) -> Value {
        let scope = header.scope();
        let tuple =
            scope.string(target).and_then(|identifier| self.identified.get(identifier)).copied().unwrap_or(target);
        match self.descriptor(tuple) {
            Some(descriptor) if self.is_allowed(tuple, descriptor, owner, field) => self.node(header, tuple),
            // `i32 0` and a tuple of it often stand for null, and a type's scope was its unit before it could be null.
            Some(descriptor) if field == Field::Scope && descriptor.kind == DebugKind::CompileUnit => Value::NONE,
            None if scope.tuple(tuple).len() <= 1 => Value::NONE,
            _ => {
                self.faults += 1;
                Value::NONE
            }
        }
    }

    /// What Verifier.cpp asks of each field.
    fn is_allowed(&self, tuple: Value, target: &Descriptor, owner: DebugKind, field: Field) -> bool {
        use DebugKind::*;
        let kind = target.kind;
        let is_sound = match kind {
            LexicalBlock | LexicalBlockFile | LocalVariable => {
                self.subprogram_around(target.reference(Field::Scope)).is_some()
            }
            CompileUnit => self.units.contains(&tuple) && matches!(owner, GlobalVariable | ImportedEntity),
            _ => true,
        };
        is_sound
            && match field {
                Field::Scope => {
                    tags::is_type(kind)
                        || tags::is_block(kind)
                        || matches!(kind, Subprogram | Namespace | File | CompileUnit)
                }
                Field::Type if owner == Subprogram => kind == SubroutineType,
                Field::Type if owner == LocalVariable => tags::is_type(kind) && kind != SubroutineType,
                Field::Type
                | Field::Types
                | Field::BaseType
                | Field::VtableHolder
                | Field::ContainingType
                | Field::RetainedTypes => tags::is_type(kind),
                Field::ExtraData => tags::is_type(kind) || kind == ObjCProperty,
                Field::Elements => {
                    tags::is_type(kind) || matches!(kind, Subprogram | Enumerator | Subrange | ObjCProperty)
                }
                Field::TemplateParams | Field::Value => matches!(kind, TemplateTypeParameter | TemplateValueParameter),
                Field::Declaration if owner == Subprogram => {
                    kind == Subprogram && target.number(Field::IsDefinition) == 0
                }
                Field::Declaration => kind == DerivedType,
                Field::Entity => {
                    tags::is_type(kind) || matches!(kind, Subprogram | Namespace | GlobalVariable | ImportedEntity)
                }
                Field::Enums => target.tag == tags::ENUMERATION,
                Field::Subprograms => kind == Subprogram,
                Field::Globals => kind == GlobalVariable,
                Field::Imports => kind == ImportedEntity,
                Field::RetainedNodes => kind == LocalVariable,
                _ => false,
            }
    }

    /// The file that a pair of strings, a file's tuple or a unit's tuple names.
    fn file(&mut self, header: &mut Header, tuple: Value) -> Value {
        let scope = header.scope();
        let descriptor = self.descriptor(tuple);
        let pair = descriptor.map_or(tuple, |own| own.reference(Field::File));
        let names = match (scope.tuple(pair), descriptor) {
            (&[name, directory], _) => [name, directory].map(|text| scope.string(text).unwrap_or_default().to_owned()),
            (_, Some(own)) => [Field::Filename, Field::Directory].map(|field| own.text(field).to_owned()),
            _ => return Value::NONE,
        };
        if names[0].is_empty() { Value::NONE } else { self.file_named(header, names) }
    }

    fn file_named(&mut self, header: &mut Header, names: [BString; 2]) -> Value {
        *self.files.entry(names).or_insert_with_key(|names| {
            let file = header.pool.add_debug_node(DebugKind::File, false);
            for (field, name) in [Field::Filename, Field::Directory].into_iter().zip(names) {
                let name = header.string(name);
                header.pool.set_reference(file, field, name);
            }
            file
        })
    }

    fn variable(&mut self, header: &mut Header, tuple: Value) -> Value {
        let mut variable = Descriptor { address: Vec::new(), ..self.descriptors[&tuple].clone() };
        variable.set_reference(Field::InlinedAt, Value::NONE);
        if let Some(&node) = self.variables.get(&variable) {
            return node;
        }
        let node = header.pool.add_debug_node(DebugKind::LocalVariable, false);
        self.variables.insert(variable.clone(), node);

        // Up to 2.9 arguments had no numbers, and went by their order. No two may have the same.
        let subprogram = self.subprogram_around(variable.reference(Field::Scope)).unwrap_or_default();
        let number = match variable.number(Field::Arg) {
            _ if variable.tag == tags::AUTO_VARIABLE => None,
            0 => (1..=u8::MAX.into()).find(|&number| self.arguments.insert((subprogram, number))),
            number => self.arguments.insert((subprogram, number)).then_some(number),
        };
        variable.set_number(Field::Arg, number.unwrap_or(0));
        self.fill(header, tuple, node, variable);
        node
    }

    pub fn fill_pending(&mut self, header: &mut Header) {
        while let Some(tuple) = self.pending.pop() {
            self.fill(header, tuple, self.nodes[&tuple], self.descriptors[&tuple].clone());
        }
    }

    fn fill(&mut self, header: &mut Header, tuple: Value, node: Value, mut descriptor: Descriptor) {
        let kind = descriptor.kind;
        fit_numbers(&mut descriptor);
        if kind != DebugKind::LocalVariable {
            header.pool.set_number(node, Field::Tag, descriptor.tag);
        }
        for &field in kind
            .schema()
            .numbers
            .iter()
            .filter(|field| matches!(field, Field::Size | Field::Offset | Field::Count | Field::LowerBound))
        {
            header.pool.set_number(node, field, 0);
        }
        for &(field, number) in &descriptor.numbers {
            header.pool.set_number(node, field, number);
        }
        for (field, text) in &descriptor.texts {
            let text = header.string(text);
            header.pool.set_reference(node, *field, text);
        }
        let record = kind.layout(Release::first_with_debug_nodes());
        for &(field, target) in &descriptor.references {
            if kind.reference_slot(field).zip(record).is_some_and(|(slot, record)| record.holds_reference(slot)) {
                let target = self.field(header, tuple, &descriptor, field, target);
                header.pool.set_reference(node, field, target);
            }
        }
        self.complete(header, tuple, node, &descriptor);
    }

    /// What a field of a node gets for an operand of its tuple.
    fn field(&mut self, header: &mut Header, tuple: Value, owner: &Descriptor, field: Field, operand: Value) -> Value {
        let scope = header.scope();
        let constant = scope.unwrapped(operand);
        match field {
            Field::File => self.file(header, operand),
            Field::Identifier
                if scope.string(operand).is_some_and(|identifier| self.identified.get(identifier) == Some(&tuple)) =>
            {
                operand
            }
            // A function finds its subprogram once its locations have been seen.
            Field::Identifier | Field::Function => Value::NONE,
            Field::Variable => constant.map_or(Value::NONE, |_| operand),
            Field::ExtraData if owner.has_flag(tags::FLAG_STATIC_MEMBER) => constant.map_or(Value::NONE, |_| operand),
            Field::Value if owner.tag == tags::TEMPLATE_TEMPLATE => {
                scope.string(operand).map_or(Value::NONE, |_| operand)
            }
            Field::Value if owner.tag == tags::TEMPLATE_VALUE => constant.map_or(Value::NONE, |_| operand),
            Field::Types => {
                let types: Vec<_> = scope
                    .tuple(operand)
                    .to_vec()
                    .into_iter()
                    .map(|ty| self.node_in(header, ty, owner.kind, field))
                    .collect();
                header.tuple(&types)
            }
            Field::Value
            | Field::Elements
            | Field::TemplateParams
            | Field::RetainedNodes
            | Field::Enums
            | Field::RetainedTypes
            | Field::Subprograms
            | Field::Globals
            | Field::Imports => {
                // From 3.0 to 3.2 some lists are inside another tuple.
                let entries = match *scope.tuple(operand) {
                    [list] if self.descriptor(list).is_none() && scope.string(list).is_none() => {
                        scope.tuple(list).to_vec()
                    }
                    ref entries => entries.to_vec(),
                };
                self.list(header, tuple, owner.kind, field, entries)
            }
            _ => self.node_in(header, operand, owner.kind, field),
        }
    }

    fn list(
        &mut self,
        header: &mut Header,
        tuple: Value,
        owner: DebugKind,
        field: Field,
        mut entries: Vec<Value>,
    ) -> Value {
        match field {
            Field::RetainedNodes => entries.retain(|&entry| {
                self.descriptor(entry)
                    .is_some_and(|own| self.subprogram_around(own.reference(Field::Scope)) == Some(tuple))
            }),
            // Old front ends listed declarations too, which back ends passed over.
            Field::Subprograms => entries.retain(|&entry| self.subprogram_around(entry) == Some(entry)),
            _ => {}
        }
        let mut seen = HashSet::new();
        let nodes = entries.into_iter().filter_map(|entry| self.node_in(header, entry, owner, field).some());
        // The dimensions of an array may be the same.
        let nodes: Vec<_> = nodes
            .filter(|&node| owner != DebugKind::CompileUnit && field != Field::RetainedNodes || seen.insert(node))
            .collect();
        if nodes.is_empty() && field != Field::Elements && field != Field::Value {
            Value::NONE
        } else {
            header.tuple(&nodes)
        }
    }

    /// Adds what a node needs and its tuple had elsewhere, or nowhere.
    fn complete(&mut self, header: &mut Header, tuple: Value, node: Value, descriptor: &Descriptor) {
        match descriptor.kind {
            DebugKind::CompileUnit => {
                let file = self
                    .file(header, tuple)
                    .some()
                    .unwrap_or_else(|| self.file_named(header, ["<unknown>".into(), "".into()]));
                header.pool.set_reference(node, Field::File, file);
            }
            DebugKind::Subprogram if descriptor.number(Field::IsDefinition) != 0 => {
                self.additions.push((node, Field::Subprograms, self.unit_of(tuple)));
                // Some front ends left the class to the declaration.
                let declaration = self.descriptor(descriptor.reference(Field::Declaration));
                if let Some(class) = declaration.and_then(|own| own.reference(Field::Scope).some()) {
                    let class = self.node_in(header, class, descriptor.kind, Field::Scope);
                    header.pool.set_reference(node, Field::Scope, class);
                }
                if let Some(variables) =
                    self.variable_lists.get(variable_list_name(descriptor.symbol()).as_slice()).cloned()
                {
                    let variables = self.list(header, tuple, descriptor.kind, Field::RetainedNodes, variables);
                    header.pool.set_reference(node, Field::RetainedNodes, variables);
                }
            }
            DebugKind::Subprogram => header.pool.set_reference(node, Field::Declaration, Value::NONE),
            // The oldest blocks have no file.
            DebugKind::LexicalBlock | DebugKind::LexicalBlockFile
                if header.scope().reference(node, Field::File).is_none() =>
            {
                let subprogram = self.subprogram_around(tuple).and_then(|own| self.descriptor(own));
                let file = self.file(header, subprogram.map_or(Value::NONE, |own| own.reference(Field::File)));
                header.pool.set_reference(node, Field::File, file);
            }
            _ => {}
        }
        // Later back ends crash on a subprogram without a type, though their verifiers allow it.
        if descriptor.kind == DebugKind::Subprogram && header.scope().reference(node, Field::Type).is_none() {
            let ty = empty_subroutine_type(header);
            header.pool.set_reference(node, Field::Type, ty);
        }
        // Old back ends passed over a position with half of it missing. Later ones assert, or take it for a real one.
        let has_line = descriptor.number(Field::Line) != 0;
        if header.scope().reference(node, Field::File).is_none() && descriptor.kind != DebugKind::ImportedEntity {
            header.pool.set_number(node, Field::Line, 0);
            header.pool.set_number(node, Field::Column, 0);
        } else if !has_line && descriptor.kind == DebugKind::DerivedType {
            header.pool.set_reference(node, Field::File, Value::NONE);
        }
    }
}
