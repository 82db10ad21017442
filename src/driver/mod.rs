//! Selects the [rules](Rule) for a conversion, runs them, and logs what they did. It knows no rule by name.
//!
//! A module goes through these steps. Within each, hooks run in the order of the rules.
//!
//! 1. [`Stage::Input`] and the `Global` hooks, on the header.
//! 2. The `Node`, `Attachment` and `Constant` hooks, on the header's pool.
//! 3. [`Stage::Planning`].
//! 4. One visit to each body: [`Moment::Input`], `Node`, `Attachment`, `Constant`, `Body` and [`Moment::BeforeSweep`];
//!    one sweep over the instructions with `Flags`, `Instruction` and `Call`; then [`Moment::AfterSweep`].
//! 5. [`Stage::Output`].
//! 6. The `Attributes` hooks, once for each distinct set.
//! 7. The final check, which asks every constraint again of all that is live, and refuses what is left.
//!
//! In a [`Stream`], each body goes through 4, 6 and 7 at once, and 5 follows the last.

mod attributes;
mod body;
mod check;
mod conversion;
mod header;
mod hook;
mod log;
mod pool;
mod query;
mod rule;
mod selection;
mod steps;
mod store;
mod stream;
mod sweep;

pub use attributes::AttributeSet;
pub use body::{Rewriter, Worker};
pub use conversion::Conversion;
pub use header::HeaderRewriter;
pub use hook::{Attached, CallSite, Callee, Callees, ConstantClass, Hook, Kinds, Moment, Owner, Repair, Stage, When};
pub use log::{Log, RuleIndex, Subject};
pub use pool::PoolRewriter;
pub use query::Query;
#[cfg(feature = "cli")]
pub use rule::Change;
pub use rule::{Difference, Machines, Rule, Treatment};
pub use selection::Selection;
pub use steps::legalize;
pub use store::Store;
pub use stream::{Abandoned, Stream};

use crate::ir::Usage;
use crate::report::Finding;

/// What a file of rules needs.
pub mod prelude {
    pub use super::Difference::{BackEnd, Meaning, Syntax, Verifier};
    pub use super::When::{Always, If, Named, Once};
    pub use super::rule::{about, gains, had, lacks, lacks_attribute, loses, other};
    pub use super::{
        Attached, AttributeSet, CallSite, Callee, Callees, ConstantClass, Conversion, HeaderRewriter, Hook, Kinds, Log,
        Machines, Moment, Owner, PoolRewriter, Query, Repair, Rewriter, Rule, RuleIndex, Stage, Subject, Treatment,
    };
    pub use crate::ir::*;
    pub use crate::report::Outcome;
    pub use crate::version::{Arch, Attr, DebugKind, Feature, Field, Intrinsic, IntrinsicId, Release};
}

/// What a legalized module uses, and what it took to get there. If a finding is a refusal, it must not be written.
pub struct Legalized {
    pub usage: Usage,
    pub findings: Vec<Finding>,
}
