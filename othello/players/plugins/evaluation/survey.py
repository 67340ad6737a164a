"""Learns which of a file's functions evaluate its leaves, from the calls that its searches make.

Names prove little, so an evaluation is known by what it does. It is asked about the deepest
positions, it looks no further, and the search hands on the number that it returns.
"""

from __future__ import annotations

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from othello.model import Position
from othello.players.plugins.evaluation.boards import Call, as_position
from othello.players.plugins.evaluation.rewriting import Function, Place
from othello.players.plugins.plain.tree import numbers_in

MOST_CALLS, MOST_PLIES = 6_000, 8  # of one search: enough to go by, and some never end
HANDED_ON = 0.9  # the share of an evaluation's callers that must return its number

_EVALUATION_NAME = re.compile(r"eval|heur|util|^score$", re.IGNORECASE)


class RunawayError(BaseException):
    """Stops a search that has grown far beyond its depth. `except Exception` lets it by."""


@dataclass(slots=True, eq=False)
class _Note:
    """One call."""

    place: Place
    caller: _Note | None
    position: Position | None
    given: set[float]  # the sizes of the numbers that it was handed
    is_new: bool  # whether no other node was about the same position before
    returned: set[float] = field(default_factory=set)
    is_number: bool = True  # false once it has returned anything but one number

    def callers(self) -> Iterator[_Note]:
        note = self.caller
        while note:
            yield note
            note = note.caller


class Survey:
    """Notes on the calls of some searches, and what follows from them."""

    def __init__(self) -> None:
        self._searches: list[tuple[Position, list[_Note]]] = []
        self._searchers: set[Place] = set()  # whose calls lead on to later positions
        self._open: _Note | None = None
        self._finished: set[Position | None] = set()
        self.calls = 0
        self.paused = False

    def begin(self, root: Position) -> None:
        self._searches.append((root, []))
        self._open, self._finished = None, set()

    def wrap(self, place: Place, function: Function) -> Function:
        if inspect.isgeneratorfunction(function):
            return function

        @wraps(function)
        def noted(*arguments: Any, **keywords: Any) -> Any:
            if self.paused or not self._searches:
                return function(*arguments, **keywords)
            note = self._enter(place, Call(inspect.unwrap(function), arguments, keywords))
            try:
                result = function(*arguments, **keywords)
            finally:
                self._open = note.caller
            numbers = numbers_in(result)
            note.returned, note.is_number = set(map(abs, numbers.values())), None in numbers
            if place in self._searchers:
                self._finished.add(note.position)
            return result

        return noted

    def evaluations(self) -> tuple[frozenset[Place], bool]:
        """The functions that evaluate the leaves, and whether the calls prove that they do."""
        notes = self._at_leaves()
        proved = {place for place, calls in notes.items() if self._is_handed_on(calls)}
        chosen = proved or set(filter(is_named_evaluation, notes)) or set(notes)
        # What merely passes an `evaluate` on, with a sign or from a cache, is part of the search.
        named = [note for place in filter(is_named_evaluation, chosen) for note in notes[place]]
        around = {above.place for note in named for above in note.callers()}
        chosen -= {place for place in around if not is_named_evaluation(place)}
        outermost = frozenset(
            place
            for place in chosen
            if any(chosen.isdisjoint(up.place for up in note.callers()) for note in notes[place])
        )
        return outermost, bool(proved)

    def _enter(self, place: Place, call: Call) -> _Note:
        (root, notes), self.calls = self._searches[-1], self.calls + 1
        board = call.board()
        position = as_position(board) if board else None
        given = (numbers_in(each).values() for each in (*call.arguments, *call.keywords.values()))
        sizes = {abs(number) for numbers in given for number in numbers}
        note = _Note(place, self._open, position, sizes, position not in self._finished)
        if position:
            notes.append(note)
            is_recursion = False
            for above in note.callers():
                if above.position and above.position.empties > position.empties:
                    is_recursion = is_recursion or above.place == place
                    if is_recursion or not is_named_evaluation(above.place):
                        self._searchers.add(above.place)
                elif is_recursion:
                    self._searchers.add(above.place)
        if len(notes) > MOST_CALLS or (position and root.empties - position.empties > MOST_PLIES):
            raise RunawayError
        self._open = note
        return note

    def _at_leaves(self) -> dict[Place, list[_Note]]:
        """The calls about the deepest positions, by each function that could be an evaluation."""
        found: dict[Place, list[_Note]] = defaultdict(list)
        unfit = set(self._searchers)
        for root, notes in self._searches:
            unfit |= {note.place for note in notes if not note.is_number}
            empties = {
                note: note.position.empties
                for note in notes
                if note.position and not any(map(self._is_evaluating, note.callers()))
            }
            deepest = min([*empties.values(), root.empties - 1])
            for note in (note for note in empties if empties[note] == deepest):
                found[note.place].append(note)
        return {
            place: calls
            for place, calls in found.items()
            if place not in unfit and (is_named_evaluation(place) or _computes(calls))
        }

    def _is_evaluating(self, note: _Note) -> bool:
        return is_named_evaluation(note.place) and note.place not in self._searchers

    def _is_handed_on(self, calls: list[_Note]) -> bool:
        """Whether the nodes that ask for these numbers return them, or a window's edge."""
        roots = {root for root, _ in self._searches}
        asked: dict[_Note, set[float]] = defaultdict(set)
        for note in calls:
            node = next((up for up in note.callers() if up.place in self._searchers), None)
            if node and node.returned and node.position not in roots:
                asked[node] |= note.returned
        if not asked:  # a generator, a loop with a stack, or nodes that keep their values
            return is_named_evaluation(calls[0].place)
        same = [not node.returned.isdisjoint(numbers) for node, numbers in asked.items()]
        edges = [not node.returned.isdisjoint(node.given | asked[node]) for node in asked]
        return sum(edges) >= HANDED_ON * len(asked) and sum(same) >= len(asked) / 4


def is_named_evaluation(place: Place) -> bool:
    return _EVALUATION_NAME.search(place.name) is not None


def _computes(calls: list[_Note]) -> bool:
    """Whether it does more than store the number that it is given, or look up an old one."""
    return any(note.is_new and not note.returned <= note.given for note in calls)
