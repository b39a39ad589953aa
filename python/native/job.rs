//! Runs long work on threads of its own, while Python waits for its results a moment at a time.
//!
//! No interpreter lock is held in between, so Python stays free to show progress, to handle Ctrl-C
//! and to run other threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use qiku::{Error, Observer, Progress, ReadSummary};
use serde_json::{Value, json};

use crate::arrow::TablePart;
use crate::batch;
use crate::errors::raised;

/// How many results may wait for Python to take them.
const WAITING_ITEMS: usize = 4;
const PAUSE: Duration = Duration::from_millis(100);

/// One of a job's results.
pub enum Item {
    Bytes(Vec<u8>),
    Table(TablePart),
    Batch(qiku::Tensors),
}

/// What a job and Python both see.
#[derive(Default)]
struct Shared {
    is_stopped: AtomicBool,
    progress: Mutex<Option<Progress>>,
}

/// The job's own end.
pub struct Worker {
    shared: Arc<Shared>,
    items: SyncSender<Item>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Observer for Worker {
    fn observe(&self, progress: Progress) -> ControlFlow<()> {
        *lock(&self.shared.progress) = Some(progress);
        if self.shared.is_stopped.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Worker {
    pub fn send(&self, item: Item) -> qiku::Result<()> {
        self.items.send(item).map_err(|_| Error::Interrupted)
    }
}

/// A job's last word: its answer, and what it could not read.
pub fn outcome(answer: Value, read: &ReadSummary) -> Value {
    let unreadable = read.unreadable.iter().map(ToString::to_string);
    let problems = read.first_problems.iter().map(|report| match report.problem.line {
        Some(line) => format!("{}:{line}: {}", report.source, report.problem),
        None => format!("{}: {}", report.source, report.problem),
    });
    let count = read.problem_count().map(|count| count.to_string());
    json!({ "answer": answer, "problems": Vec::from_iter(unreadable.chain(count).chain(problems)) })
}

/// Work that is under way.
#[pyclass(frozen)]
pub struct Job {
    shared: Arc<Shared>,
    items: Mutex<Option<Receiver<Item>>>,
    thread: Mutex<Option<JoinHandle<qiku::Result<Value>>>>,
    /// The child of a `fork` has a copy of the job, but not its threads.
    process: u32,
}

impl Job {
    pub fn start(
        work: impl FnOnce(&Worker) -> qiku::Result<Value> + Send + 'static,
    ) -> PyResult<Job> {
        let (shared, (sender, items)) = (Arc::<Shared>::default(), sync_channel(WAITING_ITEMS));
        let worker = Worker { shared: Arc::clone(&shared), items: sender };
        // rayon's global pool would not survive a `fork` either.
        let pool = rayon::ThreadPoolBuilder::new()
            .build()
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let thread = std::thread::Builder::new().spawn(move || pool.install(|| work(&worker)))?;
        Ok(Job {
            shared,
            items: Mutex::new(Some(items)),
            thread: Mutex::new(Some(thread)),
            process: std::process::id(),
        })
    }
}

#[pymethods]
impl Job {
    /// Waits a moment. Gives whether the job goes on, and its next result if there is one.
    fn poll<'py>(&self, py: Python<'py>) -> PyResult<(bool, Option<Bound<'py, PyAny>>)> {
        let next = py.detach(|| lock(&self.items).as_ref().map(|items| items.recv_timeout(PAUSE)));
        let item = match next {
            Some(Ok(Item::Bytes(bytes))) => PyBytes::new(py, &bytes).into_any(),
            Some(Ok(Item::Table(table))) => Bound::new(py, table)?.into_any(),
            Some(Ok(Item::Batch(tensors))) => batch::arguments(py, tensors)?.into_any(),
            Some(Err(RecvTimeoutError::Timeout)) => return Ok((true, None)),
            Some(Err(RecvTimeoutError::Disconnected)) | None => return Ok((false, None)),
        };
        Ok((true, Some(item)))
    }

    /// The games so far, and the share of the work that is done if that is known.
    fn progress(&self) -> (u64, Option<f64>) {
        let share = |done: u64, total: u64| (total > 0).then(|| done as f64 / total as f64);
        match *lock(&self.shared.progress) {
            Some(Progress::Read { bytes, total, games }) => (games, share(bytes, total)),
            Some(Progress::Written { games, total } | Progress::Upgrading { games, total }) => {
                (games, share(games, total))
            }
            _ => (0, None),
        }
    }

    /// Waits for the end, and gives the outcome as JSON.
    fn finish(&self, py: Python<'_>) -> PyResult<String> {
        match py.detach(|| lock(&self.thread).take().map(JoinHandle::join)) {
            Some(Ok(outcome)) => outcome.map(|value| value.to_string()).map_err(raised),
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            None => Err(raised(Error::Interrupted)),
        }
    }

    /// Ends the job, and waits until it has removed what it had half written.
    fn stop(&self, py: Python<'_>) {
        if self.process != std::process::id() {
            return std::mem::forget(lock(&self.thread).take());
        }
        self.shared.is_stopped.store(true, Ordering::Relaxed);
        py.detach(|| {
            drop(lock(&self.items).take());
            drop(lock(&self.thread).take().map(JoinHandle::join));
        });
    }
}
