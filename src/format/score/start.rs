//! What a score's tags say of its game and of its start position.

use crate::record::Tags;
use crate::rules::{Fen, Game, Piece, Position, Role, Setup, SetupError, Side};

/// What the `Variant` tag says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Unsaid,
    Xiangqi,
    Chess960,
}

impl Variant {
    /// The error is the name of a variant that qiku does not play.
    pub fn of(tags: &Tags) -> Result<Variant, &str> {
        let Some(name) = tags.known("Variant") else { return Ok(Variant::Unsaid) };
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        match letters.collect::<String>().to_lowercase().as_str() {
            "xiangqi" | "chinesechess" | "象棋" | "中国象棋" | "中國象棋" => {
                Ok(Variant::Xiangqi)
            }
            "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess"
            | "frc" | "freestyle" | "wildfr" => Ok(Variant::Chess960),
            "standard" | "normal" | "chess" | "classical" | "orthodox" | "fromposition"
            | "setup" | "odds" | "oddschess" | "handicap" | "thematic" => Ok(Variant::Unsaid),
            _ => Err(name),
        }
    }
}

/// Whether a `Game` tag says xiangqi. 国际象棋 is chess.
pub(in crate::format) fn names_xiangqi(name: &str) -> bool {
    name == "Chinese Chess" || {
        let name = name.to_lowercase();
        ["chinese", "xiangqi", "象棋"].iter().any(|word| name.contains(word))
            && !name.contains(['际', '際'])
    }
}

/// The games that a score with no FEN may belong to, as far as its tags tell.
pub(super) fn games_named(tags: &Tags) -> &'static [Game] {
    let has = |name: &str| tags.get(name).is_some();
    if tags.get("Game").is_some_and(names_xiangqi) || Variant::of(tags) == Ok(Variant::Xiangqi) {
        &[Game::Xiangqi]
    } else if has("White") {
        &[Game::Chess, Game::Xiangqi]
    } else if has("Red")
        || has("ECCO")
        || tags.known("Format").is_some_and(|name| name.eq_ignore_ascii_case("ICCS"))
    {
        &[Game::Xiangqi]
    } else {
        &[Game::Chess, Game::Xiangqi]
    }
}

/// The set-up that a FEN tag gives, without castling rights that its variant does not allow.
pub(super) fn tagged_setup(fen: Fen, variant: Variant) -> Setup {
    let mut setup = fen.setup;
    let is_unmoved = |(square, piece): (crate::rules::Square, Piece)| {
        let depth = piece.side().pick(square.rank(), 7u8.wrapping_sub(square.rank()));
        depth == u8::from(piece.role() == Some(Role::Pawn))
    };
    if setup.game == Game::Chess {
        let is_shuffled_start =
            setup.board.pieces().filter(|&placed| is_unmoved(placed)).count() == 32;
        if !fen.has_castling {
            setup.rights.castling = Setup::usual(Game::Chess).rights.castling;
        }
        if variant != Variant::Chess960 && !is_shuffled_start {
            setup.keep_orthodox_castling();
        }
    }
    setup
}

pub(super) fn position(setup: &Setup, variant: Variant) -> Result<Position, SetupError> {
    let mut position = setup.position()?;
    if let (Position::Chess(chess), Variant::Chess960) = (&mut position, variant) {
        chess.use_chess960();
    }
    Ok(position)
}

pub(super) fn with_turn(setup: &Setup, turn: Side) -> Setup {
    Setup { turn, ..setup.clone() }
}
