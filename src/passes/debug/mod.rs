//! Debug info as a whole.
