//! The filters on what a record says of itself: players, dates, tags and the like.

use std::ops::RangeInclusive;
use std::path::is_separator;

use rayon::prelude::*;

use super::Filters;
use crate::error::{Error, Result};
use crate::index::{Column, Dictionary, Flags, Numbers, Segment};
use crate::record::{Date, NameQuery, Opening, Outcome, Tree, fold};
use crate::rules::Game;
use crate::source::source_name;
use crate::store::{Detail, StoredGame};

/// For each game of a segment, 0 if it is ruled out, else the sides that `--player` may have.
pub(super) type Mask = Vec<u8>;
pub(super) const AS_RED: u8 = 1;
pub(super) const AS_BLACK: u8 = 2;

pub(super) struct Facts {
    /// The player, the opponent, Red and Black.
    names: [Option<NameQuery>; 4],
    /// Folded parts of texts that are in a dictionary.
    texts: Vec<(Column, Dictionary, String)>,
    ranges: Vec<(Column, RangeInclusive<u32>)>,
    dates: [Option<Date>; 2],
    result: Option<Outcome>,
    intact: bool,
    ids: Vec<u32>,
    source: Option<Source>,
    tags: Vec<(String, String)>,
    comment: Option<String>,
}

fn parse<T>(
    option: &str,
    text: &Option<String>,
    example: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>> {
    let misfit = |text| Error::Usage(format!("--{option}: `{text}` is not {example}"));
    text.as_deref().map(|text| read(text).ok_or_else(|| misfit(text))).transpose()
}

/// A date of which no part had to be dropped as unclear.
fn whole_date(text: &str) -> Option<Date> {
    let parts = text.split(|c: char| !c.is_numeric()).filter(|part| !part.is_empty()).count();
    Date::parse(text)
        .filter(|date| 1 + usize::from(date.month > 0) + usize::from(date.day > 0) >= parts)
}

fn result(text: &str) -> Option<Outcome> {
    let words = [("red", 0), ("white", 0), ("draw", 1), ("black", 2), ("unknown", 3)];
    let named = words.iter().find(|word| word.0.eq_ignore_ascii_case(text));
    named.map(|word| Outcome::ALL[word.1]).or_else(|| Outcome::parse(text))
}

fn openings(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let code = |code: String| {
        Opening::parse(&code).filter(|_| code.len() == 3).map(|opening| u32::from(opening.0) + 1)
    };
    Some(code(format!("{:0<3}", first.trim()))?..=code(format!("{:9<3}", last.trim()))?)
        .filter(|range| !range.is_empty())
}

/// What `--source` asks for.
enum Source {
    /// This file, or what lies in this folder or archive. `remove` must not take its neighbours.
    Path(String),
    /// A folded part of a name.
    Part(String),
}

impl Source {
    fn new(text: &str) -> Source {
        let path = std::path::Path::new(text);
        let canonical = dunce::canonicalize(path).ok().filter(|_| text.contains(is_separator));
        // `/2019/` names a folder anywhere; a longer path that is gone is still a path.
        let gone = || {
            Some(path.to_owned()).filter(|path| path.is_absolute() && path.components().count() > 2)
        };
        match canonical.or_else(gone) {
            Some(path) => {
                Source::Path(source_name(&path, None).trim_end_matches(is_separator).to_owned())
            }
            None => Source::Part(fold(text)),
        }
    }

    fn fits(&self, source: &str) -> bool {
        match self {
            Source::Path(path) => source
                .strip_prefix(path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(is_separator)),
            Source::Part(part) => fold(source).contains(part),
        }
    }
}

/// A verdict on each text of a dictionary. Those that no game left in the mask has get the default.
fn judge<T: Clone + Default + Send>(
    places: usize,
    columns: &[&Numbers],
    mask: &Mask,
    verdict: impl Fn(u32) -> T + Sync,
) -> Vec<T> {
    let mut is_used = vec![false; places];
    for rank in (0..mask.len()).filter(|&rank| mask[rank] != 0) {
        for column in columns {
            is_used.get_mut(column.get(rank) as usize).into_iter().for_each(|used| *used = true);
        }
    }
    let judged = is_used.par_iter().with_min_len(2048).enumerate();
    judged
        .map(|(place, &is_used)| if is_used { verdict(place as u32) } else { T::default() })
        .collect()
}

impl Facts {
    pub fn new(filters: &Filters) -> Result<Facts> {
        let name = |option, text| parse(option, text, "a name", NameQuery::new);
        let date = |option, text| {
            parse(option, text, "a date such as 1999, 1999-05 or 1999-05-22", whole_date)
        };
        let at_least = |least: Option<u32>| least.map(|least| least..=u32::MAX);
        let ranges = [
            (Column::RedRating, at_least(filters.min_elo)),
            (Column::BlackRating, at_least(filters.min_elo)),
            (Column::Plies, at_least(filters.min_plies)),
            (Column::Plies, filters.max_plies.map(|most| 0..=most)),
            (
                Column::Opening,
                parse(
                    "opening",
                    &filters.opening,
                    "a code, prefix or range such as B20, C or B20-B99",
                    openings,
                )?,
            ),
        ];
        let texts = [
            (Column::Event, Dictionary::Events, &filters.event),
            (Column::Site, Dictionary::Sites, &filters.site),
        ];
        let tag = |text: &String| {
            let (name, part) = text
                .split_once('=')
                .ok_or_else(|| Error::Usage(format!("--tag: `{text}` is not NAME=TEXT")))?;
            Ok((name.trim().to_owned(), fold(part)))
        };
        let mut ids = filters.id.clone();
        ids.sort_unstable();
        Ok(Facts {
            names: [
                name("player", &filters.player)?,
                name("opponent", &filters.opponent)?,
                name("red", &filters.red)?,
                name("black", &filters.black)?,
            ],
            texts: texts
                .into_iter()
                .filter_map(|(column, texts, part)| Some((column, texts, fold(part.as_ref()?))))
                .collect(),
            ranges: ranges
                .into_iter()
                .filter_map(|(column, range)| Some((column, range?)))
                .collect(),
            dates: [date("from", &filters.from)?, date("to", &filters.to)?],
            result: parse("result", &filters.result, "1-0, 0-1, 1/2-1/2 or *", result)?,
            intact: filters.intact,
            ids,
            source: filters.source.as_deref().map(Source::new),
            tags: filters.tag.iter().map(tag).collect::<Result<_>>()?,
            comment: filters.comment.as_deref().map(fold),
        })
    }

    /// Applies the filters that a segment's columns answer.
    pub fn narrow(&self, segment: &Segment<'_>, games: &[Game], mask: &mut Mask) -> Result<()> {
        fn keep(
            segment: &Segment<'_>,
            column: Column,
            mask: &mut Mask,
            fits: impl Fn(u32) -> bool,
        ) -> Result<()> {
            let numbers = segment.column(column)?;
            mask.iter_mut()
                .enumerate()
                .for_each(|(rank, sides)| *sides *= u8::from(fits(numbers.get(rank))));
            Ok(())
        }
        if self.result.is_some() || self.intact || segment.games_of(games) < segment.games() {
            let fits = |flags: Flags| {
                games.contains(&flags.game())
                    && self.result.is_none_or(|result| result == flags.result())
                    && !(self.intact && flags.is_damaged())
            };
            let fitting: [bool; 16] = std::array::from_fn(|flags| fits(Flags(flags as u32)));
            keep(segment, Column::Flags, mask, |flags| fitting[flags as usize % 16])?;
        }
        for (column, range) in &self.ranges {
            keep(segment, *column, mask, |number| range.contains(&number))?;
        }
        if let [from, to] = self.dates
            && self.dates != [None; 2]
        {
            let fits = |date: Date| {
                from.is_none_or(|from| !date.is_before(from))
                    && to.is_none_or(|to| !to.is_before(date))
            };
            keep(segment, Column::Date, mask, |number| {
                Date::from_number(number).is_some_and(fits)
            })?;
        }
        if !self.ids.is_empty() {
            let first = segment.extent.first.0;
            keep(segment, Column::Id, mask, |offset| {
                self.ids.binary_search(&first.wrapping_add(offset)).is_ok()
            })?;
        }
        for (column, dictionary, part) in &self.texts {
            let (texts, finder) = (segment.texts(*dictionary)?, memchr::memmem::Finder::new(part));
            let fits = |place| finder.find(fold(texts.get(place)).as_bytes()).is_some();
            let fitting = judge(texts.places(), &[segment.column(*column)?], mask, fits);
            keep(segment, *column, mask, |place| fitting.get(place as usize) == Some(&true))?;
        }
        Ok(())
    }

    /// Applies the filters on names. Returns, for each name of the segment, whether one found it.
    pub fn narrow_by_names(&self, segment: &Segment<'_>, mask: &mut Mask) -> Result<Vec<bool>> {
        const PLAYER: u8 = 1;
        const OPPONENT: u8 = 2;
        const RED: u8 = 4;
        const BLACK: u8 = 8;
        if self.names.iter().all(Option::is_none) {
            return Ok(Vec::new());
        }
        let roles_of = |text: &str| -> u8 {
            (0..)
                .zip(&self.names)
                .map(|(bit, name)| {
                    u8::from(name.as_ref().is_none_or(|name| name.finds(text))) << bit
                })
                .sum()
        };
        let (reds, blacks) = (segment.column(Column::Red)?, segment.column(Column::Black)?);
        let (texts, unasked) = (segment.texts(Dictionary::Players)?, roles_of(""));
        let roles =
            judge(texts.places(), &[reds, blacks], mask, |place| roles_of(texts.get(place)));
        // With no `--player`, a name given for one side is the player whose opponent is meant.
        let only = match &self.names {
            [None, _, Some(_), None] => AS_RED,
            [None, _, None, Some(_)] => AS_BLACK,
            _ => AS_RED | AS_BLACK,
        };
        for (rank, sides) in mask.iter_mut().enumerate().filter(|(_, sides)| **sides != 0) {
            let [red, black] = [reds, blacks]
                .map(|names| roles.get(names.get(rank) as usize).copied().unwrap_or(0));
            let plays = |own: u8, other: u8, side: u8| {
                if own & PLAYER != 0 && other & OPPONENT != 0 { side } else { 0 }
            };
            let seats = if red & RED != 0 && black & BLACK != 0 { only } else { 0 };
            *sides &= seats & (plays(red, black, AS_RED) | plays(black, red, AS_BLACK));
        }
        Ok(roles.into_iter().map(|roles| roles & !unasked != 0).collect())
    }

    pub fn has_player(&self) -> bool {
        self.names[0].is_some()
    }

    /// Whether some filter can be answered only by reading the record.
    pub fn needs_records(&self) -> bool {
        self.source.is_some() || self.comment.is_some() || !self.tags.is_empty()
    }

    pub fn fits_record(&self, game: &StoredGame<'_>) -> Result<bool> {
        if let Some(source) = &self.source
            && !source.fits(&game.source()?)
        {
            return Ok(false);
        }
        if let Some(part) = &self.comment {
            let mut tree = Tree::default();
            game.load_tree(&mut tree, Detail::Everything)?;
            if !tree.comments().any(|comment| fold(comment).contains(part)) {
                return Ok(false);
            }
        }
        let tags = if self.tags.is_empty() { Default::default() } else { game.tags()? };
        let has = |(name, part): &(String, String)| {
            tags.iter().any(|tag| tag.0.eq_ignore_ascii_case(name) && fold(tag.1).contains(part))
        };
        Ok(self.tags.iter().all(has))
    }
}
