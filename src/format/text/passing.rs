//! Skips the moves of a game whose tags already fail the filters. This makes filtering a large dump
//! several times quicker.

use memchr::{memchr, memchr_iter, memrchr};

use super::boundaries::{ends_game, game_at};
use crate::format::headers;
use crate::format::scoresheet::Variant;
use crate::record::Tags;

/// Whether a game with these tags may be wanted.
pub(crate) type TagTest<'a> = &'a (dyn Fn(&Tags) -> bool + Sync);

/// The length of the moves with which `rest` starts, if the game is not wanted and is plainly one
/// game of PGN. Anything else is read as usual, so that games are counted alike either way.
pub(super) fn unwanted_moves(tags: &Tags, rest: &[u8], is_wanted: TagTest<'_>) -> Option<usize> {
    if !rest.trim_ascii_start().starts_with(b"1.") || is_wanted(tags) {
        return None;
    }
    let end = match memchr(b'"', rest) {
        Some(quote) => game_at(rest, memrchr(b'[', &rest[..quote])?)?,
        None => rest.len(),
    };
    let moves = rest[..end].trim_ascii();
    let parts_games = |at: usize| ends_game(&moves[..at]) || moves[at + 1..].starts_with(b"1.");
    let is_one_game = ends_game(moves) && !memchr_iter(b'\n', moves).any(parts_games);
    let is_game = tags.iter().any(|(name, _)| headers::tag_named(name).is_some())
        && Variant::of(tags).is_ok();
    (is_one_game && is_game).then_some(end)
}
