//! The people in a collection, each with all of their spellings.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use super::short_forms::fullest_forms;
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags, Segment};
use crate::record::name::{Aliases, Beginning, Name};
use crate::record::{Entry, GameId, NameQuery, fold};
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

    fn add(&mut self, games: u64, [first_year, last_year]: [Option<u16>; 2]) {
        self.games += games;
        self.first_year = self.first_year.into_iter().chain(first_year).min();
        self.last_year = self.last_year.max(last_year);
    }
}

/// The games of some people in one segment.
#[derive(Default)]
struct Games {
    /// Each person's years, and the games that have no copies.
    people: Vec<(usize, Player)>,
    /// The person and the group for each of the others.
    with_copies: Vec<(u32, GameId)>,
}

/// How many segments' games are held at once.
pub(super) const SEGMENTS_AT_ONCE: usize = 32;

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

/// Tells the hashes of the surnames that are wanted.
type Wanted<'a> = &'a (dyn Fn(u32) -> bool + Sync);

/// The places in a segment's dictionary of the wanted spellings, with how many records have each.
fn places(segment: &Segment<'_>, is_wanted: Wanted<'_>) -> Result<Vec<(u32, u32)>> {
    let all = (0..).zip(segment.surnames()?);
    let wanted = all.filter(|&(_, (surname, records))| records > 0 && is_wanted(surname));
    Ok(wanted.map(|(place, (_, records))| (place, records)).collect())
}

fn spellings<'a>(
    segments: &'a [Segment<'_>],
    places: &[Vec<(u32, u32)>],
    aliases: &Aliases,
) -> Result<Vec<Spelling<'a>>> {
    let read = |(segment, places): (&'a Segment<'_>, &Vec<(u32, u32)>)| {
        let with_text =
            |&(place, records)| Ok((segment.texts(Dictionary::Players)?.get(place), records));
        places.iter().map(with_text).collect()
    };
    let by_segment: Vec<Vec<_>> =
        segments.par_iter().zip(places).map(read).collect::<Result<_>>()?;
    let mut records: HashMap<&str, u64> = HashMap::default();
    for (text, count) in by_segment.into_iter().flatten() {
        *records.entry(text).or_default() += u64::from(count);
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
        People::with_surnames(snapshot, &|_| true, true)
    }

    /// The people with some surnames. All of a person's spellings have the same.
    pub(super) fn with_surnames(
        snapshot: &Snapshot,
        is_wanted: Wanted<'_>,
        counts_games: bool,
    ) -> Result<People> {
        let segments = snapshot.segments()?;
        let places = segments.par_iter().map(|segment| places(segment, is_wanted));
        let (places, aliases) = (places.collect::<Result<Vec<_>>>()?, snapshot.aliases()?);
        let spellings = spellings(&segments, &places, &aliases)?;
        let mut people = People::spelt(&spellings, aliases, snapshot.commits()?);
        if counts_games {
            people.count_games(&segments, &places)?;
        }
        Ok(people)
    }

    fn spelt(spellings: &[Spelling<'_>], aliases: Aliases, commits: i64) -> People {
        let (mut places, mut commonest) = (HashMap::default(), Vec::new());
        for spelling in spellings {
            places.entry(spelling.name.key()).or_insert_with(|| {
                commonest.push(spelling);
                commonest.len() - 1
            });
        }
        let mut records = vec![0; commonest.len()];
        for spelling in spellings {
            records[places[spelling.name.key()]] += spelling.records;
        }
        let names: Vec<&Name> = commonest.iter().map(|spelling| &spelling.name).collect();
        let fullest = fullest_forms(&names, records, &aliases);

        let mut players = vec![Player::default(); commonest.len()];
        let mut by_spelling = HashMap::default();
        for spelling in spellings {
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
        People { players, by_spelling, aliases, commits }
    }

    /// The person at each place of a segment's dictionary of players.
    pub(super) fn in_segment(&self, segment: &Segment<'_>) -> Result<Vec<Option<usize>>> {
        let texts = segment.texts(Dictionary::Players)?;
        Ok((0..texts.places() as u32)
            .map(|place| self.by_spelling.get(texts.get(place)).copied())
            .collect())
    }

    /// What a segment's records add to the people at some places of its dictionary.
    fn games_in(&self, segment: &Segment<'_>, places: &[(u32, u32)]) -> Result<Games> {
        let (texts, mut games) = (segment.texts(Dictionary::Players)?, Games::default());
        // For each place, where its person is in `games`.
        let mut entries = vec![u32::MAX; texts.places()];
        for &(place, _) in places {
            if let Some(&person) = self.by_spelling.get(texts.get(place)) {
                entries[place as usize] = games.people.len() as u32;
                games.people.push((person, Player::default()));
            }
        }
        let segment = segment.reopened();
        let (flags, dates, copies) =
            (segment.column(Column::Flags)?, segment.column(Column::Date)?, segment.copies()?);
        for side in Column::PLAYERS {
            let (places, mut copies) = (segment.column(side)?, copies.iter().peekable());
            for rank in 0..segment.games() {
                let entry =
                    entries.get(places.get(rank) as usize).ok_or_else(|| segment.damaged())?;
                let Some((person, player)) = games.people.get_mut(*entry as usize) else {
                    continue;
                };
                let flags = Flags(flags.get(rank));
                if flags.has(Flags::OLD_VERSION) {
                    continue;
                }
                player.plays[flags.game() as usize] = true;
                while copies.next_if(|copy| copy.rank() < rank).is_some() {}
                let copy = copies.peek().filter(|copy| copy.rank() == rank);
                games.with_copies.extend(copy.map(|copy| (*person as u32, copy.group)));
                let year = Some((dates.get(rank) / 10_000) as u16).filter(|&year| year > 0);
                player.add(copy.is_none().into(), [year; 2]);
            }
        }
        Ok(games)
    }

    fn count_games(&mut self, segments: &[Segment<'_>], places: &[Vec<(u32, u32)>]) -> Result<()> {
        let mut with_copies = Vec::new();
        for (segments, places) in
            segments.chunks(SEGMENTS_AT_ONCE).zip(places.chunks(SEGMENTS_AT_ONCE))
        {
            let used = segments.par_iter().zip(places).filter(|(_, places)| !places.is_empty());
            let games = used.map(|(segment, places)| self.games_in(segment, places));
            for mut games in games.collect::<Result<Vec<_>>>()? {
                with_copies.append(&mut games.with_copies);
                for (person, more) in games.people {
                    let player = &mut self.players[person];
                    player.add(more.games, [more.first_year, more.last_year]);
                    player.plays = Game::ALL.map(|game| player.plays(game) || more.plays(game));
                }
            }
        }
        with_copies.par_sort_unstable();
        with_copies.dedup();
        for (person, _) in with_copies {
            self.players[person as usize].games += 1;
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
            // What a spelling adds to the name is a team or a partner, and not the person.
            let is_other = |spelling: &String| !fold(spelling).contains(&fold(&player.name));
            beginning.fits(&player.name)
                || player.spellings.iter().any(|name| beginning.fits(name) && is_other(name))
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
            let aliases = snapshot.aliases()?;
            let surnames: HashSet<u32> =
                spellings.iter().map(|spelling| aliases.resolve(spelling).surname_hash()).collect();
            People::with_surnames(&snapshot, &|surname| surnames.contains(&surname), false)
        })
    }

    /// Everybody who plays in a game.
    pub fn people(&self) -> Result<People> {
        self.read(|snapshot| People::load(&snapshot))
    }
}
