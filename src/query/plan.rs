//! Filters that are ready to run, on the index or on one game from a file.

use super::facts::{NumberTest, TextTest};
use super::hit::Hit;
use super::listed;
use super::matcher::{MatchPoint, Matcher, SearchedGame};
use super::names::NameTests;
use super::one_game::OneGame;
use super::screen::Screen;
use super::select;
use super::stages::{Conditions, TypedMoves};
use crate::error::Result;
use crate::filters::{Field, FilterError, FilterErrorKind, Filters, PlayerResult};
use crate::index::Segment;
use crate::record::{Facts, GameId, NameQuery, Outcome, Record, Tags};
use crate::rules::{Game, Key, Setup, Side};
use crate::source::GameFilter;
use crate::store::{Detail, Snapshot};

pub(crate) struct Plan {
    /// The games in which the filters make sense.
    pub(super) games: Vec<Game>,
    /// Every stage must match. The last one gives a match its ply.
    pub(super) stages: Vec<Stage>,
    /// For each of `games`, the position that the filters name, and the stage that finds it.
    pub(super) positions: Vec<Option<(Setup, usize)>>,
    pub(super) number_tests: Vec<NumberTest>,
    pub(super) text_tests: Vec<TextTest>,
    /// The results that are wanted, if some of them depend on the named player's side.
    player_results: Option<(Vec<PlayerResult>, Vec<Outcome>)>,
    /// With no database, the plans of `not`. In one, their records are found first and left out by id.
    exclusions: Vec<Plan>,
    pub(super) is_for_old_versions: bool,
    pub(super) variations: bool,
    pub(super) unique: bool,
}

/// One condition on moves, for both games. A game that has no matcher here passes.
pub(super) struct Stage {
    pub matchers: [Option<Matcher>; 2],
    pub screens: Vec<(Game, Screen)>,
    /// `None` if the index cannot help.
    pub keys: Option<Vec<Key>>,
}

impl Plan {
    pub(crate) fn new(filters: &Filters, snapshot: &Snapshot) -> Result<Plan> {
        let mut filters = std::borrow::Cow::Borrowed(filters);
        if filters.missing {
            let mut missing =
                Vec::from_iter(snapshot.missing_records()?.into_iter().map(|(id, _)| id));
            missing.retain(|id| filters.id.as_ref().is_none_or(|ids| ids.contains(id)));
            filters.to_mut().id = Some(missing);
        }
        if let Some(name) = &filters.list {
            let mut listed =
                Vec::from_iter(listed::items_of(snapshot, name)?.iter().map(|item| item.id));
            listed.retain(|id| filters.id.as_ref().is_none_or(|ids| ids.contains(id)));
            filters.to_mut().id = Some(listed);
        }
        for excluded in Vec::from_iter(filters.exclusions()) {
            let ids = select::record_ids(snapshot, &Plan::new(&excluded, snapshot)?)?;
            filters.to_mut().not_id.extend(ids);
        }
        Plan::compile(&filters, Some(snapshot))
    }

    /// A plan for games that come straight from files.
    pub fn without_database(filters: &Filters) -> Result<Plan> {
        let stored_only = [
            (filters.unique, Field::Unique),
            (filters.superseded, Field::Superseded),
            (filters.missing, Field::Missing),
            (filters.list.is_some(), Field::List),
        ];
        if let Some((_, field)) = stored_only.into_iter().find(|(is_given, _)| *is_given) {
            return Err(FilterErrorKind::NeedsDatabase.of(field, "").into());
        }
        // Such a game gets its id only after it has been judged.
        let (of_ids, others): (Vec<_>, Vec<_>) =
            filters.exclusions().partition(|own| own.id.is_some());
        let mut filters = filters.clone();
        filters.not_id.extend(of_ids.into_iter().filter_map(|own| own.id).flatten());
        let exclusions = others.iter().map(Plan::without_database).collect::<Result<_>>()?;
        Ok(Plan { exclusions, ..Plan::compile(&filters, None)? })
    }

    fn compile(filters: &Filters, snapshot: Option<&Snapshot>) -> Result<Plan> {
        filters.check()?;
        let typed = TypedMoves::read(filters)?;
        let is_san = typed.is_san();
        let candidates = if is_san { [Game::Chess, Game::Xiangqi] } else { Game::ALL };

        let (games, stages, positions, exclusions) = Default::default();
        let has_player_results = !filters.player_result.is_empty();
        let mut plan = Plan {
            games,
            stages,
            positions,
            exclusions,
            number_tests: NumberTest::all(filters),
            text_tests: TextTest::all(filters, snapshot)?,
            player_results: has_player_results
                .then(|| (filters.player_result.clone(), filters.result.clone())),
            is_for_old_versions: filters.superseded,
            variations: filters.variations,
            unique: filters.unique,
        };
        let mut furthest = None;
        for game in
            candidates.into_iter().filter(|&game| filters.game.is_none_or(|wanted| wanted == game))
        {
            match typed.compile(game) {
                Ok(conditions) => plan.add(game, conditions),
                // Games whose mates cannot be proved must not pass for games that have none.
                Err(error) if is_beyond_proof(&error) && may_have(snapshot, game)? => {
                    return Err(error.into());
                }
                Err(error) => furthest = Some(error.or_further(furthest)),
            }
            if is_san && !plan.games.is_empty() {
                break;
            }
        }
        furthest.filter(|_| plan.games.is_empty()).map_or(Ok(plan), |error| Err(error.into()))
    }

    /// The two games may need different numbers of look-ups, which come first. So the stages are
    /// lined up from the last.
    fn add(&mut self, game: Game, Conditions { matchers, position }: Conditions) {
        let added = matchers.len().saturating_sub(self.stages.len());
        let keys = self.games.is_empty().then(Vec::new);
        let empty = || Stage { matchers: [None, None], screens: Vec::new(), keys: keys.clone() };
        self.stages.splice(..0, std::iter::repeat_with(empty).take(added));
        self.positions.iter_mut().flatten().for_each(|(_, stage)| *stage += added);
        let skipped = self.stages.len() - matchers.len();
        self.stages[..skipped].iter_mut().for_each(|stage| stage.keys = None);
        for (stage, matcher) in self.stages[skipped..].iter_mut().zip(matchers) {
            stage.keys =
                stage.keys.take().zip(matcher.keys(game)).map(|(keys, more)| [keys, more].concat());
            stage
                .screens
                .extend(Screen::all(&matcher, game).into_iter().map(|screen| (game, screen)));
            stage.matchers[game as usize] = Some(matcher);
        }
        self.games.push(game);
        self.positions.push(position.map(|(setup, stage)| (setup, skipped + stage)));
    }

    /// Makes the named position the place of each match, so that the next move is the one played there.
    pub(super) fn match_at_position(&mut self) {
        if let Some(&Some((_, stage))) = self.positions.first() {
            self.stages[stage..].rotate_left(1);
        }
    }

    /// How much of each record a stage must read.
    pub(super) fn detail_for(&self, stage: &Stage) -> Detail {
        let reads_notes = stage.matchers.iter().flatten().any(Matcher::reads_notes);
        if self.variations || reads_notes { Detail::Everything } else { Detail::Moves }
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

    pub(super) fn has_player_results(&self) -> bool {
        self.player_results.is_some()
    }

    /// Whether a result is wanted. The player has no side where the name fits both.
    pub(super) fn wants_result(&self, result: Outcome, subject: Option<Side>) -> bool {
        let Some((own, plain)) = &self.player_results else { return true };
        let mut sides = Side::ALL.into_iter().filter(|&side| subject.is_none_or(|own| own == side));
        plain.contains(&result) || sides.any(|side| own.iter().any(|own| own.with(side) == result))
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

    /// Points a hit at the comment that was sought, unless the filters have said where it is.
    pub(super) fn point_at_comment(&self, hit: &mut Hit, record: &Record) {
        let words = self
            .text_tests
            .iter()
            .find_map(|test| if let TextTest::Comment(words) = test { Some(words) } else { None });
        if let Some(found) = words
            .filter(|_| self.stages.is_empty())
            .and_then(|words| words.find_comment(&record.tree))
        {
            (hit.ply, hit.step) = (found.ply, found.step);
        }
    }

    /// Where a game that is in no database matches, if it does. Its id is still to be tested.
    pub fn judge(&self, record: &Record, source: &str) -> Option<Hit> {
        if !self.games.contains(&record.game()) {
            return None;
        }
        let mut subject = None;
        if !self.number_tests.is_empty() || !self.text_tests.is_empty() {
            let game = OneGame {
                facts: Facts::of(record, source),
                tags: &record.tags,
                whole: Some((record, source)),
            };
            let mut number_tests =
                self.number_tests.iter().filter(|test| !matches!(test, NumberTest::Id(_)));
            subject = self.names().and_then(|names| game.subject(names));
            let passes = number_tests.all(|test| game.passes_number_test(test))
                && self.text_tests.iter().all(|test| game.passes_text_test(test))
                && self.wants_result(game.facts.result, subject);
            if !passes || self.has_dates() && game.facts.date.is_none() {
                return None;
            }
        }
        let game = SearchedGame {
            start: &record.start,
            tree: &record.tree,
            in_variations: self.variations,
            subject,
        };
        let mut point = MatchPoint::default();
        for stage in &self.stages {
            point = stage.find(&game)?.after(&point);
        }
        let mut hit = Hit { subject, ..Hit::new(GameId(0), &point) };
        self.point_at_comment(&mut hit, record);
        self.exclusions.iter().all(|plan| plan.judge(record, source).is_none()).then_some(hit)
    }

    pub fn wants_id(&self, id: GameId) -> bool {
        self.number_tests.iter().all(|test| match test {
            NumberTest::Id(ids) => ids.binary_search(&id).is_ok(),
            NumberTest::NotId(ids) => ids.binary_search(&id).is_err(),
            _ => true,
        })
    }
}

impl Stage {
    pub fn find(&self, game: &SearchedGame<'_>) -> Option<MatchPoint> {
        let matcher = self.matchers[game.start.game as usize].as_ref();
        matcher.map_or(Some(MatchPoint::default()), |matcher| matcher.find(game))
    }

    /// The bit of the [`Ending`](crate::record::theme::Ending) that it asks for, if that is all.
    pub fn ending_bit(&self) -> Option<u32> {
        if let Some(&Matcher::Ending(bit)) = self.matchers.iter().flatten().next() {
            Some(bit)
        } else {
            None
        }
    }
}

fn is_beyond_proof(error: &FilterError) -> bool {
    matches!(*error.kind, FilterErrorKind::MateTooLong { .. })
}

/// Whether there may be games of a kind. Files may hold any.
fn may_have(snapshot: Option<&Snapshot>, game: Game) -> Result<bool> {
    let Some(snapshot) = snapshot else { return Ok(true) };
    Ok(snapshot.segments()?.iter().any(|segment| segment.games_of(&[game]) > 0))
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
