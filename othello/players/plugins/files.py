"""Finding the user's files, without running them."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Final

from othello.players.player import PlayerError

# What the function in a file may be called, in order of preference.
ENGINE_NAMES: Final = ("ENGINE", "search", "choose", "choose_move", "best_move", "get_move", "play")
HEURISTIC_NAMES: Final = ("HEURISTIC", "evaluate", "heuristic", "evaluation", "score")

_TOP_LEVEL_NAME = re.compile(r"^(?:def\s+)?(\w+)\s*[(=:]", re.MULTILINE)


def find_file(name: str, folder: Path | None) -> Path | None:
    """The file that a path, or a name in `folder`, stands for. A missing `.py` is an error."""
    is_path = name.lower().endswith(".py")
    places = [Path(os.path.expanduser(name))] if is_path else []  # noqa: PTH111 - never raises
    if folder is not None and name:
        places.append(folder / (name if is_path else f"{name}.py"))
    for place in places:
        with suppress(OSError):
            if place.is_file():
                return place.resolve()
    if is_path:
        also = f", nor one in {folder}" if folder and not places[0].is_absolute() else ""
        raise PlayerError(f"there is no file {name}{also}")
    return None


def engine_files(folder: Path | None) -> list[Path]:
    """The `.py` files in a folder, but for those that hold only a heuristic."""
    return [
        file
        for file, names in _contents(folder)
        if names.intersection(ENGINE_NAMES) or not names.intersection(HEURISTIC_NAMES)
    ]


def heuristic_files(folder: Path | None) -> list[Path]:
    return [file for file, names in _contents(folder) if names.intersection(HEURISTIC_NAMES)]


def _contents(folder: Path | None) -> list[tuple[Path, set[str]]]:
    """Each file with the names that it defines. A name such as `_helpers.py` is passed over."""
    contents = []
    for file in sorted(folder.glob("[!._]*.py")) if folder else []:
        with suppress(OSError):
            text = file.read_text(encoding="utf-8-sig", errors="replace")
            contents.append((file, set(_TOP_LEVEL_NAME.findall(text))))
    return contents
