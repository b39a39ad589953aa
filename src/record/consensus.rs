//! The facts of a game that several records tell: an edit wins, then the majority.

use std::cmp::Reverse;

use foldhash::HashSet;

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
/// So many surnames for one side are many people who played a known line, and not one who is spelt
/// in several ways.
const CROWD: usize = 4;

/// Each value that counts, with how many copies have it. An edit silences all that are none.
fn tally<T: Copy, K: Ord>(
    votes: impl Iterator<Item = (T, bool)>,
    order: impl Fn(T) -> K,
) -> Vec<(T, usize)> {
    let mut votes: Vec<(T, bool)> = votes.collect();
    if votes.iter().any(|&(_, is_edit)| is_edit) {
        votes.retain(|&(_, is_edit)| is_edit);
    }
    votes.sort_unstable_by_key(|&(value, _)| order(value));
    let alike = votes.chunk_by(|one, next| order(one.0) == order(next.0));
    alike.map(|alike| (alike[0].0, alike.len())).collect()
}

/// The value with the most copies behind it, which come from its own family. The values alone
/// break a tie, so that the order of the copies never matters.
fn elect<T: Copy, K: Ord>(
    tallies: Vec<(T, usize)>,
    order: impl Fn(T) -> K,
    family: impl Fn(T) -> u32,
    agree: impl Fn(T, T) -> bool,
) -> Option<T> {
    let mut tallies: Vec<_> =
        tallies.into_iter().map(|(value, count)| (family(value), count, value)).collect();
    tallies.sort_by_key(|&(family, count, _)| (family, Reverse(count)));
    let agree = &agree;
    let supported = tallies.chunk_by(|one, next| one.0 == next.0).flat_map(|family| {
        let contenders = &family[..family.len().min(CONTENDERS)];
        contenders.iter().enumerate().map(move |(at, &(_, _, value))| {
            let behind = contenders.iter().enumerate();
            let behind = behind.filter(|&(other, tally)| other == at || agree(value, tally.2));
            (behind.map(|(_, tally)| tally.1).sum::<usize>(), value)
        })
    });
    supported.min_by_key(|&(support, value)| (Reverse(support), order(value))).map(|best| best.1)
}

/// Whether one date may be the other, known less exactly.
pub(crate) fn dates_agree(one: Date, other: Date) -> bool {
    !one.is_before(other) && !other.is_before(one)
}

/// What the copies of a game agree on.
#[derive(PartialEq)]
pub(crate) struct Consensus<'a> {
    players: [Option<(&'a str, &'a Name)>; 2],
    /// By side, whether the copies name a [`CROWD`]. A spelling then has the support only of those
    /// with its surname.
    is_crowded: [bool; 2],
    facts: Facts<'a>,
}

impl<'a> Consensus<'a> {
    pub fn of(copies: &[Testimony<'a>]) -> Consensus<'a> {
        Consensus::of_some(copies, false)
    }

    /// As [`Consensus::of`], for some of the copies. `has_crowd` says that with the others both
    /// sides are crowded, as they are wherever there is a stranger.
    pub fn of_some(copies: &[Testimony<'a>], has_crowd: bool) -> Consensus<'a> {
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
            let tallies = tally(votes, order);
            let surnames = || HashSet::from_iter(tallies.iter().map(|one| one.0.1.surname_hash()));
            let is_crowded = has_crowd || tallies.len() >= CROWD && surnames().len() >= CROWD;
            let family = |(_, name): (_, &Name)| if is_crowded { name.surname_hash() } else { 0 };
            (elect(tallies, order, family, |one, other| one.1.agrees_with(other.1)), is_crowded)
        };
        let red = player(0, None);
        let sides = [red, player(1, red.0.map(|(_, name)| name))];
        let dates = copies
            .iter()
            .filter_map(|copy| Some((copy.facts.date?, copy.edited.has(Edited::DATE))));
        let results =
            copies.iter().map(|copy| (copy.facts.result, copy.edited.has(Edited::RESULT)));
        let results = results.filter(|&(result, is_edit)| is_edit || result != Outcome::Unknown);
        let least = |text: fn(&Facts<'a>) -> Option<&'a str>| {
            copies.iter().filter_map(|copy| text(&copy.facts)).min()
        };
        let (by_date, by_result) = (|date| (Reverse(precision(date)), date), |result| result);
        let facts = Facts {
            ratings: [0, 1]
                .map(|side| copies.iter().filter_map(|copy| copy.facts.ratings[side]).max()),
            date: elect(tally(dates, by_date), by_date, |_| 0, dates_agree),
            result: elect(tally(results, by_result), by_result, |_| 0, |_, _| false)
                .unwrap_or_default(),
            event: least(|facts| facts.event),
            site: least(|facts| facts.site),
            ..Facts::default()
        };
        Consensus { players: sides.map(|side| side.0), is_crowded: sides.map(|side| side.1), facts }
    }

    /// Whether a copy gives the very players, date and result that were elected.
    pub fn is_echoed_by(&self, copy: &Testimony<'_>) -> bool {
        let spelling =
            |side: usize| copy.facts.players[side].filter(|_| copy.names[side].is_known());
        copy.edited == Edited::default()
            && [0, 1].map(spelling) == self.players.map(|player| Some(player?.0))
            && (copy.facts.date, copy.facts.result) == (self.facts.date, self.facts.result)
    }

    /// Whether a copy is one of a crowd that gives other surnames, and disputes nothing else.
    pub fn has_stranger_in(&self, copy: &Testimony<'_>) -> bool {
        let is_other = |side: usize| {
            let surname = copy.names[side].surname_hash();
            self.players[side].is_some_and(|(_, name)| name.surname_hash() != surname)
        };
        self.is_crowded == [true; 2]
            && copy.edited == Edited::default()
            && [None, self.facts.date].contains(&copy.facts.date)
            && [Outcome::Unknown, self.facts.result].contains(&copy.facts.result)
            && [0, 1].into_iter().all(is_other)
    }

    /// For each fact that fills blanks and is not elected, the place of the first copy that has it.
    pub fn fillers(&self, copies: &[Testimony<'_>]) -> impl Iterator<Item = usize> {
        let gives: [fn(&Facts<'_>, &Facts<'_>) -> bool; 4] = [
            |own, agreed| own.ratings[0] == agreed.ratings[0],
            |own, agreed| own.ratings[1] == agreed.ratings[1],
            |own, agreed| own.event == agreed.event,
            |own, agreed| own.site == agreed.site,
        ];
        let first = |gives: fn(&Facts<'_>, &Facts<'_>) -> bool| {
            copies.iter().position(|copy| gives(&copy.facts, &self.facts))
        };
        gives.into_iter().filter_map(first)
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
