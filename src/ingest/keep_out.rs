//! Keeps removed games out, whichever file they turn up in next.

use std::collections::BTreeMap;

use super::actions;
use super::pairing::{PairingHashes, Sharing, clues_of_game, pair_up};
use super::profiles::Profiles;
use crate::error::Result;
use crate::log::{ChangeId, Exclusion, Target};
use crate::record::GameId;
use crate::record::copies::Profile;
use crate::store::Writer;

/// How many removed games are held in memory at once.
const GAMES_AT_ONCE: u32 = 1 << 17;

/// Calls `each` with batches of the removed games whose actions are wanted.
fn for_each_batch(
    writer: &Writer,
    is_wanted: impl Fn(ChangeId) -> bool,
    mut each: impl FnMut(&[Target], &[&Profile], &mut Profiles<'_>) -> Result<()>,
) -> Result<()> {
    let mut first = GameId(0);
    loop {
        let targets = writer.removed_games(first, GAMES_AT_ONCE)?;
        let Some(last) = targets.last().and_then(|target| target.record) else { return Ok(()) };
        first = GameId(last.0.saturating_add(1));
        let mut profiles = Profiles::new(writer)?;
        let with_profile = |target: Target| Some((profiles.of(target.mention.as_ref()?)?, target));
        let wanted = targets.into_iter().filter(|target| is_wanted(target.action));
        let (games, targets): (Vec<Profile>, Vec<Target>) = wanted.filter_map(with_profile).unzip();
        each(&targets, &Vec::from_iter(&games), &mut profiles)?;
    }
}

fn clues_of_records(ids: &[GameId], profiles: &mut Profiles<'_>) -> Result<Vec<PairingHashes>> {
    ids.iter()
        .map(|&id| Ok(profiles.get(id)?.as_deref().map(clues_of_game).unwrap_or_default()))
        .collect()
}

fn clues_of_games(games: &[&Profile]) -> Vec<PairingHashes> {
    games.iter().copied().map(clues_of_game).collect()
}

/// The places of those games of which the library has a record that counts.
pub(super) fn with_copies(
    games: &[&Profile],
    counts: impl Fn(&GameId) -> bool,
    profiles: &mut Profiles<'_>,
) -> Result<Vec<usize>> {
    let mut ids = profiles.likely_copies(games.iter().copied(), [], GameId(0))?;
    ids.retain(counts);
    let stored = clues_of_records(&ids, profiles)?;
    let fits = |record: usize, game: usize| {
        Ok(profiles.get(ids[record])?.is_some_and(|copy| copy.is_same_game(games[game])))
    };
    let pairs = pair_up(&stored, &clues_of_games(games), Sharing::Shared, fits)?;
    Ok(pairs.into_iter().map(|(_, game)| game).collect())
}

/// Narrows the removal of each game that still has a record, or has one again, to the record that
/// was removed.
pub(crate) fn spare_games_with_copies(
    writer: &Writer,
    is_wanted: impl Fn(ChangeId) -> bool,
) -> Result<()> {
    for_each_batch(writer, is_wanted, |targets, games, profiles| {
        let mut narrowed = Vec::new();
        for at in with_copies(games, |_| true, profiles)? {
            writer
                .put_target(&Target { exclusion: Exclusion::ThisRecord, ..targets[at].clone() })?;
            narrowed.extend(targets[at].record);
        }
        narrowed.sort_unstable();
        writer.file_removals(&narrowed).map(drop)
    })
}

/// Removes the records after an id that belong to removed games. They join the actions that removed
/// those, so that undoing one brings them all back.
pub(crate) fn remove_returning_games(
    writer: &Writer,
    after: GameId,
    is_wanted: impl Fn(ChangeId) -> bool,
) -> Result<()> {
    for_each_batch(writer, is_wanted, |targets, games, profiles| {
        let ids = profiles.likely_copies(games.iter().copied(), [], after)?;
        let stored = clues_of_records(&ids, profiles)?;
        // A record with more moves, such as the mended version of a damaged game, is wanted.
        let fits = |game: usize, record: usize| {
            let is_removed = |copy: &Profile| {
                copy.moves.len() <= games[game].moves.len() && copy.is_same_game(games[game])
            };
            Ok(profiles.get(ids[record])?.as_deref().is_some_and(is_removed))
        };
        let mut by_action: BTreeMap<ChangeId, Vec<(GameId, Exclusion)>> = BTreeMap::new();
        for (game, record) in pair_up(&clues_of_games(games), &stored, Sharing::Shared, fits)? {
            by_action
                .entry(targets[game].action)
                .or_default()
                .push((ids[record], Exclusion::ThisRecord));
        }
        for (&action, records) in &by_action {
            actions::put_targets(writer, action, records, |_| true)?;
        }
        actions::enforce(writer, by_action.values().flatten().map(|&(id, _)| id).collect())
    })
}
