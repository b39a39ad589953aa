//! Reads and writes DhtmlXQ, the `[DhtmlXQ_…]` fields of dpxq.com. They may stand alone, in a forum
//! post or in a saved page.

mod fields;
mod lines;
mod read;
mod write;

pub(in crate::format) use fields::{cut, field_starts, first_change, recognises};
pub(super) use read::read;
pub(in crate::format) use write::write;
