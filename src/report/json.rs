//! A report as `report --json` gives it.

use serde_json::{Value, json};

use super::{Change, Colour, Lately, ListedGame, Meetings, OpeningLine, Report};
use crate::notation::Notation;
use crate::query::Tally;
use crate::rules::Rules;

/// An object with the figures of a tally beside its own fields.
fn with_figures(tally: Tally, mut shape: Value) -> Value {
    if let (Some(fields), Value::Object(figures)) = (shape.as_object_mut(), json!(tally)) {
        fields.extend(figures);
    }
    shape
}

fn line(line: &OpeningLine, notation: Notation) -> Value {
    let mut position = line.start.clone();
    let write = |&played| {
        let mut text = String::new();
        notation.write_and_play(&mut position, played, &mut text);
        text
    };
    let moves: Vec<String> = line.moves.iter().map(write).collect();
    let fen = line.start.setup().to_string();
    with_figures(line.tally, json!({ "fen": fen, "moves": moves, "opening": line.opening }))
}

fn games(games: &[ListedGame]) -> Value {
    let game = |ListedGame { side, opponent, entry }: &ListedGame| {
        let mut shape = entry.json();
        shape["side"] = side.pick("red", "black").into();
        shape["opponent"] = opponent.as_deref().into();
        shape
    };
    games.iter().map(game).collect()
}

fn change(Change { family, tallies, shares }: &Change) -> Value {
    json!({ "opening": family, "periods": tallies, "shares": shares })
}

fn lately(Lately { periods, changes }: &Lately) -> Value {
    json!({
        "periods": periods.each_ref().map(|years| [years.start(), years.end()]),
        "changes": changes.iter().map(change).collect::<Value>(),
    })
}

fn colour(colour: &Colour, notation: Notation) -> Value {
    let branches = colour.repertoire.iter().map(|branch| {
        let mut shape = line(&branch.line, notation);
        shape["depth"] = branch.depth.into();
        shape
    });
    let worst = colour.weak_lines.iter().map(|weak| line(weak, notation));
    let shape = json!({
        "openings": colour.families,
        "repertoire": branches.collect::<Value>(),
        "lately": colour.lately.as_ref().map(lately),
        "worst_lines": worst.collect::<Value>(),
        "recent": games(&colour.recent),
    });
    with_figures(colour.total, shape)
}

fn meetings(Meetings { opponent, tallies: [red, black], recent }: &Meetings) -> Value {
    json!({ "opponent": opponent, "red": red, "black": black, "recent": games(recent) })
}

impl Report {
    /// The report as `report --json` gives it.
    pub fn json(&self, notation: Notation) -> Value {
        let [red, black] = self.colours.each_ref().map(|each| colour(each, notation));
        let shape = json!({
            "player": self.player,
            "namesakes": self.namesakes,
            "game": self.game,
            "years": self.years,
            "red": red,
            "black": black,
            "meetings": self.meetings.as_ref().map(meetings),
        });
        with_figures(self.total, shape)
    }
}
