//! Counts each person's games and finds their years, just as a search with `unique` would.

use rayon::prelude::*;

use super::{People, SEGMENTS_AT_ONCE};
use crate::error::Result;
use crate::index::{Column, Flags, Numbers, Segment};
use crate::record::{Fact, FactSet, GameId};

/// A person's games.
#[derive(Clone, Copy, Default)]
pub(super) struct PersonTotals {
    pub games: u32,
    /// 0 if no game has a year.
    pub first_year: u16,
    pub last_year: u16,
    /// By [`Game`](crate::rules::Game), whether any is of that kind.
    pub plays: [bool; 2],
}

impl PersonTotals {
    fn add(&mut self, more: PersonTotals) {
        self.games += more.games;
        let years = [self.first_year, more.first_year].into_iter().filter(|&year| year > 0);
        (self.first_year, self.last_year) =
            (years.min().unwrap_or(0), self.last_year.max(more.last_year));
        self.plays = [0, 1].map(|game| self.plays[game] || more.plays[game]);
    }
}

/// What the records of one segment add.
#[derive(Default)]
struct SegmentTotals {
    /// Each person's years, and the games that have no copies.
    careers: Vec<(u32, PersonTotals)>,
    /// The person and the game for each record that has copies.
    with_copies: Vec<(u32, GameId)>,
}

/// The people whom the records of one merged segment name.
pub(in crate::query) struct SegmentPlayers<'a> {
    /// A person for each spelling that is known.
    pub people: Vec<u32>,
    /// For each place in the dictionary, where its person is in that list.
    entry_at: Vec<Option<u32>>,
    sides: [&'a Numbers; 2],
    overruled: &'a Numbers,
}

impl SegmentPlayers<'_> {
    /// Where a record's players are among the `people`. A name that an edit has overruled is none.
    pub fn at(&self, rank: usize) -> [Option<usize>; 2] {
        [0, 1].map(|side| {
            let entry = (*self.entry_at.get(self.sides[side].get(rank) as usize)?)?;
            (!FactSet(self.overruled.get(rank) as u8).has(Fact::PLAYERS[side]))
                .then_some(entry as usize)
        })
    }
}

impl People {
    pub(in crate::query) fn players_in<'a>(
        &self,
        segment: &'a Segment<'_>,
    ) -> Result<SegmentPlayers<'a>> {
        let places = self.spellings.places_in(segment.id);
        let mut entry_at =
            vec![None; places.iter().map(|&(place, _)| place as usize + 1).max().unwrap_or(0)];
        let mut people = Vec::with_capacity(places.len());
        for (place, person) in
            places.iter().filter_map(|&(place, number)| Some((place, self.person_of(number)?)))
        {
            entry_at[place as usize] = Some(people.len() as u32);
            people.push(person);
        }
        let sides = [segment.column(Column::Red)?, segment.column(Column::Black)?];
        Ok(SegmentPlayers {
            people,
            entry_at,
            sides,
            overruled: segment.column(Column::Overruled)?,
        })
    }

    fn share_of(&self, segment: &Segment<'_>) -> Result<SegmentTotals> {
        let segment = segment.reopened().merged();
        let players = self.players_in(&segment)?;
        let people = &players.people;
        let careers = people.iter().map(|&person| (person, PersonTotals::default())).collect();
        let mut share = SegmentTotals { careers, with_copies: Vec::new() };
        let (flags, dates, copies) =
            (segment.column(Column::Flags)?, segment.column(Column::Date)?, segment.copies()?);
        let mut copies = copies.into_iter().peekable();
        for rank in 0..segment.games() {
            let (copy, flags) =
                (copies.next_if(|copy| copy.rank() == rank), Flags(flags.get(rank)));
            let [red, black] = players.at(rank);
            // A game against oneself is one game.
            let black = black.filter(|&black| red.is_none_or(|red| people[red] != people[black]));
            for entry in red.into_iter().chain(black).filter(|_| !flags.has(Flags::OLD_VERSION)) {
                let (year, plays) = (
                    (dates.get(rank) / 10_000) as u16,
                    [0, 1].map(|game| flags.game() as u8 == game),
                );
                share.careers[entry].1.add(PersonTotals {
                    games: copy.is_none().into(),
                    first_year: year,
                    last_year: year,
                    plays,
                });
                share.with_copies.extend(copy.map(|copy| (people[entry], copy.group)));
            }
        }
        Ok(share)
    }

    pub(in crate::query) fn count_games(&mut self, segments: &[Segment<'_>]) -> Result<()> {
        let (mut careers, mut with_copies) =
            (vec![PersonTotals::default(); self.len()], Vec::new());
        // Growing it would hold it twice, and room that stays unused is never touched.
        with_copies.reserve(
            self.spellings.numbers().map(|number| self.spellings.records(number) as usize).sum(),
        );
        for some in segments.chunks(SEGMENTS_AT_ONCE) {
            let used =
                some.par_iter().filter(|segment| !self.spellings.places_in(segment.id).is_empty());
            for mut share in
                used.map(|segment| self.share_of(segment)).collect::<Result<Vec<_>>>()?
            {
                with_copies.append(&mut share.with_copies);
                share
                    .careers
                    .into_iter()
                    .for_each(|(person, more)| careers[person as usize].add(more));
            }
        }
        with_copies.par_sort_unstable();
        with_copies.dedup();
        with_copies.into_iter().for_each(|(person, _)| careers[person as usize].games += 1);
        self.careers = careers;
        Ok(())
    }
}
