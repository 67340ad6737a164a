"""The checker's agent in a hand-in's process. It runs searches and says what it saw, and no more.

All that it takes and returns is plain JSON. The verdict is reached in the other process.
"""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from time import process_time
from types import FrameType
from typing import Any, TypeVar

from othello.engines import Engine, Limits, Style, run
from othello.lab.recording.tree import record_search
from othello.model import PASS, Position
from othello.players.player import HungError, PlayerError
from othello.players.plugins.evaluation.substitute import Substitute
from othello.players.plugins.loader import as_written, import_file, load_engine
from othello.players.plugins.plain.viewpoint import MOVER
from othello.players.plugins.watch import watched
from othello.tools.check.diagnosis import Diagnosis, Facts
from othello.tools.check.log import Log
from othello.tools.check.trials import Stage, Trial

PATIENCE = 8.0  # seconds in which a search neither makes nor evaluates a position
MOST_ENTRIES = 400_000

T = TypeVar("T")
_MIDGAME = Position.from_text("-------------------O-O----XOO-----XOX----X---X------------------ X")
_PACKAGE = str(Path(__file__).parents[2])


class Observer:
    """Each public method is a request. `open` or `run_file` comes first."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._substitute = Substitute(file)
        self._engine: Engine | None = None
        self._log = Log(_MIDGAME, MOST_ENTRIES, bool)

    def open(self, function: str | None) -> dict[str, Any]:
        """Load the file as it is, and see whether it searches at all."""
        self._substitute = Substitute(self._file, function)
        self._engine = engine = self._observed(
            _MIDGAME, lambda: load_engine(self._file, function, draws=False, compiler=as_written)
        )
        return {"takes_depth": engine.style is not Style.SCAN}

    def run_file(self) -> None:
        """Load the file, and call nothing in it."""
        self._observed(_MIDGAME, lambda: import_file(self._file, as_written))

    def effort(self, depth: int) -> dict[str, Any]:
        """The calls that a search makes, and whether the file's own code plays any move."""
        calls, plays = 0, False

        def note(frame: FrameType, event: str, argument: object) -> None:
            nonlocal calls, plays
            calls += 1
            if event == "call" and frame.f_code.co_name in ("play", "make") and frame.f_back:
                is_ours = frame.f_code.co_filename.startswith(_PACKAGE)
                plays |= is_ours and not frame.f_back.f_code.co_filename.startswith(_PACKAGE)

        def search() -> None:
            assert self._engine is not None
            sys.setprofile(note)
            run(self._engine, _MIDGAME, Limits(depth=depth))

        error = self._error_of(lambda: self._observed(_MIDGAME, search, most=3_000))
        return {"calls": calls, "plays": plays, "plies": self._log.plies(), "error": error}

    def survey(self) -> dict[str, Any]:
        """For each reading of its evaluation, whether it is proved; and what its own one says."""
        substitute = self._substitute
        readings = self._observed(_MIDGAME, lambda: substitute.readings, paused=True)
        own = substitute.own and asdict(substitute.own)
        return {"readings": [each.proved for each in readings], "own": own}

    def evaluation(self, name: str) -> dict[str, Any]:
        """What the function of that name says, called by itself."""
        sample = partial(Substitute(self._file).sampled, name)
        return asdict(watched(sample, None, 8 * PATIENCE))

    def load(self, reading: int) -> float:
        """A new copy, which remembers nothing and has our evaluation. Returns the time it took."""
        substitute, started = self._substitute, process_time()
        chosen = substitute.readings[reading]
        self._engine = self._observed(_MIDGAME, lambda: substitute.load(chosen), paused=True)
        return process_time() - started

    def search(self, board: str, depth: int, test: int, most: int) -> dict[str, Any]:
        position, seen = Position.from_text(board), dict[str, Any]()
        self._substitute.test = test

        def search() -> None:
            assert self._engine is not None
            seen["move"] = run(self._engine, position, Limits(depth=depth)).move

        started = process_time()
        seen["error"] = self._error_of(lambda: self._observed(position, search, most=most))
        counts = {name: value for name, value in vars(self._log).items() if name[0] != "_"}
        return seen | counts | {"unit": self._substitute.unit, "seconds": process_time() - started}

    def is_understood(self, board: str, depth: int, test: int) -> bool:
        position, self._substitute.test = Position.from_text(board), test
        return self._observed(
            position, lambda: self._substitute.is_understood(position, depth), paused=True
        )

    def diagnose(self, board: str, depth: int, test: int, free_pass: bool) -> list[Any] | None:
        """The first wrong node of the search, as its calls show it: kind, sentence, moves, line."""
        trial = Trial(Stage.PLAIN, depth, Position.from_text(board), test)
        substitute = self._substitute
        if substitute.reading.squeeze:
            return None
        self.load(substitute.readings.index(substitute.reading))
        move = self.search(board, depth, test, MOST_ENTRIES).get("move", PASS)
        made, evaluated = self._log.positions_made(), self._log.positions_evaluated()

        def examine() -> list[Any] | None:
            engine, searches = substitute.load(substitute.reading, draws=True), list[Any]()
            substitute.on_evaluate = id
            random.seed(board)
            tree = record_search(_noting(engine, searches), trial.position, Limits(depth=depth))
            if getattr(searches[-1], "tree", True) is None or not tree.nodes or tree.truncated:
                return None
            negamax = getattr(searches[-1], "viewpoint", None) == MOVER
            facts = Facts(negamax, substitute.unit, free_pass, made, evaluated)
            if (finding := Diagnosis(tree, trial, facts).finding(move)) is None:
                return None
            site = tree.site(finding.step)
            line = site.line if site and site.listing.file == self._file.name else None
            return [finding.kind.value, finding.sentence, tree.line(finding.node), line]

        with suppress(PlayerError):
            return watched(examine, None, 4 * PATIENCE)
        return None

    def _observed(
        self, root: Position, work: Callable[[], T], most: int = MOST_ENTRIES, paused: bool = False
    ) -> T:
        substitute = self._substitute
        log = self._log = Log(root, most, lambda: paused or substitute.probing)
        substitute.on_evaluate = id if paused else log.evaluated
        random.seed(str(root))
        with log.listening():
            return watched(work, None, PATIENCE, lambda: (len(log.entries), substitute.progress))

    def _error_of(self, work: Callable[[], object]) -> str:
        try:
            work()
        except HungError:
            raise
        except PlayerError as error:
            return str(error)
        return ""


def _noting(engine: Engine, searches: list[Any]) -> Engine:
    def search(position: Position, limits: Limits) -> Any:
        searches.append(engine.search(position, limits))
        return searches[-1]

    return Engine(engine.name, engine.title, search, engine.style)
