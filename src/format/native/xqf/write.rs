//! Writes XQF version 10, the one whose layout is published and that every reader takes.

use super::header::{
    DAMAGE, DAMAGE_MARK, DESTINATION_BIAS, FIELDS, HEADER, KIND_AT, ORIGIN_BIAS, RESULT_AT,
    SLOTS_AT, TURN_AT,
};
use crate::format::encode;
use crate::format::loss::{Loss, Losses, WriteError};
use crate::format::native::nodes::ROOT;
use crate::format::native::outline::{NativeGame, tag_text};
use crate::format::style::{Format, Style};
use crate::record::Entry;
use crate::rules::{Side, Square};

pub(in crate::format) fn write(
    entry: &Entry,
    style: &Style,
    out: &mut Vec<u8>,
    losses: &mut Losses,
) -> Result<(), WriteError> {
    let record = &entry.record;
    let NativeGame { slots, nodes } =
        NativeGame::of(entry, Format::Xqf, &FIELDS.map(|field| field.tag), losses)?;
    let code = |square: Square| square.file() * 10 + square.rank();

    let mut header = [0; HEADER];
    header[..3].copy_from_slice(b"XQ\x0A");
    header[SLOTS_AT..][..32].copy_from_slice(&slots.map(|slot| slot.map_or(255, code)));
    header[TURN_AT] = u8::from(record.start.turn == Side::Black);
    header[RESULT_AT] = [1, 3, 2, 0][record.result as usize];
    header[KIND_AT] = if record.start.is_usual() { 0 } else { 2 };
    let damage = record.damage.as_ref().map(|reason| format!("{DAMAGE_MARK}{reason}"));
    let texts = FIELDS.map(|field| (field, tag_text(entry, field.tag)));
    for (field, text) in texts.into_iter().chain(damage.as_deref().map(|text| (DAMAGE, text))) {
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
            if bytes.len() > field.room {
                bytes.truncate(fitting);
                losses.note(entry.id, Loss::TagEnd { name: field.tag, bytes: field.room });
                break;
            }
        }
        header[field.length_at] = bytes.len() as u8;
        header[field.span(bytes.len())].copy_from_slice(&bytes);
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
            from + ORIGIN_BIAS,
            to + DESTINATION_BIAS,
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
