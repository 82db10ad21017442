//! Which definitions are in every program that a module is linked into.

use fixedbitset::FixedBitSet;
use hashbrown::{HashMap, HashSet};

use crate::driver::prelude::*;

/// The globals that a linker has to keep, and all that they refer to. It may discard the others if nothing uses them.
pub fn retained(rewriter: &HeaderRewriter) -> HashSet<GlobalId> {
    let header: &Header = rewriter;
    let is_in_header = |value: &Value| value.is(Kind::Global) || value.is(Kind::Constant);
    let mentions = |_: &Query, body: &Body| {
        let of_instructions = body.order().iter().map(|&id| body.operands(id));
        let of_constants = body.pool.constants().map(|(_, constant)| constant.operands);
        let mut mentioned = Vec::new();
        for operands in of_instructions.chain(of_constants) {
            mentioned.extend(operands.iter().copied().filter(is_in_header));
        }
        (body.function, mentioned)
    };
    let mentions: HashMap<_, _> = rewriter.survey(mentions).into_iter().collect();
    // A comdat is kept or discarded whole.
    let mut comdats = HashMap::<u32, Vec<Value>>::new();
    for (id, comdat) in header.iter_globals().filter_map(|(id, global)| Some((id, global.comdat?))) {
        comdats.entry(comdat).or_default().push(id.into());
    }

    let roots = header.select_globals(|global| !global.is_declaration() && !is_discardable(global.linkage));
    let mut pending: Vec<Value> = roots.into_iter().map(Value::from).collect();
    let mut reached_globals = FixedBitSet::with_capacity(header.globals.len());
    let mut reached_constants = FixedBitSet::with_capacity(header.pool.constant_count());
    while let Some(value) = pending.pop() {
        let reached = if value.is(Kind::Global) { &mut reached_globals } else { &mut reached_constants };
        if !is_in_header(&value) || reached.put(value.index()) {
            continue;
        }
        if let Some(id) = value.global() {
            pending.extend(header[id].operands());
            pending.extend(mentions.get(&id).into_iter().flatten());
            pending.extend(header[id].comdat.and_then(|comdat| comdats.remove(&comdat)).into_iter().flatten());
        } else {
            pending.extend(header.scope().operands(value));
        }
    }
    reached_globals.ones().map(|index| GlobalId(index as u32)).collect()
}

/// As `GlobalValue::isDiscardableIfUnused` has it.
fn is_discardable(linkage: Linkage) -> bool {
    use Linkage::*;
    linkage.is_local() || matches!(linkage, Linkonce | LinkonceOdr | LinkonceOdrAutoHide | AvailableExternally)
}
