//! The triple, the datalayout and the globals of a shader.

use super::shader::ShaderFlags;
use super::{Shader, is_dxil};
use crate::driver::prelude::*;
use crate::passes::debug::strip;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dxil-machine",
        kind: Verifier,
        applies: other("the triple or the datalayout of a shader").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The module gets DXC's triple, and the datalayout for minimum precision or for true 16-bit types, as its \
              flags say. A module for another machine is refused, and so is one without a shader's metadata.",
        evidence: "Meta.Target",
        hooks: &[Hook::Pass { stage: Stage::Input, run: adopt_machine }],
    },
    Rule {
        id: "dxil-debug-info",
        kind: Verifier,
        applies: other("debug info").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Lost,
        why: "The module that a driver compiles may have none. A container keeps it in a part of its own.",
        evidence: "Meta.Known",
        hooks: &[Hook::Pass { stage: Stage::Input, run: strip_debug_info }],
    },
    Rule {
        id: "dxil-unused-globals",
        kind: Verifier,
        applies: other("a declaration or a private variable that nothing uses").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It goes. The optimizer leaves it behind with its last use, and the validator rejects it.",
        evidence: "Decl.UsedExternalFunction, Decl.UsedInternal",
        hooks: &[Hook::Pass { stage: Stage::Output, run: remove_unused }],
    },
];

const TRIPLE: &str = "dxil-ms-dx";
const MINIMUM_PRECISION_LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";
const NATIVE_LAYOUT: &str = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";
pub(super) const GROUP_SHARED: u32 = 3;

fn adopt_machine(rewriter: &mut HeaderRewriter) {
    let shader = Shader::of(rewriter);
    rewriter.set_plan(shader.unwrap_or_default());
    if rewriter.conversion.triple.arch() != Arch::Dxil {
        let triple = format!("the triple \"{}\", where dxil is needed,", rewriter.triple);
        return rewriter.log.refuse(Subject::other(triple));
    }
    let Some(Shader { flags, .. }) = shader else {
        return rewriter.log.refuse(Subject::other("a module without `!dx.shaderModel` and `!dx.entryPoints`"));
    };
    // For a shader with no 16-bit types, either will do.
    let is_native = flags.contains(ShaderFlags::NATIVE_LOW_PRECISION)
        || !flags.contains(ShaderFlags::LOW_PRECISION) && rewriter.datalayout == NATIVE_LAYOUT;
    let layout = if is_native { NATIVE_LAYOUT } else { MINIMUM_PRECISION_LAYOUT };
    if rewriter.triple != TRIPLE {
        rewriter.triple = TRIPLE.into();
        rewriter.log.note_about(Subject::other("the triple"));
    }
    if rewriter.datalayout != layout {
        rewriter.datalayout = layout.into();
        rewriter.log.note_about(Subject::other("the datalayout"));
    }
}

fn strip_debug_info(rewriter: &mut HeaderRewriter) {
    if strip(rewriter) {
        rewriter.log.note();
    }
}

fn remove_unused(rewriter: &mut HeaderRewriter) {
    let is_private = |module: &Header, global: &Global| {
        let is_shared = module.types.address_space(global.ty) == Some(GROUP_SHARED);
        global.kind == GlobalKind::Variable && (global.linkage.is_local() || is_shared)
    };
    let chosen =
        rewriter.select_globals(|global| global.is_function() && !global.has_body || is_private(rewriter, global));
    super::super::remove_unused_of(rewriter, chosen);
}
