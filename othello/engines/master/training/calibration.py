"""Measures how far shallow searches stray from deep ones, for Multi-ProbCut."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from othello.engines.master import probcut
from othello.engines.master.geometry import NO_MOVE, from_grid, grid_side, to_grid
from othello.engines.master.patterns import DISC, INFINITY
from othello.engines.master.schedule import PlannedSearch
from othello.engines.master.training.analysis import fresh_thread, iterations
from othello.engines.master.training.games import LabelledGames
from othello.engines.master.training.recipe import Recipe
from othello.engines.master.weights import LoadedWeights
from othello.model import PASS, Position

Values = tuple[int, dict[int, float]]
"""A position's empty squares, and its value in discs by depth."""

_FEWEST_EMPTIES = 12  # from here down the solver never asks ProbCut
_OPENING_PLIES = 6
_LOPSIDED = 32  # discs; beyond it the errors are larger, and matter less
_EMPTIES_POOLED = 4
# A wide board's trees are far larger, and a smaller share of its positions can be solved.
_WIDE_DEPTH, _WIDE_EMPTIES, _WIDE_SOLVED_EVERY = 6, 18, 4


def positions(games: LabelledGames, size: int, recipe: Recipe) -> Iterator[Position]:
    """Take one position from each game, evenly over the stages of play."""
    plies = range(_OPENING_PLIES, size * size - 4 - _FEWEST_EMPTIES + 1)
    chosen = games.moves[: recipe.probcut_positions].tolist()
    for number, moves in enumerate(chosen):
        position, ply = Position.start(size), plies[number % len(plies)]
        if size > 8 and number % _WIDE_SOLVED_EVERY:
            ply = plies[number * len(plies) // len(chosen)]
        elif size > 8:
            ply = plies[-1] - number % (_WIDE_EMPTIES - _FEWEST_EMPTIES + 1)
        for square in moves[:ply]:
            if square == NO_MOVE or position.is_over:
                break
            position = position.play(from_grid(square, size))
            position = position.play(PASS) if position.must_pass else position
        if not position.is_over:
            yield position


def measure(weights: LoadedWeights, position: Position, recipe: Recipe) -> Values:
    """Search one position at every depth, skipping nothing, and to the end if that is near."""
    deepest, solved = recipe.probcut_depth, recipe.probcut_empties
    if position.size > 8:
        deepest, solved = min(deepest, _WIDE_DEPTH), min(solved, _WIDE_EMPTIES)
    depths = list(range(1, min(deepest + 1, position.empties)))
    if position.empties <= solved:
        depths.append(position.empties)
    found = iterations(
        weights, position, (PlannedSearch(depth, probcut.CERTAIN) for depth in depths)
    )
    own, opponent = (to_grid(discs, position.size) for discs in (position.own, position.opponent))
    threads = fresh_thread(weights, position.size)
    static = threads.value(own, opponent, 0, -INFINITY, INFINITY, probcut.CERTAIN) / DISC
    return position.empties, {0: static} | {one.depth: one.lines[0].score.value for one in found}


def error_model(measured: Iterable[Values], size: int) -> NDArray[np.float64]:
    """Fit the coefficients of `probcut.terms` to the errors' root mean squares."""
    cells: dict[tuple[int, bool, int, int], list[tuple[int, float]]] = defaultdict(list)
    scale = grid_side(size) ** 2 / 64  # both limits are set for 8x8
    for empties, values in measured:
        if abs(values[max(values)]) > scale * _LOPSIDED:
            continue
        for depth in values:
            for probe in values:
                if probe <= depth - 2 and (probe == 0 or (depth - probe) % 2 == 0):
                    pool = int(empties / scale) // _EMPTIES_POOLED, depth == empties, depth, probe
                    cells[pool].append((empties, DISC * (values[depth] - values[probe])))
    rows, targets = [], []
    for (_, _, depth, probe), cell in cells.items():
        at_empties, errors = np.array(cell).T
        trust = np.sqrt(len(cell))
        rows.append(trust * probcut.terms(*np.array([at_empties.mean(), depth, probe])))
        targets.append(trust * np.log(1 + np.sqrt(np.mean(errors**2))))
    coefficients = np.linalg.lstsq(np.array(rows), np.array(targets), rcond=None)[0]
    return np.asarray(coefficients.round(3), np.float64)  # the last digits vary by machine
