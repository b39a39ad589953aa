//! Removed records. They leave the index and the views, but keep their rows until the history is
//! cleared. After that they are *erased*: only their places in their files are kept.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foldhash::HashSet;
use rusqlite::params;

use super::{Location, Snapshot, SourceId, Writer};
use crate::error::Result;
use crate::log::{ChangeId, Digest, Exclusion, Mention, Target};
use crate::record::GameId;

/// The records that have left the library and those that have come back, each in order of id.
#[derive(Default)]
pub(crate) struct Visibility {
    pub hidden: Vec<GameId>,
    pub shown: Vec<GameId>,
}

pub(super) fn exclusion(number: u32) -> Exclusion {
    Exclusion::from_repr(number as usize).unwrap_or_default()
}

impl Snapshot {
    /// The removed records in a range.
    pub fn removed_in(&self, ids: RangeInclusive<GameId>) -> Result<BTreeMap<GameId, Exclusion>> {
        let sql = "SELECT * FROM removed WHERE record BETWEEN ? AND ?";
        let read = |row: &rusqlite::Row<'_>| Ok((GameId(row.get(0)?), exclusion(row.get(1)?)));
        Ok(self.all(sql, [ids.start().0, ids.end().0], read)?.into_iter().collect())
    }

    pub fn removal_of(&self, id: GameId) -> Result<Option<Exclusion>> {
        Ok(self.removed_in(id..=id)?.remove(&id))
    }

    /// The removed records that still have their rows.
    pub fn removed_rows(&self) -> Result<Vec<GameId>> {
        self.ids("SELECT record FROM removed JOIN records ON id = record ORDER BY 1", [])
    }

    /// The records that were removed for good and that their files still hold, with their sources.
    pub fn kept_out(&self) -> Result<Vec<(GameId, SourceId)>> {
        let sql = "SELECT removed.record, coalesce(records.source, erased.source, 0) FROM removed
                   LEFT JOIN records ON id = removed.record LEFT JOIN erased USING (record)
                   WHERE exclusion > 0 AND removed.record NOT IN (SELECT record FROM missing) ORDER BY 1";
        self.all(sql, [], |row| Ok((GameId(row.get(0)?), SourceId(row.get(1)?))))
    }

    /// The records that were deleted for being in no file, and that are now in one again.
    pub fn returned_records(&self) -> Result<Vec<(GameId, SourceId)>> {
        let sql = "SELECT record, source FROM removed JOIN records ON records.id = record
                   JOIN sources ON sources.id = source
                   WHERE exclusion = 0 AND superseded IS NULL AND NOT is_forgotten
                   AND record NOT IN (SELECT record FROM missing) ORDER BY 1";
        self.all(sql, [], |row| Ok((GameId(row.get(0)?), SourceId(row.get(1)?))))
    }

    /// The digests that both a removed record and one in the library have.
    pub fn digests_removed_and_kept(&self) -> Result<HashSet<Digest>> {
        let sql = "SELECT digest FROM records
                   WHERE digest IN (SELECT digest FROM removed JOIN records ON id = record
                                    UNION SELECT digest FROM erased)
                   AND superseded IS NULL AND id NOT IN (SELECT record FROM removed)";
        if !self.one::<bool>("SELECT EXISTS (SELECT 1 FROM removed)", [])? {
            return Ok(HashSet::default());
        }
        Ok(self.all(sql, [], |row| row.get(0).map(Digest))?.into_iter().collect())
    }

    pub fn is_erased(&self, id: GameId) -> Result<bool> {
        self.one("SELECT ? IN (SELECT record FROM erased)", [id.0])
    }

    pub fn sources_with_erased(&self) -> Result<Vec<SourceId>> {
        self.all("SELECT DISTINCT source FROM erased ORDER BY 1", [], |row| {
            row.get(0).map(SourceId)
        })
    }

    /// Every record that is removed, or that an action is about.
    pub fn records_in_log(&self) -> Result<Vec<GameId>> {
        let sql = "SELECT record FROM removed UNION SELECT record FROM targets
                   WHERE typeof(record) = 'integer' AND record BETWEEN 1 AND 4294967295 ORDER BY 1";
        self.ids(sql, [])
    }

    /// Those of some records, which are in order, for which the table `removed` says something
    /// else than the log does, each with what the log says.
    pub fn misfiled_removals(&self, ids: &[GameId]) -> Result<Vec<(GameId, Option<Exclusion>)>> {
        const NEIGHBOURS: u32 = 1 << 12;
        let mut misfiled = Vec::new();
        for some in ids.chunk_by(|one, next| one.0 / NEIGHBOURS == next.0 / NEIGHBOURS) {
            let range = some[0]..=some[some.len() - 1];
            let (states, removed) = (self.states(range.clone())?, self.removed_in(range)?);
            let said = some.iter().map(|id| (*id, states.get(id).and_then(|state| state.removal)));
            misfiled.extend(said.filter(|(id, removal)| removed.get(id) != removal.as_ref()));
        }
        Ok(misfiled)
    }
}

impl Writer {
    /// Brings the table `removed` into line with the log for some records, which are in order.
    pub fn file_removals(&self, ids: &[GameId]) -> Result<Visibility> {
        let mut changed = Visibility::default();
        for (id, removal) in self.misfiled_removals(ids)? {
            if let Some(exclusion) = removal {
                changed.hidden.extend(self.removal_of(id)?.is_none().then_some(id));
                self.execute("REPLACE INTO removed VALUES (?, ?)", params![id.0, exclusion as u8])?;
                continue;
            }
            self.execute("DELETE FROM removed WHERE record = ?", [id.0])?;
            if self.is_erased(id)? {
                // Only its file can bring it back.
                let sql = "SELECT source FROM erased WHERE record = ?";
                self.read_again(SourceId(self.one(sql, [id.0])?))?;
                self.delete_record(id)?;
            } else {
                let sql = "UPDATE sources SET is_forgotten = 0
                           WHERE is_forgotten AND id = (SELECT source FROM records WHERE id = ?)";
                self.execute(sql, [id.0])?;
                changed.shown.push(id);
            }
        }
        Ok(changed)
    }

    /// Deletes the row of a removed record, and keeps its place in its file.
    pub fn erase(&self, id: GameId) -> Result<()> {
        let sql = "INSERT INTO erased SELECT id, source, chunk, place, digest, moves_key FROM locations WHERE id = ?";
        self.execute(sql, [id.0])?;
        self.delete_findings_of(id)?;
        self.execute("DELETE FROM records WHERE id = ?", [id.0]).map(drop)
    }

    /// Notes where an erased record is now, after its file has changed around it.
    pub fn relocate_erased(&self, id: GameId, chunk: u32, place: u32) -> Result<()> {
        let sql = "UPDATE erased SET chunk = ?, place = ? WHERE record = ?";
        self.execute(sql, [chunk, place, id.0]).map(drop)
    }

    /// Notes that an erased record has been given a row again.
    pub fn unerase(&self, id: GameId) -> Result<()> {
        self.execute("DELETE FROM erased WHERE record = ?", [id.0]).map(drop)
    }

    /// Adds to a removal a game that an earlier qiku removed from a file, and kept no row of.
    pub fn add_erased(&self, removal: ChangeId, file: &str, location: &Location) -> Result<()> {
        let Location { id, source, chunk, place, digest, moves_key, .. } = *location;
        let values = params![id.0, source.0, chunk, place, digest.0, moves_key];
        self.execute("INSERT INTO erased VALUES (?, ?, ?, ?, ?, ?)", values)?;
        let file = Mention::file_of(file);
        self.put_target(&Target {
            action: removal,
            number: self.next_target_number(removal)?,
            record: Some(id),
            pruned: None,
            exclusion: Exclusion::ThisRecord,
            mention: Some(Mention {
                id,
                file,
                index: place,
                digest: Some(digest),
                ..Mention::default()
            }),
        })?;
        self.file_removals(&[id]).map(drop)
    }
}
