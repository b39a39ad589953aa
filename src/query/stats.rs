//! What the database holds.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Serialize;

use super::plan::Plan;
use super::select::select;
use super::{Filters, problems};
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags};
use crate::record::Name;
use crate::store::Database;

const LEADING_PLAYERS: usize = 10;

/// Counts of records, except where a field says otherwise.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    pub games: u64,
    /// Records that repeat another.
    pub copies: u64,
    pub damaged: u64,
    /// Main lines and variations together.
    pub plies: u64,
    pub files: u64,
    pub problems: u64,
    pub skipped: u64,
    pub bytes: u64,
    pub by_game: BTreeMap<&'static str, u64>,
    pub by_format: BTreeMap<String, u64>,
    pub by_encoding: BTreeMap<String, u64>,
    pub by_year: BTreeMap<u32, u64>,
    pub undated: u64,
    /// The players with the most games, copies aside.
    pub players: Vec<(String, u64)>,
}

impl Database {
    pub fn stats(&self) -> Result<Stats> {
        let snapshot = self.snapshot()?;
        let mut stats = Stats {
            bytes: self.size(),
            files: snapshot.source_count()?.into(),
            ..Stats::default()
        };
        for ((format, encoding), count) in snapshot.file_type_counts()? {
            *stats.by_format.entry(format).or_default() += count;
            *stats.by_encoding.entry(encoding).or_default() += count;
        }
        (stats.problems, stats.skipped) = snapshot.finding_counts()?;
        stats.problems += problems::disagreements(&snapshot)?.len() as u64;

        let mut players: HashMap<Name, (String, u64)> = HashMap::default();
        for selection in
            select(&snapshot, &Plan::new(&Filters { unique: true, ..Filters::default() })?)?
        {
            let segment = &selection.segment;
            let (flags, dates) = (segment.column(Column::Flags)?, segment.column(Column::Date)?);
            stats.games += segment.games() as u64;
            stats.copies += (segment.games() - selection.count()) as u64;
            stats.plies += u64::from(segment.extent.positions.saturating_sub(segment.extent.games));
            for rank in 0..segment.games() {
                let flags = Flags(flags.get(rank));
                stats.damaged += u64::from(flags.is_damaged());
                *stats.by_game.entry(flags.game().name()).or_default() += 1;
                *stats.by_year.entry(dates.get(rank) / 10_000).or_default() += 1;
            }
            let mut games: BTreeMap<u32, u64> = BTreeMap::new();
            for column in [segment.column(Column::Red)?, segment.column(Column::Black)?] {
                selection
                    .matches()
                    .for_each(|(rank, _)| *games.entry(column.get(rank)).or_default() += 1);
            }
            for (place, count) in games {
                let written = Name::without_team(segment.texts(Dictionary::Players)?.get(place));
                players.entry(Name::new(written)).or_insert_with(|| (written.to_owned(), 0)).1 +=
                    count;
            }
        }
        stats.undated = stats.by_year.remove(&0).unwrap_or(0);
        stats.players = players
            .into_iter()
            .filter(|(name, _)| !name.is_unknown())
            .map(|(_, player)| player)
            .collect();
        stats.players.sort_unstable_by(|one, other| (other.1, &one.0).cmp(&(one.1, &other.0)));
        stats.players.truncate(LEADING_PLAYERS);
        Ok(stats)
    }
}
