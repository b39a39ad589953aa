"""Sets of games, databases, boards and errors."""

import _thread
import datetime
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas
import polars
import pyarrow
import pytest

import qiku


def command(*words: object) -> str:
    done = subprocess.run([sys.executable, "-m", "qiku", *map(str, words)], capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_games_are_those_of_the_command(samples: Path) -> None:
    lines = command("convert", samples, "--format", "jsonl", "--not", "result=0-1").splitlines()
    games = qiku.read(samples, not_={"result": "0-1"})
    assert list(games) == [qiku.Game(**json.loads(line)) for line in lines] != []
    assert games.count() == len(lines)
    assert "".join(game.text() for game in games) == command(
        "convert", samples, "--not", "result=0-1"
    )


def test_a_database_indexes_searches_and_explores(samples: Path, tmp_path: Path) -> None:
    database = qiku.open(tmp_path / "games.db")
    with pytest.raises(qiku.NoDatabaseError):
        database.search()
    assert database.index(samples)["games"] == qiku.read(samples).count()

    since = datetime.date(1900, 1, 1)
    found = database.search(from_=since, unique=True, sort="date", limit=3)
    words = ["--db", database.path, "--from", since, "--unique", "--sort", "date", "--limit", 3]
    listed = command("search", *words, "--json").splitlines()
    assert [game.id for game in found] == [json.loads(line)["id"] for line in listed]
    assert found.count() == 3
    explored = command("explore", "--db", database.path, "--moves", "e4", "--json")
    assert database.explore(moves=["e4"]) == json.loads(explored)
    assert "Fischer" in database.players("Fischer")[0]["name"]


def test_every_table_library_reads_the_chosen_columns(many: Path) -> None:
    columns = [
        "move",
        "turn",
        "mover_elo",
        "eval_before",
        "eval",
        "clock_before",
        "clock",
        "variant",
    ]
    table = qiku.read(many, tag={"Round": 0}).positions(columns, plies=range(1, 4))
    expected = [
        ("c7c5", "Black", 1800, 30, 350, None, 58.5, "standard"),
        ("a2a3", "White", 1500, 350, -100, 60.0, 9.0, "standard"),
        ("a7a6", "Black", 1800, -100, None, 58.5, None, "standard"),
    ]
    assert table.columns == columns
    assert duckdb.from_arrow(table).fetchall()[:3] == expected
    assert polars.DataFrame(table).rows()[:3] == expected
    assert [tuple(row.values()) for row in pyarrow.table(table).to_pylist()][:3] == expected
    assert list(pandas.DataFrame.from_arrow(table)["move"][:2]) == ["c7c5", "a2a3"]


@pytest.mark.parametrize("rows", ["games", "positions"])
def test_parquet_holds_what_the_stream_gives(
    many: Path, samples: Path, tmp_path: Path, rows: str
) -> None:
    games, file = qiku.read([many, samples]), tmp_path / "rows.parquet"
    assert games.export(file, rows=rows) == games.count()
    table = games.rows() if rows == "games" else games.positions()
    assert duckdb.read_parquet(str(file)).fetchall() == duckdb.from_arrow(table).fetchall()
    assert polars.read_parquet(file).equals(polars.DataFrame(table))


def test_a_split_divides_by_opening_and_can_be_split_again(many: Path) -> None:
    first, rest = qiku.read(many).split(0.5)
    second, third = rest.split(0.5)
    keys = [{game.key for game in part} for part in (first, second, third)]
    assert sum(map(len, keys)) == len(set.union(*keys))
    counts = [part.count() for part in (first, second, third)]
    assert sum(counts) == 3000 and min(counts) > 500


def test_validation_can_leave_out_what_training_has_seen(many: Path) -> None:
    def fens(games: qiku.Games) -> set[str]:
        return set(polars.DataFrame(games.positions(["fen"]))["fen"])

    training, validation = qiku.read(many).split(0.3)
    unseen = pickle.loads(pickle.dumps(validation.without_positions_of(training)))
    assert fens(unseen) == fens(validation) - fens(training) != set()
    assert unseen.count() == validation.count()


def count_all(games: qiku.Games) -> tuple[int, int]:
    return games.count(), sum(map(len, games.batches(64)))


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_can_read_a_set(many: Path, tmp_path: Path, method: str) -> None:
    database = qiku.open(tmp_path / "games.db")
    database.index(many)
    sets = [qiku.read(many), database.search(moves="e4 c5", unique=True)]
    expected = list(map(count_all, sets))
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(count_all, sets).get(timeout=120) == expected


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_ctrl_c_stops_an_export_and_leaves_no_file(many: Path, tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "slow")
    slowly = 'for _ in $(seq 300); do cat "$0" && sleep 0.1 || exit; done > "$1"'
    writer = subprocess.Popen(["sh", "-c", slowly, many, pipe])
    # A process that was started in the background ignores Ctrl-C.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    qiku.on_progress(lambda games, share: _thread.interrupt_main() if games else None)
    try:
        with pytest.raises(KeyboardInterrupt):
            qiku.read(pipe).export(tmp_path / "out.pgn")
    finally:
        qiku.on_progress(None)
        signal.signal(signal.SIGINT, handler)
        writer.kill()
    assert list(tmp_path.iterdir()) == [pipe]


def test_each_kind_of_fault_has_its_exception(many: Path, tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        qiku.read(tmp_path / "absent")
    with pytest.raises(TypeError, match="min_rating"):
        qiku.read(many, min_rating=1)
    with pytest.raises(qiku.FilterError, match="moves: .*Ke3"):
        qiku.read(many, moves="e4 Ke3")
    with pytest.raises(ValueError, match="only in rows of positions"):
        qiku.read(many).rows(["fen"])
    with pytest.raises(qiku.RefusedError) as refusal:
        qiku.read(many).export(many, force=True)
    assert refusal.value.code == "refused"
    (damaged := tmp_path / "damaged.pgn").write_text("1. e4 Ke3 *")
    with pytest.warns(qiku.QikuWarning, match="damaged.pgn:1: illegal move"):
        assert qiku.read(damaged).count() == 1


def test_moves_are_converted_and_played() -> None:
    assert qiku.convert_moves("炮二平五 马８进７", "wxf") == ["C2.5", "H8+7"]
    assert qiku.convert_moves(["e2e4", "g8f6"], "san", game="chess") == ["e4", "Nf6"]
    with pytest.raises(qiku.UsageError, match="not a notation of chess"):
        qiku.convert_moves("e4", "wxf")
    board = qiku.Board(game="xiangqi")
    assert len(board.legal_moves()) == 44
    assert board.after("C2.5").fen.startswith("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/")
    assert "<svg" in board._repr_svg_()
