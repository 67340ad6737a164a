"""A training run from nothing: rounds of self-play, then ProbCut, the books and the openings."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import compress, islice
from typing import Any, NamedTuple

import numpy as np

from othello.engines.master.errors import MasterError
from othello.engines.master.geometry import grid_side
from othello.engines.master.patterns import Layout
from othello.engines.master.training import book_tree, calibration, fit, games, openings, proofs
from othello.engines.master.training.checkpoints import Checkpoints
from othello.engines.master.training.recipe import Recipe
from othello.engines.master.weights import LoadedWeights, Weights
from othello.model import Position
from othello.model.notation import parse_moves

_HELD_OUT = 0  # this job of each round is never fitted, so it shows the true error
_OPENINGS_BATCH = 64


class TaskProgress(NamedTuple):
    """How far a task has got. A task that is finished has a `summary`, if it has any news."""

    task: str
    done: int
    total: int
    summary: str = ""


@dataclass(frozen=True)
class TrainingRun:
    """The tasks of a run. Their answers do not depend on who the workers are."""

    recipe: Recipe
    checkpoints: Checkpoints
    workers: Executor
    report: Callable[[TaskProgress], None]

    def weights(self) -> Iterator[tuple[int, Weights]]:
        """Train the evaluation for each size of board in turn, and fit ProbCut to it."""
        networks: dict[int, fit.Network] = {}
        for size, rounds in self.recipe.rounds.items():
            if smaller := self.recipe.grown_from(size):
                network = fit.widened(networks[smaller], size)
            else:
                network = fit.untrained(self.recipe.seed % 2**32, size)
            for number in range(len(rounds)):
                networks[size] = network = self.round(size, number, network)
            yield size, self.calibrated(size, number, network)

    def round(self, size: int, number: int, network: fit.Network) -> fit.Network:
        """Return the weights after one more round."""
        rounds = self.recipe.rounds[size]
        task = f"{size}x{size} round {number + 1} of {len(rounds)}"
        self._play(size, number, network, f"{task}, playing")
        if saved := self.checkpoints.load(self._history(size, number)):
            network = fit.Network(*saved)
        else:
            network = self._fit(size, number, network, f"{task}, fitting")
            self.checkpoints.save(self._history(size, number), *network)
        error = fit.mean_error(network, size, self._games(size, number, _HELD_OUT))
        played = rounds[number].jobs * self.recipe.job_games(size)
        summary = (
            f"{played:,} games at depth {rounds[number].depth}, held-out error {error:.2f} discs"
        )
        self.report(TaskProgress(task, 1, 1, summary))
        return network

    def calibrated(self, size: int, number: int, network: fit.Network) -> Weights:
        """Measure ProbCut's errors on positions that round `number` held out."""
        held_out = self._games(size, number, _HELD_OUT)
        positions = list(calibration.positions(held_out, size, self.recipe))
        weights = fit.rounded(network, size)
        measured = self._map(calibration.measure, weights, positions, recipe=self.recipe)
        counted = self._counting(f"{size}x{size} ProbCut", measured, len(positions))
        return weights._replace(error_model=calibration.error_model(counted, size))

    def book(self, weights: Weights) -> list[str]:
        """Return the lines of the 8x8 opening book."""
        tree, recipe = book_tree.BookTree(), self.recipe
        search = partial(self._search_book, weights)
        added = islice(tree.grow(search), recipe.book_positions)
        for _ in self._counting("opening book", added, recipe.book_positions):
            pass
        return tree.lines(recipe.book_depth)

    def proved_book(self, weights: Weights) -> list[str]:
        """Return the lines of the 6x6 book."""
        start = reduce(Position.play, parse_moves(self.recipe.proved_from, 6), Position.start(6))
        return proofs.ProofTree(partial(self._solve, weights)).lines(start, self.recipe)

    def balanced_openings(self, weights: Weights) -> list[str]:
        """Return the transcripts of the openings for matches."""
        found = islice(self._balanced(weights), self.recipe.openings)
        return list(self._counting("balanced openings", found, self.recipe.openings))

    def _search_book(self, weights: Weights, batch: list[Position]) -> list[book_tree.Values]:
        recipe = self.recipe
        searched_by = (
            zlib.crc32(weights.rows.tobytes()),
            recipe.book_depth,
            recipe.book_shallow_depth,
        )
        description = searched_by, [str(position) for position in batch]
        saved = self.checkpoints.load(description)
        if saved is None:
            found = self._map(book_tree.search_moves, weights, batch, recipe=recipe)
            saved = [np.array(list(values.items())) for values in found]
            self.checkpoints.save(description, *saved)
        return [{int(move): value for move, value in pairs.tolist()} for pairs in saved]

    def _solve(self, weights: Weights, positions: list[Position]) -> Iterator[proofs.Proof]:
        saved = [self.checkpoints.load(str(position)) for position in positions]
        missing = [one for one, arrays in zip(positions, saved, strict=True) if arrays is None]
        solved = self._map(proofs.solve, weights, missing)
        task = f"6x6 proofs, {positions[0].empties} empty squares" if positions else ""
        for position, arrays in self._counting(
            task, zip(positions, saved, strict=True), len(saved)
        ):
            move, value = arrays[0].tolist() if arrays else next(solved)
            self.checkpoints.save(str(position), np.array([move, value]))
            yield move, value

    def _balanced(self, weights: Weights) -> Iterator[str]:
        candidates = openings.random_openings(self.recipe.seed)
        while batch := list(islice(candidates, _OPENINGS_BATCH)):
            verdicts = list(self._map(openings.is_balanced, weights, batch, recipe=self.recipe))
            yield from (opening.transcript for opening in compress(batch, verdicts))

    def _play(self, size: int, number: int, network: fit.Network, task: str) -> None:
        plan, history = self.recipe.rounds[size][number], self._games_history(size, number)
        missing = [job for job in range(plan.jobs) if not self.checkpoints.load((history, job))]
        seeds = [(self.recipe.seed % 2**32, size, number, job) for job in missing]
        count = self.recipe.job_games(size)
        played = self._map(
            games.play, fit.rounded(network, size), seeds, size=size, plan=plan, count=count
        )
        for job, batch in zip(missing, self._counting(task, played, len(missing)), strict=True):
            self.checkpoints.save((history, job), *batch)

    def _fit(self, size: int, number: int, network: fit.Network, task: str) -> fit.Network:
        rounds, jobs = self.recipe.rounds[size], []
        for earlier in range(number + 1 - rounds[number].window, number + 1):
            of_round = [job for job in range(rounds[earlier].jobs) if job != _HELD_OUT]
            jobs += [partial(self._games, size, earlier, job) for job in of_round]
        network = fit.ready_to_fit(network)
        for _ in self._counting(task, fit.fit(network, size, jobs, rounds[number].rate), len(jobs)):
            pass
        return network

    def _games(self, size: int, number: int, job: int) -> games.LabelledGames:
        arrays = self.checkpoints.load((self._games_history(size, number), job))
        if arrays is None:
            raise MasterError("a file of the training run has gone: run the command again")
        return games.LabelledGames(*arrays)

    def _history(self, size: int, number: int) -> object:
        """Describe all that decides a round, so that no other recipe's work is taken for it."""
        recipe, layout = self.recipe, Layout(grid_side(size))
        smaller = recipe.grown_from(size)
        start = self._history(smaller, len(recipe.rounds[smaller])) if smaller else recipe.seed
        rounds = recipe.rounds[size][: number + 1]
        return layout.shapes, layout.rows_shape, start, recipe.job_games(size), size, rounds

    def _games_history(self, size: int, number: int) -> object:
        how_played = replace(self.recipe.rounds[size][number], window=0, rate=0)
        return self._history(size, number - 1), how_played

    def _map(
        self, function: Callable[..., Any], weights: Weights, items: Iterable[Any], **fixed: Any
    ) -> Iterator[Any]:
        return self.workers.map(partial(_with_weights, function, weights, **fixed), items)

    def _counting(self, task: str, answers: Iterable[Any], total: int) -> Iterator[Any]:
        for done, answer in enumerate(answers, 1):
            yield answer
            self.report(TaskProgress(task, done, total))


def _with_weights(function: Callable[..., Any], weights: Weights, item: Any, **fixed: Any) -> Any:
    """Run a job in another process, to which weights can be sent but not their addresses."""
    return function(LoadedWeights(weights), item, **fixed)
