"""Running the engines' programs."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


class BenchError(Exception):
    """A failure whose text is meant for the user."""


@dataclass(frozen=True)
class Finished:
    output: str
    errors: str
    status: int


def run(command: Sequence[str | Path], script: str = "") -> Finished:
    try:
        done = subprocess.run(
            command, input=script, capture_output=True, encoding="utf-8", check=False
        )
    except OSError as error:
        raise BenchError(f"Cannot start {command[0]}: {error.strerror}.") from error
    return Finished(done.stdout, done.stderr.strip(), done.returncode)


def output_of(command: Sequence[str | Path], script: str = "") -> str:
    done = run(command, script)
    if done.status != 0:
        raise BenchError(f"{Path(command[0]).name} failed: {done.errors}")
    return done.output
