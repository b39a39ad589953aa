//! Reads back a game of the JSON Lines that qiku writes.

use std::borrow::Cow;

use serde::Deserialize;

use crate::format::finding::Finding;
use crate::format::scoresheet::Composer;
use crate::notation::{Dialect, Notation};
use crate::record::{Outcome, Problem, ProblemKind, Tags};
use crate::rules::{self, Fen, Setup};

/// Text that is borrowed from the JSON unless it holds an escape.
#[derive(Deserialize)]
struct JsonText<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
pub(super) struct Game<'a> {
    game: Option<rules::Game>,
    #[serde(default)]
    tags: Tags,
    start: Option<String>,
    #[serde(borrow)]
    moves: Vec<JsonText<'a>>,
    #[serde(borrow)]
    tree: Option<Vec<JsonText<'a>>>,
    notation: Option<String>,
    result: Option<String>,
    #[serde(default)]
    damaged: bool,
    damage: Option<String>,
}

impl Game<'_> {
    fn start(&self) -> Result<Setup, ProblemKind> {
        match (&self.start, self.game) {
            (Some(fen), _) => Ok(Fen::parse(fen).map_err(ProblemKind::UnreadableFen)?.setup),
            (None, Some(game)) => Ok(Setup::usual(game).clone()),
            (None, None) => Err(ProblemKind::NoStart),
        }
    }

    pub fn read(self, line: u32) -> Finding {
        let start = match self.start() {
            Ok(start) => start,
            Err(kind) => return Finding::Rejected(Problem::new(kind).on_line(line)),
        };
        let dialect = match (start.game, self.notation.and_then(|name| name.parse().ok())) {
            (rules::Game::Xiangqi, Some(Notation::San)) => Dialect::RANKS_FROM_ONE,
            (rules::Game::Xiangqi, Some(Notation::Vietnamese)) => Dialect::VIETNAMESE,
            (game, _) => Dialect::usual(game),
        };

        let mut composer = Composer::default();
        for JsonText(item) in self.tree.unwrap_or(self.moves) {
            let comment = item.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            match (&*item, comment, item.strip_prefix('$').and_then(|glyph| glyph.parse().ok())) {
                ("(", ..) => composer.open(),
                (")", ..) => composer.close(),
                (_, Some(comment), _) => composer.comment(comment),
                (_, _, Some(glyph)) => composer.glyph(glyph),
                (written, ..) => composer.play(written),
            }
        }
        composer.sheet.tags = self.tags;
        composer.sheet.ending = self.result.as_deref().and_then(Outcome::parse);
        match self.damage {
            _ if !self.damaged => (),
            Some(words) => composer.sheet.tags.push("Damaged", &words),
            None => composer.sheet.fault(0, Problem::new(ProblemKind::UnexplainedDamage)),
        }
        composer.finish(start, dialect, Some(line))
    }
}
