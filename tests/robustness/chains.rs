//! Chains of a million nested constants, types and metadata nodes, converted on a small stack.

use std::thread;

use bcshift::{ErrorKind, Options, Target};
use rstest::rstest;

use crate::stream::{self, Entry};

const LINKS: u64 = 1_000_000;
/// A thirty-second of what Linux gives a main thread.
const STACK_BYTES: usize = 256 << 10;

mod block {
    pub const MODULE: u64 = 8;
    pub const CONSTANTS: u64 = 11;
    pub const FUNCTION: u64 = 12;
    pub const IDENTIFICATION: u64 = 13;
    pub const NAMES: u64 = 14;
    pub const METADATA: u64 = 15;
    pub const TYPES: u64 = 17;
}

/// The type ids that every module here has. A chain of types starts at `I64`, and goes on after it.
const SIGNATURE: u64 = 1;
const I64: u64 = 2;
/// Value 0 is the variable, and 1 is the function.
const FIRST_CONSTANT: u64 = 2;

fn record(code: u64, operands: &[u64]) -> Entry {
    Entry::Record { code, operands: operands.into(), blob: None }
}

fn set_type(ty: u64) -> Entry {
    record(1, &[ty])
}

/// A module with a variable `@v` and a function `@f`.
#[derive(Default)]
struct Module {
    types: Vec<Entry>,
    constants: Vec<Entry>,
    initializer: Option<u64>,
    instructions: Vec<Entry>,
    /// The last node is listed under the name `!m`.
    nodes: Vec<Entry>,
}

impl Module {
    /// `@v` has the last type.
    fn encode(self) -> Vec<u8> {
        let [void, signature, i64] = [record(2, &[]), record(21, &[0, 0]), record(7, &[64])];
        let last_type = I64 + self.types.len() as u64;
        let variable = record(7, &[last_type, 2, self.initializer.map_or(0, |id| id + 1), 0, 0, 0]);
        let function = record(8, &[SIGNATURE, 0, 0, 0, 0, 0, 0, 0]);
        let names = vec![record(1, &[0, b'v'.into()]), record(1, &[1, b'f'.into()])];
        let list =
            (self.nodes.len() as u64).checked_sub(1).map(|last| [record(4, &[b'm'.into()]), record(10, &[last])]);
        let [one_block, ret] = [record(1, &[1]), record(10, &[])];
        let block = |id, entries| Entry::Block { id, entries };
        let module = vec![
            block(block::TYPES, [void, signature, i64].into_iter().chain(self.types).collect()),
            variable,
            function,
            block(block::CONSTANTS, self.constants),
            block(block::METADATA, self.nodes.into_iter().chain(list.into_iter().flatten()).collect()),
            block(block::NAMES, names),
            block(block::FUNCTION, [one_block].into_iter().chain(self.instructions).chain([ret]).collect()),
        ];
        let producer = record(1, &b"LLVM7.0.0".map(u64::from));
        stream::encode(&[block(block::IDENTIFICATION, vec![producer]), block(block::MODULE, module)])
    }

    /// Converts it, reads the output back, and gives the size of that output.
    fn convert(self, target: &str) -> Result<usize, ErrorKind> {
        let (file, mut options) = (self.encode(), Options::new(target.parse::<Target>().unwrap()));
        options.parallel = false;
        let job = move || {
            let converted = bcshift::convert(&file, &options).map_err(|error| error.kind())?;
            bcshift::info(&converted.bytes).unwrap();
            Ok(converted.bytes.len())
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(job).unwrap().join().unwrap()
    }

    /// Asserts that the output has at least a byte for each link.
    #[track_caller]
    fn converts_whole(self, target: &str) {
        let size = self.convert(target).unwrap();
        assert!(size as u64 > LINKS, "{size} bytes cannot hold the chain");
    }
}

fn chain_of_types(links: u64, link: fn(u64) -> Entry) -> Module {
    Module { types: (I64..I64 + links).map(link).collect(), ..Module::default() }
}

fn array_of(ty: u64) -> Entry {
    record(11, &[1, ty])
}

fn pointer_to(ty: u64) -> Entry {
    record(8, &[ty, 0])
}

fn literal_struct_of(ty: u64) -> Entry {
    record(18, &[0, ty])
}

fn identified_struct_of(ty: u64) -> Entry {
    record(20, &[0, ty])
}

#[rstest]
fn types_without_identity_have_a_limit(#[values(array_of, pointer_to, literal_struct_of)] link: fn(u64) -> Entry) {
    assert_eq!(chain_of_types(LINKS, link).convert("23"), Err(ErrorKind::TooLarge));
    for target in ["2.9", "7", "23"] {
        chain_of_types(250, link).convert(target).unwrap();
    }
}

/// The load has no alignment, so a target that needs one has to lay the whole chain out. LLVM 2.9 has no identified
/// structs.
#[rstest]
fn structs_inside_structs_convert(#[values("2.9", "23")] target: &str) {
    let load = record(20, &[0, I64 + LINKS, 0, 0]);
    Module { instructions: vec![load], ..chain_of_types(LINKS, identified_struct_of) }.converts_whole(target);
}

#[test]
fn aggregates_inside_aggregates_convert() {
    let seven = [set_type(I64), record(4, &[7 << 1])];
    let aggregates = (0..LINKS).flat_map(|link| [set_type(I64 + link + 1), record(7, &[FIRST_CONSTANT + link])]);
    let constants = seven.into_iter().chain(aggregates).collect();
    Module { constants, initializer: Some(FIRST_CONSTANT + LINKS), ..chain_of_types(LINKS, identified_struct_of) }
        .converts_whole("23");
}

/// `ptrtoint @v`, combined with itself a million times. The outermost comes first, so each operand is yet to be read.
fn chain_of_expressions(operation: u64) -> Module {
    let address = FIRST_CONSTANT + LINKS;
    let links = (FIRST_CONSTANT..address).map(|id| record(10, &[operation, id + 1, address]));
    let constants = [set_type(I64)].into_iter().chain(links).chain([record(11, &[9, I64 + 1, 0])]).collect();
    Module { types: vec![pointer_to(I64), record(7, &[64])], constants, ..Module::default() }
}

const ADD: u64 = 0;
/// Not a constant expression in the latest releases.
const MUL: u64 = 2;

#[rstest]
#[case::as_constants(ADD, "2.9")]
#[case::as_a_constructor(MUL, "23")]
fn expressions_in_an_initializer_convert(#[case] operation: u64, #[case] target: &str) {
    Module { initializer: Some(FIRST_CONSTANT), ..chain_of_expressions(operation) }.converts_whole(target);
}

#[test]
fn expressions_that_the_target_lacks_become_instructions() {
    let store = record(44, &[0, FIRST_CONSTANT, 4, 0]);
    Module { instructions: vec![store], ..chain_of_expressions(MUL) }.converts_whole("23");
}

/// Each link gets the id of the one before it plus one, and zero is null.
fn chain_of_nodes(link: fn(u64) -> Entry) -> Module {
    Module { nodes: (0..LINKS).map(link).collect(), ..Module::default() }
}

#[rstest]
fn tuples_inside_tuples_convert(#[values("2.9", "23")] target: &str) {
    chain_of_nodes(|previous| record(3, &[previous])).converts_whole(target);
}

#[rstest]
fn debug_types_inside_debug_types_convert(#[values("3.7", "23")] target: &str) {
    const POINTER_TYPE: u64 = 0xF;
    chain_of_nodes(|base| record(17, &[0, POINTER_TYPE, 0, 0, 0, 0, base, 64, 0, 0, 0, 0])).converts_whole(target);
}
