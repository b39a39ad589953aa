//! Pairs the items of two lists without comparing each with all.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use arrayvec::ArrayVec;
use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::error::Result;
use crate::record::copies::{LONG_PLIES, Profile};
use crate::record::line::Line;
use crate::record::name::Name;

/// How many items that share a clue are tried for one item of the other list.
const TRIES: usize = 32;

/// Hashes that an item shares with its likely partners, the most telling first. Two items are
/// compared only if they have the same clue at the same place.
pub(super) type PairingHashes = ArrayVec<Option<u64>, 16>;

pub(super) fn clue(value: impl Hash) -> Option<u64> {
    Some(FixedState::default().hash_one(value))
}

/// The clues by which the records of one game find each other.
pub(super) fn clues_of_game(game: &Profile) -> PairingHashes {
    let (line, details) = (Line::new(&game.start, &game.moves), &game.details);
    let (whole, names) = (line.hash(usize::MAX), game.names.each_ref());
    let (date, round) = (details.date.map(|date| date.number()), details.round);
    let surnames =
        Some(names.map(Name::surname_hash)).filter(|_| names.iter().all(|name| name.is_known()));
    PairingHashes::from_iter([
        clue((whole, date, round, details.link, details.title, names.map(Name::key))),
        clue((whole, date, round, details.link)),
        clue((whole, round, surnames)),
        clue((whole, surnames)),
        surnames.and_then(|surnames| clue((surnames, date, round))),
        clue(line.hash(LONG_PLIES as usize)),
        surnames.and_then(clue),
        clue((line.hash(0), details.title)),
    ])
}

/// Whether an item of the first list may have several partners.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sharing {
    OneEach,
    Shared,
}

/// Finds a partner in `offered` for as many of `seeking` as it can, and gives each pair as their
/// places in that order. Among partners that fit equally, the first is taken.
pub(super) fn pair_up(
    offered: &[PairingHashes],
    seeking: &[PairingHashes],
    sharing: Sharing,
    mut fits: impl FnMut(usize, usize) -> Result<bool>,
) -> Result<Vec<(usize, usize)>> {
    let (mut is_taken, mut is_paired) = (vec![false; offered.len()], vec![false; seeking.len()]);
    let mut pairs = Vec::new();
    for place in 0..seeking.iter().map(PairingHashes::len).max().unwrap_or(0) {
        let clue_of = |clues: &PairingHashes| clues.get(place).copied().flatten();
        let mut by_clue: HashMap<u64, VecDeque<usize>> = HashMap::default();
        for (one, clues) in offered.iter().enumerate().filter(|&(one, _)| !is_taken[one]) {
            if let Some(clue) = clue_of(clues) {
                by_clue.entry(clue).or_default().push_back(one);
            }
        }
        for (other, clues) in seeking.iter().enumerate() {
            let clue = clue_of(clues).filter(|_| !is_paired[other]);
            let Some(queue) = clue.and_then(|clue| by_clue.get_mut(&clue)) else { continue };
            for at in 0..queue.len().min(TRIES) {
                if fits(queue[at], other)? {
                    pairs.push((queue[at], other));
                    is_paired[other] = true;
                    if sharing == Sharing::OneEach {
                        is_taken[queue[at]] = true;
                        queue.remove(at);
                    }
                    break;
                }
            }
        }
    }
    Ok(pairs)
}
