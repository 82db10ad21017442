//! What memory a function may touch: `memory(...)` in each of its encodings, and the flags that came before it.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "future-memory-effects",
        kind: Meaning,
        applies: other("`memory(...)` in the encoding of a release newer than bcshift knows"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Its bits may stand for other kinds of memory.",
        evidence: "ModRef.h, `IRMemLocation`",
        hooks: &[Hook::Attributes {
            when: Once(|_, set| set.number(Attr::Memory).is_some_and(is_from_the_future)),
            fix: None,
        }],
    },
    Rule {
        id: "memory-as-flags",
        kind: Syntax,
        applies: lacks_attribute(Attr::Memory, "the `memory` attribute"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the flags that promise no more than it does, such as `readonly` and `argmemonly`.",
        evidence: "BitcodeReader.cpp, `upgradeOldMemoryAttribute`",
        hooks: &[Hook::Attributes { when: If(|_, set| effects(set).is_some()), fix: Some(split_into_flags) }],
    },
    Rule {
        id: "memory-locations",
        kind: Meaning,
        applies: other("the `memory` attribute")
            .only_if(|conversion| conversion.is_downgrade() && !conversion.lacks_attribute(Attr::Memory)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The kinds of memory that the target cannot tell apart are merged. When upgrading it stays, since its \
              encoding says which it is.",
        evidence: "ModRef.h, `IRMemLocation`",
        hooks: &[Hook::Attributes {
            when: Once(|query, set| {
                effects(set).is_some_and(|own| Some(own.encode(query.conversion.release)) != set.number(Attr::Memory))
            }),
            fix: Some(merge_locations),
        }],
    },
    Rule {
        id: "memory-flags",
        kind: Syntax,
        applies: lacks(Feature::MemoryAttributes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "They become one `memory(...)`, as in LLVM's own upgrade.",
        evidence: "BitcodeReader.cpp, `upgradeOldMemoryAttribute`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| {
                set.slot == Slot::FUNCTION && !set.has(Attr::Memory) && FLAGS.iter().any(|&flag| set.has(flag))
            }),
            fix: Some(gather_flags),
        }],
    },
    Rule {
        id: "assumed-termination",
        kind: Meaning,
        applies: gains(Feature::AssumedTermination, Feature::AssumedTermination.description()),
        // A shader may not loop for ever, and its drivers expect these attributes on each `dx.op`.
        machines: Machines::Except(&[Arch::Dxil]),
        treatment: Treatment::Dropped,
        why: "Up to LLVM 11, an unused call that writes nothing is deleted even if it would never have returned.",
        evidence: "Instruction.cpp, `mayHaveSideEffects`",
        hooks: &[Hook::Attributes {
            when: Once(|_, set| {
                set.slot == Slot::FUNCTION
                    && !set.has(Attr::Willreturn)
                    && (set.has(Attr::Readnone) || set.has(Attr::Readonly))
            }),
            fix: Some(|_, set, _| set.take(Attr::Readnone).is_some() | set.take(Attr::Readonly).is_some()),
        }],
    },
];

const READ: u8 = MemoryEffects::READ;
const WRITE: u8 = MemoryEffects::WRITE;

const FLAGS: [Attr; 6] = [
    Attr::Readnone,
    Attr::Readonly,
    Attr::Writeonly,
    Attr::Argmemonly,
    Attr::Inaccessiblememonly,
    Attr::InaccessiblememOrArgmemonly,
];

fn is_from_the_future(bits: u64) -> bool {
    MemoryEffects::version(bits) > Release::LATEST.values().memory_effects_version
}

fn effects(set: &AttributeSet) -> Option<MemoryEffects> {
    set.number(Attr::Memory).filter(|&bits| !is_from_the_future(bits)).map(MemoryEffects::decode)
}

fn set_effects(query: &Query, set: &mut AttributeSet, effects: MemoryEffects) {
    set.take(Attr::Memory);
    set.push(Attribute::Known(Attr::Memory, Payload::Number(effects.encode(query.conversion.release))));
}

fn split_into_flags(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let Some(effects) = effects(set) else { return false };
    set.take(Attr::Memory);
    set.attributes.extend(flags(effects).into_iter().flatten().map(Attribute::flag));
    true
}

/// The older flags that promise no more than these effects do.
fn flags(effects: MemoryEffects) -> [Option<Attr>; 2] {
    let argument = effects.argument;
    let inaccessible = effects.inaccessible | effects.target[0] | effects.target[1];
    let other = effects.errno | effects.other;
    let access = match argument | inaccessible | other {
        0 => return [Some(Attr::Readnone), None],
        READ => Some(Attr::Readonly),
        WRITE => Some(Attr::Writeonly),
        _ => None,
    };
    let location = match (argument, inaccessible, other) {
        (_, 0, 0) => Some(Attr::Argmemonly),
        (0, _, 0) => Some(Attr::Inaccessiblememonly),
        (_, _, 0) => Some(Attr::InaccessiblememOrArgmemonly),
        _ => None,
    };
    [access, location]
}

fn merge_locations(query: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    effects(set).map(|effects| set_effects(query, set, effects)).is_some()
}

fn gather_flags(query: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let [none, read, write, argument, inaccessible, either] = FLAGS.map(|flag| set.take(flag).is_some());
    let may_read = if none || write { 0 } else { READ };
    let may_write = if none || read { 0 } else { WRITE };
    let mut effects = MemoryEffects::everywhere(may_read | may_write);
    if argument || inaccessible || either {
        effects = MemoryEffects { errno: 0, other: 0, target: [0; 2], ..effects };
    }
    if argument {
        effects.inaccessible = 0;
    }
    if inaccessible {
        effects.argument = 0;
    }
    set_effects(query, set, effects);
    true
}
