//! What a consumer needs beyond a release.

use crate::Options;
use crate::container::wrapper::Wrapper;
use crate::ir::{Module, Usage};
use crate::legalize::{self, Goal, Log};
use crate::target::{Consumer, Target};
use crate::workers::Workers;

/// Legalizes a module for the target's release and its consumer.
pub fn legalize(module: &mut Module, options: &Options, workers: Workers, log: &mut Log) -> Usage {
    let goal = Goal::new(module, options.target.dialect, options.prefers_typed(), workers);
    legalize::legalize(module, &goal, log)
}

/// The wrapper for the output, given that of the input.
pub fn wrapper(target: &Target, module: &Module, earlier: Option<Wrapper>) -> Option<Wrapper> {
    match target.consumer {
        Some(Consumer::RenderScript { api }) => Some(Wrapper::for_android(api, earlier)),
        None => earlier.filter(|kept| matches!(kept, Wrapper::Darwin { .. })).or(Wrapper::for_triple(module.target())),
    }
}
