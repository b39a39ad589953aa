//! Builds a segment from its games.

use super::column::Interner;
use super::postings::Blocks;
use super::{Column, Dictionary, Extent, Numbers, Part, Summary};
use crate::record::{Cursor, GameId, Record, Tree};
use crate::rules::{Game, KeyedBoard, Move, Replay, Setup};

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
    let mut order: Vec<(u128, &Member)> =
        members.iter().map(|member| (member.sort_key(), member)).collect();
    order.sort_unstable_by(|(key, one), (other_key, other)| {
        key.cmp(other_key)
            .then_with(|| (one.tree.main_line(), one.id).cmp(&(other.tree.main_line(), other.id)))
    });

    let mut columns: [Vec<u32>; Column::COUNT] =
        std::array::from_fn(|_| Vec::with_capacity(members.len()));
    let mut dictionaries = [(); 3].map(|()| Interner::new());
    let plies: usize = members.iter().map(Member::positions).sum();
    let mut blocks = Blocks::for_postings(plies);
    for (rank, &(_, member)) in order.iter().enumerate() {
        let shared = rank.checked_sub(1).map_or(0, |before| member.shared_with(order[before].1));
        let branch = member.tree.main_line().get(shared.wrapping_sub(1));
        columns
            .iter_mut()
            .zip(member.summary.numbers)
            .for_each(|(column, number)| column.push(number));
        for (nth, (column, dictionary)) in Column::TEXTS.into_iter().enumerate() {
            columns[column as usize]
                .push(dictionaries[dictionary as usize].place(member.summary.text(nth)));
        }
        columns[Column::Id as usize].push(member.id.0 - first.0);
        columns[Column::Shared as usize].push(shared as u32);
        columns[Column::Branch as usize].push(branch.map_or(0, |played| played.bits().into()));

        let start = KeyedBoard::at_start(member.start());
        post_game(&mut blocks, rank as u32, start, &member.tree, shared);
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

/// Posts each position after the `shared` ones, and each material where it first stands.
fn post_game(blocks: &mut Blocks, rank: u32, start: KeyedBoard, tree: &Tree, shared: usize) {
    let mut play_and_post = |board: &mut KeyedBoard, played: Option<Move>| {
        let material = board.material();
        played.into_iter().for_each(|played| board.play(played));
        blocks.post(board.key(), rank);
        if board.material() != material || played.is_none() {
            blocks.post(board.material().key(), rank);
        }
    };
    let mut board = start.clone();
    if shared == 0 {
        play_and_post(&mut board, None);
    }
    let (posted, own) = tree.main_line().split_at(shared.saturating_sub(1));
    posted.iter().for_each(|&played| board.play(played));
    own.iter().for_each(|&played| play_and_post(&mut board, Some(played)));

    if tree.variation_plies() > 0 {
        let mut cursor = Cursor::new(start, true);
        for step in tree.steps() {
            let is_posted = cursor.depth() == 0;
            cursor.follow_with(step, |board, played| {
                if is_posted { board.play(played) } else { play_and_post(board, Some(played)) }
            });
        }
    }
}
