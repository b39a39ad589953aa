//! The progress bar, which shows only on a terminal.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Message, Observer, Progress, message};
use indicatif::{ProgressBar, ProgressStyle};

use super::words::{counted, say, text};

/// A job that is over sooner shows no bar at all.
const DELAY: Duration = Duration::from_millis(150);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Bar {
    pub started: Instant,
    is_visible: bool,
    bar: OnceLock<ProgressBar>,
    shown: std::sync::Mutex<Instant>,
}

impl Bar {
    pub fn new() -> Bar {
        let started = Instant::now();
        Bar {
            started,
            is_visible: console::user_attended_stderr(),
            bar: OnceLock::new(),
            shown: started.into(),
        }
    }

    /// No bar, for when the results themselves are going to the terminal.
    pub fn hidden() -> Bar {
        let mut bar = Bar::new();
        bar.is_visible = false;
        bar
    }

    /// Lets Ctrl-C stop the job by an error, so that it can clear up. A second one ends it at once.
    pub fn catch_interrupt() {
        let _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
    }

    fn show(&self, template: impl FnOnce() -> Message, done: u64, total: u64, games: u64) {
        let is_due = |shown: &mut Instant| {
            shown.elapsed() > DELAY && {
                *shown = Instant::now();
                true
            }
        };
        if !self.is_visible || !self.shown.lock().is_ok_and(|mut shown| is_due(&mut shown)) {
            return;
        }
        let style = || {
            ProgressStyle::with_template(&text(template()))
                .unwrap_or_else(|_| ProgressStyle::default_bar())
        };
        let bar = self.bar.get_or_init(|| ProgressBar::new(total).with_style(style()));
        let rate = games as f64 / self.started.elapsed().as_secs_f64();
        bar.set_message(text(message!(
            "cli-rate",
            games = counted(games),
            rate = counted(rate as u64)
        )));
        bar.set_position(done);
    }
}

/// The template of a bar with some figures, and then the time that is left.
fn timed(figures: &str) -> Message {
    message!("cli-time-left", bar = format!("{{wide_bar:.cyan}} {figures}"), time = "{eta}")
}

impl Observer for Bar {
    fn observe(&self, progress: Progress) -> ControlFlow<()> {
        match progress {
            Progress::Waiting { process: None } => say(message!("cli-waiting")),
            Progress::Waiting { process: Some(process) } => {
                say(message!("cli-waiting-for", process))
            }
            Progress::Read { bytes, total: 0, games } => {
                self.show(|| Message::verbatim("{spinner} {bytes}  {msg}"), bytes, 0, games)
            }
            Progress::Read { bytes, total, games } => {
                self.show(|| timed("{bytes}/{total_bytes}  {msg}"), bytes, total, games)
            }
            Progress::Written { games, total } => self.show(|| timed("{msg}"), games, total, games),
            Progress::Upgrading { games, total } => {
                self.show(|| message!("cli-upgrading", bar = timed("{msg}")), games, total, games)
            }
        }
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }
}
