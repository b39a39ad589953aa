//! A start from the desktop: a double click, or files dropped on the program.

use std::fs::{self, File, TryLockError};
use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use crate::{Database, Error, IndexOptions, message};
use anyhow::Context;

use super::progress::Bar;
use super::serve::USUAL_PORT;
use super::terminal;
use super::words::{say, say_text, text};
use crate::web::{self, Launch};

/// The files that were dropped, if qiku was started from the desktop. They come as whole paths,
/// which no command or option is.
pub fn dropped_files(arguments: &[std::ffi::OsString]) -> Option<Vec<PathBuf>> {
    let paths = || arguments.iter().skip(1).map(PathBuf::from);
    (paths().all(|path| path.is_absolute() && path.exists()) && terminal::is_desktop_start())
        .then(|| paths().collect())
}

fn data_folder() -> anyhow::Result<PathBuf> {
    let folder = dirs::data_local_dir().context(message!("launch-no-home"))?.join("qiku");
    fs::create_dir_all(&folder).map_err(at(&folder))?;
    Ok(folder)
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error::File { path: path.to_owned(), cause }
}

/// Serves the user's own database, or hands over to the earlier start that already does.
pub fn run(paths: Vec<PathBuf>) -> anyhow::Result<()> {
    let folder = data_folder()?;
    let chosen = env::var_os("QIKU_DB").filter(|path| !path.is_empty());
    let path = chosen.map_or_else(|| folder.join("qiku.db"), PathBuf::from);
    let database = Database::create_observed(&path, &Bar::new())?;

    // Whoever serves holds the lock, and leaves the page's address once it has one.
    let (lock_path, address_path) = (folder.join("serving"), folder.join("address"));
    let lock = File::options().write(true).create(true).truncate(false).open(&lock_path);
    let lock = lock.map_err(at(&lock_path))?;
    loop {
        match lock.try_lock() {
            Ok(()) => return serve(database, paths, &address_path),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(100)),
            Err(TryLockError::Error(cause)) => return Err(at(&lock_path)(cause).into()),
        }
        if let Ok(address) = fs::read_to_string(&address_path) {
            return join(&database, &paths, &address);
        }
    }
}

fn serve(database: Database, paths: Vec<PathBuf>, address_path: &Path) -> anyhow::Result<()> {
    let _ = fs::remove_file(address_path);
    let port = env::var("QIKU_PORT").ok().and_then(|port| port.parse().ok()).unwrap_or(USUAL_PORT);
    let port = if TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok() { port } else { 0 };
    let path = database.path().to_owned();
    web::serve(database, Launch { port, read_only: false, paths, open_browser: true }, |address| {
        say_text(&text(message!("launch-serving", address, path)));
        // This goes into a browser's command line, which on Unix other users can read. There
        // the browser's cookie has to do in place of the token.
        let end = address.find('?').filter(|_| cfg!(unix)).unwrap_or(address.len());
        if let Err(error) =
            crate::save(&address.as_bytes()[..end], address_path, crate::IfExists::Replace)
        {
            say(error);
        }
    })
}

fn join(database: &Database, paths: &[PathBuf], address: &str) -> anyhow::Result<()> {
    if !paths.is_empty() {
        let read = database.index(paths, &IndexOptions::default(), &Bar::new())?.read;
        read.unreadable.into_iter().next().map_or(Ok(()), Err)?;
    }
    open::that_detached(address).context(message!("launch-no-browser", address))
}

/// Shows a failure to somebody who started qiku from the desktop. On Windows the console would
/// close with the program, and on Linux there is none.
pub fn show_failure(text: Option<String>) {
    if io::stdin().is_terminal() {
        say(message!("launch-press-enter"));
        let _ = io::stdin().read_line(&mut String::new());
    } else if let Some(text) = text
        && let Ok(file) = tempfile::NamedTempFile::with_suffix("-qiku.txt")
        && fs::write(&file, format!("qiku: {text}\n")).is_ok()
        && let Ok((_, path)) = file.keep()
    {
        let _ = open::that_detached(path);
    }
}
