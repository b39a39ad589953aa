//! Builds a segment from its games.

use std::hint::black_box;

use foldhash::HashSet;
use strum::VariantArray;

use super::interner::Interner;
use super::postings::Blocks;
use super::{
    Column, CopyKeys, Dictionary, Extent, Flags, IndexedGame, Numbers, Part, Signature, Signed,
    tags,
};
use crate::opening::Opening;
use crate::record::GameId;
use crate::record::name::{Aliases, Name};
use crate::rules::Game;

/// A segment is full at this many games, or at this many plies.
pub const SEGMENT_GAMES: usize = 1 << 15;
pub const SEGMENT_PLIES: usize = 4 << 20;

/// Parts of a segment, ready to be stored.
#[derive(Debug)]
pub struct Built {
    pub extent: Extent,
    pub parts: Vec<(Part, Vec<u8>)>,
    /// The keys by which its games' copies are found.
    pub copy_keys: Vec<CopyKeys>,
    /// Those that its games have.
    pub openings: Vec<Opening>,
}

/// The games at some places. They lie all over memory, and to ask for all at once takes little
/// longer than to wait for one.
fn fetched<'a>(
    games: &'a [IndexedGame],
    places: &'a [usize],
) -> impl Iterator<Item = &'a IndexedGame> {
    let games = || places.iter().map(|&at| &games[at]);
    black_box(games().map(IndexedGame::positions).sum::<usize>());
    black_box(games().flat_map(|game| game.trace.samples()).fold(0, |all, byte| all ^ byte));
    games()
}

/// Builds the segment of some games, which are in order of id.
pub fn build(games: &[IndexedGame], aliases: &Aliases) -> Built {
    let first = games.first().map_or(GameId(0), |game| game.id);
    let mut keyed: Vec<([u64; 4], usize)> =
        games.iter().map(IndexedGame::sort_key).zip(0..).collect();
    keyed.sort_unstable_by(|(key, one), (other_key, other)| {
        let whole = |&at: &usize| (games[at].trace.main_line(), at);
        key.cmp(other_key).then_with(|| whole(one).cmp(&whole(other)))
    });
    let order: Vec<usize> = keyed.into_iter().map(|(_, at)| at).collect();

    let positions: usize = games.iter().map(IndexedGame::positions).sum();
    let mut blocks = Blocks::for_postings(positions);
    let [mut ids, mut shares, mut branches] = [(); 3].map(|()| Vec::with_capacity(games.len()));
    let mut signatures = [Signed::Landings, Signed::Pairs]
        .map(|signed| (signed, Vec::with_capacity((games.len() + 1) * Signature::BYTES)));
    let mut before = None;
    for (rank, game) in (0..).zip(order.chunks(16).flat_map(|some| fetched(games, some))) {
        let shared = before.replace(game).map_or(0, |before| game.shared_with(before));
        let branch = shared.checked_sub(1).and_then(|ply| game.main_line().nth(ply));
        ids.push(game.id.0 - first.0);
        shares.push(shared as u32);
        branches.push(branch.map_or(0, |played| played.bits().into()));
        for (signed, bytes) in &mut signatures {
            bytes.extend_from_slice(game.trace.signature(*signed));
        }
        game.trace.for_each_key(shared, |key| blocks.post(key, rank));
    }

    let blocks = blocks.into_bytes();
    let count = |is_counted: fn(&IndexedGame) -> bool| {
        games.iter().filter(|game| is_counted(game)).count() as u32
    };
    let extent = Extent {
        first,
        last: games.last().map_or(first, |game| game.id),
        games: games.len() as u32,
        xiangqi_games: count(|game| game.game == Game::Xiangqi),
        old_versions: count(|game| {
            Flags(game.summary.number(Column::Flags)).has(Flags::OLD_VERSION)
        }),
        positions: positions as u32,
        blocks: blocks.len() as u32,
    };
    let ranked = [(Column::Id, ids), (Column::Shared, shares), (Column::Branch, branches)];
    let mut built = build_columns(games, &order, extent, aliases);
    built.parts.splice(
        ..0,
        ranked.map(|(column, numbers)| (Part::of_column(column), Numbers::pack(&numbers))),
    );
    built.parts.extend(signatures.map(|(signed, bytes)| (signed.part(), bytes)));
    built.parts.extend([Part::MERGED, Part::COPIES].map(|part| (part, Vec::new())));
    built.parts.extend((0..).map(Part::of_block).zip(blocks));
    built
}

/// Builds the parts that follow from the games' facts. `order` has each rank's place in `games`.
pub fn build_columns(
    games: &[IndexedGame],
    order: &[usize],
    extent: Extent,
    aliases: &Aliases,
) -> Built {
    // Columns are filled in order of id, which reads memory in order, and are ranked afterwards.
    let own = &Column::VARIANTS[Column::Flags as usize..];
    let mut columns: [Vec<u32>; Column::COUNT] =
        std::array::from_fn(|_| Vec::with_capacity(games.len()));
    let mut dictionaries = [(); Dictionary::VARIANTS.len()].map(|()| Interner::new());
    // The hash of the surname at each place of the players' dictionary.
    let mut surnames = vec![Name::Unknown.surname_hash()];
    let mut copy_keys = Vec::with_capacity(games.len());
    let mut openings = HashSet::default();
    for summary in games.iter().map(|game| &game.summary) {
        let mut numbers: [u32; Column::COUNT] =
            std::array::from_fn(|at| summary.number(Column::VARIANTS[at]));
        for column in Column::TEXTS {
            let dictionary = column.dictionary().unwrap_or(Dictionary::Sites);
            let place = dictionaries[dictionary as usize].place(summary.bytes(column));
            if dictionary == Dictionary::Players && place as usize == surnames.len() {
                surnames.push(aliases.resolve(summary.text(column)).surname_hash());
            }
            numbers[column as usize] = place;
        }
        let keys = summary
            .hashes
            .keys(Column::PLAYERS.map(|column| surnames[numbers[column as usize] as usize]));
        numbers[Column::Pairing as usize] = keys.pairing;
        copy_keys.push(keys);
        let game = Flags(summary.number(Column::Flags)).game();
        openings.extend(Opening::from_number(game, summary.number(Column::Opening) as u16));
        for &column in own {
            columns[column as usize].push(numbers[column as usize]);
        }
    }
    let packed = own.iter().map(|&column| {
        let ranked: Vec<u32> = order.iter().map(|&at| columns[column as usize][at]).collect();
        (Part::of_column(column), Numbers::pack(&ranked))
    });
    let texts = Dictionary::VARIANTS.iter().zip(dictionaries);
    let parts = packed
        .chain(texts.map(|(&dictionary, texts)| (Part::of_dictionary(dictionary), texts.bytes)));
    let surnames = (Part::SURNAMES, surnames.into_iter().flat_map(u32::to_le_bytes).collect());
    let parts = parts.chain([surnames]).chain(tags::build(games, order)).collect();
    Built { extent, parts, copy_keys, openings: openings.into_iter().collect() }
}
