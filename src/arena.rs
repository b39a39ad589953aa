//! Short byte strings that share larger blocks, so that keeping one allocates nothing.

use std::cell::RefCell;

use bytes::{Bytes, BytesMut};

/// A block is freed with the last of its strings.
const BLOCK_BYTES: usize = 64 << 10;

/// One thread's source of strings that will all be dropped at about the same time.
#[derive(Default)]
pub(crate) struct Arena(RefCell<(Vec<u8>, BytesMut)>);

impl Arena {
    /// Keeps what `write` puts into an empty buffer.
    pub fn keep(&self, write: impl FnOnce(&mut Vec<u8>)) -> Bytes {
        let (buffer, block) = &mut *self.0.borrow_mut();
        buffer.clear();
        write(buffer);
        if buffer.len() > BLOCK_BYTES {
            return std::mem::take(buffer).into();
        } else if buffer.len() > block.capacity() {
            *block = BytesMut::with_capacity(BLOCK_BYTES);
        }
        block.extend_from_slice(buffer);
        block.split().freeze()
    }
}

/// Moves a string out of its block. One that outlives its neighbours would keep all their memory.
pub(crate) fn detach(bytes: &mut Bytes) {
    *bytes = Bytes::copy_from_slice(bytes);
}
