//! Numbers and users' text, made fit for a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// `58,468`.
pub fn grouped(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// `1 game`, `2 games`, `2 copies`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    match (
        number.try_into().unwrap_or(u64::MAX),
        noun.strip_suffix('y').filter(|_| noun == "copy" || noun == "ply"),
    ) {
        (1, _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{} {stem}ies", grouped(number)),
        (number, None) => format!("{} {noun}s", grouped(number)),
    }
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

/// Tells which spellings the filters on names found.
pub fn tell_names(names: &[String]) {
    const SHOWN: usize = 8;
    if !names.is_empty() {
        let more = if names.len() > SHOWN {
            format!(" and {} more, which `qiku players NAME` lists", names.len() - SHOWN)
        } else {
            String::new()
        };
        say(format_args!(
            "Names matched: {}{more}",
            one_line(&names[..names.len().min(SHOWN)].join("; "))
        ));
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
