//! A number for each person, which tells people apart in a fraction of the memory that they take.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::People;
use crate::error::Result;
use crate::index::{Dictionary, Segment};
use crate::store::Snapshot;

/// Each segment, with the person at each place of its dictionary of players.
pub(in crate::query) struct Census<'a>(pub Vec<(Segment<'a>, Vec<u32>)>);

impl Census<'_> {
    /// In place of a person. An `Option` would double the size of millions.
    pub const NOBODY: u32 = u32::MAX;

    pub fn take(snapshot: &Snapshot) -> Result<Census<'_>> {
        let segments = snapshot.segments()?.into_iter();
        let (mut census, mut before) = (Vec::from_iter(segments.map(|one| (one, Vec::new()))), 0);
        for people in People::in_rounds(snapshot, false)? {
            let people = people?;
            census.par_iter_mut().try_for_each(|(segment, persons)| {
                let segment = segment.reopened();
                let texts = segment.texts(Dictionary::Players)?;
                persons.resize(texts.places(), Census::NOBODY);
                for (place, person) in (0..).zip(persons) {
                    *person = people.person(texts.get(place)).map_or(*person, |own| before + own);
                }
                Result::<()>::Ok(())
            })?;
            before += people.players.len() as u32;
        }
        Ok(Census(census))
    }

    /// One spelling of each of some people.
    pub fn spellings(&self, mut wanted: HashSet<u32>) -> Result<HashMap<u32, String>> {
        let mut spellings = HashMap::default();
        for (segment, persons) in &self.0 {
            let segment = segment.reopened();
            for (place, &person) in (0..).zip(persons).filter(|(_, person)| wanted.remove(person)) {
                spellings.insert(person, segment.texts(Dictionary::Players)?.get(place).to_owned());
            }
        }
        Ok(spellings)
    }
}
