//! Spells the overloaded types into the names of intrinsics, as the target expects them.

use std::io::Write;

use bstr::BString;
use hashbrown::HashMap;

use super::instantiate;
use crate::ir::*;
use crate::legalize::{Goal, Log, Subject};
use crate::limits;
use crate::report::Outcome;
use crate::version::{Feature, Intrinsic};

/// Runs after pointers have their final types. Declarations that end up with one name become one.
pub fn mangle(module: &mut Module, goal: &Goal, log: &mut Log) {
    let (mut named, mut merged) = (HashMap::<BString, GlobalId>::new(), HashMap::new());
    let intrinsics = module.select_globals(Global::is_intrinsic);
    let names = goal.workers.map(&intrinsics, || (), |(), &id| mangled_name(module, &module[id], goal));
    for (id, name) in intrinsics.into_iter().zip(names) {
        if let Some(name) = name {
            module[id].name = name;
        } else if goal.source != goal.release
            && Intrinsic::candidates(&module[id].name).next().is_none()
            && !is_marked_unavailable(&module[id])
        {
            log.record(Outcome::Kept, Subject::other(format!("`{}`, which no release has,", module[id].name)), 1);
            // LLVM 2.9 knows still older ones by their names alone, and crashes on a type that it does not expect.
            if goal.loses(Feature::IdentifiedStructs) && Intrinsic::is_target_symbol(&module[id].name) {
                module[id].name = marked_unavailable(&module[id]).into();
            }
        }
        // Two types can have one spelling, such as structs without names, or a kept intrinsic's overloads.
        while let Err(taken) = named.try_insert(module[id].name.clone(), id) {
            let first = *taken.entry.get();
            if module[first].ty == module[id].ty && module[first].value_type == module[id].value_type {
                merged.insert(Value::from(id), Value::from(first));
                module[id].removed = true;
                break;
            }
            if goal.lacks(Feature::UnnamedOverloads)
                && Intrinsic::candidates(&module[id].name).any(|known| known.is_in(goal.release))
            {
                log.refuse(Feature::UnnamedOverloads);
            }
            module[id].name.extend_from_slice(format!(".{}", id.0).as_bytes());
        }
    }
    if !merged.is_empty() {
        let mut replacements: Vec<Value> = (0..module.globals.len() as u32).map(|id| GlobalId(id).into()).collect();
        merged.into_iter().for_each(|(old, new)| replacements[old.index()] = new);
        module.replace_values(goal.workers, |value| value.looked_up(Kind::Global, &replacements));
    }
}

/// LLVM 9 gave the floats' form of this a name of its own. Its reader can hang on upgrading the old one.
pub fn respell_pairwise_additions(module: &mut Module, goal: &Goal, log: &mut Log) {
    const SHARED: &str = "llvm.aarch64.neon.addp";
    const OF_FLOATS: &str = "llvm.aarch64.neon.faddp";
    let has_both = Intrinsic::named(OF_FLOATS).is_some_and(|own| own.is_in(goal.release));
    let (old, new) = if has_both { (SHARED, OF_FLOATS) } else { (OF_FLOATS, SHARED) };
    for global in module.globals.iter_mut().filter(|global| global.is_intrinsic()) {
        let is_old = global.name.strip_prefix(old.as_bytes()).is_some_and(|suffix| suffix.starts_with(b".v"));
        if is_old && module.types.float_kind(module.types.signature(global.value_type).result).is_some() {
            global.name = [new.as_bytes(), &global.name[old.len()..]].concat().into();
            log.rewritten(Subject::other(format!("`{old}` of floats")));
        }
    }
}

pub fn marked_unavailable(global: &Global) -> String {
    let mut name = global.name.to_string();
    let end_of_prefix = name.match_indices('.').nth(1).map_or(name.len(), |(position, _)| position);
    name.insert_str(end_of_prefix, ".unavailable");
    name
}

fn is_marked_unavailable(global: &Global) -> bool {
    bstr::ByteSlice::contains_str(global.name.as_slice(), ".unavailable.")
}

fn mangled_name(module: &Module, global: &Global, goal: &Goal) -> Option<BString> {
    let intrinsic = Intrinsic::candidates(&global.name).next().filter(|intrinsic| intrinsic.is_in(goal.release))?;
    let types = &module.types;
    let fit = |written: &str| {
        instantiate(types, written, types.signature(global.value_type), module.typed_pointers)
            .filter(|fitted| fitted.signature == global.value_type)
    };
    // A reader that upgrades an older signature renames the function, and then misses the name that a summary has for it.
    let is_left_to_reader = goal.source < goal.release && !Intrinsic::is_target_symbol(&global.name);
    let older = intrinsic.signatures().rev().filter(|_| is_left_to_reader);
    let fitted = intrinsic.signature(goal.release).into_iter().chain(older).find_map(fit)?;
    let is_bare = global.name == intrinsic.name();
    // A name that a release has accepted is right for it, and one without overloads that goes on is someone else's.
    let is_settled = goal.source == goal.release && !is_bare && module.typed_pointers == goal.source_has_typed_pointers;
    if is_settled || !intrinsic.is_overloaded() {
        return None;
    }
    let mut mangler =
        Mangler { types, name: intrinsic.name().into(), delimits_structs: goal.has(Feature::DelimitedStructMangling) };
    for &overload in &fitted.overloads {
        mangler.name.push(b'.');
        if mangler.ty(overload, 0).is_none() {
            // The final check refuses a name that has outgrown the limit.
            return (mangler.name.len() > limits::INTRINSIC_NAME_BYTES).then(|| mangler.name.into());
        }
    }
    Some(mangler.name.into())
}

struct Mangler<'a> {
    types: &'a Types,
    name: Vec<u8>,
    delimits_structs: bool,
}

impl Mangler<'_> {
    fn ty(&mut self, ty: TypeId, depth: u32) -> Option<()> {
        if depth > limits::TYPE_DEPTH || self.name.len() > limits::INTRINSIC_NAME_BYTES {
            return None;
        }
        let (ty, name) = (&self.types[ty], &mut self.name);
        let mut end = "";
        match ty {
            Type::Int(bits) => write!(name, "i{bits}"),
            Type::Byte(bits) => write!(name, "b{bits}"),
            Type::Float(FloatKind::BFloat) => write!(name, "bf16"),
            Type::Float(FloatKind::PpcDoubleDouble) => write!(name, "ppcf128"),
            Type::Float(kind) => write!(name, "f{}", kind.bits()),
            Type::Pointer { space, .. } => write!(name, "p{space}"),
            Type::Array { length, .. } => write!(name, "a{length}"),
            Type::Vector { lanes, scalable, .. } => write!(name, "{}v{lanes}", if *scalable { "nx" } else { "" }),
            Type::Mmx => write!(name, "x86mmx"),
            Type::Amx => write!(name, "x86amx"),
            Type::Void => write!(name, "isVoid"),
            Type::Metadata => write!(name, "Metadata"),
            Type::Label | Type::Token => return None,
            Type::Struct(fields) => {
                let (start, stop): (&[u8], &[u8]) = if self.delimits_structs { (b"s_", b"s") } else { (b"", b"") };
                if let Some(own) = &fields.name {
                    return name.write_all(&[start, own, stop].concat()).ok();
                }
                end = "s";
                write!(name, "sl_")
            }
            Type::Function(function) => {
                end = if function.variadic { "varargf" } else { "f" };
                write!(name, "f_")
            }
            Type::Target(target) => write!(name, "t{}", target.name),
        }
        .ok()?;
        for child in ty.children() {
            self.name.extend(matches!(ty, Type::Target(_)).then_some(b'_'));
            self.ty(child, depth + 1)?;
        }
        if let Type::Target(target) = ty {
            target.numbers.iter().try_for_each(|number| write!(self.name, "_{number}")).ok()?;
            end = "t";
        }
        self.name.write_all(end.as_bytes()).ok()
    }
}
