//! Saves the line on the board, a pasted game or an old version as a new game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::record::{GameId, Record, Step};
use crate::rules::{Move, Setup};
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query};
use crate::web::paste::PastedGames;
use crate::web::position::BoardLine;
use crate::web::upkeep::from_json;
use crate::web::upkeep::records::tag_edits;

pub struct NewGameQuery {
    /// A stored record to save anew, in place of the line.
    id: Option<GameId>,
    line: BoardLine,
}

impl Query for NewGameQuery {
    fn take(parameters: &mut Parameters) -> Result<NewGameQuery, Failure> {
        Ok(NewGameQuery {
            id: parameters.number("id")?.map(GameId),
            line: BoardLine::take(parameters)?,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGameBody {
    #[serde(default)]
    tags: BTreeMap<String, String>,
    /// A whole game with its notes, to save in place of as much of the line as it has.
    text: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewGameAnswer {
    id: GameId,
}

/// A pasted game, with the moves that have been played on the board after its last.
fn with_further_moves(mut pasted: Record, start: &Setup, line: &[Move]) -> Record {
    let has_same_start = (&start.board, start.turn) == (&pasted.start.board, pasted.start.turn);
    let further = line.strip_prefix(pasted.tree.main_line()).filter(|_| has_same_start);
    for &played in further.unwrap_or_default() {
        pasted.0.tree.push(Step::Move(played));
        // Whatever could not be read has now been played by hand.
        pasted.0.damage = None;
    }
    pasted
}

pub fn add(library: &Library, query: NewGameQuery, body: &[u8]) -> Result<NewGameAnswer, Failure> {
    let NewGameBody { tags, text } = from_json(body, r#"{"tags": {"Red": "李华"}}"#)?;
    let record = match query.id {
        Some(id) => library.database.entry(id)?.record,
        None => {
            let (start, moves) = query.line.resolve()?;
            match text {
                Some(text) => with_further_moves(PastedGames::first_game(&text)?, &start, &moves),
                None => Record::of_line(start, moves)
                    .map_err(|fault| Failure::internal(fault.to_string()))?,
            }
        }
    };
    Ok(NewGameAnswer { id: library.database.add_game(&record, &tag_edits(&tags)?, &())? })
}
