//! Compiles the filters on positions and moves, for each game in which they make sense.

use super::facts::{NumberTest, TextTest};
use super::hit::Hit;
use super::matcher::{MatchPoint, Matcher, Oriented, PositionTest};
use super::names::NameTests;
use super::one_game::OneGame;
use super::screen::Screen;
use crate::error::Result;
use crate::filters::{
    Field, FilterError, FilterErrorKind, Filters, MoveText, Placement, WrittenMoves,
};
use crate::index::Segment;
use crate::record::{Facts, GameId, NameQuery, Outcome, Record, Step, Tags, Tree};
use crate::rules::{Fen, Game, Key, Position, Rules, Setup, Side, Symmetry};
use crate::source::GameFilter;
use crate::store::Snapshot;

/// Filters that are ready to run.
pub(crate) struct Plan {
    /// The games in which the filters make sense.
    pub(super) games: Vec<Game>,
    /// Every stage must match. The last one gives a match its ply.
    pub(super) stages: Vec<Stage>,
    /// For each of `games`, the position that the filters name, if they name one.
    pub(super) positions: Vec<Option<Setup>>,
    pub(super) number_tests: Vec<NumberTest>,
    pub(super) text_tests: Vec<TextTest>,
    pub(super) is_for_old_versions: bool,
    pub(super) variations: bool,
    pub(super) unique: bool,
}

/// One condition, for both games.
pub(super) struct Stage {
    pub matchers: [Option<Matcher>; 2],
    pub screens: Vec<(Game, Screen)>,
    /// `None` if the index cannot help.
    pub keys: Option<Vec<Key>>,
}

/// The filters on moves, read as far as they can be without knowing the game.
struct Unresolved<'a> {
    filters: &'a Filters,
    moves: Option<WrittenMoves<'a>>,
    line: Option<WrittenMoves<'a>>,
    sequence: Option<WrittenMoves<'a>>,
}

fn read(text: &Option<MoveText>, field: Field) -> Result<Option<WrittenMoves<'_>>, FilterError> {
    text.as_ref().map(|text| text.read(field)).transpose()
}

impl Plan {
    pub(super) fn new(filters: &Filters, snapshot: &Snapshot) -> Result<Plan> {
        let mut filters = std::borrow::Cow::Borrowed(filters);
        if filters.missing {
            let mut missing =
                Vec::from_iter(snapshot.missing_records()?.into_iter().map(|(id, _)| id));
            missing.retain(|id| filters.id.as_ref().is_none_or(|ids| ids.contains(id)));
            filters.to_mut().id = Some(missing);
        }
        Plan::compile(&filters, Some(snapshot))
    }

    /// A plan for games that come straight from files.
    pub fn without_database(filters: &Filters) -> Result<Plan> {
        let stored_only = [
            (filters.unique, Field::Unique),
            (filters.superseded, Field::Superseded),
            (filters.missing, Field::Missing),
        ];
        if let Some((_, field)) = stored_only.into_iter().find(|(is_given, _)| *is_given) {
            return Err(FilterErrorKind::NeedsDatabase.of(field, "").into());
        }
        Plan::compile(filters, None)
    }

    fn compile(filters: &Filters, snapshot: Option<&Snapshot>) -> Result<Plan> {
        filters.check()?;
        let unresolved = Unresolved {
            filters,
            moves: read(&filters.moves, Field::Moves)?,
            line: read(&filters.line, Field::Line)?,
            sequence: read(&filters.sequence, Field::Sequence)?,
        };
        let is_san = [&unresolved.moves, &unresolved.line, &unresolved.sequence]
            .into_iter()
            .flatten()
            .any(WrittenMoves::is_san);
        let candidates = if is_san { [Game::Chess, Game::Xiangqi] } else { Game::ALL };

        let (games, stages, positions) = Default::default();
        let mut plan = Plan {
            games,
            stages,
            positions,
            number_tests: NumberTest::all(filters),
            text_tests: TextTest::all(filters, snapshot)?,
            is_for_old_versions: filters.superseded,
            variations: filters.variations,
            unique: filters.unique,
        };
        let mut furthest = None;
        for game in
            candidates.into_iter().filter(|&game| filters.game.is_none_or(|wanted| wanted == game))
        {
            match unresolved.compile(game) {
                Ok((matchers, position)) => plan.add(game, matchers, position),
                Err(error) => furthest = Some(error.or_further(furthest)),
            }
            if is_san && !plan.games.is_empty() {
                break;
            }
        }
        furthest.filter(|_| plan.games.is_empty()).map_or(Ok(plan), |error| Err(error.into()))
    }

    fn add(&mut self, game: Game, matchers: Vec<Matcher>, position: Option<Setup>) {
        self.stages.resize_with(matchers.len(), || Stage {
            matchers: [None, None],
            screens: Vec::new(),
            keys: Some(Vec::new()),
        });
        for (stage, matcher) in self.stages.iter_mut().zip(matchers) {
            stage.keys =
                stage.keys.take().zip(matcher.keys(game)).map(|(keys, more)| [keys, more].concat());
            stage
                .screens
                .extend(Screen::all(&matcher, game).into_iter().map(|screen| (game, screen)));
            stage.matchers[game as usize] = Some(matcher);
        }
        self.games.push(game);
        self.positions.push(position);
    }

    pub(super) fn names(&self) -> Option<&NameTests> {
        self.text_tests
            .iter()
            .find_map(|test| if let TextTest::Names(names) = test { Some(&**names) } else { None })
    }

    /// The name of the one player whose score is meant, if the filters name one.
    pub(super) fn subject(&self) -> Option<String> {
        self.names()?.subject().map(NameQuery::text).map(str::to_owned)
    }

    pub(super) fn has_dates(&self) -> bool {
        self.number_tests.iter().any(|test| matches!(test, NumberTest::Dated(..)))
    }

    /// Whether a segment may hold a match, by what is known without reading it.
    pub(super) fn may_hold_in(&self, segment: &Segment<'_>) -> bool {
        let lacks_ids =
            |test: &NumberTest| matches!(test, NumberTest::Id(ids) if !segment.extent.has_any(ids));
        segment.games_of(&self.games) > 0
            && (segment.extent.old_versions > 0 || !self.is_for_old_versions)
            && !self.number_tests.iter().any(lacks_ids)
    }

    /// Where a game that is in no database matches, if it does. Its id is still to be tested.
    pub fn judge(&self, record: &Record, source: &str) -> Option<Hit> {
        if !self.games.contains(&record.game()) {
            return None;
        }
        if !self.number_tests.is_empty() || !self.text_tests.is_empty() {
            let game = OneGame {
                facts: Facts::of(record, source),
                tags: &record.tags,
                whole: Some((record, source)),
            };
            let mut number_tests =
                self.number_tests.iter().filter(|test| !matches!(test, NumberTest::Id(_)));
            let passes = number_tests.all(|test| game.passes_number_test(test))
                && self.text_tests.iter().all(|test| game.passes_text_test(test));
            if !passes || self.has_dates() && game.facts.date.is_none() {
                return None;
            }
        }
        let has_side_lines =
            !self.variations && record.tree.variation_plies() > 0 && !self.stages.is_empty();
        let main_line = has_side_lines
            .then(|| record.tree.main_line().iter().copied().map(Step::Move).collect::<Tree>());
        let mut point = MatchPoint::default();
        for stage in &self.stages {
            point = stage.matchers[record.game() as usize]
                .as_ref()?
                .find(&record.start, main_line.as_ref().unwrap_or(&record.tree))?;
        }
        Some(Hit::new(GameId(0), &point))
    }

    pub fn wants_id(&self, id: GameId) -> bool {
        self.number_tests.iter().all(|test| match test {
            NumberTest::Id(ids) => ids.binary_search(&id).is_ok(),
            NumberTest::NotId(ids) => ids.binary_search(&id).is_err(),
            _ => true,
        })
    }
}

impl GameFilter for Plan {
    fn may_keep(&self, tags: &Tags) -> bool {
        let result = tags.get("Result").filter(|text| text.is_ascii()).and_then(Outcome::parse);
        let game =
            OneGame { facts: Facts::of_tags(tags, result.unwrap_or_default()), tags, whole: None };
        self.number_tests
            .iter()
            .all(|test| !test.is_decided_by(&game.facts) || game.passes_number_test(test))
            && self
                .text_tests
                .iter()
                .all(|test| !test.is_decided_by(&game.facts, tags) || game.passes_text_test(test))
    }

    fn keeps(&self, record: &Record, source: &str) -> bool {
        self.judge(record, source).is_some()
    }
}

impl Unresolved<'_> {
    fn compile(&self, game: Game) -> Result<(Vec<Matcher>, Option<Setup>), FilterError> {
        let filters = self.filters;
        let mirrors = || Symmetry::all(game, filters.mirror, false);
        let mut matchers = Vec::from_iter(filters.mate.then_some(Matcher::Mate));
        let mut position = None;
        if let Some(line) = &self.line {
            let (moves, end) = line.play(&Position::usual(game))?;
            let turned = |symmetry: Symmetry| {
                moves.iter().map(|&played| symmetry.moved(game, played)).collect()
            };
            matchers.push(Matcher::Line(
                mirrors().map(|symmetry| Oriented(symmetry, turned(symmetry))).collect(),
            ));
            position = Some(end.setup());
        }
        if let Some(sequence) = &self.sequence {
            let moves = sequence.describe(game)?;
            let turned = |mirrored: bool| {
                moves.iter().map(|&one| if mirrored { one.mirrored() } else { one }).collect()
            };
            matchers.push(Matcher::Sequence(
                mirrors().map(|symmetry| Oriented(symmetry, turned(symmetry.mirrored))).collect(),
            ));
        }

        let mut target = PositionTest {
            fen: self.position(game)?,
            pattern: filters
                .pattern
                .as_ref()
                .map(|pattern| pattern.in_game(game))
                .transpose()?
                .unwrap_or_default(),
            forces: filters.material.as_ref().map(|material| material.in_game(game)).transpose()?,
        };
        let oriented = |target: &PositionTest, lasting: usize| {
            let symmetries = Symmetry::all(game, filters.mirror, filters.either_colour);
            Matcher::Position(
                symmetries
                    .map(|symmetry| Oriented(symmetry, target.turned(game, symmetry)))
                    .collect(),
                lasting,
            )
        };
        let position = target.fen.as_ref().map(|fen| fen.setup.clone()).or(position);
        if filters.has_material_apart() && target.fen.is_some() {
            let fen = target.fen.take();
            let alone = PositionTest { fen, pattern: Placement::default(), forces: None };
            matchers.insert(0, oriented(&alone, 0));
        }
        let lasting = filters.lasting.unwrap_or(0) as usize;
        let is_partly_indexed = match (&target.fen, &target.forces) {
            (Some(_), _) => lasting > 0,
            (None, Some(_)) => lasting > 0 || !target.pattern.is_empty(),
            (None, None) => false,
        };
        if is_partly_indexed {
            // The index knows no patterns or durations, but the rest spares most games a replay.
            matchers.push(oriented(
                &PositionTest { pattern: Placement::default(), ..target.clone() },
                0,
            ));
        }
        if filters.has_position() {
            matchers.push(oriented(&target, lasting));
        }
        Ok((matchers, position))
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
        let play_as =
            |turn: Side| {
                let start = Setup { turn, ..fen.setup.clone() }.position();
                let text = fen.setup.to_string();
                moves.play(&start.map_err(|error| {
                    FilterErrorKind::Impossible(error).at(Field::Fen, &text, &text)
                })?)
            };
        let (_, end) = play_as(fen.setup.turn).or_else(|error| {
            if fen.has_turn { Err(error) } else { play_as(Side::Black).or(Err(error)) }
        })?;
        Ok(Some(Fen { setup: end.setup(), has_turn: true, has_en_passant: true, ..fen }))
    }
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
