//! Decodes the moves of a Scid game, which are stored in the order of PGN.
//!
//! A move is one byte. Its high half is the piece's place in a list of its side's pieces, and its
//! low half says where that piece goes. The king is first in the list and has only eleven codes, so
//! the bytes from 11 to 15 are free to mark notes and variations.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::format::base::board::{Effect, StoredBoard, StoredMove};
use crate::format::base::strings::StringDecoder;
use crate::format::scoresheet::Composer;
use crate::record::Cursor;
use crate::rules::{Game, Role, Setup, Side, Square, Wing};

const GLYPH: u8 = 11;
const COMMENT: u8 = 12;
const OPEN: u8 = 13;
const CLOSE: u8 = 14;
const END: u8 = 15;

/// The files and ranks that a king and a knight go, by their codes from 1.
const KING_STEPS: [(i8, i8); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const KNIGHT_STEPS: [(i8, i8); 8] =
    [(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Where a piece goes by a code. `None` for castling, a null move, a promotion, a queen's diagonal
/// move, and a code that means nothing.
fn plain_target(role: Role, side: Side, from: Square, code: u8) -> Option<Square> {
    let go = |(files, ranks): (i8, i8)| {
        Game::Chess
            .square(from.file().wrapping_add_signed(files), from.rank().wrapping_add_signed(ranks))
    };
    let forward = side.forward();
    match (role, code) {
        (Role::King, 1..=8) => go(KING_STEPS[usize::from(code - 1)]),
        (Role::Knight, 1..=8) => go(KNIGHT_STEPS[usize::from(code - 1)]),
        (Role::Queen, _) if code == from.file() => None,
        (Role::Rook | Role::Queen, ..8) => Some(Square::new(code, from.rank())),
        (Role::Rook | Role::Queen, _) => Some(Square::new(from.file(), code - 8)),
        (Role::Bishop, _) => {
            let files = (code % 8) as i8 - from.file() as i8;
            go((files, if code < 8 { files } else { -files }))
        }
        (Role::Pawn, ..3) => go(((code as i8 - 1) * forward, forward)),
        (Role::Pawn, 15) => go((0, 2 * forward)),
        _ => None,
    }
}

/// [`plain_target`] by piece, square and code. Looking it up saves a branch on the kind of piece,
/// which the processor cannot predict.
type Targets = [[[Square; 16]; Square::TABLE]; 16];

/// Where there is no such move, the table has the piece's own square.
static TARGETS: LazyLock<Box<Targets>> = LazyLock::new(|| {
    let mut targets = Box::new([[[Square::new(0, 0); 16]; Square::TABLE]; 16]);
    for from in Game::Chess.squares() {
        targets.iter_mut().for_each(|by_square| by_square[from.index()] = [from; 16]);
        for (role, side) in
            Role::ALL[..6].iter().flat_map(|&role| Side::ALL.map(|side| (role, side)))
        {
            targets[role.of(side).index()][from.index()] = std::array::from_fn(|code| {
                plain_target(role, side, from, code as u8).unwrap_or(from)
            });
        }
    }
    targets
});

/// The last two sections of a game.
pub(super) struct Sections<'a> {
    moves: &'a [u8],
    /// Each is ended by a zero.
    pub comments: &'a [u8],
    /// How many places for comments the moves mark.
    marks: usize,
    has_variations: bool,
    /// The moves have their end mark.
    pub is_whole: bool,
}

impl<'a> Sections<'a> {
    pub fn of(bytes: &'a [u8]) -> Sections<'a> {
        let mut sections = Sections {
            moves: bytes,
            comments: &[],
            marks: 0,
            has_variations: false,
            is_whole: false,
        };
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                GLYPH => at += 1,
                COMMENT => sections.marks += 1,
                OPEN => sections.has_variations = true,
                END => {
                    return Sections {
                        moves: &bytes[..at],
                        comments: &bytes[at + 1..],
                        is_whole: true,
                        ..sections
                    };
                }
                _ => (),
            }
            at += 1;
        }
        sections
    }
}

/// A position, with each side's list of the squares of its pieces.
#[derive(Clone)]
struct ListedBoard {
    board: StoredBoard,
    lists: [ArrayVec<Square, 16>; 2],
    /// For each square that has a piece, its place in its list.
    places: [u8; Square::TABLE],
}

impl ListedBoard {
    fn new(start: &Setup, lists: [ArrayVec<Square, 16>; 2]) -> ListedBoard {
        let mut places = [0; Square::TABLE];
        for (square, place) in lists.iter().flat_map(|list| list.iter().zip(0..)) {
            places[square.index()] = place;
        }
        ListedBoard { board: StoredBoard::new(start), lists, places }
    }
    fn usual() -> ListedBoard {
        let list = |home, pawns| {
            let pieces = [4, 0, 1, 2, 3, 5, 6, 7].map(|file| Square::new(file, home));
            pieces.into_iter().chain((0..8).map(|file| Square::new(file, pawns))).collect()
        };
        ListedBoard::new(Setup::usual(Game::Chess), [list(0, 1), list(7, 6)])
    }

    /// Pieces are listed in the order of a FEN, and each king swaps places with the first.
    fn of_setup(start: &Setup) -> ListedBoard {
        let mut lists = [ArrayVec::new(), ArrayVec::new()];
        for square in (0..8).rev().flat_map(|rank| (0..8).map(move |file| Square::new(file, rank)))
        {
            let (piece, list) =
                (start.board[square], &mut lists[start.board[square].side() as usize]);
            if piece.role().is_some()
                && list.try_push(square).is_ok()
                && piece.role() == Some(Role::King)
            {
                let last = list.len() - 1;
                list.swap(0, last);
            }
        }
        ListedBoard::new(start, lists)
    }

    /// Decodes one of the moves that [`plain_target`] knows, which nearly all are.
    #[inline(always)]
    fn decode_plain(&self, byte: u8, targets: &Targets) -> Option<(Role, Square, Square)> {
        let from = *self.lists[self.board.turn as usize].get(usize::from(byte >> 4))?;
        let to =
            targets[self.board.piece_at(from).index() % 16][from.index()][usize::from(byte & 15)];
        Some((self.board.role_at(from)?, from, to)).filter(|_| to != from)
    }

    /// Decodes any other move. A queen's diagonal move takes a second byte from the stream.
    fn decode_special(&self, byte: u8, stream: &mut &[u8]) -> Option<StoredMove> {
        let (side, code) = (self.board.turn, byte & 15);
        let from = *self.lists[side as usize].get(usize::from(byte >> 4))?;
        let role = self.board.role_at(from)?;
        let step = |to, promotion| StoredMove::Step { role, from, to, promotion };
        match (role, code) {
            (Role::King, 0) => Some(StoredMove::Pass),
            (Role::King, 9) => Some(StoredMove::Castle(Wing::Queen)),
            (Role::King, 10) => Some(StoredMove::Castle(Wing::King)),
            (Role::Queen, _) if code == from.file() => {
                let number = stream.split_off_first()?.checked_sub(64)?;
                Some(step(Game::Chess.square(number % 8, number / 8)?, None))
            }
            (Role::Pawn, 3..15) => {
                let to = plain_target(role, side, from, code % 3)?;
                Some(step(to, Some(PROMOTIONS[usize::from(code / 3 - 1)])))
            }
            _ => None,
        }
    }

    fn put(&mut self, side: Side, place: usize, square: Square) {
        if let Some(listed) = self.lists[side as usize].get_mut(place) {
            (*listed, self.places[square.index()]) = (square, place as u8);
        }
    }

    /// `place` is that of the piece that moves.
    #[inline(always)]
    fn play(&mut self, stored: StoredMove, place: usize) {
        let side = self.board.turn;
        match (self.board.play(stored), stored) {
            (Effect::Step { taken }, StoredMove::Step { to, .. }) => {
                // The last piece of the list takes the place of the one that is taken.
                if let Some((_, square)) = taken
                    && let Some(last) = self.lists[!side as usize].pop()
                {
                    self.put(!side, self.places[square.index()].into(), last);
                }
                self.put(side, place, to);
            }
            (Effect::Castle { king, rook }, _) => {
                self.put(side, self.places[rook[0].index()].into(), rook[1]);
                self.put(side, place, king[1]);
            }
            _ => (),
        }
    }
}

/// Adds the moves and their notes. `start` is `None` if the game has no FEN.
pub(super) fn compose(
    sections: &Sections<'_>,
    start: Option<&Setup>,
    composer: &mut Composer,
    decoder: &mut StringDecoder,
) {
    let board = start.map_or_else(ListedBoard::usual, ListedBoard::of_setup);
    let (mut cursor, targets) = (Cursor::new(board, sections.has_variations), &**TARGETS);
    let (mut stream, mut marks, mut comments) = (sections.moves, sections.marks, sections.comments);
    let mut add_comment = |composer: &mut Composer| {
        let Some(end) = comments.iter().position(|&byte| byte == 0) else { return false };
        composer.comment(&decoder.decode(&comments[..end]));
        comments = &comments[end + 1..];
        true
    };
    // Once the marks have run out, si5 gives a comment to every move and every start of a line.
    if marks == 0 {
        add_comment(composer);
    }
    while let Some(&byte) = stream.split_off_first().filter(|_| composer.sheet.refusal.is_none()) {
        match byte {
            // Plain moves have their own copy of the last arm, in which their kind is a constant.
            _ if let Some((role, from, to)) = cursor.now().decode_plain(byte, targets) => {
                let stored = StoredMove::Step { role, from, to, promotion: None };
                stored.add_to(composer);
                cursor.advance(
                    #[inline(always)]
                    |board| board.play(stored, usize::from(byte >> 4)),
                );
            }
            GLYPH => stream.split_off_first().into_iter().for_each(|&glyph| composer.glyph(glyph)),
            COMMENT => marks = marks.saturating_sub(1),
            OPEN => {
                cursor.open();
                composer.open();
            }
            CLOSE => {
                cursor.close();
                composer.close();
            }
            _ => {
                let stored = cursor
                    .now()
                    .decode_special(byte, &mut stream)
                    .unwrap_or(StoredMove::Unreadable);
                stored.add_to(composer);
                if let StoredMove::Unreadable = stored {
                    (0..cursor.depth()).for_each(|_| composer.close());
                    break;
                }
                cursor.advance(|board| board.play(stored, usize::from(byte >> 4)));
            }
        }
        if !sections.comments.is_empty()
            && (byte == COMMENT || marks == 0 && !matches!(byte, GLYPH | CLOSE))
        {
            add_comment(composer);
        }
    }
    // The comments of moves that could not be decoded are kept too.
    while add_comment(composer) {}
}
