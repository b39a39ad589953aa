//! The filters on players' names.

use std::collections::BTreeSet;

use super::facts::TextMatches;
use super::people::People;
use crate::error::Result;
use crate::filters::Filters;
use crate::index::SegmentId;
use crate::record::NameQuery;
use crate::record::name::Spelling;
use crate::rules::Side;
use crate::store::Snapshot;

/// What a spelling is to the filters, as bits. A record's [`TextMatches`] have Red's in the low byte and
/// Black's in the high one.
const PLAYER: u8 = 1;
const OPPONENT: u8 = 2;
const RED: u8 = 4;
const BLACK: u8 = 8;
const EXCLUDED: u8 = 16;

pub(super) struct NameTests {
    /// Each list that is given, with its role.
    lists: Vec<(u8, Vec<NameQuery>)>,
    /// The roles of the lists that are not given, which anybody can fill.
    open_roles: u8,
    /// In a database, the people concerned and the roles of each of their spellings.
    known: Option<(People, Vec<u8>)>,
}

impl NameTests {
    /// `None` if the filters name nobody. With no database, each spelling is judged by itself.
    pub fn new(filters: &Filters, snapshot: Option<&Snapshot>) -> Result<Option<NameTests>> {
        let all = [
            (PLAYER, &filters.player),
            (OPPONENT, &filters.opponent),
            (RED, &filters.red),
            (BLACK, &filters.black),
            (EXCLUDED, &filters.not_player),
        ];
        let lists = Vec::from_iter(
            all.into_iter()
                .filter(|(_, names)| !names.is_empty())
                .map(|(role, names)| (role, names.clone())),
        );
        let open_roles =
            lists.iter().fold(PLAYER | OPPONENT | RED | BLACK, |open, (role, _)| open & !role);
        if lists.is_empty() {
            return Ok(None);
        }
        let mut tests = NameTests { lists, open_roles, known: None };
        // The spellings of old versions are nobody's.
        if let Some(snapshot) = snapshot.filter(|_| !filters.superseded) {
            let people = People::named(
                snapshot,
                &Vec::from_iter(tests.lists.iter().flat_map(|(_, names)| names)),
            )?;
            let mut roles = vec![0; people.spelling_count()];
            for (role, names) in &tests.lists {
                names
                    .iter()
                    .flat_map(|name| people.spellings_found_by(name))
                    .for_each(|found| roles[found as usize] |= role);
            }
            tests.known = Some((people, roles));
        }
        Ok(Some(tests))
    }

    /// Whether it only leaves people out.
    fn wants_anybody(&self) -> bool {
        self.open_roles == PLAYER | OPPONENT | RED | BLACK
    }

    fn first(&self, role: u8) -> Option<&NameQuery> {
        self.lists.iter().find(|(own, _)| *own == role)?.1.first()
    }

    /// The name of the one player whose score is meant, if the filters name one.
    pub fn subject(&self) -> Option<&NameQuery> {
        match (self.first(PLAYER), self.first(RED), self.first(BLACK)) {
            (Some(player), ..) => Some(player),
            (None, Some(_), Some(_)) => None,
            (None, red, black) => red.or(black).or(self.first(OPPONENT)),
        }
    }

    /// Beside other names, an excluded one only stops those from finding its spellings.
    fn after_exclusion(&self, roles: u8) -> u8 {
        if roles & EXCLUDED != 0 && !self.wants_anybody() { 0 } else { roles }
    }

    /// The roles of a spelling that is judged by itself.
    pub fn roles_of(&self, spelling: Spelling<'_>) -> u8 {
        let finding = self
            .lists
            .iter()
            .filter(|(_, names)| names.iter().any(|name| name.finds_spelling(spelling)));
        self.after_exclusion(finding.fold(0, |roles, (role, _)| roles | role))
    }

    /// The places in a segment's dictionary that have roles, with those. `None` if they are not known.
    pub fn roles_in(&self, segment: SegmentId) -> Option<impl Iterator<Item = (u32, u8)>> {
        let (people, roles) = self.known.as_ref()?;
        let places = people.places_in(segment).iter();
        Some(
            places
                .map(|&(place, spelling)| (place, self.after_exclusion(roles[spelling as usize])))
                .filter(|one| one.1 != 0),
        )
    }

    /// False if no record of a segment can match by its own names.
    pub fn may_hold_in(&self, segment: SegmentId) -> bool {
        self.wants_anybody()
            || self.roles_in(segment).is_none_or(|mut roles| roles.next().is_some())
    }

    /// Adds to a set the spellings that were asked for by name, among those at some places of a dictionary.
    pub fn add_found(
        &self,
        segment: SegmentId,
        is_used: impl Fn(u32) -> bool,
        names: &mut BTreeSet<String>,
    ) {
        let Some((people, roles)) = self.known.as_ref().filter(|_| !self.wants_anybody()) else {
            return;
        };
        for &(place, spelling) in people.places_in(segment) {
            if self.after_exclusion(roles[spelling as usize]) != 0 && is_used(place) {
                names.insert(people.text_of(spelling).to_owned());
            }
        }
    }

    /// Whether players with these roles match, and if so the side of the subject, unless either could be.
    pub fn judge(&self, marks: TextMatches) -> Option<Option<Side>> {
        let [red, black] = marks.to_le_bytes().map(|roles| roles | self.open_roles);
        let has = |roles: u8, role: u8| roles & role != 0;
        let mut as_red = has(red, PLAYER) && has(black, OPPONENT);
        let mut as_black = has(black, PLAYER) && has(red, OPPONENT);
        // With no `player`, a name given for one side is the player whose opponent is meant.
        let is_open = |role| has(self.open_roles, role);
        let one_side = is_open(PLAYER) && is_open(RED) != is_open(BLACK);
        if one_side {
            (as_red, as_black) = (as_red && is_open(BLACK), as_black && is_open(RED));
        }
        let is_opponent_alone = is_open(PLAYER) && !one_side;
        let side = match (as_red, as_black) {
            (true, true) => None,
            (as_red, _) => Some(if as_red != is_opponent_alone { Side::Red } else { Side::Black }),
        };
        let is_match = has(red, RED)
            && has(black, BLACK)
            && (as_red || as_black)
            && !has(red | black, EXCLUDED);
        is_match.then_some(side)
    }
}
