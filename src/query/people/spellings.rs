//! Gathers the spellings of all segments into people. All of a person's have the same surname, so
//! each batch of surnames is worked out on its own.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Player;
use super::short_forms::fullest_forms;
use crate::error::Result;
use crate::index::{Dictionary, Segment};
use crate::record::name::{Aliases, Name};

/// So many fit in the processor's cache.
const PLACES_IN_BATCH: usize = 4096;
const BATCHES_AT_ONCE: usize = 64;

/// Tells the hashes of the surnames that are wanted.
pub(super) type Wanted<'a> = &'a (dyn Fn(u32) -> bool + Sync);

/// A spelling in one segment's dictionary.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub place: u32,
    surname: u32,
    pub records: u32,
}

/// A spelling, and how many records have it.
struct Spelling<'a> {
    text: &'a str,
    records: u64,
    name: Name,
}

/// The texts at some places of a dictionary, in their order. The whole dictionaries of all
/// segments would take several times the memory.
struct Excerpt {
    texts: String,
    /// Where each starts, and where the last ends.
    bounds: Vec<u32>,
}

impl Excerpt {
    fn of(segment: &Segment<'_>, places: &[Place]) -> Result<Excerpt> {
        let segment = segment.reopened();
        let all = segment.texts(Dictionary::Players)?;
        let (mut texts, mut bounds) = (String::new(), vec![0]);
        bounds.extend(places.iter().map(|one| {
            texts.push_str(all.get(one.place));
            texts.len() as u32
        }));
        texts.shrink_to_fit();
        Ok(Excerpt { texts, bounds })
    }

    fn get(&self, at: usize) -> &str {
        &self.texts[self.bounds[at] as usize..self.bounds[at + 1] as usize]
    }
}

/// The places of a segment's wanted spellings, in order of their surnames' hashes.
pub(super) fn places(segment: &Segment<'_>, is_wanted: Wanted<'_>) -> Result<Vec<Place>> {
    let all = (0..).zip(segment.surnames()?);
    let mut places: Vec<Place> = all
        .map(|(place, (surname, records))| Place { place, surname, records })
        .filter(|one| one.records > 0 && is_wanted(one.surname))
        .collect();
    places.shrink_to_fit();
    places.sort_unstable_by_key(|one| one.surname);
    Ok(places)
}

/// The people at some places of each segment, with no games yet.
pub(super) fn players(
    segments: &[Segment<'_>],
    places: &[Vec<Place>],
    aliases: &Aliases,
) -> Result<Vec<Player>> {
    let batches = places.iter().map(Vec::len).sum::<usize>().div_ceil(PLACES_IN_BATCH) as u64;
    let used = segments.par_iter().zip(places).filter(|(_, places)| !places.is_empty());
    let used = used.map(|(segment, places)| Ok((places, Excerpt::of(segment, places)?)));
    let used: Vec<_> = used.collect::<Result<_>>()?;
    let of_batch = |&batch: &u64| {
        let mut records: HashMap<&str, u64> = HashMap::default();
        for (places, texts) in &used {
            let first_of = |batch| {
                places.partition_point(|one| (u64::from(one.surname) * batches) >> 32 < batch)
            };
            for at in first_of(batch)..first_of(batch + 1) {
                *records.entry(texts.get(at)).or_default() += u64::from(places[at].records);
            }
        }
        let read = |(text, records)| Spelling { text, records, name: aliases.resolve(text) };
        let mut spellings: Vec<_> =
            records.into_iter().map(read).filter(|spelling| spelling.name.is_known()).collect();
        spellings.sort_unstable_by_key(|spelling| (Reverse(spelling.records), spelling.text));
        spelt(&spellings, aliases)
    };
    let mut players = Vec::with_capacity(batches as usize * PLACES_IN_BATCH);
    for some in Vec::from_iter(0..batches).chunks(BATCHES_AT_ONCE) {
        players.par_extend(some.par_iter().flat_map_iter(of_batch));
    }
    Ok(players)
}

/// The people whom some spellings stand for. The commonest spelling comes first.
fn spelt(spellings: &[Spelling<'_>], aliases: &Aliases) -> Vec<Player> {
    let (mut by_key, mut commonest) = (HashMap::default(), Vec::new());
    let mut places = Vec::with_capacity(spellings.len());
    for spelling in spellings {
        places.push(*by_key.entry(spelling.name.key()).or_insert_with(|| {
            commonest.push(spelling);
            commonest.len() - 1
        }));
    }
    let mut records = vec![0; commonest.len()];
    for (spelling, &place) in spellings.iter().zip(&places) {
        records[place] += spelling.records;
    }
    let names: Vec<&Name> = commonest.iter().map(|spelling| &spelling.name).collect();
    let fullest = fullest_forms(&names, records, aliases);

    let mut texts = vec![Vec::new(); commonest.len()];
    for (spelling, &place) in spellings.iter().zip(&places) {
        texts[fullest[place]].push(spelling.text);
    }
    let player = |(texts, own): (Vec<&str>, &Spelling<'_>)| {
        let chosen = (!aliases.is_empty()).then(|| aliases.person(&Name::new(own.text))).flatten();
        Player {
            name: own.name.without_team(chosen.unwrap_or(own.text)),
            spellings: texts.iter().map(|&text| text.to_owned()).collect(),
            ..Player::default()
        }
    };
    texts.into_iter().zip(commonest).filter(|(texts, _)| !texts.is_empty()).map(player).collect()
}
