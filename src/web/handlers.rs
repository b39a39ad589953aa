//! Makes handlers of plain functions that take parameters and give JSON.

use axum::body::{self, Body, HttpBody};
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use qiku::message;
use serde_json::Value;

use super::failure::Failure;
use super::library::Library;
use super::parameters::{self, Query};
use super::workers::{Lane, Workers};

/// The most that is held in memory for one request.
const MAX_BODY_BYTES: usize = 16 << 20;

/// A GET.
pub fn json<Q: Query + Send + 'static>(
    lane: Lane,
    answer: fn(&Library, Q) -> Result<Value, Failure>,
) -> MethodRouter<Workers> {
    get(move |State(workers): State<Workers>, RawQuery(query): RawQuery| async move {
        let query = parameters::parse(query.as_deref())?;
        respond(&workers, lane, move |library| answer(library, query)).await
    })
}

/// A POST, whose body comes after its parameters.
pub fn posted<Q: Query + Send + 'static>(
    lane: Lane,
    answer: fn(&Library, Q, &[u8]) -> Result<Value, Failure>,
) -> MethodRouter<Workers> {
    post(move |State(workers): State<Workers>, RawQuery(query): RawQuery, body: Body| async move {
        let query = parameters::parse(query.as_deref())?;
        let too_long = || {
            let message = message!("serve-long-body", megabytes = MAX_BODY_BYTES >> 20);
            Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message)
        };
        if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
            return Err(too_long());
        }
        let body = body::to_bytes(body, MAX_BODY_BYTES).await.map_err(|_| too_long())?;
        respond(&workers, lane, move |library| answer(library, query, &body)).await
    })
}

async fn respond(
    workers: &Workers,
    lane: Lane,
    answer: impl FnOnce(&Library) -> Result<Value, Failure> + Send + 'static,
) -> Result<Response, Failure> {
    let body = workers.run(lane, move |library| Ok(answer(library)?.to_string())).await?;
    Ok(json_response(body))
}

pub fn json_response(body: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}
