//! ARM's floating-point unit. Up to LLVM 8 its version is one feature, which `d16` and `fp-only-sp` take from. From 9
//! on each combination is a feature, which `d32` and `fp64` add to (ARMFeatures.td).

use super::{Flag, List, Subtarget};
use crate::version::tables::{ARM_FLOAT_UNITS, ArmFloatUnit};
use crate::version::{Arch, FeatureSet, Subtargets};

#[derive(Clone, Copy)]
pub(super) struct FloatUnit {
    version: Option<&'static ArmFloatUnit>,
    has_doubles: bool,
    has_32_registers: bool,
}

pub(super) fn is_of_float_unit(name: &str) -> bool {
    ["vfp", "fp-armv8", "fpregs"].iter().any(|start| name.starts_with(start))
        || matches!(name, "d16" | "d32" | "fp64" | "fp-only-sp")
}

fn adds_up(subtargets: &Subtargets) -> bool {
    subtargets.back_end.feature("fp64").is_some_and(|feature| subtargets.knows(feature))
}

impl FloatUnit {
    /// `None` if both releases say it in the same way, or the function does not say it at all.
    pub fn to_translate(subtarget: &Subtarget, features: &FeatureSet) -> Option<Self> {
        let back_end = subtarget.back_end();
        let mut flags = subtarget.entries().filter_map(|entry| subtarget.flag(entry));
        let is_stated =
            flags.any(|flag| is_of_float_unit(back_end.name(flag.feature))) || subtarget.has_lost_processor();
        if subtarget.arch != Arch::Arm || adds_up(subtarget.source) == adds_up(subtarget.target) || !is_stated {
            return None;
        }
        let has = |name: &str| back_end.feature(name).is_some_and(|feature| features[feature]);
        let version = ARM_FLOAT_UNITS.iter().find(|unit| has(unit.whole) || has(unit.least));
        Some(match adds_up(subtarget.source) {
            true => Self { version, has_doubles: has("fp64"), has_32_registers: has("d32") },
            false => Self { version, has_doubles: !has("fp-only-sp"), has_32_registers: !has("d16") },
        })
    }

    pub fn write(self, list: &mut List) {
        let is_added_up = adds_up(list.target);
        let mut set = |name: &str, is_on: bool| {
            if let Some(feature) = list.target.back_end.feature(name).filter(|&feature| list.target.knows(feature)) {
                list.set(Flag { feature, is_on });
            }
        };
        let is_newer = |unit: &&ArmFloatUnit| self.version.is_none_or(|own| own.whole != unit.whole);
        for unit in ARM_FLOAT_UNITS.iter().take_while(is_newer) {
            set(if is_added_up { unit.least } else { unit.whole }, false);
        }
        let Some(version) = self.version else { return set("fpregs", false) };
        if !is_added_up {
            set(version.whole, true);
            set("d16", !self.has_32_registers);
            return set("fp-only-sp", !self.has_doubles);
        }
        set("fp64", self.has_doubles);
        set("d32", self.has_32_registers);
        // VFP 2 never has more than 16 registers, so its names do not say so.
        let registers = if self.has_32_registers || version.whole == "vfp2" { "" } else { "d16" };
        set(&format!("{}{registers}{}", version.whole, if self.has_doubles { "" } else { "sp" }), true);
    }
}
