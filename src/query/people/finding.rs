//! Whom a name finds.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::People;
use super::resolve::{Lists, resolve_some};
use super::spellings::{SegmentSpellings, Spellings};
use crate::error::Result;
use crate::filters::Filters;
use crate::record::name::{LikelyKey, Name, NameMatch, letter_pairs};
use crate::record::{NameQuery, fold};
use crate::store::{Database, Snapshot};

/// How many names are given as a hint.
const HINTS: usize = 3;

/// Whether a spelling has a whole name, or a shorter or fuller form of it.
fn is_like(query: &NameQuery, spellings: &Spellings, number: u32) -> bool {
    let hashes = spellings.hashes(number);
    query.whole_name().is_some_and(|whole| {
        let is_near = hashes.letters == whole.letters_hash()
            || whole.possible_surname_hashes().any(|hash| hash == hashes.surname);
        is_near && {
            let name = Name::new(spellings.get(number).text);
            name.is_form_of(whole) || whole.is_form_of(&name)
        }
    })
}

impl People {
    /// Enough of the people to say whom each of some names finds.
    pub(in crate::query) fn named(snapshot: &Snapshot, queries: &[&NameQuery]) -> Result<People> {
        let (segments, aliases) = (snapshot.segments()?, snapshot.aliases()?);
        let mut segments: Vec<_> =
            segments.par_iter().map(SegmentSpellings::read).collect::<Result<_>>()?;
        let mut parts =
            Vec::from_iter(queries.iter().copied().filter(|query| query.whole_name().is_none()));
        let mut spellings = Spellings::default();
        loop {
            if !parts.is_empty() {
                let may_pass = |pairs| parts.iter().any(|query| query.may_be_part_of(pairs));
                let passes = |text: &str| parts.iter().any(|query| query.find_in(text).is_some());
                spellings
                    .gather(&mut segments, |segment| segment.places_spelt(may_pass, passes))?;
            }
            let (mut lists, with_parts) = (Lists::default(), spellings.numbers().end);
            let wholes = || queries.iter().filter_map(|query| query.whole_name());
            wholes().for_each(|name| lists.add_name(name));
            let chosen: HashSet<&str> = wholes().filter_map(|name| aliases.person(name)).collect();
            let is_asked = |spellings: &Spellings, number: u32| {
                let is_chosen = || {
                    aliases
                        .person(&Name::new(spellings.get(number).text))
                        .is_some_and(|name| chosen.contains(name))
                };
                number < with_parts
                    || queries.iter().any(|query| is_like(query, spellings, number))
                    || !chosen.is_empty() && is_chosen()
            };
            let resolution =
                resolve_some(&mut segments, &mut spellings, lists, &aliases, is_asked)?;
            let people = People::new(spellings, resolution, aliases.clone(), snapshot.commits()?);
            // A whole name that nobody has may yet be a part, as a surname of two words is.
            let is_unknown = |query: &&NameQuery| {
                !parts.contains(query) && people.with_whole_name(query).is_empty()
            };
            let unknown = Vec::from_iter(queries.iter().copied().filter(is_unknown));
            if unknown.is_empty() {
                return Ok(people);
            }
            parts.extend(unknown);
            spellings = people.spellings;
        }
    }

    /// The people who have a whole name. If no record spells it so, they are those whose name is a
    /// shorter or a fuller form of it.
    fn with_whole_name(&self, query: &NameQuery) -> Vec<u32> {
        let Some(whole) = query.whole_name() else { return Vec::new() };
        let like = self
            .spellings
            .numbers()
            .into_par_iter()
            .with_min_len(4096)
            .filter(|&number| is_like(query, &self.spellings, number));
        let like: Vec<(u32, Name)> =
            like.map(|number| (number, Name::new(self.spellings.get(number).text))).collect();
        let people_with = |is_wanted: &dyn Fn(u32, &Name) -> bool| {
            let wanted = like.iter().filter(|(number, name)| is_wanted(*number, name));
            Vec::from_iter(wanted.filter_map(|&(number, _)| self.person_of(number)))
        };
        let mut people = people_with(&|_, name| name.key() == whole.key());
        if people.is_empty()
            && let Some(chosen) = self.aliases.person(whole)
        {
            people.extend(
                self.chosen_names
                    .iter()
                    .filter(|(_, name)| *name == chosen)
                    .map(|(&person, _)| person),
            );
        }
        if people.is_empty() && whole.key().is_ascii() {
            people = people_with(&|_, name| query.has_words_of(name));
        }
        if people.is_empty() {
            let is_apart = |name: &Name| self.aliases.is_apart(name.key());
            people = people_with(&|number, name| {
                !is_apart(name) && (whole.is_form_of(name) || self.is_main_spelling(number))
            });
        }
        people.retain(|&person| query.allows_id(self.fide_id(person)));
        people
    }

    /// The spellings that a name finds, in order.
    pub(in crate::query) fn spellings_found_by(&self, query: &NameQuery) -> Vec<u32> {
        let (mut people, mut spellings) = (self.with_whole_name(query), Vec::new());
        if people.is_empty() {
            let with_part = |number: u32| {
                let spelling = self.spellings.get(number);
                let is_possible = query.allows_id(spelling.fide_id)
                    && query.may_be_part_of(letter_pairs(spelling.text));
                Some((number, is_possible.then(|| query.find_in(spelling.text))??))
            };
            let found: Vec<(u32, NameMatch)> = self
                .spellings
                .numbers()
                .into_par_iter()
                .with_min_len(4096)
                .filter_map(with_part)
                .collect();
            for (number, found) in found {
                spellings.push(number);
                people.extend(self.person_of(number).filter(|_| found == NameMatch::Person));
            }
        }
        people.sort_unstable();
        people.dedup();
        spellings.extend(people.into_iter().flat_map(|person| self.spellings_of(person)));
        spellings.sort_unstable();
        spellings.dedup();
        spellings
    }
}

impl Database {
    /// Each name in some filters that finds nobody, with a few names that resemble it, the likeliest first.
    pub(crate) fn unknown_names(&self, filters: &Filters) -> Result<Vec<(String, Vec<String>)>> {
        let names = Vec::from_iter(
            [&filters.player, &filters.opponent, &filters.red, &filters.black]
                .into_iter()
                .flatten(),
        );
        if names.is_empty() {
            return Ok(Vec::new());
        }
        self.read(|snapshot| {
            let named = People::named(&snapshot, &names)?;
            let unknown = Vec::from_iter(
                names.iter().filter(|name| named.spellings_found_by(name).is_empty()),
            );
            let Some(people) = (!unknown.is_empty()).then(|| People::all(&snapshot)).transpose()?
            else {
                return Ok(Vec::new());
            };
            Ok(unknown
                .into_iter()
                .map(|name| (name.text().to_owned(), people.nearest(name)))
                .collect())
        })
    }
}

impl People {
    /// Each two people of whom one has a name that is likely to stand for just the other's, in
    /// order. With them comes that one.
    pub(in crate::query) fn likely_pairs(&self) -> HashMap<[u32; 2], u32> {
        let name_of = |person| Name::new(self.main_spelling(person).text);
        let mut by_key: Vec<(Box<str>, u32)> = (0..self.len() as u32)
            .into_par_iter()
            .map(|person| (name_of(person).key().into(), person))
            .collect();
        by_key.par_sort_unstable();
        let pair_of = |&(_, person): &(Box<str>, u32)| {
            let name = name_of(person);
            let (start, is_whole) = match name.likely_meaning(self.main_spelling(person).text)? {
                LikelyKey::Whole(key) => (key, true),
                LikelyKey::Beginning(key) => (key, false),
            };
            let later = by_key[by_key.partition_point(|(key, _)| **key < *start)..].iter();
            let mut fitting = later
                .take_while(|(key, _)| key.starts_with(start))
                .filter(|(key, _)| (**key == *start) == is_whole);
            let other = fitting.next().filter(|_| fitting.next().is_none())?.1;
            Some(([person.min(other), person.max(other)], person))
        };
        by_key.par_iter().filter_map(pair_of).collect::<Vec<_>>().into_iter().collect()
    }

    fn nearest(&self, name: &NameQuery) -> Vec<String> {
        let words = |text: &str| fold(Name::new(text).key());
        let wanted = words(name.text());
        // One wrong character is a third of a Chinese name, but says little in a Latin one.
        let tolerance = if wanted.is_ascii() { 1 + wanted.len() / 5 } else { 1 };
        let with_distance = |number: u32| {
            let own = words(self.spellings.get(number).text);
            let parts = own.split(' ').filter(|_| !wanted.contains(' ')).chain([own.as_str()]);
            let distance = parts.map(|part| strsim::osa_distance(part, &wanted)).min()?;
            (distance <= tolerance).then_some((
                distance,
                std::cmp::Reverse(self.spellings.records(number)),
                self.person_of(number)?,
            ))
        };
        let mut near: Vec<_> =
            self.spellings.numbers().into_par_iter().filter_map(with_distance).collect();
        near.sort_unstable();
        let mut listed = HashSet::default();
        let near = near.into_iter().filter(|&(.., person)| listed.insert(person));
        near.take(HINTS).map(|(.., person)| self.name(person)).collect()
    }
}
