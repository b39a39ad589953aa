"""Read, search and train on large collections of xiangqi and chess games.

>>> games = qiku.read("dumps/", min_elo=2000)                    # from files, with no database
>>> games = qiku.open("qiku.db").search(player="许银川", unique=True)

Either gives `Games`, which can be counted, iterated, exported, read as a table or cut into batches.
Filters and options have the command line's names, with `_` for `-`, and `from_` and `not_` for
Python's keywords. A list stands for an option that is given several times.
"""

from importlib.metadata import version

from ._batch import MOVES, PIECES, Batch
from ._board import Board, convert_moves
from ._database import Database, open
from ._game import Game
from ._games import Games, Table, read
from ._jobs import on_progress
from .errors import (
    BusyError,
    DatabaseError,
    FileError,
    FilterError,
    NoDatabaseError,
    NotFoundError,
    QikuError,
    QikuWarning,
    RefusedError,
    UnreadableError,
    UsageError,
)

__version__ = version("qiku")
__all__ = [
    "MOVES",
    "PIECES",
    "Batch",
    "Board",
    "BusyError",
    "Database",
    "DatabaseError",
    "FileError",
    "FilterError",
    "Game",
    "Games",
    "NoDatabaseError",
    "NotFoundError",
    "QikuError",
    "QikuWarning",
    "RefusedError",
    "Table",
    "UnreadableError",
    "UsageError",
    "convert_moves",
    "on_progress",
    "open",
    "read",
]
