//! `qiku serve`.

use std::path::{Path, PathBuf};

use clap::Args;
use qiku::Database;

use super::progress::Bar;
use super::words::say;
use crate::web::{self, Launch};

pub const USUAL_PORT: u16 = 7878;

#[derive(Args)]
pub struct Arguments {
    /// Files and folders to index while the page already answers
    #[arg(value_name = "PATH", conflicts_with = "read_only")]
    paths: Vec<PathBuf>,
    /// The port on this computer; 0 takes any that is free
    #[arg(long, env = "QIKU_PORT", hide_env_values = true, default_value_t = USUAL_PORT, value_name = "N")]
    port: u16,
    /// Show the page in the browser
    #[arg(long)]
    open: bool,
    /// Refuse every change to the database
    #[arg(long)]
    read_only: bool,
}

pub fn run(path: &Path, args: Arguments) -> anyhow::Result<()> {
    let Arguments { paths, port, open, read_only } = args;
    let paths = super::wildcards::expand(&paths);
    let database = Database::open_observed(path, !read_only, &Bar::new())?;
    web::serve(database, Launch { port, read_only, paths, open_browser: open }, |address| {
        say(format_args!("Serving at {address} (Ctrl-C stops)"))
    })
}
