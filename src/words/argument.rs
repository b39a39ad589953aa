//! What fills the gaps of a message.

use std::fmt;
use std::path::Path;

use fluent_bundle::FluentValue;
use fluent_bundle::types::{FluentNumber, FluentNumberOptions};

use super::{Language, Message, ToMessage, say};

/// What fills a gap in a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// Text that is the same in every language.
    Text(String),
    /// A number, which can choose between singular and plural.
    Number(f64),
    /// Likewise, with its thousands marked.
    Grouped(u64),
    /// Another message, said in the same language.
    Message(Message),
    /// Several, with the language's comma between them.
    List(Vec<Argument>),
}

impl Argument {
    pub(super) fn value(&self, language: Language) -> FluentValue<'_> {
        let number = |value, use_grouping| {
            let options = FluentNumberOptions { use_grouping, ..FluentNumberOptions::default() };
            FluentNumber::new(value, options).into()
        };
        match self {
            Argument::Number(value) => number(*value, false),
            Argument::Grouped(value) => number(*value as f64, true),
            _ => self.say(language).into(),
        }
    }

    /// Its text in a language.
    pub fn say(&self, language: Language) -> String {
        match self {
            Argument::Text(text) => text.clone(),
            Argument::Number(number) => number.to_string(),
            Argument::Grouped(number) => Grouped(*number).to_string(),
            Argument::Message(message) => message.say(language),
            Argument::List(items) => {
                let items: Vec<String> = items.iter().map(|item| item.say(language)).collect();
                items.join(&say!(language, "common-comma"))
            }
        }
    }
}

/// A count that is written as `58,468`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grouped(pub u64);

impl fmt::Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..1000 => self.0.fmt(f),
            _ => f.pad(&format!("{},{:03}", Grouped(self.0 / 1000), self.0 % 1000)),
        }
    }
}

/// What can be an argument of a message: text, a path, a number, whatever has a message of its
/// own, or a list of these.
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
str, &str, String, char, bool => |text| Argument::Text(text.to_string());
Path => |path| Argument::Text(path.display().to_string());
u8, u16, u32, u64, usize, i32, i64 => |number| Argument::Number(*number as f64);
Grouped => |number| Argument::Grouped(number.0);
}

/// Makes a type an argument that is written as users type it, in any language: `pgn`, `1-0`.
macro_rules! argument_as_typed {
    ($kind:ty) => {
        impl $crate::words::ToArgument for $kind {
            fn to_argument(&self) -> $crate::words::Argument {
                $crate::words::Argument::Text(self.to_string())
            }
        }
    };
}
pub(crate) use argument_as_typed;

impl<T: ToMessage> ToArgument for T {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.message())
    }
}

impl<T: ToArgument> ToArgument for [T] {
    fn to_argument(&self) -> Argument {
        Argument::List(self.iter().map(T::to_argument).collect())
    }
}
