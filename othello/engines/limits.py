"""How far and in what manner an engine may search."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Final

from othello.engines.heuristics import HEURISTICS, MOBILITY, Heuristic
from othello.model.errors import NotationError

DEFAULT_DEPTH: Final = 4
DEFAULT_PLAYOUTS: Final = 1_000
MOST_PLAYOUTS: Final = 1_000_000  # each adds a node, and they must fit in memory
ALL_MOVES: Final = 256  # as `Limits.lines`: no board has more


class Order(Enum):
    """The order in which moves are tried. Best and worst are as the heuristic sees one ply on."""

    NATURAL = "natural"
    BEST = "best"
    WORST = "worst"
    RANDOM = "random"


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """The settings of one search. Each engine reads the fields that apply to it."""

    depth: int | None = None
    seconds: float | None = None
    heuristic: Heuristic = MOBILITY
    order: Order = Order.NATURAL
    seed: int | None = None  # shuffles the root's moves, so that ties fall differently
    lines: int = 1  # how many of the best moves need a true value
    exact_empties: int | None = None  # `master` solves outright from this many empty squares
    threads: int = 1
    table_mb: int = 64
    book: bool = False
    playouts: int | None = None
    watched: bool = False  # `master` then reports the top of its tree

    def __post_init__(self) -> None:
        """Take an order or a heuristic by its name too, and a plain function as a heuristic."""
        if not isinstance(self.order, Order):
            orders = {order.value: order for order in Order}
            object.__setattr__(self, "order", _named("order", self.order, orders))
        if callable(given := self.heuristic):
            name = getattr(given, "__name__", "heuristic")
            object.__setattr__(self, "heuristic", Heuristic(name, given))
        elif not isinstance(given, Heuristic):
            object.__setattr__(self, "heuristic", _named("heuristic", given, HEURISTICS))
        for name, value in ("depth", self.depth), ("seconds", self.seconds):
            if isinstance(value, str):
                raise NotationError(f"{name} is a number: write {name}={value}, without quotes")

    @property
    def plies(self) -> int:
        """The depth of a fixed-depth search."""
        return DEFAULT_DEPTH if self.depth is None else self.depth

    @property
    def most_playouts(self) -> int:
        """The playouts of a Monte Carlo search. Given only a time, it uses all of that."""
        return self.playouts or (DEFAULT_PLAYOUTS if self.seconds is None else MOST_PLAYOUTS)


def _named(what: str, name: object, choices: Mapping[str, object]) -> object:
    if str(name).lower() not in choices:
        raise NotationError(f"there is no {what} {name!r}: write one of {', '.join(choices)}")
    return choices[str(name).lower()]
