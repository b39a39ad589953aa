"""A set of games, which is only a description until something reads it."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from . import _native
from ._arguments import PathLike, Paths, existing, filter_texts, option_words
from ._batch import Batch
from ._game import Game
from ._jobs import answer, results, warn
from .errors import UsageError

Piece = tuple[PathLike, tuple[int, int] | None]
"""A path, with the bytes of it that are read if not all are."""


@dataclass(frozen=True)
class _Source:
    """Where some games are, and which are wanted. The native module reads these fields."""

    filters: tuple[tuple[str, str], ...]
    pieces: tuple[Piece, ...] = ()
    encoding: str | None = None
    database: Path | None = None
    sort: str = "id"
    reverse: bool = False
    limit: int | None = None
    splits: tuple[tuple[float, int, int], ...] = ()


def read(paths: Paths, *, encoding: str | None = None, **filters: object) -> "Games":
    """The games in files, folders and archives that match some filters, with no database.

    Nothing is read until the games are used. `encoding` overrides the guess.

    >>> qiku.read("dumps/", min_elo=2000, moves="e4 c5").count()
    """
    pieces = tuple((path, None) for path in existing(paths))
    return Games(_Source(filter_texts(filters), pieces, encoding))._checked()


@dataclass(frozen=True)
class Games:
    """A set of games, from `read` or `Database.search`. Each use reads it again, in bounded memory.

    It can be pickled, and so handed to other processes. Games that cannot be read in full give a
    `QikuWarning` at the end.
    """

    _source: _Source
    _excluded: "Games | None" = None

    def _native(self, **options: object) -> _native.GameSet:
        excluded = None if self._excluded is None else self._excluded._native()
        return _native.GameSet(self._source, option_words(options), excluded)

    def _checked(self) -> "Games":
        answer(self._native().check)
        return self

    def _whole_games(self) -> "Games":
        """Positions that are left out make no difference to what takes games whole."""
        return Games(self._source)

    def __repr__(self) -> str:
        source = self._source
        places = source.database or ", ".join(os.fspath(path) for path, _ in source.pieces)
        return f"<Games in {places}{''.join(f', {n}={text!r}' for n, text in source.filters)}>"

    def __iter__(self) -> Iterator[Game]:
        rest = b""
        for block in results(self._whole_games()._native().lines):
            *lines, rest = (rest + block).split(b"\n")
            yield from (Game(**json.loads(line)) for line in lines)

    def count(self) -> int:
        """How many games there are."""
        return int(answer(self._whole_games()._native().count))

    def export(self, path: PathLike, **options: object) -> int:
        """Writes the games to a file or a folder, with `qiku export`'s options, and counts them.

        A file that exists is replaced only with `force=True`.

        >>> games.export("train.parquet", rows="positions", plies="10-", distinct=True)
        """
        games = self if options.get("rows") == "positions" else self._whole_games()
        exported = answer(games._native(output=os.path.expanduser(path), **options).export)
        for loss, count, first in exported["losses"]:
            warn(f"{loss} (games: {count}, first: {first})")
        return int(exported["games"])

    def rows(
        self,
        columns: Sequence[str] | None = None,
        *,
        notation: str | None = None,
        sample: float | str | None = None,
        seed: int = 0,
    ) -> "Table":
        """A table with a row for each game, and the columns of `--rows games` or those named."""
        options = {"columns": columns, "notation": notation, "sample": sample, "seed": seed}
        return Table(self._whole_games(), {"rows": "games", **options})._checked()

    def positions(
        self,
        columns: Sequence[str] | None = None,
        *,
        notation: str | None = None,
        plies: str | int | range | None = None,
        sample: float | str | None = None,
        sample_positions: float | str | None = None,
        seed: int = 0,
        distinct: bool = False,
    ) -> "Table":
        """A table with a row for each move of the main lines. The options are `qiku export`'s.

        >>> games.positions(["fen", "move", "mover_elo", "eval_before", "eval"], plies="10-")
        """
        options = {
            "columns": columns,
            "notation": notation,
            "plies": plies,
            "sample": sample,
            "sample_positions": sample_positions,
            "seed": seed,
            "distinct": distinct,
        }
        return Table(self, {"rows": "positions", **options})._checked()

    def batches(
        self,
        size: int,
        legal: bool = False,
        shuffle: int = 0,
        seed: int = 0,
        shard: tuple[int, int] = (0, 1),
        *,
        plies: str | int | range | None = None,
        distinct: bool = False,
    ) -> Iterator[Batch]:
        """The positions of the main lines as arrays, `size` rows at a time. The last has fewer.

        `legal` adds the legal moves. `shuffle` is how many rows are held back to be shuffled by
        `seed`. `shard=(k, n)` makes this the k-th of n readers that together give every row once;
        `distinct` then holds within each. All the games must be xiangqi, or all chess.
        """
        if min(size, shuffle, seed, *shard) < 0:
            raise UsageError("size, shuffle, seed and shard cannot be negative")
        games = self._native(plies=plies, distinct=distinct)
        for arrays in results(lambda: games.batches(size, legal, shuffle, seed, shard)):
            yield Batch(**arrays)

    def split(self, share: float, seed: int = 0) -> tuple["Games", "Games"]:
        """About this share of the games, and the rest.

        Games are drawn by their start and first 24 plies, so copies fall on the same side.
        """
        if not 0 <= share <= 1:
            raise UsageError("share must be from 0 to 1")
        splits = [(*self._source.splits, (share, seed, side)) for side in (0, 1)]
        first, rest = (replace(self, _source=replace(self._source, splits=one)) for one in splits)
        return first, rest

    def without_positions_of(self, other: "Games") -> "Games":
        """These games, with no rows or batches for the positions that `other` has too.

        Each use first reads both sets, and holds 10 to 20 bytes for each position of this one.

        >>> training, validation = games.split(0.99)
        >>> validation = validation.without_positions_of(training)
        """
        if self._excluded is not None:
            raise UsageError("these games already leave out the positions of another set")
        return replace(self, _excluded=other)


@dataclass(frozen=True)
class Table:
    """Rows that DuckDB, Polars, pandas and PyArrow read through Arrow's stream interface.

    It holds no rows itself, and can be read any number of times.

    >>> duckdb.from_arrow(table); polars.DataFrame(table); pyarrow.table(table).to_pandas()
    """

    _games: Games
    _options: dict[str, object]
    _id_offset: int = 0

    def _native(self) -> _native.GameSet:
        return self._games._native(**self._options)

    def _checked(self) -> "Table":
        answer(self._native().check)
        return self

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return [name for name, _ in self._native().columns()]

    def __repr__(self) -> str:
        return f"<Table of {self._options['rows']}: {', '.join(self.columns)}>"

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        games = self._native()
        parts = results(lambda: games.tables(self._id_offset))
        return _native.arrow_stream(games.empty_table(), parts)
