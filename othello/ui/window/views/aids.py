"""The marks that can be added to a board, alike in a game and in its analysis."""

from collections.abc import Callable, Iterable
from functools import partial

from othello.app.setup import Aid
from othello.coach.causes.discs import frontier_discs, stable_discs
from othello.model import Position
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.theme import Ink
from othello.ui.window.views.board_colors import CURSOR, LAST_MOVE
from othello.ui.window.views.live_board import LiveBoard

OVERLAYS = (Aid.HEATMAP, Aid.BAR, Aid.WEIGHTS, Aid.STABLE, Aid.FRONTIER)


def board_menu(
    board: LiveBoard,
    offered: Iterable[Aid],
    shows: Callable[[Aid], bool],
    toggle: Callable[[Aid], object],
) -> dict[str, list[Item]]:
    items = [Item(aid.label, partial(toggle, aid), aid.action, shows(aid)) for aid in offered]
    turn = Item("Turn the board round", board.turn_round, "turn", board.upside_down)
    return {"On the board": [*items, turn]}


def disc_rings(position: Position, shows: Callable[[Aid], bool]) -> list[tuple[int, Ink]]:
    kinds = (Aid.FRONTIER, frontier_discs, LAST_MOVE), (Aid.STABLE, stable_discs, CURSOR)
    return [(discs(position), ink) for aid, discs, ink in kinds if shows(aid)]
