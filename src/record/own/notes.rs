//! Puts a user's notes into a game's tree, leaving the file's own moves and notes as they are.

use serde::{Deserialize, Serialize};

use super::line::{GameLine, after, find_again, find_step};
use crate::notation::Notation;
use crate::record::{Record, Step, Tree};
use crate::rules::Move;

/// A user's comment, glyph or variation. Its JSON is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Note {
    /// The moves up to the one that it is about.
    pub line: GameLine,
    /// How many of the last of those moves are the user's own variation.
    pub own_plies: u32,
    /// In an action, `None` leaves the comment as it was, and an empty one deletes it.
    pub comment: Option<String>,
    /// The same for the glyph, with 0 for none.
    pub glyph: Option<u8>,
}

/// A text without some whole lines of it, if it has them.
pub(super) fn without_lines(text: &str, lines: &str) -> Option<String> {
    let (text, lines) = (format!("\n{text}\n"), format!("\n{lines}\n"));
    let (before, after) = text.split_once(&lines)?;
    Some(format!("{before}\n{after}").trim().to_owned())
}

impl Note {
    /// Whether two are versions of one note. The same moves may once have been the file's, and
    /// later be the user's variation; the notes on them are then two.
    pub(crate) fn is_version_of(&self, other: &Note) -> bool {
        (&self.line, self.own_plies) == (&other.line, other.own_plies)
    }

    /// Takes out of the comment a text that the user has seen, and has replaced or deleted.
    pub(crate) fn drop_text(&mut self, seen: &str) {
        if let Some(rest) = self.comment.as_deref().and_then(|text| without_lines(text, seen)) {
            self.comment = Some(rest).filter(|rest| !rest.is_empty());
        }
    }

    /// Takes in a later version. Its comment replaces only the texts that its writer saw, so the
    /// comments that were made on two copies of a game are both kept when they meet on one.
    pub(crate) fn update(&mut self, later: &Note, seen: &[String]) {
        if let Some(text) = &later.comment {
            for old in seen.iter().chain([text]).filter(|old| !old.is_empty()) {
                self.drop_text(old);
            }
            let texts = self.comment.take().into_iter().chain([text.clone()]);
            let joined = Vec::from_iter(texts).join("\n").trim().to_owned();
            self.comment = Some(joined).filter(|joined| !joined.is_empty());
        }
        self.glyph = later.glyph.or(self.glyph).filter(|&glyph| glyph > 0);
    }

    /// Whether it adds nothing to its game.
    pub(crate) fn is_empty(&self) -> bool {
        self.own_plies == 0 && self.comment.is_none() && self.glyph.is_none()
    }

    /// The moves that lead to it in a record, unless the record no longer has its place.
    fn find_in(&self, record: &Record) -> Option<Vec<Move>> {
        let (start, moves) = self.line.read(record.game())?;
        let (base, own) = moves.split_at(moves.len().checked_sub(self.own_plies as usize)?);
        let (mut found, symmetry) = find_again(&start, base, record)?;
        found.extend(own.iter().map(|&played| symmetry.moved(record.game(), played)));
        // A variation stands in the place of a move, so a game with no moves can have none.
        let can_branch =
            !record.tree.main_line().is_empty() && after(&record.start, &found).is_some();
        (own.is_empty() || can_branch).then_some(found)
    }

    /// A note whose move is gone, as a comment that names the move: `(12. Nf3 $1) The plan`. With
    /// it come the moves that the record still has of its line.
    pub(crate) fn as_comment(&self, record: &Record) -> (Vec<Move>, String) {
        let (game, comment) = (record.game(), self.comment.as_deref().unwrap_or_default());
        let (start, moves) =
            self.line.read(game).unwrap_or_else(|| (record.start.clone(), Vec::new()));
        let first = moves.len().saturating_sub(self.own_plies as usize + 1);
        let written = after(&start, &moves[..first])
            .map(|before| Notation::usual(game).write_line(&before, &moves[first..]));
        let written = written
            .filter(|text| !text.is_empty())
            .or(self.line.fen.clone())
            .unwrap_or(self.line.moves.clone());
        let glyph = self.glyph.map(|glyph| format!(" ${glyph}")).unwrap_or_default();
        let main_line = record.tree.main_line();
        let shared = main_line.iter().zip(&moves).take_while(|(one, other)| one == other).count();
        (
            main_line[..shared].to_vec(),
            format!("({written}{glyph}) {comment}").trim_end().to_owned(),
        )
    }
}

/// A game's tree with a user's notes in it.
pub(crate) struct Annotated {
    pub tree: Tree,
    /// For each step of the tree, whether it is the user's.
    pub is_own: Vec<bool>,
    /// For each note, the moves that lead to it, unless its move is gone.
    pub places: Vec<Option<Vec<Move>>>,
}

/// The steps of a tree, each with whether it is the user's.
struct MarkedSteps<'a>(Vec<(Step<'a>, bool)>);

impl<'a> MarkedSteps<'a> {
    fn insert(&mut self, at: usize, steps: impl IntoIterator<Item = Step<'a>>) {
        self.0.splice(at..at, steps.into_iter().map(|step| (step, true)));
    }

    /// The number of the line's next move, or of its end, from a step on. Variations are passed over.
    fn next_in_line(&self, from: usize) -> usize {
        let mut depth = 0;
        let ends = |&(step, _): &(Step<'_>, bool)| {
            let is_found = depth == 0 && matches!(step, Step::Move(_) | Step::Close);
            depth += i32::from(step == Step::Open) - i32::from(step == Step::Close);
            is_found
        };
        self.0[from..].iter().position(ends).map_or(self.0.len(), |offset| from + offset)
    }

    /// Adds those of some moves that the tree lacks. Gives the number of the step after the last.
    fn add_line(&mut self, moves: &[Move]) -> usize {
        let (known, last) = find_step(self.0.iter().map(|&(step, _)| step), moves);
        let after_known = last.map_or(0, |last| last + 1);
        let new = moves[known..].iter().map(|&played| Step::Move(played));
        if new.len() == 0 {
            return after_known;
        }
        let next = self.next_in_line(after_known);
        match self.0.get(next) {
            // The line is a variation that ends here, and now goes on.
            Some((Step::Close, _)) => {
                self.insert(next, new.clone());
                next + new.len()
            }
            Some(_) => {
                let at = self.next_in_line(next + 1);
                self.insert(at, [Step::Open].into_iter().chain(new.clone()).chain([Step::Close]));
                at + 1 + new.len()
            }
            // The main line ends here and must stay as it is, so a variation repeats its last move.
            None => {
                let opening = [Step::Open, Step::Move(moves[known - 1])];
                self.insert(next, opening.into_iter().chain(new.clone()).chain([Step::Close]));
                next + 2 + new.len()
            }
        }
    }

    /// Adds a comment or a glyph to the last of some moves, after those of its kind that it has.
    fn add_note(&mut self, moves: &[Move], note: Step<'a>) {
        let first = self.add_line(moves);
        let comes_before = |(step, _): &&(Step<'_>, bool)| {
            matches!((step, note), (Step::Glyph(_), _) | (Step::Comment(_), Step::Comment(_)))
        };
        self.insert(first + self.0[first..].iter().take_while(comes_before).count(), [note]);
    }
}

/// The main line stays as it is.
pub(crate) fn annotate(record: &Record, notes: &[Note]) -> Annotated {
    let places = Vec::from_iter(notes.iter().map(|note| note.find_in(record)));
    let without_place = notes.iter().zip(&places).filter(|(_, place)| place.is_none());
    let comments = Vec::from_iter(without_place.map(|(note, _)| note.as_comment(record)));
    let mut steps = MarkedSteps(record.tree.steps().map(|step| (step, false)).collect());
    for (note, moves) in notes.iter().zip(&places) {
        let Some(moves) = moves else { continue };
        steps.add_line(moves);
        let glyph = note.glyph.filter(|_| !moves.is_empty()).map(Step::Glyph);
        for step in glyph.into_iter().chain(note.comment.as_deref().map(Step::Comment)) {
            steps.add_note(moves, step);
        }
    }
    for (moves, text) in &comments {
        steps.add_note(moves, Step::Comment(text));
    }
    let (tree, is_own) = (
        steps.0.iter().map(|&(step, _)| step).collect(),
        steps.0.iter().map(|&(_, is_own)| is_own).collect(),
    );
    Annotated { tree, is_own, places }
}
