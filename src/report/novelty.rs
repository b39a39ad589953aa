//! A novelty in words, and as a comment in its game.

use super::words;
use crate::notation::Notation;
use crate::query::Novelty;
use crate::record::{Cursor, Record, Step, Tree};
use crate::words::{Language, message};

/// How many of the known moves a comment names.
const KNOWN_MOVES: usize = 3;

impl Novelty {
    /// Each of the nearest games, with the move that it played here and its result.
    pub fn precedents(&self, notation: Notation) -> Vec<String> {
        let lines = self.nearest.iter().map(|(hit, entry)| {
            let (facts, record) = (entry.facts(), &entry.record);
            let here = record.positions().nth(hit.ply as usize).filter(|_| hit.step.is_none());
            let next = here.zip(record.tree.main_line().get(hit.ply as usize));
            let played = next.map(|(here, &next)| notation.write_line(&here.position, &[next]));
            let parts = [played, Some(facts.caption()), Some(facts.result.to_string())];
            parts
                .into_iter()
                .flatten()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(", ")
        });
        lines.collect()
    }

    /// What is played instead, how that scores for the mover, and the nearest game.
    pub fn comment(&self, notation: Notation, language: Language) -> String {
        let known = self.known.moves.iter().take(KNOWN_MOVES);
        let known: Vec<_> = known
            .map(|next| words::played(&self.known.write(next.played, notation), next.tally))
            .collect();
        let mut comment = message!("report-novelty");
        if !known.is_empty() {
            comment = message!("report-known", comment, known);
        }
        if let Some(game) = self.precedents(notation).first() {
            comment = message!("report-compare", comment, game);
        }
        comment.say(language)
    }

    /// Puts the [`comment`](Novelty::comment) after the new move of the game that it was found in.
    pub fn annotate(&self, record: &mut Record, notation: Notation, language: Language) {
        let comment = self.comment(notation, language);
        // The cursor holds what is left of the novelty's line, for as long as the moves follow it.
        let mut cursor = Cursor::new(Some(self.line.as_slice()), true);
        let (mut tree, mut is_due) = (Tree::default(), false);
        for step in record.tree.steps() {
            // The move keeps its glyphs beside it.
            if !matches!(step, Step::Glyph(_)) && std::mem::take(&mut is_due) {
                tree.push(Step::Comment(&comment));
            }
            tree.push(step);
            cursor.follow_with(step, |left, played| {
                *left = left.and_then(|left| left.strip_prefix(&[played]))
            });
            is_due |= matches!(step, Step::Move(_)) && *cursor.now() == Some(&[]);
        }
        if is_due {
            tree.push(Step::Comment(&comment));
        }
        record.0.tree = tree;
    }
}
