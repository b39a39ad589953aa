//! Works out what the copies of each game agree on, and keeps that until its segments are written.

use foldhash::HashMap;

use super::claim::Claim;
use super::keys::Ranks;
use super::stored::{Patch, Value};
use super::voice::Voice;
use super::{Duplicate, Patches, Seat};
use crate::error::Result;
use crate::index::{Column, Part, Parts, Segment};
use crate::record::GameId;
use crate::record::consensus::Consensus;

/// One of the copies of a game.
pub(super) struct Member<'a> {
    pub claim: Claim<'a>,
    pub seat: Seat,
    /// See [`Verdict::shapers`](super::rule::Verdict::shapers).
    pub is_shaper: bool,
}

/// What is to be stored for some groups, each item with its segment's place.
#[derive(Default)]
pub(super) struct Settled<'a> {
    copies: Vec<(u32, Duplicate, Voice)>,
    patches: Vec<(u32, Patch<'a>)>,
}

impl<'a> Settled<'a> {
    /// Adds all the copies of one game.
    pub fn with(mut self, mut members: Vec<Member<'a>>) -> Settled<'a> {
        members.sort_unstable_by_key(|member| member.claim.standing());
        let lowest = members.iter().map(|member| member.claim.id).min().unwrap_or_default();
        let copies: Vec<_> = members.iter().map(|member| member.claim.testimony).collect();
        let consensus = Consensus::of(&copies);
        let voices = Voice::of_all(&members, &copies, &consensus);
        for (standing, Member { claim, seat, .. }) in members.iter().enumerate() {
            let voice = voices.as_ref().map_or(Voice::Witness, |voices| voices[standing]);
            self.add(claim, *seat, (lowest, standing, voice), &consensus);
        }
        self
    }

    /// Adds one copy, with its place among the others.
    pub fn add(
        &mut self,
        claim: &Claim<'a>,
        Seat { segment, rank }: Seat,
        (group, standing, voice): (GameId, usize, Voice),
        consensus: &Consensus<'a>,
    ) {
        let standing = standing.try_into().unwrap_or(u16::MAX);
        self.copies.push((segment, Duplicate { rank, standing, group }, voice));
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
}

/// What all passes have settled, by segment, in few bytes.
pub(super) struct Outcome {
    copies: Vec<Vec<Duplicate>>,
    /// One for each of the `copies`.
    voices: Vec<Vec<Voice>>,
    /// The number of a text is its place in `texts`.
    patches: Vec<Vec<(Column, u16, u32)>>,
    texts: Vec<Box<str>>,
}

impl Outcome {
    pub fn new(segments: usize) -> Outcome {
        Outcome {
            copies: vec![Vec::new(); segments],
            voices: vec![Vec::new(); segments],
            patches: vec![Vec::new(); segments],
            texts: Vec::new(),
        }
    }

    pub fn add(&mut self, settled: Vec<Settled<'_>>) {
        let mut places: HashMap<&str, u32> = HashMap::default();
        for Settled { copies, patches } in settled {
            for (segment, copy, voice) in copies {
                self.copies[segment as usize].push(copy);
                self.voices[segment as usize].push(voice);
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
        (self.copies[segment], self.voices[segment], self.patches[segment]) = Default::default();
    }

    /// Adds what a segment has stored for the records that took no part, and gives what differs.
    pub fn changed_parts(&self, at: usize, segment: &Segment<'_>, ranks: &Ranks) -> Result<Parts> {
        let mut takes_part = vec![false; 1 << u16::BITS];
        ranks.for_each(|rank| takes_part[usize::from(rank)] = true);
        let mut parts = Parts::new();

        let old_copies = segment.copies()?;
        let mut copies = self.copies[at].clone();
        copies.extend(old_copies.iter().filter(|copy| !takes_part[copy.rank()]));
        copies.sort_by_key(|copy| copy.rank);
        parts.extend((copies != old_copies).then(|| (Part::COPIES, Duplicate::pack(&copies))));

        let stored = Patches::unpack(&segment.part(Part::MERGED)?);
        let stored = stored.ok_or_else(|| segment.damaged())?;
        let patches = self.patches[at].iter().map(|&(column, rank, number)| {
            Patch::new(column, rank, number, |place| &self.texts[place as usize])
        });
        let mut patches: Vec<Patch<'_>> = patches.collect();
        patches.sort_unstable_by_key(Patch::order);
        if stored.among(|rank| takes_part[rank]).ne(patches.iter().copied()) {
            patches.extend(stored.among(|rank| !takes_part[rank]));
            parts.push((Part::MERGED, Patches::pack(&mut patches)));
        }

        let old_voices = Voice::all_in(segment)?;
        let mut voices =
            old_voices.clone().unwrap_or_else(|| vec![Voice::Witness; segment.games()]);
        ranks.for_each(|rank| voices[usize::from(rank)] = Voice::Witness);
        for (copy, &voice) in self.copies[at].iter().zip(&self.voices[at]) {
            voices[copy.rank()] = voice;
        }
        let is_new = old_voices.is_none_or(|old| old != voices);
        parts.extend(is_new.then(|| (Part::VOICES, Voice::pack(&voices))));
        Ok(parts)
    }
}
