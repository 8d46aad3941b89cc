"""Teradata's DDL and queries in DuckDB's dialect."""

from benchmark.process import BenchError
from benchmark.sql_text import Token, find, keywords, render, split, statements, unquoted

# Types whose length or precision DuckDB does not take. Its FLOAT has only 32 bits.
_TYPES = {
    "BYTEINT": "TINYINT",
    "FLOAT": "DOUBLE",
    "REAL": "DOUBLE",
    "CHAR": "VARCHAR",
    "CHARACTER": "VARCHAR",
    "VARCHAR": "VARCHAR",
    "LONG": "VARCHAR",
    "BYTE": "BLOB",
    "VARBYTE": "BLOB",
    "TIME": "TIME",
    "TIMESTAMP": "TIMESTAMP",
}
_WORDS = {"SEL": "SELECT", "MINUS": "EXCEPT", "MOD": "%"}
_CONSTRAINTS = {"CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK", "FOREIGN"}


def table_names(schema: str) -> list[str]:
    names = (_created_table(statement) for statement in statements(schema))
    return [unquoted(name) for name in names if name is not None]


def translate_schema(schema: str) -> str:
    """Keeps tables, their columns' types and NOT NULL, and views. Physical design is dropped."""
    translated = []
    for statement in statements(schema):
        if (name := _created_table(statement)) is not None:
            translated.append(_translate_table(name, statement))
        elif keywords(statement[1:2]) == ["VIEW"]:
            translated.append(f"CREATE {render(_translate(statement[1:]))};")
    return "\n".join(translated)


def translate_query(sql: str) -> str:
    return "\n".join(f"{_translate_statement(statement)};" for statement in statements(sql))


def _translate_statement(statement: list[Token]) -> str:
    name = _created_table(statement)
    if name is None or (at := find(statement, "AS ()")) is None:
        return render(_translate(statement))
    limit = "" if find(statement, "WITH DATA") is not None else " LIMIT 0"
    query = render(_translate(statement[at + 1 : at + 2]))
    return f"CREATE TABLE {render([name])} AS FROM {query}{limit}"


def _created_table(statement: list[Token]) -> "Token | None":
    at = find(statement, "TABLE")
    return statement[at + 1] if keywords(statement)[0] == "CREATE" and at is not None else None


def _translate_table(name: Token, statement: list[Token]) -> str:
    body = next((token for token in statement if isinstance(token, list)), None)
    if body is None or "AS" in keywords(statement):
        raise BenchError(f"schema.sql must list the columns of {render([name])}.")
    elements = [part for part in split(body, ",") if keywords(part)[0] not in _CONSTRAINTS]
    return f"CREATE TABLE {render([name])} ({', '.join(map(_translate_column, elements))});"


def _translate_column(column: list[Token]) -> str:
    name, kind, *rest = keywords(column)
    size = render(column[2:3]) if rest[:1] == ["()"] else ""
    if kind in ("DECIMAL", "DEC", "NUMERIC"):
        kind = f"DECIMAL{size or '(5,0)'}"
    elif kind == "NUMBER":
        kind = f"DECIMAL{size.replace('*', '38')}" if size else "DOUBLE"
    required = " NOT NULL" if find(column, "NOT NULL") is not None else ""
    return f"{name} {_TYPES.get(kind, kind)}{required}"


def _translate(tokens: list[Token]) -> list[Token]:
    """TOP n becomes a LIMIT that ends its query. Teradata allows no TOP in a set operation."""
    translated: list[Token] = []
    for at, token in enumerate(tokens):
        if isinstance(token, list):
            translated.append(_translate(token))
        elif token.upper() == "FLOAT" and keywords(tokens[at - 1 : at]) == ["AS"]:
            translated.append("DOUBLE")
        elif token.upper() == "MOD" and _is_argument_list(tokens[at + 1 : at + 2]):
            translated.append(token)
        else:
            translated.append(_WORDS.get(token.upper(), token))
    top = find(translated, "SELECT TOP")
    if top is None:
        return translated
    count, rest = translated[top + 2], translated[top + 3 :]
    if keywords(rest[:1]) == ["PERCENT"] or keywords(rest[:2]) == ["WITH", "TIES"]:
        raise BenchError("DuckDB has no exact match for TOP PERCENT or WITH TIES. Use QUALIFY.")
    return [*translated[: top + 1], *rest, "LIMIT", count]


def _is_argument_list(tokens: list[Token]) -> bool:
    return any(isinstance(token, list) and "," in token for token in tokens)
