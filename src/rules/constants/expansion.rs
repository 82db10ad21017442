//! Expressions that the target lacks, as instructions. These are made before the sweep, and so meet every rule.

use hashbrown::HashMap;

use super::inexpressible::{Inexpressible, rule_against};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "expanded-constants",
        kind: Syntax,
        applies: other("a constant expression that becomes instructions"),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "An expression that the target lacks is computed just before each use, as in LLVM's own upgrade. The \
              finding is that of the rule which objects to it.",
        evidence: "BitcodeReader.cpp, `materializeValue`",
        hooks: &[
            Hook::Pass {
                stage: Stage::Planning,
                run: |rewriter| rewriter.set_plan(Inexpressible::find(&rewriter.query(), &Inexpressible::default())),
            },
            Hook::BodyPass { moment: Moment::BeforeSweep, run: expand_constants },
        ],
    },
    Rule {
        id: "constants-in-metadata",
        kind: Syntax,
        applies: other("a constant expression in metadata"),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Metadata cannot hold an instruction, so an expression that the target lacks becomes `undef` there.",
        evidence: "MetadataLoader.cpp, `METADATA_VALUE`",
        hooks: &[
            Hook::Pass { stage: Stage::Planning, run: forget_in_header },
            Hook::BodyPass { moment: Moment::BeforeSweep, run: forget_in_body },
        ],
    },
];

/// The constants that a body cannot use as they are.
struct Marked<'a> {
    in_header: &'a Inexpressible,
    in_body: Inexpressible,
}

impl<'a> Marked<'a> {
    /// `None` if there are none.
    fn of(rewriter: &Rewriter<'a>) -> Option<Self> {
        let in_header = rewriter.plan::<Inexpressible>()?;
        let in_body = Inexpressible::find(&rewriter.query(), in_header);
        (!in_header.is_empty() || !in_body.is_empty()).then_some(Self { in_header, in_body })
    }

    fn has(&self, value: Value) -> bool {
        self.in_header.has(Kind::Constant, value) || self.in_body.has(Kind::LocalConstant, value)
    }
}

/// Whether the body had anything to expand.
#[derive(Default)]
struct HasExpanded(bool);

/// An operand of an instruction.
type Use = (InstId, usize);

fn expand_constants(rewriter: &mut Rewriter) {
    let Some(marked) = Marked::of(rewriter) else { return };
    rewriter.state::<HasExpanded>().0 = true;
    // A phi's operand is computed at the end of the block that it comes from.
    let mut for_phis = HashMap::<BlockId, Vec<Use>>::new();
    for &id in rewriter.body.order() {
        for (pair, (_, block)) in
            rewriter.body.instruction(id).incoming().enumerate().filter(|(_, (value, _))| marked.has(*value))
        {
            for_phis.entry(block).or_default().push((id, 2 * pair));
        }
    }
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        let op = rewriter.body[id].op;
        let count = match op {
            // These need constants, or can have nothing before them. What stays is refused.
            _ if op.is_block_header() => 0,
            Op::DebugRecord(_) => 0,
            Op::Switch => 1,
            Op::Shuffle => 2,
            _ => rewriter.body.operands(id).len(),
        };
        let mut uses: Vec<Use> = (0..count).map(|position| (id, position)).collect();
        if op.is_terminator() && !op.is_block_header() {
            uses.extend(for_phis.remove(&rewriter.visited_block()).unwrap_or_default());
        }
        // It is not yet known whether the phi's edge will be taken.
        let is_speculative = uses.len() > count && rewriter.body.successors(id).count() > 1;
        // A constant had no location.
        rewriter.editor.location = LocationId::NONE;
        let mut expanded = HashMap::new();
        for (user, position) in uses {
            let constant = rewriter.body.operands(user)[position];
            if marked.has(constant) && rewriter.may_expand() {
                let computed = expand(rewriter, &marked, constant, is_speculative, &mut expanded);
                rewriter.body.set_operand(user, position, computed);
            }
        }
        rewriter.keep(id);
    }
    rewriter.finish();
}

fn expand(
    rewriter: &mut Rewriter,
    marked: &Marked,
    root: Value,
    is_speculative: bool,
    expanded: &mut HashMap<Value, Value>,
) -> Value {
    let mut walk = PostOrder::from(root);
    while let Some(value) = walk.next(|value, edges| {
        let is_new = marked.has(value) && expanded.try_insert(value, value).is_ok();
        if is_new {
            edges.follow(rewriter.scope().operands(value).iter().copied());
        }
        is_new
    }) {
        let query = rewriter.query();
        let Some(constant @ ConstantRef { ty, kind, .. }) = query.constant(value) else { continue };
        let mut operands: Vec<_> =
            constant.operands.iter().map(|operand| *expanded.get(operand).unwrap_or(operand)).collect();
        if let Some(rule) = rule_against(&query, constant) {
            rewriter.log.note();
            rewriter.log.note_rewritten_for(rule);
        }
        // The names are those that LLVM's own reader gives.
        let result = match kind {
            ConstantKind::Expression(op, flags) => {
                if let (true, Op::Binary(operation), &[dividend, divisor]) = (is_speculative, op, operands.as_slice()) {
                    operands[1] = harmless_divisor(rewriter, operation, dividend, divisor);
                }
                let op = if let Op::Gep { source, .. } = op { Op::gep(source) } else { op };
                let result = rewriter.emit_with_flags(op, flags, ty, &operands);
                rewriter.body.add_name(result, b"constexpr");
                result
            }
            ConstantKind::Aggregate => {
                let mut whole = rewriter.leaf(
                    ty,
                    if rewriter.conversion.has(Feature::Poison) { ConstantKind::Poison } else { ConstantKind::Undef },
                );
                for (member, index) in operands.into_iter().zip(0..) {
                    whole = rewriter.insert(whole, index, member);
                    rewriter.body.add_name(whole, b"constexpr.ins");
                }
                whole
            }
            _ => value,
        };
        expanded.insert(value, result);
    }
    expanded[&root]
}

/// One in place of a divisor that would trap. The right operand of any other operation stays.
fn harmless_divisor(rewriter: &mut Rewriter, operation: Binary, dividend: Value, divisor: Value) -> Value {
    let (ty, is_signed) = match operation {
        Binary::UDiv | Binary::URem => (rewriter.type_of(divisor), false),
        Binary::SDiv | Binary::SRem => (rewriter.type_of(divisor), true),
        _ => return divisor,
    };
    let mut traps = rewriter.compare_with(Predicate::Eq, divisor, 0);
    if let Some(bits) = rewriter.types().int_bits(ty).filter(|_| is_signed) {
        let minimum = rewriter.mask(ty, bits - 1..bits);
        let is_minimum = rewriter.compare(Predicate::Eq, dividend, minimum);
        let negates = rewriter.compare_with(Predicate::Eq, divisor, -1);
        let overflows = rewriter.and(is_minimum, negates);
        traps = rewriter.or(traps, overflows);
    }
    let one = rewriter.int(ty, 1);
    rewriter.select(traps, one, divisor)
}

fn forget_in_header(rewriter: &mut HeaderRewriter) {
    let Some(marked) = rewriter.plan::<Inexpressible>().filter(|marked| !marked.is_empty()) else { return };
    let wrapped = |node: Value| {
        Some((node, rewriter.scope().unwrapped(node).filter(|&value| marked.has(Kind::Constant, value))?))
    };
    for (node, constant) in rewriter.header.pool.node_ids().filter_map(wrapped).collect::<Vec<_>>() {
        let unknown = rewriter.header.undef(rewriter.header.type_of(constant));
        rewriter.header.pool.set_operand(node, 0, unknown);
        rewriter.log.note();
    }
}

fn forget_in_body(rewriter: &mut Rewriter) {
    let Some(marked) = rewriter.state::<HasExpanded>().0.then(|| Marked::of(rewriter)).flatten() else { return };
    let unknown = |rewriter: &mut Rewriter, constant: Value| {
        rewriter.log.note();
        rewriter.undef(rewriter.type_of(constant))
    };
    for id in rewriter.body.order().to_vec() {
        let is_record = matches!(rewriter.body[id].op, Op::DebugRecord(_));
        for (position, constant) in
            rewriter.operands_of(id).into_iter().enumerate().filter(|&(_, own)| is_record && marked.has(own))
        {
            let replacement = unknown(rewriter, constant);
            rewriter.body.set_operand(id, position, replacement);
        }
    }
    for node in rewriter.pool().node_ids() {
        if let Some(constant) = rewriter.scope().unwrapped(node).filter(|&own| marked.has(own)) {
            let replacement = unknown(rewriter, constant);
            rewriter.pool().set_operand(node, 0, replacement);
        }
    }
}
