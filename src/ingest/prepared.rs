//! A record with its row and its entry in the index already worked out. That needs no other record,
//! so the reading threads do it in parallel.

use super::reindex;
use crate::index::{IndexedGame, StoredStatus};
use crate::record::{GameId, Record, Tags};
use crate::rules::Move;
use crate::source::RecordOrigin;
use crate::store::Row;

pub(super) struct Prepared {
    pub row: Row,
    pub indexed: IndexedGame,
    pub is_damaged: bool,
    /// No filter of its file leaves it out.
    pub is_wanted: bool,
}

impl Prepared {
    pub fn new(
        record: Record,
        RecordOrigin { input, source, file_type }: RecordOrigin<'_>,
    ) -> Prepared {
        let (format, encoding) = (file_type.format, file_type.encoding);
        let from = StoredStatus { format, encoding, is_old_version: false };
        let (summary, derived) = reindex::derive(&record, &Tags::default(), source, from);
        let prepared = Prepared {
            row: Row::of(&record, derived),
            indexed: IndexedGame::new(GameId(0), &record, summary),
            is_damaged: record.damage.is_some(),
            is_wanted: input.filter.as_ref().is_none_or(|filter| filter.keeps(&record, source)),
        };
        record.recycle();
        prepared
    }

    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.indexed.main_line()
    }

    /// Stops sharing memory with the games read beside it, where most of those are not stored.
    pub fn detach(&mut self) {
        self.row.detach();
        self.indexed.detach();
    }
}
