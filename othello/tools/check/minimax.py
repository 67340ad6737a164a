"""The right answers: plain minimax over a file's own `evaluate`.

Textbooks differ on whether a pass uses up a ply, and on what a finished game is worth. So there is
an answer for each sound convention, and a file may follow any of them.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from othello.engines.score import WIN, final_value
from othello.model import PASS, Move, Position
from othello.players.player import PlayerError
from othello.tools.check.trials import Horizon, Trial


class Convention(NamedTuple):
    """One sound way to treat passes and finished games."""

    final_value: Callable[[Position], float]
    pass_plies: int = 1
    passes_at_horizon: bool = False  # a leaf that must pass does so before it is evaluated
    ends_at_horizon: bool = True  # a leaf is tested for the end of the game before it is evaluated


class Minimax:
    """Values for the side to move."""

    def __init__(self, evaluate: Callable[[Position], float]) -> None:
        self.evaluate = cache(evaluate)
        self.usual = Convention(lambda position: final_value(position.margin))

    def answers(
        self, trial: Trial, own_finals: Mapping[Position, float]
    ) -> Iterator[dict[Move, float]]:
        """Each move's value, by one convention after another. The file gave the `own_finals`."""
        position, depth = trial.position, trial.depth - 1
        for convention in self._conventions(own_finals):
            moves = position.legal_moves()
            yield {move: -self.value(position.play(move), depth, convention) for move in moves}
            if trial.horizon is Horizon.QUIET:
                return

    def value(self, position: Position, depth: int, convention: Convention) -> float:
        moves = position.legal_moves()
        if not moves and (depth > 0 or convention.ends_at_horizon):
            return convention.final_value(position)
        if not moves:
            return self._evaluated_final(position)
        if moves == [PASS] and (depth > 0 or convention.passes_at_horizon):
            return -self.value(position.play(PASS), depth - convention.pass_plies, convention)
        if depth <= 0:
            return self.evaluate(position)
        return max(-self.value(position.play(move), depth - 1, convention) for move in moves)

    def is_sound_final(self, position: Position, value: float) -> bool:
        """Whether a finished game may have this value: a win must be good, and a loss bad."""
        same_sign = (value > 0, value < 0) == (position.margin > 0, position.margin < 0)
        return same_sign or same(value, self._evaluated_final(position))

    def _conventions(self, own: Mapping[Position, float]) -> Iterator[Convention]:
        sound = {end: value for end, value in own.items() if self.is_sound_final(end, value)}
        finals: list[Callable[[Position], float]] = [
            lambda position: sound.get(position, final_value(position.margin)),
            self._evaluated_final,
            lambda position: math.copysign(WIN, position.margin) if position.margin else 0,
            *(partial(_scaled_margin, scale) for scale in (1, 10, 100, WIN)),
        ]
        for at_horizon, ends, final, plies in product((False, True), (True, False), finals, (1, 0)):
            yield Convention(final, plies, at_horizon, ends)

    def _evaluated_final(self, position: Position) -> float:
        try:
            return self.evaluate(position)
        except PlayerError:  # it need not expect a finished game
            return final_value(position.margin)


def _scaled_margin(scale: int, position: Position) -> float:
    return scale * position.margin


def same(one: float, other: float) -> bool:
    return math.isclose(one, other, abs_tol=1e-9)
