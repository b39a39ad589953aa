//! The database that is being served, with what is worth keeping between requests.

use std::sync::{Arc, Mutex, PoisonError};

use qiku::{Database, People};

pub struct Library {
    pub database: Database,
    people: Mutex<Option<Arc<People>>>,
}

impl Library {
    pub fn new(database: Database) -> Library {
        Library { database, people: Mutex::default() }
    }

    /// The people, who are worked out again only when the database has changed.
    pub fn people(&self) -> qiku::Result<Arc<People>> {
        let mut kept = self.people.lock().unwrap_or_else(PoisonError::into_inner);
        match &*kept {
            Some(people) if people.is_current(&self.database)? => Ok(Arc::clone(people)),
            _ => Ok(Arc::clone(kept.insert(Arc::new(self.database.people()?)))),
        }
    }
}
