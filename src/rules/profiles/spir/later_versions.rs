//! Programs that were built as OpenCL C 2.0 or 3.0. Most use nothing of those but generic pointers.

use bstr::ByteSlice;

use super::is_spir;
use crate::driver::prelude::*;
use crate::passes::generic_pointers;
use crate::passes::opencl_names::Builtin;

pub static RULES: &[Rule] = &[
    Rule {
        id: "spir-opencl-version",
        kind: BackEnd,
        applies: other("OpenCL C 2.0 or later").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The module says 1.2. What that version has no counterpart for is refused: variables in global memory, \
              images that are both read and written, C11's atomics, pipes, blocks and functions on whole groups.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Header { stage: Stage::Input, when: Once(is_for_opencl_2), fix: Some(claim_opencl_1) }],
    },
    Rule {
        id: "spir-generic-pointers",
        kind: Verifier,
        applies: other("generic pointers").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each gets the address space that it was cast from, and a function is copied for each that it is called \
              with. One that could point into several is refused.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: generic_pointers::resolve }],
    },
];

const VERSION: &str = "opencl.ocl.version";
const GLOBAL_ADDRESS_SPACE: u32 = 1;

/// How the names of the functions that OpenCL 2.0 added begin.
const LATER_FUNCTIONS: [&str; 17] = [
    "atomic_compare_exchange_",
    "atomic_exchange",
    "atomic_fetch_",
    "atomic_flag_",
    "atomic_init",
    "atomic_load",
    "atomic_store",
    "atomic_work_item_fence",
    "ctz",
    "enqueue_marker",
    "get_default_queue",
    "get_fence",
    "get_global_linear_id",
    "get_local_linear_id",
    "ndrange_",
    "work_group_",
    "create_user_event",
];
/// Clang gives these no mangling.
const LATER_RUNTIME: [&str; 7] =
    ["__enqueue_kernel", "__get_kernel_", "__read_pipe", "__write_pipe", "__reserve_", "__commit_", "__get_pipe_"];

fn is_for_opencl_2(query: &Query, header: &Header) -> bool {
    let major_version = |&version: &Value| query.wrapped_unsigned(*query.tuple(version).first()?);
    header.named_list(VERSION).iter().any(|version| major_version(version) > Some(1))
}

fn claim_opencl_1(rewriter: &mut HeaderRewriter) -> bool {
    rewriter.named_lists.retain(|list| list.name != VERSION);
    for (id, global) in rewriter.header.iter_globals() {
        if let Some(what) = later_construct(&rewriter.header.types, global) {
            rewriter.log.place = Some(id);
            rewriter.log.refuse(Subject::other(format!("{what}, which OpenCL 1.2 does not have,")));
        }
    }
    rewriter.log.place = None;
    true
}

fn later_construct(types: &Types, global: &Global) -> Option<String> {
    if !global.is_function() {
        let is_global_memory =
            global.address_space(types) == GLOBAL_ADDRESS_SPACE && !global.name.starts_with(b"llvm.");
        return is_global_memory.then(|| "a variable in global memory".into());
    }
    let name = Builtin::plain_name(&global.name).filter(|_| global.is_declaration());
    let is_later = match name {
        // With its flags alone, it is `barrier`.
        Some("work_group_barrier") => !global.name.ends_with(b"barrierj"),
        Some(_) if global.name.contains_str("ocl_image") && global.name.contains_str("_rw") => {
            return Some("a `read_write` image".into());
        }
        Some(name) => LATER_FUNCTIONS.iter().any(|start| name.starts_with(start)),
        None => global.is_declaration() && LATER_RUNTIME.iter().any(|start| global.name.starts_with(start.as_bytes())),
    };
    is_later.then(|| format!("`{}`", name.map_or(global.name.to_str_lossy(), Into::into)))
}
