//! Xiangqi moves as Chinese, WXF and Vietnamese write them, in four parts: the piece, which one of
//! its kind it is, a direction and a number. In 炮二平五 those are cannon, file 2, sideways and file 5.
//! Each side counts the files from its own right.

use arrayvec::ArrayVec;

use crate::rules::{Area, Board, Game, Move, Piece, Role, Rules, Side, Square};

/// A piece, which one it is, a direction and a number, all as the mover sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relative {
    pub role: Role,
    /// From 1 at the mover's right.
    pub file: Option<u8>,
    pub tandem: Option<Tandem>,
    pub direction: Direction,
    /// A file, or a count of ranks for a piece that goes straight forward or back.
    pub number: u8,
    /// The side that usually writes this kind of numeral.
    pub numerals: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Back,
    Sideways,
}

/// Which is meant of the like pieces that stand on one file, which WXF calls tandem pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tandem {
    Front,
    Middle,
    Rear,
    /// The nth from the front, counted from 1. If no file is given and two files each have several
    /// pawns, the count starts on the mover's right and goes on in the second file.
    Nth(u8),
    /// WXF's `+`, which among four or five pawns is the first to some and the second to others.
    NearFront,
    /// WXF's `-`, likewise.
    NearRear,
}

/// How a piece must be told from its like, for writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Disambiguation {
    /// From 1 at the front.
    pub nth: u8,
    pub size: u8,
    /// Whether a second file is crowded too.
    pub one_of_two: bool,
}

/// Converts between a column and the mover's number for it, both counted from 0.
fn from_right(side: Side, file: u8) -> u8 {
    side.pick(8 - file, file)
}

const fn moves_diagonally(role: Role) -> bool {
    matches!(role, Role::Knight | Role::Bishop | Role::Advisor)
}

/// The mover's file on which a move ends, from 0, and how many ranks it advances.
type Landing = Option<(u8, i8)>;

const fn landing(role: Role, file: u8, direction: Direction, number: u8) -> Landing {
    let named_file = number - 1;
    let (file, ranks) = match (role, named_file.abs_diff(file)) {
        _ if matches!(direction, Direction::Sideways) => (named_file, 0),
        (Role::Knight, across @ (1 | 2)) => (named_file, 3 - across),
        (Role::Bishop, across @ 2) | (Role::Advisor, across @ 1) => (named_file, across),
        _ if moves_diagonally(role) => return None,
        _ => (file, number),
    };
    Some((file, if matches!(direction, Direction::Back) { -(ranks as i8) } else { ranks as i8 }))
}

/// A table of [`landing`] for every role, file, direction and number. A look-up is quicker than the
/// branches, which the processor cannot predict.
static LANDINGS: [[[[Landing; 16]; 3]; 9]; 8] = {
    let (mut landings, mut entry) = ([[[[None; 16]; 3]; 9]; 8], 0);
    while entry < 8 * 9 * 3 * 9 {
        let (role, file, way, number) = (entry / 243, entry / 27 % 9, entry / 9 % 3, entry % 9 + 1);
        let direction = [Direction::Forward, Direction::Back, Direction::Sideways][way];
        landings[role][file][direction as usize][number] =
            landing(Role::ALL[role], file as u8, direction, number as u8);
        entry += 1;
    }
    landings
};

/// The squares of a piece on the mover's file of this number, front first.
#[inline(always)]
fn on_file(board: &Board, piece: Piece, number: u8) -> impl Iterator<Item = Square> + Clone {
    let side = piece.side();
    let file = from_right(side, number - 1);
    let mut ranks = board.ranks_with(piece, file);
    std::iter::from_fn(move || {
        let front = side.pick(ranks.checked_ilog2()?, ranks.trailing_zeros());
        ranks ^= 1 << front;
        Some(Square::new(file, front as u8))
    })
}

impl Relative {
    /// Describes a move by its piece and file. If another piece of that kind stands on the same
    /// file, the second value says which of them moves, so that a writer can use 前 or 后.
    pub fn of(board: &Board, played: Move) -> Option<(Relative, Option<Disambiguation>)> {
        let (from, to) = (played.from(), played.to());
        let piece = board[from];
        let (role, side) = (piece.role()?, piece.side());
        let file = from_right(side, from.file()) + 1;
        let advance = (to.rank() as i8 - from.rank() as i8) * side.forward();
        let direction = match advance {
            0 => Direction::Sideways,
            1.. => Direction::Forward,
            _ => Direction::Back,
        };
        let names_file = advance == 0 || moves_diagonally(role);
        let number =
            if names_file { from_right(side, to.file()) + 1 } else { advance.unsigned_abs() };
        let plain = Relative {
            role,
            file: Some(file),
            tandem: None,
            direction,
            number,
            numerals: Some(side),
        };

        // Of two advisors or elephants on a file only one can go each way.
        let like = on_file(board, piece, file);
        let size = like.clone().count() as u8;
        let disambiguation =
            (size > 1 && !matches!(role, Role::Advisor | Role::Bishop)).then(|| Disambiguation {
                nth: like.take_while(|&square| square != from).count() as u8 + 1,
                size,
                one_of_two: (1..=9)
                    .any(|other| other != file && on_file(board, piece, other).count() > 1),
            });
        Some((plain, disambiguation))
    }

    /// Calls `found` with each legal move that fits.
    #[inline(always)]
    pub fn find(self, position: &impl Rules, mut found: impl FnMut(Move)) {
        self.origins(
            position.board(),
            position.turn(),
            #[inline(always)]
            |from| {
                if let Some(to) = self.destination(position.turn(), from) {
                    position.find_moves(self.role, Area::of(from), to, &mut found);
                }
            },
        );
    }

    /// Calls `found` with the square of each piece that the role and the file or 前/后 can mean.
    #[inline(always)]
    pub fn origins(self, board: &Board, side: Side, mut found: impl FnMut(Square)) {
        let piece = self.role.of(side);
        if let Some(tandem) = self.tandem {
            return self.placed(board, piece, tandem).into_iter().for_each(found);
        }
        for square in on_file(board, piece, self.file.unwrap_or(1)) {
            found(square);
        }
    }

    #[inline(never)]
    fn placed(self, board: &Board, piece: Piece, tandem: Tandem) -> ArrayVec<Square, 18> {
        let mut found = ArrayVec::new();
        let mut counted = 0;
        for file in self.file.map_or(1..=9, |file| file..=file) {
            let like: ArrayVec<Square, 10> = on_file(board, piece, file).collect();
            let size = like.len();
            for (nth, square) in (1..).zip(like).filter(|_| size > 1) {
                counted += 1;
                let meant = match tandem {
                    Tandem::Front => nth == 1,
                    Tandem::Middle => nth * 2 == size + 1,
                    Tandem::Rear => nth == size,
                    Tandem::Nth(wanted) => counted == wanted,
                    Tandem::NearFront => nth == 1 || nth == 2 && size > 3,
                    Tandem::NearRear => nth == size || nth == size - 1 && size > 3,
                };
                if meant {
                    found.push(square);
                }
            }
        }
        found
    }

    /// The square to which the direction and the number take a piece from `from`, unless that is
    /// off the board.
    #[inline(always)]
    pub fn destination(self, side: Side, from: Square) -> Option<Square> {
        let of_file = &LANDINGS[self.role as usize - 1][usize::from(from_right(side, from.file()))];
        let (file, advance) = of_file[self.direction as usize][usize::from(self.number % 16)]?;
        let rank = from.rank().wrapping_add_signed(advance * side.forward());
        Game::Xiangqi.square(from_right(side, file), rank)
    }

    /// Whether a move of this side's fits, if the right piece makes it.
    pub fn may_fit(self, side: Side, played: Move) -> bool {
        self.numerals.is_none_or(|own| own == side)
            && self.file.is_none_or(|file| from_right(side, file - 1) == played.from().file())
            && self.destination(side, played.from()) == Some(played.to())
    }

    pub fn mirrored(self) -> Relative {
        let names_file = self.direction == Direction::Sideways || moves_diagonally(self.role);
        let number = if names_file { 10 - self.number } else { self.number };
        Relative { file: self.file.map(|file| 10 - file), number, ..self }
    }

    /// Whether the piece could move this way in some position.
    pub fn is_possible(self) -> bool {
        match (self.role, self.direction) {
            (role, Direction::Sideways) if moves_diagonally(role) => false,
            (Role::Pawn, Direction::Back) => false,
            (Role::Pawn | Role::King, Direction::Sideways) => {
                self.file.is_none_or(|file| file.abs_diff(self.number) == 1)
            }
            (Role::Pawn | Role::King, _) => self.number == 1,
            _ => true,
        }
    }
}
