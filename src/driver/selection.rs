//! Picks the rules for a conversion, and indexes their hooks by what they look at.

use strum::EnumCount;

use super::hook::*;
use super::{AttributeSet, Conversion, HeaderRewriter, Log, PoolRewriter, Query, Rewriter, Rule, RuleIndex, Treatment};
use crate::ir::{Flags, GlobalId, InstId, NodeKind, Opcode, Operation, Usage, Value};
use crate::version::DebugKind;

pub struct Selection {
    pub(super) rules: Vec<&'static Rule>,
    /// The translations, and the constraints that have a fix.
    pub(super) fixing: Hooks,
    /// Every constraint.
    pub(super) checking: Hooks,
    /// What runs on the header, in order.
    pub(super) header_steps: Vec<(Stage, HeaderStep)>,
    pub(super) body_passes: Vec<(Moment, RuleIndex, BodyPass)>,
    pub(super) usage_checks: Vec<(RuleIndex, UsageCheck)>,
}

type BodyPass = fn(&mut Rewriter);
type UsageCheck = fn(&Query, &Usage, &mut Log);

pub enum HeaderStep {
    Pass(RuleIndex, fn(&mut HeaderRewriter)),
    Header(HeaderHook),
    /// Neighbouring hooks share one loop over the globals.
    Globals(Vec<GlobalHook>),
}

/// A hook of a selected rule.
pub struct Selected<C: Condition, F> {
    pub rule: RuleIndex,
    /// Its place among all hooks. What a fix has changed goes on to the later ones.
    pub order: usize,
    pub when: &'static C,
    pub fix: Option<F>,
}

impl<C: Condition, F: Copy> Clone for Selected<C, F> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

pub type HeaderHook = Selected<OnHeader, fn(&mut HeaderRewriter) -> bool>;
pub type GlobalHook = Selected<OnGlobal, fn(&mut HeaderRewriter, GlobalId) -> bool>;
pub type AttributeHook = Selected<OnAttributes, fn(&Query, &mut AttributeSet, &mut Log) -> bool>;
pub type AttachmentHook = Selected<OnAttachment, fn(&mut PoolRewriter, Attached) -> Repair>;
pub type PoolHook<C> = Selected<C, fn(&mut PoolRewriter, Value) -> bool>;

pub type InstructionHook = Selected<OnInstruction, fn(&mut Rewriter, InstId) -> Repair>;
pub type CallHook = Selected<OnCall, fn(&mut Rewriter, &CallSite) -> Repair>;
pub type BodyHook = Selected<OnBody, fn(&mut Rewriter) -> bool>;
type KindFilter = fn(&Query, &[u8]) -> bool;

pub struct FlagHook {
    opcodes: &'static [Opcode],
    pub flags: Flags,
    pub hook: Selected<OnOperation, ()>,
}

impl FlagHook {
    #[inline]
    pub fn watches(&self, operation: Operation) -> bool {
        operation.flags.intersects(self.flags)
            && (self.opcodes.is_empty() || self.opcodes.contains(&Opcode::of(operation.op)))
    }
}

const PLAIN_NODE_KINDS: usize = 5;

#[inline]
pub fn node_index(kind: NodeKind) -> usize {
    match kind {
        NodeKind::String => 0,
        NodeKind::Value => 1,
        NodeKind::Tuple => 2,
        NodeKind::LocalTuple => 3,
        NodeKind::ArgumentList => 4,
        NodeKind::Debug(kind) => PLAIN_NODE_KINDS + kind as usize,
    }
}

pub struct Hooks {
    pub header: Vec<HeaderHook>,
    pub globals: Vec<GlobalHook>,
    pub types: Vec<Selected<OnType, ()>>,
    pub attributes: Vec<AttributeHook>,
    pub attachments: Vec<(KindFilter, AttachmentHook)>,
    pub nodes: [Vec<PoolHook<OnNode>>; PLAIN_NODE_KINDS + DebugKind::COUNT],
    pub constants: [Vec<PoolHook<OnConstant>>; ConstantClass::COUNT],
    pub flags: Vec<FlagHook>,
    /// By opcode, the flags that any hook is about.
    pub watched_flags: [Flags; Opcode::COUNT],
    pub instructions: [Vec<InstructionHook>; Opcode::COUNT],
    pub calls: Vec<(&'static Callees, CallHook)>,
    pub bodies: Vec<BodyHook>,
}

impl Selection {
    pub fn new(conversion: &Conversion, rules: impl Iterator<Item = &'static Rule>) -> Self {
        let rules: Vec<_> = rules.filter(|rule| rule.is_selected(conversion)).collect();
        let mut selection = Self {
            rules: Vec::new(),
            fixing: Hooks::new(),
            checking: Hooks::new(),
            header_steps: Vec::new(),
            body_passes: Vec::new(),
            usage_checks: Vec::new(),
        };
        let mut order = 0;
        for (index, rule) in rules.iter().enumerate() {
            let may_fix = !matches!(rule.treatment, Treatment::RefusedUnlessAllowed(_)) || conversion.allows(rule.id);
            for hook in rule.hooks {
                order += 1;
                let place = Place { rule: RuleIndex(index as u16), order, may_fix };
                selection.add_step(hook, place);
                let kinds = if let Hook::Node { kinds, .. } = hook { kinds.members(conversion) } else { Vec::new() };
                selection.fixing.add(hook, &kinds, place, Purpose::Fixing);
                selection.checking.add(hook, &kinds, place, Purpose::Checking);
            }
        }
        Self { rules, ..selection }
    }

    fn add_step(&mut self, hook: &'static Hook, place: Place) {
        match hook {
            Hook::Pass { stage, run } if place.may_fix => {
                self.header_steps.push((*stage, HeaderStep::Pass(place.rule, *run)));
            }
            Hook::Header { stage, when, fix } => {
                let selected = place.select(Purpose::Fixing, when, *fix);
                self.header_steps.extend(selected.map(|selected| (*stage, HeaderStep::Header(selected))));
            }
            Hook::Global { when, fix } => {
                match (place.select(Purpose::Fixing, when, *fix), self.header_steps.last_mut()) {
                    (Some(selected), Some((_, HeaderStep::Globals(neighbours)))) => neighbours.push(selected),
                    (Some(selected), _) => self.header_steps.push((Stage::Input, HeaderStep::Globals(vec![selected]))),
                    (None, _) => {}
                }
            }
            Hook::BodyPass { moment, run } if place.may_fix => self.body_passes.push((*moment, place.rule, *run)),
            Hook::Usage { check } => self.usage_checks.push((place.rule, *check)),
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
enum Purpose {
    Fixing,
    Checking,
}

#[derive(Clone, Copy)]
struct Place {
    rule: RuleIndex,
    order: usize,
    may_fix: bool,
}

impl Place {
    fn select<C: Condition, F>(self, purpose: Purpose, when: &'static C, fix: Option<F>) -> Option<Selected<C, F>> {
        let fix = fix.filter(|_| self.may_fix);
        let is_wanted = match purpose {
            Purpose::Fixing => fix.is_some() || when.is_translation(),
            Purpose::Checking => !when.is_translation(),
        };
        is_wanted.then_some(Selected { rule: self.rule, order: self.order, when, fix })
    }
}

impl Hooks {
    fn new() -> Self {
        Self {
            header: Vec::new(),
            globals: Vec::new(),
            types: Vec::new(),
            attributes: Vec::new(),
            attachments: Vec::new(),
            nodes: [const { Vec::new() }; PLAIN_NODE_KINDS + DebugKind::COUNT],
            constants: [const { Vec::new() }; ConstantClass::COUNT],
            flags: Vec::new(),
            watched_flags: [Flags::NONE; Opcode::COUNT],
            instructions: [const { Vec::new() }; Opcode::COUNT],
            calls: Vec::new(),
            bodies: Vec::new(),
        }
    }

    /// `kinds` are those of a `Node` hook.
    fn add(&mut self, hook: &'static Hook, kinds: &[NodeKind], place: Place, purpose: Purpose) {
        match hook {
            Hook::Header { when, fix, .. } => self.header.extend(place.select(purpose, when, *fix)),
            Hook::Global { when, fix } => self.globals.extend(place.select(purpose, when, *fix)),
            Hook::Type { when } => self.types.extend(place.select(purpose, when, None)),
            Hook::Attributes { when, fix } => self.attributes.extend(place.select(purpose, when, *fix)),
            Hook::Attachment { kinds, when, fix } => {
                self.attachments.extend(place.select(purpose, when, *fix).map(|selected| (*kinds, selected)));
            }
            Hook::Node { when, fix, .. } => {
                for &kind in kinds {
                    self.nodes[node_index(kind)].extend(place.select(purpose, when, *fix));
                }
            }
            Hook::Constant { classes, when, fix } => {
                for class in *classes {
                    self.constants[class.index()].extend(place.select(purpose, when, *fix));
                }
            }
            Hook::Flags { opcodes, flags, when } => {
                let Some(selected) = place.select(purpose, when, Some(())) else { return };
                let all = (0..Opcode::COUNT).filter(|_| opcodes.is_empty());
                for index in opcodes.iter().map(|opcode| opcode.index()).chain(all) {
                    self.watched_flags[index] |= *flags;
                }
                self.flags.push(FlagHook { opcodes, flags: *flags, hook: selected });
            }
            Hook::Instruction { opcodes, when, fix } => {
                for opcode in *opcodes {
                    self.instructions[opcode.index()].extend(place.select(purpose, when, *fix));
                }
            }
            Hook::Call { callees, when, fix } => {
                self.calls.extend(place.select(purpose, when, *fix).map(|selected| (callees, selected)));
            }
            Hook::Body { when, fix } => self.bodies.extend(place.select(purpose, when, *fix)),
            Hook::Pass { .. } | Hook::BodyPass { .. } | Hook::Usage { .. } => {}
        }
    }
}
