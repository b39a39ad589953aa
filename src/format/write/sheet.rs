//! A sheet to print: a numbered diagram of each game's start, and all the moves at the end.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use super::movetext::{self, Layout};
use crate::diagram::Diagram;
use crate::format::decode_entities;
use crate::format::loss::Losses;
use crate::format::notes::glyph_text;
use crate::format::style::Style;
use crate::notation::Notation;
use crate::page::{self, escape};
use crate::record::{Annotation, Entry, Facts, Outcome, Step, Tree};
use crate::rules::Game;
use crate::words::{Language, say};

/// One game, as HTML that lacks only its number.
pub(crate) struct Exercise {
    game: Game,
    language: Language,
    diagram: String,
    to_move: String,
    /// What stands under the diagram, and what stands above the solution.
    caption: String,
    title: String,
    moves: String,
}

/// A comment as a reader wants it: without commands for programs, and with the characters that a web
/// page wrote as `&nbsp;` and the like.
fn readable(comment: &str) -> String {
    let words = Annotation::read(comment, Game::Chess, crate::rules::Side::Red).words;
    decode_entities(&words).replace(['{', '}'], "").trim().to_owned()
}

/// The moves as HTML, with the comments in italics.
fn solution(entry: &Entry, notation: Notation, losses: &mut Losses) -> String {
    let mut printed = entry.clone();
    printed.record.0.tree = Tree::default();
    for step in entry.record.tree.steps() {
        match step {
            Step::Comment(text) if readable(text).is_empty() => (),
            Step::Comment(text) => printed.record.0.tree.push(Step::Comment(&readable(text))),
            Step::Glyph(glyph @ 7..) => {
                printed.record.0.tree.push(Step::Comment(&glyph_text(glyph)))
            }
            step => printed.record.0.tree.push(step),
        }
    }
    let mut moves = String::new();
    movetext::write(&printed, notation, Layout::Printed, &mut moves, losses);
    let moves = moves.trim_end().trim_end_matches(Outcome::Unknown.token());
    let line = Vec::from_iter(moves.split_whitespace()).join(" ");
    escape(&line).replace('{', "<em>").replace('}', "</em>")
}

/// Who played, and when. A title often names the solution, and many files have it as the event.
fn caption(facts: &Facts<'_>) -> String {
    if facts.players == [None; 2] {
        String::new()
    } else {
        Facts { title: None, event: None, ..*facts }.caption()
    }
}

impl Exercise {
    pub(super) fn of(entry: &Entry, style: &Style, losses: &mut Losses) -> Exercise {
        let (start, game) = (&entry.record.start, entry.record.game());
        let notation = style.notation_for(game);
        let language = style.language.unwrap_or(match notation {
            Notation::Chinese => Language::SimplifiedChinese,
            Notation::ChineseTraditional => Language::TraditionalChinese,
            _ => Language::English,
        });
        let facts = entry.facts();
        let as_html = |text: &str| escape(&decode_entities(text)).into_owned();
        Exercise {
            game,
            language,
            diagram: Diagram { setup: start, last: None, flip: false }.element(),
            to_move: say!(language, "report-to-move", side = game.side_message(start.turn)),
            caption: as_html(&caption(&facts)),
            title: as_html(&facts.caption()),
            moves: solution(entry, notation, losses),
        }
    }

    pub fn hide_caption(&mut self) {
        self.caption.clear();
    }
}

/// A sheet that is being written. The moves wait in a temporary file, so memory stays bounded.
pub(crate) struct SheetFile<W: Write> {
    out: BufWriter<W>,
    solutions: BufWriter<File>,
    exercises: u64,
    /// That of the first game, once the page has been begun.
    language: Option<Language>,
    has_shapes: [bool; 2],
}

impl<W: Write> SheetFile<W> {
    pub fn new(out: W) -> io::Result<SheetFile<W>> {
        Ok(SheetFile {
            out: BufWriter::new(out),
            solutions: BufWriter::new(tempfile::tempfile()?),
            exercises: 0,
            language: None,
            has_shapes: [false; 2],
        })
    }

    /// Begins the page unless that has been done, and gives its language.
    fn begin(&mut self, language: Language) -> io::Result<Language> {
        if self.language.is_none() {
            let title = say!(language, "report-sheet");
            let head = page::head(language, &title, include_str!("sheet.css"));
            writeln!(self.out, "{head}<div class=\"figures\">")?;
        }
        Ok(*self.language.get_or_insert(language))
    }

    pub fn append(&mut self, exercises: Vec<Exercise>) -> io::Result<()> {
        for Exercise { game, language, diagram, to_move, caption, title, moves } in exercises {
            self.begin(language)?;
            if !std::mem::replace(&mut self.has_shapes[game as usize], true) {
                self.out.write_all(Diagram::shapes(game, language).as_bytes())?;
            }
            self.exercises += 1;
            writeln!(
                self.out,
                "<figure>{diagram}<figcaption><b><span>{}</span> <span>{to_move}</span></b> \
                 <small>{caption}</small></figcaption></figure>",
                self.exercises
            )?;
            writeln!(self.solutions, "<li><small>{title}</small> {moves}</li>")?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let heading = say!(self.begin(Language::English)?, "report-solutions");
        writeln!(self.out, "</div>\n<section class=\"solutions\"><h2>{heading}</h2><ol>")?;
        let mut solutions = self.solutions.into_inner()?;
        solutions.rewind()?;
        io::copy(&mut solutions, &mut self.out)?;
        write!(self.out, "</ol></section>\n{}", page::FOOT)?;
        self.out.flush()
    }
}
