//! The people in a collection, each with all of their spellings.

mod census;
mod games;
mod short_forms;
mod spellings;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

pub(super) use self::census::Census;
use self::spellings::Wanted;
use crate::error::Result;
use crate::index::{Dictionary, Segment};
use crate::record::name::{Aliases, Beginning};
use crate::record::{NameQuery, fold};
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

    /// Sorts the one with the most games first.
    pub(crate) fn rank(&self) -> impl Ord {
        (Reverse(self.games), &self.name, &self.spellings)
    }
}

/// How many segments' games are held at once.
pub(super) const SEGMENTS_AT_ONCE: usize = 32;

/// Everybody is gathered in rounds, each with the surnames of about so many records.
const RECORDS_IN_ROUND: usize = 1 << 22;

/// Everybody in a database, as it was at one time.
#[derive(Clone, Debug)]
pub struct People {
    players: Vec<Player>,
    /// By [`spelling_key`], the place of each spelling's person.
    by_spelling: HashMap<[u64; 2], u32>,
    aliases: Aliases,
    commits: i64,
}

/// Stands for a spelling, so that millions need not be held twice.
fn spelling_key(spelling: &str) -> [u64; 2] {
    let hash = xxh3_128(spelling.as_bytes());
    [hash as u64, (hash >> 64) as u64]
}

impl People {
    fn load(snapshot: &Snapshot) -> Result<People> {
        let mut rounds = People::in_rounds(snapshot, true)?;
        let mut people = rounds.next().expect("there is always a round")?;
        for more in rounds {
            let (mut more, before) = (more?, people.players.len() as u32);
            people.players.append(&mut more.players);
            let renumbered = more.by_spelling.into_iter().map(|(key, at)| (key, before + at));
            people.by_spelling.extend(renumbered);
        }
        Ok(people)
    }

    /// Everybody, some surnames at a time. Working them out takes more memory than holding them.
    fn in_rounds(
        snapshot: &Snapshot,
        counts_games: bool,
    ) -> Result<impl Iterator<Item = Result<People>>> {
        let records: usize = snapshot.segments()?.iter().map(Segment::games).sum();
        let rounds = records.div_ceil(RECORDS_IN_ROUND).max(1) as u32;
        let of_round = move |round| {
            People::with_surnames(snapshot, &|name| name % rounds == round, counts_games)
        };
        Ok((0..rounds).map(of_round))
    }

    /// The people with some surnames. All of a person's spellings have the same.
    pub(super) fn with_surnames(
        snapshot: &Snapshot,
        is_wanted: Wanted<'_>,
        counts_games: bool,
    ) -> Result<People> {
        let segments = snapshot.segments()?;
        let places = segments.par_iter().map(|segment| spellings::places(segment, is_wanted));
        let (places, aliases) = (places.collect::<Result<Vec<_>>>()?, snapshot.aliases()?);
        let players = spellings::players(&segments, &places, &aliases)?;
        let mut by_spelling = HashMap::default();
        by_spelling.reserve(players.len());
        for (player, person) in players.iter().zip(0..) {
            by_spelling.extend(player.spellings.iter().map(|text| (spelling_key(text), person)));
        }
        let mut people = People { players, by_spelling, aliases, commits: snapshot.commits()? };
        if counts_games {
            people.count_games(&segments, &places)?;
        }
        Ok(people)
    }

    /// The people with the surnames of some spellings.
    pub(super) fn namesakes(
        snapshot: &Snapshot,
        spellings: &[&str],
        counts_games: bool,
    ) -> Result<People> {
        let aliases = snapshot.aliases()?;
        let surnames: HashSet<u32> =
            spellings.iter().map(|spelling| aliases.resolve(spelling).surname_hash()).collect();
        People::with_surnames(snapshot, &|surname| surnames.contains(&surname), counts_games)
    }

    fn person(&self, spelling: &str) -> Option<u32> {
        self.by_spelling.get(&spelling_key(spelling)).copied()
    }

    /// The person whom a record's spelling stands for.
    pub(super) fn player(&self, spelling: &str) -> Option<&Player> {
        self.person(spelling).map(|person| &self.players[person as usize])
    }

    /// Those who pass a test, the one with the most games first.
    fn ranked(&self, is_wanted: impl Fn(&Player) -> bool + Sync) -> Vec<&Player> {
        let mut players: Vec<_> = self.players.par_iter().filter(|one| is_wanted(one)).collect();
        players.par_sort_unstable_by_key(|one| one.rank());
        players
    }

    /// The people that a name finds, or everybody. The one with the most games comes first.
    pub fn list(&self, name: Option<&NameQuery>) -> Vec<&Player> {
        let wanted = name.map(|name| self.aliases.widen(name));
        let is_found = |spelling: &String| {
            wanted.iter().flatten().any(|name| self.aliases.finds(name, spelling))
        };
        self.ranked(|player| name.is_none() || player.spellings.iter().any(is_found))
    }

    /// The people whom a name that is still being typed may turn out to be, in the same order.
    pub fn completing(&self, typed: &str) -> Vec<&Player> {
        let beginning = Beginning::new(typed);
        self.ranked(|player| {
            // What a spelling adds to the name is a team or a partner, and not the person.
            let is_other = |spelling: &String| !fold(spelling).contains(&fold(&player.name));
            beginning.fits(&player.name)
                || player.spellings.iter().any(|name| beginning.fits(name) && is_other(name))
        })
    }

    /// The name of the person that a record's spelling stands for.
    pub fn name_of(&self, spelling: &str) -> Option<&str> {
        self.player(spelling).map(|player| player.name.as_str())
    }

    /// Whether the database has not changed since.
    pub fn is_current(&self, database: &Database) -> Result<bool> {
        database.read(|snapshot| Ok(snapshot.commits()? == self.commits))
    }
}

impl Database {
    /// Enough of the people to give some spellings their names, but not their counts of games.
    /// For a few this is much quicker than [`Database::people`].
    pub fn people_spelt<'a>(&self, spellings: impl IntoIterator<Item = &'a str>) -> Result<People> {
        self.namesakes(&Vec::from_iter(spellings), false)
    }

    /// The people with the surnames of some spellings.
    pub(crate) fn namesakes(&self, spellings: &[&str], counts_games: bool) -> Result<People> {
        self.read(|snapshot| People::namesakes(&snapshot, spellings, counts_games))
    }

    /// Enough of the people to [`list`](People::list) those whom a name finds.
    pub fn people_named(&self, name: &NameQuery) -> Result<People> {
        self.read(|snapshot| {
            let aliases = snapshot.aliases()?;
            let wanted = aliases.widen(name);
            let surnames_in = |segment: Segment<'_>| {
                let texts = segment.texts(Dictionary::Players)?;
                let is_found =
                    |place| wanted.iter().any(|name| aliases.finds(name, texts.get(place)));
                let found = (0..).zip(segment.surnames()?).filter(|&(place, _)| is_found(place));
                Ok(found.map(|(_, (surname, _))| surname).collect())
            };
            let found: Vec<Vec<u32>> =
                snapshot.segments()?.into_par_iter().map(surnames_in).collect::<Result<_>>()?;
            let surnames: HashSet<u32> = found.into_iter().flatten().collect();
            People::with_surnames(&snapshot, &|surname| surnames.contains(&surname), true)
        })
    }

    /// So many of the people with the most games, and how many people there are. It takes a
    /// fraction of the memory that [`Database::people`] needs for millions.
    pub fn first_players(&self, most: usize) -> Result<(Vec<Player>, usize)> {
        self.read(|snapshot| {
            let (mut first, mut count) = (Vec::new(), 0);
            for people in People::in_rounds(&snapshot, true)? {
                let mut players = people?.players;
                count += players.len();
                first.append(&mut players);
                first.par_sort_unstable_by(|one, other| one.rank().cmp(&other.rank()));
                first.truncate(most);
            }
            Ok((first, count))
        })
    }

    /// Everybody who plays in a game.
    pub fn people(&self) -> Result<People> {
        self.read(|snapshot| People::load(&snapshot))
    }
}
