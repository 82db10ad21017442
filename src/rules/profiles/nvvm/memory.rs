//! What front ends expect of a C library, where there is none.

use super::is_nvvm;
use crate::driver::prelude::*;
use crate::expand::{call_intrinsic, do_while};

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-prefetch",
        kind: BackEnd,
        applies: other("`llvm.prefetch`").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It changes no behaviour, and LLVM's own back end for NVPTX drops it too.",
        evidence: "LangRef, `llvm.prefetch`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[IntrinsicId::Prefetch], |_, own| own.result == TypeId::VOID),
            when: Always,
            fix: Some(|_, site| if site.is_terminator { Repair::Declined } else { Repair::Removed }),
        }],
    },
    Rule {
        id: "nvvm-memory-functions",
        kind: BackEnd,
        applies: other("a call to one of C's functions on memory").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "`memcmp`, `bcmp` and `strlen` become loops, and `memcpy`, `memmove` and `memset` the intrinsics. Rust's \
              `core` calls them, and no toolkit defines them.",
        evidence: "The documentation of Rust's `core`, \"How to use the core library\"",
        hooks: &[Hook::Call {
            callees: Callees::DeclarationsWhere(|query, callee| function_of(query, callee).is_some()),
            when: Once(|query, site| !site.is_terminator && site.is_well_formed(query)),
            fix: Some(|rewriter, site| expand(rewriter, site).into()),
        }],
    },
];

#[derive(Clone, Copy)]
enum Function {
    Compare,
    Length,
    Fill,
    Copy(IntrinsicId),
}

/// Which it is, if a declaration has the name and the type of one.
fn function_of(query: &Query, callee: Callee) -> Option<Function> {
    let types = query.types();
    let signature = types.signature(callee.signature);
    let class = |&ty: &TypeId| match types[ty] {
        Type::Pointer { .. } => b'p',
        Type::Int(32) => b'i',
        Type::Int(64) => b'l',
        _ => b'?',
    };
    let classes = || [signature.result].iter().chain(&signature.parameters).map(class).collect::<Vec<_>>();
    let (function, expected) = match query.module[callee.global?].name.as_slice() {
        b"memcmp" | b"bcmp" => (Function::Compare, "ippl"),
        b"strlen" => (Function::Length, "lp"),
        b"memset" => (Function::Fill, "ppil"),
        b"memcpy" => (Function::Copy(IntrinsicId::Memcpy), "pppl"),
        b"memmove" => (Function::Copy(IntrinsicId::Memmove), "pppl"),
        _ => return None,
    };
    (classes() == expected.as_bytes()).then_some(function)
}

fn expand(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    rewriter.log.about(site.subject(&rewriter.query()));
    let (intrinsic, destination, source, length) =
        match (function_of(&rewriter.query(), site.callee)?, site.arguments.as_slice()) {
            (Function::Compare, &[left, right, length]) => return Some(compare(rewriter, left, right, length)),
            (Function::Length, &[text]) => return Some(length_of(rewriter, text)),
            (Function::Fill, &[destination, byte, length]) => {
                (IntrinsicId::Memset, destination, rewriter.cast(Cast::Trunc, byte, TypeId::I8), length)
            }
            (Function::Copy(intrinsic), &[destination, source, length]) => {
                (intrinsic, destination, rewriter.pointing_to(source, TypeId::I8), length)
            }
            _ => return None,
        };
    let arguments = [rewriter.pointing_to(destination, TypeId::I8), source, length, rewriter.null(TypeId::I1)];
    call_intrinsic(rewriter, intrinsic, TypeId::VOID, &arguments)?;
    (rewriter.type_of(destination) == site.ty).then_some(destination)
}

fn byte_at(rewriter: &mut Rewriter, bytes: Value, index: Value) -> Value {
    let address = rewriter.offset(bytes, TypeId::I8, index);
    let byte = rewriter.load(TypeId::I8, address, Access::aligned(Align::of_bytes(1)));
    rewriter.cast(Cast::ZExt, byte, TypeId::I32)
}

fn compare(rewriter: &mut Rewriter, left: Value, right: Value, length: Value) -> Value {
    let equal = rewriter.null(TypeId::I32);
    let first = rewriter.null(TypeId::I64);
    let before = rewriter.current_block();
    let start = rewriter.new_block();
    let done = rewriter.new_block();
    let is_empty = rewriter.compare(Predicate::Eq, length, first);
    rewriter.branch_if(is_empty, done, start);

    rewriter.enter(start);
    let mut difference = equal;
    do_while(rewriter, first, |rewriter, index| {
        let [left, right] = [left, right].map(|bytes| byte_at(rewriter, bytes, index));
        difference = rewriter.sub(left, right);
        let next = rewriter.binary_with(Binary::Add, index, 1);
        let differs = rewriter.compare(Predicate::Ne, left, right);
        let is_last = rewriter.compare(Predicate::Eq, next, length);
        (next, rewriter.or(differs, is_last))
    });
    let after = rewriter.current_block();
    rewriter.branch(done);

    rewriter.enter(done);
    rewriter.phi(TypeId::I32, &[(equal, before), (difference, after)])
}

fn length_of(rewriter: &mut Rewriter, text: Value) -> Value {
    let mut length = rewriter.null(TypeId::I64);
    do_while(rewriter, length, |rewriter, index| {
        length = index;
        let byte = byte_at(rewriter, text, index);
        (rewriter.binary_with(Binary::Add, index, 1), rewriter.compare_with(Predicate::Eq, byte, 0))
    });
    length
}
