//! The results of some games.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::Serialize;

use crate::record::Outcome;
use crate::rules::Side;

/// The results of some games, and the score of one side in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "TallyJson")]
pub struct Tally {
    /// In the order of [`Outcome::ALL`].
    pub results: [u64; 4],
    wins: u64,
    last_year: u16,
    rating_sum: u64,
    rated: u64,
}

/// What one game brings to a tally.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TalliedGame {
    pub result: Outcome,
    /// The side of the player whose score is meant. Without one, it is the mover's.
    pub subject: Option<Side>,
    /// 0 for what is unknown.
    pub year: u16,
    pub ratings: [u16; 2],
}

impl TalliedGame {
    /// The same game with the colours reversed.
    pub fn swapped(self) -> TalliedGame {
        let result = match self.result {
            Outcome::RedWon => Outcome::BlackWon,
            Outcome::BlackWon => Outcome::RedWon,
            same => same,
        };
        let [red, black] = self.ratings;
        TalliedGame {
            result,
            subject: self.subject.map(|side| !side),
            ratings: [black, red],
            ..self
        }
    }
}

impl Tally {
    /// How many games there are.
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The wins, draws and losses of the player whom the filters name, or else of the mover.
    pub fn record(&self) -> [u64; 3] {
        let [red_won, drawn, black_won, _] = self.results;
        [self.wins, drawn, red_won + black_won - self.wins]
    }

    /// That player's score, from 0 to 1. `None` if no result is known.
    pub fn score(&self) -> Option<f64> {
        let [won, drawn, lost] = self.record().map(|games| games as f64);
        (won + drawn + lost > 0.0).then(|| (won + drawn / 2.0) / (won + drawn + lost))
    }

    /// The year of the latest game that has one.
    pub fn last_year(&self) -> Option<u16> {
        (self.last_year > 0).then_some(self.last_year)
    }

    /// The mean rating of those who made the move, where it is known.
    pub fn mean_rating(&self) -> Option<u64> {
        (self.rating_sum + self.rated / 2).checked_div(self.rated)
    }

    pub(super) fn pack(self) -> [u64; 8] {
        let [red_won, drawn, black_won, unknown] = self.results;
        [
            red_won,
            drawn,
            black_won,
            unknown,
            self.wins,
            self.last_year.into(),
            self.rating_sum,
            self.rated,
        ]
    }

    pub(super) fn unpack([results @ .., wins, last_year, rating_sum, rated]: [u64; 8]) -> Tally {
        Tally { results, wins, last_year: last_year as u16, rating_sum, rated }
    }

    #[inline]
    pub(crate) fn add(&mut self, game: TalliedGame, mover: Side) {
        self.results[game.result as usize] += 1;
        self.wins += u64::from(
            game.result == game.subject.unwrap_or(mover).pick(Outcome::RedWon, Outcome::BlackWon),
        );
        self.last_year = self.last_year.max(game.year);
        self.rating_sum += u64::from(game.ratings[mover as usize]);
        self.rated += u64::from(game.ratings[mover as usize] > 0);
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        for (sum, more) in self.results.iter_mut().zip(other.results) {
            *sum += more;
        }
        self.wins += other.wins;
        self.last_year = self.last_year.max(other.last_year);
        self.rating_sum += other.rating_sum;
        self.rated += other.rated;
    }
}

/// A tally as JSON has it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TallyJson {
    /// How many games there are.
    pub games: u64,
    /// How many have each result.
    #[cfg_attr(test, ts(type = "Record<Outcome, number>"))]
    pub results: BTreeMap<Outcome, u64>,
    /// Won, drawn and lost, by the player whom the filters name, or else by the mover.
    pub record: [u64; 3],
    /// That player's score, from 0 to 1.
    pub score: Option<f64>,
    /// The year of the latest game.
    pub last_year: Option<u16>,
    /// The mean rating of those who made the move.
    pub rating: Option<u64>,
}

impl From<Tally> for TallyJson {
    fn from(tally: Tally) -> TallyJson {
        TallyJson {
            games: tally.games(),
            results: Outcome::ALL.into_iter().zip(tally.results).collect(),
            record: tally.record(),
            score: tally.score(),
            last_year: tally.last_year(),
            rating: tally.mean_rating(),
        }
    }
}
