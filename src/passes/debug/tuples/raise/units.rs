//! Has the compile units list the nodes that their tuples left to named metadata, or to nothing.

use hashbrown::{HashMap, HashSet};

use super::super::UNIT_LISTS;
use super::nodes::Raising;
use crate::driver::prelude::*;

impl Raising {
    /// In 2.9 a tuple's file leads to its unit. Later the unit lists the tuple, and this is only the last resort.
    pub fn unit_of(&self, tuple: Value) -> Value {
        let follow =
            |tuple: Value, field: Field| self.descriptor(tuple).map_or(Value::NONE, |own| own.reference(field));
        let file = follow(tuple, Field::File);
        [file, follow(file, Field::Unit)].into_iter().find(|unit| self.units.contains(unit)).unwrap_or(self.units[0])
    }

    pub fn add_to_unit(&mut self, header: &mut Header, tuple: Value, field: Field) {
        let node = self.node_in(header, tuple, DebugKind::CompileUnit, field);
        // A definition lists itself.
        if node.is_some() && field != Field::Subprograms {
            self.additions.push((node, field, self.unit_of(tuple)));
        }
    }

    /// Has a unit list each of the additions that none does yet.
    pub fn complete_units(&mut self, header: &mut Header) {
        self.additions.sort_by_key(|&(node, ..)| node);
        for (_, field) in UNIT_LISTS {
            let list = |unit: &Value| header.scope().tuple(header.scope().reference(self.nodes[unit], field)).to_vec();
            let mut lists: HashMap<_, _> = self.units.iter().map(|unit| (*unit, list(unit))).collect();
            let mut listed: HashSet<_> = lists.values().flatten().copied().collect();
            for &(node, _, unit) in self.additions.iter().filter(|&&(node, own, _)| own == field && listed.insert(node))
            {
                lists.entry(unit).or_default().push(node);
            }
            for unit in self.units.iter().filter(|&unit| !lists[unit].is_empty()) {
                let list = header.tuple(&lists[unit]);
                header.pool.set_reference(self.nodes[unit], field, list);
            }
        }
    }
}
