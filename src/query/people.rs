//! The people in a collection, each with all of their spellings.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use super::filters::Filters;
use super::plan::Plan;
use super::select::{SegmentMatches, select};
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags};
use crate::record::name::{Aliases, Beginning, Name};
use crate::record::{Entry, GameId, NameQuery};
use crate::rules::Game;
use crate::store::{Database, Snapshot};

/// One person.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Player {
    /// The fullest spelling, without a team.
    pub name: String,
    /// The games, copies counted once.
    pub games: u64,
    /// The year of the first game that has one.
    pub first_year: Option<u16>,
    /// The year of the last.
    pub last_year: Option<u16>,
    /// Every spelling, the commonest first.
    pub spellings: Vec<String>,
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

/// Everybody in a database, as it was at one time.
#[derive(Clone, Debug)]
pub struct People {
    /// A name that belongs to another person leaves its place here blank.
    players: Vec<Player>,
    by_spelling: HashMap<String, usize>,
    aliases: Aliases,
    commits: i64,
}

/// A spelling, and how many records have it.
struct Spelling<'a> {
    text: &'a str,
    records: u64,
    name: Name,
}

/// A short form or pinyin that fits several people is taken for one who has this many times the
/// records of the others together.
const DOMINANCE: u64 = 10;

/// For each name, the place of the one that it is the short form or the pinyin of, else its own.
/// `records` says how many have each name.
fn fullest_forms(names: &[&Name], mut records: Vec<u64>, aliases: &Aliases) -> Vec<usize> {
    let mut alike: HashMap<(u32, char), Vec<usize>> = HashMap::default();
    for (at, name) in names.iter().enumerate().filter(|(_, name)| !aliases.is_apart(name.key())) {
        for initial in name.given_initials() {
            alike.entry((name.surname_hash(), initial)).or_default().push(at);
        }
    }
    let fullness = |at: usize| (matches!(names[at], Name::Chinese(_)), names[at].key().len());
    let mut fullest: Vec<usize> = (0..names.len()).collect();
    for namesakes in alike.values_mut().filter(|namesakes| namesakes.len() > 1) {
        namesakes.sort_unstable_by_key(|&at| (Reverse(fullness(at)), names[at].key()));
        for (place, &at) in
            namesakes.iter().enumerate().filter(|&(_, &at)| matches!(names[at], Name::Latin(_)))
        {
            let fuller =
                namesakes[..place].iter().filter(|&&other| names[at].is_short_for(names[other]));
            let people: HashSet<usize> = fuller.map(|&other| fullest[other]).collect();
            let all: u64 = people.iter().map(|&person| records[person]).sum();
            if let Some(person) = people
                .into_iter()
                .find(|&person| records[person] >= (all - records[person]) * DOMINANCE)
            {
                fullest[at] = person;
                records[person] += records[at];
            }
        }
    }
    fullest
}

fn spellings<'a>(
    selections: &'a [SegmentMatches<'_>],
    aliases: &Aliases,
    surnames: Option<&HashSet<u32>>,
) -> Result<Vec<Spelling<'a>>> {
    let mut records: HashMap<&str, u64> = HashMap::default();
    for selection in selections {
        let texts = selection.segment.texts(Dictionary::Players)?;
        let mut counts = vec![0; texts.places()];
        for column in Column::PLAYERS {
            let places = selection.segment.column(column)?;
            for (rank, _) in selection.matches() {
                *counts
                    .get_mut(places.get(rank) as usize)
                    .ok_or_else(|| selection.segment.damaged())? += 1;
            }
        }
        if let Some(wanted) = surnames {
            for (count, surname) in counts.iter_mut().zip(selection.segment.surnames()?) {
                *count *= u64::from(wanted.contains(&surname));
            }
        }
        for (place, count) in (0..).zip(counts).filter(|&(_, count)| count > 0) {
            *records.entry(texts.get(place)).or_default() += count;
        }
    }
    let listed: Vec<(&str, u64)> = records.into_iter().collect();
    let read = listed.into_par_iter().map(|(text, records)| Spelling {
        text,
        records,
        name: aliases.resolve(text),
    });
    let mut spellings: Vec<Spelling<'_>> =
        read.filter(|spelling| spelling.name.is_known()).collect();
    spellings.par_sort_unstable_by_key(|spelling| (Reverse(spelling.records), spelling.text));
    Ok(spellings)
}

impl People {
    pub(super) fn load(snapshot: &Snapshot) -> Result<People> {
        let selections = select(snapshot, &Plan::new(&Filters::default(), snapshot)?)?;
        let mut people = People::uncounted(snapshot, &selections, None)?;
        people.count_games(&selections)?;
        Ok(people)
    }

    /// Everybody, or only those who share a surname with one of some spellings.
    fn uncounted(
        snapshot: &Snapshot,
        selections: &[SegmentMatches<'_>],
        among: Option<&[&str]>,
    ) -> Result<People> {
        let aliases = snapshot.aliases()?;
        let surnames = among.map(|among| {
            among.iter().map(|spelling| aliases.resolve(spelling).surname_hash()).collect()
        });
        let spellings = spellings(selections, &aliases, surnames.as_ref())?;
        let (mut places, mut commonest) = (HashMap::default(), Vec::new());
        for spelling in &spellings {
            places.entry(spelling.name.key()).or_insert_with(|| {
                commonest.push(spelling);
                commonest.len() - 1
            });
        }
        let mut records = vec![0; commonest.len()];
        for spelling in &spellings {
            records[places[spelling.name.key()]] += spelling.records;
        }
        let names: Vec<&Name> = commonest.iter().map(|spelling| &spelling.name).collect();
        let fullest = fullest_forms(&names, records, &aliases);

        let mut players = vec![Player::default(); commonest.len()];
        let mut by_spelling = HashMap::default();
        for spelling in &spellings {
            let person = fullest[places[spelling.name.key()]];
            players[person].spellings.push(spelling.text.to_owned());
            by_spelling.insert(spelling.text.to_owned(), person);
        }
        for (player, spelling) in
            players.iter_mut().zip(commonest).filter(|(player, _)| !player.spellings.is_empty())
        {
            let chosen =
                (!aliases.is_empty()).then(|| aliases.person(&Name::new(spelling.text))).flatten();
            player.name = spelling.name.without_team(chosen.unwrap_or(spelling.text));
        }
        Ok(People { players, by_spelling, aliases, commits: snapshot.commits()? })
    }

    /// The person at each place of a segment's dictionary of players.
    pub(super) fn in_segment(&self, selection: &SegmentMatches<'_>) -> Result<Vec<Option<usize>>> {
        let texts = selection.segment.texts(Dictionary::Players)?;
        Ok((0..texts.places() as u32)
            .map(|place| self.by_spelling.get(texts.get(place)).copied())
            .collect())
    }

    fn count_games(&mut self, selections: &[SegmentMatches<'_>]) -> Result<()> {
        let mut counted: HashSet<(usize, GameId)> = HashSet::default();
        for selection in selections {
            let (segment, people) = (&selection.segment, self.in_segment(selection)?);
            let (dates, sides) = (
                segment.column(Column::Date)?,
                [segment.column(Column::Red)?, segment.column(Column::Black)?],
            );
            let flags = segment.column(Column::Flags)?;
            let mut copies = selection.copies()?.into_iter().peekable();
            for (rank, _) in selection.matches() {
                let group = copies.next_if(|copy| copy.rank() == rank).map(|copy| copy.group);
                let year = Some((dates.get(rank) / 10_000) as u16).filter(|&year| year > 0);
                for person in sides.iter().filter_map(|side| people[side.get(rank) as usize]) {
                    let player = &mut self.players[person];
                    player.games +=
                        u64::from(group.is_none_or(|group| counted.insert((person, group))));
                    player.first_year = player.first_year.into_iter().chain(year).min();
                    player.plays[Flags(flags.get(rank)).game() as usize] = true;
                    player.last_year = player.last_year.max(year);
                }
            }
        }
        Ok(())
    }

    pub(super) fn player(&self, person: usize) -> &Player {
        &self.players[person]
    }

    /// The people that a name finds, or everybody. The one with the most games comes first.
    pub fn list(&self, name: Option<&NameQuery>) -> Vec<&Player> {
        let wanted = name.map(|name| self.aliases.widen(name));
        let is_found = |spelling: &String| {
            wanted.iter().flatten().any(|name| self.aliases.finds(name, spelling))
        };
        let known = self.players.iter().filter(|player| !player.spellings.is_empty());
        let mut players: Vec<&Player> = known
            .filter(|player| name.is_none() || player.spellings.iter().any(is_found))
            .collect();
        players.sort_by_key(|player| (Reverse(player.games), &player.name));
        players
    }

    /// The people whom a name that is still being typed may turn out to be, in the same order.
    pub fn completing(&self, typed: &str) -> Vec<&Player> {
        let beginning = Beginning::new(typed);
        let fits = |player: &&Player| {
            player.spellings.iter().chain([&player.name]).any(|name| beginning.fits(name))
        };
        self.list(None).into_par_iter().filter(fits).collect()
    }

    /// The name of the person that a record's spelling stands for.
    pub fn name_of(&self, spelling: &str) -> Option<&str> {
        self.by_spelling.get(spelling).map(|&person| self.players[person].name.as_str())
    }

    /// Whether the database has not changed since.
    pub fn is_current(&self, database: &Database) -> Result<bool> {
        database.read(|snapshot| Ok(snapshot.commits()? == self.commits))
    }
}

impl Database {
    /// Enough of the people to give those of some games their names, but not their counts of
    /// games. For a few games this is much quicker than [`Database::people`].
    pub fn people_in<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Result<People> {
        let spellings: Vec<&str> =
            entries.into_iter().flat_map(|entry| entry.facts().players).flatten().collect();
        self.read(|snapshot| {
            People::uncounted(
                &snapshot,
                &select(&snapshot, &Plan::new(&Filters::default(), &snapshot)?)?,
                Some(&spellings),
            )
        })
    }

    /// Everybody who plays in a game.
    pub fn people(&self) -> Result<People> {
        self.read(|snapshot| People::load(&snapshot))
    }
}
