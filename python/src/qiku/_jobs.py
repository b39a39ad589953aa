"""Waits for native jobs, showing their progress and warning of what they could not read."""

import json
import sys
import time
import warnings
from collections.abc import Callable, Generator
from typing import Any

from . import _native
from .errors import QikuWarning

Progress = Callable[[int, float | None], None]

_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_REPORTS = 0.25
_callback: Progress | None = None


def on_progress(callback: Progress | None) -> None:
    """Has long work call `callback(games, share)` a few times a second.

    `share` goes from 0 to 1, and is `None` for a stream. With no callback, a line on standard error
    shows progress in a terminal or a notebook, once qiku has kept Python waiting for two seconds.
    """
    global _callback
    _callback = callback


class _Reporter:
    """Shows the progress of one job."""

    def __init__(self, job: _native.Job) -> None:
        self.job = job
        self.last_report = time.monotonic()
        self.waited = 0.0
        self.has_written = False

    def update(self, waited: float) -> None:
        self.waited += waited
        if time.monotonic() - self.last_report < _SECONDS_BETWEEN_REPORTS:
            return
        self.last_report = time.monotonic()
        games, share = self.job.progress()
        if _callback:
            _callback(games, share)
        elif self.waited > _QUIET_SECONDS and _is_watched():
            done = "" if share is None else f", {share:.0%}"
            print(f"\rqiku: {games:,} games{done}", end="", file=sys.stderr, flush=True)
            self.has_written = True

    def close(self) -> None:
        if self.has_written:
            print("\r" + " " * 40 + "\r", end="", file=sys.stderr, flush=True)


def _is_watched() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


def warn(message: str) -> None:
    """Gives a warning that points at the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, QikuWarning, stacklevel=level)


def results(start: Callable[[], _native.Job]) -> Generator[Any, None, Any]:
    """Starts a job when first asked, yields its results and returns its answer.

    The job is stopped if the caller stops early, or on Ctrl-C.
    """
    job = start()
    reporter = _Reporter(job)
    try:
        goes_on = True
        while goes_on:
            started = time.monotonic()
            goes_on, result = job.poll()
            reporter.update(time.monotonic() - started)
            if result is not None:
                yield result
        outcome = json.loads(job.finish())
    finally:
        job.stop()
        reporter.close()
    if outcome["problems"]:
        warn("\n  ".join(outcome["problems"]))
    return outcome["answer"]


def answer(start: Callable[[], _native.Job]) -> Any:
    """Runs a job that has an answer and no other results."""
    try:
        next(results(start))
    except StopIteration as end:
        return end.value
