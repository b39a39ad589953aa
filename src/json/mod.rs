//! The JSON forms of answers. The command line's `--json` and the page's API both give these, and
//! the page's type declarations are generated from them.
//!
//! ```
//! use qiku::json::Describer;
//! use qiku::notation::Notation;
//!
//! # let folder = tempfile::tempdir()?;
//! # let database = qiku::Database::create(folder.path().join("games.db"))?;
//! # database.index(&["sample_data/chess".into()], &Default::default(), &())?;
//! let entry = database.entry(qiku::record::GameId(1))?;
//! let people = database.people_in([&entry])?;
//! let game = Describer::new(&people, Notation::San).game(&entry);
//! assert_eq!(game.plies, entry.record.tree.main_line().len());
//! println!("{}", serde_json::to_string(&game)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(missing_docs, reason = "the manual describes the fields, under each command's `--json`")]

mod board;
mod explore;
mod game;
mod glyphs;
mod note;
mod report;
mod tree;

pub use self::board::{BoardJson, MoveJson};
pub use self::explore::{ContinuationJson, ExplorationJson, NoveltyJson};
pub use self::game::{
    BySide, CopiesJson, CopyJson, GameJson, HeadingJson, HitJson, OpeningJson, PlayerHeading,
};
pub use self::note::NoteJson;
pub use self::report::{
    ColourJson, LatelyJson, LineJson, ListedGameJson, MeetingsJson, OpeningShiftJson, ReportJson,
};
pub use self::tree::{DrawingJson, StepJson, steps};
pub use crate::query::TallyJson;

use crate::notation::Notation;
use crate::query::People;
use crate::words::Language;

/// Makes the JSON forms of the answers that name games.
#[derive(Clone, Copy, Debug)]
pub struct Describer<'a> {
    /// They must include the players of the games that are described.
    pub people: &'a People,
    /// For moves.
    pub notation: Notation,
    /// With a language, games also get a `heading` and openings an `opening_name`, ready to be
    /// shown to a reader. No other field depends on it.
    pub language: Option<Language>,
}

impl<'a> Describer<'a> {
    /// One for a program, and not for a reader of some language.
    pub fn new(people: &'a People, notation: Notation) -> Describer<'a> {
        Describer { people, notation, language: None }
    }
}
