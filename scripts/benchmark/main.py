"""Runs a workload on ampsim and on DuckDB, on the same cores, and compares answers and times."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean, median

from benchmark.ampsim import Ampsim
from benchmark.answers import find_difference
from benchmark.duckdb import Duckdb, find_duckdb
from benchmark.process import BenchError
from benchmark.tasks import Task
from benchmark.workload import DataFile, Workload, only_data_folder, plain_data_files, read_workload

BUILD_FOLDER = Path(__file__).resolve().parents[2] / "build"
_TASKS_PER_JOB = 12


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("workload", type=Path, help="a folder with schema.sql and queries/")
    add("--data", type=Path, help="the folder of TABLE.tbl or TABLE.csv files, plain or .gz")
    add("--scale", type=positive, default=10, help="${scale} in the workload's data.sql (10)")
    add("--cores", type=positive, default=2, help="ranks for ampsim, threads for DuckDB (2)")
    add("--repeats", type=positive, default=5, help="timed runs of each query (5)")
    add("--only", nargs="+", metavar="QUERY", help="run just these queries or files")
    add("--profile", default="classic", help="ampsim's optimizer profile (classic)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="an ampsim setting")
    add("--keep", type=Path, metavar="DIR", help="keep both databases here; reuse those found")
    add("--ampsim", type=Path, default=BUILD_FOLDER / "ampsim", help="the program to measure")
    add("--duckdb", type=Path, help="DuckDB's command-line program")
    return parser.parse_args()


def pin_to_cores(count: int) -> list[int]:
    """Both engines inherit this process's cores."""
    cores = sorted(os.sched_getaffinity(0))[:count]
    if len(cores) < count:
        raise BenchError(f"Only {len(cores)} cores are available. Pass --cores {len(cores)}.")
    os.sched_setaffinity(0, cores)
    return cores


def generate_data(workload: Workload, ampsim: Ampsim, scale: int, scratch: Path) -> list[DataFile]:
    """In a database of its own, so that both engines then load the same files."""
    options = [*ampsim.options, "--var", f"scale={scale}"]
    maker = replace(ampsim, database=scratch / "generated", options=options)
    maker.execute(f"{workload.schema}\n{workload.generator}")
    files = [DataFile(table, scratch / f"{table}.csv") for table in workload.tables]
    for file in files:
        maker.export(file)
    return files


def print_line(name: str, *cells: str) -> None:
    print(f"{name:<32}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def print_figures(name: str, ours: float | None, theirs: float | None, unit: float) -> None:
    figures = [ours and ours / unit, theirs and theirs / unit, ours and theirs and ours / theirs]
    print_line(name, *("-" if figure is None else f"{figure:.2f}" for figure in figures))


def print_times(name: str, ours: float | None, theirs: float | None) -> None:
    print_figures(name, ours, theirs, 1e-3)


def load_ampsim(workload: Workload, files: list[DataFile], ampsim: Ampsim) -> float:
    ampsim.execute(workload.schema)
    seconds = sum(map(ampsim.load, files))
    if workload.statistics:
        collecting = sum(result.seconds for result in ampsim.execute(workload.statistics))
        print_times("statistics", collecting, None)
    return seconds


def load_peer(workload: Workload, files: list[DataFile], peer: Duckdb) -> float:
    peer.create(workload.schema)
    return sum(map(peer.load, files))


def compare_loads(
    workload: Workload, files: list[DataFile], ampsim: Ampsim, peer: Duckdb, scratch: Path
) -> None:
    """Makes the databases that are missing. Each gets its name only once it is whole."""
    ours = theirs = None
    if not ampsim.database.exists():
        ours = load_ampsim(workload, files, replace(ampsim, database=scratch / "loading"))
        (scratch / "loading").rename(ampsim.database)
    if not peer.database.exists():
        theirs = load_peer(workload, files, replace(peer, database=scratch / "loading.duckdb"))
        (scratch / "loading.duckdb").rename(peer.database)
    print_times("load", ours, theirs)


def measure(
    tasks: list[Task], repeats: int, ampsim: Ampsim, peer: Duckdb, scratch: Path
) -> Iterator[tuple[Task, str | None, float, float]]:
    """Each task, how the two outcomes differ, and the two median times."""
    queries = [task for task in tasks if not task.output]
    # A few at a time: starting a program costs little then, and both engines meet the same noise.
    for first in range(0, len(queries), _TASKS_PER_JOB):
        part = queries[first : first + _TASKS_PER_JOB]
        sides = zip(part, ampsim.measure(part, repeats), peer.measure(part, repeats), strict=True)
        for task, (result, ours), (expected, theirs) in sides:
            difference = find_difference(task.check or task.sql, result, expected)
            yield task, difference, median(ours), median(theirs)
    for task in tasks:
        if task.output:
            rows, ours = ampsim.measure_output(task, repeats, scratch / "output")
            wanted, theirs = peer.measure_output(task, repeats, scratch / "output")
            difference = None if rows == wanted else f"{rows} rows where {wanted} were expected"
            yield task, difference, median(ours), median(theirs)


def compare_tasks(
    tasks: list[Task], repeats: int, ampsim: Ampsim, peer: Duckdb, scratch: Path
) -> bool:
    """True if every answer agrees. Only then is there a mean."""
    ratios = []
    for task, difference, ours, theirs in measure(tasks, repeats, ampsim, peer, scratch):
        if difference:
            print_line(task.name, f"The answers differ: {difference}.")
        else:
            print_times(task.name, ours, theirs)
            ratios.append(ours / theirs)
    if len(ratios) < len(tasks):
        print(f"{len(tasks) - len(ratios)} of {len(tasks)} answers differ.")
        return False
    print_line("geometric mean", "", "", f"{geometric_mean(ratios):.2f}")
    print(f"All {len(tasks)} answers agree.")
    return True


def chosen_tasks(tasks: list[Task], names: list[str] | None) -> list[Task]:
    """A file's name stands for all its tasks."""
    chosen = [] if names else tasks
    for name in names or []:
        named = [task for task in tasks if name in (task.name, task.name.partition(".")[0])]
        if not named:
            raise BenchError(f"The workload has no query {name}.")
        chosen += named
    return chosen


def compare(arguments: argparse.Namespace, scratch: Path) -> bool:
    workload = read_workload(arguments.workload)
    tasks = chosen_tasks(workload.tasks, arguments.only)
    if not arguments.ampsim.is_file():
        raise BenchError(f"{arguments.ampsim} is missing. Run scripts/build first.")
    cores = pin_to_cores(arguments.cores)

    options = ["--profile", arguments.profile, *(f"--set={pair}" for pair in arguments.set)]
    home = arguments.keep or scratch
    ampsim = Ampsim(arguments.ampsim.resolve(), home / "ampsim", len(cores), options)
    program = arguments.duckdb or find_duckdb(ampsim.program.parent)
    peer = Duckdb(program, home / "peer.duckdb", len(cores))
    print(f"ampsim ({arguments.profile}) against DuckDB {peer.version()} on cores {cores}")

    print_line("", "ampsim ms", "DuckDB ms", "ratio")
    if not (ampsim.database.exists() and peer.database.exists()):
        if workload.generator and not arguments.data:
            files = generate_data(workload, ampsim, arguments.scale, scratch)
        else:
            folder = arguments.data or only_data_folder(workload)
            files = plain_data_files(workload, folder, scratch)
        compare_loads(workload, files, ampsim, peer, scratch)
    print_figures("stored size (MB)", ampsim.stored_bytes(), peer.stored_bytes(), 1e6)
    return compare_tasks(tasks, arguments.repeats, ampsim, peer, scratch)


def main() -> int:
    arguments = parse_arguments()
    try:
        if arguments.keep:
            arguments.keep.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="ampsim-bench-", dir=arguments.keep) as scratch:
            return 0 if compare(arguments, Path(scratch)) else 1
    except (BenchError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
