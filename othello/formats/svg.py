"""The board as SVG."""

from html import escape

from othello.formats.diagram import (
    FRAME,
    LABEL,
    LABEL_HEIGHT,
    MARGIN,
    Box,
    Circle,
    Label,
    Shape,
    shapes,
    side_of,
)
from othello.formats.names import safe_text
from othello.model import Color, Move, Position

_CELL = 64
_CAPTION_LETTERS_A_SQUARE = 5


def board_svg(position: Position, *, last_move: Move | None = None, caption: str = "") -> str:
    """A whole SVG document, with coordinates, and with `caption` under the board."""
    caption = safe_text(caption)
    side = side_of(position)
    width, height = _pixels(side), _pixels(side + (0.2 if caption else 0))
    drawn = list(shapes(position, last_move))
    if caption:
        room = position.size * _CAPTION_LETTERS_A_SQUARE
        shown = caption if len(caption) <= room else caption[: room - 1] + "…"
        drawn.append(Label(side / 2, side - MARGIN / 2 + 0.1, shown))
    state = "the game is over" if position.is_over else f"{position.turn} to move"
    counts = ", ".join(f"{color} {position.count(color)}" for color in Color)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="Inter, sans-serif" '
            f'font-size="{_pixels(LABEL_HEIGHT)}" text-anchor="middle">',
            f"<title>{escape(caption or 'Othello position')}</title>",
            f"<desc>{counts}; {state}</desc>",
            f'<rect width="{width}" height="{height}" fill="{FRAME}"/>',
            *map(_element, drawn),
            "</svg>\n",
        ]
    )


def _element(shape: Shape) -> str:
    x, y = _pixels(shape.x), _pixels(shape.y)
    if isinstance(shape, Box):
        extent = f'width="{_pixels(shape.width)}" height="{_pixels(shape.height)}"'
        return f'<rect x="{x}" y="{y}" {extent} fill="{shape.color}"/>'
    if isinstance(shape, Circle):
        return f'<circle cx="{x}" cy="{y}" r="{_pixels(shape.radius)}" fill="{shape.color}"/>'
    baseline = _pixels(shape.y + LABEL_HEIGHT / 3)
    return f'<text x="{x}" y="{baseline}" fill="{LABEL}">{escape(shape.text)}</text>'


def _pixels(squares: float) -> str:
    return f"{round(squares * _CELL, 1):g}"
