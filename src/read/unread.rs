//! Reads the bodies of a module one at a time, for a conversion that does not hold them all.

use super::blocks::Blocks;
use super::body::{self, Scratch};
use super::tables::Tables;
use crate::bitstream::Subblock;
use crate::ir::{Body, GlobalId, Header, Value};

/// A function, and the block that has its body.
pub type UnreadBody<'a> = (GlobalId, Subblock<'a>);

pub struct UnreadBodies<'a> {
    pub list: Vec<UnreadBody<'a>>,
    pub(super) tables: Tables,
    pub(super) blocks: Blocks,
}

impl UnreadBodies<'_> {
    /// Reads and verifies a body. Returns false if it is malformed, adds to the header, or depends on another body.
    pub fn read(&self, header: &Header, unread: UnreadBody, body: &mut Body, scratch: &mut Scratch) -> bool {
        matches!(body::read(header, &self.tables, body, unread, &self.blocks, scratch), Ok(Value::NONE))
            && body.pool.declarations().is_empty()
            && body.pool.block_addresses().next().is_none()
    }

    /// Whether a body has had something that the reader passed over.
    pub fn has_skipped(&self) -> bool {
        !self.blocks.skipped.take().is_empty()
    }
}
