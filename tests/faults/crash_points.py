"""Interrupts jobs at each change that they make to the disk, and looks at what is left.

One traced run gives the disk after a kill and after a power cut at every point. Further runs fail
one call each, fill the disk from there on, or kill one rank there.
"""

import argparse
import os
import random
import socket
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from disk_model import (
    Change,
    Contents,
    Disk,
    everything,
    nothing,
    read_contents,
    read_trace,
    write_contents,
)
from program import Program, expect_no_stray_file, statements_in
from scenarios import Scenario, all_scenarios

CAUSES = {"error": "Input/output error", "full": "No space left on device"}
SEVERE_STATUS = 12
FURTHER_WRITE = "CREATE TABLE afterwards AS (SELECT i FROM SERIES(1, 9) AS s) WITH DATA"


@dataclass(frozen=True)
class Trial:
    kind: str
    point: str
    run: Callable[[], None]


@contextmanager
def disk_with(contents: Contents) -> Iterator[Path]:
    """Gives the path of the database on it."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "disk"
        folder.mkdir()
        write_contents(folder, contents)
        yield folder / "db"


def is_in_log(change: Change) -> bool:
    return change.path.name.startswith("querylog")


def is_turning_point(changes: list[Change], index: int) -> bool:
    """False inside a run of writes to one file, and for all writes to the query log."""
    change = changes[index]
    follows_write = index > 0 and changes[index - 1].kind == "write"
    continues = follows_write and changes[index - 1].path == change.path
    return change.kind != "write" or not (continues or is_in_log(change))


class Experiment:
    def __init__(self, program: Program, scenario: Scenario, ranks: int, thorough: bool) -> None:
        self.program, self.scenario, self.ranks, self.thorough = program, scenario, ranks, thorough
        self.start = self.set_up()
        with disk_with(self.start) as database:
            self.before = program.answers(scenario.probes, database)
        with disk_with(self.start) as database:
            status, messages, self.trace = self.run_job(database, {})
            assert status == 0, messages
            self.traced_folder = database.parent
            replayed = self.replay(self.traced_folder, self.trace).after_crash(everything)
            assert replayed == read_contents(database.parent), "a change escaped the trace"
            self.after = program.answers(scenario.probes, database)
        assert all(old != new for old, new in zip(self.before, self.after, strict=True))

    def set_up(self) -> Contents:
        with disk_with({}) as database:
            if self.scenario.copied_from:
                database.mkdir()
                write_contents(database, read_contents(self.scenario.copied_from))
            if self.scenario.setup:
                job = self.program.run(self.scenario.setup, database)
                assert job.returncode == 0, job.stderr
            return read_contents(database.parent)

    def run_job(self, database: Path, fault: dict[str, object]) -> tuple[int, str, list[Change]]:
        trace = database.parent.parent / "trace"
        trace.touch()
        settings = {
            "LD_PRELOAD": self.program.build / "libfaulty_disk.so",
            "DISK_FOLDER": database.parent,
            "DISK_TRACE": trace,
            **fault,
        }
        prefix = ["env", *(f"{name}={value}" for name, value in settings.items())]
        job = self.program.run(self.scenario.job, database, self.ranks, prefix)
        return job.returncode, job.stderr, read_trace(trace)

    def replay(self, folder: Path, trace: list[Change]) -> Disk:
        disk = Disk(folder, self.start)
        for change in trace:
            disk.apply(change)
        return disk

    def verify(self, contents: Contents, printed: bytes) -> None:
        """The next start shows each acknowledged statement, none in part, and no stray file."""
        with disk_with(contents) as database:
            if self.thorough:
                self.expect_clean_check(database, contents)
            *answers, write = self.program.answers([*self.scenario.probes, FURTHER_WRITE], database)
            assert write == [], f"a further write gave {write}"
            expect_no_stray_file(database)
        reported = statements_in(printed.decode())
        for place, answer in enumerate(answers):
            allowed = [self.before[place]]
            if place < len(reported) and reported[place]["error_code"] == 0:
                allowed = [self.after[place]]
            elif place == len(reported) or (
                place < len(reported) and "The next start will show" in reported[place]["error"]
            ):
                allowed.append(self.after[place])
            assert answer in allowed, f"after statement {place + 1}: {answer}"

    def expect_clean_check(self, database: Path, contents: Contents) -> None:
        check = self.program.run(["check"], database)
        assert read_contents(database.parent) == contents, "check changed a file"
        if "There is no database" in check.stderr:
            assert not self.start
            return
        # The query log is never synced, so a power cut may damage it.
        rows = statements_in(check.stdout)[0]["rows"]
        assert all(path.endswith("querylog.sqlite") for _, path, _ in rows), rows

    def crashes(self) -> Iterator[Trial]:
        disk = Disk(self.traced_folder, self.start)
        chance = random.Random(self.scenario.name)
        seen = set()
        for index, change in enumerate(self.trace):
            disk.apply(change)
            is_last = index + 1 == len(self.trace)
            if not (self.thorough or is_last or is_turning_point(self.trace, index + 1)):
                continue
            for kind, survives in [
                ("kill", everything),
                ("power cut", nothing),
                ("power cut that keeps a part", lambda: chance.random() < 0.5),
            ]:
                contents = disk.after_crash(survives)
                state = (frozenset(contents.items()), disk.printed)
                if state not in seen:
                    seen.add(state)
                    point = f"after change {index}, {change.kind} {change.path.name}"
                    yield Trial(kind, point, partial(self.verify, contents, disk.printed))

    def faults(self) -> Iterator[Trial]:
        for rank in range(self.ranks):
            own = [
                change for change in self.trace if change.rank == rank and change.kind != "print"
            ]
            for index, change in enumerate(own):
                if not (self.thorough or is_turning_point(own, index)):
                    continue
                point = f"at change {index} of rank {rank}, {change.kind} {change.path.name}"
                for fault in ["error", "full", *(["kill"] if self.ranks > 1 else [])]:
                    run = partial(self.run_with_fault, fault, rank, index)
                    yield Trial(f"{fault} injected", point, run)

    def run_with_fault(self, fault: str, rank: int, index: int) -> None:
        with disk_with(self.start) as database:
            status, messages, trace = self.run_job(
                database, {"DISK_FAULT": fault, "DISK_FAULT_RANK": rank, "DISK_FAULT_AT": index}
            )
            contents = read_contents(database.parent)
            disk = self.replay(database.parent, trace)
        if fault in CAUSES and status != 0:
            assert status == SEVERE_STATUS, f"exit status {status}: {messages}"
            failure = next(line for line in messages.splitlines() if "Failure" in line)
            assert CAUSES[fault] in failure and socket.gethostname() in failure, messages
        self.verify(contents, disk.printed)
        if self.thorough:
            self.verify(disk.after_crash(nothing), disk.printed)


def problem_in(trial: Trial) -> str | None:
    try:
        trial.run()
    except AssertionError as error:
        return f"{trial.kind} {trial.point}: {error}"
    return None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("scenarios", nargs="*", help="default: all")
    parser.add_argument("--ranks", type=int, default=1)
    parser.add_argument("--one-in", type=int, default=1, help="runs only a sample of the trials")
    parser.add_argument(
        "--thorough", action="store_true", help="every single write, and `ampsim check` each time"
    )
    return parser.parse_intermixed_args()


def main() -> int:
    arguments = parse_arguments()
    program = Program(arguments.build.resolve())
    failures = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        for scenario in all_scenarios(Path(scratch)):
            if arguments.scenarios and scenario.name not in arguments.scenarios:
                continue
            experiment = Experiment(program, scenario, arguments.ranks, arguments.thorough)
            trials = [*experiment.crashes(), *experiment.faults()]
            trials = random.Random(0).sample(trials, len(trials) // arguments.one_in)
            problems = [problem for problem in pool.map(problem_in, trials) if problem]
            counts = sorted(Counter(trial.kind for trial in trials).items())
            print(f"{scenario.name}: {len(problems)} wrong of {dict(counts)}", flush=True)
            for problem in problems[:5]:
                print(f"  {problem}")
            failures += len(problems)
    return 1 if failures else 0


if __name__ == "__main__":
    raise SystemExit(main())
