//! The number by which ThinLTO knows a global across modules.

use md5::{Digest, Md5};

use crate::ir::Global;

/// `GlobalValue::getGUID`.
pub fn guid(global: &Global, source_filename: &[u8]) -> u64 {
    let mut hasher = Md5::new();
    if global.linkage.is_local() {
        hasher.update(if source_filename.is_empty() { b"<unknown>" } else { source_filename });
        hasher.update(";");
    }
    let hash = hasher.chain_update(global.name.strip_prefix(b"\x01").unwrap_or(&global.name)).finalize();
    u128::from_le_bytes(hash.into()) as u64
}

/// The number of a type that has this name.
pub fn hash_of_name(name: &[u8]) -> u64 {
    u128::from_le_bytes(Md5::digest(name).into()) as u64
}
