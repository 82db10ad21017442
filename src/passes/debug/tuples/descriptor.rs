//! A tuple of debug info with its fields by name, and how it is read and written in a [`Layout`].

use bstr::{BStr, BString, ByteSlice};
use hashbrown::HashMap;

use super::layouts::{Layout, Word};
use super::tags;
use crate::ir::{Build, Header, Scope, TypeId, Value};
use crate::passes::debug::expressions::{DEREF, PLUS_UCONST};
use crate::version::{DebugKind, Field};

/// LLVM's own name for such a tuple. A field that is not listed is zero, empty or null.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Descriptor {
    pub kind: DebugKind,
    pub tag: u64,
    pub numbers: Vec<(Field, u64)>,
    pub texts: Vec<(Field, BString)>,
    pub references: Vec<(Field, Value)>,
    /// Up to 3.5, how a variable's address follows from its location, as operations of a `DIExpression`.
    pub address: Vec<u64>,
}

// The operations of an address (DIBuilder.h, `ComplexAddrKind`).
const ADDRESS_PLUS: u64 = 1;
const ADDRESS_DEREF: u64 = 2;
const LINE_BITS: u32 = 24;

impl Descriptor {
    pub fn new(kind: DebugKind, tag: u64) -> Self {
        Self { kind, tag, numbers: Vec::new(), texts: Vec::new(), references: Vec::new(), address: Vec::new() }
    }

    pub fn number(&self, field: Field) -> u64 {
        self.numbers.iter().find(|(own, _)| *own == field).map_or(0, |&(_, number)| number)
    }

    pub fn text(&self, field: Field) -> &BStr {
        self.texts.iter().find(|(own, _)| *own == field).map_or(BStr::new(""), |(_, text)| text.as_bstr())
    }

    pub fn reference(&self, field: Field) -> Value {
        self.references.iter().find(|(own, _)| *own == field).map_or(Value::NONE, |&(_, node)| node)
    }

    pub fn set_number(&mut self, field: Field, number: u64) {
        set(&mut self.numbers, field, Some(number).filter(|&number| number != 0));
    }

    pub fn set_text(&mut self, field: Field, text: &[u8]) {
        set(&mut self.texts, field, (!text.is_empty()).then(|| text.into()));
    }

    pub fn set_reference(&mut self, field: Field, node: Value) {
        set(&mut self.references, field, node.some());
    }

    pub fn has_flag(&self, flag: u64) -> bool {
        self.number(Field::Flags) & flag != 0
    }

    /// The name that LLVM 2.9 knows a subprogram's function by.
    pub fn symbol(&self) -> &BStr {
        Some(self.text(Field::LinkageName)).filter(|name| !name.is_empty()).unwrap_or(self.text(Field::Name))
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        let numbers = self.numbers.iter().map(|&(field, _)| field);
        let texts = self.texts.iter().map(|&(field, _)| field);
        numbers.chain(texts).chain(self.references.iter().map(|&(field, _)| field))
    }
}

fn set<T>(list: &mut Vec<(Field, T)>, field: Field, value: Option<T>) {
    list.retain(|(own, _)| *own != field);
    list.extend(value.map(|value| (field, value)));
}

/// The tag and the other fields of a header, such as `0x24\0int\00\032`.
pub fn split_header(header: &[u8]) -> Option<(u64, impl Iterator<Item = &[u8]> + Clone)> {
    let mut fields = header.strip_prefix(b"0x")?.split(|&byte| byte == 0);
    Some((u64::from_str_radix(fields.next()?.to_str().ok()?, 16).ok()?, fields))
}

pub fn parse_number(text: &[u8]) -> u64 {
    text.to_str().ok().and_then(|text| text.parse::<i128>().ok()).unwrap_or(0) as u64
}

/// The tag of a tuple up to 3.5, and the version in its upper half.
pub fn split_tag(scope: Scope, tuple: &[Value]) -> Option<(u64, u64)> {
    const VERSIONS: std::ops::RangeInclusive<u64> = 7..=12;
    let first = scope.wrapped_unsigned(*tuple.first()?)?;
    VERSIONS.contains(&(first >> 16)).then_some((first & 0xFFFF, first >> 16))
}

/// Reads a tuple as LLVM does: a field that is missing, or holds the wrong sort of thing, is empty. Layouts mostly grew
/// at the end, so three stand for all. `has_file_pairs` says that the module is from 3.3 or later.
pub fn read(scope: Scope, node: Value, has_file_pairs: bool) -> Option<Descriptor> {
    let tuple = scope.tuple(node);
    let (&first, operands) = tuple.split_first()?;
    let header = scope.string(first).and_then(|header| split_header(header));
    let (tag, version) =
        header.as_ref().map(|&(tag, _)| (tag, Layout::V3_6.version())).or_else(|| split_tag(scope, tuple))?;
    let mut header_fields = header.map(|(_, fields)| fields);
    let layout = match header_fields {
        Some(_) => Layout::V3_6,
        None if has_file_pairs => Layout::V3_5,
        None => Layout::V3_2,
    };
    let is_block_file = header_fields.clone().map_or(operands.len() == 2, |fields| fields.count() == 1);
    let kind =
        if tag == tags::LEXICAL_BLOCK && is_block_file { DebugKind::LexicalBlockFile } else { tags::kind_of(tag)? };
    let word_count = match (kind, version) {
        (DebugKind::LocalVariable, ..=8) => 5,
        (DebugKind::LocalVariable, 9) => 6,
        _ => usize::MAX,
    };

    let mut descriptor = Descriptor::new(kind, tag);
    let mut operands = operands.iter().copied();
    for word in layout.words(kind)?.take(word_count) {
        let (operand, text, number) = match header_fields.as_mut().filter(|_| word.is_in_header()) {
            Some(fields) => {
                let text = fields.next().unwrap_or_default();
                (Value::NONE, text, parse_number(text))
            }
            None => {
                let operand = operands.next().unwrap_or_default();
                (
                    operand,
                    scope.string(operand).map_or(&[][..], |text| text),
                    scope.wrapped_unsigned(operand).unwrap_or(0),
                )
            }
        };
        match word {
            Word::I1(field) | Word::I32(field) => descriptor.set_number(field, number & u64::from(u32::MAX)),
            Word::I64(field) => descriptor.set_number(field, number),
            Word::Text(field) if !text.is_empty() => descriptor.set_text(field, text),
            Word::Node(field) | Word::HeldList(field) => descriptor.set_reference(field, operand),
            Word::FilePair => descriptor.set_reference(Field::File, operand),
            Word::InlinedAtIfAny => descriptor.set_reference(Field::InlinedAt, operand),
            Word::LineAndArgument => {
                descriptor.set_number(Field::Line, number & ((1 << LINE_BITS) - 1));
                descriptor.set_number(Field::Arg, number >> LINE_BITS & 0xFF);
            }
            Word::Text(_) | Word::Serial | Word::Zero | Word::True | Word::Null => {}
        }
    }
    if kind == DebugKind::Subrange && layout < Layout::V3_3 {
        // A lower bound above the upper one stands for an unknown count.
        let [lower, upper] = [Field::LowerBound, Field::UpperBound].map(|field| descriptor.number(field) as i64);
        let (lower, count) = if lower > upper { (0, -1) } else { (lower, upper.wrapping_sub(lower).wrapping_add(1)) };
        descriptor.numbers = vec![(Field::LowerBound, lower as u64), (Field::Count, count as u64)];
    }
    if kind == DebugKind::LocalVariable {
        descriptor.address = read_address(scope, &operands.collect::<Vec<_>>());
    }
    Some(descriptor)
}

/// LLVM 3.5 moved the operations into a tuple of their own.
fn read_address(scope: Scope, operands: &[Value]) -> Vec<u64> {
    let listed = operands.first().map(|&first| scope.tuple(first)).filter(|list| !list.is_empty()).unwrap_or(operands);
    let mut numbers = listed.iter().filter_map(|&operand| scope.wrapped_unsigned(operand));
    let mut address = Vec::new();
    while let Some(operation) = numbers.next() {
        match operation {
            ADDRESS_PLUS => address.extend([PLUS_UCONST, numbers.next().unwrap_or(0)]),
            ADDRESS_DEREF => address.push(DEREF),
            _ => {}
        }
    }
    address
}

/// Makes the operands of tuples. Most numbers and many names recur, so each is made once.
pub struct Writer<'a> {
    pub header: &'a mut Header,
    layout: Layout,
    numbers: HashMap<(TypeId, u64), Value>,
    texts: HashMap<BString, Value>,
    serial: u64,
}

impl<'a> Writer<'a> {
    pub fn new(header: &'a mut Header, layout: Layout) -> Self {
        Self { header, layout, numbers: HashMap::new(), texts: HashMap::new(), serial: 0 }
    }

    pub fn number(&mut self, ty: TypeId, number: u64) -> Value {
        *self.numbers.entry((ty, number)).or_insert_with(|| self.header.wrapped_int(ty, number as i64))
    }

    pub fn text(&mut self, text: &BStr) -> Value {
        *self.texts.entry_ref(text).or_insert_with(|| self.header.string(text))
    }

    pub fn tag(&mut self, tag: u64) -> Value {
        self.number(TypeId::I32, self.layout.version() << 16 | tag)
    }

    /// `file_pair` is the tuple with the name and directory of the descriptor's file.
    pub fn operands(&mut self, descriptor: &Descriptor, file_pair: Value) -> Vec<Value> {
        let has_header = self.layout == Layout::V3_6;
        let mut header = BString::from(format!("{:#x}", descriptor.tag));
        let mut operands = vec![Value::NONE];
        for word in self.layout.words(descriptor.kind).into_iter().flatten() {
            match (word, self.number_in(descriptor, word)) {
                (_, Some((_, number))) if has_header && word.is_in_header() => {
                    header.extend(format!("\0{}", number as i64).bytes())
                }
                (_, Some((ty, number))) => operands.push(self.number(ty, number)),
                (Word::Text(field), _) if has_header => {
                    header.extend([0].into_iter().chain(descriptor.text(field).bytes().filter(|&byte| byte != 0)))
                }
                (Word::Text(field), _) => operands.push(self.text(descriptor.text(field))),
                (Word::Node(field), _) => operands.push(descriptor.reference(field)),
                (Word::HeldList(field), _) => operands
                    .push(descriptor.reference(field).some().map_or(Value::NONE, |list| self.header.tuple(&[list]))),
                (Word::FilePair, _) => operands.push(file_pair),
                (Word::InlinedAtIfAny, _) => operands.extend(descriptor.reference(Field::InlinedAt).some()),
                _ => operands.push(Value::NONE),
            }
        }
        operands[0] = if has_header { self.text(header.as_bstr()) } else { self.tag(descriptor.tag) };
        let address = self.address(&descriptor.address);
        match self.layout {
            Layout::V3_5 if !address.is_empty() => operands.push(self.header.tuple(&address)),
            _ => operands.extend(address),
        }
        operands
    }

    fn number_in(&mut self, descriptor: &Descriptor, word: Word) -> Option<(TypeId, u64)> {
        Some(match word {
            Word::I1(field) => (TypeId::I1, descriptor.number(field)),
            Word::I32(field) => (TypeId::I32, descriptor.number(field)),
            Word::I64(field) => (TypeId::I64, descriptor.number(field)),
            Word::LineAndArgument => {
                (TypeId::I32, descriptor.number(Field::Arg) << LINE_BITS | descriptor.number(Field::Line))
            }
            // The back end finds the variable that an inlined one is a copy of by putting this back.
            Word::InlinedAtIfAny if self.layout < Layout::V3_6 && descriptor.reference(Field::InlinedAt).is_none() => {
                (TypeId::I32, 0)
            }
            Word::Zero => (TypeId::I32, 0),
            Word::True => (TypeId::I1, 1),
            Word::Serial => {
                self.serial += 1;
                (TypeId::I32, self.serial)
            }
            _ => return None,
        })
    }

    fn address(&mut self, operations: &[u64]) -> Vec<Value> {
        let mut operations = operations.iter().copied();
        let mut numbers = Vec::new();
        while let Some(operation) = operations.next() {
            match operation {
                DEREF => numbers.push(ADDRESS_DEREF),
                _ => numbers.extend([ADDRESS_PLUS].into_iter().chain(operations.next())),
            }
        }
        numbers.into_iter().map(|number| self.number(TypeId::I64, number)).collect()
    }
}

/// Whether a variable's line and argument number fit the one field that they share.
pub fn fits_variable_line(field: Field, number: u64) -> bool {
    number < 1 << if field == Field::Arg { 32 - LINE_BITS } else { LINE_BITS }
}
