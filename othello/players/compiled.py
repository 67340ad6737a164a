"""The players that use the compiled engine: `master` itself and the upper levels."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, Unpack

from othello.engines import ENGINES, Engine, Limits, Result, Search, master, run
from othello.engines.driver import Hooks
from othello.engines.events import Event, Iteration, Line, Variation, relayed
from othello.engines.limits import ALL_MOVES
from othello.model import Move, OthelloError, Position
from othello.players.levels import SOUND
from othello.players.player import EnginePlayer, PlayerError, Turn

CANDIDATES = 4  # the moves that a level with noise chooses among
# The evaluation likes having few discs, and a large board's long opening gives a greedy opponent
# many chances to take them all. So there a level tries to keep this many, whatever the reply.
SAFE_DISCS = 12
STAND_IN = Limits(heuristic=SOUND.heuristic("positional"))


@dataclass
class MasterPlayer(EnginePlayer):
    """Above 8x8, without Numba or while `compiling`, `deepening` plays with limits of its own."""

    stand_in: Limits
    compiling: bool = False
    exact_on_6x6: int = 0
    _last_to_search: ClassVar[MasterPlayer | None] = None

    def needs_master(self, size: int) -> bool:
        return size <= 8 or not (self.compiling or master.unavailable_reason())

    def engine_for(self, size: int) -> Engine:
        return self.engine if self.needs_master(size) else ENGINES["deepening"]

    def limits_for(self, size: int, seed: int | None = None) -> Limits:
        if size == 6 and self.exact_on_6x6:
            return replace(self.limits, exact_empties=self.exact_on_6x6, book=True, seed=seed)
        return replace(self.limits if self.needs_master(size) else self.stand_in, seed=seed)

    def notice(self, size: int) -> str:
        reason = master.unavailable_reason()
        if reason and not self.needs_master(size):
            return f"{self.name} uses iterative deepening in place of the master engine: {reason}."
        return self._cannot_play(reason) if reason else ""

    def prepare(self, size: int) -> None:
        if self.needs_master(size):
            try:
                master.prepare(size)
            except OthelloError as error:
                raise PlayerError(self._cannot_play(str(error))) from error

    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        if self.needs_master(turn.start.size):
            self._take_table(turn.start.size)
        return super().choose(turn, **hooks)

    def ponder(
        self, position: Position, seconds: float, cancelled: Callable[[], bool], cores: int = 1
    ) -> None:
        """Search the opponent's position, so that the table holds much of the next search.

        It is of no use to a player with a depth, which starts each search from an empty table.
        """
        if self.limits.depth is None and self.needs_master(position.size):
            self._take_table(position.size)
            threads = min(self.limits.threads, cores)
            limits = replace(self.limits, seconds=seconds, threads=threads, book=False)
            run(self.engine, position, limits, cancelled=cancelled)

    def _take_table(self, size: int) -> None:
        """A process has one table, and a player must not read its opponent's thoughts in it."""
        self.prepare(size)
        if MasterPlayer._last_to_search is not self:
            master.clear_table()
        MasterPlayer._last_to_search = self

    def _cannot_play(self, reason: str) -> str:
        return f"{self.name} cannot play: {reason.rstrip('.')}. Levels 1 to 6 work without it."


def as_a_level(noise: float, position: Position, limits: Limits) -> Search:
    """`master`, putting first whichever move looks best through a little seeded noise.

    On a large board, a move that risks a wipe-out looks worse than its value.
    """
    risks = wipe_out_risks(position)
    if risks:
        limits = replace(limits, lines=ALL_MOVES)

    def noisy_value(line: Variation) -> float:
        rng = random.Random(f"{limits.seed} {position} {line.moves[0]}")
        shift = rng.uniform(0, noise) - risks.get(line.moves[0], 0)
        return line.score.value + (0 if line.score.is_exact else shift)

    chosen: Variation | None = None

    def reordered(event: Event) -> Event:
        nonlocal chosen
        if not (isinstance(event, Iteration) and (noise or risks)):
            return event
        chosen = max(event.lines, key=noisy_value)
        return replace(event, lines=(chosen, *(one for one in event.lines if one is not chosen)))

    best = yield from relayed(master.search(position, limits), reordered)
    return best if chosen is None else Line(chosen.score.value, chosen.moves, best.reason)


def wipe_out_risks(position: Position) -> dict[Move, int]:
    """Return a penalty, in discs, for each move after which a reply leaves the mover too few."""
    own, opponent = position.own.bit_count(), position.opponent.bit_count()
    if position.size <= 8 or own > min(opponent, 3 * SAFE_DISCS):
        return {}
    safe, risks = min(SAFE_DISCS, opponent // 4), {}
    for move in position.legal_moves():
        after = position.play(move)
        kept = (after.play(reply).own.bit_count() for reply in after.legal_moves())
        if (fewest := min(kept, default=safe)) < safe:
            risks[move] = (safe - fewest) ** 2 if fewest else position.size**2
    return risks
