//! Works out the value of each column, for a game and for each of its positions.

use super::column::Column;
use super::movetext::{self, Layout};
use super::pgn;
use super::table::{Cell, Table, TableColumn};
use crate::format::loss::Losses;
use crate::format::scoresheet::Variant;
use crate::format::style::{Rows, Style};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::commands::MoveFigures;
use crate::record::line::draw_key;
use crate::record::{Entry, Facts, Outcome, Record, Speed};
use crate::rules::{FenRanks, Replay, Rules, Side};

fn integer(number: Option<impl Into<i64>>) -> Cell<'static> {
    number.map_or(Cell::Null, |number| Cell::Integer(number.into()))
}

fn text(text: Option<&str>) -> Cell<'_> {
    Cell::Text(text.unwrap_or_default())
}

/// The plies of a main line whose positions get rows. `kept` says that for each, if not all do.
pub(super) fn kept_plies(
    record: &Record,
    kept: Option<&[bool]>,
) -> impl Iterator<Item = usize> + Clone {
    let plies = 0..kept.map_or(usize::MAX, <[bool]>::len).min(record.tree.main_line().len());
    plies.filter(move |&ply| kept.is_none_or(|kept| kept[ply]))
}

/// One game, with what several of its columns need.
struct GameValues<'a> {
    entry: &'a Entry,
    facts: Facts<'a>,
    notation: Notation,
}

impl Table {
    /// Adds a game's row, or the rows of those of its positions that are `kept`.
    pub(crate) fn add(
        &mut self,
        entry: &Entry,
        style: &Style,
        kept: Option<&[bool]>,
        losses: &mut Losses,
    ) {
        let record = &entry.record;
        let game =
            GameValues { entry, facts: entry.facts(), notation: style.notation_for(record.game()) };
        let plies = kept_plies(record, kept);
        let rows = if style.rows == Rows::Games { 1 } else { plies.clone().count() };
        if rows == 0 {
            return;
        }
        self.rows += rows;
        self.rows_of_games.iter_mut().for_each(|counts| counts.push(rows));
        let repeats = if self.rows_of_games.is_some() { 1 } else { rows };
        let needs_figures = self.columns.iter().any(|column| column.column >= Column::Eval);
        let figures = if needs_figures { MoveFigures::of_positions(record) } else { Vec::new() };
        let (mut fens, mut moves) = (None, None);
        for column in &mut self.columns {
            match column.column {
                Column::Fen => fens = Some(column),
                Column::Move => moves = Some(column),
                name if name >= Column::Eval && figures.is_empty() => column.push(Cell::Null, rows),
                Column::Ply => {
                    plies.clone().for_each(|ply| column.push(Cell::Integer(ply as i64), 1))
                }
                name if name.is_of_position() => plies
                    .clone()
                    .for_each(|ply| column.push(game.position_cell(name, ply, &figures), 1)),
                Column::Damaged => game.add_game_value(column, rows, losses),
                _ => game.add_game_value(column, repeats, losses),
            }
        }
        if fens.is_some() || moves.is_some() {
            game.add_replayed(plies, fens, moves);
        }
    }
}

impl GameValues<'_> {
    /// Fills the two columns that need the game to be played through.
    fn add_replayed(
        &self,
        plies: impl Iterator<Item = usize>,
        mut fens: Option<&mut TableColumn>,
        mut moves: Option<&mut TableColumn>,
    ) {
        let record = &self.entry.record;
        let Ok(mut position) = record.start.position() else { return };
        let (line, mut ranks) =
            (record.tree.main_line(), FenRanks::new(record.game(), position.board()));
        let mut reached = 0;
        for ply in plies {
            for &passed in &line[reached..ply] {
                position.play(passed);
                ranks.follow(position.board(), passed);
            }
            if let Some(fens) = &mut fens {
                fens.write_text(|out| position.setup().write_fen_with(&ranks, out));
            }
            match &mut moves {
                Some(moves) => moves
                    .write_text(|out| self.notation.write_and_play(&mut position, line[ply], out)),
                None => position.play(line[ply]),
            }
            ranks.follow(position.board(), line[ply]);
            reached = ply + 1;
        }
    }

    #[inline]
    fn position_cell(&self, column: Column, ply: usize, figures: &[MoveFigures]) -> Cell<'static> {
        let start = &self.entry.record.start;
        let mover = if ply.is_multiple_of(2) { start.turn } else { !start.turn };
        let (before, after) = (|| MoveFigures::before(figures, ply), || figures[ply + 1]);
        match column {
            Column::Turn => Cell::Text(start.game.side_name(mover)),
            Column::MoverElo => integer(self.facts.ratings[mover as usize]),
            Column::Eval => integer(after().eval),
            Column::Mate => integer(after().mate),
            Column::Clock => after().clock.map_or(Cell::Null, Cell::Real),
            Column::EvalBefore => integer(before().eval),
            Column::MateBefore => integer(before().mate),
            Column::ClockBefore => before().clock.map_or(Cell::Null, Cell::Real),
            other => unreachable!("`{other}` is filled elsewhere"),
        }
    }

    fn add_game_value(&self, column: &mut TableColumn, rows: usize, losses: &mut Losses) {
        let (entry, facts, record) = (self.entry, &self.facts, &self.entry.record);
        let written: String;
        let cell = match column.column {
            Column::Id => Cell::Integer(entry.id.0.into()),
            Column::Game => Cell::Text(record.game().name()),
            Column::Red => text(facts.players[0]),
            Column::Black => text(facts.players[1]),
            Column::Result => Cell::Text(facts.result.token()),
            Column::Event => text(facts.event),
            Column::Site => text(facts.site),
            Column::Plies => Cell::Integer(record.tree.main_line().len() as i64),
            Column::VariationPlies => Cell::Integer(record.tree.variation_plies().into()),
            Column::Damaged => Cell::Flag(record.damage.is_some()),
            Column::Source => Cell::Text(&entry.source),
            Column::Index => Cell::Integer(entry.index.into()),
            Column::Winner => Cell::Text(self.winner()),
            Column::RedElo => integer(facts.ratings[0]),
            Column::BlackElo => integer(facts.ratings[1]),
            Column::Title => text(facts.title_or_event()),
            Column::Opening => text(Opening::of_record(record).map(Opening::name)),
            Column::Variant => Cell::Text(self.variant()),
            Column::Speed => text(Speed::of_tags(&record.tags).map(Into::into)),
            other => {
                written = self.written_value(other, losses).unwrap_or_default();
                Cell::Text(&written)
            }
        };
        column.push(cell, rows);
    }

    /// The value of a column whose text the record does not hold as it is.
    fn written_value(&self, column: Column, losses: &mut Losses) -> Option<String> {
        let (record, mut out) = (&self.entry.record, String::new());
        match column {
            Column::Key => return Some(format!("{:016x}", record.key())),
            Column::SplitKey => return Some(format!("{:016x}", draw_key(record))),
            Column::Date => return Some(self.facts.date?.to_string()),
            Column::Start => return Some(pgn::fen(record).into()),
            Column::Tags => return serde_json::to_string(&record.tags).ok(),
            Column::OpeningCode => return Some(Opening::of_record(record)?.code().to_string()),
            Column::Moves => {
                let mut position = record.start.position().ok()?;
                for &played in record.tree.main_line() {
                    self.notation.write_and_play(&mut position, played, &mut out);
                    out.push(' ');
                }
            }
            Column::Annotated if record.tree.notes().is_empty() => (),
            Column::Annotated => {
                movetext::write(self.entry, self.notation, Layout::TableCell, &mut out, losses)
            }
            other => unreachable!("`{other}` is filled elsewhere"),
        }
        out.truncate(out.trim_end().len());
        Some(out)
    }

    /// A spreadsheet takes the result `1-0` for a date, so it is given in words as well.
    fn winner(&self) -> &'static str {
        match self.facts.result {
            Outcome::RedWon => self.entry.record.game().side_name(Side::Red),
            Outcome::BlackWon => self.entry.record.game().side_name(Side::Black),
            Outcome::Draw => "Draw",
            Outcome::Unknown => "",
        }
    }

    fn variant(&self) -> &'static str {
        let record = &self.entry.record;
        if Variant::of(&record.tags) == Ok(Variant::Chess960) || record.start.needs_chess960() {
            "chess960"
        } else if record.start.is_usual() {
            "standard"
        } else {
            "setup"
        }
    }
}
