"""Finds the balanced openings for matches: random moves that leave neither side ahead."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from othello.engines.master.geometry import canonical
from othello.engines.master.training.analysis import analyse
from othello.engines.master.training.recipe import Recipe
from othello.engines.master.weights import LoadedWeights
from othello.model import Move, Position, move_name

_OPENING_PLIES = 8
_BALANCED, _WORTH_A_LOOK = 2.0, 4.0  # discs, after a deep search and after a shallow one
_SHALLOW_DEPTH = 4


class TrainingOpening(NamedTuple):
    """Some moves from the start, and where they lead."""

    transcript: str = ""
    position: Position = Position.start()

    def then(self, move: Move) -> "TrainingOpening":
        """Return this opening with one more move."""
        return TrainingOpening(self.transcript + move_name(move), self.position.play(move))

    @property
    def key(self) -> tuple[int, int]:
        """What this opening shares with its transpositions and mirror images."""
        return canonical(self.position.own, self.position.opponent)[0]


def random_openings(seed: int) -> Iterator[TrainingOpening]:
    """Yield different openings of random moves, without end."""
    rng, seen = random.Random(seed), set()
    while True:
        opening = TrainingOpening()
        for _ in range(_OPENING_PLIES):
            opening = opening.then(rng.choice(opening.position.legal_moves()))
        if opening.key not in seen and opening.position.legal_squares():
            seen.add(opening.key)
            yield opening


def is_balanced(weights: LoadedWeights, opening: TrainingOpening, recipe: Recipe) -> bool:
    """Say whether neither side is clearly ahead."""
    return all(
        abs(analyse(weights, opening.position, depth).lines[0].score.value) <= allowed
        for depth, allowed in ((_SHALLOW_DEPTH, _WORTH_A_LOOK), (recipe.openings_depth, _BALANCED))
    )
