//! Builds a segment from its games.

use super::column::Interner;
use super::postings::Blocks;
use super::{Column, Dictionary, Extent, Numbers, Part, Summary};
use crate::record::{Cursor, GameId, Record, Tree};
use crate::rules::{Game, Key, KeyedBoard, Material, Move, Replay, Setup};

/// A segment is full at this many games, or at this many plies.
pub const SEGMENT_GAMES: usize = 1 << 15;
pub const SEGMENT_PLIES: usize = 4 << 20;

/// [`Column::Shared`] is a byte. Games that agree for longer post their later positions each.
const MAX_SHARED: usize = u8::MAX as usize;

/// What the index needs of one game.
#[derive(Clone, Debug)]
pub struct Member {
    pub id: GameId,
    pub game: Game,
    /// `None` for the usual start.
    pub start: Option<Box<Setup>>,
    pub tree: Tree,
    pub summary: Summary,
}

/// A segment, ready to be stored.
#[derive(Debug)]
pub struct Built {
    pub extent: Extent,
    pub parts: Vec<(Part, Vec<u8>)>,
    /// The low halves of the hashes by which its games' copies are found.
    pub lines: Vec<u32>,
}

impl Member {
    pub fn new(id: GameId, record: Record) -> Member {
        let (summary, game) = (Summary::of(&record), record.game());
        let record = record.into_parts();
        let start = (!record.start.is_usual()).then(|| Box::new(record.start));
        Member { id, game, start, tree: record.tree, summary }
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

    fn shared_with(&self, before: &Member) -> usize {
        if (self.game, &self.start) != (before.game, &before.start) {
            return 0;
        }
        let pairs = self.tree.main_line().iter().zip(before.tree.main_line());
        1 + pairs.take(MAX_SHARED - 1).take_while(|(one, other)| one == other).count()
    }
}

/// Builds the segment of some games, which are in order of id.
pub fn build(members: &[Member]) -> Built {
    let first = members.first().map_or(GameId(0), |member| member.id);
    let mut order: Vec<(u128, usize)> = members.iter().map(Member::sort_key).zip(0..).collect();
    order.sort_unstable_by(|&(key, one), &(other_key, other)| {
        let whole = |at: usize| (members[at].tree.main_line(), at);
        key.cmp(&other_key).then_with(|| whole(one).cmp(&whole(other)))
    });

    // Columns are filled in order of id, which reads memory in order, and are ranked afterwards.
    let mut columns: [Vec<u32>; Column::COUNT] = std::array::from_fn(|_| vec![0; members.len()]);
    let mut dictionaries = [(); 3].map(|()| Interner::new());
    for (at, member) in members.iter().enumerate() {
        columns
            .iter_mut()
            .zip(member.summary.numbers)
            .for_each(|(column, number)| column[at] = number);
        for (nth, (column, dictionary)) in Column::TEXTS.into_iter().enumerate() {
            columns[column as usize][at] =
                dictionaries[dictionary as usize].place(member.summary.text(nth));
        }
        columns[Column::Id as usize][at] = member.id.0 - first.0;
    }
    let mut columns =
        columns.map(|by_id| order.iter().map(|&(_, at)| by_id[at]).collect::<Vec<u32>>());

    let plies: usize = members.iter().map(Member::positions).sum();
    let mut blocks = Blocks::for_postings(plies);
    let mut keys = Keys::default();
    for (rank, &(_, at)) in order.iter().enumerate() {
        let member = &members[at];
        let shared =
            rank.checked_sub(1).map_or(0, |before| member.shared_with(&members[order[before].1]));
        let branch = member.tree.main_line().get(shared.wrapping_sub(1));
        columns[Column::Shared as usize][rank] = shared as u32;
        columns[Column::Branch as usize][rank] = branch.map_or(0, |played| played.bits().into());
        let (placements, materials) = keys.of_game(member, shared);
        for &key in placements {
            blocks.post(key, rank as u32);
        }
        for material in materials {
            blocks.post(material.key(), rank as u32);
        }
    }

    let blocks = blocks.into_bytes();
    let extent = Extent {
        first,
        last: members.last().map_or(first, |member| member.id),
        games: members.len() as u32,
        xiangqi_games: members.iter().filter(|member| member.game == Game::Xiangqi).count() as u32,
        positions: plies as u32,
        blocks: blocks.len() as u32,
    };
    let packed = (0..).zip(&columns).map(|(number, column)| (Part(number), Numbers::pack(column)));
    let texts =
        [Dictionary::Players, Dictionary::Events, Dictionary::Sites].map(Part::of_dictionary);
    let parts = packed
        .chain(texts.into_iter().zip(dictionaries.map(|dictionary| dictionary.bytes)))
        .chain((0..).map(Part::of_block).zip(blocks))
        .collect();
    Built { extent, parts, lines: std::mem::take(&mut columns[Column::LineLow as usize]) }
}

/// The keys under which a game is posted.
#[derive(Default)]
struct Keys {
    placements: Vec<Key>,
    /// Every move writes here, and only one that changes the material keeps what it wrote: a
    /// branch on captures would be guessed wrongly too often.
    materials: Vec<Material>,
}

impl Keys {
    /// Each position after the `shared` ones, and each material where it first stands.
    fn of_game(&mut self, member: &Member, shared: usize) -> (&[Key], &[Material]) {
        let (start, tree) = (KeyedBoard::at_start(member.start()), &member.tree);
        if self.placements.len() <= member.positions() {
            self.placements.resize(member.positions() + 1, Key(0));
            self.materials.resize(member.positions() + 1, Material::default());
        }
        (self.placements[0], self.materials[0]) = (start.key(), start.material());
        let (mut placements, mut materials) = (usize::from(shared == 0), usize::from(shared == 0));
        let (placed, forces) = (&mut self.placements[..], &mut self.materials[..]);
        let mut play = |board: &mut KeyedBoard, moves: &[Move]| {
            for &played in moves {
                let before = board.material();
                board.play(played);
                (placed[placements], forces[materials]) = (board.key(), board.material());
                placements += 1;
                materials += usize::from(board.material() != before);
            }
        };

        let mut board = start.clone();
        let (posted, own) = tree.main_line().split_at(shared.saturating_sub(1));
        posted.iter().for_each(|&played| board.play(played));
        play(&mut board, own);
        if tree.variation_plies() > 0 {
            let mut cursor = Cursor::new(start, true);
            for step in tree.steps() {
                let is_posted = cursor.depth() == 0;
                cursor.follow_with(step, |board, played| {
                    if is_posted { board.play(played) } else { play(board, &[played]) }
                });
            }
        }
        (&self.placements[..placements], &self.materials[..materials])
    }
}
