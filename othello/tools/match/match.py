"""Who plays whom, from where, and in what order."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from othello.jobs.pool import Workers
from othello.model import Color
from othello.model.clock import TimeControl
from othello.players.parser import PlayerDefaults
from othello.tools.match.names import public_names
from othello.tools.match.openings import Opening
from othello.tools.match.referee import Fixture, GameReport, play_game


@dataclass(frozen=True, slots=True)
class Match:
    """Games between two players. Each opening is played twice, with `first` Black, then White."""

    first: str
    second: str
    games: int
    openings: Sequence[Opening]  # used in order, and again if there are too few
    seed: int = 0
    control: TimeControl | None = None
    defaults: PlayerDefaults = field(default_factory=PlayerDefaults)
    forfeit_unloadable: bool = False  # otherwise a file that cannot be loaded stops the match
    everyone: Sequence[str] = ()  # the players of its round robin, whose names must differ

    def play(self, workers: Workers) -> Iterator[GameReport]:
        """The games in order. Without time limits they depend on the seed, not on the workers."""
        return workers.map(play_game, map(self._fixture, range(self.games)))

    def _fixture(self, index: int) -> Fixture:
        pair, swapped = divmod(index, 2)
        black, white = (self.second, self.first) if swapped else (self.first, self.second)
        names = public_names([*self.everyone, self.first, self.second])
        return Fixture(
            number=index + 1,
            specs={Color.BLACK: black, Color.WHITE: white},
            names={Color.BLACK: names[black], Color.WHITE: names[white]},
            opening=self.openings[pair % len(self.openings)],
            seed=random.Random(f"{self.seed} {index}").getrandbits(30),
            control=self.control,
            defaults=self.defaults,
            forfeit_unloadable=self.forfeit_unloadable,
        )
