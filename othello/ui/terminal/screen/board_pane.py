"""A board as large as the terminal allows, with a cursor and flips that are seen.

A character cell holds two square pixels, one above the other, and discs are drawn in those.
"""

import math
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from othello.model import Color, Position
from othello.model.geometry import squares_of
from othello.model.notation import COLUMNS
from othello.ui.terminal.board import BoardStyle, Marks
from othello.ui.terminal.screen.layout import Block

FLIP_SECONDS = 0.36
MARGIN = 3  # columns, for the rows' numbers
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_DIM = Style(dim=True)


class BoardPane:
    def __init__(self, style: BoardStyle, *, animated: bool) -> None:
        self.position = Position.start()
        self.cursor: int | None = None
        self._style = style
        self._animated = animated
        self._flipping, self._changed_at = 0, 0.0
        self._cell = 1, 1  # a square's width and height, as last drawn

    @property
    def moving(self) -> bool:
        return bool(self._flipping)

    @property
    def previews(self) -> bool:
        return self.cursor is not None and bool(self.position.legal_squares() >> self.cursor & 1)

    def show(self, position: Position) -> bool:
        """Call often, with the position as it is now. True if it needs drawing."""
        before, self.position = self.position, position
        if position.size != before.size:
            self.cursor, self._flipping = None, 0
        elif changed := position.discs(Color.BLACK) ^ before.discs(Color.BLACK):
            one_move = (position.empty ^ before.empty).bit_count() == 1
            self._flipping = changed & ~before.empty & ~position.empty if one_move else 0
            self._flipping *= self._animated
            self._changed_at = time.monotonic()
        was_moving = self.moving
        if time.monotonic() - self._changed_at > FLIP_SECONDS:
            self._flipping = 0
        return position != before or was_moving

    def key(self, name: str) -> bool:
        """The arrows move the cursor, and Space takes it to the next legal move."""
        size, legal = self.position.size, squares_of(self.position.legal_squares())
        if name not in (*_ARROWS, "space"):
            return False
        if self.cursor is None or name == "space":
            later = [each for each in legal if self.cursor is None or each > self.cursor]
            self.cursor = next(iter(later + legal), self.cursor or 0)
        else:
            (row, column), (down, across) = divmod(self.cursor, size), _ARROWS[name]
            self.cursor = (row + down) % size * size + (column + across) % size
        return True

    def square_at(self, x: int, y: int) -> int | None:
        row, column = (y - 1) // self._cell[1], (x - MARGIN) // self._cell[0]
        size = self.position.size
        return row * size + column if 0 <= row < size and 0 <= column < size else None

    def draw(self, marks: Marks, width: int, height: int) -> Block:
        """Within that room. With the cursor on a legal move, its flips are previewed."""
        size = self.position.size
        across, down = (width - MARGIN) // size, (height - 1) // size
        down = max(1, min(down, across // 2))
        across = max(2, min(across, 2 * down + (down < 4)))
        self._cell = across, down
        marks = replace(marks, cursor=self.cursor)
        if self.cursor is not None and marks.legal >> self.cursor & 1:
            marks.flipped, marks.marked = 0, self.position.flips(self.cursor)
        letters = "".join(f"{letter:^{across}}" for letter in COLUMNS[:size])
        lines = [[Segment(" " * MARGIN + letters, _DIM)]]
        for row in range(size):
            squares = [self._square(row * size + column, marks) for column in range(size)]
            for y in range(down):
                number = f"{row + 1:>2} " if y == (down - 1) // 2 else " " * MARGIN
                lines.append([Segment(number, _DIM), *(s for each in squares for s in each[y])])
        return lines

    def _square(self, square: int, marks: Marks) -> Sequence[Sequence[Segment]]:
        style, position, (across, down) = self._style, self.position, self._cell
        color, narrowed = marks.color_at(position, square), 1.0
        if color and self._flipping >> square & 1 and square not in marks.numbers:
            turn = math.cos(math.pi * min(1, (time.monotonic() - self._changed_at) / FLIP_SECONDS))
            color, narrowed = color.other if turn > 0 else color, round(abs(turn) * 4) / 4
        text, ink, ground = style.square(position, square, marks)
        numbered = square in marks.numbers or square in marks.labels
        if color and down > 1 and style.colored and not style.ascii:
            label = text.lstrip(" ●○") if numbered else ""
            rim, middle = style.disc_pixels(color, square, marks)
            smooth = across > 4 and down < 4 and narrowed == 1 and not style.old
            return _disc(self._cell, (rim, middle, ground), narrowed, label, smooth=smooth)
        if color and not numbered and narrowed < 1:
            text = "|" if narrowed < 0.6 else style.glyph(color)
        elif color and not numbered and down > 1:
            text = text.replace(glyph := style.glyph(color), glyph * (across - 3))
        elif not color and not numbered and down > 1 and style.colored:
            text = text.replace("*", "*" if style.ascii else "•")
            text = text if style.old else text.replace(style.dot, " ")  # which has no chequers
        if (footnote := marks.footnotes.get(square)) and square not in marks.labels:
            text = ""
        return _lettered(self._cell, text, ink, ground, footnote)


@lru_cache(maxsize=1024)
def _lettered(
    cell: tuple[int, int], text: str, ink: str, ground: str, footnote: tuple[str, str] | None
) -> Block:
    """`text` in the middle, and under it the `footnote`, which has the middle if that is free."""
    (across, down), blank = cell, _style("default", ground)
    middle = (down - 1) // 2
    rows = {middle: Segment(shortened(text, across), _style(ink, ground))}
    if footnote:
        rows[middle + bool(text)] = Segment(
            shortened(footnote[0], across), Style.parse(footnote[1])
        )
    lines = []
    for y in range(down):
        spare = across - (row := rows.get(y, Segment(""))).cell_length
        lines.append(
            [Segment(" " * (spare // 2), blank), row, Segment(" " * (spare - spare // 2), blank)]
        )
    return lines


def shortened(text: str, room: int) -> str:
    """A number loses its plus sign, and then its decimals. It is never cut into another number."""
    rounded = re.sub(r"^(\W?)(\d+\.\d+)$", lambda m: f"{m[1]}{float(m[2]):.0f}", text)
    forms = text, text.strip("[]() "), text.replace("+", ""), rounded.lstrip("+")
    sign = "" if text[:1].isalnum() else text[:1]
    return next((form for form in forms if len(form) <= room), sign)


@lru_cache(maxsize=1024)
def _disc(
    cell: tuple[int, int], inks: tuple[str, str, str], narrowed: float, label: str, *, smooth: bool
) -> Block:
    """Black's is solid and White's is a ring, so that they differ in shape too."""
    (across, down), (rim, middle, ground) = cell, inks
    radius = down - (0.55 if down > 3 else 0.05)

    def pixel(x: int, y: int) -> str:
        distance = math.hypot((x + 0.5 - across / 2) / max(narrowed, 0.25), y + 0.5 - down)
        return ground if distance > radius else middle if distance < max(1, radius / 2) else rim

    lines = []
    for y in range(down):
        cells = [("▀", pixel(x, 2 * y), pixel(x, 2 * y + 1)) for x in range(across)]
        if smooth:
            cells = _small_disc(cell, rim, middle, ground)[y]
        if label and y == (down - 1) // 2:
            ink = "#000000" if rim == "#ffffff" else "bold #ffffff"
            for x, letter in enumerate(label[:across], start=max(0, (across - len(label)) // 2)):
                cells[x] = letter, ink, middle if down > 2 else rim
        lines.append(
            [
                Segment((" " if ink == under else sign) * len(list(run)), _style(ink, under))
                for (sign, ink, under), run in groupby(cells)
            ]
        )
    return lines


def _small_disc(
    cell: tuple[int, int], rim: str, middle: str, ground: str
) -> list[list[tuple[str, str, str]]]:
    """Two or three rows have too few pixels for a circle, so this uses other parts of cells."""
    (across, down), outside, inverse = cell, (rim, ground), (ground, rim)
    crown, foot = ("▀", rim, middle), ("▄", rim, middle)
    if down == 3:
        crown, foot = ("▇", *outside), ("▁", *inverse)
    rows = (
        (("▗", *outside), ("▆", *outside), crown, ("▖", *outside)),
        *[(("▐", *outside), (" ", rim, rim), (" ", middle, middle), ("▌", *outside))] * (down - 2),
        (("▝", *outside), ("▂", *inverse), foot, ("▘", *outside)),
    )
    return [[left, side, *[mid] * (across - 4), side, right] for left, side, mid, right in rows]


def _style(ink: str, ground: str) -> Style:
    return Style.parse(f"{ink} on {ground}")
