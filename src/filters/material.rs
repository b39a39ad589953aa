//! Material, in letters or in the terms of xiangqi players.

use std::str::FromStr;

use super::error::in_each_game;
use super::{Field, FilterError, FilterErrorKind};
use crate::record::simplify;
use crate::rules::{Board, Game, Key, Material, Piece, Role, Side, Symmetry};

/// Beyond this many kinds of material, reading every game is quicker than looking each up.
const MAX_KEYS: usize = 256;
/// A count of one piece must fit in a byte.
const MAX_PIECES: usize = 64;

const VERSUS: [&str; 17] = [
    "vs.", "vs", "VS", "v", "V", "例胜", "例和", "巧胜", "巧和", "必胜", "难胜", "守和", "对",
    "胜", "和", "-", "/",
];

/// What players call some sets of pieces, with their letters.
const TERMS: [(&str, &str); 12] = [
    ("士象全", "AABB"),
    ("仕相全", "AABB"),
    ("士相全", "AABB"),
    ("仕象全", "AABB"),
    ("单缺士", "ABB"),
    ("单缺仕", "ABB"),
    ("单缺象", "AAB"),
    ("单缺相", "AAB"),
    ("单士象", "AB"),
    ("单仕相", "AB"),
    ("光", ""),
    ("孤", ""),
];

/// Words that say how many of the next piece there are.
const COUNTS: [(char, usize); 8] =
    [('单', 1), ('一', 1), ('双', 2), ('两', 2), ('二', 2), ('三', 3), ('四', 4), ('五', 5)];

/// Words that say how far a pawn has come, with its ranks from its own side. The enemy's palace has
/// the last three.
const PAWN_HEIGHTS: [(char, PawnRanks); 3] = [('高', (0, 6)), ('低', (7, 8)), ('底', (9, 9))];

/// The first and the last.
type PawnRanks = (u8, u8);

/// As in `KRP* v KR` or `单车对士象全`, Red or White first. A `*` allows any number of the piece
/// before it, and the kings may be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialFilter([Result<Forces, FilterError>; 2]);

/// The pieces of both sides, in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forces {
    pieces: Vec<CountedPiece>,
    counted: Material,
    free: Material,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CountedPiece {
    piece: Piece,
    /// It may be there in any number.
    is_free: bool,
    ranks: Option<PawnRanks>,
}

impl FromStr for MaterialFilter {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<MaterialFilter, FilterError> {
        MaterialFilter::read(text, None)
    }
}

impl MaterialFilter {
    pub(super) fn read(text: &str, asked: Option<Game>) -> Result<MaterialFilter, FilterError> {
        let text: String = text.chars().map(simplify).collect();
        in_each_game(asked, |game| Forces::parse(&text, game)).map(MaterialFilter)
    }
    pub(crate) fn in_game(&self, game: Game) -> Result<Forces, FilterError> {
        self.0[game as usize].clone()
    }
}

pub(super) fn role_in(game: Game, letter: char) -> Option<Role> {
    let is_xiangqi = game == Game::Xiangqi;
    let latin = Piece::from_letter(letter)
        .filter(|_| is_xiangqi || !"HEhe".contains(letter))
        .and_then(Piece::role);
    latin
        .or_else(|| Role::from_character(letter).filter(|_| is_xiangqi))
        .filter(|&role| game.has_role(role))
}

/// The piece with which a Chinese text starts, as in `马` or `低兵`, and the rest of the text.
fn piece_in_words(text: &str, side: Side) -> Option<(CountedPiece, &str)> {
    let height =
        PAWN_HEIGHTS.iter().find_map(|&(word, ranks)| Some((text.strip_prefix(word)?, ranks)));
    let mut characters = height.map_or(text, |(rest, _)| rest).chars();
    let role = Role::from_character(characters.next()?)
        .filter(|&role| height.is_none() || role == Role::Pawn)?;
    let piece = CountedPiece {
        piece: role.of(side),
        is_free: false,
        ranks: height.map(|(_, ranks)| ranks),
    };
    Some((piece, characters.as_str()))
}

/// The pieces that one side's half of a text lists. The error is the character that is none.
fn listed(mut half: &str, side: Side, game: Game) -> Result<Vec<CountedPiece>, &str> {
    let of_side = |role: Role| CountedPiece { piece: role.of(side), is_free: false, ranks: None };
    let mut pieces: Vec<CountedPiece> = Vec::new();
    while let Some(first) = half.trim_start().chars().next() {
        half = half.trim_start();
        let (letter, mut rest) = half.split_at(first.len_utf8());
        let count = COUNTS.iter().find(|(word, _)| *word == first).map(|&(_, count)| count);
        let counted = piece_in_words(rest, side).filter(|_| game == Game::Xiangqi);
        let pawn = piece_in_words(half, side)
            .filter(|(own, _)| game == Game::Xiangqi && own.ranks.is_some());
        let term = TERMS.iter().find(|(term, _)| game == Game::Xiangqi && half.starts_with(term));
        if let Some((term, letters)) = term {
            pieces.extend(letters.bytes().filter_map(Role::from_letter).map(of_side));
            rest = &half[term.len()..];
        } else if let (Some(count), Some((piece, after))) = (count, counted) {
            pieces.extend(std::iter::repeat_n(
                piece,
                count.min(MAX_PIECES.saturating_sub(pieces.len())),
            ));
            rest = after;
        } else if let Some((pawn, after)) = pawn.filter(|_| pieces.len() < MAX_PIECES) {
            pieces.push(pawn);
            rest = after;
        } else if let Some(role) = role_in(game, first).filter(|_| pieces.len() < MAX_PIECES) {
            pieces.push(of_side(role));
        } else if let (Some(last), '*') = (pieces.last_mut(), first) {
            last.is_free = true;
        } else {
            return Err(letter);
        }
        half = rest;
    }
    if !pieces.iter().any(|listed| listed.piece == Role::King.of(side)) {
        pieces.push(of_side(Role::King));
    }
    Ok(pieces)
}

impl Forces {
    fn parse(text: &str, game: Game) -> Result<Forces, FilterError> {
        let halves = VERSUS.iter().find_map(|versus| text.split_once(versus));
        let (red, black) =
            halves.ok_or_else(|| FilterErrorKind::OneSide.at(Field::Material, text, text))?;
        let of_side = |half, side| {
            listed(half, side, game).map_err(|part| {
                let letter = part.chars().next().unwrap_or_default();
                FilterErrorKind::NotAPiece { letter, game }.at(Field::Material, text, part)
            })
        };
        Ok(Forces::of([of_side(red, Side::Red)?, of_side(black, Side::Black)?].concat()))
    }

    fn of(pieces: Vec<CountedPiece>) -> Forces {
        let (mut counted, mut free) = (Material::default(), Material::default());
        for &CountedPiece { piece, is_free, .. } in &pieces {
            if !is_free {
                counted = counted.with(piece, 1);
            } else if free.count(piece) == 0 {
                free = free.with(piece, 1);
            }
        }
        Forces { pieces, counted, free }
    }

    pub fn turned(&self, symmetry: Symmetry) -> Forces {
        let turn = |&listed: &CountedPiece| {
            if symmetry.swapped {
                CountedPiece { piece: listed.piece.swapped(), ..listed }
            } else {
                listed
            }
        };
        Forces::of(self.pieces.iter().map(turn).collect())
    }

    /// In `PP*` the first pawn is needed, and any more may be there.
    #[inline(always)]
    pub fn fits(&self, material: Material) -> bool {
        material.ignoring(self.free) == self.counted.ignoring(self.free)
            && self
                .pieces
                .iter()
                .all(|listed| material.count(listed.piece) >= self.counted.count(listed.piece))
    }

    /// Whether it says where pawns stand, so that counting the pieces is not enough.
    pub fn has_pawn_heights(&self) -> bool {
        self.pieces.iter().any(|listed| listed.ranks.is_some())
    }

    pub fn without_pawn_heights(&self) -> Forces {
        Forces::of(
            self.pieces.iter().map(|&listed| CountedPiece { ranks: None, ..listed }).collect(),
        )
    }

    /// Whether each pawn on a board, which has the right material, can be one of those listed.
    #[inline]
    pub fn fits_pawn_heights(&self, board: &Board) -> bool {
        self.pieces.iter().all(|listed| {
            let Some((first, last)) = listed.ranks else { return true };
            let squares = board.pieces().filter(|&(_, piece)| piece == listed.piece);
            let ranks = squares.map(|(at, _)| listed.piece.side().pick(at.rank(), 9 - at.rank()));
            let (there, elsewhere): (Vec<u8>, Vec<u8>) =
                ranks.partition(|rank| (first..=last).contains(rank));
            let pawns = self.pieces.iter().filter(|other| other.piece == listed.piece);
            let (alike, others): (Vec<&CountedPiece>, Vec<_>) =
                pawns.partition(|other| other.ranks == listed.ranks);
            // `低兵*` allows any number of low pawns, but no more of the others than are listed.
            there.len() >= alike.iter().filter(|pawn| !pawn.is_free).count()
                && (elsewhere.len() <= others.len() || others.iter().any(|pawn| pawn.is_free))
        })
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
