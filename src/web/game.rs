//! One game, with its tree as a flat list of steps.

use std::borrow::Cow;

use clap::Args;
use qiku::notation::Notation;
use qiku::record::{Cursor, GameId, Record, Step};
use qiku::rules::{Replay, Rules};
use qiku::{Database, glyph_text};
use serde_json::{Value, json};

use super::failure::Failure;
use super::lists::heading;
use super::position::written;

#[derive(Args)]
pub struct GameQuery {
    #[arg(long)]
    id: u32,
    #[arg(long, ignore_case = true, default_value = "iccs")]
    notation: Notation,
}

pub fn game(database: &Database, query: GameQuery) -> Result<Value, Failure> {
    let entry = database.entry(GameId(query.id))?;
    let record = &entry.record;
    Ok(json!({
        "id": entry.id,
        "game": record.game(),
        "source": entry.source,
        "heading": heading(record),
        "tags": record.tags.iter().collect::<Vec<_>>(),
        "result": record.result,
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
            Step::Comment(text) => json!({ "kind": "comment", "text": text }),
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
