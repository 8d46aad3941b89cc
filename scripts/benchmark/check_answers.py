"""check_answers QUERIES ANSWERS < RESULTS: holds ampsim's JSON Lines to stored answers.

RESULTS has a line for each QUERIES/NAME.sql, in order of name. ANSWERS/NAME.csv has a header, and
an empty field for NULL.
"""

import csv
import sys
from pathlib import Path

from benchmark.answers import find_difference, parse_result
from benchmark.process import BenchError


def check(query: Path, answers: Path, line: str) -> str | None:
    with (answers / f"{query.stem}.csv").open(newline="", encoding="utf-8") as file:
        expected = [[cell or None for cell in row] for row in csv.reader(file)][1:]
    try:
        return find_difference(query.read_text("utf-8"), parse_result(line), expected)
    except BenchError as error:
        return str(error)


def main() -> int:
    queries, lines = sorted(Path(sys.argv[1]).glob("*.sql")), sys.stdin.readlines()
    right = 0
    for query, line in zip(queries, lines, strict=False):
        if difference := check(query, Path(sys.argv[2]), line):
            print(f"{query.stem}: {difference}")
        else:
            right += 1
    print(f"{right} of {len(queries)} answers are right, in {len(lines)} results.")
    return 0 if right == len(queries) == len(lines) > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
