//! Positions as arrays of numbers, for training a model.
//!
//! Each array has a row for each move of the main lines, and describes the position before it.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use super::rows::kept_plies;
use crate::record::commands::MoveFigures;
use crate::record::{Entry, Outcome};
use crate::rules::{Board, Game, Move, Piece, Position, Role, Rules, Setup, Side, Square};

/// More than any position has, since no square can be reached from more than sixteen others.
const MAX_LEGAL_MOVES: usize = 2048;
/// About what a position has, in either game.
const USUAL_LEGAL_MOVES: usize = 40;

/// The numbering of one game's pieces and moves. It never changes, so that models stay usable.
pub struct Vocabulary {
    /// A dot for an empty square, and then the letters of a FEN.
    pub pieces: &'static str,
    /// Every move that can be legal, in coordinates, sorted. The null move `0000` is last.
    pub moves: Vec<String>,
    /// The number of each piece, by [`Piece::index`].
    piece_numbers: [i8; Piece::TABLE],
    /// The number of each move, by its stored form.
    move_numbers: Box<[u16; 1 << 16]>,
}

/// Whether some piece can ever go from one square to another.
fn is_possible(game: Game, from: Square, to: Square) -> bool {
    // In xiangqi, only advisors and elephants go diagonally, and only between these points.
    const ADVISOR: [(u8, u8); 5] = [(3, 0), (5, 0), (4, 1), (3, 2), (5, 2)];
    const ELEPHANT: [(u8, u8); 7] = [(2, 0), (6, 0), (0, 2), (4, 2), (8, 2), (2, 4), (6, 4)];
    let are_among = |points: &[(u8, u8)]| {
        let is_among = |at: Square| points.contains(&(at.file(), at.rank().min(9 - at.rank())));
        is_among(from) && is_among(to) && from.rank() / 5 == to.rank() / 5
    };
    match (game, from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
        (_, 0, 0) => false,
        (_, 0, _) | (_, _, 0) | (_, 1, 2) | (_, 2, 1) => true,
        (Game::Chess, files, ranks) => files == ranks,
        (Game::Xiangqi, 1, 1) => are_among(&ADVISOR),
        (Game::Xiangqi, 2, 2) => are_among(&ELEPHANT),
        _ => false,
    }
}

impl Vocabulary {
    /// That of a game.
    pub fn of(game: Game) -> &'static Vocabulary {
        static BOTH: [LazyLock<Vocabulary>; 2] = [
            LazyLock::new(|| Vocabulary::new(Game::Xiangqi, ".PNBRKACpnbrkac")),
            LazyLock::new(|| Vocabulary::new(Game::Chess, ".PNBRQKpnbrqk")),
        ];
        &BOTH[game as usize]
    }

    fn new(game: Game, pieces: &'static str) -> Vocabulary {
        let mut moves = Vec::new();
        for (from, to) in game.squares().flat_map(|from| game.squares().map(move |to| (from, to))) {
            let name = Move::new(from, to).coordinates(game);
            let may_promote = matches!((from.rank(), to.rank()), (6, 7) | (1, 0))
                && from.file().abs_diff(to.file()) < 2;
            if game == Game::Chess && may_promote {
                moves.extend(['q', 'r', 'b', 'n'].map(|letter| format!("{name}{letter}")));
            }
            moves.extend(is_possible(game, from, to).then_some(name));
        }
        moves.sort_unstable();
        moves.push(Move::PASS.coordinates(game));

        let numbers: HashMap<&str, u16> = moves.iter().map(String::as_str).zip(0..).collect();
        let mut move_numbers = Box::new([0; 1 << 16]);
        for (bits, number) in (0..=u16::MAX).zip(move_numbers.iter_mut()) {
            *number = numbers.get(&*Move::from_bits(bits).coordinates(game)).copied().unwrap_or(0);
        }
        let mut piece_numbers = [0; Piece::TABLE];
        for (letter, number) in pieces.chars().zip(0..) {
            piece_numbers[Piece::from_letter(letter).unwrap_or(Piece::NONE).index()] = number;
        }
        Vocabulary { pieces, moves, piece_numbers, move_numbers }
    }

    /// A move's place in `moves`.
    #[inline]
    pub fn move_number(&self, played: Move) -> u16 {
        self.move_numbers[usize::from(played.bits())]
    }

    /// The number on each square, rank by rank, and then zeros.
    fn board(&self, game: Game, board: &Board) -> [i8; Square::TABLE] {
        let mut numbers = [0; Square::TABLE];
        for (rank, row) in (0..game.ranks()).zip(numbers.chunks_mut(game.files().into())) {
            for (file, number) in (0..).zip(row) {
                *number = self.piece_numbers[board[Square::new(file, rank)].index()];
            }
        }
        numbers
    }
}

/// Arrays with a row for each position. An unknown number is NaN.
#[derive(Clone, Debug)]
pub struct Tensors {
    /// The game of every row.
    pub game: Game,
    /// The places in [`Vocabulary::pieces`] of each row's squares, rank by rank from Red's or White's home.
    pub board: Vec<i8>,
    /// The values that change with every move.
    pub rows: Vec<TensorRow>,
    /// The other values. Neighbouring rows share them: all of a game's do, unless it has clocks or
    /// evaluations.
    pub details: Vec<RowDetails>,
    /// Each row's legal moves, as places in [`Vocabulary::moves`], if they were asked for.
    pub legal: Vec<u16>,
    /// Where each row's moves start in `legal`, and then where the last end.
    pub legal_offsets: Vec<usize>,
}

/// One position, apart from its board.
#[derive(Clone, Copy, Debug)]
pub struct TensorRow {
    /// A place in [`Tensors::details`].
    pub details: u32,
    /// How many plies of the game come before the position.
    pub ply: u32,
    /// The move that was played, as a place in [`Vocabulary::moves`].
    pub played: u16,
    /// The side to move.
    pub turn: Side,
    /// The file on which a pawn can be taken en passant, or -1.
    pub en_passant: i8,
    /// Whether White may castle short and long, then Black.
    pub castling: [bool; 4],
}

/// What a game's tags and comments say of one of its positions.
#[derive(Clone, Copy, Debug)]
pub struct RowDetails {
    /// The game's [key](crate::record::Record::key).
    pub key: u64,
    /// 1, 0 or -1, for Red or White.
    pub result: f32,
    /// Red's or White's, then Black's.
    pub ratings: [f32; 2],
    /// The columns `eval`, `mate` and `clock`.
    pub after: [f32; 3],
    /// The columns `eval_before`, `mate_before` and `clock_before`.
    pub before: [f32; 3],
}

fn as_numbers(figures: MoveFigures) -> [f32; 3] {
    let [eval, mate] =
        [figures.eval, figures.mate].map(|number| number.map(|number| number as f64));
    [eval, mate, figures.clock].map(|number| number.map_or(f32::NAN, |number| number as f32))
}

/// The two fields of a row that few moves change, and that are slow to work out.
struct RowRights {
    en_passant: i8,
    castling: [bool; 4],
}

impl RowRights {
    #[inline(never)]
    fn of(position: &impl Rules) -> RowRights {
        let Setup { board, rights, .. } = position.setup();
        let wings = |side: Side| {
            let rank = side.pick(0, 7);
            let rooks = (rights.castling >> (rank * 8)) as u8;
            let is_king = |&file: &u8| board[Square::new(file, rank)] == Role::King.of(side);
            let king = if rooks == 0 { None } else { (0..8).find(is_king) };
            king.map_or([false; 2], |king| [rooks >> king != 0, rooks & ((1 << king) - 1) != 0])
        };
        let ([short, long], [black_short, black_long]) = (wings(Side::Red), wings(Side::Black));
        let en_passant = rights.en_passant.map_or(-1, |square| square.file() as i8);
        RowRights { en_passant, castling: [short, long, black_short, black_long] }
    }

    /// False only if a chess move that is about to be played leaves them as they are.
    #[inline(always)]
    fn may_change(&self, board: &Board, played: Move) -> bool {
        let (mover, taken) = (board[played.from()], board[played.to()]);
        let is = |piece: Piece, role: Role| piece == role.of(piece.side());
        let is_double_step =
            is(mover, Role::Pawn) & (played.from().rank().abs_diff(played.to().rank()) == 2);
        let touches_castling =
            is(mover, Role::King) | is(mover, Role::Rook) | is(taken, Role::Rook);
        is_double_step | (self.en_passant >= 0) | (self.castling != [false; 4]) & touches_castling
    }
}

impl Tensors {
    /// No rows, with room for so many and, if `with_legal`, for their legal moves.
    pub(crate) fn with_capacity(game: Game, rows: usize, with_legal: bool) -> Tensors {
        let board = Vec::with_capacity(rows * usize::from(game.files() * game.ranks()));
        let listed = if with_legal { rows } else { 0 };
        let (legal, mut legal_offsets) =
            (Vec::with_capacity(listed * USUAL_LEGAL_MOVES), Vec::with_capacity(listed + 1));
        legal_offsets.push(0);
        Tensors {
            game,
            board,
            rows: Vec::with_capacity(rows),
            details: Vec::new(),
            legal,
            legal_offsets,
        }
    }

    /// Adds those positions of a game that are `kept`. It must be a game of the right kind.
    pub(crate) fn add(&mut self, entry: &Entry, kept: Option<&[bool]>, with_legal: bool) {
        // Choosing the game once lets the compiler drop the other from the loop.
        match entry.record.start.position() {
            Ok(Position::Chess(start)) => self.add_from(start, entry, kept, with_legal),
            Ok(Position::Xiangqi(start)) => self.add_from(start, entry, kept, with_legal),
            Err(_) => (),
        }
    }

    fn add_from(
        &mut self,
        mut position: impl Rules,
        entry: &Entry,
        kept: Option<&[bool]>,
        with_legal: bool,
    ) {
        let (record, facts, game) = (&entry.record, entry.facts(), position.game());
        let (vocabulary, line, key) = (Vocabulary::of(game), record.tree.main_line(), record.key());
        let figures = MoveFigures::of_positions(record);
        let ratings = facts.ratings.map(|rating| rating.map_or(f32::NAN, f32::from));
        let result = match facts.result {
            Outcome::RedWon => 1.0,
            Outcome::Draw => 0.0,
            Outcome::BlackWon => -1.0,
            Outcome::Unknown => f32::NAN,
        };
        let of_game =
            RowDetails { key, result, ratings, after: [f32::NAN; 3], before: [f32::NAN; 3] };
        self.details.extend(figures.is_empty().then_some(of_game));
        let place = |at: Square| usize::from(at.rank() * game.files() + at.file()) % Square::TABLE;
        let (squares, mut board) =
            (usize::from(game.files() * game.ranks()), vocabulary.board(game, position.board()));
        let (mut rights, mut reached) = (RowRights::of(&position), 0);
        let mut legal_moves = [0; MAX_LEGAL_MOVES];
        for ply in kept_plies(record, kept) {
            for &played in &line[reached..ply] {
                let may_change_rights =
                    game == Game::Chess && rights.may_change(position.board(), played);
                position.play(played);
                if played.is_plain() {
                    board[place(played.to())] = std::mem::take(&mut board[place(played.from())]);
                } else {
                    board = vocabulary.board(game, position.board());
                }
                if may_change_rights {
                    rights = RowRights::of(&position);
                }
            }
            reached = ply;
            self.board.extend_from_slice(&board[..squares]);
            if let Some(&after) = figures.get(ply + 1) {
                let before = as_numbers(MoveFigures::before(&figures, ply));
                self.details.push(RowDetails { after: as_numbers(after), before, ..of_game });
            }
            self.rows.push(TensorRow {
                details: self.details.len() as u32 - 1,
                ply: ply as u32,
                played: vocabulary.move_number(line[ply]),
                turn: position.turn(),
                en_passant: rights.en_passant,
                castling: rights.castling,
            });
            if with_legal {
                let mut count = 0;
                let _ = position.try_each_move(
                    #[inline(always)]
                    |legal| {
                        legal_moves[count % MAX_LEGAL_MOVES] = vocabulary.move_number(legal);
                        count += 1;
                        ControlFlow::<()>::Continue(())
                    },
                );
                self.legal.extend_from_slice(&legal_moves[..count]);
                self.legal_offsets.push(self.legal.len());
            }
        }
    }

    /// Adds some rows of other tensors of the same game.
    #[inline]
    pub(crate) fn extend_from(&mut self, other: &Tensors, rows: Range<usize>) {
        let squares = usize::from(self.game.files() * self.game.ranks());
        self.board.extend_from_slice(&other.board[rows.start * squares..rows.end * squares]);
        if let Some(offsets @ &[first, .., last]) = other.legal_offsets.get(rows.start..=rows.end) {
            let start = self.legal.len();
            self.legal_offsets.extend(offsets[1..].iter().map(|end| end - first + start));
            self.legal.extend_from_slice(&other.legal[first..last]);
        }
        let rows = &other.rows[rows];
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
        let start = self.details.len() as u32;
        let renumbered =
            |row: &TensorRow| TensorRow { details: row.details - first.details + start, ..*row };
        self.rows.extend(rows.iter().map(renumbered));
        self.details
            .extend_from_slice(&other.details[first.details as usize..=last.details as usize]);
    }
}
