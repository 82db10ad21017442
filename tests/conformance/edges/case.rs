//! One operation on particular types, and the operands to try it on.

use std::cell::OnceCell;

use bcshift::Release;

use super::values::{Type, ones};
use crate::common::release;

/// An operation with more combinations of operands than this gets a sample of them.
const COMBINATIONS: usize = 2500;
/// Rows for an operation on whole vectors, whose lanes are each drawn by chance.
const DRAWS: usize = 200;

type Condition = Box<dyn Fn(&[u128]) -> bool>;

pub struct Case {
    pub label: String,
    /// `%a`, `%b` and so on, each with the values that its lanes take.
    pub operands: Vec<(Type, Vec<u128>)>,
    pub results: Vec<(Type, String)>,
    body: String,
    reference: Option<String>,
    is_lanewise: bool,
    is_defined: Condition,
    keeps_payloads: bool,
    first_unlowered: Option<Release>,
    faulty_compilers: Vec<Release>,
    rows: OnceCell<Vec<Vec<u128>>>,
}

pub fn operand_name(index: usize) -> String {
    format!("%{}", char::from(b'a' + index as u8))
}

impl Case {
    /// Assembly that computes `results`, each a type and a name, from operands of these types.
    pub fn new(operands: &[&str], body: impl Into<String>, results: &[(&str, &str)]) -> Self {
        let body = body.into();
        Self {
            label: body.lines().map(str::trim).collect::<Vec<_>>().join("; "),
            operands: operands.iter().map(|ty| (Type::of(ty), Type::of(ty).edges())).collect(),
            results: results.iter().map(|&(ty, name)| (Type::of(ty), name.into())).collect(),
            body,
            reference: None,
            is_lanewise: true,
            is_defined: Box::new(|_| true),
            keeps_payloads: false,
            first_unlowered: None,
            faulty_compilers: Vec::new(),
            rows: OnceCell::new(),
        }
    }

    /// A call to `llvm.NAME`. An argument that is only a type is an operand; any other is passed as it is written.
    /// Several results are the members of a struct.
    pub fn intrinsic(name: &str, results: &[&str], arguments: &[&str]) -> Self {
        let (operands, arguments) = name_operands(arguments);
        let call = format!("@llvm.{name}({arguments})");
        let (body, names) = match results {
            [ty] => (format!("%r = call {ty} {call}"), vec!["%r".into()]),
            _ => {
                let (ty, indices) = (format!("{{ {} }}", results.join(", ")), 0..results.len());
                let members: String = indices.clone().map(|n| format!("\n%r{n} = extractvalue {ty} %r, {n}")).collect();
                (format!("%r = call {ty} {call}{members}"), indices.map(|n| format!("%r{n}")).collect())
            }
        };
        let results: Vec<_> = results.iter().copied().zip(names.iter().map(String::as_str)).collect();
        Self { label: body.lines().next().unwrap().into(), ..Self::new(&operands, body, &results) }
    }

    /// What a failure calls it, in place of all its assembly.
    pub fn labelled(self, label: String) -> Self {
        Self { label, ..self }
    }

    /// Leaves out the operands for which LLVM does not define one result. It sees one lane of each operand, or
    /// [across lanes](Self::across_lanes) all of them.
    pub fn given(self, is_defined: impl Fn(&[u128]) -> bool + 'static) -> Self {
        Self { is_defined: Box::new(is_defined), ..self }
    }

    /// Values for one operand, in place of its type's edges.
    pub fn among(mut self, operand: usize, values: impl IntoIterator<Item = i128>) -> Self {
        let mask = ones(self.operands[operand].0.bits);
        self.operands[operand].1 = values.into_iter().map(|value| value as u128 & mask).collect();
        self
    }

    /// Narrows the edges of every float operand.
    pub fn floats_that(mut self, are_wanted: impl Fn(Type, u128) -> bool) -> Self {
        for (ty, values) in self.operands.iter_mut().filter(|(ty, _)| ty.float.is_some()) {
            values.retain(|&value| are_wanted(*ty, value));
        }
        self
    }

    /// A lane of the result depends on other lanes of the operands.
    pub fn across_lanes(self) -> Self {
        Self { is_lanewise: false, ..self }
    }

    /// The operation only moves bits, so the sign and payload of a NaN count.
    pub fn keeping_payloads(self) -> Self {
        Self { keeps_payloads: true, ..self }
    }

    /// Ignores one result, which LLVM leaves open for these operands.
    pub fn without_result(mut self, index: usize) -> Self {
        self.results.remove(index);
        self
    }

    /// What the operation means in other terms, where LLVM 22 cannot compile it for x86.
    pub fn meaning(self, reference: impl Into<String>) -> Self {
        Self { reference: Some(reference.into()), ..self }
    }

    /// From this release on it is not lowered, so that running it would only test LLVM.
    pub fn before(self, end: &str) -> Self {
        Self { first_unlowered: Some(release(end)), ..self }
    }

    /// These releases' x86 back ends mishandle valid input here. The caller says how.
    pub fn not_compiled_by(mut self, compilers: &[&str]) -> Self {
        self.faulty_compilers.extend(compilers.iter().map(|name| release(name)));
        self
    }

    pub fn applies_to(&self, target: Release, compiler: Release) -> bool {
        self.first_unlowered.is_none_or(|end| target < end)
            // Target features are string attributes, which came with 3.3.
            && (self.attributes().is_none() || target >= release("3.3"))
            && !self.faulty_compilers.contains(&compiler)
    }

    /// The group of harness.ll that a back end needs for its types.
    pub fn attributes(&self) -> Option<&'static str> {
        [("half", "#0"), ("fp128", "#1")].into_iter().find(|(ty, _)| self.body.contains(ty)).map(|(_, group)| group)
    }

    pub fn body(&self) -> &str {
        &self.body
    }

    pub fn reference(&self) -> &str {
        self.reference.as_ref().unwrap_or(&self.body)
    }

    /// Each row has every lane of every operand.
    pub fn rows(&self) -> &[Vec<u128>] {
        self.rows.get_or_init(|| {
            let mut random = fastrand::Rng::with_seed(1);
            let rows = if self.is_lanewise { self.lanewise_rows(&mut random) } else { self.drawn_rows(&mut random) };
            assert!(!rows.is_empty(), "no operands are left for {}", self.label);
            rows
        })
    }

    fn drawn_rows(&self, random: &mut fastrand::Rng) -> Vec<Vec<u128>> {
        let lanes = || self.operands.iter().flat_map(|(ty, values)| std::iter::repeat_n(values, ty.slots()));
        let rows = (0..DRAWS).map(|_| lanes().map(|values| values[random.usize(..values.len())]).collect::<Vec<_>>());
        rows.filter(|row| (self.is_defined)(row)).collect()
    }

    fn lanewise_rows(&self, random: &mut fastrand::Rng) -> Vec<Vec<u128>> {
        let total: usize = self.operands.iter().map(|(_, values)| values.len()).product();
        let combination = |mut number: usize| {
            let digits = self.operands.iter().map(|(_, values)| {
                let digit = number % values.len();
                number /= values.len();
                values[digit]
            });
            digits.collect::<Vec<_>>()
        };
        let numbers =
            (0..total.min(COMBINATIONS)).map(|n| if total > COMBINATIONS { random.usize(..total) } else { n });
        let mut combinations: Vec<_> = numbers.map(combination).filter(|values| (self.is_defined)(values)).collect();
        random.shuffle(&mut combinations);
        let row = |chunk: &[Vec<u128>]| {
            let operands = self.operands.iter().enumerate();
            operands.flat_map(|(n, (ty, _))| chunk.iter().cycle().take(ty.slots()).map(move |lane| lane[n])).collect()
        };
        combinations.chunks(self.operands.first().map_or(1, |(ty, _)| ty.slots())).map(row).collect()
    }

    /// The type of each slot that one row prints.
    pub fn result_slots(&self) -> Vec<Type> {
        self.results.iter().flat_map(|&(ty, _)| std::iter::repeat_n(ty, ty.slots())).collect()
    }

    pub fn first_difference(&self, expected: &[u128], actual: &[u128]) -> Option<String> {
        let types = self.result_slots();
        let agree = |(ty, (&one, &other)): (&Type, (&u128, &u128))| {
            one == other || !self.keeps_payloads && ty.is_nan(one) && ty.is_nan(other)
        };
        let results = expected.chunks(types.len()).zip(actual.chunks(types.len()));
        let (row, (expected, actual)) = self
            .rows()
            .iter()
            .zip(results)
            .find(|(_, (one, other))| !types.iter().zip(one.iter().zip(*other)).all(agree))?;
        Some(format!("{}: for {row:x?}, {actual:x?} in place of {expected:x?}", self.label))
    }
}

/// The types of the arguments that are operands, and the list of arguments with those named.
pub fn name_operands<'a>(arguments: &[&'a str]) -> (Vec<&'a str>, String) {
    let (mut operands, mut written) = (Vec::new(), Vec::new());
    for &argument in arguments {
        if Type::parse(argument).is_some() {
            written.push(format!("{argument} {}", operand_name(operands.len())));
            operands.push(argument);
        } else {
            written.push(argument.into());
        }
    }
    (operands, written.join(", "))
}
