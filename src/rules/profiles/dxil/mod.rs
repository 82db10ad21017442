//! Direct3D 12's drivers, as far as Microsoft's validator speaks for them. A rule's evidence is the validator's own name
//! for what it demands, as in DXC's `DXIL.rst`.

pub mod addresses;
pub mod annotations;
pub mod container;
pub mod instructions;
pub mod integers;
pub mod intrinsics;
pub mod limits;
mod merges;
pub mod module;
pub mod operations;
pub mod resources;
mod shader;
pub mod vectors;

use self::shader::Shader;
use crate::driver::prelude::*;
use crate::target::Consumer;

const OPERATION_PREFIX: &[u8] = b"dx.op.";

fn is_dxil(conversion: &Conversion) -> bool {
    conversion.target.consumer() == Some(Consumer::Dxil)
}

/// Whether a shader is on its way to LLVM's own tools.
fn leaves_dxil(conversion: &Conversion) -> bool {
    conversion.target.profile.is_none() && conversion.is_upgrade()
}

/// `unary` for `dx.op.unary.f32`.
fn operation_class(function: &Global) -> Option<&[u8]> {
    let name = function.name.strip_prefix(OPERATION_PREFIX).filter(|_| function.is_function() && !function.has_body)?;
    name.split(|&byte| byte == b'.').next()
}

fn forbidden(what: impl std::fmt::Display) -> Subject {
    Subject::other(format!("{what}, which DXIL does not allow,"))
}
