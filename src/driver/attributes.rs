//! Runs the hooks on attributes. Sets are interned, so each is rewritten once, however many calls have it.

use bstr::{BStr, BString};
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::hook::Condition;
use super::query::Context;
use super::{Log, Query};
use crate::ir::*;
use crate::version::Attr;

/// The attributes of a function, of its result or of one parameter.
pub struct AttributeSet {
    /// Every parameter after the second counts as the third.
    pub slot: Slot,
    pub attributes: Vec<Attribute>,
}

impl AttributeSet {
    pub fn has(&self, kind: Attr) -> bool {
        self.get(kind).is_some()
    }

    pub fn get(&self, kind: Attr) -> Option<&Payload> {
        self.attributes.iter().find_map(|attribute| match attribute {
            Attribute::Known(own, payload) if *own == kind => Some(payload),
            _ => None,
        })
    }

    /// The value of a string attribute.
    pub fn text(&self, key: &str) -> Option<&BStr> {
        self.attributes.iter().find_map(|attribute| match attribute {
            Attribute::Text(own, value) if own == key => Some(value.as_ref()),
            _ => None,
        })
    }

    pub fn take(&mut self, kind: Attr) -> Option<Payload> {
        match self.attributes.remove(self.attributes.iter().position(|attribute| attribute.is(kind))?) {
            Attribute::Known(_, payload) => Some(payload),
            Attribute::Text(..) => None,
        }
    }

    pub fn take_text(&mut self, key: &str) -> Option<BString> {
        match self.attributes.remove(self.attributes.iter().position(|attribute| attribute.is_text(key))?) {
            Attribute::Text(_, value) => Some(value),
            Attribute::Known(..) => None,
        }
    }

    pub fn has_text(&self, key: &str, value: &str) -> bool {
        self.text(key).is_some_and(|own| own == value)
    }

    pub fn number(&self, kind: Attr) -> Option<u64> {
        match self.get(kind)? {
            Payload::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Changes an attribute that the set has.
    pub fn set(&mut self, kind: Attr, payload: Payload) {
        if let Some(attribute) = self.attributes.iter_mut().find(|attribute| attribute.is(kind)) {
            *attribute = Attribute::Known(kind, payload);
        }
    }

    /// Adds a string attribute, in place of any with that key.
    pub fn set_text(&mut self, key: &str, value: impl Into<BString>) {
        self.take_text(key);
        self.push(Attribute::Text(key.into(), value.into()));
    }

    pub fn push(&mut self, attribute: Attribute) {
        self.attributes.push(attribute);
    }
}

/// What becomes of each list of attributes, and what each use of it has to log.
#[derive(Default)]
pub(super) struct Rewritten {
    /// By list, if it has been rewritten: the result, and its sets' positions in `logs`.
    lists: Vec<Option<(Attributes, SmallVec<[u32; 4]>)>>,
    sets: HashMap<(Slot, SetId), (SetId, Option<u32>)>,
    /// One for each set that had something to log.
    logs: Vec<Log>,
}

/// For each list, how often it is used and in which global first.
#[derive(Default)]
pub(super) struct Uses(Vec<(u64, GlobalId)>);

impl Rewritten {
    /// Rewrites a list unless that has been done, and returns the result.
    pub fn add(&mut self, list: Attributes, header: &Header, context: &Context) -> Attributes {
        if let Some(done) = self.get(list) {
            return done;
        }
        let table = &header.attributes;
        let query = context.query(header.scope());
        let mut new_sets = Vec::with_capacity(table.list(list).len());
        let mut logs = SmallVec::new();
        for &(slot, set) in table.list(list) {
            let role = if slot == Slot::FUNCTION { slot } else { slot.min(Slot::parameter(2)) };
            let (new_set, log) = *self.sets.entry((role, set)).or_insert_with(|| {
                let mut own = AttributeSet { slot: role, attributes: table.set(set).to_vec() };
                let log = offer(&mut own, &query, context);
                let position = (!log.is_empty()).then_some(self.logs.len() as u32);
                self.logs.extend(position.map(|_| log));
                (if own.attributes == table.set(set) { set } else { table.intern_set(own.attributes) }, position)
            });
            new_sets.push((slot, new_set));
            logs.extend(log);
        }
        let new_list = if new_sets == table.list(list) { list } else { table.intern_list(new_sets) };
        if self.lists.len() <= list.index() {
            self.lists.resize(list.index() + 1, None);
        }
        self.lists[list.index()] = Some((new_list, logs));
        new_list
    }

    #[inline]
    pub fn get(&self, list: Attributes) -> Option<Attributes> {
        self.lists.get(list.index())?.as_ref().map(|&(new_list, _)| new_list)
    }

    pub fn apply_to_globals(&mut self, header: &mut Header, context: &Context, uses: &mut Uses) {
        for id in header.select_globals(|_| true) {
            let list = header[id].attributes;
            // A reader gives an intrinsic the attributes of its own table, whatever the file says.
            if !header[id].is_intrinsic() {
                uses.add(list.index(), 1, id);
            }
            header[id].attributes = self.add(list, header, context);
        }
    }

    /// Their lists must have been [added](Self::add).
    pub fn apply_to_calls(&self, body: &mut Body, uses: &mut Uses) {
        let function = body.function;
        body.edit_insts(|body, id| {
            if let Op::Call(call) = &mut body[id].op {
                uses.add(call.attributes.index(), 1, function);
                call.attributes = self.get(call.attributes).expect("the driver adds the lists of a body first");
            }
        });
    }

    pub fn log(&self, uses: &Uses, log: &mut Log) {
        let mut by_set = Uses::default();
        for (list, &(count, place)) in self.lists.iter().zip(&uses.0) {
            for &own in list.iter().flat_map(|(_, logs)| logs) {
                by_set.add(own as usize, count, place);
            }
        }
        for (own, (count, place)) in self.logs.iter().zip(by_set.0).filter(|(_, (count, _))| *count != 0) {
            log.place = Some(place);
            log.repeat(own, count);
        }
    }
}

impl Uses {
    #[inline]
    fn add(&mut self, list: usize, count: u64, place: GlobalId) {
        if self.0.len() <= list {
            self.0.resize(list + 1, (0, GlobalId(u32::MAX)));
        }
        let (total, first) = &mut self.0[list];
        *total += count;
        *first = place.min(*first);
    }

    pub fn merge(&mut self, other: &Self) {
        for (list, &(count, place)) in other.0.iter().enumerate() {
            self.add(list, count, place);
        }
    }
}

/// Fixes a set, and then checks it.
fn offer(set: &mut AttributeSet, query: &Query, context: &Context) -> Log {
    let mut log = Log::short(context.conversion);
    for hook in &context.selection.fixing.attributes {
        // A family's fix takes one member at a time.
        let turns = if hook.when.is_translation() { 1 } else { set.attributes.len() };
        for _ in 0..turns {
            let Some(subject) = hook.when.ask(query, set) else { break };
            let outer = log.begin(hook.rule, subject);
            let is_fixed = hook.fix.is_some_and(|fix| fix(query, set, &mut log));
            log.end(hook, is_fixed, outer);
            if !is_fixed {
                break;
            }
        }
    }
    for hook in &context.selection.checking.attributes {
        if let Some(subject) = hook.when.ask(query, set) {
            log.breach(hook.rule, subject);
        }
    }
    log
}
