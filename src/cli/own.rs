//! `qiku note`, `qiku list` and `qiku add`: a user's own notes, lists and games.

use std::path::PathBuf;

use anyhow::bail;
use clap::{ArgGroup, Args};

use super::choice::choice;
use super::edit::tag_edit;
use super::failure::Usage;
use super::filters::FilterOptions;
use super::output::{Out, write_json};
use super::progress::Bar;
use super::table::Table;
use super::words::{headings, notation, one_line, say};
use crate::json::NoteJson;
use crate::record::copies::Identity;
use crate::record::{GameId, NoteEdit, PlacedNote, Record};
use crate::rules::{Game, Rules};
use crate::{
    BadRequest, Database, Error, ItemPlace, Message, Order, Sort, TagEdit, ToMessage, glyph_text,
    message, only_game, read_glyph, read_line,
};

#[derive(Args)]
#[command(group = ArgGroup::new("change").multiple(true).args(["comment", "glyph", "variation", "delete"]))]
pub struct NoteArguments {
    id: u32,
    #[arg(long, value_name = "N", requires = "change")]
    ply: Option<usize>,
    #[arg(long, value_name = "MOVES")]
    variation: Option<String>,
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    #[arg(long, value_name = "TEXT", value_parser = glyph)]
    glyph: Option<u8>,
    #[arg(long, conflicts_with_all = ["comment", "glyph"])]
    delete: bool,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["change", "ply"])]
    merge: Option<PathBuf>,
    #[arg(long, conflicts_with_all = ["change", "merge"])]
    json: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("change").requires("name").args(["add", "remove", "move_item", "rename", "delete"]))]
pub struct ListArguments {
    #[arg(value_name = "NAME")]
    name: Option<String>,
    #[arg(long)]
    add: bool,
    #[arg(long, value_name = "N", requires = "add", conflicts_with = "before")]
    ply: Option<usize>,
    #[arg(long, value_name = "N", requires = "add")]
    before: Option<u32>,
    #[arg(long, value_name = "N", requires = "add")]
    limit: Option<usize>,
    #[arg(long, value_name = "BY", requires = "add", ignore_case = true, value_parser = choice::<Sort>())]
    sort: Option<Sort>,
    #[arg(long, value_name = "N", value_delimiter = ',')]
    remove: Vec<usize>,
    #[arg(long = "move", value_name = "N", num_args = 2)]
    move_item: Vec<usize>,
    #[arg(long, value_name = "NAME")]
    rename: Option<String>,
    #[arg(long)]
    delete: bool,
    #[arg(long, conflicts_with = "change")]
    json: bool,
    #[command(flatten)]
    filters: FilterOptions,
}

#[derive(Args)]
#[command(group = ArgGroup::new("what").required(true).multiple(true).args(["file", "moves", "fen"]))]
pub struct AddArguments {
    #[arg(value_name = "FILE", conflicts_with_all = ["moves", "fen", "game"])]
    file: Option<PathBuf>,
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[arg(long, value_name = "FEN")]
    fen: Option<String>,
    #[arg(long, value_name = "GAME", ignore_case = true, value_parser = choice::<Game>())]
    game: Option<Game>,
    #[arg(long, value_name = "NAME=TEXT", value_parser = tag_edit)]
    set: Vec<TagEdit>,
}

fn glyph(text: &str) -> Result<u8, Message> {
    read_glyph(text).map_err(|fault| fault.message())
}

fn print_notes(database: &Database, id: GameId, as_json: bool, out: Out<'_>) -> anyhow::Result<()> {
    let (record, notes) = (database.entry(id)?.record, database.notes(id)?);
    for placed @ PlacedNote { moves, note } in &notes {
        if as_json {
            write_json(&NoteJson::new(placed, record.game()), out)?;
            continue;
        }
        let (comment, glyph) = (note.comment.as_deref(), note.glyph);
        let Some(moves) = moves else {
            writeln!(out, "{}", one_line(&note.as_comment(&record).1))?;
            continue;
        };
        let (before, shown) =
            moves.split_at(moves.len().saturating_sub(note.own_plies.max(1) as usize));
        let start = record
            .start
            .position()
            .ok()
            .map(|start| before.iter().fold(start, |position, &played| position.after(played)));
        let line = start
            .map(|start| notation(None, record.game()).write_line(&start, shown))
            .unwrap_or_default();
        let sign = glyph.map(glyph_text).unwrap_or_default();
        writeln!(
            out,
            "{}",
            format!("{line}{sign}  {}", one_line(comment.unwrap_or_default())).trim()
        )?;
    }
    out.flush()?;
    say(message!("own-notes", count = notes.len()));
    Ok(())
}

pub fn note(database: &Database, args: &NoteArguments, out: Out<'_>) -> anyhow::Result<()> {
    let id = GameId(args.id);
    let is_edit = args.comment.is_some() || args.glyph.is_some() || args.variation.is_some();
    let count = if let Some(path) = &args.merge {
        database.merge_notes(id, &only_game(path)?, &Bar::new())?
    } else if is_edit || args.delete {
        let variation = args.variation.as_deref().unwrap_or_default();
        let moves = database.moves_to(id, args.ply.unwrap_or(0), variation)?;
        let edit = NoteEdit { moves, comment: args.comment.clone(), glyph: args.glyph };
        match args.delete {
            true => database.delete_notes(id, &edit.moves, &Bar::new())?,
            false => database.annotate(id, &[edit], &Bar::new())?,
        }
    } else {
        return print_notes(database, id, args.json, out);
    };
    say(message!("own-notes-changed", count));
    Ok(())
}

fn add_items(database: &Database, name: &str, args: &ListArguments) -> anyhow::Result<()> {
    let filters = args.filters.read()?;
    if filters.is_empty() {
        return Err(Error::from(BadRequest::NoFilter).into());
    }
    let order = Order { by: args.sort.unwrap_or_default(), reverse: false };
    let place =
        args.ply.map_or(ItemPlace::BeforeMatch(args.before.unwrap_or(0)), ItemPlace::AfterPly);
    let items = database.matching_items(&filters, order, args.limit, place)?;
    say(message!(
        "own-did-add-to-list",
        count = database.add_to_list(name, &items, &Bar::new())?,
        list = name
    ));
    Ok(())
}

fn print_items(database: &Database, name: &str, as_json: bool, out: Out<'_>) -> anyhow::Result<()> {
    let list = database.list(name)?;
    let mut rows = Vec::new();
    for (number, item) in (1..).zip(&list.items) {
        if as_json {
            write_json(item, out)?;
            continue;
        }
        let entry = database.entry(item.id)?;
        let ply = item.position.as_ref().map(|position| {
            position.find_in(&entry.record).map_or("?".into(), |moves| moves.len().to_string())
        });
        rows.push(vec![
            format!("{number}"),
            item.id.to_string(),
            ply.unwrap_or_default(),
            one_line(&Identity::of(&entry.record, &entry.source).caption()),
        ]);
    }
    if !rows.is_empty() {
        Table::print(
            &headings(&[">own-column-place", ">column-id", ">own-column-ply", "own-column-game"]),
            rows,
            out,
        )?;
    }
    out.flush()?;
    say(message!("own-items", count = list.items.len()));
    if list.absent > 0 {
        say(message!("own-absent-items", count = list.absent));
    }
    Ok(())
}

pub fn list(database: &Database, args: &ListArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.filters.is_given() && !args.add {
        bail!(Usage(message!("own-filters-need-add")));
    }
    let Some(name) = &args.name else {
        for list in database.lists()? {
            if args.json {
                write_json(&list, out)?
            } else {
                writeln!(out, "{}\t{}", list.items.len(), list.name)?
            }
        }
        return Ok(());
    };
    // The user counts from 1, and 0 is then no place of any list.
    let place = |number: usize| number.wrapping_sub(1);
    if args.add {
        return add_items(database, name, args);
    } else if !args.remove.is_empty() {
        database.remove_from_list(
            name,
            &Vec::from_iter(args.remove.iter().copied().map(place)),
            &Bar::new(),
        )?;
    } else if let [from, to] = args.move_item[..] {
        database.move_in_list(name, place(from), place(to), &Bar::new())?;
    } else if let Some(to) = &args.rename {
        database.rename_list(name, to, &Bar::new())?;
        say(message!("own-did-rename-list", list = name, to));
        return Ok(());
    } else if args.delete {
        database.delete_list(name, &Bar::new())?;
        say(message!("own-did-delete-list", list = name));
        return Ok(());
    }
    print_items(database, name, args.json, out)
}

pub fn add(database: &Database, args: &AddArguments, out: Out<'_>) -> anyhow::Result<()> {
    let record = match &args.file {
        Some(path) => only_game(path)?,
        None => {
            let text = args.moves.as_deref().unwrap_or_default();
            let (start, moves) =
                read_line(text, args.fen.as_deref(), args.game).map_err(Error::from)?;
            Record::of_line(start.setup(), moves)?
        }
    };
    writeln!(out, "{}", database.add_game(&record, &args.set, &Bar::new())?)?;
    record.damage.iter().for_each(|problem| say(message!("cli-damage", problem)));
    Ok(())
}
