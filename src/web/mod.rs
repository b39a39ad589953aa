//! The browser page: a JSON API over the library, and the files that use it.
//!
//! The page knows no rules and no notation. It asks for all it shows, by the names that the
//! command line uses.

mod assets;
mod client;
#[cfg(test)]
mod declarations;
mod download;
mod download_choices;
mod excerpt;
mod failure;
mod game;
mod guard;
mod handlers;
mod import;
mod library;
mod lists;
mod names;
mod novelty;
mod own;
mod parameters;
mod paste;
mod position;
mod problem_words;
mod report;
mod routes;
mod token;
mod upkeep;
mod words;
mod workers;

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use crate::Database;
use axum::middleware;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

use self::library::Library;
use self::token::AccessToken;
use self::workers::Workers;

/// How the server starts.
pub struct Launch {
    /// 0 is any that is free.
    pub port: u16,
    /// Refuse every change.
    pub read_only: bool,
    /// Files to index and folders to follow, while the page already answers.
    pub paths: Vec<PathBuf>,
    /// Show the page in the user's browser.
    pub open_browser: bool,
}

/// Serves until the process is stopped. `announce` gets the address, which carries the token.
pub fn serve(
    database: Database,
    launch: Launch,
    announce: impl FnOnce(&str),
) -> anyhow::Result<()> {
    let Launch { port, read_only, paths, open_browser } = launch;
    // One thread is enough for the sockets, since all the work is done by `Workers`.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|cause| {
            crate::message!("cli-port-in-use", port = port.to_string(), cause = cause.to_string())
        })?;
        let host = listener.local_addr()?;
        let token = Arc::new(AccessToken::load(host.port(), read_only)?);
        let address = |secret: &str| {
            let secret: String = form_urlencoded::byte_serialize(secret.as_bytes()).collect();
            format!("http://{host}/?token={secret}")
        };
        let library = Library::new(database, read_only);
        if !read_only {
            library.indexer.spawn(paths)?;
        }
        announce(&address(token.secret()));
        if open_browser {
            // If no browser opens, the user still has the address that was announced.
            let _ = open::that_detached(address(&token.issue_one_time_secret()?));
        }
        let routes = routes::router(read_only)
            .layer(middleware::from_fn_with_state(token, guard::guard))
            .layer(middleware::from_fn(client::negotiate))
            .with_state(Workers::new(library));
        // Nagle's algorithm can hold an answer back for longer than it took to find.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        Ok(axum::serve(listener, routes).await?)
    })
}
