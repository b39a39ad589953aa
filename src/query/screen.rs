//! Turns a pattern or a sequence into what a game's signature must have for it to be worth a replay.

use std::collections::BTreeSet;

use super::facts::{Mask, keep};
use super::matcher::{Matcher, Oriented, PositionTest};
use crate::error::Result;
use crate::index::{Column, Flags, Segment, Signature, SignatureKind, shape};
use crate::notation::Description;
use crate::rules::{Game, Move, Piece, Role, Setup, Side, Square};

/// For each orientation, some sets of bits. A game must have a bit of each set of one of them.
pub(super) struct Screen {
    signed: SignatureKind,
    ways: Vec<Vec<Signature>>,
}

fn landings(target: &PositionTest, game: Game) -> Vec<Signature> {
    let start = &Setup::usual(game).board;
    let must_land = target
        .pattern
        .exact
        .iter()
        .filter(|&&(square, piece)| piece != Piece::NONE && start[square] != piece);
    let landing = |&(square, piece): &(Square, Piece)| {
        let mut bits = Signature::default();
        bits.add_landing(game, piece, square);
        bits
    };
    must_land.map(landing).collect()
}

/// A few moves of a sequence rule out nearly all that many would.
const TELLING_MOVES: usize = 6;

/// The plain moves that may fit. Castling and passes have none.
fn plain_moves(description: Description, game: Game) -> impl Iterator<Item = Move> {
    let moves =
        game.squares().flat_map(move |from| game.squares().map(move |to| Move::new(from, to)));
    moves.filter(move |&played| description.may_fit(played))
}

/// What the screens know of one move of a sequence.
struct MoveScreen {
    shapes: BTreeSet<u32>,
    /// By the side that makes it, unless the piece that lands is not known.
    landings: Option<[Signature; 2]>,
}

impl MoveScreen {
    fn of(description: Description, game: Game) -> MoveScreen {
        let moves: Vec<Move> = plain_moves(description, game).collect();
        let may_promote =
            |played: &Move| game == Game::Chess && matches!(played.to().rank(), 0 | 7);
        let role = description.role().filter(|&role| {
            !moves.is_empty() && (role != Role::Pawn || !moves.iter().any(may_promote))
        });
        let landings_of = |piece| {
            let mut bits = Signature::default();
            moves.iter().for_each(|played| bits.add_landing(game, piece, played.to()));
            bits
        };
        MoveScreen {
            shapes: moves.iter().map(|&played| shape(game, played)).collect(),
            landings: role.map(|role| Side::ALL.map(|side| landings_of(role.of(side)))),
        }
    }
}

fn pairs(clues: &[MoveScreen]) -> Vec<Signature> {
    let pair = |[first, second]: &[MoveScreen; 2]| {
        let mut bits = Signature::default();
        for &first in &first.shapes {
            second.shapes.iter().for_each(|&second| bits.add_pair(first, second));
        }
        (bits != Signature::default()).then_some(bits)
    };
    clues.array_windows().filter_map(pair).collect()
}

/// Where the pieces of a sequence land, if Red begins it and if Black does.
fn landings_in_turn(clues: &[MoveScreen]) -> [Vec<Signature>; 2] {
    [0, 1].map(|first| {
        (first..).zip(clues).filter_map(|(ply, clue)| Some(clue.landings?[ply % 2])).collect()
    })
}

impl Screen {
    /// The screens for one game's matcher, without any that would pass every game.
    pub fn all(matcher: &Matcher, game: Game) -> Vec<Screen> {
        let mut screens = match matcher {
            Matcher::Position(targets, _) => {
                let ways = targets.iter().map(|Oriented(_, target)| landings(target, game));
                vec![Screen { signed: SignatureKind::Landings, ways: ways.collect() }]
            }
            Matcher::Sequence(sequences) => {
                let clues_of = |Oriented(_, sequence): &Oriented<Vec<Description>>| {
                    sequence
                        .iter()
                        .take(TELLING_MOVES)
                        .map(|&one| MoveScreen::of(one, game))
                        .collect()
                };
                let clues: Vec<Vec<MoveScreen>> = sequences.iter().map(clues_of).collect();
                let landings = clues.iter().flat_map(|clues| landings_in_turn(clues)).collect();
                vec![
                    Screen {
                        signed: SignatureKind::Pairs,
                        ways: clues.iter().map(|one| pairs(one)).collect(),
                    },
                    Screen { signed: SignatureKind::Landings, ways: landings },
                ]
            }
            Matcher::Line(_) | Matcher::Mate => Vec::new(),
        };
        screens.retain(|screen| !screen.ways.iter().any(Vec::is_empty));
        screens
    }

    /// Rules out those of a segment's games of this kind that cannot match.
    pub fn narrow(&self, game: Game, segment: &Segment<'_>, mask: &mut Mask) -> Result<()> {
        let is_mixed = segment.games_of(&[game]) < segment.games();
        let flags = is_mixed.then(|| segment.column(Column::Flags)).transpose()?;
        let signature_at = segment.signatures(self.signed)?;
        keep(mask, |rank| {
            // Each bit is there at random, so a branch on it would be guessed wrongly too often.
            let own = signature_at(rank);
            let has_all =
                |sets: &Vec<_>| sets.iter().fold(true, |all, &bits| all & own.meets(bits));
            self.ways.iter().fold(false, |any, sets| any | has_all(sets))
                || flags.is_some_and(|flags| Flags(flags.get(rank)).game() != game)
        });
        Ok(())
    }
}
