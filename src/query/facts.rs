//! The filters on what a record says of itself: players, dates, results, tags and the like.
//!
//! Each is evaluated here once, on any [`Records`]: a segment of the index, or one game from a file.

use std::ops::RangeInclusive;

use super::names::NameTests;
use crate::error::Result;
use crate::filters::{Filters, SourceFilter, TagFilter, TextFilter};
use crate::index::{Column, Flags};
use crate::record::{Date, Facts, GameId, Outcome, Speed, Tags};
use crate::store::Snapshot;

/// For each of some records, whether it has passed all the tests so far.
pub(super) type Mask = Vec<bool>;

/// What a [`TextTest`] has found in a record, as bits. A game has every bit that any of its records
/// has, which is how one copy's event can make the whole game match.
pub(super) type TextMatches = u16;

pub(super) const FOUND: TextMatches = 1;
/// A user has edited the tag that is tested, and the edited value is what is sought.
const EDITED: TextMatches = 2;
const FOUND_IN_EDIT: TextMatches = 4;

/// Some records, numbered from 0. Each `mark` method adds to the marks of those that the mask has left.
pub(super) trait Records {
    fn numbers(&self, column: Column) -> Result<impl Fn(usize) -> u32>;
    fn ids(&self) -> Result<impl Fn(usize) -> GameId>;
    fn mark_players(
        &self,
        names: &NameTests,
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()>;
    fn mark_texts(
        &self,
        columns: &[Column],
        parts: &[TextFilter],
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()>;
    /// Marks those in which the filter [`finds`](TagFilter::finds) a value.
    fn mark_tags(&self, filter: &TagFilter, mask: &[bool], marks: &mut [TextMatches])
    -> Result<()>;
    fn mark_sources(
        &self,
        sources: &[SourceFilter],
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()>;
    fn mark_comments(
        &self,
        part: &TextFilter,
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()>;
}

/// A test of a record's numbers. Under `unique` those are the numbers of its merged game.
pub(super) enum NumberTest {
    Result(Vec<Outcome>),
    Intact,
    Within(Column, RangeInclusive<u32>),
    Speed(Vec<Speed>),
    /// A game with no date passes, so that those can be counted at the end.
    Dated(Option<Date>, Option<Date>),
    /// For xiangqi and for chess, whether each opening's number is wanted.
    Opening([Vec<bool>; 2]),
    /// The lists are in order.
    Id(Vec<GameId>),
    NotId(Vec<GameId>),
}

/// A test of a record's texts. Under `unique`, a game passes it if any of its records does.
pub(super) enum TextTest {
    Names(Box<NameTests>),
    /// One of some parts must be in one of some columns.
    Part(&'static [Column], Vec<TextFilter>),
    Source(Vec<SourceFilter>),
    /// With it come the records in which a user has edited that tag, in order.
    Tag(TagFilter, Vec<GameId>),
    Comment(TextFilter),
}

#[inline]
pub(super) fn keep(mask: &mut [bool], holds: impl Fn(usize) -> bool) {
    for (rank, is_left) in mask.iter_mut().enumerate() {
        *is_left = *is_left && holds(rank);
    }
}

fn sorted(ids: &[GameId]) -> Vec<GameId> {
    let mut ids = ids.to_vec();
    ids.sort_unstable();
    ids
}

impl NumberTest {
    pub fn all(filters: &Filters) -> Vec<NumberTest> {
        let mut tests = Vec::from_iter(filters.id.as_deref().map(sorted).map(NumberTest::Id));
        tests.extend(
            (!filters.not_id.is_empty()).then(|| NumberTest::NotId(sorted(&filters.not_id))),
        );
        // Results that depend on the named player's side are tested after the names, all together.
        tests.extend(
            (!filters.result.is_empty() && filters.player_result.is_empty())
                .then(|| NumberTest::Result(filters.result.clone())),
        );
        tests.extend(filters.intact.then_some(NumberTest::Intact));
        if filters.min_elo.is_some() || filters.max_elo.is_some() {
            // An unknown rating is stored as 0.
            let least = filters.min_elo.unwrap_or(0).max(filters.max_elo.is_some().into());
            let ratings = least..=filters.max_elo.unwrap_or(u32::MAX);
            tests.extend(Column::RATINGS.map(|column| NumberTest::Within(column, ratings.clone())));
        }
        if filters.min_plies.is_some() || filters.max_plies.is_some() {
            let plies = filters.min_plies.unwrap_or(0)..=filters.max_plies.unwrap_or(u32::MAX);
            tests.push(NumberTest::Within(Column::Plies, plies));
        }
        tests.extend((!filters.speed.is_empty()).then(|| NumberTest::Speed(filters.speed.clone())));
        tests.extend(
            filters.from.or(filters.to).map(|_| NumberTest::Dated(filters.from, filters.to)),
        );
        if !filters.opening.is_empty() {
            let mut by_game: [Vec<bool>; 2] = Default::default();
            for opening in filters.opening.iter().flat_map(|filter| filter.openings()) {
                let (wanted, number) =
                    (&mut by_game[opening.game() as usize], usize::from(opening.number()));
                wanted.resize(wanted.len().max(number + 1), false);
                wanted[number] = true;
            }
            tests.push(NumberTest::Opening(by_game));
        }
        tests
    }

    /// Rules out the records that fail it.
    pub fn narrow(&self, records: &impl Records, mask: &mut [bool]) -> Result<()> {
        let mut keep_numbers = |column, holds: &dyn Fn(u32) -> bool| {
            records.numbers(column).map(|numbers| keep(mask, |rank| holds(numbers(rank))))
        };
        match self {
            NumberTest::Result(results) => {
                keep_numbers(Column::Flags, &|flags| results.contains(&Flags(flags).result()))
            }
            NumberTest::Intact => {
                keep_numbers(Column::Flags, &|flags| !Flags(flags).has(Flags::DAMAGED))
            }
            NumberTest::Within(column, range) => {
                keep_numbers(*column, &|number| range.contains(&number))
            }
            NumberTest::Speed(speeds) => keep_numbers(Column::Speed, &|number| {
                speeds.iter().any(|&speed| speed as u32 == number)
            }),
            NumberTest::Dated(from, to) => keep_numbers(Column::Date, &|number| {
                Date::from_number(number).is_none_or(|date| {
                    from.is_none_or(|from| !date.is_before(from))
                        && to.is_none_or(|to| !to.is_before(date))
                })
            }),
            NumberTest::Opening(wanted) => {
                let (flags, openings) =
                    (records.numbers(Column::Flags)?, records.numbers(Column::Opening)?);
                keep(mask, |rank| {
                    wanted[Flags(flags(rank)).game() as usize].get(openings(rank) as usize)
                        == Some(&true)
                });
                Ok(())
            }
            NumberTest::Id(ids) | NumberTest::NotId(ids) => {
                let (id_at, is_wanted) = (records.ids()?, matches!(self, NumberTest::Id(_)));
                let all = || (0..mask.len()).map(|rank| id_at(rank).0);
                let (first, last) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
                let mut is_listed = vec![false; (last - first) as usize + 1];
                let within = ids[ids.partition_point(|id| id.0 < first)..]
                    .iter()
                    .take_while(|id| id.0 <= last);
                within.for_each(|id| is_listed[(id.0 - first) as usize] = true);
                keep(mask, |rank| is_listed[(id_at(rank).0 - first) as usize] == is_wanted);
                Ok(())
            }
        }
    }

    /// Whether the facts that a game's tags give are enough for it. What they lack may yet be found
    /// in the game's text.
    pub fn is_decided_by(&self, facts: &Facts<'_>) -> bool {
        match self {
            NumberTest::Result(_) => facts.result != Outcome::Unknown,
            NumberTest::Within(column, _) => Column::RATINGS.contains(column),
            NumberTest::Speed(_) => true,
            NumberTest::Dated(..) => facts.date.is_some(),
            _ => false,
        }
    }
}

impl TextTest {
    /// The cheapest come first.
    pub fn all(filters: &Filters, snapshot: Option<&Snapshot>) -> Result<Vec<TextTest>> {
        let mut tests =
            Vec::from_iter(NameTests::new(filters, snapshot)?.map(Box::new).map(TextTest::Names));
        let parts: [(&[Column], _); 2] = [
            (&[Column::Event, Column::Title, Column::OtherEvents], &filters.event),
            (&[Column::Site], &filters.site),
        ];
        let given = parts.into_iter().filter(|(_, parts)| !parts.is_empty());
        tests.extend(given.map(|(columns, parts)| TextTest::Part(columns, parts.clone())));
        for filter in &filters.tag {
            let edited = snapshot
                .filter(|_| filters.unique)
                .map(|snapshot| snapshot.records_with_edited_tag(filter.name()));
            tests.push(TextTest::Tag(filter.clone(), edited.transpose()?.unwrap_or_default()));
        }
        tests
            .extend((!filters.source.is_empty()).then(|| TextTest::Source(filters.source.clone())));
        tests.extend(filters.comment.clone().map(TextTest::Comment));
        Ok(tests)
    }

    /// Gives its marks to the records that the mask has left. They must have none so far.
    pub fn mark(
        &self,
        records: &impl Records,
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        match self {
            TextTest::Names(names) => records.mark_players(names, mask, marks),
            TextTest::Part(columns, parts) => records.mark_texts(columns, parts, mask, marks),
            TextTest::Source(sources) => records.mark_sources(sources, mask, marks),
            TextTest::Comment(part) => records.mark_comments(part, mask, marks),
            TextTest::Tag(filter, edited) => {
                records.mark_tags(filter, mask, marks)?;
                let id_at = (!edited.is_empty()).then(|| records.ids()).transpose()?;
                for (rank, marks) in marks.iter_mut().enumerate().filter(|&(rank, _)| mask[rank]) {
                    let holds = filter.holds_if(*marks == FOUND);
                    *marks = match id_at
                        .as_ref()
                        .is_some_and(|id_at| edited.binary_search(&id_at(rank)).is_ok())
                    {
                        true => EDITED | if holds { FOUND_IN_EDIT } else { 0 },
                        false => holds.into(),
                    };
                }
                Ok(())
            }
        }
    }

    /// Whether a record or a game with these marks passes.
    #[inline]
    pub fn holds(&self, marks: TextMatches) -> bool {
        match self {
            TextTest::Names(names) => names.judge(marks).is_some(),
            _ if marks & EDITED != 0 => marks & FOUND_IN_EDIT != 0,
            _ => marks & FOUND != 0,
        }
    }

    /// Whether it has to read the records themselves. Such a test is left until the others have
    /// ruled out most.
    pub fn is_slow(&self) -> bool {
        matches!(self, TextTest::Source(_) | TextTest::Comment(_))
    }

    /// As [`NumberTest::is_decided_by`].
    pub fn is_decided_by(&self, facts: &Facts<'_>, tags: &Tags) -> bool {
        match self {
            TextTest::Names(_) => !facts.players.contains(&None),
            TextTest::Part([Column::Site], _) => facts.site.is_some(),
            TextTest::Part(..) => facts.event.is_some(),
            // This tag is taken out of a game as it is read.
            TextTest::Tag(..) => tags.get("Damaged").is_none(),
            TextTest::Source(_) | TextTest::Comment(_) => false,
        }
    }
}
