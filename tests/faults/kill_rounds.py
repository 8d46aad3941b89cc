"""Kills jobs on one database with SIGKILL at random moments, and starts the next job at once.

Each round first runs its job to the end on a copy, which gives the state after each statement. The
database must then be in one of those states, and not in one before the last acknowledged statement.
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from program import TIME_LIMIT_SECONDS, Program, expect_no_stray_file, running, statements_in

KINDS = ["load", "insert", "update", "merge", "definition", "segment merge", "reconfig"]
MOST_RANKS = 3
# Rounds reuse keys from this many, so the tables keep their size.
KEYS = 60_000

SETUP = [
    (
        "CREATE MULTISET TABLE sale (k INTEGER, v INTEGER, note VARCHAR(20)) PRIMARY INDEX (k)"
        " PARTITION BY RANGE_N(k BETWEEN 0 AND 99999 EACH 10000) INDEX (v)"
    ),
    "CREATE JOIN INDEX large_sale AS SELECT v, k FROM sale WHERE v > 900",
    (
        "CREATE TABLE account (k INTEGER, v INTEGER, note VARCHAR(20))"
        " UNIQUE PRIMARY INDEX (k) UNIQUE INDEX (note)"
    ),
    f"INSERT INTO account SELECT i, 0, TRIM(i) FROM SERIES(1, {KEYS // 2}) AS s",
    "CREATE MULTISET TABLE event (k INTEGER, v INTEGER, note VARCHAR(20)) NO PRIMARY INDEX",
]
DIGEST = (
    "COUNT(*), SUM(CAST(k AS BIGINT) * (v + 1)), SUM(CAST(HASHBUCKET(HASHROW(note)) AS BIGINT))"
)
PROBES = [
    *(f"SELECT {DIGEST} FROM {table}" for table in ["sale", "account", "event", "extra"]),
    "SELECT COUNT(*), SUM(CAST(k AS BIGINT) * v) FROM sale WHERE v > 900",
    "SELECT k FROM account WHERE note = '77'",
    "SHOW TABLE extra",
    "SELECT HASHAMP()",
]

State = list[object]


def requests_of(kind: str, chance: random.Random) -> list[str]:
    first, salt = chance.randrange(KEYS // 2), chance.randrange(1, 1000)
    keys = f"SERIES({first}, {first + KEYS // 4}) AS s"
    match kind:
        case "insert":
            return [
                f"INSERT INTO sale SELECT i, (i + {salt}) MOD 1000, 'n' || TRIM(i) FROM {keys}",
                f"DELETE FROM sale WHERE k MOD 5 = {salt % 5}",
            ]
        case "update":
            return [f"UPDATE account SET v = v + {salt} WHERE k MOD 3 = {part}" for part in (0, 1)]
        case "merge":
            return [
                (
                    f"MERGE INTO account AS t USING (SELECT i FROM {keys}) AS n ON t.k = n.i"
                    f" WHEN MATCHED THEN UPDATE SET v = {salt}"
                    " WHEN NOT MATCHED THEN INSERT (n.i, 1, TRIM(n.i))"
                )
            ]
        case "definition":
            return [
                "DROP TABLE extra",
                "CREATE TABLE extra AS (SELECT * FROM account) WITH DATA",
                f"ALTER TABLE extra ADD more INTEGER DEFAULT {salt}",
                "CREATE INDEX (v) ON extra",
            ]
    return [
        f"INSERT INTO event SELECT i, {salt}, 'e' FROM SERIES(1, {n}) AS s" for n in range(8, 14)
    ]


def processes_of(job: subprocess.Popen[str]) -> dict[str, int]:
    """The ranks that this mpirun has started, and itself."""
    found = {"mpirun": job.pid}
    with suppress(OSError):
        for children in Path(f"/proc/{job.pid}/task").glob("*/children"):
            for child in children.read_text().split():
                for setting in Path(f"/proc/{child}/environ").read_bytes().split(b"\0"):
                    if setting.startswith(b"OMPI_COMM_WORLD_RANK="):
                        found[f"rank {int(setting.partition(b'=')[2])}"] = int(child)
    return found


@dataclass
class Rounds:
    program: Program
    scratch: Path
    chance: random.Random

    @property
    def database(self) -> Path:
        return self.scratch / "db"

    def launch(self, arguments: list[str], database: Path, ranks: int) -> subprocess.Popen[str]:
        """Returns once the job holds the database."""
        command = self.program.command(arguments, database)
        if ranks > 1:
            options = ["--quiet", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
            folder = ["--mca", "orte_tmpdir_base", tempfile.mkdtemp(dir=self.scratch)]
            command = ["mpirun", *options, *folder, "-np", str(ranks), *command]
        job = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        while job.poll() is None and not (database / "catalog.sqlite-holder").exists():
            time.sleep(0.001)
        return job

    def fresh_copy(self) -> Path:
        shutil.rmtree(self.scratch / "copy", ignore_errors=True)
        return Path(shutil.copytree(self.database, self.scratch / "copy"))

    def rehearse(self, arguments: list[str], ranks: int) -> float:
        """Runs the job on a copy. Gives for how long it held the database."""
        copy = self.fresh_copy()
        job = self.launch(arguments, copy, ranks)
        start = time.monotonic()
        while job.poll() is None and (copy / "catalog.sqlite-holder").exists():
            time.sleep(0.001)
        seconds = time.monotonic() - start
        job.communicate(timeout=TIME_LIMIT_SECONDS)
        return seconds

    def prepare(self, kind: str, ranks: int) -> tuple[list[str], list[State], float]:
        """The job, the states that it passes through, and its duration."""
        if kind == "load":
            rows = self.scratch / "rows.csv"
            salt = self.chance.randrange(1000)
            lines = (f"{k},{(k + salt) % 1000},loaded\n" for k in range(0, KEYS, 5))
            rows.write_text("k,v,note\n" + "".join(lines))
            arguments = ["load", "sale", str(rows)]
        elif kind == "reconfig":
            arguments = ["reconfig", "--amps", str(self.chance.choice([3, 4, 7, 16, 40]))]
        else:
            requests = requests_of(kind, self.chance)
            probed = PROBES + [text for request in requests for text in [request, *PROBES]]
            answers = self.program.answers(probed, self.fresh_copy())
            starts = range(0, len(answers), len(PROBES) + 1)
            states = [answers[start : start + len(PROBES)] for start in starts]
            return running(requests), states, self.rehearse(running(requests), ranks)
        before = self.program.answers(PROBES, self.fresh_copy())
        seconds = self.rehearse(arguments, ranks)
        return arguments, [before, self.program.answers(PROBES, self.scratch / "copy")], seconds

    def play(self, kind: str) -> tuple[str, bool] | None:
        """Gives the victim and whether any work was lost, unless the kill came too late."""
        ranks = self.chance.randint(1, MOST_RANKS)
        arguments, states, seconds = self.prepare(kind, ranks)
        job = self.launch(arguments, self.database, ranks)
        processes = processes_of(job) if ranks > 1 else {"the only rank": job.pid}
        victim = self.chance.choice([*processes, "all"] if ranks > 1 else [*processes])
        time.sleep(self.chance.uniform(0, seconds))
        was_running = (self.database / "catalog.sqlite-holder").exists()
        for name, process in processes.items():
            if was_running and victim in (name, "all"):
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)

        # The job's other processes may still be alive.
        state = self.program.answers(PROBES, self.database)
        acknowledged = len(statements_in(job.communicate(timeout=TIME_LIMIT_SECONDS)[0]))
        assert state in states[acknowledged:], f"{kind}, {victim} killed: {state} not in {states}"
        expect_no_stray_file(self.database)
        check = self.program.run(["check"], self.database)
        assert check.returncode == 0, check.stderr
        return (victim, state != states[-1]) if was_running and job.returncode != 0 else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    victims: Counter[str] = Counter()
    cut_short: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        program = Program(arguments.build.resolve())
        rounds = Rounds(program, Path(scratch), random.Random(arguments.seed))
        assert program.run([*running(SETUP), "--amps", "4"], rounds.database).returncode == 0
        while victims.total() < arguments.rounds:
            kind = KINDS[victims.total() % len(KINDS)]
            if outcome := rounds.play(kind):
                victims[outcome[0]] += 1
                cut_short[kind] += outcome[1]
    print(f"{victims.total()} kills, and the database was whole after each.")
    print(f"Victims: {dict(victims)}")
    print(f"Jobs that had not made their last commit: {dict(cut_short)}")


if __name__ == "__main__":
    main()
