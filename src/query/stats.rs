//! What the database holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::overview::Overview;
use super::{problems, top_players};
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags, OverviewKind, Segment};
use crate::rules::Game;
use crate::store::{Database, Snapshot};

/// Counts of records, except where a field says otherwise. Old versions are left out.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// What a segment adds to the [`Stats`].
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Counts {
    by_game: [u64; 2],
    copies: u64,
    damaged: u64,
    plies: u64,
    /// Year 0 is none.
    by_year: Vec<(u32, u64)>,
    by_file_type: Vec<(String, u64)>,
}

impl Overview for Counts {
    const KIND: OverviewKind = OverviewKind::Counts;

    fn of(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<Counts> {
        let column = |column| segment.column(column);
        let (flags, dates, file_types) =
            (column(Column::Flags)?, column(Column::Date)?, column(Column::FileType)?);
        let names = segment.texts(Dictionary::FileTypes)?;
        let (mut by_year, mut by_file_type) = (vec![0; 10_000], vec![0; names.places()]);
        let mut counts = Counts {
            copies: segment.copies()?.iter().filter(|copy| copy.standing > 0).count() as u64,
            plies: segment.extent.positions.saturating_sub(segment.extent.games).into(),
            ..Counts::default()
        };
        for rank in 0..segment.games() {
            let flags = Flags(flags.get(rank));
            if flags.has(Flags::OLD_VERSION) {
                let tree = snapshot.entry(segment.ids()?(rank))?.record.into_parts().tree;
                counts.plies -= tree.main_line().len() as u64 + u64::from(tree.variation_plies());
                continue;
            }
            counts.damaged += u64::from(flags.has(Flags::DAMAGED));
            counts.by_game[flags.game() as usize] += 1;
            by_year[dates.get(rank) as usize / 10_000 % 10_000] += 1;
            *by_file_type
                .get_mut(file_types.get(rank) as usize)
                .ok_or_else(|| segment.damaged())? += 1;
        }
        let used = |counts: Vec<u64>| (0..).zip(counts).filter(|&(_, games)| games > 0);
        counts.by_year = used(by_year).collect();
        counts.by_file_type =
            used(by_file_type).map(|(place, games)| (names.get(place).to_owned(), games)).collect();
        Ok(counts)
    }
}

impl Database {
    /// Counts what the database holds.
    pub fn stats(&self) -> Result<Stats> {
        self.read(|snapshot| {
            Ok(Stats {
                bytes: self.size(),
                players: top_players::load(&snapshot)?,
                ..count(&snapshot)?
            })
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
    stats.problems += problems::disputed(snapshot)?.len() as u64;
    for counts in Counts::all(snapshot)? {
        stats.copies += counts.copies;
        stats.damaged += counts.damaged;
        stats.plies += counts.plies;
        for (game, games) in
            Game::ALL.into_iter().zip(counts.by_game).filter(|&(_, games)| games > 0)
        {
            stats.games += games;
            *stats.by_game.entry(game.name()).or_default() += games;
        }
        for (year, games) in counts.by_year {
            *stats.by_year.entry(year).or_default() += games;
        }
        for (file_type, games) in counts.by_file_type {
            let (format, encoding) = file_type.split_once(' ').unwrap_or_default();
            *stats.by_format.entry(format.to_owned()).or_default() += games;
            *stats.by_encoding.entry(encoding.to_owned()).or_default() += games;
        }
    }
    stats.undated = stats.by_year.remove(&0).unwrap_or(0);
    Ok(stats)
}
