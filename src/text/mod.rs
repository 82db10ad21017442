//! Prints LLVM assembly.
