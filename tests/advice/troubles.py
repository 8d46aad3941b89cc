"""troubles.py FILE... -- PROGRAM...: checks the advice on each script in files of troubles/.

A file is "-- amps N" with any further options, a set-up, and scripts that each begin with one of

    -- expect KIND                  the first finding, with a fix that `compare` confirms
    -- expect KIND: TEXT            the same, with this in the fix
    -- expect also KIND: TEXT       the same, though another finding may come first
    -- expect KIND without a fix
    -- expect rejected KIND         a proposal that changes the result, and so no such finding
    -- expect nothing
"""

import re
import sys
from pathlib import Path

from program import Database


def fault_in(database: Database, expectation: str, script: str) -> str:
    findings = database.advise(script)
    kinds = [finding["kind"] for finding in findings]
    if expectation == "nothing":
        return f"there are findings: {kinds}" if findings else ""
    if expectation.startswith("rejected "):
        kind = expectation.removeprefix("rejected ")
        is_rejected = f"{kind}: rejected: it changes the result" in database.progress
        return "" if is_rejected and kind not in kinds else "it was not rejected"

    kind, _, text = expectation.removeprefix("also ").removesuffix(" without a fix").partition(": ")
    if kind not in (kinds if expectation.startswith("also ") else kinds[:1]):
        return f"the findings are {kinds}"
    fix = findings[kinds.index(kind)]["fix_sql"]
    if (fix is None) != expectation.endswith(" without a fix") or text not in (fix or ""):
        return f"the fix is {fix}"
    # Only a trial of advise holds the clock still.
    if "CURRENT_TIMESTAMP" in script:
        return ""
    own = [each for each in findings if each["query_id"] == findings[0]["query_id"]]
    return "".join(database.fault_of(each, script) for each in own if each["fix_sql"])


def check_file(path: Path, program: list[str]) -> int:
    setup, *parts = re.split(r"^-- expect (.*)\n", path.read_text(), flags=re.MULTILINE)
    amps, *options = setup.splitlines()[0].removeprefix("-- amps ").split()
    database = Database(program, int(amps), options)
    database.run(setup)
    failures = 0
    for expectation, script in zip(parts[::2], parts[1::2], strict=True):
        if fault := fault_in(database, expectation, script):
            print(f"{path.name}: expected {expectation}, but {fault}\n{script}{database.progress}")
            failures += 1
    print(f"{path.name}: {len(parts) // 2 - failures} of {len(parts) // 2} passed")
    return failures


if __name__ == "__main__":
    divider = sys.argv.index("--")
    files, command = sys.argv[1:divider], sys.argv[divider + 1 :]
    sys.exit(1 if sum(check_file(Path(name), command) for name in files) else 0)
