//! Records that their files no longer hold, and games that a user removed.

use rusqlite::params;

use super::{Digest, Snapshot, SourceId, Writer};
use crate::error::Result;
use crate::record::GameId;

/// A record that has not been found again since its file changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Missing {
    pub record: GameId,
    pub digest: Digest,
    /// The digest of the chunk that it came from, and its place in the file.
    pub chunk_digest: u64,
    pub place: u32,
    /// The record that came before it in the file.
    pub after: Option<GameId>,
    /// It came from an older reader or another encoding, so reading that chunk again replaces it.
    pub is_outdated: bool,
    /// The new reading of the same bytes.
    pub successor: Option<GameId>,
}

impl Snapshot {
    pub fn missing_from(&self, source: SourceId) -> Result<Vec<Missing>> {
        self.all("SELECT * FROM missing WHERE source = ? ORDER BY record", [source.0], |row| {
            Ok(Missing {
                record: GameId(row.get(0)?),
                digest: Digest(row.get(2)?),
                chunk_digest: row.get::<_, i64>(3)? as u64,
                place: row.get(4)?,
                after: row.get::<_, Option<u32>>(5)?.map(GameId),
                is_outdated: row.get(6)?,
                successor: row.get::<_, Option<u32>>(7)?.map(GameId),
            })
        })
    }

    /// The missing records that stood at a place in a file or member, or after it, in that order.
    pub fn missing_in_member(
        &self,
        source: SourceId,
        member: Option<&str>,
        place: u32,
    ) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM missing JOIN records ON id = record
                   WHERE missing.source = ? AND member IS ? AND records.place >= ? ORDER BY records.place";
        self.ids(sql, params![source.0, member, place])
    }

    pub fn missing_records(&self) -> Result<Vec<GameId>> {
        self.ids("SELECT record FROM missing ORDER BY record", [])
    }

    pub fn sources_with_missing(&self) -> Result<Vec<SourceId>> {
        self.all("SELECT DISTINCT source FROM missing", [], |row| row.get(0).map(SourceId))
    }

    pub fn is_removed(&self, source: SourceId, digest: Digest) -> Result<bool> {
        self.one(
            "SELECT EXISTS (SELECT 1 FROM removed WHERE source = ? AND digest = ?)",
            params![source.0, digest.0],
        )
    }

    pub fn removed_from(&self, source: SourceId) -> Result<Vec<Digest>> {
        self.all("SELECT digest FROM removed WHERE source = ?", [source.0], |row| {
            row.get(0).map(Digest)
        })
    }
}

impl Writer {
    /// Marks a record as not found again yet. One that is marked already keeps its mark.
    pub fn add_missing(&self, source: SourceId, missing: Missing) -> Result<()> {
        let Missing { record, digest, chunk_digest, place, after, is_outdated, .. } = missing;
        let values = params![
            record.0,
            source.0,
            digest.0,
            chunk_digest as i64,
            place,
            after.map(|id| id.0),
            is_outdated
        ];
        self.execute("INSERT OR IGNORE INTO missing VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", values)
            .map(drop)
    }

    /// Takes the mark off the source's first missing record with this digest, and gives its id.
    pub fn find_again(&self, source: SourceId, digest: Digest) -> Result<Option<GameId>> {
        let sql = "SELECT min(record) FROM missing WHERE source = ? AND digest = ?";
        let Some(record) = self.one::<Option<u32>>(sql, params![source.0, digest.0])?.map(GameId)
        else {
            return Ok(None);
        };
        self.clear_missing(record)?;
        Ok(Some(record))
    }

    pub fn clear_missing(&self, record: GameId) -> Result<()> {
        self.execute("DELETE FROM missing WHERE record = ?", [record.0]).map(drop)
    }

    /// The record that an older reading made of the bytes at this place.
    pub fn outdated_at(
        &self,
        source: SourceId,
        chunk_digest: u64,
        place: u32,
    ) -> Result<Option<GameId>> {
        let sql = "SELECT record FROM missing WHERE source = ? AND chunk_digest = ? AND place = ? AND outdated AND successor IS NULL";
        Ok(self.ids(sql, params![source.0, chunk_digest as i64, place])?.pop())
    }

    pub fn set_successor(&self, record: GameId, successor: GameId) -> Result<()> {
        self.execute("UPDATE missing SET successor = ? WHERE record = ?", [successor.0, record.0])
            .map(drop)
    }

    pub fn note_removed(&self, source: SourceId, digest: Digest) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO removed VALUES (?, ?)", params![source.0, digest.0])
            .map(drop)
    }

    pub fn forget_removed(&self, source: SourceId) -> Result<()> {
        self.execute("DELETE FROM removed WHERE source = ?", [source.0]).map(drop)
    }
}
