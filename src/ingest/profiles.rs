//! Reads what stored records say of their games, for comparing them.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::error::{Error, Result};
use crate::index;
use crate::log::Mention;
use crate::record::GameId;
use crate::record::copies::{Identity, Profile};
use crate::record::name::Aliases;
use crate::store::Snapshot;

/// The same few records are compared again and again, so the latest are remembered.
const REMEMBERED: usize = 1 << 14;

pub(super) struct Profiles<'a> {
    snapshot: &'a Snapshot,
    aliases: Aliases,
    latest: HashMap<GameId, Option<Rc<Profile>>>,
}

impl<'a> Profiles<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Result<Profiles<'a>> {
        Ok(Profiles { snapshot, aliases: snapshot.aliases()?, latest: HashMap::default() })
    }

    pub fn of(&self, mention: &Mention) -> Option<Profile> {
        Profile::new(mention.identity.as_ref()?, &self.aliases)
    }

    /// From a record's row, or if that has been erased, from the log.
    pub fn get(&mut self, id: GameId) -> Result<Option<Rc<Profile>>> {
        if let Some(profile) = self.latest.get(&id) {
            return Ok(profile.clone());
        }
        let profile = match self.snapshot.with_row(id, |stored| Ok(stored.mention())) {
            Err(Error::NoSuchGame(_)) => self
                .snapshot
                .targets_on(id)?
                .iter()
                .find_map(|target| self.of(target.mention.as_ref()?)),
            mention => self.of(&mention?),
        };
        if self.latest.len() == REMEMBERED {
            self.latest.clear();
        }
        Ok(self.latest.entry(id).or_insert(profile.map(Rc::new)).clone())
    }

    /// What a record says with the user's edits, if it has any.
    pub fn edited(&self, id: GameId) -> Result<Option<Profile>> {
        let edited = self.snapshot.with_row(id, |stored| {
            (!stored.edits()?.is_empty()).then(|| stored.entry()).transpose()
        });
        Ok(match edited {
            Err(Error::NoSuchGame(_) | Error::Damaged(_)) => None,
            edited => edited?.and_then(|entry| {
                Profile::new(&Identity::of(&entry.record, &entry.source), &self.aliases)
            }),
        })
    }

    /// The records in the index, after an id, that may be copies of some games, or that have one of
    /// some hashes of main lines.
    pub fn likely_copies<'p>(
        &self,
        games: impl IntoIterator<Item = &'p Profile>,
        lines: impl IntoIterator<Item = u64>,
        after: GameId,
    ) -> Result<Vec<GameId>> {
        let mut keys: HashSet<u32> = games.into_iter().flat_map(index::keys_of).collect();
        keys.extend(lines.into_iter().map(|line| line as u32));
        index::records_with_keys(&self.snapshot.segments()?, &keys, after)
    }
}
