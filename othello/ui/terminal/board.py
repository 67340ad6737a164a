"""How a board looks in any terminal: each square's sign and colours, and a board for printing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rich.text import Text

from othello.model import PASS, Color, Move, Position
from othello.model.notation import COLUMNS

_INK = {Color.BLACK: "#000000", Color.WHITE: "bold #ffffff"}
_HIGHLIGHT = "bold #ffe26e"
_LAST = "#ff4b3e"


class _Colors(NamedTuple):
    felt: tuple[str, str]  # chequered, as there is no room for grid lines
    just_played: str  # under the last move, and the discs that it turned
    marked: str
    cursor: str
    dot: str  # on an empty square
    hollow: str  # inside a large white disc


_FULL = _Colors(("#2e8f62", "#29845a"), "#55a56c", "#af8700", "#2f6fd0", "#0b4029", "#b4c0b8")
# The nearest of sixteen colours to each of those greens is grey. PowerShell's yellow is white.
_SIXTEEN = _Colors(("green", "green"), "cyan", "bright_blue", "red", "black", "white")


@dataclass
class Marks:
    """What is shown on a board besides its discs. Sets of squares are bitboards."""

    legal: int = 0
    last: Move | None = None
    flipped: int = 0
    marked: int = 0
    cursor: int | None = None
    numbered: Sequence[Move] = ()  # a line of moves that has been played out
    first: Color | None = None  # whose move that line begins with
    labels: Mapping[int, str] = field(default_factory=dict)  # in place of what is on their squares
    label_colors: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # ink and ground
    footnotes: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # text and style

    @cached_property
    def numbers(self) -> dict[int, int]:
        return {move: n for n, move in enumerate((m for m in self.numbered if m != PASS), start=1)}

    def color_at(self, position: Position, square: int) -> Color | None:
        """A numbered disc keeps the colour that placed it, even once it is flipped."""
        color = position.at(square)
        if not (color and self.first and square in self.numbers):
            return color
        return self.first.other if self.numbered.index(square) % 2 else self.first


class BoardStyle:
    def __init__(self, *, ascii: bool, colored: bool, sixteen_colors: bool) -> None:
        self.ascii, self.colored = ascii, colored
        self.old = sixteen_colors  # such a console's font has few shapes, too
        self.dot = "." if ascii else "·"
        self._colors = _SIXTEEN if sixteen_colors else _FULL

    def glyph(self, color: Color) -> str:
        # Without colour, a filled circle looks white on a dark terminal and black on a light one.
        if self.ascii or not self.colored:
            return "X" if color is Color.BLACK else "O"
        return "●" if color is Color.BLACK else "○"

    def disc(self, color: Color) -> Text:
        """A disc as the board draws it, for use in a line of text."""
        text = f" {self.glyph(color)} " if self.colored else self.glyph(color)
        return Text(text, f"{_INK[color]} on {self._colors.felt[0]}")

    def ghost(self, color: Color, number: int) -> tuple[str, str]:
        """A footnote for a disc that is only being thought of."""
        inks = "bold #ffffff on #000000" if color is Color.BLACK else "#000000 on #ffffff"
        return (
            (f" {number} ", inks) if self.colored else (f"{self.glyph(color)}{number}", "reverse")
        )

    def disc_pixels(self, color: Color, square: int, marks: Marks) -> tuple[str, str]:
        """The colours of a large disc's rim and of its middle, which shows any mark on it."""
        rim, middle = ("#000000",) * 2 if color is Color.BLACK else ("#ffffff", self._colors.hollow)
        if marks.marked >> square & 1:
            return rim, self._colors.marked
        return rim, _LAST if square == marks.last and square not in marks.numbers else middle

    def square(self, position: Position, square: int, marks: Marks) -> tuple[str, str, str]:
        """Its text, the style of that, and the colour under it."""
        colors, marked = self._colors, marks.marked >> square & 1
        color = marks.color_at(position, square)
        text, ink = self.dot, colors.dot
        if color is not None:
            text, ink = self.glyph(color), _INK[color]
        elif marks.legal >> square & 1:
            text, ink = "*", _HIGHLIGHT
        if color and square in marks.numbers:
            text = f"{text}{marks.numbers[square]}".rjust(3)
        elif marked and not self.colored:
            text = f"({text})"
        elif square == marks.last:
            text = f"[{text}]"
        fresh = square == marks.last or square in marks.numbers or marks.flipped >> square & 1
        ground = (
            colors.just_played if fresh else colors.felt[(square // position.size + square) % 2]
        )
        ground = colors.marked if marked else ground
        if square in marks.labels:
            text = marks.labels[square]
            ink, ground = marks.label_colors.get(square, (_HIGHLIGHT, ground))
        if square == marks.cursor:
            ink = _HIGHLIGHT if square in marks.labels else ink
            return text, ink if self.colored else "reverse", colors.cursor
        return text, ink, ground

    def lines(self, position: Position, marks: Marks, room: int) -> list[Text]:
        """A line for each row. Columns are alike if there is `room`, or else narrow."""
        size, widths = position.size, [3] * position.size
        for square, label in marks.labels.items():
            widths[square % size] = max(widths[square % size], len(label) + 1)
        if 3 + size * max(widths) <= room:
            widths = [max(widths)] * size
        lines = [Text("   " + "".join(map(_centred, COLUMNS, widths)), "dim")]
        for row in range(size):
            line = Text.assemble((f"{row + 1:>2} ", "dim"))
            for column, width in enumerate(widths):
                text, ink, ground = self.square(position, row * size + column, marks)
                line.append(_centred(text, width), f"{ink} on {ground}")
            lines.append(line)
        return lines


def _centred(text: str, width: int) -> str:
    """Unlike `str.center`, this always puts an odd space on the right, so labels never touch."""
    return f"{text:^{width}}"
