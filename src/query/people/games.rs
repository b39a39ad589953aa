//! Counts each person's games, copies once, and finds their years.

use rayon::prelude::*;

use super::spellings::Place;
use super::{People, Player, SEGMENTS_AT_ONCE};
use crate::error::Result;
use crate::index::{Column, Dictionary, Flags, Segment};
use crate::record::GameId;
use crate::rules::Game;

/// The games of some people in one segment.
#[derive(Default)]
struct Games {
    /// Each person's years, and the games that have no copies.
    people: Vec<(u32, Player)>,
    /// The person and the group for each of the others.
    with_copies: Vec<(u32, GameId)>,
}

impl Player {
    fn add(&mut self, games: u64, [first_year, last_year]: [Option<u16>; 2]) {
        self.games += games;
        self.first_year = self.first_year.into_iter().chain(first_year).min();
        self.last_year = self.last_year.max(last_year);
    }
}

impl People {
    /// What a segment's records add to the people at some places of its dictionary.
    fn games_in(&self, segment: &Segment<'_>, places: &[Place]) -> Result<Games> {
        let segment = segment.reopened();
        let (texts, mut games) = (segment.texts(Dictionary::Players)?, Games::default());
        // For each place, where its person is in `games`.
        let mut entries = vec![u32::MAX; texts.places()];
        for &Place { place, .. } in places {
            if let Some(person) = self.person(texts.get(place)) {
                entries[place as usize] = games.people.len() as u32;
                games.people.push((person, Player::default()));
            }
        }
        let (flags, dates, copies) =
            (segment.column(Column::Flags)?, segment.column(Column::Date)?, segment.copies()?);
        for side in Column::PLAYERS {
            let (places, mut copies) = (segment.column(side)?, copies.iter().peekable());
            for rank in 0..segment.games() {
                let entry =
                    entries.get(places.get(rank) as usize).ok_or_else(|| segment.damaged())?;
                let Some((person, player)) = games.people.get_mut(*entry as usize) else {
                    continue;
                };
                let flags = Flags(flags.get(rank));
                if flags.has(Flags::OLD_VERSION) {
                    continue;
                }
                player.plays[flags.game() as usize] = true;
                while copies.next_if(|copy| copy.rank() < rank).is_some() {}
                let copy = copies.peek().filter(|copy| copy.rank() == rank);
                games.with_copies.extend(copy.map(|copy| (*person, copy.group)));
                let year = Some((dates.get(rank) / 10_000) as u16).filter(|&year| year > 0);
                player.add(copy.is_none().into(), [year; 2]);
            }
        }
        Ok(games)
    }

    pub(super) fn count_games(
        &mut self,
        segments: &[Segment<'_>],
        places: &[Vec<Place>],
    ) -> Result<()> {
        // Growing it would hold it twice, and room that stays unused is never touched.
        let appearances = places.iter().flatten().map(|place| place.records as usize).sum();
        let mut with_copies = Vec::with_capacity(appearances);
        for (segments, places) in
            segments.chunks(SEGMENTS_AT_ONCE).zip(places.chunks(SEGMENTS_AT_ONCE))
        {
            let used = segments.par_iter().zip(places).filter(|(_, places)| !places.is_empty());
            let games = used.map(|(segment, places)| self.games_in(segment, places));
            for mut games in games.collect::<Result<Vec<_>>>()? {
                with_copies.append(&mut games.with_copies);
                for (person, more) in games.people {
                    let player = &mut self.players[person as usize];
                    player.add(more.games, [more.first_year, more.last_year]);
                    player.plays = Game::ALL.map(|game| player.plays(game) || more.plays(game));
                }
            }
        }
        with_copies.par_sort_unstable();
        with_copies.dedup();
        for (person, _) in with_copies {
            self.players[person as usize].games += 1;
        }
        Ok(())
    }
}
