//! Says why a command failed, and what to do about it.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use qiku::book::BookError;
use qiku::{BadRequest, Error, FilterErrorKind, Obstacle, Refusal, StyleError, WriteError};

use super::words::{printable, say};

pub const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// Options that make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

fn remedy(error: &Error) -> Option<&'static str> {
    use rusqlite::ErrorCode::{
        DatabaseBusy, DatabaseCorrupt, DatabaseLocked, DiskFull, SystemIoFailure,
    };
    Some(match error {
        Error::Filter(fault) if *fault.kind == FilterErrorKind::NeedsDatabase => {
            "run `qiku index`, and then `qiku export` with this filter"
        }
        Error::Style(StyleError::NoRows(_)) => "choose one with --format, or leave out --rows",
        Error::Style(StyleError::AlwaysUtf8(_)) => "leave out --output-encoding",
        Error::Request(BadRequest::NoFilter) => {
            "give one that leaves some out, such as --id or --source"
        }
        Error::Request(BadRequest::OnlyOneCopy) => "leave out --unique",
        Error::Request(BadRequest::NoFolder) => "give -o FOLDER/",
        Error::Request(BadRequest::NoFileToSplit) => "give -o FILE",
        Error::Request(BadRequest::NoPositionRows) => "add --rows positions",
        Error::Refused(Refusal::LeftoverPiece(_)) => {
            "delete the earlier files, or choose another name"
        }
        Error::Refused(Refusal::SecondXqfGame) => "write a file for each with -o FOLDER/",
        Error::Refused(Refusal::Exists(_)) => "pass --force to replace it",
        Error::Write(WriteError::Unencodable { .. }) => {
            "pass --lossy to write `?` instead, or choose another --output-encoding (gb18030 has every character)"
        }
        Error::Request(BadRequest::NoPly) => "add one such as --fen",
        Error::Request(BadRequest::NoSuchPly { .. }) => "give a lower --ply",
        Error::Write(WriteError::Unfit { reason: Obstacle::Chess, .. }) => "add --game xiangqi",
        Error::NoDatabase(_) => "make one with `qiku index FOLDER`, or name another with --db",
        Error::Foreign(_) => "name another with --db",
        Error::Newer { .. } => "upgrade qiku",
        Error::CannotUpgrade(_) => {
            "copy it to a folder that you can write to, and open the copy with --db"
        }
        Error::ReadOnly(_) => "make it and its folder writable, or name another with --db",
        Error::Changed => "run the command again",
        Error::Damaged(_) => "`qiku check --repair` mends it from the files",
        Error::NoSuchGame(_) => "`qiku search` lists the ids",
        Error::Request(BadRequest::NoPlayer) => "give --player NAME",
        Error::Book(BookError::WrongGame { .. }) => {
            ".bin is for chess, .obk and .xqf for xiangqi, and .pgn and .epd for either"
        }
        Error::Book(BookError::SideInSuite) => "leave out --side",
        Error::Book(BookError::Empty) => "check the filters, --depth and --min-games",
        Error::NoSuchPlayer(_) | Error::NoGamesOf(_) => "`qiku players NAME` lists the spellings",
        Error::Unplugged { .. } => {
            "if it is gone for good, `qiku remove --source PATH` deletes its games"
        }
        Error::SqlWrites => "`qiku edit` and `qiku remove` change games",
        Error::Sqlite(error) => match error.sqlite_error_code()? {
            DiskFull | SystemIoFailure => {
                "the games stored so far are safe, so make room and run the same command again"
            }
            DatabaseBusy | DatabaseLocked => {
                "another program is writing to it, so try again when that is done"
            }
            DatabaseCorrupt => "`qiku check` says more",
            _ => return None,
        },
        _ => return None,
    })
}

fn message(error: &Error) -> String {
    let remedy = remedy(error).map(|remedy| format!("; {remedy}")).unwrap_or_default();
    match error {
        Error::Filter(fault) => format!("--{fault}{remedy}{}", fault.pointer()),
        _ => format!("{error}{remedy}"),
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

/// What went wrong, and what to do about it.
pub fn text(error: &anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| error.to_string(), message)
}

/// Prints the message, and gives the exit status. A reader that has had enough is no failure.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    say(format_args!("qiku: {}", printable(&text(error))));
    let is_usage = error.downcast_ref().is_some_and(Error::is_usage) || error.is::<Usage>();
    ExitCode::from(if is_usage { WRONG_USAGE } else { FAILED })
}
