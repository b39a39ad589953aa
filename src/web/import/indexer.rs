//! The thread that indexes what was dropped, and the followed folders whenever they change.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Database, Error, IndexOptions, IndexSummary, Language, Observer, Progress};
use tempfile::NamedTempFile;

use super::inbox::Inbox;
use super::status::{IndexerStatus, RunEnding};
use super::{at, folders};
use crate::web::failure::Failure;

/// Followed folders are polled, because network drives and unplugged disks send no change events.
const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
/// The pause is at least this many times as long as a poll took, so large folders are polled less often.
const PAUSE_PER_POLL: u32 = 50;

pub struct Indexer {
    database: Database,
    pub inbox: Inbox,
    /// The file that lists the followed folders.
    list: PathBuf,
    state: Mutex<IndexerState>,
    wake: Condvar,
}

#[derive(Default)]
struct IndexerState {
    followed: Vec<PathBuf>,
    /// What is read once when the server starts: the files that were named, and the inbox, which the
    /// last server may have left half read.
    files: Vec<PathBuf>,
    /// That first run has not listed the inbox yet.
    is_starting: bool,
    request: Option<Request>,
    /// Nothing more is read until the user asks.
    is_stopped: bool,
    /// A run that the user did not ask for has none until it finds a game.
    progress: Option<Progress>,
    last: Option<RunOutcome>,
}

/// A run that the user has asked for.
#[derive(Default)]
pub struct Request {
    /// How many of the dropped files were known already.
    pub known: u64,
    /// The files and folders that the user may be adding a second time. If every game of such a file
    /// had been removed, adding it again restores them.
    pub again: Vec<PathBuf>,
}

struct RunOutcome {
    summary: crate::Result<IndexSummary>,
    known: u64,
}

const STARTING: Progress = Progress::Read { bytes: 0, total: 0, games: 0 };

impl Indexer {
    pub fn new(database: Database) -> Indexer {
        let own = database.page_folder();
        let inbox = Inbox::new(database.files_folder(), &own);
        let list = own.join("followed.json");
        Indexer { database, inbox, list, state: Mutex::default(), wake: Condvar::new() }
    }

    /// Starts the thread. It follows the folders that were followed before, and these paths too.
    pub fn spawn(self: &Arc<Indexer>, paths: Vec<PathBuf>) -> crate::Result<()> {
        self.inbox.delete_partial_uploads();
        if self.list.exists() {
            let read = fs::read(&self.list).and_then(|json| Ok(serde_json::from_slice(&json)?));
            self.state().followed = read.map_err(at(&self.list))?;
        }
        if self.inbox.folder.exists() {
            let mut state = self.state();
            state.files.push(self.inbox.folder.clone());
            state.is_starting = true;
        }
        if !paths.is_empty() {
            self.start(Request::default());
        }
        for path in paths {
            // What cannot be followed is read once, and the summary says if that fails too.
            if self.follow(path.clone()).is_err() {
                self.state().files.push(path);
            }
        }
        let indexer = Arc::clone(self);
        std::thread::spawn(move || indexer.work());
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, IndexerState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&self, Request { known, again }: Request) {
        let mut state = self.state();
        let request = state.request.get_or_insert_default();
        request.known += known;
        request.again.extend(again);
        state.is_stopped = false;
        state.progress.get_or_insert(STARTING);
        self.wake.notify_all();
    }

    /// Moves a drop into the inbox and has it read. Says how many of its files were known.
    ///
    /// Its summary must count all its games, so no automatic run may come across its files. Only the
    /// first of those looks into the inbox, and the drop waits until it has.
    pub fn import(&self, drop_name: &str) -> crate::Result<u64> {
        drop(self.wake.wait_while(self.state(), |state| state.is_starting));
        let again = self.inbox.keep(drop_name)?;
        let known = again.len() as u64;
        self.start(Request { known, again });
        Ok(known)
    }

    fn end_start(&self, state: &mut IndexerState) {
        if std::mem::take(&mut state.is_starting) {
            self.wake.notify_all();
        }
    }

    pub fn stop(&self) {
        let mut state = self.state();
        state.is_stopped |= state.progress.is_some();
    }

    /// Gives the folder's canonical path.
    pub fn follow(&self, path: PathBuf) -> Result<PathBuf, Failure> {
        let (path, _) = folders::open(&path)?;
        self.change_list(|followed| {
            followed.retain(|known| *known != path);
            followed.push(path.clone());
        })?;
        Ok(path)
    }

    /// The folder's games stay.
    pub fn unfollow(&self, path: &Path) -> crate::Result<()> {
        self.change_list(|followed| followed.retain(|known| known != path))
    }

    fn change_list(&self, change: impl FnOnce(&mut Vec<PathBuf>)) -> crate::Result<()> {
        let mut state = self.state();
        let mut followed = state.followed.clone();
        change(&mut followed);
        let save = || {
            let folder = self.database.page_folder();
            fs::create_dir_all(&folder)?;
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec(&followed)?)?;
            file.as_file().sync_all()?;
            io::Result::Ok(file.persist(&self.list)?)
        };
        save().map_err(at(&self.list))?;
        state.followed = followed;
        Ok(())
    }

    fn work(&self) {
        let (mut seen, mut pause) = (None, Duration::ZERO);
        loop {
            let waited =
                self.wake.wait_timeout_while(self.state(), pause, |state| state.request.is_none());
            let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
            let (request, followed) = (state.request.take(), state.followed.clone());
            if state.is_stopped && request.is_none() {
                continue;
            }
            let (mut paths, inbox) = ([&followed[..], &state.files].concat(), &self.inbox.folder);
            if request.is_some() && inbox.exists() && !paths.contains(inbox) {
                paths.push(inbox.clone());
            }
            drop(state);

            let began = Instant::now();
            let fingerprint = Some(self.database.fingerprint(&followed));
            pause = SHORTEST_PAUSE.max(began.elapsed() * PAUSE_PER_POLL);
            let has_changed = std::mem::replace(&mut seen, fingerprint) != fingerprint;
            if request.is_some() || has_changed && !paths.is_empty() {
                self.run(&paths, request);
            }
        }
    }

    /// Brings back the removed files at or under some paths, and counts their games.
    fn restore(&self, again: &[PathBuf]) -> crate::Result<u64> {
        let again: HashSet<&Path> = again.iter().map(PathBuf::as_path).collect();
        let mut files =
            if again.is_empty() { Vec::new() } else { self.database.removed_files()? };
        files.retain(|file| file.ancestors().any(|path| again.contains(path)) && file.exists());
        if files.is_empty() {
            return Ok(0);
        }
        let options = IndexOptions { restore: true, ..IndexOptions::default() };
        Ok(self.database.index(&files, &options, self)?.restored)
    }

    fn run(&self, paths: &[PathBuf], request: Option<Request>) {
        let options = IndexOptions::default();
        let index = || {
            let restored = self.restore(request.as_ref().map_or(&[], |request| &request.again))?;
            let mut summary = self.database.index(paths, &options, self)?;
            summary.restored = restored;
            Ok(summary)
        };
        let summary = match index() {
            // A run with nothing to read groups the copies among the games that were stored.
            Err(Error::Interrupted) => {
                self.database.index(&[], &options, &()).and(Err(Error::Interrupted))
            }
            summary => summary,
        };
        let mut state = self.state();
        self.end_start(&mut state);
        if summary.is_ok() {
            state.files.clear();
        }
        let outcome =
            RunOutcome { summary, known: request.as_ref().map_or(0, |request| request.known) };
        if request.is_some() || outcome.is_worth_showing_after(state.last.as_ref()) {
            state.last = Some(outcome);
        }
        // A stop that came too late stopped nothing, and must not keep folders from being followed.
        state.is_stopped &= state.last.as_ref().is_some_and(|last| last.summary.is_err());
        state.progress = state.request.as_ref().map(|_| STARTING);
    }

    pub fn status(&self, language: Language) -> IndexerStatus {
        let state = self.state();
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        IndexerStatus {
            followed: state.followed.iter().map(text).collect(),
            inbox: text(&self.inbox.folder),
            progress: state.progress.map(Into::into),
            outcome: state
                .last
                .as_ref()
                .map(|last| RunEnding::new(&last.summary, last.known, language)),
        }
    }
}

impl Observer for Indexer {
    fn observe(&self, progress: Progress) -> ControlFlow<()> {
        let mut state = self.state();
        self.end_start(&mut state);
        if state.progress.is_some() || matches!(progress, Progress::Read { games: 1.., .. }) {
            state.progress = Some(progress);
        }
        if state.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl RunOutcome {
    /// Whether an automatic run found anything. Most find nothing, and their empty summary must not
    /// replace one that the user is still reading.
    fn is_worth_showing_after(&self, last: Option<&RunOutcome>) -> bool {
        let Ok(summary) = &self.summary else { return true };
        let lasting_counts =
            |summary: &IndexSummary| (summary.missing, summary.gone, summary.read.unreadable.len());
        let before = last.map_or(Some(Default::default()), |last| {
            last.summary.as_ref().ok().map(lasting_counts)
        });
        summary.read.games + summary.read.problems + summary.corrected > 0
            || before != Some(lasting_counts(summary))
    }
}
