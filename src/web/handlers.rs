//! Makes routes of plain functions that take parameters and give a typed answer.

use axum::Router;
use axum::body::{self, Body, HttpBody};
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use serde::Serialize;

#[cfg(test)]
use super::declarations::{Declarations, Declared};
use super::failure::Failure;
use super::library::Library;
use super::parameters::{self, Query};
use super::workers::{Queue, Workers};
use crate::message;

/// The most that is held in memory for one request.
const MAX_BODY_BYTES: usize = 16 << 20;

/// An answer has a TypeScript declaration too, but only the test that writes those needs it.
#[cfg(not(test))]
pub trait Declared {}
#[cfg(not(test))]
impl<T> Declared for T {}

/// The empty answer, `{}`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Done {}

/// Some addresses under `/api/`, each with the function that answers it.
#[derive(Default)]
pub struct Routes {
    pub router: Router<Workers>,
    #[cfg(test)]
    pub declarations: Declarations,
}

impl Routes {
    pub fn get<Q: Query + Send + 'static, A: Serialize + Declared + 'static>(
        self,
        name: &'static str,
        queue: Queue,
        answer: fn(&Library, Q) -> Result<A, Failure>,
    ) -> Routes {
        let handler = move |State(workers): State<Workers>, RawQuery(query): RawQuery| async move {
            let query = parameters::parse(query.as_deref())?;
            workers.run(queue, move |library| Ok(json_response(&answer(library, query)?))).await
        };
        self.add::<A>(name, get(handler))
    }

    /// The function gets the request's body after its parameters.
    pub fn post<Q: Query + Send + 'static, A: Serialize + Declared + 'static>(
        self,
        name: &'static str,
        queue: Queue,
        answer: fn(&Library, Q, &[u8]) -> Result<A, Failure>,
    ) -> Routes {
        let handler = move |State(workers): State<Workers>,
                            RawQuery(query): RawQuery,
                            body: Body| async move {
            let query = parameters::parse(query.as_deref())?;
            let body = read_body(body).await?;
            workers
                .run(queue, move |library| Ok(json_response(&answer(library, query, &body)?)))
                .await
        };
        self.add::<A>(name, post(handler))
    }

    fn add<A: Declared + 'static>(
        mut self,
        name: &'static str,
        method: MethodRouter<Workers>,
    ) -> Routes {
        #[cfg(test)]
        self.declarations.add_answer::<A>(name);
        self.router = self.router.route(&format!("/api/{name}"), method);
        self
    }
}

async fn read_body(body: Body) -> Result<body::Bytes, Failure> {
    let too_long = || {
        let message = message!("serve-long-body", megabytes = MAX_BODY_BYTES >> 20);
        Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_long());
    }
    body::to_bytes(body, MAX_BODY_BYTES).await.map_err(|_| too_long())
}

pub fn json_response(answer: &impl Serialize) -> Response {
    let body = serde_json::to_vec(answer).expect("answers hold only text, numbers and lists");
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}
