//! The moves played from a position in all games, with no other filter.
//!
//! Each segment works out its own share, and stores it for its commonest positions. A game whose
//! copies agree there is counted by the segment of its best record. The few records of games whose
//! copies disagree are listed one by one, and are weighed when the shares are added up.

use std::collections::{BTreeMap, VecDeque};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::explore::{as_matched, next_move, tally};
use super::overview::Overview;
use super::plan::Plan;
use super::select::select_with_copies;
use super::stages::whole_fen;
use super::tally::Tally;
use super::tree::{Exploration, ExploreOptions};
use crate::error::Result;
use crate::filters::Filters;
use crate::index::{OverviewKind, Segment};
use crate::record::GameId;
use crate::rules::{Game, Move, Setup};
use crate::store::Snapshot;

/// Beside the start, a segment stores so many positions at most for each game.
const MAX_POSITIONS: usize = 6;
/// A position is common if one in so many of a segment's records reaches it.
const COMMON_SHARE: usize = 8;

/// A move by its bits, or `None` for the games that end in the position, and a packed [`Tally`].
type PackedTally = (Option<u16>, [u64; 8]);

/// One segment's share of the answer.
#[derive(Default, Serialize, Deserialize)]
struct SegmentMoves {
    agreed: Vec<PackedTally>,
    /// For each record of a game whose copies disagree: its group, its standing and its move.
    disputed: Vec<(GameId, u8, PackedTally)>,
    /// How many records go on with each move, copies included.
    #[serde(skip)]
    records: BTreeMap<Move, usize>,
}

fn plan_for(snapshot: &Snapshot, here: &Exploration) -> Result<Plan> {
    let (game, fen) = (Some(here.position.game), Some(whole_fen(&here.position)));
    Plan::new(&Filters { game, fen, mirror: here.mirror, ..Filters::default() }, snapshot)
}

impl SegmentMoves {
    fn of(
        snapshot: &Snapshot,
        plan: &Plan,
        segment: &Segment<'_>,
        here: &Exploration,
    ) -> Result<SegmentMoves> {
        let Some(mut found) = select_with_copies(snapshot, plan, segment)? else {
            return Ok(SegmentMoves::default());
        };
        let (mut copies, mut disputed, merged) = (found.copies()?, Vec::new(), found.segment());
        let (played, mut records) = (found.played(&merged)?, BTreeMap::new());
        for run in &found.runs {
            if let Some(next) = next_move(run.point, here) {
                *records.entry(next).or_default() += run.ranks.len();
            }
        }
        copies.retain(|copy| {
            let point = found.point(copy.rank());
            let is_agreed = copy.repeats_move_after(point.ply);
            if !is_agreed {
                let (next, mut tally) = (next_move(point, here), Tally::default());
                tally.add(as_matched(played(copy.rank()), point), here.mover(next));
                disputed.push((copy.group, copy.standing, (next.map(Move::bits), tally.pack())));
            }
            !is_agreed || copy.standing > 0
        });
        drop(played);
        found.selection.merge_away(copies);
        let agreed = tally(&found, &merged, here)?.into_iter();
        let agreed = agreed.map(|(next, tally)| (next.map(Move::bits), tally.pack())).collect();
        Ok(SegmentMoves { agreed, disputed, records })
    }
}

/// Tells one question from another: the position without its counters, and whether its mirror
/// image counts too.
fn key_of(here: &Exploration) -> String {
    let position = Setup { quiet_plies: 0, move_number: 1, ..here.position.clone() };
    format!("{position} {}", here.mirror)
}

fn unpack((next, tally): PackedTally) -> (Option<Move>, Tally) {
    (next.map(Move::from_bits), Tally::unpack(tally))
}

/// A segment's shares for its commonest positions, each with its key and still packed.
#[derive(Serialize, Deserialize)]
pub(super) struct CommonPositions(Vec<(String, Vec<u8>)>);

impl Overview for CommonPositions {
    const KIND: OverviewKind = OverviewKind::CommonPositions;

    fn of(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<CommonPositions> {
        let least = (segment.games() / COMMON_SHARE).max(2);
        let mut stored = Vec::new();
        let kinds = [(Game::Xiangqi, false), (Game::Xiangqi, true), (Game::Chess, false)];
        for (game, mirror) in kinds.into_iter().filter(|&(game, _)| segment.games_of(&[game]) > 0) {
            let start = Exploration::at(Setup::usual(game).clone(), None, mirror);
            let mut due = VecDeque::from([start]);
            for _ in 0..=MAX_POSITIONS {
                let Some(here) = due.pop_front() else { break };
                let share =
                    SegmentMoves::of(snapshot, &plan_for(snapshot, &here)?, segment, &here)?;
                let common = share.records.iter().filter(|&(_, &records)| records >= least);
                due.extend(common.filter_map(|(&next, _)| here.after(next)));
                let packed = postcard::to_stdvec(&share).expect("memory takes any numbers");
                stored.push((key_of(&here), packed));
            }
        }
        Ok(CommonPositions(stored))
    }

    fn pack(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("memory takes any bytes")
    }

    fn unpack(bytes: &[u8]) -> Option<CommonPositions> {
        postcard::from_bytes(bytes).ok()
    }
}

/// Gives an exploration the moves of all games that reach its position, each game once.
pub(super) fn set_next_moves(
    snapshot: &Snapshot,
    here: &mut Exploration,
    options: &ExploreOptions,
) -> Result<()> {
    let (plan, key) = (plan_for(snapshot, here)?, key_of(here));
    let share_of = |segment: Segment<'_>| {
        let mut stored = CommonPositions::stored_in(&segment)?.into_iter().flat_map(|all| all.0);
        match stored.find(|(own, _)| *own == key) {
            Some((_, packed)) => postcard::from_bytes(&packed).map_err(|_| segment.damaged()),
            None => SegmentMoves::of(snapshot, &plan, &segment, here),
        }
    };
    let segments = snapshot.segments()?.into_par_iter().filter(|one| plan.may_hold_in(one));
    let shares: Vec<SegmentMoves> = segments.map(share_of).collect::<Result<_>>()?;

    let agreed = shares.iter().flat_map(|share| &share.agreed);
    let (mut tallies, mut other_readings) =
        (Vec::from_iter(agreed.copied().map(unpack)), Vec::new());
    let mut disputed = Vec::from_iter(shares.iter().flat_map(|share| &share.disputed));
    disputed.sort_by_key(|&&(group, standing, _)| (group, standing));
    for records in disputed.chunk_by(|one, next| one.0 == next.0) {
        let mut moves = Vec::from_iter(records.iter().map(|record| unpack(record.2)));
        let best = moves.remove(0);
        moves.sort_by_key(|&(next, _)| next);
        moves.dedup_by_key(|&mut (next, _)| next);
        let others = moves.into_iter().filter(|&(next, _)| next != best.0);
        other_readings.extend(others.filter_map(|(next, tally)| Some((next?, tally))));
        tallies.push(best);
    }
    here.set_moves(tallies, other_readings, options.min_games, options.first_moves);
    Ok(())
}
