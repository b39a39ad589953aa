//! Compiles the filters on positions and moves into conditions for one game.

use super::matcher::{Matcher, Oriented, PositionTest};
use crate::filters::{
    Field, FilterError, FilterErrorKind, Filters, MovePattern, MoveText, TypedSequence,
    WrittenMoves,
};
use crate::notation::Family;
use crate::record::theme::Ending;
use crate::rules::{Fen, Game, Position, Rules, Setup, Symmetry, longest_mate};

/// The filters on moves, read as far as they can be without knowing the game.
pub(super) struct TypedMoves<'a> {
    filters: &'a Filters,
    moves: Option<WrittenMoves<'a>>,
    line: Option<WrittenMoves<'a>>,
    sequence: Option<TypedSequence<'a>>,
    then: Option<TypedSequence<'a>>,
}

/// What the filters ask of the moves of one game.
pub(super) struct Conditions {
    /// All must hold. The last gives a match its ply.
    pub matchers: Vec<Matcher>,
    /// The position that the filters name, and the place of the matcher that finds it.
    pub position: Option<(Setup, usize)>,
}

/// A FEN that leaves nothing open.
pub(super) fn whole_fen(setup: &Setup) -> Fen {
    Fen {
        setup: setup.clone(),
        has_turn: true,
        has_castling: true,
        has_en_passant: true,
        unread: None,
    }
}

/// A position in each orientation that some reflections give.
pub(super) fn position_matcher(
    target: &PositionTest,
    game: Game,
    reflections: Symmetry,
    lasting: usize,
) -> Matcher {
    let turned = reflections
        .combinations(game)
        .map(|symmetry| Oriented(symmetry, target.turned(game, symmetry)));
    Matcher::Position(turned.collect(), lasting)
}

fn oriented_patterns(
    sequence: &TypedSequence<'_>,
    game: Game,
    symmetries: impl Iterator<Item = Symmetry>,
) -> Result<Vec<Oriented<Vec<MovePattern>>>, FilterError> {
    symmetries.map(|symmetry| Ok(Oriented(symmetry, sequence.patterns(game, symmetry)?))).collect()
}

impl<'a> TypedMoves<'a> {
    pub fn read(filters: &'a Filters) -> Result<TypedMoves<'a>, FilterError> {
        let moves = |text: &'a Option<MoveText>, field| {
            text.as_ref().map(|text| text.read(field)).transpose()
        };
        let sequence = |text: &'a Option<MoveText>, field| {
            text.as_ref().map(|text| text.read_sequence(field)).transpose()
        };
        Ok(TypedMoves {
            filters,
            moves: moves(&filters.moves, Field::Moves)?,
            line: moves(&filters.line, Field::Line)?,
            sequence: sequence(&filters.sequence, Field::Sequence)?,
            then: sequence(&filters.then, Field::Then)?,
        })
    }

    fn sequences(&self) -> impl Iterator<Item = &TypedSequence<'a>> {
        self.sequence.iter().chain(&self.then)
    }

    /// Whether any are SAN, which is chess unless it cannot be.
    pub fn is_san(&self) -> bool {
        self.moves.iter().chain(&self.line).any(WrittenMoves::is_san)
            || self.sequences().any(|sequence| sequence.family() == Family::Algebraic)
    }

    /// The orientations for the sequence and for `then`. Reversing the colours keeps the files, which
    /// would turn 炮二平五 into 炮８平５. Unless it must agree with a position, the board is turned
    /// round instead, so that the move keeps its numbers.
    fn symmetries(&self, game: Game) -> impl Iterator<Item = Symmetry> {
        let is_tied = self.then.is_some() && (self.filters.has_position() || self.line.is_some());
        let has_numbers = self
            .sequences()
            .any(|sequence| matches!(sequence.family(), Family::Words | Family::Latin));
        self.filters.reflections().combinations(game).map(move |symmetry| Symmetry {
            mirrored: symmetry.mirrored ^ (symmetry.swapped && has_numbers && !is_tied),
            ..symmetry
        })
    }

    pub fn compile(&self, game: Game) -> Result<Conditions, FilterError> {
        let (filters, mut position) = (self.filters, None);
        let mut matchers = Vec::from_iter(filters.mate.then_some(Matcher::Ending(Ending::MATE)));
        if let Some(line) = &self.line {
            let (moves, end) = line.play(&Position::usual(game))?;
            let turned = |symmetry: Symmetry| {
                Oriented(
                    symmetry,
                    moves.iter().map(|&played| symmetry.moved(game, played)).collect(),
                )
            };
            let mirrors = Symmetry { mirrored: filters.mirror, swapped: false }.combinations(game);
            position = Some((end.setup(), matchers.len()));
            matchers.push(Matcher::Line(mirrors.map(turned).collect()));
        }
        if let Some(sequence) = &self.sequence {
            matchers.push(Matcher::Sequence(oriented_patterns(
                sequence,
                game,
                self.symmetries(game),
            )?));
        }
        let (fen, mut look_ups) = (self.position(game)?, Vec::new());
        let (setup, first_of_position) =
            (fen.as_ref().map(|fen| fen.setup.clone()), matchers.len());
        for target in self.targets(game, fen)? {
            let lasting = if target.1 { filters.lasting.unwrap_or(0) as usize } else { 0 };
            let matcher = position_matcher(&target.0, game, filters.reflections(), lasting);
            // The index knows no patterns or durations, but the rest spares most games a replay.
            let part = target.0.indexed_part().filter(|_| matcher.keys(game).is_none());
            look_ups
                .extend(part.map(|part| position_matcher(&part, game, filters.reflections(), 0)));
            matchers.push(matcher);
        }
        position = setup.map(|setup| (setup, first_of_position)).or(position);
        matchers.extend(self.ideas(game)?);

        if let Some(then) = &self.then {
            // No move follows a mate, so how the game ends is asked of the game and not of the place.
            let (endings, conditions): (Vec<_>, Vec<_>) =
                matchers.drain(..).partition(|matcher| matches!(matcher, Matcher::Ending(_)));
            matchers = endings;
            look_ups.extend(
                conditions.iter().filter(|condition| condition.keys(game).is_some()).cloned(),
            );
            let moves = oriented_patterns(then, game, self.symmetries(game))?;
            position = position.map(|(setup, _)| (setup, matchers.len()));
            matchers.push(Matcher::Then { conditions, moves, within: filters.within.unwrap_or(0) });
        }
        look_ups.retain(|matcher| matcher.keys(game).is_some());
        position = position.map(|(setup, place)| (setup, look_ups.len() + place));
        Ok(Conditions { matchers: [look_ups, matchers].concat(), position })
    }

    /// What the position, the pattern and the material ask of one position, or of two if the
    /// material is apart. With each comes whether `lasting` is about it.
    fn targets(
        &self,
        game: Game,
        fen: Option<Fen>,
    ) -> Result<Vec<(PositionTest, bool)>, FilterError> {
        let filters = self.filters;
        let board = match (fen, filters.near) {
            (Some(fen), Some(most)) => PositionTest {
                near: Some((fen.setup.board, most.min(u8::MAX.into()) as u8)),
                ..PositionTest::default()
            },
            (fen, _) => PositionTest { fen, ..PositionTest::default() },
        };
        let pattern = filters
            .pattern
            .as_ref()
            .map(|pattern| pattern.in_game(game))
            .transpose()?
            .unwrap_or_default();
        let forces =
            filters.material.as_ref().map(|material| material.in_game(game)).transpose()?;
        Ok(if filters.has_material_apart() && (board.fen.is_some() || board.near.is_some()) {
            vec![
                (board, false),
                (PositionTest { pattern, forces, ..PositionTest::default() }, true),
            ]
        } else {
            Vec::from_iter(
                filters.has_position().then_some((PositionTest { pattern, forces, ..board }, true)),
            )
        })
    }

    /// The evaluations, the themes and the forced mate.
    fn ideas(&self, game: Game) -> Result<Vec<Matcher>, FilterError> {
        let filters = self.filters;
        let mut matchers = Vec::from_iter(filters.eval.iter().cloned().map(Matcher::Eval));
        for &theme in &filters.theme {
            if !theme.is_of(game) {
                return Err(FilterErrorKind::OtherGame(game).of(Field::Theme, theme.name()));
            }
            let lasting = filters.lasting.filter(|_| theme.is_of_position()).unwrap_or(0) as usize;
            matchers
                .push(theme.ending_bit().map_or(Matcher::Theme(theme, lasting), Matcher::Ending));
        }
        if let Some(length) = filters.mate_in {
            check_mate_length(length, game)?;
            matchers.push(Matcher::MateIn(length));
        }
        Ok(matchers)
    }

    /// The position of the FEN and the moves together.
    fn position(&self, game: Game) -> Result<Option<Fen>, FilterError> {
        let fen = match (&self.filters.fen, &self.moves) {
            (Some(fen), _) if fen.setup.game != game => {
                return Err(FilterErrorKind::OtherGame(game).of(Field::Fen, ""));
            }
            (Some(fen), _) => fen.clone(),
            (None, Some(_)) => whole_fen(Setup::usual(game)),
            (None, None) => return Ok(None),
        };
        let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) else {
            return Ok(Some(fen));
        };
        let mut played = fen.possible_starts().into_iter().map(|start| moves.play(&start));
        let Some(first) = played.next() else {
            let (fault, text) = (fen.setup.position().err(), fen.setup.to_string());
            let kind = fault.map_or(FilterErrorKind::NoStart, FilterErrorKind::Impossible);
            return Err(kind.at(Field::Fen, &text, &text));
        };
        let (_, end) = first.or_else(|error| played.flatten().next().ok_or(error))?;
        Ok(Some(Fen { setup: end.setup(), has_turn: true, has_en_passant: true, ..fen }))
    }
}

fn check_mate_length(length: u32, game: Game) -> Result<(), FilterError> {
    let most = longest_mate(game);
    if (1..=most).contains(&length) {
        Ok(())
    } else {
        Err(FilterErrorKind::MateTooLong { game, most }.of(Field::MateIn, ""))
    }
}
