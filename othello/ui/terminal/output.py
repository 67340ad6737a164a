"""Text and boards for any terminal: with or without colour, in Unicode or in plain ASCII."""

import codecs
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import zip_longest
from typing import Any

from rich.console import Console
from rich.text import Text

from othello.app.messages import sentence
from othello.formats.text import safe_text
from othello.lab.narration.wording import in_encoding
from othello.model import OthelloError, Position
from othello.ui.terminal.board import BoardStyle, Marks

_IN_ASCII = str.maketrans(
    {"“": '"', "”": '"', "–": "-", "—": "-", "±": "+/-", "✓": "+", "★": "*", "×": "x", "’": "'"}
)
TYPED = "bold #0087d7"  # what can be typed or clicked; it reads on a dark ground or a light one
NOTICE, WRONG, RIGHT = "#c77c00", "#ee4040", "#1fa34a"
WORD_WIDTH = 10  # of the column of words to type, in a menu
SPINNER_AFTER = 0.3  # seconds; a shorter wait would only flicker


class QuitError(Exception):
    """The user typed `quit`, or the input ended."""


class Output:
    """The terminal: everything is printed, and every line is read, through here."""

    def __init__(self, console: Console | None = None) -> None:
        self.console = console or _Console(highlight=False, markup=False, emoji=False)
        self.ascii = not codecs.lookup(self.console.encoding).name.startswith("utf")
        self.colored = self.console.color_system is not None and not self.console.no_color
        sixteen = self.console.color_system in ("standard", "windows")
        self.board_style = BoardStyle(
            ascii=self.ascii, colored=self.colored, sixteen_colors=sixteen
        )

    @property
    def interactive(self) -> bool:
        """Whether a person is typing, rather than a script."""
        return sys.stdin is not None and sys.stdin.isatty()

    def say(self, text: str = "", style: str = "") -> None:
        """Print plain text, never markup. A terminal wraps it; a pipe gets whole lines."""
        wrap = self.console.is_terminal
        self.console.print(self.text(text, style), soft_wrap=not wrap)

    def tip(self, text: str) -> None:
        """Say something that the full screen has in view anyway."""
        self.say(text, "dim")

    @contextmanager
    def explaining(self, advice: str = "") -> Iterator[None]:
        """A user's mistake ends the block, and is explained."""
        try:
            yield
        except OthelloError as error:
            self.say(f"{sentence(error)}\n{advice}".strip(), WRONG)

    def text(self, words: str, style: str = "") -> Text:
        return Text(self.plain(words), style)

    def write(self, line: Text) -> None:
        """Print one line with several styles. Its ASCII spelling must be just as long."""
        line.plain = self.plain(line.plain)
        self.console.print(line, soft_wrap=True)

    def choices(self, *choices: tuple[str, str]) -> None:
        """A row of a menu: words to type, each with its meaning."""
        line = Text()
        for word, meaning in choices:
            line.append(f"  {word}".ljust(WORD_WIDTH), TYPED).append(f"{self.plain(meaning):<19}")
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

    def read(self, prompt: str, *, escape: str | None = None) -> str:
        """A line from the user. Raises `QuitError` at `quit`, or at the end of input.

        `escape` is the line that goes back from this prompt. On the full screen, Esc gives it.
        """
        line = self._input(prompt, escape)
        line = line.lstrip("\ufeff").strip()
        if line.lower() in ("quit", "exit", "q"):
            raise QuitError
        return line

    def read_or_back(self, prompt: str) -> str:
        """For a prompt that can be left. Esc and `menu` both give `back`."""
        line = self.read(prompt, escape="back")
        return "back" if line == "menu" else line

    def _input(self, prompt: str, escape: str | None) -> str:
        try:
            line = input(self.plain(prompt)) if sys.stdin else None
        except EOFError:
            line = None
        if line is None or not self.interactive:
            self.say(line or "")  # nothing echoed it, and a transcript should read as it ran
        return "quit" if line is None else line

    def warn(self, message: str) -> None:
        print(self.plain(message), file=sys.stderr)

    def new_page(self) -> None:
        """What has been said is finished with. A scrolling terminal just goes on."""

    @contextmanager
    def progress(self, label: Callable[[], str]) -> Iterator[Callable[[], None]]:
        """While something is awaited. Call what it gives often, and a spinner shows `label`."""
        started, status = time.monotonic(), None

        def tick() -> None:
            nonlocal status
            if status is not None:
                status.update(self.text(label()))
            elif self.console.is_terminal and time.monotonic() - started > SPINNER_AFTER:
                shape = "line" if self.ascii else "dots"
                status = spinner.enter_context(self.console.status("", spinner=shape))

        with ExitStack() as spinner:
            yield tick

    def agrees(self, question: str) -> bool:
        return self.read(f"{question} [y/N]> ", escape="n").lower() in ("y", "yes")

    def board(self, position: Position, *, beside: Sequence[Text] = (), **marks: Any) -> None:
        """Print a board with some of the fields of `Marks`, and lines `beside` it if they fit."""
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

    def board_lines(self, position: Position, **marks: Any) -> list[Text]:
        return self.board_style.lines(position, Marks(**marks), self.console.width)


def link(text: Text, line: str) -> Text:
    """`text`, marked so that on the full screen a click on it types `line`."""
    text.apply_meta({"line": line})
    return text


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit by itself, before the game is saved
