//! A call from another language, whose settings come as text so that a new one changes no signature.

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::target::compute_capability;
use crate::workers::PARALLEL_FROM_BYTES;
use crate::{Input, Options, Target};

pub struct Request<'a> {
    options: Options,
    /// Zero is one per core.
    threads: usize,
    /// Bitcode for [`Options::take_types_from`].
    types_from: Option<&'a [u8]>,
    /// A file for [`Options::take_container_from`].
    container_from: Option<&'a [u8]>,
}

impl<'a> Request<'a> {
    pub fn new<'s>(
        target: &str,
        settings: impl IntoIterator<Item = (&'s str, &'s str)>,
        types_from: Option<&'a [u8]>,
    ) -> Result<Self> {
        Self::for_target(target.parse()?, settings, types_from)
    }

    pub fn for_target<'s>(
        target: Target,
        settings: impl IntoIterator<Item = (&'s str, &'s str)>,
        types_from: Option<&'a [u8]>,
    ) -> Result<Self> {
        let mut options = Options::new(target);
        let mut threads = 0;
        for (name, value) in settings {
            let wrong = || Error::usage(format_args!("{value:?} is not a value of the setting {name:?}"));
            match name {
                "allow" => options.allow.extend(ids(value)),
                "deny" => options.deny.extend(ids(value)),
                "arch" => {
                    let capability = compute_capability(value).map_err(|_| wrong())?;
                    options.target = options.target.with_compute_capability(capability)?;
                }
                "from" => options.from = Some(value.parse()?),
                "keep" => options.keep_listed(value.split(','))?,
                "pointers" => options.pointers = value.parse().map_err(|_| wrong())?,
                "strict" => options.strict = value.parse().map_err(|_| wrong())?,
                "text" => options.text = value.parse().map_err(|_| wrong())?,
                "wrapper" => options.wrapper = value.parse().map_err(|_| wrong())?,
                "threads" => threads = value.parse().map_err(|_| wrong())?,
                _ => return Err(Error::usage(format_args!("there is no setting {name:?}"))),
            }
        }
        Ok(Self { options, threads, types_from, container_from: None })
    }

    pub fn with_container_from(self, container_from: Option<&'a [u8]>) -> Self {
        Self { container_from, ..self }
    }

    /// Calls [`convert`](crate::convert()) or [`check`](crate::check).
    pub fn run<T: Send>(self, input: &[u8], job: fn(&[u8], &Options) -> Result<T>) -> Result<T> {
        self.run_on_bytes(input.len(), |options| job(input, options))
    }

    /// Calls [`link`](crate::link()), or something else that takes several files.
    pub fn run_on_all<T: Send>(
        self,
        inputs: &[Input],
        job: impl Fn(&[Input], &Options) -> Result<T> + Send,
    ) -> Result<T> {
        self.run_on_bytes(inputs.iter().map(|input| input.bytes.len()).sum(), move |options| job(inputs, options))
    }

    fn run_on_bytes<T: Send>(mut self, input_bytes: usize, job: impl Fn(&Options) -> Result<T> + Send) -> Result<T> {
        on_own_threads(self.threads, input_bytes, move |parallel| {
            self.options.parallel = parallel;
            if let Some(bitcode) = self.types_from {
                let blamed = |error| Error::usage(format_args!("the bitcode to take types from: {error}"));
                self.options.take_types_from(bitcode).map_err(blamed)?;
            }
            if let Some(file) = self.container_from {
                let blamed = |error| Error::usage(format_args!("the file to take the container from: {error}"));
                self.options.take_container_from(file).map_err(blamed)?;
            }
            job(&self.options)
        })
    }
}

fn ids(list: &str) -> impl Iterator<Item = String> {
    list.split(',').map(str::trim).filter(|id| !id.is_empty()).map(String::from)
}

/// Runs a job, and tells it whether it has threads. They end with it.
///
/// Rayon's global pool would outlive the call. A host that then forks, as Python's `multiprocessing` does, would hang
/// in the child on threads that it does not have; and one that unloads the library would crash.
pub fn on_own_threads<T: Send>(threads: usize, input_bytes: usize, mut job: impl FnMut(bool) -> T + Send) -> T {
    if threads == 1 || input_bytes < PARALLEL_FROM_BYTES {
        return job(false);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads);
    // Where the system grants no more threads, the caller's own will do.
    pool.build_scoped(ThreadBuilder::run, |pool| pool.install(|| job(true))).unwrap_or_else(|_| job(false))
}
