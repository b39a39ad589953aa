//! The database that is being served, with the list of people that is cached between requests.

use std::sync::{Arc, Mutex, PoisonError};

use crate::{Database, Interest, Language, People};

use super::import::Indexer;
use crate::json::{Describer, GameJson};
use crate::notation::Notation;
use crate::record::Entry;

/// From this size on, building the list of all people takes seconds and hundreds of megabytes.
const LARGE_BYTES: u64 = 512 << 20;

/// The database as one request has it.
#[derive(Clone)]
pub struct Library {
    pub database: Database,
    /// The language of the page that asks.
    pub language: Language,
    pub indexer: Arc<Indexer>,
    pub is_read_only: bool,
    people: Arc<Mutex<Option<Arc<People>>>>,
}

impl Library {
    pub fn new(database: Database, is_read_only: bool) -> Library {
        let indexer = Arc::new(Indexer::new(database.clone()));
        let (language, people) = Default::default();
        Library { database, language, indexer, is_read_only, people }
    }

    /// A copy for one request. Its queries stop when the returned [`Interest`] is dropped.
    pub fn for_request(&self, language: Language) -> (Library, Interest) {
        let (database, interest) = self.database.interruptible();
        (Library { database, language, ..self.clone() }, interest)
    }

    /// Describes games in the language of the page that asks.
    pub fn describer<'a>(&self, people: &'a People, notation: Notation) -> Describer<'a> {
        Describer { people, notation, language: Some(self.language) }
    }

    /// At least the people who played some games.
    pub fn people_in<'a>(
        &self,
        entries: impl IntoIterator<Item = &'a Entry>,
    ) -> crate::Result<Arc<People>> {
        self.people_spelt(entries.into_iter().flat_map(Entry::spellings))
    }

    /// Some games, as lists give them.
    pub fn describe(&self, entries: &[Entry]) -> crate::Result<Vec<GameJson>> {
        let people = self.people_in(entries)?;
        let describer = self.describer(&people, Notation::Iccs);
        Ok(entries.iter().map(|entry| describer.game(entry)).collect())
    }

    /// At least the people whom some spellings stand for.
    pub fn people_spelt<'a>(
        &self,
        spellings: impl IntoIterator<Item = &'a str>,
    ) -> crate::Result<Arc<People>> {
        if self.database.size() < LARGE_BYTES {
            self.people()
        } else {
            self.database.people_spelt(spellings).map(Arc::new)
        }
    }

    /// Runs a query that builds its own list of all people. So that only one such list is ever in
    /// memory, these queries take turns, and a large database's cached list is dropped first.
    pub fn with_own_people<T>(&self, query: impl FnOnce(&Database) -> T) -> T {
        let mut kept = self.people.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|_| self.database.size() >= LARGE_BYTES);
        query(&self.database)
    }

    /// All people. The list is built again only when the database has changed.
    pub fn people(&self) -> crate::Result<Arc<People>> {
        let mut kept = self.people.lock().unwrap_or_else(PoisonError::into_inner);
        match &*kept {
            Some(people) if people.is_current(&self.database)? => Ok(Arc::clone(people)),
            _ => {
                // The old ones go first, or both would be in memory.
                *kept = None;
                Ok(Arc::clone(kept.insert(Arc::new(self.database.people()?))))
            }
        }
    }
}
