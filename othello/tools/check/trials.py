"""The searches that a file is asked to make."""

import random
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import count, islice, takewhile
from typing import NamedTuple

from othello.model import Position
from othello.players.plugins.evaluation.substitute import TESTS, random_game
from othello.tools.check.game_tree import Bounds, GameTree, OutOfBoundsError, game_tree

DEPTHS = range(1, 7)
MOST_NODES = 20_000  # in the tree of a teacher's own position
ENDINGS = 45

_Game = list[Position]
_Picker = Callable[[_Game, random.Random], list[int]]  # the plies of a game that may suit


class _Wanted(NamedTuple):
    depth: int
    plies: _Picker
    most: int  # nodes


class Stage(IntEnum):
    """What is new in a trial. A file meets them in this order, so the first to fail is a clue."""

    PLAIN = 0  # no pass, and no end of the game, is within reach
    PASS = 1
    GAME_END = 2  # every line is followed to the end
    DEEP = 3  # with many cutoffs and transpositions
    SEQUEL = 4  # it meets positions from the trial before, as a search in a game does
    EXTRA = 5  # a teacher's own


class Trial(NamedTuple):
    """A search to be made, with the evaluation of number `test`."""

    stage: Stage
    depth: int
    position: Position
    test: int

    def tree(self, *, free_pass: bool = False) -> GameTree:
        return game_tree(self.position, self.depth, free_pass)


class Trials:
    """All from one seed. Within a stage each is from another game, so no two trees overlap."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._games: list[_Game] = []
        self._games_rng = self._rng("games")

    @cached_property
    def scans(self) -> list[Trial]:
        """For a player that looks one move ahead."""
        positions = (each for game in islice(self._all_games(), 5) for each in game[2:])
        return [Trial(Stage.PLAIN, 1, each, 0) for each in positions if _has_choice(each)]

    @cached_property
    def plain(self) -> list[Trial]:
        anywhere, opening = _among(range(10, 54), 1), _among(range(10, 13), 1)
        wanted = [
            *[_Wanted(1, anywhere, 50)] * 16,
            *[_Wanted(2, anywhere, 200)] * 22,
            *[_Wanted(3, opening, 900)] * 2,
            *[_Wanted(3, _among(range(49, 54), 3), 250)] * 24,
            *[_Wanted(4, _among(range(50, 53), 3), 700)] * 10,
        ]
        return _smallest_first(self._find(Stage.PLAIN, wanted, passes=False))

    @cached_property
    def passes(self) -> list[Trial]:
        def before_pass(game: _Game, rng: random.Random) -> list[int]:
            stuck = (ply for ply, each in enumerate(game[:58]) if each.must_pass)
            return [ply - back for ply in islice(stuck, 1) for back in rng.sample((1, 2), 2)]

        wanted = [_Wanted(depth, before_pass, 250) for depth in (2, 3, 3, 4) * 7]
        return _smallest_first(self._find(Stage.PASS, wanted, passes=True))

    @cached_property
    def endings(self) -> list[Trial]:
        """Mostly games in which a move decides the result; and some that no move can change."""
        rng, found = self._rng("endings"), list[Trial]()
        for game in self._all_games():
            is_close = abs(game[-1].margin) <= 16
            for position in filter(_has_choice, game[-6:-2][::-1] if is_close else game[-3:-2]):
                trial = Trial(
                    Stage.GAME_END, _longest_line(position) + rng.randrange(2), position, 0
                )
                decides = len(trial.tree().best_moves(0)) < len(position.legal_moves())
                if trial.depth in DEPTHS and (decides or len(found) % 5 == 0):
                    found.append(trial)
                    break
            if len(found) == ENDINGS:
                break
        return _smallest_first(found)

    @cached_property
    def sequels(self) -> list[Trial]:
        """A position; two that follow it, where the other side is MAX; and the first, deeper."""
        found = []
        wanted = [_Wanted(4, _among(range(50, 54), 2), 500)] * 9
        for last in self._find(Stage.SEQUEL, wanted):
            position = last.position
            later = filter(_has_choice, map(position.play, position.legal_moves()))
            found.append(last._replace(depth=2))
            found += [last._replace(depth=2, position=each) for each in islice(later, 2)]
            found += last._replace(depth=3), last
        return found

    def deep(self, turn: int) -> list[Trial]:
        """Finding these costs most, so each `turn` has the same ones with other evaluations."""
        return [each._replace(test=(each.test + turn * 101) % TESTS) for each in self._deep]

    def extra(self, position: Position) -> list[Trial]:
        """At each depth whose tree is not too large, with a fine and a coarse evaluation."""
        depths = takewhile(lambda depth: _is_within(position, depth, MOST_NODES), DEPTHS)
        return [Trial(Stage.EXTRA, d, position, 2 * d + odd) for d in depths for odd in (0, 1)]

    @cached_property
    def _deep(self) -> list[Trial]:
        wanted = [_Wanted(5, _among(range(51, 53), 1), 2500), _Wanted(6, _among([51], 1), 5000)]
        return _smallest_first(self._find(Stage.DEEP, wanted * 5))

    def _find(self, stage: Stage, wanted: list[_Wanted], passes: bool | None = None) -> list[Trial]:
        """A trial for each that is wanted. A third of them get an evaluation with many ties."""
        rng, games, found = self._rng(stage.name), self._all_games(), list[Trial]()
        for depth, plies, most in wanted:
            offered = (
                game[ply] for game in games for ply in plies(game, rng) if 0 < ply < len(game)
            )
            position = next(each for each in offered if _suits(each, depth, most, passes))
            test = rng.randrange(0, TESTS, 2) + (len(found) % 3 == 2)
            found.append(Trial(stage, depth, position, test))
        return found

    def _all_games(self) -> Iterator[_Game]:
        """Random games without end, the same for each stage."""
        for index in count():
            if index == len(self._games):
                self._games.append(random_game(self._games_rng))
            yield self._games[index]

    def _rng(self, purpose: str) -> random.Random:
        return random.Random(f"{self._seed} {purpose}")


@lru_cache(maxsize=4)
def trials_from(seed: int) -> Trials:
    """One for a whole class."""
    return Trials(seed)


def _suits(position: Position, depth: int, most: int, passes: bool | None) -> bool:
    """Whether every sound search must give it one answer, and it has passes as asked.

    So no game ends, however a pass is counted. Nor does a position come up at two depths, where a
    table may rightly answer with the value of the deeper search.
    """
    if not _has_choice(position):
        return False
    try:
        tree = game_tree(position, depth, False, Bounds(most, passes is not False, ends=False))
        if tree.has_pass:
            game_tree(position, depth, True, Bounds(3 * most, ends=False))
    except OutOfBoundsError:
        return False
    return passes in (None, tree.has_pass) and len(set(tree.positions)) == len(tree)


def _is_within(position: Position, depth: int, most: int) -> bool:
    try:
        return bool(game_tree(position, depth, False, Bounds(most)))
    except OutOfBoundsError:
        return False


def _among(plies: Sequence[int], tries: int) -> _Picker:
    return lambda game, rng: rng.sample(plies, tries)


def _has_choice(position: Position) -> bool:
    return len(position.legal_moves()) > 1


def _longest_line(position: Position) -> int:
    return max((1 + _longest_line(position.play(m)) for m in position.legal_moves()), default=0)


def _smallest_first(trials: list[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: (trial.depth, len(trial.tree())))
