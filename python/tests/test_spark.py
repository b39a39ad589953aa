"""The data source, on real executors."""

import json
from collections.abc import Iterator
from pathlib import Path

from pyspark import TaskContext
from pyspark.sql import Row, SparkSession

import qiku.spark


def test_the_parts_of_a_file_give_each_game_once_though_tasks_fail(
    spark: SparkSession, many: Path
) -> None:
    def fail_once(rows: Iterator[Row]) -> Iterator[Row]:
        task = TaskContext.get()
        for number, row in enumerate(rows):
            if task.partitionId() == 1 and task.attemptNumber() == 0 and number == 50:
                raise RuntimeError("the first attempt fails")
            yield row

    reader = spark.read.format("qiku").option("moves", "e4 c5").option("partition_size", "150KB")
    games = reader.option("columns", "id,tags").load(str(many)).rdd
    rows = games.mapPartitions(fail_once).collect()
    assert games.getNumPartitions() > 2
    assert sorted(int(json.loads(row.tags)["Round"]) for row in rows) == list(range(0, 3000, 3))
    assert len({row.id for row in rows}) == 1000


def test_a_table_with_movetext_is_searched(spark: SparkSession) -> None:
    rows = [("Ann", "1. e4 {[%clk 0:00:09.5]} c5 *"), ("Bob", "1. d4 d5 *")]
    table = spark.createDataFrame(rows, "White string, movetext string")
    columns = ["red", "move", "clock"]
    found = qiku.spark.search(table, moves="e4", rows="positions", columns=columns).collect()
    assert list(map(tuple, found)) == [("Ann", "e2e4", 9.5), ("Ann", "c7c5", None)]
