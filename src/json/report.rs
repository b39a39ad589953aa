//! A report as `report --json` gives it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Describer, GameJson};
use crate::opening::Opening;
use crate::query::{OpeningRow, Tally};
use crate::report::{Colour, Lately, ListedGame, Meetings, OpeningLine, OpeningShift, Report};
use crate::rules::{Game, Rules, Side};

#[derive(Clone, Debug, Serialize)]
pub struct ReportJson {
    pub player: String,
    pub namesakes: Vec<String>,
    pub game: Game,
    #[serde(flatten)]
    pub total: Tally,
    pub years: BTreeMap<u16, Tally>,
    pub red: ColourJson,
    pub black: ColourJson,
    pub meetings: Option<MeetingsJson>,
}

/// The player's games with one colour.
#[derive(Clone, Debug, Serialize)]
pub struct ColourJson {
    #[serde(flatten)]
    pub total: Tally,
    pub openings: Vec<OpeningRow>,
    pub repertoire: Vec<LineJson>,
    pub lately: Option<LatelyJson>,
    pub worst_lines: Vec<LineJson>,
    pub recent: Vec<ListedGameJson>,
}

/// Some moves from a position, and the results of the games that reach their end.
#[derive(Clone, Debug, Serialize)]
pub struct LineJson {
    pub fen: String,
    pub moves: Vec<String>,
    pub opening: Option<Opening>,
    #[serde(flatten)]
    pub tally: Tally,
    /// In a repertoire, how many branches lead to this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LatelyJson {
    /// The first and the last year of each period.
    pub periods: [[u16; 2]; 2],
    pub changes: Vec<OpeningShiftJson>,
}

#[derive(Clone, Debug, Serialize)]
pub struct OpeningShiftJson {
    pub opening: OpeningRow,
    pub periods: [Tally; 2],
    pub shares: [f64; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct MeetingsJson {
    pub opponent: String,
    pub red: Tally,
    pub black: Tally,
    pub recent: Vec<ListedGameJson>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ListedGameJson {
    #[serde(flatten)]
    pub game: GameJson,
    pub side: Side,
    pub opponent: Option<String>,
}

fn lately(Lately { periods, changes }: &Lately) -> LatelyJson {
    let shift = |shift: &OpeningShift| OpeningShiftJson {
        opening: shift.family.clone(),
        periods: shift.tallies,
        shares: shift.shares,
    };
    LatelyJson {
        periods: periods.each_ref().map(|years| [*years.start(), *years.end()]),
        changes: changes.iter().map(shift).collect(),
    }
}

impl Describer<'_> {
    /// The answer of `report --json`.
    pub fn report(&self, report: &Report) -> ReportJson {
        let [red, black] = report.colours.each_ref().map(|colour| self.colour(colour));
        let meetings =
            |Meetings { opponent, tallies: [red, black], recent }: &Meetings| MeetingsJson {
                opponent: opponent.clone(),
                red: *red,
                black: *black,
                recent: self.listed_games(recent),
            };
        ReportJson {
            player: report.player.clone(),
            namesakes: report.namesakes.clone(),
            game: report.game,
            total: report.total,
            years: report.years.clone(),
            red,
            black,
            meetings: report.meetings.as_ref().map(meetings),
        }
    }

    fn colour(&self, colour: &Colour) -> ColourJson {
        let branches = colour.repertoire.iter();
        ColourJson {
            total: colour.total,
            openings: colour.families.clone(),
            repertoire: branches
                .map(|branch| self.line(&branch.line, Some(branch.depth)))
                .collect(),
            lately: colour.lately.as_ref().map(lately),
            worst_lines: colour.weak_lines.iter().map(|line| self.line(line, None)).collect(),
            recent: self.listed_games(&colour.recent),
        }
    }

    fn line(&self, line: &OpeningLine, depth: Option<usize>) -> LineJson {
        let mut position = line.start.clone();
        let write = |&played| {
            let mut text = String::new();
            self.notation.write_and_play(&mut position, played, &mut text);
            text
        };
        LineJson {
            fen: line.start.setup().to_string(),
            moves: line.moves.iter().map(write).collect(),
            opening: line.opening,
            tally: line.tally,
            depth,
        }
    }

    fn listed_games(&self, games: &[ListedGame]) -> Vec<ListedGameJson> {
        let describe = |ListedGame { side, opponent, entry }: &ListedGame| ListedGameJson {
            game: self.game(entry),
            side: *side,
            opponent: opponent.clone(),
        };
        games.iter().map(describe).collect()
    }
}
