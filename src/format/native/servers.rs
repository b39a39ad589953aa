//! Reads the formats of game servers, MXQ and CHE, and recognises CHN and CCM. Each holds one game
//! from the usual start, with no variations.

use super::bytes::{CodePage, u32_at};
use super::nodes::{GameSink, Nodes, ROOT, move_between};
use crate::format::finding::Reading;
use crate::record::{Outcome, ProblemKind, simplify};
use crate::rules::Game;

pub(super) fn is_chn(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GL")
        && u32_at(bytes, 364).is_some_and(|moves| bytes.len() as u64 == 508 + 36 * moves as u64)
}

pub(super) fn is_ccm(bytes: &[u8]) -> bool {
    u32_at(bytes, 8).is_some_and(|moves| moves > 0 && bytes.len() as u64 == 12 + 9 * moves as u64)
}

/// MXQ's texts, each after its length byte.
fn counted_texts(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = *bytes.split_off_first()?;
        bytes.split_off(..usize::from(length))
    })
}

pub(super) fn is_mxq(bytes: &[u8]) -> bool {
    // The site's name is short, so its length is no printable character.
    bytes.first().is_some_and(|&length| length < b'0')
        && counted_texts(bytes).nth(11) == Some(b"Moves")
}

/// MoveSky's format.
pub(super) fn read_mxq(bytes: &[u8], reading: Reading, found: GameSink<'_>) {
    let (head, encoding) = CodePage::settle(reading, |page| {
        counted_texts(bytes).take(12).map(|text| page.field(text)).collect::<Vec<String>>()
    });
    let mut texts = counted_texts(bytes).skip(head.len());
    let mut game = Nodes::new();
    let parts: Vec<&str> = head[2].split('-').collect();
    let verdict = parts.iter().enumerate().find_map(|(at, part)| {
        match part.chars().map(simplify).collect::<String>().as_str() {
            "胜" => Some((at, Outcome::RedWon)),
            "负" => Some((at, Outcome::BlackWon)),
            "和" => Some((at, Outcome::Draw)),
            _ => None,
        }
    });
    match verdict {
        Some((at, result)) => {
            game.result = result;
            game.tags.push_filled("Red", &parts[..at].join("-"));
            game.tags.push_filled("Black", &parts[at + 1..].join("-"));
        }
        None => game.tags.push_filled("Title", &head[2]),
    }
    for (name, at) in
        [("Site", 0), ("Date", 1), ("RedElo", 3), ("BlackElo", 4), ("Termination", 10)]
    {
        game.tags.push_filled(name, &head[at]);
    }
    game.tags.push_filled("TimeControl", &head[5..8].join(" "));

    let square =
        |file: u8, rank: u8| Game::Xiangqi.square(file.checked_sub(b'0')?, rank.checked_sub(b'A')?);
    let mut last = ROOT;
    loop {
        let played = match texts.next() {
            Some(b"Ends") => break,
            Some(&[file, rank, b'-', to_file, to_rank]) => {
                move_between(square(file, rank), square(to_file, to_rank))
            }
            Some(_) => None,
            None => break game.fault(ProblemKind::StopsAfterMoves(last as u64)),
        };
        last = game.add(last, played, String::new());
    }
    found(game.finish(), encoding);
}

fn integers(bytes: &[u8]) -> impl Iterator<Item = Option<usize>> {
    let words = bytes
        .split(|&byte| byte.is_ascii_whitespace() || byte == 0)
        .filter(|word| !word.is_empty());
    words.map(|word| str::from_utf8(word).ok()?.parse().ok())
}

/// Two integers, then ten for each move, of which the ninth counts the moves.
pub(super) fn is_che(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(128)];
    let first: Option<Vec<usize>> = integers(head).take(12).collect();
    first.is_some_and(|first| first.len() == 12 && first[3] == 32 && first[10] == 1)
}

/// QQ's format.
pub(super) fn read_che(bytes: &[u8], _: Reading, found: GameSink<'_>) {
    let numbers: Vec<usize> = integers(bytes).map_while(|number| number).collect();
    let moves = numbers[2..].as_chunks::<10>().0;
    let is_turned = moves[0][3] > 4;
    let square = |rank: usize, file: usize| {
        let (rank, file) = if is_turned {
            (9usize.checked_sub(rank)?, 8usize.checked_sub(file)?)
        } else {
            (rank, file)
        };
        Game::Xiangqi.square(file.try_into().ok()?, rank.try_into().ok()?)
    };
    let mut game = Nodes::new();
    let mut last = ROOT;
    for fields in moves.iter().take(numbers[1]) {
        last = game.add(
            last,
            move_between(square(fields[3], fields[4]), square(fields[5], fields[6])),
            String::new(),
        );
    }
    if moves.len() < numbers[1] {
        game.fault(ProblemKind::StopsAfterMoves(moves.len() as u64));
    }
    found(game.finish(), "UTF-8");
}
