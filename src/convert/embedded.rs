//! Bitcode in the variables of a module.
//!
//! For OpenMP, CUDA and HIP, clang compiles the device code first and puts it in the host's module as an array of
//! bytes, in the section where the linker looks for it. The target's linker has to read that too.

use super::{Bitcode, FileConversion};
use crate::container::{Package, SectionUse};
use crate::error::{Error, Result};
use crate::ir::*;
use crate::report::{Finding, Outcome};
use crate::rules::files::EMBEDDED_BITCODE;
use crate::workers::Workers;
use crate::{Options, limits};

/// Each variable that is in a section for bitcode, with its bytes.
pub fn sections(module: &Module) -> impl Iterator<Item = (GlobalId, &[u8])> {
    let may_have_any = module.sections.iter().any(|name| SectionUse::of(name).is_some());
    module.iter_globals().take_while(move |_| may_have_any).filter_map(|(id, global)| {
        SectionUse::of(&module.sections[global.section? as usize])?;
        let initializer = Scope { module, body: None }.constant(global.value)?;
        match (initializer.kind, &module.types[initializer.ty]) {
            (ConstantKind::Data(_), Type::Array { element: TypeId::I8, .. }) => Some((id, initializer.bytes())),
            _ => None,
        }
    })
}

/// Converts the bitcode in each such variable. `depth` is the number of modules around this one.
pub fn convert(module: &mut Module, options: &Options, budget: &Budget, depth: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
    let ids: Vec<_> = sections(module).map(|(id, bytes)| (id, bytes.to_vec())).collect();
    for (id, old) in ids {
        let found = |outcome, what: &str| Finding {
            place: Some(module[id].name.to_string()),
            ..EMBEDDED_BITCODE.finding_as(outcome, what, 1)
        };
        match convert_section(&old, options, budget, depth + 1) {
            Ok((inner, None)) => findings.extend(inner),
            Ok((inner, Some(new))) => {
                findings.extend(inner);
                findings.push(found(Outcome::Rewritten, "embedded bitcode"));
                set_bytes(module, id, &new);
            }
            Err(error) => findings.push(found(Outcome::Refused, &format!("unreadable embedded bitcode ({error})"))),
        }
    }
    findings
}

/// Returns the new contents, unless they are refused or need no change.
fn convert_section(
    bytes: &[u8],
    options: &Options,
    budget: &Budget,
    depth: usize,
) -> Result<(Vec<Finding>, Option<Vec<u8>>)> {
    if depth > limits::CONTAINER_DEPTH {
        return Err(Error::too_large("levels of containers", limits::CONTAINER_DEPTH));
    }
    let options = &Options { text: false, ..options.clone() };
    let mut conversion = FileConversion { budget: budget.clone(), depth, ..FileConversion::new(options) };
    let package = Package::Section(bytes);
    package.for_each_piece(|piece| {
        let mut bitcode = Bitcode::read_piece(&piece, None, options.parallel)?;
        if bitcode.release() == options.target.dialect {
            conversion.replacements.push(None);
        } else {
            conversion.add(&mut bitcode, &piece);
        }
        Ok(())
    })?;
    let is_changed = !conversion.is_refused() && conversion.replacements.iter().any(Option::is_some);
    let new = is_changed.then(|| package.repack(conversion.replacements)).transpose()?;
    Ok((conversion.findings, new))
}

fn set_bytes(module: &mut Module, id: GlobalId, bytes: &[u8]) {
    let old_pointer = module[id].ty;
    let array = module.types.array(TypeId::I8, bytes.len() as u64);
    let data = module.pool.add_bytes(bytes);
    module[id].value = module.pool.add_constant(array, ConstantKind::Data(data), &[]);
    module[id].value_type = array;
    module[id].ty = module.pointer_to(array, module.types.address_space(old_pointer).unwrap_or(0));
    if module[id].ty != old_pointer {
        // A typed pointer names the length. The cast gets its operand last, so that this one use stays.
        let cast = module.expression(Op::Cast(Cast::Bitcast), old_pointer, &[Value::NONE]);
        module.replace_values(Workers::SERIAL, |value| if value == id.into() { cast } else { value });
        module.pool.set_operand(cast, 0, id.into());
    }
}
