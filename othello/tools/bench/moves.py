"""How often `master` finds a best move, in an OBF file that gives every move's true score."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Final

from othello.engines import ENGINES, Limits, run
from othello.formats import read_path
from othello.model import OthelloError
from othello.tools.bench.figure import Figure

DEPTH: Final = 19  # the deepest that searches hard-30.obf within 170 million nodes


def measure(games: Path | None = None) -> Iterator[Figure]:
    nodes, losses, errors = 0, [], []
    for record in read_path(games) if games else ():
        position, scores = record.game().position, dict(record.scores)
        if position.legal_squares() and set(scores) == set(position.legal_moves()):
            found = run(ENGINES["master"], position, Limits(depth=DEPTH))
            best = max(scores.values())
            nodes += found.nodes
            losses.append(best - scores[found.move])
            errors.append(abs(best - found.score.value))
    if not losses:
        raise OthelloError("it needs positions with every move's score: give --games an OBF file")
    yield Figure("positions", len(losses))
    yield Figure(f"search to depth {DEPTH}", nodes, "nodes")
    yield Figure("best moves", 100 * losses.count(0) / len(losses), "%", at_least=85)
    yield Figure("mean loss of the move", fmean(losses), "discs")
    yield Figure("mean error of the value", fmean(errors), "discs")
