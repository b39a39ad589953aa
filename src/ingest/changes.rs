//! What a run of the indexer did, in words.

use super::{Doubt, IndexSummary, Spared};
use crate::words::{Grouped, Message, ToMessage, message};

/// One line of a run's account, with the files or games that it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SummaryLine {
    /// Files that are as they were, and where they were.
    Unchanged(u64),
    /// Files found at a new path.
    Moved(u64),
    /// Games found in another file than before.
    MovedGames(u64),
    /// Games that a user has removed, and that stay out.
    KeptOut(u64),
    /// Removed games that were brought back.
    Restored(u64),
    /// Games that the filters left out.
    LeftOut(u64),
    /// Games that have changed in their files.
    Corrected(u64),
    /// Files that hold no games.
    Skipped(u64),
    /// Games that stay although their files no longer hold them, besides those that were spared.
    Missing(u64),
    /// Files that are gone.
    Gone(u64),
    /// Games that pruning deleted.
    Deleted(u64),
}

impl IndexSummary {
    /// What the run did besides storing games.
    pub fn changes(&self) -> Vec<SummaryLine> {
        let spared: u64 = self.spared.iter().map(|spared| spared.games).sum();
        let line = |change: fn(u64) -> SummaryLine, count: u64| (count > 0).then(|| change(count));
        let lines = [
            line(SummaryLine::Unchanged, self.unchanged.saturating_sub(self.renamed)),
            line(SummaryLine::Moved, self.moved),
            line(SummaryLine::MovedGames, self.moved_games),
            line(SummaryLine::KeptOut, self.kept_out),
            line(SummaryLine::Restored, self.restored),
            line(SummaryLine::LeftOut, self.left_out),
            line(SummaryLine::Corrected, self.corrected),
            line(SummaryLine::Skipped, self.read.skipped),
            line(SummaryLine::Missing, self.missing.saturating_sub(spared)),
            line(SummaryLine::Gone, self.gone),
            line(SummaryLine::Deleted, self.removed),
        ];
        lines.into_iter().flatten().collect()
    }
}

/// How many games were stored, from how many files.
impl ToMessage for IndexSummary {
    fn message(&self) -> Message {
        let [games, files] = [self.read.games, self.read.files].map(Grouped);
        message!("summary-stored", games, files)
    }
}

impl ToMessage for SummaryLine {
    fn message(&self) -> Message {
        match *self {
            Self::Unchanged(files) => message!("summary-unchanged", files = Grouped(files)),
            Self::Moved(files) => message!("summary-moved", files = Grouped(files)),
            Self::MovedGames(games) => message!("summary-moved-games", games = Grouped(games)),
            Self::KeptOut(games) => message!("summary-kept-out", games = Grouped(games)),
            Self::Restored(games) => message!("summary-restored", games = Grouped(games)),
            Self::LeftOut(games) => message!("summary-left-out", games = Grouped(games)),
            Self::Corrected(games) => message!("summary-corrected", games = Grouped(games)),
            Self::Skipped(files) => message!("summary-skipped", files = Grouped(files)),
            Self::Missing(games) => message!("summary-missing", games = Grouped(games)),
            Self::Gone(files) => message!("summary-gone", files = Grouped(files)),
            Self::Deleted(games) => message!("summary-deleted", games = Grouped(games)),
        }
    }
}

impl ToMessage for Spared {
    fn message(&self) -> Message {
        let doubt = match self.doubt {
            Doubt::EmptyFolder => message!("summary-empty-folder"),
            Doubt::BrokenFile => message!("summary-broken-file"),
        };
        message!("summary-spared", games = Grouped(self.games), path = self.path, doubt)
    }
}
