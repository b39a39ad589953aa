//! Merges games into one tree for each start, as a repertoire is built.

use foldhash::HashMap;

use super::excerpt::start_key;
use crate::error::{BadRequest, Result};
use crate::format::limits::GAME_MOVES;
use crate::record::merge::MergedTree;
use crate::record::{Entry, Outcome};
use crate::rules::Symmetry;

/// The trees so far, in the order in which their starts first came.
#[derive(Default)]
pub(super) struct Trees {
    /// Each tree's first game, with just the tags on which all its games agree.
    trees: Vec<(Entry, MergedTree)>,
    by_start: HashMap<u64, usize>,
    moves: usize,
}

impl Trees {
    pub fn add(&mut self, entry: Entry) -> Result<()> {
        let record = &entry.record;
        let place = *self.by_start.entry(start_key(record)).or_insert(self.trees.len());
        if place == self.trees.len() {
            self.trees.push((entry.clone(), MergedTree::new()));
        }
        let (first, tree) = &mut self.trees[place];
        self.moves -= tree.moves();
        tree.add(&[], &record.tree, record.game(), Symmetry::default());
        self.moves += tree.moves();
        // More could not be read back as one game, and would take over half a gigabyte here.
        if self.moves > GAME_MOVES {
            return Err(BadRequest::TreeTooLarge(GAME_MOVES).into());
        }
        let is_agreed = |&(name, value): &(&str, &str)| record.tags.get(name) == Some(value);
        first.record.0.tags = first.record.tags.iter().filter(is_agreed).collect();
        if first.record.result != record.result {
            first.record.0.result = Outcome::Unknown;
        }
        Ok(())
    }

    /// A game for each tree. Its main line is that of its first game, and goes on as far as any does.
    pub fn into_entries(self) -> impl Iterator<Item = Entry> {
        self.trees.into_iter().map(|(mut entry, tree)| {
            entry.record.0.tree = tree.finish(usize::MAX);
            entry.record.0.damage = None;
            entry
        })
    }
}
