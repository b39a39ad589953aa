//! How a long job tells its caller how far it is.

use std::ops::ControlFlow;

use crate::error::{Error, Result};

/// News from a running job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Another process is writing to the database, and the job waits for it.
    Waiting {
        /// Its id, if that can be told.
        process: Option<u32>,
    },
    /// Files are being read.
    Read {
        /// How much of them.
        bytes: u64,
        /// Their size, or 0 for a stream, whose length is unknown.
        total: u64,
        /// The games found so far.
        games: u64,
    },
    /// Games are being exported.
    Written {
        /// How many so far.
        games: u64,
        /// How many there will be.
        total: u64,
    },
    /// Stored games are being moved to a newer format, or indexed again.
    Upgrading {
        /// How many so far.
        games: u64,
        /// How many there are.
        total: u64,
    },
}

/// Hears a job's progress, and may stop it. `&()` hears nothing.
pub trait Observer: Sync {
    /// `Break` stops the job with [`Error::Interrupted`].
    fn observe(&self, progress: Progress) -> ControlFlow<()>;
}

impl Observer for () {
    fn observe(&self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl dyn Observer + '_ {
    pub(crate) fn report(&self, progress: Progress) -> Result<()> {
        self.observe(progress).continue_value().ok_or(Error::Interrupted)
    }
}
