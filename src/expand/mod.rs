//! Instructions that stand in for what a target lacks. Rules decide when they are emitted.
