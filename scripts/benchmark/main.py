"""Runs a workload on ampsim and on DuckDB, on the same cores, and compares answers and times."""

import argparse
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean, median

from benchmark.ampsim import Ampsim
from benchmark.answers import find_difference
from benchmark.duckdb import Duckdb, find_duckdb
from benchmark.process import BenchError
from benchmark.workload import DataFile, Workload, only_data_folder, plain_data_files, read_workload

_BUILD_FOLDER = Path(__file__).resolve().parents[2] / "build"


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
    add("--only", nargs="+", metavar="QUERY", help="run just these queries")
    add("--profile", default="classic", help="ampsim's optimizer profile (classic)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="an ampsim setting")
    add("--ampsim", type=Path, default=_BUILD_FOLDER / "ampsim", help="the program to measure")
    add("--duckdb", type=Path, help="DuckDB's command-line program")
    return parser.parse_args()


def pin_to_cores(count: int) -> list[int]:
    """Both engines inherit this process's cores."""
    cores = sorted(os.sched_getaffinity(0))[:count]
    if len(cores) < count:
        raise BenchError(f"Only {len(cores)} cores are available. Pass --cores {len(cores)}.")
    os.sched_setaffinity(0, cores)
    return cores


def generate_data(workload: Workload, ampsim: Ampsim, scale: int) -> list[DataFile]:
    """In a database of its own, so that both engines then load the same files."""
    scratch = ampsim.database.parent
    options = [*ampsim.options, "--var", f"scale={scale}"]
    maker = replace(ampsim, database=scratch / "generated", options=options)
    maker.execute(f"{workload.schema}\n{workload.generator}")
    files = [DataFile(table, scratch / f"{table}.csv") for table in workload.tables]
    for file in files:
        maker.export(file)
    return files


def print_line(name: str, *cells: str) -> None:
    print(f"{name:<24}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def print_times(name: str, ours: float, theirs: float) -> None:
    print_line(name, f"{ours * 1e3:.2f}", f"{theirs * 1e3:.2f}", f"{ours / theirs:.2f}")


def compare_loads(workload: Workload, files: list[DataFile], ampsim: Ampsim, peer: Duckdb) -> None:
    ampsim.execute(workload.schema)
    peer.create(workload.schema)
    print_times("load", sum(map(ampsim.load, files)), sum(map(peer.load, files)))
    if workload.statistics:
        seconds = sum(result.seconds for result in ampsim.execute(workload.statistics))
        print_line("statistics", f"{seconds * 1e3:.2f}", "-", "-")


def compare_queries(queries: dict[str, str], repeats: int, ampsim: Ampsim, peer: Duckdb) -> bool:
    """True if every answer agrees. Only then is there a mean."""
    ratios = []
    for name, sql in queries.items():
        try:
            result, ours = ampsim.measure(sql, repeats)
            expected, theirs = peer.measure(sql, repeats)
            if difference := find_difference(sql, result, expected):
                raise BenchError(f"The answers differ: {difference}.")
        except BenchError as error:
            print_line(name, str(error))
            continue
        print_times(name, median(ours), median(theirs))
        ratios.append(median(ours) / median(theirs))
    if len(ratios) < len(queries):
        print(f"{len(queries) - len(ratios)} of {len(queries)} queries failed or differ.")
        return False
    print_line("geometric mean", "", "", f"{geometric_mean(ratios):.2f}")
    print(f"All {len(queries)} answers agree.")
    return True


def compare(arguments: argparse.Namespace, scratch: Path) -> bool:
    workload = read_workload(arguments.workload)
    names = arguments.only or list(workload.queries)
    if unknown := [name for name in names if name not in workload.queries]:
        raise BenchError(f"The workload has no query {unknown[0]}.")
    if not arguments.ampsim.is_file():
        raise BenchError(f"{arguments.ampsim} is missing. Run scripts/build first.")
    cores = pin_to_cores(arguments.cores)

    options = ["--profile", arguments.profile, *(f"--set={pair}" for pair in arguments.set)]
    ampsim = Ampsim(arguments.ampsim.resolve(), scratch / "ampsim", len(cores), options)
    program = arguments.duckdb or find_duckdb(ampsim.program.parent)
    peer = Duckdb(program, scratch / "peer.duckdb", len(cores))
    print(f"ampsim ({arguments.profile}) against DuckDB {peer.version()} on cores {cores}")

    if workload.generator and not arguments.data:
        files = generate_data(workload, ampsim, arguments.scale)
    else:
        files = plain_data_files(workload, arguments.data or only_data_folder(workload), scratch)
    print_line("", "ampsim ms", "DuckDB ms", "ratio")
    compare_loads(workload, files, ampsim, peer)
    queries = {name: workload.queries[name] for name in names}
    return compare_queries(queries, arguments.repeats, ampsim, peer)


def main() -> int:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory(prefix="ampsim-bench-") as scratch:
            return 0 if compare(arguments, Path(scratch)) else 1
    except (BenchError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
