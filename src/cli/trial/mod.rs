//! Takes one file to one target, and on through that target's real LLVM. `matrix` and `bisect` are made of such trials.
//!
//! A [`Bench`] holds what the flags ask for. A [`Subject`] is one file on it, and gives a [`Cell`] for each [`Column`].

mod attempt;
mod behaviour;
mod bench;
mod cell;
mod digest;
mod driver;
mod installation;
#[cfg(target_os = "linux")]
mod orphans;
mod process;
mod search;
mod step;
mod subject;
mod text;

pub use self::bench::{Bench, Column, Flags};
pub use self::cell::{Cell, Check, Grade, Stage};
pub use self::digest::Digest;
pub use self::subject::Subject;
pub use self::text::visible;
