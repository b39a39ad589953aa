//! The files that have been read, and the records that are no longer in them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rusqlite::{OptionalExtension, params};

use super::{Snapshot, Writer};
use crate::error::Result;
use crate::record::GameId;
use crate::source::source_name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SourceId(pub u32);

/// A file as it was when last read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub id: SourceId,
    /// For a stream, its name, a zero byte and its first piece's digest.
    pub path: Vec<u8>,
    pub size: u64,
    /// `None` while the file has not been read to its end.
    pub modified: Option<i64>,
    pub reader: u32,
    pub encoding: Option<String>,
    pub pieces: Vec<KnownPiece>,
    pub spans: Vec<RangeInclusive<GameId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KnownPiece {
    pub digest: u64,
    /// How many games it holds, rejected ones included.
    pub games: u32,
}

/// A record that has not been found again since its file changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stray {
    pub record: GameId,
    /// The digest of the piece it came from.
    pub piece_digest: u64,
    /// It came from an older reader or another encoding, so reading that piece again replaces it.
    pub is_outdated: bool,
}

#[cfg(unix)]
fn path_of(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// What users are told a record's source is.
pub(super) fn name(path: &[u8], member: Option<&str>) -> String {
    source_name(&path_of(&path[..memchr::memchr(0, path).unwrap_or(path.len())]), member)
}

impl Source {
    pub fn file(&self) -> PathBuf {
        path_of(&self.path)
    }

    /// Whether the file is certainly not there any more, as opposed to out of reach.
    pub fn is_gone(&self) -> bool {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        let found = self.file().symlink_metadata();
        found.map_or_else(
            |error| matches!(error.kind(), NotFound | NotADirectory),
            |file| !file.is_file(),
        )
    }

    fn from_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Source> {
        let words = |column| -> rusqlite::Result<Vec<u32>> {
            Ok(row
                .get_ref(column)?
                .as_blob()?
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect())
        };
        let piece = |&[low, high, games]: &[u32; 3]| KnownPiece {
            digest: u64::from(high) << 32 | u64::from(low),
            games,
        };
        Ok(Source {
            id: SourceId(row.get(0)?),
            path: row.get(1)?,
            size: row.get::<_, i64>(2)? as u64,
            modified: row.get(3)?,
            reader: row.get(4)?,
            encoding: row.get(5)?,
            pieces: words(6)?.as_chunks().0.iter().map(piece).collect(),
            spans: words(7)?
                .as_chunks()
                .0
                .iter()
                .map(|&[first, last]| GameId(first)..=GameId(last))
                .collect(),
        })
    }
}

impl Snapshot {
    /// The sources at a path and below it.
    pub fn sources_under(&self, root: &Path) -> Result<Vec<Source>> {
        let folder = root.join("").into_os_string().into_encoded_bytes();
        let mut after = folder.clone();
        after.last_mut().into_iter().for_each(|separator| *separator += 1);
        let connection = self.connection();
        let mut statement = connection
            .prepare_cached("SELECT * FROM sources WHERE path = ? OR path > ? AND path < ?")?;
        let sources = statement.query_map(
            params![root.as_os_str().as_encoded_bytes(), folder, after],
            Source::from_row,
        )?;
        Ok(sources.collect::<Result<_, _>>()?)
    }

    pub fn source_at(&self, path: &[u8]) -> Result<Option<Source>> {
        let connection = self.connection();
        Ok(connection
            .prepare_cached("SELECT * FROM sources WHERE path = ?")?
            .query_row([path], Source::from_row)
            .optional()?)
    }

    pub fn source(&self, id: SourceId) -> Result<Source> {
        Ok(self
            .connection()
            .prepare_cached("SELECT * FROM sources WHERE id = ?")?
            .query_row([id.0], Source::from_row)?)
    }

    /// The highest id in use.
    pub fn last_source(&self) -> Result<SourceId> {
        Ok(SourceId(self.connection().query_row(
            "SELECT coalesce(max(id), 0) FROM sources",
            [],
            |row| row.get(0),
        )?))
    }

    pub fn source_count(&self) -> Result<u32> {
        Ok(self.connection().query_row("SELECT count(*) FROM sources", [], |row| row.get(0))?)
    }

    /// Calls `each` with the id and the first piece's digest of each source, from `last` down.
    pub fn for_each_first_piece(
        &self,
        last: SourceId,
        mut each: impl FnMut(SourceId, u64),
    ) -> Result<()> {
        let connection = self.connection();
        let mut statement = connection.prepare("SELECT id, pieces FROM sources WHERE id <= ? AND NOT instr(path, x'00') ORDER BY id DESC")?;
        let mut rows = statement.query([last.0])?;
        while let Some(row) = rows.next()? {
            if let Some(&digest) = row.get_ref(1)?.as_blob().ok().and_then(<[u8]>::first_chunk) {
                each(SourceId(row.get(0)?), u64::from_le_bytes(digest));
            }
        }
        Ok(())
    }

    pub fn strays(&self, source: SourceId) -> Result<Vec<Stray>> {
        let connection = self.connection();
        let mut statement = connection
            .prepare_cached("SELECT record, piece_digest, outdated FROM strays WHERE source = ?")?;
        let strays = statement.query_map([source.0], |row| {
            Ok(Stray {
                record: GameId(row.get(0)?),
                piece_digest: row.get::<_, i64>(1)? as u64,
                is_outdated: row.get(2)?,
            })
        })?;
        Ok(strays.collect::<Result<_, _>>()?)
    }

    pub fn sources_with_strays(&self) -> Result<Vec<SourceId>> {
        let connection = self.connection();
        let mut statement = connection.prepare("SELECT DISTINCT source FROM strays")?;
        Ok(statement.query_map([], |row| row.get(0).map(SourceId))?.collect::<Result<_, _>>()?)
    }
}

impl Writer {
    pub fn put_source(&self, source: &Source) -> Result<()> {
        let pieces = source
            .pieces
            .iter()
            .flat_map(|piece| [piece.digest as u32, (piece.digest >> 32) as u32, piece.games]);
        let spans = source.spans.iter().flat_map(|span| [span.start().0, span.end().0]);
        self.connection()
            .prepare_cached("REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
            .execute(params![
            source.id.0,
            source.path,
            source.size as i64,
            source.modified,
            source.reader,
            source.encoding,
            pieces.flat_map(u32::to_le_bytes).collect::<Vec<u8>>(),
            spans.flat_map(u32::to_le_bytes).collect::<Vec<u8>>(),
        ])?;
        Ok(())
    }

    /// Forgets a source whose records are being deleted.
    pub fn delete_source(&self, id: SourceId) -> Result<()> {
        for sql in ["DELETE FROM sources WHERE id = ?", "DELETE FROM findings WHERE source = ?"] {
            self.connection().prepare_cached(sql)?.execute([id.0])?;
        }
        Ok(())
    }

    /// Marks a record as not found again yet. One that is marked already keeps its mark.
    pub fn add_stray(&self, source: SourceId, stray: Stray, digest: i64) -> Result<()> {
        let values =
            params![stray.record.0, source.0, digest, stray.piece_digest as i64, stray.is_outdated];
        self.connection()
            .prepare_cached("INSERT OR IGNORE INTO strays VALUES (?, ?, ?, ?, ?)")?
            .execute(values)?;
        Ok(())
    }

    /// Takes the mark off the source's first stray with this digest, and gives its id.
    pub fn claim_stray(&self, source: SourceId, digest: i64) -> Result<Option<GameId>> {
        let connection = self.connection();
        let mut first = connection
            .prepare_cached("SELECT min(record) FROM strays WHERE source = ? AND digest = ?")?;
        let record: Option<u32> = first.query_row(params![source.0, digest], |row| row.get(0))?;
        connection.prepare_cached("DELETE FROM strays WHERE record = ?")?.execute([record])?;
        Ok(record.map(GameId))
    }
}
