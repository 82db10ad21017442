//! What a module says about the functions that it has for a GPU, in the terms of any release.

use bstr::BString;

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
        self.attributes.text(self[function].attributes, key).map(|value| &**value)
    }

    pub fn set_function_setting(&mut self, function: GlobalId, key: &str, value: impl Into<BString>) {
        let setting = Attribute::Text(key.into(), value.into());
        self[function].attributes = self.attributes.with(self[function].attributes, Slot::FUNCTION, setting);
    }

    /// Whether a function flushes the denormal results of `float` arithmetic to a zero of their sign.
    pub fn flushes_float_denormals(&self, function: GlobalId) -> bool {
        self.function_setting(function, "nvptx-f32ftz") == Some(b"true")
            || self
                .preserves_sign(function, "denormal-fp-math-f32", 4)
                .unwrap_or_else(|| self.flushes_denormals(function))
    }

    /// The same for the other types.
    pub fn flushes_denormals(&self, function: GlobalId) -> bool {
        self.preserves_sign(function, "denormal-fp-math", 0).unwrap_or(false)
    }

    /// From LLVM 23 the mode of results is two bits of `denormal_fpenv`, from `position` up.
    fn preserves_sign(&self, function: GlobalId, key: &str, position: u32) -> Option<bool> {
        match self.attributes.number(self[function].attributes, Slot::FUNCTION, Attr::DenormalFpenv) {
            Some(modes) => Some(modes >> position & 3 == PRESERVE_SIGN),
            None => Some(self.function_setting(function, key)?.starts_with(b"preserve-sign")),
        }
    }
}
