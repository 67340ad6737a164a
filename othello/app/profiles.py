"""Profiles: the people who share this program, each with their own games, record and repertoire.

The first lives in the data folder itself, so someone who plays alone never meets any of this.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple

from othello.app.match import tidy_name
from othello.files.folders import data_folder
from othello.files.versioned import StoredFileError, reading, structure, to_json
from othello.files.writer import Writer
from othello.model import OthelloError

VERSION: Final = 1
FIRST_NAME: Final = "Player 1"  # until its owner gives it another


class Profile(NamedTuple):
    name: str
    folder: Path


@dataclass
class _Stored:
    name: str


class Profiles:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.all: list[Profile] = []
        self.reload()

    def reload(self) -> None:
        """Another running copy may have added one."""
        root = data_folder()
        others = {path.parent for path in self._writer.unsaved if path.name == "profile.json"}
        with suppress(OSError):
            others.update(path for path in (root / "profiles").iterdir() if path.is_dir())
        named = (self._read(folder, folder.name) for folder in others - {root})
        self.all = [self._read(root, FIRST_NAME), *sorted(named, key=lambda p: p.name.casefold())]

    def find(self, name: str) -> Profile | None:
        return next((each for each in self.all if each.name.casefold() == name.casefold()), None)

    def find_or_add(self, name: str) -> Profile:
        name = _checked(name)
        self.reload()
        if profile := self.find(name):
            return profile
        # A name is never part of a path, so any name will do on any system.
        key = name.casefold()
        while (folder := data_folder() / "profiles" / _digest(key)) in dict(self.all).values():
            key += "+"  # its first owner has taken another name
        return self._write(Profile(name, folder))

    def rename(self, profile: Profile, name: str) -> Profile:
        name = _checked(name)
        if self.find(name) not in (None, profile):
            raise OthelloError(f"there is a player called {name} already")
        return self._write(profile._replace(name=name))

    def _read(self, folder: Path, otherwise: str) -> Profile:
        """A profile whose name is lost still has everything else."""
        path = folder / "profile.json"
        with suppress(StoredFileError), reading(path):
            data = json.loads(self._writer.unsaved.get(path) or path.read_bytes())
            return Profile(_checked(structure(data, _Stored, VERSION).name), folder)
        return Profile(otherwise, folder)

    def _write(self, profile: Profile) -> Profile:
        self._writer.write(profile.folder / "profile.json", to_json(_Stored(profile.name), VERSION))
        self.reload()
        return profile


def _checked(name: str) -> str:
    if not (name := tidy_name(name)):
        raise OthelloError("a player needs a name")
    return name


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]
