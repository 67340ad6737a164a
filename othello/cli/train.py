"""`othello train`."""

import argparse
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from othello.cli.jobs import add_jobs, workers_from
from othello.cli.progress import ProgressBar
from othello.engines.master import compiler
from othello.engines.master.shipped import DATA
from othello.model import OthelloError

if TYPE_CHECKING:
    from othello.engines.master.training.run import TaskProgress


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("trained"),
        metavar="DIR",
        help="the output folder; an interrupted run resumes from it (default: %(default)s)",
    )
    parser.add_argument(
        "--quick", action="store_true", help="a small trial run that takes under a minute"
    )
    add_jobs(parser)


def run(args: argparse.Namespace) -> None:
    print("Each size of board begins by compiling its kernels.", file=sys.stderr)
    compiler.load(8)  # says so, if Numba is missing
    from othello.engines.master.training.recipe import FULL, QUICK
    from othello.tools.train import train

    recipe = QUICK if args.quick else FULL
    if args.seed is not None:
        recipe = replace(recipe, seed=args.seed)
    with workers_from(args) as workers, _Display() as display:
        try:
            train(recipe, args.out, workers, display.show)
        except KeyboardInterrupt:
            print("Stopped. The same command carries on from here.", file=sys.stderr)
            raise
        except OSError as error:
            raise OthelloError(
                f"cannot write the training files in {args.out}: {error.strerror}"
            ) from error
    print(f"Wrote the weights, the books and the openings to {args.out}.")
    print(f"To play with them, copy them into {DATA}.")


class _Display(ExitStack):
    """A progress bar for the task at hand, and a line for each that has a result."""

    _task = ""

    def show(self, step: "TaskProgress") -> None:
        if step.task != self._task:
            self.close()
            self._task = step.task
            self._bar = self.enter_context(ProgressBar(step.task, step.total))
        self._bar.update(step.done)
        if step.summary:
            print(f"{step.task}: {step.summary}", flush=True)
