//! Works out the facts of each game that has copies, and keeps them until its segments are written.

use rayon::prelude::*;

use super::lines::LineCache;
use super::rows::RecordRow;
use super::stored::{Patch, PatchValue};
use super::{Duplicate, Patches};
use crate::error::Result;
use crate::index::{Column, Part, Segment, SegmentParts, Storage};
use crate::record::consensus::{CopyFacts, merged_facts};
use crate::record::copies::overlap::has_same_start;
use crate::record::name::Aliases;
use crate::record::{Fact, FactSet};

/// What each record of a game says, with the facts that an edit of another overrules. Of edits that
/// disagree, the latest stands.
pub(super) fn facts_of_copies<'a>(
    records: &[RecordRow<'a>],
    storage: &dyn Storage,
) -> Result<Vec<CopyFacts<'a>>> {
    let mut copies = Vec::from_iter(records.iter().map(|record| record.facts()));
    let edited = |record: &RecordRow<'_>| FactSet(record.number(Column::Edited) as u8);
    let in_any = FactSet(records.iter().fold(0, |all, record| all | edited(record).0));
    for fact in Fact::ALL.into_iter().filter(|&fact| in_any.has(fact)) {
        let editors =
            Vec::from_iter((0..records.len()).filter(|&at| edited(&records[at]).has(fact)));
        let (mut latest, mut latest_time) = (editors[0], i128::MIN);
        if editors.iter().any(|&at| copies[at].facts.text(fact) != copies[latest].facts.text(fact))
        {
            for &at in &editors {
                let time = storage.edit_time(records[at].id(), fact)?;
                (latest_time, latest) = (latest_time, latest).max((time, at));
            }
        }
        let value = copies[latest].facts.text(fact);
        for copy in copies.iter_mut().filter(|copy| copy.facts.text(fact) != value) {
            copy.overruled = copy.overruled.with(fact);
        }
    }
    Ok(copies)
}

/// See [`Duplicate::repeated_plies`]. `better` has the records before it that have other lines.
fn repeated_plies(
    record: RecordRow<'_>,
    better: &[RecordRow<'_>],
    lines: &mut LineCache<'_>,
) -> Result<u8> {
    let mut most = 0;
    for &other in better.iter().rev().take(Duplicate::MAX_LINES_COMPARED) {
        let [own, theirs] = lines.of([record, other])?;
        if has_same_start(own, theirs) {
            let same = own.1.iter().zip(theirs.1).take_while(|(own, theirs)| own == theirs).count();
            let plies = if same == own.1.len() {
                u8::MAX
            } else {
                same.min(usize::from(u8::MAX - 1)) as u8
            };
            most = most.max(plies);
        }
    }
    Ok(most)
}

/// What is to be stored for some games, each item with its segment's place.
#[derive(Default)]
struct SettledGames<'a> {
    copies: Vec<(u32, Duplicate)>,
    patches: Vec<(u32, Patch<'a>)>,
}

impl<'a> SettledGames<'a> {
    fn add_copies(&mut self, records: &[RecordRow<'_>], storage: &dyn Storage) -> Result<()> {
        let group = records.iter().map(|record| record.id()).min().unwrap_or_default();
        let (mut lines, mut distinct) = (LineCache::new(storage), Vec::<RecordRow<'_>>::new());
        let best = self.copies.len();
        for (standing, &record) in records.iter().enumerate() {
            let mut recent = distinct.iter().rev().take(Duplicate::MAX_LINES_COMPARED);
            let mut plies = u8::MAX;
            if !recent.any(|other| other.line() == record.line()) {
                plies = repeated_plies(record, &distinct, &mut lines)?;
                distinct.push(record);
            }
            let (address, standing) = (record.address(), standing.try_into().unwrap_or(u8::MAX));
            self.copies.push((
                address.segment,
                Duplicate { rank: address.rank, standing, repeated_plies: plies, group },
            ));
        }
        let agreed = self.copies[best + 1..].iter().map(|(_, copy)| copy.repeated_plies).min();
        self.copies[best].1.repeated_plies = agreed.unwrap_or(u8::MAX);
        Ok(())
    }

    /// Adds a game, whose best record comes first.
    fn add(
        &mut self,
        records: &[RecordRow<'a>],
        aliases: &'a Aliases,
        storage: &dyn Storage,
    ) -> Result<()> {
        self.add_copies(records, storage)?;
        let copies = facts_of_copies(records, storage)?;
        let (merged, best) = (merged_facts(&copies), records[0]);
        let (facts, rating) =
            (merged.facts, |side: usize| merged.facts.ratings[side].map_or(0, u32::from));
        let speed =
            records.iter().map(|record| record.number(Column::Speed)).find(|&speed| speed != 0);
        let mut patch = |record: RecordRow<'_>, column, value| {
            let address = record.address();
            self.patches.push((address.segment, Patch { column, rank: address.rank, value }));
        };
        for (&record, copy) in records.iter().zip(&copies) {
            // Else a player would have both colours in one game, and both win and lose it.
            let is_swapped = copy.has_swapped_players(&merged);
            let swapped = Fact::PLAYERS.into_iter().filter(|_| is_swapped);
            let numbers = [
                (Column::Flags, record.flags().with_result(facts.result).0),
                (Column::Date, facts.date.map_or(0, |date| date.number())),
                (Column::RedRating, rating(0)),
                (Column::BlackRating, rating(1)),
                (Column::Speed, speed.unwrap_or(0)),
                (Column::Plies, best.number(Column::Plies)),
                (Column::Opening, best.number(Column::Opening)),
                (Column::Overruled, swapped.fold(copy.overruled, FactSet::with).0.into()),
            ];
            for (column, number) in
                numbers.into_iter().filter(|&(column, number)| number != record.number(column))
            {
                patch(record, column, PatchValue::Number(number));
            }
        }
        let player = |side: usize| aliases.person(merged.names[side]).or(facts.players[side]);
        let own = copies[0].facts;
        let texts = [
            (Column::Red, own.players[0], player(0)),
            (Column::Black, own.players[1], player(1)),
            (Column::Event, own.event, facts.event),
            (Column::Title, own.title, facts.title),
            (Column::Site, own.site, facts.site),
        ];
        for (column, _, text) in texts.into_iter().filter(|(_, own, text)| own != text) {
            patch(best, column, PatchValue::Text(text.unwrap_or_default()));
        }
        Ok(())
    }
}

/// What all passes have settled, by segment, in few bytes.
pub(super) struct Settlement {
    copies: Vec<Vec<Duplicate>>,
    /// The number of a text is its place in `texts`.
    patches: Vec<Vec<(Column, u16, u32)>>,
    texts: Vec<Box<str>>,
}

impl Settlement {
    pub fn new(segments: usize) -> Settlement {
        Settlement {
            copies: vec![Vec::new(); segments],
            patches: vec![Vec::new(); segments],
            texts: Vec::new(),
        }
    }

    pub fn add<'a>(
        &mut self,
        games: &[Vec<RecordRow<'a>>],
        aliases: &'a Aliases,
        storage: &dyn Storage,
    ) -> Result<()> {
        let add = |mut settled: SettledGames<'a>, game: &Vec<RecordRow<'a>>| {
            settled.add(game, aliases, storage).map(|()| settled)
        };
        for SettledGames { copies, patches } in
            games.par_iter().try_fold(SettledGames::default, add).collect::<Result<Vec<_>>>()?
        {
            copies.into_iter().for_each(|(segment, copy)| self.copies[segment as usize].push(copy));
            for (segment, Patch { column, rank, value }) in patches {
                let number = match value {
                    PatchValue::Number(number) => number,
                    PatchValue::Text(text) => {
                        self.texts.push(text.into());
                        self.texts.len() as u32 - 1
                    }
                };
                self.patches[segment as usize].push((column, rank, number));
            }
        }
        Ok(())
    }

    /// Adds what a segment has stored for the records that were not grouped again, and gives the
    /// parts that then differ.
    pub fn changed_parts(
        &self,
        at: usize,
        segment: &Segment<'_>,
        is_regrouped: &[bool],
    ) -> Result<SegmentParts> {
        let mut parts = SegmentParts::new();
        if !is_regrouped.contains(&true) {
            return Ok(parts);
        }
        let (old_copies, mut copies) = (segment.copies()?, self.copies[at].clone());
        copies.extend(old_copies.iter().filter(|copy| !is_regrouped[copy.rank()]));
        copies.sort_unstable_by_key(|copy| copy.rank);
        if copies != old_copies || !segment.is_grouped()? {
            parts.push((Part::Copies, Duplicate::pack(&copies)));
        }

        let (stored, is_regrouped) =
            (segment.stored_patches()?, |rank: usize| is_regrouped.get(rank) != Some(&false));
        let patches = self.patches[at].iter().map(|&(column, rank, number)| {
            Patch::new(column, rank, number, |place| &self.texts[place as usize])
        });
        let mut patches: Vec<Patch<'_>> = patches.collect();
        patches.sort_unstable_by_key(Patch::order);
        if stored.among(is_regrouped).ne(patches.iter().copied()) {
            patches.extend(stored.among(|rank| !is_regrouped(rank)));
            parts.push((Part::MergedFacts, Patches::pack(&mut patches)));
        }
        Ok(parts)
    }
}
