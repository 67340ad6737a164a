"""Where everything on the game screen goes."""

from typing import NamedTuple

from pygame import FRect

from othello.ui.window.kit.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    rows,
)
from othello.ui.window.kit.theme import GAP, PAD
from othello.ui.window.views.evaluation_bar import GUTTER

TOOLS, OFFERS, STEPS = 48, 44, 34  # the heights of those rows


class GameLayout(NamedTuple):
    """A part that has no room, or is not wanted, is `None`."""

    board: FRect
    cards: list[FRect]
    status: FRect | None
    tools: FRect
    aside: FRect  # where questions go, to leave the board in view
    offers: FRect | None = None  # the next step, when the game has stopped
    moves: FRect | None = None
    steps: FRect | None = None
    thinking: FRect | None = None
    account: FRect | None = None  # of the search's work, if the panel is too low to hold it


def game_layout(
    body: FRect, *, bar: bool, thinking: bool, offering: bool, news: bool
) -> GameLayout:
    """Beside the thinking, the status has a place only while it has `news`."""
    gutter = GUTTER * bar
    if body.w < 750 or body.h > body.w:
        if thinking:
            return _narrow_thinking(body, gutter, offering, news)
        return _narrow(body, gutter, offering)
    least, most = (min(560, body.w * 0.48), 760) if thinking else (272, 390)
    side = min(body.h, body.w - gutter - PAD - least)
    whole = centred(body, gutter + side + PAD + most, max(side, 536))
    left, column = cut_left(whole, gutter + side, PAD)
    board = FRect(left.x + gutter, left.centery - side / 2, side, side)
    tools, rest = cut_bottom(column, TOOLS, 4)
    offers = None
    if offering and column.w > 540:
        tools, offers = cut_right(tools, 290)
    elif offering and thinking:
        offers, rest = cut_bottom(rest, OFFERS)
    if thinking:
        row, rest = cut_top(rest, 56)
        status, panel = cut_top(rest, 84 if column.w > 480 else 104) if news else (None, rest)
        return GameLayout(board, columns(row, 1, 1), status, tools, column, offers, thinking=panel)
    cards, rest = cut_top(rest, 152 if column.h > 600 else 120)
    status, rest = cut_top(rest, 140)
    if offering:
        offers, rest = cut_top(rest, OFFERS)
    steps, moves = cut_bottom(rest, STEPS, 0)
    return GameLayout(board, rows(cards, 1, 1), status, tools, column, offers, moves, steps)


def _narrow(body: FRect, gutter: float, offering: bool) -> GameLayout:
    """The cards above the board, and the rest below it."""
    cards, rest = cut_top(body, 56)
    tools, offers, rest = _last_row(rest, offering)
    side = min(body.w - gutter, rest.h - 80 - GAP)
    row, status = cut_top(rest, side)
    board = FRect(row.centerx - (side - gutter) / 2, row.y, side, side)
    below = FRect(body.x, status.y, body.w, body.bottom - status.y)
    if status.h < 200:
        return GameLayout(board, columns(cards, 1, 1), status, tools, below, offers)
    status, listing = columns(status, 1, 1)
    steps, moves = cut_bottom(listing, STEPS, 0)
    return GameLayout(board, columns(cards, 1, 1), status, tools, below, offers, moves, steps)


def _narrow_thinking(body: FRect, gutter: float, offering: bool, news: bool) -> GameLayout:
    """The cards beside the board, and the search below both."""
    tools, offers, rest = _last_row(body, offering)
    side = min(body.w - gutter - GAP - 250, max(rest.h * 0.53, rest.h - 420))
    row, panel = cut_top(rest, side)
    board = FRect(row.x + gutter, row.y, side, side)
    below = panel.union(tools)
    cards, beside = cut_top(cut_left(row, gutter + side)[1], 112)
    status, account = (beside, FRect()) if news else (None, beside)
    return GameLayout(
        board, rows(cards, 1, 1), status, tools, below, offers, thinking=panel, account=account
    )


def _last_row(rect: FRect, offering: bool) -> tuple[FRect, FRect | None, FRect]:
    row, rest = cut_bottom(rect, TOOLS)
    if offering:
        return *cut_right(row, 290), rest
    return centred(row, 420, row.h), None, rest
