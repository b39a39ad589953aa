//! The table of problems and skipped files.

use rusqlite::params;
use serde::Serialize;

use super::{Origin, Snapshot, SourceId, Writer};
use crate::error::Result;
use crate::record::{GameId, Problem};

/// What a problem cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    /// The game is stored, perhaps as damaged.
    Game,
    /// A game is not stored.
    Rejected,
    /// All or part of a file was not read.
    File,
    /// The file holds no games, which is no fault.
    Skipped,
    /// Copies of one game disagree.
    Copies,
}

/// A problem, with the file and the game that have it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    pub source: String,
    pub kind: FindingKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<GameId>,
    #[serde(flatten, serialize_with = "worded")]
    pub problem: Problem,
}

fn worded<S: serde::Serializer>(problem: &Problem, serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = serde_json::json!(problem);
    fields["message"] = problem.kind.to_string().into();
    fields["problem"] = fields["kind"].take();
    fields.as_object_mut().map(|fields| fields.remove("kind"));
    fields.serialize(serializer)
}

impl FindingKind {
    const STORED: [(FindingKind, &str); 4] = [
        (Self::Game, "game"),
        (Self::Rejected, "rejected"),
        (Self::File, "file"),
        (Self::Skipped, "skipped"),
    ];
}

impl Snapshot {
    /// Whether a source is cut off, corrupt or past a limit, so that it may hold more than was read.
    pub fn has_unread_part(&self, source: SourceId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM findings WHERE source = ? AND kind = 'file')";
        Ok(self.connection().prepare_cached(sql)?.query_row([source.0], |row| row.get(0))?)
    }

    /// How many problems each source has, if it has any.
    pub fn problem_counts(&self) -> Result<Vec<(SourceId, u32)>> {
        let connection = self.connection();
        let mut statement = connection.prepare(
            "SELECT source, count(*) FROM findings WHERE kind != 'skipped' GROUP BY source",
        )?;
        Ok(statement
            .query_map([], |row| Ok((SourceId(row.get(0)?), row.get(1)?)))?
            .collect::<Result<_, _>>()?)
    }

    /// How many problems are stored, and how many skipped files.
    pub fn finding_counts(&self) -> Result<(u64, u64)> {
        let sql = "SELECT count(*) FILTER (WHERE kind != 'skipped'), count(*) FILTER (WHERE kind = 'skipped') FROM findings";
        Ok(self.connection().query_row(sql, [], |row| {
            Ok((row.get::<_, u32>(0)?.into(), row.get::<_, u32>(1)?.into()))
        })?)
    }

    /// Calls `each` with every stored problem, or with every skipped file, in order of source.
    pub fn for_each_report(
        &self,
        skipped: bool,
        mut each: impl FnMut(Report) -> Result<()>,
    ) -> Result<()> {
        let connection = self.connection();
        let mut statement = connection.prepare(
            "SELECT path, member, kind, record, message, line, ply, text FROM findings JOIN sources ON id = source
             WHERE (kind = 'skipped') = ? ORDER BY source, piece, findings.rowid",
        )?;
        let mut rows = statement.query([skipped])?;
        while let Some(row) = rows.next()? {
            let kind: String = row.get(2)?;
            each(Report {
                source: super::sources::name(
                    &row.get::<_, Vec<u8>>(0)?,
                    row.get::<_, Option<String>>(1)?.as_deref(),
                ),
                kind: FindingKind::STORED
                    .iter()
                    .find(|stored| stored.1 == kind)
                    .map_or(FindingKind::File, |stored| stored.0),
                id: row.get::<_, Option<u32>>(3)?.map(GameId),
                problem: Problem {
                    kind: row.get::<_, String>(4)?.into(),
                    line: row.get(5)?,
                    ply: row.get(6)?,
                    text: row.get(7)?,
                },
            })?;
        }
        Ok(())
    }
}

impl Writer {
    pub fn add_finding(
        &self,
        origin: &Origin,
        record: Option<GameId>,
        kind: FindingKind,
        problem: &Problem,
    ) -> Result<()> {
        self.connection()
            .prepare_cached("INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?
            .execute(params![
                origin.source.0,
                origin.member,
                origin.piece,
                record.map(|id| id.0),
                FindingKind::STORED[kind as usize].1,
                problem.kind.to_string(),
                problem.line,
                problem.ply,
                problem.text,
            ])?;
        Ok(())
    }

    /// Forgets the problems that belong to no record, from this piece of a source on.
    pub fn delete_findings_from(&self, source: SourceId, piece: u32) -> Result<()> {
        let sql = "DELETE FROM findings WHERE source = ? AND piece >= ? AND record IS NULL";
        self.connection().prepare_cached(sql)?.execute([source.0, piece])?;
        Ok(())
    }

    pub fn delete_findings_of(&self, record: GameId) -> Result<()> {
        self.connection()
            .prepare_cached("DELETE FROM findings WHERE record = ?")?
            .execute([record.0])?;
        Ok(())
    }
}
