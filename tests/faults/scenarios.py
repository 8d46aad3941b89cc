"""The jobs that crash_points.py interrupts."""

from dataclasses import dataclass
from pathlib import Path

from program import running

FIRST_FORMAT = Path(__file__).resolve().parent.parent / "fixtures" / "format-1"


@dataclass(frozen=True)
class Scenario:
    name: str
    # Makes the starting state, if there is one.
    setup: list[str]
    job: list[str]
    # For each statement of the job, a query whose answer that statement alone changes.
    probes: list[str]
    copied_from: Path | None = None


def filled(table: str, indexes: str = "") -> list[str]:
    return [
        (
            f"CREATE TABLE {table} (k INTEGER, v INTEGER, note VARCHAR(9))"
            f" UNIQUE PRIMARY INDEX (k) {indexes}"
        ),
        f"INSERT INTO {table} SELECT i, i, 'old' FROM SERIES(1, 40) AS s",
    ]


def rows_of(table: str) -> str:
    return f"SELECT * FROM {table} ORDER BY 1, 2"


def on_two_amps(requests: list[str]) -> list[str]:
    return [*running(requests), "--amps", "2"]


def changes() -> Scenario:
    three_segments = [
        f"INSERT INTO merged SELECT i, i, 'more' FROM SERIES({first}, {first + 39}) AS s"
        for first in (100, 200)
    ]
    tables = ["updated", "upserted", "deleted", "merged"]
    return Scenario(
        "changes",
        on_two_amps(
            filled("inserted", "UNIQUE INDEX (v)")
            + [request for table in tables for request in filled(table)]
            + three_segments
        ),
        running(
            [
                "INSERT INTO inserted SELECT i, i, 'new' FROM SERIES(41, 80) AS s",
                "UPDATE updated SET v = -v WHERE k MOD 4 > 0",
                (
                    "MERGE INTO upserted AS t USING (SELECT i FROM SERIES(31, 50) AS s) AS n"
                    " ON t.k = n.i WHEN MATCHED THEN UPDATE SET v = 0"
                    " WHEN NOT MATCHED THEN INSERT (n.i, 1, 'new')"
                ),
                "DELETE FROM deleted WHERE k MOD 4 = 0",
                "INSERT INTO merged SELECT i, i, 'fourth' FROM SERIES(300, 339) AS s",
            ]
        ),
        [rows_of(table) for table in ["inserted", *tables]],
    )


def definitions() -> Scenario:
    tables = ["altered", "dropped", "indexed"]
    return Scenario(
        "definitions",
        on_two_amps([request for table in tables for request in filled(table)]),
        running(
            [
                "CREATE TABLE made AS (SELECT i, -i AS v FROM SERIES(1, 40) AS s) WITH DATA",
                "ALTER TABLE altered ADD extra INTEGER DEFAULT 7",
                "DROP TABLE dropped",
                "CREATE INDEX (note) ON indexed",
            ]
        ),
        [rows_of("made"), rows_of("altered"), rows_of("dropped"), "SHOW TABLE indexed"],
    )


def load(scratch: Path) -> Scenario:
    rows = scratch / "rows.csv"
    rows.write_text("k,v,note\n" + "".join(f"{k},{k},loaded\n" for k in range(41, 400)))
    return Scenario("load", on_two_amps(filled("t")), ["load", "t", str(rows)], [rows_of("t")])


def reconfig() -> Scenario:
    return Scenario(
        "reconfig",
        on_two_amps(filled("t", "INDEX (v)")),
        ["reconfig", "--amps", "3"],
        ["SELECT HASHAMP(), t.* FROM t ORDER BY k"],
    )


def creation() -> Scenario:
    job = on_two_amps(["CREATE TABLE t AS (SELECT i, -i AS v FROM SERIES(1, 40) AS s) WITH DATA"])
    return Scenario("creation", [], job, [rows_of("t")])


def upgrade() -> Scenario:
    job = running(["DELETE FROM plain WHERE k MOD 4 = 0"])
    return Scenario("upgrade", [], job, [rows_of("plain")], FIRST_FORMAT)


def all_scenarios(scratch: Path) -> list[Scenario]:
    return [changes(), definitions(), load(scratch), reconfig(), creation(), upgrade()]
