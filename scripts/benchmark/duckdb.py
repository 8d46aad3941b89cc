"""DuckDB's side of a comparison."""

import json
import shutil
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from benchmark.answers import Row
from benchmark.process import BenchError, output_of
from benchmark.tasks import Task
from benchmark.translation import translate_query, translate_schema
from benchmark.workload import DataFile

# Teradata's rules, where DuckDB has them at no cost.
_SETTINGS = """
SET integer_division = true;
SET default_null_order = 'nulls_first_on_asc_last_on_desc';
"""
_EMPTY_BRACKETS = 21
# For each of ampsim's formats, the program's nearest mode and the lines of its heading.
_MODES = {"table": ("column", 2), "csv": ("csv", 1), "jsonl": ("jsonlines", 0)}


def find_duckdb(build_folder: Path) -> Path:
    if on_path := shutil.which("duckdb"):
        return Path(on_path)
    prefix = build_folder / "duckdb"
    program = prefix / "bin" / "duckdb"
    if not program.exists():
        if not shutil.which("micromamba"):
            raise BenchError(
                "Put duckdb on the PATH, name it with --duckdb, or install micromamba."
            )
        print(f"Installing duckdb-cli into {prefix}", file=sys.stderr)
        output_of(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "duckdb-cli"])
    return program


@dataclass(frozen=True)
class Duckdb:
    program: Path
    database: Path
    threads: int

    def version(self) -> str:
        return output_of([self.program, "--version"]).split()[0]

    def create(self, schema: str) -> None:
        self._rows(translate_schema(schema))

    def load(self, file: DataFile) -> float:
        layout = f"DELIMITER '{file.delimiter}', HEADER {file.has_header}, ALLOW_QUOTED_NULLS false"
        copy = f"COPY {file.table} FROM {_quoted(file.path)} ({layout});"
        return self._times([f"{copy} CHECKPOINT;"])[0]

    def stored_bytes(self) -> int:
        return self.database.stat().st_size

    def measure(self, tasks: Sequence[Task], repeats: int) -> list[tuple[list[Row], list[float]]]:
        """For each task, the rows of a run that warms the caches, and the repeats' times."""
        requests: list[str] = []
        places = []
        for task in tasks:
            answer = self.database.with_name(f"{task.name}.jsonl")
            sql = task.duckdb or translate_query(task.sql)
            # A change starts from a table that is wholly in the file, and an empty log.
            before = translate_query(task.before) + ("CHECKPOINT;" if task.after else "")
            after = translate_query(task.after)
            checked = [sql, translate_query(task.check)] if task.check else ["", sql]
            requests += [before, checked[0], _printed(checked[1], "jsonlines", answer), after]
            places.append((answer, range(len(requests) + 1, len(requests) + 3 * repeats, 3)))
            requests += [before, sql, after] * repeats
        times = self._times(requests)
        measured = []
        for answer, timed in places:
            measured.append((_parse_rows(answer.read_text("utf-8")), [times[at] for at in timed]))
            answer.unlink()
        return measured

    def measure_output(self, task: Task, repeats: int, file: Path) -> tuple[int, list[float]]:
        """The rows written, and the times of COPY for an export, or else of printing the query."""
        if task.output in _MODES:
            mode, headings = _MODES[task.output]
            request = _printed(translate_query(task.sql), mode, file)
        else:
            request, headings = f"COPY {task.sql} TO {_quoted(file)} (FORMAT csv);", 1
        times = self._times([request] * (1 + repeats))
        return file.read_bytes().count(b"\n") - headings, times[1:]

    def _times(self, requests: Sequence[str]) -> list[float]:
        """The program's timer has millisecond steps, so each request runs between two readings of
        DuckDB's microsecond clock. What two readings cost with nothing between is taken off."""
        brackets = [""] * _EMPTY_BRACKETS + list(requests)
        clock = "SET VARIABLE t{} = epoch_us(current_timestamp);"
        script = [".mode trash", clock.format(0)]
        for number, request in enumerate(brackets, 1):
            script += [request, clock.format(number)]
        gaps = (f"getvariable('t{at + 1}') - getvariable('t{at}')" for at in range(len(brackets)))
        script += [".mode jsonlines", f"SELECT {', '.join(gaps)};"]
        micros = [int(cell or 0) for cell in self._rows("\n".join(script))[0]]
        overhead = statistics.median(micros[:_EMPTY_BRACKETS])
        return [max(gap - overhead, 1) / 1e6 for gap in micros[_EMPTY_BRACKETS:]]

    def _rows(self, script: str) -> list[Row]:
        output = output_of(
            [self.program, "-no-init", "-bail", "-jsonlines", self.database],
            f"SET threads = {self.threads};{_SETTINGS}{script}\n",
        )
        return _parse_rows(output)


def _quoted(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


def _printed(query: str, mode: str, file: Path) -> str:
    return f".mode {mode}\n.once {_quoted(file)}\n{query}\n.mode trash"


def _parse_rows(output: str) -> list[Row]:
    # As pairs, because two columns may have one name. For no rows, DuckDB prints a lone brace.
    objects = (
        json.loads(line, parse_float=Decimal, object_pairs_hook=list)
        for line in output.split("\n")
        if line not in ("", "{")
    )
    return [[cell for _, cell in pairs] for pairs in objects]
