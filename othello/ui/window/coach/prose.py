"""Paragraphs one below another, in the largest type that fits."""

from collections.abc import Iterable
from typing import NamedTuple

from pygame import FRect

from othello.model import Color, Position
from othello.ui.window.canvas import Canvas
from othello.ui.window.layout import columns, cut_top, inset
from othello.ui.window.theme import BODY, BOLD, GAP, PAD, RADIUS, Ink, Type, mix

_SHRINKS = (0, 1, 2, 3)  # how many units smaller the type may become


class Paragraph(NamedTuple):
    text: str
    style: Type = BODY
    color: Ink | None = None
    gap: float = GAP  # below it


def height(canvas: Canvas, paragraphs: Iterable[Paragraph], width: float) -> float:
    shown = [each for each in paragraphs if each.text]
    lines = sum(len(canvas.wrap(each.text, width, each.style)) * each.style.line for each in shown)
    return lines + sum(each.gap for each in shown[:-1])


def write(canvas: Canvas, rect: FRect, paragraphs: Iterable[Paragraph]) -> float:
    """Returns the height used."""
    wanted = [each for each in paragraphs if each.text]
    for shrink in _SHRINKS:
        sized = [each._replace(style=each.style.sized(each.style.size - shrink)) for each in wanted]
        if height(canvas, sized, rect.w) <= rect.h:
            break
    rest = rect
    for each in sized:
        if rest.h >= each.style.line - 2:
            rest = cut_top(
                rest, canvas.paragraph(each.text, rest, each.style, each.color), each.gap
            )[1]
    return min(rect.h, height(canvas, sized, rect.w))


def draw_note(canvas: Canvas, within: FRect, heading: str, text: str, color: Ink) -> None:
    """The coach's answer to a move, in a tinted box at the top of `within`."""
    paragraphs = [Paragraph(heading, BOLD, color, 2), Paragraph(text)]
    margin = PAD - 4
    box = within.copy()
    box.h = min(within.h, height(canvas, paragraphs, within.w - 2 * margin) + 2 * margin)
    canvas.fill(box, mix(canvas.theme.panel, color, 0.1), RADIUS)
    write(canvas, inset(box, margin), paragraphs)


def draw_counts(canvas: Canvas, rect: FRect, position: Position, you: Color) -> None:
    """Each side's discs, the player's first."""
    for cell, color in zip(columns(rect, 1, 1), (you, you.other), strict=True):
        canvas.panel(cell)
        canvas.disc((cell.x + PAD + 9, cell.centery), 9, color)
        name = "You" if color is you else str(color)
        canvas.text(name, (cell.x + PAD + 26, cell.centery), BODY, canvas.theme.muted)
        count = str(position.count(color))
        canvas.text(count, (cell.right - PAD, cell.centery), BOLD, anchor="midright")
