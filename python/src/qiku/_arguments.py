"""Spells Python's values as the texts that the command line would be given."""

import datetime
import errno
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Moves = str | Iterable[str]


def existing(paths: Paths) -> tuple[Path, ...]:
    """Absolute paths, so that they mean the same later and in another process."""
    each = [paths] if isinstance(paths, str | os.PathLike) else paths
    found = tuple(Path(path).expanduser().absolute() for path in each)
    for path in found:
        if not path.exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    return found


def line_text(moves: Moves) -> str:
    return moves if isinstance(moves, str) else " ".join(moves)


def value_text(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _items(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def filter_texts(filters: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    """Each filter's name with its text. `None` is no filter, and a list repeats one."""
    texts: list[tuple[str, str]] = []
    for name, value in filters.items():
        if value is None:
            continue
        if isinstance(value, Mapping):
            # As in `not_={"event": "Blitz"}` and `tag={"Round": 1}`.
            value = [
                f"{key}={value_text(one)}" for key, some in value.items() for one in _items(some)
            ]
        items = [value_text(item) for item in _items(value)]
        if name in ("id", "moves", "line", "sequence", "then"):
            items = [" ".join(items)]
        elif not items:
            raise ValueError(f"{name} is an empty list; give None for no filter")
        texts += [(name, item) for item in items]
    return tuple(texts)


def option_words(options: Mapping[str, object]) -> list[str]:
    """The options of `qiku export`. `None` and `False` leave one out."""
    words = []
    for name, value in options.items():
        option = "--" + name.replace("_", "-")
        if value is True:
            words.append(option)
        elif isinstance(value, range) and value.step == 1:
            words.append(f"{option}={value.start}-{value.stop - 1}")
        elif value is not None and value is not False:
            words.append(f"{option}={','.join(map(value_text, _items(value)))}")
    return words
