"""Gives advise each shipped case's set-up and "before" script, and checks its first finding.

With --gains it also sets the fix's gain beside that of the case's own "after" script.
"""

import argparse
import datetime
import math
import re
import sys
from pathlib import Path

from program import Database, Record

CASES = Path(__file__).parents[2] / "configs" / "cases"
CAUSES = {
    "dynamic-sql": "derived-range",
    "filter-both-sides": "filter-on-one-side",
    "hidden-product-join": "hidden-product-join",
    "join-key-types": "text-join-keys",
    "join-on-cast": "cast-in-join",
    "like-closure": "pattern-on-one-side",
    "logical-elimination": "implied-range",
    "merge-upsert": "update-then-insert",
    "mismatched-partitions": "mismatched-partitions",
    "null-outer-join": "null-join-keys",
    "qualify-latest": "join-back",
    "reload-frequency": "repeated-load",
    "rowkey-join": "partition-column-not-joined",
    "set-table": "set-table",
    "skewed-index": "skewed-table",
    "skewed-spool": "skewed-redistribution",
    "stale-statistics": "stale-statistics",
    "static-elimination": "hidden-partition-column",
    "twelve-joins": "large-duplication",
    "view-six-months": "partitions-behind-join",
}


def open_case(name: str, arguments: argparse.Namespace) -> Database:
    description = (CASES / name / "case.toml").read_text()
    numbers = {
        key: int(value)
        for key, value in re.findall(r"^(\w+) = ([\d_]+)$", description, re.MULTILINE)
    }
    database = Database(arguments.program, min(numbers.pop("amps"), arguments.most_amps))
    today = datetime.datetime.now(datetime.timezone.utc).date()
    sizes = {key: max(1, round(size * arguments.scale)) for key, size in numbers.items()}
    for key, value in {**sizes, "today": today, "scratch": database.folder.name}.items():
        database.options += ["--var", f"{key}={value}"]
    database.run((CASES / name / "setup.sql").read_text())
    if "spool_kb" in sizes:
        database.options += ["--set", f"limits.spool={sizes['spool_kb']}KB"]
    return database


def gain(comparison: Record, figure: str) -> float:
    if comparison["before"]["error_code"] != 0:
        return math.inf
    return float(comparison["before"][figure] / comparison["after"][figure])


def gains_text(name: str, database: Database, finding: Record) -> str:
    bound = re.search(r"\[before\]\nat_least = \{ (\w+)", (CASES / name / "case.toml").read_text())
    figure = bound[1] if bound else "spool_bytes"
    scripts = ((CASES / name / side).read_text() for side in ("before.sql", "after.sql"))
    shipped, advised = gain(database.compare(*scripts), figure), gain(finding, figure)
    verdict = "at least half" if advised >= shipped / 2 else "LESS THAN HALF"
    return f"{figure:<16} shipped {shipped:6.1f}  advised {advised:6.1f}  {verdict}"


def check_case(name: str, arguments: argparse.Namespace) -> bool:
    database = open_case(name, arguments)
    script = (CASES / name / "before.sql").read_text()
    findings = database.advise(script)
    progress = database.progress
    kinds = [finding["kind"] for finding in findings]
    if kinds[:1] != [CAUSES[name]] or not findings[0]["verified"]:
        fault = "it is not the cause, or has no fix"
    else:
        fault = database.fault_of(findings[0], script)
    gains = gains_text(name, database, findings[0]) if arguments.gains and not fault else ""
    print(f"{name:<23}{' '.join(kinds):<29}{gains}{fault}", flush=True)
    if fault:
        print(progress)
    return not fault


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="+", help="ampsim, with any launcher before it")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--most-amps", type=int, default=4096)
    parser.add_argument("--case", action="append", choices=CAUSES)
    parser.add_argument("--gains", action="store_true")
    given = parser.parse_args()
    passed = [check_case(name, given) for name in given.case or CAUSES]
    sys.exit(0 if all(passed) else 1)
