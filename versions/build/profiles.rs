//! Generates the table of profiles.

use std::path::Path;

use crate::Result;
use crate::source::Release;

pub fn generate(_folder: &Path, _releases: &[Release]) -> Result<String> {
    Ok(String::new())
}
