//! The facts of a game that several records tell: an edit wins, then the majority.

use std::cmp::Reverse;

use super::heading::precision;
use super::name::Name;
use super::{Date, Facts, Outcome};

/// Which of a record's facts a user has set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edited(pub u8);

impl Edited {
    pub const PLAYERS: [Edited; 2] = [Edited(1), Edited(2)];
    pub const DATE: Edited = Edited(4);
    pub const RESULT: Edited = Edited(8);

    /// From the names of the tags that were set.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Edited {
        let bit = |name| match name {
            "Red" | "White" => Edited::PLAYERS[0].0,
            "Black" => Edited::PLAYERS[1].0,
            "Date" => Edited::DATE.0,
            "Result" => Edited::RESULT.0,
            _ => 0,
        };
        Edited(names.into_iter().map(bit).fold(0, |bits, bit| bits | bit))
    }

    pub fn has(self, fact: Edited) -> bool {
        self.0 & fact.0 != 0
    }
}

/// What one copy says.
#[derive(Clone, Copy)]
pub(crate) struct Testimony<'a> {
    pub facts: Facts<'a>,
    /// The people that its spellings stand for.
    pub names: [&'a Name; 2],
    pub edited: Edited,
}

/// So many different values are compared with each other. The rarer ones cannot win.
const CONTENDERS: usize = 16;

/// The value with an edit or else the most copies behind it. The values alone break a tie, so
/// that the order of the copies never matters.
fn elect<T: Copy, K: Ord>(
    votes: impl Iterator<Item = (T, bool)>,
    order: impl Fn(T) -> K,
    agree: impl Fn(T, T) -> bool,
) -> Option<T> {
    let mut votes: Vec<(T, bool)> = votes.collect();
    if votes.iter().any(|&(_, is_edit)| is_edit) {
        votes.retain(|&(_, is_edit)| is_edit);
    }
    votes.sort_unstable_by_key(|&(value, _)| order(value));
    let alike = votes.chunk_by(|one, next| order(one.0) == order(next.0));
    let mut tallies: Vec<(T, usize)> = alike.map(|alike| (alike[0].0, alike.len())).collect();
    tallies.sort_by_key(|&(_, count)| Reverse(count));
    tallies.truncate(CONTENDERS);
    let support = |value: T| {
        tallies.iter().filter(|other| agree(value, other.0)).map(|other| other.1).sum::<usize>()
    };
    tallies.iter().map(|tally| tally.0).min_by_key(|&value| (Reverse(support(value)), order(value)))
}

/// Whether one date may be the other, known less exactly.
pub(crate) fn dates_agree(one: Date, other: Date) -> bool {
    !one.is_before(other) && !other.is_before(one)
}

/// What the copies of a game agree on.
pub(crate) struct Consensus<'a> {
    players: [Option<(&'a str, &'a Name)>; 2],
    facts: Facts<'a>,
}

impl<'a> Consensus<'a> {
    pub fn of(copies: &[Testimony<'a>]) -> Consensus<'a> {
        // A copy with the colours the other way round must not make one player of both sides.
        let player = |side: usize, opponent: Option<&Name>| {
            let is_opponent = |copy: &Testimony<'_>| {
                opponent.is_some_and(|name| {
                    name.agrees_with(copy.names[side]) && !name.agrees_with(copy.names[1 - side])
                })
            };
            let named = copies.iter().filter(|copy| {
                copy.names[side].is_known()
                    && (!is_opponent(copy) || copy.edited.has(Edited::PLAYERS[side]))
            });
            let votes = named.filter_map(|copy| {
                Some((
                    (copy.facts.players[side]?, copy.names[side]),
                    copy.edited.has(Edited::PLAYERS[side]),
                ))
            });
            // Chinese before pinyin, a name in full before a short form, and then no team in front.
            let order = |(spelling, name): (&'a str, &'a Name)| {
                let is_personal = matches!(name, Name::Chinese(name) if name.is_personal());
                (!is_personal, Reverse(name.key().len()), name.key(), spelling.len(), spelling)
            };
            elect(votes, order, |one, other| one.1.agrees_with(other.1))
        };
        let red = player(0, None);
        let players = [red, player(1, red.map(|(_, name)| name))];
        let dates = copies
            .iter()
            .filter_map(|copy| Some((copy.facts.date?, copy.edited.has(Edited::DATE))));
        let results =
            copies.iter().map(|copy| (copy.facts.result, copy.edited.has(Edited::RESULT)));
        let results = results.filter(|&(result, is_edit)| is_edit || result != Outcome::Unknown);
        let least = |text: fn(&Facts<'a>) -> Option<&'a str>| {
            copies.iter().filter_map(|copy| text(&copy.facts)).min()
        };
        let facts = Facts {
            ratings: [0, 1]
                .map(|side| copies.iter().filter_map(|copy| copy.facts.ratings[side]).max()),
            date: elect(dates, |date| (Reverse(precision(date)), date), dates_agree),
            result: elect(results, |result| result, |one, other| one == other).unwrap_or_default(),
            event: least(|facts| facts.event),
            site: least(|facts| facts.site),
            ..Facts::default()
        };
        Consensus { players, facts }
    }

    /// One copy's facts, with its blanks filled and its conflicts settled.
    pub fn apply(&self, copy: &Testimony<'a>) -> Facts<'a> {
        let (own, agreed) = (&copy.facts, &self.facts);
        let player = |side: usize| match self.players[side] {
            Some((spelling, name)) if !name.agrees_with(copy.names[side]) => Some(spelling),
            _ => own.players[side],
        };
        Facts {
            players: [0, 1].map(player),
            ratings: [0, 1].map(|side| own.ratings[side].or(agreed.ratings[side])),
            date: agreed.date,
            result: agreed.result,
            event: own.event.or(agreed.event),
            site: own.site.or(agreed.site),
            ..*own
        }
    }
}
