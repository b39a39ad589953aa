//! What the index keeps of one record, beside its positions.

use bytes::Bytes;

use super::copies::LineHashes;
use super::trace::ARENA;
use super::{Column, Flags};
use crate::arena;
use crate::opening::Opening;
use crate::record::consensus::Edited;
use crate::record::copies::{Details, StartKind};
use crate::record::{FactOrigin, Facts, Record, Speed, Tags};

/// What only the store knows of a record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Provenance<'a> {
    pub format: &'a str,
    pub encoding: &'a str,
    pub is_old_version: bool,
}

/// One game's values for a segment's columns.
#[derive(Clone, Debug)]
pub struct Summary {
    /// By column. For a column of texts, where its text ends in `texts`.
    numbers: [u32; Column::COUNT],
    /// Those texts, then the tags.
    texts: Bytes,
    pub(super) hashes: LineHashes,
}

impl Summary {
    pub fn of(record: &Record, facts: &Facts<'_>, edited: Edited, from: Provenance<'_>) -> Summary {
        let (tags, tree, start) = (&record.tags, &record.tree, &record.start);
        let is_set_up = !start.is_usual();
        let flags = Flags::new(facts.result, record.game())
            .with(Flags::DAMAGED, record.damage.is_some())
            .with(Flags::OLD_VERSION, from.is_old_version)
            .with(Flags::SET_UP, is_set_up)
            .with(Flags::COMPOSED, StartKind::of(start) == StartKind::Composed)
            .with(Flags::UNTITLED, facts.origins.title == FactOrigin::FileName);
        let hashes = LineHashes::of(start, tree.main_line());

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
        set(Column::NotesHash, Details::notes_hash(tree));
        set(Column::Line, hashes.whole as u32);
        set(Column::Stem, hashes.stem);

        let [red, black] = facts.players;
        let values =
            [red, black, facts.event, facts.title, facts.site].map(Option::unwrap_or_default);
        let write = |texts: &mut Vec<u8>| {
            for (column, text) in Column::TEXTS.into_iter().zip(values) {
                texts.extend_from_slice(text.as_bytes());
                set(column, texts.len() as u32);
            }
            for text in [from.format, " ", from.encoding] {
                texts.extend_from_slice(text.as_bytes());
            }
            set(Column::FileType, texts.len() as u32);
            tags.pack(texts);
        };
        let texts = ARENA.with(|arena| arena.keep(write));
        Summary { numbers, texts, hashes }
    }

    pub fn number(&self, column: Column) -> u32 {
        self.numbers[column as usize]
    }

    /// The text of one of [`Column::TEXTS`].
    pub fn text(&self, column: Column) -> &str {
        str::from_utf8(self.bytes(column)).unwrap_or_default()
    }

    pub(super) fn bytes(&self, column: Column) -> &[u8] {
        let start = if column == Column::TEXTS[0] { 0 } else { self.numbers[column as usize - 1] };
        &self.texts[start as usize..self.number(column) as usize]
    }

    /// The name and the value of each tag.
    pub(super) fn tags(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        Tags::unpack(&self.texts[self.number(Column::FileType) as usize..])
    }

    pub(super) fn detach(&mut self) {
        arena::detach(&mut self.texts);
    }
}
