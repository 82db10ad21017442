//! The operand bundles of `llvm.assume`. They are named after attributes, and each release allows others.

use strum::VariantArray;

use crate::ir::*;
use crate::legalize::Goal;
use crate::legalize::lower::Lowering;
use crate::version::{self, Attr, Feature};

/// The only ones since LLVM 23.
const IN_USE: [&str; 8] =
    ["align", "cold", "dereferenceable", "dereferenceable_or_null", "ignore", "nonnull", "noundef", "separate_storage"];

pub fn may_lose_bundles(module: &Module, goal: &Goal) -> bool {
    let is_stricter = goal.loses(Feature::ConditionalAssumeBundles) || goal.loses(Feature::AnyAssumption);
    let may_be_assumed = |tag: &bstr::BString| tag == "align" || version::bundle_since(tag).is_none();
    goal.source.has(Feature::AssumeBundles)
        && (goal.predates(goal.source) || is_stricter && module.bundle_tags.iter().any(may_be_assumed))
}

impl Lowering<'_> {
    /// The bundle operands of a call that the target accepts.
    pub(super) fn known_assumptions(&mut self, id: InstId) -> Vec<Value> {
        let mut operands = Vec::new();
        let Some((_, parts)) = self.editor.body.call(id) else { return operands };
        for (tag, values) in parts.bundles() {
            match self.obstacle_to_assuming(&self.module.bundle_tags[tag], values, parts.arguments) {
                Some(feature) => self.log.note(feature),
                None => operands.extend([Value::immediate(tag)].iter().chain(values)),
            }
        }
        operands
    }

    fn obstacle_to_assuming(&self, name: &[u8], values: &[Value], arguments: &[Value]) -> Option<Feature> {
        let (goal, scope) = (self.goal, self.scope());
        let is_attribute =
            || Attr::VARIANTS.iter().any(|&kind| kind.name().as_bytes() == name && goal.release.has_attribute(kind));
        if goal.lacks(Feature::AssumeBundles) || goal.predates(goal.source) && !is_attribute() {
            return Some(Feature::AssumeBundles);
        }
        let is_wide = |&value: &Value| scope.types().int_bits(scope.type_of(value)) > Some(64);
        let needs = [
            (
                values.len() > 2 || values.get(1).is_some_and(|&number| scope.unsigned(number).is_none()),
                Feature::ComputedAssumptions,
            ),
            (
                arguments.iter().any(|&condition| scope.unsigned(condition) != Some(1)),
                Feature::ConditionalAssumeBundles,
            ),
            (!IN_USE.iter().any(|used| used.as_bytes() == name) || values.iter().any(is_wide), Feature::AnyAssumption),
        ];
        needs.into_iter().find(|&(applies, feature)| applies && goal.loses(feature)).map(|(_, feature)| feature)
    }
}
