//! Reads a game as Lichess's API gives it without PGN. It gets the tags of Lichess's own PGN.

use std::fmt::Write;

use serde::Deserialize;

use crate::format::finding::Finding;
use crate::format::scoresheet::Composer;
use crate::record::{Date, Outcome, Tags};

const SECONDS_IN_DAY: u64 = 86_400;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LichessGame {
    id: String,
    variant: String,
    speed: String,
    /// Milliseconds since 1970.
    created_at: Option<u64>,
    status: String,
    source: Option<String>,
    /// Present if the game was played elsewhere, and uploaded as PGN.
    import: Option<Import>,
    players: Players,
    winner: String,
    opening: LichessOpening,
    initial_fen: String,
    clock: Option<Clock>,
    days_per_turn: Option<u32>,
    arena_tour: Option<Tournament>,
    swiss_tour: Option<Tournament>,
    /// The ids that older answers have in place of the two fields above.
    tournament: Option<String>,
    swiss: Option<String>,
    /// SAN, with no numbers.
    moves: String,
    /// The mover's time after each move, in hundredths of a second.
    clocks: Vec<u64>,
    analysis: Vec<MoveAnalysis>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Import {
    date: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tournament {
    id: String,
    name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Players {
    white: LichessPlayer,
    black: LichessPlayer,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LichessPlayer {
    user: User,
    /// The name in an imported game.
    name: String,
    rating: Option<u32>,
    rating_diff: Option<i32>,
    ai_level: Option<u32>,
    team: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    name: String,
    title: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LichessOpening {
    eco: String,
    name: String,
}

/// In seconds.
#[derive(Deserialize)]
struct Clock {
    initial: u32,
    increment: u32,
}

/// What the engine says of the position after one move, for White.
#[derive(Default, Deserialize)]
#[serde(default)]
struct MoveAnalysis {
    /// In centipawns.
    eval: Option<i32>,
    mate: Option<i32>,
    /// The line that was better than the move, in SAN.
    variation: String,
    judgment: Judgment,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Judgment {
    name: String,
    comment: String,
}

impl LichessPlayer {
    fn add_tags(&self, side: &str, tags: &mut Tags) {
        let names = [self.user.name.as_str(), self.name.as_str()];
        match (self.ai_level, names.into_iter().find(|name| !name.is_empty())) {
            (Some(level), _) => tags.push(side, &format!("lichess AI level {level}")),
            (None, name) => tags.push(side, name.unwrap_or("Anonymous")),
        }
        if let Some(rating) = self.rating {
            tags.push(&format!("{side}Elo"), &rating.to_string());
        }
        if let Some(change) = self.rating_diff {
            tags.push(&format!("{side}RatingDiff"), &format!("{change:+}"));
        }
        tags.push_filled(&format!("{side}Title"), &self.user.title);
        tags.push_filled(&format!("{side}Team"), &self.team);
    }
}

/// The comment `[%eval 0.2] [%clk 0:02:59.9]`, or as much of it as is known.
fn figures(analysis: &MoveAnalysis, hundredths: Option<u64>) -> String {
    let mut text = match (analysis.mate, analysis.eval) {
        (Some(moves), _) => format!("[%eval #{moves}] "),
        (None, Some(centipawns)) => format!("[%eval {:?}] ", f64::from(centipawns) / 100.0),
        (None, None) => String::new(),
    };
    if let Some(hundredths) = hundredths {
        let (seconds, tenths) = (hundredths / 100, hundredths / 10 % 10);
        let _ =
            write!(text, "[%clk {}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        let _ = if tenths > 0 { write!(text, ".{tenths}]") } else { write!(text, "]") };
    }
    text
}

impl LichessGame {
    fn outcome(&self) -> Outcome {
        match (self.winner.as_str(), self.status.as_str()) {
            ("white", _) => Outcome::RedWon,
            ("black", _) => Outcome::BlackWon,
            // Running out of time against a bare king is a draw.
            (_, "draw" | "stalemate" | "outoftime" | "timeout" | "insufficientMaterialClaim") => {
                Outcome::Draw
            }
            _ => Outcome::Unknown,
        }
    }

    /// An imported game's `speed` and `createdAt` describe the upload, and not the game.
    fn is_imported(&self) -> bool {
        self.import.is_some() || self.source.as_deref() == Some("import")
    }

    fn event(&self) -> Option<String> {
        let arena = self.arena_tour.as_ref().map(|tour| &tour.id).or(self.tournament.as_ref());
        let swiss = self.swiss_tour.as_ref().map(|tour| &tour.id).or(self.swiss.as_ref());
        let name = [&self.arena_tour, &self.swiss_tour]
            .into_iter()
            .flatten()
            .find_map(|tour| tour.name.clone());
        let speed = &self.speed;
        name.or_else(|| match (arena, swiss) {
            (Some(id), _) => {
                Some(format!("Lichess {speed} tournament https://lichess.org/tournament/{id}"))
            }
            (_, Some(id)) => Some(format!("Lichess {speed} swiss https://lichess.org/swiss/{id}")),
            _ if speed.is_empty() || self.is_imported() => None,
            _ => Some(format!("Lichess {speed} game")),
        })
    }

    fn date(&self) -> Option<String> {
        if self.is_imported() {
            return self.import.as_ref()?.date.clone();
        }
        Date::from_unix_time(self.created_at? / 1000).map(Date::to_pgn)
    }

    fn time_control(&self) -> Option<String> {
        match (&self.clock, self.days_per_turn) {
            (Some(Clock { initial, increment }), _) => Some(format!("{initial}+{increment}")),
            (None, days) => Some(format!("1/{}", u64::from(days?) * SECONDS_IN_DAY)),
        }
    }

    fn tags(&self) -> Tags {
        let mut tags = Tags::default();
        tags.push_filled("Event", &self.event().unwrap_or_default());
        if !self.id.is_empty() {
            tags.push("Site", &format!("https://lichess.org/{}", self.id));
        }
        tags.push_filled("Date", &self.date().unwrap_or_default());
        self.players.white.add_tags("White", &mut tags);
        self.players.black.add_tags("Black", &mut tags);
        tags.push_filled("TimeControl", &self.time_control().unwrap_or_default());
        tags.push_filled("Variant", &self.variant);
        tags.push_filled("FEN", &self.initial_fen);
        tags.push_filled("ECO", &self.opening.eco);
        tags.push_filled("Opening", &self.opening.name);
        tags
    }

    pub fn read(self, line: u32) -> Finding {
        let (mut composer, no_analysis) = (Composer::default(), MoveAnalysis::default());
        for (ply, written) in self.moves.split_whitespace().enumerate() {
            let analysis = self.analysis.get(ply).unwrap_or(&no_analysis);
            composer.play(written);
            match analysis.judgment.name.as_str() {
                "Inaccuracy" => composer.glyph(6),
                "Mistake" => composer.glyph(2),
                "Blunder" => composer.glyph(4),
                _ => (),
            }
            composer.comment(&analysis.judgment.comment);
            composer.comment(figures(analysis, self.clocks.get(ply).copied()).trim_end());
            if !analysis.variation.is_empty() {
                composer.open();
                analysis.variation.split_whitespace().for_each(|better| composer.play(better));
                composer.close();
            }
        }
        (composer.sheet.tags, composer.sheet.ending) = (self.tags(), Some(self.outcome()));
        composer.finish_by_tags(line)
    }
}
