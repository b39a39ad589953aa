//! `qiku book`.

use std::path::PathBuf;

use crate::book::{BookFormat, BookOptions};
use crate::rules::Side;
use crate::{Database, message};
use clap::{Args, ValueEnum};

use super::choice::within;
use super::failure::Usage;
use super::filters::FilterOptions;
use super::language::language_for;
use super::words::{counted, note, say};

#[derive(Args)]
pub struct BookArguments {
    #[command(flatten)]
    filters: FilterOptions,
    #[arg(short, long, value_name = "FILE", help_heading = "output")]
    output: PathBuf,
    #[arg(long, help_heading = "output")]
    force: bool,
    #[arg(long, default_value_t = 20, value_name = "N", help_heading = "output")]
    #[arg(value_parser = within(1..=u16::MAX))]
    depth: u16,
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "output")]
    min_games: u64,
    #[arg(long, ignore_case = true, help_heading = "output")]
    side: Option<SideChoice>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SideChoice {
    Red,
    White,
    Black,
}

pub fn run(database: &Database, args: &BookArguments) -> anyhow::Result<()> {
    let format =
        BookFormat::of_path(&args.output).ok_or_else(|| Usage(message!("usage-book-name")))?;
    let filters = args.filters.read()?;
    let game = database.game_of(&filters, format.only_game())?;
    let options = BookOptions {
        format,
        game,
        language: language_for(game),
        depth: args.depth.into(),
        min_games: args.min_games,
        side: args.side.map(|side| if side == SideChoice::Black { Side::Black } else { Side::Red }),
    };
    let book =
        database.book(&filters, options, &args.output, crate::IfExists::forced(args.force))?;
    let mut contents = message!("cli-positions", count = counted(book.positions));
    if book.moves > 0 {
        contents = message!("cli-moves-in", count = counted(book.moves), positions = contents);
    }
    let count = counted(book.games);
    say(message!("cli-wrote-book", contents, count, game, path = args.output));
    if book.unwritable_positions > 0 {
        note(message!("cli-unwritable-keys", count = counted(book.unwritable_positions)));
    }
    Ok(())
}
