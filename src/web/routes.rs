//! Which function answers each address.

use axum::Router;
use axum::routing::get;

use super::handlers::json;
use super::workers::Lane::{Board, Query};
use super::workers::Workers;
use super::{assets, download, game, lists, position, words};

pub fn all() -> Router<Workers> {
    Router::new()
        .route("/api/database", json(Query, lists::database))
        .route("/api/explore", json(Query, lists::explore))
        .route("/api/search", json(Query, lists::search))
        .route("/api/game", json(Query, game::game))
        .route("/api/position", json(Board, |_, query| position::position(query)))
        .route("/api/paste", json(Board, |_, query| position::paste(query)))
        .route("/api/setup", json(Board, |_, query| position::setup(query)))
        .route("/api/export", get(download::export))
        .route("/words.json", get(words::words))
        .fallback_service(get(assets::asset))
}
