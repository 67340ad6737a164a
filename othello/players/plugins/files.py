"""Finding the user's files, without running them."""

import os
import re
from collections.abc import Sequence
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
    return list(filter(holds_engine, _files_in(folder)))


def heuristic_files(folder: Path | None) -> list[Path]:
    return list(filter(holds_heuristic, _files_in(folder)))


def holds_engine(file: Path) -> bool:
    """An engine's function may have any name, so only a heuristic's name tells against it."""
    names = names_in(file)
    return bool(names.intersection(ENGINE_NAMES)) or not names.intersection(HEURISTIC_NAMES)


def holds_heuristic(file: Path) -> bool:
    return bool(names_in(file).intersection(HEURISTIC_NAMES))


def has_plain_heuristic(file: Path) -> bool:
    """Whether another search can rate leaves as it does: by a function of the position alone."""
    return holds_heuristic(file) and not _after_the_position(file, HEURISTIC_NAMES)


def ignores_limits(file: Path) -> bool:
    """Whether its search takes a depth at most, so that no heuristic or move order reaches it."""
    return _after_the_position(file, ENGINE_NAMES) in ("", "depth")


def _after_the_position(file: Path, names: Sequence[str]) -> str | None:
    """The second parameter, if any, of the first of `names` in it. `None` if that is no `def`."""
    name = next(filter(names_in(file).__contains__, names), None)
    code = re.sub("#.*", "", _source(file))  # a comment may stand between the parameters
    found = name and re.search(rf"^def\s+{name}\s*\([^,)]*,?\s*(\w*)", code, re.MULTILINE)
    return found[1] if found else None


def _files_in(folder: Path | None) -> list[Path]:
    """A name such as `_helpers.py` is passed over."""
    return sorted(filter(os.path.isfile, folder.glob("[!._]*.py"))) if folder else []


def names_in(file: Path) -> set[str]:
    return set(_TOP_LEVEL_NAME.findall(_source(file)))


def _source(file: Path) -> str:
    """A file that cannot be read defines nothing; loading it will say why."""
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""
