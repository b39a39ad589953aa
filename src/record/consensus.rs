//! The facts of a game whose copies disagree.
//!
//! A fact that a user has edited in one copy overrules the other copies. Without an edit, the
//! majority decides. Of three copies that give `1-0`, `1-0` and `0-1`, dated `1999`, `1999.05.22` and
//! not at all, the game is a win for Red on 22 May 1999.

use std::cmp::Reverse;

use super::heading::precision;
use super::name::Name;
use super::{Date, Fact, FactOrigin, FactSet, Facts, Outcome};

/// At most this many different values are compared with each other. Rarer ones cannot win.
const MAX_CANDIDATES: usize = 16;

/// What one copy says of its game.
#[derive(Clone, Copy)]
pub(crate) struct CopyFacts<'a> {
    pub facts: Facts<'a>,
    /// What its spellings stand for, after a user's joins.
    pub names: [&'a Name; 2],
    /// The facts that do not count in this copy: those that a user has edited in another, and players
    /// whom it has the wrong way round.
    pub overruled: FactSet,
}

impl CopyFacts<'_> {
    /// Whether it has the players of a game the other way round.
    pub fn has_swapped_players(&self, game: &CopyFacts<'_>) -> bool {
        let is = |own: usize, theirs: usize| {
            self.names[own].is_known()
                && game.names[theirs].is_known()
                && self.names[own].agrees_with(game.names[theirs])
        };
        self.names[0].surname_hash() == game.names[1].surname_hash()
            && is(0, 1)
            && is(1, 0)
            && !is(0, 0)
    }
}

/// Whether one date may be the other, known less exactly.
pub(crate) fn dates_agree(one: Date, other: Date) -> bool {
    !one.is_before(other) && !other.is_before(one)
}

/// Each different value with its number of votes, the commonest first. `key` tells which are equal.
fn count<T: Copy, K: Ord>(mut votes: Vec<T>, key: impl Fn(&T) -> K) -> Vec<(T, usize)> {
    votes.sort_by_key(&key);
    let equal = votes.chunk_by(|one, next| key(one) == key(next));
    let mut counts: Vec<(T, usize)> = equal.map(|votes| (votes[0], votes.len())).collect();
    counts.sort_by_key(|&(_, votes)| Reverse(votes));
    counts.truncate(MAX_CANDIDATES);
    counts
}

/// The votes for a value and for those that agree with it.
fn support<T: Copy>(counts: &[(T, usize)], value: T, agree: impl Fn(T, T) -> bool) -> usize {
    counts.iter().filter(|&&(other, _)| agree(value, other)).map(|&(_, votes)| votes).sum()
}

fn elect_date(votes: Vec<Date>) -> Option<Date> {
    let counts = count(votes, |&date| date);
    let best = counts.iter().map(|&(date, _)| date).min_by_key(|&date| {
        (Reverse(support(&counts, date, dates_agree)), Reverse(precision(date)), date)
    })?;
    // `1999` has the support of every day in that year, but the commonest day says more.
    let exact = counts.iter().filter(|&&(date, _)| dates_agree(date, best));
    exact
        .min_by_key(|&&(date, votes)| (Reverse(precision(date)), Reverse(votes), date))
        .map(|one| one.0)
}

/// The place of the copy that names a side's player best: a real name comes before a handle, then
/// the majority decides, and then the winner's fullest form is taken.
fn elect_player(copies: &[CopyFacts<'_>], side: usize, opponent: Option<&Name>) -> Option<usize> {
    let name = |at: usize| copies[at].names[side];
    // A copy with the colours the other way round must not make one player of both sides.
    let is_swapped = |at: usize| {
        opponent.is_some_and(|opponent| {
            opponent.surname_hash() == name(at).surname_hash()
                && opponent.agrees_with(name(at))
                && !opponent.agrees_with(copies[at].names[1 - side])
        })
    };
    let counts = |at: usize| name(at).is_known() && !copies[at].overruled.has(Fact::PLAYERS[side]);
    let mut votes: Vec<usize> = (0..copies.len()).filter(|&at| counts(at)).collect();
    if votes.iter().any(|&at| !is_swapped(at)) {
        votes.retain(|&at| !is_swapped(at));
    }
    let counts = count(votes, |&at| (name(at).surname_hash(), name(at).key()));
    let agree = |one: usize, other: usize| {
        name(one).surname_hash() == name(other).surname_hash() && name(one).agrees_with(name(other))
    };
    let rank = |&at: &usize| {
        let name = name(at);
        (
            name.is_real(),
            support(&counts, at, agree),
            name.is_chinese(),
            name.key().len(),
            Reverse(name.key()),
        )
    };
    let best = counts.iter().map(|&(at, _)| at).max_by_key(rank)?;
    let is_fuller = |&&(at, _): &&(usize, usize)| {
        at != best
            && agree(at, best)
            && name(at).fullness() > name(best).fullness()
            && name(best).is_form_of(name(at))
    };
    let fuller = counts.iter().filter(is_fuller);
    Some(fuller.max_by_key(|&&(at, votes)| (votes, name(at).fullness())).map_or(best, |one| one.0))
}

/// The facts of a game. The copy that best stands for it comes first, and there is at least one.
pub(crate) fn merged_facts<'a>(copies: &[CopyFacts<'a>]) -> CopyFacts<'a> {
    let counting = |fact: Fact| {
        copies.iter().filter(move |copy| !copy.overruled.has(fact)).map(|copy| &copy.facts)
    };
    let red = elect_player(copies, 0, None);
    let players = [red, elect_player(copies, 1, red.map(|at| copies[at].names[0]))];
    let players = [0, 1].map(|side| {
        let blank = || copies.iter().find(|copy| !copy.overruled.has(Fact::PLAYERS[side]));
        players[side].map(|at| &copies[at]).or_else(blank).unwrap_or(&copies[0])
    });
    let results = counting(Fact::Result).map(|facts| facts.result);
    let results =
        count(results.filter(|&result| result != Outcome::Unknown).collect(), |&result| result);
    // A title that is only a file's name gives way to a real one.
    let titled = counting(Fact::Title).filter(|facts| facts.title.is_some());
    let titled = titled.min_by_key(|facts| facts.origins.title == FactOrigin::FileName);
    let facts = Facts {
        players: [0, 1].map(|side| players[side].facts.players[side]),
        fide_ids: [0, 1].map(|side| players[side].facts.fide_ids[side]),
        ratings: [0, 1].map(|side| copies.iter().find_map(|copy| copy.facts.ratings[side])),
        date: elect_date(counting(Fact::Date).filter_map(|facts| facts.date).collect()),
        result: results.first().map_or(Outcome::Unknown, |&(result, _)| result),
        title: titled.and_then(|facts| facts.title),
        event: counting(Fact::Event).find_map(|facts| facts.event),
        site: counting(Fact::Site).find_map(|facts| facts.site),
        origins: titled.map(|facts| facts.origins).unwrap_or_default(),
    };
    CopyFacts {
        facts,
        names: [0, 1].map(|side| players[side].names[side]),
        overruled: FactSet::default(),
    }
}
