//! Valid modules made from a seed, in the format of LLVM 3.1. They use only what every release has.

use fastrand::Rng;

use crate::stream::Stream;

mod block {
    pub const MODULE: u64 = 8;
    pub const CONSTANTS: u64 = 11;
    pub const FUNCTION: u64 = 12;
    pub const VALUE_NAMES: u64 = 14;
    pub const METADATA: u64 = 15;
    pub const TYPES: u64 = 17;
}

/// The first types of the table: `i1`, these integers, and `double`.
const WIDTHS: [u64; 6] = [1, 7, 8, 32, 33, 64];
const BOOLEAN: u64 = 0;
const DOUBLE: u64 = WIDTHS.len() as u64;
const SCALARS: u64 = DOUBLE + 1;

/// For each scalar T, the table goes on with `T*`, `T (T, T)` and a pointer to that.
fn pointer_to(scalar: u64) -> u64 {
    SCALARS + 3 * scalar
}

/// The module has one variable of each scalar type, and then its functions.
pub fn module(seed: u64, functions: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let results: Vec<u64> = (0..functions).map(|_| random.u64(..SCALARS)).collect();
    Stream::file(|stream| {
        stream.block(block::MODULE, |stream| {
            stream.block(block::TYPES, types);
            (0..SCALARS).for_each(|scalar| stream.record(7, &[pointer_to(scalar), 0, 0, 0, 4, 0]));
            results.iter().for_each(|&ty| stream.record(8, &[pointer_to(ty) + 2, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
            stream.block(block::METADATA, |stream| {
                let kinds = ["dbg", "tbaa", "prof", "fpmath", "range"];
                kinds.iter().zip(0..).for_each(|(name, number)| stream.text_record(6, &[number], name));
            });
            stream.block(block::VALUE_NAMES, |stream| {
                (0..SCALARS + functions as u64).for_each(|id| stream.text_record(1, &[id], &format!("g{id}")));
            });
            for &result in &results {
                let mut body = Body { random: &mut random, results: &results, values: Vec::new() };
                stream.block(block::FUNCTION, |stream| body.write(stream, result));
            }
        })
    })
}

fn types(stream: &mut Stream) {
    stream.record(1, &[4 * SCALARS]);
    WIDTHS.iter().for_each(|&width| stream.record(7, &[width]));
    stream.record(4, &[]);
    for scalar in 0..SCALARS {
        stream.record(8, &[scalar, 0]);
        stream.record(21, &[0, scalar, scalar, scalar]);
        stream.record(8, &[pointer_to(scalar) + 1, 0]);
    }
}

struct Body<'a> {
    random: &'a mut Rng,
    /// The result type of each function.
    results: &'a [u64],
    /// The type of each argument, constant and result so far.
    values: Vec<u64>,
}

impl Body<'_> {
    /// Each block branches to the next or back to itself, so that every earlier value dominates it.
    fn write(&mut self, stream: &mut Stream, result: u64) {
        let blocks = self.random.u64(2..6);
        stream.record(1, &[blocks]);
        self.values.extend([result, result]);
        stream.block(block::CONSTANTS, |stream| self.constants(stream));
        // With a volatile store at its start, a function that loops needs nothing added for an old optimizer.
        stream.record(24, &[result, self.any(result), 1, 1]);
        for block in 0..blocks {
            let is_loop = block != 0 && block + 1 != blocks;
            if is_loop {
                let ty = self.random.u64(..SCALARS);
                let (phi, initial) = (self.id_of(self.values.len()), self.any(ty));
                self.emit(stream, 16, &[ty, initial, block - 1, phi + 1, block], ty);
                self.binary(stream, ty);
            }
            (0..self.random.usize(..40)).for_each(|_| self.instruction(stream));
            match block + 1 {
                next if next == blocks => stream.record(10, &[self.any(result)]),
                next if is_loop => stream.record(11, &[block, next, self.any(BOOLEAN)]),
                next => stream.record(11, &[next]),
            }
        }
    }

    fn constants(&mut self, stream: &mut Stream) {
        for ty in 0..SCALARS {
            stream.record(1, &[ty]);
            self.emit(stream, 2, &[], ty);
            match WIDTHS.get(ty as usize) {
                None => {
                    let bits = self.random.u64(1..);
                    self.emit(stream, 6, &[bits], ty)
                }
                // The sign is in the lowest bit, so `true` is 3.
                Some(1) => self.emit(stream, 4, &[3], ty),
                Some(width) => {
                    let folded = self.random.u64(2..=u64::MAX >> (64 - width));
                    self.emit(stream, 4, &[folded], ty)
                }
            }
        }
    }

    fn instruction(&mut self, stream: &mut Stream) {
        let (ty, other) = (self.random.u64(..SCALARS), self.random.u64(..SCALARS));
        let (a, b, condition) = (self.any(ty), self.any(ty), self.any(BOOLEAN));
        let (align, volatile) = (self.random.u64(1..5), self.random.u64(..2));
        match self.random.u8(..9) {
            0 if ty != other => self.emit(stream, 3, &[a, other, cast(ty, other)], other),
            1 => {
                let predicate = self.random.u64(if ty == DOUBLE { 0..16 } else { 32..42 });
                self.emit(stream, 28, &[a, b, predicate], BOOLEAN)
            }
            2 => self.emit(stream, 29, &[a, b, condition], ty),
            // The variable of a type has that type's id.
            3 => self.emit(stream, 20, &[ty, align, volatile], ty),
            4 => stream.record(24, &[ty, a, align, volatile]),
            5 => {
                let callee = self.random.usize(..self.results.len());
                let ty = self.results[callee];
                let operands = [0, self.random.u64(..2), SCALARS + callee as u64, self.any(ty), self.any(ty)];
                self.emit(stream, 34, &operands, ty)
            }
            _ => self.binary(stream, ty),
        }
    }

    fn binary(&mut self, stream: &mut Stream, ty: u64) {
        let operation = match ty {
            DOUBLE => [0, 1, 2, 4, 6][self.random.usize(..5)],
            // An upgrade guards a shift that `and` or `or` of truth values depends on, so those would not come back the same.
            BOOLEAN => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12][self.random.usize(..11)],
            _ => self.random.u64(..13),
        };
        let mut operands = vec![self.any(ty), self.any(ty), operation];
        // `add`, `sub` and `mul` may have `nuw` and `nsw`.
        operands.extend((ty != DOUBLE && operation < 3).then(|| self.random.u64(..4)).filter(|&flags| flags != 0));
        self.emit(stream, 2, &operands, ty);
    }

    fn emit(&mut self, stream: &mut Stream, code: u64, operands: &[u64], result: u64) {
        stream.record(code, operands);
        self.values.push(result);
    }

    fn any(&mut self, ty: u64) -> u64 {
        let candidates: Vec<_> = (0..self.values.len()).filter(|&index| self.values[index] == ty).collect();
        let index = candidates[self.random.usize(..candidates.len())];
        self.id_of(index)
    }

    fn id_of(&self, index: usize) -> u64 {
        SCALARS + (self.results.len() + index) as u64
    }
}

/// The number of `fptosi`, `sitofp`, `trunc` or `sext`.
fn cast(from: u64, to: u64) -> u64 {
    match (from, to) {
        (DOUBLE, _) => 4,
        (_, DOUBLE) => 6,
        _ if from > to => 0,
        _ => 2,
    }
}
