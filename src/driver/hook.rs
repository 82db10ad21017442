//! The places where a rule can look at a module and repair it.
//!
//! Most hooks are a `when`, which states a fact, and a `fix`. A fix that returns `false` or [`Repair::Declined`] must
//! have changed no meaning. Later rules then get their turn, and the final check refuses what none has repaired.

use smallvec::SmallVec;
use strum::VariantArray;

use super::{AttributeSet, Conversion, HeaderRewriter, Log, PoolRewriter, Query, Rewriter, Subject};
use crate::ir::*;
use crate::version::{DebugKind, Intrinsic, IntrinsicId};

pub enum Hook {
    /// A fact about the header.
    Header { stage: Stage, when: OnHeader, fix: Option<fn(&mut HeaderRewriter) -> bool> },
    /// A step on the header that finds its own work, and [notes](Log::note) each occurrence. It may survey the bodies.
    Pass { stage: Stage, run: fn(&mut HeaderRewriter) },
    /// Each global that has not been removed. It is fixed during [`Stage::Input`].
    Global { when: OnGlobal, fix: Option<fn(&mut HeaderRewriter, GlobalId) -> bool> },
    /// Each type that the output uses. Only a pass can replace types.
    Type { when: OnType },
    /// Each distinct set of attributes. A constraint is fixed again for as long as it holds.
    Attributes { when: OnAttributes, fix: Option<fn(&Query, &mut AttributeSet, &mut Log) -> bool> },
    /// Metadata on a global, a function or an instruction, whose kind has a name that `kinds` accepts.
    Attachment {
        kinds: fn(&Query, &[u8]) -> bool,
        when: OnAttachment,
        fix: Option<fn(&mut PoolRewriter, Attached) -> Repair>,
    },
    /// A node of the header or of a body, which the fix changes in place.
    Node { kinds: Kinds, when: OnNode, fix: Option<fn(&mut PoolRewriter, Value) -> bool> },
    /// A constant of the header or of a body, which the fix changes in place.
    Constant { classes: &'static [ConstantClass], when: OnConstant, fix: Option<fn(&mut PoolRewriter, Value) -> bool> },
    /// Flags of an instruction or a constant expression. They only permit, so the driver fixes them by clearing them.
    /// No `opcodes` stands for all.
    Flags { opcodes: &'static [Opcode], flags: Flags, when: OnOperation },
    /// An instruction of the input, or one that a fix emits.
    Instruction { opcodes: &'static [Opcode], when: OnInstruction, fix: Option<fn(&mut Rewriter, InstId) -> Repair> },
    /// A direct call to a declaration, or a fix's [request](Rewriter::request) for an intrinsic. These hooks follow
    /// the `Instruction` hooks, and the first fix that does not decline ends the search.
    Call { callees: Callees, when: OnCall, fix: Option<fn(&mut Rewriter, &CallSite) -> Repair> },
    /// A fact about a whole body. It is fixed before the sweep.
    Body { when: OnBody, fix: Option<fn(&mut Rewriter) -> bool> },
    /// A step on each body that finds its own work, and [notes](Log::note) each occurrence.
    BodyPass { moment: Moment, run: fn(&mut Rewriter) },
    /// A constraint on all that the output uses, which [refuses](Log::refuse) each breach. It runs last.
    Usage { check: fn(&Query, &Usage, &mut Log) },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Before any node, constant or instruction has been rewritten.
    Input,
    /// The header's nodes and constants are done, and the bodies come next.
    Planning,
    /// The bodies are done, and what they asked for has been declared.
    Output,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// Before any of its nodes, attachments or constants has been rewritten.
    Input,
    BeforeSweep,
    AfterSweep,
}

/// The condition of a hook. All but `Once` make it a *constraint*: a fact about the module and the target, which must
/// be false after the fix, and which the final check asks again.
pub enum When<Holds, Finds> {
    Always,
    If(Holds),
    /// For a family: it says which member it found.
    Named(Finds),
    /// A *translation*: a fact about the input, which may still hold after the fix. It is asked neither of what
    /// fixes make nor in the final check. If there is no fix, or that declines, the module is refused at once.
    Once(Holds),
}

/// A [`When`] about one kind of thing.
pub(super) trait Condition: 'static {
    type View<'a>: Copy;

    fn ask<'a>(&self, query: &Query<'a>, view: Self::View<'a>) -> Option<Subject>;
    fn is_translation(&self) -> bool;
}

macro_rules! conditions {
    ($life:lifetime, $($name:ident: $view:ty,)*) => {$(
        pub type $name =
            When<for<$life> fn(&Query<$life>, $view) -> bool, for<$life> fn(&Query<$life>, $view) -> Option<Subject>>;

        impl Condition for $name {
            type View<$life> = $view;

            #[inline]
            fn ask<$life>(&self, query: &Query<$life>, view: $view) -> Option<Subject> {
                match self {
                    Self::Always => Some(Subject::Rule),
                    Self::If(holds) | Self::Once(holds) => holds(query, view).then_some(Subject::Rule),
                    Self::Named(find) => find(query, view),
                }
            }

            #[inline]
            fn is_translation(&self) -> bool {
                matches!(self, Self::Once(_))
            }
        }
    )*};
}

conditions! {
    'a,
    OnHeader: &'a Header,
    OnGlobal: &'a Global,
    OnType: TypeId,
    OnAttributes: &'a AttributeSet,
    OnAttachment: Attached,
    OnNode: (Value, NodeRef<'a>),
    OnConstant: ConstantRef<'a>,
    OnOperation: Operation<'a>,
    OnInstruction: Instruction<'a>,
    OnCall: &'a CallSite,
    OnBody: &'a Body,
}

/// What a fix did to an instruction, a call or an attachment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repair {
    Declined,
    /// It stays, changed in place, after whatever the fix emitted.
    Changed,
    /// This value or node takes its place. For an instruction without a result, the value does not matter.
    Replaced(Value),
    Removed,
}

impl From<Option<Value>> for Repair {
    fn from(replacement: Option<Value>) -> Self {
        replacement.map_or(Self::Declined, Self::Replaced)
    }
}

/// An attachment, and what it is attached to.
#[derive(Clone, Copy)]
pub struct Attached {
    pub owner: Owner,
    /// An index into the header's metadata kinds.
    pub kind: u32,
    pub node: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// A variable or a declaration.
    Global(GlobalId),
    /// The function whose body is in scope.
    Function,
    Instruction(InstId),
}

/// The nodes that a `Node` hook is about.
pub enum Kinds {
    Plain(NodeKind),
    Debug(&'static [DebugKind]),
    DebugWhere(fn(&Conversion, DebugKind) -> bool),
}

impl Kinds {
    pub(super) fn members(&self, conversion: &Conversion) -> Vec<NodeKind> {
        match *self {
            Self::Plain(kind) => vec![kind],
            Self::Debug(kinds) => kinds.iter().copied().map(NodeKind::Debug).collect(),
            Self::DebugWhere(holds) => DebugKind::VARIANTS
                .iter()
                .filter(|&&kind| holds(conversion, kind))
                .map(|&kind| NodeKind::Debug(kind))
                .collect(),
        }
    }
}

/// The constants that some release lacks. Nulls, `undef` and scalar numbers have no class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConstantClass {
    Poison,
    /// A vector written as one number.
    Splat,
    Data,
    Aggregate,
    BlockAddress,
    DsoLocalEquivalent,
    NoCfi,
    PtrAuth,
    InlineAsm,
    Expression(Opcode),
}

impl ConstantClass {
    const EXPRESSIONS: usize = 9;
    pub(super) const COUNT: usize = Self::EXPRESSIONS + Opcode::COUNT;

    /// The constant expressions that have these opcodes.
    pub const fn expressions<const COUNT: usize>(opcodes: &[Opcode]) -> [Self; COUNT] {
        let mut classes = [Self::Poison; COUNT];
        let mut index = 0;
        while index < COUNT {
            classes[index] = Self::Expression(opcodes[index]);
            index += 1;
        }
        classes
    }

    #[inline]
    pub(super) fn of(types: &Types, constant: ConstantRef) -> Option<Self> {
        Some(match constant.kind {
            ConstantKind::Null | ConstantKind::Undef | ConstantKind::Declaration(_) => return None,
            ConstantKind::Bits(_) | ConstantKind::Wide(_) => {
                return types.is_vector(constant.ty).then_some(Self::Splat);
            }
            ConstantKind::Poison => Self::Poison,
            ConstantKind::Data(_) => Self::Data,
            ConstantKind::Aggregate => Self::Aggregate,
            ConstantKind::BlockAddress => Self::BlockAddress,
            ConstantKind::DsoLocalEquivalent => Self::DsoLocalEquivalent,
            ConstantKind::NoCfi => Self::NoCfi,
            ConstantKind::PtrAuth => Self::PtrAuth,
            ConstantKind::Asm(_) => Self::InlineAsm,
            ConstantKind::Expression(op, _) => Self::Expression(Opcode::of(op)),
        })
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        match self {
            Self::Poison => 0,
            Self::Splat => 1,
            Self::Data => 2,
            Self::Aggregate => 3,
            Self::BlockAddress => 4,
            Self::DsoLocalEquivalent => 5,
            Self::NoCfi => 6,
            Self::PtrAuth => 7,
            Self::InlineAsm => 8,
            Self::Expression(opcode) => Self::EXPRESSIONS + opcode.index(),
        }
    }
}

/// The functions that a `Call` hook is about. It is asked once for each declaration, not for each call.
pub enum Callees {
    /// Under any of their names.
    Intrinsics(&'static [IntrinsicId]),
    /// The same at some types only. Such a declaration is [withdrawn](Callee::is_withdrawn).
    Overloads(&'static [IntrinsicId], fn(&Query, &FunctionType) -> bool),
    /// The same for a family. It is asked about the newest name.
    OverloadsWhere(fn(&Query, Intrinsic, &FunctionType) -> bool),
    /// Asked of each declaration in LLVM's namespace, removed or not, and of each request.
    IntrinsicsWhere(fn(&Query, Callee) -> bool),
    /// Asked of every declaration, and of each request.
    DeclarationsWhere(fn(&Query, Callee) -> bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Callee {
    /// `None` in a request.
    pub global: Option<GlobalId>,
    /// As the declaration spells it. `None` if that is no intrinsic of any release.
    pub intrinsic: Option<Intrinsic>,
    pub signature: TypeId,
    /// The intrinsic under its newest name.
    newest: Option<Intrinsic>,
}

impl Callee {
    pub(super) fn new(global: Option<GlobalId>, intrinsic: Option<Intrinsic>, signature: TypeId) -> Self {
        Self { global, intrinsic, signature, newest: intrinsic.map(Intrinsic::newest_spelling) }
    }

    /// Whether the output will not have this declaration, so that some fix has to replace or redirect each call.
    pub fn is_withdrawn(self, query: &Query) -> bool {
        self.global.is_none_or(|id| query.module[id].removed)
    }

    /// Under any of their names.
    pub fn is_among(self, listed: &[IntrinsicId]) -> bool {
        [self.intrinsic, self.newest].into_iter().flatten().any(|own| own.id().is_some_and(|id| listed.contains(&id)))
    }
}

impl Callees {
    pub(super) fn withdraw_declarations(&self) -> bool {
        matches!(self, Self::Overloads(..) | Self::OverloadsWhere(_))
    }

    pub(super) fn include(&self, query: &Query, callee: Callee) -> bool {
        let function = query.types().signature(callee.signature);
        match self {
            Self::Intrinsics(listed) => callee.is_among(listed),
            Self::Overloads(listed, holds) => callee.is_among(listed) && holds(query, function),
            Self::OverloadsWhere(holds) => callee.newest.is_some_and(|newest| holds(query, newest, function)),
            Self::IntrinsicsWhere(holds) => {
                callee.global.is_none_or(|id| query.module[id].is_intrinsic()) && holds(query, callee)
            }
            Self::DeclarationsWhere(holds) => holds(query, callee),
        }
    }
}

/// A call of the input, or one that a fix has asked for.
#[derive(Clone)]
pub struct CallSite {
    pub callee: Callee,
    /// The instruction, unless this is a request.
    pub original: Option<InstId>,
    /// The type of the result.
    pub ty: TypeId,
    pub arguments: SmallVec<[Value; 6]>,
    pub attributes: Attributes,
    pub flags: Flags,
    /// An `invoke` or a `callbr` can be changed in place, but not expanded.
    pub is_terminator: bool,
}

impl CallSite {
    /// A request for an intrinsic, in its newest form.
    pub fn request(rewriter: &Rewriter, intrinsic: Intrinsic, ty: TypeId, arguments: &[Value]) -> Self {
        let signature = rewriter.signature_for(ty, arguments);
        Self {
            callee: Callee::new(None, Some(intrinsic), signature),
            original: None,
            ty,
            arguments: arguments.into(),
            attributes: Attributes::NONE,
            flags: Flags::NONE,
            is_terminator: false,
        }
    }

    /// Whether the call has its callee's own type. With opaque pointers it need not.
    pub fn is_well_formed(&self, query: &Query) -> bool {
        let call = self.original.zip(query.body).and_then(|(id, body)| body.call(id));
        call.is_none_or(|(call, _)| call.signature == self.callee.signature)
    }

    /// The callee, for a finding.
    pub fn subject(&self, query: &Query) -> Subject {
        match (self.callee.newest, self.callee.global) {
            (Some(intrinsic), _) => Subject::Intrinsic(intrinsic),
            (None, Some(id)) => Subject::other(format!("`{}`", query.module[id].name)),
            (None, None) => Subject::Rule,
        }
    }

    #[inline]
    pub(super) fn of(instruction: Instruction, callee: Callee) -> Option<Self> {
        let (call, parts) = instruction.as_call()?;
        Some(Self {
            callee,
            original: Some(instruction.id),
            ty: instruction.ty,
            arguments: SmallVec::from_slice(parts.arguments),
            attributes: call.attributes,
            flags: instruction.flags,
            is_terminator: !parts.blocks.is_empty(),
        })
    }
}
