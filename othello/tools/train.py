"""Rebuilds everything that `master` has learned: its weights, its books and its openings."""

import io
from collections.abc import Callable
from concurrent.futures import Executor
from itertools import groupby
from pathlib import Path

from othello.engines.master import book, weights, weights_file
from othello.engines.master.training.checkpoints import Checkpoints
from othello.engines.master.training.recipe import Recipe
from othello.engines.master.training.run import TaskProgress, TrainingRun
from othello.files.atomic import write_atomically

WORK_FOLDER = "unfinished"


def train(
    recipe: Recipe, folder: Path, workers: Executor, report: Callable[[TaskProgress], None]
) -> None:
    """Write the files into `folder`, carrying on from a stopped run if one is there."""
    checkpoints = Checkpoints(folder / WORK_FOLDER)
    run = TrainingRun(recipe, checkpoints, workers, report)
    by_size = dict(run.weights())
    for name, sizes in groupby(by_size, key=lambda size: weights_file(size).name):
        packed = io.BytesIO()
        weights.write(packed, {size: by_size[size] for size in sizes})
        write_atomically(folder / name, packed.getvalue())
    write_atomically(folder / book.BOOKS[8].name, _text(run.book(by_size[8])))
    write_atomically(folder / book.BOOKS[6].name, _text(run.proved_book(by_size[6])))
    write_atomically(folder / book.OPENINGS.name, _text(run.balanced_openings(by_size[8])))
    checkpoints.remove()


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
