//! What users have said of tags, names and copies. No file can rebuild it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rusqlite::params;

use super::{Snapshot, Writer};
use crate::error::Result;
use crate::record::name::Aliases;
use crate::record::{GameId, Tags};

/// A value that a user gave to a record's tag.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub record: GameId,
    pub name: String,
    pub value: String,
}

/// A record is a copy of another, or with `None` of no other, whatever the rule says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruling {
    pub record: GameId,
    pub other: Option<GameId>,
}

impl Snapshot {
    /// The edits in force for each record in a range that has any.
    pub fn edits(&self, ids: RangeInclusive<GameId>) -> Result<BTreeMap<GameId, Tags>> {
        let sql = "SELECT record, name, value FROM edits WHERE record BETWEEN ? AND ? ORDER BY record, name, action";
        let read = |row: &rusqlite::Row<'_>| {
            Ok(Edit { record: GameId(row.get(0)?), name: row.get(1)?, value: row.get(2)? })
        };
        let mut in_force: BTreeMap<GameId, Tags> = BTreeMap::new();
        for edit in self.all(sql, [ids.start().0, ids.end().0], read)? {
            in_force.entry(edit.record).or_default().set(&edit.name, &edit.value);
        }
        Ok(in_force)
    }

    /// Each spelling with the person to whom it was joined, or with none if it was set apart.
    pub fn alias_list(&self) -> Result<Vec<(String, Option<String>)>> {
        self.all("SELECT spelling, person FROM aliases", [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn rejected_joins(&self) -> Result<Vec<[String; 2]>> {
        self.all("SELECT one, other FROM rejected_joins", [], |row| Ok([row.get(0)?, row.get(1)?]))
    }

    pub fn aliases(&self) -> Result<Aliases> {
        self.alias_list().map(Aliases::new)
    }

    pub fn rulings(&self) -> Result<Vec<Ruling>> {
        self.all("SELECT record, other FROM rulings ORDER BY 1, 2", [], |row| {
            Ok(Ruling {
                record: GameId(row.get(0)?),
                other: row.get::<_, Option<u32>>(1)?.map(GameId),
            })
        })
    }

    pub fn waiting_lines(&self) -> Result<Vec<String>> {
        self.all("SELECT line FROM waiting ORDER BY rowid", [], |row| row.get(0))
    }
}

impl Writer {
    /// Stores edits as one action, which can be taken back as one.
    pub fn add_edits(&self, edits: &[Edit]) -> Result<()> {
        let action: i64 = self.one("SELECT coalesce(max(action), 0) + 1 FROM edits", [])?;
        for edit in edits {
            self.execute(
                "REPLACE INTO edits VALUES (?, ?, ?, ?)",
                params![edit.record.0, edit.name, action, edit.value],
            )?;
        }
        Ok(())
    }

    /// Deletes the latest action, and gives the records that it had changed.
    pub fn undo_edits(&self) -> Result<Vec<GameId>> {
        self.ids(
            "DELETE FROM edits WHERE action = (SELECT max(action) FROM edits) RETURNING record",
            [],
        )
    }

    /// Says whether the record had any.
    pub fn delete_edits_of(&self, record: GameId) -> Result<bool> {
        Ok(self.execute("DELETE FROM edits WHERE record = ?", [record.0])? > 0)
    }

    pub fn replace_aliases(&self, aliases: &[(String, Option<String>)]) -> Result<()> {
        self.forget_leaders()?;
        self.execute("DELETE FROM aliases", [])?;
        for (spelling, person) in aliases {
            self.execute("REPLACE INTO aliases VALUES (?, ?)", params![spelling, person])?;
        }
        Ok(())
    }

    pub fn add_rejected_join(&self, one: &str, other: &str) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO rejected_joins VALUES (?, ?)", [one, other]).map(drop)
    }

    pub fn add_ruling(&self, ruling: Ruling) -> Result<()> {
        let values = params![ruling.record.0, ruling.other.map(|other| other.0)];
        self.execute("DELETE FROM rulings WHERE record = ? AND other IS ?", values)?;
        self.execute("INSERT INTO rulings VALUES (?, ?)", values).map(drop)
    }

    pub fn delete_rulings_on(&self, record: GameId) -> Result<()> {
        self.execute("DELETE FROM rulings WHERE ? IN (record, other)", [record.0]).map(drop)
    }

    pub fn add_waiting_line(&self, line: &str) -> Result<()> {
        self.execute("REPLACE INTO waiting VALUES (?)", [line]).map(drop)
    }

    pub fn delete_waiting_line(&self, line: &str) -> Result<()> {
        self.execute("DELETE FROM waiting WHERE line = ?", [line]).map(drop)
    }
}
