//! Bounds how much rewriting may add to a file.
//!
//! Each expansion has a limit of its own, but a small file can ask for many. Whether a file fits its budget does not
//! depend on the threads: until it is spent, they all add exactly what one thread would.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use super::{Module, Pool};
use crate::limits;

/// Growth is reported in steps of this many entries, so that threads seldom write to the shared count.
const STEP: usize = 1 << 10;

/// How many entries the pools of a file's modules may still gain. Clones share the count.
#[derive(Clone)]
pub struct Budget(Arc<AtomicI64>);

impl Default for Budget {
    fn default() -> Self {
        Self(Arc::new(AtomicI64::new(limits::EXPANSION_ENTRIES as i64)))
    }
}

impl Budget {
    /// Makes the module draw on this budget, and raises it in proportion to the module's size.
    pub fn share_with(&self, module: &mut Module) {
        let entries = module.pool.entries() + module.bodies.iter().map(|body| body.pool.entries()).sum::<usize>();
        self.raise(entries);
        module.budget = self.clone();
    }

    /// Raises it for bodies of this many bytes that have yet to be read. Real ones have an entry for every
    /// two to five bytes, so this is less than [`Self::share_with`] would allow for them.
    pub fn expect_bodies(&self, bytes: usize) {
        self.raise(bytes / 8);
    }

    fn raise(&self, entries: usize) {
        if !self.is_spent() {
            self.0.fetch_add((entries * limits::EXPANSION_GROWTH) as i64, Ordering::Relaxed);
        }
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) < 0
    }

    pub(super) fn spend(&self, entries: usize) {
        self.0.fetch_sub(entries as i64, Ordering::Relaxed);
    }
}

impl Pool {
    /// A measure of its memory. The instructions of a body count through their operands.
    #[inline]
    fn entries(&self) -> usize {
        self.values.len() + self.words.len() + self.constants.len()
    }

    /// The entries that it has gained since it last said so, once they are worth reporting.
    #[inline]
    pub(super) fn take_growth(&mut self) -> Option<usize> {
        let growth = self.entries().checked_sub(self.reported_entries).filter(|&growth| growth >= STEP)?;
        self.reported_entries += growth;
        Some(growth)
    }
}
