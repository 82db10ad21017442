//! Addresses as DXC writes them: one `getelementptr` from a variable down to what is accessed.
//!
//! A driver has no flat memory. It turns each variable into registers or into an array of its own, and follows the
//! indices. LLVM's optimizer drops those that are zero, counts in bytes, and merges pointers.

mod linear;
mod objects;
mod path;
mod reload;

use self::linear::{Address, Descent, Sizes, Term, emit_sum};
use self::objects::{MergedPointers, type_of_object};
use self::path::{Goal, Path};
use super::super::intrinsic_of;
use super::merges::{self, Merges, Parts};
use super::operations::KnownPointees;
use super::{Shader, is_dxil};
use crate::driver::prelude::*;
use crate::limits;
use crate::passes::pointers::Place;

pub static RULES: &[Rule] = &[Rule {
    id: "dxil-addresses",
    kind: Verifier,
    applies: other("an address that does not follow its variable's type")
        .only_if(|conversion| is_dxil(conversion) && conversion.changes_release()),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It is worked out again as indices into the variable. A `phi` or `select` of pointers becomes one of indices, \
          with a branch at each access if it chooses between variables. `llvm.memcpy` and `llvm.memset` of a constant \
          length become loads and stores, and a resource that is loaded member by member is loaded whole. An access to part of an element, or to several, is refused.",
    evidence: "Types.I8, Instr.PtrBitCast, Instr.InBoundsAccess, Instr.FailToResloveTGSMPointer",
    hooks: &[Hook::BodyPass { moment: Moment::BeforeSweep, run: restructure }],
}];

fn restructure(rewriter: &mut Rewriter) {
    let Some((known, &Shader { is_library, .. })) = rewriter.plan().zip(rewriter.plan()) else { return };
    let mut sizes = Sizes::new(rewriter.types(), &rewriter.conversion.source_layout);
    let Rewriter { editor, log, .. } = rewriter;
    let first_new = editor.body.inst_id_count();
    let merged = MergedPointers::find(editor.scope(), editor.body, &mut sizes, known);
    let mut merges = Merges::default();
    for &id in &merged.merges {
        merges.add(editor, id, &[TypeId::I32; 2]);
    }
    let mut pass =
        Restructuring { is_library, sizes, known, merged: &merged, merges: &merges, tags: Default::default(), log };
    editor.begin();
    while let Some(id) = editor.visit() {
        merges.visit(editor, id, |editor, pointer| pass.split(editor, pointer));
        match pass.instruction(editor, id) {
            Some(Fate::Stays) => editor.keep(id),
            Some(Fate::Replaced) => {}
            None => {
                let what = format!(
                    "a `{}` whose address is not that of an element of its variable",
                    editor.body[id].op.keyword()
                );
                pass.log.refuse(Subject::other(what));
                editor.keep(id);
            }
        }
    }
    editor.finish();
    let order = editor.body.order().iter().copied();
    let loads: hashbrown::HashSet<_> =
        order.filter(|&id| is_library && reload::is_resource_load(editor.scope(), &mut pass.sizes, id)).collect();
    merges::remove_dead(editor.module, editor.body, |id| id.index() >= first_new || loads.contains(&id));
}

enum Fate {
    Stays,
    Replaced,
}

struct Restructuring<'a> {
    is_library: bool,
    sizes: Sizes<'a>,
    known: &'a KnownPointees,
    merged: &'a MergedPointers,
    merges: &'a Merges,
    /// The number by which a merge says which variable it has chosen.
    tags: hashbrown::HashMap<Value, i64>,
    log: &'a mut Log,
}

impl Restructuring<'_> {
    fn tag_of(&mut self, editor: &mut Editor, object: Value) -> Value {
        let next = self.tags.len() as i64;
        editor.int(TypeId::I32, *self.tags.entry(object).or_insert(next))
    }

    /// A pointer that is merged, as its variable's tag and its offset in units.
    fn split(&mut self, editor: &mut Editor, pointer: Value) -> Parts {
        let Some(address) = Address::of(editor.scope(), &mut self.sizes, pointer) else { return Parts::new() };
        let unit = self.merged.unit.max(1);
        let earlier = self.merges.parts_of(address.base);
        let terms = address.terms.iter().map(|term| (term.index, term.stride / unit));
        let offset = emit_sum(editor, address.offset / unit, earlier.iter().map(|parts| (parts[1], 1)).chain(terms));
        let tag = earlier.map_or_else(|| self.tag_of(editor, address.base), |parts| parts[0]);
        Parts::from_slice(&[tag, offset])
    }

    /// `None` if it cannot be done.
    fn instruction(&mut self, editor: &mut Editor, id: InstId) -> Option<Fate> {
        let instruction = editor.body.instruction(id);
        if let Some(memory) = instruction.as_memory_access(editor.scope()) {
            let goal = Goal { ty: Some(memory.accessed_type), alignment: memory.access.align.bytes().unwrap_or(1) };
            return self.operand(editor, id, 0, goal);
        }
        if instruction.op == Op::InsertValue {
            return Some(self.reload(editor, id).unwrap_or(Fate::Stays));
        }
        let Some((_, parts)) = instruction.as_call() else { return Some(Fate::Stays) };
        let Some(callee) = parts.callee.global().filter(|&own| editor.module[own].is_function()) else {
            return Some(Fate::Stays);
        };
        if editor.module[callee].is_intrinsic() {
            return self.intrinsic(editor, id, callee);
        }
        for (index, argument) in (0..).zip(parts.arguments.to_vec()) {
            let Type::Pointer { pointee, .. } = editor.types()[editor.type_of(argument)] else { continue };
            if let Some(ty) = pointee.or(self.known.0.get(&Place::Parameter(callee, index)).copied()) {
                self.operand(editor, id, 1 + index as usize, Goal { ty: Some(ty), alignment: 1 })?;
            }
        }
        Some(Fate::Stays)
    }

    fn reload(&mut self, editor: &mut Editor, id: InstId) -> Option<Fate> {
        let ty = editor.body[id].ty;
        let address = reload::address_of_whole(editor.scope(), &mut self.sizes, id.into())?;
        let (pointer, _) = self.pointer(editor, &address, Goal { ty: Some(ty), alignment: 1 })?;
        let whole = editor.load(ty, pointer, Access::aligned(Align::of_bytes(4)));
        editor.replace(id, whole);
        self.log.note();
        Some(Fate::Replaced)
    }

    fn operand(&mut self, editor: &mut Editor, id: InstId, position: usize, goal: Goal) -> Option<Fate> {
        let mut address = Address::of(editor.scope(), &mut self.sizes, editor.body.operands(id)[position])?;
        if let Some((parts, objects)) =
            self.merges.parts_of(address.base).zip(address.base.inst().and_then(|own| self.merged.objects.get(&own)))
        {
            if self.merged.unit != 0 {
                address.terms.insert(0, Term { index: parts[1], stride: self.merged.unit, anchor: 0 });
            }
            address.descent = Descent::Irregular;
            match objects[..] {
                [object] => address.base = object,
                [_, _, ..] if position == 0 => return self.dispatch(editor, id, address, parts[0], objects, goal),
                _ => return None,
            }
        }
        let Some(object) = type_of_object(editor.scope(), self.known, address.base) else { return Some(Fate::Stays) };
        let reached = match address.descent {
            Descent::NoSteps => Some(object),
            Descent::Between(first, last) => (first == object).then_some(last),
            Descent::Irregular => None,
        };
        if !reached.zip(goal.ty).is_some_and(|(reached, goal)| self.sizes.are_alike(reached, goal)) {
            match self.pointer(editor, &address, goal).or_else(|| self.cast_pointer(editor, &address, goal)) {
                Some((pointer, _)) => editor.body.set_operand(id, position, pointer),
                // It may index a cast of its variable. If the sizes differ, the final check says so.
                None if self.is_library && matches!(address.descent, Descent::Between(..)) => return Some(Fate::Stays),
                None => return None,
            }
            self.log.note();
        }
        Some(Fate::Stays)
    }

    /// [`Self::pointer`], to anything of the right size.
    fn cast_pointer(&mut self, editor: &mut Editor, address: &Address, goal: Goal) -> Option<(Value, TypeId)> {
        self.sizes.casts_aggregates = self.is_library;
        let pointer = self.pointer(editor, address, goal);
        self.sizes.casts_aggregates = false;
        pointer
    }

    /// Emits the pointer, and returns it with the type that the variable has there.
    fn pointer(&mut self, editor: &mut Editor, address: &Address, goal: Goal) -> Option<(Value, TypeId)> {
        let object = type_of_object(editor.scope(), self.known, address.base).filter(|_| editor.may_expand())?;
        let path = Path::find(&mut self.sizes, object, address.offset, &address.terms, goal)?;
        let pointer = path.emit(editor, address.base, object);
        // It says that threads index an array of resources differently, and is no hint.
        let kind = editor.module.metadata_kind("dx.nonuniform");
        let mark =
            address.steps.iter().flat_map(|&step| editor.body.attachments_of(step)).find(|own| Some(own.kind) == kind);
        if let Some((id, mark)) = pointer.inst().filter(|_| pointer != address.base).zip(mark) {
            editor.body.attach_to_last(id, mark);
        }
        Some((editor.pointing_to(pointer, goal.ty.unwrap_or(path.end)), path.end))
    }

    /// Repeats an access for each variable, in a block that runs if the tag is that variable's.
    fn dispatch(
        &mut self,
        editor: &mut Editor,
        id: InstId,
        address: Address,
        tag: Value,
        objects: &[Value],
        goal: Goal,
    ) -> Option<Fate> {
        let mut pointers = Vec::new();
        for &base in objects {
            pointers.push(self.pointer(editor, &Address { base, ..address.clone() }, goal)?.0);
        }
        let Inst { op, ty, .. } = editor.body[id];
        let mut operands = editor.operands_of(id);
        let mut results = Vec::new();
        let done = editor.new_block();
        for (position, (&object, pointer)) in objects.iter().zip(pointers).enumerate() {
            let mut others = None;
            if position + 1 < objects.len() {
                let own_tag = self.tag_of(editor, object);
                let is_chosen = editor.compare(Predicate::Eq, tag, own_tag);
                let own = editor.new_block();
                let rest = *others.insert(editor.new_block());
                editor.branch_if(is_chosen, own, rest);
                editor.enter(own);
            }
            operands[0] = pointer;
            results.push((editor.emit(op, ty, &operands), editor.current_block()));
            editor.branch(done);
            editor.enter(others.unwrap_or(done));
        }
        if ty != TypeId::VOID {
            let result = editor.phi(ty, &results);
            editor.replace(id, result);
        }
        self.log.note();
        Some(Fate::Replaced)
    }

    /// Copies or fills element by element.
    fn intrinsic(&mut self, editor: &mut Editor, id: InstId, callee: GlobalId) -> Option<Fate> {
        use IntrinsicId::{Memcpy, Memmove, Memset};
        let intrinsic = intrinsic_of(&editor.module[callee].name).and_then(Intrinsic::id);
        let (Some(kind @ (Memcpy | Memmove | Memset)), &[_, destination, source, length, .., volatile]) =
            (intrinsic, editor.body.operands(id))
        else {
            return Some(Fate::Stays);
        };
        // The rule on intrinsics refuses it by name.
        let Some(length) = editor.scope().unsigned(length).filter(|&own| own <= limits::UNROLLED_ELEMENTS) else {
            return Some(Fate::Stays);
        };
        let access = Access { volatile: editor.scope().unsigned(volatile)? != 0, ..Access::PLAIN };
        let mut destination = Address::of(editor.scope(), &mut self.sizes, destination)?;
        let mut origin =
            if kind == Memset { None } else { Some(Address::of(editor.scope(), &mut self.sizes, source)?) };
        let mut stores = Vec::new();
        let mut left = length as i64;
        while left > 0 {
            let (pointer, ty) = self.pointer(editor, &destination, Goal { ty: None, alignment: 1 })?;
            let size = self.sizes.of(ty).filter(|&size| size <= left)?;
            let value = match &mut origin {
                Some(origin) => {
                    let (pointer, _) = self.pointer(editor, origin, Goal { ty: Some(ty), alignment: 1 })?;
                    origin.add(size);
                    editor.load(ty, pointer, access)
                }
                None => {
                    let byte = editor.scope().unsigned(source)? as u8;
                    editor.bits(ty, &[u64::from_le_bytes([byte; 8]) >> (64 - editor.types().plain_bits(ty)?.min(64))])
                }
            };
            stores.push((pointer, value));
            destination.add(size);
            left -= size;
        }
        // After all the loads, since the two may overlap.
        stores.into_iter().for_each(|(pointer, value)| editor.store(pointer, value, access));
        self.log.note();
        Some(Fate::Replaced)
    }
}
