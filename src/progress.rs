//! How a long job tells its caller how far it is.

use std::ops::ControlFlow;

use crate::error::{Error, Result};

/// News from a running job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Another process is writing to the database, and the job waits for it.
    Waiting {
        process: Option<u32>,
    },
    /// `total` is 0 for a stream, whose length is unknown.
    Read {
        bytes: u64,
        total: u64,
        games: u64,
    },
    Written {
        games: u64,
        total: u64,
    },
}

/// Hears a job's progress, and may stop it. `&()` hears nothing.
pub trait Observer: Sync {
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
