//! Makes the tags and the scoresheet of one ChessBase game.

use super::moves::{Mode, MoveTree};
use super::notes::{self, Notes};
use super::start;
use crate::format::base::strings::StringDecoder;
use crate::format::base::{add_date, add_number, add_result, big_endian, eco_code, little_endian};
use crate::format::bundle::Fields;
use crate::format::scoresheet::Composer;
use crate::record::{Outcome, ProblemKind, Tags};
use crate::rules::{Game, Setup};

/// In the first byte of a game's moves: a set-up follows the four bytes of the header.
const HAS_SETUP: u8 = 1 << 6;
const MODE_BITS: u8 = 63;
/// The result of a line of analysis, which has a glyph instead.
const LINE: u8 = 3;

/// Everything that a base holds about one game.
pub(in crate::format::base) struct StoredGame<'a> {
    /// Bytes 24 to 36 of its record in the index: date, result, round, ratings and ECO code.
    pub(super) facts: &'a [u8],
    pub(super) event_date: &'a [u8],
    /// Its record in the `.cbg`, with the header.
    pub(super) moves: &'a [u8],
    /// Its record in the `.cba`, or nothing.
    pub(super) notes: &'a [u8],
    /// White's last and first name, Black's, the event, the site, the annotator and the source.
    pub(super) names: [&'a [u8]; 8],
}

impl<'a> StoredGame<'a> {
    pub(super) fn fields(&self) -> impl Iterator<Item = &'a [u8]> {
        [self.facts, self.event_date, self.moves, self.notes].into_iter().chain(self.names)
    }

    /// The inverse of [`StoredGame::fields`].
    pub fn of(fields: &mut Fields<'a>) -> StoredGame<'a> {
        let [facts, event_date, moves, notes] = fields.take_array();
        StoredGame { facts, event_date, moves, notes, names: fields.take_array() }
    }

    fn mode(&self) -> Result<Mode, ProblemKind> {
        Mode::numbered(self.moves[0] & MODE_BITS)
    }

    fn result(&self) -> Outcome {
        // From 4 on, the game was decided without play.
        match self.facts[3] {
            0 | 4 => Outcome::BlackWon,
            1 | 5 => Outcome::Draw,
            2 | 6 => Outcome::RedWon,
            _ => Outcome::Unknown,
        }
    }

    pub fn add_tags(&self, tags: &mut Tags, decoder: &mut StringDecoder) {
        let [white, white_first, black, black_first, event, site, annotator, source] = self.names;
        decoder.add_tag(tags, "Event", event);
        decoder.add_tag(tags, "Site", site);
        add_date(tags, "Date", big_endian(&self.facts[..3]));
        match (self.facts[5], self.facts[6]) {
            (round, 0) => add_number(tags, "Round", round.into()),
            (round, subround) => tags.push("Round", &format!("{round}.{subround}")),
        }
        for (side, last, first) in [("White", white, white_first), ("Black", black, black_first)] {
            let (last, first) = (decoder.decode(last), decoder.decode(first));
            let comma = if last.is_empty() || first.is_empty() { "" } else { ", " };
            tags.push_filled(side, &[&*last, comma, &first].concat());
        }
        add_result(tags, self.result());
        add_number(tags, "WhiteElo", big_endian(&self.facts[7..9]));
        add_number(tags, "BlackElo", big_endian(&self.facts[9..11]));
        if let Some(code) = (big_endian(&self.facts[11..13]) >> 7).checked_sub(1).and_then(eco_code)
        {
            tags.push("ECO", &code);
        }
        add_date(tags, "EventDate", little_endian(self.event_date, 0));
        decoder.add_tag(tags, "Annotator", annotator);
        decoder.add_tag(tags, "Source", source);
        if self.mode().is_ok_and(|mode| mode.is_chess960) {
            tags.push("Variant", "Chess960");
        }
        notes::add_clock_tags(self.notes, tags);
    }

    /// Adds the moves and their notes, and gives the position from which they start.
    pub fn compose(
        &self,
        composer: &mut Composer,
        tree: &mut MoveTree,
        decoder: &mut StringDecoder,
    ) -> Result<Setup, ProblemKind> {
        let (mode, mut stream) = (self.mode()?, &self.moves[4..]);
        let mut start = match self.moves[0] & HAS_SETUP {
            0 => Setup::usual(Game::Chess).clone(),
            _ => start::take(&mut stream, mode.is_chess960).ok_or(ProblemKind::UnreadableSetup)?,
        };
        tree.read(stream, mode, &start)?;
        if !mode.is_chess960 {
            // A few old games castle though their set-up does not allow it.
            start.rights.castling |= tree.castled_rooks;
        }

        let notes = Notes::read(self.notes, tree.moves());
        notes.add_to_start(composer, decoder);
        composer.add_tree(
            tree.first(),
            |node| tree.links(node),
            |composer, node| {
                notes.add_before(node, composer, decoder);
                tree.stored_move(node).add_to(composer);
                notes.add_after(node, composer, decoder);
            },
        );
        notes.add_to_end(composer, decoder);
        if let (LINE, verdict @ 1..) = (self.facts[3], self.facts[4]) {
            composer.glyph(verdict);
        }
        Ok(start)
    }
}
