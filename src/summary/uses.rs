//! Finds the globals that one definition refers to and calls.

use hashbrown::HashMap;

use super::Entry;
use super::codes::{FunctionFlags, since};
use crate::ir::*;

bitflags::bitflags! {
    /// The ways in which a definition uses a constant or a global.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    struct Ways: u8 {
        const LOADED = 1;
        const STORED = 1 << 1;
        const OTHER = 1 << 2;
        const CALLED = 1 << 3;
    }
}

/// What is the same for every definition of a module.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The version of summary that is being made.
    pub version: u64,
    /// Whether inline assembly may name a local symbol, which a copy in another module could not reach.
    pub assembly_pins: bool,
    /// Only ThinLTO has a use for variables that are only read or only written.
    pub is_thin: bool,
}

/// Keeps its allocations from one definition to the next.
#[derive(Default)]
pub struct Scanner {
    ways: HashMap<Value, Ways>,
    /// In order of first use.
    globals: Vec<GlobalId>,
    walk: PostOrder<Value>,
    /// The functions whose blocks have their addresses taken.
    addressed: Vec<GlobalId>,
}

pub struct Scanned {
    pub entry: Entry,
    pub addressed: Vec<GlobalId>,
}

impl Scanner {
    pub fn variable(&mut self, module: &Header, id: GlobalId) -> Scanned {
        self.reach(Scope { module, body: None }, module[id].value, Ways::OTHER);
        self.finish(module, Entry { global: id, ..Entry::default() })
    }

    pub fn function(&mut self, module: &Header, body: &Body, rules: Rules) -> Scanned {
        let scope = module.scope_of(body);
        let way_since = |way: Ways, since: u64| if rules.is_thin && rules.version >= since { way } else { Ways::OTHER };
        let loaded = way_since(Ways::LOADED, since::READ_ONLY_REFERENCES);
        let stored = way_since(Ways::STORED, since::WRITE_ONLY_REFERENCES);
        let mut entry = Entry { global: body.function, ..Entry::default() };
        module[body.function].operands().into_iter().for_each(|operand| self.reach(scope, operand, Ways::OTHER));
        for (_, inst) in body.iter() {
            let operands = body.pool.operands(inst.operands);
            let first_way = match inst.op {
                Op::DebugRecord(_) => continue,
                Op::Load(access) if !access.volatile => loaded,
                Op::Store(access) if !access.volatile => stored,
                Op::Call(_)
                    if scope.global(operands[0]).is_some_and(|callee| callee.name.starts_with(b"llvm.dbg.")) =>
                {
                    continue;
                }
                Op::Call(_) => {
                    self.call(scope, operands[0], rules, &mut entry);
                    // Naming the callee is no reference to it, but mentioning it in an expression is.
                    if operands[0].is(Kind::Global) { Ways::empty() } else { Ways::OTHER }
                }
                // Whether a call throws is for the thin link to work out, from the callee.
                Op::Resume | Op::CatchSwitch { has_unwind_block: false } | Op::CleanupRet => {
                    if inst.op != Op::CleanupRet || operands.len() == 1 {
                        entry.traits |= FunctionFlags::MAY_THROW;
                    }
                    Ways::OTHER
                }
                _ => Ways::OTHER,
            };
            entry.instruction_count += 1;
            for (position, &operand) in operands.iter().enumerate() {
                self.reach(scope, operand, if position == 0 { first_way } else { Ways::OTHER });
            }
        }
        let first_exit = body.iter().map(|(_, inst)| inst.op).find(|op| op.is_terminator());
        entry.traits.set(FunctionFlags::IS_UNREACHABLE, first_exit == Some(Op::Unreachable));
        self.finish(module, entry)
    }

    fn call(&mut self, scope: Scope, callee: Value, rules: Rules, entry: &mut Entry) {
        let module = scope.module;
        let is_function = |id: GlobalId| object_behind(module, id).is_some_and(|object| module[object].is_function());
        match scope.global_behind(callee) {
            Some(id) if module[id].is_intrinsic() => {}
            Some(id) if is_function(id) => _ = self.mark(id.into(), Ways::CALLED),
            _ => {
                entry.traits |= FunctionFlags::HAS_UNKNOWN_CALL;
                let is_assembly =
                    scope.constant(callee).is_some_and(|callee| matches!(callee.kind, ConstantKind::Asm(_)));
                entry.is_pinned |= is_assembly && rules.assembly_pins;
                self.reach(scope, callee, Ways::OTHER);
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, scope: Scope, value: Value, way: Ways) {
        if value.is_constant() && scope.constant(value).is_none_or(|constant| !constant.operands.is_empty()) {
            self.descend(scope, value, way);
        }
    }

    fn descend(&mut self, scope: Scope, root: Value, way: Ways) {
        let mut walk = std::mem::take(&mut self.walk);
        walk.start(root);
        walk.run(|value, edges| {
            match scope.constant(value) {
                None if value.is(Kind::Global) => _ = self.mark(value, way),
                Some(constant) if constant.kind == ConstantKind::BlockAddress => {
                    self.addressed.extend(constant.operands[0].global());
                }
                Some(constant) if !constant.operands.is_empty() && self.mark(value, way) => {
                    edges.follow(constant.operands.iter().copied());
                }
                _ => {}
            }
            true
        });
        self.walk = walk;
    }

    /// Returns whether the way is a new one for the value.
    fn mark(&mut self, value: Value, way: Ways) -> bool {
        if way.is_empty() {
            return false;
        }
        let ways = self.ways.entry(value).or_default();
        let before = std::mem::replace(ways, *ways | way);
        self.globals.extend(value.global().filter(|_| before.is_empty()));
        !before.contains(way)
    }

    fn finish(&mut self, module: &Header, mut entry: Entry) -> Scanned {
        let (mut read_only, mut write_only) = (Vec::new(), Vec::new());
        for id in self.globals.drain(..) {
            let ways = self.ways[&Value::from(id)];
            entry.calls.extend(ways.contains(Ways::CALLED).then_some(id));
            match ways - Ways::CALLED {
                ways if ways.is_empty() => {}
                // An ifunc has no entry of its own, so a local one is never promoted.
                _ if module[id].kind == GlobalKind::IFunc && module[id].linkage.is_local() => entry.is_pinned = true,
                Ways::LOADED => read_only.push(id),
                Ways::STORED => write_only.push(id),
                _ => entry.references.push(id),
            }
        }
        (entry.read_only_count, entry.write_only_count) = (read_only.len(), write_only.len());
        entry.references.extend(read_only.into_iter().chain(write_only));
        // Clearing costs as much as the table has room for, which one huge function must not make everyone pay.
        let used = self.ways.len();
        self.ways.clear();
        self.ways.shrink_to(8 * used.max(64));
        entry.is_pinned |= !self.addressed.is_empty();
        Scanned { entry, addressed: std::mem::take(&mut self.addressed) }
    }
}

/// The global that an alias or an ifunc is defined by, through any casts and offsets.
pub fn next_behind(module: &Header, id: GlobalId) -> Option<GlobalId> {
    let (mut walk, mut seen, mut found) = (PostOrder::from(module[id].value), hashbrown::HashSet::new(), None);
    walk.run(|value, edges| {
        found = found.or(value.global());
        if found.is_none() && seen.insert(value) {
            edges.follow(Scope { module, body: None }.operands(value).iter().copied());
        }
        true
    });
    found
}

/// A global, and then what it stands for as long as it is an alias. A circle of aliases, which is ill-formed, is cut.
pub fn alias_chain(module: &Header, id: GlobalId) -> impl Iterator<Item = GlobalId> {
    let next = |&id: &GlobalId| (module[id].kind == GlobalKind::Alias).then(|| next_behind(module, id))?;
    std::iter::successors(Some(id), next).take(crate::limits::ALIAS_CHAIN)
}

/// The variable, function or ifunc that a global is or stands for.
#[inline]
pub fn object_behind(module: &Header, id: GlobalId) -> Option<GlobalId> {
    alias_chain(module, id).find(|&id| module[id].kind != GlobalKind::Alias)
}
