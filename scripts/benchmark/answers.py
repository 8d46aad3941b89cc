"""Whether ampsim's answer to a query agrees with another engine's."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import TypeAlias

from benchmark.process import BenchError
from benchmark.sql_text import find, keywords, split, statements, unquoted

Cell: TypeAlias = str | int | Decimal | None
Row: TypeAlias = Sequence[Cell]

# Teradata rounds a quotient to its operands' scale, often two digits, where others use a double.
_ABSOLUTE_TOLERANCE = Decimal("0.01")
_RELATIVE_TOLERANCE = Decimal("1e-12")
_NUMERIC_TYPES = ("BYTEINT", "SMALLINT", "INTEGER", "BIGINT", "DECIMAL", "NUMBER", "FLOAT")


@dataclass(frozen=True)
class Result:
    """One line of ampsim's JSON Lines output."""

    names: list[str]
    types: list[str]
    rows: list[Row]
    seconds: float


def parse_result(line: str) -> Result:
    """Raises if the statement failed."""
    fields = json.loads(line, parse_float=Decimal)
    if fields["error_code"] != 0:
        raise BenchError(f"ampsim failed with {fields['error_code']}: {fields['error']}")
    return Result(
        names=[column["name"] for column in fields["columns"]],
        types=[column["type"] for column in fields["columns"]],
        rows=fields["rows"],
        seconds=float(fields["elapsed_s"]),
    )


def parse_seconds(line: str) -> float:
    """Of a statement that succeeded, without the cost of parsing its rows."""
    return float(json.loads("{" + line[line.rindex('"elapsed_s"') :])["elapsed_s"])


def find_difference(sql: str, result: Result, expected: Sequence[Row]) -> str | None:
    """Rows must match as bags, and follow the query's ORDER BY; rows that tie may swap."""
    if len(result.rows) != len(expected):
        return f"{len(result.rows)} rows where {len(expected)} were expected"
    if result.rows == expected:
        return None
    if any(len(row) != len(result.names) for row in expected):
        return f"{len(result.names)} columns where {len(expected[0])} were expected"
    numeric = [kind.startswith(_NUMERIC_TYPES) for kind in result.types]
    try:
        ours, theirs = (
            [list(map(_normalise, row, numeric)) for row in rows]
            for rows in (result.rows, expected)
        )
    except InvalidOperation:
        return "a number where text was expected"
    every_column = range(len(result.names))
    if _first_difference(ours, theirs, every_column) is None:
        return None
    return _first_difference(ours, theirs, _sort_columns(sql, result.names)) or _first_difference(
        sorted(ours, key=_bag_order), sorted(theirs, key=_bag_order), every_column
    )


def _normalise(cell: Cell, is_numeric: bool) -> Cell:
    if cell is None:
        return None
    if is_numeric:
        return Decimal(cell)
    # DuckDB prints a fraction of a second without its last zeros.
    return re.sub(r"(:\d\d)\.0+$|(:\d\d\.\d*[1-9])0+$", r"\1\2", str(cell).rstrip(" "))


def _sort_columns(sql: str, names: list[str]) -> Sequence[int]:
    """All columns if the query is ordered by something that its result does not show."""
    query = statements(sql)[-1]
    at = find(query, "ORDER BY")
    if at is None:
        return []
    known = {name.upper(): column for column, name in enumerate(names)}
    known |= {str(column + 1): column for column in range(len(names))}
    columns = []
    for item in split(query[at + 2 :], ","):
        key = [word for word in keywords(item) if word not in ("ASC", "DESC")]
        if len(key) != 1 or unquoted(key[0]) not in known:
            return range(len(names))
        columns.append(known[unquoted(key[0])])
    return columns


def _bag_order(row: Row) -> tuple[list[str], list[Decimal]]:
    """Text leads, so that numbers that differ within the tolerance rarely decide."""
    return (
        ["" if isinstance(cell, Decimal) else repr(cell) for cell in row],
        [cell for cell in row if isinstance(cell, Decimal)],
    )


def _first_difference(
    ours: Sequence[Row], theirs: Sequence[Row], columns: Sequence[int]
) -> str | None:
    for our_row, their_row in zip(ours, theirs, strict=True):
        if not all(_agree(our_row[column], their_row[column]) for column in columns):
            return f"({_show(our_row)}) where ({_show(their_row)}) was expected"
    return None


def _agree(ours: Cell, theirs: Cell) -> bool:
    if not isinstance(ours, Decimal) or not isinstance(theirs, Decimal):
        return ours == theirs
    if ours.as_tuple().exponent == theirs.as_tuple().exponent == 0:
        return ours == theirs
    return abs(ours - theirs) <= max(_ABSOLUTE_TOLERANCE, abs(theirs) * _RELATIVE_TOLERANCE)


def _show(row: Row) -> str:
    return ", ".join("NULL" if cell is None else str(cell) for cell in row)
