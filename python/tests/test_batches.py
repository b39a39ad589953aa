"""Positions as arrays."""

import pickle
import re
from pathlib import Path

import numpy as np
import pyarrow
import pytest

import qiku


def samples_of(games: qiku.Games, size: int = 1000, **options: object) -> list[tuple]:
    return [
        row
        for batch in games.batches(size, legal=True, **options)
        for row in zip(
            batch.key.tolist(),
            batch.ply.tolist(),
            map(bytes, batch.board),
            map(bytes, np.packbits(batch.mask(), axis=1)),
            strict=True,
        )
    ]


def test_the_numbering_never_changes() -> None:
    assert qiku.PIECES == {"xiangqi": ".PNBRKACpnbrkac", "chess": ".PNBRQKpnbrqk"}
    assert [len(qiku.MOVES[game]) for game in ("xiangqi", "chess")] == [2087, 1969]
    assert all(moves[:-1] == sorted(moves[:-1]) for moves in qiku.MOVES.values())


@pytest.mark.parametrize("game", ["xiangqi", "chess"])
def test_a_batch_agrees_with_the_rows(samples: Path, game: str) -> None:
    games = qiku.read(samples, game=game)
    rows = pyarrow.table(games.positions()).to_pylist()
    [batch] = games.batches(100_000, legal=True)
    pieces, moves, mask, planes = qiku.PIECES[game], qiku.MOVES[game], batch.mask(), batch.planes()
    assert len(batch) == len(rows) > 0
    for at, row in enumerate(rows):
        board, turn, castling, passed, *_ = row["fen"].split()
        ranks = re.sub(r"\d", lambda gap: "." * int(gap[0]), board).split("/")[::-1]
        assert ["".join(pieces[piece] for piece in rank) for rank in batch.board[at]] == ranks
        assert list(planes[at].sum(axis=(1, 2))) == [board.count(piece) for piece in pieces[1:]]
        assert list(batch.castling[at]) == [right in castling for right in "KQkq"]
        assert "abcdefgh-"[batch.en_passant[at]] == passed[0]
        got = "wb"[batch.turn[at]], moves[batch.move[at]], batch.ply[at], f"{batch.key[at]:016x}"
        assert got == (turn, row["move"], row["ply"], row["key"])
        legal = {moves[place] for place in mask[at].nonzero()[0]}
        assert legal == set(qiku.Board(row["fen"]).legal_moves())


def test_a_batch_has_the_figures_of_each_move(tmp_path: Path) -> None:
    (file := tmp_path / "a.pgn").write_text(
        '[WhiteElo "2100"]\n'
        "1. e4 {[%eval 0.3] [%clk 0:01:00]} a6 2. e5 d5 3. exd6 {[%eval #-2]} 0-1"
    )
    [batch] = qiku.read(file).batches(9)
    batch, nan = pickle.loads(pickle.dumps(batch)), np.nan
    np.testing.assert_equal(batch.result, [-1] * 5)
    np.testing.assert_equal(batch.ratings[0], [2100, nan])
    np.testing.assert_equal(batch.en_passant, [-1, -1, -1, -1, 3])
    np.testing.assert_equal(batch.eval_before, [nan, 30, nan, nan, nan])
    np.testing.assert_equal(batch.clock_before, [nan, nan, 60, nan, nan])
    np.testing.assert_equal(batch.mate, [nan, nan, nan, nan, -2])
    with pytest.raises(qiku.UsageError, match="legal=True"):
        batch.mask()


def test_shuffled_shards_are_the_whole_in_another_order(many: Path) -> None:
    games = qiku.read(many)
    whole, shuffled = samples_of(games), samples_of(games, shuffle=999, seed=1)
    assert shuffled != whole and sorted(shuffled) == sorted(whole)
    assert shuffled == samples_of(games, 77, shuffle=999, seed=1) != samples_of(games, shuffle=999)
    shards = [samples_of(games, shuffle=500, shard=(number, 3)) for number in range(3)]
    assert all(shards) and sorted(sum(shards, [])) == sorted(whole)
    assert [len(batch) for batch in games.batches(7000)] == [7000, 7000, 1000]


def test_a_mixed_set_says_so(samples: Path) -> None:
    with pytest.raises(qiku.UsageError, match="both xiangqi and chess"):
        list(qiku.read(samples).batches(64))
