//! Where a stored game, a pasted one or a line leaves the games of the database.

use qiku::notation::Notation;
use qiku::record::{Entry, GameId, Record};
use qiku::{Filters, Novelty, Provenance, say};
use serde_json::{Value, json};

use super::failure::Failure;
use super::library::Library;
use super::lists::heading;
use super::parameters::{Parameters, Query};
use super::paste::Contents;
use super::position::{Line, written};

pub struct NoveltyQuery {
    id: Option<GameId>,
    line: Line,
    practice: Filters,
    notation: Notation,
}

impl Query for NoveltyQuery {
    fn take(parameters: &mut Parameters) -> Result<NoveltyQuery, Failure> {
        // What names the game is taken first, and the filters that are left say what is known.
        Ok(NoveltyQuery {
            id: parameters.number("id")?.map(GameId),
            line: Line::take(parameters)?,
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
) -> Result<Value, Failure> {
    let novelty = library.database.novelty(entry, provenance, &practice)?;
    let mut answer = json!(Novelty::json(novelty.as_ref(), entry, notation));
    if let Some(Novelty { position, played, nearest, .. }) = &novelty {
        answer["written"] = written(position, *played, notation);
        for (at, (hit, entry)) in nearest.iter().enumerate() {
            answer["nearest"][at]["heading"] =
                heading(entry, &*library.people_spelt(entry.spellings())?, library.language);
            answer["nearest"][at]["at"] = json!(hit.steps(&entry.record));
        }
    }
    Ok(answer)
}

fn unstored(record: Record) -> Entry {
    Entry { id: GameId::default(), source: String::new(), index: 0, record }
}

pub fn get(library: &Library, query: NoveltyQuery) -> Result<Value, Failure> {
    if let Some(id) = query.id {
        return examine(library, &library.database.entry(id)?, Provenance::Stored, query);
    }
    let (start, moves) = query.line.resolve()?;
    let record =
        Record::of_line(start, moves).map_err(|fault| Failure::internal(fault.to_string()))?;
    examine(library, &unstored(record), Provenance::Line, query)
}

/// The body is a game. Its tags tell which stored records are its own copies.
pub fn post(library: &Library, query: NoveltyQuery, text: &[u8]) -> Result<Value, Failure> {
    let nothing = || Failure::of_field("text", say!(library.language, "page-paste-nothing"));
    let record = Contents::of(&String::from_utf8_lossy(text)).first.ok_or_else(nothing)?;
    examine(library, &unstored(record), Provenance::File, query)
}
