//! Work spread over all threads, with results in order and a bound on how many wait.

use std::cell::Cell;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A pool that is made when first needed, and again in the child of a `fork`, which inherits none of
/// its threads. PyTorch starts its workers that way.
struct ProcessPool(Mutex<Option<(u32, &'static ThreadPool)>>);

impl ProcessPool {
    fn get(&self, threads: usize) -> Option<&'static ThreadPool> {
        let (mut held, process) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
        if held.is_none_or(|(maker, _)| maker != process) {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
            *held = Some((process, Box::leak(Box::new(pool))));
        }
        held.map(|(_, pool)| pool)
    }
}

/// The threads for jobs whose caller sleeps until they are done. If that caller were on one of
/// rayon's usual threads, it could be the one that its own job needs.
fn workers() -> &'static ThreadPool {
    static WORKERS: ProcessPool = ProcessPool(Mutex::new(None));
    WORKERS.get(rayon::current_num_threads()).expect("the system lets a program start threads")
}

/// Starts a job that may itself use all threads.
pub(crate) fn start<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    thread::spawn(|| workers().install(job))
}

/// The result of a thread that was joined. If it panicked, so does this one.
pub(crate) fn finished<T>(joined: thread::Result<T>) -> T {
    joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

thread_local! {
    static IS_PANIC_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// Calls a library that panics on bad input. Such a panic is no fault of qiku's, and is not reported as one.
pub(crate) fn catch_expected_panic<T>(call: impl FnOnce() -> T) -> thread::Result<T> {
    let was_expected = IS_PANIC_EXPECTED.replace(true);
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(call));
    IS_PANIC_EXPECTED.set(was_expected);
    outcome
}

/// Whether this thread is inside [`catch_expected_panic`].
pub(crate) fn is_panic_expected() -> bool {
    IS_PANIC_EXPECTED.get()
}

/// Maps each of some files in order. Most of that is waiting for a disk, which answers many
/// requests at once nearly as soon as one, so it has threads of its own.
pub(crate) fn map_files<T: Send, U: Send>(
    files: Vec<T>,
    map: impl Fn(T) -> U + Sync + Send,
) -> Vec<U> {
    const THREADS: usize = 16;
    const FILES_TO_A_THREAD: usize = 64;
    static WAITERS: ProcessPool = ProcessPool(Mutex::new(None));
    if files.len() > FILES_TO_A_THREAD
        && let Some(waiters) = WAITERS.get(THREADS)
    {
        waiters.install(|| files.into_par_iter().with_min_len(FILES_TO_A_THREAD).map(map).collect())
    } else {
        files.into_iter().map(map).collect()
    }
}

/// Takes jobs for [`in_order`].
pub(crate) struct Queue<'a, 'scope, T> {
    scope: &'a rayon::Scope<'scope>,
    /// A job's result, or `None` for the further places that a heavy job takes up.
    places: SyncSender<Option<Receiver<T>>>,
    /// A token for each job that has not started. Few wait, so that their input is still cached.
    unstarted: (SyncSender<()>, Arc<Mutex<Receiver<()>>>),
}

/// The consumer has stopped, so no more jobs are wanted.
#[derive(Debug)]
pub(crate) struct Stopped;

impl<'scope, T: Send + 'scope> Queue<'_, 'scope, T> {
    /// Starts a job once there is room. It holds `weight` places until its result is taken.
    pub fn push(
        &self,
        weight: usize,
        job: impl FnOnce() -> T + Send + 'scope,
    ) -> Result<(), Stopped> {
        let (sender, result) = sync_channel(1);
        self.places.send(Some(result)).map_err(|_| Stopped)?;
        self.unstarted.0.send(()).map_err(|_| Stopped)?;
        let tokens = Arc::clone(&self.unstarted.1);
        self.scope.spawn(move |_| {
            drop(tokens.lock().map(|tokens| tokens.try_recv()));
            drop(sender.send(job()));
        });
        (1..weight).try_for_each(|_| self.places.send(None).map_err(|_| Stopped))
    }
}

/// Runs `produce` on a thread of its own and its jobs on the [`workers`], and `consume` on this one.
pub(crate) fn in_order<'scope, T: Send + 'scope, E>(
    places: usize,
    produce: impl FnOnce(&Queue<'_, 'scope, T>) -> Result<(), Stopped> + Send,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (places, results) = sync_channel(places);
    let (waiting, started) = sync_channel(rayon::current_num_threads() * 2);
    let unstarted = (waiting, Arc::new(Mutex::new(started)));
    thread::scope(|threads| {
        threads.spawn(|| {
            workers().in_place_scope(|scope| produce(&Queue { scope, places, unstarted }))
        });
        // A job gives no result only if it panicked, and the scope then passes the panic on.
        results
            .into_iter()
            .flatten()
            .map_while(|result: Receiver<T>| result.recv().ok())
            .try_for_each(consume)
    })
}
