//! Changes to single debug nodes that a table cannot describe.

use super::expressions::{self, Expression};
use crate::bitstream::{fold_sign, unfold_sign};
use crate::format::{from_debug_signed, to_debug_signed};
use crate::ir::{Build, Scope, TypeId, Value};
use crate::legalize::{Goal, Log, Subject};
use crate::limits;
use crate::version::{self, ABSENT, DebugKind, Feature, Field};

const TAG_CLASS: u64 = 0x02;
const TAG_MEMBER: u64 = 0x0D;
const TAG_STRING: u64 = 0x12;
const TAG_STRUCTURE: u64 = 0x13;
const TAG_TYPEDEF: u64 = 0x16;
const TAG_UNION: u64 = 0x17;
const TAG_BASE_TYPE: u64 = 0x24;
const TAG_VARIANT_PART: u64 = 0x33;
const TAG_VARIABLE: u64 = 0x34;
const TAG_UNSPECIFIED_TYPE: u64 = 0x3B;
const TAG_RVALUE_REFERENCE: u64 = 0x42;
const TAG_AUTO_VARIABLE: u64 = 0x100;
const TAG_ARGUMENT_VARIABLE: u64 = 0x101;
const ENCODING_UNSIGNED: u64 = 0x07;

const FLAG_MAIN: u64 = 1 << 21;
const FLAG_TRIVIALITY: u64 = 1 << 26;
const SUBPROGRAM_FLAG_MAIN: u64 = 1 << 8;

/// Returns the node's kind, which may have changed.
#[inline]
pub fn legalize(
    builder: &mut impl Build,
    node: Value,
    kind: DebugKind,
    fallback_file: Value,
    goal: &Goal,
    log: &mut Log,
) -> DebugKind {
    let kind = if kind.schema().layouts[0].since > goal.release { stand_in(builder, node, kind, log) } else { kind };
    let mut pass = NodePass { builder, node, goal, log };
    match kind {
        DebugKind::Expression => expressions::legalize_in_place(pass.builder, node, goal, pass.log),
        DebugKind::BasicType if goal.loses(Feature::BasicStringTypes) && pass.number(Field::Tag) == TAG_STRING => {
            pass.set(Field::Tag, TAG_BASE_TYPE);
            pass.log.note(Feature::BasicStringTypes);
        }
        DebugKind::GenericSubrange if goal.loses(Feature::UnboundedGenericSubranges) => pass.generic_subrange(),
        DebugKind::DerivedType => pass.derived(),
        DebugKind::CompositeType => pass.composite(fallback_file),
        DebugKind::Subprogram => pass.subprogram(),
        DebugKind::LocalVariable if goal.source == goal.release => {}
        DebugKind::LocalVariable if goal.has(Feature::LocalVariableTags) => {
            pass.set(Field::Tag, if pass.number(Field::Arg) == 0 { TAG_AUTO_VARIABLE } else { TAG_ARGUMENT_VARIABLE });
        }
        DebugKind::LocalVariable => pass.set(Field::Tag, 0),
        DebugKind::GlobalVariable => pass.global_variable(),
        // The two swapped places in the record, and nothing in it tells.
        DebugKind::ObjCProperty
            if goal.has(Feature::SetterBeforeGetter) != goal.source.has(Feature::SetterBeforeGetter) =>
        {
            let (setter, getter) = (pass.reference(Field::Setter), pass.reference(Field::Getter));
            pass.point(Field::Setter, getter);
            pass.point(Field::Getter, setter);
        }
        DebugKind::ImportedEntity if goal.loses(Feature::FilelessImportLines) => {
            pass.clear_fileless_line(Feature::FilelessImportLines)
        }
        DebugKind::Module => pass.module(),
        DebugKind::Enumerator => pass.enumerator(),
        DebugKind::Subrange => pass.subrange(),
        DebugKind::File => pass.file(),
        DebugKind::CompileUnit => pass.compile_unit(),
        _ => {}
    }
    kind
}

/// Turns a node of a kind that the target lacks into the nearest older kind, with the fields that the two share.
#[cold]
fn stand_in(builder: &mut impl Build, node: Value, kind: DebugKind, log: &mut Log) -> DebugKind {
    let (older, tag) = match kind {
        DebugKind::StringType | DebugKind::FixedPointType => (DebugKind::BasicType, TAG_BASE_TYPE),
        DebugKind::SubrangeType => (DebugKind::DerivedType, TAG_TYPEDEF),
        DebugKind::GenericSubrange => (DebugKind::Subrange, 0),
        DebugKind::CommonBlock => (DebugKind::Namespace, 0),
        // The rest are left out of the lists and instructions that mention them.
        _ => return kind,
    };
    let pool = builder.pool();
    let replacement = pool.add_debug_node(older, pool.nodes[node.index()].distinct);
    for &field in kind.schema().numbers {
        pool.set_number(replacement, field, pool.node(node.index()).number(field));
    }
    for &field in kind.schema().references.iter().filter(|_| kind != DebugKind::GenericSubrange) {
        pool.set_reference(replacement, field, pool.node(node.index()).reference(field));
    }
    pool.set_number(replacement, Field::Tag, tag);
    if pool.node(replacement.index()).number(Field::Encoding) == 0 {
        pool.set_number(replacement, Field::Encoding, ENCODING_UNSIGNED);
    }
    pool.nodes.swap_remove(node.index());
    log.dropped(Subject::DebugNode(kind));
    older
}

/// Whether a node is inside another subprogram than `own`, or lies too deep to tell.
fn may_be_foreign(scope: Scope, node: Value, own: Value) -> bool {
    let enclosing = std::iter::successors(Some(node), |&inner| scope.reference(inner, Field::Scope).some());
    let is_last = |&(depth, outer): &(usize, Value)| {
        depth == limits::DEBUG_SCOPE_DEPTH || scope.debug_kind(outer) == Some(DebugKind::Subprogram)
    };
    enclosing.enumerate().find(is_last).is_some_and(|(_, last)| last != own)
}

struct NodePass<'a, B> {
    builder: &'a mut B,
    node: Value,
    goal: &'a Goal,
    log: &'a mut Log,
}

impl<B: Build> NodePass<'_, B> {
    #[inline]
    fn number(&self, field: Field) -> u64 {
        self.builder.scope().own_pool().node(self.node.index()).number(field)
    }

    #[inline]
    fn reference(&self, field: Field) -> Value {
        self.builder.scope().own_pool().node(self.node.index()).reference(field)
    }

    #[inline]
    fn set(&mut self, field: Field, number: u64) {
        self.builder.pool().set_number(self.node, field, number);
    }

    fn point(&mut self, field: Field, target: Value) {
        self.builder.pool().set_reference(self.node, field, target);
    }

    /// Replaces a tag that the target does not allow on a type.
    #[inline]
    fn tag(&mut self, older: impl Fn(u64) -> u64) {
        let tag = self.number(Field::Tag);
        if let Some((name, since)) = version::debug_type_tag(tag).filter(|&(_, since)| self.goal.predates(since)) {
            self.set(Field::Tag, older(tag));
            let subject = Subject::Other(format!("`DW_TAG_{name}` on a debug type").into(), Some(since));
            if tag == TAG_VARIABLE { self.log.rewritten(subject) } else { self.log.dropped(subject) }
        }
    }

    #[inline]
    fn derived(&mut self) {
        self.tag(|tag| if tag == TAG_VARIABLE { TAG_MEMBER } else { TAG_TYPEDEF });
        if self.goal.loses(Feature::RvalueAddressSpaces)
            && self.number(Field::Tag) == TAG_RVALUE_REFERENCE
            && self.number(Field::DwarfAddressSpace) != 0
        {
            self.set(Field::DwarfAddressSpace, 0);
            self.log.note(Feature::RvalueAddressSpaces);
        }
    }

    fn composite(&mut self, fallback_file: Value) {
        let goal = self.goal;
        self.tag(|tag| if tag == TAG_VARIANT_PART { TAG_UNION } else { TAG_STRUCTURE });
        // LLVM 9 turned this flag's meaning around. Without it, neither is claimed.
        let is_turned = goal.loses(Feature::NonTrivialFlag) || goal.gains(Feature::NonTrivialFlag);
        if is_turned && self.number(Field::Flags) & FLAG_TRIVIALITY != 0 {
            self.set(Field::Flags, self.number(Field::Flags) & !FLAG_TRIVIALITY);
            self.log.dropped(Subject::other("whether a debug type is trivial"));
        }
        if goal.lacks(Feature::FilelessClasses) && matches!(self.number(Field::Tag), TAG_CLASS | TAG_UNION) {
            self.require_file(fallback_file);
        }
        if goal.predates(goal.source) && self.number(Field::Size) == ABSENT {
            self.subrange_types_in_elements();
        }
        if goal.loses(Feature::EmptyDebugElements) && self.retain(Field::Elements, |_, element| element.is_some()) {
            self.log.note(Feature::EmptyDebugElements);
        }
    }

    fn require_file(&mut self, fallback: Value) {
        let scope = self.builder.scope();
        let is_named =
            |file: Value| scope.string(scope.reference(file, Field::Filename)).is_some_and(|name| !name.is_empty());
        if is_named(self.reference(Field::File)) || self.goal.source == self.goal.release {
            return;
        }
        let file = Some(fallback).filter(|&file| is_named(file)).unwrap_or_else(|| {
            let (name, pool) = (self.builder.string("<unknown>"), self.builder.pool());
            let file = pool.add_debug_node(DebugKind::File, false);
            pool.set_reference(file, Field::Filename, name);
            file
        });
        self.point(Field::File, file);
        self.log.note(Feature::FilelessClasses);
    }

    /// An array may give a dimension as a subrange type, which an older release would take for a member.
    fn subrange_types_in_elements(&mut self) {
        const TAG_ARRAY: u64 = 1;
        if self.number(Field::Tag) != TAG_ARRAY || DebugKind::SubrangeType.layout(self.goal.release).is_some() {
            return;
        }
        self.retain(Field::Elements, |scope, element| {
            matches!(scope.debug_kind(element), Some(DebugKind::Subrange | DebugKind::GenericSubrange))
        });
    }

    /// Filters the list in a field, and returns whether anything left it.
    fn retain(&mut self, field: Field, stays: impl Fn(Scope, Value) -> bool) -> bool {
        let scope = self.builder.scope();
        let (elements, stays) = (scope.tuple(self.reference(field)), |&element: &Value| stays(scope, element));
        let any_leaves = !elements.iter().all(stays);
        if any_leaves {
            let staying: Vec<_> = elements.iter().copied().filter(stays).collect();
            let staying = self.builder.tuple(&staying);
            self.point(field, staying);
        }
        any_leaves
    }

    fn subprogram(&mut self) {
        let (goal, flags, own_flags) = (self.goal, self.number(Field::Flags), self.number(Field::SpFlags));
        let is_main = match goal.source.has(Feature::MainInSubprogramFlags) {
            true => own_flags & SUBPROGRAM_FLAG_MAIN != 0,
            false => flags & FLAG_MAIN != 0,
        };
        if is_main && (goal.loses(Feature::MainInSubprogramFlags) || goal.gains(Feature::MainInSubprogramFlags)) {
            self.set(Field::Flags, flags ^ FLAG_MAIN);
            self.set(Field::SpFlags, own_flags ^ SUBPROGRAM_FLAG_MAIN);
        }
        if goal.loses(Feature::TypelessSubprograms) && self.reference(Field::Type).is_none() {
            let (types, ty) =
                (self.builder.tuple(&[]), self.builder.pool().add_debug_node(DebugKind::SubroutineType, false));
            self.builder.pool().set_reference(ty, Field::Types, types);
            self.point(Field::Type, ty);
            self.log.note(Feature::TypelessSubprograms);
        }
        if goal.loses(Feature::FilelessSubprogramLines) {
            self.clear_fileless_line(Feature::FilelessSubprogramLines);
        }
        let own = self.node;
        let is_own = |scope: Scope, node: Value| !may_be_foreign(scope, node, own);
        if goal.loses(Feature::ForeignRetainedNodes) && self.retain(Field::RetainedNodes, is_own) {
            self.log.note(Feature::ForeignRetainedNodes);
        }
        let (scope, retained) = (self.builder.scope(), self.reference(Field::RetainedNodes));
        let may_stay = |&node: &Value| match scope.debug_kind(node) {
            Some(DebugKind::LocalVariable) | None => true,
            Some(DebugKind::Label) => DebugKind::Label.layout(goal.release).is_some(),
            Some(DebugKind::ImportedEntity) => goal.has(Feature::RetainedImports),
            Some(DebugKind::GlobalVariableExpression) => goal.has(Feature::RetainedVariables),
            Some(_) => goal.has(Feature::RetainedTypes),
        };
        if goal.predates(goal.source) && !scope.tuple(retained).iter().all(may_stay) {
            let (staying, leaving): (Vec<_>, Vec<_>) = scope.tuple(retained).iter().copied().partition(may_stay);
            // What is in the module's pool has been listed in its compile unit instead.
            let is_lost = |&node: &Value| {
                scope.debug_kind(node) == Some(DebugKind::Label)
                    || scope.own_pool().is_local && scope.own_pool().owns(node)
            };
            if leaving.iter().any(is_lost) {
                self.log.dropped(Subject::other("labels, imports or unused types that a subprogram retains"));
            }
            let staying = self.builder.tuple(&staying);
            self.point(Field::RetainedNodes, staying);
        }
    }

    fn global_variable(&mut self) {
        let is_stricter = self.goal.loses(Feature::TypelessDeclarations) || self.goal.gains(Feature::SubprogramUnits);
        if is_stricter && self.reference(Field::Type).is_none() {
            let (name, ty) =
                (self.builder.string("void"), self.builder.pool().add_debug_node(DebugKind::BasicType, false));
            let pool = self.builder.pool();
            pool.set_reference(ty, Field::Name, name);
            pool.set_number(ty, Field::Tag, TAG_UNSPECIFIED_TYPE);
            pool.set_number(ty, Field::Size, 0);
            self.point(Field::Type, ty);
            self.log.note(Feature::TypelessDeclarations);
        }
        let name = self.builder.scope().string(self.reference(Field::Name));
        if self.goal.loses(Feature::NamelessGlobalVariables) && name.is_none_or(|name| name.is_empty()) {
            let name = self.reference(Field::LinkageName).some().unwrap_or_else(|| self.builder.string(".str"));
            self.point(Field::Name, name);
            self.log.note(Feature::NamelessGlobalVariables);
        }
    }

    fn clear_fileless_line(&mut self, feature: Feature) {
        if self.reference(Field::File).is_none() && self.number(Field::Line) != 0 {
            self.set(Field::Line, 0);
            self.log.note(feature);
        }
    }

    /// Up to LLVM 10 the value is one signed number. Later it has a width, and its words follow.
    fn enumerator(&mut self) {
        let wide_slot = DebugKind::Enumerator.number_slot(Field::BitWidth).unwrap_or_default();
        let wants_width =
            DebugKind::Enumerator.layout(self.goal.release).is_some_and(|layout| layout.held_bits(wide_slot) != 0);
        match (self.number(Field::BitWidth), wants_width) {
            (0, true) => {
                let value = fold_sign(from_debug_signed(self.number(Field::Value)));
                self.builder.pool().set_tail(self.node, &[value]);
                self.set(Field::BitWidth, 64);
                self.set(Field::Value, 0);
            }
            (width @ 1.., false) => {
                let words = self.builder.pool().node(self.node.index()).tail();
                let (low, is_cut) =
                    (unfold_sign(words.first().copied().unwrap_or(0)), words.iter().skip(1).any(|&word| word != 0));
                let unused = if self.number(Field::IsUnsigned) == 0 { 64u64.saturating_sub(width) } else { 0 };
                self.set(Field::Value, to_debug_signed(low << unused >> unused));
                self.set(Field::BitWidth, 0);
                if is_cut {
                    self.log.dropped(Subject::other("the bits of a debug enumerator above 64"));
                }
            }
            _ => {}
        }
    }

    fn generic_subrange(&mut self) {
        if self.reference(Field::Count).is_none() && self.reference(Field::UpperBound).is_none() {
            // A count of -1 stands for an unknown one.
            let unknown = Expression { operations: vec![expressions::CONSTS, u64::MAX], fragment: None };
            let count = unknown.build(self.builder, self.goal.release);
            self.point(Field::Count, count);
            self.log.note(Feature::UnboundedGenericSubranges);
        }
    }

    /// Before bounds could be given in other ways, there had to be a count, and it could not be an expression.
    fn subrange(&mut self) {
        let upper_slot = DebugKind::Subrange.reference_slot(Field::UpperBound).unwrap_or_default();
        let has_bounds =
            DebugKind::Subrange.layout(self.goal.release).is_some_and(|layout| layout.holds_reference(upper_slot));
        let (scope, count, upper) =
            (self.builder.scope(), self.reference(Field::Count), self.reference(Field::UpperBound));
        let is_expression =
            scope.debug_kind(count) == Some(DebugKind::Expression) && self.goal.lacks(Feature::ExpressionCounts);
        let is_missing = count.is_none() && self.number(Field::Count) == ABSENT && (upper.is_none() || !has_bounds);
        if is_expression || is_missing && self.goal.predates(self.goal.source) {
            let bound = |field: Field| scope.signed(scope.unwrapped(self.reference(field))?);
            let count = bound(Field::UpperBound)
                .zip(bound(Field::LowerBound))
                .map_or(-1, |(upper, lower)| upper.wrapping_sub(lower).wrapping_add(1));
            let count = self.builder.wrapped_int(TypeId::I64, count.max(-1));
            self.point(Field::Count, count);
        }
    }

    /// Snapshots on the way to LLVM 11 had the API notes where the system root had been, in a record of the old length.
    fn module(&mut self) {
        let slot = DebugKind::Module.reference_slot(Field::Apinotes).unwrap_or_default();
        if DebugKind::Module.layout(self.goal.source).is_some_and(|layout| layout.holds_reference(slot))
            && let Some(notes) = self.reference(Field::Isysroot).some()
        {
            self.point(Field::Apinotes, notes);
            self.point(Field::Isysroot, Value::NONE);
        }
    }

    fn file(&mut self) {
        if self.number(Field::ChecksumKind) > self.goal.release.values().checksum_kinds {
            self.set(Field::ChecksumKind, 0);
            self.point(Field::Checksum, Value::NONE);
            self.log.dropped(Subject::DebugField(DebugKind::File, Field::Checksum));
        }
        if self.goal.loses(Feature::PartlyEmbeddedSource) && self.reference(Field::Source).is_some() {
            self.point(Field::Source, Value::NONE);
            self.log.dropped(Subject::DebugField(DebugKind::File, Field::Source));
        }
    }

    fn compile_unit(&mut self) {
        const VERSIONED: u64 = 1 << 63;
        /// DWARF 6's names for Ada, C, C++, Fortran, Objective-C, OpenCL and Rust, each with its older code.
        const LANGUAGES: [(u64, u64); 7] =
            [(0x01, 0x0D), (0x03, 0x0C), (0x04, 0x04), (0x09, 0x0E), (0x11, 0x10), (0x14, 0x15), (0x19, 0x1C)];
        let (language, slot) = (
            self.number(Field::Language),
            DebugKind::CompileUnit.number_slot(Field::SourceLanguageVersion).unwrap_or_default(),
        );
        if language & VERSIONED != 0
            && DebugKind::CompileUnit.layout(self.goal.release).is_some_and(|layout| layout.held_bits(slot) == 0)
        {
            let older =
                LANGUAGES.iter().find(|(name, _)| *name == language & !VERSIONED).map_or(0x02, |&(_, code)| code);
            self.set(Field::Language, older);
        }
    }
}
