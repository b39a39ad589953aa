//! Keeps the rows of removed records just as they were, so that no file is needed to restore them.

use rusqlite::params;

use super::{ChangeId, SourceId, Writer};
use crate::error::Result;
use crate::record::GameId;

const TABLES: [&str; 4] = ["records", "findings", "missing", "sources"];

impl Writer {
    /// Copies records that are about to be deleted, with their problems and their sources.
    pub fn put_in_bin(&self, ids: &[GameId]) -> Result<()> {
        let (change, ids) = (self.change_id()?.0, serde_json::json!(ids).to_string());
        for (table, key) in [("records", "id"), ("findings", "record"), ("missing", "record")] {
            let sql = format!(
                "INSERT INTO bin_{table} SELECT ?, * FROM {table} WHERE {key} IN (SELECT value FROM json_each(?))"
            );
            self.execute(&sql, params![change, ids])?;
        }
        let sql = "INSERT INTO bin_sources SELECT ?1, * FROM sources
                   WHERE id IN (SELECT source FROM bin_records WHERE change = ?1)
                   AND id NOT IN (SELECT id FROM bin_sources WHERE change = ?1)";
        self.execute(sql, [change]).map(drop)
    }

    /// Copies the problems of a source that is about to be forgotten, having no record left.
    pub fn put_problems_in_bin(&self, source: SourceId) -> Result<()> {
        let sql = "INSERT INTO bin_findings SELECT ?, * FROM findings WHERE source = ?";
        self.execute(sql, params![self.change_id()?.0, source.0]).map(drop)
    }

    /// Stores again the records that a change removed, and gives their ids in order. Their segments
    /// must then be built again.
    pub fn restore_from_bin(&self, change: ChangeId) -> Result<Vec<GameId>> {
        let run = |sql: &str| self.execute(sql, [change.0]);
        // A game that its file has brought back meanwhile must not be doubled.
        run("DELETE FROM bin_records WHERE change = ?1 AND coalesce(superseded, id) IN (
                 SELECT old.id FROM bin_records AS old
                 JOIN bin_sources AS file ON (file.change, file.id) = (?1, old.source)
                 JOIN records AS new ON new.digest = old.digest
                 JOIN sources ON sources.id = new.source
                 WHERE old.change = ?1 AND new.id > (SELECT last_id FROM changes WHERE id = ?1)
                 AND new.superseded IS NULL AND (sources.id = file.id OR sources.path = file.path))")?;
        // The records' places in a file that has changed are out of date, so it is to be read again.
        run("UPDATE sources SET modified = NULL, chunks = x'' FROM bin_sources AS file
             WHERE file.change = ? AND file.id = sources.id AND file.chunks != sources.chunks")?;
        // A forgotten source whose path another has taken keeps its name as a stream does.
        run("UPDATE bin_sources SET name = coalesce(name, CAST(path AS TEXT)),
                 path = unhex(hex(path) || '00' || hex(id))
             WHERE change = ? AND id NOT IN (SELECT id FROM sources) AND path IN (SELECT path FROM sources)")?;

        let is_restored = "record IN (SELECT id FROM bin_records WHERE change = ?1)";
        let is_needed =
            "IN (SELECT source FROM bin_records WHERE change = ?1 EXCEPT SELECT id FROM sources)";
        for (table, condition) in [
            ("findings", &*format!("{is_restored} OR record IS NULL AND source {is_needed}")),
            ("sources", &format!("id {is_needed}")),
            ("missing", is_restored),
            ("records", "1"),
        ] {
            let columns: String =
                self.one("SELECT group_concat(name) FROM pragma_table_info(?)", [table])?;
            run(&format!(
                "INSERT INTO {table} ({columns}) SELECT {columns} FROM bin_{table} WHERE change = ?1 AND ({condition})"
            ))?;
        }
        self.ids("SELECT id FROM bin_records WHERE change = ? ORDER BY id", [change.0])
    }

    pub(super) fn empty_bin(&self, change: ChangeId) -> Result<()> {
        for table in TABLES {
            self.execute(&format!("DELETE FROM bin_{table} WHERE change = ?"), [change.0])?;
        }
        Ok(())
    }
}
