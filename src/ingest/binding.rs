//! Finds the records that waiting targets name by their content.

use foldhash::HashMap;

use super::pairing::{PairingHashes, Sharing, clue, clues_of_game, pair_up};
use super::profiles::Profiles;
use super::{actions, keep_out};
use crate::error::Result;
use crate::log::{Digest, Exclusion, Mention, Target};
use crate::record::GameId;
use crate::record::copies::Profile;
use crate::store::Writer;

/// All the waiting targets that name one record. They are bound together, so that the edits of a
/// removed record never go to a copy without the removal.
struct WaitingTargets {
    targets: Vec<Target>,
    mention: Mention,
    profile: Option<Profile>,
    /// What the record's removal keeps out, if it has one.
    exclusion: Exclusion,
    /// See [`Mention::has_twin`].
    has_twin: bool,
}

/// A stored record that one of them may name.
struct CandidateRecord {
    id: GameId,
    file: String,
    clues: PairingHashes,
}

/// First the very same record, in as like a place as can be. Then the same game.
fn clues(mention: &Mention, profile: Option<&Profile>, may_move: bool) -> PairingHashes {
    let (name, index) = (mention.file_name(), mention.index);
    let mut clues = PairingHashes::new();
    for content in [mention.digest.and_then(clue), mention.hashes.and_then(clue)] {
        let places =
            [clue((&mention.file, index)), clue((name, index)), clue(name), may_move.then_some(0)];
        clues.extend(places.map(|place| content.zip(place).and_then(clue)));
    }
    clues.extend(profile.filter(|_| may_move).map(clues_of_game).unwrap_or_default());
    clues
}

impl WaitingTargets {
    fn gather(waiting: Vec<Target>, profiles: &Profiles<'_>) -> Vec<WaitingTargets> {
        let (mut all, mut places) = (Vec::<WaitingTargets>::new(), HashMap::default());
        for target in waiting {
            let Some(mention) = target.mention.clone() else { continue };
            // The lines of 0.2.0 have no ids, and tell identical records apart by their places.
            let place = mention.hashes.map(|hashes| (hashes, mention.file.clone(), mention.index));
            let at = *places.entry((mention.id, mention.digest, place)).or_insert(all.len());
            if at == all.len() {
                all.push(WaitingTargets {
                    targets: Vec::new(),
                    mention: mention.clone(),
                    profile: None,
                    exclusion: target.exclusion,
                    has_twin: false,
                });
            }
            let wanted = &mut all[at];
            wanted.profile = wanted.profile.take().or_else(|| profiles.of(&mention));
            if target.exclusion != Exclusion::Nothing {
                (wanted.exclusion, wanted.has_twin) = (target.exclusion, mention.has_twin);
            }
            wanted.targets.push(target);
        }
        all
    }

    fn clues(&self) -> PairingHashes {
        // Format 2 kept only the digest of a removed record, and kept it out of its own file alone.
        let is_for_its_file = self.exclusion == Exclusion::InItsFile
            || self.exclusion != Exclusion::Nothing && self.profile.is_none();
        clues(&self.mention, self.profile.as_ref(), !is_for_its_file)
    }

    fn is_met_by(&self, offered: Option<&Profile>) -> bool {
        self.profile.as_ref().zip(offered).is_none_or(|(own, offered)| {
            let is_mended =
                self.exclusion != Exclusion::Nothing && offered.moves.len() > own.moves.len();
            !is_mended && own.is_same_game(offered)
        })
    }
}

/// The stored records after an id that may be wanted.
fn offers(
    writer: &Writer,
    wanted: &[WaitingTargets],
    after: GameId,
    profiles: &mut Profiles<'_>,
) -> Result<Vec<CandidateRecord>> {
    let lines = wanted.iter().filter_map(|one| one.mention.hashes).map(|[line, _]| line);
    let mut ids = profiles.likely_copies(
        wanted.iter().filter_map(|one| one.profile.as_ref()),
        lines,
        after,
    )?;
    let digests =
        wanted.iter().filter(|one| one.profile.is_none()).filter_map(|one| one.mention.digest);
    ids.extend(writer.records_with_digests(&digests.collect(), after)?);
    ids.sort_unstable();
    ids.dedup();
    let offer = |id| {
        let mention = writer.with_row(id, |stored| {
            Ok(Mention {
                hashes: stored.written().ok().as_ref().map(Mention::hashes_of),
                ..stored.mention()
            })
        })?;
        let clues = clues(&mention, profiles.of(&mention).as_ref(), true);
        Ok(CandidateRecord { id, file: mention.file, clues })
    };
    ids.into_iter().map(offer).collect()
}

/// Takes out the pairs in which a removal of one copy would take its game's last record. That
/// happens if only the other copies have been indexed here.
fn spare_last_records(
    pairs: &mut Vec<(&CandidateRecord, &WaitingTargets)>,
    profiles: &mut Profiles<'_>,
) -> Result<()> {
    let is_doubtful = |(offer, wanted): &mut (&CandidateRecord, &WaitingTargets)| {
        wanted.exclusion == Exclusion::ThisRecord
            && wanted.profile.is_some()
            && offer.file != wanted.mention.file
    };
    let mut removed = Vec::from_iter(
        pairs
            .iter()
            .filter(|(_, one)| one.exclusion != Exclusion::Nothing)
            .map(|(offer, _)| offer.id),
    );
    removed.sort_unstable();
    let doubtful: Vec<_> = pairs.extract_if(.., is_doubtful).collect();
    let games: Vec<&Profile> =
        doubtful.iter().filter_map(|(_, wanted)| wanted.profile.as_ref()).collect();
    let is_left = |id: &GameId| removed.binary_search(id).is_err();
    pairs.extend(
        keep_out::with_copies(&games, is_left, profiles)?.into_iter().map(|at| doubtful[at]),
    );
    Ok(())
}

/// The same where the removed record had an identical twin that stayed, as in a copied folder. The
/// name of its file cannot tell those two apart.
fn spare_last_twins(
    writer: &Writer,
    pairs: &mut Vec<(&CandidateRecord, &WaitingTargets)>,
) -> Result<()> {
    let twin_digest = |wanted: &WaitingTargets| wanted.mention.digest.filter(|_| wanted.has_twin);
    let digests = pairs.iter().filter_map(|(_, wanted)| twin_digest(wanted)).collect();
    let mut left: HashMap<Digest, usize> = HashMap::default();
    for id in writer.records_with_digests(&digests, GameId(0))? {
        *left.entry(writer.with_row(id, |stored| Ok(stored.digest()))?).or_default() += 1;
    }
    pairs.retain(|(_, wanted)| {
        let Some(digest) = twin_digest(wanted) else { return true };
        let left = left.entry(digest).or_default();
        *left = left.saturating_sub(1);
        *left > 0
    });
    Ok(())
}

/// Binds waiting targets to the records after an id, and puts them into effect. With
/// [`Sharing::Shared`], what was said of several copies may all go to one.
pub(super) fn bind(
    writer: &Writer,
    waiting: Vec<Target>,
    after: GameId,
    sharing: Sharing,
) -> Result<()> {
    if waiting.is_empty() {
        return Ok(());
    }
    let mut profiles = Profiles::new(writer)?;
    let wanted = WaitingTargets::gather(waiting, &profiles);
    let offers = offers(writer, &wanted, after, &mut profiles)?;
    let offered_clues = Vec::from_iter(offers.iter().map(|offer| offer.clues.clone()));
    let mut pairs = Vec::new();
    // A removed game must find a record, whichever of its copies the other targets take.
    let (games, records): (Vec<&WaitingTargets>, Vec<&WaitingTargets>) =
        wanted.iter().partition(|one| one.exclusion == Exclusion::WholeGame);
    for wanted in [games, records] {
        let clues = Vec::from_iter(wanted.iter().map(|one| one.clues()));
        let fits = |offer: usize, one: usize| {
            Ok(wanted[one].is_met_by(profiles.get(offers[offer].id)?.as_deref()))
        };
        let found = pair_up(&offered_clues, &clues, sharing, fits)?;
        pairs.extend(found.into_iter().map(|(offer, one)| (&offers[offer], wanted[one])));
    }
    spare_last_records(&mut pairs, &mut profiles)?;
    spare_last_twins(writer, &mut pairs)?;
    attach(writer, pairs.iter().map(|(offer, wanted)| (offer.id, *wanted)))
}

fn attach<'a>(
    writer: &Writer,
    pairs: impl Iterator<Item = (GameId, &'a WaitingTargets)>,
) -> Result<()> {
    let mut ids = Vec::new();
    for (id, wanted) in pairs {
        for target in &wanted.targets {
            writer.put_target(&Target { record: Some(id), ..target.clone() })?;
        }
        actions::refresh_mentions(writer, id)?;
        ids.push(id);
    }
    actions::enforce(writer, ids)
}

/// Binds the targets that name a record by its file and place, to that record's correction. A saved
/// file needs this, since the log's own mentions follow each correction as it is read.
fn bind_to_corrections(writer: &Writer, waiting: Vec<Target>) -> Result<()> {
    let mut profiles = Profiles::new(writer)?;
    let mut by_file: HashMap<String, Vec<WaitingTargets>> = HashMap::default();
    for wanted in WaitingTargets::gather(waiting, &profiles) {
        by_file.entry(wanted.mention.file.clone()).or_default().push(wanted);
    }
    let mut pairs = Vec::new();
    for source in writer.sources()? {
        let Some(wanted) = by_file.remove(&Mention::file_of(&source.name())) else { continue };
        let stored = writer.locations(&source, 0)?.into_iter();
        let stored = stored.filter(|record| record.removal.is_none() && !record.is_missing);
        let by_place: HashMap<u32, GameId> =
            stored.map(|record| (record.place, record.id)).collect();
        for one in wanted.into_iter().filter(|one| one.exclusion == Exclusion::Nothing) {
            if let Some((own, &id)) = one.profile.as_ref().zip(by_place.get(&one.mention.index))
                && profiles.get(id)?.is_some_and(|new| own.is_corrected_by(&new))
            {
                pairs.push((id, one));
            }
        }
    }
    attach(writer, pairs.iter().map(|(id, wanted)| (*id, wanted)))
}

/// Binds the targets of some actions that have just come into the log to any stored records.
pub(crate) fn bind_applied(
    writer: &Writer,
    waiting: impl Fn() -> Result<Vec<Target>>,
) -> Result<()> {
    bind(writer, waiting()?, GameId(0), Sharing::OneEach)?;
    bind_to_corrections(writer, waiting()?)?;
    pass_on_own_work(writer, GameId(0))
}

/// Passes what was said of pruned records on to other records of their games, where there are any.
pub(crate) fn bind_pruned(writer: &Writer) -> Result<()> {
    let mut waiting = writer.waiting_targets()?;
    waiting.retain(|target| target.pruned.is_some());
    bind(writer, waiting, GameId(0), Sharing::Shared)
}

/// Passes the notes and the lists' items that have no record in the library on to any record of
/// their game after an id. Unlike an edit, which corrects one file, they are about the game.
pub(super) fn pass_on_own_work(writer: &Writer, after: GameId) -> Result<()> {
    let mut waiting = writer.stranded_own_work()?;
    for target in waiting.iter_mut().filter(|target| target.record.is_some()) {
        (target.record, target.pruned) = (None, target.pruned.or(target.record));
        writer.put_target(target)?;
    }
    bind(writer, waiting, after, Sharing::Shared)
}
