//! DhtmlXQ, the bracketed fields of dpxq.com, alone, in forum text or in a saved page.

mod fields;
mod lines;
mod read;
mod write;

pub(in crate::format) use fields::{cut, field_starts, first_change, recognises};
pub(super) use read::read;
pub(in crate::format) use write::write;
