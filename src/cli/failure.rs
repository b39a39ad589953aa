//! Says why a command failed, and what to do about it.

use std::io::{self, ErrorKind};

use crate::book::BookError;
use crate::{
    BadRequest, Error, ErrorCode, FilterErrorKind, Message, Obstacle, Refusal, StyleError,
    ToMessage, WriteError, message,
};

use super::language::language;
use super::words::{printable, say_text};

pub const SUCCEEDED: u8 = 0;
pub const FAILED: u8 = 1;
pub const WRONG_USAGE: u8 = 2;

/// Options that make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub Message);

fn remedy(error: &Error) -> Option<Message> {
    Some(match error {
        Error::Filter(fault) if *fault.kind == FilterErrorKind::NeedsDatabase => {
            message!("remedy-index-first")
        }
        Error::Style(StyleError::NoRows(_)) => message!("remedy-rows-format"),
        Error::Style(StyleError::AlwaysUtf8(_)) => message!("remedy-no-encoding"),
        Error::Request(BadRequest::NoFilter) => {
            message!("remedy-filter")
        }
        Error::Request(BadRequest::CannotUndo(_)) => message!("remedy-history"),
        Error::Request(BadRequest::NoFolder) => message!("remedy-folder"),
        Error::Request(BadRequest::NoFileToSplit) => message!("remedy-file"),
        Error::Request(BadRequest::NoPositionRows) => message!("remedy-rows"),
        Error::Refused(Refusal::LeftoverPiece(_)) => {
            message!("remedy-leftover")
        }
        Error::Refused(Refusal::SecondXqfGame) => message!("remedy-file-each"),
        Error::Refused(Refusal::Exists(_)) => message!("remedy-force"),
        Error::Write(WriteError::Unencodable { .. }) => {
            message!("remedy-lossy")
        }
        Error::Request(BadRequest::NoPly) => message!("remedy-position"),
        Error::Request(BadRequest::NoSuchPly { .. }) => message!("remedy-lower-ply"),
        Error::Write(WriteError::Unfit { reason: Obstacle::Chess, .. }) => {
            message!("remedy-xiangqi")
        }
        Error::NoDatabase(_) => message!("remedy-make-database"),
        Error::Foreign(_) => message!("remedy-other-database"),
        Error::Newer { .. } => message!("remedy-upgrade"),
        Error::CannotUpgrade(_) => {
            message!("remedy-copy-database")
        }
        Error::ReadOnly(_) => message!("remedy-writable"),
        Error::Changed => message!("remedy-again"),
        Error::Damaged(_) => message!("remedy-repair"),
        Error::NoSuchGame(_) => message!("remedy-ids"),
        Error::Request(BadRequest::NoPlayer) => message!("remedy-player"),
        Error::Book(BookError::WrongGame { .. }) => {
            message!("remedy-book-format")
        }
        Error::Book(BookError::SideInSuite) => message!("remedy-no-side"),
        Error::Book(BookError::Empty) => message!("remedy-fuller-book"),
        Error::NoSuchPlayer(_) | Error::NoGamesOf(_) => message!("remedy-spellings"),
        Error::Unplugged { .. } => {
            message!("remedy-gone")
        }
        Error::SqlWrites => message!("remedy-edit"),
        Error::Sqlite(_) => match error.code() {
            ErrorCode::DiskFull => message!("remedy-room"),
            ErrorCode::Busy => message!("remedy-busy"),
            ErrorCode::Damaged => message!("remedy-check"),
            _ => return None,
        },
        _ => return None,
    })
}

/// A message with the advice that follows it, if there is any.
pub fn advised(message: impl ToMessage, advice: Option<Message>) -> Message {
    Message::clauses([message.message()].into_iter().chain(advice))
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
    let message = if let Some(error) = error.downcast_ref::<Error>() {
        advised(error.message(), remedy(error))
    } else if let Some(message) = error.downcast_ref::<Message>() {
        message.clone()
    } else if let Some(Usage(message)) = error.downcast_ref() {
        message.clone()
    } else if let Some(cause) = error.downcast_ref::<io::Error>() {
        cause.message()
    } else {
        return error.to_string();
    };
    match error.downcast_ref() {
        Some(Error::Filter(fault)) => format!("--{}{}", message.say(language()), fault.pointer()),
        _ => message.say(language()),
    }
}

/// Prints the message, and gives the exit status. A closed pipe, as in `qiku search | head`, is no
/// failure.
pub fn report(error: &anyhow::Error) -> u8 {
    if is_closed_pipe(error) {
        return SUCCEEDED;
    }
    say_text(&format!("qiku: {}", printable(&text(error))));
    let is_usage = error.downcast_ref().is_some_and(Error::is_usage) || error.is::<Usage>();
    if is_usage { WRONG_USAGE } else { FAILED }
}
