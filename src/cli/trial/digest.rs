//! Fingerprints that are the same on every system and with every build, since baselines store them.

use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use sha1::{Digest as _, Sha1};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(String);

impl Digest {
    /// Enough to tell one cell's output from its earlier one.
    const BYTES: usize = 8;

    pub fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = Sha1::new();
        for part in parts {
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self(hasher.finalize()[..Self::BYTES].iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// A word of a command and, if it names a file, that file's size and age. Reading a whole LLVM would take longer
    /// than running it.
    pub fn of_word(word: impl AsRef<Path>) -> Self {
        let path = word.as_ref();
        let file = fs::metadata(path).ok().filter(|file| path.is_absolute() && file.is_file());
        let stamp = file.map(|file| {
            let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            format!("{} {}", file.len(), modified.unwrap_or_default().as_nanos())
        });
        Self::of([path.as_os_str().as_encoded_bytes(), stamp.unwrap_or_default().as_bytes()])
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}
