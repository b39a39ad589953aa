//! Which function answers each address.

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;

use super::handlers::{json, posted};
use super::workers::Lane::{Board, Query};
use super::workers::Workers;
use super::{
    assets, download, game, guard, import, lists, names, novelty, paste, position, report, upkeep,
    words,
};

pub fn all(is_read_only: bool) -> Router<Workers> {
    let refusal = from_fn_with_state(is_read_only, guard::refuse_changes);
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
        .route("/api/status", json(Board, import::status))
        .merge(upkeep::lists())
        .merge(import::changes().merge(upkeep::changes()).route_layer(refusal))
        .route("/words.json", get(words::words))
        .fallback_service(get(assets::asset))
}
