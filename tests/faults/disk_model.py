"""Replays the trace of faulty_disk.cpp, and says what a crash after any change may leave.

A disk promises only this: a file's bytes last once the file has been synced, and a name in a folder
once the folder has been. Of everything else a crash may keep any part.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

# Relative paths and their bytes, or None for a folder.
Contents = dict[str, bytes | None]
# Asked once for each unsynced change: did it reach the disk?
Survives = Callable[[], bool]


@dataclass(frozen=True)
class Change:
    rank: int
    kind: str
    path: Path
    offset: int
    data: bytes


def read_trace(path: Path) -> list[Change]:
    changes = []
    with path.open("rb") as trace:
        while line := trace.readline():
            rank, kind, name, offset, length = line.decode().rstrip("\n").split("\t")
            changes.append(
                Change(int(rank), kind, Path(name), int(offset), trace.read(int(length)))
            )
    return changes


def read_contents(folder: Path) -> Contents:
    return {
        str(path.relative_to(folder)): None if path.is_dir() else path.read_bytes()
        for path in folder.rglob("*")
    }


def write_contents(folder: Path, contents: Contents) -> None:
    for name, data in sorted(contents.items()):
        if data is None:
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(data)


def everything() -> bool:
    return True


def nothing() -> bool:
    return False


@dataclass
class File:
    synced: bytes = b""
    unsynced: list[Change] = field(default_factory=list)

    def state(self, survives: Survives) -> bytes:
        data = bytearray(self.synced)
        for change in self.unsynced:
            if not survives():
                continue
            data.extend(bytes(max(0, change.offset - len(data))))
            end = len(data) if change.kind == "truncate" else change.offset + len(change.data)
            data[change.offset : end] = change.data
        return bytes(data)

    def sync(self) -> None:
        self.synced, self.unsynced = self.state(everything), []


@dataclass
class Folder:
    synced: dict[str, "File | Folder"] = field(default_factory=dict)
    unsynced: list[tuple[str, "File | Folder | None"]] = field(default_factory=list)

    def state(self, survives: Survives) -> dict[str, "File | Folder"]:
        entries = {**self.synced, **dict(entry for entry in self.unsynced if survives())}
        return {name: node for name, node in entries.items() if node is not None}

    def sync(self) -> None:
        self.synced, self.unsynced = self.state(everything), []

    def sync_all(self) -> None:
        self.sync()
        for node in self.synced.values():
            if isinstance(node, Folder):
                node.sync_all()
            else:
                node.sync()

    def contents(self, survives: Survives, prefix: str = "") -> Contents:
        contents: Contents = {}
        for name, node in self.state(survives).items():
            if isinstance(node, File):
                contents[prefix + name] = node.state(survives)
            else:
                contents[prefix + name] = None
                contents.update(node.contents(survives, f"{prefix}{name}/"))
        return contents


class Disk:
    def __init__(self, folder: Path, start: Contents) -> None:
        self.folder = folder
        self.root = Folder()
        self.printed = b""
        for name, data in sorted(start.items()):
            self.link(folder / name, Folder() if data is None else File(data))
        self.root.sync_all()

    def find(self, path: Path) -> File | Folder:
        node: File | Folder = self.root
        for name in path.relative_to(self.folder).parts:
            assert isinstance(node, Folder)
            node = node.state(everything)[name]
        return node

    def link(self, path: Path, node: File | Folder | None) -> None:
        parent = self.find(path.parent)
        assert isinstance(parent, Folder)
        parent.unsynced.append((path.name, node))

    def apply(self, change: Change) -> None:
        match change.kind:
            case "print":
                self.printed += change.data
            case "create":
                self.link(change.path, File())
            case "mkdir":
                self.link(change.path, Folder())
            case "remove":
                self.link(change.path, None)
            case "sync":
                self.find(change.path).sync()
            case "syncfs":
                self.root.sync_all()
            case "write" | "truncate":
                file = self.find(change.path)
                assert isinstance(file, File)
                file.unsynced.append(change)

    def after_crash(self, survives: Survives) -> Contents:
        return self.root.contents(survives)
