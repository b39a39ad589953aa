//! What went wrong, as a status and `{"error": "…", "field": "…"}`.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use qiku::{Error, FilterError, WriteError};
use serde_json::json;

use super::excerpt::Excerpt;

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    message: String,
    fault: Option<Box<Fault>>,
}

/// What the page shows at the field of a parameter that makes no sense.
#[derive(Debug)]
struct Fault {
    field: String,
    /// The message without the parameter's name.
    reason: String,
    excerpt: Option<Excerpt>,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl ToString) -> Failure {
        Failure { status, message: message.to_string(), fault: None }
    }

    /// One parameter makes no sense.
    pub fn of_field(name: &str, reason: impl ToString) -> Failure {
        let fault = Fault { field: name.to_owned(), reason: reason.to_string(), excerpt: None };
        let message = format!("{name}: {}", fault.reason);
        Failure { status: StatusCode::BAD_REQUEST, message, fault: Some(Box::new(fault)) }
    }

    /// The same, with the words at fault.
    pub fn at(mut self, excerpt: Option<Excerpt>) -> Failure {
        if let Some(fault) = &mut self.fault {
            fault.excerpt = excerpt;
        }
        self
    }

    /// The request is not to blame.
    pub fn internal(message: impl ToString) -> Failure {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl From<FilterError> for Failure {
    fn from(fault: FilterError) -> Failure {
        let excerpt = fault.span.clone().and_then(|span| Excerpt::of(&fault.text, span));
        let mut failure = Failure::of_field(fault.field.into(), &fault.kind).at(excerpt);
        failure.message += &fault.pointer();
        failure
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let status = match error {
            Error::Filter(fault) => return fault.into(),
            _ if error.is_usage() => StatusCode::BAD_REQUEST,
            Error::NoSuchGame(_) => StatusCode::NOT_FOUND,
            Error::Refused(_)
            | Error::Write(WriteError::Unencodable { .. } | WriteError::Unfit { .. }) => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Failure::new(status, error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut body = json!({ "error": self.message, "field": null });
        if let Some(fault) = self.fault {
            body["field"] = json!(fault.field);
            body["reason"] = json!(fault.reason);
            body["excerpt"] = json!(fault.excerpt);
        }
        let body = body.to_string();
        (self.status, [(CONTENT_TYPE, "application/json")], body).into_response()
    }
}
