"""A game tree as a textbook prints it: no board, only branches and the values of the leaves.

Each node is a `State`, which is all that minimax and its relatives ask for.
"""

from __future__ import annotations

import random
import re
import unicodedata
from numbers import Integral
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, ClassVar, Final, NamedTuple, NoReturn, TypeAlias

from othello.model.board import Color
from othello.model.display import Displayable
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.geometry import Move

EXAMPLE: Final = "[[3,12,8],[2,4,6],[14,5,2]]"
MOST_NODES: Final = 10_000
MOST_PLIES: Final = 30
LEAF_LIMIT: Final = 1_000_000  # searches keep larger values for won games

Branches: TypeAlias = "list[Branches] | float"

_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_TOKEN = re.compile(r"[][(),]|[^][(),\s]+")
_PREFIXES = {Color.BLACK: "", Color.WHITE: "min "}
_CLOSERS = {"[": "]", "(": ")"}


class TextbookTree(NamedTuple):
    """The nodes, numbered row by row from 0 at the root."""

    text: str
    children: tuple[range, ...]
    plies: tuple[int, ...]  # from the root
    values: tuple[float, ...]  # for MAX: a leaf's own, and above the leaves that of minimax
    first: Color = Color.BLACK  # who moves at the root


class _Fields(NamedTuple):
    tree: TextbookTree
    number: int = 0


class TreePosition(Displayable, _Fields):
    """A node of a textbook tree. A move is the number of a child, and MAX plays Black's part.

    The game is over at a leaf, and `margin` is the value for the side to move.
    """

    __slots__ = ()
    maximizer: ClassVar[Color] = Color.BLACK
    must_pass: ClassVar[bool] = False
    size: ClassVar[int] = 8  # players are set up for a size of board, and any will do

    @classmethod
    def parse(cls, text: str, seed: int | None = None) -> TreePosition:
        """The root of `[[3,12,8],[2,4,6]]`, or of `random:depth=3,width=3` drawn with `seed`.

        MAX moves first, unless the text begins with `min`.
        """
        text = unicodedata.normalize("NFKC", str(text)).replace("−", "-").replace("–", "-")
        text = text.strip(" \t\r\n\ufeff")
        side = re.match(r"(?i)(min|max)\b[\s:]*", text)
        first = Color.WHITE if side and side[1].lower() == "min" else Color.BLACK
        name, _, options = text[side.end() if side else 0 :].lower().partition(":")
        if name.strip() == "random":
            return cls.random(**_shape(options), seed=seed).with_first(first)
        return cls(_numbered(_read(text, side.end() if side else 0), first))

    @classmethod
    def random(cls, depth: int = 3, width: int = 3, seed: int | str | None = None) -> TreePosition:
        """The root of a full tree. Up to 99 leaves all differ, so that no answer hangs on a tie."""
        if not (1 <= depth <= MOST_PLIES and width >= 1):
            raise NotationError(f"a tree has a depth from 1 to {MOST_PLIES}, and a width from 1")
        if sum(width**ply for ply in range(depth + 1)) > MOST_NODES:
            raise NotationError(
                f"a tree of depth {depth} and width {width} has more than {MOST_NODES:,} nodes: "
                "make either smaller"
            )
        rng, leaves = random.Random(seed), width**depth
        numbers = range(1, min(100, max(21, leaves * 3 // 2)))
        row: list[Any]
        row = rng.sample(numbers, leaves) if leaves < 100 else rng.choices(numbers, k=leaves)
        for _ in range(depth):
            row = [row[first : first + width] for first in range(0, len(row), width)]
        return cls(_numbered(row[0]))

    def with_leaf(self, leaf: Move | str, value: float | str) -> TreePosition:
        """The root of the same tree with one leaf changed."""
        leaf = self.as_move(leaf)
        if not 0 < leaf < len(self.tree.values) or self.tree.children[leaf]:
            raise NotationError(f"{self.move_name(leaf)} is not a leaf of this tree")
        values = list(self.tree.values)
        values[leaf] = _leaf(str(value).strip().replace("−", "-"))
        branches = _branches(self.tree._replace(values=tuple(values)), 0)
        return TreePosition(_numbered(branches, self.tree.first))

    def with_first(self, first: Color) -> TreePosition:
        """The root of the same tree, with that side to move there."""
        return TreePosition(_numbered(_branches(self.tree, 0), first))

    def legal_moves(self) -> list[Move]:
        return list(self.tree.children[self.number])

    def play(self, move: Move | str) -> TreePosition:
        if (move := self.as_move(move)) not in self.tree.children[self.number]:
            here = self.move_name(self.number)
            raise IllegalMoveError(f"{self.move_name(move)} is not a child of {here}")
        return TreePosition(self.tree, move)

    @property
    def is_over(self) -> bool:
        return not self.tree.children[self.number]

    @property
    def turn(self) -> Color:
        return self.tree.first.other if self.tree.plies[self.number] % 2 else self.tree.first

    @property
    def key(self) -> tuple[int, int]:
        return self.number, 0

    @property
    def margin(self) -> float:
        return self.tree.values[self.number] * self.turn.value

    @property
    def empties(self) -> int:
        """The plies from here to the deepest row, as a board's empty squares limit its game."""
        return self.tree.plies[-1] - self.tree.plies[self.number]

    def move_name(self, move: Move) -> str:
        """The root is A, and the rest follow row by row: B, C, ... Z, AA, AB, ..."""
        if move < 0:
            return "pass"
        more, letter = divmod(move, 26)
        return (self.move_name(more - 1) if more else "") + ascii_uppercase[letter]

    def side_name(self, color: Color) -> str:
        return "MAX" if color is Color.BLACK else "MIN"

    def as_move(self, move: object) -> Move:
        """A node, given as its number or its name."""
        if isinstance(move, Integral):
            return int(move)
        for node in range(len(self.tree.values)):
            if self.move_name(node) == str(move).strip().upper():
                return node
        raise NotationError(f"this tree has no node {str(move)[:20]!r}")

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(f"a textbook tree has no board, and so no {name!r}")

    def __hash__(self) -> int:
        return hash((self.number, self.tree.text))

    def __str__(self) -> str:
        return _PREFIXES[self.turn] + _written(_branches(self.tree, self.number))

    def __repr__(self) -> str:
        root = f"TreePosition.parse({self.tree.text!r})"
        return f"TreePosition({root}.tree, {self.number})" if self.number else root


def _read(text: str, start: int) -> Branches:
    """Lists in brackets or parentheses, their items separated by commas or blanks."""
    whole: list[Branches] = []
    closers: list[str] = []
    open_lists, previous = [whole], ""
    for match in _TOKEN.finditer(text, start):
        token, where = match[0], f"at character {match.start() + 1}"
        if whole and not closers:
            if token in _CLOSERS.values():
                raise _malformed(f"the {token} {where} closes nothing")
            raise _malformed(f"there is more after its end, {where}: put [ ] around the whole tree")
        if token in _CLOSERS:
            if len(closers) == MOST_PLIES:
                raise NotationError(f"this tree is too deep: the limit is {MOST_PLIES} plies")
            branch: list[Branches] = []
            open_lists[-1].append(branch)
            open_lists.append(branch)
            closers.append(_CLOSERS[token])
        elif not closers:
            raise _malformed(f"it begins with {token[:20]!r}, not with [")
        elif token in _CLOSERS.values():
            if token != (expected := closers.pop()):
                raise _malformed(f"the {token} {where} should be {expected}")
            if not open_lists.pop():
                raise _malformed(f"the branch that ends {where} is empty")
        elif token != ",":
            open_lists[-1].append(_leaf(token))
        elif previous in (",", *_CLOSERS):
            raise _malformed(f"a value is missing before the comma {where}")
        previous = token
    if closers:
        raise _malformed(f"{''.join(reversed(closers))} is missing at its end")
    if not whole:
        raise _malformed("it is empty")
    return whole[0]


def _malformed(cause: str) -> NotationError:
    return NotationError(
        f"this is not a tree: {cause}. Write one as {EXAMPLE}, or as random:depth=3,width=3"
    )


def _leaf(text: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise NotationError(f"a leaf of a tree is a number such as 3 or -0.5, not {text[:20]!r}")
    if abs(value := float(text)) >= LEAF_LIMIT:
        raise NotationError(
            f"a leaf of a tree lies between -{LEAF_LIMIT:,} and {LEAF_LIMIT:,}, unlike {text[:20]}"
        )
    return int(value) if value.is_integer() else value


def _shape(options: str) -> dict[str, int]:
    shape = {}
    for option in filter(str.strip, options.split(",")):
        match = re.fullmatch(r"\s*(depth|width)\s*=\s*(\d{1,9})\s*", option)
        if match is None or match[1] in shape:
            raise NotationError(
                f"a random tree cannot take {option.strip()[:20]!r}: give each of depth and width "
                "once, as a whole number, as in random:depth=3,width=3"
            )
        shape[match[1]] = int(match[2])
    return shape


def _numbered(root: Branches, first: Color = Color.BLACK) -> TextbookTree:
    nodes, plies, children = [root], [0], []
    for node, ply in zip(nodes, plies, strict=True):  # both grow as they are read
        below = node if isinstance(node, list) else []
        children.append(range(len(nodes), len(nodes) + len(below)))
        nodes += below
        plies += [ply + 1] * len(below)
    if len(nodes) > MOST_NODES:
        raise NotationError(f"this tree has {len(nodes):,} nodes, and the limit is {MOST_NODES:,}")
    values = [0 if isinstance(node, list) else node for node in nodes]
    for number in reversed(range(len(nodes))):
        if children[number]:
            choose = min if plies[number] % 2 == (first is Color.BLACK) else max
            values[number] = choose(values[child] for child in children[number])
    text = _PREFIXES[first] + _written(root)
    return TextbookTree(text, tuple(children), tuple(plies), tuple(values), first)


def _branches(tree: TextbookTree, node: int) -> Branches:
    return [_branches(tree, child) for child in tree.children[node]] or tree.values[node]


def _written(node: Branches) -> str:
    return f"[{','.join(map(_written, node))}]" if isinstance(node, list) else str(node)
