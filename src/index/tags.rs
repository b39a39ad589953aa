//! A column for each tag, so that a filter on one reads no record.

use super::column::{self, Texts};
use super::interner::{Interner, ShortText};
use super::{Column, IndexedGame, Numbers, Part, Segment, SegmentParts, Summary};
use crate::error::Result;
use crate::record::Fact;

/// The first so many names of a segment may have columns.
const MAX_COLUMNS: usize = 32;
/// A tag whose different values take more than so many bytes for each game, and more than the
/// least, has no column. Times of day stay below that. A link to each game does not.
const MAX_BYTES_A_GAME: usize = 12;
const LEAST_MAX_BYTES: usize = 16 << 10;

/// One tag of a segment's games.
pub struct TagColumn {
    pub values: Texts,
    /// For each rank, 0 if the game lacks the tag, [`TagColumn::AS_FACT`], or else the place of its
    /// value after [`TagColumn::FIRST_VALUE`].
    pub places: Numbers,
    /// The column that has the fact which this tag gives, as `Red` has that of the tag `White`.
    pub fact: Option<Column>,
}

impl TagColumn {
    /// The value is the very text of the fact, and is not stored again.
    pub const AS_FACT: u32 = 1;
    pub const FIRST_VALUE: u32 = 2;
}

fn fact_column(name: &[u8]) -> Option<Column> {
    let fact = Fact::of_tag(str::from_utf8(name).ok()?)?;
    Column::TEXTS.into_iter().find(|column| column.fact() == Some(fact))
}

struct TagValues<'a> {
    name: &'a [u8],
    fact: Option<Column>,
    values: Interner<'a>,
    /// By the game's place in order of id.
    places: Vec<u16>,
}

impl<'a> TagValues<'a> {
    fn has_too_many(&self) -> bool {
        self.values.bytes.len() > LEAST_MAX_BYTES.max(self.places.len() * MAX_BYTES_A_GAME)
    }

    fn add(&mut self, game: usize, summary: &Summary, value: &'a [u8]) {
        if self.fact.is_some_and(|fact| column::is_text_of(summary.bytes(fact), value)) {
            self.places[game] = TagColumn::AS_FACT as u16;
        } else if !self.has_too_many() {
            self.places[game] = (TagColumn::FIRST_VALUE + self.values.place(value)) as u16;
        }
    }
}

/// The names of all tags, and the columns. `order` has each rank's place in `games`.
pub(super) fn build(games: &[IndexedGame], order: &[usize]) -> SegmentParts {
    let (mut names, mut columns) = (Interner::new(), Vec::<TagValues<'_>>::new());
    let begin = |name| TagValues {
        name,
        fact: fact_column(name),
        values: Interner::new(),
        places: vec![0; games.len()],
    };
    // A dictionary's first text is the empty one.
    columns.push(begin(&[]));
    for (at, game) in games.iter().enumerate() {
        let mut place = 0;
        for (name, value) in game.summary.tags() {
            // Most games have their tags in the same order.
            let is_next =
                columns.get(place + 1).is_some_and(|next| ShortText(next.name) == ShortText(name));
            place = if is_next { place + 1 } else { names.place(name) as usize };
            if place == columns.len() && place < MAX_COLUMNS {
                columns.push(begin(name));
            }
            if let Some(column) = columns.get_mut(place) {
                column.add(at, &game.summary, value);
            }
        }
    }
    let mut parts = vec![(Part::TagNames, names.bytes)];
    for (place, column) in columns.into_iter().enumerate() {
        let ranked = || order.iter().map(|&at| column.places[at].into()).collect::<Vec<_>>();
        let places = (!column.has_too_many()).then(|| Numbers::pack(&ranked()));
        let bytes = places.map(|places| [column.values.bytes, places]).unwrap_or_default();
        parts.extend(
            [Part::TagValues(place as u8), Part::TagPlaces(place as u8)].into_iter().zip(bytes),
        );
    }
    parts
}

impl Segment<'_> {
    /// The columns of the tags with this name in any case, unless one of them has none.
    pub fn tag_columns(&self, name: &str) -> Result<Option<Vec<TagColumn>>> {
        let (names, mut columns) = (Texts::unpack(self.part(Part::TagNames)?), Vec::new());
        let is_meant = |&place: &usize| names.get(place as u32).eq_ignore_ascii_case(name);
        for place in (0..names.places()).filter(is_meant) {
            if place >= MAX_COLUMNS {
                return Ok(None);
            }
            let fact = fact_column(names.get(place as u32).as_bytes());
            let [values, places] = [Part::TagValues(place as u8), Part::TagPlaces(place as u8)];
            let values = Texts::unpack(self.part(values)?);
            if values.places() == 0 {
                return Ok(None);
            }
            let places = Numbers::unpack(self.part(places)?, self.games());
            columns.push(TagColumn { values, places: places.ok_or_else(|| self.damaged())?, fact });
        }
        Ok(Some(columns))
    }
}
