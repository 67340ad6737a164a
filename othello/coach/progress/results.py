"""The player's record: results against each opponent, the rating, and whom to play next.

All of it is worked out from the stored games, so it follows the ladder when that is measured again.
"""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, Final, NamedTuple

from othello.coach.progress.facts import Checks, Fact, FactStore
from othello.coach.progress.rating import PlayerRating
from othello.players.adaptive import ADAPTIVE, adaptive_spec, ladder_rating
from othello.players.levels import STRENGTHS

LOSING_RUN: Final = 3  # losses in a row to one opponent, after which an easier one suits better


class WinsAndLosses(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, margins: Iterable[int]) -> "WinsAndLosses":
        signs = Counter((margin > 0) - (margin < 0) for margin in margins)
        return cls(signs[1], signs[0], signs[-1])

    def __str__(self) -> str:
        return f"{self.wins} won, {self.draws} drawn, {self.losses} lost"


class Opponent(NamedTuple):
    """A built-in opponent, and how the player has done against it."""

    spec: str
    name: str
    summary: str  # one line on how it plays
    elo: int
    results: WinsAndLosses

    @property
    def beaten(self) -> bool:
        return self.results.wins > 0


class RatedGame(NamedTuple):
    """A game that counted, and what it did to the rating. `margin` is the player's lead."""

    game_id: str
    time: float
    opponent: str  # as `Opponent.spec` has it
    margin: int
    before: PlayerRating
    after: PlayerRating
    first_win: bool  # over an opponent of fixed strength


class GameRecord:
    """The results of the games that counted, and of those between friends."""

    def __init__(self, facts: FactStore, friendlies: FactStore) -> None:
        self._facts, self._friendlies = facts, friendlies
        self._games: list[RatedGame] = []
        self._results: dict[str, WinsAndLosses] = {}
        self._suited = 0  # a place in STRENGTHS

    def record_game(self, game_id: str, opponent: str, margin: int) -> None:
        """Count a finished game, given the player's margin. Only a game's first result counts."""
        self._facts.add(Fact("game", game_id, {"opponent": opponent, "margin": margin}))

    def load(self, seconds: float) -> bool:
        """Read for about that long. True once nothing else here would have to wait for the disk."""
        return self._facts.load("game", seconds)

    def games(self) -> list[RatedGame]:
        """Oldest first. Their `after` ratings make the graph."""
        self._catch_up()
        return self._games

    def game(self, game_id: str) -> RatedGame | None:
        return next((each for each in reversed(self.games()) if each.game_id == game_id), None)

    @property
    def rating(self) -> PlayerRating:
        """Before any game it is a first guess, whose `games` is 0."""
        games = self.games()
        return games[-1].after if games else PlayerRating()

    def results(self, opponent: str) -> WinsAndLosses:
        self._catch_up()
        return self._results.get(opponent.partition(":")[0], WinsAndLosses())

    def opponents(self) -> list[Opponent]:
        """Those of fixed strength, weakest first."""
        self._catch_up()
        return [
            Opponent(*each, self._results.get(each.spec, WinsAndLosses())) for each in STRENGTHS
        ]

    def adaptive(self) -> Opponent:
        """The opponent that plays at the player's own rating."""
        elo = ladder_rating(adaptive_spec(self.rating.elo)) or 0
        summary = "Plays at your rating, and improves as you do."
        return Opponent(ADAPTIVE, "Adaptive", summary, elo, self.results(ADAPTIVE))

    def suited(self) -> Opponent:
        """The opponent to play now: the next above after a win, or below after a run of losses."""
        self._catch_up()
        return self.opponents()[self._suited]

    def in_place_of(self, spec: str) -> str:
        """The suited opponent if the player has outgrown `spec`, and otherwise `spec`."""
        suited = self.suited()
        outgrown = (each.spec for each in self.opponents() if each.beaten and each.elo < suited.elo)
        return suited.spec if spec in outgrown else spec

    def record_friendly(self, game_id: str, names: tuple[str, str], margin: int) -> None:
        """Count a game between friends, given the first one's margin. Its last result stands."""
        details = {"game": game_id, "names": list(names), "margin": margin}
        self._friendlies.add(Fact("friendly", f"{game_id} {time.time_ns()}", details))

    def head_to_head(self, name: str, other: str) -> WinsAndLosses:
        """How `name` has done in all their games against `other`, whatever the letters' case."""
        pair, margins = [name.casefold(), other.casefold()], {}
        for fact in self._friendlies.of_kind("friendly"):
            names = [each.casefold() for each in fact.details["names"]]
            if pair in (names, names[::-1]):
                sign = 1 if names == pair else -1
                margins[fact.details["game"]] = sign * fact.details["margin"]
        return WinsAndLosses.of(margins.values())

    def _catch_up(self) -> None:
        """Go through the games again, if any has been added."""
        facts = self._facts.of_kind("game")
        if len(facts) == len(self._games):
            return
        self._games, self._suited = [], 0
        rating, beaten = PlayerRating(), {ADAPTIVE}
        margins: dict[str, list[int]] = {}
        losses: Counter[str] = Counter()
        for fact in facts:
            spec, margin = _opponent(fact.details), fact.details["margin"]
            name, elo = spec.partition(":")[0], ladder_rating(spec) or 0
            before, rating = rating, rating.after(elo, 0.5 if margin == 0 else margin > 0)
            first_win = margin > 0 and name not in beaten
            self._games.append(
                RatedGame(fact.about, fact.time, name, margin, before, rating, first_win)
            )
            margins.setdefault(name, []).append(margin)
            losses[name] = losses[name] + 1 if margin < 0 else 0
            if margin > 0:
                beaten.add(name)
                self._suited = max(self._suited, _place_below(elo + 1, name != ADAPTIVE))
            elif losses[name] == LOSING_RUN:
                losses[name] = 0
                self._suited = min(self._suited, _place_below(elo))
        self._results = {name: WinsAndLosses.of(each) for name, each in margins.items()}


def _place_below(elo: int, steps_up: int = 0) -> int:
    """The place in STRENGTHS of the strongest rated under `elo`, or so many steps above that."""
    place = bisect_left(STRENGTHS, elo, key=attrgetter("elo")) - 1
    return min(max(place + steps_up, 0), len(STRENGTHS) - 1)


def _opponent(details: dict[str, Any]) -> str:
    """The first version counted only the levels, and gave their number."""
    return str(details["opponent"]) if "opponent" in details else f"level{details['level']:d}"


CHECKS: Final[Checks] = {
    "game": lambda details: (
        type(details["margin"]) is int and ladder_rating(_opponent(details)) is not None
    ),
    "friendly": lambda details: (
        [type(each) for each in (details["game"], details["margin"], *details["names"])]
        == [str, int, str, str]
    ),
}
