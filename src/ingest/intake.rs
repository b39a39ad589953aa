//! The account of what a run read.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::format::{FileType, Finding};
use crate::record::{GameId, Problem};
use crate::source::source_name;
use crate::store::{FindingKind, Report};

/// How many problems an account quotes.
const QUOTED: usize = 5;

/// What one run of `index` or `convert` read. Members of archives count as files.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Intake {
    /// Files read that held games, or a problem.
    pub files: u64,
    pub unchanged: u64,
    /// Of the unchanged files, those found at a new path.
    pub moved: u64,
    /// Files that hold no games.
    pub skipped: u64,
    /// Games new to the database.
    pub games: u64,
    /// Of those games, the ones that could be read only in part.
    pub damaged: u64,
    pub rejected: u64,
    pub problems: u64,
    /// The problems of all the files given, the unchanged ones included.
    pub standing_problems: u64,
    /// Games that stay although their files no longer hold them.
    pub missing: u64,
    /// Files that are gone, and whose games stay.
    pub gone: u64,
    /// Games deleted by pruning, or replaced by a new reading.
    pub removed: u64,
    /// The number of games in each encoding.
    pub encodings: BTreeMap<&'static str, u64>,
    /// The paths that could not be read, each with the cause.
    pub unreadable: Vec<String>,
    #[serde(skip)]
    pub first_problems: Vec<Report>,
}

/// Keeps the account as findings come in, file by file.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    pub intake: Intake,
    /// The place of the file's next game.
    pub place: u32,
    has_content: bool,
    skip: Option<String>,
}

impl Ledger {
    /// Closes the account of a file or member, and gives the reason if it was skipped.
    pub fn end_file(&mut self) -> Option<String> {
        let has_content = std::mem::take(&mut self.has_content);
        let has_games = std::mem::take(&mut self.place) > 0;
        let skip = self.skip.take().filter(|_| !has_content && !has_games);
        self.intake.files += u64::from(has_content);
        self.intake.skipped += u64::from(skip.is_some());
        skip
    }

    /// Takes a finding apart: the game with its place, and the problems with their kind.
    pub fn open<T>(
        &mut self,
        finding: Finding<T>,
    ) -> (Option<(T, u32)>, FindingKind, Vec<Problem>) {
        let place = self.place;
        self.place += u32::from(finding.is_counted());
        let opened = match finding {
            Finding::Game(game, problems) => (Some((game, place)), FindingKind::Game, problems),
            Finding::Rejected(problem) => (None, FindingKind::Rejected, vec![problem]),
            Finding::Problem(problem) => (None, FindingKind::File, vec![problem]),
            Finding::Skipped(reason) => {
                self.skip = Some(reason);
                return (None, FindingKind::Skipped, Vec::new());
            }
        };
        self.has_content = true;
        self.intake.rejected += u64::from(opened.1 == FindingKind::Rejected);
        opened
    }

    pub fn count_game(&mut self, file_type: FileType, is_damaged: bool) {
        self.intake.games += 1;
        self.intake.damaged += u64::from(is_damaged);
        *self.intake.encodings.entry(file_type.encoding).or_default() += 1;
    }

    pub fn count_problem(
        &mut self,
        source: impl FnOnce() -> String,
        kind: FindingKind,
        id: Option<GameId>,
        problem: Problem,
    ) {
        self.intake.problems += 1;
        self.intake.standing_problems += 1;
        if self.intake.first_problems.len() < QUOTED {
            self.intake.first_problems.push(Report { source: source(), kind, id, problem });
        }
    }

    pub fn count_unreadable(&mut self, path: &std::path::Path, cause: &std::io::Error) {
        self.intake.unreadable.push(format!("{}: {cause}", source_name(path, None)));
    }
}
