//! Games that wait to be stored together with their segment.

use super::upkeep;
use crate::error::Result;
use crate::index::{self, Member, SEGMENT_GAMES, SEGMENT_PLIES};
use crate::record::{GameId, Record};
use crate::store::{Origin, Row, Writer};

/// Bounds the memory of a batch of heavily annotated games.
const MAX_BYTES: usize = 24 << 20;

/// A game with all the work done that needs no other game.
pub(super) struct Prepared {
    pub row: Row,
    pub is_damaged: bool,
    member: Member,
}

impl Prepared {
    pub fn new(record: Record) -> Prepared {
        Prepared {
            row: Row::of(&record),
            is_damaged: record.damage.is_some(),
            member: Member::new(GameId(0), record),
        }
    }
}

#[derive(Default)]
pub(super) struct Batch {
    rows: Vec<(GameId, Row, Origin)>,
    members: Vec<Member>,
    positions: usize,
    bytes: usize,
}

impl Batch {
    pub fn push(&mut self, id: GameId, game: Prepared, origin: Origin) {
        self.positions += game.member.positions();
        self.bytes += game.row.size();
        self.rows.push((id, game.row, origin));
        self.members.push(Member { id, ..game.member });
    }

    pub fn is_full(&self) -> bool {
        self.members.len() >= SEGMENT_GAMES
            || self.positions >= SEGMENT_PLIES
            || self.bytes >= MAX_BYTES
    }

    /// Stores the games and their index, commits, and is then empty.
    pub fn commit(&mut self, writer: &Writer) -> Result<()> {
        if !self.is_full() && !self.members.is_empty() {
            let mut absorbed = self.absorb_small_segments(writer)?;
            absorbed.append(&mut self.members);
            self.members = absorbed;
        }
        let members = &mut self.members;
        let built = std::thread::scope(|threads| {
            // A piece of very short games can overfill a batch several times over.
            let building = threads.spawn(move || {
                let segments = members.len().div_ceil(SEGMENT_GAMES * 3 / 2).max(1);
                let built: Vec<_> = members
                    .chunks(members.len().div_ceil(segments).max(1))
                    .map(index::build)
                    .collect();
                members.clear();
                built
            });
            writer.insert_records(&self.rows)?;
            Result::<_>::Ok(
                building.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        })?;
        for segment in built {
            writer.insert_segment(&segment)?;
            upkeep::regroup(writer, &segment.lines)?;
        }
        self.rows.clear();
        (self.positions, self.bytes) = (0, 0);
        writer.commit()
    }

    /// Takes in the last segments while each is at most twice what has been gathered. Sizes then
    /// more than double from one segment to the one before, so small additions leave few.
    fn absorb_small_segments(&self, writer: &Writer) -> Result<Vec<Member>> {
        let (mut games, mut positions) = (self.members.len(), self.positions);
        let mut absorbed = Vec::new();
        for segment in writer.segments()?.iter().rev() {
            let is_comparable = segment.games() <= 2 * games;
            games += segment.games();
            positions += segment.extent.positions as usize;
            if !is_comparable || games > SEGMENT_GAMES / 2 || positions > SEGMENT_PLIES / 2 {
                break;
            }
            absorbed
                .splice(..0, upkeep::members(writer, segment.extent.first..=segment.extent.last)?);
            writer.delete_segment(segment.id)?;
        }
        Ok(absorbed)
    }
}
