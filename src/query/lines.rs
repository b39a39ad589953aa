//! What a book is made from: one game's main lines, read without their tags or notes.

use rayon::prelude::*;

use super::plan::Plan;
use super::reader::RecordReader;
use super::select::select;
use crate::error::Result;
use crate::filters::Filters;
use crate::record::Outcome;
use crate::rules::{Game, Move};
use crate::store::{Database, Detail};

/// How many lines one thread is handed at a time.
const LINES_PER_BATCH: usize = 4096;

impl Database {
    /// The game that some filters are about: the only one in which they make sense or match, else
    /// the `preferred` one, else that in which more records match.
    pub(crate) fn game_of(&self, filters: &Filters, preferred: Option<Game>) -> Result<Game> {
        let games = self.read(|snapshot| {
            let (mut games, segments) =
                (Plan::new(filters, &snapshot)?.games, snapshot.segments()?);
            let is_stored = |game: &Game| segments.iter().any(|one| one.games_of(&[*game]) > 0);
            if preferred.is_none() && games.iter().any(is_stored) {
                games.retain(is_stored);
            }
            Ok(games)
        })?;
        if let [only] = games[..] {
            return Ok(only);
        }
        let count = |game| self.count(&Filters { game: Some(game), ..filters.clone() });
        let (xiangqi, chess) = (count(Game::Xiangqi)?, count(Game::Chess)?);
        let commoner = if chess > xiangqi { Game::Chess } else { Game::Xiangqi };
        Ok(preferred.filter(|_| (xiangqi > 0) == (chess > 0)).unwrap_or(commoner))
    }

    /// Hands batches of main lines from the usual start, cut to `plies`, to `take` on all threads.
    /// One segment's lines are in memory at a time.
    pub(crate) fn main_lines(
        &self,
        filters: &Filters,
        plies: usize,
        take: impl Fn(Vec<(&[Move], Outcome)>) -> Result<()> + Sync,
    ) -> Result<()> {
        let snapshot = self.snapshot()?;
        for selection in select(&snapshot, &Plan::new(filters, &snapshot)?)? {
            let segment = &selection.segment();
            let reader = RecordReader { snapshot: &snapshot, segment };
            let ranks = selection.matches().map(|(rank, _)| rank).collect();
            let lines = reader.read(ranks, Detail::Moves, |_, stored, tree| {
                let is_usual = stored.load_moves(tree)?.is_usual();
                let line = tree.main_line();
                Ok(is_usual.then(|| line[..line.len().min(plies)].to_vec()))
            })?;
            let played = selection.played(segment)?;
            lines.par_chunks(LINES_PER_BATCH).try_for_each(|lines| {
                take(lines.iter().map(|(rank, line)| (&line[..], played(*rank).result)).collect())
            })?;
        }
        Ok(())
    }
}
