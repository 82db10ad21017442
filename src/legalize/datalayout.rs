//! The datalayout string.
//!
//! Going down, it becomes what the target's own back end uses, as far as the input had what its own did. Going up it
//! stays: readers complete an older string themselves, and code is laid out by the back end's whatever it says.

use bstr::{BString, ByteSlice};

use super::{Goal, Log, Subject, padding};
use crate::ir::{Body, DataLayout, Module, Op, Type};
use crate::version::{self, Feature};

const ALIGNED_I128: &str = "i128:128";

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if module.datalayout.is_empty() {
        return;
    }
    let triple = module.target();
    let applies = |change: &&version::LayoutChange| triple.is_any(change.architectures);
    let mut specifiers: Vec<BString> = module.datalayout.split_str("-").map(BString::from).collect();
    // Parsers skipped empty specifiers at first, and have rejected one position after another.
    specifiers.retain(|specifier| !specifier.is_empty() || goal.source == goal.release);
    for change in version::layout_changes(goal.release, goal.source).filter(applies).rev() {
        let added: Vec<_> = change.writes.split('-').collect();
        let is_needed = added.iter().any(|specifier| describes_used_space(module, specifier.as_bytes()));
        if let Some(start) =
            specifiers.windows(added.len()).position(|window| window == added.as_slice()).filter(|_| !is_needed)
        {
            specifiers.splice(
                start..start + added.len(),
                Some(change.instead_of.into()).filter(|_| !change.instead_of.is_empty()),
            );
        }
    }
    if goal.loses(Feature::SurplusLayoutFields) {
        specifiers.iter_mut().for_each(|specifier| cut_surplus_fields(specifier, log));
        // A reader would append this and then extend what had been the last specifier, which it no longer parses.
        if triple.is_any(&["amdgcn"]) && !specifiers.iter().any(|specifier| specifier.starts_with(b"G")) {
            let last = specifiers.pop_if(|last| last.starts_with(b"ni"));
            specifiers.extend(last.into_iter().flat_map(|last| ["G1".into(), last]));
        }
    }
    for specifier in specifiers.iter_mut().filter(|specifier| specifier.starts_with(b"p")) {
        plain_address_space(module, specifier, goal, log);
    }
    let mut specifiers: Vec<_> =
        specifiers.into_iter().filter_map(|specifier| parseable(module, specifier, goal, log)).collect();
    if goal.loses(Feature::LittleEndianDefault)
        && !specifiers.iter().any(|specifier| specifier == "e" || specifier == "E")
    {
        specifiers.insert(0, "e".into());
    }
    let gains_aligned_i128 =
        version::layout_changes(goal.source, goal.release).filter(applies).any(|change| change.writes == ALIGNED_I128);
    if gains_aligned_i128 && !triple.is_x86() {
        // Readers insert the new specifier after the text "i64:64", even if that is the middle of a specifier.
        specifiers
            .iter_mut()
            .filter(|specifier| *specifier == "i64:64:64")
            .for_each(|specifier| *specifier = "i64:64".into());
    }
    let text = bstr::join("-", specifiers);

    let mut layout = DataLayout::parse(&text);
    if gains_aligned_i128 && !text.contains_str("i128") {
        layout.set_integer_alignment(128, 16);
    }
    if text != module.datalayout {
        module.datalayout = text.into();
        log.rewritten(Subject::other("the datalayout"));
    }
    padding::keep_layouts(module, &layout, goal, log);
}

/// An `alloca` that cannot state its address space has that of the datalayout. A module that has none can be given one.
pub fn state_stack_space(module: &mut Module, goal: &Goal, log: &mut Log) {
    if !module.datalayout.is_empty()
        || goal.lacks(Feature::AllocaAddressSpace)
        || !goal.loses(Feature::AnyAllocaAddressSpace)
    {
        return;
    }
    let mut insts = module.bodies.iter().flat_map(Body::iter).map(|(_, inst)| inst);
    let first = insts.find(|inst| matches!(inst.op, Op::Alloca(_)));
    if let Some(space @ 1..) = first.and_then(|alloca| module.types.space(alloca.ty)) {
        module.datalayout = format!("A{space}").into();
        log.rewritten(Feature::AnyAllocaAddressSpace);
    }
}

/// Up to LLVM 19 a parser stops reading a specifier once it has the fields that it wants.
fn cut_surplus_fields(specifier: &mut BString, log: &mut Log) {
    let fields = match specifier.first() {
        Some(b'p') => 5,
        Some(b'i' | b'f' | b'v' | b'a') => 3,
        Some(b'A' | b'G' | b'P' | b'S') => 1,
        _ => return,
    };
    if let Some(end) = specifier.find_iter(":").nth(fields - 1) {
        specifier.truncate(end);
        log.note(Feature::SurplusLayoutFields);
    }
}

/// Takes the name, and the flags that say what null is, off a pointer's address space.
fn plain_address_space(module: &Module, specifier: &mut BString, goal: &Goal, log: &mut Log) {
    if goal.loses(Feature::NamedAddressSpaces)
        && let (Some(start), Some(end)) = (specifier.find_byte(b'('), specifier.find_byte(b')'))
    {
        specifier.drain(start..end.max(start) + 1);
        log.note(Feature::NamedAddressSpaces);
    }
    if goal.loses(Feature::NonZeroNull) {
        let (flags, rest) = specifier.split_at(specifier.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        let space = rest.split_str(":").next().and_then(number).unwrap_or(0);
        if flags.contains(&b'o') && uses_space(module, space) {
            log.note(Feature::NonZeroNull);
        }
        *specifier = flags.iter().filter(|flag| !b"oz".contains(flag)).chain(rest).copied().collect();
    }
}

fn uses_space(module: &Module, space: u32) -> bool {
    module.types.ids().any(|ty| matches!(module.types[ty], Type::Pointer { space: own, .. } if own == space))
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.to_str().ok()?.parse().ok()
}

/// Whether a specifier gives the size of pointers that the module has.
fn describes_used_space(module: &Module, specifier: &[u8]) -> bool {
    let space = specifier.strip_prefix(b"p").and_then(|rest| number(rest.split_str(":").next()?));
    space.is_some_and(|space| uses_space(module, space))
}

/// A specifier in a form that the target can parse, if it has one.
fn parseable(module: &Module, specifier: BString, goal: &Goal, log: &mut Log) -> Option<BString> {
    let fields: Vec<&[u8]> = specifier.split_str(":").collect();
    // Each feature comes with whether leaving it out would lose anything. Functions and allocas are checked one by one.
    let (feature, matters) = match specifier.as_slice() {
        [b'F', ..] => (Feature::FunctionPointerAlignment, true),
        [b'G', ..] => (Feature::GlobalsAddressSpace, true),
        [b'S', ..] => (Feature::StackAlignment, true),
        [b'm', ..] => (Feature::ManglingModes, true),
        [b'P', ..] => (Feature::ProgramAddressSpace, false),
        [b'A', ..] => (Feature::AllocaAddressSpace, false),
        [b'n', b'i', ..] => (
            Feature::NonIntegralPointers,
            fields.iter().filter_map(|space| number(space)).any(|space| uses_space(module, space)),
        ),
        b"ve" => (Feature::ElementAlignedVectors, module.types.ids().any(|ty| module.types.is_vector(ty))),
        [b'p', b'u' | b'e', ..] => (Feature::UnstablePointers, true),
        [b'p', ..] if fields.get(1).and_then(|bits| number(bits)).is_some_and(|bits| bits % 8 != 0) => {
            (Feature::OddPointerSizes, true)
        }
        [b'p', b'1'..=b'9', ..] if goal.loses(Feature::PointerSizesBySpace) => {
            let differs = number(&fields[0][1..])
                .is_some_and(|space| goal.layout.pointer_bits(space) != goal.layout.pointer_bits(0));
            (Feature::PointerSizesBySpace, differs && describes_used_space(module, &specifier))
        }
        [b'p', ..] if fields.len() > 4 && goal.lacks(Feature::PointerIndexWidths) => {
            log.note(Feature::PointerIndexWidths);
            return Some(bstr::join(":", &fields[..4]).into());
        }
        _ => return Some(specifier),
    };
    // An old file may have a specifier from the future that its own release ignored.
    if !goal.loses(feature) {
        return Some(specifier);
    }
    if matters {
        log.note(feature);
    }
    None
}
