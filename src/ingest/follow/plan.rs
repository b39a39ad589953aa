//! Decides which new records are old ones that have moved or been corrected. It changes nothing, and
//! depends only on the records that it is given.

use std::ops::RangeInclusive;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::ingest::pairing::{PairingHashes, Sharing, clue, clues_of_game, pair_up};
use crate::log::Exclusion;
use crate::record::GameId;
use crate::record::copies::Profile;
use crate::store::{Absence, Location, Missing};

/// A record that has lost its place, or a new one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Version {
    pub location: Location,
    /// A hash of its file's name.
    pub file_name: u64,
    /// How it went missing. Of a new record, only the neighbours count.
    pub missing: Missing,
    pub is_file_gone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FollowStep {
    /// The new record takes the old one's id.
    Replace { old: Location, new: Location },
    /// The same bytes no longer read as this record, so it becomes an old version.
    Retire(GameId),
}

impl Version {
    /// Whether a user has removed it, to stay out.
    fn is_kept_out(&self) -> bool {
        self.location.removal.is_some_and(|exclusion| exclusion != Exclusion::Nothing)
    }

    /// Whether it has only now gone from a file that is still there.
    fn is_just_lost(&self) -> bool {
        self.missing.absence != Absence::Settled
            && !self.is_file_gone
            && self.location.removal != Some(Exclusion::Nothing)
    }

    /// What `remove --source` has removed is kept out of that source alone.
    fn may_move_to(&self, new: &Version) -> bool {
        self.location.source == new.location.source
            || self.location.removal != Some(Exclusion::InItsFile)
    }

    /// A file that has moved and changed at once is a new source, but keeps its name.
    fn is_in_file_of(&self, new: &Version) -> bool {
        self.location.source == new.location.source || self.file_name == new.file_name
    }
}

/// What records say of their games.
pub(super) struct Readings<'a> {
    /// As its file had it, unless that is no longer known.
    pub written: &'a dyn Fn(GameId) -> Result<Option<Rc<Profile>>>,
    /// With the user's edits, if it has any.
    pub edited: &'a dyn Fn(GameId) -> Result<Option<Profile>>,
}

/// The versions that are still to be paired, and the pairs so far.
struct Planner {
    old: Vec<Version>,
    new: Vec<Version>,
    pairs: Vec<(Location, Location)>,
    stopped_run: RangeInclusive<GameId>,
}

impl Planner {
    fn pair(
        &mut self,
        [old_clues, new_clues]: [Vec<PairingHashes>; 2],
        mut fits: impl FnMut(&Version, &Version) -> Result<bool>,
    ) -> Result<()> {
        let (old, new) = (&self.old, &self.new);
        let fits = |one: usize, other: usize| {
            let (old, new) = (&old[one], &new[other]);
            // Two records that one run has read from a file stood side by side in it.
            let were_read_together = old.location.source == new.location.source
                && [old, new].iter().all(|one| self.stopped_run.contains(&one.location.id));
            Ok(!were_read_together && old.may_move_to(new) && fits(old, new)?)
        };
        let pairs = pair_up(&old_clues, &new_clues, Sharing::OneEach, fits)?;
        let pairs = Vec::from_iter(
            pairs.into_iter().map(|(one, other)| (old[one].location, new[other].location)),
        );
        let paired: HashSet<GameId> =
            pairs.iter().flat_map(|(old, new)| [old.id, new.id]).collect();
        self.old.retain(|one| !paired.contains(&one.location.id));
        self.new.retain(|one| !paired.contains(&one.location.id));
        self.pairs.extend(pairs);
        Ok(())
    }

    fn clues(
        &self,
        mut clues: impl FnMut(&Version) -> Result<PairingHashes>,
    ) -> Result<[Vec<PairingHashes>; 2]> {
        if self.old.is_empty() || self.new.is_empty() {
            return Ok(Default::default());
        }
        Ok([
            self.old.iter().map(&mut clues).collect::<Result<_>>()?,
            self.new.iter().map(clues).collect::<Result<_>>()?,
        ])
    }

    /// A record stands in another's place if it has the same number in the file, or the same record
    /// before it, or the same after it.
    fn clues_of_place(&self) -> [Vec<PairingHashes>; 2] {
        let old_ids: HashMap<GameId, GameId> =
            self.pairs.iter().map(|(old, new)| (new.id, old.id)).collect();
        let clues = |one: &Version| {
            let Location { source, member, place, .. } = one.location;
            let by_neighbour = |id: Option<GameId>| clue(old_ids.get(&id?).copied().or(id));
            let [after, before] = one.missing.neighbours.map(by_neighbour);
            PairingHashes::from_iter([
                clue((source, member, place)),
                after,
                before,
                clue((one.file_name, member, place)),
            ])
        };
        // Whatever stands where a record went missing long ago has nothing to do with it.
        let of_old = |one: &Version| {
            if one.missing.absence == Absence::Settled { PairingHashes::new() } else { clues(one) }
        };
        [self.old.iter().map(of_old).collect(), self.new.iter().map(clues).collect()]
    }

    /// Pairs by the surest evidence first: the very same record, the same game, the same place.
    fn pair_all(&mut self, readings: &Readings<'_>) -> Result<()> {
        let profile = readings.written;
        let same_record = |one: &Version| {
            let Location { digest, source, .. } = one.location;
            Ok(PairingHashes::from_iter([
                clue((digest, source)),
                clue((digest, one.file_name)),
                clue(digest),
            ]))
        };
        self.pair(self.clues(same_record)?, |_, _| Ok(true))?;

        let same_game = |one: &Version| {
            Ok(profile(one.location.id)?.as_deref().map(clues_of_game).unwrap_or_default())
        };
        let holds = |old: &Version, new: &Version, test: fn(&Profile, &Profile) -> bool| {
            let both = profile(old.location.id)?.zip(profile(new.location.id)?);
            Ok(both.is_some_and(|(was, is)| {
                // A removed game whose mended version has more moves is wanted again. For that reason a
                // version with fewer must not take its place: the whole game would pass for mended.
                let has_other_length = is.moves.len() != was.moves.len();
                !(old.is_kept_out() && has_other_length) && test(&was, &is)
            }))
        };
        self.pair(self.clues(same_game)?, |old, new| {
            Ok(old.is_in_file_of(new) && holds(old, new, Profile::is_same_game)?)
        })?;
        // In another file, a record that says something else is a copy, and both must stay.
        self.pair(self.clues(same_game)?, |old, new| holds(old, new, Profile::is_respelt_as))?;

        self.pair(self.clues_of_place(), |old, new| {
            let is_read_anew = old.missing.absence == Absence::ReadAnew
                && old.location.place == new.location.place;
            // The file may have been saved over with an export, which has the user's edits in it.
            let has_edits_written = || {
                let both = (readings.edited)(old.location.id)?.zip(profile(new.location.id)?);
                Result::<_>::Ok(both.is_some_and(|(was, is)| was.is_respelt_as(&is)))
            };
            Ok(old.is_in_file_of(new)
                && (is_read_anew
                    || holds(old, new, Profile::is_corrected_by)?
                    || has_edits_written()?))
        })
    }
}

/// `stopped_run` has the ids of records that an earlier run stored and never paired.
pub(super) fn plan(
    mut old: Vec<Version>,
    new: Vec<Version>,
    stopped_run: RangeInclusive<GameId>,
    readings: &Readings<'_>,
) -> Result<Vec<FollowStep>> {
    // If only one of two identical records is left, it is the one that the user had not removed.
    old.sort_by_key(|one| (one.location.removal.is_some(), one.location.is_missing));
    // A record that has changed in its file is likelier corrected than replaced by a lost copy.
    let (just_lost, others): (Vec<Version>, Vec<Version>) =
        old.into_iter().partition(Version::is_just_lost);
    let mut planner = Planner { old: just_lost, new, pairs: Vec::new(), stopped_run };
    planner.pair_all(readings)?;
    let unpaired = std::mem::replace(&mut planner.old, others);
    planner.pair_all(readings)?;

    let replaced = planner.pairs.iter().map(|&(old, new)| FollowStep::Replace { old, new });
    let unread = unpaired
        .iter()
        .filter(|one| one.missing.absence == Absence::ReadAnew && one.location.removal.is_none());
    Ok(replaced.chain(unread.map(|one| FollowStep::Retire(one.location.id))).collect())
}
