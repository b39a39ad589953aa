//! Reads games in JSON: qiku's own lines, what the APIs of Lichess and Chess.com give, and rows
//! that have a `movetext`.

mod lichess;
mod own;

use std::borrow::Cow;

use memchr::{memchr, memmem, memrchr};
use serde::Deserialize;
use serde_json::Value;

use super::finding::{FileType, Finding, Reading, Sink};
use super::table;
use crate::record::{Problem, ProblemKind};

const FILE_TYPE: FileType = FileType { format: "jsonl", encoding: "UTF-8" };
/// How far into a file the keys of its first game are looked for.
const HEAD_BYTES: usize = 1 << 14;

fn trimmed(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii()
}

fn first_line(bytes: &[u8]) -> &[u8] {
    let bytes = trimmed(bytes);
    bytes[..memchr(b'\n', bytes).unwrap_or(bytes.len())].trim_ascii()
}

/// The keys that hold a game's moves. Chess.com gives a bughouse game only its own code, `tcn`.
const MOVE_KEYS: [&str; 5] = ["\"moves\"", "\"pgn\"", "\"tcn\"", "\"movetext\"", "\"move_text\""];

/// Whether some bytes start with an object, or a list of objects, that has moves.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    let bytes = trimmed(bytes);
    let object = bytes.strip_prefix(b"[").unwrap_or(bytes).trim_ascii_start();
    object.strip_prefix(b"{").is_some_and(|keys| keys.trim_ascii_start().starts_with(b"\"")) && {
        let head = &bytes[..first_line(bytes).len().max(HEAD_BYTES).min(bytes.len())];
        let head = head.to_ascii_lowercase();
        MOVE_KEYS.iter().any(|key| memmem::find(&head, key.as_bytes()).is_some())
    }
}

/// Whether each line is a value of its own, as opposed to one value that is laid out on many.
fn is_lines(bytes: &[u8]) -> bool {
    let line = first_line(bytes);
    line.strip_prefix(b"{").is_some_and(|keys| keys.trim_ascii_start().starts_with(b"\""))
        && !matches!(line.last(), Some(b',' | b'[' | b'{'))
}

/// The end of the last whole line, if lines can be read apart.
pub(super) fn cut(bytes: &[u8]) -> Option<usize> {
    memrchr(b'\n', bytes).filter(|_| is_lines(bytes)).map(|end| end + 1)
}

pub(super) fn read(bytes: &[u8], reading: Reading, found: Sink<'_>) {
    let first_number = reading.lines_before.saturating_add(1);
    if !is_lines(bytes) {
        return read_value(trimmed(bytes), first_number, found);
    }
    for (line, number) in
        bytes.split(|&byte| byte == b'\n').map(trimmed).zip(first_number..=u32::MAX)
    {
        if !line.is_empty() {
            read_value(line, number, found);
        }
    }
}

fn rejected(error: serde_json::Error, line: u32) -> Finding {
    Finding::Rejected(Problem::new(ProblemKind::BadJson(error.to_string())).on_line(line))
}

fn read_value(json: &[u8], line: u32, found: Sink<'_>) {
    // qiku's own lines are the ones that come in millions, so they are not built into a `Value`.
    let may_be_row = ["text\"", "Text\"", "TEXT\""]
        .iter()
        .any(|key| memmem::find(json, key.as_bytes()).is_some());
    if !may_be_row && let Ok(game) = serde_json::from_slice::<own::Game<'_>>(json) {
        return found(game.read(line), FILE_TYPE);
    }
    // jq lays out each of several values on many lines.
    for value in serde_json::Deserializer::from_slice(json).into_iter() {
        match value {
            Ok(value) => read_games(&rows_of_columns(&value).unwrap_or(value), line, found),
            Err(error) => return found(rejected(error, line), FILE_TYPE),
        }
    }
}

/// The rows of a table that is saved column by column, as pandas does unless it is told otherwise:
/// `{"White": {"0": "Ann"}, "movetext": {"0": "1. e4"}}`.
fn rows_of_columns(table: &Value) -> Option<Value> {
    let columns = table.as_object().filter(|columns| columns.values().all(Value::is_object))?;
    table::Header::of(columns.keys())?;
    let mut labels = Vec::from_iter(columns.values().next()?.as_object()?.keys());
    labels.sort_by_key(|label| (label.len(), *label));
    let row = |label: &String| {
        Value::from_iter(columns.iter().map(|(name, cells)| (name.clone(), cells[label].clone())))
    };
    Some(labels.into_iter().map(row).collect())
}

fn read_games(value: &Value, line: u32, found: Sink<'_>) {
    let list = value.get("games").unwrap_or(value).as_array();
    for game in list.map_or(std::slice::from_ref(value), Vec::as_slice) {
        let pgn = game["pgn"].as_str().filter(|pgn| !pgn.trim().is_empty());
        if let Some(pgn) = pgn.map(str::to_owned).or_else(|| row_as_pgn(game)) {
            table::read_pgn(pgn.as_bytes(), Some(line), None, &mut |finding, _| {
                found(finding, FILE_TYPE)
            });
        } else if let Some(rules) =
            game["rules"].as_str().filter(|&rules| !rules.starts_with("chess"))
        {
            let problem = Problem::new(ProblemKind::Variant(rules.to_owned())).on_line(line);
            found(Finding::Rejected(problem), FILE_TYPE);
        } else if game.get("tcn").is_some() {
            let problem = Problem::new(ProblemKind::NoMoves).on_line(line);
            found(Finding::Rejected(problem), FILE_TYPE);
        } else if game["moves"].is_string() {
            let finding = lichess::LichessGame::deserialize(game).map(|game| game.read(line));
            found(finding.unwrap_or_else(|error| rejected(error, line)), FILE_TYPE);
        } else {
            let finding = own::Game::deserialize(game).map(|game| game.read(line));
            found(finding.unwrap_or_else(|error| rejected(error, line)), FILE_TYPE);
        }
    }
}

/// The game of an object that has a `movetext`. Its other members become tags.
fn row_as_pgn(row: &Value) -> Option<String> {
    let row = row.as_object()?;
    let (names, values): (Vec<_>, Vec<_>) = row.iter().unzip();
    let cells = values.into_iter().map(|value| match value {
        Value::String(text) => Cow::from(text),
        Value::Null => Cow::default(),
        other => other.to_string().into(),
    });
    Some(table::Header::of(names)?.row_as_pgn(cells))
}
