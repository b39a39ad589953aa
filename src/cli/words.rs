//! Messages, numbers and users' text, made fit for a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::notation::Notation;
use crate::opening::Opening;
use crate::rules::{Game, Side};
use crate::words::Grouped;
use crate::{Language, ToMessage, message};

use super::language::language;

/// A message in the user's language.
pub fn text(message: impl ToMessage) -> String {
    message.message().say(language())
}

/// A message on one line, whatever the users' text in it holds.
pub fn line(message: impl ToMessage) -> String {
    one_line(&text(message))
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say_text(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes a message to standard error.
pub fn say(message: impl ToMessage) {
    say_text(&line(message));
}

/// Likewise, indented under the line before.
pub fn note(message: impl ToMessage) {
    say_text(&format!("  {}", line(message)));
}

/// The headings of a table, from their ids.
pub fn headings(ids: &[&'static str]) -> Vec<String> {
    crate::words::headings(ids, language())
}

/// `Red`, as the heading over players' names.
pub fn side_heading(game: Game, side: Side) -> String {
    text(message!("column-side", side = game.side_message(side)))
}

/// The notation that was asked for, or else the game's own.
pub fn notation(asked: Option<Notation>, game: Game) -> Notation {
    asked.unwrap_or(Notation::usual_in(game, language()))
}

/// The code and the name. Beside Chinese moves, a xiangqi opening keeps its Chinese name.
pub fn opening(opening: Opening) -> String {
    match language() {
        Language::English => opening.to_string(),
        chinese => format!("{} {}", opening.code(), opening.name_in(chinese)),
    }
}

/// A count for a message, which writes it as `58,468`.
pub fn counted(number: impl TryInto<u64>) -> Grouped {
    Grouped(number.try_into().unwrap_or(u64::MAX))
}

/// `58,468`.
pub fn grouped(number: impl TryInto<u64>) -> String {
    counted(number).to_string()
}

/// Text whose control characters cannot steer a terminal. Line breaks stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |character: char| character.is_control() && character != '\n';
    if text.contains(steers) { text.replace(steers, " ").into() } else { text.into() }
}

/// Printable text on one line.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A person's name in the user's script, on one line.
pub fn person(name: &str) -> String {
    one_line(&crate::record::name_in_script(name, language()))
}

/// Tells which spellings the filters on names found.
pub fn tell_names(names: &[String]) {
    const SHOWN: usize = 8;
    let more = names.len().saturating_sub(SHOWN);
    match names[..names.len() - more].join("; ") {
        names if names.is_empty() => (),
        names if more == 0 => say(message!("cli-names-matched", names)),
        names => say(message!("cli-more-names", names, more)),
    }
}

/// A score from 0 to 1 as `57.5%`, or nothing.
pub fn percent(score: Option<f64>) -> String {
    score.map(|score| format!("{:.1}%", score * 100.0)).unwrap_or_default()
}

/// A value that may be unknown, as the cell of a table.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| one_line(&value.to_string())).unwrap_or_default()
}
