//! Runs a job for each function body, on one thread or on many.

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

    pub fn for_input(bytes: usize) -> Self {
        Self { parallel: bytes >= PARALLEL_FROM_BYTES }
    }

    /// The results in the order of the items. Each worker reuses one scratch state.
    pub fn map<T: Sync, S, R: Send>(
        self,
        items: &[T],
        scratch: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &T) -> R + Sync,
    ) -> Vec<R> {
        if self.parallel {
            return items.par_iter().map_init(&scratch, &job).collect();
        }
        let mut scratch = scratch();
        items.iter().map(|item| job(&mut scratch, item)).collect()
    }

    /// Changes the items, and returns one state for each run of them that a worker took, in order.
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
        if self.parallel {
            items.par_iter_mut().fold(&state, step).collect()
        } else {
            vec![items.iter_mut().fold(state(), step)]
        }
    }
}
