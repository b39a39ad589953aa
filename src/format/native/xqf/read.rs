//! Reads every version of XQF.

use super::header::{
    DAMAGE, DAMAGE_MARK, DESTINATION_BIAS, FIELDS, HEADER, ORIGIN_BIAS, RESULT_AT, SLOTS_AT,
    TURN_AT,
};
use crate::format::finding::{Finding, Reading};
use crate::format::native::bytes::{CodePage, cut_off, take_u32};
use crate::format::native::nodes::{Flagged, GameSink, Nodes, move_between, numbered_result};
use crate::record::{Problem, ProblemKind};
use crate::rules::{Game, Side, Square};

/// The keys of an obfuscated file. A plain one's are all 0.
#[derive(Debug, Default, PartialEq, Eq)]
struct Keys {
    piece: u8,
    origin: u8,
    destination: u8,
    comment: u32,
    pad: [u8; 32],
}

impl Keys {
    fn of(header: &[u8]) -> Keys {
        let (mask, extra, seeds) = (header[3], &header[8..12], &header[12..16]);
        let mix = |seed: u8, factor: u8| {
            seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221).wrapping_mul(factor)
        };
        let piece = mix(seeds[1], seeds[1]);
        let origin = mix(seeds[2], piece);
        let phrase = b"[(C) Copyright Mr. Dong Shiwei.]";
        Keys {
            piece,
            origin,
            destination: mix(seeds[3], origin),
            comment: u32::from(u16::from_be_bytes([seeds[0], seeds[1]])) % 32_000 + 767,
            pad: std::array::from_fn(|at| phrase[at] & (seeds[at % 4] & mask | extra[at % 4])),
        }
    }
}

fn square(byte: u8) -> Option<Square> {
    Game::Xiangqi.square(byte / 10, byte % 10)
}

pub(in crate::format::native) fn read(bytes: &[u8], reading: Reading, found: GameSink<'_>) {
    let Some((header, stream)) = bytes.split_at_checked(HEADER) else {
        return found(Finding::Rejected(cut_off(bytes)), "");
    };
    let (game, encoding) = CodePage::settle(reading, |page| parse(header, stream, page));
    let mut finding = game.finish();
    let version = header[2];
    let key_sum = header[12..16].iter().fold(0u8, |sum, &seed| sum.wrapping_add(seed));
    if let Finding::Game(_, problems) = &mut finding
        && (version > 18 || version > 10 && key_sum != 0)
    {
        problems.push(Problem::new(ProblemKind::OddXqfHeader(version)));
    }
    found(finding, encoding);
}

fn parse(header: &[u8], stream: &[u8], page: &mut CodePage) -> Nodes {
    let version = header[2];
    let keys = if version > 10 { Keys::of(header) } else { Keys::default() };

    let mut game = Nodes::new();
    for field in FIELDS {
        let text = &header[field.span(header[field.length_at].into())];
        game.tags.push_filled(field.tag, &page.field(text));
    }
    if let Some(reason) = header[DAMAGE.span(DAMAGE.room)].strip_prefix(DAMAGE_MARK.as_bytes()) {
        game.tags.push(DAMAGE.tag, &page.field(reason));
    }
    let mut slots: [u8; 32] =
        std::array::from_fn(|at| header[SLOTS_AT + at].wrapping_sub(keys.piece));
    slots.rotate_right(if version > 11 { (usize::from(keys.piece) + 1) % 32 } else { 0 });
    game.set_slots(slots.map(square));
    game.start.turn = if header[TURN_AT] == 1 { Side::Black } else { Side::Red };
    game.result = numbered_result(header[RESULT_AT].into());

    let clear: Vec<u8> = stream
        .iter()
        .zip(keys.pad.iter().cycle())
        .map(|(byte, pad)| byte.wrapping_sub(*pad))
        .collect();
    let mut rest = clear.as_slice();
    let mut is_root = true;
    game.read_stream(|| {
        let &[origin, destination, flags, _] = rest.split_off(..4)? else { return None };
        let (child, sibling) = if version > 10 { (0x80, 0x40) } else { (0xF0, 0x0F) };
        let has_comment = version <= 10 || flags & 0x20 != 0;
        let length = if has_comment { take_u32(&mut rest)?.wrapping_sub(keys.comment) } else { 0 };
        let comment = page.text(rest.split_off(..length as usize)?);
        // One converter flags the set-up as having a next move even in a game with no moves.
        let is_alone = std::mem::take(&mut is_root) && rest.is_empty();
        Some(Flagged {
            played: move_between(
                square(origin.wrapping_sub(ORIGIN_BIAS).wrapping_sub(keys.origin)),
                square(destination.wrapping_sub(DESTINATION_BIAS).wrapping_sub(keys.destination)),
            ),
            comment: comment.trim_end_matches('\0').to_owned(),
            has_child: flags & child != 0 && !is_alone,
            has_sibling: flags & sibling != 0,
        })
    });
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_follow_from_the_header() {
        let keys = Keys::of(b"XQ\x12\x77\0\0\0\0\xd8\x66\x2e\x94\x2c\x6b\x5e\x0b");
        assert_eq!(
            (keys.piece, keys.origin, keys.destination, keys.comment),
            (225, 21, 31, 12_138)
        );
        assert_eq!(keys.pad[..8], [0x58, 0x20, 0x42, 0x01, 0x20, 0x43, 0x6e, 0x10]);
    }
}
