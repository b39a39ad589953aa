//! What one record claims about its game, read from the columns of its segment.

use std::cmp::Reverse;

use strum::VariantArray;

use super::keys::{self, CopyKeys};
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags, Segment};
use crate::record::consensus::{Edited, Testimony};
use crate::record::name::{Aliases, Name};
use crate::record::{Date, Facts, GameId, simplify};

/// The columns whose texts a claim has.
const TEXTS: [Column; 5] = [Column::Red, Column::Black, Column::Event, Column::Title, Column::Site];

/// The claims of some records of one segment. Each record's lies together, as they are looked at
/// in no order.
#[derive(Default)]
pub(super) struct Claims {
    rows: Vec<Row>,
    texts: String,
    /// Each name is worked out once.
    names: Vec<Name>,
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// By column, up to the first of texts.
    numbers: [u32; Column::Red as usize],
    /// Where its texts start, and where each ends.
    bounds: [u32; TEXTS.len() + 1],
    names: [u32; 2],
    rank: u16,
}

/// Among records that share a key, equal for those that have the same main line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LineId {
    pub hash: u32,
    pub plies: u32,
    /// With the key, two lines of a whole collection are as unlikely to be confused as of a few.
    key: u32,
}

impl LineId {
    pub fn of(number: impl Fn(Column) -> u32) -> LineId {
        let keys = CopyKeys { stem: number(Column::Stem), pairing: number(Column::Pairing) };
        LineId::new(number(Column::Line), number(Column::Plies), keys)
    }

    pub fn new(hash: u32, plies: u32, keys: CopyKeys) -> LineId {
        LineId { hash, plies, key: keys.own() }
    }
}

pub(super) struct Claim<'a> {
    pub id: GameId,
    pub flags: Flags,
    pub plies: u32,
    pub line: LineId,
    /// The size of the comments and variations, and a hash of them.
    pub notes_size: u32,
    pub notes: u32,
    pub testimony: Testimony<'a>,
}

impl Claims {
    pub fn read(segment: &Segment<'_>, ranks: &[u16], aliases: &Aliases) -> Result<Claims> {
        let (segment, mut claims) = (segment.reopened(), Claims::default());
        if ranks.is_empty() {
            return Ok(claims);
        }
        let columns = |columns: &[Column]| {
            columns.iter().map(|&column| segment.column(column)).collect::<Result<Vec<_>>>()
        };
        let (numbers, places) =
            (columns(&Column::VARIANTS[..Column::Red as usize])?, columns(&TEXTS)?);
        let dictionaries = TEXTS.iter().filter_map(|column| column.dictionary());
        let dictionaries =
            dictionaries.map(|one| segment.texts(one)).collect::<Result<Vec<_>>>()?;
        let spellings = segment.texts(Dictionary::Players)?;
        let mut name_places = vec![None; spellings.places()];
        claims.rows.reserve_exact(ranks.len());
        for &rank in ranks {
            let (mut row, at) = (Row { rank, ..Row::default() }, usize::from(rank));
            for (number, column) in row.numbers.iter_mut().zip(&numbers) {
                *number = column.get(at);
            }
            row.numbers[Column::Id as usize] = segment.ids()?(at).0;
            row.bounds[0] = claims.texts.len() as u32;
            for ((end, column), texts) in row.bounds[1..].iter_mut().zip(&places).zip(&dictionaries)
            {
                claims.texts.push_str(texts.get(column.get(at)));
                *end = claims.texts.len() as u32;
            }
            for (name, place) in row.names.iter_mut().zip(places.iter().map(|side| side.get(at))) {
                let known = name_places.get_mut(place as usize).ok_or_else(|| segment.damaged())?;
                *name = *known.get_or_insert_with(|| {
                    claims.names.push(aliases.resolve(spellings.get(place)));
                    claims.names.len() as u32 - 1
                });
            }
            claims.rows.push(row);
        }
        Ok(claims)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn rank(&self, at: usize) -> u16 {
        self.rows[at].rank
    }

    /// Where among these the record at a rank is.
    pub fn place_of(&self, rank: u16) -> Option<usize> {
        self.rows.binary_search_by_key(&rank, |row| row.rank).ok()
    }

    pub fn number(&self, at: usize, column: Column) -> u32 {
        self.rows[at].numbers[column as usize]
    }

    pub fn claim(&self, at: usize) -> Claim<'_> {
        let (row, number) = (&self.rows[at], |column| self.number(at, column));
        let [red, black, event, title, site] = std::array::from_fn(|text| {
            let (start, end) = (row.bounds[text] as usize, row.bounds[text + 1] as usize);
            (end > start).then(|| &self.texts[start..end])
        });
        let flags = Flags(number(Column::Flags));
        let facts = Facts {
            players: [red, black],
            ratings: Column::RATINGS
                .map(|side| Some(number(side) as u16).filter(|&rating| rating > 0)),
            date: Date::from_number(number(Column::Date)),
            result: flags.result(),
            title,
            event,
            site,
            ..Facts::default()
        };
        let names = row.names.map(|name| &self.names[name as usize]);
        Claim {
            id: GameId(number(Column::Id)),
            flags,
            plies: number(Column::Plies),
            line: LineId::of(number),
            notes_size: number(Column::NotesSize),
            notes: number(Column::NotesHash),
            testimony: Testimony { facts, names, edited: Edited(number(Column::Edited) as u8) },
        }
    }
}

impl<'a> Claim<'a> {
    /// How many plies its line is worth as evidence.
    pub fn weight(&self) -> u32 {
        keys::weight(self.plies, self.flags)
    }

    /// Sorts the record that best stands for its game first.
    pub fn standing(&self) -> (Reverse<u32>, bool, Reverse<u32>, GameId) {
        (Reverse(self.plies), self.flags.has(Flags::DAMAGED), Reverse(self.notes_size), self.id)
    }

    pub fn names(&self) -> [&'a Name; 2] {
        self.testimony.names
    }

    pub fn known_names(&self) -> usize {
        self.names().iter().filter(|name| name.is_known()).count()
    }

    pub fn date(&self) -> Option<Date> {
        self.testimony.facts.date
    }

    /// Whether the two have one title, in whichever script.
    pub fn has_title_of(&self, other: &Claim<'_>) -> bool {
        self.title() == other.title() || self.simplified_title().eq(other.simplified_title())
    }

    pub fn simplified_title(&self) -> impl Iterator<Item = char> {
        self.title().chars().map(simplify)
    }

    /// What tells one study from another.
    pub fn title(&self) -> &'a str {
        let facts = &self.testimony.facts;
        facts.title.or(facts.event).unwrap_or_default()
    }
}
