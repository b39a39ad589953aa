//! Which function answers each address.

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};

use super::handlers::Routes;
use super::import::{self, folders, upload};
use super::upkeep::{changed_files, copies, history, players, problems, records};
use super::workers::Queue::{Board, Change, Query, Upload};
use super::workers::Workers;
use super::{
    assets, download, game, guard, lists, names, novelty, own, paste, position, report, words,
};

/// The addresses under `/api/` that answer with JSON and change nothing.
pub fn questions() -> Routes {
    Routes::default()
        .get("database", Query, lists::database)
        .get("explore", Query, lists::explore)
        .get("search", Query, lists::search)
        .get("game", Query, game::game)
        .get("position", Board, position::position)
        .get("setup", Board, position::setup)
        .get("paste", Board, paste::get)
        .post("paste", Board, paste::post)
        .get("novelty", Query, novelty::get)
        .post("novelty", Query, novelty::post)
        .get("names/players", Query, names::players)
        .get("names/openings", Query, names::openings)
        .get("status", Board, import::status)
        .get("stats", Query, lists::stats)
        .get("problems", Query, problems::list)
        .get("passage", Query, problems::passage)
        .get("people", Query, players::list)
        .get("suggestions", Query, players::suggestions)
        .get("copies", Query, copies::list)
        .get("record", Query, records::record)
        .get("selection", Query, records::preview)
        .get("history", Query, history::list)
        .get("history/games", Query, history::games)
        .get("lists", Query, own::lists::all)
        .get("list", Query, own::lists::items)
        .get("gone-files", Query, changed_files::gone_files)
        .get("old-versions", Query, changed_files::old_versions)
}

/// Those that `--read-only` turns off. Folders are listed only so that one can be followed.
pub fn changes() -> Routes {
    Routes::default()
        .post("import", Upload, import::import)
        .post("discard", Upload, import::discard)
        .post("stop", Board, import::stop)
        .get("folders", Upload, folders::list)
        .post("follow", Upload, import::follow)
        .post("unfollow", Board, import::unfollow)
        .post("join-players", Change, players::join)
        .post("reject-joins", Change, players::reject)
        .post("split-player", Change, players::split)
        .post("join-copies", Change, copies::join)
        .post("split-copy", Change, copies::split)
        .post("dismiss-problems", Change, problems::dismiss)
        .post("edit", Change, records::edit)
        .post("revert", Change, records::revert)
        .post("remove", Change, records::remove)
        .post("note", Change, own::notes::write)
        .post("delete-note", Change, own::notes::delete)
        .post("merge-notes", Change, own::notes::merge)
        .post("add-game", Change, own::games::add)
        .post("add-to-list", Change, own::lists::add)
        .post("remove-from-list", Change, own::lists::remove)
        .post("move-in-list", Change, own::lists::move_item)
        .post("rename-list", Change, own::lists::rename)
        .post("delete-list", Change, own::lists::delete)
        .post("apply-actions", Change, history::apply)
        .post("undo", Change, history::undo)
        .post("clear-history", Change, history::clear)
}

pub fn router(is_read_only: bool) -> Router<Workers> {
    let changes = changes()
        .router
        .route("/api/upload", post(upload::upload).layer(DefaultBodyLimit::disable()))
        .route_layer(from_fn_with_state(is_read_only, guard::refuse_changes));
    questions()
        .router
        .route("/api/export", get(download::export))
        .route("/api/actions", get(history::save))
        .route("/api/book", get(download::book))
        .route("/api/report", get(report::report))
        .merge(changes)
        .route("/words.json", get(words::words))
        .fallback_service(get(assets::asset))
}
