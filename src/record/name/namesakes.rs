//! Decides whose each spelling is, among spellings that are alike.
//!
//! The names are taken from the fullest to the shortest. Each goes with the one earlier person whose
//! name it fits. `Anders,V` fits both `Anders, Viktor` and `Anders, Vilma`, so it goes with Viktor only
//! if he has ten times her records. Otherwise it is a person of its own.

use std::cmp::Reverse;

use foldhash::HashMap;
use petgraph::unionfind::UnionFind;

use super::{Aliases, Name, NameForm, Spelling, letters};

/// A name that fits several people is taken for one who has this many times the records of the rest.
const DOMINANCE: u64 = 10;

/// Two spellings of one person, by their places in the list that was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SamePerson {
    /// The one that says less, or is rarer.
    pub lesser: usize,
    pub greater: usize,
}

/// The spellings that have one key and one FIDE id.
struct NameVariant {
    name: Name,
    fide_id: u32,
    records: u64,
    /// The place of the commonest.
    place: usize,
    /// A bit for each letter with which the given name may begin. It spares most comparisons.
    initials: u32,
}

fn initials(name: &Name) -> u32 {
    let bit = |letter: char| 1 << (u32::from(letter) % u32::BITS);
    match &name.form {
        NameForm::Chinese(name) => name.given_initials().map(bit).fold(0, |all, one| all | one),
        NameForm::Latin(name) if name.is_order_known() && !name.surname().contains(' ') => {
            letters::skeleton(name.given()).next().map_or(u32::MAX, bit)
        }
        _ => u32::MAX,
    }
}

/// Once `Hübner` is stored, `Huebner` and `Hubner` are both known to stand for it.
fn restore_umlauts(names: &mut [Name]) {
    let with_umlauts = names.iter().filter_map(|name| match &name.form {
        NameForm::Latin(name) if letters::has_umlaut(name.surname()) => Some(name.clone()),
        _ => None,
    });
    let mut with_umlauts: Vec<_> = with_umlauts.collect();
    with_umlauts.sort_unstable_by(|one, other| one.surname().cmp(other.surname()));
    with_umlauts.dedup_by(|one, other| one.surname() == other.surname());
    for name in names {
        if let NameForm::Latin(name) = &mut name.form {
            with_umlauts.iter().for_each(|other| name.take_umlauts_of(other));
        }
    }
}

/// The variants from the fullest name down. Of those with one key, the commonest id comes first and
/// the one with no id last.
fn variants(
    spellings: &[(Spelling<'_>, u32)],
    aliases: &Aliases,
    pairs: &mut Vec<SamePerson>,
) -> Vec<NameVariant> {
    let mut names = Vec::from_iter(spellings.iter().map(|(spelling, _)| Name::new(spelling.text)));
    if !names.iter().any(|name| aliases.is_apart(name.key())) {
        restore_umlauts(&mut names);
    }
    let mut named: Vec<(Name, usize)> = names.into_iter().zip(0..).collect();
    named.sort_by(|(name, at), (other_name, other)| {
        let order =
            |at: usize| (spellings[at].0.fide_id, Reverse(spellings[at].1), spellings[at].0.text);
        name.key().cmp(other_name.key()).then_with(|| order(*at).cmp(&order(*other)))
    });
    let mut variants: Vec<NameVariant> = Vec::new();
    for (name, place) in named {
        let (Spelling { fide_id, .. }, records) = spellings[place];
        match variants.last_mut() {
            Some(last) if (last.name.key(), last.fide_id) == (name.key(), fide_id) => {
                pairs.push(SamePerson { lesser: place, greater: last.place });
                last.records += u64::from(records);
                if name.fullness() > last.name.fullness() {
                    (last.initials, last.name) = (initials(&name), name);
                }
            }
            _ => variants.push(NameVariant {
                initials: initials(&name),
                name,
                fide_id,
                records: records.into(),
                place,
            }),
        }
    }
    let mut fullest: HashMap<String, _> = HashMap::default();
    for NameVariant { name, .. } in variants.iter().filter(|variant| variant.fide_id != 0) {
        fullest.insert(name.key().to_owned(), name.fullness());
    }
    variants.sort_by_cached_key(|one| {
        let fullness = fullest.get(one.name.key()).copied().unwrap_or_else(|| one.name.fullness());
        (Reverse(fullness), one.fide_id == 0, Reverse(one.records))
    });
    variants
}

/// The people so far, as sets of variants.
struct PersonSets {
    sets: UnionFind<usize>,
    /// By the root of each set.
    records: Vec<u64>,
    fide_ids: Vec<u32>,
}

impl PersonSets {
    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.sets.find(one), self.sets.find(other));
        if self.sets.union(one, other) {
            let root = self.sets.find(one);
            self.records[root] = self.records[one] + self.records[other];
            self.fide_ids[root] = self.fide_ids[one].max(self.fide_ids[other]);
        }
    }

    /// The one among some variants whose person a shorter name goes with.
    fn choose(&self, fitting: impl Iterator<Item = usize>, fide_id: u32) -> Option<usize> {
        let mut people = Vec::from_iter(fitting.map(|variant| (self.sets.find(variant), variant)));
        people.retain(|&(person, _)| fide_id == 0 || self.fide_ids[person] == 0);
        people.sort_unstable();
        people.dedup_by_key(|(person, _)| *person);
        let all: u64 = people.iter().map(|&(person, _)| self.records[person]).sum();
        let is_dominant = |records: u64| records >= (all - records) * DOMINANCE;
        people.into_iter().find(|&(person, _)| is_dominant(self.records[person])).map(|one| one.1)
    }
}

/// Finds the pairs of spellings that belong to one person. Each spelling comes with its number of
/// records. The list must be complete: it has every spelling with some surname, or every one with
/// some set of letters. The caller adds the joins that FIDE ids and users give.
pub(crate) fn find_pairs(spellings: &[(Spelling<'_>, u32)], aliases: &Aliases) -> Vec<SamePerson> {
    let mut pairs = Vec::new();
    let variants = variants(spellings, aliases, &mut pairs);
    let mut people = PersonSets {
        sets: UnionFind::new(variants.len()),
        records: variants.iter().map(|variant| variant.records).collect(),
        fide_ids: variants.iter().map(|variant| variant.fide_id).collect(),
    };
    let (mut by_key, mut by_id, mut by_alias) =
        (HashMap::default(), HashMap::default(), HashMap::default());
    for (at, NameVariant { name, fide_id, place, initials, .. }) in variants.iter().enumerate() {
        let with_key = *by_key.entry(name.key()).or_insert(at);
        let with_id = if *fide_id == 0 { with_key } else { *by_id.entry(fide_id).or_insert(at) };
        let fits = |&earlier: &usize| {
            let fuller = &variants[earlier];
            initials & fuller.initials != 0
                && name.is_form_of(&fuller.name)
                && !aliases.is_apart(fuller.name.key())
        };
        let may_be_short = matches!(name.form, NameForm::Latin(_)) && !aliases.is_apart(name.key());
        let fuller = match with_id < at {
            true => Some(with_id),
            false => may_be_short.then(|| people.choose((0..at).filter(fits), *fide_id)).flatten(),
        };
        if let Some(fuller) = fuller {
            pairs.push(SamePerson { lesser: *place, greater: variants[fuller].place });
            people.join(at, fuller);
        }
        if let Some(person) = aliases.person(name).filter(|_| with_key == at) {
            people.join(at, *by_alias.entry(person).or_insert(at));
        }
    }
    pairs
}
