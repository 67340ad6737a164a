"""The search tree of plain code, rebuilt from its calls."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from types import CodeType
from typing import Any

from othello.model import PASS, Move
from othello.model.state import State
from othello.players.plugins.plain.calls import STATES, Visit

MOST_VISITS_A_MOVE = 16  # more are playouts, whose last is not the move's value


@dataclass(slots=True, eq=False)
class PlainNode:
    """A position that plain code searched. Its numbers are the code's own until `sign` is set."""

    position: State
    move: Move | None
    is_max: bool
    visit: Visit | None = None  # none for a pass that was stepped over, or an answer from a cache
    children: list[PlainNode] = field(default_factory=list)
    skipped: list[Move] = field(default_factory=list)
    first_visit: PlainNode | None = None  # the node whose answer this one reuses
    returned: float | None = None
    evaluation: float | None = None  # of a leaf, for its side to move
    sign: int = 1  # turns the code's numbers here into MAX's
    value: float = 0.0  # for MAX
    earlier: list[PlainNode] = field(default_factory=list)  # a root's searches before the last

    @property
    def code(self) -> CodeType | None:
        return self.visit.code if self.visit else None

    @property
    def side(self) -> int:
        """The sign that turns the mover's values into MAX's."""
        return 1 if self.is_max else -1

    def best(self, values: list[float]) -> float:
        return max(values) if self.is_max else min(values)

    def walk(self) -> Iterator[PlainNode]:
        """Its subtree in the order that the nodes were finished."""
        for child in (*self.earlier, *self.children):
            yield from child.walk()
        yield self


def tree_of(root: Visit, evaluate: Callable[[State], object] | None) -> PlainNode | None:
    """The tree that the visits add up to, if they are a search at all."""
    if len(root.below) > MOST_VISITS_A_MOVE * len(root.position.legal_moves()):
        return None
    tree = _TreeBuilder(root, evaluate).build(root, None, is_max=True)
    return tree if tree.children else None


class _TreeBuilder:
    """Sorts visits into the search itself, looks that only order the moves, and cached answers."""

    def __init__(self, root: Visit, evaluate: Callable[[State], object] | None) -> None:
        self._evaluate = evaluate
        visits = list(_all_below(root))
        self._searchers = {visit.code for visit in visits if visit.below}
        self._value_keys = _value_keys(visits)
        self._finished: dict[State, PlainNode] = {}

    def build(self, visit: Visit, move: Move | None, *, is_max: bool) -> PlainNode:
        node = PlainNode(visit.position, move, is_max, visit)
        node.returned = self._returned(visit) if move is not None else None
        *rounds, last = self._rounds(visit)
        for visits in rounds if move is None else ():
            node.earlier.append(root := PlainNode(visit.position, None, is_max, visit))
            self._add_children(root, visit, visits, 0)
            self._finished.clear()  # what it found is for another depth
        self._add_children(node, visit, last, 0)
        earlier = self._finished.get(node.position)
        if node.children:
            self._finished[node.position] = node
        elif earlier and earlier.children and visit.evaluation is None:
            node.first_visit = earlier
        else:
            node.evaluation = self._evaluation(visit)
            self._finished.setdefault(node.position, node)
        return node

    def _add_children(self, node: PlainNode, owner: Visit, visits: list[Visit], ply: int) -> None:
        """`ply` is 1 for a node that `owner` stepped over on its way to `visits`."""
        by_move: dict[Move, list[Visit]] = defaultdict(list)
        for visit in visits:
            by_move[visit.moves[ply]].append(visit)
        cached = self._cached(node, owner, by_move)
        began = {move: each[-1].began for move, each in by_move.items()} | cached
        for move in sorted(began, key=began.__getitem__):
            for first in by_move[move][:-1]:  # a test with a narrow window, say
                if len(first.moves) == ply + 1 and first.code in self._searchers:
                    node.children.append(self.build(first, move, is_max=not node.is_max))
            if move in cached:
                child = PlainNode(node.position.play(move), move, not node.is_max)
                if (earlier := self._finished.get(child.position)) is None:
                    if not child.position.is_over:
                        continue
                else:
                    child.first_visit = earlier
            elif len((last := by_move[move][-1]).moves) > ply + 1:
                child = PlainNode(node.position.play(move), move, not node.is_max)
                self._add_children(child, owner, by_move[move], 1)
            else:
                child = self.build(last, move, is_max=not node.is_max)
            node.children.append(child)
        if node.children:
            tried = {child.move for child in node.children}
            node.skipped = [move for move in node.position.legal_moves() if move not in tried]

    def _rounds(self, owner: Visit) -> list[list[Visit]]:
        """The visits that are the search, for each time that it went through the moves.

        Looks that only tested or ordered the moves are left out.
        """
        visits = [each for each in owner.below if each.below or self._returned(each) is not None]
        if first := next((each for each in visits if each.code in self._searchers), None):
            ordered = sum(each.began < first.began for each in visits) > 1
            visits = [
                each
                for each in visits
                if each.code in self._searchers
                or ((each.began > first.began or not ordered) and each.position.is_over)
            ]
        moves = len(owner.position.legal_moves()) if len(visits) > 1 else 0
        rounds = []
        while moves and (batch := _first_round(visits, moves)):
            rounds += [visits[:batch]] * (visits[0].code in self._searchers)
            visits = visits[batch:]
        return [*rounds, visits]

    def _cached(
        self, node: PlainNode, owner: Visit, tried: dict[Move, list[Visit]]
    ) -> dict[Move, int]:
        """Moves that were made, and then valued with no call: when each was made.

        A cache written in C hides its hits, and a finished game may be valued on the spot.
        """
        if not owner.made:
            return {}
        untried = [move for move in node.position.legal_moves() if move not in tried]
        children = {move: node.position.play(move) for move in untried}
        made = {move: owner.made[child] for move, child in children.items() if child in owner.made}
        start = min((each[0].began for each in tried.values()), default=math.inf)
        # Positions made in one go, to be sorted, may have been pruned instead.
        in_one_go = len(made) == len(untried) and all(tick < start for tick in made.values())
        known = all(child in self._finished or child.is_over for child in children.values())
        has_window = sum(type(each) in (int, float) for each in owner.arguments.values()) > 2
        return {} if in_one_go and (has_window or not known) else made

    def _returned(self, visit: Visit) -> float | None:
        numbers = numbers_in(visit.result)
        return numbers.get(None, numbers.get(self._value_keys.get(visit.code)))

    def _evaluation(self, leaf: Visit) -> float | None:
        value = leaf.evaluation
        if value is None and self._evaluate and not leaf.position.is_over:
            with suppress(Exception):  # the search did without it, and so can the picture
                value = self._evaluate(leaf.position)
        return numbers_in(value).get(None)


def _all_below(visit: Visit) -> Iterator[Visit]:
    for below in visit.below:
        yield below
        yield from _all_below(below)


def _first_round(visits: list[Visit], moves: int) -> int:
    """How many visits look at every move once, if the search then starts again; otherwise 0."""
    seen: set[Move] = set()
    for index, visit in enumerate(visits[:-1]):
        seen.add(visit.moves[0])
        following = visits[index + 1]
        if len(seen) < moves or visit.moves[0] == PASS:
            continue
        if following.moves != visit.moves:
            return index + 1
        if following.code is visit.code:  # the last move searched twice, or the best sorted last
            return 0 if following is visits[-1] else index + 1
    return 0


def numbers_in(result: Any) -> dict[object, float]:
    """The numbers in what a function returned, by index or name. A lone number's key is `None`."""
    parts: Any
    if type(result) in (int, float) or isinstance(result, Real):
        parts = ((None, result),)
    elif isinstance(result, tuple | list):
        parts = enumerate(result) if len(result) <= 4 and not isinstance(result, STATES) else ()
    elif isinstance(result, dict):
        parts = result.items()
    else:
        parts = ((name, getattr(result, name, None)) for name in ("value", "score"))
    return {
        key: float(max(-1e300, min(part, 1e300))) if isinstance(part, int) else float(part)
        for key, part in parts
        if isinstance(part, Real) and not isinstance(part, bool) and part == part  # NaN is no value
    }


def _value_keys(visits: list[Visit]) -> dict[CodeType | None, object]:
    """Which part is the value, for each function that returns more: `(value, move)`, say."""
    votes: dict[CodeType | None, Counter[object]] = defaultdict(Counter)
    for visit in visits:
        if None in (numbers := numbers_in(visit.result)):
            continue
        moves = [below.moves[0] for below in visit.below]
        evaluation = numbers_in(visit.evaluation).get(None, math.nan)
        for key, number in numbers.items():
            votes[visit.code][key] += 2 + (abs(number) == abs(evaluation)) - (number in moves)
    return {code: keys.most_common(1)[0][0] for code, keys in votes.items()}
