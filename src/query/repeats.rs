//! What the SQL view `unique_games` needs to know of a segment's copies, as JSON that it can read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::overview::Overview;
use crate::error::Result;
use crate::index::{Column, Flags, OverviewKind, Segment};
use crate::record::{Date, GameId};
use crate::store::Snapshot;

#[derive(Serialize, Deserialize)]
pub(super) struct Repeats {
    /// The records that repeat a better one of their game.
    repeats: Vec<GameId>,
    /// For the best record of a game, the merged facts that differ from its own. An empty one is unknown.
    facts: BTreeMap<u32, BTreeMap<String, String>>,
}

impl Overview for Repeats {
    const KIND: OverviewKind = OverviewKind::Repeats;

    fn of(_: &Snapshot, segment: &Segment<'_>) -> Result<Repeats> {
        let (ids, mut is_repeat) = (segment.ids()?, vec![false; segment.games()]);
        let mut repeats = Vec::new();
        for copy in segment.copies()?.into_iter().filter(|copy| copy.standing > 0) {
            is_repeat[copy.rank()] = true;
            repeats.push(ids(copy.rank()));
        }
        let mut facts: BTreeMap<u32, BTreeMap<String, String>> = BTreeMap::new();
        for (rank, column, number, text) in segment.merged_facts()? {
            let (name, value) = match column {
                _ if is_repeat.get(rank) != Some(&false) => continue,
                Column::Flags => ("result", Flags(number).result().token().to_owned()),
                Column::Date => {
                    ("date", Date::from_number(number).map(Date::to_pgn).unwrap_or_default())
                }
                Column::Red => ("red", text),
                Column::Black => ("black", text),
                Column::Event => ("event", text),
                Column::Title => ("title", text),
                Column::Site => ("site", text),
                _ => continue,
            };
            facts.entry(ids(rank).0).or_default().insert(name.to_owned(), value);
        }
        Ok(Repeats { repeats, facts })
    }
}
