//! The people in a collection, each with all of their spellings.
//!
//! Nothing about them is stored. [`spellings`] gathers names from the index, [`resolve`] works out
//! whose they are, [`finding`] says whom a name finds, and [`games`] counts.

mod finding;
mod games;
mod resolve;
mod spellings;

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use self::games::PersonTotals;
use self::resolve::{Lists, Resolution, resolve, resolve_some};
pub(super) use self::spellings::SEGMENTS_AT_ONCE;
use self::spellings::{SegmentSpellings, Spellings};
use crate::error::Result;
use crate::index::SegmentId;
use crate::record::name::{Aliases, Beginning, Name, Spelling};
use crate::record::{Facts, NameQuery, fold, name_in_script};
use crate::rules::Game;
use crate::store::{Database, Snapshot};
use crate::words::Language;

/// One person.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    /// The name that a user chose, or else the fullest spelling, without a team.
    pub name: String,
    /// The games, copies counted once.
    pub games: u64,
    /// The year of the first game that has one.
    pub first_year: Option<u16>,
    /// The year of the last.
    pub last_year: Option<u16>,
    /// Every spelling, the commonest first.
    pub spellings: Vec<String>,
    /// The FIDE id, if any record gives one.
    pub fide_id: Option<u32>,
    /// What to give a filter on names so that it finds just this person.
    pub filter: String,
    /// Whether any of the games is xiangqi, and whether any is chess.
    #[serde(skip)]
    plays: [bool; 2],
}

impl Player {
    /// Whether the person has a game of this kind.
    pub fn plays(&self, game: Game) -> bool {
        self.plays[game as usize]
    }
}

/// Everybody in a database as it was at one time, or as many of them as a question needed.
#[derive(Clone)]
pub struct People {
    spellings: Spellings,
    /// By spelling. People are numbered from 0, and a spelling such as `NN` has [`NOBODY`].
    person_of: Vec<u32>,
    /// The spellings, person by person. Each person's main one comes first.
    by_person: Vec<u32>,
    /// Where each person's start in that list, and where the last one's end.
    starts: Vec<u32>,
    chosen_names: HashMap<u32, String>,
    /// By person. It is empty unless the games have been counted.
    careers: Vec<PersonTotals>,
    aliases: Aliases,
    commits: i64,
}

/// An `Option` would double the size of millions.
const NOBODY: u32 = u32::MAX;

/// Some people, the one with the most games first. Each [`Player`] is made when it is asked for.
pub struct PlayerList<'a> {
    people: &'a People,
    order: Vec<u32>,
}

impl PlayerList<'_> {
    /// How many they are.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Those at some places of the list.
    pub fn page(&self, places: Range<usize>) -> impl Iterator<Item = Player> {
        self.order
            .iter()
            .take(places.end)
            .skip(places.start)
            .map(|&person| self.people.player(person))
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = Player> {
        self.page(0..self.len())
    }
}

impl People {
    fn new(
        mut spellings: Spellings,
        resolution: Resolution,
        aliases: Aliases,
        commits: i64,
    ) -> People {
        let Resolution { person_of: sets, is_lesser, chosen_names } = resolution;
        spellings.allow_lookups_without_ids();
        let mut by_person =
            Vec::from_iter(spellings.numbers().filter(|&one| spellings.hashes(one).surname != 0));
        by_person.par_sort_unstable_by(|&one, &other| {
            let order = |number: u32| {
                (
                    is_lesser[number as usize],
                    Reverse(spellings.records(number)),
                    spellings.get(number),
                )
            };
            sets[one as usize]
                .cmp(&sets[other as usize])
                .then_with(|| order(one).cmp(&order(other)))
        });
        let (mut person_of, mut starts) = (vec![NOBODY; sets.len()], vec![0]);
        for own in by_person.chunk_by_mut(|&one, &next| sets[one as usize] == sets[next as usize]) {
            // Ids and joins can give a person several full names. A real one is then the main one.
            let full = own.iter().take_while(|&&number| !is_lesser[number as usize]).count();
            if full > 1 {
                own[..full]
                    .sort_by_cached_key(|&number| !Name::new(spellings.get(number).text).is_real());
            }
            own.iter().for_each(|&number| person_of[number as usize] = starts.len() as u32 - 1);
            starts.push(starts[starts.len() - 1] + own.len() as u32);
        }
        let chosen_names = chosen_names
            .into_iter()
            .map(|(number, name)| (person_of[number as usize], name))
            .collect();
        People {
            spellings,
            person_of,
            by_person,
            starts,
            chosen_names,
            careers: Vec::new(),
            aliases,
            commits,
        }
    }

    /// Everybody, with no games counted.
    pub(super) fn all(snapshot: &Snapshot) -> Result<People> {
        let (mut spellings, aliases) = (Spellings::default(), snapshot.aliases()?);
        for some in snapshot.segments()?.chunks(SEGMENTS_AT_ONCE) {
            let mut segments: Vec<_> =
                some.par_iter().map(SegmentSpellings::read).collect::<Result<_>>()?;
            spellings.gather(&mut segments, |segment| Ok(segment.places_with(|_| true)))?;
        }
        let resolution = resolve(&spellings, None, &aliases);
        Ok(People::new(spellings, resolution, aliases, snapshot.commits()?))
    }

    /// At least the people who have one of some spellings, or a surname whose hash is wanted.
    pub(super) fn some(
        snapshot: &Snapshot,
        texts: &[&str],
        has_surname: Option<&(dyn Fn(u32) -> bool + Sync)>,
    ) -> Result<People> {
        let (segments, aliases) = (snapshot.segments()?, snapshot.aliases()?);
        let mut segments: Vec<_> =
            segments.par_iter().map(SegmentSpellings::read).collect::<Result<_>>()?;
        let (mut spellings, mut lists) = (Spellings::default(), Lists::default());
        if let Some(is_wanted) = has_surname {
            spellings.gather(&mut segments, |segment| {
                Ok(segment.places_with(|hashes| is_wanted(hashes.surname)))
            })?;
        }
        for name in texts.iter().map(|text| Name::new(text)) {
            lists.surnames.insert(name.surname_hash());
            lists.letters.insert(name.letters_hash());
        }
        let (with_surnames, texts) =
            (spellings.numbers().end, HashSet::from_iter(texts.iter().copied()));
        let is_asked = |spellings: &Spellings, number| {
            number < with_surnames || texts.contains(spellings.get(number).text)
        };
        let resolution = resolve_some(&mut segments, &mut spellings, lists, &aliases, is_asked)?;
        Ok(People::new(spellings, resolution, aliases, snapshot.commits()?))
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn person_of(&self, spelling: u32) -> Option<u32> {
        Some(self.person_of[spelling as usize]).filter(|&person| person != NOBODY)
    }

    fn spellings_of(&self, person: u32) -> &[u32] {
        &self.by_person
            [self.starts[person as usize] as usize..self.starts[person as usize + 1] as usize]
    }

    fn is_main_spelling(&self, spelling: u32) -> bool {
        self.person_of(spelling).is_some_and(|person| self.spellings_of(person)[0] == spelling)
    }

    fn main_spelling(&self, person: u32) -> Spelling<'_> {
        self.spellings.get(self.spellings_of(person)[0])
    }

    /// 0 for none.
    fn fide_id(&self, person: u32) -> u32 {
        let ids =
            self.spellings_of(person).iter().map(|&number| self.spellings.hashes(number).fide_id);
        ids.max().unwrap_or(0)
    }

    fn name(&self, person: u32) -> String {
        let text =
            self.chosen_names.get(&person).map_or(self.main_spelling(person).text, String::as_str);
        if text.is_ascii() { text.to_owned() } else { Name::new(text).without_team(text) }
    }

    fn career(&self, person: u32) -> PersonTotals {
        self.careers.get(person as usize).copied().unwrap_or_default()
    }

    pub(super) fn player(&self, person: u32) -> Player {
        let mut numbers = self.spellings_of(person).to_vec();
        numbers.sort_by_key(|&number| {
            (Reverse(self.spellings.records(number)), self.spellings.get(number))
        });
        let mut listed = HashSet::default();
        let texts = numbers
            .iter()
            .map(|&number| self.spellings.get(number).text)
            .filter(|&text| listed.insert(text));
        let (career, name, fide_id) =
            (self.career(person), self.name(person), self.fide_id(person));
        let year = |year: u16| Some(year).filter(|&year| year > 0);
        Player {
            filter: NameQuery::text_for(&name, fide_id),
            name,
            games: career.games.into(),
            first_year: year(career.first_year),
            last_year: year(career.last_year),
            spellings: texts.map(str::to_owned).collect(),
            fide_id: Some(fide_id).filter(|&id| id != 0),
            plays: career.plays,
        }
    }

    /// The person whom a record's spelling stands for.
    fn person_spelt(&self, spelling: Spelling<'_>) -> Option<u32> {
        let without_id = || self.spellings.number_of(Spelling { fide_id: 0, ..spelling });
        self.person_of(self.spellings.number_of(spelling).or_else(without_id)?)
    }

    /// The name that a user has chosen for the person whom a spelling stands for.
    pub(super) fn chosen_name(&self, spelling: Spelling<'_>) -> Option<&str> {
        self.chosen_names.get(&self.person_spelt(spelling)?).map(String::as_str)
    }

    pub(super) fn text_of(&self, spelling: u32) -> &str {
        self.spellings.get(spelling).text
    }

    /// Places in a segment's dictionary of players, with the spellings that stand there.
    pub(super) fn places_in(&self, segment: SegmentId) -> &[(u32, u32)] {
        self.spellings.places_in(segment)
    }

    pub(super) fn spelling_count(&self) -> usize {
        self.person_of.len()
    }

    /// Somebody whose every record is overruled by an edit has no games, and is left out.
    fn ranked(&self, mut order: Vec<u32>) -> PlayerList<'_> {
        order.retain(|&person| self.careers.is_empty() || self.career(person).games > 0);
        order.par_sort_unstable_by_key(|&person| {
            (Reverse(self.career(person).games), self.main_spelling(person))
        });
        order.dedup();
        PlayerList { people: self, order }
    }

    /// The people that a name finds, or everybody.
    pub fn list(&self, name: Option<&NameQuery>) -> PlayerList<'_> {
        self.ranked(match name {
            Some(name) => self
                .spellings_found_by(name)
                .into_iter()
                .filter_map(|one| self.person_of(one))
                .collect(),
            None => (0..self.len() as u32).collect(),
        })
    }

    /// The people whom a name that is still being typed may turn out to be.
    pub fn completing(&self, typed: &str) -> PlayerList<'_> {
        let beginning = Beginning::new(typed);
        let fits = |&person: &u32| {
            let name = self.name(person);
            // What a spelling adds to the name is a team, and not the person.
            let is_other_name =
                |text: &str| beginning.fits(text) && !fold(text).contains(&fold(&name));
            let mut others = self
                .spellings_of(person)
                .iter()
                .map(|&number| self.text_of(number))
                .filter(|&text| text != name);
            beginning.fits(&name) || others.any(is_other_name)
        };
        self.ranked((0..self.len() as u32).into_par_iter().filter(fits).collect())
    }

    /// The name of the person that a record's spelling stands for.
    pub fn name_of(&self, spelling: &str) -> Option<String> {
        Some(self.name(self.person_spelt(Spelling { text: spelling, fide_id: 0 })?))
    }

    /// The names of a game's two players. Unlike [`People::name_of`], this heeds FIDE ids.
    pub fn names_in(&self, facts: &Facts<'_>) -> [Option<String>; 2] {
        facts.spellings().map(|spelling| {
            // A name that a user chose may be in no record.
            let chosen = || self.aliases.person(&Name::new(spelling.text)).map(str::to_owned);
            self.person_spelt(spelling).map(|person| self.name(person)).or_else(chosen)
        })
    }

    /// A game's players as a list shows them: by their people's names, in the reader's script.
    pub fn shown_in(&self, facts: &Facts<'_>, language: Language) -> [Option<String>; 2] {
        let names = self.names_in(facts);
        [0, 1].map(|side| {
            Some(name_in_script(names[side].as_deref().or(facts.players[side])?, language))
        })
    }

    /// Whether the database has not changed since.
    pub fn is_current(&self, database: &Database) -> Result<bool> {
        database.read(|snapshot| Ok(snapshot.commits()? == self.commits))
    }
}

impl fmt::Debug for People {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("People").field("count", &self.len()).finish_non_exhaustive()
    }
}

impl Database {
    /// Enough of the people to name the players of some games, but not to count their games.
    /// For a few games this is much quicker than [`Database::people`].
    pub fn people_in<'a>(
        &self,
        entries: impl IntoIterator<Item = &'a crate::record::Entry>,
    ) -> Result<People> {
        self.people_spelt(entries.into_iter().flat_map(|entry| entry.spellings()))
    }

    /// The same for some spellings.
    pub(crate) fn people_spelt<'a>(
        &self,
        spellings: impl IntoIterator<Item = &'a str>,
    ) -> Result<People> {
        let spellings = Vec::from_iter(spellings);
        self.read(|snapshot| People::some(&snapshot, &spellings, None))
    }

    /// Enough of the people to [`list`](People::list) those whom a name finds.
    pub fn people_named(&self, name: &NameQuery) -> Result<People> {
        self.counted(|snapshot| People::named(snapshot, &[name]))
    }

    /// Everybody who plays in a game.
    pub fn people(&self) -> Result<People> {
        self.counted(People::all)
    }

    fn counted(&self, gather: impl Fn(&Snapshot) -> Result<People>) -> Result<People> {
        self.read(|snapshot| {
            let mut people = gather(&snapshot)?;
            people.count_games(&snapshot.segments()?).map(|()| people)
        })
    }
}
