"""SQL as nested lists of tokens: enough structure to translate it without parsing it."""

import re
from collections.abc import Sequence
from typing import TypeAlias

# A list stands for the tokens between a pair of parentheses.
Token: TypeAlias = "str | list[Token]"

_TOKEN = re.compile(
    r"""--[^\n]* | /\*.*?\*/
      | ( '(?:[^']|'')*' | "(?:[^"]|"")*"
        | (?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?
        | [\w$\#]+ | <= | >= | <> | \|\| | \*\* | \S )""",
    re.VERBOSE | re.DOTALL,
)


def statements(sql: str) -> list[list[Token]]:
    """The statements of a script, without comments and semicolons."""
    open_lists: list[list[Token]] = [[]]
    for token in filter(None, _TOKEN.findall(sql)):
        if token == "(":
            inner: list[Token] = []
            open_lists[-1].append(inner)
            open_lists.append(inner)
        elif token == ")" and len(open_lists) > 1:
            open_lists.pop()
        else:
            open_lists[-1].append(token)
    return [statement for statement in split(open_lists[0], ";") if statement]


def split(tokens: Sequence[Token], separator: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def keywords(tokens: Sequence[Token]) -> list[str]:
    """The tokens in upper case, with "()" for anything in parentheses."""
    return [token.upper() if isinstance(token, str) else "()" for token in tokens]


def find(tokens: Sequence[Token], phrase: str) -> int | None:
    """Where the phrase first stands outside parentheses."""
    words, wanted = keywords(tokens), phrase.split()
    starts = (at for at in range(len(words)) if words[at : at + len(wanted)] == wanted)
    return next(starts, None)


def render(tokens: Sequence[Token]) -> str:
    return " ".join(token if isinstance(token, str) else f"({render(token)})" for token in tokens)


def unquoted(name: Token) -> str:
    return render([name]).strip('"')
