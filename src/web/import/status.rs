//! What the page is told of the indexer's work.

use serde::Serialize;

use crate::web::failure::explain;
use crate::{Error, IndexSummary, Language, Progress};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct IndexerStatus {
    pub followed: Vec<String>,
    /// The folder in which dropped files are kept.
    pub inbox: String,
    /// Null unless a run is under way.
    pub progress: Option<RunProgress>,
    /// How the last run ended.
    pub outcome: Option<RunEnding>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum RunProgress {
    Reading { bytes: u64, total: u64, games: u64 },
    Waiting { is_waiting: bool },
}

impl From<Progress> for RunProgress {
    fn from(progress: Progress) -> RunProgress {
        match progress {
            Progress::Read { bytes, total, games } => RunProgress::Reading { bytes, total, games },
            _ => RunProgress::Waiting { is_waiting: true },
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum RunEnding {
    Finished {
        summary: Box<IndexSummary>,
        /// How many of the dropped files the library had already.
        known: u64,
        /// For each file or folder that could not be opened, the reason.
        unreadable: Vec<String>,
    },
    Stopped {
        is_stopped: bool,
    },
    Failed {
        error: String,
    },
}

impl RunEnding {
    pub fn new(summary: &crate::Result<IndexSummary>, known: u64, language: Language) -> RunEnding {
        match summary {
            Ok(summary) => {
                let unreadable =
                    summary.read.unreadable.iter().map(|why| why.say(language)).collect();
                RunEnding::Finished { summary: Box::new(summary.clone()), known, unreadable }
            }
            Err(Error::Interrupted) => RunEnding::Stopped { is_stopped: true },
            Err(error) => RunEnding::Failed { error: explain(error).say(language) },
        }
    }
}
