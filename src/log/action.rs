//! One thing that a user did.

use serde::{Deserialize, Serialize};
use strum::{FromRepr, IntoStaticStr};

use crate::record::{GameId, Note};

/// An action's number, which no other action of the database ever has.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChangeId(pub i64);

/// What a user did. Its JSON is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`records` is a count, and `first`, `one` and `other` are ids")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Action {
    /// Tags were set to these values.
    Edit { records: u64, first: u32, tags: Vec<(String, String)> },
    /// The earlier edits of some records were taken back.
    Revert { records: u64, first: u32 },
    /// In each pair, the second name was joined to the first.
    JoinPlayers { pairs: Vec<[String; 2]> },
    /// These pairs are suggested no more.
    RejectJoins { pairs: Vec<[String; 2]> },
    /// A name was parted from the person to whom a user had joined it, or else set apart from those
    /// whose short form or pinyin it would be.
    SplitPlayer {
        name: String,
        #[serde(default)]
        was_joined: bool,
    },
    /// Two records became copies.
    JoinCopies { one: u32, other: u32 },
    /// A record became a copy of no other.
    SplitCopy { one: u32 },
    /// Records were removed.
    Remove { records: u64, first: u32 },
    /// Records that their files no longer hold were deleted.
    Prune { records: u64, first: u32 },
    /// Removed records were brought back.
    Restore { records: u64, first: u32 },
    /// So many problems are listed no more. `files` are the first few files that have them, and
    /// `keys` are from [`ProblemReport::key`](crate::ProblemReport::key).
    DismissProblems { count: u64, files: Vec<String>, keys: Vec<String> },
    /// The `deleted` notes of one record went, and `notes` were added or changed. `replaced` has the
    /// comments that those had until then.
    Annotate {
        records: u64,
        first: u32,
        notes: Vec<Note>,
        deleted: Vec<Note>,
        replaced: Vec<String>,
    },
    /// Games or positions were put at the end of a list.
    AddToList { records: u64, first: u32, list: String },
    /// They were taken out of it.
    RemoveFromList { records: u64, first: u32, list: String },
    /// One was moved to this place in it, counted from 0.
    MoveInList { records: u64, first: u32, list: String, to: u32 },
    /// A list got another name.
    RenameList { list: String, to: String },
    /// A list was deleted. Its games stay.
    DeleteList { list: String },
}

/// Whether an action counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, FromRepr)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ActionState {
    /// It is in force, and listed in the history.
    Live = 0,
    /// It is in force, but the history has been cleared since.
    Cleared = 1,
    /// It was taken back.
    Undone = 2,
}

/// An action with its place in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LoggedAction {
    pub id: ChangeId,
    /// In microseconds since 1970. It is 0 for what qiku 0.2.0 kept no time of, which therefore
    /// comes before all else.
    pub time: i64,
    pub state: ActionState,
    pub action: Action,
}

impl Action {
    pub(crate) fn edit(tags: Vec<(String, String)>) -> Action {
        Action::Edit { records: 0, first: 0, tags }
    }

    /// These stand for their kinds, until [`Action::about`] gives them their records.
    pub(crate) const REVERT: Action = Action::Revert { records: 0, first: 0 };
    pub(crate) const JOIN_COPIES: Action = Action::JoinCopies { one: 0, other: 0 };
    pub(crate) const SPLIT_COPY: Action = Action::SplitCopy { one: 0 };
    pub(crate) const REMOVE: Action = Action::Remove { records: 0, first: 0 };
    pub(crate) const PRUNE: Action = Action::Prune { records: 0, first: 0 };
    pub(crate) const RESTORE: Action = Action::Restore { records: 0, first: 0 };

    /// The same action, about so many records of which these are the first. The log stores it about
    /// none, since its targets know the ids that its games have now.
    pub(crate) fn about(mut self, count: u64, ids: &[Option<GameId>]) -> Action {
        let id = |at: usize| ids.get(at).copied().flatten().map_or(0, |id| id.0);
        match &mut self {
            Action::Edit { records, first, .. }
            | Action::Revert { records, first }
            | Action::Remove { records, first }
            | Action::Prune { records, first }
            | Action::Annotate { records, first, .. }
            | Action::AddToList { records, first, .. }
            | Action::RemoveFromList { records, first, .. }
            | Action::MoveInList { records, first, .. }
            | Action::Restore { records, first } => (*records, *first) = (count, id(0)),
            Action::JoinCopies { one, other } => (*one, *other) = (id(0), id(1)),
            Action::SplitCopy { one } => *one = id(0),
            Action::JoinPlayers { .. }
            | Action::RejectJoins { .. }
            | Action::SplitPlayer { .. }
            | Action::DismissProblems { .. }
            | Action::RenameList { .. }
            | Action::DeleteList { .. } => (),
        }
        self
    }

    /// Whether it is about names, problems or a whole list, and not about records.
    pub(crate) fn has_no_targets(&self) -> bool {
        matches!(
            self,
            Action::JoinPlayers { .. }
                | Action::RejectJoins { .. }
                | Action::SplitPlayer { .. }
                | Action::DismissProblems { .. }
                | Action::RenameList { .. }
                | Action::DeleteList { .. }
        )
    }

    /// Whether it takes records out of the library.
    pub(crate) fn deletes(&self) -> bool {
        matches!(self, Action::Remove { .. } | Action::Prune { .. })
    }
}

impl LoggedAction {
    /// Actions take effect in this order, so one that is applied from an old saved file does not
    /// beat a newer one.
    pub fn order(&self) -> (i64, ChangeId) {
        (self.time, self.id)
    }

    /// Clearing the history deletes the rows that undoing a deletion would need.
    pub fn can_undo(&self) -> bool {
        match self.state {
            ActionState::Live => true,
            ActionState::Cleared => !self.action.deletes(),
            ActionState::Undone => false,
        }
    }
}
