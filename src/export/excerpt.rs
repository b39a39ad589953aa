//! Changes to a record on its way out: its opening's tags, and a later start.

use crate::opening::Opening;
use crate::query::Hit;
use crate::record::{Cursor, Outcome, Record, Step, Tree};
use crate::rules::{Game, Rules, Setup};

/// Adds the opening's code and name, each where no tag gives it.
pub(super) fn add_opening(record: &mut Record) {
    let Some(opening) = Opening::of_record(record) else { return };
    let tags = &mut record.0.tags;
    if tags.known("ECO").or(tags.known("ECCO")).is_none() {
        let name = if opening.game() == Game::Xiangqi { "ECCO" } else { "ECO" };
        tags.set(name, &opening.code().to_string());
    }
    if tags.known("Opening").is_none() {
        tags.set("Opening", opening.name());
    }
}

/// A hash of the position in which a record starts, whatever its move number.
pub(super) fn start_key(record: &Record) -> u64 {
    let start = Setup { quiet_plies: 0, move_number: 1, ..record.start.clone() };
    xxhash_rust::xxh3::xxh3_64(start.to_string().as_bytes())
}

/// How many steps of a tree lead to the position some plies before that after `steps`.
fn steps_back(tree: &Tree, steps: usize, plies: u32) -> usize {
    let (mut cursor, mut before) = (Cursor::new(0, true), vec![0; steps + 1]);
    for (count, step) in (1..=steps).zip(tree.steps()) {
        cursor.follow_with(step, |here, _| before[count] = std::mem::replace(here, count));
    }
    (0..plies.min(cursor.ply())).fold(*cursor.now(), |here, _| before[here])
}

/// Makes a record start some plies before a match. In a variation, the rest of that becomes the
/// main line. The hit goes on pointing at the match.
pub(super) fn start_at(record: &mut Record, hit: &mut Hit, plies_before: u32) {
    let matched = hit.steps(record);
    let first = steps_back(&record.tree, matched, plies_before);
    let Some(start) = record.start.position().ok().filter(|_| first > 0) else { return };
    let mut cursor = Cursor::new(start, record.tree.variation_plies() > 0);
    let mut steps = record.tree.steps();
    for step in steps.by_ref().take(first) {
        cursor.follow(step);
    }

    let (mut rest, mut depth, mut to_match) = (Tree::default(), 0, 0u32);
    for (at, step) in (first..).zip(steps) {
        match step {
            Step::Close if depth == 0 => break,
            Step::Open => depth += 1,
            Step::Close => depth -= 1,
            _ => (),
        }
        // Until the next move, glyphs and variations belong to a move that has been cut off.
        let goes_on = depth == 0 && matches!(step, Step::Move(_) | Step::Comment(_));
        if goes_on || !rest.main_line().is_empty() {
            rest.push(step);
            to_match += u32::from(at < matched);
        }
    }
    for name in ["FEN", "SetUp", "PlyCount"] {
        record.0.tags.remove(name);
    }
    if cursor.depth() > 0 {
        // The result was not reached by these moves.
        record.0.tags.remove("Result");
        record.0.result = Outcome::Unknown;
    }
    (record.0.start, record.0.tree) = (cursor.now().setup(), rest);
    (hit.ply, hit.step) = (hit.ply.min(plies_before), to_match.checked_sub(1));
}
