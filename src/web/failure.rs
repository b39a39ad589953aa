//! What went wrong, as a status and `{"error": "…", "field": "…"}`.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use qiku::{Error, FilterError, WriteError};
use serde_json::json;

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    message: String,
    /// The parameter that is at fault, if one is.
    field: Option<String>,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl ToString) -> Failure {
        Failure { status, message: message.to_string(), field: None }
    }

    /// One parameter makes no sense.
    pub fn of_field(name: &str, fault: impl std::fmt::Display) -> Failure {
        Failure {
            field: Some(name.to_owned()),
            ..Failure::new(StatusCode::BAD_REQUEST, format!("{name}: {fault}"))
        }
    }

    /// The request is not to blame.
    pub fn internal(message: impl ToString) -> Failure {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl From<FilterError> for Failure {
    fn from(fault: FilterError) -> Failure {
        Failure::of_field(fault.field.into(), format_args!("{}{}", fault.kind, fault.pointer()))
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
        let body = json!({ "error": self.message, "field": self.field }).to_string();
        (self.status, [(CONTENT_TYPE, "application/json")], body).into_response()
    }
}
