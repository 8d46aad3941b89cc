"""Runs ampsim on a database, and looks at what a job has left there."""

import json
import sqlite3
import subprocess
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ON_RANKS = Path(__file__).resolve().parent.parent / "on-ranks"
# A job that takes longer counts as hanging.
TIME_LIMIT_SECONDS = 400
FILES_PER_WRITE = 1 << 20

Statement = dict[str, Any]


def statements_in(output: str) -> list[Statement]:
    """Of --format jsonl. A line that a kill cut short acknowledges nothing."""
    return [json.loads(line) for line in output.split("\n")[:-1]]


def answer_of(statement: Statement) -> object:
    return statement["error_code"] or statement["rows"]


@dataclass(frozen=True)
class Program:
    build: Path

    def command(self, arguments: Sequence[str], database: Path) -> list[str]:
        return [str(self.build / "ampsim"), *arguments, "--db", str(database), "--format", "jsonl"]

    def run(
        self, arguments: Sequence[str], database: Path, ranks: int = 1, prefix: Sequence[str] = ()
    ) -> subprocess.CompletedProcess[str]:
        launcher = [str(ON_RANKS), str(ranks)] if ranks > 1 else []
        return subprocess.run(
            [*launcher, *prefix, *self.command(arguments, database)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )

    def answers(self, requests: Sequence[str], database: Path) -> list[object]:
        """Each request's rows, or its error code."""
        job = self.run(running(requests), database)
        statements = statements_in(job.stdout)
        assert job.returncode in (0, 8) and len(statements) == len(requests), job.stderr
        return [answer_of(statement) for statement in statements]


def running(requests: Sequence[str]) -> list[str]:
    return ["run", "-c", "".join(f"{request};\n" for request in requests)]


def expected_paths(database: Path) -> set[str]:
    """What the catalog says there is, by docs/catalog.md."""
    address = f"{(database / 'catalog.sqlite').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as catalog:
        catalog.row_factory = sqlite3.Row
        properties = dict(catalog.execute("SELECT * FROM properties").fetchone())
        segments = [dict(row) for row in catalog.execute("SELECT * FROM segments")]
    suffix = f"-map{properties['map_number']}" if properties.get("map_number") else ""
    folders = [f"amps/{amp:04}{suffix}" for amp in range(properties["amp_count"])]
    paths = {"catalog.sqlite", "querylog.sqlite", "amps", *folders}
    paths.update(f"{folder}/identity" for folder in folders)
    for segment in segments:
        for column, file_id in segment.items():
            if column.endswith("_id") and file_id:
                write, sequence = divmod(file_id, FILES_PER_WRITE)
                paths.add(f"{folders[segment['amp']]}/{write:08}-{sequence}.h5")
    return paths


def expect_no_stray_file(database: Path) -> None:
    found = {str(path.relative_to(database)) for path in database.rglob("*")}
    expected = expected_paths(database)
    assert found == expected, f"stray: {found - expected}, missing: {expected - found}"
