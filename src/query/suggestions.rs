//! Names that are likely to be one person, because copies of one game have both, or because one
//! looks like the other with a team in front or with its end cut off.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use super::people::{People, Player, SEGMENTS_AT_ONCE};
use crate::error::Result;
use crate::index::{Duplicate, Segment};
use crate::record::GameId;
use crate::record::name::Name;
use crate::store::Database;

/// A game that its copies give to more people than this is a known line, and no evidence.
const MAX_PAIRINGS: usize = 6;

/// Two names that may be one person.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Suggestion {
    /// The one whose name would be kept.
    pub person: Player,
    /// The other.
    pub other: Player,
    /// How many games have a copy with each name on the same side.
    pub shared_games: u64,
    /// The first of those games, if there is any.
    pub example: Option<GameId>,
    /// The names differ in one character, or sound the same.
    pub are_alike: bool,
}

impl Suggestion {
    /// How many games a join would give to the other name: all those of the rarer one.
    fn games_mended(&self) -> u64 {
        self.person.games.min(self.other.games)
    }

    /// One game under a wrong name says nothing of two people who have played many, so the shared
    /// games must be a fair part of the rarer name's. Names that are alike need a smaller part.
    fn is_likely(&self) -> bool {
        let part = if self.are_alike { 10 } else { 2 };
        self.shared_games * part > self.games_mended()
    }

    /// Any spellings count, since a person's name changes with joins and with new games.
    fn is_among(&self, pairs: &HashSet<[String; 2]>) -> bool {
        let [ones, others] =
            [&self.person, &self.other].map(|player| player.spellings.iter().chain([&player.name]));
        let mut spelt = ones.flat_map(|one| others.clone().map(|other| key_pair(one, other)));
        !pairs.is_empty() && spelt.any(|pair| pairs.contains(&pair))
    }
}

/// The same for two names in either order, and in any script.
fn key_pair(one: &str, other: &str) -> [String; 2] {
    let mut keys = [one, other].map(|spelling| Name::new(spelling).key().to_owned());
    keys.sort_unstable();
    keys
}

impl Database {
    /// Pairs of names that are likely to be one person. Those that would mend the most games come first.
    pub fn suggest_joins(&self) -> Result<Vec<Suggestion>> {
        self.read(|snapshot| {
            let (mut people, segments) = (People::all(&snapshot)?, snapshot.segments()?);
            people.count_games(&segments)?;
            let (aliases, rejected) = (snapshot.aliases()?, snapshot.rejected_joins()?);
            let rejected =
                HashSet::from_iter(rejected.iter().map(|[one, other]| key_pair(one, other)));
            let alike = people.likely_pairs();
            let suggest = |(people_pair, games): ([u32; 2], Vec<GameId>)| {
                let mut pair = people_pair
                    .map(|person| people.player(person))
                    .map(|player| (Name::new(&player.name), player));
                pair.sort_by_key(|(name, player)| {
                    (
                        alike
                            .get(&people_pair)
                            .is_some_and(|&short| people.player(short) == *player),
                        !name.is_real(),
                        !name.is_chinese(),
                        Reverse(player.games),
                        player.name.clone(),
                    )
                });
                let [(name, person), (other_name, other)] = pair;
                let are_alike = games.is_empty()
                    || name.resembles(&other_name)
                    || name.agrees_with(&other_name);
                let suggestion = Suggestion {
                    person,
                    other,
                    shared_games: games.len() as u64,
                    example: games.first().copied(),
                    are_alike,
                };
                let is_apart = [name, other_name].iter().any(|one| aliases.is_apart(one.key()));
                let is_likely = suggestion.is_likely() || alike.contains_key(&people_pair);
                let has_other_ids =
                    suggestion.person.fide_id.zip(suggestion.other.fide_id).is_some();
                (is_likely && !has_other_ids && !is_apart && !suggestion.is_among(&rejected))
                    .then_some(suggestion)
            };
            let mut evidence = evidence(&pairings(&people, &segments)?);
            alike.keys().for_each(|&pair| _ = evidence.entry(pair).or_default());
            let evidence = Vec::from_iter(evidence);
            let mut suggestions: Vec<Suggestion> =
                evidence.into_par_iter().filter_map(suggest).collect();
            // A user accepts them by number, so every run must give the same order.
            suggestions.sort_by(|one, other| {
                let [own, theirs] = [one, other].map(|pair| {
                    let size = Reverse((pair.games_mended(), pair.shared_games));
                    (size, pair.example, &pair.other.spellings, &pair.person.spellings)
                });
                own.cmp(&theirs)
            });
            Ok(suggestions)
        })
    }
}

/// Stands for a player whom a record does not name. An `Option` would double the size of millions.
const NOBODY: u32 = u32::MAX;

/// A game, and the people whom one of its copies names.
type CopyPlayers = (GameId, [u32; 2]);

/// Those of all games that have copies, in order.
fn pairings(people: &People, segments: &[Segment<'_>]) -> Result<Vec<CopyPlayers>> {
    let pairings_in = |segment: &Segment<'_>| {
        let segment = segment.reopened().merged();
        let players = people.players_in(&segment)?;
        let pairing = |copy: Duplicate| {
            (
                copy.group,
                players.at(copy.rank()).map(|entry| entry.map_or(NOBODY, |at| players.people[at])),
            )
        };
        Ok(segment.copies()?.into_iter().map(pairing).collect())
    };
    // Growing it would hold it twice, and room that stays unused is never touched.
    let mut pairings = Vec::with_capacity(segments.iter().map(Segment::games).sum());
    for some in segments.chunks(SEGMENTS_AT_ONCE) {
        let found: Vec<Vec<CopyPlayers>> =
            some.par_iter().map(pairings_in).collect::<Result<_>>()?;
        pairings.extend(found.into_iter().flatten());
    }
    pairings.par_sort_unstable();
    pairings.dedup();
    Ok(pairings)
}

/// For each two people, the games in which one copy has one of them where another has the other.
fn evidence(pairings: &[CopyPlayers]) -> HashMap<[u32; 2], Vec<GameId>> {
    let mut games: HashMap<[u32; 2], Vec<GameId>> = HashMap::default();
    for copies in pairings
        .chunk_by(|(game, _), (next, _)| game == next)
        .filter(|copies| copies.len() <= MAX_PAIRINGS)
    {
        let mut pairs = HashSet::default();
        for (at, (_, one)) in copies.iter().enumerate() {
            // Copies that have the players the other way round agree on who they are.
            for (_, other) in
                copies[..at].iter().filter(|(_, other)| other[0] != one[1] && other[1] != one[0])
            {
                let sides =
                    one.iter().zip(other).map(|(&one, &other)| [one.min(other), one.max(other)]);
                pairs.extend(sides.filter(|&[lower, higher]| lower != higher && higher != NOBODY));
            }
        }
        for pair in pairs {
            games.entry(pair).or_default().push(copies[0].0);
        }
    }
    games
}
