//! Sends the page's messages as JSON, already parsed, so that `words.js` needs no Fluent parser.

use super::handlers::json_response;
use crate::{Language, say};
use axum::extract::RawQuery;
use axum::response::Response;
use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, Variant, VariantKey,
};
use fluent_syntax::parser::parse_runtime;
use fluent_syntax::unicode::unescape_unicode_to_string;
use serde::Serialize;
use std::collections::BTreeMap;
use strum::VariantArray;

use super::failure::Failure;
use super::parameters::{self, Parameters, Query};

/// The files of the catalogue that the page's scripts use.
const FILES: &[&str] = &["page", "library", "coach", "ideas"];

/// The reader's languages, best first, with commas between them.
impl Query for Language {
    fn take(parameters: &mut Parameters) -> Result<Language, Failure> {
        Ok(Language::preferred(parameters.text("lang")?.unwrap_or_default().split(',')))
    }
}

#[derive(Serialize)]
struct Catalogue {
    language: String,
    /// Each language's own name, by its tag.
    languages: BTreeMap<String, String>,
    messages: BTreeMap<&'static str, Vec<MessagePart>>,
}

/// A piece of a message: text, a variable, another message, or a choice between wordings.
#[derive(Serialize)]
#[serde(untagged)]
enum MessagePart {
    Text(String),
    Variable { variable: &'static str },
    Message { message: &'static str },
    Choice { selector: Box<MessagePart>, variants: Vec<Wording> },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Wording {
    key: &'static str,
    is_default: bool,
    parts: Vec<MessagePart>,
}

pub async fn words(RawQuery(query): RawQuery) -> Result<Response, Failure> {
    let language: Language = parameters::parse(query.as_deref())?;
    let own_name = |&language: &Language| (language.to_string(), say!(language, "common-language"));
    Ok(json_response(&Catalogue {
        language: language.to_string(),
        languages: Language::VARIANTS.iter().map(own_name).collect(),
        messages: messages(language),
    }))
}

fn messages(language: Language) -> BTreeMap<&'static str, Vec<MessagePart>> {
    let sources = FILES.iter().filter_map(|file| crate::words::source(language, file));
    let entries =
        sources.filter_map(|source| parse_runtime(source).ok()).flat_map(|file| file.body);
    let message = |entry: Entry<&'static str>| match entry {
        Entry::Message(message) => Some((message.id.name, pattern(&message.value?))),
        _ => None,
    };
    entries.filter_map(message).collect()
}

fn pattern(pattern: &Pattern<&'static str>) -> Vec<MessagePart> {
    let part = |element: &PatternElement<&'static str>| match element {
        PatternElement::TextElement { value } => MessagePart::Text((*value).to_owned()),
        PatternElement::Placeable { expression: Expression::Inline(gap) } => inline(gap),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            MessagePart::Choice {
                selector: Box::new(inline(selector)),
                variants: variants.iter().map(wording).collect(),
            }
        }
    };
    pattern.elements.iter().map(part).collect()
}

fn wording(variant: &Variant<&'static str>) -> Wording {
    let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
        variant.key;
    Wording { key, is_default: variant.default, parts: pattern(&variant.value) }
}

/// The catalogue's tests keep Fluent's other expressions out of it.
fn inline(expression: &InlineExpression<&'static str>) -> MessagePart {
    match expression {
        InlineExpression::StringLiteral { value } => {
            MessagePart::Text(unescape_unicode_to_string(value).into_owned())
        }
        InlineExpression::VariableReference { id } => MessagePart::Variable { variable: id.name },
        InlineExpression::MessageReference { id, .. } => MessagePart::Message { message: id.name },
        _ => MessagePart::Text(String::new()),
    }
}
