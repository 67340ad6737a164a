"""Text and boards for any terminal: with or without colour, in Unicode or in plain ASCII."""

import codecs
import sys
import unicodedata
from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.text import Text

from othello.formats import safe_text
from othello.lab.wording import in_encoding
from othello.model import Color, Move, Position
from othello.model.notation import COLUMNS

_DASHES = str.maketrans("–—", "--")
_FELT = ("on #2e8f62", "on #29845a")  # two greens, as there is no room for grid lines
_INK = {Color.BLACK: "#000000", Color.WHITE: "#ffffff"}
_HIGHLIGHT = "#ffe26e"


class Output:
    def __init__(self, console: Console | None = None) -> None:
        self.console = console or _Console(highlight=False, markup=False, emoji=False)
        self.ascii = not codecs.lookup(self.console.encoding).name.startswith("utf")
        self.colored = self.console.color_system is not None and not self.console.no_color

    def say(self, text: str = "", style: str = "") -> None:
        """Print plain text, never markup. A terminal wraps it; a pipe gets whole lines."""
        wrap = self.console.is_terminal
        self.console.print(Text(self.plain(text), style), soft_wrap=not wrap)

    def plain(self, text: str) -> str:
        """`text` without control characters and, where need be, in ASCII."""
        text = "\n".join(
            line if line.isprintable() else safe_text(line) for line in text.split("\n")
        )
        if not self.ascii:
            return text
        letters = unicodedata.normalize("NFKD", in_encoding(text, "ascii").translate(_DASHES))
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return bare.encode("ascii", "replace").decode()

    def ask(self, prompt: str) -> str | None:
        """A line from the user, or `None` at the end of input."""
        try:
            line = input(self.plain(prompt)) if sys.stdin else None
        except EOFError:
            line = None
        if line is None or not sys.stdin.isatty():
            self.say(line or "")  # nothing echoed it, and a transcript should read as it ran
        if line is None:
            return None
        return line.lstrip("\ufeff").strip()

    def disc(self, color: Color) -> Text:
        """A disc as the board draws it, for use in a line of text."""
        text = f" {self._glyph(color)} " if self.colored else self._glyph(color)
        return Text(text, f"{_INK[color]} {_FELT[0]}")

    def board(
        self,
        position: Position,
        *,
        legal: int = 0,
        last: Move | None = None,
        labels: Mapping[int, str] | None = None,
        marked: int = 0,
        label_styles: Mapping[int, str] | None = None,
        beside: Sequence[Text] = (),
    ) -> None:
        """`labels` replace what is on their squares, and `beside` are lines to the right."""
        size = position.size
        labels = {square: self.plain(label) for square, label in (labels or {}).items()}
        widths = self._column_widths(size, labels)
        lines = [Text("   " + "".join(map(_centred, COLUMNS, widths)), "dim")]
        for row in range(size):
            line = Text.assemble((f"{row + 1:>2} ", "dim"))
            for square in range(row * size, (row + 1) * size):
                text, ink = self._cell(position, square, legal, square == last, marked)
                style = f"{ink} {_FELT[(row + square) % 2]}"
                if square in labels:
                    text = labels[square]
                    style = (label_styles or {}).get(square, f"{style} bold {_HIGHLIGHT}")
                line.append(_centred(text, widths[square % size]), style)
            lines.append(line)
        self._print_with_panel(lines, beside)

    def _column_widths(self, size: int, labels: Mapping[int, str]) -> list[int]:
        """All alike if the terminal has room for that, or else each as narrow as it can be."""
        widths = [3] * size
        for square, label in labels.items():
            widths[square % size] = max(widths[square % size], len(label) + 1)
        return [max(widths)] * size if 3 + size * max(widths) <= self.console.width else widths

    def _print_with_panel(self, lines: list[Text], beside: Sequence[Text]) -> None:
        widest = max((len(each) for each in beside), default=0)
        if len(lines[0]) + 3 + widest <= self.console.width and len(beside) < len(lines):
            for line, extra in zip(lines[1:], beside, strict=False):
                line.append("   ").append(extra)
        else:
            lines += [extra for extra in beside if extra]
        self.console.print(Text("\n").join(lines), soft_wrap=True)

    def _cell(
        self, position: Position, square: int, legal: int, last: bool, marked: int
    ) -> tuple[str, str]:
        color = position.at(square)
        if color is not None:
            glyph, ink = self._glyph(color), _INK[color]
        elif legal >> square & 1:
            glyph, ink = "*", _HIGHLIGHT
        else:
            glyph, ink = "." if self.ascii else "·", "#1d6846"
        if marked >> square & 1:
            return f"({glyph})", ink if color else _HIGHLIGHT
        return f"[{glyph}]" if last else glyph, ink

    def _glyph(self, color: Color) -> str:
        # Without colour, a filled circle looks white on a dark terminal and black on a light one.
        if self.ascii or not self.colored:
            return "X" if color is Color.BLACK else "O"
        return "●"


def _centred(text: str, width: int) -> str:
    """Unlike `str.center`, this always puts an odd space on the right, so labels never touch."""
    return f"{text:^{width}}"


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit by itself, before the game is saved
