"""A training run from nothing: rounds of self-play, then ProbCut, the book and the openings."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, islice
from typing import Any, NamedTuple

import numpy as np

from othello.engines.master import probcut
from othello.engines.master.errors import MasterError
from othello.engines.master.patterns import SHAPES
from othello.engines.master.training import calibration, fit, games, openings
from othello.engines.master.training.archive import Archive
from othello.engines.master.training.jobs import with_tables
from othello.engines.master.training.recipe import Recipe
from othello.engines.master.weights import KNOTS, Weights

_HELD_OUT = 0  # this job of each round is never fitted, so it shows the true error
_OPENINGS_BATCH = 64


class Step(NamedTuple):
    """How far a task has got. A task that is finished has a `summary`, if it has any news."""

    task: str
    done: int
    total: int
    summary: str = ""


@dataclass(frozen=True)
class Run:
    """The tasks of a run. Their answers do not depend on who the workers are."""

    recipe: Recipe
    archive: Archive
    workers: Executor
    report: Callable[[Step], None]

    def weights(self, size: int) -> Weights:
        """Train the evaluation for one size of board, then fit ProbCut to it."""
        layers = fit.untrained()
        for number in range(len(self.recipe.rounds[size])):
            layers = self.round(size, number, layers)
        return self.calibrated(size, number, layers)

    def round(self, size: int, number: int, layers: fit.Layers) -> fit.Layers:
        """Return the weights after one more round."""
        rounds = self.recipe.rounds[size]
        task = f"{size}x{size} round {number + 1} of {len(rounds)}"
        self._play(size, number, layers, f"{task}, playing")
        if saved := self.archive.load(self._history(size, number)):
            layers = saved[0]
        else:
            layers = self._fit(size, number, layers, f"{task}, fitting")
            self.archive.save(self._history(size, number), layers)
        error = fit.mean_error(layers, size, self._games(size, number, _HELD_OUT))
        played = rounds[number].jobs * self.recipe.games_per_job
        summary = (
            f"{played:,} games at depth {rounds[number].depth}, held-out error {error:.2f} discs"
        )
        self.report(Step(task, 1, 1, summary))
        return layers

    def calibrated(self, size: int, number: int, layers: fit.Layers) -> Weights:
        """Measure ProbCut's errors on positions that round `number` held out."""
        held_out = self._games(size, number, _HELD_OUT)
        positions = list(calibration.positions(held_out, size, self.recipe))
        measured = self._map(
            calibration.measure, _uncalibrated(layers), positions, recipe=self.recipe
        )
        counted = self._counting(f"{size}x{size} ProbCut", measured, len(positions))
        return Weights(fit.at_knots(layers), calibration.error_model(counted))

    def book(self, weights: Weights) -> list[str]:
        """Return the lines of the opening book."""
        lines = openings.book_lines(
            partial(self._map, openings.book_search, weights, recipe=self.recipe)
        )
        wanted = self.recipe.book_positions
        return sorted(self._counting("opening book", islice(lines, wanted), wanted))

    def balanced_openings(self, weights: Weights) -> list[str]:
        """Return the transcripts of the openings for matches."""
        found = islice(self._balanced(weights), self.recipe.openings)
        return list(self._counting("balanced openings", found, self.recipe.openings))

    def _balanced(self, weights: Weights) -> Iterator[str]:
        candidates = openings.random_openings(self.recipe.seed)
        while batch := list(islice(candidates, _OPENINGS_BATCH)):
            verdicts = list(self._map(openings.is_balanced, weights, batch, recipe=self.recipe))
            yield from (opening.transcript for opening in compress(batch, verdicts))

    def _play(self, size: int, number: int, layers: fit.Layers, task: str) -> None:
        plan, history = self.recipe.rounds[size][number], self._games_history(size, number)
        missing = [job for job in range(plan.jobs) if not self.archive.load((history, job))]
        seeds = [(self.recipe.seed % 2**32, size, number, job) for job in missing]
        count = self.recipe.games_per_job
        played = self._map(
            games.play, _uncalibrated(layers), seeds, size=size, plan=plan, count=count
        )
        for job, batch in zip(missing, self._counting(task, played, len(missing)), strict=True):
            self.archive.save((history, job), *batch)

    def _fit(self, size: int, number: int, layers: fit.Layers, task: str) -> fit.Layers:
        rounds, jobs = self.recipe.rounds[size], []
        for earlier in range(number + 1 - rounds[number].window, number + 1):
            of_round = [job for job in range(rounds[earlier].jobs) if job != _HELD_OUT]
            jobs += [partial(self._games, size, earlier, job) for job in of_round]
        layers = layers.copy()
        for _ in self._counting(task, fit.fit(layers, size, jobs, rounds[number].rate), len(jobs)):
            pass
        return layers

    def _games(self, size: int, number: int, job: int) -> games.Games:
        arrays = self.archive.load((self._games_history(size, number), job))
        if arrays is None:
            raise MasterError("a file of the training run has gone: run the command again")
        return games.Games(*arrays)

    def _history(self, size: int, number: int) -> object:
        """Describe all that decides a round, so that no other recipe's work is taken for it."""
        recipe = self.recipe
        rounds = recipe.rounds[size][: number + 1]
        return SHAPES, KNOTS, recipe.seed, recipe.games_per_job, size, rounds

    def _games_history(self, size: int, number: int) -> object:
        how_played = replace(self.recipe.rounds[size][number], window=0, rate=0)
        return self._history(size, number - 1), how_played

    def _map(
        self, function: Callable[..., Any], weights: Weights, items: Iterable[Any], **fixed: Any
    ) -> Iterator[Any]:
        return self.workers.map(partial(with_tables, function, weights, **fixed), items)

    def _counting(self, task: str, answers: Iterable[Any], total: int) -> Iterator[Any]:
        for done, answer in enumerate(answers, 1):
            yield answer
            self.report(Step(task, done, total))


def _uncalibrated(layers: fit.Layers) -> Weights:
    return Weights(fit.at_knots(layers), np.zeros(probcut.TERMS))
