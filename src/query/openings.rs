//! Games and scores by opening, from the index alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::plan::Plan;
use super::select::{self, SegmentMatches, select};
use super::tally::Tally;
use crate::error::Result;
use crate::filters::Filters;
use crate::index::{Column, Flags};
use crate::opening::{Code, Opening};
use crate::rules::{Game, Side};
use crate::store::Database;
use crate::words::Language;

/// What one row of a repertoire stands for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Grouping {
    /// A family, such as 顺炮局 or the Sicilian Defense.
    #[default]
    Family,
    /// An ECCO or ECO code.
    Code,
    /// A named variation. In chess, several share a code.
    Name,
}

/// The openings of some games.
#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    /// The most played first. With a subject, those with Red come before those with Black.
    pub rows: Vec<OpeningRow>,
    /// The games that have no opening, as they have a set-up start or no moves.
    pub unnamed: u64,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
    /// The player whose scores these are. Without one, they are Red's or White's.
    pub subject: Option<String>,
}

/// The games of one family, code or variation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OpeningRow {
    /// Xiangqi or chess.
    pub game: Game,
    /// The subject's side.
    pub side: Option<Side>,
    /// The lowest code among the games.
    pub code: Code,
    /// The highest.
    pub last_code: Code,
    /// The name: in Chinese for xiangqi, in English for chess.
    pub name: &'static str,
    /// The name in English.
    pub english_name: &'static str,
    /// The results.
    #[serde(flatten)]
    pub tally: Tally,
}

impl OpeningRow {
    /// The name for a reader of this language.
    pub fn name_in(&self, language: Language) -> String {
        crate::opening::name_in(language, self.name, self.english_name)
    }

    /// `B20`, or `B20-B99`, as the filter on openings takes it.
    pub fn codes(&self) -> String {
        if self.code == self.last_code {
            self.code.to_string()
        } else {
            format!("{}-{}", self.code, self.last_code)
        }
    }
}

/// What the games of one tally in a [`OpeningCounts`] have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct OpeningClass {
    pub opening: Option<Opening>,
    /// The subject's.
    pub side: Option<Side>,
    /// 0 if it is unknown.
    pub year: u16,
}

/// The games that match, by opening, side and year.
pub(crate) struct OpeningCounts {
    pub tallies: Vec<(OpeningClass, Tally)>,
    pub names: Vec<String>,
    subject: Option<String>,
}

fn count(selection: &SegmentMatches<'_>) -> Result<HashMap<OpeningClass, Tally>> {
    let segment = selection.segment();
    let played = selection.played(&segment)?;
    let (flags, openings) = (segment.column(Column::Flags)?, segment.column(Column::Opening)?);
    let mut tallies: HashMap<OpeningClass, Tally> = HashMap::default();
    for (rank, _) in selection.matches() {
        let game = played(rank);
        let opening =
            Opening::from_number(Flags(flags.get(rank)).game(), openings.get(rank) as u16);
        let class = OpeningClass { opening, side: game.subject, year: game.year };
        tallies.entry(class).or_default().add(game, game.subject.unwrap_or(Side::Red));
    }
    Ok(tallies)
}

impl OpeningCounts {
    /// The tallies of the classes that are wanted, together.
    pub fn total(&self, is_wanted: impl Fn(&OpeningClass) -> bool) -> Tally {
        let mut total = Tally::default();
        for (_, tally) in self.tallies.iter().filter(|(class, _)| is_wanted(class)) {
            total += *tally;
        }
        total
    }

    pub fn rows(
        &self,
        grouping: Grouping,
        is_wanted: impl Fn(&OpeningClass) -> bool,
    ) -> Vec<OpeningRow> {
        let mut rows: BTreeMap<_, OpeningRow> = BTreeMap::new();
        for (class, tally) in self.tallies.iter().filter(|(class, _)| is_wanted(class)) {
            let Some(opening) = class.opening else { continue };
            let (game, code, side) = (opening.game(), opening.code(), class.side);
            let general = Opening::of_code(game, code).unwrap_or(opening);
            let (own_code, name, english_name) = match grouping {
                Grouping::Family => (None, opening.family(), opening.english_family()),
                Grouping::Code => (Some(code), general.name(), general.english_name()),
                Grouping::Name => (Some(code), opening.name(), opening.english_name()),
            };
            let key = (side.map(|side| side as u8), game, own_code, name);
            let row = rows.entry(key).or_insert_with(|| {
                let tally = Tally::default();
                OpeningRow { game, side, code, last_code: code, name, english_name, tally }
            });
            (row.code, row.last_code) = (row.code.min(code), row.last_code.max(code));
            row.tally += *tally;
        }
        let mut rows: Vec<OpeningRow> = rows.into_values().collect();
        rows.sort_by_key(|row| (row.side.map_or(2, |side| side as u8), Reverse(row.tally.games())));
        rows
    }
}

impl Database {
    pub(crate) fn census(&self, filters: &Filters) -> Result<OpeningCounts> {
        self.read(|snapshot| {
            let plan = Plan::new(filters, &snapshot)?;
            let selections = select(&snapshot, &plan)?;
            let add = |mut all: HashMap<OpeningClass, Tally>,
                       more: HashMap<OpeningClass, Tally>| {
                more.into_iter().for_each(|(class, tally)| *all.entry(class).or_default() += tally);
                Ok(all)
            };
            let tallies = selections.par_iter().map(count).try_reduce_with(add).transpose()?;
            Ok(OpeningCounts {
                tallies: tallies.into_iter().flatten().collect(),
                names: select::names(&plan, &selections)?,
                subject: plan.subject(),
            })
        })
    }

    /// Games and scores by opening, each game once.
    pub fn openings(&self, filters: &Filters, grouping: Grouping) -> Result<Repertoire> {
        let census = self.census(&Filters { unique: true, ..filters.clone() })?;
        Ok(Repertoire {
            rows: census.rows(grouping, |_| true),
            unnamed: census.total(|class| class.opening.is_none()).games(),
            names: census.names,
            subject: census.subject,
        })
    }
}
