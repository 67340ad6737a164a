"""The colours of the board and of what lies on it. They are the same in both themes."""

from dataclasses import replace
from functools import cache
from typing import Final, NamedTuple

from othello.ui.window.kit.theme import THEMES, Ink, Theme, ink

BLACK_DISC: Final = ink("181a1d")
WHITE_DISC: Final = ink("f4f3ee")
LAST_MOVE: Final = ink("f06048")
CURSOR: Final = ink("ffe26e")


class BoardStyle(NamedTuple):
    felt: Ink
    grid: Ink
    frame: Ink
    coordinates: Ink


BOARD_STYLES: Final = {
    "green": BoardStyle(ink("2e8f62"), ink("1d6846"), ink("163e2d"), ink("bedecd")),
    "blue": BoardStyle(ink("3f7fb5"), ink("2b5c87"), ink("1b364f"), ink("c3d9ec")),
    "wood": BoardStyle(ink("c0915a"), ink("8d6335"), ink("4f3319"), ink("ecd7b8")),
    "slate": BoardStyle(ink("77828e"), ink("57616c"), ink("2d343c"), ink("d0d6dd")),
}


@cache
def theme_for(name: str, board: str) -> Theme:
    """A theme whose skin is the name of a board style."""
    return replace(THEMES[name], skin=board)


def board_style(theme: Theme) -> BoardStyle:
    return BOARD_STYLES[theme.skin or "green"]
