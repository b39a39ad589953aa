//! The names of the openings, a row for each.
//!
//! Reading them only splits lines, so showing a stored opening never replays a table's moves.
//!
//! `eco.tsv` is the data set of lichess-org/chess-openings, which is in the public domain (CC0).

use std::sync::{LazyLock, OnceLock};

use memchr::{memchr, memchr_iter};

use super::Code;
use crate::rules::Game;
use crate::words::Language;

/// The name of an opening or a family, for a reader of this language.
pub(crate) fn name_in(language: Language, name: &str, english_name: &str) -> String {
    match language {
        Language::English => english_name.to_owned(),
        chinese => chinese.in_script(name),
    }
}

/// One named opening.
#[derive(Clone, Copy, Debug)]
pub(super) struct NamedOpening {
    /// The code as its table spells it, with the letter that marks a second xiangqi name.
    pub label: &'static str,
    pub code: Code,
    pub name: &'static str,
    pub english_name: &'static str,
    /// The xiangqi family. A chess name begins with its own.
    pub family: Option<&'static OpeningFamily>,
    /// The moves of a chess opening, as PGN.
    pub moves: &'static str,
}

/// A heading of the xiangqi table.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpeningFamily {
    pub name: &'static str,
    pub english_name: &'static str,
    /// What else players call it or the group it belongs to, separated by tabs.
    pub other_names: &'static str,
}

/// A game's openings, in the order of their codes.
pub(super) struct Names {
    pub rows: Vec<NamedOpening>,
    /// For each code, the row that stands for it as a whole.
    general: OnceLock<[Option<u16>; Code::COUNT]>,
}

impl Names {
    pub fn of(game: Game) -> &'static Names {
        static XIANGQI: LazyLock<Names> = LazyLock::new(|| Names::new(xiangqi_rows()));
        static CHESS: LazyLock<Names> = LazyLock::new(|| Names::new(chess_rows()));
        match game {
            Game::Xiangqi => &XIANGQI,
            Game::Chess => &CHESS,
        }
    }

    fn new(rows: Vec<NamedOpening>) -> Names {
        Names { rows, general: OnceLock::new() }
    }

    /// The row of a code's shortest line in chess, or of its first name in xiangqi.
    pub fn general(&self, code: Code) -> Option<u16> {
        *self.general.get_or_init(|| self.general_rows()).get(usize::from(code.0))?
    }

    fn general_rows(&self) -> [Option<u16>; Code::COUNT] {
        let (mut general, mut fewest) = ([None; Code::COUNT], [usize::MAX; Code::COUNT]);
        for (index, row) in self.rows.iter().enumerate() {
            let code = usize::from(row.code.0);
            let words = memchr_iter(b' ', row.moves.as_bytes()).count();
            if words < fewest[code] {
                (fewest[code], general[code]) = (words, Some(index as u16));
            }
        }
        general
    }
}

/// The first two columns of each line, and the rest of it.
fn lines(table: &'static str) -> impl Iterator<Item = [&'static str; 3]> {
    let mut start = 0;
    memchr_iter(b'\n', table.as_bytes()).chain([table.len()]).map(move |end| {
        let mut rest = table[std::mem::replace(&mut start, end + 1)..end].trim_end_matches('\r');
        let [first, second] = [(); 2].map(|()| {
            let (column, tail) =
                rest.split_at(memchr(b'\t', rest.as_bytes()).unwrap_or(rest.len()));
            rest = tail.get(1..).unwrap_or_default();
            column
        });
        [first, second, rest]
    })
}

fn xiangqi_rows() -> Vec<NamedOpening> {
    let (mut rows, mut family) = (Vec::new(), None);
    for [label, name, rest] in lines(include_str!("ecco-names.tsv")) {
        if label == "=" {
            let (english_name, other_names) = rest.split_once('\t').unwrap_or((rest, ""));
            family = Some(&*Box::leak(Box::new(OpeningFamily { name, english_name, other_names })));
        } else if let Some(code) = Code::parse(label) {
            rows.push(NamedOpening { label, code, name, english_name: rest, family, moves: "" });
        }
    }
    rows
}

fn chess_rows() -> Vec<NamedOpening> {
    let table = include_str!("eco.tsv");
    let mut rows = Vec::with_capacity(memchr_iter(b'\n', table.as_bytes()).count());
    for [label, name, moves] in lines(table) {
        if let Some(code) = Code::parse(label) {
            rows.push(NamedOpening { label, code, name, english_name: name, family: None, moves });
        }
    }
    rows
}
