//! Between functions with debug info, a call needs a location in case it is inlined. Line 0 says that it has none.

use hashbrown::HashSet;

use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::legalize::{Goal, Log};
use crate::version::{DebugKind, Feature};

fn subprogram(scope: Scope, attachments: &[Attachment]) -> Option<Value> {
    attachments.iter().map(|own| own.node).find(|&node| scope.debug_kind(node) == Some(DebugKind::Subprogram))
}

fn locate(module: &Module, body: &mut Body, call: InstId, feature: Feature, log: &mut Log) {
    if let Some(scope) = subprogram(module.scope_of(body), &body.attachments) {
        body[call].location = body.add_location(Location { scope, ..Location::default() });
        log.note(feature);
    }
}

/// Up to 3.8 no verifier asked for it.
pub fn locate_inlinable(module: &mut Module, goal: &Goal, log: &mut Log) {
    let has_subprogram = |body: &&Body| subprogram(module.scope_of(body), &body.attachments).is_some();
    let described: HashSet<Value> =
        module.bodies.iter().filter(has_subprogram).map(|body| body.function.into()).collect();
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        for position in 0..body.order.len() {
            let id = body.order[position];
            if body.location(id).is_none() && body.call(id).is_some_and(|(_, parts)| described.contains(&parts.callee))
            {
                locate(module, body, id, Feature::UnlocatedInlinableCalls, log);
            }
        }
    });
}

impl Lowering<'_> {
    /// Older verifiers ask for it even if the callee is a declaration or may be replaced.
    #[cold]
    pub(crate) fn locate_call(&mut self, id: InstId) {
        let scope = self.scope();
        let is_exempt = scope.global(self.body.operands(id)[0]).is_some_and(|callee| {
            subprogram(scope, &callee.attachments).is_some()
                || matches!(callee.linkage, Linkage::Weak | Linkage::Linkonce)
        });
        if is_exempt {
            locate(self.editor.module, self.editor.body, id, Feature::UnlocatedCalls, self.log);
        }
    }
}
