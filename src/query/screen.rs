//! Turns a pattern or a sequence into what a game's signature must have for it to be worth a replay.

use std::collections::BTreeSet;

use super::facts::{Mask, keep};
use super::matcher::{Matcher, Oriented, Target};
use crate::error::Result;
use crate::index::{Segment, Signature, Signed, shape};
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
    let squares = || {
        (0..game.ranks())
            .flat_map(move |rank| (0..game.files()).map(move |file| Square::new(file, rank)))
    };
    let moves = squares().flat_map(|from| squares().map(move |to| Move::new(from, to)));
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
    /// The screen for those games of a segment that have a matcher, unless it would pass them all.
    pub fn of(matchers: &[Option<Matcher>; 2], segment: &Segment<'_>) -> Option<Screen> {
        let mut screen = Screen { signed: Signed::Landings, ways: Vec::new() };
        for game in Game::ALL.into_iter().filter(|&game| segment.games_of(&[game]) > 0) {
            match &matchers[game as usize] {
                None => (),
                Some(Matcher::Position(targets, _)) => screen
                    .ways
                    .extend(targets.iter().map(|Oriented(_, target)| landings(target, game))),
                Some(Matcher::Sequence(sequences)) => {
                    screen.signed = Signed::Pairs;
                    screen.ways.extend(
                        sequences.iter().map(|Oriented(_, sequence)| pairs(sequence, game)),
                    );
                }
                Some(Matcher::Line(_) | Matcher::Mate) => return None,
            }
        }
        (!screen.ways.iter().any(Vec::is_empty)).then_some(screen)
    }

    pub fn narrow(&self, segment: &Segment<'_>, mask: &mut Mask) -> Result<()> {
        let signature_at = segment.signatures(self.signed)?;
        keep(mask, |rank| {
            let own = signature_at(rank);
            self.ways.iter().any(|sets| sets.iter().all(|&bits| bits.meets(own)))
        });
        Ok(())
    }
}
