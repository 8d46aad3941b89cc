"""A workload folder and its data files."""

import gzip
import shutil
from dataclasses import dataclass
from pathlib import Path

from benchmark.process import BenchError
from benchmark.tasks import Task, tasks_of
from benchmark.translation import table_names

_SUFFIXES = (".tbl", ".csv", ".tbl.gz", ".csv.gz")


@dataclass(frozen=True)
class DataFile:
    table: str
    path: Path

    @property
    def delimiter(self) -> str:
        return "|" if self.path.suffix == ".tbl" else ","

    @property
    def has_header(self) -> bool:
        return self.path.suffix == ".csv"


@dataclass(frozen=True)
class Workload:
    folder: Path
    schema: str
    statistics: str | None
    generator: str | None  # data.sql, which fills the tables from SERIES.
    tasks: list[Task]

    @property
    def tables(self) -> list[str]:
        return table_names(self.schema)


def read_workload(folder: Path) -> Workload:
    def text_of(path: Path) -> str | None:
        return path.read_text("utf-8-sig") if path.is_file() else None

    schema = text_of(folder / "schema.sql")
    files = sorted(folder.glob("queries/*.sql"))
    tasks = [task for path in files for task in tasks_of(path.stem, text_of(path) or "")]
    if schema is None or not tasks:
        raise BenchError(f"{folder} is no workload: it needs schema.sql and queries/*.sql.")
    statistics, generator = text_of(folder / "statistics.sql"), text_of(folder / "data.sql")
    return Workload(folder, schema, statistics, generator, tasks)


def only_data_folder(workload: Workload) -> Path:
    folders = [
        folder
        for folder in sorted(workload.folder.iterdir())
        if all(_find_file(folder, table) for table in workload.tables)
    ]
    if len(folders) != 1:
        raise BenchError(
            f"{len(folders)} folders in {workload.folder} have a file for every table. "
            "Name one with --data."
        )
    return folders[0]


def plain_data_files(workload: Workload, folder: Path, scratch: Path) -> list[DataFile]:
    """Compressed files are unpacked first, so that neither engine's load time includes that."""
    files = []
    for table in workload.tables:
        path = _find_file(folder, table)
        if path is None:
            raise BenchError(f"{folder} has no file for {table}: {', '.join(_SUFFIXES)}.")
        if path.suffix == ".gz":
            with gzip.open(path) as packed, (scratch / path.stem).open("wb") as plain:
                shutil.copyfileobj(packed, plain)
            path = scratch / path.stem
        files.append(DataFile(table, path.resolve()))
    return files


def _find_file(folder: Path, table: str) -> Path | None:
    paths = (folder / f"{name}{suffix}" for name in (table, table.lower()) for suffix in _SUFFIXES)
    return next((path for path in paths if path.is_file()), None)
