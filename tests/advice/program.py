"""Runs ampsim as a user of advise does, and checks a fix with commands other than advise."""

import json
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Record = dict[str, Any]


@dataclass
class Database:
    """A database in a temporary folder, and the options that every command on it takes."""

    program: list[str]
    amps: int
    options: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.progress = ""

    def file(self, name: str, text: str) -> str:
        path = Path(self.folder.name) / name
        path.write_text(text)
        return str(path)

    def command(self, *arguments: str, may_fail: bool = False) -> list[Record]:
        place = ["--db", f"{self.folder.name}/db", "--amps", str(self.amps), "--format", "jsonl"]
        done = subprocess.run(
            [*self.program, *arguments, *place, *self.options],
            capture_output=True,
            text=True,
            timeout=1800,
            check=False,
        )
        self.progress = done.stderr
        if done.returncode not in ((0, 4, 8) if may_fail else (0,)):
            raise RuntimeError(f"{arguments} ended with {done.returncode}:\n{done.stderr}")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def run(self, script: str) -> list[Record]:
        return self.command("run", self.file("run.sql", script))

    def advise(self, script: str) -> list[Record]:
        return self.command("advise", self.file("slow.sql", script), "--budget", "1500")

    def compare(self, before: str, after: str, *options: str) -> Record:
        scripts = self.file("before.sql", before), self.file("after.sql", after)
        return self.command("compare", *scripts, *options, may_fail=True)[0]

    def fault_of(self, finding: Record, script: str, *options: str) -> str:
        """Why the finding's fix cannot stand in for the script, if it cannot."""
        comparison = self.compare(script, finding["fix_sql"], *options)
        if comparison["after"]["error_code"] != 0:
            return f"its fix fails: {comparison['after']['error']}"
        if comparison["before"]["error_code"] == 2646:
            limited, self.options = self.options, [*self.options, "--set", "limits.spool=1000GB"]
            comparison = self.compare(script, finding["fix_sql"], *options)
            self.options = limited
        return "" if comparison["same_result"] else "its fix changes the result"
