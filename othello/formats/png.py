"""The board as PNG, drawn here so that a picture needs neither a window nor a font."""

import struct
import zlib
from itertools import pairwise
from math import ceil, floor, hypot, sqrt

from othello.formats import strokes
from othello.formats.diagram import FRAME, LABEL, LABEL_HEIGHT, Box, Circle, Label, shapes, side_of
from othello.formats.errors import FormatError
from othello.formats.names import safe_text
from othello.model import Move, Position

_CELLS = range(16, 257)
_DIGIT_HEIGHT = 0.68  # of a font's size


def board_png(
    position: Position, *, last_move: Move | None = None, caption: str = "", cell: int = 64
) -> bytes:
    """A PNG file with squares `cell` pixels wide. The caption is kept as its title, not drawn."""
    if cell not in _CELLS:
        raise FormatError(f"a square is {_CELLS[0]} to {_CELLS[-1]} pixels wide, not {cell}")
    canvas = _Canvas(round(side_of(position) * cell), cell)
    for shape in shapes(position, last_move):
        if isinstance(shape, Box):
            canvas.box(shape)
        elif isinstance(shape, Circle):
            canvas.circle(shape)
        else:
            canvas.label(shape)
    header = struct.pack(">2I5B", len(canvas.rows), len(canvas.rows), 8, 2, 0, 0, 0)  # 8-bit RGB
    title = b"Title\0\0\0\0\0" + safe_text(caption).encode("utf-8")
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", header),
            _chunk(b"iTXt", title) if caption else b"",
            _chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in canvas.rows))),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


class _Canvas:
    """Rows of pixels. An edge is smoothed by mixing in as much colour as covers each pixel."""

    def __init__(self, side: int, cell: int) -> None:
        self.rows = [bytearray(_rgb(FRAME) * side) for _ in range(side)]
        self._cell = cell

    def box(self, box: Box) -> None:
        left, top = round(box.x * self._cell), round(box.y * self._cell)
        width, height = (max(1, round(length * self._cell)) for length in (box.width, box.height))
        for row in self.rows[top : top + height]:
            row[3 * left : 3 * (left + width)] = _rgb(box.color) * width

    def circle(self, circle: Circle) -> None:
        x, y, radius = (length * self._cell for length in circle[:3])
        color = _rgb(circle.color)
        for row in range(floor(y - radius), ceil(y + radius)):
            rise = row + 0.5 - y
            outer = sqrt(max(0.0, (radius + 0.5) ** 2 - rise**2))
            inner = sqrt(max(0.0, (radius - 0.5) ** 2 - rise**2))
            left = ceil(x - inner)
            right = max(left, floor(x + inner))
            self.rows[row][3 * left : 3 * right] = color * (right - left)
            for column in (*range(floor(x - outer), left), *range(right, ceil(x + outer))):
                self._mix(column, row, color, radius + 0.5 - hypot(column + 0.5 - x, rise))

    def label(self, label: Label) -> None:
        scale = LABEL_HEIGHT * _DIGIT_HEIGHT * self._cell / strokes.HEIGHT
        top = label.y * self._cell - scale * strokes.HEIGHT / 2
        cover: dict[tuple[int, int], float] = {}
        for index, letter in enumerate(label.text):
            offset = (index - (len(label.text) - 1) / 2) * strokes.ADVANCE
            middle = label.x * self._cell + offset * scale
            for stroke in strokes.glyphs()[letter]:
                points = [complex(middle + x * scale, top + y * scale) for x, y in stroke]
                for start, end in pairwise(points):
                    _trace(start, end, strokes.PEN * scale / 2, cover)
        for (column, row), share in cover.items():
            self._mix(column, row, _rgb(LABEL), share)

    def _mix(self, column: int, row: int, color: bytes, share: float) -> None:
        share = min(1.0, max(0.0, share))
        pixels = self.rows[row]
        for at, channel in enumerate(color, 3 * column):
            pixels[at] += round((channel - pixels[at]) * share)


def _trace(
    start: complex, end: complex, radius: float, cover: dict[tuple[int, int], float]
) -> None:
    """Note how much of each pixel a round pen covers on its way from `start` to `end`."""
    way = end - start
    (left, right), (top, bottom) = sorted((start.real, end.real)), sorted((start.imag, end.imag))
    for row in range(floor(top - radius), ceil(bottom + radius)):
        for column in range(floor(left - radius), ceil(right + radius)):
            point = complex(column + 0.5, row + 0.5) - start
            along = min(1.0, max(0.0, (point / way).real)) if way else 0.0
            share = radius + 0.5 - abs(point - along * way)
            cover[column, row] = max(share, cover.get((column, row), 0.0))


def _rgb(color: str) -> bytes:
    return bytes.fromhex(color[1:])
