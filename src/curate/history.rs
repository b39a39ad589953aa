//! Notes each change that a user makes, and takes changes back.

use serde::{Deserialize, Serialize};

use crate::error::{BadRequest, Result};
use crate::ingest::reindex::{self, Stale};
use crate::ingest::restore;
use crate::ingest::saved::change_aliases;
use crate::progress::Observer;
use crate::record::name::Aliases;
use crate::store::{ChangeId, Database, Difference, Snapshot, Writer};

/// How many changes can be taken back.
const REMEMBERED: usize = 100;

/// What a user did. Its JSON is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`records` is a count, and `first`, `one` and `other` are ids")]
pub enum Action {
    /// Tags were set to these values.
    Edit { records: u64, first: u32, tags: Vec<(String, String)> },
    /// Edits were taken back.
    Revert { records: u64, first: u32 },
    /// In each pair, the second name was joined to the first.
    JoinPlayers { pairs: Vec<[String; 2]> },
    /// These pairs are suggested no more.
    RejectJoins { pairs: Vec<[String; 2]> },
    /// A name was parted from its person.
    SplitPlayer { name: String },
    /// Two records became copies.
    JoinCopies { one: u32, other: u32 },
    /// A record became a copy of no other.
    SplitCopy { one: u32 },
    /// Records were moved to the bin.
    Remove { records: u64, first: u32 },
}

impl Action {
    /// How many records or pairs of names it concerns.
    fn count(&self) -> u64 {
        match self {
            Action::Edit { records, .. }
            | Action::Revert { records, .. }
            | Action::Remove { records, .. } => *records,
            Action::JoinPlayers { pairs } | Action::RejectJoins { pairs } => pairs.len() as u64,
            Action::SplitPlayer { .. } | Action::JoinCopies { .. } | Action::SplitCopy { .. } => 1,
        }
    }
}

/// One line of the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PastChange {
    /// What [`Database::undo`] takes.
    pub id: ChangeId,
    /// When it was made, in seconds since 1970.
    pub time: i64,
    /// What was done.
    pub action: Action,
    /// It is the latest, or a removal on which no later change can depend.
    pub can_undo: bool,
}

fn history(snapshot: &Snapshot) -> Result<Vec<PastChange>> {
    let entries = snapshot.journal()?.into_iter().enumerate();
    let changes = entries.map(|(age, entry)| PastChange {
        id: entry.id,
        time: entry.time,
        action: entry.what,
        can_undo: age == 0 || entry.is_free,
    });
    Ok(changes.collect())
}

impl Database {
    /// Makes a change in one transaction, and notes it if it did anything. Gives the action's count.
    pub(super) fn change(
        &self,
        observer: &dyn Observer,
        make: impl FnOnce(&Writer) -> Result<Action>,
    ) -> Result<u64> {
        let writer = self.writer(observer)?;
        let before = writer.statements()?;
        let action = make(&writer)?;
        let difference = Difference::between(&before, &writer.statements()?);
        let is_removal = matches!(action, Action::Remove { records: 1.., .. });
        if is_removal || difference != Difference::default() {
            let is_free = is_removal && difference.deleted.records().next().is_none();
            writer.add_change(&action, is_free, &difference)?;
            forget(&writer, REMEMBERED)?;
        }
        reindex::finish(&writer).map(|()| action.count())
    }

    /// The last hundred changes that have not been taken back, the latest first.
    pub fn history(&self) -> Result<Vec<PastChange>> {
        self.read(|snapshot| history(&snapshot))
    }

    /// Takes back a change. Removed records return with their ids, problems, edits and joins,
    /// whatever has become of their files.
    pub fn undo(&self, id: ChangeId, observer: &dyn Observer) -> Result<()> {
        let writer = self.writer(observer)?;
        if !history(&writer)?.iter().any(|change| change.id == id && change.can_undo) {
            return Err(BadRequest::NothingToUndo.into());
        }
        let restored = writer.restore_from_bin(id)?;
        let difference = writer.difference_of(id)?;
        writer.reverse(&difference)?;
        restore::admit(&writer, &restored)?;

        let Difference { added, deleted } = &difference;
        change_aliases(&writer, |aliases| {
            let kept = aliases.list().into_iter().filter(|alias| !added.aliases.contains(alias));
            *aliases = Aliases::new(kept.chain(deleted.aliases.iter().cloned()).collect());
        })?;
        let facts = added.records().chain(deleted.records()).collect();
        Stale { facts, ..Stale::default() }.reindex(&writer)?;
        writer.delete_change(id)?;
        reindex::finish(&writer)
    }

    /// Makes every change final, which frees the room that removed records take.
    pub fn clear_history(&self, observer: &dyn Observer) -> Result<()> {
        let writer = self.writer(observer)?;
        forget(&writer, 0)?;
        writer.commit()
    }

    /// A number that differs after anything has been written, by any process.
    pub fn revision(&self) -> Result<i64> {
        self.read(|snapshot| snapshot.commits())
    }
}

fn forget(writer: &Writer, kept: usize) -> Result<()> {
    history(writer)?.iter().skip(kept).try_for_each(|change| writer.delete_change(change.id))
}
