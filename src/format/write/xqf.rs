//! XQF version 10, the one whose layout is published and that every reader takes.

use super::{Format, Losses, Style, WriteError, encode, pgn};
use crate::format::native::nodes::{Node, Nodes, ROOT, slots};
use crate::format::native::xqf::{
    DAMAGE_FIELD, DAMAGE_MARK, FIELDS, HEADER, MOVE_BIAS, RESULT_AT, SLOTS_AT, TURN_AT,
};
use crate::record::{Entry, Step};
use crate::rules::{Game, Move, Side, Square};

const KIND_AT: usize = 64;

/// The set-up and the nodes of a game, for a format that stores it so. `held` is the tags it has.
pub(super) fn as_nodes(
    entry: &Entry,
    format: Format,
    held: &[&str],
    losses: &mut Losses,
) -> Result<([Option<Square>; 32], Vec<Node>), WriteError> {
    let (id, record) = (entry.id, &entry.record);
    let unfit = |reason| WriteError::Unfit { id, format, reason };
    if record.game() == Game::Chess {
        return Err(unfit("it is a chess game; add --game xiangqi"));
    }
    let mut previous = Step::Close;
    for step in record.tree.steps() {
        match (std::mem::replace(&mut previous, step), step) {
            (_, Step::Move(Move::PASS)) => return Err(unfit("it has a null move")),
            (_, Step::Glyph(_)) => {
                losses.note(id, &format!("{format} has no glyphs, so they became comments"))
            }
            (Step::Open, Step::Comment(_)) => {
                losses.note(id, "a comment before a variation was moved after its first move")
            }
            _ => (),
        }
    }
    for (name, _) in
        pgn::own_tags(record).filter(|tag| !tag.1.trim_matches([' ', '?', '-', '.']).is_empty())
    {
        if !held.contains(&name) && !matches!(name, "White" | "Variant") {
            losses.note(id, &format!("{format} has no field for the tag {name}"));
        }
    }
    let slots =
        slots(&record.start.board).ok_or_else(|| unfit("it has more of a piece than a set has"))?;
    Ok((slots, Nodes::of_tree(&record.tree)))
}

/// A tag's text, taking White for Red.
pub(super) fn field<'a>(entry: &'a Entry, name: &str) -> &'a str {
    let tags = &entry.record.tags;
    tags.get(name)
        .or_else(|| tags.get("White").filter(|_| name == "Red"))
        .unwrap_or_default()
        .trim()
}

pub(super) fn write(
    entry: &Entry,
    style: &Style,
    out: &mut Vec<u8>,
    losses: &mut Losses,
) -> Result<(), WriteError> {
    let record = &entry.record;
    let (slots, nodes) = as_nodes(entry, Format::Xqf, &FIELDS.map(|field| field.0), losses)?;
    let code = |square: Square| square.file() * 10 + square.rank();

    let mut header = [0; HEADER];
    header[..3].copy_from_slice(b"XQ\x0A");
    header[SLOTS_AT..][..32].copy_from_slice(&slots.map(|slot| slot.map_or(255, code)));
    header[TURN_AT] = u8::from(record.start.turn == Side::Black);
    header[RESULT_AT] = [1, 3, 2, 0][record.result as usize];
    header[KIND_AT] = if record.start.is_usual() { 0 } else { 2 };
    let damage = record.damage.as_ref().map(|reason| format!("{DAMAGE_MARK}{reason}"));
    let texts = FIELDS.iter().map(|&(name, offset, size)| (name, field(entry, name), offset, size));
    for (name, text, offset, size) in
        texts.chain(damage.as_deref().map(|text| ("Damaged", text, DAMAGE_FIELD.0, DAMAGE_FIELD.1)))
    {
        let mut bytes = Vec::new();
        for character in text.chars() {
            let fitting = bytes.len();
            encode::append(
                character.encode_utf8(&mut [0; 4]),
                entry.id,
                style,
                &mut bytes,
                losses,
            )?;
            if bytes.len() >= size {
                bytes.truncate(fitting);
                losses.note(
                    entry.id,
                    &format!("the tag {name} was cut to the {} bytes that xqf holds", size - 1),
                );
                break;
            }
        }
        header[offset] = bytes.len() as u8;
        header[offset + 1..][..bytes.len()].copy_from_slice(&bytes);
    }
    out.extend_from_slice(&header);

    let mut pending = vec![ROOT];
    while let Some(at) = pending.pop() {
        let node = &nodes[at];
        let [from, to] =
            node.played.map_or([0, 0], |played| [code(played.from()), code(played.to())]);
        let flags =
            if node.child == ROOT { 0 } else { 0xF0 } | if node.sibling == ROOT { 0 } else { 0x0F };
        out.extend([
            from + MOVE_BIAS[0],
            to + MOVE_BIAS[1],
            flags,
            if at == ROOT { 0xFF } else { 0 },
        ]);
        let mut comment = Vec::new();
        encode::append(&node.comment.replace('\n', "\r\n"), entry.id, style, &mut comment, losses)?;
        out.extend((comment.len() as u32).to_le_bytes());
        out.append(&mut comment);
        pending.extend([node.sibling, node.child].into_iter().filter(|&next| next != ROOT));
    }
    Ok(())
}
