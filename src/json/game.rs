//! The one JSON form of a game, and the lists that add a few fields to it.

use serde::Serialize;

use super::Describer;
use crate::format::decode_entities;
use crate::opening::Opening;
use crate::query::{Conflict, Copies, Hit};
use crate::record::{Date, Entry, Facts, GameId, Outcome, Tags};
use crate::rules::Game;
use crate::words::Language;

/// One value for Red or White, and one for Black.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BySide<T> {
    pub red: T,
    pub black: T,
}

impl<T> From<[T; 2]> for BySide<T> {
    fn from([red, black]: [T; 2]) -> BySide<T> {
        BySide { red, black }
    }
}

/// The opening of a game or a position, if it has one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningJson {
    #[cfg_attr(test, ts(type = "{ code: string, name: string } | null"))]
    pub opening: Option<Opening>,
    /// The name in the reader's language.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub opening_name: Option<String>,
}

impl OpeningJson {
    /// Without a language it has no `opening_name`.
    pub fn new(opening: Option<Opening>, language: Option<Language>) -> OpeningJson {
        let opening_name =
            opening.zip(language).map(|(opening, language)| opening.name_in(language));
        OpeningJson { opening, opening_name }
    }
}

/// A game, wherever an answer names one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameJson {
    pub id: GameId,
    pub game: Game,
    pub source: String,
    /// The person who played Red or White, by the name that `players` lists.
    pub red: Option<String>,
    pub black: Option<String>,
    /// The players as this record spells them.
    pub spellings: BySide<Option<String>>,
    /// As PGN writes it: `1962.11.??`.
    pub date: Option<String>,
    /// The game's own title, or else its event.
    pub title: Option<String>,
    pub event: Option<String>,
    pub result: Outcome,
    #[serde(flatten)]
    pub opening: OpeningJson,
    pub plies: usize,
    pub damaged: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "HeadingJson"))]
    pub heading: Option<HeadingJson>,
}

/// What a reader is shown of a game: names in the reader's script, and no HTML entities.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeadingJson {
    pub red: PlayerHeading,
    pub black: PlayerHeading,
    /// The event, or else the game's title.
    pub event: Option<String>,
    pub date: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerHeading {
    pub name: Option<String>,
    pub rating: Option<u16>,
}

/// A game that a search found, and where in it the match is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HitJson {
    #[serde(flatten)]
    pub game: GameJson,
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    pub tags: Tags,
    pub group: GameId,
    pub ply: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub step: Option<u32>,
    /// How many steps of the game's tree lead up to the match.
    pub at: usize,
}

/// The records of one game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CopiesJson {
    pub group: GameId,
    pub conflicts: Vec<Conflict>,
    pub records: Vec<CopyJson>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CopyJson {
    #[serde(flatten)]
    pub game: GameJson,
    pub variation_plies: u32,
    pub comments: usize,
    pub mirrored: bool,
}

impl Describer<'_> {
    /// A record or a merged game.
    pub fn game(&self, entry: &Entry) -> GameJson {
        let (record, facts) = (&entry.record, entry.facts());
        let [red, black] = self.people.names_in(&facts);
        GameJson {
            id: entry.id,
            game: record.game(),
            source: entry.source.clone(),
            red,
            black,
            spellings: facts.players.map(|spelling| spelling.map(str::to_owned)).into(),
            date: facts.date.map(Date::to_pgn),
            title: facts.title_or_event().map(str::to_owned),
            event: facts.event.map(str::to_owned),
            result: facts.result,
            opening: OpeningJson::new(Opening::of_record(record), self.language),
            plies: record.tree.main_line().len(),
            damaged: record.damage.is_some(),
            heading: self.language.map(|language| self.heading(&facts, language)),
        }
    }

    fn heading(&self, facts: &Facts<'_>, language: Language) -> HeadingJson {
        let plain = |text: &str| decode_entities(text).into_owned();
        let names = self.people.shown_in(facts, language);
        let [red, black] = [0, 1].map(|side| PlayerHeading {
            name: names[side].as_deref().map(plain),
            rating: facts.ratings[side],
        });
        let date = facts.date.map(|date| date.to_string());
        HeadingJson { red, black, event: facts.heading().map(plain), date }
    }

    /// A line of `search --json`.
    pub fn hit(&self, hit: &Hit, entry: &Entry) -> HitJson {
        HitJson {
            game: self.game(entry),
            tags: entry.record.tags.clone(),
            group: hit.group,
            ply: hit.ply,
            step: hit.step,
            at: hit.steps(&entry.record),
        }
    }

    /// A line of `copies --json`.
    pub fn copies(&self, copies: &Copies) -> CopiesJson {
        let copy = |(entry, &mirrored): (&Entry, &bool)| CopyJson {
            game: self.game(entry),
            variation_plies: entry.record.tree.variation_plies(),
            comments: entry.record.tree.comments().count(),
            mirrored,
        };
        CopiesJson {
            group: copies.group,
            conflicts: copies.conflicts.clone(),
            records: copies.entries.iter().zip(&copies.mirrored).map(copy).collect(),
        }
    }
}
