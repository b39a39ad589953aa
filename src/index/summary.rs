//! What the index keeps of one record, beside its positions.

use xxhash_rust::xxh3::xxh3_64;

use super::copies::LineHashes;
use super::{Column, Flags};
use crate::opening::Opening;
use crate::record::consensus::Edited;
use crate::record::{FactOrigin, Facts, Record, Speed};

/// A set-up with more pieces than this may be a handicap or a Chess960 start, which many games share.
const MAX_COMPOSED_PIECES: usize = 26;

/// Room for the usual format and encoding.
const FILE_TYPE_BYTES: usize = 16;

/// One game's values for a segment's columns.
#[derive(Clone, Debug)]
pub struct Summary {
    /// By column. For a column of texts, where its text ends in `texts`.
    numbers: [u32; Column::COUNT],
    texts: String,
    pub(super) hashes: LineHashes,
}

impl Summary {
    pub fn of(record: &Record, facts: &Facts<'_>, edited: Edited) -> Summary {
        let (tags, tree, start) = (&record.tags, &record.tree, &record.start);
        let is_set_up = !start.is_usual();
        let flags = Flags::new(facts.result, record.game())
            .with(Flags::DAMAGED, record.damage.is_some())
            .with(Flags::SET_UP, is_set_up)
            .with(Flags::COMPOSED, is_set_up && start.board.pieces().count() <= MAX_COMPOSED_PIECES)
            .with(Flags::UNTITLED, facts.origins.title == FactOrigin::FileName);
        let hashes = LineHashes::of(record, flags);

        let mut numbers = [0; Column::COUNT];
        let mut set = |column: Column, number: u32| numbers[column as usize] = number;
        set(Column::Flags, flags.0);
        set(Column::Plies, tree.main_line().len() as u32);
        set(Column::Date, facts.date.map_or(0, |date| date.number()));
        set(Column::RedRating, facts.ratings[0].map_or(0, u32::from));
        set(Column::BlackRating, facts.ratings[1].map_or(0, u32::from));
        set(
            Column::Opening,
            Opening::of_record(record).map_or(0, |opening| opening.number().into()),
        );
        set(
            Column::Speed,
            tags.get("TimeControl")
                .and_then(Speed::of_time_control)
                .map_or(0, |speed| speed as u32),
        );
        set(Column::Edited, edited.0.into());
        set(Column::NotesSize, tree.notes().len() as u32);
        set(
            Column::NotesHash,
            if tree.notes().is_empty() { 0 } else { xxh3_64(tree.notes()) as u32 | 1 },
        );
        set(Column::Line, hashes.whole as u32);
        set(Column::Stem, hashes.stem);

        let [red, black] = facts.players;
        let values =
            [red, black, facts.event, facts.title, facts.site].map(Option::unwrap_or_default);
        let mut texts = String::with_capacity(
            values.iter().map(|text| text.len()).sum::<usize>() + FILE_TYPE_BYTES,
        );
        for (column, text) in Column::TEXTS.into_iter().zip(values) {
            texts.push_str(text);
            set(column, texts.len() as u32);
        }
        set(Column::FileType, texts.len() as u32);
        Summary { numbers, texts, hashes }
    }

    /// Adds what only the store knows of a record.
    pub fn set_origin(&mut self, format: &str, encoding: &str, is_old_version: bool) {
        self.texts.extend([format, " ", encoding]);
        self.numbers[Column::FileType as usize] = self.texts.len() as u32;
        let flags = Flags(self.number(Column::Flags)).with(Flags::OLD_VERSION, is_old_version);
        self.numbers[Column::Flags as usize] = flags.0;
    }

    pub fn number(&self, column: Column) -> u32 {
        self.numbers[column as usize]
    }

    /// The text of one of [`Column::TEXTS`].
    pub fn text(&self, column: Column) -> &str {
        let start = if column == Column::TEXTS[0] { 0 } else { self.numbers[column as usize - 1] };
        &self.texts[start as usize..self.number(column) as usize]
    }
}
