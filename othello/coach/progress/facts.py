"""The store of a player's progress: facts that never change, each in a small file.

A file is named after what its fact is about. Two running copies therefore need no lock, and a
damaged file costs one fact. A kind of fact is read only when it is asked for, and once there are
many they are copied into one cache file, which may be deleted at any time.
"""

from __future__ import annotations

import hashlib
import json
import math
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar

from othello.files.atomic import write_atomically
from othello.files.versioned import StoredFileError, reading, structure, to_json
from othello.files.writer import Writer

VERSION: Final = 1
WORTH_CACHING: Final = 200  # files read one by one
SETTLED: Final = 2.0  # seconds in which a folder could change again and keep its time stamp

T = TypeVar("T")
# For each kind of fact, a test of its details: it is false, or raises, if they are damaged.
Checks: TypeAlias = Mapping[str, Callable[[dict[str, Any]], object]]


@dataclass(frozen=True, slots=True)
class Fact:
    """Something that happened. Only the first of a `kind` that is `about` one thing is kept."""

    kind: str
    about: str
    details: dict[str, Any] = field(default_factory=dict)
    time: float = field(default_factory=time.time)

    @property
    def file_name(self) -> str:
        digest = hashlib.sha256(self.about.encode("utf-8", "replace")).hexdigest()[:20]
        return f"{self.kind}-{digest}.json"


class FactStore:
    """A folder of facts. Nothing raises: `take_problems` tells what could not be read."""

    def __init__(self, folder: Path, checks: Checks, writer: Writer) -> None:
        self._folder = folder
        self._checks = checks
        self._writer = writer
        self._facts: dict[str, dict[str, Fact]] = {kind: {} for kind in checks}  # by file name
        self._in_order: dict[str, list[Fact]] = {}
        self._listed: set[str] = set()
        self._listed_at: float | None = None  # the folder's time stamp then
        self._unread: dict[str, set[str]] = {kind: set() for kind in checks}
        self._uncached: dict[str, int] = {}  # files read one by one, since the cache was read
        self._unreadable: set[str] = set()
        self._problems: dict[str, bool] = {}  # each message, and whether it has been told

    def take_problems(self) -> list[str]:
        """What has gone wrong since this was last asked. A window asks in every frame."""
        fresh = [message for message, told in self._problems.items() if not told]
        self._problems = dict.fromkeys(self._problems, True)
        return fresh

    def of_kind(self, kind: str) -> list[Fact]:
        """Oldest first. The list is shared: do not change it."""
        self.load(kind)
        if kind not in self._in_order:
            self._in_order[kind] = sorted(self._facts[kind].values(), key=attrgetter("time"))
        return self._in_order[kind]

    def load(self, kind: str, seconds: float = math.inf) -> bool:
        """Read the facts of a kind for about that long. True once they have all been read."""
        deadline = time.perf_counter() + seconds
        self._list_folder()
        names, cache = self._unread[kind], self._folder / f"{kind}.cache"
        if kind not in self._uncached:
            self._uncached[kind] = 0
            cached = _read_cache(cache, kind)
            self._facts[kind] |= {name: cached[name] for name in names & cached.keys()}
            names -= cached.keys()
        while names:
            if time.perf_counter() > deadline:
                return False
            self._read(names.pop())
            self._uncached[kind] += 1
        if self._uncached[kind] >= WORTH_CACHING:
            self._uncached[kind] = 0
            rows = {name: (f.about, f.details, f.time) for name, f in self._facts[kind].items()}
            with suppress(OSError):  # it only saves time
                write_atomically(cache, _sealed(json.dumps(rows).encode()))
        return True

    def add(self, fact: Fact) -> None:
        earlier = self.of_kind(fact.kind)
        if earlier and 0 <= earlier[-1].time - fact.time < 1:  # a coarse clock must keep the order
            fact = replace(fact, time=math.nextafter(earlier[-1].time, math.inf))
        if self._keep(fact.file_name, fact) and fact.file_name not in self._unreadable:
            self._writer.write(self._folder / fact.file_name, to_json(fact, VERSION))
            self._listed.add(fact.file_name)

    def decoded(self, fact: Fact, decode: Callable[[dict[str, Any]], T]) -> T | None:
        """For details too slow to check whenever they are read. `None` if they prove damaged."""
        try:
            with reading(fact.file_name):
                return decode(fact.details)
        except StoredFileError:
            self._report(f"{self._folder / fact.file_name} is damaged. It is left as it is.")
            return None

    def _keep(self, name: str, fact: Fact) -> bool:
        """False if it is known already."""
        if self._facts[fact.kind].setdefault(name, fact) is not fact:
            return False
        self._in_order.pop(fact.kind, None)
        return True

    def _list_folder(self) -> None:
        """Another copy of the program may have added files at any time."""
        try:
            changed = self._folder.stat().st_mtime
            if changed == self._listed_at:
                return
            self._listed_at = changed if abs(time.time() - changed) > SETTLED else None
            names = set(os.listdir(self._folder)) - self._listed  # noqa: PTH208 - a `Path` is slow
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self._report(f"Your progress in {self._folder} cannot be read ({error.strerror}).")
            return
        self._listed |= names
        for name in names:
            if not name.endswith(".json"):
                continue
            if (kind := name.rpartition("-")[0]) in self._checks:
                self._unread[kind].add(name)
            else:  # it was renamed, so only its content tells its kind
                self._read(name)

    def _read(self, name: str) -> None:
        path = f"{self._folder}{os.sep}{name}"  # a `Path` is slow
        try:
            with reading(path), open(path, "rb", buffering=0) as file:  # noqa: PTH123
                data = json.loads(file.read())
                fact = structure(data, Fact, VERSION)
                if fact.kind not in self._checks:
                    raise StoredFileError(f"{path} is damaged, or from a newer version")
                if fact.time != data["time"] or not self._checks[fact.kind](fact.details):
                    raise ValueError(fact)
        except StoredFileError as error:
            self._unreadable.add(name)
            self._report(f"{error}. It is left as it is.")
        else:
            self._keep(fact.file_name, fact)  # so a copy under another name counts once

    def _report(self, message: str) -> None:
        self._problems.setdefault(message, False)


def _sealed(content: bytes) -> bytes:
    """With a checksum in front, since the facts in a cache are not checked again."""
    return hashlib.sha256(content).hexdigest().encode() + b"\n" + content


def _read_cache(path: Path, kind: str) -> dict[str, Fact]:
    try:
        sealed = path.read_bytes()
    except OSError:
        return {}
    content = sealed.partition(b"\n")[2]
    rows = json.loads(content) if sealed == _sealed(content) else {}
    return {name: Fact(kind, *row) for name, row in rows.items()}
