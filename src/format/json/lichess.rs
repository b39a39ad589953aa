//! A game as Lichess's API gives it without PGN. It gets the tags of Lichess's own PGN.

use serde::Deserialize;

use crate::format::finding::Finding;
use crate::format::scoresheet::Composer;
use crate::record::{Date, Outcome};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LichessGame {
    id: String,
    variant: String,
    speed: String,
    /// Milliseconds since 1970.
    created_at: Option<u64>,
    status: String,
    players: Players,
    winner: String,
    opening: LichessOpening,
    initial_fen: String,
    clock: Option<Clock>,
    /// SAN, with no numbers.
    moves: String,
    /// The mover's time after each move, in hundredths of a second.
    clocks: Vec<u64>,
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
    rating: Option<u32>,
    ai_level: Option<u32>,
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

    pub fn read(self, line: u32) -> Finding {
        let mut composer = Composer::default();
        for (ply, written) in self.moves.split_whitespace().enumerate() {
            composer.play(written);
            if let Some(seconds) = self.clocks.get(ply).map(|hundredths| hundredths / 100) {
                let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
                composer.comment(&format!("[%clk {hours}:{minutes:02}:{:02}]", seconds % 60));
            }
        }
        composer.sheet.ending = Some(self.outcome());
        let tags = &mut composer.sheet.tags;
        if !self.speed.is_empty() {
            tags.push("Event", &format!("Lichess {} game", self.speed));
        }
        if !self.id.is_empty() {
            tags.push("Site", &format!("https://lichess.org/{}", self.id));
        }
        if let Some(date) = self.created_at.and_then(|time| Date::from_unix_time(time / 1000)) {
            tags.push("Date", &date.to_pgn());
        }
        for (side, player) in [("White", self.players.white), ("Black", self.players.black)] {
            match player.ai_level {
                Some(level) => tags.push(side, &format!("lichess AI level {level}")),
                None if player.user.name.is_empty() => tags.push(side, "Anonymous"),
                None => tags.push(side, &player.user.name),
            }
            if let Some(rating) = player.rating {
                tags.push(&format!("{side}Elo"), &rating.to_string());
            }
            tags.push_filled(&format!("{side}Title"), &player.user.title);
        }
        if let Some(Clock { initial, increment }) = self.clock {
            tags.push("TimeControl", &format!("{initial}+{increment}"));
        }
        tags.push_filled("Variant", &self.variant);
        tags.push_filled("FEN", &self.initial_fen);
        tags.push_filled("ECO", &self.opening.eco);
        tags.push_filled("Opening", &self.opening.name);
        composer.finish_by_tags(line)
    }
}
