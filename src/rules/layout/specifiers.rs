//! The specifiers of a datalayout that older parsers do not know.
//!
//! An old file may have a specifier that its own release ignored, so these rules apply only if the source has it.

use bstr::{BString, ByteSlice};

use crate::driver::prelude::*;
use crate::passes::datalayout::{edit_specifiers, number, specifiers, used_address_space, uses_address_space};

pub static RULES: &[Rule] = &[
    Rule {
        id: "named-address-spaces",
        kind: Syntax,
        applies: loses(Feature::NamedAddressSpaces),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The name only serves assembly text.",
        evidence: "LangRef, `Data Layout`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(|own| name_in(own).is_some())),
            fix: Some(remove_names),
        }],
    },
    Rule {
        id: "nonzero-null",
        kind: Syntax,
        applies: loses(Feature::NonZeroNull),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older release would take `null` in that address space for zero. If the module has no such pointer, \
              the flag just goes.",
        evidence: "LangRef, `Data Layout`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(|own| pointer_flags(own).iter().any(is_null_flag))),
            fix: Some(remove_null_flags),
        }],
    },
    Rule {
        id: "function-pointer-alignment",
        kind: Syntax,
        applies: loses(Feature::FunctionPointerAlignment),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only tells the optimizer which low bits of a function's address are zero.",
        evidence: "DataLayout.h, `FunctionPtrAlignType`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "F")),
            fix: Some(|rewriter| remove(rewriter, "F")),
        }],
    },
    Rule {
        id: "globals-address-space",
        kind: Syntax,
        applies: loses(Feature::GlobalsAddressSpace),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only says where a pass puts a new global. Each one that exists states its own.",
        evidence: "DataLayout.h, `DefaultGlobalsAddrSpace`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "G")),
            fix: Some(|rewriter| remove(rewriter, "G")),
        }],
    },
    Rule {
        id: "natural-stack-alignment",
        kind: Syntax,
        applies: loses(Feature::StackAlignment),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only keeps the optimizer from raising the alignment of an `alloca` beyond that of the stack.",
        evidence: "DataLayout.h, `StackNaturalAlign`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "S")),
            fix: Some(|rewriter| remove(rewriter, "S")),
        }],
    },
    Rule {
        id: "mangling-mode",
        kind: Syntax,
        applies: loses(Feature::ManglingModes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The specifier goes. Older back ends take the mangling from the triple.",
        evidence: "DataLayout.h, `ManglingModeT`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "m")),
            fix: Some(|rewriter| remove(rewriter, "m")),
        }],
    },
    Rule {
        id: "program-address-space",
        kind: Syntax,
        applies: loses(Feature::ProgramAddressSpace),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The specifier goes. A function that is outside address space 0 is refused by itself.",
        evidence: "DataLayout.h, `ProgramAddrSpace`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "P")),
            fix: Some(|rewriter| remove(rewriter, "P")),
        }],
    },
    Rule {
        id: "alloca-address-space",
        kind: Syntax,
        applies: lacks(Feature::AllocaAddressSpace),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older `alloca` is always in address space 0. If the module has no other, the specifier just goes.",
        evidence: "DataLayout.h, `AllocaAddrSpace`",
        hooks: &[
            Hook::Header {
                stage: Stage::Input,
                when: If(|query, header| query.conversion.source.has(Feature::AllocaAddressSpace) && has(header, "A")),
                fix: Some(|rewriter| remove_unused(rewriter, "A")),
            },
            Hook::Instruction {
                opcodes: &[Opcode::Alloca],
                when: If(|query, alloca| query.types().address_space(alloca.ty).unwrap_or(0) != 0),
                fix: None,
            },
        ],
    },
    Rule {
        id: "non-integral-pointers",
        kind: Syntax,
        applies: loses(Feature::NonIntegralPointers),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older optimizer would turn such pointers into integers. If the module has none, the specifier just \
              goes.",
        evidence: "LangRef, `Non-Integral Pointer Type`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "ni")),
            fix: Some(|rewriter| !has_non_integral_pointers(rewriter) && remove_unused(rewriter, "ni")),
        }],
    },
    Rule {
        id: "element-aligned-vectors",
        kind: Syntax,
        applies: loses(Feature::ElementAlignedVectors),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older release would align a vector by its size. If the module has none, the specifier just goes.",
        evidence: "LangRef, `Data Layout`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "ve")),
            fix: Some(|rewriter| {
                !rewriter.types.ids().any(|ty| rewriter.types.is_vector(ty)) && remove_unused(rewriter, "ve")
            }),
        }],
    },
    Rule {
        id: "unstable-pointers",
        kind: Syntax,
        applies: loses(Feature::UnstablePointers),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older optimizer would rely on the bits of such a pointer.",
        evidence: "DataLayout.h, `HasUnstableRepresentation`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| has(header, "pu") || has(header, "pe")),
            fix: None,
        }],
    },
    Rule {
        id: "odd-pointer-sizes",
        kind: Syntax,
        applies: loses(Feature::OddPointerSizes),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older parsers take only whole bytes.",
        evidence: "DataLayout.cpp, `parsePointerSpec`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(|own| pointer_bits(own).is_some_and(|bits| bits % 8 != 0))),
            fix: None,
        }],
    },
    Rule {
        id: "pointer-sizes-by-address-space",
        kind: Syntax,
        applies: loses(Feature::PointerSizesBySpace),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "In older releases all pointers have one size. A specifier that agrees with it, or that nothing uses, \
              just goes.",
        evidence: "DataLayout.cpp, `parsePointerSpec`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(is_for_other_address_space)),
            fix: Some(remove_other_pointer_sizes),
        }],
    },
    Rule {
        id: "pointer-index-width",
        kind: Syntax,
        applies: lacks(Feature::PointerIndexWidths),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Addresses are then computed at the width of the pointer.",
        evidence: "DataLayout.h, `IndexBitWidth`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(|own| start_of_index_width(own).is_some())),
            fix: Some(remove_index_widths),
        }],
    },
    Rule {
        id: "default-endianness",
        kind: Meaning,
        applies: loses(Feature::LittleEndianDefault),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "`e` is added. Up to LLVM 3.4 a datalayout that does not say is big-endian.",
        evidence: "LangRef, `Data Layout`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| {
                !header.datalayout.is_empty() && !specifiers(header).any(|own| matches!(own, b"e" | b"E"))
            }),
            fix: Some(|rewriter| edit_specifiers(rewriter.header, |_, list| list.insert(0, "e".into()))),
        }],
    },
];

fn has(header: &Header, start: &str) -> bool {
    specifiers(header).any(|own| own.starts_with(start.as_bytes()))
}

fn remove(rewriter: &mut HeaderRewriter, start: &str) -> bool {
    edit_specifiers(rewriter.header, |_, list| list.retain(|own| !own.starts_with(start.as_bytes())))
}

/// For a specifier that would be refused if anything in the module depended on it.
fn remove_unused(rewriter: &mut HeaderRewriter, start: &str) -> bool {
    rewriter.log.report_as(Outcome::Rewritten);
    remove(rewriter, start)
}

fn edit_each(rewriter: &mut HeaderRewriter, edit: impl Fn(&mut BString)) -> bool {
    edit_specifiers(rewriter.header, |_, list| list.iter_mut().for_each(edit))
}

fn name_in(specifier: &[u8]) -> Option<std::ops::RangeInclusive<usize>> {
    let start = specifier.find_byte(b'(').filter(|_| specifier.starts_with(b"p"))?;
    Some(start..=specifier.find_byte(b')')?.max(start))
}

fn remove_names(rewriter: &mut HeaderRewriter) -> bool {
    edit_each(rewriter, |specifier| {
        if let Some(name) = name_in(specifier) {
            specifier.drain(name);
        }
    })
}

/// The letters between `p` and the address space.
fn pointer_flags(specifier: &[u8]) -> &[u8] {
    let rest = specifier.strip_prefix(b"p").unwrap_or_default();
    &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()]
}

/// `o` says that null is all ones, and `z` that it is zero.
fn is_null_flag(flag: &u8) -> bool {
    b"oz".contains(flag)
}

fn remove_null_flags(rewriter: &mut HeaderRewriter) -> bool {
    let is_used = |specifier: &[u8]| {
        let address_space = specifier[1 + pointer_flags(specifier).len()..].split_str(":").next().and_then(number);
        uses_address_space(rewriter, address_space.unwrap_or(0))
    };
    if specifiers(rewriter).any(|own| pointer_flags(own).contains(&b'o') && is_used(own)) {
        return false;
    }
    rewriter.log.report_as(Outcome::Rewritten);
    edit_each(rewriter, |specifier| {
        let flags = pointer_flags(specifier).to_vec();
        if !flags.is_empty() {
            specifier.splice(1..=flags.len(), flags.iter().copied().filter(|flag| !is_null_flag(flag)));
        }
    })
}

fn has_non_integral_pointers(rewriter: &HeaderRewriter) -> bool {
    rewriter.query().layout().non_integral_address_spaces.iter().any(|&own| uses_address_space(rewriter, own))
}

fn pointer_bits(specifier: &[u8]) -> Option<u32> {
    number(specifier.strip_prefix(b"p")?.split_str(":").nth(1)?)
}

fn is_for_other_address_space(specifier: &[u8]) -> bool {
    matches!(specifier, [b'p', b'1'..=b'9', ..])
}

fn remove_other_pointer_sizes(rewriter: &mut HeaderRewriter) -> bool {
    let layout = &rewriter.conversion.source_layout;
    let mut used = specifiers(rewriter).filter_map(|own| used_address_space(rewriter, own));
    if used.any(|address_space| layout.pointer_bits(address_space) != layout.pointer_bits(0)) {
        return false;
    }
    drop(used);
    rewriter.log.report_as(Outcome::Rewritten);
    edit_specifiers(rewriter.header, |_, list| list.retain(|own| !is_for_other_address_space(own)))
}

fn start_of_index_width(specifier: &[u8]) -> Option<usize> {
    specifier.find_iter(":").nth(3).filter(|_| specifier.starts_with(b"p"))
}

fn remove_index_widths(rewriter: &mut HeaderRewriter) -> bool {
    edit_each(rewriter, |specifier| {
        let end = start_of_index_width(specifier).unwrap_or(specifier.len());
        specifier.truncate(end);
    })
}
