//! Which of the records that share a key are copies of one game.
//!
//! The records are taken in an order that depends only on what they say, the longest and best
//! documented first. Each joins the one game so far that it fits best, or starts another. A record
//! that fits two games equally joins neither, so none bridges two games that conflict. Only a long
//! one can show that two lines which part after it are versions of one game.

use std::cmp::Reverse;

use super::claim::{Claim, LineId};
use super::filing::Filing;
use super::keys::LONG;
use crate::index::Flags;
use crate::record::consensus::dates_agree;
use crate::record::line::Line;
use crate::record::name::Name;
use crate::record::{Date, Outcome};

pub(super) type Lines = foldhash::HashMap<LineId, Line>;

/// From this length on, the moves alone are enough.
pub(super) const CERTAIN: u32 = 80;
/// From this length on, the same players in another year mean a wrong date and not a rematch.
pub(super) const NO_REMATCH: u32 = 60;

/// The records that have been found to be one game, and what they know of it together.
struct Group<'a> {
    /// The place of its first claim, which has its longest line.
    first: usize,
    names: [&'a Name; 2],
    date: Option<Date>,
}

/// How one side's names compare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Different,
    Unknown,
    Similar,
    Same,
}

/// How well a record fits a game. The fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    players: [Likeness; 2],
    same_date: bool,
    same_length: bool,
    same_title: bool,
    same_result: bool,
    same_notes: bool,
}

fn likeness(one: &Name, other: &Name) -> Likeness {
    if !one.is_known() || !other.is_known() {
        Likeness::Unknown
    } else if one.agrees_with(other) {
        Likeness::Same
    } else if one.resembles(other) {
        Likeness::Similar
    } else {
        Likeness::Different
    }
}

/// Whether two records that name no players are one study.
fn is_same_study(claim: &Claim<'_>, first: &Claim<'_>) -> bool {
    let (same_title, same_notes) = (claim.has_title_of(first), claim.notes == first.notes);
    let is_bare = claim.notes == 0 || first.notes == 0;
    let is_untitled = claim.flags.has(Flags::UNTITLED) || first.flags.has(Flags::UNTITLED);
    match claim.plies {
        0 => same_notes,
        _ if claim.weight() >= LONG || claim.flags.has(Flags::SET_UP) => {
            same_title || same_notes || is_bare
        }
        // The title is all that tells two bare opening lines apart.
        _ => same_title || same_notes && (!is_bare || is_untitled),
    }
}

/// How a record fits a game whose line it begins, unless it is another game.
fn fit(claim: &Claim<'_>, group: &Group<'_>, first: &Claim<'_>) -> Option<Fit> {
    use Likeness::{Different, Same, Similar, Unknown};
    let ([red, black], [their_red, their_black]) = (claim.names(), group.names);
    let mut players = [likeness(red, their_red), likeness(black, their_black)];
    if claim.weight() >= LONG
        && players == [Different; 2]
        && red.agrees_with(their_black)
        && black.agrees_with(their_red)
    {
        players = [Similar; 2];
    }
    players.sort_unstable();
    let dates = claim.date().zip(group.date);
    let other_year = dates.is_some_and(|(one, other)| one.year != other.year);
    let same_day = dates.is_some_and(|(one, other)| one == other && one.day > 0);
    let results = [claim, first].map(|claim| claim.flags.result());
    let same_length = claim.plies == first.plies;

    let is_copy = match (claim.weight(), players) {
        (CERTAIN.., _) => true,
        (NO_REMATCH.., [Same, Same]) => true,
        _ if other_year => false,
        (LONG.., [Different, Similar | Same]) => same_day,
        (_, [Different, _]) => false,
        _ if claim.known_names() + first.known_names() == 0 => is_same_study(claim, first),
        (LONG.., _) => true,
        (_, [Same, Same]) if same_length => true,
        // In a match, one game's moves often begin another's.
        (_, [Same, Same]) => {
            let other_result = results[0] != results[1] && !results.contains(&Outcome::Unknown);
            same_day || !other_result && dates.is_none_or(|(one, other)| dates_agree(one, other))
        }
        (_, [Unknown, Same]) => {
            same_length && claim.known_names() == first.known_names() && is_same_study(claim, first)
        }
        _ => false,
    };
    is_copy.then(|| Fit {
        players,
        same_date: claim.date() == group.date,
        same_length,
        same_title: claim.has_title_of(first),
        same_result: results[0] == results[1],
        same_notes: claim.notes == first.notes,
    })
}

/// Whether a record is a copy of another whose line it begins.
pub(super) fn is_copy(claim: &Claim<'_>, longer: &Claim<'_>) -> bool {
    fit(claim, &Group { first: 0, names: longer.names(), date: longer.date() }, longer).is_some()
}

impl<'a> Claim<'a> {
    /// The order in which records are taken. It holds all that the rule looks at, so those that
    /// are equal in it are twins, and go together.
    pub fn precedence(&self) -> impl Ord + use<'a> {
        let (known, facts) = (self.known_names(), &self.testimony.facts);
        let documented = (Reverse(self.plies), Reverse(known), facts.date.is_none());
        let told = (self.names().map(Name::key), Reverse(facts.date), facts.result);
        let study = (self.title(), self.notes, self.flags.has(Flags::UNTITLED));
        (documented, self.line.hash, told, study, facts.players)
    }
}

/// For each claim, the range of the distinct lines that begin with its own, which is the first.
fn line_ranges(claims: &[Claim<'_>], lines: &Lines) -> Vec<std::ops::Range<usize>> {
    let mut distinct: Vec<LineId> = claims.iter().map(|claim| claim.line).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let mut ranges: Vec<_> = (0..distinct.len()).map(|at| at..at + 1).collect();
    if needs_lines(distinct.iter().copied()) {
        let mut sorted: Vec<_> = distinct.iter().map(|id| &lines[id]).zip(0..).collect();
        sorted.sort_unstable();
        for (place, (line, at)) in sorted.iter().enumerate() {
            ranges[*at] =
                place..place + sorted[place..].partition_point(|(longer, _)| line.begins(longer));
        }
    }
    let range_of =
        |claim: &Claim<'_>| ranges[distinct.partition_point(|&id| id < claim.line)].clone();
    claims.iter().map(range_of).collect()
}

/// Whether one of some lines may begin another, which only their moves can tell.
pub(super) fn needs_lines(mut lines: impl Iterator<Item = LineId>) -> bool {
    lines.next().is_some_and(|first| lines.any(|line| line.plies != first.plies))
}

/// What the rule makes of some claims, each named by its place among them.
pub(super) struct Verdict {
    /// Each pair are copies, and its second was taken later.
    pub pairs: Vec<(usize, usize)>,
    /// Those that began a game, filled in its names or date, or made one of two. Among lines too
    /// long for a rematch, no other has any bearing on the rest.
    pub shapers: Vec<usize>,
}

/// A claim with a label is already placed in the game of that label, and only takes others in.
pub(super) fn find_copies(
    claims: &[Claim<'_>],
    labels: &[Option<usize>],
    lines: &Lines,
) -> Verdict {
    let lines = line_ranges(claims, lines);
    let mut order: Vec<usize> = (0..claims.len()).collect();
    order.sort_by_cached_key(|&at| (claims[at].precedence(), claims[at].standing()));

    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut labelled = foldhash::HashMap::default();
    let mut filing = Filing::new(claims.len());
    let (mut pairs, mut shapers) = (Vec::new(), Vec::new());
    let mut previous: Option<usize> = None;
    for at in order {
        let (claim, line) = (&claims[at], &lines[at]);
        if let Some(previous) = previous.replace(at).filter(|_| labels[at].is_none())
            && claims[previous].precedence() == claim.precedence()
        {
            pairs.push((previous, at));
            continue;
        }
        let found = match labels[at] {
            Some(label) => labelled.get(&label).copied(),
            None => {
                let candidates = filing.candidates(claim, line).into_iter();
                let fits = candidates.filter_map(|group| {
                    Some((fit(claim, &groups[group], &claims[groups[group].first])?, group))
                });
                let chosen = choose(claim, fits.collect(), |one, other| {
                    are_versions(claim, [&groups[one], &groups[other]], claims)
                });
                pairs.extend(chosen.iter().skip(1).map(|&version| (groups[version].first, at)));
                shapers.extend((chosen.len() > 1).then_some(at));
                chosen.first().copied()
            }
        };
        let place = found.unwrap_or(groups.len());
        if let Some(group) = groups.get_mut(place) {
            pairs.push((group.first, at));
            let known = |group: &Group<'_>| (group.date, group.names.map(Name::is_known));
            let before = known(group);
            group.date = group.date.or(claim.date());
            for (name, own) in group.names.iter_mut().zip(claim.names()) {
                *name = if name.is_known() { name } else { own };
            }
            shapers.extend((known(group) != before).then_some(at));
        } else {
            shapers.push(at);
            groups.push(Group { first: at, names: claim.names(), date: claim.date() });
            labelled.extend(labels[at].map(|label| (label, place)));
        }
        let line = lines[if labels[at].is_some() { at } else { groups[place].first }].start;
        filing.add(claim, labels[at].is_some(), line, place);
        if found.is_none() && claim.known_names() == 0 {
            filing.add_nameless(line, place);
        }
    }
    Verdict { pairs, shapers }
}

/// Whether two groups that a record fits say nothing against being one game.
fn are_versions(claim: &Claim<'_>, [one, other]: [&Group<'_>; 2], claims: &[Claim<'_>]) -> bool {
    let results = [one, other].map(|group| claims[group.first].flags.result());
    let mut names = one.names.into_iter().zip(other.names);
    let dates = one.date.zip(other.date).filter(|_| claim.plies < CERTAIN);
    names.all(|(one, other)| likeness(one, other) != Likeness::Different)
        && dates.is_none_or(|(one, other)| dates_agree(one, other))
        && (results[0] == results[1] || results.contains(&Outcome::Unknown))
}

/// The group that fits best and then the other versions of its game. None if a rival fits as well.
fn choose(
    claim: &Claim<'_>,
    mut fits: Vec<(Fit, usize)>,
    are_versions: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    fits.sort_unstable_by_key(|&(fit, group)| (Reverse(fit), group));
    fits.dedup();
    let Some(&(best_fit, best)) = fits.first() else { return Vec::new() };
    let is_telling = |fit: Fit| {
        claim.plies >= CERTAIN || claim.plies >= LONG && fit.players[0] >= Likeness::Similar
    };
    let mut chosen = vec![best];
    for &(fit, group) in &fits[1..] {
        if is_telling(fit) && chosen.iter().all(|&version| are_versions(version, group)) {
            chosen.push(group);
        } else if fit == best_fit {
            return Vec::new();
        }
    }
    chosen
}
