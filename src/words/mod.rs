//! Everything that qiku says to people, in English and in simplified and traditional Chinese.
//!
//! The sentences are in the Fluent files of `locales`. A [`Message`] names one and holds its
//! arguments, and is put into a [`Language`] only when it is shown.
//!
//! ```
//! use qiku::{Language, message, say};
//!
//! let games = message!("common-games", count = 2);
//! assert_eq!(games.to_string(), "2 games");
//! assert_eq!(games.say(Language::TraditionalChinese), "2 局");
//! assert_eq!(say!(Language::English, "common-games", count = 1), "1 game");
//! ```

mod argument;
mod catalogue;
mod language;
mod script;

use std::borrow::Cow;
use std::{fmt, io};

use serde::{Serialize, Serializer};

pub(crate) use self::argument::argument_as_typed;
pub use self::argument::{Argument, Grouped, ToArgument};
pub use self::catalogue::source;
pub use self::language::Language;
pub(crate) use self::script::traditional_form;
pub use crate::{message, say};

/// A [`Message`] from its id and arguments. An argument is `name = value`, or the name of a
/// variable, and is anything that implements [`ToArgument`].
#[macro_export]
macro_rules! message {
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::Message::new($id)
            $(.with(stringify!($name), {
                use $crate::words::ToArgument as _;
                $crate::message!(@value $name $($value)?).to_argument()
            }))*
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// The text of a [`message!`] in a language.
#[macro_export]
macro_rules! say {
    ($language:expr, $($message:tt)+) => {
        $crate::message!($($message)+).say($language)
    };
}

/// Something to say, in no language yet. `Display` says it in English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    id: Cow<'static, str>,
    arguments: Vec<(&'static str, Argument)>,
}

impl Message {
    /// The message of this id, with no arguments.
    pub fn new(id: impl Into<Cow<'static, str>>) -> Message {
        Message { id: id.into(), arguments: Vec::new() }
    }

    /// Text that is the same in every language.
    pub fn verbatim(text: &str) -> Message {
        message!("common-verbatim", text)
    }

    /// Messages one after another, with semicolons between them.
    pub fn clauses(messages: impl IntoIterator<Item = Message>) -> Message {
        let join = |first: Message, second: Message| message!("common-clauses", first, second);
        messages.into_iter().reduce(join).unwrap_or_else(|| Message::verbatim(""))
    }

    /// This message with one more argument.
    pub fn with(mut self, name: &'static str, value: Argument) -> Message {
        self.arguments.push((name, value));
        self
    }

    /// Whether the catalogue has it.
    pub fn exists(&self) -> bool {
        catalogue::has(Language::English, &self.id)
    }

    /// Its text in a language. An id that the catalogue lacks stands for itself.
    pub fn say(&self, language: Language) -> String {
        let arguments = self.arguments.iter().map(|(name, value)| (*name, value.value(language)));
        let text = catalogue::format(language, &self.id, &arguments.collect());
        debug_assert!(text.is_some(), "{language} has no message {}", self.id);
        text.unwrap_or_else(|| self.id.to_string())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.say(Language::English))
    }
}

impl std::error::Error for Message {}

/// As its English text, since JSON never changes with the language.
impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What has words for people: an error, a problem, a summary.
pub trait ToMessage {
    /// What it says.
    fn message(&self) -> Message;
}

impl ToMessage for Message {
    fn message(&self) -> Message {
        self.clone()
    }
}

impl ToMessage for io::Error {
    fn message(&self) -> Message {
        let text = self.to_string();
        let Some(code) = self.raw_os_error() else { return Message::verbatim(&text) };
        message!("error-system", kind = format!("{:?}", self.kind()), code, text)
    }
}

/// The headings of a table from their ids, where a blank stays blank. The `>` that sets a column
/// to the right is kept.
pub fn headings(ids: &[&'static str], language: Language) -> Vec<String> {
    let heading = |&id: &&'static str| match id.strip_prefix('>') {
        Some(id) => format!(">{}", say!(language, id)),
        None if id.is_empty() => String::new(),
        None => say!(language, id),
    };
    ids.iter().map(heading).collect()
}
