//! The table of changes, each with the statements that it added and deleted.

use std::collections::BTreeSet;

use rusqlite::params;
use rusqlite::types::Type;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Snapshot, Writer};
use crate::error::Result;
use crate::record::GameId;

/// A change's number, which no other change ever has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ChangeId(pub i64);

/// Rows of the tables that hold what users have said.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Statements {
    edits: BTreeSet<(u32, String, i64, String)>,
    rulings: BTreeSet<(u32, Option<u32>)>,
    pub aliases: BTreeSet<(String, Option<String>)>,
    rejected_joins: BTreeSet<(String, String)>,
    waiting: BTreeSet<(String,)>,
    removed: BTreeSet<(u32, i64)>,
}

/// What one change did to the statements.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Difference {
    pub added: Statements,
    pub deleted: Statements,
}

/// A row of the table, with a description of type `T`.
pub(crate) struct JournalEntry<T> {
    pub id: ChangeId,
    pub time: i64,
    pub what: T,
    pub is_free: bool,
}

impl Statements {
    fn without(&self, other: &Statements) -> Statements {
        Statements {
            edits: &self.edits - &other.edits,
            rulings: &self.rulings - &other.rulings,
            aliases: &self.aliases - &other.aliases,
            rejected_joins: &self.rejected_joins - &other.rejected_joins,
            waiting: &self.waiting - &other.waiting,
            removed: &self.removed - &other.removed,
        }
    }

    /// The records that the edits and rulings are about.
    pub fn records(&self) -> impl Iterator<Item = GameId> {
        let ruled =
            self.rulings.iter().flat_map(|&(record, other)| [Some(record), other]).flatten();
        self.edits.iter().map(|&(record, ..)| record).chain(ruled).map(GameId)
    }
}

impl Difference {
    pub fn between(before: &Statements, after: &Statements) -> Difference {
        Difference { added: after.without(before), deleted: before.without(after) }
    }
}

fn from_json<T: DeserializeOwned>(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|cause| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into())
    })
}

impl Snapshot {
    pub fn statements(&self) -> Result<Statements> {
        Ok(Statements {
            edits: self.rows_of("edits")?,
            rulings: self.rows_of("rulings")?,
            aliases: self.rows_of("aliases")?,
            rejected_joins: self.rows_of("rejected_joins")?,
            waiting: self.rows_of("waiting")?,
            removed: self.rows_of("removed")?,
        })
    }

    fn rows_of<T>(&self, table: &str) -> Result<BTreeSet<T>>
    where
        T: Ord + for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
    {
        let rows = self.all(&format!("SELECT * FROM {table}"), [], |row| row.try_into())?;
        Ok(rows.into_iter().collect())
    }

    /// The latest first.
    pub fn journal<T: DeserializeOwned>(&self) -> Result<Vec<JournalEntry<T>>> {
        self.all("SELECT id, time, what, is_free FROM changes ORDER BY id DESC", [], |row| {
            Ok(JournalEntry {
                id: ChangeId(row.get(0)?),
                time: row.get(1)?,
                what: from_json(row, 2)?,
                is_free: row.get(3)?,
            })
        })
    }

    pub fn difference_of(&self, change: ChangeId) -> Result<Difference> {
        let sql = "SELECT difference FROM changes WHERE id = ?";
        Ok(self.all(sql, [change.0], |row| from_json(row, 0))?.pop().unwrap_or_default())
    }
}

impl Writer {
    /// The id of the change that this transaction makes.
    pub fn change_id(&self) -> Result<ChangeId> {
        self.commits().map(ChangeId)
    }

    pub fn add_change(
        &self,
        what: &impl Serialize,
        is_free: bool,
        difference: &Difference,
    ) -> Result<()> {
        let sql =
            "INSERT INTO changes (id, what, is_free, last_id, difference) VALUES (?, ?, ?, ?, ?)";
        let [what, difference] =
            [serde_json::json!(what), serde_json::json!(difference)].map(|json| json.to_string());
        self.execute(sql, params![self.change_id()?.0, what, is_free, self.last_id.0, difference])
            .map(drop)
    }

    /// Forgets a change, and what it put in the bin.
    pub fn delete_change(&self, change: ChangeId) -> Result<()> {
        self.execute("DELETE FROM changes WHERE id = ?", [change.0])?;
        self.empty_bin(change)
    }

    /// Takes back a difference, all but its aliases. What was said of a record that has since been
    /// deleted is left to its lines in `waiting`.
    pub fn reverse(&self, Difference { added, deleted }: &Difference) -> Result<()> {
        for (record, name, action, value) in &added.edits {
            let sql = "DELETE FROM edits WHERE (record, name, action, value) = (?, ?, ?, ?)";
            self.execute(sql, params![record, name, action, value])?;
        }
        for &ruling in &added.rulings {
            self.execute("DELETE FROM rulings WHERE (record, other) IS (?, ?)", ruling)?;
        }
        for (one, other) in &added.rejected_joins {
            self.execute("DELETE FROM rejected_joins WHERE (one, other) = (?, ?)", [one, other])?;
        }
        for (line,) in &added.waiting {
            self.delete_waiting_line(line)?;
        }
        for &game in &added.removed {
            self.execute("DELETE FROM removed WHERE (source, digest) = (?, ?)", game)?;
        }

        for (record, name, action, value) in &deleted.edits {
            let sql = "REPLACE INTO edits SELECT id, ?2, ?3, ?4 FROM records WHERE id = ?1";
            self.execute(sql, params![record, name, action, value])?;
        }
        for &ruling in &deleted.rulings {
            let sql = "REPLACE INTO rulings SELECT id, ?2 FROM records
                       WHERE id = ?1 AND EXISTS (SELECT 1 FROM records WHERE id = coalesce(?2, ?1))";
            self.execute(sql, ruling)?;
        }
        for &game in &deleted.removed {
            self.execute("REPLACE INTO removed SELECT id, ?2 FROM sources WHERE id = ?1", game)?;
        }
        Ok(())
    }
}
