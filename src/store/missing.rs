//! Where records lie in their files, and the records that their files no longer hold.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use rusqlite::{Params, params};
use strum::FromRepr;
use xxhash_rust::xxh3::xxh3_64;

use super::removed::exclusion;
use super::{Origin, Row, Snapshot, Source, SourceId, Writer};
use crate::error::Result;
use crate::log::{Digest, Exclusion};
use crate::record::GameId;

/// Where in its file a record lies, or last lay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub id: GameId,
    pub source: SourceId,
    /// See [`Location::member_hash`].
    pub member: u32,
    pub chunk: u32,
    pub place: u32,
    pub digest: Digest,
    /// As [`Row::moves_key`].
    pub moves_key: u32,
    pub is_missing: bool,
    /// Present if the record is removed.
    pub removal: Option<Exclusion>,
}

/// How a record went missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
pub(crate) enum Absence {
    /// An earlier run has looked for its correction.
    #[default]
    Settled = 0,
    /// Its file has just changed.
    FileChanged = 1,
    /// The same bytes have just been read in another way: in another encoding, or by a newer qiku.
    ReadAnew = 2,
}

/// A record that was not found again when its file changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Missing {
    pub absence: Absence,
    /// The records that came just before it and just after it in the file.
    pub neighbours: [Option<GameId>; 2],
}

impl Location {
    /// Of a record that has just been read.
    pub fn of(id: GameId, row: &Row, origin: &Origin) -> Location {
        Location {
            id,
            source: origin.source,
            member: Location::member_hash(origin.member.as_deref().map(str::as_bytes)),
            chunk: origin.chunk,
            place: origin.place,
            digest: row.digest,
            moves_key: row.moves_key(),
            is_missing: false,
            removal: None,
        }
    }
    /// Stands for the name of a member of an archive. A file that is no archive has 0.
    pub fn member_hash(member: Option<&[u8]>) -> u32 {
        member.map_or(0, |name| xxh3_64(name) as u32)
    }
}

impl Snapshot {
    fn locations_where(&self, condition: &str, values: impl Params) -> Result<Vec<Location>> {
        let sql = format!(
            "SELECT *, id IN (SELECT record FROM missing), (SELECT exclusion FROM removed WHERE record = id)
             FROM locations WHERE {condition}"
        );
        self.all(&sql, values, |row| {
            Ok(Location {
                id: GameId(row.get(0)?),
                source: SourceId(row.get(1)?),
                member: Location::member_hash(row.get_ref(2)?.as_bytes_or_null()?),
                chunk: row.get(3)?,
                place: row.get(4)?,
                digest: Digest(row.get(5)?),
                moves_key: row.get(6)?,
                is_missing: row.get(7)?,
                removal: row.get::<_, Option<u32>>(8)?.map(exclusion),
            })
        })
    }

    /// A source's records from a chunk on, and its missing ones, in the file's order.
    pub fn locations(&self, source: &Source, first_chunk: u32) -> Result<Vec<Location>> {
        let condition = "id BETWEEN ? AND ? AND source = ? AND (chunk >= ? OR id IN (SELECT record FROM missing))";
        let mut locations = Vec::new();
        for span in &source.spans {
            let values = [span.start().0, span.end().0, source.id.0, first_chunk];
            locations.extend(self.locations_where(condition, values)?);
        }
        locations.sort_unstable_by_key(|one| (one.chunk, one.place, one.id));
        Ok(locations)
    }

    /// The records in a range of ids, in that order.
    pub fn locations_in(&self, ids: RangeInclusive<GameId>) -> Result<Vec<Location>> {
        let mut found = self.locations_where("id BETWEEN ? AND ?", [ids.start().0, ids.end().0])?;
        found.sort_unstable_by_key(|one| one.id);
        Ok(found)
    }

    /// The records after an id that have one of some digests, and are not removed.
    pub fn records_with_digests(
        &self,
        digests: &HashSet<Digest>,
        after: GameId,
    ) -> Result<Vec<GameId>> {
        if digests.is_empty() {
            return Ok(Vec::new());
        }
        let sql = "SELECT id FROM records WHERE id > ? AND superseded IS NULL
                   AND digest IN (SELECT value FROM json_each(?)) AND id NOT IN (SELECT record FROM removed)";
        self.ids(
            sql,
            params![after.0, serde_json::to_string(digests).expect("digests are numbers")],
        )
    }

    /// Every missing record, removed or not, in order of id.
    pub fn missing(&self) -> Result<Vec<(GameId, Missing)>> {
        self.all("SELECT * FROM missing ORDER BY record", [], |row| {
            let id = |column| row.get::<_, Option<u32>>(column).map(|id| id.map(GameId));
            let absence = Absence::from_repr(row.get::<_, u32>(2)? as usize).unwrap_or_default();
            Ok((GameId(row.get(0)?), Missing { absence, neighbours: [id(3)?, id(4)?] }))
        })
    }

    /// The missing records that are not removed, with their sources, in order of id.
    pub fn missing_records(&self) -> Result<Vec<(GameId, SourceId)>> {
        let sql = "SELECT record, source FROM missing WHERE record NOT IN (SELECT record FROM removed) ORDER BY 1";
        self.all(sql, [], |row| Ok((GameId(row.get(0)?), SourceId(row.get(1)?))))
    }

    /// Records with higher ids are new, and may yet turn out to have moved, or to be corrections.
    pub fn settled(&self) -> Result<GameId> {
        self.one("SELECT settled FROM counters", []).map(GameId)
    }
}

impl Writer {
    /// Marks a record as not found again. One that is marked already keeps its mark.
    pub fn add_missing(&self, record: &Location, missing: Missing) -> Result<()> {
        let [after, before] = missing.neighbours.map(|id| id.map(|id| id.0));
        let values = params![record.id.0, record.source.0, missing.absence as u8, after, before];
        self.execute("INSERT OR IGNORE INTO missing VALUES (?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn clear_missing(&self, record: GameId) -> Result<()> {
        self.execute("DELETE FROM missing WHERE record = ?", [record.0]).map(drop)
    }

    /// Notes that no record is new any more.
    pub fn settle(&self) -> Result<()> {
        self.execute(
            "UPDATE missing SET state = 0, after = NULL, before = NULL WHERE state != 0",
            [],
        )?;
        self.execute("UPDATE counters SET settled = ?1 WHERE settled != ?1", [self.last_id.0])
            .map(drop)
    }
}
