//! The numbers by which a record's likely copies are found without reading any moves.
//!
//! Each record has two keys, and is compared only with records that share one. Its *stem* is the
//! beginning of its line, if the line is long enough to be evidence by itself. Its *pairing* is its
//! players' surnames, under which short games, miscopies and excerpts meet.

use std::cell::Cell;

use foldhash::HashSet;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::Result;
use crate::index::{Column, Flags, Segment};
use crate::record::GameId;
use crate::record::copies::{Details, LONG_PLIES, Profile, SHORTEST_BEGINNING, StartKind};
use crate::record::line::Line;
use crate::rules::{Game, Move, Setup};

/// Hashes of a main line. All but `is_mirrored` are equal for mirror images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineHashes {
    pub whole: u32,
    /// 0 for a short line.
    pub stem: u32,
    /// Seven bits for the start and the first moves, which every shortened copy has.
    pub beginning: u8,
    /// Each move flips one bit. Two lines then differ in at most as many bits as they have moves
    /// that the other lacks, so most lines are seen at once to be no miscopy.
    pub moves: u64,
    pub is_mirrored: bool,
}

/// A record's keys. A stem is odd and a pairing even, so the two never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CopyKeys {
    /// 0 for a short line.
    pub stem: u32,
    /// If a name is lacking, this is a hash of the whole line.
    pub pairing: u32,
}

impl LineHashes {
    pub fn of(start: &Setup, moves: &[Move]) -> LineHashes {
        thread_local!(static SPARE: Cell<Line> = Cell::default());
        let mut line = SPARE.take();
        line.load(start, moves);
        let head_start = Details { start: StartKind::of(start), ..Details::default() }.weight();
        let stem_plies = (LONG_PLIES - head_start) as usize;
        let flip = |bits: u64, played: Move| bits ^ 1 << (played.bits().wrapping_mul(0x9E37) >> 10);
        let hashes = LineHashes {
            whole: line.hash(moves.len()) as u32,
            stem: if moves.len() >= stem_plies {
                (line.hash(stem_plies) >> 32) as u32 | 1
            } else {
                0
            },
            beginning: line.hash(SHORTEST_BEGINNING as usize) as u8 >> 1,
            moves: match start.game {
                Game::Xiangqi => {
                    moves.iter().map(|&played| played.min(played.mirrored())).fold(0, flip)
                }
                Game::Chess => moves.iter().copied().fold(0, flip),
            },
            is_mirrored: line.is_mirrored,
        };
        SPARE.set(line);
        hashes
    }

    pub fn columns(self) -> [(Column, u32); 5] {
        [
            (Column::Line, self.whole),
            (Column::Stem, self.stem),
            (Column::Beginning, u32::from(self.beginning << 1) | u32::from(self.is_mirrored)),
            (Column::MovesLow, self.moves as u32),
            (Column::MovesHigh, (self.moves >> 32) as u32),
        ]
    }

    pub(super) fn from_columns(number: impl Fn(Column) -> u32) -> LineHashes {
        LineHashes {
            whole: number(Column::Line),
            stem: number(Column::Stem),
            beginning: number(Column::Beginning) as u8 >> 1,
            moves: u64::from(number(Column::MovesHigh)) << 32 | u64::from(number(Column::MovesLow)),
            is_mirrored: number(Column::Beginning) & 1 == 1,
        }
    }

    /// Whether the two are of one line, or of a line and its mirror image.
    pub(super) fn is_same_line(self, other: LineHashes) -> bool {
        self == LineHashes { is_mirrored: self.is_mirrored, ..other }
    }

    /// The keys, given the players' [`short_hash`](crate::record::name::Name::short_hash)es.
    pub fn keys(self, players: [u32; 2]) -> CopyKeys {
        let pairing = match players {
            [0, _] | [_, 0] => self.whole.rotate_left(1) ^ self.moves as u32,
            _ => xxh3_64(players.map(u32::to_le_bytes).as_flattened()) as u32,
        };
        CopyKeys { stem: self.stem, pairing: pairing & !1 }
    }
}

impl CopyKeys {
    pub(super) fn all(self) -> impl Iterator<Item = u32> {
        [self.pairing].into_iter().chain((self.stem != 0).then_some(self.stem))
    }

    pub fn pack(keys: &[CopyKeys]) -> Vec<u8> {
        keys.iter().flat_map(|keys| [keys.stem, keys.pairing]).flat_map(u32::to_le_bytes).collect()
    }

    pub fn unpack(bytes: &[u8]) -> Vec<CopyKeys> {
        let pairs = bytes.as_chunks::<4>().0.as_chunks().0.iter();
        pairs
            .map(|pair| pair.map(u32::from_le_bytes))
            .map(|[stem, pairing]| CopyKeys { stem, pairing })
            .collect()
    }
}

/// The keys and the hash of the whole line, of which a game's stored copies have at least one.
pub fn keys_of(game: &Profile) -> impl Iterator<Item = u32> + use<> {
    let hashes = LineHashes::of(&game.start, &game.moves);
    hashes.keys(game.names.each_ref().map(|name| name.short_hash())).all().chain([hashes.whole])
}

/// The current records after an id that have one of some keys, in order.
pub fn records_with_keys(
    segments: &[Segment<'_>],
    keys: &HashSet<u32>,
    after: GameId,
) -> Result<Vec<GameId>> {
    let found_in = |segment: &Segment<'_>| {
        let segment = segment.reopened();
        let columns =
            [Column::Line, Column::Stem, Column::Pairing].map(|column| segment.column(column));
        let columns = columns.into_iter().collect::<Result<Vec<_>>>()?;
        let (id_at, flags) = (segment.ids()?, segment.column(Column::Flags)?);
        let is_found = |&rank: &usize| {
            columns.iter().any(|column| keys.contains(&column.get(rank)))
                && !Flags(flags.get(rank)).has(Flags::OLD_VERSION)
        };
        Ok((0..segment.games()).filter(is_found).map(id_at).filter(|&id| id > after).collect())
    };
    let later =
        segments.par_iter().filter(|segment| !keys.is_empty() && segment.extent.last > after);
    let mut ids = later.map(found_in).collect::<Result<Vec<Vec<_>>>>()?.concat();
    ids.sort_unstable();
    Ok(ids)
}
