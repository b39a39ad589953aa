//! Finds the groups that a record may belong to, so that none is compared with a whole crowd.

use std::collections::BTreeSet;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::claim::Claim;
use super::keys::LONG;
use super::rule::{CERTAIN, NO_REMATCH};
use crate::index::Flags;
use crate::record::name::Name;

/// Among more games than this with one line and one surname, a like name proves nothing.
const CROWD: usize = 256;

/// What a group can be looked up by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Handle {
    Any,
    Nameless,
    Surname(u32),
    Pairing([u32; 2]),
    /// Both whole names.
    Names([u64; 2]),
    Title(u64),
    Notes(u32),
}

/// Each handle of each group, with the place of its line and its own.
pub(super) struct Filing {
    filed: BTreeSet<(Handle, usize, usize)>,
    may_be_crowded: bool,
}

impl Filing {
    pub fn new(claims: usize) -> Filing {
        Filing { filed: BTreeSet::new(), may_be_crowded: claims > CROWD }
    }

    /// Files a group under the handles of one of its claims. One that is placed already is looked
    /// for by short ones, which go by the pairing.
    pub fn add(&mut self, claim: &Claim<'_>, is_placed: bool, line: usize, group: usize) {
        let mut handles = match is_placed {
            true => vec![Handle::Pairing(claim.names().map(Name::surname_hash))],
            false => claim.handles(),
        };
        handles.push(Handle::Any);
        handles.extend(self.may_be_crowded.then(|| claim.whole_names()));
        self.filed.extend(handles.into_iter().map(|handle| (handle, line, group)));
    }

    pub fn add_nameless(&mut self, line: usize, group: usize) {
        self.filed.insert((Handle::Nameless, line, group));
    }

    /// The groups with one of these lines that a claim may belong to. Some may come twice.
    pub fn candidates(&self, claim: &Claim<'_>, lines: &Range<usize>) -> Vec<usize> {
        let under = |handle| self.filed.range((handle, lines.start, 0)..(handle, lines.end, 0));
        let is_crowded = |handle| self.may_be_crowded && under(handle).nth(CROWD).is_some();
        let mut handles = claim.lookups();
        if handles.iter().copied().any(is_crowded) {
            handles.extend(claim.handles().into_iter().chain([claim.whole_names()]));
            let is_telling =
                |handle| matches!(handle, Handle::Names(_)) && claim.known_names() == 2;
            handles.retain(|&handle| is_telling(handle) || !is_crowded(handle));
        }
        handles.into_iter().flat_map(under).map(|&(_, _, group)| group).collect()
    }
}

impl Claim<'_> {
    fn whole_names(&self) -> Handle {
        Handle::Names(self.names().map(|name| xxh3_64(name.key().as_bytes())))
    }

    fn handles(&self) -> Vec<Handle> {
        match self.names().map(Name::surname_hash) {
            [0, 0] => {
                vec![
                    Handle::Title(xxh3_64(String::from_iter(self.simplified_title()).as_bytes())),
                    Handle::Notes(self.notes),
                ]
            }
            [0, known] | [known, 0] => vec![Handle::Surname(known)],
            both if self.weight() < LONG => vec![Handle::Pairing(both)],
            both => both.map(Handle::Surname).into(),
        }
    }

    /// The handles of the groups that it may belong to.
    fn lookups(&self) -> Vec<Handle> {
        let needs_no_title =
            self.weight() >= LONG || self.plies > 0 && self.flags.has(Flags::SET_UP);
        // A long line has few rivals, and a name that was cut short may have lost its surname.
        if self.plies >= NO_REMATCH
            || self.weight() >= CERTAIN
            || self.known_names() == 0 && needs_no_title
        {
            return vec![Handle::Any];
        }
        let mut handles = self.handles();
        handles.extend((self.weight() >= LONG).then_some(Handle::Nameless));
        handles
    }
}
