//! Turns the library's errors into the exceptions of `qiku.errors`.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::prelude::*;
use qiku::{Error, ErrorCode};
use strum::VariantArray;

/// The exception for a kind of error. Python chooses its class.
pub fn exception(code: ErrorCode, message: impl Display) -> PyErr {
    Python::attach(|py| {
        let made = py.import("qiku.errors").and_then(|errors| {
            errors.call_method1("_exception", (code.to_string(), message.to_string()))
        });
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

pub fn raised(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Filter(fault) => {
            let name = fault.field.to_string().replace('-', "_");
            exception(ErrorCode::BadFilter, format!("{name}: {fault}"))
        }
        error => exception(error.code(), error),
    }
}

pub fn bad_request(message: impl Display) -> PyErr {
    exception(ErrorCode::BadRequest, message)
}

/// Reads the value of an option that takes one of a few names.
pub fn choice<T: FromStr + VariantArray + Display>(option: &str, text: &str) -> PyResult<T> {
    text.replace('_', "-").parse().map_err(|_| {
        let names: Vec<String> = T::VARIANTS.iter().map(T::to_string).collect();
        bad_request(format!("{option} cannot be {text:?}; choose from {}", names.join(", ")))
    })
}
