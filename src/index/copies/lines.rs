//! Reads main lines from the records, for the few questions that their hashes cannot answer.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::LineHashes;
use super::rows::RecordRow;
use crate::error::Result;
use crate::index::Storage;
use crate::record::copies::overlap::MainLine;
use crate::rules::{Move, Setup};

/// Copies mostly have the same line, so each different one is read once.
pub(super) struct LineCache<'a> {
    storage: &'a dyn Storage,
    read: HashMap<LineHashes, (Setup, Vec<Move>)>,
}

impl<'a> LineCache<'a> {
    pub fn new(storage: &'a dyn Storage) -> LineCache<'a> {
        LineCache { storage, read: HashMap::default() }
    }

    pub fn of(&mut self, records: [RecordRow<'_>; 2]) -> Result<[MainLine<'_>; 2]> {
        for record in records {
            if let Entry::Vacant(place) = self.read.entry(record.line()) {
                place.insert(self.storage.main_line(record.id())?);
            }
        }
        Ok(records
            .map(|record| &self.read[&record.line()])
            .map(|(start, moves)| (start, &moves[..])))
    }
}
