//! A call from another language, whose settings come as text so that a new one changes no signature.

use std::str::FromStr;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::{Options, Target};

/// Below this size, starting threads costs more than they save.
const PARALLEL_FROM_BYTES: usize = 256 << 10;

pub struct Request {
    pub options: Options,
    /// Zero is one per core.
    threads: usize,
}

impl Request {
    pub fn new<'a>(target: &str, settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let (mut options, mut threads) = (Options::new(target.parse::<Target>()?), 0);
        for (name, value) in settings {
            match name {
                "pointers" => options.pointers = parse(name, value)?,
                "strict" => options.strict = parse(name, value)?,
                "threads" => threads = parse(name, value)?,
                _ => return Err(Error::usage(format_args!("there is no setting {name:?}"))),
            }
        }
        Ok(Self { options, threads })
    }

    /// Calls [`convert`](crate::convert()) or [`check`](crate::check).
    pub fn run<T: Send>(mut self, input: &[u8], job: fn(&[u8], &Options) -> Result<T>) -> Result<T> {
        on_own_threads(self.threads, input, move |parallel| {
            self.options.parallel = parallel;
            job(input, &self.options)
        })
    }
}

fn parse<T: FromStr>(name: &str, value: &str) -> Result<T> {
    value.parse().map_err(|_| Error::usage(format_args!("{value:?} is not a value of the setting {name:?}")))
}

/// Runs a job, and tells it whether it has threads. They end with it.
///
/// Rayon's global pool would outlive the call. A host that then forks, as Python's `multiprocessing` does, would hang
/// in the child on threads that it does not have; and one that unloads the library would crash.
pub fn on_own_threads<T: Send>(threads: usize, input: &[u8], mut job: impl FnMut(bool) -> T + Send) -> T {
    if threads == 1 || input.len() < PARALLEL_FROM_BYTES {
        return job(false);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads);
    // Where the system grants no more threads, the caller's own will do.
    pool.build_scoped(ThreadBuilder::run, |pool| pool.install(|| job(true))).unwrap_or_else(|_| job(false))
}
