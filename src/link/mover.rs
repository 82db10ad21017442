//! Copies constants, metadata and bodies from the units into the joined module (`IRMover` in LLVM).
//!
//! Only what is asked for is copied, with all that it reaches. Equal nodes become one, as in an `LLVMContext`.

use std::hash::BuildHasher;

use bstr::{BStr, BString};
use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};
use smallvec::SmallVec;

use super::Unit;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;
use crate::version::{DebugKind, Field};

/// `DIFlagFwdDecl`.
const FORWARD_DECLARATION: u64 = 1 << 2;

/// A constant or a node of a header, by the position of its unit.
type Source = (usize, Value);

/// What the numbers of one unit stand for in the joined module.
pub struct Numbering {
    pub types: Vec<TypeId>,
    /// None for those that are left out.
    pub globals: Vec<Value>,
    attributes: Vec<Attributes>,
    constants: Vec<Progress>,
    nodes: Vec<Progress>,
    metadata_kinds: Vec<u32>,
    bundle_tags: Vec<u32>,
    sync_scopes: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Unseen,
    Entered,
    /// A cycle has needed its id before its operands were there.
    Reserved(Value),
    /// None for a constant that mentions a global which is left out.
    Copied(Value),
}

/// What makes two constants without operands the same: their type, their kind and their bytes.
type ConstantKey = (TypeId, std::mem::Discriminant<ConstantKind>, SmallVec<[u8; 16]>);

pub struct Mover<'a> {
    pub joined: Header,
    pub numberings: Vec<Numbering>,
    units: &'a [Unit],
    /// The type that stands for another of the same identifier, under C++'s one-definition rule.
    described_types: HashMap<Source, Source>,
    constants: HashMap<ConstantKey, Value>,
    nodes: HashTable<(u64, Value)>,
    hasher: DefaultHashBuilder,
    /// The nodes that wrap `undef` in place of a global which is left out.
    gaps: HashSet<Value>,
    /// The unit and the function of the first `blockaddress` whose blocks are gone.
    stray_block_address: Option<Source>,
}

/// The position of a name in one of a header's lists, which gets it if it is new.
pub fn position_in(list: &mut Vec<BString>, name: &BString) -> u32 {
    let position = list.iter().position(|own| own == name).unwrap_or_else(|| {
        list.push(name.clone());
        list.len() - 1
    });
    position as u32
}

impl Numbering {
    fn new(joined: &mut Header, module: &Header, types: Vec<TypeId>) -> Self {
        let renumber =
            |own: &[BString], list: &mut Vec<BString>| own.iter().map(|name| position_in(list, name)).collect();
        let copy_set = |&(slot, set): &(Slot, SetId)| {
            let mut attributes = module.attributes.set(set).to_vec();
            for attribute in &mut attributes {
                if let Attribute::Known(_, Payload::Type(ty)) = attribute {
                    *ty = types[ty.index()];
                }
            }
            (slot, joined.attributes.intern_set(attributes))
        };
        let copy_list = |id| joined.attributes.intern_list(module.attributes.list(id).iter().map(copy_set).collect());
        Self {
            attributes: module.attributes.ids().map(copy_list).collect(),
            types,
            globals: vec![Value::NONE; module.globals.len()],
            constants: vec![Progress::Unseen; module.pool.constant_count()],
            nodes: vec![Progress::Unseen; module.pool.node_count()],
            metadata_kinds: renumber(&module.metadata_kinds, &mut joined.metadata_kinds),
            bundle_tags: renumber(&module.bundle_tags, &mut joined.bundle_tags),
            sync_scopes: renumber(&module.sync_scopes, &mut joined.sync_scopes),
        }
    }

    pub fn ty(&self, ty: TypeId) -> TypeId {
        self.types[ty.index()]
    }

    pub fn attributes(&self, list: Attributes) -> Attributes {
        self.attributes[list.index()]
    }

    fn progress(&mut self, value: Value) -> Option<&mut Progress> {
        match value.kind() {
            Kind::Constant => Some(&mut self.constants[value.index()]),
            Kind::Node => Some(&mut self.nodes[value.index()]),
            _ => None,
        }
    }

    fn renumber_op(&self, op: &mut Op) {
        if let Some(ty) = op.explicit_type_mut() {
            *ty = self.ty(*ty);
        }
        if let Some(access) = op.access_mut().filter(|access| access.scope > Access::SYSTEM) {
            access.scope = self.sync_scopes[usize::from(access.scope)] as u8;
        }
        if let Op::Call(call) = op {
            call.attributes = self.attributes(call.attributes);
        }
    }

    fn renumber_kind(&self, mut kind: ConstantKind) -> ConstantKind {
        if let ConstantKind::Expression(op, _) = &mut kind {
            self.renumber_op(op);
        }
        kind
    }
}

impl<'a> Mover<'a> {
    /// `types` has what the types of each unit have become in `joined`.
    pub fn new(mut joined: Header, units: &'a [Unit], types: Vec<Vec<TypeId>>) -> Result<Self> {
        let numbering = |(unit, types): (&Unit, _)| Numbering::new(&mut joined, &unit.module, types);
        let numberings = units.iter().zip(types).map(numbering).collect();
        if joined.sync_scopes.len() > usize::from(u8::MAX) + 1 {
            return Err(Error::too_large("synchronization scopes", usize::from(u8::MAX) + 1));
        }
        Ok(Self {
            joined,
            numberings,
            units,
            described_types: if units.len() > 1 { described_types(units) } else { HashMap::new() },
            constants: HashMap::new(),
            nodes: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            gaps: HashSet::new(),
            stray_block_address: None,
        })
    }

    pub fn finish(self) -> Result<Header> {
        let Some((unit, function)) = self.stray_block_address else { return Ok(self.joined) };
        let Unit { name, module } = &self.units[unit];
        let function = module.scope().global(function).map_or(BStr::new(""), |function| function.name.as_ref());
        let fault =
            format_args!("{name} takes the address of a block of @{function}, but another definition is linked");
        Err(Error::new(ErrorKind::Link, fault))
    }

    /// What a value of a unit is in the joined module. That of a body stays as it is.
    pub fn copy(&mut self, unit: usize, value: Value) -> Value {
        let root = self.canonical((unit, value));
        if self.numberings[root.0].progress(root.1).is_some_and(|progress| *progress == Progress::Unseen) {
            let mut walk = PostOrder::from(root);
            while let Some(done) = walk.next(|(unit, value), edges| {
                let Some(progress @ Progress::Unseen) = self.numberings[unit].progress(value) else { return false };
                *progress = Progress::Entered;
                let operands = self.units[unit].module.scope().operands(value);
                edges.follow(operands.iter().map(|&operand| self.canonical((unit, operand))));
                true
            }) {
                let copy = if done.1.is_node() { self.copy_node(done) } else { self.copy_constant(done) };
                self.numberings[done.0].progress(done.1).into_iter().for_each(|own| *own = Progress::Copied(copy));
            }
        }
        self.image(root)
    }

    /// Whether a node has stood for a global that is left out.
    pub fn is_gap(&self, node: Value) -> bool {
        self.gaps.contains(&node)
    }

    pub fn copy_attachment(&mut self, unit: usize, Attachment { kind, node }: Attachment) -> Attachment {
        Attachment { kind: self.numberings[unit].metadata_kinds[kind as usize], node: self.copy(unit, node) }
    }

    /// Makes a body of a unit one of the joined module.
    pub fn adopt(&mut self, unit: usize, body: &mut Body) {
        for (id, _) in body.pool.constants().filter(|(_, constant)| constant.kind == ConstantKind::BlockAddress) {
            self.check_block_address(unit, body.pool.constant(id.index()));
        }
        for value in body.values_mut() {
            *value = self.copy(unit, *value);
        }
        let numbering = &self.numberings[unit];
        for attachment in body.all_attachments_mut() {
            attachment.kind = numbering.metadata_kinds[attachment.kind as usize];
        }
        for constant in body.pool.constants_mut() {
            constant.ty = numbering.ty(constant.ty);
            constant.kind = numbering.renumber_kind(constant.kind);
        }
        body.pool.asms_mut().iter_mut().for_each(|asm| asm.signature = numbering.ty(asm.signature));
        body.arguments.iter_mut().for_each(|ty| *ty = numbering.ty(*ty));
        for inst in body.all_insts_mut() {
            inst.ty = numbering.ty(inst.ty);
            numbering.renumber_op(&mut inst.op);
        }
        body.edit_insts(|body, id| {
            if body.call(id).is_some_and(|(_, parts)| !parts.bundle_operands.is_empty()) {
                for tag in body.operands_mut(id).iter_mut().filter(|operand| operand.is(Kind::Immediate)) {
                    *tag = Value::immediate(numbering.bundle_tags[tag.index()] as usize);
                }
            }
        });
    }

    fn canonical(&self, source: Source) -> Source {
        self.described_types.get(&source).copied().unwrap_or(source)
    }

    /// The copy of something that the walk has entered.
    fn image(&mut self, (unit, value): Source) -> Value {
        let numbering = &mut self.numberings[unit];
        if let Some(id) = value.global() {
            return numbering.globals[id.index()];
        }
        let Some(progress) = numbering.progress(value) else { return value };
        match *progress {
            Progress::Reserved(copy) | Progress::Copied(copy) => copy,
            Progress::Unseen | Progress::Entered => {
                let reserved = self.joined.tuple(&[]);
                *progress = Progress::Reserved(reserved);
                reserved
            }
        }
    }

    fn images(&mut self, unit: usize, operands: &[Value]) -> SmallVec<[Value; 16]> {
        operands.iter().map(|&operand| self.image(self.canonical((unit, operand)))).collect()
    }

    fn check_block_address(&mut self, unit: usize, address: ConstantRef) {
        let function = address.operands[0];
        if self.units[unit].module.scope().global(function).is_some_and(|function| !function.has_body) {
            self.stray_block_address.get_or_insert((unit, function));
        }
    }

    fn copy_constant(&mut self, (unit, value): Source) -> Value {
        let constant = self.units[unit].module.pool.constant(value.index());
        let operands = self.images(unit, constant.operands);
        if operands.contains(&Value::NONE) {
            return Value::NONE;
        }
        if constant.kind == ConstantKind::BlockAddress {
            self.check_block_address(unit, constant);
        }
        let numbering = &self.numberings[unit];
        let pool = &mut self.joined.pool;
        let renumbered =
            ConstantRef { ty: numbering.ty(constant.ty), kind: numbering.renumber_kind(constant.kind), ..constant };
        // Small constants are shared, so that the nodes which wrap them compare equal.
        let contents = match constant.kind {
            ConstantKind::Null | ConstantKind::Undef | ConstantKind::Poison => SmallVec::new(),
            ConstantKind::Bits(bits) => SmallVec::from_slice(&bits.to_le_bytes()),
            ConstantKind::Data(_) if constant.bytes().len() <= 16 => SmallVec::from_slice(constant.bytes()),
            _ => {
                let copy = pool.copy_constant(renumbered, &operands);
                if let Some((asm, original)) = pool.asms_mut().last_mut().zip(constant.asm()) {
                    asm.signature = numbering.ty(original.signature);
                }
                return copy;
            }
        };
        let key = (renumbered.ty, std::mem::discriminant(&constant.kind), contents);
        *self.constants.entry(key).or_insert_with(|| pool.copy_constant(renumbered, &[]))
    }

    fn copy_node(&mut self, (unit, value): Source) -> Value {
        let scope = self.units[unit].module.scope();
        let node = scope.module.pool.node(value.index());
        let mut operands = self.images(unit, node.operands);
        if node.kind == NodeKind::Value && operands[0].is_none() {
            let undefined = self.joined.undef(self.numberings[unit].ty(scope.type_of(node.operands[0])));
            let gap = self.joined.wrap(undefined);
            self.gaps.insert(gap);
            return gap;
        }
        if node.kind != NodeKind::ArgumentList {
            operands.iter_mut().filter(|operand| self.gaps.contains(*operand)).for_each(|gap| *gap = Value::NONE);
        }
        let pool = &mut self.joined.pool;
        if let Some(&mut Progress::Reserved(reserved)) = self.numberings[unit].progress(value) {
            pool.copy_node(node, &operands);
            pool.replace_with_last_node(reserved);
            return reserved;
        }
        if node.distinct {
            return pool.copy_node(node, &operands);
        }
        let contents = (node.text(), node.numbers(), &*operands);
        let hash = self.hasher.hash_one(contents);
        let is_equal = |&(_, other): &(u64, Value)| {
            let other = pool.node(other.index());
            other.kind == node.kind && (other.text(), other.numbers(), other.operands) == contents
        };
        let entry = self.nodes.entry(hash, is_equal, |&(hash, _)| hash);
        entry.or_insert_with(|| (hash, pool.copy_node(node, &operands))).get().1
    }
}

/// Maps each composite type that has an identifier to its first definition (`DICompositeType::buildODRType`).
fn described_types(units: &[Unit]) -> HashMap<Source, Source> {
    let mut namesakes: HashMap<_, Vec<(bool, Source)>> = HashMap::new();
    for (unit, Unit { module, .. }) in units.iter().enumerate() {
        let scope = module.scope();
        for (id, node) in module.pool.nodes().filter(|(_, node)| node.debug_kind() == Some(DebugKind::CompositeType)) {
            // The verifier wants a type that is local to a function to stay with that function's subprogram.
            let owner = scope.debug_kind(node.reference(Field::Scope));
            let is_local = matches!(owner, Some(DebugKind::Subprogram | DebugKind::LexicalBlock));
            if let Some(identifier) = scope.string(node.reference(Field::Identifier)).filter(|_| !is_local) {
                let is_declaration = node.number(Field::Flags) & FORWARD_DECLARATION != 0;
                namesakes.entry((identifier, node.number(Field::Tag))).or_default().push((is_declaration, (unit, id)));
            }
        }
    }
    let mut canonical = HashMap::new();
    for types in namesakes.values() {
        let Some(&(_, first)) = types.iter().min() else { continue };
        canonical.extend(types.iter().filter(|&&(_, own)| own != first).map(|&(_, own)| (own, first)));
    }
    canonical
}
