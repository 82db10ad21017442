//! What LLVM does to an older file as it loads it (AutoUpgrade.cpp), and a conversion leaves to it.
//!
//! Both files get the same treatment, so a module compares equal whichever of the two has upgraded it.

use bstr::ByteSlice;
use hashbrown::{HashMap, HashSet};

use crate::ir::*;
use crate::version::{self, Attr, DebugKind, Feature, Field, Intrinsic, Release};

/// LLVM 3.9 and later forget a subprogram that nothing refers to. A conversion lists those, so as to lose no variable.
const UNREFERENCED_SUBPROGRAMS: &str = "bcshift.unreferenced.subprograms";

// How the linker merges two values of a module flag.
const ERROR: u64 = 1;
const MAX: u64 = 7;
const MIN: u64 = 8;

/// `opt` names a module after its file if it has no name, and takes the datalayout from the triple if it has none.
pub fn fill_in(older: &mut Module, newer: &Module) {
    if older.source_filename.is_empty() {
        older.source_filename.clone_from(&newer.source_filename);
    }
    if older.datalayout.is_empty() && !older.triple.is_empty() {
        older.datalayout.clone_from(&newer.datalayout);
    }
}

/// The module is legal for `release`. `oldest` is the release of the older of the two files.
pub fn normalize(module: &mut Module, oldest: Release, release: Release) {
    replace_calls(module, oldest, release);
    if oldest < release {
        state_alignments(module);
        remove_later_specifiers(module, oldest, release);
    }
    upgrade_module_flags(module, release);
    module.named_lists.retain(|list| list.name != UNREFERENCED_SUBPROGRAMS);
    make_named_types_distinct(module);
}

/// A reader makes a new call in place of one to an intrinsic whose signature has changed, and copies little of it.
fn replace_calls(Module { header, bodies }: &mut Module, oldest: Release, release: Release) {
    let memcpy = Intrinsic::named("llvm.memcpy");
    let loses_alignment_parameter = memcpy.is_some_and(|own| own.takes(5, oldest) && !own.takes(5, release));
    for body in bodies {
        let mut lifetime_markers = Vec::new();
        for id in body.order().to_vec() {
            let Some((mut call, parts)) = body.call(id) else { continue };
            let callee = header.scope_of(body).global(parts.callee);
            let is_any =
                |names: &[&str]| callee.is_some_and(|own| names.iter().any(|name| own.name.starts_with_str(name)));
            let keeping =
                |keeps: fn(&Attribute) -> bool| header.attributes.edit(call.attributes, |_, set| set.retain(keeps));
            if is_any(&["llvm.lifetime."]) && call.argument_count == 2 && release.has(Feature::LifetimesOfAllocasOnly) {
                lifetime_markers.push(id);
            } else if is_any(&["llvm.dbg."]) && oldest < release && !body[id].op.is_terminator() {
                call = Call { attributes: Attributes::NONE, form: CallForm::Plain, ..call };
            } else if is_any(&["llvm.memcpy.", "llvm.memmove.", "llvm.memset."]) && loses_alignment_parameter {
                call.attributes = keeping(|attribute| attribute.is(Attr::Align));
            } else if oldest.lacks(Feature::ExplicitAsmTypes) && oldest < release && header.typed_pointers {
                // With typed pointers, a conversion leaves it to the reader to add this to the operands of assembly.
                call.attributes = keeping(|attribute| !attribute.is(Attr::Elementtype));
            }
            body[id].op = Op::Call(call);
        }
        remove_lifetime_sizes(header, body, &lifetime_markers);
    }
}

/// LLVM 22 keeps the pointer and the location of a marker that has a size, and removes one that is not on an `alloca`.
fn remove_lifetime_sizes(header: &Header, body: &mut Body, markers: &[InstId]) {
    let mut removed = HashSet::new();
    for &id in markers {
        let (Op::Call(call), &[callee, _, pointer]) = (body[id].op, body.operands(id)) else { continue };
        if !pointer.inst().is_some_and(|pointer| matches!(body[pointer].op, Op::Alloca(_))) {
            removed.insert(id);
        }
        let signature = header.types.function(TypeId::VOID, &[header.scope_of(body).type_of(pointer)], false);
        let attributes = Attributes::NONE;
        body[id].op = Op::Call(Call { signature, argument_count: 1, attributes, form: CallForm::Plain, ..call });
        body.set_operands(id, &[callee, pointer]);
    }
    let markers: HashSet<_> = markers.iter().collect();
    body.retain_insts(|_, id| !removed.contains(&id));
    body.retain_attachments(|_, id, _| id.is_none_or(|id| !markers.contains(&id)));
}

/// Since LLVM 11, a reader gives each `load`, `store` and `alloca` the alignment that the datalayout implies.
fn state_alignments(Module { header, bodies }: &mut Module) {
    let layout = DataLayout::parse(&header.datalayout);
    let mut extents = HashMap::new();
    for body in bodies {
        for id in body.order().to_vec() {
            let accessed = match (body[id].op, body.operands(id)) {
                (Op::Store(_), &[_, value]) => header.scope_of(body).type_of(value),
                _ => body[id].ty,
            };
            match &mut body[id].op {
                Op::Load(access) | Op::Store(access) if access.align == Align::NATURAL => {
                    let extent = layout.extent(&header.types, accessed, &mut extents);
                    access.align = Align::of_bytes(extent.map_or(0, |extent| extent.align));
                }
                Op::Alloca(alloca) if alloca.align == Align::NATURAL => {
                    let bytes = layout.preferred_alignment(&header.types, alloca.ty, &mut extents);
                    alloca.align = Align::of_bytes(bytes.unwrap_or(0));
                }
                _ => {}
            }
        }
    }
}

/// A reader completes the datalayout with what its back end has gained. Where that would move a field or change an
/// alignment, the conversion has spelled out the old one, and the difference shows there.
fn remove_later_specifiers(module: &mut Module, oldest: Release, release: Release) {
    let triple = module.target();
    let mut specifiers: Vec<&[u8]> = module.datalayout.split_str("-").collect();
    let crossed: Vec<_> = version::layout_changes(oldest, release).collect();
    for change in version::layout_changes(Release::OLDEST, release).rev() {
        if !change.applies_to(triple.arch(), &module.triple) {
            continue;
        }
        if change.instead_of.is_empty() {
            specifiers.retain(|specifier| !change.writes.split('-').any(|added| added.as_bytes() == *specifier));
        } else if crossed.iter().any(|other| std::ptr::eq(*other, change)) {
            replace(&mut specifiers, change.writes, change.instead_of);
        }
    }
    // `UpgradeDataLayoutString` also does what no back end's own layout shows.
    if triple.is_x86() && triple.is_windows() {
        replace(&mut specifiers, "f80:128", "f80:32");
    }
    if triple.is_gpu() {
        specifiers.retain(|&specifier| specifier != b"G1");
    }
    module.datalayout = bstr::join("-", specifiers).into();
}

fn replace(specifiers: &mut [&[u8]], newer: &str, older: &'static str) {
    for specifier in specifiers.iter_mut().filter(|specifier| **specifier == newer.as_bytes()) {
        *specifier = older.as_bytes();
    }
}

/// As `UpgradeModuleFlags`. A flag that says no more than its absence is left out.
fn upgrade_module_flags(module: &mut Module, release: Release) {
    let newest_behaviour = release.values().module_flag_behaviours;
    let has_debug_info = !module.named_list("llvm.dbg.cu").is_empty();
    let mut flags = Vec::new();
    for flag in module.named_list(MODULE_FLAGS).to_vec() {
        let scope = module.scope();
        let &[mut behaviour, name, mut value] = scope.tuple(flag) else {
            flags.push(flag);
            continue;
        };
        let number = scope.wrapped_unsigned(value);
        let text = scope.string(value).map(|text| text.replace(" ", ""));
        let mut upgraded = None;
        match (scope.string(name).map_or(&[][..], |name| name), scope.wrapped_unsigned(behaviour)) {
            (b"Debug Info Version", _) if !has_debug_info => continue,
            (b"Objective-C Class Properties", _) if number == Some(0) => continue,
            (b"PIC Level", Some(ERROR | MAX)) => upgraded = Some(MIN.min(newest_behaviour.max(MAX))),
            (b"PIE Level", Some(ERROR)) => upgraded = Some(MAX),
            (name, Some(ERROR)) if name == b"branch-target-enforcement" || name.starts_with(b"sign-return-address") => {
                upgraded = Some(MIN);
            }
            (b"Objective-C Image Info Section", _) => value = text.map_or(value, |text| module.string(text)),
            (b"Objective-C Garbage Collection", _) => {
                let byte = number.and_then(|number| i8::try_from(number).ok());
                value = byte.map_or(value, |byte| module.wrapped_int(TypeId::I8, byte.into()));
            }
            _ => {}
        }
        if let Some(upgraded) = upgraded.filter(|&upgraded| upgraded <= newest_behaviour) {
            behaviour = module.wrapped_int(TypeId::I32, upgraded as i64);
        }
        flags.push(module.tuple(&[behaviour, name, value]));
    }
    *module.named_list_mut(MODULE_FLAGS) = flags;
}

/// `opt` and the linker merge the types that have one identifier, and make each `distinct` for that.
fn make_named_types_distinct(module: &mut Module) {
    let pools = module.bodies.iter_mut().map(|body| &mut body.pool);
    for pool in pools.chain([&mut module.header.pool]) {
        for node in pool.debug_nodes(DebugKind::CompositeType) {
            if pool.node(node.index()).reference(Field::Identifier).is_some() {
                pool.set_distinct(node, true);
            }
        }
    }
}
