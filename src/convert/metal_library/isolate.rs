//! Cuts a module down to one of its entry points, as Apple's linker does.
//!
//! The driver compiles all of a function's module, and counts all its threadgroup variables against the limit.

use hashbrown::HashSet;

use crate::air::{ENTRY_LISTS, Entry};
use crate::ir::{Body, Build, GlobalId, Kind, Module, Value};

pub fn isolate(module: &Module, entry: Entry) -> Module {
    let mut header = module.header.clone();
    header.named_lists.retain(|list| !ENTRY_LISTS.iter().any(|&own| list.name == own && own != entry.list));
    *header.named_list_mut(entry.list) = vec![entry.node];

    // Static initializers hang on `llvm.global_ctors`, and constant samplers on named metadata.
    let special = header.select_globals(|global| global.name.starts_with(b"llvm.") && !global.is_function());
    let mut pending: Vec<Value> = special.into_iter().map(Value::from).collect();
    pending.extend(header.named_lists.iter().flat_map(|list| &list.nodes));
    let mut needed = HashSet::new();
    while let Some(value) = pending.pop() {
        if !matches!(value.kind(), Kind::Global | Kind::Constant | Kind::Node) || !needed.insert(value) {
            continue;
        }
        let Some(id) = value.global() else {
            pending.extend(module.scope().operands(value));
            continue;
        };
        pending.extend(module[id].operands());
        pending.extend(module[id].attachments.iter().map(|attachment| attachment.node));
        pending.extend(module.body_of(id).into_iter().flat_map(mentions));
    }

    for (id, global) in (0..).map(GlobalId).zip(&mut header.globals) {
        global.removed |= !needed.contains(&Value::from(id));
    }
    let bodies = module.bodies.iter().filter(|body| !header[body.function].removed).cloned().collect();
    Module { header, bodies }
}

fn mentions(body: &Body) -> impl Iterator<Item = Value> {
    let attachments = body.attachments().iter().chain(body.inst_attachments().iter().map(|(_, own)| own));
    let scopes = body.locations().iter().flat_map(|location| [location.scope, location.inlined_at]);
    body.pool.all_operands().iter().copied().chain(attachments.map(|attachment| attachment.node)).chain(scopes)
}
