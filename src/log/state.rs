//! What the actions add up to. Each function takes those that are in force, in their order.

use super::{Action, Exclusion};
use crate::record::name::Aliases;
use crate::record::{GameId, Note};

/// What has been said of one record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RecordState {
    /// Each tag that was set, with its value. A later one overrules an earlier.
    pub edits: Vec<(String, String)>,
    /// The user's notes, in the order in which they were first made.
    pub notes: Vec<Note>,
    /// Present if the record is removed or pruned.
    pub removal: Option<Exclusion>,
}

impl RecordState {
    /// The note stays if it has text that the user did not see, as when it was deleted on a copy.
    fn delete_note(&mut self, seen: &Note) {
        self.notes.retain_mut(|note| {
            if !note.is_version_of(seen) {
                return true;
            }
            seen.comment.iter().for_each(|text| note.drop_text(text));
            note.comment.is_some()
        });
    }

    /// Takes in the next action that has the record as a target.
    pub fn apply(&mut self, action: &Action, exclusion: Exclusion) {
        match action {
            Action::Edit { tags, .. } => self.edits.extend_from_slice(tags),
            Action::Revert { .. } => self.edits.clear(),
            Action::Remove { .. } | Action::Prune { .. } => self.removal = Some(exclusion),
            Action::Restore { .. } => self.removal = None,
            Action::Annotate { notes, deleted, replaced, .. } => {
                deleted.iter().for_each(|seen| self.delete_note(seen));
                for later in notes {
                    match self.notes.iter_mut().find(|note| note.is_version_of(later)) {
                        Some(note) => note.update(later, replaced),
                        None => {
                            let mut note = Note { comment: None, glyph: None, ..later.clone() };
                            note.update(later, &[]);
                            self.notes.push(note);
                        }
                    }
                }
                self.notes.retain(|note| !note.is_empty());
            }
            _ => (),
        }
    }
}

/// A record is a copy of another, or with `None` of no other, whatever the rule says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ruling {
    pub record: GameId,
    pub other: Option<GameId>,
}

/// With each action come its records. One whose record is not stored has no effect.
pub(crate) fn rulings(actions: &[(Action, Vec<Option<GameId>>)]) -> Vec<Ruling> {
    let mut rulings: Vec<Ruling> = Vec::new();
    for (action, records) in actions {
        match (action, &records[..]) {
            (Action::JoinCopies { .. }, &[Some(one), Some(other)]) => {
                rulings.push(Ruling { record: one.min(other), other: Some(one.max(other)) });
            }
            // The record that is left is joined to itself, so that its game is looked at again.
            (Action::JoinCopies { .. }, &[Some(record), None] | &[None, Some(record)]) => {
                rulings.push(Ruling { record, other: Some(record) });
            }
            (Action::SplitCopy { .. }, &[Some(record)]) => {
                rulings.retain(|earlier| earlier.record != record && earlier.other != Some(record));
                rulings.push(Ruling { record, other: None });
            }
            _ => (),
        }
    }
    rulings.sort_unstable();
    rulings.dedup();
    rulings
}

pub(crate) fn aliases<'a>(actions: impl IntoIterator<Item = &'a Action>) -> Aliases {
    let mut aliases = Aliases::default();
    for action in actions {
        match action {
            Action::JoinPlayers { pairs } => {
                pairs.iter().for_each(|[person, other]| aliases.join(person, other));
            }
            Action::SplitPlayer { name, was_joined: true } => aliases.part(name),
            Action::SplitPlayer { name, was_joined: false } => aliases.set_apart(name),
            _ => (),
        }
    }
    aliases
}
