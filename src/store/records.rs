//! The table of records.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rusqlite::params;
use rusqlite::types::ValueRef;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Snapshot, SourceId, Writer};
use crate::error::{Error, Result};
use crate::format::FileType;
use crate::record::{Entry, GameId, Outcome, Parts, Problem, Record, Tags, Tree};
use crate::rules::{Fen, Game, Setup};

/// Stepping over this many rows is quicker than looking the next one up.
const MAX_GAP: u32 = 6;

/// A record's own columns, ready to store. They are made on the reading threads.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    game: Game,
    result: Outcome,
    /// The start, the moves, the notes, the damage and the tags, joined, and where each ends.
    bytes: Vec<u8>,
    ends: [u32; 5],
}

/// Where a record was found.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub source: SourceId,
    pub member: Option<String>,
    pub piece: u32,
    pub place: u32,
    pub file_type: FileType,
}

/// How much of each record to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Moves,
    Tree,
    Everything,
}

/// A row that is being read.
pub(crate) struct StoredGame<'a> {
    pub id: GameId,
    row: &'a rusqlite::Row<'a>,
}

impl Row {
    pub fn of(record: &Record) -> Row {
        let mut bytes = Vec::with_capacity(
            record.tree.main_line().len() * 2 + record.tree.notes().len() + 32 * record.tags.len(),
        );
        let mut field = |write: &dyn Fn(&mut Vec<u8>)| {
            write(&mut bytes);
            bytes.len() as u32
        };
        let ends = [
            field(&|out| {
                if !record.start.is_usual() {
                    out.extend(record.start.to_string().bytes());
                }
            }),
            field(&|out| record.tree.write_main_line(out)),
            field(&|out| out.extend_from_slice(record.tree.notes())),
            field(&|out| {
                out.extend(record.damage.iter().flat_map(|reason| reason.to_string().into_bytes()))
            }),
            field(&|out| {
                serde_json::to_writer(out, &record.tags)
                    .expect("tags are text, and memory takes any")
            }),
        ];
        Row { game: record.game(), result: record.result, bytes, ends }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// A hash by which a record is known again when its file is read again.
    pub fn digest(&self) -> i64 {
        let seed =
            self.ends.iter().fold(self.game as u64 * 4 + self.result as u64, |seed, &end| {
                seed.wrapping_mul(1_000_003) ^ u64::from(end)
            });
        xxh3_64_with_seed(&self.bytes, seed) as i64
    }

    fn field(&self, nth: usize) -> &[u8] {
        &self.bytes[nth.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
            ..self.ends[nth] as usize]
    }
}

impl StoredGame<'_> {
    fn corrupt(&self, what: &str) -> Error {
        Error::Corrupt(format!("game {} has {what} that cannot be read", self.id))
    }

    fn bytes(&self, column: usize) -> Result<&[u8]> {
        let bytes = self.row.get_ref(column)?.as_bytes_or_null();
        bytes.map(Option::unwrap_or_default).map_err(|_| self.corrupt("a column"))
    }

    pub fn game(&self) -> Result<Game> {
        Ok(Game::ALL[usize::from(self.row.get::<_, bool>(1)?)])
    }

    pub fn start(&self) -> Result<Cow<'static, Setup>> {
        Ok(match self.bytes(2)? {
            [] => Cow::Borrowed(Setup::usual(self.game()?)),
            fen => {
                let fen = str::from_utf8(fen).ok().and_then(|fen| Fen::parse(fen).ok());
                Cow::Owned(fen.ok_or_else(|| self.corrupt("a start position"))?.setup)
            }
        })
    }

    /// Loads the main line, and the rest of the tree if that was read.
    pub fn load_tree(&self, tree: &mut Tree, detail: Detail) -> Result<()> {
        tree.load(self.bytes(3)?, if detail == Detail::Moves { &[] } else { self.bytes(4)? });
        Ok(())
    }

    pub fn tags(&self) -> Result<Tags> {
        let json = str::from_utf8(self.bytes(7)?).ok();
        json.and_then(|json| serde_json::from_str(json).ok()).ok_or_else(|| self.corrupt("tags"))
    }

    pub fn record(&self) -> Result<Record> {
        let mut tree = Tree::default();
        self.load_tree(&mut tree, Detail::Everything)?;
        let result = *Outcome::ALL
            .get(self.row.get::<_, u32>(5)? as usize)
            .ok_or_else(|| self.corrupt("a result"))?;
        Ok(Record(Parts {
            tags: self.tags()?,
            start: self.start()?.into_owned(),
            tree,
            result,
            damage: self
                .row
                .get::<_, Option<String>>(6)?
                .map(|words| Box::new(Problem::new(words))),
        }))
    }

    /// The source's id, and the piece of it.
    pub fn piece(&self) -> Result<(SourceId, u32)> {
        Ok((SourceId(self.row.get(8)?), self.row.get(11)?))
    }

    /// The path of the source, and of the member in it.
    pub fn source(&self) -> Result<String> {
        Ok(super::sources::name(
            self.bytes(12)?,
            self.row.get_ref(9)?.as_str_or_null().ok().flatten(),
        ))
    }

    pub fn entry(&self) -> Result<Entry> {
        Ok(Entry {
            id: self.id,
            source: self.source()?,
            index: self.row.get(10)?,
            record: self.record()?,
        })
    }
}

impl Snapshot {
    /// Calls `each` with the records in some ranges of ids, which are in order.
    pub fn for_each_in(
        &self,
        ranges: impl IntoIterator<Item = RangeInclusive<GameId>>,
        detail: Detail,
        mut each: impl FnMut(StoredGame<'_>) -> Result<()>,
    ) -> Result<()> {
        let connection = self.connection();
        let mut statement = connection.prepare_cached(match detail {
            Detail::Moves => "SELECT id, game, start, moves FROM records WHERE id BETWEEN ? AND ?",
            Detail::Tree => "SELECT id, game, start, moves, notes FROM records WHERE id BETWEEN ? AND ?",
            Detail::Everything => {
                "SELECT records.id, game, start, moves, notes, result, damage, tags, source, member, place, piece, path
                 FROM records LEFT JOIN sources ON sources.id = source WHERE records.id BETWEEN ? AND ?"
            }
        })?;
        for range in ranges {
            let mut rows = statement.query([range.start().0, range.end().0])?;
            while let Some(row) = rows.next()? {
                each(StoredGame { id: GameId(row.get(0)?), row })?;
            }
        }
        Ok(())
    }

    /// Calls `each` with the record of each of some items, which are in order of id.
    pub fn for_each_of<T>(
        &self,
        items: &[T],
        id: impl Fn(&T) -> GameId,
        detail: Detail,
        mut each: impl FnMut(&T, StoredGame<'_>) -> Result<()>,
    ) -> Result<()> {
        let runs = items.chunk_by(|one, next| id(next).0.wrapping_sub(id(one).0) <= MAX_GAP);
        let mut wanted = items.iter().peekable();
        self.for_each_in(runs.map(|run| id(&run[0])..=id(&run[run.len() - 1])), detail, |game| {
            wanted.next_if(|item| id(item) == game.id).map_or(Ok(()), |item| each(item, game))
        })?;
        wanted.next().map_or(Ok(()), |lost| {
            Err(Error::Corrupt(format!("game {} is in the index but not stored", id(lost))))
        })
    }

    pub fn entry(&self, id: GameId) -> Result<Entry> {
        let mut entry = None;
        self.for_each_in([id..=id], Detail::Everything, |game| {
            game.entry().map(|found| entry = Some(found))
        })?;
        entry.ok_or(Error::NoSuchGame(id))
    }

    /// Each record's id and its size in bytes, in order.
    pub fn record_sizes(&self) -> Result<Vec<(GameId, u32)>> {
        let connection = self.connection();
        let mut statement =
            connection.prepare("SELECT id, length(moves) + length(notes) FROM records")?;
        Ok(statement
            .query_map([], |row| Ok((GameId(row.get(0)?), row.get(1)?)))?
            .collect::<Result<_, _>>()?)
    }

    /// How many records were read from each format in each encoding.
    pub fn file_type_counts(&self) -> Result<Vec<((String, String), u64)>> {
        // Grouping in SQL would sort every row.
        let connection = self.connection();
        let mut statement = connection.prepare("SELECT format, encoding FROM records")?;
        let mut rows = statement.query([])?;
        let mut counts: Vec<((String, String), u64)> = Vec::new();
        while let Some(row) = rows.next()? {
            let text = |column| row.get_ref(column).map(|value| value.as_str().unwrap_or_default());
            let (format, encoding) = (text(0)?, text(1)?);
            match counts
                .iter_mut()
                .find(|(file_type, _)| file_type.0 == format && file_type.1 == encoding)
            {
                Some((_, count)) => *count += 1,
                None => counts.push(((format.to_owned(), encoding.to_owned()), 1)),
            }
        }
        Ok(counts)
    }
}

impl Writer {
    pub fn insert_records(&self, records: &[(GameId, Row, Origin)]) -> Result<()> {
        let connection = self.connection();
        let mut statement = connection.prepare_cached(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        for (id, row, origin) in records {
            let text = |nth| {
                if row.field(nth).is_empty() {
                    ValueRef::Null
                } else {
                    ValueRef::Text(row.field(nth))
                }
            };
            statement.execute(params![
                id.0,
                row.game as u8,
                text(0),
                row.field(1),
                row.field(2),
                row.result as u8,
                text(3),
                text(4),
                origin.source.0,
                origin.member,
                origin.piece,
                origin.place,
                origin.file_type.format,
                origin.file_type.encoding,
            ])?;
        }
        Ok(())
    }

    /// Notes where a record is now, after its file has changed around it.
    pub fn relocate_record(&self, id: GameId, origin: &Origin) -> Result<()> {
        let sql = "UPDATE records SET member = ?2, piece = ?3, place = ?4, encoding = ?5
                   WHERE id = ?1 AND (member, piece, place, encoding) IS NOT (?2, ?3, ?4, ?5)";
        let values =
            params![id.0, origin.member, origin.piece, origin.place, origin.file_type.encoding];
        self.connection().prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    /// Deletes records with their problems. Their segments must then be built again.
    pub fn delete_records(&self, ids: &[GameId]) -> Result<()> {
        let connection = self.connection();
        for sql in [
            "DELETE FROM records WHERE id = ?",
            "DELETE FROM strays WHERE record = ?",
            "DELETE FROM findings WHERE record = ?",
        ] {
            let mut statement = connection.prepare_cached(sql)?;
            ids.iter().try_for_each(|id| statement.execute([id.0]).map(drop))?;
        }
        Ok(())
    }
}
