//! Reads CBL, CCBridge's library of games. Versions 2 and 3 have nothing in common but the
//! extension.

use std::io::Read;

use super::bytes::{CodePage, cut_off, take_counted, take_u32, u32_at};
use super::cbr;
use super::nodes::{GameSink, Nodes, ROOT, move_between, numbered_result, square_at_row};
use crate::format::finding::{Finding, Reading};
use crate::format::limits;
use crate::record::{Problem, ProblemKind};
use crate::rules::Side;

const DIRECTORY_AT: usize = 66_624;
const ENTRY: usize = 276;
const BLOCK: usize = 4096;
/// An entry's flags when it is in use, not deleted, and a game.
const LIVE_GAME: u8 = 7;

/// CCBridge 3: a directory, then CBR records in blocks. Only the directory shows what is deleted.
pub(super) fn read_new(bytes: &[u8], _: Reading, found: GameSink<'_>) {
    let directory = u32_at(bytes, 60)
        .and_then(|entries| bytes.get(DIRECTORY_AT..)?.get(..entries.checked_mul(ENTRY)?));
    let Some(directory) = directory else {
        return found(Finding::Problem(cut_off(bytes)), "");
    };
    let mut blocks = &bytes[DIRECTORY_AT + directory.len()..];
    let mut lost = 0;
    for entry in directory.as_chunks::<ENTRY>().0 {
        let [size, used] = [8, 12].map(|offset| u32_at(entry, offset).unwrap_or(0));
        let (data, rest) = blocks.split_at(size.saturating_mul(BLOCK).min(blocks.len()));
        blocks = rest;
        if entry[0] & LIVE_GAME != LIVE_GAME {
            continue;
        }
        if data.starts_with(cbr::SIGNATURE) {
            found(cbr::game(&data[..used.min(data.len())]), cbr::ENCODING);
        } else if blocks.is_empty() {
            lost += 1;
        } else {
            found(Finding::Rejected(Problem::new(ProblemKind::BadEntry)), "");
        }
    }
    if lost > 0 {
        found(Finding::Problem(Problem::new(ProblemKind::GamesMissing(lost))), "");
    }
}

/// CCBridge 2: one zlib stream of games, in which each text follows its length.
pub(super) fn read_old(bytes: &[u8], reading: Reading, found: GameSink<'_>) {
    let mut unpacked = Vec::new();
    let mut body = bytes.get(20..).unwrap_or_default();
    if u32_at(bytes, 12) != Some(0) {
        let limit = u32_at(bytes, 16).unwrap_or(0).min(limits::WHOLE_FILE_BYTES);
        // What unpacks before an error is kept, and the games that are missing are counted below.
        let _ = flate2::read::ZlibDecoder::new(body).take(limit as u64).read_to_end(&mut unpacked);
        body = &unpacked;
    }
    let Some(count) = take_preamble(&mut body) else {
        return found(Finding::Problem(cut_off(bytes)), "");
    };
    for read in 0..count {
        let Some(record) =
            u32_at(body, 0).filter(|&size| size >= 4).and_then(|size| body.split_off(..size))
        else {
            let missing = ProblemKind::GamesMissing((count - read).into());
            return found(Finding::Problem(Problem::new(missing)), "");
        };
        match CodePage::settle(reading, |page| old_game(&record[4..], page)) {
            (Some(game), encoding) => found(game.finish(), encoding),
            (None, _) => found(Finding::Rejected(Problem::new(ProblemKind::BadEntry)), ""),
        }
    }
}

/// Passes over the library's own texts, and gives its number of games.
fn take_preamble(body: &mut &[u8]) -> Option<u32> {
    for _ in 0..5 {
        take_counted(body)?;
    }
    body.split_off(..38)?;
    let count = take_u32(body)?;
    take_counted(body).map(|_| count)
}

/// Takes a counted text for each of these tags.
fn take_tags(
    game: &mut Nodes,
    rest: &mut &[u8],
    page: &mut CodePage,
    names: &[&str],
) -> Option<()> {
    for name in names {
        game.tags.push_filled(name, &page.field(take_counted(rest)?));
    }
    Some(())
}

fn comment(bytes: &[u8], page: &mut CodePage) -> String {
    page.field(bytes).replace("||", "\n")
}

fn old_game(mut record: &[u8], page: &mut CodePage) -> Option<Nodes> {
    let rest = &mut record;
    let mut game = Nodes::new();
    let slots = rest.split_off(..32)?.iter();
    game.set_slots(
        slots.map(|&byte| square_at_row((byte / 16).checked_sub(1)?, (byte % 16).checked_sub(1)?)),
    );
    let _kind = take_u32(rest)?;
    take_tags(&mut game, rest, page, &["Event"])?;
    game.start.move_number = take_u32(rest)?.clamp(1, 9_999);
    take_tags(
        &mut game,
        rest,
        page,
        &["Title", "Source", "Remark", "Site", "Date", "Red", "Black"],
    )?;
    game.result = numbered_result(take_u32(rest)? as usize);
    take_tags(
        &mut game,
        rest,
        page,
        &["Annotator", "AnnotatorAddress", "Author", "AuthorAddress"],
    )?;
    game.nodes[ROOT].comment = comment(take_counted(rest)?, page);
    game.start.turn = if *rest.split_off_first()? == 0 { Side::Black } else { Side::Red };
    for name in ["Created", "Modified"] {
        game.tags.push_filled(name, &page.field(rest.split_off(..19)?));
    }

    let count = take_u32(rest)? as usize;
    let moves = rest.split_off(..count.checked_mul(6)?)?.as_chunks::<6>().0;
    let mut comments = rest.split(|&byte| byte == b'\n');
    let square = |byte: u8| square_at_row(byte / 16, byte % 16);
    // The latest node at each ply.
    let mut path = vec![ROOT];
    for &[low, high, origin, destination, ..] in moves {
        let ply = usize::from(u16::from_le_bytes([low, high]));
        if !(1..=path.len()).contains(&ply) {
            game.fault(ProblemKind::LooseVariation);
            break;
        }
        path.truncate(ply);
        let played = move_between(square(origin), square(destination));
        path.push(game.add(
            path[ply - 1],
            played,
            comment(comments.next().unwrap_or_default(), page),
        ));
    }
    Some(game)
}
