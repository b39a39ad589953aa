//! What the columns say of the records that are being grouped.

use std::cmp::Reverse;
use std::ops::Range;

use strum::VariantArray;

use super::{CopyKeys, LineHashes, RecordAddress};
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags, Segment};
use crate::record::consensus::CopyFacts;
use crate::record::copies::{Details, Evidence, GameLink, Round, StartKind};
use crate::record::name::{Aliases, Name};
use crate::record::{Date, FactOrigin, FactSet, Facts, GameId, Origins};

const TEXTS: [Column; 5] = [Column::Red, Column::Black, Column::Event, Column::Title, Column::Site];

/// Some records of one segment. Each record's values lie together, as they are looked at in no order.
#[derive(Default)]
pub(super) struct SegmentRows {
    segment: u32,
    rows: Vec<RowValues>,
    /// The texts that those records have, each once, and the players among them.
    letters: String,
    texts: Vec<RowText>,
    names: Vec<Name>,
}

struct RowValues {
    /// By column, up to the first column of texts.
    numbers: [u32; Column::Red as usize],
    /// Places in [`SegmentRows::texts`].
    texts: [u32; TEXTS.len()],
    rank: u16,
}

struct RowText {
    letters: Range<u32>,
    /// For a player, the place in [`SegmentRows::names`]. For an event or a title, its hash.
    meaning: u32,
}

/// One record of a [`SegmentRows`].
#[derive(Clone, Copy)]
pub(super) struct RecordRow<'a> {
    all: &'a SegmentRows,
    values: &'a RowValues,
}

impl SegmentRows {
    /// Reads the current records among some ranks. `place` is the segment's among all.
    pub fn read(
        segment: &Segment<'_>,
        place: usize,
        ranks: &[u16],
        aliases: &Aliases,
    ) -> Result<SegmentRows> {
        let mut rows = SegmentRows { segment: place as u32, ..SegmentRows::default() };
        if ranks.is_empty() {
            return Ok(rows);
        }
        let segment = segment.reopened();
        let (flags, ids) = (segment.column(Column::Flags)?, segment.ids()?);
        let is_current = |&&rank: &&u16| !Flags(flags.get(rank.into())).has(Flags::OLD_VERSION);
        let blank = |&rank: &u16| RowValues {
            numbers: Default::default(),
            texts: Default::default(),
            rank,
        };
        rows.rows = ranks.iter().filter(is_current).map(blank).collect();
        let columns = Column::VARIANTS[Column::Flags as usize..Column::Red as usize].iter();
        let columns: Vec<_> =
            columns.map(|&column| segment.column(column)).collect::<Result<_>>()?;
        for RowValues { numbers, rank, .. } in &mut rows.rows {
            numbers[Column::Id as usize] = ids(usize::from(*rank)).0;
            for (number, column) in numbers[Column::Flags as usize..].iter_mut().zip(&columns) {
                *number = column.get(usize::from(*rank));
            }
        }
        for dictionary in [Dictionary::Players, Dictionary::Events, Dictionary::Sites] {
            rows.read_texts(&segment, dictionary, aliases)?;
        }
        Ok(rows)
    }

    fn read_texts(
        &mut self,
        segment: &Segment<'_>,
        dictionary: Dictionary,
        aliases: &Aliases,
    ) -> Result<()> {
        let stored = segment.texts(dictionary)?;
        let mut own_places: Vec<Option<u32>> = vec![None; stored.places()];
        for (at, column) in TEXTS
            .into_iter()
            .enumerate()
            .filter(|(_, column)| column.dictionary() == Some(dictionary))
        {
            let places = segment.column(column)?;
            for row in &mut self.rows {
                let place = places.get(row.rank.into());
                let own_place =
                    own_places.get_mut(place as usize).ok_or_else(|| segment.damaged())?;
                row.texts[at] = *own_place.get_or_insert_with(|| {
                    let (text, start) = (stored.get(place), self.letters.len() as u32);
                    self.letters.push_str(text);
                    let meaning = match dictionary {
                        Dictionary::Players => {
                            self.names.push(aliases.resolve(text));
                            self.names.len() as u32 - 1
                        }
                        Dictionary::Events if !text.is_empty() => Details::text_hash(Some(text)),
                        _ => 0,
                    };
                    self.texts.push(RowText { letters: start..self.letters.len() as u32, meaning });
                    self.texts.len() as u32 - 1
                });
            }
        }
        Ok(())
    }

    pub fn records(&self) -> impl Iterator<Item = RecordRow<'_>> {
        self.rows.iter().map(|values| RecordRow { all: self, values })
    }
}

impl<'a> RecordRow<'a> {
    pub fn number(self, column: Column) -> u32 {
        self.values.numbers[column as usize]
    }

    pub fn id(self) -> GameId {
        GameId(self.number(Column::Id))
    }

    pub fn address(self) -> RecordAddress {
        RecordAddress { segment: self.all.segment, rank: self.values.rank }
    }

    pub fn flags(self) -> Flags {
        Flags(self.number(Column::Flags))
    }

    pub fn line(self) -> LineHashes {
        LineHashes::from_columns(|column| self.number(column))
    }

    pub fn keys(self) -> CopyKeys {
        CopyKeys { stem: self.number(Column::Stem), pairing: self.number(Column::Pairing) }
    }

    /// Sorts the record that best stands for its game first: the whole game before an excerpt, then
    /// the longest, an intact one, and the one with the most notes.
    pub fn standing(self) -> impl Ord {
        let (flags, size) = (self.flags(), |column| Reverse(self.number(column)));
        let is_set_up = flags.start() != StartKind::Usual;
        (
            is_set_up,
            size(Column::Plies),
            flags.has(Flags::DAMAGED),
            size(Column::NotesSize),
            self.id(),
        )
    }

    fn texts(self) -> [&'a RowText; TEXTS.len()] {
        self.values.texts.map(|place| &self.all.texts[place as usize])
    }

    fn names(self) -> [&'a Name; 2] {
        let [red, black, ..] = self.texts();
        [red, black].map(|text| &self.all.names[text.meaning as usize])
    }

    pub fn evidence(self) -> Evidence<'a> {
        let ([_, _, event, title, _], flags) = (self.texts(), self.flags());
        let details = Details {
            plies: self.number(Column::Plies),
            start: flags.start(),
            date: Date::from_number(self.number(Column::Date)),
            result: flags.result(),
            round: Round(self.number(Column::Round)),
            link: GameLink(self.number(Column::GameLink)),
            event: event.meaning,
            title: if title.meaning == 0 { event.meaning } else { title.meaning },
            is_untitled: flags.has(Flags::UNTITLED),
            notes: self.number(Column::NotesHash),
        };
        Evidence { names: self.names(), details }
    }

    pub fn facts(self) -> CopyFacts<'a> {
        let [red, black, event, title, site] = self.texts().map(|RowText { letters, .. }| {
            (!letters.is_empty())
                .then(|| &self.all.letters[letters.start as usize..letters.end as usize])
        });
        let is_untitled = self.flags().has(Flags::UNTITLED);
        let title_origin = if is_untitled { FactOrigin::FileName } else { FactOrigin::Tag };
        let facts = Facts {
            players: [red, black],
            fide_ids: [None; 2],
            ratings: Column::RATINGS
                .map(|side| Some(self.number(side) as u16).filter(|&rating| rating > 0)),
            date: Date::from_number(self.number(Column::Date)),
            result: self.flags().result(),
            title,
            event,
            site,
            origins: Origins { title: title_origin, ..Origins::default() },
        };
        CopyFacts { facts, names: self.names(), overruled: FactSet::default() }
    }
}
