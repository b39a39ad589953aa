//! The files that have been read.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rusqlite::params;

use super::{Snapshot, Writer};
use crate::error::Result;
#[cfg(unix)]
use crate::paths;
use crate::record::GameId;
use crate::source::KnownChunk;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SourceId(pub u32);

/// A file as it was when last read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub id: SourceId,
    /// For a stream, its name, a zero byte and its first chunk's digest.
    pub path: Vec<u8>,
    pub size: u64,
    /// `None` while the file has not been read to its end.
    pub modified: Option<i64>,
    pub reader: u32,
    pub encoding: Option<String>,
    pub chunks: Vec<KnownChunk>,
    /// Ranges of ids that hold all of its records, and perhaps some of other sources. They are in order.
    pub spans: Vec<RangeInclusive<GameId>>,
    pub device: Option<i64>,
    /// The last reading proves that the file no longer holds its missing records.
    pub is_whole: bool,
    /// Only the games that match these are added. They are a JSON list of names and texts.
    pub filters: Option<String>,
    /// The file is gone and none of its records is left, but for removed ones. It is kept for those.
    pub is_forgotten: bool,
}

/// A path from Windows comes apart into its names here too, and is never absolute.
#[cfg(unix)]
fn path_of(bytes: &[u8]) -> PathBuf {
    match str::from_utf8(bytes) {
        Ok(text) if paths::is_from_windows(text) => paths::names(text).collect(),
        _ => <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into(),
    }
}

#[cfg(not(unix))]
fn path_of(bytes: &[u8]) -> PathBuf {
    crate::format::path_text(bytes, None).into()
}

/// What users are told a record's source is.
pub(super) fn name(path: &[u8], member: Option<&str>) -> String {
    crate::format::path_text(&path[..memchr::memchr(0, path).unwrap_or(path.len())], member)
}

/// The name of a source whose path would not do as text in SQL.
pub(super) fn name_if_odd(path: &[u8]) -> Option<String> {
    (str::from_utf8(path).is_err() || path.contains(&0)).then(|| name(path, None))
}

impl Source {
    pub fn file(&self) -> PathBuf {
        path_of(&self.path)
    }

    pub fn name(&self) -> String {
        name(&self.path, None)
    }

    pub fn is_stream(&self) -> bool {
        self.path.contains(&0)
    }

    /// Widens its spans to hold some more records.
    pub fn add_records(&mut self, ids: impl IntoIterator<Item = GameId>) {
        let mut spans = std::mem::take(&mut self.spans);
        spans.extend(ids.into_iter().map(|id| id..=id));
        spans.sort_unstable_by_key(|span| *span.start());
        spans.into_iter().for_each(|span| self.add_span(span));
    }

    /// Adds a span that starts no earlier than any other.
    pub fn add_span(&mut self, span: RangeInclusive<GameId>) {
        match self.spans.last_mut() {
            Some(last) if span.start().0 <= last.end().0.saturating_add(1) => {
                *last = *last.start()..=*last.end().max(span.end());
            }
            _ => self.spans.push(span),
        }
    }

    /// Whether any game was in it when it was last read.
    pub fn has_games(&self) -> bool {
        self.chunks.iter().any(|chunk| chunk.games > 0)
    }

    /// Whether the file is certainly not there any more, as opposed to out of reach.
    pub fn is_gone(&self) -> bool {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        let path = self.file();
        match path.symlink_metadata() {
            // Another kind of system made the path, and what it leads to here is chance.
            _ if !path.is_absolute() => true,
            Ok(file) => !file.is_file(),
            Err(error) => self.is_stream() || matches!(error.kind(), NotFound | NotADirectory),
        }
    }

    fn from_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Source> {
        let words = |column| -> rusqlite::Result<Vec<u32>> {
            let (words, _) = row.get_ref(column)?.as_blob()?.as_chunks();
            Ok(words.iter().copied().map(u32::from_le_bytes).collect())
        };
        let chunk = |&[low, high, games]: &[u32; 3]| KnownChunk {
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
            chunks: words(6)?.as_chunks().0.iter().map(chunk).collect(),
            spans: words(7)?
                .as_chunks()
                .0
                .iter()
                .map(|&[first, last]| GameId(first)..=GameId(last))
                .collect(),
            device: row.get(9)?,
            is_whole: row.get(10)?,
            filters: row.get(11)?,
            is_forgotten: row.get(12)?,
        })
    }
}

impl Snapshot {
    pub fn sources(&self) -> Result<Vec<Source>> {
        self.all("SELECT * FROM sources", [], Source::from_row)
    }

    /// The sources at a path and below it.
    pub fn sources_under(&self, root: &Path) -> Result<Vec<Source>> {
        let folder = root.join("").into_os_string().into_encoded_bytes();
        let mut after = folder.clone();
        if let Some(separator) = after.last_mut() {
            *separator += 1;
        }
        let values = params![root.as_os_str().as_encoded_bytes(), folder, after];
        self.all(
            "SELECT * FROM sources WHERE path = ? OR path > ? AND path < ?",
            values,
            Source::from_row,
        )
    }

    pub fn source_at(&self, path: &[u8]) -> Result<Option<Source>> {
        Ok(self.all("SELECT * FROM sources WHERE path = ?", [path], Source::from_row)?.pop())
    }

    pub fn source(&self, id: SourceId) -> Result<Option<Source>> {
        Ok(self.all("SELECT * FROM sources WHERE id = ?", [id.0], Source::from_row)?.pop())
    }

    pub fn last_source(&self) -> Result<SourceId> {
        self.one("SELECT coalesce(max(id), 0) FROM sources", []).map(SourceId)
    }

    pub fn source_count(&self) -> Result<u32> {
        self.one("SELECT count(*) FROM sources WHERE NOT is_forgotten", [])
    }

    /// The other names under which a file has been seen.
    pub fn links(&self, source: SourceId) -> Result<Vec<PathBuf>> {
        self.all("SELECT path FROM links WHERE source = ?", [source.0], |row| {
            Ok(path_of(row.get_ref(0)?.as_blob()?))
        })
    }
}

impl Writer {
    pub fn put_source(&self, source: &Source) -> Result<()> {
        let chunks = source
            .chunks
            .iter()
            .flat_map(|chunk| [chunk.digest as u32, (chunk.digest >> 32) as u32, chunk.games]);
        let spans = source.spans.iter().flat_map(|span| [span.start().0, span.end().0]);
        // `REPLACE` would do, but SQLite then saves each page that it changes to a file first.
        let insert = "INSERT OR IGNORE INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let values = params![
            source.id.0,
            source.path,
            source.size as i64,
            source.modified,
            source.reader,
            source.encoding,
            chunks.flat_map(u32::to_le_bytes).collect::<Vec<u8>>(),
            spans.flat_map(u32::to_le_bytes).collect::<Vec<u8>>(),
            name_if_odd(&source.path),
            source.device,
            source.is_whole,
            source.filters,
            source.is_forgotten,
        ];
        if self.execute(insert, values)? == 0 {
            self.execute("DELETE FROM sources WHERE id = ? OR path = ?", &values[..2])?;
            self.execute(insert, values)?;
        }
        Ok(())
    }

    pub fn add_link(&self, source: SourceId, path: &Path) -> Result<()> {
        self.execute(
            "INSERT OR IGNORE INTO links VALUES (?, ?)",
            params![source.0, path.as_os_str().as_encoded_bytes()],
        )
        .map(drop)
    }

    /// Has the next run that finds a source's file read all of it, and store what is lacking.
    pub fn read_again(&self, id: SourceId) -> Result<()> {
        self.execute("UPDATE sources SET modified = NULL, chunks = x'' WHERE id = ?", [id.0])
            .map(drop)
    }

    /// Forgets a source whose file is gone, if none of its records is left but for removed ones.
    /// Without even those, it is deleted.
    pub fn forget_if_empty(&self, source: &Source) -> Result<()> {
        let (id, locations) = (source.id.0, self.locations(source, 0)?);
        let has_old_versions = || {
            let sql =
                "SELECT EXISTS (SELECT 1 FROM records WHERE superseded NOTNULL AND source = ?)";
            self.one::<bool>(sql, [id])
        };
        if locations.is_empty() && !has_old_versions()? {
            self.execute("DELETE FROM sources WHERE id = ?", [id])?;
            self.execute("DELETE FROM links WHERE source = ?", [id])?;
            self.delete_all_findings(source.id)?;
        } else if !source.is_forgotten && locations.iter().all(|one| one.removal.is_some()) {
            self.execute(
                "UPDATE sources SET is_forgotten = 1, modified = NULL WHERE id = ?",
                [id],
            )?;
        }
        Ok(())
    }
}
