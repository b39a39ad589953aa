//! `qiku book`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use qiku::Database;
use qiku::book::{BookFormat, BookOptions};
use qiku::rules::Side;

use super::failure::Usage;
use super::filters::FilterOptions;
use super::words::{counted, say};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    filters: FilterOptions,
    /// The book: .bin (Polyglot), .obk, .epd, or one tree as .pgn or .xqf
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long, help_heading = "Output")]
    force: bool,
    /// How many plies of each game count
    #[arg(long, default_value_t = 20, value_name = "N", help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    depth: u16,
    /// Only the moves that were played in at least this many games
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "Output")]
    min_games: u64,
    /// Only this side's moves
    #[arg(long, ignore_case = true, help_heading = "Output")]
    side: Option<Colour>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Colour {
    Red,
    White,
    Black,
}

pub fn run(database: &Database, args: &Arguments) -> anyhow::Result<()> {
    let format = BookFormat::of_path(&args.output).ok_or_else(|| {
        Usage("a book's name must end in .bin (Polyglot), .obk, .epd, .pgn or .xqf".to_owned())
    })?;
    let filters = args.filters.read()?;
    let options = BookOptions {
        format,
        game: database.game_of(&filters, format.only_game())?,
        depth: args.depth.into(),
        min_games: args.min_games,
        side: args.side.map(|side| if side == Colour::Black { Side::Black } else { Side::Red }),
    };
    let book = database.book(&filters, options, &args.output, args.force)?;
    let moves = if book.moves > 0 { counted(book.moves, "move") + " in " } else { String::new() };
    say(format_args!(
        "Wrote {moves}{} from {} to {}",
        counted(book.positions, "position"),
        counted(book.games, &format!("{} game", options.game)),
        args.output.display()
    ));
    if book.unwritable_positions > 0 {
        let positions = counted(book.unwritable_positions, "position");
        say(format_args!("  Note: OBK cannot store the keys of {positions}"));
    }
    Ok(())
}
