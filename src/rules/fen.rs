//! FEN, in the dialects that real files use.

use std::fmt;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::setup::{USUAL, USUAL_FENS};
use super::{Board, Game, Piece, Position, Rights, Role, Rules, Setup, Side, Square, chess_setup};
use crate::words::{Message, ToMessage, message};

/// A set-up read from a FEN, and which of the optional fields were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fen {
    /// The position, with a default for each field that is missing.
    pub setup: Setup,
    /// It names the side to move.
    pub has_turn: bool,
    /// It has a castling field, if only `-`.
    pub has_castling: bool,
    /// It has an en passant field, if only `-`.
    pub has_en_passant: bool,
    /// The first field after the board that meant nothing and was passed over.
    pub unread: Option<String>,
}

/// Why the board of a FEN cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[error("{}", self.message())]
pub enum FenError {
    /// It has this many ranks.
    Ranks(usize),
    /// A rank is too long or too short.
    Width {
        /// The rank as written.
        rank: String,
        /// The files that it covers.
        found: usize,
        /// The game that the number of ranks shows.
        game: Game,
    },
    /// A rank has something that is neither a piece nor a count.
    Letter {
        /// The rank as written.
        rank: String,
        /// The character at fault.
        letter: char,
        /// The game that the number of ranks shows.
        game: Game,
    },
}

impl ToMessage for FenError {
    fn message(&self) -> Message {
        match self {
            Self::Ranks(ranks) => message!("problem-fen-ranks", ranks),
            Self::Width { rank, found, game } => {
                message!("problem-fen-width", rank, found, game, files = game.files())
            }
            Self::Letter { rank, letter, game } => {
                message!("problem-fen-letter", rank, letter, game)
            }
        }
    }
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

    /// Reads a FEN and mends what programs often get wrong, exactly as for a file's `FEN` tag.
    ///
    /// - With no castling field, chess may castle wherever the pieces stand at home.
    /// - Rights that the pieces contradict are dropped. So are those that only Chess960 allows,
    ///   unless `is_chess960`, a shuffled start or Shredder's spelling (`HAha`) shows them meant.
    /// - A xiangqi diagram of a mate has the mated side to move.
    pub fn parse_repaired(text: &str, is_chess960: bool) -> Result<Fen, FenError> {
        // Many programs write the usual start above every game.
        if let Some(game) = USUAL_FENS.iter().position(|&usual| usual == text) {
            return Ok(USUAL[game].0.clone());
        }
        let mut fen = Fen::parse(text)?;
        let setup = &mut fen.setup;
        if setup.game == Game::Xiangqi {
            setup.give_turn_to_mated_side();
            return Ok(fen);
        }
        if !fen.has_castling {
            setup.rights.castling = Setup::usual(Game::Chess).rights.castling;
        }
        let is_file = |letter: char| ('a'..='h').contains(&letter.to_ascii_lowercase());
        let names_rook_files =
            text.split_whitespace().nth(2).is_some_and(|castling| castling.chars().all(is_file));
        if !(is_chess960 || names_rook_files || is_chess960_start(&setup.board)) {
            setup.keep_orthodox_castling();
        }
        if let Ok(position) = setup.position() {
            setup.rights = position.setup().rights;
        }
        Ok(fen)
    }

    /// The positions that it may stand for, the likeliest first. With no side to move it is either
    /// side's turn, and with no en passant field any pawn may just have made its double step.
    pub fn possible_starts(&self) -> Vec<Position> {
        let turns = if self.has_turn { &[self.setup.turn][..] } else { &Side::ALL };
        let plain = turns.iter().map(|&turn| Setup { turn, ..self.setup.clone() });
        let mut starts: Vec<Position> = plain.clone().flat_map(|setup| setup.position()).collect();
        for setup in plain.filter(|_| self.setup.game == Game::Chess && !self.has_en_passant) {
            for file in 0..Game::Chess.files() {
                let en_passant = Some(Square::new(file, setup.turn.pick(5, 2)));
                let rights = Rights { en_passant, ..setup.rights };
                let start = Setup { rights, ..setup.clone() }.position().ok();
                starts.extend(start.filter(|start| start.setup().rights.en_passant.is_some()));
            }
        }
        starts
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
            } else if let Some(rooks) =
                chess_setup::read_castling(setup, field).filter(|_| place <= 1)
            {
                (setup.rights.castling, self.has_castling) = (rooks, true);
            } else {
                self.unread.get_or_insert_with(|| field.to_owned());
            }
        }
    }
}

/// Whether all 32 chessmen stand on the ranks where they start, in whatever order.
fn is_chess960_start(board: &Board) -> bool {
    let is_unmoved = |&(square, piece): &(Square, Piece)| {
        let depth = piece.side().pick(square.rank(), 7 - square.rank());
        depth == u8::from(piece.role() == Some(Role::Pawn))
    };
    board.pieces().filter(is_unmoved).count() == 32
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
        self.write_fen_with(&super::FenRanks::new(self.game, &self.board), out);
    }

    /// The same, given the ranks of this board.
    #[inline]
    pub(crate) fn write_fen_with(&self, ranks: &super::FenRanks, out: &mut String) {
        ranks.write(out);
        out.push_str(self.turn.pick("w ", "b "));
        chess_setup::write_castling(self, out);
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
