//! Builds a segment from its games.

use std::hint::black_box;

use foldhash::HashSet;
use strum::VariantArray;

use super::interner::Interner;
use super::postings::Blocks;
use super::{
    Column, Dictionary, Extent, Flags, IndexedGame, Numbers, Part, Parts, Signature, Signed, tags,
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
    pub parts: Parts,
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

/// Each rank's place in `games`.
fn rank(games: &[IndexedGame]) -> Vec<usize> {
    let mut keyed: Vec<([u64; 4], usize)> =
        games.iter().map(IndexedGame::sort_key).zip(0..).collect();
    keyed.sort_unstable_by(|(key, one), (other_key, other)| {
        let whole = |&at: &usize| (games[at].trace.main_line(), at);
        key.cmp(other_key).then_with(|| whole(one).cmp(&whole(other)))
    });
    keyed.into_iter().map(|(_, at)| at).collect()
}

fn extent(games: &[IndexedGame]) -> Extent {
    let (first, last) = (games.first(), games.last());
    let [first, last] = [first, last].map(|game| game.map_or(GameId(0), |game| game.id));
    let (mut xiangqi_games, mut old_versions, mut positions) = (0, 0, 0);
    for game in games {
        xiangqi_games += u32::from(game.game == Game::Xiangqi);
        old_versions +=
            u32::from(Flags(game.summary.number(Column::Flags)).has(Flags::OLD_VERSION));
        positions += game.positions() as u32;
    }
    let (games, blocks) = (games.len() as u32, Blocks::count_for(positions));
    Extent { first, last, games, xiangqi_games, old_versions, positions, blocks }
}

/// Builds the segment of some games, which are in order of id.
pub fn build(games: &[IndexedGame], aliases: &Aliases) -> Built {
    let (order, extent) = (rank(games), extent(games));
    let (of_moves, mut built) = rayon::join(
        || build_postings(games, &order, extent),
        || build_columns(games, &order, extent, aliases),
    );
    built.parts.extend(of_moves);
    built.parts.extend([Part::MERGED, Part::COPIES].map(|part| (part, Vec::new())));
    built.parts.sort_unstable_by_key(|(part, _)| part.0);
    built
}

/// Builds the parts that follow from the games' moves.
fn build_postings(games: &[IndexedGame], order: &[usize], extent: Extent) -> Parts {
    let mut blocks = Blocks::for_postings(extent.positions);
    let [mut ids, mut shares, mut branches] = [(); 3].map(|()| Vec::with_capacity(games.len()));
    let mut signatures = [Signed::Landings, Signed::Pairs]
        .map(|signed| (signed, Vec::with_capacity(games.len() * Signature::BYTES)));
    let mut before = None;
    for (rank, game) in (0..).zip(order.chunks(16).flat_map(|some| fetched(games, some))) {
        let shared = before.replace(game).map_or(0, |before| game.shared_with(before));
        ids.push(game.id.0 - extent.first.0);
        shares.push(shared as u32);
        branches.push(game.move_after(shared).map_or(0, |played| played.bits().into()));
        for (signed, bytes) in &mut signatures {
            bytes.extend_from_slice(game.trace.signature(*signed));
        }
        for keys in game.trace.keys(shared) {
            blocks.post(keys, rank);
        }
    }
    let columns = [(Column::Id, ids), (Column::Shared, shares), (Column::Branch, branches)];
    let columns =
        columns.map(|(column, numbers)| (Part::of_column(column), Numbers::pack(&numbers)));
    let signatures = signatures.map(|(signed, bytes)| (signed.part(), bytes));
    let blocks = (0..).map(Part::of_block).zip(blocks.into_bytes());
    columns.into_iter().chain(signatures).chain(blocks).collect()
}

/// Builds the parts that follow from the games' facts and tags. `order` has each rank's place in
/// `games`.
pub fn build_columns(
    games: &[IndexedGame],
    order: &[usize],
    extent: Extent,
    aliases: &Aliases,
) -> Built {
    let (mut built, of_tags) =
        rayon::join(|| build_facts(games, order, extent, aliases), || tags::build(games, order));
    built.parts.extend(of_tags);
    built
}

fn build_facts(games: &[IndexedGame], order: &[usize], extent: Extent, aliases: &Aliases) -> Built {
    // Columns are filled in order of id, which reads memory in order, and are ranked afterwards.
    let own = &Column::VARIANTS[Column::Flags as usize..];
    let mut columns: [Vec<u32>; Column::COUNT] =
        std::array::from_fn(|_| Vec::with_capacity(games.len()));
    let mut dictionaries = [(); Dictionary::VARIANTS.len()].map(|()| Interner::new());
    // The hash of the surname at each place of the players' dictionary.
    let mut surnames = vec![Name::Unknown.surname_hash()];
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
        let game = Flags(summary.number(Column::Flags)).game();
        openings.extend(Opening::from_number(game, summary.number(Column::Opening) as u16));
        for &column in own {
            columns[column as usize].push(numbers[column as usize]);
        }
    }
    let mut appearances = vec![0; surnames.len()];
    for side in Column::PLAYERS {
        for (&place, &flags) in columns[side as usize].iter().zip(&columns[Column::Flags as usize])
        {
            appearances[place as usize] += u32::from(!Flags(flags).has(Flags::OLD_VERSION));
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
    let parts = parts.chain([surnames, (Part::APPEARANCES, Numbers::pack(&appearances))]).collect();
    Built { extent, parts, openings: openings.into_iter().collect() }
}
