//! What went wrong, in the reader's language: a status and `{"error": "…", "field": "…"}`.

use super::handlers::json_response;
use crate::words::{Argument, ToArgument};
use crate::{
    Error, ErrorCode, Field, FilterError, FilterErrorKind, Language, Message, ToMessage,
    WriteError, message,
};
use axum::http::StatusCode;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Response};
use serde::Serialize;

use super::client::{self, Client};
use super::excerpt::Excerpt;
use super::guard::PLAIN_PAGE_POLICY;

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    reason: Argument,
    fault: Option<Box<ParameterFault>>,
}

/// Where a parameter makes no sense.
#[derive(Debug, Default)]
struct ParameterFault {
    field: String,
    /// The words at fault, for the page to mark, and as lines of text for other readers.
    excerpt: Option<Excerpt>,
    pointer: String,
}

/// The body of a failure.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FailureAnswer {
    /// The whole message, for a reader who has no form to look at.
    error: String,
    /// The parameter at fault.
    field: Option<String>,
    /// The message without that parameter's name.
    reason: String,
    excerpt: Option<Excerpt>,
}

/// An error with what the page's user can do about it.
pub fn explain(error: &Error) -> Message {
    let remedy = match error.code() {
        _ if matches!(error, Error::Write(WriteError::Unencodable { .. })) => {
            message!("serve-other-encoding", option = message!("page-option-lossy"))
        }
        ErrorCode::DiskFull => message!("serve-make-room"),
        ErrorCode::Busy => message!("serve-try-again"),
        ErrorCode::ReadOnly => message!("serve-make-writable"),
        _ => return error.message(),
    };
    Message::clauses([error.message(), remedy])
}

impl Failure {
    pub fn new(status: StatusCode, reason: impl ToArgument) -> Failure {
        Failure { status, reason: reason.to_argument(), fault: None }
    }

    /// One parameter makes no sense.
    pub fn of_field(name: &str, reason: impl ToArgument) -> Failure {
        let fault =
            Some(Box::new(ParameterFault { field: name.to_owned(), ..ParameterFault::default() }));
        Failure { fault, ..Failure::new(StatusCode::BAD_REQUEST, reason) }
    }

    /// The same, for another reason.
    pub fn because(self, reason: impl ToArgument) -> Failure {
        Failure { reason: reason.to_argument(), ..self }
    }

    /// The same, with the words at fault.
    pub fn at(mut self, excerpt: Option<Excerpt>) -> Failure {
        if let Some(fault) = &mut self.fault {
            fault.excerpt = excerpt;
        }
        self
    }

    /// A failure that is the server's fault, and not the request's.
    pub fn internal(reason: impl ToArgument) -> Failure {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, reason)
    }
}

impl From<FilterError> for Failure {
    fn from(error: FilterError) -> Failure {
        let fault = ParameterFault {
            field: error.field.to_string(),
            excerpt: error.span.clone().and_then(|span| Excerpt::of(&error.text, span)),
            pointer: error.pointer(),
        };
        let fault = Some(Box::new(fault));
        let reason = match *error.kind {
            // The page knows the other end of the range by its label, and not as a parameter.
            FilterErrorKind::EmptyRange(end @ (Field::To | Field::MaxPlies | Field::MaxElo)) => {
                message!("filter-empty-range", field = message!(format!("page-filter-{end}")))
            }
            _ => error.kind.message(),
        };
        Failure { fault, ..Failure::new(StatusCode::BAD_REQUEST, reason) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        if let Error::Filter(fault) = error {
            return fault.into();
        }
        let status = match error.code() {
            ErrorCode::BadRequest => StatusCode::BAD_REQUEST,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::Refused => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Failure::new(status, explain(&error))
    }
}

/// The error as an HTML page. Its styles are inline, since a visitor with no token can load no file.
fn page(language: Language, reason: &str) -> Html<String> {
    Html(format!(
        r#"<!doctype html><html lang="{language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>qiku 棋库</title>
<style>:root {{ color-scheme: light dark; font: 17px/1.7 system-ui, sans-serif }}
main {{ max-width: 34em; margin: 20vh auto; padding: 0 1em }}</style>
<main><h1>棋库 qiku</h1><p>{}</p></main></html>"#,
        html_escape::encode_text(reason)
    ))
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Client { language, wants_page } = client::current();
        let reason = self.reason.say(language);
        if wants_page {
            let policy = [(CONTENT_SECURITY_POLICY, PLAIN_PAGE_POLICY)];
            return (self.status, policy, page(language, &reason)).into_response();
        }
        let (error, field, excerpt) = match self.fault.map(|fault| *fault) {
            Some(ParameterFault { field, excerpt, pointer }) => {
                (format!("{field}: {reason}{pointer}"), Some(field), excerpt)
            }
            None => (reason.clone(), None, None),
        };
        (self.status, json_response(&FailureAnswer { error, field, reason, excerpt }))
            .into_response()
    }
}
