"""ampsim's side of a comparison. Its times are the elapsed_s that it reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmark.answers import Result, parse_result
from benchmark.process import BenchError, output_of, run
from benchmark.workload import DataFile


@dataclass(frozen=True)
class Ampsim:
    program: Path
    database: Path
    ranks: int
    options: list[str]

    def execute(self, script: str) -> list[Result]:
        path = self.database.with_suffix(".sql")
        path.write_text(script, "utf-8")
        return self._results("run", str(path))

    def load(self, file: DataFile) -> float:
        layout = ["--delimiter", file.delimiter] + ([] if file.has_header else ["--no-header"])
        return self._results("load", file.table, str(file.path), "--verbatim", *layout)[0].seconds

    def export(self, file: DataFile) -> None:
        output_of(self._command("export", file.table, str(file.path), "--verbatim"))

    def stored_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.database.rglob("*") if path.is_file())

    def measure(self, queries: Sequence[str], repeats: int) -> list[tuple[Result, list[float]]]:
        """For each query, the result of a run that warms the caches, and the repeats' times."""
        runs = 1 + repeats
        requests = (query.strip().removesuffix(";") + "\n;\n" for query in queries)
        results = self.execute("".join(request * runs for request in requests))
        if len(results) != runs * len(queries):
            raise BenchError("A query file must hold one statement.")
        return [
            (results[at], [result.seconds for result in results[at + 1 : at + runs]])
            for at in range(0, len(results), runs)
        ]

    def _command(self, *arguments: str) -> list[str]:
        # The ranks stay on the cores that they inherit, as DuckDB's threads do.
        launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
        return [
            *([*launcher, "-np", str(self.ranks)] if self.ranks > 1 else []),
            *(str(self.program), *arguments, "--db", str(self.database), *self.options),
        ]

    def _results(self, *arguments: str) -> list[Result]:
        warning_status = 4
        done = run(self._command(*arguments, "--format", "jsonl"))
        results = [parse_result(line) for line in done.output.split("\n") if line]
        if done.status not in (0, warning_status) or not results:
            raise BenchError(f"ampsim ended with status {done.status}: {done.errors}")
        return results
