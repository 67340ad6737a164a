"""What an engine reports while it searches, and what it returns.

Every node lies between an `Enter` and a `Leave`. Values are always those of MAX, the side to move
at the root. A search that deepens enters the root once for each depth. A Monte Carlo search
enters no nodes: each playout is a `Select`, an `Expand`, a `Simulate` and a `BackUp`.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from othello.engines.score import INFINITY, Kind, Score
from othello.model import Move

EXCERPT_PLIES = 3  # how far down a `Visit` goes


@dataclass(slots=True)
class Line:
    """A value and the moves that lead to it."""

    value: float
    moves: tuple[Move, ...] = ()
    reason: str = ""

    def after(self, move: Move) -> "Line":
        """This line as seen from one ply higher, where it begins with `move`."""
        return Line(self.value, (move, *self.moves))


class BareMove(Line):
    """The answer of a function that named a move and no value."""


class Variation(NamedTuple):
    """A line as the rest of the program sees it: its score is for the side that moves first."""

    moves: tuple[Move, ...]
    score: Score


class Entry(NamedTuple):
    """What a transposition table remembers of a position."""

    line: Line
    kind: Kind  # whether the line's value is the node's own, or only a bound on it
    serial: int  # how many entries were stored before this one


class Visit(NamedTuple):
    """A node near the root of a search that is too fast to report its nodes as it goes."""

    move: Move | None
    alpha: float
    beta: float
    value: float
    nodes: int  # all that were visited from here, reported or not
    children: Callable[[], Sequence["Visit"]] = tuple  # read from a log only when they are wanted
    reply: Move | None = None  # the best move that the table knows, for a node without children
    is_leaf: bool = False
    is_hit: bool = False


@dataclass(slots=True)
class Enter:
    """The search goes down `move` (`None` at the root), with the window it was given."""

    move: Move | None
    alpha: float = -INFINITY
    beta: float = INFINITY


@dataclass(slots=True)
class Leaf:
    """The search looks no further here. `final` marks a finished game rather than an estimate."""

    value: float
    final: bool = False
    note: str = ""  # how the value came about, when no heuristic gave it


@dataclass(slots=True)
class Improve:
    """`move` is the best so far at this node; the window is as it stands afterwards."""

    move: Move
    value: float
    alpha: float = -INFINITY
    beta: float = INFINITY


@dataclass(slots=True)
class Cutoff:
    """The window has closed, so the moves not yet tried here cannot matter."""

    skipped: Sequence[Move]


@dataclass(slots=True)
class Leave:
    """The node is finished and hands `value` to its parent."""

    value: float


@dataclass(slots=True)
class Hit:
    """The table already holds the answer for this node."""

    entry: Entry


@dataclass(slots=True)
class Store:
    """This node's answer goes into the table."""

    entry: Entry


@dataclass(slots=True)
class Make:
    """`move` has been made on the one shared board, turning over the set `flips`."""

    move: Move
    flips: int


@dataclass(slots=True)
class Unmake:
    """`move` has been taken back from the one shared board."""

    move: Move
    flips: int


@dataclass(slots=True)
class Divide:
    """The node splits into one smaller problem for each move."""

    moves: Sequence[Move]


@dataclass(slots=True)
class Combine:
    """The answers to the smaller problems become one: `value`, by way of `move`."""

    move: Move
    value: float


@dataclass(slots=True)
class Rule:
    """A rule of thumb was applied to the root's moves, and ruled out those in `dropped`."""

    text: str
    kept: Sequence[Move]
    dropped: Sequence[Move]


@dataclass(slots=True)
class Select:
    """A playout begins by following `moves` from the root, through nodes that are in the tree."""

    moves: Sequence[Move]


@dataclass(slots=True)
class Expand:
    """The selected node gets a new child. A playout that selected a finished game has none."""

    move: Move


@dataclass(slots=True)
class Simulate:
    """The playout goes on by `moves` to the end of the game, which MAX wins by `margin`."""

    moves: Sequence[Move]
    margin: float


@dataclass(slots=True)
class BackUp:
    """The playout is counted at each node on its way. `best` is the answer if it is the last."""

    best: Line


@dataclass(slots=True)
class Progress:
    """An engine too fast to report each node has visited `nodes` so far in this search."""

    nodes: int
    table_hits: int = 0


@dataclass(slots=True)
class Iteration:
    """A whole depth is finished. `lines` are best first; the last iteration is the answer."""

    depth: int
    lines: tuple[Variation, ...]
    top: Visit | None = None  # the first plies of its tree, if `Limits.watched` asked for them


Event: TypeAlias = (
    Enter
    | Leaf
    | Improve
    | Cutoff
    | Leave
    | Hit
    | Store
    | Make
    | Unmake
    | Divide
    | Combine
    | Rule
    | Select
    | Expand
    | Simulate
    | BackUp
    | Progress
    | Iteration
)
Search: TypeAlias = Generator[Event, None, Line]


def relayed(search: Search, change: Callable[[Event], Event]) -> Search:
    """The same search, with each event passed through `change`."""
    with closing(search):
        while True:
            try:
                event = next(search)
            except StopIteration as end:
                answer: Line = end.value
                return answer
            yield change(event)
