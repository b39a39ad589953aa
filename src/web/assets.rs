//! The page's files, built into the program.

use std::path::Path;

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use super::failure::Failure;

macro_rules! built_in {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

const FILES: &[(&str, &str)] = built_in![
    "index.html",
    "icon.svg",
    "board.css",
    "page.css",
    "panels.css",
    "api.js",
    "board.js",
    "dom.js",
    "download.js",
    "explorer.js",
    "filters.js",
    "game.js",
    "games.js",
    "header.js",
    "line.js",
    "main.js",
    "navigation.js",
    "pieces.js",
    "pointer.js",
    "setup.js",
    "state.js",
    "surface.js",
    "words.js",
];

pub async fn asset(address: Uri) -> Result<Response, Failure> {
    let path = address.path();
    let wanted = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let missing = || Failure::new(StatusCode::NOT_FOUND, format!("there is nothing at {path}"));
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted).ok_or_else(missing)?;
    let media_type = match Path::new(name).extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, media_type)], *text).into_response())
}
