//! Where arguments and results travel. A back end decides that from their types, and has changed its mind.

pub mod carriers;
pub mod conventions;
pub mod stack_arguments;
pub mod wide_integers;

use crate::driver::prelude::*;

/// Whether one of the two releases has a feature and the other does not.
fn crosses(conversion: &Conversion, feature: Feature) -> bool {
    conversion.gains(feature) || conversion.loses(feature)
}
