//! Instructions that stand in for what a target lacks. Rules decide when they are emitted.
//!
//! An expansion may emit anything that the newest release has, since that meets the rules again. One that returns
//! `None` cannot do the job exactly.

pub mod atomics;
pub mod bfloat;
mod call;
pub mod constrained;
pub mod floats;
pub mod hints;
pub mod integers;
mod lanes;
pub mod libm;
mod library;
mod loops;
pub mod machines;
pub mod matrices;
pub mod memory;
mod opaque;
pub mod parameters;
pub mod predicated;
pub mod ptx;
pub mod quad_floats;
pub mod reductions;
pub mod vectors;
pub mod wide_integers;

pub use call::{IntrinsicCall, Overload, call_intrinsic, call_intrinsic_with_flags, expand_with};
pub use lanes::{lane_count, per_lane, scalarize};
pub use library::{call_declared, call_library};
pub use loops::{do_while, repeat};
pub use opaque::{side_effect, through_memory};

use crate::driver::{CallSite, Repair, Rewriter};

/// Expands a call with whichever family has its intrinsic.
pub fn expand(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let families = [
        hints::expand,
        integers::expand,
        floats::expand,
        reductions::expand,
        predicated::expand,
        matrices::expand,
        vectors::expand,
        memory::expand,
        libm::expand,
        machines::expand,
    ];
    expand_with(rewriter, site, |rewriter, call| families.into_iter().find_map(|family| family(rewriter, call)))
}
