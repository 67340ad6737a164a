"""Saving to a file that the user names: a game, or a picture of its board."""

import os
import re
import time
from pathlib import Path
from typing import Final

from othello.app.messages import sentence
from othello.files.saving import save_file
from othello.formats import file_content, format_for
from othello.formats.losses import loss_notice
from othello.formats.writing import left_out, numbered_diagram
from othello.model import Game

WITH_VARIATIONS: Final = {
    ".pgn": "PGN, with variations",
    ".sgf": "SGF, with variations",
    ".json": "JSON, with everything",
}
DIAGRAMS: Final = {".png": "PNG picture", ".svg": "SVG picture"}
KINDS: Final = {
    **WITH_VARIATIONS,
    ".ggf": "GGF",
    ".txt": "Transcript",
    ".obf": "OBF position",
    **DIAGRAMS,
}


def suggested_name(game: Game) -> str:
    """`Ann-Bob-20240131-1830.pgn`: the players, where they are known, and the time now."""
    players = re.findall(r"\w+", f"{game.info.black[:24]} {game.info.white[:24]}")
    return "-".join([*(players or ["othello"]), time.strftime("%Y%m%d-%H%M.pgn")])


def export(game: Game, path: Path) -> str:
    """The suffix chooses the format. Returns what to tell the user, who must know of any loss."""
    kind = format_for(path)
    saved = save_file(path, file_content(game, kind, variations=True))
    said = []
    if lost := left_out(game, kind):
        said.append(sentence(loss_notice(lost, kind)))
    if "variations" in lost:
        said.append("It has only the line on the board; a .pgn keeps the variations too.")
    if "moves after a resignation" in lost:
        said.append("Only a .json keeps moves after a resignation.")
    return " ".join([f"{str(saved).removesuffix('.')}.", *said]) if said else str(saved)


def export_diagram(game: Game, path: Path) -> str:
    """The whole game as one numbered picture. Returns what to tell the user."""
    return str(save_file(path, numbered_diagram(game, format_for(path))))


def user_path(text: str) -> Path:
    """A path as people type it, or as it arrives, in quotes, when a file is dragged in."""
    return Path(os.path.expanduser(text.strip().strip("'\"")))  # noqa: PTH111 - it never raises


def path_exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path's raises on a name as long as a pasted game
