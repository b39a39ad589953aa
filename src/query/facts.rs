//! The filters on what a record says of itself, other than names: dates, results, tags and the like.
//!
//! Each is a test of a value, and is applied to a segment's columns or to one game's.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::filters::{Filters, SourceFilter, TagFilter, TextFilter};
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags, Numbers, Segment, Summary};
use crate::record::{Date, GameId, Outcome, Record, Speed, Tags};
use crate::rules::{Game, Side};

/// For each rank of a segment, whether its game is still in the running.
pub(super) type Mask = Vec<bool>;

pub(super) struct FactTests {
    numbers: Vec<(Column, NumberTest)>,
    /// For each game, whether each opening's number is wanted.
    openings: Option<[Vec<bool>; 2]>,
    texts: Vec<TextTest>,
    has_dates: bool,
    is_for_old_versions: bool,
    ids: Option<Vec<GameId>>,
    not_ids: Vec<GameId>,
    sources: Vec<SourceFilter>,
    tags: Vec<TagFilter>,
    comment: Option<TextFilter>,
}

enum NumberTest {
    Within(RangeInclusive<u32>),
    /// Whether each small number is wanted.
    Among(Box<[bool; 256]>),
    /// A game with no date passes, so that those can be counted at the end.
    Dated(Option<Date>, Option<Date>),
}

/// One of some parts must be in one of some columns.
struct TextTest {
    dictionary: Dictionary,
    columns: &'static [Column],
    parts: Vec<TextFilter>,
}

impl NumberTest {
    fn among(is_wanted: impl Fn(u32) -> bool) -> NumberTest {
        NumberTest::Among(Box::new(std::array::from_fn(|number| is_wanted(number as u32))))
    }

    #[inline]
    fn holds(&self, number: u32) -> bool {
        match self {
            NumberTest::Within(range) => range.contains(&number),
            NumberTest::Among(wanted) => wanted[number as u8 as usize],
            NumberTest::Dated(from, to) => Date::from_number(number).is_none_or(|date| {
                from.is_none_or(|from| !date.is_before(from))
                    && to.is_none_or(|to| !to.is_before(date))
            }),
        }
    }
}

#[inline]
pub(super) fn keep(mask: &mut Mask, holds: impl Fn(usize) -> bool) {
    for (rank, is_left) in mask.iter_mut().enumerate() {
        *is_left = *is_left && holds(rank);
    }
}

/// A verdict on each text of a dictionary. Those that no game left in the mask has get the default.
pub(super) fn judge<T: Clone + Default + Send>(
    places: usize,
    columns: &[&Numbers],
    mask: &Mask,
    verdict: impl Fn(u32) -> T + Sync,
) -> Vec<T> {
    let mut is_used = vec![false; places];
    for rank in (0..mask.len()).filter(|&rank| mask[rank]) {
        for column in columns {
            if let Some(is_used) = is_used.get_mut(column.get(rank) as usize) {
                *is_used = true;
            }
        }
    }
    let judged = is_used.par_iter().with_min_len(2048).enumerate();
    judged
        .map(|(place, &is_used)| if is_used { verdict(place as u32) } else { T::default() })
        .collect()
}

impl FactTests {
    pub fn new(filters: &Filters) -> FactTests {
        let mut numbers = Vec::new();
        if filters.intact || !filters.result.is_empty() {
            let is_wanted = |flags: Flags| {
                (filters.result.is_empty() || filters.result.contains(&flags.result()))
                    && !(filters.intact && flags.has(Flags::DAMAGED))
            };
            numbers.push((Column::Flags, NumberTest::among(|flags| is_wanted(Flags(flags)))));
        }
        if filters.min_elo.is_some() || filters.max_elo.is_some() {
            // An unknown rating is stored as 0.
            let least = filters.min_elo.unwrap_or(0).max(filters.max_elo.is_some().into());
            numbers.extend(Column::RATINGS.map(|column| {
                (column, NumberTest::Within(least..=filters.max_elo.unwrap_or(u32::MAX)))
            }));
        }
        if filters.min_plies.is_some() || filters.max_plies.is_some() {
            numbers.push((
                Column::Plies,
                NumberTest::Within(
                    filters.min_plies.unwrap_or(0)..=filters.max_plies.unwrap_or(u32::MAX),
                ),
            ));
        }
        if !filters.speed.is_empty() {
            numbers.push((
                Column::Speed,
                NumberTest::among(|number| {
                    filters.speed.iter().any(|&speed| speed as u32 == number)
                }),
            ));
        }
        let has_dates = filters.from.is_some() || filters.to.is_some();
        numbers.extend(
            has_dates.then_some((Column::Date, NumberTest::Dated(filters.from, filters.to))),
        );

        let mut openings: Option<[Vec<bool>; 2]> = None;
        for filter in &filters.opening {
            let by_game = openings.get_or_insert_default();
            for opening in filter.openings() {
                let (wanted, number) =
                    (&mut by_game[opening.game() as usize], usize::from(opening.number()));
                wanted.resize(wanted.len().max(number + 1), false);
                wanted[number] = true;
            }
        }
        let texts = [
            TextTest {
                dictionary: Dictionary::Events,
                columns: &[Column::Event, Column::Title],
                parts: filters.event.clone(),
            },
            TextTest {
                dictionary: Dictionary::Sites,
                columns: &[Column::Site],
                parts: filters.site.clone(),
            },
        ];
        let mut ids = filters.id.clone();
        if let Some(ids) = &mut ids {
            ids.sort_unstable();
        }
        FactTests {
            numbers,
            openings,
            texts: texts.into_iter().filter(|test| !test.parts.is_empty()).collect(),
            has_dates,
            is_for_old_versions: filters.superseded,
            ids,
            not_ids: filters.not_id.clone(),
            sources: filters.source.clone(),
            tags: filters.tag.clone(),
            comment: filters.comment.clone(),
        }
    }

    fn wants_opening(&self, flags: u32, number: u32) -> bool {
        self.openings.as_ref().is_none_or(|wanted| {
            wanted[Flags(flags).game() as usize].get(number as usize) == Some(&true)
        })
    }

    pub fn wants_id(&self, id: GameId) -> bool {
        self.ids.as_ref().is_none_or(|ids| ids.binary_search(&id).is_ok())
            && !self.not_ids.contains(&id)
    }

    /// Whether a segment may hold a match, by what is known without reading it.
    pub fn may_hold(&self, segment: &Segment<'_>) -> bool {
        let extent = segment.extent;
        let has_id = |ids: &Vec<GameId>| {
            ids.get(ids.partition_point(|&id| id < extent.first))
                .is_some_and(|&id| id <= extent.last)
        };
        self.ids.as_ref().is_none_or(has_id)
            && (extent.old_versions > 0 || !self.is_for_old_versions)
    }

    /// Applies the filters that a segment's columns answer.
    pub fn narrow(&self, segment: &Segment<'_>, games: &[Game], mask: &mut Mask) -> Result<()> {
        if segment.extent.old_versions > 0 || segment.games_of(games) < segment.games() {
            let flags = segment.column(Column::Flags)?;
            let is_wanted = |flags: Flags| {
                games.contains(&flags.game())
                    && flags.has(Flags::OLD_VERSION) == self.is_for_old_versions
            };
            keep(mask, |rank| is_wanted(Flags(flags.get(rank))));
        }
        for (column, test) in &self.numbers {
            let numbers = segment.column(*column)?;
            keep(mask, |rank| test.holds(numbers.get(rank)));
        }
        if self.openings.is_some() {
            let (flags, openings) =
                (segment.column(Column::Flags)?, segment.column(Column::Opening)?);
            keep(mask, |rank| self.wants_opening(flags.get(rank), openings.get(rank)));
        }
        if self.ids.is_some() || !self.not_ids.is_empty() {
            let ids = segment.ids()?;
            keep(mask, |rank| self.wants_id(ids(rank)));
        }
        for test in &self.texts {
            let texts = segment.texts(test.dictionary)?;
            let columns: Vec<&Numbers> =
                test.columns.iter().map(|&column| segment.column(column)).collect::<Result<_>>()?;
            let is_found = judge(texts.places(), &columns, mask, |place| {
                TextFilter::any_finds(&test.parts, texts.get(place))
            });
            keep(mask, |rank| {
                columns.iter().any(|column| is_found.get(column.get(rank) as usize) == Some(&true))
            });
        }
        Ok(())
    }

    /// Applies the filters on tags that have columns, and says whether that was all of them.
    pub fn narrow_by_tags(&self, segment: &Segment<'_>, mask: &mut Mask) -> Result<bool> {
        let mut is_all = true;
        for test in &self.tags {
            let Some(columns) = segment.tag_columns(test.name())? else {
                is_all = false;
                continue;
            };
            let mut is_found = vec![false; mask.len()];
            for column in columns {
                let values = (0..column.values.places() as u32).map(|at| column.values.get(at));
                let finds: Vec<bool> =
                    [false].into_iter().chain(values.map(|value| test.finds(value))).collect();
                for (rank, is_found) in is_found.iter_mut().enumerate() {
                    *is_found |= finds.get(column.places.get(rank) as usize) == Some(&true);
                }
            }
            keep(mask, |rank| test.holds_if(is_found[rank]));
        }
        Ok(is_all)
    }

    /// Rules out the games with no date if a date was asked for, and says how many they were.
    pub fn drop_undated(&self, segment: &Segment<'_>, mask: &mut Mask) -> Result<usize> {
        if !self.has_dates {
            return Ok(0);
        }
        let dates = segment.column(Column::Date)?;
        let undated = mask
            .iter_mut()
            .enumerate()
            .filter(|(rank, is_left)| **is_left && dates.get(*rank) == 0);
        Ok(undated.map(|(_, is_left)| *is_left = false).count())
    }

    pub fn needs_columns(&self) -> bool {
        !self.numbers.is_empty() || self.openings.is_some() || !self.texts.is_empty()
    }

    /// What [`FactTests::narrow`] and [`FactTests::drop_undated`] would make of one game.
    pub fn hold(&self, game: &Summary) -> bool {
        self.numbers.iter().all(|(column, test)| test.holds(game.number(*column)))
            && !(self.has_dates && game.number(Column::Date) == 0)
            && self.wants_opening(game.number(Column::Flags), game.number(Column::Opening))
            && self.texts.iter().all(|test| {
                test.columns
                    .iter()
                    .any(|&column| TextFilter::any_finds(&test.parts, game.text(column)))
            })
    }

    /// False if a game's tags alone rule it out. What they lack may yet be found in its text.
    pub fn may_hold_with(&self, tags: &Tags) -> bool {
        let number = |column: Column| match column {
            Column::RedRating => Some(tags.rating(Side::Red).map_or(0, u32::from)),
            Column::BlackRating => Some(tags.rating(Side::Black).map_or(0, u32::from)),
            Column::Speed => Some(
                tags.get("TimeControl")
                    .and_then(Speed::of_time_control)
                    .map_or(0, |speed| speed as u32),
            ),
            Column::Date => tags.date().map(|date| date.number()),
            Column::Flags => {
                let result =
                    tags.get("Result").filter(|text| text.is_ascii()).and_then(Outcome::parse);
                result
                    .filter(|&result| result != Outcome::Unknown)
                    .map(|result| Flags(0).with_result(result).0)
            }
            _ => None,
        };
        let may_find = |test: &TextTest| {
            let (main, other) =
                if test.columns == [Column::Site] { ("Site", "Site") } else { ("Event", "Title") };
            let finds = |text: &str| TextFilter::any_finds(&test.parts, text);
            tags.known(main).is_none_or(|text| finds(text) || tags.known(other).is_some_and(finds))
        };
        self.numbers
            .iter()
            .all(|(column, test)| number(*column).is_none_or(|number| test.holds(number)))
            && self.texts.iter().all(may_find)
            && (self.tags.iter().all(|test| test.holds(tags)) || tags.get("Damaged").is_some())
    }

    pub fn needs_source(&self) -> bool {
        !self.sources.is_empty()
    }

    pub fn needs_comments(&self) -> bool {
        self.comment.is_some()
    }

    pub fn wants_source(&self, source: &str) -> bool {
        self.sources.is_empty() || self.sources.iter().any(|filter| filter.holds(source))
    }

    pub fn hold_in_record(&self, record: &Record, source: &str) -> bool {
        let has_comment = || {
            record
                .tree
                .comments()
                .any(|comment| TextFilter::any_finds(self.comment.as_slice(), comment))
        };
        self.wants_source(source)
            && self.tags.iter().all(|test| test.holds(&record.tags))
            && (self.comment.is_none() || has_comment())
    }
}
