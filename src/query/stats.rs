//! What the database holds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::filters::Filters;
use super::people::People;
use super::plan::Plan;
use super::problems;
use super::select::select;
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags};
use crate::store::{Database, Snapshot};

const LEADING_PLAYERS: usize = 10;

/// Counts of records, except where a field says otherwise. Old versions are left out.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    /// All records.
    pub games: u64,
    /// Those that repeat another.
    pub copies: u64,
    /// Those that could be read only in part.
    pub damaged: u64,
    /// The plies of main lines and variations together.
    pub plies: u64,
    /// The files that have been read.
    pub files: u64,
    /// The problems that are listed.
    pub problems: u64,
    /// The files that hold no games.
    pub skipped: u64,
    /// The size of the database.
    pub bytes: u64,
    /// Xiangqi and chess.
    pub by_game: BTreeMap<&'static str, u64>,
    /// By the format of their files.
    pub by_format: BTreeMap<String, u64>,
    /// By the encoding of their files.
    pub by_encoding: BTreeMap<String, u64>,
    /// By the year in which they were played.
    pub by_year: BTreeMap<u32, u64>,
    /// Those with no year.
    pub undated: u64,
    /// The people with the most games, copies aside.
    pub players: Vec<(String, u64)>,
}

impl Database {
    /// Counts what the database holds.
    pub fn stats(&self) -> Result<Stats> {
        self.read(|snapshot| {
            let (stats, people) = rayon::join(|| count(&snapshot), || People::load(&snapshot));
            let people = people?;
            let players = people
                .list(None)
                .into_iter()
                .take(LEADING_PLAYERS)
                .map(|player| (player.name.clone(), player.games));
            Ok(Stats { bytes: self.size(), players: players.collect(), ..stats? })
        })
    }
}

fn count(snapshot: &Snapshot) -> Result<Stats> {
    let mut stats = Stats {
        files: snapshot.source_count()?.into(),
        skipped: snapshot.skipped_count()?.into(),
        ..Stats::default()
    };
    stats.problems = snapshot.problem_counts()?.iter().map(|&(_, count)| u64::from(count)).sum();
    stats.problems += problems::disagreements(snapshot)?.len() as u64;
    for selection in select(snapshot, &Plan::new(&Filters::default(), snapshot)?)? {
        let segment = &selection.segment;
        let (flags, dates, file_types) = (
            segment.column(Column::Flags)?,
            segment.column(Column::Date)?,
            segment.column(Column::FileType)?,
        );
        let names = segment.texts(Dictionary::FileTypes)?;
        let (mut by_game, mut by_year, mut by_file_type) =
            ([0; 2], vec![0; 10_000], vec![0; names.places()]);
        for (rank, _) in selection.matches() {
            let flags = Flags(flags.get(rank));
            stats.damaged += u64::from(flags.has(Flags::DAMAGED));
            by_game[flags.game() as usize] += 1;
            by_year[dates.get(rank) as usize / 10_000 % 10_000] += 1;
            *by_file_type
                .get_mut(file_types.get(rank) as usize)
                .ok_or_else(|| segment.damaged())? += 1;
        }
        stats.games += selection.count() as u64;
        stats.copies += selection.copies()?.iter().filter(|copy| copy.standing > 0).count() as u64;
        stats.plies += u64::from(segment.extent.positions.saturating_sub(segment.extent.games));
        for (game, games) in
            crate::rules::Game::ALL.into_iter().zip(by_game).filter(|&(_, games)| games > 0)
        {
            *stats.by_game.entry(game.name()).or_default() += games;
        }
        for (year, games) in (0..).zip(by_year).filter(|&(_, games)| games > 0) {
            *stats.by_year.entry(year).or_default() += games;
        }
        for (place, games) in (0..).zip(by_file_type).filter(|&(_, games)| games > 0) {
            let (format, encoding) = names.get(place).split_once(' ').unwrap_or_default();
            *stats.by_format.entry(format.to_owned()).or_default() += games;
            *stats.by_encoding.entry(encoding.to_owned()).or_default() += games;
        }
    }
    for (id, ..) in snapshot.old_versions()? {
        let record = snapshot.entry(id)?.record;
        stats.plies -=
            record.tree.main_line().len() as u64 + u64::from(record.tree.variation_plies());
    }
    stats.undated = stats.by_year.remove(&0).unwrap_or(0);
    Ok(stats)
}
