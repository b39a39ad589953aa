//! Turns the records of format 1 into those of format 2.

use rayon::prelude::*;
use rusqlite::params;

use crate::error::Result;
use crate::progress::{Observer, Progress};
use crate::record::{GameId, Outcome, Parts, Problem, ProblemKind, Record, Tree};
use crate::rules::{Fen, Game, Setup};
use crate::store::{Derived, Origin, Row, SourceId, Writer, records, sources};

const RECORDS_AT_ONCE: u32 = 4096;

/// A row of format 1, unless it is damaged.
fn format_1_record(row: &rusqlite::Row<'_>) -> Option<(Parts, Origin)> {
    let start = match row.get::<_, Option<String>>("start").ok()? {
        Some(fen) => Fen::parse(&fen).ok()?.setup,
        None => Setup::usual(*Game::ALL.get(row.get::<_, u32>("game").ok()? as usize)?).clone(),
    };
    let mut tree = Tree::default();
    tree.load(
        row.get_ref("moves").ok()?.as_blob().ok()?,
        row.get_ref("notes").ok()?.as_blob().ok()?,
    );
    let damage: Option<String> = row.get("damage").ok()?;
    let parts = Parts {
        tags: serde_json::from_str(row.get_ref("tags").ok()?.as_str().ok()?).ok()?,
        start,
        tree,
        result: *Outcome::ALL.get(row.get::<_, u32>("result").ok()? as usize)?,
        damage: damage.map(|words| Box::new(Problem::new(ProblemKind::Verbatim(words)))),
    };
    let origin = Origin {
        source: SourceId(row.get("source").ok()?),
        member: row.get("member").ok()?,
        chunk: row.get("piece").ok()?,
        place: row.get("place").ok()?,
        format: row.get::<_, String>("format").ok()?.into(),
        encoding: row.get::<_, String>("encoding").ok()?.into(),
        superseded: None,
    };
    Some((parts, origin))
}

/// Stores records in the columns of format 2, which are the first of today's.
fn put_records(writer: &Writer, records: &[(GameId, Row, Origin)]) -> Result<()> {
    const COLUMNS: usize = 20;
    let connection = writer.connection();
    let sql = format!("INSERT INTO records VALUES ({})", ["?"; COLUMNS].join(","));
    let mut statement = connection.prepare(&sql)?;
    for values in records.iter().map(records::values_of) {
        records::execute_with(&mut statement, values.into_iter().take(COLUMNS))?;
    }
    Ok(())
}

/// Format 1 has no checksums. A row gets one only if it is a legal game; else it is set aside.
pub(super) fn convert(writer: &mut Writer, observer: &dyn Observer) -> Result<()> {
    let total = writer.one::<u32>("SELECT count(*) FROM records_1", [])?.into();
    let mut games = 0;
    while games < total {
        observer.report(Progress::Upgrading { games, total })?;
        let read = |row: &rusqlite::Row<'_>| Ok((GameId(row.get("id")?), format_1_record(row)));
        let rows =
            writer.all("SELECT * FROM records_1 ORDER BY id LIMIT ?", [RECORDS_AT_ONCE], read)?;
        let Some(&(last, _)) = rows.last() else { break };
        games += rows.len() as u64;
        let sound = rows.into_par_iter().filter_map(|(id, read)| {
            let (parts, origin) = read?;
            Some((id, Row::of(&*Record::new(parts).ok()?, Derived::default()), origin))
        });
        put_records(writer, &sound.collect::<Vec<_>>())?;
        writer.execute(
            "INSERT INTO set_aside SELECT id, game, start, moves, notes, result, damage, tags, source, member, place
             FROM records_1 WHERE id <= ? AND id NOT IN (SELECT id FROM records)",
            [last.0],
        )?;
        writer.execute("DELETE FROM records_1 WHERE id <= ?", [last.0])?;
    }
    writer.connection().execute_batch(
        "INSERT INTO missing SELECT record, records.source, records.digest, piece_digest, place, NULL, outdated, NULL
             FROM strays JOIN records ON id = record;
         UPDATE sources SET modified = NULL, chunks = x'' WHERE id IN (SELECT source FROM set_aside);
         DELETE FROM findings WHERE record IN (SELECT id FROM set_aside);
         DROP TABLE strays;
         DROP TABLE records_1",
    )?;
    let paths = writer.all("SELECT id, path FROM sources", [], |row| {
        Ok((row.get::<_, u32>(0)?, row.get::<_, Vec<u8>>(1)?))
    })?;
    for (id, path) in paths {
        if let Some(name) = sources::name_if_odd(&path) {
            writer.execute("UPDATE sources SET name = ? WHERE id = ?", params![name, id])?;
        }
    }
    Ok(())
}
