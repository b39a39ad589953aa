//! Decodes the moves of a ChessBase game into a tree.
//!
//! A move names its piece by a *slot*: the first rook, the third pawn. A whole line comes before
//! its alternatives, so `1. e4 c5 (1... c6) 2. Nf3` is stored as `e4 Branch c5 Nf3 End c6 End`.

use super::byte_tables::{MODE_0, MODE_1, MODE_4, MODE_5, MODE_10};
use super::move_codes::{MOVE_CODES, MoveCode};
use super::start::square;
use crate::format::base::board::{Effect, StoredBoard, StoredMove};
use crate::format::limits;
use crate::format::scoresheet::{Links, ROOT};
use crate::record::{Limit, ProblemKind, Unsupported};
use crate::rules::{Role, Setup, Side, Square, Wing};

/// How a game's moves are coded.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    table: &'static [u8; 256],
    /// The count of moves is subtracted from a byte before it is looked up, and not after.
    subtracts_first: bool,
    /// Every move is two bytes that give its squares.
    has_words: bool,
    pub is_chess960: bool,
}

impl Mode {
    pub fn numbered(number: u8) -> Result<Mode, ProblemKind> {
        let table = match number {
            0 => &MODE_0,
            1 => &MODE_1,
            4 => &MODE_4,
            5 => &MODE_5,
            10 => &MODE_10,
            _ => return Err(Unsupported::ChessBaseMode(number).into()),
        };
        Ok(Mode {
            table,
            subtracts_first: number < 4,
            has_words: number % 2 == 1,
            is_chess960: number == 10,
        })
    }

    /// What a stored byte means after so many moves, in all lines.
    #[inline]
    fn plain(self, stored: u8, moves: usize) -> u8 {
        match self.subtracts_first {
            true => self.table[usize::from(stored.wrapping_sub(moves as u8))],
            false => self.table[usize::from(stored)].wrapping_sub(moves as u8),
        }
    }
}

/// A position, with the square of the piece in each slot.
#[derive(Clone)]
struct SlottedBoard {
    board: StoredBoard,
    /// By side, role and slot.
    slots: [[[Option<Square>; 8]; 7]; 2],
}

impl SlottedBoard {
    fn new(start: &Setup) -> SlottedBoard {
        let mut slotted =
            SlottedBoard { board: StoredBoard::new(start), slots: [[[None; 8]; 7]; 2] };
        for at in (0..64).map(square) {
            if let Some(role) = start.board[at].role() {
                slotted.replace(start.board[at].side(), role, None, Some(at));
            }
        }
        slotted
    }

    /// Gives the first slot that holds `old` the value `new`, and says which that is. Only three
    /// pieces of a kind have slots, but eight pawns do.
    #[inline]
    fn replace(
        &mut self,
        side: Side,
        role: Role,
        old: Option<Square>,
        new: Option<Square>,
    ) -> Option<usize> {
        let slots =
            &mut self.slots[side as usize][role as usize][..if role == Role::Pawn { 8 } else { 3 }];
        let slot = slots.iter().position(|&held| held == old)?;
        slots[slot] = new;
        Some(slot)
    }

    #[inline]
    fn play(&mut self, stored: StoredMove) {
        let side = self.board.turn;
        match (self.board.play(stored), stored) {
            (Effect::Step { taken }, StoredMove::Step { role, from, to, promotion }) => {
                // The pieces behind one that is taken move up a slot. Pawns keep theirs.
                if let Some((role, at)) = taken
                    && let Some(slot) = self.replace(!side, role, Some(at), None)
                    && role != Role::Pawn
                {
                    self.slots[!side as usize][role as usize][slot..3].rotate_left(1);
                }
                self.replace(side, role, Some(from), Some(to).filter(|_| promotion.is_none()));
                if let Some(promoted) = promotion {
                    self.replace(side, promoted, None, Some(to));
                }
            }
            (Effect::Castle { king, rook }, _) => {
                self.replace(side, Role::King, Some(king[0]), Some(king[1]));
                self.replace(side, Role::Rook, Some(rook[0]), Some(rook[1]));
            }
            _ => (),
        }
    }

    #[inline]
    fn step(&self, role: Role, slot: u8, files: u8, ranks: u8) -> StoredMove {
        let side = self.board.turn;
        let Some(from) = self.slots[side as usize][role as usize][usize::from(slot)] else {
            return StoredMove::Unreadable;
        };
        let is_negated = role == Role::Pawn && side == Side::Black;
        let go = |at: u8, by: u8| (at + if is_negated { 8 - by } else { by }) % 8;
        let to = Square::new(go(from.file(), files), go(from.rank(), ranks));
        StoredMove::Step { role, from, to, promotion: None }
    }

    /// Bits 0 to 5 of a word are the square left, 6 to 11 the square reached, and 12 and 13 what a
    /// pawn becomes.
    fn word(&self, word: u16, is_chess960: bool) -> StoredMove {
        let (from, to) = (square(word as u8 & 63), square((word >> 6) as u8 & 63));
        let wing = if to.file() > 4 { Wing::King } else { Wing::Queen };
        match self.board.role_at(from) {
            _ if word & 0xFFF == 0 => StoredMove::Pass,
            _ if from == to && is_chess960 => StoredMove::Castle(wing),
            Some(Role::King) if from.file().abs_diff(to.file()) == 2 => StoredMove::Castle(wing),
            Some(role) => {
                let promoted = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight]
                    [usize::from(word >> 12 & 3)];
                let promotes = role == Role::Pawn && matches!(to.rank(), 0 | 7);
                StoredMove::Step { role, from, to, promotion: promotes.then_some(promoted) }
            }
            None => StoredMove::Unreadable,
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    stored: StoredMove,
    links: Links,
    last_child: usize,
}

/// The moves of one game. After the [`ROOT`], nodes are numbered in the order of storage.
#[derive(Default)]
pub(in crate::format::base) struct MoveTree {
    nodes: Vec<Node>,
    /// The corners from which rooks castled, a bit for each square from a1 to h8.
    pub(super) castled_rooks: u64,
}

/// The next thing in the stream of moves.
struct Token {
    branches_before: bool,
    stored: Option<StoredMove>,
    ends_line: bool,
}

/// Takes a token from the front of the stream, of which so many moves have been read.
#[inline]
fn take_token(stream: &mut &[u8], mode: Mode, moves: usize, board: &SlottedBoard) -> Option<Token> {
    let mut byte = || stream.split_off_first().map(|&stored| mode.plain(stored, moves));
    let mut token = Token { branches_before: false, stored: None, ends_line: false };
    if mode.has_words {
        let word = u16::from_be_bytes([byte()?, byte()?]);
        let stored = Some(board.word(word, false));
        return Some(Token {
            branches_before: word >> 15 == 1,
            stored,
            ends_line: word >> 14 & 1 == 1,
        });
    }
    match MOVE_CODES[usize::from(byte()?)] {
        MoveCode::Step { role, slot, files, ranks } => {
            token.stored = Some(board.step(role, slot, files, ranks))
        }
        MoveCode::Castle(wing) => token.stored = Some(StoredMove::Castle(wing)),
        MoveCode::Pass => token.stored = Some(StoredMove::Pass),
        MoveCode::TwoBytes => {
            let word = byte().zip(byte()).map(|(high, low)| u16::from_be_bytes([high, low]));
            token.stored = Some(
                word.map_or(StoredMove::Unreadable, |word| board.word(word, mode.is_chess960)),
            );
        }
        MoveCode::Unused => token.stored = Some(StoredMove::Unreadable),
        MoveCode::Branch => token.branches_before = true,
        MoveCode::EndOfLine => token.ends_line = true,
        MoveCode::Padding => (),
    }
    Some(token)
}

impl MoveTree {
    /// Becomes the tree of a game. It ends at the first move that cannot be decoded, since each
    /// byte's meaning depends on those before it.
    pub(super) fn read(
        &mut self,
        mut stream: &[u8],
        mode: Mode,
        start: &Setup,
    ) -> Result<(), ProblemKind> {
        self.nodes.clear();
        self.nodes.push(Node {
            stored: StoredMove::Pass,
            links: Links::default(),
            last_child: ROOT,
        });
        self.castled_rooks = 0;
        let (mut board, mut parent, mut branches) = (SlottedBoard::new(start), ROOT, Vec::new());
        while let Some(token) = take_token(&mut stream, mode, self.moves(), &board) {
            if token.branches_before {
                branches.push((board.clone(), parent));
            }
            if self.moves() > limits::GAME_MOVES {
                return Err(Limit::Moves(limits::GAME_MOVES).into());
            } else if branches.len() > limits::GAME_BRANCHES {
                return Err(Limit::VariationDepth(limits::GAME_BRANCHES).into());
            }
            if let Some(stored) = token.stored {
                parent = self.add(parent, stored);
                match stored {
                    StoredMove::Unreadable => break,
                    StoredMove::Castle(wing) => {
                        let file = if wing == Wing::King { 7 } else { 0 };
                        self.castled_rooks |= 1 << (board.board.turn.pick(0, 56) + file);
                    }
                    _ => (),
                }
                board.play(stored);
            }
            if token.ends_line {
                let Some(branch) = branches.pop() else { break };
                (board, parent) = branch;
            }
        }
        Ok(())
    }

    /// Adds a move as the last child of a node.
    #[inline]
    fn add(&mut self, parent: usize, stored: StoredMove) -> usize {
        let added = self.nodes.len();
        self.nodes.push(Node { stored, links: Links::default(), last_child: ROOT });
        match std::mem::replace(&mut self.nodes[parent].last_child, added) {
            ROOT => self.nodes[parent].links.child = added,
            elder => self.nodes[elder].links.sibling = added,
        }
        added
    }

    pub(super) fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    pub(super) fn first(&self) -> usize {
        self.nodes[ROOT].links.child
    }

    pub(super) fn links(&self, node: usize) -> Links {
        self.nodes[node].links
    }

    pub(super) fn stored_move(&self, node: usize) -> StoredMove {
        self.nodes[node].stored
    }
}
