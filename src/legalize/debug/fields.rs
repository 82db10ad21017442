//! Fits the fields of a debug node to the target's layout, as the tables in versions/ give it.

use hashbrown::HashMap;
use strum::VariantArray;

use crate::format::{from_debug_signed, to_debug_signed};
use crate::ir::{Build, TypeId, Value};
use crate::legalize::{Goal, Log, Subject};
use crate::version::{ABSENT, DebugKind, Feature, Field, Layout};

/// The wrapped constants that have been made in one pool, by value.
pub type Constants = HashMap<u64, Value>;

/// What to do to the slots of each kind of node.
pub struct Plan(Vec<Vec<(Field, Step)>>);

#[derive(Clone, Copy)]
enum Step {
    /// The target holds only some bits of a number, or none. The others go back to their default.
    Mask {
        slot: usize,
        held: u64,
        default: u64,
    },
    /// The target knows the values of an enumeration up to `last`.
    Limit {
        slot: usize,
        last: u64,
        fallback: u64,
    },
    Clear {
        slot: usize,
    },
    /// The target holds as a reference what older releases held as a number.
    ToReference {
        number: usize,
        reference: usize,
    },
    ToNumber {
        number: usize,
        reference: usize,
    },
}

impl Plan {
    pub fn new(goal: &Goal) -> Self {
        let plan =
            |&kind: &DebugKind| kind.layout(goal.release).map_or_else(Vec::new, |layout| steps(kind, layout, goal));
        Self(DebugKind::VARIANTS.iter().map(plan).collect())
    }

    #[inline]
    pub fn apply(
        &self,
        builder: &mut impl Build,
        node: Value,
        kind: DebugKind,
        constants: &mut Constants,
        log: &mut Log,
    ) {
        let own = builder.pool().nodes[node.index()];
        let (numbers, references) = (own.data.range().start, own.operands.range().start);
        for &(field, step) in &self.0[kind as usize] {
            let pool = builder.pool();
            let is_lost = match step {
                Step::Mask { slot, held, default } => {
                    let number = &mut pool.words[numbers + slot];
                    let kept = *number & held | default & !held;
                    std::mem::replace(number, kept) != kept
                }
                Step::Limit { slot, last, fallback } => {
                    let number = &mut pool.words[numbers + slot];
                    *number > last && std::mem::replace(number, fallback) != fallback
                }
                Step::Clear { slot } => std::mem::take(&mut pool.values[references + slot]).is_some(),
                Step::ToReference { number, reference } => {
                    let number = std::mem::replace(&mut pool.words[numbers + number], ABSENT);
                    if number != ABSENT {
                        let number = if field == Field::LowerBound { from_debug_signed(number) as u64 } else { number };
                        let constant =
                            *constants.entry(number).or_insert_with(|| builder.wrapped_int(TypeId::I64, number as i64));
                        builder.pool().values[references + reference] = constant;
                    }
                    false
                }
                Step::ToNumber { number, reference } => {
                    let (wrapped, old) =
                        (std::mem::take(&mut pool.values[references + reference]), pool.words[numbers + number]);
                    let constant =
                        builder.scope().unwrapped(wrapped).and_then(|constant| builder.scope().signed(constant));
                    builder.pool().words[numbers + number] = match (constant, field) {
                        (Some(bound), Field::LowerBound) => to_debug_signed(bound),
                        (Some(constant), _) => constant as u64,
                        (None, _) if old != ABSENT => old,
                        // A count of -1 stands for an unknown one.
                        (None, Field::Count) => u64::MAX,
                        (None, _) => 0,
                    };
                    wrapped.is_some() && constant.is_none()
                }
            };
            if is_lost {
                log.dropped(Subject::DebugField(kind, field));
            }
        }
    }
}

fn steps(kind: DebugKind, layout: &Layout, goal: &Goal) -> Vec<(Field, Step)> {
    let (schema, values, source) = (kind.schema(), goal.release.values(), kind.layout(goal.source));
    let mut steps = Vec::new();
    for (slot, (&field, &default)) in schema.numbers.iter().zip(schema.defaults).enumerate() {
        let (held, had) = (layout.held_bits(slot), source.map_or(0, |source| source.held_bits(slot)));
        let limit = |last: u64, fallback: u64| Step::Limit { slot, last, fallback };
        let step = match (field, kind.reference_slot(field).filter(|_| default == ABSENT)) {
            (_, Some(reference)) if held == 0 => Step::ToReference { number: slot, reference },
            (_, Some(reference)) => Step::ToNumber { number: slot, reference },
            _ if goal.source == goal.release => continue,
            (Field::Flags, _) if held != 0 => Step::Mask { slot, held: values.debug_flags, default },
            (Field::SpFlags, _) if held == u64::MAX => Step::Mask { slot, held: values.subprogram_flags, default },
            (Field::Align, _) if held != 0 && goal.gains(Feature::VariableExpressions) => limit(u32::MAX.into(), 0),
            // Directives alone become line tables.
            (Field::EmissionKind, _) => limit(values.emission_kinds, 2),
            (Field::NameTableKind, _) if held != 0 => limit(values.name_table_kinds.max(1), 0),
            (Field::Cc, _) if held != 0 && goal.predates(goal.source) => limit(values.last_debug_convention, 0),
            // Its operations are converted where it is used.
            (Field::Version, _) => continue,
            _ if had & !held != 0 => Step::Mask { slot, held, default },
            _ => continue,
        };
        steps.push((field, step));
    }
    for (slot, &field) in schema.references.iter().enumerate() {
        let has_twin = kind.number_slot(field).is_some_and(|number| schema.defaults[number] == ABSENT);
        if !layout.holds_reference(slot) && !has_twin {
            steps.push((field, Step::Clear { slot }));
        }
    }
    steps
}
