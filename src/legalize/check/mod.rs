//! Refuses whatever in a module the target cannot read. It runs last, and trusts no pass.

use super::metadata::is_plain_name;
use super::{Goal, Log, Subject, intrinsics};
use crate::ir::*;
use crate::version::{self, Attr, Feature, Release};

mod needs;

pub use needs::{changes_pointer_shape, constant_needs, flag_needs, mixes_shapes, operation_needs};

/// Returns what the module uses.
pub fn run(module: &Module, goal: &Goal, log: &mut Log) -> Usage {
    let (stack_space, immediates) = (DataLayout::parse(&module.datalayout).stack_space, &immediates(module, goal));
    let (usage, logs) = Usage::with_visitor(module, goal.workers, |body, usage| {
        let mut log = Log::default();
        log.place = Some(body.function);
        Check { scope: module.scope_of(body), goal, stack_space, immediates, log: &mut log }.body(body, usage);
        log.is_refused().then(|| Box::new(log))
    });
    let mut check = Check { scope: module.scope(), goal, stack_space, immediates, log };
    for &(ty, user) in &usage.types {
        check.log.place = user;
        check.ty(ty);
    }
    check.log.place = None;
    if goal.loses(Feature::AnyListName) {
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

/// For each global, a bit for each argument that the target takes only as a number.
fn immediates(module: &Module, goal: &Goal) -> Vec<u64> {
    let of_global = |global: &Global| {
        let intrinsic = intrinsics::identify(global, goal.release).filter(|_| goal.source != goal.release);
        let written = intrinsic.and_then(|intrinsic| intrinsic.signature(goal.release)).unwrap_or_default();
        intrinsics::immediates(written).fold(0, |bits, position| bits | 1 << position)
    };
    goal.workers.map(&module.globals, || (), |(), global| of_global(global))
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

fn has_loose_landing_pad(body: &Body) -> bool {
    let mut is_pad = vec![false; body.blocks.len()];
    for (block, insts) in body.iter_blocks() {
        is_pad[block.index()] = insts.iter().any(|&id| matches!(body[id].op, Op::LandingPad { .. }));
    }
    let is_entered_normally = |id: InstId| {
        let is_invoke = matches!(body[id].op, Op::Call(Call { form: CallForm::Invoke, .. }));
        body.successors(id)
            .take(if is_invoke { 1 } else { usize::MAX })
            .any(|block| is_pad.get(block.index()) == Some(&true))
    };
    is_pad.first() == Some(&true) || body.iter().any(|(id, inst)| inst.op.is_terminator() && is_entered_normally(id))
}

struct Check<'a> {
    scope: Scope<'a>,
    goal: &'a Goal,
    stack_space: u32,
    immediates: &'a [u64],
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

    #[inline]
    fn convention(&mut self, number: u16) {
        if number == 0 {
            return;
        }
        self.limit(number.into(), |values| values.convention_limit, || format!("calling convention {number}"));
        // A number that the source release had not assigned either means no more there than here.
        if let Some((name, since)) =
            version::convention(number).filter(|&(_, since)| self.goal.predates(since) && since <= self.goal.source)
        {
            self.log.refuse(Subject::Other(format!("the calling convention `{name}`").into(), Some(since)));
        }
    }

    fn ty(&mut self, ty: TypeId) {
        let types = self.scope.types();
        match types[ty] {
            Type::Token => self.need(Feature::Tokens),
            Type::Amx => self.need(Feature::Amx),
            Type::Byte(_) => self.need(Feature::ByteTypes),
            Type::Target(_) => self.need(Feature::TargetTypes),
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
            Type::Struct(ref fields) => {
                let is_scalable = |&field: &TypeId| types.shape(field).is_some_and(|(_, scalable)| scalable);
                self.need_if(fields.fields.iter().any(is_scalable), Feature::ScalableFields);
            }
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
                let passes_in_registers = |(name, _)| matches!(name, "x86_fastcallcc" | "x86_thiscallcc");
                self.need_if(
                    scope.types().signature(global.value_type).variadic
                        && version::convention(global.convention).is_some_and(passes_in_registers),
                    Feature::VariadicThunks,
                );
                self.need_if(global.prefix.is_some(), Feature::PrefixData);
                self.need_if(global.prologue.is_some(), Feature::PrologueData);
                self.need_if(space != 0, Feature::ProgramAddressSpace);
                self.need_if(space != self.goal.layout.program_space, Feature::FunctionAddressSpace);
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
            GlobalKind::IFunc => self.need(Feature::IFuncs),
        }
    }

    #[inline]
    fn pool_entry(&mut self, value: Value) {
        let scope = self.scope;
        if let Some(constant) = scope.constant(value) {
            constant_needs(scope, constant, &mut |feature| self.need(feature));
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
            && has_loose_landing_pad(body)
        {
            // Verifiers closed these gaps one by one, so no later release is sure to take it.
            self.log.refuse(Subject::other(Feature::LooseLandingPads.description()));
        }
        self.need_if(!body.attachments.is_empty(), Feature::FunctionAttachments);
        if scope.module.attributes.has(scope.module[body.function].attributes, Slot::FUNCTION, Attr::Naked) {
            let mut operands = body.iter().flat_map(|(_, inst)| pool.operands(inst.operands));
            self.need_if(operands.any(|operand| operand.is(Kind::Argument)), Feature::NakedArguments);
        }
        for (_, inst) in body.iter() {
            let operands = pool.operands(inst.operands);
            operation_needs(scope, inst.op, inst.flags, inst.ty, operands, &mut |feature| self.need(feature));
            match inst.op {
                Op::Call(call) => self.call(call, &CallParts::new(call, operands)),
                Op::Alloca(slot) => {
                    let space = scope.types().space(inst.ty).unwrap_or(0);
                    self.align(slot.align);
                    self.need_if(
                        space != 5 && scope.module.target().is_any(&["amdgcn", "r600"]),
                        Feature::GenericGpuAllocas,
                    );
                    self.need_if(space != 0, Feature::AllocaAddressSpace);
                    self.need_if(space != self.stack_space, Feature::AnyAllocaAddressSpace);
                }
                Op::Load(access) | Op::Store(access) => self.align(access.align),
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
    }

    #[inline]
    fn call(&mut self, call: Call, parts: &CallParts) {
        self.convention(call.convention);
        if call.convention != 0 {
            let is_entry_point =
                |name: &str| name.ends_with("_kernel") || name.starts_with("amdgpu_") && !name.contains("gfx");
            self.need_if(
                version::convention(call.convention).is_some_and(|(name, _)| is_entry_point(name)),
                Feature::KernelCalls,
            );
        }
        if let Some(callee) = parts.callee.global().filter(|callee| self.immediates[callee.index()] != 0) {
            self.immediate_arguments(callee, parts.arguments);
        }
        for (tag, values) in parts.bundles() {
            let tag = &self.scope.module.bundle_tags[tag];
            self.need(Feature::OperandBundles);
            self.need_if(values.iter().any(|value| value.is_node()), Feature::MetadataInBundles);
            let is_assumption = self.scope.global(parts.callee).is_some_and(|callee| callee.name == "llvm.assume");
            if let Some(since) = version::bundle_since(tag)
                .filter(|&since| self.goal.predates(since) && since <= self.goal.source && !is_assumption)
            {
                self.log.refuse(Subject::Other(format!("the operand bundle \"{tag}\"").into(), Some(since)));
            }
        }
    }

    fn immediate_arguments(&mut self, callee: GlobalId, arguments: &[Value]) {
        let (scope, positions) = (self.scope, self.immediates[callee.index()]);
        let is_number = |value: Value| {
            let kind = scope.constant(value).map(|constant| constant.kind);
            matches!(kind, Some(ConstantKind::Null | ConstantKind::Bits(_) | ConstantKind::Wide(_)))
        };
        if arguments.iter().zip(0..u64::BITS).any(|(&value, bit)| positions >> bit & 1 == 1 && !is_number(value)) {
            let name = &scope.module[callee].name;
            self.log.refuse(Subject::other(format!("a call to `{name}` with a computed value for an immediate")));
        }
    }
}
