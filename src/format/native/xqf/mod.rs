//! XQF, XQStudio's format: a header of 1,024 bytes, then the moves, obfuscated from version 11.

mod header;
mod read;
mod write;

pub(super) use read::read;
pub(in crate::format) use write::write;
