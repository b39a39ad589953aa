"""The examples that open docs/python.md."""

import re
from pathlib import Path

import pytest
from pyspark.sql import SparkSession


def test_the_examples_run(
    spark: SparkSession,
    samples: Path,
    many: Path,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    page = (samples.parent / "docs/python.md").read_text(encoding="utf-8")
    blunders, training, counting = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:3]
    (tmp_path / "dumps").symlink_to(many.parent)
    (tmp_path / "games").symlink_to(samples)
    monkeypatch.chdir(tmp_path)

    exec(blunders, names := {})
    assert names["blunders"].fetchall()[0] == (1400, False, 1.0, 429)
    exec(training, names := {})
    assert names["legal"].shape == (len(names["target"]), 2087)
    exec(counting.replace("/mnt/dumps", str(many.parent)), {})
    assert re.search(r"1-0\|\s*1000", capsys.readouterr().out)
