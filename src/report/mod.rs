//! An opponent's dossier: what a coach hands a pupil before a game.
//!
//! [`Database::report`] gathers the figures. [`Report::outline`] puts them into words and tables,
//! which a terminal prints as they are and [`Report::html`] sets as a page.

mod changes;
mod chart;
mod html;
mod lines;
mod novelty;
mod outline;
mod sections;
mod words;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use changes::{Lately, OpeningShift};
pub use lines::{Branch, OpeningLine};
pub use outline::{Cell, Outline, Section, Topic};

use crate::error::{BadRequest, Error, Result};
use crate::filters::Filters;
use crate::query::{Grouping, OpeningRow, Order, Sort, Tally};
use crate::record::{Entry, NameQuery};
use crate::rules::{Game, Side};
use crate::store::Database;

const RECENT_GAMES: usize = 6;
const MEETINGS: usize = 10;

/// All that is reported of one player in one game. Every score is the player's.
#[derive(Clone, Debug)]
pub struct Report {
    /// The player's fullest name.
    pub player: String,
    /// Other people whom the name finds. Their games are counted too.
    pub namesakes: Vec<String>,
    /// Xiangqi or chess.
    pub game: Game,
    /// Every game, copies once.
    pub total: Tally,
    /// The games that have a year.
    pub years: BTreeMap<u16, Tally>,
    /// With Red or White, and with Black.
    pub colours: [Colour; 2],
    /// The games against the opponent, if one was named.
    pub meetings: Option<Meetings>,
}

/// A player's games with one colour.
#[derive(Clone, Debug)]
pub struct Colour {
    /// The player's side.
    pub side: Side,
    /// All of them.
    pub total: Tally,
    /// By family of openings, the most played first.
    pub families: Vec<OpeningRow>,
    /// The most played lines, each branch before those that grow from it.
    pub repertoire: Vec<Branch>,
    /// What has changed, if there are enough games of two periods to tell.
    pub lately: Option<Lately>,
    /// The lines with the worst scores, the worst first.
    pub weak_lines: Vec<OpeningLine>,
    /// How many games with a result such a line must have.
    pub enough_games: u64,
    /// The latest games.
    pub recent: Vec<ListedGame>,
}

/// A player's games against one opponent.
#[derive(Clone, Debug)]
pub struct Meetings {
    /// The opponent's fullest name.
    pub opponent: String,
    /// With Red or White, and with Black.
    pub tallies: [Tally; 2],
    /// The latest of them.
    pub recent: Vec<ListedGame>,
}

/// One of a player's games.
#[derive(Clone, Debug)]
pub struct ListedGame {
    /// The player's side.
    pub side: Side,
    /// The other player's fullest name.
    pub opponent: Option<String>,
    /// The game.
    pub entry: Entry,
}

struct ReportBuilder<'a> {
    database: &'a Database,
}

impl ReportBuilder<'_> {
    /// The people whom some names find under some spellings, the one with the most games first.
    fn found(&self, names: &[NameQuery], spellings: &[String]) -> Result<Vec<String>> {
        let mut players = Vec::new();
        for name in names {
            players.extend(self.database.people_named(name)?.list(Some(name)).iter());
        }
        players.retain(|one| one.spellings.iter().any(|known| spellings.contains(known)));
        players.sort_by_key(|player| (Reverse(player.games), player.filter.clone()));
        players.dedup();
        Ok(players.into_iter().map(|player| player.name).collect())
    }

    fn latest(&self, filters: &Filters, most: usize) -> Result<Vec<ListedGame>> {
        let order = Order { by: Sort::Date, reverse: false };
        let games = self.database.search(filters, order)?.page(0..most)?;
        let spellings = games.iter().flat_map(|(_, entry)| entry.spellings());
        let people = self.database.people_spelt(spellings)?;
        let listed = games.into_iter().map(|(hit, entry)| {
            let side = hit.subject.unwrap_or(Side::Red);
            let (facts, other) = (entry.facts(), !side as usize);
            let opponent =
                people.names_in(&facts)[other].take().or(facts.players[other].map(str::to_owned));
            ListedGame { side, opponent, entry }
        });
        Ok(listed.collect())
    }

    fn colour(&self, filters: &Filters, side: Side) -> Result<Colour> {
        let mut filters = filters.clone();
        let own_side = side.pick(&mut filters.red, &mut filters.black);
        if own_side.is_empty() {
            *own_side = std::mem::take(&mut filters.player);
        }
        let census = &self.database.census(&filters)?;
        let total = census.total(|class| class.side == Some(side));
        let enough_games = lines::enough_games(total);
        let mut colour = Colour {
            side,
            total,
            families: census.rows(Grouping::Family, |class| class.side == Some(side)),
            repertoire: Vec::new(),
            lately: changes::lately(census, side),
            weak_lines: Vec::new(),
            enough_games,
            recent: Vec::new(),
        };
        if total.games() > 0 {
            let tree = lines::explore(self.database, &filters, total)?;
            colour.repertoire = lines::repertoire(&tree);
            colour.weak_lines = lines::weakest(&tree, total, enough_games);
            if tree.position.game == Game::Xiangqi {
                let as_played =
                    self.database.explore(&Filters { mirror: false, ..filters.clone() })?;
                lines::turn_as_played(&mut colour, &as_played);
            }
            colour.recent = self.latest(&filters, RECENT_GAMES)?;
        }
        Ok(colour)
    }

    fn meetings(&self, filters: &Filters) -> Result<Option<Meetings>> {
        let Some(asked) = filters.opponent.first() else { return Ok(None) };
        let census = self.database.census(filters)?;
        let opponent = self.found(&filters.opponent, &census.names)?.into_iter().next();
        Ok(Some(Meetings {
            opponent: opponent.unwrap_or_else(|| asked.text().to_owned()),
            tallies: Side::ALL.map(|side| census.total(|class| class.side == Some(side))),
            recent: self.latest(filters, MEETINGS)?,
        }))
    }
}

impl Database {
    /// The dossier of the filters' `player`, from the games that the others match. An `opponent`
    /// narrows nothing, and adds the games between the two.
    pub fn report(&self, filters: &Filters) -> Result<Report> {
        let asked = filters.player.first().ok_or(BadRequest::NoPlayer)?.text();
        let all = Filters { opponent: Vec::new(), unique: true, ..filters.clone() };
        let game = self.game_of(&all, None)?;
        let all = Filters { game: Some(game), ..all };
        let (census, builder) = (self.census(&all)?, ReportBuilder { database: self });
        let total = census.total(|_| true);
        if total.games() == 0 {
            return Err(Error::NoGamesOf(asked.to_owned()));
        }
        let mut years: BTreeMap<u16, Tally> = BTreeMap::new();
        for (class, tally) in census.tallies.iter().filter(|(class, _)| class.year > 0) {
            *years.entry(class.year).or_default() += *tally;
        }
        let mut names = builder.found(&all.player, &census.names)?.into_iter();
        let colour = |side| builder.colour(&all, side);
        Ok(Report {
            player: names.next().unwrap_or_else(|| asked.to_owned()),
            namesakes: names.collect(),
            game,
            total,
            years,
            colours: [colour(Side::Red)?, colour(Side::Black)?],
            meetings: builder
                .meetings(&Filters { opponent: filters.opponent.clone(), ..all.clone() })?,
        })
    }
}

impl Report {
    /// The games that the report lists.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let of_colours = self.colours.iter().flat_map(|colour| &colour.recent);
        let meetings = self.meetings.iter().flat_map(|meetings| &meetings.recent);
        of_colours.chain(meetings).map(|game| &game.entry)
    }
}
