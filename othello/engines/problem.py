"""The game as a textbook search sees it: whose node it is, which moves there are, leaf values."""

from collections.abc import Callable
from typing import Any

from othello.engines.events import Leaf
from othello.engines.limits import Limits, Order
from othello.model import Move
from othello.model.state import State


class Problem:
    """One search's view of the game. On a board, MAX is the side to move at the root."""

    def __init__(self, root: State, limits: Limits) -> None:
        self._root, self._maximizer = root, root.maximizer
        self._evaluate: Callable[[Any], float] = limits.heuristic.evaluate
        self._final_value = limits.heuristic.final_value
        self._order = limits.order
        self._seed = limits.seed

    def is_max(self, state: State) -> bool:
        return state.turn is self._maximizer

    def moves(self, state: State) -> list[Move]:
        """The moves in the order to try them: a lone pass if forced, none if the game is over."""
        moves = state.legal_moves()
        # Shuffling is the only sound way to vary play: after a cutoff, "equal" values are bounds.
        if self._order is Order.RANDOM or (self._seed is not None and state.key == self._root.key):
            moves.sort(key=lambda move: hash((self._seed or 0, *state.key, move)))
        if self._order is Order.BEST or self._order is Order.WORST:
            sign = -1 if self.is_max(state) == (self._order is Order.BEST) else 1
            moves.sort(key=lambda move: sign * self.value_after(state, move))
        return moves

    def value_after(self, state: State, move: Move) -> float:
        return self.judge(state.play(move)).value

    def judge(self, state: State) -> Leaf:
        """What `state` is worth to MAX without looking ahead."""
        final = state.is_over
        value = self._final_value(state.margin) if final else self._evaluate(state)
        return Leaf(value if state.turn is self._maximizer else -value, final)
