//! Parses the signatures of intrinsics into the tables of src/version/signature.rs.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use crate::{Result, packed};

/// Each distinct signature and pattern, numbered as it is first seen.
#[derive(Default)]
pub struct Signatures {
    signature_numbers: HashMap<String, u16>,
    signatures: Vec<Vec<u8>>,
    pattern_numbers: HashMap<String, u16>,
    /// As Rust expressions.
    patterns: Vec<String>,
}

impl Signatures {
    /// The number of a signature such as `anyint(=0,#i1)`.
    pub fn intern(&mut self, written: &str) -> Result<u16> {
        if let Some(&number) = self.signature_numbers.get(written) {
            return Ok(number);
        }
        let halves = written.strip_suffix(')').and_then(|rest| rest.split_once('('));
        let (results, parameters) = halves.ok_or_else(|| format!("{written:?} is no signature"))?;
        let list = |text| str::split(text, ',').filter(|&pattern: &&str| !matches!(pattern, "" | "..."));
        let mut bytes = vec![u8::try_from(list(results).count())?, parameters.ends_with("...").into()];
        for entry in list(results).chain(list(parameters)) {
            bytes.extend(self.intern_pattern(entry.trim_start_matches('#'))?.to_le_bytes());
            bytes.push(entry.starts_with('#').into());
        }
        let number = u16::try_from(self.signatures.len())?;
        self.signatures.push(bytes);
        self.signature_numbers.insert(written.into(), number);
        Ok(number)
    }

    fn intern_pattern(&mut self, written: &str) -> Result<u16> {
        if let Some(&number) = self.pattern_numbers.get(written) {
            return Ok(number);
        }
        let number = u16::try_from(self.patterns.len())?;
        self.patterns.push(pattern(written)?);
        self.pattern_numbers.insert(written.into(), number);
        Ok(number)
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        let table = format!("static PATTERNS: [Pattern; {}] = [{}];", self.patterns.len(), self.patterns.join(",\n"));
        fs::write(out.join("patterns.rs"), table)?;
        packed::write(out, "signatures", &self.signatures)
    }
}

/// A pattern such as `v4:i32`, as a Rust expression.
fn pattern(written: &str) -> Result<String> {
    let (head, inner) = match written.split_once(':') {
        Some((head, inner)) => (head, Some(pattern(inner)?)),
        None => (written, None),
    };
    let (word, digits) = head.split_at(head.find(|c: char| c.is_ascii_digit()).unwrap_or(head.len()));
    let number = if digits.is_empty() { None } else { Some(digits.parse::<u32>()?) };
    let pointee = inner.as_ref().map_or("None".into(), |inner| format!("Some(&{inner})"));
    let variant = match (word, number, &inner) {
        ("any", None, None) => "Any",
        ("anyint", None, None) => "AnyInt",
        ("anyfloat", None, None) => "AnyFloat",
        ("anyvector", None, None) => "AnyVector",
        ("anyptr", None, _) => &format!("AnyPointer {{ pointee: {pointee} }}"),
        ("anyptrs", None, _) => &format!("AnyPointers {{ pointee: {pointee} }}"),
        ("=", Some(overload), None) => &format!("SameAs({overload})"),
        ("element", Some(overload), None) => &format!("ElementOf({overload})"),
        ("lanes", Some(overload), Some(element)) => &format!("LanesOf {{ overload: {overload}, element: &{element} }}"),
        ("_", None, None) => "Derived",
        ("p", _, _) => &format!("Pointer {{ address_space: {}, pointee: {pointee} }}", number.unwrap_or(0)),
        ("v" | "nxv", Some(lanes), Some(element)) => {
            &format!("Vector {{ lanes: {lanes}, scalable: {}, element: &{element} }}", word == "nxv")
        }
        ("i", Some(bits), None) => &format!("Int({bits})"),
        ("f", Some(16), None) => "Half",
        ("bf", Some(16), None) => "BFloat",
        ("f", Some(32), None) => "Float",
        ("f", Some(64), None) => "Double",

        ("f", Some(128), None) => "Fp128",
        ("ppcf", Some(128), None) => "PpcFp128",
        ("mmx", None, None) => "Mmx",
        ("amx", None, None) => "Amx",
        ("target", None, None) => "TargetExtension",
        ("token", None, None) => "Token",
        ("metadata", None, None) => "Metadata",
        ("{}", None, None) => "EmptyStruct",
        _ => return Err(format!("{written:?} is no pattern of a type").into()),
    };
    Ok(format!("Pattern::{variant}"))
}
