"""The exceptions, one for each kind of error. Most are also the built-in one that fits."""


class QikuError(Exception):
    """Any error of qiku's. `code` is a stable name for its kind, such as `bad-filter`."""

    code = "failed"


class UsageError(QikuError, ValueError):
    """The request makes no sense."""


class FilterError(UsageError):
    """A filter cannot be understood, or a move cannot be played."""


class NotFoundError(QikuError, LookupError):
    """There is no such game or player."""


class DatabaseError(QikuError):
    """The database is damaged, read-only, or not one that this version can open."""


class NoDatabaseError(DatabaseError, FileNotFoundError):
    """There is no database at the path."""


class BusyError(DatabaseError):
    """Another process is in the way. Trying again may help."""


class UnreadableError(QikuError):
    """No game could be read."""


class RefusedError(QikuError):
    """The output would replace a file, or its format cannot hold a game."""


class FileError(QikuError, OSError):
    """The system could not open, read or write a file."""


class QikuWarning(UserWarning):
    """Some games or files could not be read in full, or an export had to change something."""


_CLASSES: dict[str, type[QikuError]] = {
    "bad-filter": FilterError,
    "bad-request": UsageError,
    "not-found": NotFoundError,
    "no-database": NoDatabaseError,
    "wrong-database": DatabaseError,
    "read-only": DatabaseError,
    "damaged": DatabaseError,
    "busy": BusyError,
    "unreadable": UnreadableError,
    "refused": RefusedError,
    "file": FileError,
    "disk-full": FileError,
}


def _exception(code: str, message: str) -> QikuError:
    """Called by the native module."""
    error = _CLASSES.get(code, QikuError)(message)
    error.code = code
    return error
