//! What the target demands of a call: its convention, callee, immediates and operand bundles.

use super::{Check, flow};
use crate::ir::*;
use crate::legalize::{Goal, Subject, intrinsics};
use crate::version::{self, Feature, Intrinsic};

/// For each global, a bit for each argument that the target takes only as a number.
pub fn immediates(module: &Module, goal: &Goal) -> Vec<u64> {
    let of_global = |global: &Global| {
        let intrinsic = intrinsics::identify(global, goal.release).filter(|_| goal.source != goal.release);
        let written = intrinsic.and_then(|intrinsic| intrinsic.signature(goal.release)).unwrap_or_default();
        intrinsics::immediates(written).fold(0, |bits, position| bits | 1 << position)
    };
    goal.workers.map(&module.globals, || (), |(), global| of_global(global))
}

impl Check<'_> {
    #[inline]
    pub(super) fn convention(&mut self, number: u16) {
        if number == 0 {
            return;
        }
        self.limit(number.into(), |values| values.convention_limit, || format!("calling convention {number}"));
        // A number that the source release had not assigned either means no more there than here.
        if let Some((name, since)) =
            version::convention(number).filter(|&(_, since)| self.goal.loses_what_came_in(since))
        {
            self.log.refuse(Subject::Other(format!("the calling convention `{name}`").into(), Some(since)));
        }
    }

    #[inline]
    pub(super) fn call(&mut self, call: Call, result: TypeId, parts: &CallParts) {
        if !parts.callee.is(Kind::Global) && self.goal.loses(Feature::FunctionAddressSpace) {
            let is_asm = self.scope.constant(parts.callee).is_some_and(|own| matches!(own.kind, ConstantKind::Asm(_)));
            let space = self.scope.types().space(self.scope.type_of(parts.callee));
            self.need_if(!is_asm && space != Some(0), Feature::FunctionAddressSpace);
        }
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
        if result == TypeId::TOKEN {
            self.statepoint(parts);
        }
        for (tag, values) in parts.bundles() {
            let tag = &self.scope.module.bundle_tags[tag];
            self.need(Feature::OperandBundles);
            self.need_if(values.iter().any(|value| value.is_node()), Feature::MetadataInBundles);
            if tag == "clang.arc.attachedcall" && self.goal.source != self.goal.release {
                let is_number = values.first().is_some_and(|&value| self.scope.unsigned(value).is_some());
                self.need(if is_number { Feature::AttachedNumbers } else { Feature::AttachedFunctions });
            }
            let is_assumption = self.scope.global(parts.callee).is_some_and(|callee| callee.name == "llvm.assume");
            if let Some(since) =
                version::bundle_since(tag).filter(|&since| self.goal.loses_what_came_in(since) && !is_assumption)
            {
                self.log.refuse(Subject::Other(format!("the operand bundle \"{tag}\"").into(), Some(since)));
            }
        }
    }

    /// Its state moved from its last arguments to bundles. Older releases accept those, and compile it without them.
    fn statepoint(&mut self, parts: &CallParts) {
        /// Five before the wrapped call's arguments, and after them the counts of two empty lists.
        const OWN_ARGUMENTS: u64 = 7;
        let scope = self.scope;
        if !scope.global(parts.callee).is_some_and(|callee| callee.name.starts_with(b"llvm.experimental.gc.statepoint"))
        {
            return;
        }
        let has_bundles = parts.bundles().any(|(tag, _)| scope.module.bundle_tags[tag] != "funclet");
        self.need_if(has_bundles && self.goal.loses(Feature::StatepointBundles), Feature::StatepointBundles);
        let wrapped = parts.arguments.get(3).and_then(|&count| scope.unsigned(count));
        let has_more =
            wrapped.is_some_and(|wrapped| parts.arguments.len() as u64 > wrapped.saturating_add(OWN_ARGUMENTS));
        self.need_if(has_more && self.goal.loses(Feature::StatepointArguments), Feature::StatepointArguments);
    }

    /// `ids` are the function's `invoke` and `callbr` instructions.
    pub(super) fn branching_calls(&mut self, body: &Body, ids: &[InstId]) {
        let (scope, calls) = (self.scope, || ids.iter().filter_map(|&id| Some((id, body.call(id)?))));
        if self.goal.loses(Feature::IndirectCallBrResults) {
            let has_result =
                calls().filter(|&(id, (call, _))| call.form == CallForm::CallBr && body[id].ty != TypeId::VOID);
            let branches: Vec<_> = has_result.map(|(id, _)| id).collect();
            self.need_if(flow::may_be_used_after_jump(body, &branches), Feature::IndirectCallBrResults);
        }
        for callee in calls().filter_map(|(_, (_, parts))| scope.global(parts.callee)).filter(|own| own.is_intrinsic())
        {
            if let Some(since) =
                Intrinsic::invokable_since(&callee.name).filter(|&since| self.goal.loses_what_came_in(since))
            {
                self.log.refuse(Subject::Other(format!("an `invoke` of `{}`", callee.name).into(), Some(since)));
            }
        }
        if self.goal.loses(Feature::FuncletlessInvokes) {
            let is_bare = |parts: &CallParts| {
                parts.bundle_operands.is_empty() && scope.global(parts.callee).is_some_and(Global::is_intrinsic)
            };
            let pads = calls()
                .filter(|(_, (_, parts))| is_bare(parts))
                .filter_map(|(_, (_, parts))| parts.blocks.get(1)?.block());
            self.need_if(flow::any_is_nested_pad(body, pads), Feature::FuncletlessInvokes);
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
