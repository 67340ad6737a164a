"""A game being analysed: moving about its tree, and changing it, with undo."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Final, NamedTuple

from othello.formats.native import from_data, to_data
from othello.formats.parsed import MARK
from othello.formats.results import main_end
from othello.model import PASS, Color, Game, Move, Position
from othello.model.browsing import GameBrowser
from othello.model.game import Extra, GameInfo, Node, walk, with_passes

MARKS: Final = {
    "!!": "Brilliant",
    "!": "Good",
    "!?": "Interesting",
    "?!": "Dubious",
    "?": "Mistake",
    "??": "Blunder",
}
MOST_UNDOS: Final = 200


class Note(NamedTuple):
    """A move's mark and its words. The mark begins the comment, so that every format keeps it."""

    mark: str
    text: str

    @classmethod
    def of(cls, node: Node) -> "Note":
        found = MARK.match(node.comment) if node.parent else None
        return cls(found[1], node.comment[found.end() :]) if found else cls("", node.comment)

    def __str__(self) -> str:
        return " ".join(filter(None, self))


class _Snapshot(NamedTuple):
    """All that an edit can change. Restoring it brings back the very same nodes."""

    nodes: dict[Node, tuple[Position, Move, str, tuple[Extra, ...], list[Node]]]
    info: GameInfo
    current: Node


class GameEditor(GameBrowser):
    """Edits `game` in place. `version` changes with every edit.

    If the game was `played` here, its current line is history, and no edit can change it.
    """

    def __init__(self, game: Game, you: Color | None = None, *, played: bool = False) -> None:
        self.game = game
        self.you = you
        self.version = 0
        self._played = [game.root, *game.line()] if played else []
        self._undos: list[_Snapshot] = []
        self._redos: list[_Snapshot] = []
        self._last_edit: Hashable = None

    def name(self, color: Color) -> str:
        return "You" if color is self.you else self.game.info.name(color)

    @property
    def played(self) -> bool:
        return bool(self._played)

    @property
    def has_words(self) -> bool:
        """Whether the game is more than moves: it has a comment, a mark, a name or a detail."""
        return self.game.info != GameInfo() or any(node.comment for node in walk(self.game.root))

    @property
    def line(self) -> list[Node]:
        return self._played or [self.game.root, *main_end(self.game).path()]

    @property
    def position(self) -> Position:
        """The position in which the next disc is placed: after any pass that is due."""
        position = self.game.position
        return position.play(PASS) if position.must_pass else position

    def stops(self) -> list[Node]:
        """A pass is stepped over, unless something is written on it."""
        return [node for node in self.game.line() if node.move != PASS or node.comment]

    @contextmanager
    def editing(self, what: Hashable = None) -> Iterator[None]:
        """Whatever changes meanwhile is one step of undo. So is a run of the same `what`."""
        before = self._snapshot()
        yield
        if self._snapshot()[:2] == before[:2]:
            return
        if what is None or what != self._last_edit:
            self._undos = [*self._undos[-MOST_UNDOS:], before]
        self._redos, self._last_edit = [], what
        self.version += 1

    def play(self, move: Move) -> None:
        """Play a move here, after any pass that is due. Raises an error if it is illegal."""
        with self.editing():
            end = add_line(self.game.node, [move])
        self.go_to(end)

    def set_comment(self, text: str) -> None:
        node = self.game.node
        with self.editing(node):
            node.comment = str(Note.of(node)._replace(text=text))

    def set_mark(self, mark: str) -> None:
        node = self.game.node
        with self.editing():
            node.comment = str(Note.of(node)._replace(mark=mark))

    def set_info(self, info: GameInfo) -> None:
        with self.editing():
            self.game.info = info

    @property
    def can_promote(self) -> bool:
        return self._fork() is not None

    def promote(self) -> None:
        """Move the variation up by one level, to take the place of the line that it left."""
        if (node := self._fork()) and node.parent:
            with self.editing():
                node.parent.children.remove(node)
                node.parent.children.insert(0, node)

    @property
    def can_delete(self) -> bool:
        return self.game.node.parent is not None and self.game.node not in self._played

    def delete(self) -> None:
        """Remove the current move, with all that follows it."""
        node = self.game.node
        if not (self.can_delete and (parent := node.parent)):
            return
        with self.editing():
            parent.children.remove(node)
        _mend_selection(parent)
        self.go_to(parent)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def undo(self) -> None:
        self._restore(self._undos, self._redos)

    def redo(self) -> None:
        self._restore(self._redos, self._undos)

    def _fork(self) -> Node | None:
        """The first move of the innermost variation, unless it is an alternative to history."""
        for node in reversed(self.game.node.path()):
            if node.parent and node is not (first := node.parent.children[0]):
                return None if first in self._played else node
        return None

    def _snapshot(self) -> _Snapshot:
        game = self.game
        nodes = {
            n: (n.position, n.move, n.comment, n.extras, n.children.copy()) for n in walk(game.root)
        }
        return _Snapshot(nodes, deepcopy(game.info), game.node)

    def _restore(self, source: list[_Snapshot], opposite: list[_Snapshot]) -> None:
        if not source:
            return
        opposite.append(self._snapshot())
        nodes, self.game.info, current = source.pop()
        for node, fields in nodes.items():
            node.position, node.move, node.comment, node.extras, node.children = fields
            _mend_selection(node)
        self.go_to(current)
        self._last_edit = None
        self.version += 1


def add_line(node: Node, moves: Sequence[Move]) -> Node:
    """Add moves after `node`, even after a resignation, and return the last. All, or none."""
    for move in with_passes(node.position, moves)[0]:
        child = next((each for each in node.children if each.move == move), None)
        if child is None:
            node.children.append(child := Node(node.position.play(move), move, node))
            _mend_selection(node)
        node = child
    return node


def copy_of(game: Game) -> Game:
    """The whole tree afresh, at the same place."""
    return from_data(to_data(game))


def write_back(edited: Game, original: Game) -> None:
    """Give `original` the variations and words of its edited copy. It stays at its place."""
    original.info = deepcopy(edited.info)
    pairs, end = [(edited.root, original.root)], original.last
    while pairs:
        source, node = pairs.pop()
        known = {child.move: child for child in node.children}
        node.comment, node.seconds, node.extras = source.comment, source.seconds, source.extras
        node.children = [
            known.get(each.move) or Node(each.position, each.move, node) for each in source.children
        ]
        if node is not end:  # what was only tried must not become part of the game
            _mend_selection(node)
        pairs += zip(source.children, node.children, strict=True)


def _mend_selection(node: Node) -> None:
    if node.selected not in node.children:
        node.selected = node.children[0] if node.children and not node.conceded else None
