//! Work spread over all threads, with results in order and a bound on how many wait.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::{self, JoinHandle};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The threads for jobs whose caller sleeps until they are done. If that caller were on one of
/// rayon's usual threads, it could be the one that its own job needs.
static WORKERS: LazyLock<ThreadPool> = LazyLock::new(|| {
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    pool.expect("the system lets a program start threads")
});

/// Starts a job that may itself use all threads.
pub(crate) fn start<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    thread::spawn(|| WORKERS.install(job))
}

/// The result of a thread that was joined. If it panicked, so does this one.
pub(crate) fn finished<T>(joined: thread::Result<T>) -> T {
    joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Maps each of some files in order. Most of that is waiting for a disk, which answers many
/// requests at once nearly as soon as one, so it has threads of its own.
pub(crate) fn map_files<T: Send, U: Send>(
    files: Vec<T>,
    map: impl Fn(T) -> U + Sync + Send,
) -> Vec<U> {
    const THREADS: usize = 16;
    const FILES_TO_A_THREAD: usize = 64;
    static WAITERS: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().num_threads(THREADS).build().ok());
    if files.len() > FILES_TO_A_THREAD
        && let Some(waiters) = &*WAITERS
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

/// Runs `produce` on a thread of its own and its jobs on the [`WORKERS`], and `consume` on this one.
pub(crate) fn in_order<'scope, T: Send + 'scope, E>(
    places: usize,
    produce: impl FnOnce(&Queue<'_, 'scope, T>) -> Result<(), Stopped> + Send,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (places, results) = sync_channel(places);
    let (waiting, started) = sync_channel(rayon::current_num_threads() * 2);
    let unstarted = (waiting, Arc::new(Mutex::new(started)));
    thread::scope(|threads| {
        threads
            .spawn(|| WORKERS.in_place_scope(|scope| produce(&Queue { scope, places, unstarted })));
        // A job gives no result only if it panicked, and the scope then passes the panic on.
        results
            .into_iter()
            .flatten()
            .map_while(|result: Receiver<T>| result.recv().ok())
            .try_for_each(consume)
    })
}
