//! What a module says about the functions that it has for a GPU, in the terms of any release.

use super::*;
use crate::version::{self, Attr};

/// In `DenormalMode::DenormalModeKind`.
const PRESERVE_SIGN: u64 = 1;

impl Header {
    /// The defined functions that have NVPTX's convention for kernels, or its annotation. Sorted.
    pub fn nvptx_kernels(&self) -> Vec<GlobalId> {
        let scope = self.scope();
        let convention = version::convention_named("ptx_kernel");
        let mut kernels = self.select_globals(|global| Some(global.convention) == convention);
        for &annotation in self.named_list("nvvm.annotations") {
            let Some((&subject, properties)) = scope.tuple(annotation).split_first() else { continue };
            let is_kernel = |property: &[Value]| {
                scope.string(property[0]).is_some_and(|name| name == "kernel")
                    && scope.wrapped_unsigned(property[1]) == Some(1)
            };
            if properties.chunks_exact(2).any(is_kernel) {
                kernels.extend(scope.unwrapped(subject).and_then(|function| scope.global_behind(function)));
            }
        }
        kernels.retain(|&id| self[id].has_body);
        kernels.sort_unstable();
        kernels.dedup();
        kernels
    }

    /// The value of a string attribute of a function.
    pub fn function_setting(&self, function: GlobalId, key: &str) -> Option<&[u8]> {
        self.attributes.at(self[function].attributes, Slot::FUNCTION).iter().find_map(|attribute| match attribute {
            Attribute::Text(own, value) if own == key => Some(value.as_slice()),
            _ => None,
        })
    }

    /// Whether a function flushes the denormal results of `float` arithmetic to a zero of their sign.
    pub fn flushes_float_denormals(&self, function: GlobalId) -> bool {
        // Two bits each give the mode of results and of operands, in general and then for `float`.
        if let Some(modes) = self.attributes.number(self[function].attributes, Slot::FUNCTION, Attr::DenormalFpenv) {
            return modes >> 4 & 3 == PRESERVE_SIGN;
        }
        let setting = |key| self.function_setting(function, key);
        let mode = setting("denormal-fp-math-f32").or(setting("denormal-fp-math"));
        mode.is_some_and(|mode| mode.starts_with(b"preserve-sign")) || setting("nvptx-f32ftz") == Some(b"true")
    }
}
