//! Reads the command line, and says in the user's language what is wrong with it.

use std::error::Error as _;
use std::ffi::OsString;
use std::process;

use crate::{Language, Message, ToMessage, message};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Error, Parser};
use console::style;

use super::commands::Cli;
use super::failure::WRONG_USAGE;
use super::words::{one_line, say_text, text};
use super::{help, language};

/// The command to run. Otherwise this shows help or an error, and ends the process.
pub fn parse(arguments: &[OsString]) -> Cli {
    if let Ok(cli) = Cli::try_parse_from(arguments) {
        language::choose(cli.lang);
        return cli;
    }
    language::choose(typed_language(arguments));
    let mut program = help::with_help_command(help::program());
    match program.try_get_matches_from_mut(arguments) {
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) if let Some(fault) = fault(&error) => say_text(&explain(&error, fault)),
        _ => say_text(program.render_help().to_string().trim_end()),
    }
    process::exit(WRONG_USAGE.into())
}

/// The value of `--lang`, on a command line that clap has given up reading.
fn typed_language(arguments: &[OsString]) -> Option<Language> {
    let words: Vec<String> = arguments.iter().map(|word| word.to_string_lossy().into()).collect();
    let mut pieces = words.iter().flat_map(|word| word.splitn(2, '='));
    pieces.find(|&piece| piece == "--lang")?;
    pieces.next()?.parse().ok()
}

/// The texts that clap has noted of an error.
fn noted(error: &Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::Strings(texts)) => texts.clone(),
        Some(ContextValue::StyledStrs(texts)) => texts.iter().map(ToString::to_string).collect(),
        Some(ContextValue::None) | None => Vec::new(),
        Some(value) => vec![value.to_string()],
    }
}

/// What is wrong, unless it is only that no command was given.
fn fault(error: &Error) -> Option<Message> {
    let word = |kind| noted(error, kind).join(", ");
    let count = |kind| word(kind).parse::<u64>().unwrap_or_default();
    let [argument, value, other] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::PriorArg].map(word);
    Some(match error.kind() {
        ErrorKind::MissingSubcommand | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            return None;
        }
        ErrorKind::InvalidSubcommand => {
            message!("usage-unknown-command", command = word(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => message!("usage-required"),
        ErrorKind::ArgumentConflict if argument == other => message!("usage-repeated", argument),
        ErrorKind::ArgumentConflict => message!("usage-conflict", argument, other),
        ErrorKind::InvalidValue if value.is_empty() => message!("usage-no-value", argument),
        ErrorKind::InvalidValue => message!("usage-invalid-value", argument, value),
        ErrorKind::ValueValidation => {
            // qiku's own parsers fail with a message. The rest are clap's, for numbers.
            let cause = error.source().and_then(|cause| cause.downcast_ref()).map(Message::message);
            let cause = cause.unwrap_or_else(|| message!("usage-number"));
            message!("usage-invalid-because", argument, value, cause)
        }
        ErrorKind::TooManyValues => message!("usage-extra-value", argument, value),
        ErrorKind::WrongNumberOfValues => {
            let [wanted, given] =
                [ContextKind::ExpectedNumValues, ContextKind::ActualNumValues].map(count);
            message!("usage-value-count", argument, wanted, given)
        }
        ErrorKind::InvalidUtf8 => message!("usage-not-utf8"),
        _ => message!("usage-unknown-argument", argument),
    })
}

fn tip(error: &Error) -> Option<Message> {
    use ContextKind::{InvalidArg, Suggested, SuggestedArg, SuggestedSubcommand, SuggestedValue};
    let similar =
        [SuggestedSubcommand, SuggestedArg, SuggestedValue].map(|kind| noted(error, kind));
    let (similar, argument) = (similar.concat(), noted(error, InvalidArg).concat());
    // The likeliest comes last.
    if let Some(words) = similar.last() {
        return Some(message!("usage-similar", words));
    }
    // clap's other tips are sentences, whose first quotation is the argument or what to type.
    match noted(error, Suggested).first()?.split('\'').nth(1)? {
        quoted if quoted == argument => Some(message!("usage-as-value", argument)),
        words => Some(message!("usage-similar", words)),
    }
}

fn explain(error: &Error, fault: Message) -> String {
    let label = style(text(message!("usage-error"))).for_stderr().red().bold().to_string();
    let mut lines = vec![text(message!("usage-error-line", label, text = one_line(&text(fault))))];
    if error.kind() == ErrorKind::MissingRequiredArgument {
        lines.extend(noted(error, ContextKind::InvalidArg).iter().map(|name| format!("  {name}")));
    }
    let values = noted(error, ContextKind::ValidValue).join(", ");
    if !values.is_empty() {
        lines.push(format!("  {}", text(message!("usage-choices", values))));
    }
    lines.extend(tip(error).map(|tip| format!("\n  {}", one_line(&text(tip)))));
    for usage in noted(error, ContextKind::Usage) {
        lines.push(format!("\n{}", usage.replacen("Usage:", &text(message!("help-usage")), 1)));
    }
    lines.push(format!("\n{}", text(message!("usage-more"))));
    lines.join("\n")
}
