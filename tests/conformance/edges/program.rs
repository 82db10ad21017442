//! Turns cases into a program in LLVM 22's assembly, and into that program's input.

use super::case::{Case, operand_name};
use super::values::Type;
use crate::llvm::Result;

pub struct Program<'a>(pub &'a [&'a Case]);

impl Program<'_> {
    pub fn assembly(&self, body_of: fn(&Case) -> &str) -> String {
        let table: Vec<_> = (0..self.0.len()).map(|number| format!("ptr @case{number}")).collect();
        let mut lines = vec![include_str!("harness.ll").into()];
        lines.push(format!("@cases = internal constant [{} x ptr] [{}]", table.len(), table.join(", ")));
        for (number, case) in self.0.iter().enumerate() {
            let attributes = case.attributes().unwrap_or_default();
            lines.push(format!("define internal void @case{number}() {attributes} {{"));
            for (index, &(ty, _)) in case.operands.iter().enumerate() {
                take(ty, &operand_name(index), &mut lines);
            }
            lines.push(body_of(case).into());
            case.results.iter().for_each(|(ty, name)| give(*ty, name, &mut lines));
            lines.push("ret void\n}".into());
        }
        lines.join("\n")
    }

    pub fn input(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (case, number) in self.0.iter().zip(0u128..) {
            for row in case.rows() {
                [number].iter().chain(row).for_each(|slot| bytes.extend_from_slice(&slot.to_le_bytes()));
            }
        }
        bytes
    }

    /// The case that an error message is about, if that can be told.
    pub fn case_named_in(&self, message: &str) -> Option<usize> {
        let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        message.split("case").skip(1).find_map(number).or((self.0.len() == 1).then_some(0))
    }

    /// The program's output, case by case.
    pub fn results(&self, output: &[u8]) -> Result<Vec<Vec<u128>>> {
        let counts: Vec<_> = self.0.iter().map(|case| case.rows().len() * case.result_slots().len()).collect();
        if output.len() != 16 * counts.iter().sum::<usize>() {
            return Err("the program printed too much or too little".into());
        }
        let mut slots = output.as_chunks().0.iter().copied().map(u128::from_le_bytes);
        Ok(counts.into_iter().map(|count| slots.by_ref().take(count).collect()).collect())
    }
}

/// The integer that a lane travels in. `llc` is several times faster without `i128`.
fn carrier_bits(ty: Type) -> u32 {
    ty.bits.next_multiple_of(64)
}

fn take(ty: Type, name: &str, lines: &mut Vec<String>) {
    let (element, bits) = (ty.element(), ty.bits);
    let (whole, carrier) = (ty.with(&element), carrier_bits(ty));
    let narrow = if bits == carrier { "bitcast" } else { "trunc" };
    let mut so_far = "undef".to_string();
    for lane in 0..ty.slots() {
        let part = format!("{name}.in{lane}");
        lines.push(format!("{part}.slot = call i{carrier} @take{carrier}()"));
        lines.push(format!("{part}.bits = {narrow} i{carrier} {part}.slot to i{bits}"));
        lines.push(format!("{part} = bitcast i{bits} {part}.bits to {element}"));
        so_far = if ty.lanes.is_some() {
            lines.push(format!("{part}.all = insertelement {whole} {so_far}, {element} {part}, i32 {lane}"));
            format!("{part}.all")
        } else {
            part
        };
    }
    lines.push(format!("{name} = bitcast {whole} {so_far} to {whole}"));
}

fn give(ty: Type, name: &str, lines: &mut Vec<String>) {
    let (element, bits) = (ty.element(), ty.bits);
    let (whole, carrier) = (ty.with(&element), carrier_bits(ty));
    let widen = if bits == carrier { "bitcast" } else { "zext" };
    for lane in 0..ty.slots() {
        let part = format!("{name}.out{lane}");
        lines.push(match ty.lanes {
            Some(_) => format!("{part} = extractelement {whole} {name}, i32 {lane}"),
            None => format!("{part} = bitcast {whole} {name} to {whole}"),
        });
        lines.push(format!("{part}.bits = bitcast {element} {part} to i{bits}"));
        lines.push(format!("{part}.slot = {widen} i{bits} {part}.bits to i{carrier}"));
        lines.push(format!("call void @give{carrier}(i{carrier} {part}.slot)"));
    }
}
