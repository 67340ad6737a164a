"""Saving a game, or a picture of its board, to a file that the user names."""

from pathlib import Path
from typing import Final

from othello.app.storage.atomic import write_atomically
from othello.formats import file_content, format_for
from othello.model import Game, OthelloError

KINDS: Final = {
    ".pgn": "PGN",
    ".sgf": "SGF, with variations",
    ".ggf": "GGF",
    ".txt": "Transcript",
    ".json": "JSON, with everything",
    ".obf": "OBF position",
    ".png": "PNG picture",
    ".svg": "SVG picture",
}


def export(game: Game, path: Path) -> None:
    """The suffix chooses the format."""
    content = file_content(game, format_for(path))
    try:
        if not path.parent.is_dir():
            raise OthelloError(f"cannot write {path}: there is no folder {path.parent}")
        write_atomically(path, content)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise OthelloError(f"cannot write {path}: {cause}") from None


def user_path(text: str) -> Path:
    """A path as people type it, or as it arrives, in quotes, when a file is dragged in."""
    path = Path(text.strip().strip("'\""))
    try:
        return path.expanduser()
    except RuntimeError:  # ~ followed by no user's name
        return path


def path_exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):  # a pasted game is too long for a file name
        return False
