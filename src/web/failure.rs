//! What went wrong, in the reader's language: a status and `{"error": "…", "field": "…"}`.

use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use qiku::words::{Argument, ToArgument};
use qiku::{
    Error, Field, FilterError, FilterErrorKind, Language, Message, ToMessage, WriteError, message,
};
use serde_json::json;

use super::excerpt::Excerpt;
use super::guard::PLAIN_PAGE_POLICY;
use super::reader::{self, Reader};

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    reason: Argument,
    fault: Option<Box<Fault>>,
}

/// Where a parameter makes no sense.
#[derive(Debug, Default)]
struct Fault {
    field: String,
    /// The words at fault, for the page to mark, and as lines of text for other readers.
    excerpt: Option<Excerpt>,
    pointer: String,
}

/// An error with what the page's user can do about it.
pub fn explain(error: &Error) -> Message {
    use rusqlite::ErrorCode::{DatabaseBusy, DatabaseLocked, DiskFull};
    let code = if let Error::Sqlite(cause) = error { cause.sqlite_error_code() } else { None };
    let remedy = match (error, code) {
        (_, Some(DiskFull)) => message!("serve-make-room"),
        (Error::Changed, _) | (_, Some(DatabaseBusy | DatabaseLocked)) => {
            message!("serve-try-again")
        }
        (Error::ReadOnly(_), _) => message!("serve-make-writable"),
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
        let fault = Some(Box::new(Fault { field: name.to_owned(), ..Fault::default() }));
        Failure { fault, ..Failure::new(StatusCode::BAD_REQUEST, reason) }
    }

    /// The same, with the words at fault.
    pub fn at(mut self, excerpt: Option<Excerpt>) -> Failure {
        if let Some(fault) = &mut self.fault {
            fault.excerpt = excerpt;
        }
        self
    }

    /// The request is not to blame.
    pub fn internal(reason: impl ToArgument) -> Failure {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, reason)
    }
}

impl From<FilterError> for Failure {
    fn from(error: FilterError) -> Failure {
        let fault = Fault {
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
        let status = match error {
            Error::Filter(fault) => return fault.into(),
            _ if error.is_usage() => StatusCode::BAD_REQUEST,
            Error::NoSuchGame(_) | Error::NoSuchPlayer(_) | Error::NoGamesOf(_) => {
                StatusCode::NOT_FOUND
            }
            Error::Refused(_)
            | Error::Write(WriteError::Unencodable { .. } | WriteError::Unfit { .. }) => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Failure::new(status, explain(&error))
    }
}

/// It needs no other file, since a visitor with no token gets none.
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
        let Reader { language, wants_page } = reader::current();
        let reason = self.reason.say(language);
        if wants_page {
            let policy = [(CONTENT_SECURITY_POLICY, PLAIN_PAGE_POLICY)];
            return (self.status, policy, page(language, &reason)).into_response();
        }
        let body = match self.fault.map(|fault| *fault) {
            Some(Fault { field, excerpt, pointer }) => json!({
                "error": format!("{field}: {reason}{pointer}"),
                "field": field,
                "reason": reason,
                "excerpt": excerpt,
            }),
            None => json!({ "error": reason, "field": null }),
        };
        (self.status, [(CONTENT_TYPE, "application/json")], body.to_string()).into_response()
    }
}
