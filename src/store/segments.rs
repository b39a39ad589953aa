//! The tables that hold the index.

use rusqlite::types::ValueRef;
use rusqlite::{MAIN_DB, OptionalExtension, params};
use strum::VariantArray;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Detail, Snapshot, Writer};
use crate::error::{Fault, Result};
use crate::index::{CopyKeys, Duplicate, Extent, OverviewKind, Part, Segment, SegmentId, Storage};
use crate::log::{Action, ActionState};
use crate::opening::Opening;
use crate::record::{Fact, GameId, Tree};
use crate::rules::{Move, Setup};

/// Stands for the whole index. Real segments are numbered from 1.
const WHOLE: SegmentId = SegmentId(0);

fn part_id(segment: SegmentId, part: Part) -> i64 {
    i64::from(segment.0) << 16 | i64::from(part.number())
}

/// Covers the segment's row too, since a part means nothing without it.
fn part_checksum(extent: &Extent, part: Part, data: &[u8]) -> [u8; 4] {
    let Extent { first, last, games, xiangqi_games, old_versions, positions, blocks } = *extent;
    let row = [first.0, last.0, games, xiangqi_games, old_versions, positions, blocks]
        .map(u32::to_le_bytes);
    (xxh3_64_with_seed(data, xxh3_64_with_seed(row.as_flattened(), part.number().into())) as u32)
        .to_le_bytes()
}

impl Storage for Snapshot {
    fn part(&self, segment: SegmentId, extent: &Extent, part: Part) -> Result<Option<Vec<u8>>> {
        let Some(mut data) = self.confirm(self.read_part(part_id(segment, part)))? else {
            return Ok(None);
        };
        let checksum = data.split_off(data.len().saturating_sub(4));
        if checksum == part_checksum(extent, part, &data) {
            Ok(Some(data))
        } else {
            Err(Fault::Index { first: extent.first, last: extent.last }.into())
        }
    }

    fn main_line(&self, id: GameId) -> Result<(Setup, Vec<Move>)> {
        let (mut start, mut tree) = (None, Tree::default());
        self.for_each_in([id..=id], Detail::Moves, |game| {
            game.load_moves(&mut tree).map(|own| start = Some(own))
        })?;
        Ok((start.ok_or(Fault::LostRecord(id))?.into_owned(), tree.main_line().to_vec()))
    }

    fn edit_time(&self, id: GameId, fact: Fact) -> Result<i128> {
        let mut latest = 0;
        for target in self.targets_on(id)? {
            if let Some(logged) =
                self.action(target.action)?.filter(|logged| logged.state != ActionState::Undone)
                && let Action::Edit { tags, .. } = &logged.action
                && tags.iter().any(|(name, _)| Fact::of_tag(name) == Some(fact))
            {
                latest = latest.max(i128::from(logged.time) << 64 | i128::from(logged.id.0));
            }
        }
        Ok(latest)
    }
}

impl Snapshot {
    /// A statement would gather a long part in a buffer of its own, which costs as much again.
    fn read_part(&self, id: i64) -> Result<Option<Vec<u8>>> {
        let connection = self.connection();
        let sql =
            "SELECT iif(typeof(data) = 'blob' AND length(data) > 16384, NULL, coalesce(data, ''))
                   FROM parts WHERE id = ?";
        let read = |row: &rusqlite::Row<'_>| match row.get_ref(0)? {
            ValueRef::Null => {
                let blob = connection.blob_open(MAIN_DB, c"parts", c"data", id, true)?;
                let mut data = vec![0; blob.len()];
                blob.read_at_exact(&mut data, 0).map(|()| data)
            }
            short => Ok(short.as_bytes().unwrap_or_default().to_vec()),
        };
        Ok(connection.prepare_cached(sql)?.query_row([id], read).optional()?)
    }

    /// Every segment, in order of ids.
    pub fn segments(&self) -> Result<Vec<Segment<'_>>> {
        self.all("SELECT * FROM segments ORDER BY first", [], |row| {
            let number = |column| row.get::<_, i64>(column).map(|number| number as u32);
            let extent = Extent {
                first: GameId(number(1)?),
                last: GameId(number(2)?),
                games: (number(3)? as u16).into(),
                xiangqi_games: number(4)?,
                old_versions: number(5)?,
                positions: number(6)?,
                blocks: number(7)?,
            };
            Ok(Segment::new(SegmentId(row.get(0)?), extent, self))
        })
    }

    /// Holds the parts that depend on all segments. They go whenever any segment changes.
    pub fn whole_index(&self) -> Result<Segment<'_>> {
        let last = GameId(self.one("SELECT coalesce(max(last), 0) FROM segments", [])?);
        Ok(Segment::new(WHOLE, Extent { first: GameId(1), last, ..Extent::default() }, self))
    }

    /// The keys under which copies must be grouped again, beside those of new segments.
    pub fn ungrouped(&self) -> Result<Vec<CopyKeys>> {
        let lists = self.all("SELECT keys FROM ungrouped", [], |row| {
            Ok(CopyKeys::unpack(row.get_ref(0)?.as_blob()?))
        })?;
        Ok(lists.concat())
    }

    pub fn has_overviews(&self, segment: SegmentId) -> Result<bool> {
        let id = part_id(segment, Part::Overview(OverviewKind::Counts));
        self.one("SELECT EXISTS (SELECT 1 FROM parts WHERE id = ?)", [id])
    }

    /// How many those keys and the records of new segments are.
    pub fn ungrouped_count(&self) -> Result<usize> {
        let bytes: i64 = self.one("SELECT coalesce(sum(length(keys)), 0) FROM ungrouped", [])?;
        let sql = "SELECT coalesce(sum(games), 0) FROM segments
                   WHERE (SELECT length(data) FROM parts WHERE id = segments.id << 16 | ?) = ?";
        let new: u32 = self.one(
            sql,
            (Part::Copies.number(), (Duplicate::NOT_GROUPED.len() + size_of::<u32>()) as u32),
        )?;
        Ok(bytes as usize / size_of::<CopyKeys>() + new as usize)
    }

    pub fn index_version(&self) -> Result<i64> {
        self.one("SELECT index_version FROM counters", [])
    }
}

impl Writer {
    pub fn insert_segment(&self, extent: &Extent) -> Result<SegmentId> {
        let Extent { first, last, games, xiangqi_games, old_versions, positions, blocks } = *extent;
        let values = [first.0, last.0, games, xiangqi_games, old_versions, positions, blocks];
        self.one("INSERT INTO segments VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id", values)
            .map(SegmentId)
    }

    /// Changes some parts of a segment. Its overviews go, unless these are they.
    pub fn put_parts(
        &self,
        segment: SegmentId,
        extent: &Extent,
        parts: Vec<(Part, Vec<u8>)>,
    ) -> Result<()> {
        self.delete_top_players()?;
        let first = part_id(segment, Part::Overview(OverviewKind::VARIANTS[0]));
        let last = first + OverviewKind::VARIANTS.len() as i64 - 1;
        self.execute("DELETE FROM parts WHERE id BETWEEN ? AND ?", [first, last])?;
        let connection = self.connection();
        let mut statement = connection.prepare_cached("REPLACE INTO parts VALUES (?, ?)")?;
        for (part, mut data) in parts {
            let checksum = part_checksum(extent, part, &data);
            data.reserve_exact(checksum.len());
            data.extend(checksum);
            statement.execute(params![part_id(segment, part), data])?;
        }
        Ok(())
    }

    pub(super) fn delete_top_players(&self) -> Result<()> {
        self.execute("DELETE FROM parts WHERE id = ?", [part_id(WHOLE, Part::TopPlayers)]).map(drop)
    }

    pub fn delete_segment(&self, segment: SegmentId) -> Result<()> {
        self.delete_top_players()?;
        self.execute("DELETE FROM segments WHERE id = ?", [segment.0])?;
        let range = [0, u16::MAX].map(|part| i64::from(segment.0) << 16 | i64::from(part));
        self.execute("DELETE FROM parts WHERE id BETWEEN ? AND ?", range).map(drop)
    }

    pub fn add_ungrouped(&self, keys: &[CopyKeys]) -> Result<()> {
        if !keys.is_empty() {
            self.execute("INSERT INTO ungrouped VALUES (?)", [CopyKeys::pack(keys)])?;
        }
        Ok(())
    }

    pub fn clear_ungrouped(&self) -> Result<()> {
        self.execute("DELETE FROM ungrouped", []).map(drop)
    }

    pub fn delete_index(&self) -> Result<()> {
        Ok(self.connection().execute_batch(
            "DELETE FROM segments; DELETE FROM parts; DELETE FROM ungrouped; DELETE FROM openings",
        )?)
    }

    /// Gives the SQL views the code and name of an opening.
    pub fn add_opening(&self, opening: Opening) -> Result<()> {
        let values = params![
            opening.game() as u8,
            opening.number(),
            opening.code().to_string(),
            opening.name()
        ];
        self.execute("INSERT OR IGNORE INTO openings VALUES (?, ?, ?, ?)", values).map(drop)
    }

    pub fn set_index_version(&self, version: i64) -> Result<()> {
        self.execute("UPDATE counters SET index_version = ?", [version]).map(drop)
    }
}
