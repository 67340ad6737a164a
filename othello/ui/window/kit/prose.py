"""Paragraphs one below another, in the largest type that fits."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_top, inset
from othello.ui.window.kit.theme import BODY, BOLD, GAP, PAD, RADIUS, Ink, Type, mix

WIDE = 340  # from this width, text that has the room is set larger
SIZE_CHANGES = (1, 0, -1, -2, -3)  # to the type, in the order in which they are tried


class Paragraph(NamedTuple):
    text: str
    style: Type = BODY
    color: Ink | None = None
    gap: float = GAP  # below it


def height(canvas: Canvas, paragraphs: Iterable[Paragraph], width: float) -> float:
    shown = [each for each in paragraphs if each.text]
    lines = sum(canvas.height(each.text, width, each.style) for each in shown)
    return lines + sum(each.gap for each in shown[:-1])


def resized(paragraphs: Iterable[Paragraph], change: int) -> list[Paragraph]:
    return [
        each._replace(style=each.style.sized(max(12, each.style.size + change)))
        for each in paragraphs
    ]


def write(canvas: Canvas, rect: FRect, paragraphs: Iterable[Paragraph], most: int = 1) -> float:
    """Returns the height used. If there is no room for it all, it ends in an ellipsis.

    `most` is the largest of the `SIZE_CHANGES` to try.
    """
    sized = _fitted(canvas, rect, paragraphs, most)
    rest = rect
    for each, following in zip_longest(sized, sized[1:]):
        place, rest = cut_top(rest, min(rest.h, height(canvas, [each], rect.w)), each.gap)
        if following and rest.h < following.style.line - 2:
            canvas.paragraph(f"{each.text}\n{following.text}", place, each.style, each.color)
            break
        canvas.paragraph(each.text, place, each.style, each.color)
    return min(rect.h, height(canvas, sized, rect.w))


def _fitted(
    canvas: Canvas, rect: FRect, paragraphs: Iterable[Paragraph], most: int = 1
) -> list[Paragraph]:
    wanted = [each for each in paragraphs if each.text]
    for change in SIZE_CHANGES:
        sized = resized(wanted, min(change, most, 1 if rect.w >= WIDE else 0))
        if height(canvas, sized, rect.w) <= rect.h:
            break
    return sized


def draw_note(canvas: Canvas, within: FRect, heading: str, text: str, color: Ink) -> FRect:
    """The coach's answer, in a tinted box at the top of `within`. Returns the room below it."""
    paragraphs = [Paragraph(heading, BOLD, color, 2), Paragraph(text)]
    margin = PAD - 4
    words = inset(within, margin)
    used = height(canvas, _fitted(canvas, words, paragraphs), words.w)
    box, rest = cut_top(within, min(within.h, used + 2 * margin))
    canvas.fill(box, mix(canvas.theme.panel, color, 0.1), RADIUS)
    write(canvas, words, paragraphs)
    return rest
