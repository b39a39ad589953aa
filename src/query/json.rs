//! The JSON forms of answers, which the command line and the page share.

use serde::Serialize;

use super::copies::Copies;
use super::hit::Hit;
use super::people::People;
use super::tally::Tally;
use super::tree::Exploration;
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::{Date, Entry, GameId, Outcome, Tags};
use crate::rules::Game;

#[derive(Serialize)]
struct HitShape<'a> {
    id: GameId,
    game: Game,
    source: &'a str,
    tags: &'a Tags,
    red: Option<String>,
    black: Option<String>,
    date: Option<String>,
    title: Option<&'a str>,
    result: Outcome,
    opening: Option<Opening>,
    group: GameId,
    plies: usize,
    damaged: bool,
    ply: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
}

#[derive(Serialize)]
struct ExplorationShape<'a> {
    game: Game,
    fen: String,
    opening: Option<Opening>,
    #[serde(flatten)]
    total: Tally,
    moves: Vec<MoveShape>,
    names: &'a [String],
    subject: Option<&'a str>,
}

#[derive(Serialize)]
struct MoveShape {
    #[serde(rename = "move")]
    text: String,
    coordinates: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Opening>,
    #[serde(flatten)]
    tally: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveShape>>,
}

impl Entry {
    /// What names the record in `copies --json` and `novelty --json`, as an object to add to.
    pub fn json(&self) -> serde_json::Value {
        let facts = self.facts();
        serde_json::json!({
            "id": self.id,
            "game": self.record.game(),
            "source": self.source,
            "red": facts.players[0],
            "black": facts.players[1],
            "date": facts.date.map(Date::to_pgn),
            "title": facts.heading(),
            "result": facts.result,
        })
    }
}

impl Copies {
    /// The group as `copies --json` gives it.
    pub fn json(&self) -> serde_json::Value {
        let record = |(entry, &is_mirrored): (&Entry, &bool)| {
            let (mut shape, tree) = (entry.json(), &entry.record.tree);
            shape["plies"] = tree.main_line().len().into();
            shape["variation_plies"] = tree.variation_plies().into();
            shape["comments"] = tree.comments().count().into();
            shape["mirrored"] = is_mirrored.into();
            shape
        };
        let records: Vec<_> = self.entries.iter().zip(&self.mirrored).map(record).collect();
        serde_json::json!({ "group": self.group, "conflicts": self.conflicts, "records": records })
    }
}

impl Hit {
    /// The hit with its game, as `search --json` gives it.
    pub fn json<'a>(&self, entry: &'a Entry, people: &'a People) -> impl Serialize + use<'a> {
        let (record, facts) = (&entry.record, entry.facts());
        let [red, black] = people.names_in(&facts);
        HitShape {
            id: entry.id,
            game: record.game(),
            source: &entry.source,
            tags: &record.tags,
            red,
            black,
            date: facts.date.map(Date::to_pgn),
            title: facts.title.or(facts.event),
            result: facts.result,
            opening: Opening::of_record(record),
            group: self.group,
            plies: record.tree.main_line().len(),
            damaged: record.damage.is_some(),
            ply: self.ply,
            step: self.step,
        }
    }
}

impl Exploration {
    /// The answer as `explore --json` gives it.
    pub fn json(&self, notation: Notation) -> impl Serialize + use<'_> {
        let (game, fen) = (self.position.game, self.position.to_string());
        ExplorationShape {
            game,
            fen,
            opening: self.opening(),
            total: self.total,
            moves: self.move_shapes(notation),
            names: &self.names,
            subject: self.subject.as_deref(),
        }
    }

    fn move_shapes(&self, notation: Notation) -> Vec<MoveShape> {
        let shapes = self.moves.iter().map(|next| MoveShape {
            text: self.write(next.played, notation),
            coordinates: next.played.coordinates(self.position.game),
            opening: self.opening_after(next.played),
            tally: next.tally,
            moves: next.further.as_ref().map(|further| further.move_shapes(notation)),
        });
        shapes.collect()
    }
}
