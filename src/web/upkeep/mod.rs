//! Looks after the library from the page. Each change can be undone.

mod copies;
mod history;
mod players;
mod problems;
mod records;

use axum::Router;
use axum::http::StatusCode;
use qiku::message;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::failure::Failure;
use super::handlers::{json, posted};
use super::library::Library;
use super::parameters::{Parameters, Query};
use super::workers::Lane::{Change, Query as Reading};
use super::workers::Workers;

pub fn lists() -> Router<Workers> {
    Router::new()
        .route("/api/stats", json(Reading, |library, ()| Ok(json!(library.database.stats()?))))
        .route("/api/problems", json(Reading, problems::list))
        .route("/api/passage", json(Reading, problems::passage))
        .route("/api/people", json(Reading, players::list))
        .route("/api/suggestions", json(Reading, players::suggestions))
        .route("/api/copies", json(Reading, copies::list))
        .route("/api/record", json(Reading, records::record))
        .route("/api/selection", json(Reading, records::preview))
        .route("/api/history", json(Reading, history::list))
}

/// The routes that `--read-only` turns off.
pub fn changes() -> Router<Workers> {
    Router::new()
        .route("/api/join-players", posted(Change, players::join))
        .route("/api/reject-joins", posted(Change, players::reject))
        .route("/api/split-player", posted(Change, players::split))
        .route("/api/join-copies", posted(Change, copies::join))
        .route("/api/split-copy", posted(Change, copies::split))
        .route("/api/edit", posted(Change, records::edit))
        .route("/api/revert", posted(Change, records::revert))
        .route("/api/remove", posted(Change, records::remove))
        .route("/api/undo", posted(Change, history::undo))
        .route("/api/clear-history", posted(Change, history::clear))
}

/// One page of a list, whose items are offered in turn.
pub struct Page {
    offset: usize,
    limit: usize,
    total: usize,
    items: Vec<Value>,
}

impl Query for Page {
    fn take(parameters: &mut Parameters) -> Result<Page, Failure> {
        let (offset, limit) = parameters.paging()?;
        Ok(Page { offset, limit, total: 0, items: Vec::new() })
    }
}

impl Page {
    fn places(&self) -> std::ops::Range<usize> {
        self.offset..self.offset.saturating_add(self.limit)
    }

    /// Counts an item, and describes it only if it is on the page.
    fn offer(&mut self, describe: impl FnOnce() -> Value) {
        if self.total >= self.offset && self.items.len() < self.limit {
            self.items.push(describe());
        }
        self.total += 1;
    }

    fn json(self) -> Value {
        json!({ "total": self.total, "items": self.items })
    }
}

fn from_json<T: DeserializeOwned>(body: &[u8], example: &str) -> Result<T, Failure> {
    serde_json::from_slice(body)
        .map_err(|_| Failure::new(StatusCode::BAD_REQUEST, message!("serve-bad-body", example)))
}

/// Makes a change, and answers with its line of the history, which is null if it changed nothing.
fn noted<T>(library: &Library, change: impl FnOnce() -> qiku::Result<T>) -> Result<Value, Failure> {
    let latest = || library.database.history().map(|changes| changes.into_iter().next());
    let before = latest()?.map(|change| change.id);
    change()?;
    Ok(json!({ "change": latest()?.filter(|change| Some(change.id) > before) }))
}
