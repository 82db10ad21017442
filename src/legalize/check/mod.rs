//! Refuses whatever in a module the target cannot read. It runs last, and trusts no pass.

use super::metadata::is_plain_name;
use super::{Goal, Log, Subject, intrinsics};
use crate::ir::*;
use crate::limits;
use crate::version::{self, Attr, Feature, Release};

mod calls;
mod flow;

/// Returns what the module uses.
pub fn run(module: &Module, goal: &Goal, log: &mut Log) -> Usage {
    let (layout, immediates) = (&DataLayout::parse(&module.datalayout), &calls::immediates(module, goal));
    let watches_scalable_structs =
        goal.loses(Feature::ScalableStructsInMemory) && module.types.ids().any(|ty| module.types.is_scalable(ty));
    let (usage, logs) = Usage::with_visitor(module, goal.workers, |body, usage| {
        let mut log = Log::default();
        log.place = Some(body.function);
        Check { scope: module.scope_of(body), goal, layout, immediates, watches_scalable_structs, log: &mut log }
            .body(body, usage);
        log.is_refused().then(|| Box::new(log))
    });
    let mut check = Check { scope: module.scope(), goal, layout, immediates, watches_scalable_structs, log };
    for &(ty, user) in &usage.types {
        check.log.place = user;
        check.ty(ty);
    }
    check.log.place = None;
    if nests_too_deeply(&module.types, &usage) {
        check.log.refuse(Subject::other(format!("a type that would nest more than {} deep", limits::TYPE_DEPTH)));
    }
    if goal.is_text && goal.lacks(Feature::AnyListName) {
        check.need_if(!module.named_lists.iter().all(|list| is_plain_name(&list.name)), Feature::AnyListName);
    }
    if module.has_self_containing_structs {
        check.need_if(any_contains_itself(&module.types, &usage), Feature::SelfContainingStructs);
    }
    for (id, global) in (0..).map(GlobalId).zip(&module.globals) {
        if !global.removed {
            check.log.place = Some(id);
            check.global(global);
        } else if usage.is_used(id.into()) {
            check.log.place = usage.first_user(id.into());
            intrinsics::refuse_use(global, check.log);
        }
    }
    let pool = &module.pool;
    let constants = (0..pool.constants.len()).map(|index| pool.constant_id(index));
    for value in
        constants.chain((0..pool.nodes.len()).map(|index| pool.node_id(index))).filter(|&value| usage.is_used(value))
    {
        check.log.place = usage.first_user(value);
        check.pool_entry(value);
    }
    logs.into_iter().flatten().for_each(|own| log.merge(*own));
    usage
}

/// Pointees add to the depth of types, and the output has to stay within the limit that inputs have.
fn nests_too_deeply(types: &Types, usage: &Usage) -> bool {
    if usage.types.len() <= limits::TYPE_DEPTH as usize {
        return false;
    }
    let mut depths: Vec<Option<u32>> = vec![None; types.len()];
    let mut walk = PostOrder::default();
    for &(root, _) in &usage.types {
        walk.start(root);
        while let Some(ty) = walk.next(|ty: TypeId, edges| {
            let is_new = depths[ty.index()].is_none();
            depths[ty.index()].get_or_insert(0);
            let counts = is_new && !types[ty].is_identified();
            edges.follow(types[ty].children().filter(|_| counts));
            counts
        }) {
            depths[ty.index()] =
                Some(1 + types[ty].children().filter_map(|child| depths[child.index()]).max().unwrap_or(0));
        }
    }
    depths.into_iter().any(|depth| depth > Some(limits::TYPE_DEPTH))
}

fn any_contains_itself(types: &Types, usage: &Usage) -> bool {
    let (mut entered, mut done, mut found) = (vec![false; types.len()], vec![false; types.len()], false);
    for &(root, _) in &usage.types {
        let mut walk = PostOrder::from(root);
        while let Some(ty) = walk.next(|ty, edges| {
            let is_new = !std::mem::replace(&mut entered[ty.index()], true);
            found |= !is_new && !done[ty.index()];
            edges.follow(types[ty].children().filter(|_| is_new && types.is_aggregate(ty)));
            is_new
        }) {
            done[ty.index()] = true;
        }
    }
    found
}

fn has_scalable_member(types: &Types, whole: TypeId) -> bool {
    types[whole].children().any(|member| types.is_scalable(member))
}

struct Check<'a> {
    scope: Scope<'a>,
    goal: &'a Goal,
    /// That of the output.
    layout: &'a DataLayout,
    immediates: &'a [u64],
    /// Few modules have any, and looking at the type of every access would slow the rest.
    watches_scalable_structs: bool,
    log: &'a mut Log,
}

impl Check<'_> {
    #[inline]
    fn need(&mut self, feature: Feature) {
        if self.goal.lacks(feature) {
            self.log.refuse(feature);
        }
    }

    #[inline]
    fn need_if(&mut self, condition: bool, feature: Feature) {
        if condition {
            self.need(feature);
        }
    }

    /// Refuses a number over a limit that releases have raised.
    #[inline]
    fn limit(&mut self, number: u64, limit: fn(&version::Values) -> u64, describe: impl FnOnce() -> String) {
        if number > limit(self.goal.release.values()) {
            self.log
                .refuse(Subject::Other(describe().into(), Release::first(|release| number <= limit(release.values()))));
        }
    }

    #[inline]
    fn align(&mut self, align: Align) {
        self.limit(
            align.0.saturating_sub(1).into(),
            |values| values.alignment_log2,
            || format!("an alignment of 2^{}", align.0 - 1),
        );
    }

    fn ty(&mut self, ty: TypeId) {
        let types = self.scope.types();
        match types[ty] {
            Type::Token => self.need(Feature::Tokens),
            Type::Amx => self.need(Feature::Amx),
            Type::Byte(_) => self.need(Feature::ByteTypes),
            Type::Target(ref target) => match version::target_type_since(&target.name) {
                Some(since) if self.goal.loses_what_came_in(since) => self
                    .log
                    .refuse(Subject::Other(format!("the type `target(\"{}\")`", target.name).into(), Some(since))),
                _ => self.need(Feature::TargetTypes),
            },
            Type::Float(FloatKind::Half) => self.need(Feature::Half),
            Type::Float(FloatKind::BFloat) => self.need(Feature::BFloat),
            Type::Int(bits) => {
                self.limit(bits.into(), |values| values.integer_bits, || format!("an integer of {bits} bits"))
            }
            Type::Pointer { pointee, .. } => {
                self.need(if pointee.is_some() { Feature::TypedPointers } else { Feature::OpaquePointers })
            }
            // No record of an identified struct can have the struct itself as a field.
            Type::Struct(ref fields) if fields.fields.contains(&ty) && self.goal.has(Feature::IdentifiedStructs) => {
                self.log.refuse(Subject::other("a struct that is its own field"));
            }
            Type::Struct(_) => self.need_if(has_scalable_member(types, ty), Feature::ScalableFields),
            Type::Array { .. } => self.need_if(has_scalable_member(types, ty), Feature::ScalableArrays),
            Type::Function(ref function) => {
                let is_no_value =
                    |&ty: &TypeId| ty == TypeId::LABEL || types.as_struct(ty).is_some_and(|fields| fields.opaque);
                self.need_if(function.parameters.iter().any(is_no_value), Feature::LabelParameters);
            }
            Type::Vector { scalable, element, .. } => {
                self.need_if(scalable, Feature::ScalableVectors);
                self.need_if(types.space(element).is_some(), Feature::PointerVectors);
                let is_number = |pointee: TypeId| matches!(types[pointee], Type::Int(_) | Type::Float(_));
                self.need_if(
                    types.pointee(element).is_some_and(|pointee| !is_number(pointee)),
                    Feature::VectorsOfAnyPointer,
                );
            }
            _ => {}
        }
    }

    fn global(&mut self, global: &Global) {
        let (scope, space) = (self.scope, self.scope.types().space(global.ty).unwrap_or(0));
        self.align(global.align);
        self.need_if(!global.partition.is_empty(), Feature::Partitions);
        self.need_if(global.comdat.is_some(), Feature::Comdats);
        self.need_if(!global.attachments.is_empty(), Feature::GlobalAttachments);
        self.need_if(global.dll_storage != 0 && global.linkage != Linkage::External, Feature::DllStorage);
        self.need_if(
            global.dll_storage == Global::DLL_IMPORT && global.linkage == Linkage::ExternWeak,
            Feature::WeakImports,
        );
        match global.kind {
            GlobalKind::Variable => {
                let is_opaque = scope.types().as_struct(global.value_type).is_some_and(|fields| fields.opaque);
                self.need_if(is_opaque && global.value.is_some(), Feature::OpaqueInitializers);
                self.need_if(global.externally_initialized, Feature::ExternallyInitialized);
                self.need_if(global.attributes != Attributes::NONE, Feature::VariableAttributes);
            }
            GlobalKind::Function => {
                self.convention(global.convention);
                if global.is_intrinsic() && global.name.len() > limits::INTRINSIC_NAME_BYTES {
                    self.log.refuse(Subject::other("an intrinsic whose types are too long to spell in its name"));
                }
                let passes_in_registers = |(name, _)| matches!(name, "x86_fastcallcc" | "x86_thiscallcc");
                self.need_if(
                    scope.types().signature(global.value_type).variadic
                        && version::convention(global.convention).is_some_and(passes_in_registers),
                    Feature::VariadicThunks,
                );
                if global.is_intrinsic()
                    && self.goal.loses(Feature::ScalableIntrinsics)
                    && self.goal.has(Feature::ScalableVectors)
                {
                    self.need_if(has_scalable_member(scope.types(), global.value_type), Feature::ScalableIntrinsics);
                }
                self.need_if(global.prefix.is_some(), Feature::PrefixData);
                self.need_if(global.prologue.is_some(), Feature::PrologueData);
                // LLVM 7 has no field for it, so what we read there was implied by the datalayout.
                self.need_if(space != 0 && self.goal.source != self.goal.release, Feature::FunctionAddressSpace);
            }
            GlobalKind::Alias => {
                let is_plain = |value: Value| {
                    value.global().is_some()
                        || scope.operands(value).first().is_some_and(|base| base.global().is_some())
                };
                let aliasee = scope.global_behind(global.value).map(|id| &scope.module[id]);
                self.need_if(aliasee.is_none() || !is_plain(global.value), Feature::OffsetAliases);
                let kind = scope.constant(global.value).map(|constant| constant.kind);
                let changes_space = matches!(kind, Some(ConstantKind::Expression(Op::Cast(Cast::AddrSpaceCast), _)));
                self.need_if(changes_space, Feature::AddressSpaceAliases);
                self.need_if(aliasee.is_some_and(Global::is_declaration), Feature::AliasOfDeclaration);
            }
            GlobalKind::IFunc => {
                self.need(Feature::IFuncs);
                let resolver_space = scope.types().space(scope.type_of(global.value)).unwrap_or(0);
                let is_elsewhere = (space, resolver_space) != (0, 0) && self.goal.source != self.goal.release;
                self.need_if(is_elsewhere, Feature::IFuncAddressSpaces);
            }
        }
    }

    #[inline]
    fn pool_entry(&mut self, value: Value) {
        let scope = self.scope;
        if let Some(constant) = scope.constant(value) {
            constant_needs(scope, constant, &mut |feature| self.need(feature));
            if let ConstantKind::Expression(Op::Cast(Cast::PtrToInt | Cast::IntToPtr), _) = constant.kind {
                self.address_cast(constant.operands[0], constant.ty);
            }
        }
        match scope.node(value).map(|node| node.kind) {
            Some(NodeKind::Debug(kind)) if kind.schema().layouts[0].since > self.goal.release.base() => {
                self.log.refuse(Subject::DebugNode(kind))
            }
            Some(NodeKind::ArgumentList) => self.need(Feature::ArgumentLists),
            Some(NodeKind::LocalTuple) => self.need(Feature::LocalTuples),
            _ => {}
        }
    }

    #[inline]
    fn address_cast(&mut self, operand: Value, result: TypeId) {
        if !self.layout.non_integral_spaces.is_empty() && self.goal.loses(Feature::NonIntegralCasts) {
            let mut spaces =
                [self.scope.type_of(operand), result].into_iter().filter_map(|ty| self.scope.types().space(ty));
            self.need_if(
                spaces.any(|space| self.layout.non_integral_spaces.contains(&space)),
                Feature::NonIntegralCasts,
            );
        }
    }

    fn held_in_memory(&mut self, ty: TypeId) {
        let types = self.scope.types();
        self.need_if(types.as_struct(ty).is_some() && has_scalable_member(types, ty), Feature::ScalableStructsInMemory);
    }

    fn body(&mut self, body: &Body, usage: &LocalUsage) {
        let (scope, pool) = (self.scope, &body.pool);
        (0..pool.constants.len())
            .filter(|&index| usage.constants()[index])
            .for_each(|index| self.pool_entry(pool.constant_id(index)));
        let unusual = |&(node, &is_live): &(&Node, &bool)| {
            is_live && !matches!(node.kind, NodeKind::String | NodeKind::Value | NodeKind::Tuple)
        };
        pool.nodes
            .iter()
            .zip(usage.nodes())
            .enumerate()
            .filter(|(_, node)| unusual(node))
            .for_each(|(index, _)| self.pool_entry(pool.node_id(index)));
        if self.goal.source.has(Feature::LooseLandingPads)
            && self.goal.source < self.goal.release
            && flow::has_loose_landing_pad(body)
        {
            // Verifiers closed these gaps one by one, so no later release is sure to take it.
            self.log.refuse(Subject::other(Feature::LooseLandingPads.description()));
        }
        self.need_if(!body.attachments.is_empty(), Feature::FunctionAttachments);
        if scope.module.attributes.has(scope.module[body.function].attributes, Slot::FUNCTION, Attr::Naked) {
            let mut operands = body.iter().flat_map(|(_, inst)| pool.operands(inst.operands));
            self.need_if(operands.any(|operand| operand.is(Kind::Argument)), Feature::NakedArguments);
        }
        let mut branching_calls = Vec::new();
        for (id, inst) in body.iter() {
            let operands = pool.operands(inst.operands);
            match inst.op {
                _ if !self.watches_scalable_structs => {}
                Op::Alloca(Alloca { ty, .. }) => self.held_in_memory(ty),
                Op::Load(_) => self.held_in_memory(inst.ty),
                Op::Store(_) => self.held_in_memory(scope.type_of(operands[1])),
                _ => {}
            }
            operation_needs(scope, inst.op, inst.flags, inst.ty, operands, &mut |feature| self.need(feature));
            match inst.op {
                Op::Call(call) => {
                    self.call(call, inst.ty, &CallParts::new(call, operands));
                    branching_calls.extend(inst.op.is_terminator().then_some(id));
                }
                Op::Alloca(slot) => {
                    let space = scope.types().space(inst.ty).unwrap_or(0);
                    self.align(slot.align);
                    self.need_if(
                        space != 5 && scope.module.target().is_any(&["amdgcn", "r600"]),
                        Feature::GenericGpuAllocas,
                    );
                    self.need_if(space != 0, Feature::AllocaAddressSpace);
                    self.need_if(space != self.layout.stack_space, Feature::AnyAllocaAddressSpace);
                }
                Op::Load(access) | Op::Store(access) => self.align(access.align),
                Op::Cast(Cast::PtrToInt | Cast::IntToPtr) => self.address_cast(operands[0], inst.ty),
                Op::CmpXchg { access, .. } | Op::Rmw { access, .. } => {
                    // Without a field for it, the alignment is taken to be the size.
                    let bytes = self.goal.layout.bits(scope.types(), scope.type_of(operands[1])).unwrap_or(0) / 8;
                    self.need_if(access.align.bytes().is_some_and(|align| align < bytes), Feature::AtomicAlignment);
                    if matches!(inst.op, Op::CmpXchg { .. })
                        && !scope.types().is_aggregate(inst.ty)
                        && self.goal.has(Feature::CmpXchgPair)
                    {
                        self.log.refuse(Subject::other("a `cmpxchg` that yields only the old value"));
                    }
                }
                _ => {}
            }
        }
        self.branching_calls(body, &branching_calls);
    }
}
