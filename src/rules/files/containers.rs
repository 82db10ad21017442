//! Bitcode inside other files. These rules have no hooks, since they are about no module: whoever takes a container
//! apart reports them.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    EMBEDDED_BITCODE,
    SPARE_BITCODE,
    UNREACHABLE_BITCODE,
    LOADED_BITCODE,
    TEXT_IN_CONTAINER,
    NATIVE_MEMBERS,
    DIFFERING_FLAGS,
    METAL_LIBRARY,
    SIZE_LIMITS,
];

pub const EMBEDDED_BITCODE: Rule = Rule {
    id: "embedded-bitcode",
    kind: Meaning,
    applies: other("embedded bitcode"),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "For OpenMP, CUDA and HIP, clang puts the device's bitcode into the host's module as an array of bytes. \
          The target's linker has to read that too, so it is converted with the rest.",
    evidence: "OffloadBinary.cpp, `extractFromBitcode`",
    hooks: &[],
};

pub const SPARE_BITCODE: Rule = Rule {
    id: "spare-bitcode",
    kind: BackEnd,
    applies: other("the embedded bitcode of a native member, which the target could not have linked"),
    machines: Machines::All,
    treatment: Treatment::Dropped,
    why: "The section is emptied, so that the linker takes the native code, as lld always does. The LLVM plugin \
          of GNU ld and gold would prefer the bitcode, and end the link if it cannot read that.",
    evidence: "IRObjectFile.cpp, `findBitcodeInObject`",
    hooks: &[],
};

pub const UNREACHABLE_BITCODE: Rule = Rule {
    id: "unreachable-bitcode",
    kind: Meaning,
    applies: other("unconverted bitcode in the data of a member"),
    machines: Machines::All,
    treatment: Treatment::Kept,
    why: "It is not where a compiler would put it, so nothing says how long it is or what refers to it.",
    evidence: "docs/containers.md",
    hooks: &[],
};

pub const LOADED_BITCODE: Rule = Rule {
    id: "loaded-bitcode",
    kind: Meaning,
    applies: other("bitcode that a linked program loads into memory (use `bcshift extract --to`)"),
    machines: Machines::All,
    treatment: Treatment::Refused,
    why: "The program has its address and its length built in.",
    evidence: "docs/containers.md",
    hooks: &[],
};

pub const TEXT_IN_CONTAINER: Rule = Rule {
    id: "text-in-container",
    kind: Syntax,
    applies: other("assembly text inside an archive, an object or a bundle (use `bcshift extract` first)"),
    machines: Machines::All,
    treatment: Treatment::Refused,
    why: "No tool reads text from a container.",
    evidence: "docs/containers.md",
    hooks: &[],
};

pub const NATIVE_MEMBERS: Rule = Rule {
    id: "native-members",
    kind: Meaning,
    applies: other("a member of native code"),
    machines: Machines::All,
    treatment: Treatment::Lost,
    why: "A module cannot hold it. What it defines stays undefined, for the native linker.",
    evidence: "docs/linking.md",
    hooks: &[],
};

pub const DIFFERING_FLAGS: Rule = Rule {
    id: "differing-module-flags",
    kind: Meaning,
    applies: other("a module flag that differs from an earlier input's"),
    machines: Machines::All,
    treatment: Treatment::Lost,
    why: "Its behaviour is `Warning`, so linking keeps the first value.",
    evidence: "LangRef, \"Module Flags Metadata\"",
    hooks: &[],
};

pub const METAL_LIBRARY: Rule = Rule {
    id: "metal-library",
    kind: Syntax,
    applies: other("what a Metal library cannot describe"),
    machines: Machines::All,
    treatment: Treatment::Refused,
    why: "A library lists its functions by name, with their constants and vertex inputs, for one platform. One that \
          exists already has described each function's arguments too, so they cannot change.",
    evidence: "docs/metal.md",
    hooks: &[],
};

pub const SIZE_LIMITS: Rule = Rule {
    id: "size-limits",
    kind: Syntax,
    applies: other("more output than the limits allow"),
    machines: Machines::All,
    treatment: Treatment::Refused,
    why: "A small file can ask for expansions that would take all memory.",
    evidence: "docs/limits.md",
    hooks: &[],
};
