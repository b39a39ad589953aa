//! Names that are likely to be one person, because copies of one game have both.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use super::people::{Census, People, Player, SEGMENTS_AT_ONCE};
use crate::error::Result;
use crate::index::{Column, Segment};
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
    /// The first of those games.
    pub example: GameId,
    /// The names differ in one character, or sound the same.
    pub are_alike: bool,
}

impl Suggestion {
    /// Higher for more games, for a greater part of the rarer name's games, and for like names.
    fn strength(&self) -> f64 {
        let (shared, rarer) =
            (self.shared_games as f64, self.person.games.min(self.other.games) as f64);
        shared / (rarer + 1.0) + if self.are_alike { 0.5 } else { 0.0 }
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
    /// Pairs of names that are likely to be one person, the likeliest first.
    pub fn suggest_joins(&self) -> Result<Vec<Suggestion>> {
        self.read(|snapshot| {
            let census = Census::take(&snapshot)?;
            let evidence = evidence(&pairings(&census)?);
            let spellings = census.spellings(evidence.keys().flatten().copied().collect())?;
            let named = Vec::from_iter(spellings.values().map(String::as_str));
            let (people, aliases) =
                (People::namesakes(&snapshot, &named, true)?, snapshot.aliases()?);
            let rejected: HashSet<[String; 2]> = snapshot
                .rejected_joins()?
                .iter()
                .map(|[one, other]| key_pair(one, other))
                .collect();
            let mut suggestions: Vec<Suggestion> = evidence
                .into_iter()
                .filter_map(|(pair, games)| {
                    let [one, other] = pair.map(|person| people.player(&spellings[&person]));
                    let mut pair = [one?, other?].map(|player| (player, Name::new(&player.name)));
                    pair.sort_by_key(|(player, name)| {
                        (
                            matches!(name, Name::Latin(_)),
                            std::cmp::Reverse(player.games),
                            &player.name,
                        )
                    });
                    let [(person, name), (other, other_name)] = pair;
                    let are_alike = name.resembles(&other_name) || name.agrees_with(&other_name);
                    let (shared_games, example) = (games.len() as u64, games[0]);
                    let suggestion = Suggestion {
                        person: person.clone(),
                        other: other.clone(),
                        shared_games,
                        example,
                        are_alike,
                    };
                    // One game under a wrong name says nothing of two people who have played many.
                    let is_likely = suggestion.strength() >= if are_alike { 0.6 } else { 0.5 };
                    let is_apart = [name, other_name].iter().any(|one| aliases.is_apart(one.key()));
                    (is_likely && !is_apart && !suggestion.is_among(&rejected))
                        .then_some(suggestion)
                })
                .collect();
            // A user accepts them by number, so every run must give the same order.
            suggestions.sort_by(|one, other| {
                let [own, others] = [one, other]
                    .map(|pair| (pair.example, &pair.other.spellings, &pair.person.spellings));
                other.strength().total_cmp(&one.strength()).then(own.cmp(&others))
            });
            Ok(suggestions)
        })
    }
}

/// A game, and the people whom one of its copies names.
type Pairing = (GameId, [u32; 2]);

/// Those of all games that have copies, in order.
fn pairings(Census(segments): &Census<'_>) -> Result<Vec<Pairing>> {
    let pairings_in = |(segment, persons): &(Segment<'_>, Vec<u32>)| {
        let segment = segment.reopened();
        let sides = [segment.column(Column::Red)?, segment.column(Column::Black)?];
        let person_at = |place| persons.get(place as usize).copied().unwrap_or(Census::NOBODY);
        let named = |rank| sides.map(|side| person_at(side.get(rank)));
        Ok(segment.copies()?.into_iter().map(|copy| (copy.group, named(copy.rank()))).collect())
    };
    // Growing it would hold it twice, and room that stays unused is never touched.
    let mut pairings = Vec::with_capacity(segments.iter().map(|(one, _)| one.games()).sum());
    for some in segments.chunks(SEGMENTS_AT_ONCE) {
        let found: Vec<Vec<Pairing>> = some.par_iter().map(pairings_in).collect::<Result<_>>()?;
        pairings.extend(found.into_iter().flatten());
    }
    pairings.par_sort_unstable();
    pairings.dedup();
    Ok(pairings)
}

/// For each two people, the games in which one copy has one of them where another has the other.
fn evidence(pairings: &[Pairing]) -> HashMap<[u32; 2], Vec<GameId>> {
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
                pairs.extend(
                    sides.filter(|&[lower, higher]| lower != higher && higher != Census::NOBODY),
                );
            }
        }
        for pair in pairs {
            games.entry(pair).or_default().push(copies[0].0);
        }
    }
    games
}
