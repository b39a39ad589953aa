"""Reads games on Spark. Every executor needs this package, and the files at the same paths.

>>> qiku.spark.register(spark)
>>> spark.read.format("qiku").option("moves", "e4 c5").load("/dumps").count()
"""

import glob
import json
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow
import pyarrow.parquet
from pyspark import TaskContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.types import StructType

from . import _native
from ._arguments import existing, filter_texts
from ._games import Games, Piece, Table, _Source
from .errors import UsageError

# The options that shape the rows. Any other is a filter.
_ROW_OPTIONS = ("rows", "columns", "notation", "plies", "sample", "sample_positions", "seed")
_READ_OPTIONS = ("path", "paths", "partition_size", "encoding")


def register(spark: SparkSession) -> None:
    """Makes `spark.read.format("qiku")` available in a session."""
    spark.dataSource.register(QikuSource)


def search(table: DataFrame, **options: object) -> DataFrame:
    """Searches a DataFrame with a `movetext` column, whose other columns are tags.

    The filters and the options are those of the data source.
    """
    if "movetext" not in [name.lower() for name in table.columns]:
        raise UsageError("the table has no movetext column")
    rows = _table(options)._checked()

    def search_partition(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        first, task = next(batches, None), TaskContext.get()
        if first is None or task is None:
            return
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "rows.parquet")
            with pyarrow.parquet.ParquetWriter(file, first.schema) as writer:
                writer.write_batch(first)
                for batch in batches:
                    writer.write_batch(batch)
            yield from _read(rows, _Part(task.partitionId(), ((file, None),)))

    return table.mapInArrow(search_partition, _schema(rows))


@dataclass
class _Part(InputPartition):
    """The files, or the run of games in one file, that one task reads."""

    number: int
    pieces: tuple[Piece, ...]


def _table(options: Mapping[str, object]) -> Table:
    """The table that some options ask for, of no files yet."""
    filters = {name: value for name, value in options.items() if name not in _ROW_OPTIONS}
    if "id" in filters:
        raise UsageError("id cannot be a filter on Spark, since each part numbers its own games")
    shape = {name: value for name, value in options.items() if name in _ROW_OPTIONS}
    return Table(Games(_Source(filter_texts(filters))), {"rows": "games", **shape})


def _schema(table: Table) -> str:
    return ", ".join(f"`{name}` {kind}" for name, kind in table._native().columns())


def _read(table: Table, part: _Part) -> Iterator[pyarrow.RecordBatch]:
    """A part's rows. They depend only on its bytes, so a task that is run again gives the same."""
    games = Games(replace(table._games._source, pieces=part.pieces))
    own = replace(table, _games=games, _id_offset=part.number << 32)
    for batch in pyarrow.RecordBatchReader.from_stream(own):
        # Spark expects every column to allow nulls.
        yield pyarrow.RecordBatch.from_arrays(batch.columns, batch.schema.names)


def _value(text: str) -> object:
    """Spark's options are texts, so a filter that is given several times is a list in JSON."""
    return json.loads(text) if text.startswith('["') else text


class QikuSource(DataSource):
    """The data source. Its options are the filters, the options of rows, and `partition_size`."""

    @classmethod
    def name(cls) -> str:
        return "qiku"

    def _settings(self) -> dict[str, str]:
        return {name.lower().replace("-", "_"): value for name, value in self.options.items()}

    def _table(self) -> Table:
        settings = self._settings()
        table = _table({n: _value(v) for n, v in settings.items() if n not in _READ_OPTIONS})
        source = replace(table._games._source, encoding=settings.get("encoding"))
        return replace(table, _games=Games(source))._checked()

    def _paths(self) -> list[str]:
        settings = self._settings()
        given = json.loads(settings.get("paths", "[]")) or [settings.get("path")]
        if None in given:
            raise UsageError("load() needs the path of a file or a folder")
        paths = []
        for path in (path.removeprefix("file://") for path in given):
            if "://" in path:
                raise UsageError(f"{path}: qiku reads only files that every executor has mounted")
            paths += [path] if os.path.exists(path) else sorted(glob.glob(path)) or [path]
        return paths

    def schema(self) -> str:
        return _schema(self._table())

    def reader(self, schema: StructType) -> DataSourceReader:
        size = self._settings().get("partition_size", "128MB")
        return _Reader(self._table(), existing(self._paths()), size)


@dataclass
class _Reader(DataSourceReader):
    table: Table
    paths: tuple[Path, ...]
    partition_size: str

    def partitions(self) -> Sequence[InputPartition]:
        groups = _native.divide(self.paths, self.partition_size) or [[]]
        return [_Part(number, tuple(pieces)) for number, pieces in enumerate(groups)]

    def read(self, partition: InputPartition) -> Iterator[pyarrow.RecordBatch]:
        assert isinstance(partition, _Part)
        return _read(self.table, partition)
