//! Works out whose each spelling is, for everybody or for just the people who are asked about.
//!
//! Two spellings are one person's if [`find_pairs`] says so among those with one surname or with the
//! same letters, if they have one FIDE id, or if a user has joined them. Each such decision needs only
//! its own list. A few people can therefore be worked out from a few lists, and come out just as they
//! do when everybody is.

use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::spellings::{Hashes, SegmentSpellings, Spellings};
use crate::error::Result;
use crate::record::name::namesakes::find_pairs;
use crate::record::name::{Aliases, Name};

/// The lists of spellings that have been gathered whole, by the hash that each list shares.
#[derive(Default)]
pub(super) struct Lists {
    pub surnames: HashSet<u32>,
    pub letters: HashSet<u32>,
    fide_ids: HashSet<u32>,
}

impl Lists {
    /// Adds the lists in which a name would stand.
    pub fn add_name(&mut self, name: &Name) {
        self.surnames.extend(name.possible_surname_hashes());
        self.letters.insert(name.letters_hash());
    }

    fn add(&mut self, hashes: Hashes) {
        self.surnames.insert(hashes.surname);
        self.letters.insert(hashes.letters);
        self.fide_ids.extend(Some(hashes.fide_id).filter(|&id| id != 0));
    }

    pub fn has(&self, hashes: Hashes) -> bool {
        self.surnames.contains(&hashes.surname)
            || self.letters.contains(&hashes.letters)
            || self.fide_ids.contains(&hashes.fide_id)
    }

    fn len(&self) -> usize {
        self.surnames.len() + self.letters.len() + self.fide_ids.len()
    }

    /// A quick test that is true for every spelling in these lists, and for few others.
    fn screen(&self) -> impl Fn(Hashes) -> bool + Sync + use<> {
        let mut is_possible = vec![false; 1 << u16::BITS];
        let low_bits = |hash: u32| usize::from((hash >> 1) as u16);
        self.surnames
            .iter()
            .chain(&self.letters)
            .for_each(|&hash| is_possible[low_bits(hash)] = true);
        move |hashes| {
            is_possible[low_bits(hashes.surname)]
                | is_possible[low_bits(hashes.letters)]
                | (hashes.fide_id != 0)
        }
    }
}

/// Whose each spelling is.
pub(super) struct Resolution {
    /// For each spelling, a number that it shares with just those of its person.
    pub person_of: Vec<u32>,
    /// For each spelling, whether it is a shorter or rarer form of another.
    pub is_lesser: Vec<bool>,
    /// Spellings that a user has joined to a person, with the name that was chosen for that person.
    pub chosen_names: Vec<(u32, String)>,
}

/// The spellings that name somebody, in order of one of their hashes.
fn sorted_by(spellings: &Spellings, hash: impl Fn(Hashes) -> u32) -> Vec<(u32, u32)> {
    let known = spellings.numbers().filter(|&number| spellings.hashes(number).surname != 0);
    let mut keyed: Vec<(u32, u32)> =
        known.map(|number| (hash(spellings.hashes(number)), number)).collect();
    keyed.par_sort_unstable();
    keyed
}

/// `lists` is `None` if every spelling has been gathered.
pub(super) fn resolve(
    spellings: &Spellings,
    lists: Option<&Lists>,
    aliases: &Aliases,
) -> Resolution {
    let pairs_in = |list: &[(u32, u32)]| {
        let counted = Vec::from_iter(
            list.iter().map(|&(_, one)| (spellings.get(one), spellings.records(one))),
        );
        Vec::from_iter(
            find_pairs(&counted, aliases)
                .into_iter()
                .map(|pair| (list[pair.lesser].1, list[pair.greater].1)),
        )
    };
    let (by_surname, by_letters) =
        (sorted_by(spellings, |one| one.surname), sorted_by(spellings, |one| one.letters));
    let is_same_hash = |one: &(u32, u32), next: &(u32, u32)| one.0 == next.0;
    let of_surnames = by_surname.par_chunk_by(is_same_hash).filter(|list| {
        list.len() > 1 && lists.is_none_or(|lists| lists.surnames.contains(&list[0].0))
    });
    // Spellings with the same letters have nothing new to say if they also have one surname.
    let of_letters = by_letters.par_chunk_by(is_same_hash).filter(|list| {
        let surname = |&(_, one): &(u32, u32)| spellings.hashes(one).surname;
        list.iter().any(|one| surname(one) != surname(&list[0]))
            && lists.is_none_or(|lists| lists.letters.contains(&list[0].0))
    });
    let pairs: Vec<(u32, u32)> = of_surnames.chain(of_letters).flat_map_iter(pairs_in).collect();

    let count = spellings.numbers().len();
    let (mut sets, mut is_lesser) = (UnionFind::new(count), vec![false; count]);
    for (lesser, greater) in pairs {
        sets.union(lesser, greater);
        is_lesser[lesser as usize] = true;
    }
    let mut with_id = HashMap::default();
    for &(_, number) in
        by_surname.iter().filter(|&&(_, number)| spellings.hashes(number).fide_id != 0)
    {
        sets.union(number, *with_id.entry(spellings.hashes(number).fide_id).or_insert(number));
    }
    let (mut of_person, mut chosen_names) = (HashMap::default(), Vec::new());
    for (spelling, person) in aliases.joined() {
        let name = Name::new(spelling);
        let first = by_letters.partition_point(|&(hash, _)| hash < name.letters_hash());
        let alike =
            by_letters[first..].iter().take_while(|&&(hash, _)| hash == name.letters_hash());
        let same = alike
            .map(|&(_, one)| one)
            .filter(|&one| Name::new(spellings.get(one).text).key() == name.key());
        if let Some(number) = same.max_by_key(|&one| (spellings.records(one), spellings.get(one))) {
            sets.union(number, *of_person.entry(person).or_insert(number));
            chosen_names.push((number, person.to_owned()));
        }
    }
    Resolution { person_of: sets.into_labeling(), is_lesser, chosen_names }
}

/// Gathers until the people of the spellings that `is_asked` passes are whole, and works them out.
/// `lists` has those that are to be gathered in any case.
pub(super) fn resolve_some(
    segments: &mut [SegmentSpellings<'_>],
    spellings: &mut Spellings,
    mut lists: Lists,
    aliases: &Aliases,
    is_asked: impl Fn(&Spellings, u32) -> bool,
) -> Result<Resolution> {
    let mut joined: HashMap<&str, Vec<u32>> = HashMap::default();
    aliases.joined().for_each(|(spelling, person)| {
        joined.entry(person).or_default().push(Name::new(spelling).letters_hash())
    });
    let mut asked: Vec<u32> = Vec::new();
    spellings.numbers().for_each(|number| lists.add(spellings.hashes(number)));
    loop {
        for letters in joined.values() {
            if letters.iter().any(|hash| lists.letters.contains(hash)) {
                lists.letters.extend(letters);
            }
        }
        let (screen, gathered) = (lists.screen(), lists.len());
        spellings.gather(segments, |segment| {
            Ok(segment.places_with(|hashes| screen(hashes) && lists.has(hashes)))
        })?;
        let resolution = resolve(spellings, Some(&lists), aliases);
        asked.extend(spellings.numbers().filter(|&number| is_asked(spellings, number)));
        let people: HashSet<u32> =
            asked.drain(..).map(|number| resolution.person_of[number as usize]).collect();
        for number in spellings
            .numbers()
            .filter(|&number| people.contains(&resolution.person_of[number as usize]))
        {
            lists.add(spellings.hashes(number));
        }
        if lists.len() == gathered {
            return Ok(resolution);
        }
    }
}
