"""Times ampsim against itself, at other sizes and AMP counts, and against bare MPI."""

import argparse
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmark.ampsim import Ampsim, launcher
from benchmark.main import BUILD_FOLDER, pin_to_cores, print_line, print_times
from benchmark.process import BenchError, output_of, seconds_of

_RANKS = 2
_REPEATS = 5
_ROUND_BYTES = 1 << 20
_PRIME = 4_294_967_311
_SCATTER = 2_654_435_761

_EVEN_WORK = {
    "scan": "SELECT SUM(v), MAX(k) FROM a",
    "local join": "SELECT SUM(v + w) FROM a JOIN b ON a.id = b.id",
    "redistribution and join": "SELECT SUM(v + w) FROM a JOIN b ON a.k = b.id",
}

Opener = Callable[[int], Ampsim]


def create(name: str, columns: str, rows: int) -> str:
    query = f"SELECT {columns} FROM SERIES(1, {rows}) AS s"
    return f"CREATE MULTISET TABLE {name} AS ({query}) WITH DATA PRIMARY INDEX (id);\n"


def time_even_work(ampsim: Ampsim, rows: int) -> list[float]:
    ampsim.execute(
        create("a", f"i AS id, i * 7919 MOD {rows} AS k, i MOD 1000 AS v", rows)
        + create("b", "i AS id, i MOD 777 AS w", rows)
    )
    runs = (ampsim.execute(f"{query};\n" * (1 + _REPEATS)) for query in _EVEN_WORK.values())
    return [median(result.seconds for result in results[1:]) for results in runs]


def measure_even_work(open_database: Opener) -> None:
    base = time_even_work(open_database(_RANKS), 50_000_000)
    many_amps = time_even_work(open_database(1024), 50_000_000)
    tenth = time_even_work(open_database(_RANKS), 5_000_000)
    print_line("50 million rows, ms", "1,024 AMPs", "2 AMPs", "ratio")
    for name, ours, theirs in zip(_EVEN_WORK, many_amps, base, strict=True):
        print_times(name, ours, theirs)
    print_line("2 AMPs, ms", "50 million", "5 million", "ratio")
    for name, ours, theirs in zip(_EVEN_WORK, base, tenth, strict=True):
        print_times(name, ours, theirs)


def time_lookups(ampsim: Ampsim, rows: int) -> list[float]:
    """Each key is new, and the keys come in no order, so no cache or range of values helps."""
    ampsim.execute(create("t", f"i * {_SCATTER} MOD {_PRIME} AS id, i MOD 1000 AS v, i", rows))
    keys = (i * _SCATTER % _PRIME for i in random.Random(1).sample(range(1, rows), 1000))
    results = ampsim.execute("".join(f"SELECT * FROM t WHERE id = {key};\n" for key in keys))
    if any(len(result.rows) != 1 for result in results):
        raise BenchError("A lookup did not find its row.")
    return [result.seconds for result in results]


def measure_lookups(open_database: Opener) -> None:
    large = time_lookups(open_database(_RANKS), 100_000_000)
    small = time_lookups(open_database(_RANKS), 1_000_000)
    print_line("primary-index lookup, ms", "100 million", "1 million", "ratio")
    for count in (20, len(large)):
        print_times(f"median of the first {count}", median(large[:count]), median(small[:count]))


def build_bare_program(ampsim: Ampsim) -> Path:
    program = ampsim.database.with_name("bare_alltoallv")
    output_of(["mpicc", "-O2", Path(__file__).with_name("bare_alltoallv.c"), "-o", program])
    return program


def measure_start(open_database: Opener) -> None:
    """Against Open MPI's quickest kind of singleton, which only starts and ends."""
    ampsim = open_database(1)
    quickest = ["OMPI_MCA_ess_singleton_isolated=1", "OMPI_MCA_pml=ob1", "OMPI_MCA_btl=self"]
    ours = ["env", str(ampsim.program), "run", "-c", "SELECT 1"]
    bare = ["env", *quickest, str(build_bare_program(ampsim)), "0", "1", "0"]
    log = ampsim.database.with_suffix(".log")
    turns = [(seconds_of(ours, log), seconds_of(bare, log)) for _ in range(31)]
    print_line("without mpirun, ms", "ampsim", "bare MPI", "ratio")
    print_times("SELECT 1", *map(median, zip(*turns, strict=True)))


def measure_exchange(open_database: Opener) -> None:
    rows, row_bytes = 6_000_000, 16
    ampsim = open_database(_RANKS)
    wide = f"i * {_SCATTER} MOD {_PRIME} * 1000003 AS k, i * 7000000001 AS v"
    ampsim.execute(create("t", f"i AS id, {wide}", rows))
    insertion = "CREATE MULTISET VOLATILE TABLE u AS (SELECT k, v FROM t) WITH DATA;DROP TABLE u;\n"
    ampsim.execute(insertion.replace(";", ";\n") * (1 + _REPEATS))
    steps = ampsim.execute(
        "SELECT EXTRACT(SECOND FROM (StepStopTime - StepStartTime SECOND(4, 6)))"
        f" FROM DBC.QryLogStepsV WHERE BytesSent > {rows} ORDER BY QueryID;"
    )[0].rows[-_REPEATS:]

    program = build_bare_program(ampsim)
    sizes = (rows * row_bytes // _RANKS, _ROUND_BYTES, 1 + _REPEATS)
    bare = output_of([*launcher(_RANKS), program, *map(str, sizes)]).split()[1:]
    print_line("6 million rows of 16 bytes, ms", "ampsim", "bare MPI", "ratio")
    ours = median(float(str(row[0])) for row in steps)
    print_times("redistribution", ours, median(map(float, bare)))


_PARTS = {
    "start": measure_start,
    "exchange": measure_exchange,
    "lookups": measure_lookups,
    "sizes": measure_even_work,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-scaling", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=_PARTS, default=list(_PARTS), help="run just these parts")
    add("--profile", default="classic", help="ampsim's optimizer profile (classic)")
    add("--ampsim", type=Path, default=BUILD_FOLDER / "ampsim", help="the program to measure")
    arguments = parser.parse_args()
    try:
        pin_to_cores(_RANKS)
        with tempfile.TemporaryDirectory(prefix="ampsim-bench-") as scratch:

            def open_database(amps: int) -> Ampsim:
                options = ["--amps", str(amps), "--profile", arguments.profile]
                folder = Path(tempfile.mkdtemp(dir=scratch)) / "database"
                return Ampsim(arguments.ampsim.resolve(), folder, _RANKS, options)

            for part in arguments.only:
                _PARTS[part](open_database)
    except (BenchError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0
