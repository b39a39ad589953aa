"""A position of either game, and moves in any notation."""

from dataclasses import dataclass

from . import _native
from ._arguments import Moves, line_text


def convert_moves(
    moves: Moves, notation: str, *, fen: str | None = None, game: str | None = None
) -> list[str]:
    """Writes a line of moves, which may be in any notation, in another.

    The line starts from `fen`, or else from the usual start of the game in which it is legal.

    >>> convert_moves("炮二平五 马８进７", "wxf")
    ['C2.5', 'H8+7']
    """
    return _native.convert_moves(line_text(moves), notation, fen, game)


@dataclass(frozen=True, init=False)
class Board:
    """A position, which draws itself in a notebook.

    >>> Board(game="chess").after("e4").fen
    'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1'
    """

    fen: str
    game: str

    def __init__(self, fen: str | None = None, *, game: str | None = None) -> None:
        """The position of a FEN, or the usual start of `xiangqi` or `chess`."""
        if fen is None and game is None:
            raise TypeError("a board needs a FEN or a game")
        fen, game = _native.board_after("", fen, game)
        object.__setattr__(self, "fen", fen)
        object.__setattr__(self, "game", game)

    def after(self, moves: Moves) -> "Board":
        """The position that some moves lead to."""
        return Board(_native.board_after(line_text(moves), self.fen, None)[0])

    def legal_moves(self, notation: str = "uci") -> list[str]:
        """Every legal move, in coordinates unless another notation is named."""
        return _native.legal_moves(self.fen, notation)

    def svg(self, *, flip: bool = False) -> str:
        """A diagram. With `flip`, Black is at the bottom."""
        return _native.board_svg(self.fen, flip)

    def _repr_svg_(self) -> str:
        return self.svg()
