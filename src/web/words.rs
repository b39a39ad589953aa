//! The page's share of the catalogue, as JSON that `words.js` can fill in.

use axum::extract::RawQuery;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, Variant, VariantKey,
};
use fluent_syntax::parser::parse_runtime;
use fluent_syntax::unicode::unescape_unicode_to_string;
use qiku::{Language, say};
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::failure::Failure;
use super::parameters::{self, Parameters, Query};

/// The files of the catalogue that the page's scripts speak from.
const FILES: &[&str] = &["page", "library"];

/// The reader's languages, best first, with commas between them.
impl Query for Language {
    fn take(parameters: &mut Parameters) -> Result<Language, Failure> {
        Ok(Language::preferred(parameters.text("lang")?.unwrap_or_default().split(',')))
    }
}

pub async fn words(RawQuery(query): RawQuery) -> Result<Response, Failure> {
    let language: Language = parameters::parse(query.as_deref())?;
    let own_name = |&language: &Language| (language.to_string(), say!(language, "common-language"));
    let body = json!({
        "language": language.to_string(),
        "languages": Value::from_iter(Language::VARIANTS.iter().map(own_name)),
        "messages": messages(language),
    });
    Ok(([(CONTENT_TYPE, "application/json")], body.to_string()).into_response())
}

fn messages(language: Language) -> Map<String, Value> {
    let sources = FILES.iter().filter_map(|file| qiku::words::source(language, file));
    let entries =
        sources.filter_map(|source| parse_runtime(source).ok()).flat_map(|file| file.body);
    let message = |entry: Entry<&str>| match entry {
        Entry::Message(message) => Some((message.id.name.to_owned(), pattern(&message.value?))),
        _ => None,
    };
    entries.filter_map(message).collect()
}

fn pattern(pattern: &Pattern<&str>) -> Value {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => json!(value),
        PatternElement::Placeable { expression: Expression::Inline(gap) } => inline(gap),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            let variants: Value = variants.iter().map(variant).collect();
            json!({ "selector": inline(selector), "variants": variants })
        }
    };
    pattern.elements.iter().map(part).collect()
}

fn variant(variant: &Variant<&str>) -> Value {
    let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
        variant.key;
    json!({ "key": key, "isDefault": variant.default, "parts": pattern(&variant.value) })
}

/// The catalogue's tests keep Fluent's other expressions out of it.
fn inline(expression: &InlineExpression<&str>) -> Value {
    match expression {
        InlineExpression::StringLiteral { value } => json!(unescape_unicode_to_string(value)),
        InlineExpression::VariableReference { id } => json!({ "variable": id.name }),
        InlineExpression::MessageReference { id, .. } => json!({ "message": id.name }),
        _ => Value::Null,
    }
}
