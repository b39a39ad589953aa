//! Where a stored game, a pasted one or a line leaves the games of the database.

use crate::notation::Notation;
use crate::record::{Entry, GameId, Record};
use crate::{Filters, Novelty, Provenance};

use super::failure::Failure;
use super::library::Library;
use super::parameters::{Parameters, Query};
use super::paste::PastedGames;
use super::position::BoardLine;
use crate::json::NoveltyJson;

pub struct NoveltyQuery {
    id: Option<GameId>,
    line: BoardLine,
    /// The tags of the pasted game whose moves the line has.
    tags: Option<Vec<(String, String)>>,
    practice: Filters,
    notation: Notation,
}

impl Query for NoveltyQuery {
    fn take(parameters: &mut Parameters) -> Result<NoveltyQuery, Failure> {
        // What names the game is taken first, and the filters that are left say what is known.
        Ok(NoveltyQuery {
            id: parameters.number("id")?.map(GameId),
            line: BoardLine::take(parameters)?,
            tags: parameters.value("tags", r#"[["Red", "胡荣华"]]"#, |text| {
                serde_json::from_str(text).ok()
            })?,
            practice: parameters.filters()?,
            notation: parameters.notation()?,
        })
    }
}

fn examine(
    library: &Library,
    entry: &Entry,
    provenance: Provenance,
    NoveltyQuery { practice, notation, .. }: NoveltyQuery,
) -> Result<NoveltyJson, Failure> {
    let novelty = library.database.novelty(entry, provenance, &practice)?;
    let people = library.people_in(novelty.iter().flat_map(Novelty::entries).chain([entry]))?;
    Ok(library.describer(&people, notation).novelty(entry, novelty.as_ref()))
}

fn unstored(record: Record) -> Entry {
    Entry { id: GameId::default(), source: String::new(), index: 0, record }
}

pub fn get(library: &Library, query: NoveltyQuery) -> Result<NoveltyJson, Failure> {
    if let Some(id) = query.id {
        return examine(library, &library.database.entry(id)?, Provenance::Stored, query);
    }
    let (start, moves) = query.line.resolve()?;
    let mut record =
        Record::of_line(start, moves).map_err(|fault| Failure::internal(fault.to_string()))?;
    query.tags.iter().flatten().for_each(|(name, value)| record.set_tag(name, value));
    let provenance = if query.tags.is_some() { Provenance::File } else { Provenance::Line };
    examine(library, &unstored(record), provenance, query)
}

/// The body is a game. Its tags tell which stored records are its own copies.
pub fn post(library: &Library, query: NoveltyQuery, text: &[u8]) -> Result<NoveltyJson, Failure> {
    let record = PastedGames::first_game(&String::from_utf8_lossy(text))?;
    examine(library, &unstored(record), Provenance::File, query)
}
