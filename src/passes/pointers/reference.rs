//! Takes pointee types from another module that has them.

use std::fmt;
use std::sync::Arc;

use md5::{Digest, Md5};

use crate::ir::*;

/// The header of a module with typed pointers.
#[derive(Clone)]
pub struct Reference {
    module: Arc<Header>,
    /// Of its file. It tells two references apart in the digest of the settings that `--resume` compares.
    hash: [u8; 16],
}

impl fmt::Debug for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reference").field(&self.module.source_filename).field(&self.hash).finish()
    }
}

impl Reference {
    pub fn new(module: Module, file: &[u8]) -> Self {
        Self { module: Arc::new(module.header), hash: Md5::digest(file).into() }
    }
}
