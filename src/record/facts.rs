//! Who played a game, when and how it ended. Filters, lists, SQL and tables all ask here.

use std::borrow::Cow;

use serde::Serialize;

use super::heading::{self, Pairing};
use super::name::{Name, Spelling};
use super::{Date, Outcome, Parts, Step, Tags};
use crate::rules::Side;

/// A magazine's heading is a few short lines above the moves. Longer texts are no headings.
const HEADING_LINES: usize = 4;
const MAX_HEADING_BYTES: usize = 400;

/// What is known of a game, from its tags or else from what its title plainly says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts<'a> {
    /// Red or White, then Black, as they are spelt.
    pub players: [Option<&'a str>; 2],
    /// Their FIDE ids.
    pub fide_ids: [Option<u32>; 2],
    /// Their ratings.
    pub ratings: [Option<u16>; 2],
    /// As much of the date as is certain.
    pub date: Option<Date>,
    /// The result.
    pub result: Outcome,
    /// The game's own title, or its file's name if nothing else names the game.
    pub title: Option<&'a str>,
    /// The tournament or match.
    pub event: Option<&'a str>,
    /// Where it was played.
    pub site: Option<&'a str>,
    /// Where each of these was found.
    pub origins: Origins,
}

/// One of the facts that a user can edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Red,
    Black,
    Date,
    Result,
    Event,
    Title,
    Site,
}

impl Fact {
    pub const ALL: [Fact; 7] =
        [Fact::Red, Fact::Black, Fact::Date, Fact::Result, Fact::Event, Fact::Title, Fact::Site];
    pub const PLAYERS: [Fact; 2] = [Fact::Red, Fact::Black];

    pub fn of_tag(name: &str) -> Option<Fact> {
        Some(match name {
            "Red" | "White" => Fact::Red,
            "Black" => Fact::Black,
            "Date" => Fact::Date,
            "Result" => Fact::Result,
            "Event" => Fact::Event,
            "Title" => Fact::Title,
            "Site" => Fact::Site,
            _ => return None,
        })
    }
}

/// Some facts, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FactSet(pub u8);

impl FactSet {
    /// The facts that tags with these names give.
    pub fn of_tags<'a>(names: impl IntoIterator<Item = &'a str>) -> FactSet {
        names.into_iter().filter_map(Fact::of_tag).fold(FactSet::default(), FactSet::with)
    }

    pub fn with(self, fact: Fact) -> FactSet {
        FactSet(self.0 | 1 << fact as u8)
    }

    pub fn has(self, fact: Fact) -> bool {
        self.with(fact) == self
    }
}

/// Where a fact was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FactOrigin {
    /// In the tag that is meant for it.
    #[default]
    Tag,
    /// In the `Title` tag.
    Title,
    /// In the `Event` tag.
    Event,
    /// In the lines above the moves.
    Heading,
    /// In the name of the file.
    FileName,
}

/// The origins of a game's [`Facts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origins {
    /// Of Red's name and of Black's.
    pub players: [FactOrigin; 2],
    /// Of the date.
    pub date: FactOrigin,
    /// Of the result.
    pub result: FactOrigin,
    /// Of the title.
    pub title: FactOrigin,
    /// Of the site.
    pub site: FactOrigin,
}

/// The title that a file's name gives. Standard input has none.
fn file_title(source: &str) -> Option<&str> {
    Some(crate::paths::file_stem(source).trim()).filter(|stem| !matches!(*stem, "" | "-"))
}

impl<'a> Facts<'a> {
    /// The event, or else the title. Chinese ones often go on to name the players, which is cut off.
    pub(crate) fn occasion(&self) -> Option<&'a str> {
        let names_player =
            |text: &str| self.players.iter().flatten().any(|name| text.contains(name));
        let whole = if self.players == [None; 2] {
            self.title.or(self.event)
        } else {
            self.event.or(self.title)
        }?;
        Some(match whole.split_once(char::is_whitespace) {
            Some((first, rest))
                if !first.is_ascii() && !names_player(first) && names_player(rest) =>
            {
                first
            }
            _ => whole,
        })
    }

    /// `Red – Black, event, year`, of which any part may be unknown.
    pub fn caption(&self) -> String {
        let [red, black] = self.players.map(|name| name.unwrap_or("?"));
        let players = (self.players != [None; 2]).then(|| format!("{red} – {black}"));
        let heading = self.occasion();
        let year = self.date.map(|date| date.year.to_string());
        let year = year.filter(|year| !heading.is_some_and(|heading| heading.contains(year)));
        let parts = [players.as_deref(), heading, year.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// A fact as its tag would have it.
    pub(crate) fn text(&self, fact: Fact) -> Option<Cow<'a, str>> {
        match fact {
            Fact::Red => self.players[0].map(Cow::from),
            Fact::Black => self.players[1].map(Cow::from),
            Fact::Date => self.date.map(|date| date.to_pgn().into()),
            Fact::Result => (self.result != Outcome::Unknown).then(|| self.result.token().into()),
            Fact::Event => self.event.map(Cow::from),
            Fact::Title => self.title.map(Cow::from),
            Fact::Site => self.site.map(Cow::from),
        }
    }

    /// Red or White, then Black. The text of an unknown one is empty.
    pub(crate) fn spellings(&self) -> [Spelling<'a>; 2] {
        [0, 1].map(|side| Spelling {
            text: self.players[side].unwrap_or_default(),
            fide_id: self.fide_ids[side].unwrap_or(0),
        })
    }

    /// What a game's tags say by themselves.
    pub(crate) fn of_tags(tags: &'a Tags, result: Outcome) -> Facts<'a> {
        Facts {
            fide_ids: Side::ALL.map(|side| tags.fide_id(side)),
            players: Side::ALL.map(|side| tags.player(side)),
            ratings: Side::ALL.map(|side| tags.rating(side)),
            date: tags.date(),
            result,
            title: tags.known("Title"),
            event: tags.known("Event"),
            site: tags.known("Site"),
            origins: Origins::default(),
        }
    }

    /// The facts of a game that was read from the file or archive member at `source`.
    pub fn of(record: &'a Parts, source: &'a str) -> Facts<'a> {
        let mut facts = Facts::of_tags(&record.tags, record.result);
        if facts.is_complete() {
            return facts;
        }
        for (text, origin) in [(facts.title, FactOrigin::Title), (facts.event, FactOrigin::Event)] {
            facts.infer(text.unwrap_or_default(), origin);
        }
        let above_moves = record.tree.steps().map_while(|step| match step {
            Step::Comment(text) => Some(text),
            _ => None,
        });
        for line in above_moves.flat_map(str::lines).take(HEADING_LINES) {
            facts.infer(line, FactOrigin::Heading);
        }
        if facts.heading().is_none() && facts.players == [None; 2] {
            (facts.title, facts.origins.title) = (file_title(source), FactOrigin::FileName);
            facts.infer(facts.title.unwrap_or_default(), FactOrigin::FileName);
        }
        facts
    }

    /// What a list calls the game: its event, else its title.
    pub fn heading(&self) -> Option<&'a str> {
        self.event.or(self.title)
    }

    /// The `title` of JSON, SQL and tables: the game's own title, or else its event.
    pub fn title_or_event(&self) -> Option<&'a str> {
        self.title.or(self.event)
    }

    fn is_complete(&self) -> bool {
        !self.players.contains(&None) && self.date.is_some() && self.result != Outcome::Unknown
    }

    fn infer(&mut self, text: &'a str, origin: FactOrigin) {
        if text.is_ascii() || text.len() > MAX_HEADING_BYTES {
            return;
        }
        let is_above_moves = origin == FactOrigin::Heading;
        // A sentence may be telling of some other game.
        if is_above_moves && text.contains(['，', '。']) {
            return;
        }
        if (self.players.contains(&None) || self.result == Outcome::Unknown)
            && let Some(pairing) = heading::pairing(text, is_above_moves)
        {
            self.adopt(pairing, origin);
        }
        let mut date = None;
        if let Some((when, place)) = heading::played_at(text) {
            date = when;
            if self.site.is_none() {
                (self.site, self.origins.site) = (Some(place), origin);
            }
        } else if !is_above_moves && self.date.is_none() {
            date = heading::date(text);
        }
        if self.date.is_none() && date.is_some() {
            (self.date, self.origins.date) = (date, origin);
        }
    }

    /// Takes what the tags lack, unless they name other players.
    fn adopt(&mut self, pairing: Pairing<'a>, origin: FactOrigin) {
        let mut sides = self.players.iter().zip(pairing.players);
        if sides.any(|(tagged, named)| {
            tagged.is_some_and(|tagged| !Name::new(tagged).agrees_with(&Name::new(named)))
        }) {
            return;
        }
        for side in 0..2 {
            if self.players[side].is_none() {
                (self.players[side], self.origins.players[side]) =
                    (Some(pairing.players[side]), origin);
            }
        }
        if self.result == Outcome::Unknown && pairing.result != Outcome::Unknown {
            (self.result, self.origins.result) = (pairing.result, origin);
        }
    }
}
