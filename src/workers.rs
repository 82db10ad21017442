//! Runs a job for each function body, on one thread or on many.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// Below this size, starting threads costs more than they save.
pub const PARALLEL_FROM_BYTES: usize = 256 << 10;

/// Whether work goes to the current rayon pool. Results never depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Workers {
    parallel: bool,
}

impl Workers {
    pub const SERIAL: Self = Self { parallel: false };

    pub fn for_input(bytes: usize, may_be_parallel: bool) -> Self {
        Self { parallel: may_be_parallel && bytes >= PARALLEL_FROM_BYTES }
    }

    pub fn count(self) -> usize {
        if self.parallel { rayon::current_num_threads() } else { 1 }
    }

    /// Runs two jobs, maybe at once.
    pub fn join<A: Send, B: Send>(self, one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B + Send) -> (A, B) {
        if self.parallel { rayon::join(one, other) } else { (one(), other()) }
    }

    /// The results in the order of the items. Each worker reuses one scratch state.
    pub fn map<T: Sync, S, R: Send>(
        self,
        items: &[T],
        scratch: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &T) -> R + Sync,
    ) -> Vec<R> {
        if self.parallel {
            return items.par_iter().with_max_len(run_length(items)).map_init(&scratch, &job).collect();
        }
        let mut scratch = scratch();
        items.iter().map(|item| job(&mut scratch, item)).collect()
    }

    /// Hands each result to `consume` as soon as those before it have been, so that few are held at once.
    pub fn stream<T: Sync, S, R: Send>(
        self,
        items: &[T],
        scratch: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &T) -> R + Sync,
        mut consume: impl FnMut(R) + Send,
    ) {
        if !self.parallel {
            let mut scratch = scratch();
            return items.iter().for_each(|item| consume(job(&mut scratch, item)));
        }
        let runs: Vec<_> = items.chunks(run_length(items)).collect();
        let (taken, sink) = (AtomicUsize::new(0), Mutex::new((consume, 0, BTreeMap::new())));
        (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
            let mut scratch = scratch();
            while let index = taken.fetch_add(1, Ordering::Relaxed)
                && let Some(run) = runs.get(index)
            {
                let results: Vec<_> = run.iter().map(|item| job(&mut scratch, item)).collect();
                let (consume, due, early) = &mut *locked(&sink);
                early.insert(index, results);
                while let Some(results) = early.remove(due) {
                    results.into_iter().for_each(&mut *consume);
                    *due += 1;
                }
            }
        });
    }

    /// The results in the order of the items. The threads take the largest first, so that they finish together. Each
    /// has one of the `states`, which last from call to call.
    pub fn map_by_size<T: Send, S: Send, R: Send>(
        self,
        items: Vec<T>,
        size: impl Fn(&T) -> usize,
        states: &mut [S],
        job: impl Fn(&mut S, T) -> R + Sync,
    ) -> Vec<R> {
        if !self.parallel {
            return items.into_iter().map(|item| job(&mut states[0], item)).collect();
        }
        let mut results: Vec<_> = items.iter().map(|_| None).collect();
        let mut waiting: Vec<_> = items.into_iter().zip(&mut results).collect();
        waiting.sort_by_cached_key(|(item, _)| size(item));
        let waiting = Mutex::new(waiting);
        let take = || locked(&waiting).pop();
        states.par_iter_mut().for_each(|state| {
            while let Some((item, result)) = take() {
                *result = Some(job(state, item));
            }
        });
        results.into_iter().flatten().collect()
    }

    /// Changes the items, and returns about one state for each worker. Which items a state has seen depends on timing.
    pub fn fold<T: Send, S: Send>(
        self,
        items: &mut [T],
        state: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &mut T) + Sync,
    ) -> Vec<S> {
        let step = |mut state: S, item: &mut T| {
            job(&mut state, item);
            state
        };
        if !self.parallel {
            return vec![items.iter_mut().fold(state(), step)];
        }
        let idle = Mutex::new(Vec::new());
        let reused = || locked(&idle).pop();
        let length = run_length(items);
        items
            .par_iter_mut()
            .with_max_len(length)
            .fold(|| reused().unwrap_or_else(&state), step)
            .for_each(|state| locked(&idle).push(state));
        std::mem::take(&mut locked(&idle))
    }
}

/// How many items a thread takes at a time: enough to keep off the others' locks, too few to keep them waiting at the end.
fn run_length<T>(items: &[T]) -> usize {
    1 + items.len() / (128 * rayon::current_num_threads())
}

/// A panic elsewhere reaches the caller through rayon.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
