//! One game, with its tree as a flat list of steps.

use std::collections::BTreeMap;

use qiku::ToMessage;
use qiku::format::decode_entities;
use qiku::notation::Notation;
use qiku::opening::Opening;
use qiku::record::{Annotation, Cursor, Drawing, GameId, Record, Step};
use qiku::rules::{Game, Piece, Replay, Rules, Setup};
use serde_json::{Value, json};

use super::failure::Failure;
use super::glyphs;
use super::library::Library;
use super::lists::heading;
use super::openings::name_of;
use super::parameters::{Parameters, Query, required};
use super::position::{check, pieces, square_name, written};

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
    let opening = Opening::of_record(record);
    let tags = record.tags.iter().map(|(name, text)| (name, decode_entities(text)));
    Ok(json!({
        "id": entry.id,
        "game": record.game(),
        "source": entry.source,
        "heading": heading(&entry, &*library.people_spelt(entry.spellings())?, library.language),
        "opening": opening,
        "opening_name": name_of(opening, library.language),
        "tags": tags.collect::<Vec<_>>(),
        "result": entry.facts().result,
        "damage": record.damage.as_ref().map(|damage| damage.message().say(library.language)),
        "start": record.start.to_string(),
        "pieces": pieces(&record.start),
        "turn": record.start.turn.pick("red", "black"),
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
            Step::Comment(text) => comment(text, record.game()),
            Step::Glyph(glyph) => {
                let (text, meaning) = glyphs::sign(glyph);
                json!({ "kind": "glyph", "text": text, "meaning": meaning, "glyph": glyph })
            }
        };
        cursor.follow_with(step, |(position, reached), played| {
            let Some(position) = position else { return };
            shape = written(position, played, notation);
            let before = position.setup();
            position.play(played);
            let after = position.setup();
            shape["kind"] = json!("move");
            shape["parent"] = json!(std::mem::replace(reached, place));
            shape["fen"] = json!(after.to_string());
            shape["changes"] = json!(changes(&before, &after));
            shape["check"] = json!(check(position));
        });
        shape
    };
    record.tree.steps().zip(1..).map(describe).collect()
}

/// What a move does to the board, so that the page can show a game without asking again.
fn changes(before: &Setup, after: &Setup) -> BTreeMap<String, Option<char>> {
    let squares = before.board.pieces().chain(after.board.pieces()).map(|(square, _)| square);
    let changed = squares.filter(|&square| before.board[square] != after.board[square]);
    let letter = |piece: Piece| piece.role().map(|_| piece.letter());
    changed.map(|square| (square_name(square, after.game), letter(after.board[square]))).collect()
}

fn comment(text: &str, game: Game) -> Value {
    let text = decode_entities(text);
    let Annotation { words, figures, drawings } = Annotation::read(&text, game);
    let name = |square| square_name(square, game);
    let describe = |Drawing { colour, from, to }| json!({ "colour": colour, "from": name(from), "to": to.map(name) });
    let drawings: Vec<Value> = drawings.into_iter().map(describe).collect();
    json!({ "kind": "comment", "text": text, "words": words, "figures": figures, "drawings": drawings })
}
