"""What every player has in common, and the player that is simply an engine with limits."""

from __future__ import annotations

import time
from abc import abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, Self, Unpack

from othello.engines import Engine, Limits, Result, Style, run
from othello.engines.calls import as_position
from othello.engines.driver import Hooks
from othello.engines.space import metered
from othello.model import Game, Move, OthelloError, Position, TreePosition
from othello.players.level_evaluation import with_seed

# What a move costs besides thinking: the request and the answer each wait for a polling loop.
OVERHEAD = 0.04
# Never spent, so that one stall of a busy machine does not lose the game.
CUSHION, CUSHION_SHARE = 0.15, 0.05
# Even with nothing to spare, a very short search plays far better than none, and costs little.
LEAST_SECONDS, LEAST_SHARE = 0.004, 0.1
FORCED_MOVE_SECONDS = 0.1  # with nothing to choose, a search only supplies a value to show


class PlayerError(OthelloError):
    """A player that cannot be made, or that failed to move."""


class HungError(PlayerError):
    """A player that gave no answer in the time allowed for one."""


class TimeLeft(NamedTuple):
    """The mover's clock."""

    seconds: float
    increment: float = 0.0


@dataclass(frozen=True, slots=True)
class Turn:
    """A request for a move. It carries the whole game, which outside engines need."""

    start: Position
    moves: tuple[Move, ...] = ()
    clock: TimeLeft | None = None
    seed: int | None = None
    watched: bool = False  # asks for all that the player can tell, and changes no move
    metered: bool = False  # asks for `Result.space`

    @classmethod
    def of(
        cls, game: Game | TreePosition, clock: TimeLeft | None = None, seed: int | None = None
    ) -> Self:
        """The request for the next move of a game, or for the best one in a textbook tree."""
        if isinstance(game, TreePosition):
            return cls(as_position(game), (), clock, seed)
        return cls(game.root.position, tuple(game.moves), clock, seed)

    @property
    def position(self) -> Position:
        return reduce(lambda position, move: position.play(move), self.moves, self.start)


class Player(AbstractContextManager["Player"]):
    """Whatever moves. Making one runs nothing: files load and programs start on first use."""

    spec: str  # the text that `parse_player` makes this player from
    name: str  # as shown to people

    @property
    def runs_user_code(self) -> bool:
        """Whether it runs a file or a program. Only the user may ask for that, never a record."""
        return False

    def engine_for(self, size: int) -> Engine | None:
        """What really searches on this board; `None` for another program."""
        return None

    def limits_for(self, size: int, seed: int | None = None) -> Limits:
        """What that engine is given when there is no clock."""
        return Limits(seed=seed)

    def cpu_seconds(self) -> float | None:
        """A reading of the processor time that its moves are counted in, if there is one."""
        return time.process_time()

    def needs_master(self, size: int) -> bool:
        """Whether playing on this board takes the compiled engine."""
        return False

    def notice(self, size: int) -> str:
        """What the user should know about this player on this board, if anything."""
        return ""

    def prepare(self, size: int) -> None:
        """Do the slow part of starting up, so that no clock is charged for it."""

    def player_for(self, turn: Turn) -> Player:
        """Itself, unless it leaves that move to another."""
        return self

    @abstractmethod
    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        """A legal move, or a `PlayerError`. The hooks are those of `engines.run`."""

    def close(self) -> None:
        """Let go of whatever the player holds."""

    def __exit__(self, *exception: object) -> None:
        self.close()


@dataclass
class EnginePlayer(Player):
    """An engine, its limits, and a budget for when there is a clock."""

    spec: str
    name: str
    engine: Engine
    limits: Limits

    def engine_for(self, size: int) -> Engine:
        return self.engine

    def limits_for(self, size: int, seed: int | None = None) -> Limits:
        return replace(self.limits, seed=seed, heuristic=with_seed(self.limits.heuristic, seed))

    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        turn = turn if isinstance(turn, Turn) else Turn(as_position(turn))
        position = turn.position
        engine, limits = self.engine_for(position.size), self.limits_for(position.size, turn.seed)
        limits = replace(limits, watched=turn.watched)
        if turn.clock is not None:
            budget = seconds_for_move(turn.clock.seconds, turn.clock.increment, position.empties)
            if len(position.legal_moves()) == 1:
                budget = min(budget, FORCED_MOVE_SECONDS)
            limits = replace(limits, seconds=min(budget, limits.seconds or budget))
        is_classic = engine.style in (Style.FIXED_DEPTH, Style.DEEPENING)
        counts_boards = turn.metered and is_classic and isinstance(position, Position)
        root, space = metered(position) if counts_boards else (position, None)
        result = run(engine, root, limits, **hooks)
        return replace(result, space=space)


def seconds_for_move(remaining: float, increment: float, empties: int) -> float:
    """How much of a clock to spend: an even share, less the overhead of later moves."""
    moves_left = empties // 2 + 2  # the opponent may have to pass
    usable = remaining * (1 - CUSHION_SHARE) - CUSHION
    share = usable / moves_left + increment - OVERHEAD
    least = min(LEAST_SECONDS, LEAST_SHARE * remaining / moves_left)
    # The increment comes only after the move, so no move may count on more than is there now.
    return max(least, min(share, usable / 3 - OVERHEAD))
