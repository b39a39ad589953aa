"""One game, with the fields that it has in JSON Lines."""

import dataclasses
import json
from dataclasses import dataclass, field

from . import _native
from ._board import Board, convert_moves


@dataclass(frozen=True)
class Game:
    """One game. `moves` is its main line, in coordinates, and `tags` has its players and event."""

    id: int
    game: str
    """`xiangqi` or `chess`."""
    source: str
    index: int
    """Its place in its file, from 0."""
    key: str
    """A hash of the start and the main line, the same in every database."""
    start: str = field(repr=False)
    """A FEN."""
    result: str
    tags: dict[str, str]
    moves: list[str] = field(repr=False)
    variation_plies: int = field(repr=False)
    damaged: bool = field(repr=False)
    damage: str | None = field(default=None, repr=False)
    opening: dict[str, str] | None = field(default=None, repr=False)
    """Its `code` and its `name`."""
    tree: list[str] | None = field(default=None, repr=False)
    """If it has notes: moves, `(`, `)`, `{comment}` and `$14`, in the order of PGN."""

    def moves_in(self, notation: str) -> list[str]:
        """The main line in a notation such as `san`, `chinese` or `wxf`."""
        return convert_moves(self.moves, notation, fen=self.start) if self.moves else []

    def text(self, notation: str | None = None, *, format: str = "pgn") -> str:
        """The whole game with its notes, as `pgn`, `text` or `dhtmlxq`."""
        return _native.game_text(json.dumps(dataclasses.asdict(self)), format, notation)

    def board(self, ply: int | None = None) -> Board:
        """The position after so many plies of the main line, or at its end."""
        if ply is not None and abs(ply) > len(self.moves):
            raise IndexError(f"the main line has {len(self.moves)} plies")
        return Board(self.start).after(self.moves[:ply])

    def __str__(self) -> str:
        return self.text()
