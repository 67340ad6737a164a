"""Grows the 8x8 opening book where good play leads, and backs its values up by minimax."""

import heapq
from collections.abc import Callable, Iterable, Iterator

from othello.engines.limits import ALL_MOVES, Limits
from othello.engines.master import book
from othello.engines.master.schedule import stages
from othello.engines.master.training.analysis import analyse, iterations
from othello.engines.master.training.recipe import Recipe
from othello.engines.master.weights import LoadedWeights
from othello.model import Move, Position

Values = dict[Move, float]

_DEEP_MOVES = 3  # in each position; the rest are searched less deeply, until they are followed
# The book grows where `plies + _DISC_COST * discs thrown away` is least: deep along the
# best lines, and a few moves into the doubtful ones.
_DISC_COST = 1.0
_BATCH = 25  # positions searched side by side; fixed, so that any workers give one book


def search_moves(weights: LoadedWeights, position: Position, recipe: Recipe) -> Values:
    """Value every move of a position, the best few deeply.

    A search flatters the side that moves last in it, and the book's lines end with either.
    So a deep value is the mean of those at the last two depths.
    """
    plan = stages(position.size, position.empties, Limits(depth=recipe.book_depth))
    before, deepest = (
        {line.moves[0]: line.score.value for line in found.lines}
        for found in iterations(weights, position, plan, _DEEP_MOVES)[-2:]
    )
    best = {move: (value + before.get(move, value)) / 2 for move, value in deepest.items()}
    every_move = analyse(weights, position, recipe.book_shallow_depth, ALL_MOVES).lines
    return {line.moves[0]: min(line.score.value, *best.values()) for line in every_move} | best


class BookTree:
    """The positions searched so far, by their keys. Lines that transpose share one."""

    def __init__(self) -> None:
        self._positions: dict[str, Position] = {}
        self._searched: dict[str, Values] = {}
        self._children: dict[str, dict[Move, str]] = {}

    def grow(self, search: Callable[[list[Position]], Iterable[Values]]) -> Iterator[None]:
        """Add one position after another, without end. `search` is `search_moves` for many."""
        while batch := self._most_wanted():
            for position, values in zip(batch, search(batch), strict=True):
                key = book.key_of(position)
                self._positions[key], self._searched[key] = position, values
                self._children[key] = {m: book.key_of(position.play(m)) for m in sorted(values)}
                yield

    def lines(self, depth: int) -> list[str]:
        """Return the text of the book."""
        values = self._backed_up()
        return sorted(book.as_text(self._positions[key], depth, values[key]) for key in values)

    def _backed_up(self) -> dict[str, Values]:
        """Give each move that leads to a book position the value of the best move there."""
        values: dict[str, Values] = {}
        for key in sorted(self._positions, key=lambda key: self._positions[key].empties):
            values[key] = {
                move: -max(values[child].values()) if child in values else self._searched[key][move]
                for move, child in self._children[key].items()
            }
        return values

    def _most_wanted(self) -> list[Position]:
        """Find the cheapest positions to reach outside the book, as Dijkstra's algorithm does."""
        values, wanted, seen = self._backed_up(), list[Position](), set()
        waiting = [(0.0, book.key_of(Position.start()), Position.start())]
        while waiting and len(wanted) < _BATCH:
            cost, key, position = heapq.heappop(waiting)
            if key in seen:
                continue
            seen.add(key)
            if key in values:
                best = max(values[key].values())
                for move, child in self._children[key].items():
                    onward = cost + 1 + _DISC_COST * (best - values[key][move])
                    heapq.heappush(waiting, (onward, child, self._positions[key].play(move)))
            elif position.legal_squares():
                wanted.append(position)
        return wanted
