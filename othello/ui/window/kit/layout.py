"""Cutting rectangles up. A screen's layout is a pure function of its size, built from these."""

import math
from typing import TypeAlias

from pygame import FRect

from othello.ui.window.kit.theme import GAP, PAD

Point: TypeAlias = tuple[float, float]
MINIMUM_SIZE = (680, 600)  # half of a small laptop's screen fits
_NATURAL_SIZE = (1366, 768)


def scale_for(pixels: tuple[int, int], pixels_per_point: float = 1.0) -> float:
    """Pixels per layout unit. A large window shows things larger, rather than more empty space."""
    long, short = max(pixels), min(pixels)
    grown = min(long / _NATURAL_SIZE[0], short / _NATURAL_SIZE[1])
    room = min(pixels[0] / MINIMUM_SIZE[0], pixels[1] / MINIMUM_SIZE[1])
    return max(0.1, min(max(grown, pixels_per_point), room))


def inset(rect: FRect, across: float, down: float | None = None) -> FRect:
    down = across if down is None else down
    width, height = max(0, rect.w - 2 * across), max(0, rect.h - 2 * down)
    return FRect(rect.x + across, rect.y + down, width, height)


def centred(within: FRect, width: float, height: float) -> FRect:
    rect = FRect(0, 0, min(width, within.w), min(height, within.h))
    rect.center = within.center
    return rect


def cut_top(rect: FRect, height: float, gap: float = GAP) -> tuple[FRect, FRect]:
    """The strip cut off, and what is left. So for the other three sides."""
    rest = FRect(rect.x, rect.y + height + gap, rect.w, max(0, rect.h - height - gap))
    return FRect(rect.x, rect.y, rect.w, height), rest


def cut_bottom(rect: FRect, height: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest = FRect(rect.x, rect.y, rect.w, max(0, rect.h - height - gap))
    return FRect(rect.x, rect.bottom - height, rect.w, height), rest


def cut_left(rect: FRect, width: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest = FRect(rect.x + width + gap, rect.y, max(0, rect.w - width - gap), rect.h)
    return FRect(rect.x, rect.y, width, rect.h), rest


def cut_right(rect: FRect, width: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest = FRect(rect.x, rect.y, max(0, rect.w - width - gap), rect.h)
    return FRect(rect.right - width, rect.y, width, rect.h), rest


def columns(rect: FRect, *shares: float, gap: float = GAP) -> list[FRect]:
    """Side by side, with widths in proportion to `shares`."""
    unit = (rect.w - gap * (len(shares) - 1)) / sum(shares)
    return [
        FRect(rect.x + unit * sum(shares[:index]) + gap * index, rect.y, unit * share, rect.h)
        for index, share in enumerate(shares)
    ]


def spread(row: FRect, *widths: float, gap: float) -> list[FRect]:
    """From the left at these widths, all shrunk alike if the row is too short."""
    needed = sum(widths) + gap * (len(widths) - 1)
    return columns(row.move_to(w=min(row.w, needed)), *widths, gap=gap)


def rows(rect: FRect, *shares: float, gap: float = GAP) -> list[FRect]:
    turned = columns(FRect(rect.y, rect.x, rect.h, rect.w), *shares, gap=gap)
    return [FRect(each.y, each.x, each.h, each.w) for each in turned]


def grid(rect: FRect, count: int, across: int, gap: float = GAP) -> list[FRect]:
    """Equal cells, row by row, in as many rows as `count` of them need."""
    lines = rows(rect, *[1] * math.ceil(count / across), gap=gap)
    return [cell for line in lines for cell in columns(line, *[1] * across, gap=gap)]


def board_and_panel(body: FRect, shortest: float = 250) -> tuple[FRect, FRect]:
    """The largest board that leaves room for a panel: beside it, or below it in a tall window.

    A panel below the board is at least `shortest` high.
    """
    narrowest, widest = 272, 400
    beside = min(body.h, body.w - PAD - narrowest)
    above = min(body.w, body.h - PAD - shortest)
    if above > beside:
        board = FRect(body.centerx - above / 2, body.y, above, above)
        return board, FRect(board.x, board.bottom + PAD, above, body.h - above - PAD)
    width = min(widest, body.w - beside - PAD)
    both = centred(body, beside + PAD + width, max(beside, min(body.h, 536)))
    board = FRect(both.x, both.centery - beside / 2, beside, beside)
    return board, FRect(board.right + PAD, both.y, width, both.h)
