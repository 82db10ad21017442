//! String attributes that changed their spelling, or became attributes with a number.

use bstr::{BString, ByteSlice};

use super::SetPass;
use crate::ir::{Attribute, Payload};
use crate::report::Outcome;
use crate::version::{Attr, Feature};

const FRAME_POINTER: &str = "frame-pointer";
const KEEP_ALL: &str = "no-frame-pointer-elim";
const KEEP_NON_LEAF: &str = "no-frame-pointer-elim-non-leaf";
const NULL_IS_VALID: &str = "null-pointer-is-valid";
const TARGET_FEATURES: &str = "target-features";
const VECTOR_VARIANTS: &str = "vector-function-abi-variant";
const DENORMAL_MODES: [&str; 4] = ["ieee", "preserve-sign", "positive-zero", "dynamic"];

impl SetPass<'_> {
    pub(super) fn strings(&mut self) {
        self.frame_pointer();
        self.null_pointer();
        if self.goal.loses(Feature::EmptyTargetFeatures) {
            self.target_features();
        }
        // An older release would call a function named "inline-asm".
        if self.goal.loses(Feature::InlineStackProbes)
            && self.set.contains(&Attribute::text("probe-stack", "inline-asm"))
        {
            self.take_text("probe-stack");
            self.note(Outcome::Dropped, Feature::InlineStackProbes);
        }
        if self.take_unknown(Attr::Presplitcoroutine).is_some() {
            self.rewrite(Attr::Presplitcoroutine, [Attribute::text("coroutine.presplit", "0")]);
        }
        if self.take_unknown(Attr::Nooutline).is_some() {
            self.rewrite(Attr::Nooutline, [Attribute::text("nooutline", "")]);
        }
        if let Some(Payload::Number(modes)) = self.take_unknown(Attr::DenormalFpenv) {
            // Two bits each for results and operands, in general and then for `float`.
            let spell =
                |bits: u64| format!("{},{}", DENORMAL_MODES[bits as usize & 3], DENORMAL_MODES[bits as usize >> 2 & 3]);
            let (general, single) = (modes & 15, modes >> 4 & 15);
            let general_text = (general != 0).then(|| Attribute::text("denormal-fp-math", &spell(general)));
            let single_text = (single != general).then(|| Attribute::text("denormal-fp-math-f32", &spell(single)));
            self.rewrite(Attr::DenormalFpenv, general_text.into_iter().chain(single_text));
        }
        self.denormal_modes("denormal-fp-math");
        self.denormal_modes("denormal-fp-math-f32");
        if self.goal.loses(Feature::PortableScalableVariants) {
            self.vector_variants();
        }
        // An older back end protects a function only if the value says so.
        for key in ["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"] {
            if self.goal.loses(Feature::ValuelessProtection) && self.set.contains(&Attribute::text(key, "")) {
                self.take_text(key);
                self.set.push(Attribute::text(key, "true"));
                self.note(Outcome::Rewritten, Feature::ValuelessProtection);
            }
        }
    }

    fn vector_variants(&mut self) {
        let Some(listed) = self.take_text(VECTOR_VARIANTS) else { return };
        // The name goes on with a letter for masking, and then the lanes.
        let is_scalable = |name: &&[u8]| matches!(name.strip_prefix(b"_ZGV_LLVM_"), Some([_, b'x', ..]));
        let (lost, kept): (Vec<_>, Vec<_>) = listed.split_str(",").partition(is_scalable);
        if !lost.is_empty() {
            self.note(Outcome::Dropped, Feature::PortableScalableVariants);
        }
        if !kept.is_empty() {
            self.set.push(Attribute::Text(VECTOR_VARIANTS.into(), bstr::join(",", kept).into()));
        }
    }

    fn denormal_modes(&mut self, key: &str) {
        let Some(mut modes) = self.take_text(key) else { return };
        let is_known = |mode: &[u8]| mode.is_empty() || DENORMAL_MODES.iter().any(|known| known.as_bytes() == mode);
        if self.goal.lacks(Feature::AnyDenormalMode)
            && self.goal.source != self.goal.release
            && !modes.splitn_str(2, ",").all(is_known)
        {
            self.note(Outcome::Refused, Feature::AnyDenormalMode);
        }
        // An older back end takes a mode that it does not know for one that flushes, and may then flush by itself.
        if self.goal.loses(Feature::DynamicDenormals) && modes.contains_str("dynamic") {
            modes = modes.replace("dynamic", "ieee").into();
            self.note(Outcome::Dropped, Feature::DynamicDenormals);
        }
        self.set.push(Attribute::Text(key.into(), modes));
    }

    fn take_text(&mut self, key: &str) -> Option<BString> {
        match self.set.remove(self.set.iter().position(|attribute| attribute.is_text(key))?) {
            Attribute::Text(_, value) => Some(value),
            Attribute::Known(..) => None,
        }
    }

    fn frame_pointer(&mut self) {
        let goal = self.goal;
        if goal.loses(Feature::FramePointerElimination) {
            let mode = match (self.take_text(KEEP_ALL), self.take_text(KEEP_NON_LEAF)) {
                (None, None) => return,
                (Some(all), _) if all == "true" => "all",
                (_, Some(_)) => "non-leaf",
                (_, None) => "none",
            };
            self.take_text(FRAME_POINTER);
            self.set.push(Attribute::text(FRAME_POINTER, mode));
            return self.note(Outcome::Rewritten, Feature::FramePointerElimination);
        }
        // Keeping the frame pointer in more functions is always allowed.
        for (mode, feature) in
            [("reserved", Feature::ReservedFramePointer), ("non-leaf-no-reserve", Feature::UnreservedFramePointer)]
        {
            if goal.lacks(feature) && self.set.contains(&Attribute::text(FRAME_POINTER, mode)) {
                self.take_text(FRAME_POINTER);
                self.set.push(Attribute::text(FRAME_POINTER, if mode == "reserved" { "all" } else { "non-leaf" }));
                self.note(Outcome::Rewritten, feature);
            }
        }
        if goal.loses(Feature::FramePointer)
            && let Some(mode) = self.take_text(FRAME_POINTER)
        {
            self.set.push(Attribute::text(KEEP_ALL, if mode == "all" { "true" } else { "false" }));
            self.set.extend((mode != "none").then(|| Attribute::text(KEEP_NON_LEAF, "")));
            self.note(Outcome::Rewritten, Feature::FramePointer);
        }
    }

    fn target_features(&mut self) {
        let Some(listed) = self.take_text(TARGET_FEATURES) else { return };
        let features: Vec<_> = listed.split_str(",").filter(|feature| !feature.is_empty()).collect();
        if !features.iter().all(|feature| matches!(feature, [b'+' | b'-', ..])) {
            self.note(Outcome::Refused, Feature::UnsignedTargetFeatures);
        }
        let joined = bstr::join(",", features);
        if joined != *listed {
            self.note(Outcome::Rewritten, Feature::EmptyTargetFeatures);
        }
        self.set.push(Attribute::Text(TARGET_FEATURES.into(), joined.into()));
    }

    fn null_pointer(&mut self) {
        let (release, kind) = (self.goal.release, Attr::NullPointerIsValid);
        let as_text = self.goal.loses(Feature::NullPointerString)
            && self.take_text(NULL_IS_VALID).is_some_and(|value| value == "true");
        if !(as_text || self.take_unknown(kind).is_some()) {
            return;
        }
        if release.has_attribute(kind) {
            self.rewrite(kind, [Attribute::flag(kind)]);
        } else if release.has(Feature::NullPointerString) {
            self.rewrite(kind, [Attribute::text(NULL_IS_VALID, "true")]);
        } else {
            self.note(Outcome::Refused, Feature::NullPointerString);
        }
    }
}
