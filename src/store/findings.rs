//! The table of problems and skipped files.

use foldhash::{HashMap, HashSet};
use rusqlite::params;

use super::{Origin, Snapshot, SourceId, Writer};
use crate::error::{Fault, Result};
use crate::record::FindingKind;
use crate::record::ProblemReport;
use crate::record::{GameId, Problem, ProblemKind};

/// A record that its file no longer holds has no problem in that file.
const IS_IN_ITS_FILE: &str = "(record IS NULL OR record NOT IN (SELECT record FROM missing))";

/// What users have done about problems, which are then listed no more.
struct HandledProblems {
    dismissed: HashSet<String>,
    /// In order.
    with_edited_result: Vec<GameId>,
}

impl HandledProblems {
    fn of(snapshot: &Snapshot) -> Result<HandledProblems> {
        Ok(HandledProblems {
            dismissed: snapshot.dismissed_problems()?,
            with_edited_result: snapshot.records_with_edited_tag("Result")?,
        })
    }

    fn is_empty(&self) -> bool {
        self.dismissed.is_empty() && self.with_edited_result.is_empty()
    }

    fn has(&self, report: &ProblemReport) -> bool {
        let is_corrected = matches!(report.problem.kind, ProblemKind::ResultsDiffer { .. })
            && report.id.is_some_and(|id| self.with_edited_result.binary_search(&id).is_ok());
        is_corrected || !self.dismissed.is_empty() && self.dismissed.contains(&report.key())
    }
}

impl Snapshot {
    /// How many of a source's problems are of this kind, leaving out those of missing records.
    pub fn count_findings(&self, source: SourceId, kind: FindingKind) -> Result<u32> {
        let sql = "SELECT count(*) FROM findings WHERE source = ? AND kind = ?
                   AND (record IS NULL OR record NOT IN (SELECT record FROM missing))";
        self.one(sql, params![source.0, <&str>::from(kind)])
    }

    /// The chunks of a source in which a game was rejected.
    pub fn chunks_with_rejects(&self, source: SourceId) -> Result<Vec<u32>> {
        self.all(
            "SELECT DISTINCT chunk FROM findings WHERE source = ? AND kind = 'rejected'",
            [source.0],
            |row| row.get(0),
        )
    }

    /// The missing records of a source whose members are still there, but hold no games now.
    pub fn missing_from_skipped(&self, source: SourceId) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM missing JOIN records ON id = record WHERE missing.source = ?1
                   AND member IN (SELECT member FROM findings WHERE source = ?1 AND kind = 'skipped') ORDER BY id";
        self.ids(sql, [source.0])
    }

    /// How many problems each source has, if it has any.
    pub fn problem_counts(&self) -> Result<Vec<(SourceId, u32)>> {
        let handled = HandledProblems::of(self)?;
        if handled.is_empty() {
            let sql = format!(
                "SELECT source, count(*) FROM standing_findings
                 WHERE kind != 'skipped' AND {IS_IN_ITS_FILE} GROUP BY source"
            );
            return self.all(&sql, [], |row| Ok((SourceId(row.get(0)?), row.get(1)?)));
        }
        let mut counts: HashMap<SourceId, u32> = HashMap::default();
        self.for_each_finding(false, |source, report| {
            if !report.is_some_and(|report| handled.has(&report)) {
                *counts.entry(source).or_default() += 1;
            }
            Ok(())
        })?;
        Ok(counts.into_iter().collect())
    }

    pub fn skipped_count(&self) -> Result<u32> {
        self.one("SELECT count(*) FROM standing_findings WHERE kind = 'skipped'", [])
    }

    /// The sources whose stored problems cannot be read.
    pub fn garbled_findings(&self) -> Result<Vec<SourceId>> {
        let is_garbled = |row: &rusqlite::Row<'_>| {
            Ok(read_problem(row, 1).is_none().then_some(SourceId(row.get(0)?)))
        };
        Ok(self
            .all("SELECT source, problem FROM findings", [], is_garbled)?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Calls `each` with every problem that is still to be dealt with, or with every skipped file,
    /// in order of source.
    pub fn for_each_report(
        &self,
        skipped: bool,
        mut each: impl FnMut(ProblemReport) -> Result<()>,
    ) -> Result<()> {
        let handled = HandledProblems::of(self)?;
        self.for_each_finding(skipped, |source, report| {
            let report = report.ok_or(Fault::Problem(source.0))?;
            if handled.has(&report) { Ok(()) } else { each(report) }
        })
    }

    /// A finding whose stored problem cannot be read comes as `None`.
    fn for_each_finding(
        &self,
        skipped: bool,
        mut each: impl FnMut(SourceId, Option<ProblemReport>) -> Result<()>,
    ) -> Result<()> {
        let connection = self.connection();
        let mut statement = connection.prepare(&format!(
            "SELECT path, member, kind, record, problem, source FROM standing_findings JOIN sources ON id = source
             WHERE (kind = 'skipped') = ? AND {IS_IN_ITS_FILE} ORDER BY source, chunk, number",
        ))?;
        let mut rows = statement.query([skipped])?;
        while let Some(row) = rows.next()? {
            let source = super::sources::name(
                &row.get::<_, Vec<u8>>(0)?,
                row.get::<_, Option<String>>(1)?.as_deref(),
            );
            let kind = row.get::<_, String>(2)?.parse().unwrap_or(FindingKind::File);
            let id = row.get::<_, Option<u32>>(3)?.map(GameId);
            let report =
                read_problem(row, 4).map(|problem| ProblemReport { source, kind, id, problem });
            each(SourceId(row.get(5)?), report)?;
        }
        self.confirm(Ok(()))
    }
}

fn read_problem(row: &rusqlite::Row<'_>, column: usize) -> Option<Problem> {
    serde_json::from_str(row.get_ref(column).ok()?.as_str().ok()?).ok()
}

impl Writer {
    pub fn add_finding(
        &self,
        origin: &Origin,
        record: Option<GameId>,
        kind: FindingKind,
        problem: &Problem,
    ) -> Result<()> {
        let json = serde_json::json!(problem).to_string();
        let values = params![
            origin.source.0,
            origin.member,
            origin.chunk,
            record.map(|id| id.0),
            <&str>::from(kind),
            json
        ];
        self.execute("INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    /// Forgets the problems that belong to no record, from this chunk of a source on.
    pub fn delete_findings_from(&self, source: SourceId, chunk: u32) -> Result<()> {
        self.execute(
            "DELETE FROM findings WHERE source = ? AND chunk >= ? AND record IS NULL",
            [source.0, chunk],
        )
        .map(drop)
    }

    pub fn delete_findings_of(&self, record: GameId) -> Result<()> {
        self.execute("DELETE FROM findings WHERE record = ?", [record.0]).map(drop)
    }

    pub fn delete_all_findings(&self, source: SourceId) -> Result<()> {
        self.execute("DELETE FROM findings WHERE source = ?", [source.0]).map(drop)
    }

    /// Gives one record's problems to another.
    pub fn move_findings(&self, from: GameId, to: GameId) -> Result<()> {
        self.execute("UPDATE findings SET record = ? WHERE record = ?", [to.0, from.0]).map(drop)
    }
}
