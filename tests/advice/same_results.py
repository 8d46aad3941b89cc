"""same_results.py FILE... -- PROGRAM...: no fix for a file of tests/sql changes a result.

Each file goes to advise as one script, and `compare` checks every fix from the state that the
statements before it leave.
"""

import re
import sys
from pathlib import Path

from program import Database


def check_file(path: Path, program: list[str]) -> tuple[int, int]:
    records = re.findall(
        r"^(?:statement (?:ok|warning)|query|plan).*\n((?:(?!----).+\n)+)",
        path.read_text(),
        re.MULTILINE,
    )
    statements = [record.strip().removesuffix(";") + "\n;\n" for record in records]
    database = Database(program, amps=8)
    findings = database.command(
        "advise", database.file("all.sql", "".join(statements)), may_fail=True
    )
    fixes = [finding for finding in findings if finding["fix_sql"]]
    faults = 0
    for finding in fixes:
        place = next(index for index, sql in enumerate(statements) if finding["statement"] in sql)
        setup = database.file("setup.sql", "".join(statements[:place]) + ".QUIT 0\n")
        # A fix ends with the queries that follow a change, if it has any.
        end = place + 1
        while end < len(statements) and statements[end].replace("\n;", ";") in finding["fix_sql"]:
            end += 1
        if fault := database.fault_of(finding, "".join(statements[place:end]), "--setup", setup):
            print(f"{path}: {finding['kind']}: {fault}\n{finding['fix_sql']}")
            faults += 1
    return len(fixes), faults


if __name__ == "__main__":
    divider = sys.argv.index("--")
    counts = [check_file(Path(name), sys.argv[divider + 1 :]) for name in sys.argv[1:divider]]
    fixes, faults = (sum(column) for column in zip(*counts, strict=True))
    print(f"{len(counts)} files, {fixes} fixes, {faults} that change a result")
    sys.exit(1 if faults else 0)
