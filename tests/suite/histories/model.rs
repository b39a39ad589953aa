//! A plain model of a library: its records, and the actions that a user has made on them.

use std::collections::BTreeSet;

use qiku::ChangeId;

/// A game's number, and how often it has been corrected.
pub type Version = (u32, u32);

pub struct Record {
    pub version: Version,
    /// Whether a file holds it.
    pub is_held: bool,
    /// While it is pruned, the copy to which its edits have gone.
    heir: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Note(u32),
    Revert,
    Remove,
    Prune,
    Restore,
    /// The red players of two games are one person.
    Join(u32, u32),
}

pub struct Action {
    pub id: ChangeId,
    pub kind: Kind,
    /// By their places in the model.
    pub records: Vec<usize>,
    pub is_undone: bool,
    pub is_final: bool,
}

#[derive(Default)]
pub struct Model {
    pub records: Vec<Record>,
    pub actions: Vec<Action>,
}

impl Model {
    pub fn add(&mut self, version: Version) -> usize {
        self.records.push(Record { version, is_held: true, heir: None });
        self.records.len() - 1
    }

    /// A new copy of a removed game is removed too.
    pub fn copy(&mut self, record: usize) -> usize {
        let copy = self.add(self.records[record].version);
        if let Some(removal) = self.removal(record) {
            self.actions[removal].records.push(copy);
        }
        copy
    }

    fn in_force(&self) -> impl DoubleEndedIterator<Item = (usize, &Action)> {
        self.actions.iter().enumerate().filter(|(_, action)| !action.is_undone)
    }

    /// The place of the action that keeps a record out of the library.
    pub fn removal(&self, record: usize) -> Option<usize> {
        let kinds = [Kind::Remove, Kind::Prune, Kind::Restore];
        let (at, last) = self
            .in_force()
            .rfind(|(_, one)| kinds.contains(&one.kind) && one.records.contains(&record))?;
        (last.kind != Kind::Restore).then_some(at)
    }

    pub fn is_pruned(&self, record: usize) -> bool {
        self.removal(record).is_some_and(|at| self.actions[at].kind == Kind::Prune)
    }

    pub fn visible(&self) -> impl Iterator<Item = usize> {
        (0..self.records.len()).filter(|&record| self.removal(record).is_none())
    }

    /// The other record of the same game. No game has more than two.
    pub fn twin(&self, record: usize) -> Option<usize> {
        let number = |at: usize| self.records[at].version.0;
        (0..self.records.len()).find(|&other| other != record && number(other) == number(record))
    }

    pub fn note(&self, record: usize) -> Option<u32> {
        let reaches = |&own: &usize| own == record || self.records[own].heir == Some(record);
        let is_edit = |one: &Action| matches!(one.kind, Kind::Note(_) | Kind::Revert);
        match self
            .in_force()
            .rfind(|(_, one)| is_edit(one) && one.records.iter().any(reaches))?
            .1
            .kind
        {
            Kind::Note(note) => Some(note),
            _ => None,
        }
    }

    /// The games whose red player is that of one game.
    pub fn games_of_player(&self, number: u32) -> BTreeSet<u32> {
        let mut games = BTreeSet::from([number]);
        for _ in 0..self.actions.len() {
            for (_, action) in self.in_force() {
                if let Kind::Join(one, other) = action.kind
                    && (games.contains(&one) || games.contains(&other))
                {
                    games.extend([one, other]);
                }
            }
        }
        games
    }

    pub fn act(&mut self, id: ChangeId, kind: Kind, records: Vec<usize>) {
        self.actions.push(Action { id, kind, records, is_undone: false, is_final: false });
    }

    /// A pruned record that its file holds again is back.
    pub fn readmit(&mut self, record: usize) {
        self.records[record].is_held = true;
        if let Some(at) = self.removal(record).filter(|_| self.is_pruned(record)) {
            self.actions[at].records.retain(|&other| other != record);
        }
    }

    /// After a pruning or the undoing of a deletion, edits of pruned records go to their copies.
    pub fn pass_on_edits(&mut self) {
        for record in 0..self.records.len() {
            let kept = self.records[record].heir.filter(|&heir| !self.is_pruned(heir));
            let copy = self.twin(record).filter(|&twin| self.removal(twin).is_none());
            self.records[record].heir = kept.or(copy).filter(|_| self.is_pruned(record));
        }
    }

    pub fn clear_history(&mut self) {
        for action in &mut self.actions {
            action.is_final |= matches!(action.kind, Kind::Remove | Kind::Prune);
        }
    }
}
