//! What one record claims about its game, read from the columns of its segment.

use std::sync::OnceLock;

use super::keys;
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags, Segment};
use crate::record::consensus::{Edited, Testimony};
use crate::record::name::{Aliases, Name};
use crate::record::{Date, Facts, GameId};

/// A segment, with each of its names worked out at most once.
pub(super) struct Reader<'a> {
    pub segment: &'a Segment<'a>,
    aliases: &'a Aliases,
    names: OnceLock<Vec<OnceLock<Name>>>,
}

pub(super) struct Claim<'a> {
    pub id: GameId,
    pub flags: Flags,
    pub plies: u32,
    /// A hash of the main line.
    pub line: u32,
    /// The size of the comments and variations, and a hash of them.
    pub notes_size: u32,
    pub notes: u32,
    pub testimony: Testimony<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(segment: &'a Segment<'a>, aliases: &'a Aliases) -> Reader<'a> {
        Reader { segment, aliases, names: OnceLock::new() }
    }

    fn name(&self, column: Column, rank: usize) -> Result<&Name> {
        let (texts, place) =
            (self.segment.texts(Dictionary::Players)?, self.segment.column(column)?.get(rank));
        let names = self.names.get_or_init(|| vec![OnceLock::new(); texts.places()]);
        let name = names.get(place as usize).ok_or_else(|| self.segment.damaged())?;
        Ok(name.get_or_init(|| self.aliases.resolve(texts.get(place))))
    }

    pub fn claim(&self, rank: usize) -> Result<Claim<'_>> {
        let segment = self.segment;
        let number = |column| segment.column(column).map(|numbers| numbers.get(rank));
        let rating =
            |column| number(column).map(|rating| Some(rating as u16).filter(|&rating| rating > 0));
        let flags = Flags(number(Column::Flags)?);
        let facts = Facts {
            players: [segment.text(Column::Red, rank)?, segment.text(Column::Black, rank)?],
            ratings: [rating(Column::RedRating)?, rating(Column::BlackRating)?],
            date: Date::from_number(number(Column::Date)?),
            result: flags.result(),
            title: segment.text(Column::Title, rank)?,
            event: segment.text(Column::Event, rank)?,
            site: segment.text(Column::Site, rank)?,
            ..Facts::default()
        };
        let names = [self.name(Column::Red, rank)?, self.name(Column::Black, rank)?];
        Ok(Claim {
            id: segment.ids()?(rank),
            flags,
            plies: number(Column::Plies)?,
            line: number(Column::Line)?,
            notes_size: number(Column::NotesSize)?,
            notes: number(Column::NotesHash)?,
            testimony: Testimony { facts, names, edited: Edited(number(Column::Edited)? as u8) },
        })
    }
}

impl<'a> Claim<'a> {
    /// How many plies its line is worth as evidence.
    pub fn weight(&self) -> u32 {
        keys::weight(self.plies, self.flags)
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

    /// What tells one study from another.
    pub fn title(&self) -> &'a str {
        let facts = &self.testimony.facts;
        facts.title.or(facts.event).unwrap_or_default()
    }
}
