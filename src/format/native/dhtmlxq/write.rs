//! Writes DhtmlXQ, to paste into the forums that show dpxq.com's board.

use std::collections::VecDeque;

use super::fields::FIELDS;
use crate::format::loss::{Loss, Losses, WriteError};
use crate::format::native::nodes::{Node, ROOT};
use crate::format::native::outline::{NativeGame, tag_text};
use crate::format::style::Format;
use crate::record::Entry;
use crate::rules::{Side, Square};

fn digits(square: Square) -> [char; 2] {
    [square.file(), 9 - square.rank()].map(|digit| char::from(b'0' + digit))
}

/// The format has no escapes, so what would end a field or break a line is made full-width.
fn harmless(text: &str, entry: &Entry, losses: &mut Losses) -> String {
    let mut safe = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let after = &text[at + character.len_utf8()..];
        let is_mark = || {
            after
                .trim_start_matches('/')
                .get(..7)
                .is_some_and(|name| name.eq_ignore_ascii_case("dhtmlxq"))
        };
        match character {
            '\n' => safe.push_str("||"),
            '[' if is_mark() => safe.push('［'),
            '|' if after.starts_with(['|', '\n']) => safe.push('｜'),
            _ => {
                safe.push(character);
                continue;
            }
        }
        if character != '\n' {
            losses.note(entry.id, Loss::Widened(character));
        }
    }
    safe
}

pub(in crate::format) fn write(
    entry: &Entry,
    out: &mut String,
    losses: &mut Losses,
) -> Result<(), WriteError> {
    let record = &entry.record;
    let NativeGame { slots, nodes } =
        NativeGame::of(entry, Format::Dhtmlxq, &FIELDS.map(|(_, tag)| tag), losses)?;
    let mut put = |name: &str, value: &str| {
        out.extend(["[DhtmlXQ_", name, "]", value, "[/DhtmlXQ_", name, "]\n"])
    };
    let mut text = |text: &str| harmless(text, entry, losses);
    let mut moves = String::new();

    put("ver", "www_dpxq_com");
    put("init", "500,350");
    put(
        "binit",
        &slots.iter().flat_map(|slot| slot.map_or(['9', '9'], digits)).collect::<String>(),
    );
    if record.start.turn == Side::Black && record.tree.main_line().is_empty() {
        put("fen", &record.start.to_string());
    }
    let damage = record.damage.as_ref().map(ToString::to_string);
    for (name, tag) in FIELDS {
        let value = damage.as_deref().filter(|_| tag == "Damaged").unwrap_or(tag_text(entry, tag));
        if !value.is_empty() {
            put(name, &text(value));
        }
    }
    put("result", ["红胜", "和棋", "黑胜", "未知"][record.result as usize]);
    if !nodes[ROOT].comment.is_empty() {
        put("comment0", &text(&nodes[ROOT].comment));
    }

    // Each line's field name, first ply and first node. Its number is its place in this queue.
    let mut lines = VecDeque::from([("movelist".to_owned(), 1, nodes[ROOT].child)]);
    let mut number = 0;
    while let Some((name, first_ply, first)) = lines.pop_front() {
        let follow = |next: fn(&Node) -> usize, from: usize| {
            let nodes = &nodes;
            std::iter::successors(Some(from), move |&at| Some(next(&nodes[at])))
                .take_while(|&at| at != ROOT)
        };
        moves.clear();
        for (ply, at) in (first_ply..).zip(follow(|node| node.child, first)) {
            let node = &nodes[at];
            moves.extend(
                node.played
                    .into_iter()
                    .flat_map(|played| [played.from(), played.to()])
                    .flat_map(digits),
            );
            if !node.comment.is_empty() {
                let name = if number == 0 {
                    format!("comment{ply}")
                } else {
                    format!("comment{number}_{ply}")
                };
                put(&name, &text(&node.comment));
            }
            // A variation's own alternatives were queued with it, under the same parent.
            for other in
                follow(|node| node.sibling, node.sibling).take_while(|_| number == 0 || at != first)
            {
                lines.push_back((
                    format!("move_{number}_{ply}_{}", number + lines.len() + 1),
                    ply,
                    other,
                ));
            }
        }
        put(&name, &moves);
        number += 1;
    }
    out.insert_str(0, "[DhtmlXQ]\n");
    out.push_str("[/DhtmlXQ]\n");
    Ok(())
}
