//! FEN, in the dialects that real files use.

use std::fmt;

use thiserror::Error;

use super::{Board, Game, Piece, Role, Setup, Side, Square, chess};

/// A set-up read from a FEN, and which of the optional fields were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fen {
    pub setup: Setup,
    pub has_turn: bool,
    pub has_castling: bool,
    pub has_en_passant: bool,
    /// The first field after the board that meant nothing and was passed over.
    pub unread: Option<String>,
}

/// Why the board of a FEN cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum FenError {
    #[error("a FEN has 10 ranks in xiangqi and 8 in chess, parted by `/`, but this has {0}")]
    Ranks(usize),
    #[error("`{rank}` covers {found} files where {game} has {}", game.files())]
    Width { rank: String, found: usize, game: Game },
    #[error("`{letter}` in `{rank}` is not a {game} piece")]
    Letter { rank: String, letter: char, game: Game },
}

impl Fen {
    /// Reads a FEN of either game, which the number of ranks tells apart.
    pub fn parse(text: &str) -> Result<Fen, FenError> {
        let game = match text.bytes().filter(|&byte| byte == b'/').count() + 1 {
            10 => Game::Xiangqi,
            8 => Game::Chess,
            ranks => return Err(FenError::Ranks(ranks)),
        };
        let mut board = Board::EMPTY;
        let mut tail = "";
        for (rank, mut row) in (0..game.ranks()).rev().zip(text.split('/').map(str::trim)) {
            if rank == 0 {
                (row, tail) = row.split_once([' ', '\t', '_', '\u{a0}', '　']).unwrap_or((row, ""));
            }
            read_rank(game, row, rank, &mut board)?;
        }
        let setup = Setup::new(game, board);
        let mut fen = Fen {
            setup,
            has_turn: false,
            has_castling: false,
            has_en_passant: false,
            unread: None,
        };
        fen.read_tail(tail);
        Ok(fen)
    }

    /// Fields are known by their shape, since programs leave out whichever they like.
    fn read_tail(&mut self, tail: &str) {
        let setup = &mut self.setup;
        let is_chess = setup.game == Game::Chess;
        let mut counters = 0;
        let fields = tail.split(|c: char| c.is_whitespace() || c == '_').filter(|f| !f.is_empty());
        for (place, field) in fields.enumerate() {
            if let Some(turn) = turn_named(field).filter(|_| place == 0) {
                (setup.turn, self.has_turn) = (turn, true);
            } else if let Ok(number) = field.parse::<u32>() {
                match counters {
                    0 => setup.quiet_plies = number.min(9_999),
                    _ => setup.move_number = number.clamp(1, 9_999),
                }
                counters += 1;
            } else if field == "-" {
                self.has_en_passant = self.has_castling;
                self.has_castling = true;
            } else if let Some(square) = Game::Chess.parse_square(field).filter(|_| is_chess) {
                (setup.rights.en_passant, self.has_en_passant) = (Some(square), true);
            } else if let Some(rooks) = chess::read_castling(setup, field).filter(|_| place <= 1) {
                (setup.rights.castling, self.has_castling) = (rooks, true);
            } else {
                self.unread.get_or_insert_with(|| field.to_owned());
            }
        }
    }
}

/// One converter writes `-b` whoever moves, so that names no side; `w---1` names Red.
fn turn_named(field: &str) -> Option<Side> {
    match field.split('-').next()? {
        "w" | "r" | "W" | "R" | "红" | "紅" => Some(Side::Red),
        "b" | "B" | "黑" => Some(Side::Black),
        _ => None,
    }
}

fn read_rank(game: Game, row: &str, rank: u8, board: &mut Board) -> Result<(), FenError> {
    let mut file = 0;
    for letter in row.chars() {
        if let Some(gap) = letter.to_digit(10) {
            file += gap as usize;
            continue;
        }
        let piece = piece_named(game, letter).ok_or_else(|| FenError::Letter {
            rank: row.to_owned(),
            letter,
            game,
        })?;
        if file < usize::from(game.files()) {
            board[Square::new(file as u8, rank)] = piece;
        }
        file += 1;
    }
    if file == usize::from(game.files()) {
        Ok(())
    } else {
        Err(FenError::Width { rank: row.to_owned(), found: file, game })
    }
}

fn piece_named(game: Game, letter: char) -> Option<Piece> {
    let piece = match game {
        Game::Chess if "HEhe".contains(letter) => None,
        Game::Xiangqi if !letter.is_ascii() => {
            let is_red = "帅帥仕相馬傌㐷車俥伡炮兵".contains(letter);
            Role::from_character(letter)
                .map(|role| role.of(if is_red { Side::Red } else { Side::Black }))
        }
        _ => Piece::from_letter(letter),
    };
    piece.filter(|piece| piece.role().is_some_and(|role| game.has_role(role)))
}

impl Setup {
    /// Appends the FEN, with all six fields.
    pub fn write_fen(&self, out: &mut String) {
        for rank in (0..self.game.ranks()).rev() {
            let mut gap = 0;
            for file in 0..self.game.files() {
                let piece = self.board[Square::new(file, rank)];
                if piece == Piece::NONE {
                    gap += 1;
                    continue;
                }
                if gap > 0 {
                    out.push(char::from(b'0' + std::mem::take(&mut gap)));
                }
                out.push(piece.letter());
            }
            if gap > 0 {
                out.push(char::from(b'0' + gap));
            }
            out.push(if rank > 0 { '/' } else { ' ' });
        }
        out.push_str(self.turn.pick("w ", "b "));
        chess::write_castling(self, out);
        out.push(' ');
        match self.rights.en_passant {
            Some(square) => out.extend(square.name(self.game)),
            None => out.push('-'),
        }
        for counter in [self.quiet_plies, self.move_number] {
            out.push(' ');
            out.push_str(itoa::Buffer::new().format(counter));
        }
    }
}

/// The FEN.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fen = String::new();
        self.write_fen(&mut fen);
        f.write_str(&fen)
    }
}
