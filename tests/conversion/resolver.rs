//! Spells out the records of a module from LLVM 3.7 or older, with each id replaced by what it stands for.
//!
//! Two writers may number types, constants, metadata and attributes differently, put a constant in the module or in a
//! body, and list names in any order. Two files that differ in nothing else resolve to the same lines.

use std::collections::BTreeSet;

use crate::dump::{Block, Entry, Record};

/// What the operands of a record are. The letters after `*` repeat.
///
/// `n` number, `t` type, `l` attribute list, `g` attribute group, `m` metadata node, `a` absolute value, `v` value that
/// is relative from 3.2 on, `s` the same with a sign, `p` value or node according to the type before it. A capital is
/// one more than its id, so that zero is none.
fn schema(block: &str, record: &Record) -> &'static str {
    let count = record.operands.len();
    match (block, record.name.as_str()) {
        ("TYPES", "POINTER") => "tn",
        ("TYPES", "ARRAY" | "VECTOR") => "nt",
        ("TYPES", "FUNCTION_3_0") => "nn*t",
        // Functions and structs: a flag, then members.
        ("TYPES", _) => "n*t",
        ("ATTRIBUTE_LISTS", "LIST") => "*g",
        ("MODULE", "VARIABLE") => "tnA*n",
        ("MODULE", "FUNCTION") if count == 15 => "tnnnlnnnnnnnnnA",
        ("MODULE", "FUNCTION") => "tnnnl*n",
        ("MODULE", "ALIAS_3_7") => "ta*n",
        ("TYPE_NAMES", _) => "t*n",
        ("VALUE_NAMES", "VALUE") => "a*n",
        ("ATTACHMENTS", _) => "n*nm",
        ("CONSTANTS", "AGGREGATE") => "*a",
        ("CONSTANTS", "CAST") => "nta",
        ("CONSTANTS", "INBOUNDS_GEP_18") if count % 2 == 1 => "t*ta",
        ("CONSTANTS", "INBOUNDS_GEP_18") => "*ta",
        ("METADATA", name) => match name {
            "TUPLE_3_5" | "LOCAL_TUPLE_3_5" | "VALUE" => "*tp",
            "TUPLE" => "*M",
            "NAMED_LIST" => "*m",
            "DIFile" => "nMM",
            "DIBasicType" => "nnMnnn",
            "DISubroutineType" => "nnM",
            "DISubprogram" => "nMMMMnMnnnMnnnnMMMM",
            "DICompileUnit" => "nnMMnMnMnMMMMMn",
            "DILocalVariable" => "nnMMMnMnn",
            _ => "*n",
        },
        ("FUNCTION", name) => match name {
            "BLOCK_COUNT" | "FENCE" | "UNREACHABLE" | "SAME_LOCATION" => "*n",
            "LOCATION" => "nnMM",
            "BR" => "nnv",
            "SWITCH" => "tvn*an",
            "PHI" => "t*sn",
            "ALLOCA" => "ttan",
            "CAST" => "vtn",
            "GEP" => "nt*v",
            "LOAD" | "ATOMIC_LOAD" if count.is_multiple_of(2) => "vt*n",
            "LOAD" | "ATOMIC_LOAD" | "EXTRACT_VALUE" => "v*n",
            "BINARY" | "COMPARE" | "RMW_12" | "STORE" | "STORE_3_6" | "ATOMIC_STORE" | "ATOMIC_STORE_3_6" => "vv*n",
            "CMPXCHG" | "CMPXCHG_3_6" => "vvv*n",
            "LANDING_PAD" => "tnn*nv",
            "LANDING_PAD_3_6" => "tvnn*nv",
            "CALL" if record.operands[1] >> 15 != 0 => "lnt*v",
            "CALL" => "ln*v",
            "INVOKE" if record.operands[1] >> 13 != 0 => "lnnnt*v",
            "INVOKE" => "lnnn*v",
            "RET" | "RESUME" | "SELECT" | "INBOUNDS_GEP_3_6" | "EXTRACT_ELEMENT" | "INSERT_ELEMENT" | "SHUFFLE" => "*v",
            other => panic!("the resolver does not know the instruction {other}"),
        },
        _ => "*n",
    }
}

const WITHOUT_RESULT: [&str; 14] = [
    "BLOCK_COUNT",
    "LOCATION",
    "SAME_LOCATION",
    "BR",
    "SWITCH",
    "RET",
    "RESUME",
    "UNREACHABLE",
    "FENCE",
    "STORE",
    "STORE_3_6",
    "ATOMIC_STORE",
    "ATOMIC_STORE_3_6",
    "UNWIND",
];

#[derive(Clone)]
enum Value {
    Global { number: usize, ty: u64 },
    Constant { ty: u64, record: Record },
    Local(usize),
}

#[derive(Clone, Default)]
struct Tables {
    types: Vec<Record>,
    lists: Vec<Record>,
    groups: Vec<Record>,
    values: Vec<Value>,
    nodes: Vec<Record>,
    is_relative: bool,
    /// The id that the next instruction's result gets.
    next_result: u64,
}

/// The definitions that are being spelled, innermost last. A cycle is spelled as a distance back along it.
type Path = Vec<(char, u64)>;

pub fn resolve(bitcode: &[u8]) -> Vec<String> {
    let (module, mut tables, mut lines) = (Block::module_of(bitcode), Tables::default(), Vec::new());
    tables.define(&module);
    let is_definition = |record: &&Record| record.name == "FUNCTION" && record.operands[2] == 0;
    let mut definitions = module.records().filter(is_definition);
    // Globals and bodies have an order. For the rest it matters only which side of the bodies it is on.
    let mut unordered = BTreeSet::new();
    for entry in &module.entries {
        match entry {
            // It stands for the abbreviations, which are each writer's own choice.
            Entry::Record(record) if record.name == "BLOCK_INFO" => {}
            Entry::Record(record) if is_global(record) => lines.push(tables.spell("MODULE", record, &mut Path::new())),
            Entry::Record(record) => _ = unordered.insert(vec![tables.spell("MODULE", record, &mut Path::new())]),
            Entry::Block(body) if body.name == "FUNCTION" => {
                lines.extend(std::mem::take(&mut unordered).into_iter().flatten());
                tables.clone().body(definitions.next().unwrap(), body, &mut lines)
            }
            Entry::Block(block) => _ = unordered.insert(tables.block(block)),
        }
    }
    lines.extend(unordered.into_iter().flatten());
    // Which blocks hold the types and the attributes tells the eras apart. Their order is free.
    let is_table = |block: &&Block| block.name.ends_with("TYPES") || block.name.starts_with("ATTRIBUTE_");
    lines.extend(module.blocks().filter(is_table).map(|block| block.name.clone()).collect::<BTreeSet<_>>());
    lines
}

fn is_global(record: &Record) -> bool {
    matches!(record.name.as_str(), "VARIABLE" | "FUNCTION" | "ALIAS_3_7")
}

impl Tables {
    fn define(&mut self, parent: &Block) {
        for record in parent.records().filter(|_| parent.name == "MODULE") {
            self.is_relative |= record.name == "VERSION" && record.operands == [1];
            if is_global(record) {
                self.values.push(Value::Global { number: self.values.len(), ty: record.operands[0] });
            }
        }
        for block in parent.blocks() {
            let (mut ty, mut name) = (0, String::new());
            for record in block.records().cloned() {
                match (block.name.as_str(), record.name.as_str()) {
                    (_, "COUNT") | ("METADATA", "KIND" | "NAME" | "NAMED_LIST") => {}
                    ("TYPES", "NAME") => name = record.text,
                    ("TYPES" | "STRUCTURAL_TYPES", _) => {
                        self.types.push(Record { text: std::mem::take(&mut name), ..record })
                    }
                    ("ATTRIBUTE_LISTS", _) => self.lists.push(record),
                    ("ATTRIBUTE_GROUPS", _) => self.groups.push(record),
                    ("CONSTANTS", "SET_TYPE") => ty = record.operands[0],
                    ("CONSTANTS", _) => self.values.push(Value::Constant { ty, record }),
                    ("METADATA", _) => self.nodes.push(record),
                    _ => {}
                }
            }
        }
    }

    /// Blocks of definitions appear only through their uses. Use-list orders are a hint that is never written.
    fn block(&self, block: &Block) -> Vec<String> {
        let is_listed = |record: &&Record| match block.name.as_str() {
            "VALUE_NAMES" | "TYPE_NAMES" | "ATTACHMENTS" => true,
            name => name == "METADATA" && matches!(record.name.as_str(), "KIND" | "NAME" | "NAMED_LIST"),
        };
        let spell = |record| format!("{}: {}", block.name, self.spell(&block.name, record, &mut Path::new()));
        let mut spelled: Vec<_> = block.records().filter(is_listed).map(spell).collect();
        if block.name.ends_with("_NAMES") {
            spelled.sort();
        }
        spelled
    }

    fn body(mut self, function: &Record, body: &Block, lines: &mut Vec<String>) {
        let mut locals = (0..).map(Value::Local);
        let parameters = self.signature(function.operands[0]).len() - 1;
        self.values.extend(locals.by_ref().take(parameters));
        self.define(body);
        self.next_result = self.values.len() as u64;
        // A phi may name a later result. No record has more than one.
        self.values.extend(locals.take(body.entries.len()));
        for entry in &body.entries {
            match entry {
                Entry::Block(block) => lines.extend(self.block(block)),
                Entry::Record(record) => lines.push(self.instruction(record)),
            }
        }
    }

    fn instruction(&mut self, record: &Record) -> String {
        let mut has_result = !WITHOUT_RESULT.contains(&record.name.as_str());
        let mut letters = letters("FUNCTION", record);
        if matches!(record.name.as_str(), "CALL" | "INVOKE") {
            let callee = letters.iter().position(|&letter| letter == 'v').unwrap();
            let Value::Global { ty, .. } = self.values[self.absolute(record.operands[callee]) as usize] else {
                panic!("the resolver knows only direct calls");
            };
            let signature = self.signature(ty);
            has_result = self.types[signature[0] as usize].name != "VOID";
            for (letter, &ty) in letters[callee + 1..].iter_mut().zip(&signature[1..]) {
                *letter = if self.types[ty as usize].name == "METADATA" { 'r' } else { 'v' };
            }
        }
        let line = match record.operands.as_slice() {
            // 3.2 and 3.3 write hashed ranges and read both forms. Each case here is one range of one number.
            &[hash, ty, value, default, _, ref cases @ ..] if record.name == "SWITCH" && hash >> 16 == 0x4B5 => {
                let head = Record { operands: vec![ty, value, default], ..record.clone() };
                let ty = self.operand('t', ty, &mut Path::new());
                let case = |case: &[u64]| format!(" {ty}:(INTEGER {}) {}", case[2], case[3]);
                self.spell("FUNCTION", &head, &mut Path::new()) + &cases.chunks(4).map(case).collect::<String>()
            }
            _ => self.spell_as(&letters, record, &mut Path::new()),
        };
        self.next_result += u64::from(has_result);
        line
    }

    /// The result type and then the parameter types, of a function type or a pointer to one.
    fn signature(&self, ty: u64) -> &[u64] {
        let record = &self.types[ty as usize];
        match record.name.as_str() {
            "POINTER" => self.signature(record.operands[0]),
            "FUNCTION_3_0" => &record.operands[2..],
            _ => &record.operands[1..],
        }
    }

    fn absolute(&self, id: u64) -> u64 {
        if self.is_relative { (self.next_result as u32).wrapping_sub(id as u32).into() } else { id }
    }

    fn spell(&self, block: &str, record: &Record, path: &mut Path) -> String {
        self.spell_as(&letters(block, record), record, path)
    }

    fn spell_as(&self, letters: &[char], record: &Record, path: &mut Path) -> String {
        let mut words = vec![record.name.clone()];
        for (position, (&letter, &number)) in letters.iter().zip(&record.operands).enumerate() {
            let letter = match letter {
                'p' => match self.types[record.operands[position - 1] as usize].name.as_str() {
                    "METADATA" => 'm',
                    "VOID" => 'n',
                    _ => 'a',
                },
                other => other,
            };
            words.push(self.operand(letter, number, path));
        }
        words.extend((!record.text.is_empty()).then(|| format!("{:?}", record.text)));
        words.join(" ")
    }

    fn operand(&self, letter: char, number: u64, path: &mut Path) -> String {
        match letter {
            'n' => number.to_string(),
            'A' | 'M' | 'l' if number == 0 => "none".into(),
            'A' | 'M' => self.operand(letter.to_ascii_lowercase(), number - 1, path),
            'r' => self.operand('m', self.absolute(number), path),
            's' if self.is_relative && number % 2 == 1 => self.operand('a', self.next_result + number / 2, path),
            's' if self.is_relative => self.operand('a', self.next_result - number / 2, path),
            'v' | 's' => self.operand('a', self.absolute(number), path),
            'g' => {
                format!("{:?}", &self.groups.iter().find(|group| group.operands[0] == number).unwrap().operands[1..])
            }
            _ => match path.iter().rev().position(|&step| step == (letter, number)) {
                Some(distance) => format!("^{distance}"),
                None => {
                    path.push((letter, number));
                    let spelled = self.definition(letter, number as usize, path);
                    path.pop();
                    spelled
                }
            },
        }
    }

    fn definition(&self, letter: char, id: usize, path: &mut Path) -> String {
        match letter {
            't' => format!("({})", self.spell("TYPES", &self.types[id], path)),
            'm' => format!("({})", self.spell("METADATA", &self.nodes[id], path)),
            'l' => format!("({})", self.spell("ATTRIBUTE_LISTS", &self.lists[id - 1], path)),
            _ => match &self.values[id] {
                Value::Global { number, .. } => format!("@{number}"),
                Value::Local(number) => format!("%{number}"),
                Value::Constant { ty, record } => {
                    format!("{}:({})", self.operand('t', *ty, path), self.spell("CONSTANTS", record, path))
                }
            },
        }
    }
}

/// One letter of the schema for each operand.
fn letters(block: &str, record: &Record) -> Vec<char> {
    let schema = schema(block, record);
    let (fixed, repeated) = schema.split_once('*').unwrap_or((schema, ""));
    let letters: Vec<_> = fixed.chars().chain(repeated.chars().cycle()).take(record.operands.len()).collect();
    assert_eq!(letters.len(), record.operands.len(), "{record:?} is longer than its schema");
    letters
}

#[track_caller]
pub fn assert_same_records(expected: &[u8], actual: &[u8]) {
    let (expected, actual) = (resolve(expected), resolve(actual));
    for (number, (expected, actual)) in expected.iter().zip(&actual).enumerate() {
        assert_eq!(actual, expected, "record {number}");
    }
    assert_eq!(actual.len(), expected.len());
}
