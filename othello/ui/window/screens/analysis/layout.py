"""Where everything on the analysis screen goes."""

from typing import NamedTuple

from pygame import FRect

from othello.ui.window.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from othello.ui.window.kit.menu import MORE
from othello.ui.window.kit.theme import GAP, PAD

NARROWEST, WIDEST = 340, 500  # of a panel beside the board
SHORTEST, WHOLE_BELOW = 300, 460  # of a panel under it: the tabs and the page only, or everything
MARGIN = 220  # the least width beside a board that has the panel under it
GRAPH, TALL_GRAPH, MOVES, BUTTON, TABS = 112, 200, 224, 42, 30  # heights
LEAST_PAGE = 400  # the graph or the move list takes from the page only what is over this


class Layout(NamedTuple):
    """`page` is the open tab's. `history` has the whole game, as a graph or as a list of moves."""

    board: FRect
    history: FRect
    tabs: FRect | None
    page: FRect
    steps: FRect
    primary: FRect
    more: FRect


def analysis_layout(body: FRect, *, tabs: bool = False, most: float = GRAPH) -> Layout:
    """The board is in the same place whichever tab is open. The history takes `most` at most."""
    beside = min(body.h, body.w - PAD - NARROWEST)
    above = min(body.w - GAP - MARGIN, body.h - GAP - SHORTEST)
    if body.h - body.w >= WHOLE_BELOW:
        board, panel = cut_top(body, body.w)
        return _with_panel(board, None, panel, tabs, most)
    if above > beside:
        top, panel = cut_top(body, above)
        board, margin = cut_left(top, above)
        primary, margin = cut_bottom(margin, BUTTON)
        row, history = cut_bottom(margin, BUTTON)
        more, steps = cut_right(row, MORE)
        strip, history = _cut_tabs(history, tabs)
        return Layout(board, history, strip, panel, steps, primary, more)
    whole = centred(body, beside + PAD + WIDEST, max(536, beside + GAP + 1.3 * GRAPH))
    left, panel = cut_left(whole, beside, PAD)
    board, under = cut_top(left, beside)
    return _with_panel(board, under if under.h >= GRAPH else None, panel, tabs, most)


def _with_panel(
    board: FRect, history: FRect | None, panel: FRect, tabs: bool, most: float
) -> Layout:
    row, panel = cut_bottom(panel, BUTTON)
    strip, panel = _cut_tabs(panel, tabs)
    if history is None:
        height = max(GRAPH, min(most, panel.h - LEAST_PAGE))
        history, panel = cut_bottom(panel, height)
    steps, row = cut_left(row, 2 * BUTTON + 4)
    more, primary = cut_right(row, MORE if row.w > 300 else BUTTON)
    return Layout(board, history, strip, panel, steps, primary, more)


def _cut_tabs(rect: FRect, tabs: bool) -> tuple[FRect | None, FRect]:
    return cut_top(rect, TABS, 6) if tabs else (None, rect)
