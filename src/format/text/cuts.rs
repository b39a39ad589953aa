//! Finds where games start in undecoded bytes, so that a huge file can be shared among threads
//! and each game can have its own encoding.

use memchr::{memchr_iter, memrchr2};

use super::tag_pair::starts_with_tag;
use super::{decode, for_each_score};
use crate::format::Reading;

const BOM: &[u8] = b"\xEF\xBB\xBF";
/// How far back the line before a tag pair is looked at.
const LOOK_BACK: usize = 512;

/// So many games in a tail are a list, even if none of them can be played.
const MANY_GAMES: usize = 2_000;

/// Whether some bytes end in a result, or in the mark with which DOS ended a file.
pub(crate) fn ends_game(bytes: &[u8]) -> bool {
    [&b"1-0"[..], b"0-1", b"1/2", b"*", b"\x1A"]
        .iter()
        .any(|end| bytes.trim_ascii_end().ends_with(end))
}

/// If the `[` here begins a game's first tag pair, where that game starts.
fn game_at(bytes: &[u8], bracket: usize) -> Option<usize> {
    let before = &bytes[bracket.saturating_sub(LOOK_BACK)..bracket];
    let before = before.strip_suffix(BOM).unwrap_or(before);
    let text = before.trim_ascii_end();
    if text.ends_with(b"\"]") || text.is_empty() || !starts_with_tag(&bytes[bracket..]) {
        return None;
    }
    let line = text[memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)..].trim_ascii_start();
    // Tag pairs may follow a score's headers, such as `Result: 1-0`.
    if line.first().is_some_and(|first| !first.is_ascii_digit())
        && line.windows(2).take(24).any(|pair| pair == b": ")
    {
        return None;
    }
    let is_move_text = !line.contains(&b'"') && !matches!(line.first(), Some(b'[' | b'%' | b';'));
    let has_mark = bytes[..bracket].ends_with(BOM);
    (ends_game(text) || has_mark || is_move_text && matches!(before.last(), Some(b'\n' | b'\r')))
        .then_some(bracket - if has_mark { BOM.len() } else { 0 })
}

/// The bytes of each tagged game. Text with no tags stays with the game before it.
pub(super) fn games(bytes: &[u8]) -> Vec<&[u8]> {
    let mut starts = vec![0];
    starts.extend(memchr_iter(b'[', bytes).filter_map(|bracket| game_at(bytes, bracket)));
    starts.push(bytes.len());
    starts.windows(2).map(|bounds| &bytes[bounds[0]..bounds[1]]).collect()
}

/// Where the first tagged game after the start begins.
pub(crate) fn first_cut(bytes: &[u8]) -> Option<usize> {
    memchr_iter(b'[', bytes).find_map(|bracket| game_at(bytes, bracket))
}

/// A place near the end, but not at the start, where a game begins.
pub(in crate::format) fn cut(bytes: &[u8], reading: Reading) -> Option<usize> {
    let mut brackets = memchr_iter(b'[', bytes).rev();
    brackets
        .find_map(|bracket| game_at(bytes, bracket))
        .or_else(|| untagged_cut(bytes, reading))
        .or_else(|| cut_inside_line(bytes))
}

/// Only the reader knows where an untagged game starts, so it reads a tail of the text. That may
/// begin in the middle of a game, so a start is trusted only between two sound games.
fn untagged_cut(bytes: &[u8], reading: Reading) -> Option<usize> {
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let whole_lines = &bytes[..memrchr2(b'\n', b'\r', bytes)?];
    [1 << 12, 1 << 15, 1 << 18, 1 << 21].into_iter().find_map(|length: usize| {
        let tail = &whole_lines[whole_lines.len().saturating_sub(length)..];
        let tail = &tail[tail.iter().position(is_line_end)?..];
        let text = decode(tail, reading).text;
        let mut games = Vec::new();
        for_each_score(&text, |score, _| games.push((score.start, score.is_playable(&text))));
        let starts_line =
            |start: usize| text[..start].trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        let is_trusted = |three: &&[(usize, bool)]| {
            (three[1].1 && three[2].1 || games.len() > MANY_GAMES) && starts_line(three[2].0)
        };
        let start = games.windows(3).rfind(is_trusted)?[2].0;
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
