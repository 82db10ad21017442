//! Reads LLVM bitcode or assembly of any release from 2.9 to 23 and writes it for any other, without LLVM.
//!
//! The output means what the input meant, or there is no output. What the target lacks is rewritten where that can be
//! done exactly, dropped and reported where it is only a hint, and otherwise refused by name.
//!
//! ```
//! use bcshift::{Options, Outcome, Target};
//!
//! let input = std::fs::read("corpus/22/arithmetic.bc")?;
//! let output = bcshift::convert(&input, &Options::new("3.8".parse::<Target>()?))?;
//! for finding in output.report.with_outcome(Outcome::Dropped) {
//!     println!("dropped {finding}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints and never panics on input. It reports its phases and passes through `tracing`.

// Parts of the formats and the IR serve only the commands. The default build still finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod air;
mod bitstream;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "compile")]
mod compile;
mod container;
mod convert;
#[cfg(feature = "cli")]
mod diff;
mod driver;
mod error;
mod expand;
#[cfg(any(feature = "c", feature = "python"))]
mod ffi;
mod format;
mod info;
mod ir;
mod limits;
mod link;
mod options;
mod passes;
mod read;
mod report;
mod rules;
mod summary;
mod target;
mod text;
mod version;
mod workers;
mod write;

#[cfg(feature = "compile")]
pub use compile::{CompileOptions, Compiled, Toolkit, compile};
pub use container::wrapper::Wrapper;
pub use convert::{Converted, Input, check, convert, convert_into, link};
pub use error::{Error, ErrorKind};
pub use info::{ContainerInfo, FunctionInfo, Info, ModuleInfo, info, info_from};
pub use options::{Options, Pointers};
pub use report::{Finding, Outcome, Report};
pub use target::Target;
pub use version::Release;
