"""Running the engines' programs."""

import subprocess
import time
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


def seconds_of(command: Sequence[str | Path], output: Path) -> float:
    """From the program's start to its end, with its standard output going to a file."""
    with output.open("wb") as file:
        start = time.perf_counter()
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=file, stderr=subprocess.PIPE, check=False
        )
        seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise BenchError(f"{Path(command[0]).name} failed: {done.stderr.decode().strip()}")
    return seconds


def output_of(command: Sequence[str | Path], script: str = "") -> str:
    done = run(command, script)
    if done.status != 0:
        raise BenchError(f"{Path(command[0]).name} failed: {done.errors}")
    return done.output
