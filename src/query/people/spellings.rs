//! Gathers players' spellings from the dictionaries of the segments.

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::Result;
use crate::index::{Dictionary, Segment, SegmentId, SpellingColumn};
use crate::record::name::Spelling;

/// How many segments' dictionaries are held at once.
pub(in crate::query) const SEGMENTS_AT_ONCE: usize = 32;

/// The numbers by which the spellings of one person find each other.
#[derive(Clone, Copy)]
pub(super) struct Hashes {
    pub surname: u32,
    pub letters: u32,
    pub fide_id: u32,
}

/// Each different spelling once, numbered in the order in which they were found.
#[derive(Clone, Default)]
pub(super) struct Spellings {
    texts: String,
    all: Vec<SpellingEntry>,
    by_hash: HashMap<u64, u32>,
    /// For each segment, places in its dictionary with the spellings that stand there.
    places: HashMap<SegmentId, Vec<(u32, u32)>>,
}

#[derive(Clone, Copy)]
struct SpellingEntry {
    /// Where its text ends.
    end: usize,
    hashes: Hashes,
    records: u32,
}

/// What one segment knows of its spellings without reading them.
pub(super) struct SegmentSpellings<'a> {
    segment: Segment<'a>,
    surnames: Vec<u32>,
    letters: Vec<u32>,
    fide_ids: Vec<u32>,
    is_gathered: Vec<bool>,
}

/// Some spellings of a segment, each with its place, its hashes, its records and its text.
type SpellingSubset = (SegmentId, Vec<(u32, Hashes, u32, Box<str>)>);

impl<'a> SegmentSpellings<'a> {
    pub fn read(segment: &Segment<'a>) -> Result<SegmentSpellings<'a>> {
        let column = |column| segment.spelling_column(column);
        Ok(SegmentSpellings {
            segment: segment.reopened(),
            surnames: column(SpellingColumn::SurnameHash)?,
            letters: column(SpellingColumn::LettersHash)?,
            fide_ids: column(SpellingColumn::FideId)?,
            is_gathered: Vec::new(),
        })
    }

    fn hashes(&self, place: usize) -> Hashes {
        let number = |column: &[u32]| column.get(place).copied().unwrap_or(0);
        Hashes {
            surname: number(&self.surnames),
            letters: number(&self.letters),
            fide_id: number(&self.fide_ids),
        }
    }

    /// The places of the spellings that name somebody and whose hashes are wanted.
    pub fn places_with(&self, is_wanted: impl Fn(Hashes) -> bool) -> Vec<usize> {
        (0..self.surnames.len())
            .filter(|&place| self.surnames[place] != 0 && is_wanted(self.hashes(place)))
            .collect()
    }

    /// The places of the spellings that pass a quick test of their letter pairs, and then one of their text.
    pub fn places_spelt(
        &self,
        may_pass: impl Fn(u64) -> bool,
        passes: impl Fn(&str) -> bool,
    ) -> Result<Vec<usize>> {
        let (segment, pairs) = (self.segment.reopened(), self.segment.letter_pairs()?);
        let mut places = Vec::new();
        for place in (0..pairs.len()).filter(|&place| may_pass(pairs[place])) {
            places.extend(
                passes(segment.texts(Dictionary::Players)?.get(place as u32)).then_some(place),
            );
        }
        Ok(places)
    }

    /// Reads those of some spellings that current records have, and that were not read before.
    fn take(&mut self, mut places: Vec<usize>) -> Result<SpellingSubset> {
        places.retain(|&place| self.is_gathered.get(place) != Some(&true));
        let (segment, mut taken) = (self.segment.reopened(), Vec::with_capacity(places.len()));
        if !places.is_empty() {
            let (texts, records) = (
                segment.texts(Dictionary::Players)?,
                segment.spelling_column(SpellingColumn::Records)?,
            );
            self.is_gathered.resize(texts.places(), false);
            for place in places {
                *self.is_gathered.get_mut(place).ok_or_else(|| segment.damaged())? = true;
                let records = records.get(place).copied().filter(|&records| records > 0);
                taken.extend(records.map(|records| {
                    (place as u32, self.hashes(place), records, texts.get(place as u32).into())
                }));
            }
        }
        Ok((segment.id, taken))
    }
}

fn hash_of(spelling: Spelling<'_>) -> u64 {
    xxh3_64_with_seed(spelling.text.as_bytes(), spelling.fide_id.into())
}

impl Spellings {
    /// Adds the spellings at the places that `choose` gives for each segment.
    pub fn gather(
        &mut self,
        segments: &mut [SegmentSpellings<'_>],
        choose: impl Fn(&SegmentSpellings<'_>) -> Result<Vec<usize>> + Sync,
    ) -> Result<()> {
        for some in segments.chunks_mut(SEGMENTS_AT_ONCE) {
            let excerpts = some.par_iter_mut().map(|segment| segment.take(choose(segment)?));
            for (segment, taken) in excerpts.collect::<Result<Vec<SpellingSubset>>>()? {
                let added = taken.into_iter().map(|(place, hashes, records, text)| {
                    (place, self.add(&text, hashes, records))
                });
                let added: Vec<(u32, u32)> = added.collect();
                if !added.is_empty() {
                    self.places.entry(segment).or_default().extend(added);
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, text: &str, hashes: Hashes, records: u32) -> u32 {
        let next = self.all.len() as u32;
        let number = *self
            .by_hash
            .entry(hash_of(Spelling { text, fide_id: hashes.fide_id }))
            .or_insert(next);
        if number == next {
            self.texts.push_str(text);
            self.all.push(SpellingEntry { end: self.texts.len(), hashes, records: 0 });
        }
        self.all[number as usize].records += records;
        number
    }

    pub fn numbers(&self) -> std::ops::Range<u32> {
        0..self.all.len() as u32
    }

    pub fn get(&self, number: u32) -> Spelling<'_> {
        let start = number.checked_sub(1).map_or(0, |before| self.all[before as usize].end);
        let SpellingEntry { end, hashes, .. } = self.all[number as usize];
        Spelling { text: &self.texts[start..end], fide_id: hashes.fide_id }
    }

    pub fn hashes(&self, number: u32) -> Hashes {
        self.all[number as usize].hashes
    }

    pub fn records(&self, number: u32) -> u32 {
        self.all[number as usize].records
    }

    pub fn number_of(&self, spelling: Spelling<'_>) -> Option<u32> {
        self.by_hash.get(&hash_of(spelling)).copied()
    }

    /// Lets a text that records have only with FIDE ids be looked up without one. The commonest answers.
    pub fn allow_lookups_without_ids(&mut self) {
        let mut with_ids =
            Vec::from_iter(self.numbers().filter(|&number| self.hashes(number).fide_id != 0));
        with_ids.sort_unstable_by_key(|&number| {
            (std::cmp::Reverse(self.records(number)), self.hashes(number).fide_id)
        });
        for number in with_ids {
            let hash = hash_of(Spelling { fide_id: 0, ..self.get(number) });
            self.by_hash.entry(hash).or_insert(number);
        }
    }

    /// Places in a segment's dictionary, with the spellings that stand there.
    pub fn places_in(&self, segment: SegmentId) -> &[(u32, u32)] {
        self.places.get(&segment).map_or(&[], Vec::as_slice)
    }
}
