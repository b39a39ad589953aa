//! The command line: arguments and printing. Results go to standard output, all else to
//! standard error.

mod args;
mod board;
pub mod choice;
mod explore;
mod export;
mod index;
mod manual;
mod progress;
mod remove;
mod reports;
mod search;
mod show;
mod sql;
mod svg;
mod table;
mod words;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use qiku::{Database, Error};

use self::args::{Cli, Command};

/// Standard output, buffered.
type Out<'a> = &'a mut (dyn Write + Send);

const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn run() -> ExitCode {
    // Windows shells leave `*.pgn` for the program to expand.
    let cli = Cli::parse_from(wild::args_os());
    std::panic::set_hook(Box::new(|panic| {
        say(format_args!("qiku: internal error: {panic}"));
        say(
            "Stored games are safe. Run `qiku check`; if that passes, this is a bug worth reporting.",
        );
    }));
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let job = std::panic::AssertUnwindSafe(|| {
        dispatch(cli, &mut out).and(out.flush().map_err(Into::into))
    });
    match std::panic::catch_unwind(job) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            say(format_args!("qiku: {}", words::printable(&error.to_string())));
            ExitCode::from(if matches!(error.downcast_ref(), Some(Error::Usage(_))) {
                WRONG_USAGE
            } else {
                FAILED
            })
        }
        Err(_) => ExitCode::from(FAILED),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let output =
        if let Some(Error::Output(cause)) = error.downcast_ref() { Some(cause) } else { None };
    let mut causes = output
        .into_iter()
        .chain(error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()));
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

fn dispatch(cli: Cli, out: Out<'_>) -> anyhow::Result<()> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let open = || Database::open(&cli.db);
    match cli.command {
        Command::Index(args) => index::run(&cli.db, &args, out),
        Command::Search(args) => search::run(&open()?, &args, out),
        Command::Explore(args) => explore::run(&open()?, &args, out),
        Command::Show(args) => show::run(&open()?, &args, out),
        Command::Export(args) => export::export(&open()?, &args, out),
        Command::Convert(args) => export::convert(&args, out),
        Command::Problems(args) => reports::problems(&open()?, &args, out),
        Command::Stats(args) => reports::stats(&open()?, &args, out),
        Command::Check(args) => reports::check(&open()?, &args, out),
        Command::Remove(args) => remove::run(&open()?, &args),
        Command::Sql(args) => sql::run(&open()?, &args, out),
        Command::Serve(args) => crate::web::serve(open()?, args.port, |address| {
            say(format_args!("Serving at {address} (Ctrl-C stops)"))
        }),
        Command::Completions { shell } => manual::completions(shell, out),
        Command::Man => manual::man_page(out),
    }
}

/// Writes a value as one line of JSON.
fn write_json(value: &impl serde::Serialize, mut out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}
