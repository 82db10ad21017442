//! The tables of constructors and destructors.
