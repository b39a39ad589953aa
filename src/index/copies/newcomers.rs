//! Places the new records that change nothing for the earlier ones, without grouping those again.
//!
//! Such a record has no copy, or is one more copy of a game whose facts it leaves as they are.
//! Any other is left to be grouped with all that share its keys, which overrules what is done here.

use rayon::prelude::*;

use super::Seat;
use super::claim::{Claim, Claims};
use super::history::{self, Game, History};
use super::keys::{self, CopyKeys, Ranks};
use super::rule::{self, CERTAIN, Lines, NO_REMATCH};
use super::settle::{Outcome, Settled};
use super::voice::Voice;
use crate::error::Result;
use crate::index::{Flags, Part, Parts, Segment};
use crate::record::GameId;
use crate::record::consensus::{Consensus, Edited};
use crate::record::name::Aliases;

/// How many new segments are placed with one look at the earlier ones.
const SEGMENTS_IN_ROUND: usize = 8;
/// How many lines' claims are held at once.
const LINES_AT_ONCE: usize = 1 << 15;

impl History {
    /// Whether the rule would compare its newcomers with no other record.
    fn is_alone(&self) -> bool {
        let first = &self.newcomers[0];
        let goes_by_surname = first.line.plies < NO_REMATCH
            && keys::weight(first.line.plies, first.flags) < CERTAIN
            && !self.has_namesake;
        first.keys.is_long() && !self.meets_short && (self.is_only || goes_by_surname)
    }

    /// The game into which the rule would put all the newcomers, if it would decide all else as it
    /// has. The claims are those of the earlier records, which have these groups, and then theirs.
    fn game_for(&self, claims: &[Claim<'_>], groups: &[Option<GameId>]) -> Option<&Game> {
        let (earlier, new) = (0..groups.len(), groups.len()..claims.len());
        let has_no_rival = !self.has_other_line && !self.meets_short;
        // The places of the earlier records that the newcomers would go with.
        let partners: Vec<usize> = match claims[0].plies {
            // All the records of such a line are one game.
            CERTAIN.. if has_no_rival => earlier.collect(),
            NO_REMATCH.. if has_no_rival => {
                let verdict =
                    rule::find_copies(claims, &vec![None; claims.len()], &Lines::default());
                verdict.shapers.iter().all(|at| earlier.contains(at)).then_some(())?;
                let pairs = verdict.pairs.into_iter().filter(|(_, later)| new.contains(later));
                pairs.map(|(first, _)| first).filter(|first| earlier.contains(first)).collect()
            }
            // Here the rule needs records that are not at hand, but a twin goes with its twin.
            _ => {
                let is_twin =
                    |one: usize, at: usize| claims[one].precedence() == claims[at].precedence();
                new.map(|at| earlier.clone().find(|&one| is_twin(one, at)))
                    .collect::<Option<_>>()?
            }
        };
        let is_in = |game: &&Game| partners.iter().all(|&at| groups[at] == Some(game.group));
        self.games.iter().find(is_in).filter(|_| !partners.is_empty())
    }

    /// Adds the newcomers to their game, or gives `None` if that might change it.
    fn join<'a>(&self, read: &'a [Claims], settled: &mut Settled<'a>) -> Option<()> {
        let claim = |seat: Seat| {
            let claims = &read[seat.segment as usize];
            claims.place_of(seat.rank).map(|at| claims.claim(at))
        };
        let (mut seats, groups): (Vec<_>, Vec<_>) = self.heard()?.unzip();
        seats.extend(self.newcomers.iter().map(|one| one.seat));
        let claims: Vec<_> = seats.iter().copied().map(claim).collect::<Option<_>>()?;
        let game = self.game_for(&claims, &groups)?;
        let heard = claims.iter().zip(&groups).filter(|(_, group)| **group == Some(game.group));
        let heard = heard.map(|(claim, _)| claim);
        let mut newcomers: Vec<_> = claims.iter().zip(seats).skip(groups.len()).collect();
        newcomers.sort_unstable_by_key(|(claim, _)| claim.standing());
        let last = heard.clone().map(Claim::standing).max()?;
        let is_plain = |(claim, _): &(&Claim<'_>, _)| {
            !claim.flags.has(Flags::OLD_VERSION)
                && claim.testimony.edited == Edited::default()
                && claim.id > game.group
                && claim.standing() > last
        };
        // Past this count, standings no longer tell which record is the last.
        (game.records < u16::MAX.into() && newcomers.iter().all(is_plain)).then_some(())?;

        // The spokesman votes for the echoes, less one, as the last record may be an echo and is
        // heard itself. If the facts stand with too few such votes, they stand with all.
        let spokesman = claim(game.spokesman?)?.testimony;
        let echoes = game.echoes.saturating_sub(1).min(claims.len());
        let mut votes = vec![spokesman; echoes];
        votes.extend(heard.map(|claim| claim.testimony));
        let before = Consensus::of_some(&votes, game.has_strangers);
        votes.extend(newcomers.iter().map(|(claim, _)| claim.testimony));
        let consensus = Consensus::of_some(&votes, game.has_strangers);
        (consensus == before && consensus.is_echoed_by(&spokesman)).then_some(())?;

        for (standing, (claim, seat)) in (game.records..).zip(newcomers) {
            let voice = Voice::of(&claim.testimony, &consensus);
            settled.add(claim, seat, (game.group, standing, voice), &consensus);
        }
        Some(())
    }
}

/// Places the newcomers of some lines, and gives the keys of those that it cannot.
fn place(
    segments: &[Segment<'_>],
    histories: &[History],
    aliases: &Aliases,
    outcome: &mut Outcome,
) -> Result<Vec<CopyKeys>> {
    let mut ranks = vec![Vec::new(); segments.len()];
    for history in histories {
        let Some(heard) = history.heard() else { continue };
        for seat in heard.map(|(seat, _)| seat).chain(history.newcomers.iter().map(|one| one.seat))
        {
            ranks[seat.segment as usize].push(seat.rank);
        }
    }
    let read = |(segment, mut ranks): (&Segment<'_>, Vec<u16>)| {
        ranks.sort_unstable();
        Claims::read(segment, &ranks, aliases)
    };
    let claims: Vec<_> = segments.par_iter().zip(ranks).map(read).collect::<Result<_>>()?;
    let (settled, left): (Vec<_>, Vec<_>) = histories
        .par_iter()
        .fold(Default::default, |(mut settled, mut left): (Settled<'_>, Vec<_>), history| {
            if history.join(&claims, &mut settled).is_none() {
                left.extend(history.newcomers.iter().map(|one| one.keys));
            }
            (settled, left)
        })
        .unzip();
    outcome.add(settled);
    Ok(left.concat())
}

/// Calls `changed` with each segment that is new, and gives the keys that are still to be grouped.
pub(super) fn admit(
    segments: &[Segment<'_>],
    aliases: &Aliases,
    changed: &mut impl FnMut(&Segment<'_>, Parts) -> Result<()>,
) -> Result<Vec<CopyKeys>> {
    let (mut new, mut left) = (Vec::new(), Vec::new());
    for (at, segment) in segments.iter().enumerate() {
        new.extend(segment.part_if_stored(Part::VOICES)?.is_none().then_some(at));
    }
    for round in new.chunks(SEGMENTS_IN_ROUND) {
        let (mut histories, too_many) = history::gather(segments, round)?;
        left.extend(too_many);
        histories.retain(|history| !history.is_alone());
        let mut outcome = Outcome::new(segments.len());
        for some in histories.chunks(LINES_AT_ONCE) {
            left.extend(place(segments, some, aliases, &mut outcome)?);
        }
        for &at in round {
            let all = Ranks::All(segments[at].games());
            changed(&segments[at], outcome.changed_parts(at, &segments[at], &all)?)?;
        }
    }
    Ok(left)
}
