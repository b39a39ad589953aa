//! Works out what the copies of each game agree on, and keeps that until its segments are written.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::claim::Claim;
use super::keys::Ranks;
use super::stored::{Patch, Value};
use super::{Duplicate, Patches, Seat};
use crate::error::Result;
use crate::index::{Column, Flags, Part, Parts, Segment};
use crate::record::consensus::Consensus;

/// What is to be stored for some groups, each item with its segment's place.
#[derive(Default)]
pub(super) struct Settled<'a> {
    copies: Vec<(u32, Duplicate)>,
    patches: Vec<(u32, Patch<'a>)>,
}

impl<'a> Settled<'a> {
    pub fn with(mut self, mut claims: Vec<(Claim<'a>, Seat)>) -> Settled<'a> {
        claims.sort_unstable_by_key(|(claim, _)| {
            (
                Reverse(claim.plies),
                claim.flags.has(Flags::DAMAGED),
                Reverse(claim.notes_size),
                claim.id,
            )
        });
        let lowest = claims.iter().map(|(claim, _)| claim.id).min().unwrap_or_default();
        let consensus =
            Consensus::of(&claims.iter().map(|(claim, _)| claim.testimony).collect::<Vec<_>>());

        for (standing, (claim, Seat { segment, rank })) in claims.into_iter().enumerate() {
            let standing = standing.try_into().unwrap_or(u16::MAX);
            self.copies.push((segment, Duplicate { rank, standing, group: lowest }));
            let (own, merged) = (claim.testimony.facts, consensus.apply(&claim.testimony));
            let text = |text: Option<&'a str>| Value::Text(text.unwrap_or_default());
            let rating = |side: usize| Value::Number(merged.ratings[side].map_or(0, u32::from));
            let differences = [
                (
                    own.result != merged.result,
                    Column::Flags,
                    Value::Number(claim.flags.with_result(merged.result).0),
                ),
                (
                    own.date != merged.date,
                    Column::Date,
                    Value::Number(merged.date.map_or(0, |date| date.number())),
                ),
                (own.ratings[0] != merged.ratings[0], Column::RedRating, rating(0)),
                (own.ratings[1] != merged.ratings[1], Column::BlackRating, rating(1)),
                (own.players[0] != merged.players[0], Column::Red, text(merged.players[0])),
                (own.players[1] != merged.players[1], Column::Black, text(merged.players[1])),
                (own.event != merged.event, Column::Event, text(merged.event)),
                (own.site != merged.site, Column::Site, text(merged.site)),
            ];
            for (_, column, value) in differences.into_iter().filter(|(differs, ..)| *differs) {
                self.patches.push((segment, Patch { column, rank, value }));
            }
        }
        self
    }
}

/// What all passes have settled, by segment, in few bytes.
pub(super) struct Outcome {
    copies: Vec<Vec<Duplicate>>,
    /// The number of a text is its place in `texts`.
    patches: Vec<Vec<(Column, u16, u32)>>,
    texts: Vec<Box<str>>,
}

impl Outcome {
    pub fn new(segments: usize) -> Outcome {
        Outcome {
            copies: vec![Vec::new(); segments],
            patches: vec![Vec::new(); segments],
            texts: Vec::new(),
        }
    }

    pub fn add(&mut self, settled: Vec<Settled<'_>>) {
        let mut places: HashMap<&str, u32> = HashMap::default();
        for Settled { copies, patches } in settled {
            for (segment, copy) in copies {
                self.copies[segment as usize].push(copy);
            }
            for (segment, Patch { column, rank, value }) in patches {
                let number = match value {
                    Value::Number(number) => number,
                    Value::Text(text) => *places.entry(text).or_insert_with(|| {
                        self.texts.push(text.into());
                        self.texts.len() as u32 - 1
                    }),
                };
                self.patches[segment as usize].push((column, rank, number));
            }
        }
    }

    pub fn forget(&mut self, segment: usize) {
        (self.copies[segment], self.patches[segment]) = Default::default();
    }

    /// Adds what a segment has stored for the records that took no part, and gives what differs.
    pub fn changed_parts(&self, at: usize, segment: &Segment<'_>, ranks: &Ranks) -> Result<Parts> {
        let (old_copies, old_patches) = (segment.part(Part::COPIES)?, segment.part(Part::MERGED)?);
        let mut copies: Vec<_> =
            Duplicate::unpack(&old_copies).filter(|copy| !ranks.contains(copy.rank)).collect();
        copies.extend(&self.copies[at]);
        copies.sort_unstable_by_key(|copy| copy.rank);
        let stored = Patches::unpack(&old_patches).ok_or_else(|| segment.damaged())?;
        let new = self.patches[at].iter().map(|&(column, rank, number)| {
            Patch::new(column, rank, number, |place| &self.texts[place as usize])
        });
        let mut patches: Vec<Patch<'_>> =
            stored.iter().filter(|patch| !ranks.contains(patch.rank)).chain(new).collect();
        let parts = [
            (Part::MERGED, Patches::pack(&mut patches), &old_patches),
            (Part::COPIES, Duplicate::pack(&copies), &old_copies),
        ];
        let changed = parts.into_iter().filter(|(_, new, old)| new != *old);
        Ok(changed.map(|(part, new, _)| (part, new)).collect())
    }
}
