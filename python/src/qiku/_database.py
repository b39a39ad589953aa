"""A qiku database, as the command line makes and reads it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from . import _native
from ._arguments import PathLike, Paths, existing, filter_texts
from ._games import Games, _Source
from ._jobs import answer
from ._own_work import OwnWork


def open(path: PathLike = "qiku.db") -> "Database":
    """The database at a path. If there is none, `index` or `add_game` makes it."""
    return Database(Path(path).expanduser().absolute())


@dataclass(frozen=True)
class Database(OwnWork):
    """A database. It holds no file open between calls, and can be pickled."""

    path: Path

    def index(
        self,
        paths: Paths,
        *,
        encoding: str | None = None,
        reread: bool = False,
        restore: bool = False,
        prune: bool = False,
        **filters: object,
    ) -> dict[str, Any]:
        """Adds the games in files, folders and archives. Gives the summary of `index --json`."""
        found, named = existing(paths), filter_texts(filters)
        summary = answer(
            lambda: _native.index(self.path, found, encoding, reread, restore, prune, named)
        )
        return cast("dict[str, Any]", summary)

    def search(
        self,
        *,
        sort: str = "id",
        reverse: bool = False,
        limit: int | None = None,
        **filters: object,
    ) -> Games:
        """The games that match some filters.

        >>> database.search(player="许银川", moves="炮二平五", unique=True, sort="date")
        """
        source = _Source(
            filter_texts(filters), database=self.path, sort=sort, reverse=reverse, limit=limit
        )
        return Games(source)._checked()

    def explore(
        self,
        *,
        notation: str | None = None,
        depth: int = 1,
        copies: bool = False,
        **filters: object,
    ) -> dict[str, Any]:
        """What was played from a position, and how it scored, as `explore --json` gives it."""
        named = filter_texts(filters)
        found = answer(lambda: _native.explore(self.path, named, notation, depth, copies))
        return cast("dict[str, Any]", found)

    def players(self, name: str | None = None, *, limit: int | None = None) -> list[dict[str, Any]]:
        """The people whom a name finds, or everybody, as `players --json` gives them."""
        return cast("list[dict[str, Any]]", answer(lambda: _native.players(self.path, name, limit)))
