//! Games that wait to be stored together with their segment.

use super::reindex;
use crate::error::Result;
use crate::index::{self, IndexedGame, SEGMENT_GAMES, SEGMENT_PLIES};
use crate::record::{GameId, Record, Tags};
use crate::source::Input;
use crate::store::{Origin, Row, Writer};

/// Bounds the memory of a batch of heavily annotated games.
const MAX_BYTES: usize = 24 << 20;

/// A game with all the work done that needs no other game.
pub(super) struct Prepared {
    pub row: Row,
    pub is_damaged: bool,
    /// No filter of its file leaves it out.
    pub is_wanted: bool,
    indexed: IndexedGame,
}

impl Prepared {
    pub fn new(record: Record, source: &str, input: &Input) -> Prepared {
        let (summary, derived) = reindex::derive(&record, &Tags::default(), source);
        Prepared {
            row: Row::of(&record, derived),
            is_damaged: record.damage.is_some(),
            is_wanted: input.sieve.as_ref().is_none_or(|sieve| sieve.keeps(&record, source)),
            indexed: IndexedGame::new(GameId(0), record, summary),
        }
    }

    /// Its start and moves.
    pub fn game(&self) -> &IndexedGame {
        &self.indexed
    }
}

#[derive(Default)]
pub(super) struct Batch {
    rows: Vec<(GameId, Row, Origin)>,
    games: Vec<IndexedGame>,
    positions: usize,
    bytes: usize,
}

impl Batch {
    pub fn push(&mut self, id: GameId, mut game: Prepared, origin: Origin) {
        game.indexed.summary.set_origin(&origin.format, &origin.encoding, false);
        self.positions += game.indexed.positions();
        self.bytes += game.row.size() + game.indexed.tree.notes().len();
        self.rows.push((id, game.row, origin));
        self.games.push(IndexedGame { id, ..game.indexed });
    }

    pub fn is_full(&self) -> bool {
        self.games.len() >= SEGMENT_GAMES
            || self.positions >= SEGMENT_PLIES
            || self.bytes >= MAX_BYTES
    }

    /// Stores the games and their index, and is then empty.
    pub fn store(&mut self, writer: &Writer) -> Result<()> {
        if self.games.is_empty() {
            return Ok(());
        }
        reindex::name_openings(writer, &self.games)?;
        if !self.is_full() {
            let mut absorbed = self.absorb_small_segments(writer)?;
            absorbed.append(&mut self.games);
            self.games = absorbed;
        }
        let (games, aliases) = (&mut self.games, &writer.aliases()?);
        let built = std::thread::scope(|threads| {
            // A chunk of very short games can overfill a batch several times over.
            let building = threads.spawn(move || {
                let segments = games.len().div_ceil(SEGMENT_GAMES * 3 / 2);
                let each = games.chunks(games.len().div_ceil(segments));
                let built: Vec<_> = each.map(|games| index::build(games, aliases)).collect();
                games.clear();
                built
            });
            writer.add_records(&self.rows)?;
            Result::<_>::Ok(
                building.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        })?;
        self.rows.clear();
        (self.positions, self.bytes) = (0, 0);
        built.into_iter().try_for_each(|segment| reindex::store_segment(writer, segment))
    }

    /// Takes in the last segments while each is at most twice what has been gathered. Sizes then
    /// more than double from one segment to the one before, so small additions leave few.
    fn absorb_small_segments(&self, writer: &Writer) -> Result<Vec<IndexedGame>> {
        let (mut games, mut positions) = (self.games.len(), self.positions);
        let mut absorbed = Vec::new();
        for segment in writer.segments()?.iter().rev() {
            let is_comparable = segment.games() <= 2 * games;
            games += segment.games();
            positions += segment.extent.positions as usize;
            if !is_comparable || games > SEGMENT_GAMES / 2 || positions > SEGMENT_PLIES / 2 {
                break;
            }
            absorbed.splice(
                ..0,
                reindex::games_in(writer, segment.extent.first..=segment.extent.last)?,
            );
            reindex::ungroup(writer, segment)?;
            writer.delete_segment(segment.id)?;
        }
        Ok(absorbed)
    }
}
