//! Turns a condition on moves into what the index must say of a game for it to be worth a replay.

use std::collections::BTreeSet;

use super::facts::{Mask, keep};
use super::matcher::{Matcher, Oriented, PositionTest};
use crate::error::Result;
use crate::filters::MovePattern;
use crate::index::{Column, Flags, Segment, Signature, SignatureKind, shape};
use crate::record::theme::Ending;
use crate::rules::{Game, Move, Piece, Role, Setup, Side, Square};

pub(super) enum Screen {
    /// For each orientation, some sets of bits. A game's signature must have a bit of each set of
    /// one of them.
    Signature(SignatureKind, Vec<Vec<Signature>>),
    /// A game's number in a column must have one of these bits.
    Column(Column, u32),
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

/// What the screens know of one move of a sequence.
struct MoveScreen {
    shapes: BTreeSet<u32>,
    /// By the side that makes it, unless the piece that lands is not known.
    landings: Option<[Signature; 2]>,
}

impl MoveScreen {
    fn of(pattern: &MovePattern, game: Game) -> MoveScreen {
        let moves = pattern.plain_moves();
        let may_promote =
            |played: &Move| game == Game::Chess && matches!(played.to().rank(), 0 | 7);
        let role = pattern.role().filter(|&role| {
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

fn pairs(moves: &[MoveScreen]) -> Vec<Signature> {
    let pair = |[first, second]: &[MoveScreen; 2]| {
        let mut bits = Signature::default();
        for &first in &first.shapes {
            second.shapes.iter().for_each(|&second| bits.add_pair(first, second));
        }
        (bits != Signature::default()).then_some(bits)
    };
    moves.array_windows().filter_map(pair).collect()
}

/// Where the pieces of a sequence land, if Red begins it and if Black does.
fn landings_in_turn(moves: &[MoveScreen]) -> [Vec<Signature>; 2] {
    [0, 1].map(|first| {
        (first..).zip(moves).filter_map(|(ply, clue)| Some(clue.landings?[ply % 2])).collect()
    })
}

fn of_sequences(sequences: &[Oriented<Vec<MovePattern>>], game: Game) -> Vec<Screen> {
    let screens_of = |Oriented(_, sequence): &Oriented<Vec<MovePattern>>| {
        Vec::from_iter(sequence.iter().take(TELLING_MOVES).map(|one| MoveScreen::of(one, game)))
    };
    let moves = Vec::from_iter(sequences.iter().map(screens_of));
    vec![
        Screen::Signature(SignatureKind::Pairs, moves.iter().map(|moves| pairs(moves)).collect()),
        Screen::Signature(
            SignatureKind::Landings,
            moves.iter().flat_map(|moves| landings_in_turn(moves)).collect(),
        ),
    ]
}

impl Screen {
    /// The screens for one game's matcher, without any that would pass every game.
    pub fn all(matcher: &Matcher, game: Game) -> Vec<Screen> {
        let mut screens = match matcher {
            Matcher::Position(targets, _) => {
                let ways = targets.iter().map(|Oriented(_, target)| landings(target, game));
                vec![Screen::Signature(SignatureKind::Landings, ways.collect())]
            }
            Matcher::Sequence(sequences) => of_sequences(sequences, game),
            Matcher::Then { conditions, moves, .. } => {
                let of_conditions =
                    conditions.iter().flat_map(|condition| Screen::all(condition, game));
                of_conditions.chain(of_sequences(moves, game)).collect()
            }
            &Matcher::Ending(bit) => vec![Screen::Column(Column::Ending, bit)],
            Matcher::MateIn(_) => vec![Screen::Column(Column::Ending, Ending::MATE)],
            Matcher::Eval(_) => vec![Screen::Column(Column::NotesSize, u32::MAX)],
            Matcher::Line(_) | Matcher::Theme(..) => Vec::new(),
        };
        screens.retain(|screen| !matches!(screen, Screen::Signature(_, ways) if ways.iter().any(Vec::is_empty)));
        screens
    }

    /// Rules out those of a segment's games of this kind that cannot match.
    pub fn narrow(&self, game: Game, segment: &Segment<'_>, mask: &mut Mask) -> Result<()> {
        let is_mixed = segment.games_of(&[game]) < segment.games();
        let flags = is_mixed.then(|| segment.column(Column::Flags)).transpose()?;
        let is_other = |rank| flags.is_some_and(|flags| Flags(flags.get(rank)).game() != game);
        match self {
            Screen::Column(column, bits) => {
                let numbers = segment.column(*column)?;
                keep(mask, |rank| numbers.get(rank) & bits != 0 || is_other(rank));
            }
            Screen::Signature(kind, ways) => {
                let signature_at = segment.signatures(*kind)?;
                keep(mask, |rank| {
                    // Each bit is there at random, so a branch on it would be guessed wrongly too often.
                    let own = signature_at(rank);
                    let has_all =
                        |sets: &Vec<_>| sets.iter().fold(true, |all, &bits| all & own.meets(bits));
                    ways.iter().fold(false, |any, sets| any | has_all(sets)) || is_other(rank)
                });
            }
        }
        Ok(())
    }
}
