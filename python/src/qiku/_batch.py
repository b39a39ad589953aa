"""Positions as NumPy arrays, for training a model."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from .errors import UsageError

_VOCABULARIES = {game: _native.vocabulary(game) for game in ("xiangqi", "chess")}

PIECES: dict[str, str] = {game: pieces for game, (pieces, _) in _VOCABULARIES.items()}
"""For each game, the letter of each value in `Batch.board`. A dot is an empty square."""

MOVES: dict[str, list[str]] = {game: moves for game, (_, moves) in _VOCABULARIES.items()}
"""For each game, the coordinates of each value in `Batch.move`. The null move is last."""


class Batch:
    """Arrays with a row for each move: the position before it, and what is known of its game.

    A number that is not known is NaN.
    """

    game: str
    board: NDArray[np.int8]
    """`[n, ranks, files]`: places in `PIECES[game]`, with rank 0 at Red's or White's home."""
    turn: NDArray[np.int8]
    """0 for Red or White, 1 for Black."""
    move: NDArray[np.int64]
    """The move that was played, as a place in `MOVES[game]`."""
    ply: NDArray[np.int32]
    key: NDArray[np.uint64]
    result: NDArray[np.float32]
    """1, 0 or -1, for Red or White."""
    castling: NDArray[np.bool_]
    """`[n, 4]`: whether White may castle short and long, then Black."""
    en_passant: NDArray[np.int8]
    """The file on which a pawn can be taken en passant, or -1."""
    ratings: NDArray[np.float32]
    """`[n, 2]`: Red's or White's, then Black's."""
    eval: NDArray[np.float32]
    """Centipawns for Red or White, after the move."""
    mate: NDArray[np.float32]
    clock: NDArray[np.float32]
    """The mover's seconds left, after the move."""
    eval_before: NDArray[np.float32]
    mate_before: NDArray[np.float32]
    clock_before: NDArray[np.float32]
    legal: NDArray[np.uint16] | None
    """With `legal=True`, every row's legal moves, one row after another."""
    legal_offsets: NDArray[np.int64] | None
    """`[n + 1]`: where each row's moves start in `legal`."""

    _rows: _native.BatchRows

    def __init__(self, **fields: object) -> None:
        vars(self).update({"legal": None, "legal_offsets": None, **fields})

    def __getattr__(self, name: str) -> Any:
        # A model uses few of the fields, so each array is made when it is first asked for.
        if name.startswith("_") or "_rows" not in vars(self):
            raise AttributeError(name)
        return vars(self).setdefault(name, self._rows.field(name))

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in Batch.__annotations__ if name != "_rows"}

    def __len__(self) -> int:
        return len(self.board)

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} {self.game} positions>"

    def mask(self) -> NDArray[np.bool_]:
        """`[n, len(MOVES[game])]`: whether each move is legal. The null move never is."""
        if self.legal is None or self.legal_offsets is None:
            raise UsageError("a mask needs batches(..., legal=True)")
        mask = np.zeros((len(self), len(MOVES[self.game])), dtype=np.bool_)
        mask[np.repeat(np.arange(len(self)), np.diff(self.legal_offsets)), self.legal] = True
        return mask

    def planes(self, dtype: DTypeLike = np.bool_) -> NDArray[np.generic]:
        """`[n, kinds, ranks, files]`: a plane for each letter of `PIECES[game][1:]`."""
        kinds = np.arange(1, len(PIECES[self.game]), dtype=np.int8)
        planes: NDArray[np.bool_] = self.board[:, None] == kinds[:, None, None]
        return planes.astype(dtype, copy=False)
