from collections.abc import Iterator
from pathlib import Path

import pytest
from pyspark.sql import SparkSession

import qiku
import qiku.spark

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def samples() -> Path:
    return ROOT / "sample_data"


@pytest.fixture(scope="session")
def many(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """3,000 chess games of five plies, each with its own round. Every third is a Sicilian."""
    path = tmp_path_factory.mktemp("many") / "many.pgn"
    with path.open("w") as out:
        for number in range(3000):
            reply = "c5" if number % 3 == 0 else "e5"
            white, black, last = (file + rank for file, rank in _pawn_moves(number // 3))
            out.write(
                f'[Round "{number}"]\n[WhiteElo "{1500 + number % 7 * 100}"]\n[BlackElo "1800"]\n\n'
                f"1. e4 {{[%eval 0.3] [%clk 0:01:00]}} {reply} {{[%eval 3.5] [%clk 0:00:58.5]}} "
                f"2. {white} {{[%eval -1] [%clk 0:00:09]}} {black} 3. {last} 1-0\n\n"
            )
    return path


def _pawn_moves(number: int) -> list[tuple[str, str]]:
    white, black = "abcd"[number % 4], "abgh"[number // 4 % 4]
    last = "fgh"[number // 16 % 3]
    return [(white, "34"[number // 48 % 2]), (black, "65"[number // 96 % 2]), (last, "3")]


@pytest.fixture(scope="session")
def spark() -> Iterator[SparkSession]:
    """Two executors in processes of their own, whose tasks may fail once."""
    session = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", "2")
        .getOrCreate()
    )
    qiku.spark.register(session)
    yield session
    session.stop()
