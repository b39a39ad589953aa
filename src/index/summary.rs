//! What the index keeps of one record, beside its positions.

use bytes::Bytes;

use super::column::FIDE_ID_MARK;
use super::copies::LineHashes;
use super::trace::ARENA;
use super::{Column, Flags};
use crate::arena;
use crate::opening::Opening;
use crate::record::copies::{Details, GameLink, Round, StartKind};
use crate::record::name::Spelling;
use crate::record::{FactOrigin, FactSet, Facts, Record, Speed, Tags};

/// What only the store knows of a record.
#[derive(Clone, Copy, Debug, Default)]
pub struct StoredStatus<'a> {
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

/// A column's number for a game, if its facts and tags decide it without the moves.
#[inline(always)]
pub fn fact_number(column: Column, facts: &Facts<'_>, tags: &Tags) -> Option<u32> {
    let number = match column {
        Column::Date => facts.date.map(|date| date.number()),
        Column::RedRating => facts.ratings[0].map(u32::from),
        Column::BlackRating => facts.ratings[1].map(u32::from),
        Column::Speed => Speed::of_tags(tags).map(|speed| speed as u32),
        Column::Round => tags.known("Round").map(|round| Round::parse(round).0),
        Column::GameLink => GameLink::text_in(tags).and_then(GameLink::parse).map(|link| link.0),
        _ => return None,
    };
    Some(number.unwrap_or(0))
}

impl Summary {
    pub fn of(
        record: &Record,
        facts: &Facts<'_>,
        edited: FactSet,
        from: StoredStatus<'_>,
    ) -> Summary {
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
        for column in [
            Column::Date,
            Column::RedRating,
            Column::BlackRating,
            Column::Speed,
            Column::Round,
            Column::GameLink,
        ] {
            set(column, fact_number(column, facts, tags).unwrap_or(0));
        }
        set(
            Column::Opening,
            Opening::of_record(record).map_or(0, |opening| opening.number().into()),
        );
        set(Column::Edited, edited.0.into());
        set(Column::NotesSize, tree.notes().len() as u32);
        set(Column::NotesHash, Details::notes_hash(tree));
        hashes.columns().into_iter().for_each(|(column, number)| set(column, number));

        let write = |texts: &mut Vec<u8>| {
            for (column, Spelling { text, fide_id }) in
                Column::PLAYERS.into_iter().zip(facts.spellings())
            {
                texts.extend_from_slice(text.as_bytes());
                // An id that was given for one name says nothing of another that a user has put there.
                if fide_id != 0
                    && !text.is_empty()
                    && !column.fact().is_some_and(|fact| edited.has(fact))
                {
                    texts.push(FIDE_ID_MARK);
                    texts.extend_from_slice(itoa::Buffer::new().format(fide_id).as_bytes());
                }
                set(column, texts.len() as u32);
            }
            for (column, text) in [(Column::Event, facts.event), (Column::Title, facts.title)] {
                texts.extend_from_slice(text.unwrap_or_default().as_bytes());
                set(column, texts.len() as u32);
            }
            for text in tags.other_events() {
                texts.extend(text.bytes().chain([b'\n']));
            }
            set(Column::OtherEvents, texts.len() as u32);
            texts.extend_from_slice(facts.site.unwrap_or_default().as_bytes());
            set(Column::Site, texts.len() as u32);
            for text in [from.format, " ", from.encoding] {
                texts.extend_from_slice(text.as_bytes());
            }
            set(Column::FileType, texts.len() as u32);
            tags.pack(texts);
        };
        let texts = ARENA.with(|arena| arena.keep(write));
        Summary { numbers, texts, hashes }
    }

    /// For a record to which a user has added notes.
    pub fn set_notes_size(&mut self, bytes: u32) {
        self.numbers[Column::NotesSize as usize] = bytes;
    }

    pub fn number(&self, column: Column) -> u32 {
        self.numbers[column as usize]
    }

    /// The text of one of [`Column::TEXTS`].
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
