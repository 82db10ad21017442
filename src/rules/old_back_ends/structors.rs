//! The order of constructors and destructors.

use crate::driver::prelude::*;
use crate::passes::structors::{self, TABLES};

pub static RULES: &[Rule] = &[Rule {
    id: "structor-priorities",
    kind: BackEnd,
    applies: loses(Feature::StructorPriorities),
    machines: Machines::All,
    treatment: Treatment::Lost,
    why: "One new function calls the module's own in the order of their priorities. These back ends put all in one \
          section, so the order among modules is the linker's.",
    evidence: "AsmPrinter.cpp, `EmitXXStructorList`",
    hooks: &[Hook::Global {
        when: If(has_priority),
        fix: Some(|rewriter, table| call_in_order(rewriter, table).is_some()),
    }],
}];

const DEFAULT_PRIORITY: u64 = 65535;

fn has_priority(query: &Query, global: &Global) -> bool {
    let priority = |&entry: &Value| query.unsigned(*query.operands(entry).first()?);
    TABLES.iter().any(|name| global.name == *name)
        && query.operands(global.value).iter().filter_map(priority).any(|own| own != DEFAULT_PRIORITY)
}

fn call_in_order(rewriter: &mut HeaderRewriter, table: GlobalId) -> Option<()> {
    let (fields, mut entries) = structors::read(rewriter.header, table)?;
    let scope = rewriter.scope();
    // A null function ends the table.
    let is_null = |entry: &Vec<Value>| scope.constant(entry[1]).is_some_and(|own| own.kind == ConstantKind::Null);
    entries.truncate(entries.iter().position(is_null).unwrap_or(entries.len()));
    entries.sort_by_key(|entry| scope.unsigned(entry[0]));
    let is_destructors = rewriter[table].name == TABLES[1];
    if is_destructors {
        entries.reverse();
    }
    let name = if is_destructors { "bcshift.destruct" } else { "bcshift.construct" };
    let function = structors::add_function(rewriter, name, |editor| {
        let signature = editor.types().function(TypeId::VOID, &[], false);
        for entry in &entries {
            let callee = editor.pointing_to(entry[1], signature);
            editor.call(callee, signature, &[]);
        }
    });
    let mut entry: Vec<_> = fields.iter().map(|&ty| rewriter.null(ty)).collect();
    entry[..2].copy_from_slice(&[rewriter.int(fields[0], DEFAULT_PRIORITY as i64), function.into()]);
    structors::write(rewriter.header, table, &fields, &[entry]);
    Some(())
}
