//! Counts the files, games and problems that a run has read.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use crate::format::source_name;
use crate::record::{FindingKind, ProblemReport};
use crate::words::{Grouped, Message, message};

/// How many problems a summary quotes.
const QUOTED: usize = 5;

/// What one run of `index` or `convert` read. Members of archives count as files.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadSummary {
    /// Files read that held games, or a problem.
    pub files: u64,
    /// Files that hold no games.
    pub skipped: u64,
    /// Games read; in a database, those that are new to it.
    pub games: u64,
    /// Of those games, the ones that could be read only in part.
    pub damaged: u64,
    /// Games that could not be read at all.
    pub rejected: u64,
    /// Problems of any kind.
    pub problems: u64,
    /// The number of games in each encoding.
    pub encodings: BTreeMap<&'static str, u64>,
    /// The paths that could not be read, each with the system's reason.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub unreadable: Vec<Message>,
    /// The first few problems.
    #[serde(skip)]
    pub first_problems: Vec<ProblemReport>,
}

impl ReadSummary {
    /// How many problems there were and what they cost, if there were any.
    pub fn problem_count(&self) -> Option<Message> {
        let [problems, damaged, rejected] =
            [self.problems, self.damaged, self.rejected].map(Grouped);
        (self.problems > 0).then(|| message!("summary-problems", problems, damaged, rejected))
    }

    pub(crate) fn count_game(&mut self, encoding: &'static str, is_damaged: bool) {
        self.games += 1;
        self.damaged += u64::from(is_damaged);
        *self.encodings.entry(encoding).or_default() += 1;
    }

    /// Takes back the counting of a game that has turned out not to be new.
    pub(crate) fn uncount_game(&mut self, encoding: &str, is_damaged: bool) {
        self.games = self.games.saturating_sub(1);
        self.damaged = self.damaged.saturating_sub(is_damaged.into());
        if let Some(games) = self.encodings.get_mut(encoding) {
            *games = games.saturating_sub(1);
        }
        self.encodings.retain(|_, games| *games > 0);
    }

    pub(crate) fn count_problem(&mut self, report: ProblemReport) {
        self.problems += 1;
        self.rejected += u64::from(report.kind == FindingKind::Rejected);
        if self.first_problems.len() < QUOTED {
            self.first_problems.push(report);
        }
    }

    pub(crate) fn count_unreadable(&mut self, path: &Path, cause: &std::io::Error) {
        self.unreadable.push(message!("error-file", path = source_name(path, None), cause));
    }
}
