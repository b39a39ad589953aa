//! The rule for copies: how much the details must agree for lines of a given length.
//!
//! The longer the moves that two records share, the less else is needed. Two players may well play
//! the same ten moves twice, but nobody repeats eighty by chance. `docs/collection.md` has the table.

use super::{Details, GameLink, Overlap, StartKind};
use crate::record::Outcome;
use crate::record::consensus::dates_agree;
use crate::record::name::Name;

/// From this length on, equal moves are evidence by themselves.
pub(crate) const LONG_PLIES: u32 = 40;
/// From this length on, the same players in another year mean a wrong date and not a rematch.
pub(crate) const NO_REMATCH_PLIES: u32 = 60;
/// From this length on, the moves alone are enough.
pub(crate) const CERTAIN_PLIES: u32 = 80;

/// A shortened copy has at least so many plies.
pub(crate) const SHORTEST_BEGINNING: u32 = 2;

/// A composed position is as unlikely to recur as an opening of this many plies.
const COMPOSED_PLIES: u32 = 38;

/// All that the rule knows of a record but its moves.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub names: [&'a Name; 2],
    pub details: Details,
}

/// How one side's names compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Different,
    /// A record does not name this player.
    Unknown,
    /// One may be a slip of the pen for the other.
    Similar,
    Same,
}

/// How well two copies agree, by which a record chooses among several games that it could belong
/// to. The fields are in the order of their weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fit {
    /// The side that agrees less comes first.
    pub players: [Likeness; 2],
    same_date: bool,
    same_length: bool,
    same_title: bool,
    same_result: bool,
    /// Only for studies. Merging gives a game the notes of all its copies, so they tell nothing.
    same_notes: bool,
}

impl Likeness {
    pub fn of(one: &Name, other: &Name) -> Likeness {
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
}

impl Details {
    /// How many plies its line is worth as evidence.
    pub fn weight(&self) -> u32 {
        self.plies + if self.start == StartKind::Composed { COMPOSED_PLIES } else { 0 }
    }

    pub fn has_other_date_than(&self, other: &Details) -> bool {
        self.date.zip(other.date).is_some_and(|(one, other)| !dates_agree(one, other))
    }

    pub fn has_other_result_than(&self, other: &Details) -> bool {
        self.result != other.result && ![self.result, other.result].contains(&Outcome::Unknown)
    }

    /// Round 3 of one event may be round 5 in the numbering of another, such as a team's season.
    pub fn has_other_round_than(&self, other: &Details) -> bool {
        let is_one_event = self.event == other.event || self.event == 0 || other.event == 0;
        is_one_event && self.round.differs_from(other.round)
    }
}

impl<'a> Evidence<'a> {
    /// Takes from a copy what this lacks or knows less exactly.
    pub fn complete_from(&mut self, copy: &Evidence<'a>) {
        for (name, theirs) in self.names.iter_mut().zip(copy.names) {
            *name = if name.is_known() { name } else { theirs };
        }
        let (own, theirs) = (&mut self.details, &copy.details);
        // Where two dates or rounds agree, the more exact has the greater number.
        if !own.has_other_date_than(theirs) {
            own.date = own.date.max(theirs.date);
        }
        if !own.round.differs_from(theirs.round) {
            own.round = own.round.max(theirs.round);
        }
        if own.link == GameLink::default() {
            own.link = theirs.link;
        }
    }

    pub fn known_names(&self) -> usize {
        self.names.iter().filter(|name| name.is_known()).count()
    }
}

/// Whether two records that name no players, or only one, are one study.
fn is_same_study(shorter: &Details, longer: &Details) -> bool {
    let (same_title, same_notes) = (shorter.title == longer.title, shorter.notes == longer.notes);
    let one_is_bare = shorter.notes == 0 || longer.notes == 0;
    if shorter.plies == 0 {
        same_notes
    } else if shorter.weight() >= LONG_PLIES || shorter.start != StartKind::Usual {
        same_title || same_notes || one_is_bare
    } else {
        // The title is all that tells two bare opening lines apart.
        same_title || same_notes && (!one_is_bare || shorter.is_untitled || longer.is_untitled)
    }
}

/// How the two sides' names compare, the worse first.
fn compare_players(shorter: &Evidence<'_>, longer: &Evidence<'_>) -> [Likeness; 2] {
    let ([red, black], [other_red, other_black]) = (shorter.names, longer.names);
    let mut players = [Likeness::of(red, other_red), Likeness::of(black, other_black)];
    // In a long game, the same names the other way round are a slip, and not the return game.
    if shorter.details.weight() >= LONG_PLIES
        && players == [Likeness::Different; 2]
        && red.agrees_with(other_black)
        && black.agrees_with(other_red)
    {
        players = [Likeness::Similar; 2];
    }
    players.sort_unstable();
    players
}

/// Whether a record whose line begins another's is a copy of it.
fn is_prefix_copy(shorter: &Evidence<'_>, longer: &Evidence<'_>, players: [Likeness; 2]) -> bool {
    use Likeness::{Different, Same, Similar, Unknown};
    let (own, other) = (&shorter.details, &longer.details);
    let dates = own.date.zip(other.date);
    let other_year = dates.is_some_and(|(one, other)| one.year != other.year);
    let same_day = dates.is_some_and(|(one, other)| one == other && one.day > 0);
    let same_length = own.plies == other.plies;
    match (own.weight(), players) {
        (CERTAIN_PLIES.., _) => true,
        _ if own.has_other_round_than(other) => false,
        (..LONG_PLIES, _) if own.has_other_date_than(other) => false,
        (NO_REMATCH_PLIES.., [Same, Same]) => true,
        _ if other_year => false,
        (LONG_PLIES.., [Different, Similar | Same]) => same_day,
        (_, [Different, _]) => false,
        (weight, _)
            if !same_length
                && (own.plies < SHORTEST_BEGINNING
                    || weight < LONG_PLIES && players[0] != Same) =>
        {
            false
        }
        _ if shorter.known_names() + longer.known_names() == 0 => is_same_study(own, other),
        (LONG_PLIES.., _) => true,
        // In a match, one game's moves often begin another's.
        (_, [Same, Same]) => same_length || same_day || !own.has_other_result_than(other),
        (_, [Unknown, Same]) => {
            shorter.known_names() == longer.known_names() && is_same_study(own, other)
        }
        _ => false,
    }
}

/// How well two records fit as copies of one game, or `None` if they are different games.
pub(crate) fn weigh(one: &Evidence<'_>, other: &Evidence<'_>, overlap: Overlap) -> Option<Fit> {
    let is_shorter = one.details.plies <= other.details.plies;
    let (shorter, longer) = if is_shorter { (one, other) } else { (other, one) };
    let (own, other) = (&shorter.details, &longer.details);
    if own.link.differs_from(other.link) {
        return None;
    }
    let players = compare_players(shorter, longer);
    let same_players = players == [Likeness::Same; 2];
    let is_copy = match overlap {
        Overlap::Prefix => is_prefix_copy(shorter, longer, players),
        Overlap::Miscopy => {
            own.plies >= LONG_PLIES
                && same_players
                && !own.has_other_date_than(other)
                && !own.round.differs_from(other.round)
        }
        Overlap::Excerpt => same_players,
    };
    is_copy.then_some(Fit {
        players,
        same_date: own.date == other.date,
        same_length: own.plies == other.plies,
        same_title: own.title == other.title,
        same_result: own.result == other.result,
        same_notes: own.notes == other.notes && players == [Likeness::Unknown; 2],
    })
}
