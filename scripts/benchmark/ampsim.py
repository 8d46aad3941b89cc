"""ampsim's side of a comparison. Its times are the elapsed_s that it reports."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmark.answers import Result, parse_result, parse_seconds
from benchmark.process import BenchError, output_of, run, seconds_of
from benchmark.sql_text import render, statements
from benchmark.tasks import Task
from benchmark.workload import DataFile


def launcher(ranks: int) -> list[str]:
    """The ranks stay on the cores that they inherit, as DuckDB's threads do."""
    options = ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
    return ["mpirun", *options, "-np", str(ranks)]


@dataclass(frozen=True)
class Ampsim:
    program: Path
    database: Path
    ranks: int
    options: list[str]

    def execute(self, script: str) -> list[Result]:
        return list(map(parse_result, self._run_script(script)))

    def load(self, file: DataFile) -> float:
        layout = ["--delimiter", file.delimiter] + ([] if file.has_header else ["--no-header"])
        lines = self._lines("load", file.table, str(file.path), "--verbatim", *layout)
        return parse_seconds(lines[0])

    def export(self, file: DataFile) -> None:
        output_of(self._command("export", file.table, str(file.path), "--verbatim"))

    def stored_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.database.rglob("*") if path.is_file())

    def measure(self, tasks: Sequence[Task], repeats: int) -> list[tuple[Result, list[float]]]:
        """For each task, the answer of a run that warms the caches, and the repeats' times."""
        script: list[str] = []
        places = []
        for task in tasks:
            timed, checked = [], []
            for _ in range(1 + repeats):
                script += _requests(task.before)
                timed.append(len(script))
                script += _requests(task.sql) + _requests(task.check)
                checked.append(len(script) - 1)
                script += _requests(task.after)
            places.append((checked[0], timed[1:]))
        lines = self._run_script("".join(script))
        return [
            (parse_result(lines[answer]), [parse_seconds(lines[at]) for at in timed])
            for answer, timed in places
        ]

    def measure_output(self, task: Task, repeats: int, file: Path) -> tuple[int, list[float]]:
        """The rows written, and the times of whole jobs less that of one that does nothing."""
        log = file.with_suffix(".log")
        if task.output == "export":
            command, output = self._command("export", task.sql, str(file)), log
        else:
            command, output = self._command("run", "-c", task.sql, f"--format={task.output}"), file
        idle = median(seconds_of(self._command("run", "-c", "SELECT 1"), log) for _ in range(5))
        times = [seconds_of(command, output) - idle for _ in range(1 + repeats)]
        if task.output == "jsonl":
            return len(json.loads(file.read_bytes())["rows"]), times[1:]
        lines_without_rows = 5 if task.output == "table" else 1
        return file.read_bytes().count(b"\n") - lines_without_rows, times[1:]

    def _command(self, *arguments: str) -> list[str]:
        return [
            *(launcher(self.ranks) if self.ranks > 1 else []),
            *(str(self.program), *arguments, "--db", str(self.database), *self.options),
        ]

    def _run_script(self, script: str) -> list[str]:
        path = self.database.with_suffix(".sql")
        path.write_text(script, "utf-8")
        return self._lines("run", str(path))

    def _lines(self, *arguments: str) -> list[str]:
        """One for each statement, all of which succeeded."""
        warning_status = 4
        done = run(self._command(*arguments, "--format", "jsonl"))
        if done.status not in (0, warning_status) or not done.output:
            raise BenchError(f"ampsim ended with status {done.status}: {done.errors}")
        return done.output.removesuffix("\n").split("\n")


def _requests(script: str) -> list[str]:
    return [f"{render(statement)};\n" for statement in statements(script)]
