//! The filters on players' names.

use super::facts::{self, Mask};
use super::filters::Filters;
use crate::error::Result;
use crate::index::{Column, Dictionary, Segment};
use crate::record::NameQuery;
use crate::record::name::Aliases;
use crate::rules::Side;

/// Each list of names, with those that a user has joined to them.
#[derive(Default)]
pub(super) struct NameTests {
    player: Vec<NameQuery>,
    opponent: Vec<NameQuery>,
    red: Vec<NameQuery>,
    black: Vec<NameQuery>,
    excluded: Vec<NameQuery>,
    aliases: Aliases,
}

/// What one spelling may be in a game that matches.
#[derive(Clone, Copy, Default)]
struct Roles {
    player: bool,
    opponent: bool,
    red: bool,
    black: bool,
    /// One of the filters asked for it by name.
    is_named: bool,
}

/// What the filters on names found in a segment.
#[derive(Default)]
pub(super) struct NamesFound {
    /// For each place in the players' dictionary, whether a filter found it.
    pub spellings: Vec<bool>,
    /// For each rank, the side of the one player whom the filters name. Empty if there is none.
    pub subjects: Vec<Option<Side>>,
}

impl NameTests {
    pub fn new(filters: &Filters, aliases: impl FnOnce() -> Result<Aliases>) -> Result<NameTests> {
        let lists =
            [&filters.player, &filters.opponent, &filters.red, &filters.black, &filters.not_player];
        if lists.iter().all(|names| names.is_empty()) {
            return Ok(NameTests::default());
        }
        let aliases = aliases()?;
        let [player, opponent, red, black, excluded] =
            lists.map(|names| names.iter().flat_map(|name| aliases.widen(name)).collect());
        Ok(NameTests { player, opponent, red, black, excluded, aliases })
    }

    fn names_nobody(&self) -> bool {
        [&self.player, &self.opponent, &self.red, &self.black].iter().all(|names| names.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.names_nobody() && self.excluded.is_empty()
    }

    /// The name of the one player whose score is meant, if the filters name one.
    pub fn subject(&self) -> Option<&NameQuery> {
        match (self.player.first(), self.red.first(), self.black.first()) {
            (Some(player), ..) => Some(player),
            (None, Some(_), Some(_)) => None,
            (None, red, black) => red.or(black).or(self.opponent.first()),
        }
    }

    fn roles(&self, spelling: &str) -> Roles {
        let finds =
            |names: &[NameQuery]| names.iter().any(|name| self.aliases.finds(name, spelling));
        let lists = [&self.player, &self.opponent, &self.red, &self.black];
        let mut found = lists.map(|names| finds(names));
        if (found.contains(&true) || self.names_nobody()) && finds(&self.excluded) {
            if self.names_nobody() {
                return Roles::default();
            }
            found = [false; 4];
        }
        let [player, opponent, red, black] =
            std::array::from_fn(|at| found[at] || lists[at].is_empty());
        Roles { player, opponent, red, black, is_named: found.contains(&true) }
    }

    /// Whether a pairing matches, and if so the side of the subject, unless either could be.
    fn judge(&self, red: Roles, black: Roles) -> Option<Option<Side>> {
        let (mut as_red, mut as_black) =
            (red.player && black.opponent, black.player && red.opponent);
        // With no `player`, a name given for one side is the player whose opponent is meant.
        let one_side = self.player.is_empty() && self.red.is_empty() != self.black.is_empty();
        if one_side {
            (as_red, as_black) = (as_red && self.black.is_empty(), as_black && self.red.is_empty());
        }
        let is_opponent_alone = self.player.is_empty() && !one_side;
        let side = match (as_red, as_black) {
            (true, true) => None,
            (as_red, _) => Some(if as_red != is_opponent_alone { Side::Red } else { Side::Black }),
        };
        (red.red && black.black && (as_red || as_black)).then_some(side)
    }

    pub fn hold(&self, players: [Option<&str>; 2]) -> bool {
        let [red, black] = players.map(|name| self.roles(name.unwrap_or_default()));
        self.judge(red, black).is_some()
    }

    pub fn narrow(&self, segment: &Segment<'_>, mask: &mut Mask) -> Result<NamesFound> {
        if self.is_empty() {
            return Ok(NamesFound::default());
        }
        let (reds, blacks) = (segment.column(Column::Red)?, segment.column(Column::Black)?);
        let texts = segment.texts(Dictionary::Players)?;
        let roles = facts::judge(texts.places(), &[reds, blacks], mask, |place| {
            self.roles(texts.get(place))
        });
        let mut subjects = vec![None; if self.subject().is_some() { mask.len() } else { 0 }];
        for (rank, is_left) in mask.iter_mut().enumerate().filter(|(_, is_left)| **is_left) {
            let [red, black] = [reds, blacks]
                .map(|names| roles.get(names.get(rank) as usize).copied().unwrap_or_default());
            let verdict = self.judge(red, black);
            *is_left = verdict.is_some();
            if let Some(subject) = subjects.get_mut(rank) {
                *subject = verdict.flatten();
            }
        }
        Ok(NamesFound { spellings: roles.iter().map(|roles| roles.is_named).collect(), subjects })
    }
}
