"""A board as a picture: one list of shapes, measured in squares, written as SVG or as PNG."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from unicodedata import east_asian_width

from othello.files.fonts import font_runs
from othello.formats.shapes import NONE, Box, Circle, Group, Text, svg_document
from othello.formats.text import safe_text
from othello.model import PASS, Color, Move, Position
from othello.model.geometry import squares_of
from othello.model.notation import COLUMNS

_MARGIN, _LINE, _LETTERS, _COORDINATES = 0.5625, 1 / 32, 0.3, 0.38
_FRAME, _LABEL = "#20252b", "#c9d1d9"
_FELT, _GRID, _TINT, _RING, _LAST_MOVE = "#2e8b57", "#1d5f3b", "#c0ca58", "#a8f0ff", "#e5484d"
_DISCS = {Color.BLACK: ("#1f2327", "#0b0d0f"), Color.WHITE: ("#f6f7f5", "#b9c0c4")}  # face, rim
_SVG_CELL = 64
_FACE = "Inter-Regular.otf"
_CAPTION_LETTERS_A_SQUARE = 5
_SMOOTHING = 4  # Pillow's circles are jagged, so they are drawn this much larger and then reduced


@dataclass(frozen=True, slots=True)
class Annotations:
    """What a diagram points out. `tinted` and `ringed` are sets of squares."""

    tinted: int = 0
    ringed: int = 0
    numbered: Sequence[Move] = ()  # a line of play
    on_discs: Sequence[Move] = ()  # discs that are numbered in this order, as in a game's diagram
    badges: Mapping[Move, tuple[str, str]] = field(default_factory=dict)  # a sign, and its colour


def board_svg(
    position: Position,
    *,
    last_move: Move | None = None,
    caption: str = "",
    annotations: Annotations | None = None,
    width: float | None = None,
) -> str:
    """An SVG document, or part of a page: the board, with `caption` under it."""
    caption = safe_text(caption)
    state = "the game is over" if position.is_over else f"{position.turn} to move"
    counts = ", ".join(f"{color} {position.count(color)}" for color in Color)
    about = f"{counts}; {state}"
    if annotations and annotations.on_discs:  # they are not flipped, so counts would mislead
        about = " ".join(map(position.move_name, annotations.on_discs))
    lines = svg_document(
        _shapes(position, last_move, caption, annotations or Annotations()),
        _extent(position, caption),
        caption or "Othello position",
        description=about,
        scale=_SVG_CELL,
        width=width,
        css_class="board",
    )
    return "\n".join([*lines, ""])


def board_group(position: Position, x: float, y: float, width: float) -> Group:
    """A board as one shape of a larger picture."""
    shapes = list(_shapes(position, None, "", Annotations()))
    return Group(x, y, shapes, width / _extent(position, "")[0])


def board_png(
    position: Position,
    *,
    last_move: Move | None = None,
    caption: str = "",
    cell: int = 64,
    annotations: Annotations | None = None,
) -> bytes:
    """A PNG file with squares `cell` pixels wide. The caption goes under the board."""
    from PIL import Image, ImageDraw, ImageFont, PngImagePlugin  # kept out of start-up

    caption = safe_text(caption)
    across, down = _extent(position, caption)
    image = Image.new("RGB", (round(across * cell), round(down * cell)))
    for shape in _shapes(position, last_move, caption, annotations or Annotations()):
        x, y = round(shape.x * cell), round(shape.y * cell)
        if isinstance(shape, Box):
            wide, high = (max(1, round(side * cell)) for side in (shape.width, shape.height))
            image.paste(shape.fill, (x, y, x + wide, y + high))
        elif isinstance(shape, Circle):
            half = round(shape.radius * cell) + 2
            large, fine = Image.new("RGBA", (2 * half * _SMOOTHING,) * 2), cell * _SMOOTHING
            fill, rim = (None if each == NONE else each for each in (shape.fill, shape.outline))
            radius = (shape.radius + bool(rim) * shape.weight / 2) * fine
            centre = (half * _SMOOTHING - 0.5,) * 2
            ImageDraw.Draw(large).circle(centre, radius, fill, rim, round(shape.weight * fine))
            disc = large.reduce(_SMOOTHING)
            image.paste(disc, (x - half, y - half), disc)
        else:
            runs = font_runs(shape.text, _FACE)
            parts = [(part, ImageFont.truetype(file, shape.size * cell)) for part, file in runs]
            left = x - sum(font.getlength(part) for part, font in parts) / 2
            for part, font in parts:
                place = (left, y + shape.size * cell / 3)
                ImageDraw.Draw(image).text(place, part, shape.color, font, "ls")
                left += font.getlength(part)
    details, file = PngImagePlugin.PngInfo(), io.BytesIO()
    if caption:
        details.add_itxt("Title", caption)
    image.save(file, "PNG", pnginfo=details)
    return file.getvalue()


def _extent(position: Position, caption: str) -> tuple[float, float]:
    side = position.size + 2 * _MARGIN
    return side, side + (0.2 if caption else 0)


def _shapes(
    position: Position, last_move: Move | None, caption: str, notes: Annotations
) -> Iterator[Box | Circle | Text]:
    """The whole picture, from the back to the front."""
    size = position.size

    def centre(square: int) -> tuple[float, float]:
        return _MARGIN + square % size + 0.5, _MARGIN + square // size + 0.5

    across, down = _extent(position, caption)
    yield Box(0, 0, across, down, _FRAME)
    yield Box(_MARGIN, _MARGIN, size, size, _FELT)
    for x, y in map(centre, squares_of(notes.tinted)):
        yield Box(x - 0.5, y - 0.5, 1, 1, _TINT)
    yield from _grid(size)
    for color in Color:
        for square in squares_of(position.discs(color)):
            yield Circle(*centre(square), 0.405, *_DISCS[color], 0.03)
            if square == last_move:
                yield Circle(*centre(square), 0.09, _LAST_MOVE)
    for square in squares_of(notes.ringed):
        yield Circle(*centre(square), 0.39, NONE, _RING, 0.11)
    for number, square in enumerate((move for move in notes.numbered if move != PASS), 1):
        yield Circle(*centre(square), 0.29, _GRID)
        yield Text(*centre(square), str(number), "#ffffff", 0.44)
    for number, square in enumerate(notes.on_discs, 1):
        ink = _DISCS[Color.WHITE if position.at(square) is Color.BLACK else Color.BLACK][0]
        yield Text(*centre(square), str(number), ink, 0.42 if number < 100 else 0.34)
    for square, (sign, fill) in notes.badges.items():
        yield Circle(*centre(square), 0.29, fill)
        yield Text(*centre(square), sign, _FRAME, 0.44)
    if not (position.is_over or notes.on_discs):  # a small disc in the corner shows who is to move
        yield Circle(_MARGIN / 2, _MARGIN / 2, 0.175, _DISCS[position.turn][0], _FELT, 0.07)
    if caption:
        widths = accumulate(1 + (east_asian_width(letter) in "WF") for letter in caption)
        room = sum(width < size * _CAPTION_LETTERS_A_SQUARE for width in widths)
        shown = caption if len(caption) <= room + 1 else caption[:room] + "…"
        yield Text(across / 2, across - _MARGIN / 2 + 0.1, shown, _LABEL, _LETTERS)


def _grid(size: int) -> Iterator[Box | Circle | Text]:
    """The lines, the coordinates and the four stars."""
    for line in range(size + 1):
        edge, start = _MARGIN + line - _LINE / 2, _MARGIN - _LINE / 2
        yield Box(edge, start, _LINE, size + _LINE, _GRID)
        yield Box(start, edge, size + _LINE, _LINE, _GRID)
    for line in range(size):
        yield Text(_MARGIN + line + 0.5, _MARGIN / 2, COLUMNS[line], _LABEL, _COORDINATES)
        yield Text(_MARGIN / 2, _MARGIN + line + 0.5, str(line + 1), _LABEL, _COORDINATES)
    stars = (_MARGIN + 2, _MARGIN + size - 2) if size >= 8 else ()
    yield from (Circle(x, y, 0.07, _GRID) for x in stars for y in stars)
