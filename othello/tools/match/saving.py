"""Writes the games of a match to one file, each as it ends."""

from collections.abc import Callable, Iterable
from pathlib import Path

from othello.files.saving import SavedFile, SaveError, Source, append_to, check_output, save_file
from othello.formats import write_game
from othello.formats.errors import FormatError
from othello.formats.kinds import SUFFIXES, TEXT_FORMATS
from othello.formats.losses import loss_notice
from othello.formats.writing import left_out
from othello.model import Game


class GameFile:
    """The file that a match is saved to. What it held stays until there is a game to write."""

    def __init__(self, path: Path, inputs: Iterable[Source], say: Callable[[str], object]) -> None:
        kinds = {suffix: kind for suffix, kind in SUFFIXES.items() if kind in TEXT_FORMATS}
        if path.suffix.lower() not in kinds:
            raise FormatError(
                f"cannot save games as {path.name}: end the name with one of {', '.join(kinds)}"
            )
        try:
            check_output(path, inputs)
        except SaveError as error:
            raise FormatError(f"cannot save the games: {error}") from None
        self._path, self._kind, self._say = path, kinds[path.suffix.lower()], say
        self._saved: SavedFile | None = None

    def add(self, game: Game) -> None:
        text = write_game(game, self._kind)
        if self._saved:
            append_to(self._saved, text)
            return
        self._saved = save_file(self._path, text)
        self._say(self._saved.notice)
        self._say(loss_notice(left_out(game, self._kind), self._kind))
