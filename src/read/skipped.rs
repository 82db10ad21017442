//! What the reader does not know and passes over, because LLVM's own reader does.
//!
//! Vendors add records and blocks that only their tools read. Each is reported as a loss.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};

/// Clones share their counts, across the threads that read bodies too.
#[derive(Clone, Default)]
pub struct Skipped {
    /// What a later release of LLVM itself adds may change the meaning of the rest, so none of it is skipped.
    pub is_from_newer_release: bool,
    counts: Arc<Mutex<BTreeMap<String, u64>>>,
}

impl Skipped {
    /// Notes what a [skippable](Error::skippable) error is about. Any other error is returned.
    #[cold]
    pub fn add(&self, error: Error, place: &str) -> Result<()> {
        let Some(what) = error.skippable_subject().filter(|_| !self.is_from_newer_release) else { return Err(error) };
        *self.counts().entry(format!("the unknown {what} in {place}")).or_default() += 1;
        Ok(())
    }

    /// Each thing that has been skipped since the last call, with how often.
    pub fn take(&self) -> BTreeMap<String, u64> {
        std::mem::take(&mut self.counts())
    }

    fn counts(&self) -> MutexGuard<'_, BTreeMap<String, u64>> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
