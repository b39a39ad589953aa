//! Writes a move in a chosen notation.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::relative::Relative;
use super::{chinese, latin};
use crate::rules::{Game, Move, Position, Role, Rules, Side, Square, Wing};
use crate::words::Language;

/// A notation that qiku writes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Notation {
    /// `炮二平五`
    Chinese,
    /// `馬８進７`
    ChineseTraditional,
    /// `C2.5`
    Wxf,
    /// `P2-5`
    Vietnamese,
    /// `Nf3`, or in xiangqi `Che3` with ranks from 1 to 10
    San,
    /// `Ng1-f3`
    Lan,
    /// `♘f3`
    Figurine,
    /// `h2e2` or `g1f3`. Xiangqi PGN has it as `H2-E2`
    Iccs,
    /// `h2e2` or `g1f3`, in every format
    Uci,
}

crate::words::argument_as_typed!(Notation);

impl Notation {
    /// The notation in which a game's players usually write.
    pub fn usual(game: Game) -> Notation {
        match game {
            Game::Xiangqi => Notation::Chinese,
            Game::Chess => Notation::San,
        }
    }

    /// The [`usual`](Notation::usual) one, in the characters of a reader's language.
    pub fn usual_in(game: Game, language: Language) -> Notation {
        match (game, language) {
            (Game::Xiangqi, Language::TraditionalChinese) => Notation::ChineseTraditional,
            _ => Notation::usual(game),
        }
    }

    /// Whether games of this kind can be written in the notation.
    pub fn fits(self, game: Game) -> bool {
        match self {
            Notation::San | Notation::Iccs | Notation::Uci => true,
            Notation::Lan | Notation::Figurine => game == Game::Chess,
            _ => game == Game::Xiangqi,
        }
    }

    /// Appends a legal move and plays it. A notation that does not fit gives way to the usual one.
    pub fn write_and_play(self, position: &mut Position, played: Move, out: &mut String) {
        // Choosing the game once lets the compiler drop the other from all that follows.
        match position {
            Position::Xiangqi(position) => self.write_and_play_in(position, played, out),
            Position::Chess(position) => self.write_and_play_in(position, played, out),
        }
    }

    fn write_and_play_in(self, position: &mut impl Rules, played: Move, out: &mut String) {
        let game = position.game();
        let notation = if self.fits(game) { self } else { Notation::usual(game) };
        match notation {
            Notation::Iccs | Notation::Uci => played.write_coordinates(game, out),
            _ if played == Move::PASS => out.push_str("--"),
            Notation::San => write_san(position, played, out),
            Notation::Figurine => write_figurine(position, played, out),
            Notation::Lan => write_lan(position, played, out),
            _ => notation.write_relative(position, played, out),
        }
        position.play(played);
        if matches!(notation, Notation::San | Notation::Figurine | Notation::Lan)
            && position.is_check()
        {
            out.push(if position.is_mate() { '#' } else { '+' });
        }
    }

    /// A legal move as text.
    pub fn write(self, position: &Position, played: Move) -> String {
        let mut text = String::new();
        self.write_and_play(&mut position.clone(), played, &mut text);
        text
    }

    fn write_relative(self, position: &impl Rules, played: Move, out: &mut String) {
        let Some((plain, disambiguation)) = Relative::of(position.board(), played) else { return };
        match self {
            Notation::Wxf | Notation::Vietnamese => {
                latin::write(plain, disambiguation, self == Notation::Vietnamese, out);
            }
            _ => chinese::write(plain, disambiguation, self == Notation::ChineseTraditional, out),
        }
    }
}

fn castling(wing: Wing) -> &'static str {
    if wing == Wing::King { "O-O" } else { "O-O-O" }
}

/// A buffer for one move's ASCII characters. Whether a move has a piece letter or an `x` cannot be
/// predicted, so every optional character is written, and the length grows only if it is wanted.
#[derive(Default)]
struct MoveCharacters {
    bytes: [u8; 16],
    length: usize,
}

impl MoveCharacters {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, byte: u8) {
        self.bytes[self.length % 16] = byte;
        self.length += usize::from(is_wanted);
    }

    #[inline(always)]
    fn push_square(&mut self, game: Game, square: Square, has_file: bool, has_rank: bool) {
        let is_tenth = game == Game::Xiangqi && square.rank() == 9;
        self.push_if(has_file, b'a' + square.file());
        self.push_if(has_rank & is_tenth, b'1');
        self.push_if(has_rank, if is_tenth { b'0' } else { b'1' + square.rank() });
    }
}

/// SAN of either game. Xiangqi's is that of pychess: ranks from 1, and a letter for the pawn.
#[inline(always)]
fn write_san(position: &impl Rules, played: Move, out: &mut String) {
    if let Some(wing) = played.castles() {
        return out.push_str(castling(wing));
    }
    let (game, from, board) = (position.game(), played.from(), position.board());
    let Some(role) = board[from].role() else { return };
    let (is_chess_pawn, captures) =
        ((game == Game::Chess) & (role == Role::Pawn), board.is_capture(played));
    let (mut has_rival, mut shares_file, mut shares_rank) =
        (is_chess_pawn & captures, false, false);
    position.find_rivals(played, |rival| {
        has_rival = true;
        shares_file |= rival.file() == from.file();
        shares_rank |= rival.rank() == from.rank();
    });
    let letter = if game == Game::Chess { role.letter() } else { latin::wxf_letter(role) };
    let mut spelt = MoveCharacters::default();
    spelt.push_if(!is_chess_pawn, letter as u8);
    spelt.push_square(game, from, has_rival & (!shares_file | shares_rank), shares_file);
    spelt.push_if(captures, b'x');
    spelt.push_square(game, played.to(), true, true);
    for &byte in &spelt.bytes[..spelt.length] {
        out.push(char::from(byte & 0x7F));
    }
    if let Some(role) = played.promotion() {
        out.extend(['=', role.letter()]);
    }
}

fn write_figurine(position: &impl Rules, played: Move, out: &mut String) {
    let start = out.len();
    write_san(position, played, out);
    let figurine = |role: Role| role.of(Side::Red).symbol(Game::Chess).unwrap_or(role.letter());
    if let Some(role) = played.promotion() {
        out.pop();
        out.push(figurine(role));
    } else if let Some(role) = out[start..].bytes().next().and_then(Role::from_letter) {
        out.replace_range(start..=start, figurine(role).encode_utf8(&mut [0; 4]));
    }
}

fn write_lan(position: &impl Rules, played: Move, out: &mut String) {
    if let Some(wing) = played.castles() {
        return out.push_str(castling(wing));
    }
    let board = position.board();
    out.extend(board[played.from()].role().filter(|&role| role != Role::Pawn).map(Role::letter));
    out.extend(played.from().name(Game::Chess));
    out.push(if board.is_capture(played) { 'x' } else { '-' });
    out.extend(played.to().name(Game::Chess));
    if let Some(role) = played.promotion() {
        out.extend(['=', role.letter()]);
    }
}
