//! Starts the threads that `--jobs` asks for, once a command knows that it has work for them.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::workers::PARALLEL_FROM_BYTES;

#[derive(Clone, Copy)]
pub struct Threads(Option<NonZeroUsize>);

impl Threads {
    /// Without a count, there is one for each core.
    pub fn new(count: Option<NonZeroUsize>) -> Self {
        Self(count)
    }

    pub fn are_several(self) -> bool {
        self.0.is_none_or(|count| count.get() > 1)
    }

    /// Returns whether there are several.
    pub fn start(self) -> Result<bool> {
        if let Some(count) = self.0.filter(|_| self.are_several()) {
            rayon::ThreadPoolBuilder::new().num_threads(count.get()).build_global()?;
        }
        Ok(self.are_several())
    }

    /// For one file. Its passes alternate between one thread and all, so the calling one joins in rather than sleeps.
    pub fn start_for_file(self, bytes: usize, is_streamed: bool) -> Result<()> {
        let held_bytes = if is_streamed { 0 } else { bytes };
        if !self.are_several() || bytes < PARALLEL_FROM_BYTES {
            prepare_heap(held_bytes);
            return Ok(());
        }
        let count = self.0.map_or(0, NonZeroUsize::get);
        rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread().build_global()?;
        if !is_streamed {
            rayon::broadcast(|threads| prepare_heap(held_bytes / threads.num_threads()));
        }
        Ok(())
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
use super::heap::prepare as prepare_heap;

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn prepare_heap(_: usize) {}
