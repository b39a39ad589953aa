//! What each copy adds to the others of its game. Most add nothing, and need not be read again
//! when one more comes.

use strum::VariantArray;

use super::rule::{CERTAIN, NO_REMATCH};
use super::settle::Member;
use crate::error::Result;
use crate::index::{Numbers, Part, Segment};
use crate::record::consensus::{Consensus, Testimony};

/// Fewer copies than this are as quick to group again.
const MANY: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub(super) enum Voice {
    /// It must always be heard.
    #[default]
    Witness,
    /// It says what the copies agree on, and stands for the echoes. A game has one only if all of
    /// its records have the same line.
    Spokesman,
    /// It says the same as the spokesman.
    Echo,
    /// It names other players, and matters only beside a record with one of their surnames.
    Stranger,
}

impl Voice {
    /// That of a copy which comes after the spokesman and brings no fact of its own.
    pub fn of(copy: &Testimony<'_>, consensus: &Consensus<'_>) -> Voice {
        if consensus.is_echoed_by(copy) {
            Voice::Echo
        } else if consensus.has_stranger_in(copy) {
            Voice::Stranger
        } else {
            Voice::Witness
        }
    }

    /// Those of all the copies of a game, which are in the order of their standing.
    pub fn of_all(
        members: &[Member<'_>],
        copies: &[Testimony<'_>],
        consensus: &Consensus<'_>,
    ) -> Option<Vec<Voice>> {
        let line = members.first()?.claim.line;
        if members.len() < MANY || members.iter().any(|member| member.claim.line != line) {
            return None;
        }
        let mut voices: Vec<_> = copies.iter().map(|copy| Voice::of(copy, consensus)).collect();
        let spokesman = voices.iter().position(|&voice| voice == Voice::Echo)?;
        // From `CERTAIN` on no rule is needed, and below `NO_REMATCH` it needs every record.
        let are_shapers_enough = (NO_REMATCH..CERTAIN).contains(&line.plies);
        let shapers = (0..members.len()).filter(|&at| are_shapers_enough && members[at].is_shaper);
        for at in consensus.fillers(copies).chain(shapers) {
            voices[at] = Voice::Witness;
        }
        voices[spokesman] = Voice::Spokesman;
        Some(voices)
    }

    /// The part that holds a segment's voices, by rank.
    pub fn pack(voices: &[Voice]) -> Vec<u8> {
        Numbers::pack(&Vec::from_iter(voices.iter().map(|&voice| voice as u32)))
    }

    /// By rank, unless the segment is new and its records have not been grouped yet.
    pub fn all_in(segment: &Segment<'_>) -> Result<Option<Vec<Voice>>> {
        let unpack = |bytes| {
            let numbers = Numbers::unpack(bytes, segment.games())?;
            let voice = |rank| Voice::VARIANTS.get(numbers.get(rank) as usize).copied();
            (0..segment.games()).map(voice).collect::<Option<_>>()
        };
        let stored = segment.part_if_stored(Part::VOICES)?;
        stored.map(|bytes| unpack(bytes).ok_or_else(|| segment.damaged())).transpose()
    }
}
