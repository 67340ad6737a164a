"""Finds the position that a call is about, wherever the call keeps it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from othello.model import MutableBoard, Position
from othello.model.board import Board


class Slot(NamedTuple):
    """A variable that a call can read."""

    value: Any
    assign: Callable[[Any], object]


class Call:
    """A function with its arguments. It can be made again, on another position."""

    __slots__ = ("arguments", "function", "keywords")

    def __init__(self, function: Callable[..., Any], arguments: Any, keywords: Any) -> None:
        self.function, self.arguments, self.keywords = function, list(arguments), keywords

    def __call__(self) -> Any:
        return self.function(*self.arguments, **self.keywords)

    def board(self) -> Board | None:
        for argument in self.arguments:
            if isinstance(argument, Board):
                return argument
        return slot.value if (slot := self._board_slot()) else None

    def settings(self) -> tuple[int | str, ...]:
        """Whatever may tell it whose values are wanted: a colour, a flag, a sign or a name."""
        values = [*self.arguments, *self.keywords.values()]
        if self.function.__closure__:
            values += [slot.value for slot in self._captured()]
        return tuple(v for v in values if type(v) is str or (isinstance(v, int) and abs(v) <= 2))

    def on(self, position: Position) -> Any:
        """What it returns for `position` in place of its own board."""
        slot = self._board_slot()
        assert slot is not None
        with _holding(slot, position):
            return self()

    def _board_slot(self) -> Slot | None:
        """An argument; or else the board with most discs that it captured or an object holds."""
        given = [*_items(self.arguments), *_items(self.keywords)]
        if slot := next((each for each in given if isinstance(each.value, Board)), None):
            return slot
        slots = self._captured()
        for holder in (*given, *slots):
            slots += _attributes(holder.value)
        names = self.function.__globals__
        shared = (names.get(name) for name in self.function.__code__.co_names)
        slots += [Slot(each, id) for each in shared if isinstance(each, MutableBoard)]
        boards = (slot for slot in slots if isinstance(slot.value, Board))
        return min(boards, key=lambda slot: slot.value.empties, default=None)

    def _captured(self) -> list[Slot]:
        slots = []
        for cell in self.function.__closure__ or ():
            with suppress(ValueError):  # a variable that has no value yet
                slots.append(Slot(cell.cell_contents, partial(setattr, cell, "cell_contents")))
        return slots


def as_position(board: Board) -> Position:
    """A board as it stands, which its owner cannot change."""
    if isinstance(board, Position):
        return board
    return Position(board.size, board.own, board.opponent, board.turn)


def _items(container: Any) -> list[Slot]:
    keys = container if isinstance(container, dict) else range(len(container))
    return [Slot(container[key], partial(container.__setitem__, key)) for key in keys]


def _attributes(holder: object) -> Iterator[Slot]:
    if isinstance(holder, type):
        return
    for name in (*getattr(holder, "__dict__", ()), *getattr(type(holder), "__slots__", ())):
        value = getattr(holder, name, None)
        if type(value) is list and value:  # a stack of positions
            yield Slot(value[-1], partial(value.__setitem__, -1))
        else:
            yield Slot(value, partial(object.__setattr__, holder, name))


@contextmanager
def _holding(slot: Slot, position: Position) -> Iterator[None]:
    own, put = as_position(slot.value), slot.assign
    if isinstance(board := slot.value, MutableBoard):
        put = partial(_set_up, board)
    put(position)
    try:
        yield
    finally:
        put(own)


def _set_up(board: MutableBoard, position: Position) -> None:
    board.size, board.own, board.opponent, board.turn = position
