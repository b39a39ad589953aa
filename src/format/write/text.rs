//! Writes a numbered score to print or paste. It reads back as the same game, without its blank
//! tags.

use super::movetext::{self, Layout};
use super::pgn::{self, TagWriter};
use crate::format::headers::with_colons;
use crate::format::loss::{Loss, Losses};
use crate::format::native::dhtmlxq;
use crate::format::style::Style;
use crate::format::tags::own_tags;
use crate::notation::Notation;
use crate::record::Entry;
use crate::rules::Game;

/// Tags with their headings in simplified and in traditional Chinese.
const HEADINGS: [[&str; 3]; 12] = [
    ["Title", "标题", "標題"],
    ["Event", "赛事", "賽事"],
    ["Site", "地点", "地點"],
    ["Date", "日期", "日期"],
    ["Round", "轮次", "輪次"],
    ["Red", "红方", "紅方"],
    ["Black", "黑方", "黑方"],
    ["RedTeam", "红队", "紅隊"],
    ["BlackTeam", "黑队", "黑隊"],
    ["Opening", "布局", "布局"],
    ["Annotator", "评注", "評注"],
    ["Result", "结果", "結果"],
];

/// A score is often printed to a terminal, which would obey an escape sequence in it.
fn is_unsafe(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
}

pub(super) fn write(entry: &Entry, style: &Style, out: &mut String, losses: &mut Losses) {
    let (record, game) = (&entry.record, entry.record.game());
    let first = out.len();
    let notation = style.notation_for(game);
    let language = match notation {
        Notation::Chinese => 1,
        Notation::ChineseTraditional => 2,
        _ => 0,
    };
    let shows_its_game = language > 0 || game == Game::Chess && notation != Notation::Iccs;
    let needs_fen = !shows_its_game
        || !record.start.is_usual()
        || record.tree.main_line().iter().all(|&played| played == crate::rules::Move::PASS);
    let fen = needs_fen.then(|| pgn::fen(record));
    let damage = record.damage.as_ref().map(ToString::to_string);
    let own = own_tags(record).filter(|(_, value)| !value.trim().is_empty());
    let derived = [
        Some(("Result", record.result.token())),
        pgn::missing_variant(record, Notation::Iccs).map(|variant| ("Variant", variant)),
        fen.as_deref().map(|fen| ("FEN", fen)),
        (game == Game::Xiangqi && language == 0).then(|| ("Format", pgn::format_name(notation))),
        damage.as_deref().map(|damage| ("Damaged", damage)),
    ];

    // A tag that would not read back from a plain line is written as PGN has it.
    let mut bracketed = String::new();
    let mut pairs = TagWriter::new(entry, &mut bracketed, losses);
    for (name, value) in own.chain(derived.into_iter().flatten()) {
        let start = out.len();
        let heading = HEADINGS
            .iter()
            .find(|heading| heading[0] == name)
            .map_or(name, |heading| heading[language]);
        out.extend([heading, ": ", value]);
        let is_plain = value.len() < 256 && !value.contains(|c: char| c.is_control() || c == '[');
        if is_plain
            && with_colons(&out[start..]).is_some_and(
                |facts| matches!(facts[..], [only] if only.name == name && only.value == value),
            )
        {
            out.push('\n');
        } else {
            out.truncate(start);
            pairs.write(name, value);
        }
    }
    for character in bracketed.chars() {
        if is_unsafe(character) {
            out.push_str(&format!("\\u{:04x}", u32::from(character)));
            losses.note(entry.id, Loss::ControlInTag);
        } else {
            out.push(character);
        }
    }
    out.push('\n');
    movetext::write(entry, notation, Layout::Printed, out, losses);
    out.push('\n');

    // Text around a DhtmlXQ field is taken for a forum post, so the score must not seem to have one.
    let fields: Vec<usize> = dhtmlxq::field_starts(&out.as_bytes()[first..]).collect();
    for at in fields {
        out.replace_range(first + at..=first + at, "(");
        losses.note(entry.id, Loss::QuotedField);
    }

    if out[first..].contains(is_unsafe) {
        let safe = out.split_off(first).replace(is_unsafe, "?");
        out.push_str(&safe);
        losses.note(entry.id, Loss::ControlInComment);
    }
}
