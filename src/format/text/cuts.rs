//! Finds a place where a huge text can be cut between games, to be shared among threads.

use memchr::{memchr_iter, memrchr2};

use super::boundaries::{ends_game, game_at};
use super::read::{decode, for_each_sheet};
use crate::format::finding::Reading;

/// If the end of a text splits into this many games, the splits are trusted even if no game is
/// legal.
const MANY_GAMES: usize = 2_000;

/// A place near the end, but not at the start, where a game begins.
pub(in crate::format) fn cut(bytes: &[u8], reading: Reading) -> Option<usize> {
    let mut brackets = memchr_iter(b'[', bytes).rev();
    brackets
        .find_map(|bracket| game_at(bytes, bracket))
        .or_else(|| untagged_cut(bytes, reading))
        .or_else(|| cut_inside_line(bytes))
}

/// Finds a cut in text that has no tags, by parsing its last few kilobytes. Those may begin in the
/// middle of a game, so a cut is trusted only between two games whose moves are all legal.
fn untagged_cut(bytes: &[u8], reading: Reading) -> Option<usize> {
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let whole_lines = &bytes[..memrchr2(b'\n', b'\r', bytes)?];
    [1 << 12, 1 << 15, 1 << 18, 1 << 21].into_iter().find_map(|length: usize| {
        let tail = &whole_lines[whole_lines.len().saturating_sub(length)..];
        let tail = &tail[tail.iter().position(is_line_end)?..];
        let text = decode(tail, reading).text;
        let mut games = Vec::new();
        for_each_sheet(&text, None, |sheet| {
            games.extend(sheet.map(|(sheet, _)| (sheet.start, sheet.is_playable(&text))))
        });
        let starts_line =
            |start: usize| text[..start].trim_end_matches([' ', '\t', '>']).ends_with(['\n', '\r']);
        let start = games.windows(3).rev().find_map(|three| {
            let &[_, (_, is_earlier_sound), (start, is_sound)] = three else { return None };
            let is_trusted = is_earlier_sound && is_sound || games.len() > MANY_GAMES;
            (is_trusted && starts_line(start)).then_some(start)
        })?;
        let lines_after = text[start..].bytes().filter(is_line_end).count();
        Some(memchr::memchr2_iter(b'\n', b'\r', whole_lines).rev().nth(lines_after)? + 1)
    })
}

/// Games that follow one another on one endless line are cut before a first move.
fn cut_inside_line(bytes: &[u8]) -> Option<usize> {
    let line = &bytes[bytes.len().checked_sub(1 << 16)?..];
    if memrchr2(b'\n', b'\r', line).is_some() || line.iter().any(|byte| b"{}();".contains(byte)) {
        return None;
    }
    let first_move =
        memchr::memmem::rfind_iter(line, b" 1.").find(|&space| ends_game(&line[..space]))?;
    Some(bytes.len() - line.len() + first_move)
}
