//! Reads from a scoresheet's tags which game and variant it is, and makes its start position.

use arrayvec::ArrayString;

use crate::format::tags::names_xiangqi;
use crate::record::Tags;
use crate::rules::{Game, Position, Setup, SetupError, Side};

/// What the `Variant` tag says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Variant {
    Unsaid,
    Xiangqi,
    Chess960,
}

impl Variant {
    /// The error is the name of a variant that qiku does not play.
    pub fn of(tags: &Tags) -> Result<Variant, &str> {
        let Some(name) = tags.known("Variant") else { return Ok(Variant::Unsaid) };
        let mut letters = ArrayString::<24>::new();
        for letter in name.chars().filter(|c| c.is_alphanumeric()) {
            letters.try_push(letter.to_ascii_lowercase()).map_err(|_| name)?;
        }
        match letters.as_str() {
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

/// The games that a scoresheet with no FEN may belong to, as far as its tags tell.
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

/// The position to play from, which in Chess960 codes castling its own way.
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
