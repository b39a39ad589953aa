//! Reads CBR, in which CCBridge 3 stores one game: a header of UTF-16 fields, then the moves.

use super::bytes::{before_zero, cut_off, take_counted, wide_text};
use super::nodes::{Flagged, GameSink, Nodes, move_between, numbered_result, square_at_row};
use crate::format::finding::{Finding, Reading};
use crate::record::{Problem, Unsupported};
use crate::rules::{Role, Side};

pub(super) const SIGNATURE: &[u8] = b"CCBridge Record\0";
pub(super) const ENCODING: &str = "UTF-16LE";

/// Each text's tag, size, and offsets in versions 1 and 2. An offset of 0 is a missing field.
const FIELDS: [(&str, usize, [usize; 2]); 29] = [
    ("Title", 128, [52, 180]),
    ("Category", 256, [180, 308]),
    ("Source", 64, [436, 564]),
    ("EventType", 64, [500, 628]),
    ("Event", 64, [564, 692]),
    ("Round", 64, [628, 756]),
    ("Section", 32, [692, 820]),
    ("Board", 32, [724, 852]),
    ("Date", 64, [756, 884]),
    ("Site", 64, [820, 948]),
    ("TimeControl", 64, [884, 1012]),
    ("Red", 64, [948, 1076]),
    ("RedTeam", 64, [1012, 1140]),
    ("RedTime", 64, [1076, 1204]),
    ("RedElo", 32, [1140, 1268]),
    ("Black", 64, [1172, 1300]),
    ("BlackTeam", 64, [1236, 1364]),
    ("BlackTime", 64, [1300, 1428]),
    ("BlackElo", 32, [1364, 1492]),
    ("Referee", 64, [0, 1524]),
    ("Recorder", 64, [0, 1588]),
    ("Annotator", 64, [1396, 1652]),
    ("AnnotatorAddress", 64, [1460, 1716]),
    ("Author", 64, [1524, 1780]),
    ("AuthorAddress", 64, [1588, 1844]),
    ("Created", 40, [1652, 1908]),
    ("Modified", 40, [1716, 1972]),
    ("Speed", 32, [1788, 2044]),
    ("Termination", 32, [1824, 2080]),
];

pub(super) fn read(bytes: &[u8], _: Reading, found: GameSink<'_>) {
    found(game(bytes), ENCODING);
}

pub(super) fn game(bytes: &[u8]) -> Finding {
    let version = match bytes.get(19) {
        Some(&version @ (1 | 2)) => usize::from(version),
        Some(&other) => {
            return Finding::Rejected(Problem::new(Unsupported::CbrVersion(other)));
        }
        None => 1,
    };
    // From the opening code on, both versions have the same fields.
    let tail_at = [1780, 2036][version - 1];
    let Some((tail, mut stream)) = bytes.get(tail_at..).and_then(|rest| rest.split_at_checked(178))
    else {
        return Finding::Rejected(cut_off(bytes));
    };

    let mut game = Nodes::new();
    for (name, size, offsets) in FIELDS {
        if let offset @ 1.. = offsets[version - 1] {
            game.tags.push_filled(name, &wide_text(&bytes[offset..][..size]));
        }
    }
    game.tags.push_filled("ECCO", &String::from_utf8_lossy(before_zero(&tail[..4])));
    game.result = numbered_result(tail[40].into());
    game.start.turn = if tail[76] == 2 { Side::Black } else { Side::Red };
    game.start.move_number = u32::from(u16::from_le_bytes([tail[80], tail[81]])).clamp(1, 9_999);
    let pieces = (0..).zip(&tail[84..174]).filter_map(|(at, &code)| {
        let role = Role::from_letter(*b".RNBAKCP".get(usize::from(code & 15))?)?;
        let side = *Side::ALL.get(usize::from(code >> 4).checked_sub(1)?)?;
        Some((square_at_row(at % 9, at / 9)?, role.of(side)))
    });
    game.start.board = pieces.collect();

    let square = |byte: u8| match version {
        1 => square_at_row(byte / 16, byte % 16),
        _ => square_at_row(byte % 9, byte / 9),
    };
    game.read_stream(|| {
        let &[flags, _, origin, destination] = stream.split_off(..4)? else { return None };
        let comment =
            if flags & 4 != 0 { wide_text(take_counted(&mut stream)?) } else { String::new() };
        let played = move_between(square(origin), square(destination));
        Some(Flagged { played, comment, has_child: flags & 1 == 0, has_sibling: flags & 2 != 0 })
    });
    game.finish()
}
