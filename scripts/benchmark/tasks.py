"""The things that a workload times, as its query files describe them."""

import re
from dataclasses import dataclass, replace

from benchmark.process import BenchError

OUTPUTS = ("table", "csv", "jsonl", "export")
_HEADING = re.compile(r"^-- \[(\w+)\] *(\w*)$", re.MULTILINE)


@dataclass(frozen=True)
class Task:
    name: str
    sql: str  # One statement, or for an export the table's name.
    output: str | None = None  # One of OUTPUTS, if printing is what is timed.
    duckdb: str = ""  # The statement, where DuckDB spells it otherwise.
    before: str = ""  # These two run around each repeat, untimed.
    after: str = ""
    check: str = ""  # A query whose answer stands for the statement's outcome.


def tasks_of(stem: str, text: str) -> list[Task]:
    """A file without headings is one query. Parts above the first task belong to all its tasks."""
    pieces = _HEADING.split(text)[1:]
    if not pieces:
        return [Task(stem, text)]
    tasks = [Task(stem, "")]
    for kind, name, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if kind in ("measure", *OUTPUTS):
            output = kind if kind in OUTPUTS else None
            tasks.append(replace(tasks[0], name=f"{stem}.{name}", sql=body.strip(), output=output))
        elif kind in ("duckdb", "before", "after", "check"):
            tasks[-1] = replace(tasks[-1], **{kind: body.strip()})
        else:
            raise BenchError(f"{stem}.sql has a heading of the unknown kind [{kind}].")
    return tasks[1:]
