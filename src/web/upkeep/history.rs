//! The changes that have been made, and taking them back.

use axum::extract::{RawQuery, State};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::Paging;
use crate::web::handlers::Done;
use crate::web::workers::{Queue, Workers};
use crate::{Applied, ChangeId, PastChange, say};

use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{self, Parameters, Query, required};

impl Query for ChangeId {
    fn take(parameters: &mut Parameters) -> Result<ChangeId, Failure> {
        Ok(ChangeId(required("change", parameters.number("change")?)?))
    }
}

pub fn list(library: &Library, (): ()) -> Result<Vec<PastChange>, Failure> {
    Ok(library.database.history()?)
}

/// The names of the games that one change touched.
pub fn games(
    library: &Library,
    (change, paging): (ChangeId, Paging),
) -> Result<Vec<String>, Failure> {
    Ok(library.database.games_of_action(change, paging.0)?)
}

pub fn undo(library: &Library, change: ChangeId, _: &[u8]) -> Result<Done, Failure> {
    library.database.undo(change, &())?;
    Ok(Done {})
}

/// `/api/actions`: the file that `edit --save` writes.
pub async fn save(
    State(workers): State<Workers>,
    RawQuery(query): RawQuery,
) -> Result<Response, Failure> {
    parameters::parse::<()>(query.as_deref())?;
    let saved = workers.run(Queue::Export, |library| {
        let mut lines = Vec::new();
        library.database.save_edits(&mut lines)?;
        let damaged = library.database.damaged_actions()?.into_iter();
        let notes =
            damaged.map(|id| ("note", say!(library.language, "cli-damaged-action", id = id.0)));
        Ok((form_urlencoded::Serializer::new(String::new()).extend_pairs(notes).finish(), lines))
    });
    let (report, lines) = saved.await?;
    let name = r#"attachment; filename="qiku-actions.jsonl""#.to_owned();
    Ok(([("content-disposition", name), ("qiku-report", report)], lines).into_response())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AppliedAnswer {
    applied: u64,
    /// Those whose games are not stored yet.
    waiting: u64,
}

/// The body is such a file.
pub fn apply(library: &Library, (): (), saved: &[u8]) -> Result<AppliedAnswer, Failure> {
    let Applied { applied, waiting } = library.database.apply_edits(saved, &())?;
    Ok(AppliedAnswer { applied, waiting })
}

pub fn clear(library: &Library, (): (), _: &[u8]) -> Result<Done, Failure> {
    library.database.clear_history(&())?;
    Ok(Done {})
}
