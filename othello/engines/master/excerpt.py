"""The first plies of the tree that `master` searched, read from the log that its kernels keep."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello.engines.events import Visit
from othello.engines.master.geometry import from_grid
from othello.engines.master.patterns import DISC, INFINITY
from othello.model import PASS, Move, Position


class Row(NamedTuple):
    """One search of one move, for the side that makes it. It follows the rows of its replies."""

    depth: int  # that was left before the move
    square: int
    alpha: int
    beta: int
    value: int
    nodes: int
    hits: int


def visit_of(
    root: Position, move: Move, row: Row, log: NDArray[np.int64], reply: Move | None
) -> Visit:
    """Return a move of the root, with the `log` of its last search still to be read."""
    after = root.play(move)
    visit = _visit(move, row, 1)._replace(reply=reply)
    return visit._replace(
        children=lambda: _children(after, visit, -1, [*map(Row._make, log.tolist())])
    )


def _visit(move: Move, row: Row, sign: int) -> Visit:
    """`sign` is 1 for a move of the side that is searching, and -1 for one of the other."""
    alpha, beta = sorted(_in_discs(sign * bound) for bound in (row.alpha, row.beta))
    is_leaf, is_hit = row.depth == 1 and move != PASS, row.nodes == row.hits == 1
    value = round(sign * row.value / DISC, 2)
    return Visit(move, alpha, beta, value, row.nodes, is_leaf=is_leaf, is_hit=is_hit)


def _children(position: Position, parent: Visit, sign: int, rows: Sequence[Row]) -> list[Visit]:
    """A move that was tested and then searched again appears once, with the work of both."""
    if not rows:
        return []
    if position.must_pass:
        after_pass = partial(_children, position.play(PASS), parent, -sign, rows)
        return [parent._replace(move=PASS, nodes=parent.nodes - 1, children=after_pass)]
    visits: dict[Move, Visit] = {}
    first = 0
    for index, row in enumerate(rows):
        if row.depth == rows[-1].depth:
            move = from_grid(row.square, position.size)
            visit, earlier = _visit(move, row, sign), visits.get(move)
            visit = visit._replace(nodes=visit.nodes + (earlier.nodes if earlier else 0))
            below = partial(_after, position, move, visit, sign, rows[first:index])
            visits[move], first = visit._replace(children=below), index + 1
    return list(visits.values())


def _after(
    position: Position, move: Move, visit: Visit, sign: int, rows: Sequence[Row]
) -> list[Visit]:
    return _children(position.play(move), visit, -sign, rows) if rows else []


def _in_discs(bound: int) -> float:
    return round(bound / DISC, 2) if abs(bound) < INFINITY else bound * np.inf
