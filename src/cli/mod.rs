//! The command line: arguments and printing. Results go to standard output, all else to
//! standard error.

mod board;
mod book;
mod check;
mod choice;
mod commands;
mod confirm;
mod copies;
mod edit;
mod explore;
mod export;
mod failure;
mod filters;
mod help;
mod history;
mod index;
mod language;
mod launch;
mod listing;
mod manual;
mod novelty;
mod openings;
mod output;
mod own;
mod players;
mod problems;
mod progress;
mod reading;
mod remove;
mod report;
mod search;
mod serve;
mod show;
mod sql;
mod stats;
mod table;
mod terminal;
mod themes;
mod thinning;
mod usage;
mod wildcards;
mod words;
mod writing;

pub use self::writing::read_export_options;

use std::ffi::OsString;
use std::io::{BufWriter, Write};

use crate::{Database, message};

use self::commands::{Cli, Command};
use self::output::Out;
use self::progress::Bar;
use self::words::say;

/// Runs the `qiku` program, and gives its exit status. The first argument is the program's name.
pub fn run(arguments: &[OsString]) -> u8 {
    let dropped = launch::dropped_files(arguments);
    let is_desktop_start = dropped.is_some();
    std::panic::set_hook(Box::new(|panic| {
        if !crate::parallel::is_panic_expected() {
            say(message!("cli-panic", panic = panic.to_string()));
            say(message!("cli-panic-advice"));
        }
    }));
    let mut out = BufWriter::with_capacity(1 << 16, terminal::Stdout);
    let job = std::panic::AssertUnwindSafe(|| match dropped {
        Some(paths) => launch::run(paths),
        None => dispatch(usage::parse(arguments), &mut out).and(out.flush().map_err(Into::into)),
    });
    let (status, error) = match std::panic::catch_unwind(job) {
        Ok(Ok(())) => return failure::SUCCEEDED,
        Ok(Err(error)) => (failure::report(&error), Some(error)),
        Err(_) => (failure::FAILED, None),
    };
    if is_desktop_start {
        launch::show_failure(error.as_ref().map(failure::text));
    }
    status
}

fn dispatch(cli: Cli, out: Out<'_>) -> anyhow::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from));
    // This thread is one of the pool, or its core would be idle for much of a short search. A
    // server's only waits for requests, and would leave the pool a thread short.
    let is_server = matches!(cli.command, Command::Serve(_));
    if is_server { pool } else { pool.use_current_thread() }.build_global()?;
    let open = || Database::open_observed(&cli.db, &Bar::new());
    match cli.command {
        Command::Index(args) => index::run(&cli.db, &args, out),
        Command::Search(args) => search::run(&open()?, &args, out),
        Command::Themes(args) => themes::run(&args, out),
        Command::Explore(args) => {
            explore::prepare();
            explore::run(&open()?, &args, out)
        }
        Command::Openings(args) => openings::run(&open()?, &args, out),
        Command::Report(args) => report::run(&open()?, &args, out),
        Command::Novelty(args) => novelty::run(&open()?, &args, out),
        Command::Book(args) => book::run(&open()?, &args),
        Command::Show(args) => show::run(&open()?, &args, out),
        Command::Export(args) => export::export(&open()?, &args, out),
        Command::Convert(args) => export::convert(&args, out),
        Command::Players(args) => players::run(&open()?, &args, out),
        Command::Copies(args) => copies::run(&open()?, &args, out),
        Command::Edit(args) => edit::run(&open()?, &args, out),
        Command::Note(args) => own::note(&open()?, &args, out),
        Command::List(args) => own::list(&open()?, &args, out),
        Command::Add(args) => own::add(&Database::create(&cli.db)?, &args, out),
        Command::History(args) => history::history(&open()?, &args, out),
        Command::Undo(args) => history::undo(&open()?, &args),
        Command::Problems(args) => problems::run(&open()?, &args, out),
        Command::Stats(args) => stats::run(&open()?, &args, out),
        Command::Check(args) => check::run(&open()?, &args, out),
        Command::Remove(args) => remove::run(&open()?, &args),
        Command::Sql(args) => sql::run(&open()?, &args, out),
        Command::Serve(args) => serve::run(&cli.db, args),
        Command::Completions { shell } => manual::completions(shell, out),
        Command::Man => manual::man_page(out),
    }
}
