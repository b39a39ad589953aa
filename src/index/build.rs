//! Builds a segment from its games.

use strum::VariantArray;

use super::column::Interner;
use super::postings::Blocks;
use super::{
    Column, CopyKeys, Dictionary, Extent, Flags, Numbers, Part, Signature, Signed, Summary,
};
use crate::record::name::{Aliases, Name};
use crate::record::{Cursor, GameId, Record, Tree};
use crate::rules::{Game, Key, KeyedBoard, Material, Move, Replay, Setup};

/// A segment is full at this many games, or at this many plies.
pub const SEGMENT_GAMES: usize = 1 << 15;
pub const SEGMENT_PLIES: usize = 4 << 20;

/// [`Column::Shared`] is a byte. Games that agree for longer post their later positions each.
const MAX_SHARED: usize = u8::MAX as usize;

/// What the index needs of one game.
#[derive(Clone, Debug)]
pub struct IndexedGame {
    pub id: GameId,
    pub game: Game,
    /// `None` for the usual start.
    pub start: Option<Box<Setup>>,
    pub tree: Tree,
    pub summary: Summary,
}

/// Parts of a segment, ready to be stored.
#[derive(Debug)]
pub struct Built {
    pub extent: Extent,
    pub parts: Vec<(Part, Vec<u8>)>,
    /// The keys by which its games' copies are found.
    pub copy_keys: Vec<CopyKeys>,
}

impl IndexedGame {
    pub fn new(id: GameId, record: Record, summary: Summary) -> IndexedGame {
        let (game, record) = (record.game(), record.into_parts());
        let start = (!record.start.is_usual()).then(|| Box::new(record.start));
        IndexedGame { id, game, start, tree: record.tree.without_idle_notes(), summary }
    }

    pub fn start(&self) -> &Setup {
        self.start.as_deref().unwrap_or(Setup::usual(self.game))
    }

    /// The plies of the whole tree, and one for the start.
    pub fn positions(&self) -> usize {
        1 + self.tree.main_line().len() + self.tree.variation_plies() as usize
    }

    /// Orders most games without a look at their moves in memory.
    fn sort_key(&self) -> u128 {
        let start = self.start.as_ref().map_or(self.game as u16, |setup| {
            (KeyedBoard::new(&setup.board).key().0 >> 16) as u16 | 2
        });
        let first_moves =
            (0..7).map(|ply| self.tree.main_line().get(ply).map_or(0, |played| played.bits()));
        first_moves.fold(start.into(), |key, bits| key << 16 | u128::from(bits))
    }

    fn shared_with(&self, before: &IndexedGame) -> usize {
        if (self.game, &self.start) != (before.game, &before.start) {
            return 0;
        }
        let pairs = self.tree.main_line().iter().zip(before.tree.main_line());
        1 + pairs.take(MAX_SHARED - 1).take_while(|(one, other)| one == other).count()
    }
}

/// Builds the segment of some games, which are in order of id.
pub fn build(games: &[IndexedGame], aliases: &Aliases) -> Built {
    let first = games.first().map_or(GameId(0), |game| game.id);
    let mut keyed: Vec<(u128, usize)> = games.iter().map(IndexedGame::sort_key).zip(0..).collect();
    keyed.sort_unstable_by(|&(key, one), &(other_key, other)| {
        let whole = |at: usize| (games[at].tree.main_line(), at);
        key.cmp(&other_key).then_with(|| whole(one).cmp(&whole(other)))
    });
    let order: Vec<usize> = keyed.into_iter().map(|(_, at)| at).collect();

    let positions: usize = games.iter().map(IndexedGame::positions).sum();
    let mut blocks = Blocks::for_postings(positions);
    let mut keys = Keys::default();
    let [mut ids, mut shares, mut branches] = [(); 3].map(|()| Vec::with_capacity(games.len()));
    let [mut landings, mut pairs] =
        [(); 2].map(|()| Vec::with_capacity(games.len() * Signature::BYTES));
    let mut before = None;
    for (rank, game) in (0..).zip(order.iter().map(|&at| &games[at])) {
        let shared = before.replace(game).map_or(0, |before| game.shared_with(before));
        let branch = game.tree.main_line().get(shared.wrapping_sub(1));
        ids.push(game.id.0 - first.0);
        shares.push(shared as u32);
        branches.push(branch.map_or(0, |played| played.bits().into()));
        let (placements, materials) = keys.of_game(game, shared);
        for &key in placements {
            blocks.post(key, rank);
        }
        for material in materials {
            blocks.post(material.key(), rank);
        }
        // A signature knows only the main line, and of the start only the usual one.
        let has_variations = game.tree.variation_plies() > 0;
        if has_variations || game.start.is_some() { Signature::FULL } else { keys.landings }
            .write(&mut landings);
        if has_variations {
            Signature::FULL
        } else {
            Signature::of_pairs(game.game, game.tree.main_line())
        }
        .write(&mut pairs);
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
    built.parts.extend([(Signed::Landings.part(), landings), (Signed::Pairs.part(), pairs)]);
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
    for summary in games.iter().map(|game| &game.summary) {
        let mut numbers: [u32; Column::COUNT] =
            std::array::from_fn(|at| summary.number(Column::VARIANTS[at]));
        for column in Column::TEXTS {
            let dictionary = column.dictionary().unwrap_or(Dictionary::Sites);
            let place = dictionaries[dictionary as usize].place(summary.text(column));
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
    Built { extent, parts: parts.chain([surnames]).collect(), copy_keys }
}

/// The keys under which a game is posted.
#[derive(Default)]
struct Keys {
    placements: Vec<Key>,
    /// Every move writes here, and only one that changes the material keeps what it wrote: a
    /// branch on captures would be guessed wrongly too often.
    materials: Vec<Material>,
    landings: Signature,
}

impl Keys {
    /// Each position after the `shared` ones, and each material where it first stands.
    fn of_game(&mut self, game: &IndexedGame, shared: usize) -> (&[Key], &[Material]) {
        let (start, tree) = (KeyedBoard::at_start(game.start()), &game.tree);
        if self.placements.len() <= game.positions() {
            self.placements.resize(game.positions() + 1, Key(0));
            self.materials.resize(game.positions() + 1, Material::default());
        }
        (self.placements[0], self.materials[0]) = (start.key(), start.material());
        let (mut placements, mut materials) = (usize::from(shared == 0), usize::from(shared == 0));
        let (placed, forces) = (&mut self.placements[..], &mut self.materials[..]);
        let mut landings = Signature::default();
        let mut play = |board: &mut KeyedBoard, moves: &[Move], landings: &mut Signature| {
            for &played in moves {
                let before = board.material();
                board.play(played);
                landings.add_landings(board.board(), played);
                (placed[placements], forces[materials]) = (board.key(), board.material());
                placements += 1;
                materials += usize::from(board.material() != before);
            }
        };

        let mut board = start.clone();
        let (posted, own) = tree.main_line().split_at(shared.saturating_sub(1));
        for &played in posted {
            board.play(played);
            landings.add_landings(board.board(), played);
        }
        play(&mut board, own, &mut landings);
        self.landings = landings;
        if tree.variation_plies() > 0 {
            let mut cursor = Cursor::new(start, true);
            for step in tree.steps() {
                let is_posted = cursor.depth() == 0;
                cursor.follow_with(step, |board, played| {
                    if is_posted {
                        board.play(played)
                    } else {
                        play(board, &[played], &mut landings)
                    }
                });
            }
        }
        (&self.placements[..placements], &self.materials[..materials])
    }
}
