//! Compares two modules.
