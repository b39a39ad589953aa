//! The changes that have been made, and taking them back.

use super::Paging;
use crate::web::handlers::Done;
use crate::{ChangeId, PastChange};

use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};

impl Query for ChangeId {
    fn take(parameters: &mut Parameters) -> Result<ChangeId, Failure> {
        Ok(ChangeId(required("change", parameters.number("change")?)?))
    }
}

pub fn list(library: &Library, (): ()) -> Result<Vec<PastChange>, Failure> {
    Ok(library.database.history()?)
}

pub struct ActionGamesQuery(ChangeId, Paging);

impl Query for ActionGamesQuery {
    fn take(parameters: &mut Parameters) -> Result<ActionGamesQuery, Failure> {
        Ok(ActionGamesQuery(ChangeId::take(parameters)?, Paging::take(parameters)?))
    }
}

/// The names of the games that one change touched.
pub fn games(
    library: &Library,
    ActionGamesQuery(change, paging): ActionGamesQuery,
) -> Result<Vec<String>, Failure> {
    Ok(library.database.games_of_action(change, paging.0)?)
}

pub fn undo(library: &Library, change: ChangeId, _: &[u8]) -> Result<Done, Failure> {
    library.database.undo(change, &())?;
    Ok(Done {})
}

pub fn clear(library: &Library, (): (), _: &[u8]) -> Result<Done, Failure> {
    library.database.clear_history(&())?;
    Ok(Done {})
}
