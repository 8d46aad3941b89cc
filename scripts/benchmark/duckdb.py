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
from benchmark.translation import translate_query, translate_schema
from benchmark.workload import DataFile

# Teradata's rules, where DuckDB has them at no cost.
_SETTINGS = """
SET integer_division = true;
SET default_null_order = 'nulls_first_on_asc_last_on_desc';
"""
_EMPTY_BRACKETS = 21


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
        path = str(file.path).replace("'", "''")
        layout = f"DELIMITER '{file.delimiter}', HEADER {file.has_header}, ALLOW_QUOTED_NULLS false"
        return self._times([f"COPY {file.table} FROM '{path}' ({layout}); CHECKPOINT;"])[0]

    def stored_bytes(self) -> int:
        return self.database.stat().st_size

    def measure(self, queries: Sequence[str], repeats: int) -> list[tuple[list[Row], list[float]]]:
        """For each query, the rows of a run that warms the caches, and the repeats' times."""
        requests, answers = [], []
        for number, query in enumerate(map(translate_query, queries)):
            answers.append(self.database.with_name(f"answer{number}.jsonl"))
            keep = f".mode jsonlines\n.once '{answers[-1]}'\n{query}\n.mode trash"
            requests += [keep, *[query] * repeats]
        times, runs = self._times(requests), 1 + repeats
        measured = [
            (_parse_rows(answer.read_text("utf-8")), times[at * runs + 1 : (at + 1) * runs])
            for at, answer in enumerate(answers)
        ]
        for answer in answers:
            answer.unlink()
        return measured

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


def _parse_rows(output: str) -> list[Row]:
    # As pairs, because two columns may have one name.
    objects = (
        json.loads(line, parse_float=Decimal, object_pairs_hook=list)
        for line in output.split("\n")
        if line
    )
    return [[cell for _, cell in pairs] for pairs in objects]
