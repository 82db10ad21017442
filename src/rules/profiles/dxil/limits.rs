//! What the validator rejects and nothing can stand in for.

use super::module::GROUP_SHARED;
use super::operations::is_wave_class;
use super::shader::{Resource, ShaderFlags};
use super::{Shader, forbidden, is_dxil, operation_class};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dxil-instructions",
        kind: Verifier,
        applies: other("an instruction that DXIL does not allow").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A shader has no exceptions, fences or pointer arithmetic, and no choice between handles. Only a library \
              calls other functions than `dx.op.*`, or has vectors before shader model 6.9.",
        evidence: "Instr.Allowed, Instr.PtrBitCast, Instr.HandleNotFromCreateHandle, Decl.DxilFnExtern, Types.NoVector",
        hooks: &[
            Hook::Body {
                when: Named(|query, body| body.order().iter().find_map(|&id| fault(query, body.instruction(id)))),
                fix: None,
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Gep)],
                when: Named(constant_in_bytes),
                fix: None,
            },
        ],
    },
    Rule {
        id: "dxil-control-flow",
        kind: Verifier,
        applies: other("a loop with several entries, which DXIL does not allow,").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Copying blocks would make it reducible, but would change which threads meet in them.",
        evidence: "Flow.Reducible",
        hooks: &[Hook::Body { when: If(|_, body| is_irreducible(body)), fix: None }],
    },
    Rule {
        id: "dxil-flags",
        kind: Verifier,
        applies: other("code that does not agree with its shader's flags").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The flags say whether the device has to offer 16-bit or 64-bit numbers and wave operations. The \
              validator rejects a shader that uses more than they say, and one that uses less.",
        evidence: "Meta.FlagsUsage",
        hooks: &[Hook::Pass { stage: Stage::Output, run: compare_flags }],
    },
    Rule {
        id: "dxil-undeclared-resources",
        kind: Verifier,
        applies: other("a handle to a resource that `!dx.resources` does not list").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The driver would have no binding for it.",
        evidence: "Instr.OpConstRange",
        hooks: &[Hook::Pass { stage: Stage::Output, run: refuse_undeclared_resources }],
    },
];

fn fault(query: &Query, instruction: Instruction) -> Option<Subject> {
    let shader: Shader = *query.plan()?;
    let types = query.types();
    let ty = instruction.ty;
    let keyword = instruction.op.keyword();
    let is_merge = matches!(instruction.op, Op::Phi | Op::Select);
    Some(forbidden(match instruction.op {
        Op::IndirectBr | Op::Resume | Op::LandingPad { .. } | Op::Fence(_) | Op::VaArg | Op::InsertValue => {
            format!("`{keyword}`")
        }
        Op::Cast(Cast::PtrToInt | Cast::IntToPtr) => format!("`{keyword}`"),
        Op::ExtractValue if !is_result_of_operation(query, instruction.operands[0]) => {
            "`extractvalue` from a struct of the shader's own".into()
        }
        Op::Call(_) => format!("a call to {}", foreign_callee(query, shader, instruction.operands[0])?),
        _ if types.is_vector(ty) && !shader.has_vectors() && !has_vector_payloads(query) => "a vector".into(),
        _ if is_merge && is_resource(types, ty) => format!("a `{keyword}` of handles or resources"),
        _ if is_merge && types.address_space(ty) == Some(GROUP_SHARED) => {
            format!("a `{keyword}` of groupshared pointers")
        }
        // Until pointers have types, the rule on addresses may yet repair these.
        _ if !query.module.typed_pointers => return None,
        Op::Gep { .. } if types.pointee(ty) == Some(TypeId::I8) => "an address that is counted in bytes".into(),
        Op::Cast(Cast::Bitcast) => {
            let [from, to] = [query.type_of(instruction.operands[0]), ty].map(|own| types.pointee(own));
            let (from, to) = from.zip(to)?;
            let layout = super::vectors::as_in_dxc(query.layout());
            let size = |own: TypeId| layout.extent(types, own, &mut Default::default()).map(|extent| extent.size);
            let is_for_lifetime = to == TypeId::I8 && shader.version >= (6, 6) && !query.conversion.changes_release();
            let has_structs = !shader.is_library && [from, to].iter().any(|&own| types.as_struct(own).is_some());
            if is_for_lifetime || size(from) == size(to) && !has_structs {
                return None;
            }
            format!("a pointer to `{}` that is used as one to `{}`", types.spell(from), types.spell(to))
        }
        _ => return None,
    }))
}

/// Any other struct that is still merged whole is a matrix or the properties of a resource.
fn is_resource(types: &Types, ty: TypeId) -> bool {
    let name = types.as_struct(ty).and_then(|own| own.name.as_ref());
    name.is_some_and(|name| !name.starts_with(b"class.matrix.") && !name.starts_with(b"dx.types.Res"))
}

fn is_result_of_operation(query: &Query, aggregate: Value) -> bool {
    let name = query.types().as_struct(query.type_of(aggregate)).and_then(|own| own.name.as_ref());
    let is_exchange =
        query.body.zip(aggregate.inst()).is_some_and(|(body, id)| matches!(body[id].op, Op::CmpXchg { .. }));
    is_exchange || name.is_some_and(|name| name.starts_with(b"dx.types."))
}

fn constant_in_bytes(_: &Query, constant: ConstantRef) -> Option<Subject> {
    (constant.operation()?.as_gep()?.source_type == TypeId::I8)
        .then(|| forbidden("an address that is counted in bytes"))
}

/// Mesh and amplification shaders pass them in their payload.
fn has_vector_payloads(query: &Query) -> bool {
    let model = query.module.named_list("dx.shaderModel").first().map_or(&[][..], |&node| query.tuple(node));
    model.first().and_then(|&kind| query.string(kind)).is_some_and(|kind| kind == "ms" || kind == "as")
}

/// The rule on intrinsics speaks for those.
fn foreign_callee(query: &Query, shader: Shader, callee: Value) -> Option<String> {
    match query.global(callee).filter(|global| global.is_function()) {
        Some(function) if function.has_body || function.is_intrinsic() || operation_class(function).is_some() => None,
        Some(function) => (!shader.is_library).then(|| format!("`{}`", function.name)),
        None => Some("a pointer".into()),
    }
}

/// Without the edges back to a block that dominates them, a reducible graph has no cycle.
fn is_irreducible(body: &Body) -> bool {
    let count = body.blocks().len();
    let mut edges = Vec::new();
    for (block, insts) in body.iter_blocks() {
        edges.extend(
            insts.last().into_iter().flat_map(|&last| body.successors(last)).map(|next| (block.index(), next.index())),
        );
    }
    let entry = body.blocks()[0].index();
    let dominators = Dominators::new(count, &edges, entry);
    edges.retain(|&(from, to)| dominators.is_reachable(from) && !dominators.dominates(to, from));
    let successors = Neighbours::new(count, edges.iter().copied());
    let mut waiting = vec![0; count];
    edges.iter().for_each(|&(_, to)| waiting[to] += 1);
    let mut ready = vec![entry];
    while let Some(block) = ready.pop() {
        for &next in successors.of(block) {
            waiting[next] -= 1;
            ready.extend((waiting[next] == 0).then_some(next));
        }
    }
    waiting.iter().any(|&left| left != 0)
}

const FLAG_NAMES: [(ShaderFlags, &str); 5] = [
    (ShaderFlags::DOUBLES, "`double`"),
    (ShaderFlags::DOUBLE_EXTENSIONS, "a division, conversion or `fma` of `double`"),
    (ShaderFlags::LOW_PRECISION, "16-bit numbers"),
    (ShaderFlags::INT64, "`i64`"),
    (ShaderFlags::WAVE_OPERATIONS, "wave operations"),
];
/// `DXIL::OpCode::Fma`.
const FMA: u64 = 47;

fn compare_flags(rewriter: &mut HeaderRewriter) {
    let Some(shader) = Shader::of(rewriter) else { return };
    let used = rewriter
        .survey(|query, body| flags_of(query.scope, body))
        .into_iter()
        .fold(ShaderFlags::empty(), ShaderFlags::union);
    for (flag, name) in FLAG_NAMES {
        let what = match (used.contains(flag), shader.flags.contains(flag)) {
            (true, false) => format!("{name} in a shader whose flags do not allow that"),
            (false, true) => format!("a shader whose flags ask for {name}, which it does not use,"),
            _ => continue,
        };
        rewriter.log.refuse(Subject::other(what));
    }
}

/// As in DXC's `CollectShaderFlags`.
pub(super) fn flags_of(scope: Scope, body: &Body) -> ShaderFlags {
    let mut flags = ShaderFlags::empty();
    for instruction in body.order().iter().map(|&id| body.instruction(id)) {
        let class = instruction.as_call().map(|(_, parts)| scope.global(parts.callee).and_then(operation_class));
        if class == Some(None) || matches!(instruction.op, Op::ExtractElement | Op::InsertElement) {
            continue;
        }
        let operands = instruction.operands.iter().filter(|operand| operand.is_computed() || operand.is_constant());
        let mut own = ShaderFlags::empty();
        for ty in operands.map(|&operand| scope.type_of(operand)).chain([instruction.ty]) {
            own |= match ty {
                TypeId::DOUBLE => ShaderFlags::DOUBLES,
                TypeId::HALF | TypeId::I16 => ShaderFlags::LOW_PRECISION,
                TypeId::I64 => ShaderFlags::INT64,
                _ => continue,
            };
        }
        let is_extension = match instruction.op {
            Op::Binary(Binary::FDiv) | Op::Cast(Cast::UiToFp | Cast::SiToFp | Cast::FpToUi | Cast::FpToSi) => true,
            Op::Call(_) => instruction.operands.get(1).and_then(|&number| scope.unsigned(number)) == Some(FMA),
            _ => false,
        };
        own.set(ShaderFlags::DOUBLE_EXTENSIONS, is_extension && own.contains(ShaderFlags::DOUBLES));
        own.set(ShaderFlags::WAVE_OPERATIONS, class.flatten().is_some_and(is_wave_class));
        flags |= own;
    }
    flags
}

fn refuse_undeclared_resources(rewriter: &mut HeaderRewriter) {
    let Some(create_handle) = rewriter.global_named("dx.op.createHandle") else { return };
    let declared: hashbrown::HashSet<_> =
        Resource::all(rewriter).iter().map(|own| (own.class as u64, own.id)).collect();
    let undeclared = rewriter.survey(|query, body| {
        let is_undeclared = |&id: &InstId| match body.call(id) {
            Some((_, CallParts { callee, arguments: &[_, class, range, ..], .. }))
                if callee == create_handle.into() =>
            {
                query.unsigned(class).zip(query.unsigned(range)).is_none_or(|key| !declared.contains(&key))
            }
            _ => false,
        };
        body.order().iter().any(is_undeclared).then_some(body.function)
    });
    for function in undeclared.into_iter().flatten() {
        rewriter.log.place = Some(function);
        rewriter.log.refuse(Subject::Rule);
    }
}
