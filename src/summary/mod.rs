//! Summaries for link-time optimization.
