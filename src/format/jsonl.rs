//! Reads back the JSON Lines that `export --format jsonl` writes.

use std::borrow::Cow;

use serde::Deserialize;

use super::score::Composer;
use super::{FileType, Finding, Reading, Sink};
use crate::notation::{Dialect, Notation};
use crate::record::{Outcome, Problem, Tags};
use crate::rules::{Fen, Game, Setup};

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Line<'a> {
    game: Option<Game>,
    #[serde(default)]
    tags: Tags,
    start: Option<String>,
    #[serde(borrow)]
    moves: Vec<Text<'a>>,
    #[serde(borrow)]
    tree: Option<Vec<Text<'a>>>,
    notation: Option<String>,
    result: Option<String>,
    #[serde(default)]
    damaged: bool,
    damage: Option<String>,
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii()
}

/// Whether the first line is an object with a list of moves.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    let bytes = without_mark(bytes);
    bytes.starts_with(b"{\"") && {
        let line = &bytes[..memchr::memchr(b'\n', bytes).unwrap_or(bytes.len())];
        memchr::memmem::find(line, b"\"moves\"").is_some()
    }
}

pub(super) fn read(bytes: &[u8], reading: Reading, found: Sink<'_>) {
    for (number, line) in
        (reading.lines_before.saturating_add(1)..).zip(bytes.split(|&byte| byte == b'\n'))
    {
        let line = without_mark(line);
        if !line.is_empty() {
            let rejected = |message| {
                Finding::Rejected(Problem { line: Some(number), ..Problem::new(message) })
            };
            found(
                game(line, number).unwrap_or_else(rejected),
                FileType { format: "jsonl", encoding: "UTF-8" },
            );
        }
    }
}

fn game(json: &[u8], number: u32) -> Result<Finding, String> {
    let line: Line<'_> =
        serde_json::from_slice(json).map_err(|error| format!("not a game in JSON: {error}"))?;
    let start = match (line.start, line.game) {
        (Some(fen), _) => {
            Fen::parse(&fen).map_err(|error| format!("unreadable FEN: {error}"))?.setup
        }
        (None, Some(game)) => Setup::usual(game).clone(),
        (None, None) => return Err("the line has neither `start` nor `game`".to_owned()),
    };
    let dialect = match (start.game, line.notation.and_then(|name| name.parse().ok())) {
        (Game::Xiangqi, Some(Notation::San)) => Dialect::RANKS_FROM_ONE,
        (Game::Xiangqi, Some(Notation::Vietnamese)) => Dialect::VIETNAMESE,
        (game, _) => Dialect::usual(game),
    };

    let mut composer = Composer::default();
    for Text(item) in line.tree.unwrap_or(line.moves) {
        let comment = item.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        match (&*item, comment, item.strip_prefix('$').and_then(|glyph| glyph.parse().ok())) {
            ("(", ..) => composer.open(),
            (")", ..) => composer.close(),
            (_, Some(comment), _) => composer.comment(comment),
            (_, _, Some(glyph)) => composer.glyph(glyph),
            (written, ..) => composer.play(written),
        }
    }
    composer.score.tags = line.tags;
    composer.score.ending = line.result.as_deref().and_then(Outcome::parse);
    if line.damaged {
        composer
            .score
            .tags
            .push("Damaged", line.damage.as_deref().unwrap_or("no reason was given"));
    }
    Ok(composer.finish(start, dialect, Some(number)))
}
