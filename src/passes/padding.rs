//! Keeps every byte of memory where it was when the target aligns a type differently.
//!
//! A struct whose layout would change gets a packed twin with explicit padding. Only memory uses the twin: values keep
//! their types, since intrinsics and calling conventions depend on those.

use hashbrown::HashMap;

use super::implied_alignment;
use super::pointers::make_opaque;
use crate::driver::prelude::*;
use crate::limits;

#[derive(Clone)]
struct Twin {
    ty: TypeId,
    /// For a struct, where each field went. A number that the target makes smaller is the first field of its twin, and
    /// one that it makes larger becomes bytes.
    positions: Vec<u32>,
}

struct Twins(HashMap<TypeId, Twin>);

/// `new` is how the target will lay types out. Notes each global or body that has to change.
pub fn keep_layouts(rewriter: &mut HeaderRewriter, new: &DataLayout) {
    let old = &rewriter.conversion.source_layout;
    let types = &rewriter.types;
    let differs = |ty: TypeId| {
        matches!(types[ty], Type::Int(_) | Type::Float(_) | Type::Vector { .. })
            && old.extent(types, ty, &mut HashMap::new()) != new.extent(types, ty, &mut HashMap::new())
    };
    if !types.ids().any(differs) {
        return;
    }
    let mut twins = Twins::find(&rewriter.types, old, new);
    if rewriter.typed_pointers && !twins.0.is_empty() {
        make_opaque(rewriter);
        twins = Twins::find(&rewriter.types, old, new);
    }
    implied_alignment::state(rewriter, new, |ty| twins.0.contains_key(&ty));
    if twins.0.is_empty() {
        return;
    }
    if twins.rewrite_pool(rewriter.header) {
        rewriter.log.note();
    }
    for id in rewriter
        .select_globals(|global| global.kind == GlobalKind::Variable && twins.0.contains_key(&global.value_type))
    {
        rewriter[id].value_type = twins.of(rewriter[id].value_type);
        if let Some(initializer) = rewriter[id].value.some() {
            match twins.initializer(rewriter.header, initializer, old.big_endian) {
                Some(twin) => rewriter[id].value = twin,
                None => {
                    rewriter.log.refuse(Subject::other("an initializer with a number whose size differs in the target"))
                }
            }
        }
        rewriter.log.note();
    }
    let lists: Vec<_> = rewriter.attributes.ids().map(|list| twins.attributes(&rewriter.attributes, list)).collect();
    for global in &mut rewriter.globals {
        global.attributes = lists[global.attributes.index()];
    }
    rewriter.rewrite_bodies(|Rewriter { editor, log, .. }| {
        let mut changed = twins.rewrite_pool(editor);
        editor.begin();
        while let Some(id) = editor.visit() {
            changed |= twins.instruction(editor, id, &lists, log);
        }
        editor.finish();
        if changed {
            log.note();
        }
    });
}

impl Twin {
    fn of_number(&self, module: &mut Header, number: Value, is_big_endian: bool) -> Option<Value> {
        if let Some(padding) = module.types.member(self.ty, 1).filter(|_| !self.positions.is_empty()) {
            let padding = module.null(padding);
            return Some(module.aggregate(self.ty, &[number, padding]));
        }
        let constant = module.scope().constant(number)?;
        let stored = module.types.int_bits(constant.ty)?.div_ceil(8) as usize;
        let mut bytes: Vec<_> = match constant.kind {
            ConstantKind::Null | ConstantKind::Undef | ConstantKind::Poison => Vec::new(),
            ConstantKind::Wide(_) => constant.words().iter().flat_map(|word| word.to_le_bytes()).collect(),
            _ => return None,
        };
        bytes.resize(stored, 0);
        if is_big_endian {
            bytes.reverse();
        }
        bytes.resize(module.types.member_count(self.ty)? as usize, 0);
        let members: Vec<_> = bytes.into_iter().map(|byte| module.int(TypeId::I8, byte.into())).collect();
        Some(module.aggregate(self.ty, &members))
    }
}

impl Twins {
    fn of(&self, ty: TypeId) -> TypeId {
        self.0.get(&ty).map_or(ty, |twin| twin.ty)
    }

    fn find(types: &Types, old: &DataLayout, new: &DataLayout) -> Self {
        let mut twins = Self(HashMap::new());
        let mut old_extents = HashMap::new();
        let mut new_extents = HashMap::new();
        for ty in types.ids().filter(|&ty| matches!(types[ty], Type::Int(_) | Type::Float(_))) {
            let sizes = old.extent(types, ty, &mut old_extents).zip(new.extent(types, ty, &mut new_extents));
            let twin = match sizes.map(|(old, new)| (old.size, new.size)) {
                Some((old, new)) if old > new => padded(types, None, [(ty, 0, new)].into_iter(), old),
                Some((old, new)) if old < new => Twin { ty: types.array(TypeId::I8, old), positions: Vec::new() },
                _ => continue,
            };
            twins.0.insert(ty, twin);
        }
        let mut seen = vec![false; types.len()];
        let mut walk = PostOrder::default();
        for root in types.ids() {
            walk.start(root);
            while let Some(ty) = walk.next(|ty, edges| {
                let is_new = types.is_aggregate(ty) && !std::mem::replace(&mut seen[ty.index()], true);
                if is_new {
                    edges.follow(types[ty].children());
                }
                is_new
            }) {
                let Some(extent) = old.extent(types, ty, &mut old_extents) else { continue };
                let has_twinned_member = types[ty].children().any(|member| twins.0.contains_key(&member));
                let Some((fields, (offsets, _))) = types.as_struct(ty).zip(old.field_offsets(types, ty, &old_extents))
                else {
                    let twin =
                        has_twinned_member.then(|| types.intern(types[ty].map_children(|element| twins.of(element))));
                    twins.0.extend(twin.map(|twin| (ty, Twin { ty: twin, positions: Vec::new() })));
                    continue;
                };
                new.extent(types, ty, &mut new_extents);
                let stays = new
                    .field_offsets(types, ty, &new_extents)
                    .is_some_and(|(own, whole)| own == offsets && whole.size == extent.size);
                if has_twinned_member || !stays {
                    let mut size =
                        |field: TypeId| new.extent(types, field, &mut new_extents).map_or(0, |extent| extent.size);
                    let members = fields
                        .fields
                        .iter()
                        .map(|&field| twins.of(field))
                        .zip(offsets)
                        .map(|(field, offset)| (field, offset, size(field)));
                    let twin = padded(types, fields.name.as_ref(), members, extent.size);
                    twins.0.insert(ty, twin);
                }
            }
        }
        twins
    }

    fn attributes(&self, table: &AttributeTable, list: Attributes) -> Attributes {
        table.edit(list, |_, set| {
            for attribute in set {
                if let Attribute::Known(_, Payload::Type(ty)) = attribute {
                    *ty = self.of(*ty);
                }
            }
        })
    }

    /// The operands of a GEP over the twin of its source type.
    fn gep_operands(&self, builder: &mut impl Build, mut ty: TypeId, operands: &[Value]) -> Vec<Value> {
        let mut operands = operands.to_vec();
        for index in operands.iter_mut().skip(2) {
            let field = builder.scope().uniform_unsigned(*index).unwrap_or(0);
            if let Some(&position) = self.0.get(&ty).and_then(|twin| twin.positions.get(field as usize)) {
                *index = builder.int(TypeId::I32, position.into());
            }
            ty = builder.scope().types().member(ty, field).unwrap_or(ty);
        }
        operands
    }

    fn rewrite_pool(&self, builder: &mut impl Build) -> bool {
        let mut changed = false;
        for id in builder.pool().constant_ids() {
            let constant = builder.pool().constant(id.index());
            let ConstantKind::Expression(Op::Gep { source, in_range }, flags) = constant.kind else { continue };
            if let Some(twin) = self.0.get(&source) {
                let operands = constant.operands.to_vec();
                let operands = self.gep_operands(builder, source, &operands);
                let pool = builder.pool();
                pool.set_operands(id, &operands);
                pool.set_constant_kind(id, ConstantKind::Expression(Op::Gep { source: twin.ty, in_range }, flags));
                changed = true;
            }
        }
        changed
    }

    fn initializer(&self, module: &mut Header, root: Value, is_big_endian: bool) -> Option<Value> {
        let mut twins = HashMap::new();
        let mut walk = PostOrder::from(root);
        while let Some(value) = walk.next(|value, edges| {
            let is_new = self.0.contains_key(&module.type_of(value)) && twins.try_insert(value, value).is_ok();
            if is_new {
                edges.follow(module.scope().operands(value).iter().copied());
            }
            is_new
        }) {
            let twin = &self.0[&module.type_of(value)];
            if !module.types.is_aggregate(module.type_of(value)) {
                twins.insert(value, twin.of_number(module, value, is_big_endian)?);
                continue;
            }
            let Some(constant) = module.scope().constant(value) else { continue };
            let mut members: Vec<_> =
                constant.operands.iter().map(|member| *twins.get(member).unwrap_or(member)).collect();
            let mut kind = constant.kind;
            match kind {
                ConstantKind::Expression(..) => return None,
                // Packed data holds only numbers.
                ConstantKind::Data(_) => {
                    let element = module.types.member(constant.ty, 0)?;
                    for number in constant.elements(&module.types).collect::<Vec<_>>() {
                        let number = module.bits(element, &[number]);
                        members.push(self.0.get(&element)?.of_number(module, number, is_big_endian)?);
                    }
                    kind = ConstantKind::Aggregate;
                }
                _ => {}
            }
            if let Some(fields) = module.types.as_struct(twin.ty).filter(|_| kind == ConstantKind::Aggregate).cloned() {
                let mut padded: Vec<_> = fields.fields.iter().map(|&field| module.null(field)).collect();
                for (&position, member) in twin.positions.iter().zip(members) {
                    padded[position as usize] = member;
                }
                members = padded;
            }
            twins.insert(value, module.pool.add_constant(twin.ty, kind, &members));
        }
        Some(twins[&root])
    }

    /// Returns whether it changed.
    fn instruction(&self, editor: &mut Editor, id: InstId, lists: &[Attributes], log: &mut Log) -> bool {
        let inst = editor.body[id];
        let operands = editor.body.operands(id);
        let in_memory = match inst.op {
            Op::Load(_) => inst.ty,
            Op::Store(_) => editor.type_of(operands[1]),
            op => op.explicit_type().unwrap_or_default(),
        };
        if let Op::Call(call) = &mut editor.body[id].op {
            call.attributes = lists[call.attributes.index()];
        }
        // A number takes as many bytes in any release; only what follows it moves.
        let is_number_access = inst.op.access().is_some() && !editor.types().is_aggregate(in_memory);
        let Some(twin) =
            self.0.get(&in_memory).map(|twin| twin.ty).filter(|_| !is_number_access && editor.may_expand())
        else {
            editor.keep(id);
            return false;
        };
        let operands = editor.body.operands(id).to_vec();
        let mut budget = limits::PADDED_MEMBERS + 1;
        match inst.op {
            Op::Gep { source, .. } => {
                let operands = self.gep_operands(editor, source, &operands);
                editor.body.set_operands(id, &operands);
            }
            Op::Store(_) => {
                editor.body.operands_mut(id)[1] = self.convert(editor, operands[1], in_memory, true, &mut budget)
            }
            Op::Load(access) => {
                let loaded = editor.load(twin, operands[0], access);
                let value = self.convert(editor, loaded, in_memory, false, &mut budget);
                editor.replace(id, value);
            }
            _ => {}
        }
        if let Some(ty) = editor.body[id].op.explicit_type_mut() {
            *ty = twin;
        }
        if !matches!(inst.op, Op::Load(_)) {
            editor.keep(id);
        }
        if budget == 0 {
            log.refuse(Subject::other("a load or store of a whole aggregate whose layout differs in the target"));
        }
        true
    }

    /// Turns a value of type `original` into its twin, or back.
    fn convert(&self, editor: &mut Editor, value: Value, original: TypeId, to_twin: bool, budget: &mut u32) -> Value {
        let (Some(twin), types) = (self.0.get(&original), editor.types()) else { return value };
        let mut whole = editor.undef(if to_twin { twin.ty } else { original });
        if !types.is_aggregate(original) {
            if twin.positions.is_empty() {
                *budget = 0;
                return whole;
            }
            return if to_twin { editor.insert(whole, 0, value) } else { editor.extract(value, 0) };
        }
        for index in 0..types.member_count(original).unwrap_or(0).min(u32::MAX.into()) as u32 {
            let Some(left) = budget.checked_sub(1) else { break };
            *budget = left;
            let position = twin.positions.get(index as usize).copied().unwrap_or(index);
            let member = editor.extract(value, if to_twin { index } else { position });
            let member =
                self.convert(editor, member, types.member(original, index.into()).unwrap_or_default(), to_twin, budget);
            whole = editor.insert(whole, if to_twin { position } else { index }, member);
        }
        whole
    }
}

/// A packed struct of `size` bytes. Each member comes with its offset and its size.
fn padded(
    types: &Types,
    name: Option<&bstr::BString>,
    members: impl Iterator<Item = (TypeId, u64, u64)>,
    size: u64,
) -> Twin {
    let mut fields = Vec::new();
    let mut positions = Vec::new();
    let mut end = 0;
    for (member, offset, size) in members {
        fields.extend((offset > end).then(|| types.array(TypeId::I8, offset - end)));
        positions.push(fields.len() as u32);
        fields.push(member);
        end = offset.saturating_add(size);
    }
    fields.extend((size > end).then(|| types.array(TypeId::I8, size - end)));
    let name = name.map(|name| [name, &b".padded"[..]].concat().into());
    let twin = Type::Struct(Box::new(StructType { name, packed: true, opaque: false, fields }));
    if !twin.is_identified() {
        return Twin { ty: types.intern(twin), positions };
    }
    let ty = types.reserve();
    types.define(ty, twin);
    Twin { ty, positions }
}
