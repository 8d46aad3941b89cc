"""ampsim's side of a comparison. Its times are the elapsed_s that it reports."""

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

    def measure(self, query: str, repeats: int) -> tuple[Result, list[float]]:
        """The result of a first run that warms the caches, and the times of the repeats."""
        request = query.strip().removesuffix(";") + "\n;\n"
        first, *others = self.execute(request * (1 + repeats))
        if len(others) != repeats:
            raise BenchError("A query file must hold one statement.")
        return first, [result.seconds for result in others]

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
