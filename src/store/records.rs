//! The table of records.

use std::ops::RangeInclusive;

use rusqlite::types::ValueRef;
use rusqlite::{Statement, params};

use super::stored::RecordColumn;
use super::tag_blocks::TagReader;
use super::{Derived, Detail, Origin, Row, SharedRows, Snapshot, SourceId, StoredGame, Writer};
use crate::error::{Error, Fault, Result};
use crate::log::Target;
use crate::record::{Entry, GameId};

/// Stepping over this many rows is quicker than looking the next one up.
const MAX_GAP: u32 = 10;
/// SQLite looks for the end of the table once for each statement.
const ROWS_IN_STATEMENT: usize = 16;

impl Snapshot {
    /// Calls `each` with the records in some ranges of ids, which are in order.
    pub fn for_each_in(
        &self,
        ranges: impl IntoIterator<Item = RangeInclusive<GameId>>,
        detail: Detail,
        each: impl FnMut(StoredGame<'_>) -> Result<()>,
    ) -> Result<()> {
        self.for_each_marked(ranges.into_iter().map(|range| (range, -1)), detail, each)
    }

    /// Each range comes with a mask that has a bit for each of its ids, set if that record is
    /// wanted. SQLite's shift repeats the sign bit, so a mask of -1 takes a range of any length.
    fn for_each_marked(
        &self,
        ranges: impl Iterator<Item = (RangeInclusive<GameId>, i64)>,
        detail: Detail,
        mut each: impl FnMut(StoredGame<'_>) -> Result<()>,
    ) -> Result<()> {
        let connection = self.connection();
        let read = || {
            let mut statement = connection.prepare_cached(match detail {
                Detail::Moves => {
                    "SELECT id, checksum, game, start, moves FROM records
                     WHERE id BETWEEN ?1 AND ?2 AND ?3 >> (id - ?1) & 1"
                }
                Detail::Everything => {
                    "SELECT records.*, path FROM records LEFT JOIN sources ON sources.id = source
                     WHERE records.id BETWEEN ?1 AND ?2 AND ?3 >> (records.id - ?1) & 1"
                }
            })?;
            let mut tags = TagReader::default();
            for (range, wanted) in ranges {
                let mut rows = statement.query((range.start().0, range.end().0, wanted))?;
                while let Some(row) = rows.next()? {
                    self.database.check_interest()?;
                    let mut shared_tags = None;
                    if detail == Detail::Everything
                        && let ValueRef::Integer(block) =
                            row.get_ref(RecordColumn::TagBlock as usize)?
                    {
                        let own = row.get_ref(RecordColumn::Tags as usize)?.as_bytes();
                        shared_tags = tags.json(&connection, block, own.unwrap_or_default())?;
                    }
                    let (id, hides_own_notes) =
                        (GameId(row.get(0)?), self.database.hides_own_notes);
                    each(StoredGame { id, row, detail, shared_tags, hides_own_notes })?;
                }
            }
            Ok(())
        };
        self.confirm(read())
    }

    /// Calls `each` with the record of each of some items, which are in order of id.
    pub fn for_each_of<T>(
        &self,
        items: &[T],
        id: impl Fn(&T) -> GameId,
        detail: Detail,
        mut each: impl FnMut(&T, StoredGame<'_>) -> Result<()>,
    ) -> Result<()> {
        let runs = items.chunk_by(|one, next| {
            let (one, next) = (id(one).0, id(next).0);
            next.wrapping_sub(one) <= MAX_GAP && one / i64::BITS == next / i64::BITS
        });
        let marked = |run: &[T]| {
            let (first, last) = (id(&run[0]), id(&run[run.len() - 1]));
            (first..=last, run.iter().fold(0, |bits, item| bits | 1 << (id(item).0 - first.0)))
        };
        let mut wanted = items.iter().peekable();
        self.for_each_marked(runs.map(marked), detail, |game| {
            wanted.next_if(|item| id(item) == game.id).map_or(Ok(()), |item| each(item, game))
        })?;
        wanted.next().map_or(Ok(()), |lost| Err(Fault::LostRecord(id(lost)).into()))
    }

    /// What `read` makes of one record that is not removed.
    pub fn with_record<T>(
        &self,
        id: GameId,
        read: impl Fn(StoredGame<'_>) -> Result<T>,
    ) -> Result<T> {
        if self.removal_of(id)?.is_some() {
            Err(Error::NoSuchGame(id))
        } else {
            self.with_row(id, read)
        }
    }

    /// What `read` makes of one record, removed or not.
    pub fn with_row<T>(&self, id: GameId, read: impl Fn(StoredGame<'_>) -> Result<T>) -> Result<T> {
        let mut found = None;
        self.for_each_in([id..=id], Detail::Everything, |game| {
            read(game).map(|read| found = Some(read))
        })?;
        found.ok_or(Error::NoSuchGame(id))
    }

    pub fn entry(&self, id: GameId) -> Result<Entry> {
        self.with_record(id, |game| game.entry())
    }

    /// The size in bytes of each record after an id, in order.
    pub fn record_sizes(&self, after: GameId) -> Result<Vec<(GameId, u32)>> {
        let sql = "SELECT id, length(moves) + length(notes) FROM records
                   WHERE id > ? AND id NOT IN (SELECT record FROM removed)";
        self.all(sql, [after.0], |row| Ok((GameId(row.get(0)?), row.get(1)?)))
    }

    /// How many records there are, without the removed ones.
    pub fn record_count(&self) -> Result<u64> {
        let sql = "SELECT count(*) FROM records WHERE id NOT IN (SELECT record FROM removed)";
        Ok(self.one::<u32>(sql, [])?.into())
    }

    /// Each old version that is not removed, with its source and the id that its game has now.
    pub fn old_versions(&self) -> Result<Vec<(GameId, SourceId, GameId)>> {
        let sql = "SELECT id, source, superseded FROM records
                   WHERE superseded IS NOT NULL AND id NOT IN (SELECT record FROM removed)";
        self.all(sql, [], |row| {
            Ok((GameId(row.get(0)?), SourceId(row.get(1)?), GameId(row.get(2)?)))
        })
    }
}

fn text_or_null(bytes: &[u8]) -> ValueRef<'_> {
    if bytes.is_empty() { ValueRef::Null } else { ValueRef::Text(bytes) }
}

/// The values of a row of `records`.
type RecordValues<'a> = [ValueRef<'a>; RecordColumn::Path as usize];

/// A record's values, with its tags in no block.
pub(super) fn values_of((id, row, origin): &(GameId, Row, Origin)) -> RecordValues<'_> {
    let [format, encoding] = origin.stored_type();
    let (content, number) = (row.content(), ValueRef::Integer);
    [
        number(id.0.into()),
        number(row.checksum(*id, origin)),
        number(content.game),
        text_or_null(content.start),
        content.moves.into(),
        number(row.digest.0),
        number(origin.source.0.into()),
        origin.member.as_deref().into(),
        number(origin.chunk.into()),
        number(origin.place.into()),
        format.into(),
        encoding.into(),
        origin.superseded.map_or(ValueRef::Null, |id| number(id.0.into())),
        number(content.result),
        text_or_null(content.damage),
        text_or_null(content.tags),
        text_or_null(&row.derived.facts),
        text_or_null(&row.derived.edited),
        number(row.derived.opening.into()),
        content.notes.into(),
        ValueRef::Null,
        row.derived.annotated.as_deref().into(),
    ]
}

/// Runs a statement with these values for its parameters.
pub(super) fn execute_with<'a>(
    statement: &mut Statement<'_>,
    values: impl IntoIterator<Item = ValueRef<'a>>,
) -> rusqlite::Result<()> {
    let mut parameters = 1..;
    let bind = |value| statement.raw_bind_parameter(parameters.next().unwrap_or(0), value);
    values.into_iter().try_for_each(bind)?;
    statement.raw_execute().map(drop)
}

impl Writer {
    /// Stores records, each in the place of any that has its id.
    pub fn put_records<'a>(
        &self,
        records: impl IntoIterator<Item = &'a (GameId, Row, Origin), IntoIter: ExactSizeIterator>,
    ) -> Result<()> {
        self.write_records("REPLACE", records.into_iter().map(values_of))
    }

    /// Stores records whose ids are new. With no statement to take back, SQLite journals none.
    pub fn add_records(&self, rows: &SharedRows) -> Result<()> {
        for (first, last, texts) in &rows.blocks {
            let values = params![first.0, last.0, ValueRef::Text(texts)];
            self.execute("INSERT OR FAIL INTO tag_blocks VALUES (?, ?, ?)", values)?;
        }
        let with_shared_tags = |(at, record)| {
            let (mut values, (block, tags)) = (values_of(record), rows.tags(at));
            values[RecordColumn::Tags as usize] = ValueRef::Text(tags);
            values[RecordColumn::TagBlock as usize] = ValueRef::Integer(block.0.into());
            values
        };
        self.write_records("INSERT OR FAIL", rows.records.iter().enumerate().map(with_shared_tags))
    }

    fn write_records<'a>(
        &self,
        verb: &str,
        mut records: impl ExactSizeIterator<Item = RecordValues<'a>>,
    ) -> Result<()> {
        let connection = self.connection();
        for at_once in [ROWS_IN_STATEMENT, 1] {
            let one = format!("({})", ["?"; RecordColumn::Path as usize].join(","));
            let sql = format!("{verb} INTO records VALUES {}", vec![one; at_once].join(","));
            if records.len() < at_once {
                continue;
            }
            let mut statement = connection.prepare_cached(&sql)?;
            while records.len() >= at_once {
                execute_with(&mut statement, records.by_ref().take(at_once).flatten())?;
            }
        }
        Ok(())
    }

    /// Notes where a record is now, after its file has changed around it. Says whether its
    /// member, format or encoding is another.
    pub fn relocate_record(&self, id: GameId, row: &Row, origin: &Origin) -> Result<bool> {
        let old = self.with_row(id, |stored| Ok(stored.origin()))?;
        let [format, encoding] = origin.stored_type();
        self.execute(
            "UPDATE records SET checksum = ?2, member = ?3, chunk = ?4, place = ?5, format = ?6, encoding = ?7, damage = ?8
             WHERE id = ?1 AND checksum != ?2",
            params![
                id.0,
                row.checksum(id, origin),
                origin.member,
                origin.chunk,
                origin.place,
                format,
                encoding,
                text_or_null(row.content().damage),
            ],
        )?;
        Ok((&old.member, old.stored_type()) != (&origin.member, [format, encoding]))
    }

    pub fn put_derived(&self, id: GameId, derived: &Derived) -> Result<()> {
        let sql =
            "UPDATE records SET facts = ?, edited = ?, opening = ?, annotated = ? WHERE id = ?";
        let [facts, edited] = [&derived.facts, &derived.edited].map(|json| text_or_null(json));
        self.execute(
            sql,
            params![facts, edited, derived.opening, derived.annotated.as_deref(), id.0],
        )
        .map(drop)
    }

    /// Deletes a record for good, with its problems. Its segment must then be built again. What was
    /// said of it waits for the same game to be indexed again.
    pub fn delete_record(&self, id: GameId) -> Result<()> {
        for target in self.targets_on(id)? {
            match target.mention {
                Some(_) => self.put_target(&Target { record: None, ..target })?,
                None => self.delete_target(&target)?,
            }
        }
        for target in self.targets_from(id)? {
            self.put_target(&Target { pruned: None, ..target })?;
        }
        for table in ["missing", "removed", "erased", "findings"] {
            self.execute(&format!("DELETE FROM {table} WHERE record = ?"), [id.0])?;
        }
        self.execute("DELETE FROM records WHERE id = ?", [id.0]).map(drop)
    }

    /// Moves a damaged row out of the way, just as it is.
    pub fn set_aside(&self, id: GameId) -> Result<()> {
        let sql = "INSERT INTO set_aside SELECT id, game, start, moves, notes, result, damage, ?, source, member, place
                   FROM records WHERE id = ?";
        let tags = self.with_row(id, |stored| Ok(stored.tags_json().to_vec()))?;
        self.execute(sql, params![text_or_null(&tags), id.0])?;
        self.delete_record(id)
    }
}
