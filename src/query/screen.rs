//! Turns a pattern or a sequence into what a game's signature must have for it to be worth a replay.

use std::collections::BTreeSet;

use super::facts::{Mask, keep};
use super::matcher::{Matcher, Oriented, Target};
use crate::error::Result;
use crate::index::{Column, Flags, Segment, Signature, Signed, shape};
use crate::notation::Description;
use crate::rules::{Game, Move, Piece, Setup, Square};

/// For each orientation, some sets of bits. A game must have a bit of each set of one of them.
pub(super) struct Screen {
    signed: Signed,
    ways: Vec<Vec<Signature>>,
}

fn landings(target: &Target, game: Game) -> Vec<Signature> {
    let start = &Setup::usual(game).board;
    let must_land = target
        .pattern
        .exact
        .iter()
        .filter(|&&(square, piece)| piece != Piece::NONE && start[square] != piece);
    let landing = |&(square, piece): &(Square, Piece)| {
        let mut bits = Signature::default();
        bits.add_landing(piece, square);
        bits
    };
    must_land.map(landing).collect()
}

/// The shapes of the moves that may fit. `None` for castling and passes, which no plain move fits.
fn shapes(description: Description, game: Game) -> Option<BTreeSet<u32>> {
    let moves = game.squares().flat_map(|from| game.squares().map(move |to| Move::new(from, to)));
    let shapes: BTreeSet<u32> = moves
        .filter(|&played| description.may_fit(played))
        .map(|played| shape(game, played))
        .collect();
    (!shapes.is_empty()).then_some(shapes)
}

fn pairs(sequence: &[Description], game: Game) -> Vec<Signature> {
    // A few pairs rule out nearly all that many would.
    let shapes: Vec<_> =
        sequence.iter().take(6).map(|&description| shapes(description, game)).collect();
    let pair = |both: &[Option<BTreeSet<u32>>]| {
        let mut bits = Signature::default();
        for &first in both[0].as_ref()? {
            for &second in both[1].as_ref()? {
                bits.add_pair(first, second);
            }
        }
        Some(bits)
    };
    shapes.windows(2).filter_map(pair).collect()
}

impl Screen {
    /// The screen for one game's matcher, unless it would pass every game.
    pub fn of(matcher: &Matcher, game: Game) -> Option<Screen> {
        let (signed, ways): (_, Vec<_>) = match matcher {
            Matcher::Position(targets, _) => (
                Signed::Landings,
                targets.iter().map(|Oriented(_, target)| landings(target, game)).collect(),
            ),
            Matcher::Sequence(sequences) => (
                Signed::Pairs,
                sequences.iter().map(|Oriented(_, sequence)| pairs(sequence, game)).collect(),
            ),
            Matcher::Line(_) | Matcher::Mate => return None,
        };
        (!ways.iter().any(Vec::is_empty)).then_some(Screen { signed, ways })
    }

    /// Rules out those of a segment's games of this kind that cannot match.
    pub fn narrow(&self, game: Game, segment: &Segment<'_>, mask: &mut Mask) -> Result<()> {
        let (signature_at, flags) =
            (segment.signatures(self.signed)?, segment.column(Column::Flags)?);
        keep(mask, |rank| {
            let own = signature_at(rank);
            self.ways.iter().any(|sets| sets.iter().all(|&bits| bits.meets(own)))
                || Flags(flags.get(rank)).game() != game
        });
        Ok(())
    }
}
