//! Patterns and material, as users type them.

use super::typed::Misfit;
use crate::notation::narrow;
use crate::rules::{Game, Key, Material, Piece, Role, Side, Square, Symmetry};

/// Beyond this many kinds of material, reading every game is quicker than looking each up.
const MAX_KEYS: usize = 256;

fn role_in(game: Game, letter: char) -> Option<Role> {
    let is_xiangqi = game == Game::Xiangqi;
    let latin = Piece::from_letter(letter)
        .filter(|_| is_xiangqi || !"HEhe".contains(letter))
        .and_then(Piece::role);
    latin
        .or_else(|| Role::from_character(letter).filter(|_| is_xiangqi))
        .filter(|&role| game.has_role(role))
}

/// Reads `Ce2 nc7`.
pub(super) fn pattern(text: &str, game: Game) -> Result<Vec<(Square, Piece)>, Misfit> {
    let mut placed: Vec<(Square, Piece)> = Vec::new();
    for word in
        text.split(|c: char| c.is_whitespace() || narrow(c) == ',').filter(|word| !word.is_empty())
    {
        let misfit = |message: String| Misfit::at("pattern", text, word, message);
        let mut letters = word.chars();
        let piece = letters
            .next()
            .filter(|&letter| role_in(game, letter).is_some())
            .and_then(Piece::from_letter);
        let piece = piece.ok_or_else(|| {
            misfit(format!("`{word}` does not start with the FEN letter of a {game} piece"))
        })?;
        let square = game.parse_square(letters.as_str());
        let square = square.ok_or_else(|| {
            misfit(format!("`{word}` does not end in a {game} square, as `Ne4` does"))
        })?;
        if placed.iter().any(|other| other.0 == square && other.1 != piece) {
            return Err(misfit("two pieces are on this square".to_owned()));
        }
        placed.push((square, piece));
    }
    if placed.is_empty() {
        Err(Misfit::at("pattern", text, text, "name a piece and its square, as in `Ne4`"))
    } else {
        Ok(placed)
    }
}

/// The pieces of both sides. Those with a `*` may be there in any number.
#[derive(Clone, Debug)]
pub(super) struct Forces {
    pieces: Vec<(Piece, bool)>,
    counted: Material,
    free: Material,
}

impl Forces {
    /// Reads `KRP* v KR`. The kings may be left out.
    pub fn parse(text: &str, game: Game) -> Result<Forces, Misfit> {
        let misfit = |part, message: &str| Misfit::at("material", text, part, message);
        let halves = ["vs.", "vs", "VS", "v", "V", "对", "對", "-", "/"]
            .iter()
            .find_map(|versus| text.split_once(versus));
        let (red, black) =
            halves.ok_or_else(|| misfit(text, "give both sides, as in `KRP v KR`"))?;
        let mut pieces: Vec<(Piece, bool)> = Vec::new();
        for (side, half) in [(Side::Red, red), (Side::Black, black)] {
            let first = pieces.len();
            for (at, letter) in half.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
                match (role_in(game, letter), pieces[first..].last_mut()) {
                    (Some(role), _) if at < 255 => pieces.push((role.of(side), false)),
                    (None, Some(last)) if letter == '*' => last.1 = true,
                    _ => {
                        return Err(misfit(
                            &half[at..at + letter.len_utf8()],
                            &format!("`{letter}` is not a {game} piece"),
                        ));
                    }
                }
            }
            if !pieces.iter().any(|piece| piece.0 == Role::King.of(side)) {
                pieces.push((Role::King.of(side), false));
            }
        }
        Ok(Forces::of(pieces))
    }

    fn of(pieces: Vec<(Piece, bool)>) -> Forces {
        let (mut counted, mut free) = (Material::default(), Material::default());
        for &(piece, is_free) in &pieces {
            match is_free {
                true if free.count(piece) == 0 => free = free.with(piece, 1),
                true => (),
                false => counted = counted.with(piece, 1),
            }
        }
        Forces { pieces, counted, free }
    }

    pub fn turned(&self, symmetry: Symmetry) -> Forces {
        let turn = |&(piece, is_free): &(Piece, bool)| {
            (if symmetry.swapped { piece.swapped() } else { piece }, is_free)
        };
        Forces::of(self.pieces.iter().map(turn).collect())
    }

    /// In `PP*` the first pawn is needed, and any more may be there.
    #[inline]
    pub fn fits(&self, material: Material) -> bool {
        material.ignoring(self.free) == self.counted.ignoring(self.free)
            && self
                .pieces
                .iter()
                .all(|&(piece, _)| material.count(piece) >= self.counted.count(piece))
    }

    /// The keys of every material that fits, unless they are too many.
    pub fn keys(&self, game: Game) -> Option<Vec<Key>> {
        let mut fitting = vec![self.counted];
        for piece in Role::ALL.iter().flat_map(|role| Side::ALL.map(|side| role.of(side))) {
            // A composed chess position may have more of a piece than a set does.
            let most = match (self.free.count(piece), game) {
                (0, _) => continue,
                (_, Game::Xiangqi) => 5,
                (_, Game::Chess) => 15,
            };
            fitting = fitting
                .iter()
                .flat_map(|material| (0..=most).map(|more| material.with(piece, more)))
                .collect();
            if fitting.len() > MAX_KEYS {
                return None;
            }
        }
        Some(fitting.into_iter().map(Material::key).collect())
    }
}
