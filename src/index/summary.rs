//! What the index keeps of one record's tags.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Column, Flags};
use crate::record::Record;
use crate::rules::Side;

/// One game's values for a segment's columns.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) numbers: [u32; Column::OWN],
    /// The texts of [`Column::TEXTS`], joined, and where each ends.
    joined: String,
    ends: [u32; 4],
}

impl Summary {
    pub fn of(record: &Record) -> Summary {
        let (tags, tree) = (&record.tags, &record.tree);
        let mut line = record.key();
        // Records without moves are copies only if their comments are equal too.
        if tree.main_line().is_empty() {
            line = tree
                .comments()
                .fold(line, |hash, comment| xxh3_64_with_seed(comment.as_bytes(), hash));
        }
        let numbers = [
            Flags::new(record.result, record.game(), record.damage.is_some()).0,
            tree.main_line().len() as u32,
            tags.date().map_or(0, |date| date.number()),
            tags.rating(Side::Red).map_or(0, u32::from),
            tags.rating(Side::Black).map_or(0, u32::from),
            tags.opening().map_or(0, |opening| u32::from(opening.0) + 1),
            tree.notes().len() as u32,
            line as u32,
            (line >> 32) as u32,
        ];
        let texts = [
            tags.player(Side::Red),
            tags.player(Side::Black),
            tags.known("Event"),
            tags.known("Site"),
        ];
        let texts = texts.map(Option::unwrap_or_default);
        let mut end = 0;
        let ends = texts.map(|text| {
            end += text.len() as u32;
            end
        });
        Summary { numbers, joined: texts.concat(), ends }
    }

    pub(super) fn text(&self, nth: usize) -> &str {
        let start = nth.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start as usize..self.ends[nth] as usize]
    }
}
