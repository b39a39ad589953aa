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

mod catalogue;
mod language;

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentValue;

pub use self::catalogue::source;
pub use self::language::Language;

/// A [`Message`] from its id and arguments. An argument is `name = value`, or the name of a
/// variable, and is anything that implements [`ToArgument`].
#[macro_export]
macro_rules! message {
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::Message::new($id)
            $(.with(stringify!($name), &$crate::message!(@value $name $($value)?)))*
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

    /// This message with one more argument.
    pub fn with(mut self, name: &'static str, value: &impl ToArgument) -> Message {
        self.arguments.push((name, value.to_argument()));
        self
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

/// What has words for people: an error, a problem, a summary.
pub trait ToMessage {
    /// What it says.
    fn message(&self) -> Message;
}

/// What fills a gap in a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// Text that is the same in every language.
    Text(String),
    /// A number, which can choose between singular and plural.
    Number(f64),
    /// Another message, said in the same language.
    Message(Message),
    /// Several, with the language's comma between them.
    List(Vec<Argument>),
}

impl Argument {
    fn value(&self, language: Language) -> FluentValue<'_> {
        match self {
            Argument::Number(number) => number.into(),
            _ => self.say(language).into(),
        }
    }

    /// Its text in a language.
    pub fn say(&self, language: Language) -> String {
        match self {
            Argument::Text(text) => text.clone(),
            Argument::Number(number) => number.to_string(),
            Argument::Message(message) => message.say(language),
            Argument::List(items) => {
                let items: Vec<String> = items.iter().map(|item| item.say(language)).collect();
                items.join(&say!(language, "common-comma"))
            }
        }
    }
}

/// What can be an argument of a message: text, a path, a number, a message, or a list of these.
pub trait ToArgument {
    /// Its value as an argument.
    fn to_argument(&self) -> Argument;
}

macro_rules! arguments {
    ($($($kind:ty),+ => |$value:ident| $argument:expr;)+) => {$($(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )+)+};
}

arguments! {
    str, String, Cow<'_, str>, char, bool => |text| Argument::Text(text.to_string());
    Path, PathBuf => |path| Argument::Text(path.display().to_string());
    u8, u16, u32, u64, usize, i32, i64 => |number| Argument::Number(*number as f64);
    Message => |message| Argument::Message(message.clone());
    Argument => |argument| argument.clone();
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

impl<T: ToArgument> ToArgument for [T] {
    fn to_argument(&self) -> Argument {
        Argument::List(self.iter().map(T::to_argument).collect())
    }
}

impl<T: ToArgument> ToArgument for Vec<T> {
    fn to_argument(&self) -> Argument {
        self.as_slice().to_argument()
    }
}
