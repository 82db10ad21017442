#![allow(missing_docs, dead_code)]
mod bitstream;
mod container;
mod error;
mod format;
mod ir;
mod limits;
mod read;
mod report;
mod version;
mod workers;
mod write;
pub use error::{Error, ErrorKind};
pub use version::Release;
pub fn rt(b: &[u8], to: Release) -> Result<Vec<u8>, Error> {
    let w = workers::Workers::for_input(b.len());
    let u = container::unpack(b)?;
    let m = read::read(u.stream, w)?;
    Ok(write::write(&m[0], &ir::Usage::of(&m[0], w), to, w))
}
