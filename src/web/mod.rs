//! The browser page: a read-only JSON API over the library, and the files that use it.
//!
//! The page knows no rules and no notation. It asks for all it shows, by the names that the
//! command line uses.

mod assets;
mod download;
mod failure;
mod game;
mod guard;
mod library;
mod lists;
mod parameters;
mod position;
mod workers;

use std::net::Ipv4Addr;

use anyhow::anyhow;
use axum::Router;
use axum::extract::{RawQuery, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use axum::serve::ListenerExt;
use qiku::Database;
use serde_json::Value;
use tokio::net::TcpListener;

use self::failure::Failure;
use self::library::Library;
use self::parameters::Query;
use self::workers::Workers;

/// Serves until the process is stopped. Port 0 is any free one; `announce` gets the address.
pub fn serve(database: Database, port: u16, announce: impl FnOnce(&str)) -> anyhow::Result<()> {
    // One thread is enough for the sockets, since all the work is done by `Workers`.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|cause| {
            anyhow!("cannot listen on port {port}: {cause}; choose another with --port")
        })?;
        announce(&format!("http://{}/", listener.local_addr()?));
        // Nagle's algorithm can hold an answer back for longer than it took to find.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        Ok(axum::serve(listener, routes(database)).await?)
    })
}

fn routes(database: Database) -> Router {
    Router::new()
        .route("/api/database", json(lists::database))
        .route("/api/explore", json(lists::explore))
        .route("/api/search", json(lists::search))
        .route("/api/game", json(game::game))
        .route("/api/position", json(|_, query| position::position(query)))
        .route("/api/paste", json(|_, query| position::paste(query)))
        .route("/api/setup", json(|_, query| position::setup(query)))
        .route("/api/export", get(download::export))
        .fallback(assets::asset)
        .layer(axum::middleware::from_fn(guard::guard))
        .with_state(Workers::new(database))
}

/// A route that answers a query with JSON.
fn json<Q: Query + Send + 'static>(
    answer: fn(&Library, Q) -> Result<Value, Failure>,
) -> MethodRouter<Workers> {
    get(move |State(workers): State<Workers>, RawQuery(query): RawQuery| async move {
        let query = parameters::parse(query.as_deref())?;
        let body = workers.query(move |library| Ok(answer(library, query)?.to_string())).await?;
        Ok::<_, Failure>(([(CONTENT_TYPE, "application/json")], body).into_response())
    })
}
