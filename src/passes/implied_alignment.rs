//! States the alignment that an access, a slot or a variable takes from its type, where the target would take another.

use hashbrown::HashMap;

use crate::driver::prelude::*;

/// `new` is the target's layout. A type that `is_replaced` is about to lose its alignment to a packed twin.
pub fn state(rewriter: &mut HeaderRewriter, new: &DataLayout, is_replaced: impl Fn(TypeId) -> bool) {
    let old = &rewriter.conversion.source_layout;
    let types = &rewriter.types;
    let mut old_extents = HashMap::new();
    let mut new_extents = HashMap::new();
    // By type: what an access implies, and what a slot or a definition gets.
    let mut implied = HashMap::new();
    for ty in types.ids() {
        let Some(extent) = old.extent(types, ty, &mut old_extents) else { continue };
        if is_replaced(ty) || new.extent(types, ty, &mut new_extents).is_some_and(|own| own.align != extent.align) {
            let preferred = old.preferred_alignment(types, ty, &mut old_extents).unwrap_or(extent.align);
            implied.insert(ty, [extent.align, preferred].map(Align::of_bytes));
        }
    }

    let is_implied = |global: &Global| {
        global.kind == GlobalKind::Variable
            && global.align == Align::NATURAL
            && implied.contains_key(&global.value_type)
    };
    for id in rewriter.select_globals(is_implied) {
        let [needed, preferred] = implied[&rewriter[id].value_type];
        rewriter[id].align = if rewriter[id].is_declaration() { needed } else { preferred };
        rewriter.log.note();
    }
    rewriter.rewrite_bodies(|rewriter| {
        let may_be_implied = |inst: &Inst| match inst.op {
            Op::Alloca(Alloca { align, .. }) | Op::Load(Access { align, .. }) | Op::Store(Access { align, .. }) => {
                align == Align::NATURAL
            }
            _ => false,
        };
        let unstated: Vec<_> =
            rewriter.body.iter().filter(|(_, inst)| may_be_implied(inst)).map(|(id, _)| id).collect();
        for id in unstated {
            let accessed =
                rewriter.body.instruction(id).as_memory_access(rewriter.scope()).map(|view| view.accessed_type);
            let (align, stated) = match &mut rewriter.editor.body[id].op {
                Op::Alloca(alloca) => (&mut alloca.align, implied.get(&alloca.ty).map(|&[_, preferred]| preferred)),
                Op::Load(access) | Op::Store(access) => {
                    (&mut access.align, accessed.and_then(|ty| implied.get(&ty)).map(|&[needed, _]| needed))
                }
                _ => continue,
            };
            if let Some(stated) = stated {
                *align = stated;
                rewriter.log.note();
            }
        }
    });
}
