"""Text and boards for any terminal: with or without colour, in Unicode or in plain ASCII."""

import codecs
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from rich.console import Console
from rich.text import Text

from othello.formats.text import safe_text
from othello.lab.narration.wording import in_encoding
from othello.model import PASS, Color, Move, Position
from othello.model.notation import COLUMNS

_IN_ASCII = str.maketrans(
    {"“": '"', "”": '"', "–": "-", "—": "-", "±": "+/-", "✓": "+", "★": "*", "×": "x", "’": "'"}
)
WORD_WIDTH = 10  # of the column of words to type, in a menu
_INK = {Color.BLACK: "#000000", Color.WHITE: "bold #ffffff"}
_HIGHLIGHT = "#ffe26e"


class _BoardColors(NamedTuple):
    felt: tuple[str, str]  # chequered, as there is no room for grid lines
    just_played: str  # under the last move, and the discs that it turned
    marked: str
    dot: str  # on an empty square


_FULL_COLORS = _BoardColors(("on #2e8f62", "on #29845a"), "on #55a56c", "on #af8700", "#0b4029")
# The nearest of sixteen colours to each of those greens is grey. PowerShell's yellow is white.
_SIXTEEN_COLORS = _BoardColors(("on green", "on green"), "on cyan", "on bright_blue", "black")


class QuitError(Exception):
    """The user typed `quit`, or the input ended."""


class Output:
    """The terminal: everything is printed, and every line is read, through here."""

    def __init__(self, console: Console | None = None) -> None:
        self.console = console or _Console(highlight=False, markup=False, emoji=False)
        self.ascii = not codecs.lookup(self.console.encoding).name.startswith("utf")
        self.colored = self.console.color_system is not None and not self.console.no_color
        has_sixteen = self.console.color_system in ("standard", "windows")
        self._colors = _SIXTEEN_COLORS if has_sixteen else _FULL_COLORS

    @property
    def interactive(self) -> bool:
        """Whether a person is typing, rather than a script."""
        return sys.stdin is not None and sys.stdin.isatty()

    def say(self, text: str = "", style: str = "") -> None:
        """Print plain text, never markup. A terminal wraps it; a pipe gets whole lines."""
        wrap = self.console.is_terminal
        self.console.print(Text(self.plain(text), style), soft_wrap=not wrap)

    def write(self, line: Text) -> None:
        """Print one line with several styles. Its ASCII spelling must be just as long."""
        line.plain = self.plain(line.plain)
        self.console.print(line, soft_wrap=True)

    def choices(self, *choices: tuple[str, str]) -> None:
        """A row of a menu: words to type, each with its meaning."""
        line = Text()
        for word, meaning in choices:
            line.append(f"  {word}".ljust(WORD_WIDTH), "bold cyan").append(
                f"{self.plain(meaning):<19}"
            )
        line.rstrip()
        if line.cell_len > self.console.width and self.console.is_terminal:
            rest = line[WORD_WIDTH:].wrap(self.console, max(20, self.console.width - WORD_WIDTH))
            line = line[:WORD_WIDTH] + Text("\n" + " " * WORD_WIDTH).join(rest)
        self.write(line)

    def plain(self, text: str) -> str:
        """`text` without control characters and, where need be, in ASCII."""
        text = "\n".join(
            line if line.isprintable() else safe_text(line) for line in text.split("\n")
        )
        if not self.ascii:
            return text
        letters = unicodedata.normalize("NFKD", in_encoding(text.translate(_IN_ASCII), "ascii"))
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return bare.encode("ascii", "replace").decode()

    def read(self, prompt: str) -> str:
        """A line from the user. Raises `QuitError` at `quit`, or at the end of input."""
        try:
            line = input(self.plain(prompt)) if sys.stdin else None
        except EOFError:
            line = None
        if line is None or not self.interactive:
            self.say(line or "")  # nothing echoed it, and a transcript should read as it ran
        line = "quit" if line is None else line.lstrip("\ufeff").strip()
        if line.lower() in ("quit", "exit", "q"):
            raise QuitError
        return line

    def agrees(self, question: str) -> bool:
        return self.read(f"{question} [y/N]> ").lower() in ("y", "yes")

    def disc(self, color: Color) -> Text:
        """A disc as the board draws it, for use in a line of text."""
        text = f" {self._glyph(color)} " if self.colored else self._glyph(color)
        return Text(text, f"{_INK[color]} {self._colors.felt[0]}")

    def board(self, position: Position, *, beside: Sequence[Text] = (), **marks: Any) -> None:
        """Print a board with the `marks` of `board_lines`, and lines `beside` it if they fit."""
        self.side_by_side(self.board_lines(position, **marks), [Text(), *beside])

    def side_by_side(self, left: Sequence[Text], right: Sequence[Text]) -> None:
        """Print two blocks of lines, or one under the other if the terminal is too narrow."""
        first, second = (
            max((line.cell_len for line in block), default=0) for block in (left, right)
        )
        if first + 3 + second <= self.console.width:
            lines = [
                Text.assemble(one, " " * (first + 3 - one.cell_len), other) if other else one
                for one, other in zip_longest(left, right, fillvalue=Text())
            ]
        else:
            lines = [*left, *filter(None, right)]
        self.console.print(Text("\n").join(lines), soft_wrap=True)

    def board_lines(
        self,
        position: Position,
        *,
        legal: int = 0,
        last: Move | None = None,
        labels: Mapping[int, str] | None = None,
        marked: int = 0,
        flipped: int = 0,
        numbered: Sequence[Move] = (),
        label_styles: Mapping[int, str] | None = None,
    ) -> list[Text]:
        """A board's lines. `labels` replace what is on their squares."""
        size, colors = position.size, self._colors
        labels = {square: self.plain(label) for square, label in (labels or {}).items()}
        numbers = {move: n for n, move in enumerate((m for m in numbered if m != PASS), start=1)}
        widths = self._column_widths(size, labels)
        lines = [Text("   " + "".join(map(_centred, COLUMNS, widths)), "dim")]
        for row in range(size):
            line = Text.assemble((f"{row + 1:>2} ", "dim"))
            for square in range(row * size, (row + 1) * size):
                text, ink = self._cell(position, square, legal, square == last, marked)
                if square in numbers and (color := position.at(square)):
                    text = f"{self._glyph(color)}{numbers[square]}".rjust(3)
                fresh = square == last or square in numbers or flipped >> square & 1
                ground = colors.just_played if fresh else colors.felt[(row + square) % 2]
                style = f"{ink} {colors.marked if marked >> square & 1 else ground}"
                if square in labels:
                    text = labels[square]
                    style = (label_styles or {}).get(square, f"{style} bold {_HIGHLIGHT}")
                line.append(_centred(text, widths[square % size]), style)
            lines.append(line)
        return lines

    def _column_widths(self, size: int, labels: Mapping[int, str]) -> list[int]:
        """All alike if the terminal has room for that, or else each as narrow as it can be."""
        widths = [3] * size
        for square, label in labels.items():
            widths[square % size] = max(widths[square % size], len(label) + 1)
        return [max(widths)] * size if 3 + size * max(widths) <= self.console.width else widths

    def _cell(
        self, position: Position, square: int, legal: int, last: bool, marked: int
    ) -> tuple[str, str]:
        color = position.at(square)
        if color is not None:
            glyph, ink = self._glyph(color), _INK[color]
        elif legal >> square & 1:
            glyph, ink = "*", f"bold {_HIGHLIGHT}"
        else:
            glyph, ink = "." if self.ascii else "·", self._colors.dot
        if marked >> square & 1 and not self.colored:
            return f"({glyph})", ink
        return f"[{glyph}]" if last else glyph, ink

    def _glyph(self, color: Color) -> str:
        # Without colour, a filled circle looks white on a dark terminal and black on a light one.
        if self.ascii or not self.colored:
            return "X" if color is Color.BLACK else "O"
        return "●" if color is Color.BLACK else "○"


def _centred(text: str, width: int) -> str:
    """Unlike `str.center`, this always puts an odd space on the right, so labels never touch."""
    return f"{text:^{width}}"


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit by itself, before the game is saved
