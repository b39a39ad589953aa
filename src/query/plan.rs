//! Compiles the filters on positions and moves, for each game in which they make sense.

use super::Filters;
use super::facts::Facts;
use super::matcher::{Matcher, Oriented, Target};
use super::pieces::{self, Forces};
use super::typed::{self, Misfit, Typed};
use crate::error::Result;
use crate::rules::{Fen, Game, Key, Position, Rules, Setup, Side, Symmetry};

pub(super) struct Plan {
    /// The games in which the filters make sense.
    pub games: Vec<Game>,
    /// Every stage must match. The last one gives a match its place.
    pub stages: Vec<Stage>,
    /// For each of `games`, the position that the filters name, if they name one.
    pub positions: Vec<Option<Setup>>,
    pub facts: Facts,
    pub variations: bool,
    pub unique: bool,
}

/// One condition, for both games.
pub(super) struct Stage {
    pub matchers: [Option<Matcher>; 2],
    /// `None` if the index cannot help.
    pub keys: Option<Vec<Key>>,
}

/// The filters that have been read as far as they can be without knowing the game.
struct Parsed<'a> {
    filters: &'a Filters,
    fen: Option<Fen>,
    moves: Option<Typed<'a>>,
    line: Option<Typed<'a>>,
    sequence: Option<Typed<'a>>,
}

impl Plan {
    pub fn new(filters: &Filters) -> Result<Plan> {
        let typed =
            |option, text| Option::as_deref(text).map(|text| Typed::read(option, text)).transpose();
        let parsed = Parsed {
            filters,
            fen: filters.fen.as_deref().map(typed::fen).transpose()?,
            moves: typed("moves", &filters.moves)?,
            line: typed("line", &filters.line)?,
            sequence: typed("sequence", &filters.sequence)?,
        };
        let is_san = [&parsed.moves, &parsed.line, &parsed.sequence]
            .into_iter()
            .flatten()
            .any(Typed::is_san);
        let candidates = if is_san { [Game::Chess, Game::Xiangqi] } else { Game::ALL };

        let (games, stages, positions) = Default::default();
        let facts = Facts::new(filters)?;
        let mut plan = Plan {
            games,
            stages,
            positions,
            facts,
            variations: filters.variations,
            unique: filters.unique,
        };
        let mut worst: Option<Misfit> = None;
        for game in
            candidates.into_iter().filter(|&game| filters.game.is_none_or(|wanted| wanted == game))
        {
            match parsed.compile(game) {
                Ok((matchers, position)) => plan.add(game, matchers, position),
                Err(misfit) => worst = Some(misfit.or_further(worst)),
            }
            if is_san && !plan.games.is_empty() {
                break;
            }
        }
        worst.filter(|_| plan.games.is_empty()).map_or(Ok(plan), |misfit| Err(misfit.into()))
    }

    fn add(&mut self, game: Game, matchers: Vec<Matcher>, position: Option<Setup>) {
        self.stages.resize_with(matchers.len(), || Stage {
            matchers: [None, None],
            keys: Some(Vec::new()),
        });
        for (stage, matcher) in self.stages.iter_mut().zip(matchers) {
            stage.keys =
                stage.keys.take().zip(matcher.keys(game)).map(|(keys, more)| [keys, more].concat());
            stage.matchers[game as usize] = Some(matcher);
        }
        self.games.push(game);
        self.positions.push(position);
    }
}

impl Parsed<'_> {
    fn compile(&self, game: Game) -> Result<(Vec<Matcher>, Option<Setup>), Misfit> {
        let filters = self.filters;
        let mirrors = || Symmetry::all(game, filters.mirror, false);
        let mut matchers = Vec::new();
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

        let target = Target {
            fen: self.position(game)?,
            pattern: filters
                .pattern
                .as_deref()
                .map_or(Ok(Vec::new()), |text| pieces::pattern(text, game))?,
            forces: filters
                .material
                .as_deref()
                .map(|text| Forces::parse(text, game))
                .transpose()?,
        };
        let oriented = |target: &Target| {
            let symmetries = Symmetry::all(game, filters.mirror, filters.either_colour);
            Matcher::Position(
                symmetries
                    .map(|symmetry| Oriented(symmetry, target.turned(game, symmetry)))
                    .collect(),
            )
        };
        if target.fen.is_none() && target.forces.is_some() && !target.pattern.is_empty() {
            // The index has no patterns, but the material alone spares most games a replay.
            matchers.push(oriented(&Target { pattern: Vec::new(), ..target.clone() }));
        }
        if target.fen.is_some() || target.forces.is_some() || !target.pattern.is_empty() {
            matchers.push(oriented(&target));
        }
        Ok((matchers, target.fen.map(|fen| fen.setup).or(position)))
    }

    /// The position of `--fen` and `--moves` together.
    fn position(&self, game: Game) -> Result<Option<Fen>, Misfit> {
        let mut fen = match (&self.fen, &self.moves) {
            (Some(fen), _) if fen.setup.game != game => {
                return Err(Misfit::other_game("fen", game));
            }
            (Some(fen), _) => fen.clone(),
            (None, Some(_)) => {
                let setup = Setup::usual(game).clone();
                Fen {
                    setup,
                    has_turn: true,
                    has_castling: true,
                    has_en_passant: true,
                    unread: None,
                }
            }
            (None, None) => return Ok(None),
        };
        if game == Game::Chess && !fen.has_castling {
            // Every right that the pieces allow, so that the moves can castle.
            fen.setup.rights.castling = Setup::usual(game).rights.castling;
            fen.setup.keep_orthodox_castling();
        }
        let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) else {
            // The rules drop rights that cannot be used, as they did for the stored games.
            fen.setup = fen.setup.position().map_or(fen.setup.clone(), |position| position.setup());
            return Ok(Some(fen));
        };
        let text = self.filters.fen.as_deref().unwrap_or_default();
        let play_as = |turn: Side| {
            let start = Setup { turn, ..fen.setup.clone() }.position();
            moves.play(&start.map_err(|error| {
                Misfit::at("fen", text, text, format_args!("no move can be played, as {error}"))
            })?)
        };
        let (_, end) = play_as(fen.setup.turn).or_else(|misfit| {
            if fen.has_turn { Err(misfit) } else { play_as(Side::Black).or(Err(misfit)) }
        })?;
        Ok(Some(Fen { setup: end.setup(), has_turn: true, has_en_passant: true, ..fen }))
    }
}
