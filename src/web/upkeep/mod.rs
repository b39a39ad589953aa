//! Looks after the library from the page. Each change can be undone.

pub mod changed_files;
pub mod copies;
pub mod history;
pub mod players;
pub mod problems;
pub mod records;

use std::ops::Range;

use axum::http::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::failure::Failure;
use super::library::Library;
use super::parameters::{Parameters, Query};
use crate::{PastChange, message};

/// The places in a list that a request asks for.
pub struct Paging(Range<usize>);

impl Query for Paging {
    fn take(parameters: &mut Parameters) -> Result<Paging, Failure> {
        let (offset, limit) = parameters.paging()?;
        Ok(Paging(offset..offset.saturating_add(limit)))
    }
}

impl Paging {
    pub fn of<'a, T>(&self, all: &'a [T]) -> &'a [T] {
        &all[self.0.start.min(all.len())..self.0.end.min(all.len())]
    }
}

/// Some items of a list, and how long the whole list is.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page<T> {
    total: usize,
    items: Vec<T>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChangeAnswer {
    /// The new line of the history. It is null if nothing changed.
    change: Option<PastChange>,
}

pub fn from_json<T: DeserializeOwned>(body: &[u8], example: &str) -> Result<T, Failure> {
    serde_json::from_slice(body)
        .map_err(|_| Failure::new(StatusCode::BAD_REQUEST, message!("serve-bad-body", example)))
}

/// Makes a change, and answers with its line of the history.
pub fn make_change<T>(
    library: &Library,
    change: impl FnOnce() -> crate::Result<T>,
) -> Result<ChangeAnswer, Failure> {
    let latest = || library.database.history().map(|changes| changes.into_iter().next());
    let before = latest()?.map(|change| change.id);
    change()?;
    Ok(ChangeAnswer { change: latest()?.filter(|change| Some(change.id) > before) })
}
