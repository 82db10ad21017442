//! Fits the fields of a debug node to the target's layout, as the tables in versions/ give it.

use hashbrown::HashMap;
use strum::VariantArray;

use super::{keeps_nodes, set_reference};
use crate::driver::prelude::*;
use crate::format::{from_debug_signed, to_debug_signed};
use crate::version::ABSENT;

pub static RULES: &[Rule] = &[
    Rule {
        id: "debug-field-forms",
        kind: Syntax,
        applies: other("a size, offset or bound in a debug node").only_if(has_nodes_to_fit),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "Older records hold it as a number, and later ones as a reference. One that is computed at run time is \
              reported as dropped.",
        evidence: "MetadataLoader.cpp, `getMetadataOrConstant`",
        hooks: &[
            Hook::Pass {
                stage: Stage::Input,
                run: |rewriter| rewriter.set_plan(Forms(by_kind(rewriter.conversion, forms))),
            },
            Hook::Node {
                kinds: Kinds::DebugWhere(|conversion, kind| !forms(conversion, kind).is_empty()),
                when: Once(|query, (_, node)| {
                    of_kind(query.plan::<Forms>().map(|plan| &plan.0), node.debug_kind())
                        .iter()
                        .any(|form| form.is_needed(node))
                }),
                fix: Some(change_forms),
            },
            Hook::Node {
                kinds: Kinds::Debug(&[DebugKind::Module]),
                when: Once(has_misplaced_notes),
                fix: Some(move_notes),
            },
        ],
    },
    Rule {
        id: "debug-fields",
        kind: Syntax,
        applies: other("a field, or a value of one, that the target's debug nodes do not have")
            .only_if(has_nodes_to_fit),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It gets its default. `debug-records` in versions/ has the fields of each release.",
        evidence: "MetadataLoader.cpp, `parseOneMetadata`",
        hooks: &[
            Hook::Pass {
                stage: Stage::Input,
                run: |rewriter| rewriter.set_plan(Losses(by_kind(rewriter.conversion, losses))),
            },
            Hook::Node {
                kinds: Kinds::DebugWhere(|conversion, kind| !losses(conversion, kind).is_empty()),
                when: Named(first_lost_field),
                fix: Some(reset_lost_fields),
            },
        ],
    },
];

/// A field that has a slot among the numbers and another among the references.
#[derive(Clone, Copy)]
struct Form {
    field: Field,
    number: usize,
    reference: usize,
    /// Which of the two the target has.
    is_reference: bool,
}

/// What the target cannot hold of a slot.
#[derive(Clone, Copy)]
enum Loss {
    /// It holds only some bits of a number, or none. The others go back to their default.
    Bits {
        slot: usize,
        held: u64,
        default: u64,
    },
    /// It knows the values of an enumeration up to `last`.
    Values {
        slot: usize,
        last: u64,
        fallback: u64,
    },
    Reference {
        slot: usize,
    },
}

/// By kind of node.
struct Forms(Vec<Vec<Form>>);
struct Losses(Vec<Vec<(Field, Loss)>>);

/// The wrapped constants that have been made in one pool, by value.
#[derive(Default)]
struct Constants(HashMap<u64, Value>);

/// Working out the layouts would take longer than the rest of a small conversion.
fn has_nodes_to_fit(conversion: &Conversion) -> bool {
    conversion.may_have_debug_info && keeps_nodes(conversion)
}

fn by_kind<T>(conversion: &Conversion, steps: fn(&Conversion, DebugKind) -> Vec<T>) -> Vec<Vec<T>> {
    DebugKind::VARIANTS.iter().map(|&kind| steps(conversion, kind)).collect()
}

#[inline]
fn of_kind<T>(table: Option<&Vec<Vec<T>>>, kind: Option<DebugKind>) -> &[T] {
    table.zip(kind).map_or(&[], |(table, kind)| &table[kind as usize])
}

fn forms(conversion: &Conversion, kind: DebugKind) -> Vec<Form> {
    let Some(layout) = kind.layout(conversion.node_release()) else { return Vec::new() };
    let slots = kind
        .schema()
        .numbers
        .iter()
        .zip(kind.schema().defaults)
        .enumerate()
        .filter(|(_, (_, default))| **default == ABSENT);
    let form = |(number, (&field, _))| {
        Some(Form {
            field,
            number,
            reference: kind.reference_slot(field)?,
            is_reference: layout.held_bits(number) == 0,
        })
    };
    slots.filter_map(form).collect()
}

impl Form {
    #[inline]
    fn is_needed(self, node: NodeRef) -> bool {
        let has_number = node.numbers()[self.number] != ABSENT;
        if self.is_reference { has_number } else { !has_number || node.operands[self.reference].is_some() }
    }
}

fn change_forms(rewriter: &mut PoolRewriter, node: Value) -> bool {
    let Some(kind) = rewriter.scope().debug_kind(node) else { return false };
    for &form in of_kind(rewriter.plan::<Forms>().map(|plan| &plan.0), Some(kind)) {
        if form.is_reference {
            make_reference(rewriter, node, form);
        } else if !make_number(rewriter, node, form) {
            rewriter.log.note_as(Outcome::Dropped, Subject::DebugField(kind, form.field), 1);
        }
    }
    true
}

fn make_reference(rewriter: &mut PoolRewriter, node: Value, form: Form) {
    let number = match std::mem::replace(&mut rewriter.pool().numbers_mut(node)[form.number], ABSENT) {
        ABSENT => return,
        bound if form.field == Field::LowerBound => from_debug_signed(bound) as u64,
        number => number,
    };
    let constant = rewriter
        .state::<Constants>()
        .0
        .get(&number)
        .copied()
        .unwrap_or_else(|| rewriter.wrapped_int(TypeId::I64, number as i64));
    rewriter.state::<Constants>().0.insert(number, constant);
    rewriter.pool().set_operand(node, form.reference, constant);
}

/// Returns false if the reference was to something other than a constant.
#[inline]
fn make_number(rewriter: &mut PoolRewriter, node: Value, form: Form) -> bool {
    let wrapped = std::mem::take(&mut rewriter.pool().operands_of_mut(node)[form.reference]);
    let constant = rewriter.scope().unwrapped(wrapped).and_then(|constant| rewriter.scope().signed(constant));
    let number = &mut rewriter.pool().numbers_mut(node)[form.number];
    *number = match (constant, form.field) {
        (Some(bound), Field::LowerBound) => to_debug_signed(bound),
        (Some(constant), _) => constant as u64,
        (None, _) if *number != ABSENT => *number,
        // A count of -1 stands for an unknown one.
        (None, Field::Count) => u64::MAX,
        (None, _) => 0,
    };
    wrapped.is_none() || constant.is_some()
}

/// Snapshots on the way to LLVM 11 had the API notes where the system root had been, in a record of the old length.
fn has_misplaced_notes(query: &Query, (_, module): (Value, NodeRef)) -> bool {
    module.reference(Field::Isysroot).is_some()
        && DebugKind::Module.releases_with_reference(Field::Apinotes).contains(query.conversion.source)
}

fn move_notes(rewriter: &mut PoolRewriter, module: Value) -> bool {
    set_reference(rewriter, module, Field::Apinotes, rewriter.scope().reference(module, Field::Isysroot))
        && set_reference(rewriter, module, Field::Isysroot, Value::NONE)
}

fn losses(conversion: &Conversion, kind: DebugKind) -> Vec<(Field, Loss)> {
    const LINE_TABLES_ONLY: u64 = 2;
    let Some(layout) = kind.layout(conversion.node_release()) else { return Vec::new() };
    let schema = kind.schema();
    let values = conversion.node_release().values();
    let has_two_forms = |field: Field| {
        kind.reference_slot(field).is_some()
            && kind.number_slot(field).is_some_and(|slot| schema.defaults[slot] == ABSENT)
    };
    let mut losses = Vec::new();
    for (slot, (&field, &default)) in schema.numbers.iter().zip(schema.defaults).enumerate() {
        let held = layout.held_bits(slot);
        let had = kind.layout(conversion.source).map_or(0, |source| source.held_bits(slot));
        let bits = |held: u64| Loss::Bits { slot, held, default };
        let up_to = |last: u64, fallback: u64| Loss::Values { slot, last, fallback };
        let loss = match field {
            _ if has_two_forms(field) || !conversion.changes_release() => continue,
            Field::Flags if held != 0 => bits(values.debug_flags),
            Field::SpFlags if held == u64::MAX => bits(values.subprogram_flags),
            Field::Align if held != 0 && conversion.gains(Feature::VariableExpressions) => up_to(u32::MAX.into(), 0),
            // NVIDIA's LLVM 7 has the kind that came with LLVM 8.
            Field::EmissionKind if conversion.target.nvvm_takes_debug_info() => continue,
            Field::EmissionKind => up_to(values.emission_kinds, LINE_TABLES_ONLY),
            Field::NameTableKind if held != 0 => up_to(values.name_table_kinds.max(1), 0),
            Field::Cc if held != 0 && conversion.is_downgrade() => up_to(values.last_debug_convention, 0),
            // An expression's operations are converted with its version.
            Field::Version => continue,
            _ if had & !held != 0 => bits(held),
            _ => continue,
        };
        losses.push((field, loss));
    }
    for (slot, &field) in schema.references.iter().enumerate() {
        if !layout.holds_reference(slot) && !has_two_forms(field) {
            losses.push((field, Loss::Reference { slot }));
        }
    }
    losses
}

impl Loss {
    #[inline(always)]
    fn affects(self, numbers: &[u64], references: &[Value]) -> bool {
        match self {
            Self::Bits { slot, held, default } => (numbers[slot] ^ default) & !held != 0,
            Self::Values { slot, last, fallback } => numbers[slot] > last && numbers[slot] != fallback,
            Self::Reference { slot } => references[slot].is_some(),
        }
    }
}

#[inline]
fn first_lost_field(query: &Query, (_, node): (Value, NodeRef)) -> Option<Subject> {
    let losses = of_kind(query.plan::<Losses>().map(|plan| &plan.0), node.debug_kind());
    let numbers = node.numbers();
    let &(field, _) = losses.iter().find(|(_, loss)| loss.affects(numbers, node.operands))?;
    Some(Subject::DebugField(node.debug_kind()?, field))
}

fn reset_lost_fields(rewriter: &mut PoolRewriter, node: Value) -> bool {
    let Some(kind) = rewriter.scope().debug_kind(node) else { return false };
    let mut is_first = true;
    for &(field, loss) in of_kind(rewriter.plan::<Losses>().map(|plan| &plan.0), Some(kind)) {
        let pool = rewriter.pool();
        let own = pool.node(node.index());
        match loss {
            _ if !loss.affects(own.numbers(), own.operands) => continue,
            Loss::Bits { slot, held, default } => {
                pool.numbers_mut(node)[slot] = pool.numbers_mut(node)[slot] & held | default & !held
            }
            Loss::Values { slot, fallback, .. } => pool.numbers_mut(node)[slot] = fallback,
            Loss::Reference { slot } => pool.set_operand(node, slot, Value::NONE),
        }
        // The driver logs the first.
        if !std::mem::take(&mut is_first) {
            rewriter.log.note_about(Subject::DebugField(kind, field));
        }
    }
    true
}
