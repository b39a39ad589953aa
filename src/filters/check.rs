//! Refuses filters that contradict each other, or of which a part would be ignored.

use super::{Field, FilterError, FilterErrorKind, Filters};

impl Filters {
    /// Finds a switch that would change nothing, as no filter that it applies to is given.
    pub(crate) fn check_switches(&self) -> Result<(), FilterError> {
        let any = |has: fn(&Filters) -> bool| has(self) || self.not.iter().any(has);
        let has_sides =
            any(|own| own.has_position() || own.sequence.is_some() || own.then.is_some());
        let has_wings = has_sides || any(|own| own.line.is_some());
        // The theme of a mate is about the end of the main line.
        let has_lines = has_wings
            || any(|own| own.theme.iter().any(|theme| theme.ending_bit().is_none()))
            || any(|own| !own.eval.is_empty() || own.comment.is_some());
        let switches = [
            (Field::EitherColour, self.either_colour && !has_sides),
            (Field::Mirror, self.mirror && !has_wings),
            (Field::Variations, self.variations && !has_lines),
        ];
        let idle = switches.into_iter().find(|&(_, is_idle)| is_idle);
        idle.map_or(Ok(()), |(field, _)| Err(FilterErrorKind::NeedsMoves.of(field, "")))
    }

    /// Finds filters that make sense alone but not together.
    pub(crate) fn check(&self) -> Result<(), FilterError> {
        use FilterErrorKind::{Needs, NeedsEither, NeedsPlayer, NeedsPosition};
        let is_reversed = |least: Option<u32>, most: Option<u32>| {
            least.zip(most).is_some_and(|(least, most)| least > most)
        };
        let ranges = [
            (is_reversed(self.min_elo, self.max_elo), Field::MinElo, Field::MaxElo),
            (is_reversed(self.min_plies, self.max_plies), Field::MinPlies, Field::MaxPlies),
            (
                self.from.zip(self.to).is_some_and(|(from, to)| to.is_before(from)),
                Field::From,
                Field::To,
            ),
        ];
        if let Some((_, least, most)) = ranges.into_iter().find(|(is_reversed, ..)| *is_reversed) {
            return Err(FilterErrorKind::EmptyRange(most).of(least, ""));
        }
        let has_theme_of_position = self.theme.iter().any(|theme| theme.is_of_position());
        let has_board = self.fen.is_some() || self.moves.is_some();
        let needs = [
            (
                self.lasting.is_some() && !self.has_position() && !has_theme_of_position,
                Field::Lasting,
                NeedsPosition,
            ),
            (self.near.is_some() && !has_board, Field::Near, NeedsEither(Field::Fen, Field::Moves)),
            (self.within.is_some() && self.then.is_none(), Field::Within, Needs(Field::Then)),
            (self.within.is_some() && !self.has_place_for_then(), Field::Within, NeedsPosition),
            (!self.player_result.is_empty() && !self.has_subject(), Field::Result, NeedsPlayer),
        ];
        let unmet = needs.into_iter().find(|(is_unmet, ..)| *is_unmet);
        unmet.map_or(Ok(()), |(_, field, kind)| Err(kind.of(field, "")))
    }

    /// Whether they say from which positions the moves of `then` are to be played.
    fn has_place_for_then(&self) -> bool {
        self.has_position()
            || self.line.is_some()
            || self.sequence.is_some()
            || self.mate_in.is_some()
            || self.theme.iter().any(|theme| theme.ending_bit().is_none())
            || !self.eval.is_empty()
    }

    /// Whether they name a player whose results, themes and evaluations can be meant.
    fn has_subject(&self) -> bool {
        let has_one_side = self.red.is_empty() != self.black.is_empty();
        !self.player.is_empty() || has_one_side || !self.opponent.is_empty() && self.red.is_empty()
    }
}
