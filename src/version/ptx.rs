//! The PTX that each NVVM intrinsic stands for. The head of versions/ptx/intrinsics.txt explains its columns.

use std::fmt::Write;

use bstr::ByteSlice;

use super::Intrinsic;

/// One overload of an intrinsic, for one choice of the immediates that select an instruction.
#[derive(Clone, Copy)]
pub struct PtxForm {
    conditions: &'static str,
    /// A letter of inline assembly for each register of the result.
    pub results: &'static str,
    /// The same for the arguments. `n` is an immediate, and `-` an argument that only selects this form.
    pub arguments: &'static str,
    pub is_pure: bool,
    /// The oldest GPU that has it: 80 for `sm_80`.
    pub capability: u32,
    /// The first CUDA toolkit whose ptxas knows it.
    pub toolkit: (u32, u32),
    abridged: &'static str,
}

/// What a form demands of the argument at a position.
pub enum PtxCondition {
    /// As the name of an overloaded intrinsic spells it, without any pointee.
    Type(usize, &'static str),
    Value(usize, u64),
}

/// Comments, and then rows sorted by name. Parsing them all would take longer than converting a kernel.
const TABLE: &str = include_str!("../../versions/ptx/intrinsics.txt");

/// The rows from the first whose name is not less than this.
fn rows_from(name: &str) -> impl Iterator<Item = &'static str> {
    let (mut start, mut end) = (0, TABLE.len());
    while start < end {
        let middle = TABLE.as_bytes()[..start.midpoint(end)].rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        let row = TABLE[middle..].split_inclusive('\n').next().unwrap_or_default();
        if row.starts_with('#') || row.split(' ').next() < Some(name) {
            start = middle + row.len();
        } else {
            end = middle;
        }
    }
    TABLE[start..].lines()
}

impl Intrinsic {
    /// None for the intrinsics that every libNVVM has, and for those that are no instruction.
    pub fn ptx_forms(self) -> impl Iterator<Item = PtxForm> {
        let name = self.name().strip_prefix("llvm.nvvm.");
        let rows_of = |name| rows_from(name).take_while(move |row| row.split(' ').next() == Some(name));
        name.into_iter().flat_map(rows_of).filter_map(PtxForm::parse)
    }
}

impl PtxForm {
    fn parse(row: &'static str) -> Option<Self> {
        let columns: Vec<_> = row.splitn(7, ' ').collect();
        let [_, conditions, constraints, purity, capability, toolkit, abridged] = columns[..] else { return None };
        let (results, arguments) = constraints.split_once(':')?;
        let (major, minor) = toolkit.split_once('.')?;
        let toolkit = (major.parse().ok()?, minor.parse().ok()?);
        Some(Self {
            conditions,
            results,
            arguments,
            is_pure: purity == "pure",
            capability: capability.parse().ok()?,
            toolkit,
            abridged,
        })
    }

    pub fn conditions(self) -> impl Iterator<Item = PtxCondition> {
        self.conditions.split(',').filter_map(|condition| match condition.split_once(':') {
            Some((position, ty)) => Some(PtxCondition::Type(position.parse().ok()?, ty)),
            None => {
                let (position, value) = condition.split_once('=')?;
                Some(PtxCondition::Value(position.parse().ok()?, value.parse().ok()?))
            }
        })
    }

    /// The template for inline assembly.
    pub fn text(self) -> String {
        let is_digit = |character: char| character.is_ascii_digit();
        let mut pieces = self.abridged.split("..");
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let rest = piece.trim_start_matches(is_digit);
            let first: u32 = text[text.trim_end_matches(is_digit).len()..].parse().unwrap_or(0);
            let last: u32 = piece[..piece.len() - rest.len()].parse().unwrap_or(0);
            (first + 1..=last).for_each(|operand| _ = write!(text, ", ${operand}"));
            text += rest;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_by_its_intrinsic() {
        for row in TABLE.lines().filter(|line| !line.starts_with('#')) {
            let (name, form) = (row.split_once(' ').unwrap().0, PtxForm::parse(row).unwrap());
            let intrinsic = Intrinsic::named(format!("llvm.nvvm.{name}")).unwrap();
            assert!(intrinsic.ptx_forms().any(|own| own.abridged == form.abridged), "{name}");
        }
    }

    #[test]
    fn a_range_of_operands_is_spelled_out() {
        let mut forms = Intrinsic::named("llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16").unwrap().ptx_forms();
        assert_eq!(forms.next().unwrap().text(), "ldmatrix.sync.aligned.m8n8.x4.b16 {$0, $1, $2, $3}, [$4];");
    }
}
