"""The part of a database's methods that keeps a user's own notes, lists and games."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from . import _native
from ._arguments import Moves, PathLike, existing, filter_texts, line_text, value_text
from ._jobs import answer
from .errors import UsageError


class OwnWork:
    """Does what `qiku note`, `add`, `list`, `history` and `undo` do."""

    path: Path

    @property
    def _work(self) -> _native.OwnWork:
        return _native.OwnWork(self.path)

    def notes(self, id: int) -> list[dict[str, Any]]:
        """The user's notes on a record, as `note --json` gives them."""
        return cast("list[dict[str, Any]]", answer(lambda: self._work.notes(id)))

    def annotate(
        self,
        id: int,
        ply: int = 0,
        *,
        variation: Moves = "",
        comment: str | None = None,
        glyph: str | int | None = None,
    ) -> int:
        """Adds or changes a note, and says how many changed. An empty comment or glyph deletes it.

        The variation goes on after `ply` plies of the main line. The comment and the glyph are
        about the last of all those moves.

        >>> database.annotate(7, 11, variation="Nf3 Nc6", comment="Safer", glyph="!?")
        """
        place, sign = (id, ply, line_text(variation)), None if glyph is None else str(glyph)
        return int(answer(lambda: self._work.annotate(place, comment, sign)))

    def delete_notes(self, id: int, ply: int = 0, *, variation: Moves = "") -> int:
        """Deletes the user's notes on a move, or the user's variation from it on. Says how many."""
        return int(answer(lambda: self._work.delete_notes((id, ply, line_text(variation)))))

    def merge_notes(self, id: int, file: PathLike) -> int:
        """Adds the notes of an annotated file that a record lacks, and says how many."""
        (found,) = existing(file)
        return int(answer(lambda: self._work.merge_notes(id, found)))

    def add_game(
        self,
        moves: Moves = "",
        *,
        fen: str | None = None,
        game: str | None = None,
        file: PathLike | None = None,
        tags: Mapping[str, object] | None = None,
    ) -> int:
        """Stores some moves, or the one game of a file, as a game of the user's. Gives its id.

        >>> database.add_game("炮二平五 马８进７", tags={"Red": "李华", "Date": date.today()})
        """
        if file is not None and (moves or fen or game):
            raise UsageError("give either a file, or moves with their fen or game")
        found = None if file is None else existing(file)[0]
        texts = [(name, value_text(value)) for name, value in (tags or {}).items()]
        return int(answer(lambda: self._work.add_game(found, line_text(moves), fen, game, texts)))

    def lists(self) -> list[dict[str, Any]]:
        """Every list, as `list --json` gives them. `search(list=name)` gives the games of one."""
        return cast("list[dict[str, Any]]", answer(self._work.lists))

    def add_to_list(
        self,
        name: str,
        *,
        sort: str = "id",
        limit: int | None = None,
        ply: int | None = None,
        before: int = 0,
        **filters: object,
    ) -> int:
        """Puts the games that match at the end of a list, and says how many were new to it.

        Each goes in `before` plies before its match, or else after `ply` plies of its main line.

        >>> database.add_to_list("Lesson", mate_in=2, unique=True, limit=5)
        """
        named = filter_texts(filters)
        if not named:
            raise UsageError("give a filter that chooses the games")
        if ply is not None and before:
            raise UsageError("give either ply or before")
        return int(answer(lambda: self._work.add_to_list(name, named, sort, limit, ply, before)))

    def remove_from_list(self, name: str, *places: int) -> None:
        """Takes the items at some places, counted from 0, out of a list. Their games stay."""
        answer(lambda: self._work.remove_from_list(name, places))

    def move_in_list(self, name: str, place: int, to: int) -> None:
        """Moves an item from one place of a list to another, both counted from 0."""
        answer(lambda: self._work.move_in_list(name, place, to))

    def rename_list(self, name: str, to: str) -> None:
        """Gives a list a name that no other has."""
        answer(lambda: self._work.rename_list(name, to))

    def delete_list(self, name: str) -> None:
        """Deletes a list. Its games stay."""
        answer(lambda: self._work.delete_list(name))

    def history(self) -> list[dict[str, Any]]:
        """The actions in force, the latest first, as `history --json` gives them."""
        return cast("list[dict[str, Any]]", answer(self._work.history))

    def undo(self, id: int | None = None) -> dict[str, Any]:
        """Takes back the latest action, or the one with an id of `history()`, and gives it."""
        return cast("dict[str, Any]", answer(lambda: self._work.undo(id)))
