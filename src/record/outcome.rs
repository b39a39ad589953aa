//! How a game ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::simplify;
use crate::notation::narrow;

/// The result of a game. The order of the variants is a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Outcome {
    /// Red or White won.
    #[serde(rename = "1-0")]
    RedWon,
    /// Neither side won.
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// Black won.
    #[serde(rename = "0-1")]
    BlackWon,
    /// The game is unfinished, or its record does not say.
    #[serde(rename = "*")]
    #[default]
    Unknown,
}

crate::words::argument_as_typed!(Outcome);

impl Outcome {
    /// Every outcome, in the stored order.
    pub const ALL: [Outcome; 4] =
        [Outcome::RedWon, Outcome::Draw, Outcome::BlackWon, Outcome::Unknown];

    /// The PGN token.
    pub const fn token(self) -> &'static str {
        ["1-0", "1/2-1/2", "0-1", "*"][self as usize]
    }

    /// Reads a result as tags, headers and the ends of scores spell it.
    pub fn parse(text: &str) -> Option<Outcome> {
        if let Some(&outcome) = Outcome::ALL.iter().find(|outcome| outcome.token() == text) {
            return Some(outcome);
        }
        let letters = text.chars().filter(|c| !c.is_whitespace()).take(12);
        let folded: String = letters.map(|letter| simplify(narrow(letter))).collect();
        Some(match folded.as_str() {
            "1-0" | "1:0" | "2-0" | "2:0" | "红胜" | "红方胜" | "红先胜" | "先胜" | "胜"
            | "黑负" | "黑方负" | "黑先负" | "白胜" => Outcome::RedWon,
            "0-1" | "0:1" | "0-2" | "0:2" | "黑胜" | "黑方胜" | "黑先胜" | "先负" | "红负"
            | "红方负" | "红先负" => Outcome::BlackWon,
            "1/2-1/2" | "1/2" | "½-½" | "½" | "½:½" | "0.5-0.5" | "1-1" | "1:1" | "=-=" | "和"
            | "和棋" | "和局" | "先和" | "红先和" | "黑先和" | "平局" => {
                Outcome::Draw
            }
            "*" | "未知" => Outcome::Unknown,
            _ => return None,
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.token())
    }
}
