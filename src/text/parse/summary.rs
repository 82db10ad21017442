//! The summary of a module, for link-time optimization. Only what cannot be worked out again is taken from it.

use hashbrown::HashMap;

use super::entries::{Entries, Item};
use super::lexer::Name;
use crate::error::Result;
use crate::ir::{Build, GlobalId, Module};
use crate::summary::{Facts, codes};
use crate::version::keywords;

struct Reader<'a, 'r> {
    globals: &'r HashMap<Name<'a>, GlobalId>,
    entries: &'r Entries<'a>,
    facts: Facts,
}

pub fn facts<'a>(module: &Module, globals: &HashMap<Name<'a>, GlobalId>, entries: &Entries<'a>) -> Result<Facts> {
    if let Some((_, second)) = entries.labelled("module").nth(1) {
        return Err(second.expected("the summary of this module alone"));
    }
    let scope = module.scope();
    let is_thin = scope.module_flag("ThinLTO").and_then(|flag| scope.wrapped_unsigned(flag[2])) != Some(0);
    let mut reader = Reader { globals, entries, facts: Facts::new(is_thin) };
    // A summary that has no flags for them says nothing of split units. Later ones leave out flags that are zero.
    if module.origin.release().values().summary_version >= codes::since::FLAGS {
        reader.facts.flags = 0;
    }
    for (_, entry) in &entries.all {
        match (entry.label, reader.global_named(entry)) {
            (b"flags", _) => reader.facts.flags = entry.value()?,
            (b"typeidCompatibleVTable", _) => {
                let tables = reader.globals_at_offsets(entry.list("summary"))?;
                reader.facts.compatible_tables.push((entry.field("name")?.text.as_ref().into(), tables));
            }
            (b"gv", Some(global)) => {
                for summary in entry.summaries() {
                    reader.facts.assembly_locals.extend(module[global].is_declaration().then_some(global));
                    reader.definition(global, summary)?;
                }
            }
            _ => {}
        }
    }
    Ok(reader.facts)
}

impl Reader<'_, '_> {
    fn global_named(&self, entry: &Item) -> Option<GlobalId> {
        self.globals.get(&Name::Text(entry.get("name")?.text.to_vec().into())).copied()
    }

    fn global(&self, reference: &Item) -> Option<GlobalId> {
        self.global_named(self.entries.behind(reference)?)
    }

    /// Each pair has a global and an offset, in either order.
    fn globals_at_offsets(&self, pairs: &[Item]) -> Result<Vec<(GlobalId, u64)>> {
        let read = |pair: &Item| match pair.items.iter().find_map(|item| self.global(item)) {
            Some(global) => Ok((global, pair.number("offset")?)),
            None => Err(pair.expected("the entry of one of the module's globals in this")),
        };
        pairs.iter().map(read).collect()
    }

    fn definition(&mut self, global: GlobalId, summary: &Item) -> Result<()> {
        let functions = self.globals_at_offsets(summary.list("vTableFuncs"))?;
        if !functions.is_empty() {
            self.facts.virtual_functions.insert(global, functions);
        }
        for call in summary.list("calls") {
            let hotness = call.get("hotness").and_then(|word| keywords::HOTNESS.find(&word.text));
            match (self.global(call.field("callee")?), hotness) {
                (Some(callee), Some(hotness)) => _ = self.facts.hotness.insert((global, callee), hotness.number),
                (None, _) => self.facts.lose(Facts::CALL_TARGETS),
                _ => {}
            }
            if call.get("relbf").is_some() {
                self.facts.lose(Facts::FREQUENCIES);
            }
        }
        for (label, hint) in
            [("params", Facts::STACK_SAFETY), ("allocs", Facts::MEMORY_PROFILE), ("callsites", Facts::MEMORY_PROFILE)]
        {
            if summary.get(label).is_some() {
                self.facts.lose(hint);
            }
        }
        let uses = self.entries.type_uses(summary)?;
        if !uses.is_empty() {
            self.facts.type_uses.insert(global, uses);
        }
        Ok(())
    }
}
