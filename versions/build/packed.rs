//! Writes a list of byte strings in the form that src/version/packed.rs reads.

use std::fs;
use std::path::Path;

use crate::Result;

pub fn write(out: &Path, name: &str, items: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<()> {
    let mut bytes = Vec::new();
    let mut offsets = Vec::from(0u32.to_le_bytes());
    for item in items {
        bytes.extend_from_slice(item.as_ref());
        offsets.extend(u32::try_from(bytes.len())?.to_le_bytes());
    }
    fs::write(out.join(format!("{name}.bytes")), bytes)?;
    fs::write(out.join(format!("{name}.offsets")), offsets)?;
    Ok(())
}
