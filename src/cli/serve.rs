//! `qiku serve`.

use std::path::{Path, PathBuf};

use crate::{Database, message};
use clap::Args;

use super::choice::within;
use super::progress::Bar;
use super::words::say;
use crate::web::{self, Launch};

pub const USUAL_PORT: u16 = 7878;

#[derive(Args)]
pub struct ServeArguments {
    #[arg(value_name = "PATH", conflicts_with = "read_only")]
    paths: Vec<PathBuf>,
    #[arg(long, env = "QIKU_PORT", hide_env_values = true, default_value_t = USUAL_PORT, value_name = "N", value_parser = within(0..=u16::MAX))]
    port: u16,
    #[arg(long)]
    open: bool,
    #[arg(long)]
    read_only: bool,
}

pub fn run(path: &Path, args: ServeArguments) -> anyhow::Result<()> {
    let ServeArguments { paths, port, open, read_only } = args;
    let paths = super::wildcards::expand(&paths);
    let open_database = if read_only { Database::open_observed } else { Database::create_observed };
    let database = open_database(path, &Bar::new())?;
    web::serve(database, Launch { port, read_only, paths, open_browser: open }, |address| {
        say(message!("cli-serving", address))
    })
}
