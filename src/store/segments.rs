//! The tables that hold the index.

use rusqlite::{OptionalExtension, params};

use super::{Snapshot, Writer};
use crate::error::Result;
use crate::index::{Built, Extent, Part, Parts, Segment, SegmentId};
use crate::record::GameId;

fn part_id(segment: SegmentId, part: Part) -> i64 {
    i64::from(segment.0) << 16 | i64::from(part.0)
}

impl Parts for Snapshot {
    fn part(&self, segment: SegmentId, part: Part) -> Result<Option<Vec<u8>>> {
        let connection = self.connection();
        let mut statement = connection.prepare_cached("SELECT data FROM parts WHERE id = ?")?;
        Ok(statement.query_row([part_id(segment, part)], |row| row.get(0)).optional()?)
    }
}

impl Snapshot {
    /// The lines whose copies are still to be grouped, in order.
    pub fn unsettled_lines(&self) -> Result<Vec<u32>> {
        let connection = self.connection();
        let mut statement =
            connection.prepare_cached("SELECT line FROM unsettled ORDER BY line")?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Every segment, in order of ids.
    pub fn segments(&self) -> Result<Vec<Segment<'_>>> {
        let connection = self.connection();
        let mut statement = connection.prepare_cached("SELECT * FROM segments ORDER BY first")?;
        let segments = statement.query_map([], |row| {
            let extent = Extent {
                first: GameId(row.get(1)?),
                last: GameId(row.get(2)?),
                games: row.get::<_, u16>(3)?.into(),
                xiangqi_games: row.get(4)?,
                positions: row.get(5)?,
                blocks: row.get(6)?,
            };
            Ok(Segment::new(SegmentId(row.get(0)?), extent, self))
        })?;
        Ok(segments.collect::<Result<_, _>>()?)
    }
}

impl Writer {
    pub fn insert_segment(&self, built: &Built) -> Result<()> {
        let Extent { first, last, games, xiangqi_games, positions, blocks } = built.extent;
        let id = self.connection().query_row(
            "INSERT INTO segments VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
            [first.0, last.0, games, xiangqi_games, positions, blocks],
            |row| row.get(0),
        )?;
        built.parts.iter().try_for_each(|(part, data)| self.put_part(SegmentId(id), *part, data))
    }

    pub fn put_part(&self, segment: SegmentId, part: Part, data: &[u8]) -> Result<()> {
        self.connection()
            .prepare_cached("REPLACE INTO parts VALUES (?, ?)")?
            .execute(params![part_id(segment, part), data])?;
        Ok(())
    }

    pub fn delete_segment(&self, segment: SegmentId) -> Result<()> {
        let connection = self.connection();
        connection.execute("DELETE FROM segments WHERE id = ?", [segment.0])?;
        let range = [Part(0), Part(u16::MAX)].map(|part| part_id(segment, part));
        connection.execute("DELETE FROM parts WHERE id BETWEEN ? AND ?", range)?;
        Ok(())
    }

    pub fn add_unsettled_lines(&self, lines: &[u32]) -> Result<()> {
        let add = |line: &u32| {
            self.connection().execute("INSERT OR IGNORE INTO unsettled VALUES (?)", [line])
        };
        Ok(lines.iter().try_for_each(|line| add(line).map(drop))?)
    }

    pub fn clear_unsettled_lines(&self) -> Result<()> {
        Ok(self.connection().execute_batch("DELETE FROM unsettled")?)
    }

    pub fn delete_index(&self) -> Result<()> {
        Ok(self.connection().execute_batch("DELETE FROM segments; DELETE FROM parts")?)
    }
}
