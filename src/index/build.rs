//! Builds a segment from its games.

use std::hint::black_box;

use foldhash::HashSet;
use strum::VariantArray;

use super::column;
use super::interner::Interner;
use super::postings::Blocks;
use super::{
    Column, Dictionary, Duplicate, Extent, Flags, IndexedGame, Numbers, Part, SegmentParts,
    Signature, SignatureKind, SpellingColumn, tags,
};
use crate::opening::Opening;
use crate::record::GameId;
use crate::record::name::{Aliases, Name, Spelling, letter_pairs};
use crate::rules::Game;

/// A segment is full at this many games, or at this many plies.
pub const SEGMENT_GAMES: usize = 1 << 15;
pub const SEGMENT_PLIES: usize = 4 << 20;

/// Parts of a segment, ready to be stored.
#[derive(Debug)]
pub struct Built {
    pub extent: Extent,
    pub parts: SegmentParts,
    /// Those that its games have.
    pub openings: Vec<Opening>,
}

/// The games at some places, after touching each so that it is in the processor's cache. They are
/// scattered in memory, and the processor fetches sixteen at once nearly as quickly as one.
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
    built
        .parts
        .extend([(Part::Copies, Duplicate::NOT_GROUPED.to_vec()), (Part::MergedFacts, Vec::new())]);
    built.parts.sort_unstable_by_key(|(part, _)| part.number());
    built
}

/// Builds the parts that follow from the games' moves.
fn build_postings(games: &[IndexedGame], order: &[usize], extent: Extent) -> SegmentParts {
    let mut blocks = Blocks::for_postings(extent.positions);
    let [mut ids, mut shares, mut branches, mut endings] =
        [(); 4].map(|()| Vec::with_capacity(games.len()));
    let mut signatures = [SignatureKind::Landings, SignatureKind::Pairs]
        .map(|signed| (signed, Vec::with_capacity(games.len() * Signature::BYTES)));
    let mut before = None;
    for (rank, game) in (0..).zip(order.chunks(16).flat_map(|some| fetched(games, some))) {
        let shared = before.replace(game).map_or(0, |before| game.shared_with(before));
        ids.push(game.id.0 - extent.first.0);
        shares.push(shared as u32);
        endings.push(game.trace.ending.0);
        branches.push(game.move_after(shared).map_or(0, |played| played.bits().into()));
        for (signed, bytes) in &mut signatures {
            bytes.extend_from_slice(game.trace.signature(*signed));
        }
        for keys in game.trace.keys(shared) {
            blocks.post(keys, rank);
        }
    }
    let columns = [
        (Column::Id, ids),
        (Column::Shared, shares),
        (Column::Branch, branches),
        (Column::Ending, endings),
    ];
    let columns = columns.map(|(column, numbers)| (Part::Column(column), Numbers::pack(&numbers)));
    let signatures = signatures.map(|(signed, bytes)| (Part::Signatures(signed), bytes));
    let blocks = (0..).map(Part::Postings).zip(blocks.into_bytes());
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

/// What is worked out once for each place in the players' dictionary.
#[derive(Default)]
struct SpellingFacts {
    surname_hashes: Vec<u32>,
    letters_hashes: Vec<u32>,
    fide_ids: Vec<u32>,
    records: Vec<u32>,
    letter_pairs: Vec<u64>,
    /// The [`Name::short_hash`] of the person that each stands for. It is not stored.
    short_hashes: Vec<u32>,
}

impl SpellingFacts {
    fn add(&mut self, Spelling { text, fide_id }: Spelling<'_>, aliases: &Aliases) {
        let name = Name::new(text);
        self.surname_hashes.push(name.surname_hash());
        self.letters_hashes.push(name.letters_hash());
        self.fide_ids.push(fide_id);
        self.records.push(0);
        self.letter_pairs.push(letter_pairs(text));
        self.short_hashes.push(aliases.person(&name).map_or(name, Name::new).short_hash());
    }

    fn into_parts(self) -> SegmentParts {
        let columns = [
            (SpellingColumn::SurnameHash, self.surname_hashes),
            (SpellingColumn::LettersHash, self.letters_hashes),
            (SpellingColumn::FideId, self.fide_ids),
            (SpellingColumn::Records, self.records),
        ];
        let pack = |(column, mut numbers): (SpellingColumn, Vec<u32>)| {
            if numbers.iter().all(|&number| number == 0) {
                numbers.clear();
            }
            (Part::Spellings(column), numbers.into_iter().flat_map(u32::to_le_bytes).collect())
        };
        let pairs = self.letter_pairs.into_iter().flat_map(u64::to_le_bytes).collect();
        columns.into_iter().map(pack).chain([(Part::LetterPairs, pairs)]).collect()
    }
}

fn build_facts(games: &[IndexedGame], order: &[usize], extent: Extent, aliases: &Aliases) -> Built {
    // Columns are filled in order of id, which reads memory in order, and are ranked afterwards.
    let own = &Column::VARIANTS[Column::Flags as usize..];
    let mut columns: [Vec<u32>; Column::COUNT] =
        std::array::from_fn(|_| Vec::with_capacity(games.len()));
    let mut dictionaries = [(); Dictionary::VARIANTS.len()].map(|()| Interner::new());
    let mut spellings = SpellingFacts::default();
    spellings.add(Spelling::default(), aliases);
    let mut openings = HashSet::default();
    for summary in games.iter().map(|game| &game.summary) {
        let mut numbers: [u32; Column::COUNT] =
            std::array::from_fn(|at| summary.number(Column::VARIANTS[at]));
        for column in Column::TEXTS {
            let dictionary = column.dictionary().unwrap_or(Dictionary::Sites);
            let place = dictionaries[dictionary as usize].place(summary.bytes(column));
            if dictionary == Dictionary::Players && place as usize == spellings.records.len() {
                spellings.add(column::spelling(summary.bytes(column)), aliases);
            }
            numbers[column as usize] = place;
        }
        let places = Column::PLAYERS.map(|column| numbers[column as usize] as usize);
        numbers[Column::Pairing as usize] =
            summary.hashes.keys(places.map(|place| spellings.short_hashes[place])).pairing;
        let flags = Flags(summary.number(Column::Flags));
        for place in places {
            spellings.records[place] += u32::from(!flags.has(Flags::OLD_VERSION));
        }
        let game = flags.game();
        openings.extend(Opening::from_number(game, summary.number(Column::Opening) as u16));
        for &column in own {
            columns[column as usize].push(numbers[column as usize]);
        }
    }
    let packed = own.iter().map(|&column| {
        let ranked: Vec<u32> = order.iter().map(|&at| columns[column as usize][at]).collect();
        (Part::Column(column), Numbers::pack(&ranked))
    });
    let texts = Dictionary::VARIANTS.iter().zip(dictionaries);
    let parts =
        packed.chain(texts.map(|(&dictionary, texts)| (Part::Dictionary(dictionary), texts.bytes)));
    let parts = parts.chain(spellings.into_parts()).collect();
    Built { extent, parts, openings: openings.into_iter().collect() }
}
