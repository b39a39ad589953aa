//! Which function answers each address.

use axum::Router;
use axum::routing::get;

use super::handlers::{json, posted};
use super::workers::Lane::{Board, Query};
use super::workers::Workers;
use super::{assets, download, game, lists, names, novelty, paste, position, report, words};

pub fn all() -> Router<Workers> {
    Router::new()
        .route("/api/database", json(Query, lists::database))
        .route("/api/explore", json(Query, lists::explore))
        .route("/api/search", json(Query, lists::search))
        .route("/api/game", json(Query, game::game))
        .route("/api/position", json(Board, position::position))
        .route("/api/paste", json(Board, paste::get).merge(posted(Board, paste::post)))
        .route("/api/setup", json(Board, |_, query| position::setup(query)))
        .route("/api/export", get(download::export))
        .route("/api/book", get(download::book))
        .route("/api/report", get(report::report))
        .route("/api/novelty", json(Query, novelty::get).merge(posted(Query, novelty::post)))
        .route("/api/names/players", json(Query, names::players))
        .route("/api/names/openings", json(Query, names::openings))
        .route("/words.json", get(words::words))
        .fallback_service(get(assets::asset))
}
