//! Finds where games with tags begin in bytes that have not been decoded yet. A large file is cut
//! at those places, and each game of a joined file can then have its own encoding.

use memchr::{memchr_iter, memrchr2};

use super::tag_pair::starts_with_tag;

const BOM: &[u8] = b"\xEF\xBB\xBF";
/// How far back the line before a tag pair is looked at.
const LOOK_BACK: usize = 512;

/// Counts line ends: line feeds, or carriage returns in a text that has only those.
pub(crate) fn count_lines(text: &[u8]) -> u32 {
    match memchr_iter(b'\n', text).count() {
        0 => memchr_iter(b'\r', text).count() as u32,
        count => count as u32,
    }
}

/// Whether some bytes end in a result, or in the mark with which DOS ended a file.
pub(crate) fn ends_game(bytes: &[u8]) -> bool {
    [&b"1-0"[..], b"0-1", b"1/2", b"*", b"\x1A"]
        .iter()
        .any(|end| bytes.trim_ascii_end().ends_with(end))
}

/// If the `[` here begins a game's first tag pair, where that game starts.
pub(super) fn game_at(bytes: &[u8], bracket: usize) -> Option<usize> {
    let before = &bytes[bracket.saturating_sub(LOOK_BACK)..bracket];
    let before = before.strip_suffix(BOM).unwrap_or(before);
    let text = before.trim_ascii_end();
    let follows_tag =
        text.strip_suffix(b"]").is_some_and(|tag| tag.trim_ascii_end().ends_with(b"\""));
    if follows_tag || text.is_empty() || !starts_with_tag(&bytes[bracket..]) {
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
