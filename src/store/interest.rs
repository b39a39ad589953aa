//! Stops a job that nobody waits for any more.

use std::sync::Arc;

use super::Database;
use crate::error::{Error, Result};

/// Keeps the jobs of an [interruptible](Database::interruptible) database running. Dropping it
/// cancels them.
#[derive(Debug)]
#[must_use = "dropping it interrupts the database's jobs"]
pub struct Interest {
    _alive: Arc<()>,
}

impl Database {
    /// The same database, whose jobs fail with [`Error::Interrupted`] once the interest is dropped.
    /// They notice at the next record, statement or part of the index that they read.
    pub fn interruptible(&self) -> (Database, Interest) {
        let (mut database, alive) = (self.clone(), Arc::new(()));
        database.interest = Some(Arc::downgrade(&alive));
        (database, Interest { _alive: alive })
    }

    pub(super) fn check_interest(&self) -> Result<()> {
        match &self.interest {
            Some(interest) if interest.strong_count() == 0 => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }
}
