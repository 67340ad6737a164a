"""A player whose engine, heuristic or both come from the user's files."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from othello.engines import Engine, Limits, Result, Search
from othello.engines.driver import Hooks
from othello.formats.text import safe_text
from othello.model import Position
from othello.players.player import EnginePlayer, PlayerError, Turn
from othello.players.plugins import watch
from othello.players.plugins.checked import as_known
from othello.players.plugins.evaluation.substitute import Substitute
from othello.players.plugins.hand_ins import HandIn
from othello.players.plugins.loader import load_engine, load_heuristic


@dataclass
class PluginPlayer(EnginePlayer):
    """A player from the user's files. They are read for every move, so an edit needs no restart."""

    engine_file: Path | None
    heuristic_file: Path | None
    timeout: float | None = None
    function: str | None = None  # the engine's name, in a file that has several
    test: int | None = None  # one of the checker's evaluations, to stand in for the file's own
    hand_in: HandIn | None = None  # if the file is a stranger's

    @classmethod
    def from_file(
        cls, spec: str, file: Path, limits: Limits, heuristic_file: Path | None
    ) -> PluginPlayer:
        def search(position: Position, limits: Limits) -> Search:
            return load_engine(file).search(position, limits)

        name = safe_text(file.stem)
        engine = Engine(name, name, search)
        return cls(spec, name, engine, limits, file, heuristic_file)

    @property
    def runs_user_code(self) -> bool:
        return True

    @property
    def files(self) -> list[Path]:
        return [file for file in (self.engine_file, self.heuristic_file) if file is not None]

    @property
    def patience(self) -> float:
        """The seconds for which the files may run without yielding or returning."""
        return self.timeout or watch.PATIENCE

    def engine_for(self, size: int) -> Engine:
        return self._load(draws=True)

    def limits_for(self, size: int, seed: int | None = None) -> Limits:
        limits = super().limits_for(size, seed)
        if self.heuristic_file is None:
            return limits
        return replace(limits, heuristic=load_heuristic(self.heuristic_file))

    def prepare(self, size: int) -> None:
        watch.watched(lambda: (self.engine_for(size), self.limits_for(size)), None, self.patience)

    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        if turn.position.maximizer is not turn.position.turn:
            raise PlayerError(f"{self.name} takes the root for MAX, and in this tree it is MIN")
        if turn.seed is not None:  # a file that just calls `random` then repeats with --seed too
            random.seed(f"{turn.seed} {turn.position}")
        searches: list[Search] = []
        cancelled, report, tap = hooks.get("cancelled"), hooks.get("report"), hooks.get("tap")

        def noting(search: Search) -> Search:
            searches.append(search)
            return tap(search) if tap else search

        def work() -> Result:
            engine = self._load(draws=tap is not None)
            player = EnginePlayer(self.spec, self.name, engine, self.limits_for(turn.start.size))

            def known(result: Result) -> Result:
                return as_known(result, searches[-1] if searches else None, engine.style)

            tell = report and (lambda result: report(known(result)))
            return known(player.choose(turn, cancelled=cancelled, report=tell, tap=noting))

        return watch.watched(work, cancelled, self.patience)

    def _load(self, *, draws: bool) -> Engine:
        if self.engine_file is None:
            return self.engine
        if self.test is None:
            return load_engine(self.engine_file, self.function, draws=draws)
        return Substitute(self.engine_file, self.function).engine_for(self.test, draws=draws)
