//! One game, with its tree as a flat list of steps.

use std::borrow::Cow;

use qiku::format::decode_entities;
use qiku::glyph_text;
use qiku::notation::Notation;
use qiku::opening::Opening;
use qiku::record::{Cursor, GameId, Record, Step};
use qiku::rules::{Replay, Rules};
use serde_json::{Value, json};

use super::failure::Failure;
use super::library::Library;
use super::lists::heading;
use super::parameters::{Parameters, Query, required};
use super::position::written;

pub struct GameQuery {
    id: GameId,
    notation: Notation,
}

impl Query for GameQuery {
    fn take(parameters: &mut Parameters) -> Result<GameQuery, Failure> {
        Ok(GameQuery {
            id: GameId(required("id", parameters.number("id")?)?),
            notation: parameters.notation()?,
        })
    }
}

pub fn game(library: &Library, query: GameQuery) -> Result<Value, Failure> {
    let entry = library.database.entry(query.id)?;
    let record = &entry.record;
    Ok(json!({
        "id": entry.id,
        "game": record.game(),
        "source": entry.source,
        "heading": heading(&entry),
        "opening": Opening::of_record(record),
        "tags": record.tags.iter().collect::<Vec<_>>(),
        "result": entry.facts().result,
        "damage": record.damage.as_ref().map(ToString::to_string),
        "start": record.start.to_string(),
        "usual_start": record.start.is_usual(),
        "steps": steps(record, query.notation),
    }))
}

/// A place in a game is the number of steps up to it, as in [`qiku::Hit::steps`]. Each move names
/// the place that it is played from.
fn steps(record: &Record, notation: Notation) -> Vec<Value> {
    // A game whose set-up is impossible has no moves, but may have comments.
    let start = record.start.position().ok();
    let mut cursor = Cursor::new((start, 0), record.tree.variation_plies() > 0);
    let describe = |(step, place): (Step<'_>, usize)| {
        let mut shape = match step {
            Step::Move(_) => Value::Null,
            Step::Open => json!({ "kind": "open" }),
            Step::Close => json!({ "kind": "close" }),
            Step::Comment(text) => json!({ "kind": "comment", "text": decode_entities(text) }),
            Step::Glyph(glyph) => json!({ "kind": "glyph", "text": symbol(glyph) }),
        };
        cursor.follow_with(step, |(position, reached), played| {
            let Some(position) = position else { return };
            shape = written(position, played, notation);
            position.play(played);
            shape["kind"] = json!("move");
            shape["parent"] = json!(std::mem::replace(reached, place));
            shape["fen"] = json!(position.setup().to_string());
        });
        shape
    };
    record.tree.steps().zip(1..).map(describe).collect()
}

/// PGN has only `$14` and the like for the verdicts that books print as signs.
fn symbol(glyph: u8) -> Cow<'static, str> {
    Cow::Borrowed(match glyph {
        7 => "□",
        10 => "=",
        13 => "∞",
        14 => "+=",
        15 => "=+",
        16 => "±",
        17 => "∓",
        18 => "+−",
        19 => "−+",
        146 => "N",
        _ => return glyph_text(glyph),
    })
}
