//! Writes PGN in export form, with the tags that each game's programs expect.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::movetext::{self, Layout};
use crate::format::headers::tag_named;
use crate::format::loss::{Loss, Losses};
use crate::format::style::Style;
use crate::format::tags::own_tags;
use crate::notation::Notation;
use crate::record::{Date, Entry, Record};
use crate::rules::{Board, Game, Setup, Side};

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
        Notation::Iccs | Notation::Uci => "ICCS",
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

/// Writes the tag pairs of one game.
pub(super) struct TagWriter<'a> {
    entry: &'a Entry,
    out: &'a mut String,
    losses: &'a mut Losses,
    /// The names that were made up for this game so far.
    new_names: Vec<String>,
}

impl<'a> TagWriter<'a> {
    pub fn new(entry: &'a Entry, out: &'a mut String, losses: &'a mut Losses) -> TagWriter<'a> {
        TagWriter { entry, out, losses, new_names: Vec::new() }
    }

    /// Writes a tag under the nearest name that PGN allows: `My_Tag` for `My-Tag`, and pinyin for
    /// Chinese.
    pub fn write(&mut self, name: &str, value: &str) {
        const MAX_NAME: usize = 64;
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        if name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.len() <= MAX_NAME
            && name.bytes().all(is_allowed)
        {
            return self.write_pair(name, value);
        }
        let plain = deunicode::deunicode(name).replace(' ', "");
        let allowed = plain.bytes().map(|byte| if is_allowed(byte) { byte.into() } else { '_' });
        let stem: String = allowed.skip_while(|&first| first == '_').take(MAX_NAME - 8).collect();
        let new = self.free_name(if stem.is_empty() { "Tag" } else { &stem });
        self.write_pair(&new, value);
        self.losses.note(self.entry.id, Loss::TagName { old: name.to_owned(), new });
    }

    /// A name like this one that the game does not use, and that means nothing to a reader.
    fn free_name(&mut self, stem: &str) -> String {
        let is_taken = |name: &String| {
            self.entry.record.tags.get(name).is_some()
                || self.new_names.contains(name)
                || tag_named(name).is_some()
                || name == "Damaged"
        };
        let (mut name, mut count) = (stem.to_owned(), 1);
        while is_taken(&name) {
            count += 1;
            name = format!("{stem}_{count}");
        }
        self.new_names.push(name.clone());
        name
    }

    fn write_pair(&mut self, name: &str, value: &str) {
        self.out.push('[');
        self.out.push_str(name);
        self.out.push_str(" \"");
        let is_special = |byte: u8| matches!(byte, b'"' | b'\\' | b'\n' | b'\r');
        // With no early exit this is a few vector instructions.
        if value.bytes().fold(false, |found, byte| found | is_special(byte)) {
            for character in value.chars() {
                match character {
                    '"' | '\\' => self.out.extend(['\\', character]),
                    '\n' | '\r' => {
                        self.out.push(' ');
                        self.losses.note(self.entry.id, Loss::LineBreakInTag);
                    }
                    _ => self.out.push(character),
                }
            }
        } else {
            self.out.push_str(value);
        }
        self.out.push_str("\"]\n");
    }
}

/// The tags that other programs read as dates.
const DATE_TAGS: [&str; 3] = ["Date", "EventDate", "UTCDate"];
const UNKNOWN_DATE: &str = "????.??.??";

/// A date tag's value in the standard's form, unless it has that form already.
fn standard_date(name: &str, value: &str) -> Option<String> {
    let is_standard = || {
        let fits = |(byte, model)| byte == model || model == b'?' && u8::is_ascii_digit(&byte);
        let is_up_to = |part: &str, last: &str| part == "??" || ("01"..=last).contains(&part);
        value.len() == UNKNOWN_DATE.len()
            && value.bytes().zip(UNKNOWN_DATE.bytes()).all(fits)
            && is_up_to(&value[5..7], "12")
            && is_up_to(&value[8..], "31")
    };
    if !DATE_TAGS.contains(&name) || is_standard() {
        return None;
    }
    Some(Date::parse(value).map_or_else(|| UNKNOWN_DATE.to_owned(), Date::to_pgn))
}

fn write_tags(record: &Record, notation: Notation, mut tags: TagWriter<'_>) {
    let game = record.game();
    if game == Game::Xiangqi {
        tags.write("Game", "Chinese Chess");
    }
    let roster = ["Event", "Site", "Date", "Round", game.side_name(Side::Red), "Black"];
    let roster_tags = roster.into_iter().filter_map(|name| {
        let unknown = if name == "Date" { UNKNOWN_DATE } else { "?" };
        Some((name, record.tags.get(name).or((game == Game::Chess).then_some(unknown))?))
    });
    let others = own_tags(record).filter(|(name, _)| !roster.contains(name));
    let mut respelt = Vec::new();
    for (name, value) in roster_tags.chain([("Result", record.result.token())]).chain(others) {
        let Some(date) = standard_date(name, value) else {
            tags.write(name, value);
            continue;
        };
        tags.write(name, &date);
        if record.tags.known(name).is_some() {
            respelt.push((name, value));
        }
    }
    for (name, value) in respelt {
        let name = tags.free_name(&format!("{name}Text"));
        tags.write(&name, value);
    }
    if let Some(variant) = missing_variant(record, notation) {
        tags.write("Variant", variant);
    }
    if game == Game::Xiangqi || !record.start.is_usual() || record.tags.get("FEN").is_some() {
        if game == Game::Chess || record.tags.get("SetUp").is_some() {
            tags.write("SetUp", "1");
        }
        tags.write("FEN", &fen(record));
    }
    if game == Game::Xiangqi {
        tags.write("Format", format_name(notation));
    }
    if let Some(damage) = &record.damage {
        tags.write("Damaged", &damage.to_string());
    }
}

pub(super) fn write(entry: &Entry, style: &Style, out: &mut String, losses: &mut Losses) {
    let game = entry.record.game();
    // Here the two kinds of coordinates differ: `H2-E2` and `h2e2`.
    let notation = match style.notation {
        Some(Notation::Uci) => Notation::Uci,
        _ => style.notation_for(game),
    };
    write_tags(&entry.record, notation, TagWriter::new(entry, out, losses));
    out.push('\n');
    let layout = if game == Game::Chess { Layout::Filled } else { Layout::Paired };
    movetext::write(entry, notation, layout, out, losses);
    out.push('\n');
}
