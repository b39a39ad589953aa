//! PGN in export form, with the tags that each game's programs expect.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::movetext::{self, Layout};
use super::{Losses, Style};
use crate::format::score::names_xiangqi;
use crate::notation::Notation;
use crate::record::{Entry, Outcome, Record};
use crate::rules::{Board, Game, Setup, Side};

/// The record's own tags. Those that are worked out from the record are left out, unless they
/// say something else, which is then kept under another name.
pub(super) fn own_tags(record: &Record) -> impl Iterator<Item = (&str, &str)> {
    let is_xiangqi = record.game() == Game::Xiangqi;
    record.tags.iter().filter_map(move |(name, value)| {
        let says_more = |is_plain: &dyn Fn(&str) -> bool| {
            record.tags.known(name).is_some_and(|value| !is_plain(value))
        };
        match name {
            "FEN" | "SetUp" => None,
            "Format" if is_xiangqi => None,
            "Result" => {
                says_more(&|value| Outcome::parse(value).is_some()).then_some(("ResultText", value))
            }
            "Game" if is_xiangqi => says_more(&names_xiangqi).then_some(("GameText", value)),
            _ => Some((name, value)),
        }
    })
}

/// The FEN to write. One that could not be read is passed on as it was.
pub(super) fn fen(record: &Record) -> Cow<'_, str> {
    static USUAL: LazyLock<[String; 2]> =
        LazyLock::new(|| Game::ALL.map(|game| Setup::usual(game).to_string()));
    match record.tags.known("FEN") {
        _ if record.start.is_usual() => USUAL[record.game() as usize].as_str().into(),
        Some(written) if record.start.board == Board::EMPTY => written.into(),
        _ => record.start.to_string().into(),
    }
}

/// The value of a xiangqi game's `Format` tag.
pub(super) fn format_name(notation: Notation) -> &'static str {
    match notation {
        Notation::Wxf => "WXF",
        Notation::Iccs => "ICCS",
        Notation::San => "SAN",
        Notation::Vietnamese => "Vietnamese",
        _ => "Chinese",
    }
}

/// The `Variant` tag that a game needs and lacks.
pub(super) fn missing_variant(record: &Record, notation: Notation) -> Option<&'static str> {
    let needed = match record.game() {
        Game::Xiangqi => (notation == Notation::San).then_some("xiangqi"),
        Game::Chess => {
            (!record.start.is_usual() && record.start.needs_chess960()).then_some("Chess960")
        }
    };
    needed.filter(|_| record.tags.get("Variant").is_none())
}

pub(super) fn write_tag(
    name: &str,
    value: &str,
    entry: &Entry,
    out: &mut String,
    losses: &mut Losses,
) {
    out.push('[');
    let in_name = |c: char| c.is_ascii_alphanumeric() || !c.is_ascii() || "_-+#".contains(c);
    if (1..=64).contains(&name.len())
        && (name.bytes().all(|byte| byte.is_ascii_alphabetic()) || name.chars().all(in_name))
    {
        out.push_str(name);
    } else {
        out.extend(name.chars().map(|c| if in_name(c) { c } else { '_' }).chain(['_']).take(16));
        losses.note(entry.id, "a tag's name was changed to one that PGN allows");
    }
    out.push_str(" \"");
    if !value
        .bytes()
        .fold(false, |found, byte| found | matches!(byte, b'"' | b'\\' | b'\n' | b'\r'))
    {
        out.push_str(value);
    } else {
        for character in value.chars() {
            match character {
                '"' | '\\' => out.extend(['\\', character]),
                '\n' | '\r' => {
                    out.push(' ');
                    losses.note(entry.id, "a line break in a tag became a space");
                }
                _ => out.push(character),
            }
        }
    }
    out.push_str("\"]\n");
}

pub(super) fn write(entry: &Entry, style: &Style, out: &mut String, losses: &mut Losses) {
    let (record, game) = (&entry.record, entry.record.game());
    let notation = style.notation_for(game);
    let mut tag = |name: &str, value: &str| write_tag(name, value, entry, out, losses);
    if game == Game::Xiangqi {
        tag("Game", "Chinese Chess");
    }
    let roster = ["Event", "Site", "Date", "Round", game.side_name(Side::Red), "Black"];
    for name in roster {
        let unknown =
            (game == Game::Chess).then_some(if name == "Date" { "????.??.??" } else { "?" });
        if let Some(value) = record.tags.get(name).or(unknown) {
            tag(name, value);
        }
    }
    tag("Result", record.result.token());
    for (name, value) in own_tags(record).filter(|tag| !roster.contains(&tag.0)) {
        tag(name, value);
    }
    if let Some(variant) = missing_variant(record, notation) {
        tag("Variant", variant);
    }
    if game == Game::Xiangqi || !record.start.is_usual() || record.tags.get("FEN").is_some() {
        if game == Game::Chess || record.tags.get("SetUp").is_some() {
            tag("SetUp", "1");
        }
        tag("FEN", &fen(record));
    }
    if game == Game::Xiangqi {
        tag("Format", format_name(notation));
    }
    if let Some(damage) = &record.damage {
        tag("Damaged", &damage.to_string());
    }
    out.push('\n');
    movetext::write(
        entry,
        notation,
        if game == Game::Chess { Layout::Filled } else { Layout::Paired },
        out,
        losses,
    );
    out.push('\n');
}
