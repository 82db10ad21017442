//! Removes all debug info.

use crate::driver::prelude::*;

/// Returns whether there was any.
pub fn strip(rewriter: &mut HeaderRewriter) -> bool {
    let list_count = rewriter.named_lists.len();
    rewriter.named_lists.retain(|list| !list.name.starts_with(b"llvm.dbg."));
    let had_lists = rewriter.named_lists.len() != list_count;
    for id in rewriter.select_globals(|global| global.is_intrinsic() && global.name.starts_with(b"llvm.dbg.")) {
        rewriter[id].removed = true;
    }
    let kind = rewriter.metadata_kind("dbg");
    let had_locations = rewriter.rewrite_bodies(|rewriter| strip_body(&mut rewriter.editor, kind)).contains(&true);
    strip_header(rewriter.header);
    if had_lists || had_locations {
        rewriter.remove_module_flag("Debug Info Version");
    }
    had_lists || had_locations
}

fn strip_body(editor: &mut Editor, kind: Option<u32>) -> bool {
    let header = editor.module;
    let removed = editor.body.retain_insts(|body, id| match body[id].op {
        Op::DebugRecord(_) => false,
        op @ Op::Call(_) if !op.is_terminator() && body[id].ty == TypeId::VOID => {
            !body.operands(id)[0].global().is_some_and(|callee| header[callee].removed)
        }
        _ => true,
    });
    let had_any = removed != 0 || !editor.body.locations().is_empty();
    editor.body.clear_locations();
    editor.body.retain_attachments(|body, _, attachment| {
        Some(attachment.kind) != kind && header.scope_of(body).debug_kind(attachment.node).is_none()
    });
    remove_from_tuples(editor);
    had_any
}

fn strip_header(header: &mut Header) {
    remove_from_tuples(header);
    let is_plain = |node: Value| !matches!(header.pool.node_kind(node), NodeKind::Debug(_));
    for global in &mut header.globals {
        global.attachments.retain(|attachment| is_plain(attachment.node));
    }
    for list in &mut header.named_lists {
        list.nodes.retain(|&node| is_plain(node));
    }
}

/// A loop's metadata, for one, lists the loop's locations among its hints.
fn remove_from_tuples(builder: &mut impl Build) {
    for node in builder.pool().node_ids() {
        let scope = builder.scope();
        let is_plain = |operand: &Value| scope.debug_kind(*operand).is_none();
        if !scope.tuple(node).iter().all(is_plain) {
            let rest: Vec<_> = scope.tuple(node).iter().copied().filter(is_plain).collect();
            builder.pool().set_operands(node, &rest);
        }
    }
}
