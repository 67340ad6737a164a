"""A game: a tree of moves, a place in that tree, and an outcome."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from othello.model.bitboards import flipped_by
from othello.model.board import Color, Position, as_color
from othello.model.display import Displayable
from othello.model.errors import IllegalMoveError
from othello.model.geometry import PASS, Move
from othello.model.notation import move_name, parse_moves
from othello.model.outcome import Outcome, Termination

# Something in a file that means nothing to us, carried along so that it can be written back:
# its format, its name and its values, as in `("sgf", "TR", "dd", "ee")`.
Extra = tuple[str, ...]


@dataclass(slots=True)
class GameInfo:
    """What a record says of a game besides its moves. Each text is empty when unknown.

    `result` is what the record says of a game whose moves stop before the end, with Black first:
    `44-20`, `1-0`, `0-1` or `1/2-1/2`. `tags` holds the rest, under the names that PGN uses.
    """

    black: str = ""
    white: str = ""
    event: str = ""
    site: str = ""
    date: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    result: str = ""

    def name(self, color: Color) -> str:
        """The player's or, if that is unknown, the colour's."""
        return (self.black if color is Color.BLACK else self.white) or str(color)


class Node:
    """A position in a game, and the move that led to it. The first child is the main line."""

    __slots__ = (
        "children",
        "comment",
        "conceded",
        "extras",
        "move",
        "parent",
        "position",
        "seconds",
        "selected",
    )

    def __init__(self, position: Position, move: Move = PASS, parent: Node | None = None) -> None:
        self.position = position
        self.move = move  # means nothing at the root
        self.parent = parent
        self.children: list[Node] = []
        self.selected: Node | None = None  # the child that redo goes to
        self.seconds: float | None = None  # how long the move took
        self.comment = ""
        self.extras: tuple[Extra, ...] = ()
        self.conceded: Outcome | None = None  # a resignation or a fallen flag at this point

    @property
    def outcome(self) -> Outcome | None:
        return self.conceded or Outcome.on_board(self.position)

    def path(self) -> list[Node]:
        """The nodes from the first move to this one; none for the root."""
        nodes = []
        node = self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def last_placed(self, by: Color | None = None) -> Node | None:
        """The latest move up to this one in which `by`, or else anyone, placed a disc."""
        placed = (node for node in reversed(self.path()) if node.move != PASS)
        return next((node for node in placed if node.position.turn is not by), None)


class Game(Displayable):
    """A game with its variations. A pass is a ply like any other, though transcripts omit it."""

    def __init__(self, start: Position | None = None, info: GameInfo | None = None) -> None:
        if not isinstance(start, Position | None):
            raise TypeError(
                'a game starts from a position: write Game.from_moves("f5d6") or Game()'
            )
        self.root = Node(start or Position.start())
        self.node = self.root
        self.info = info or GameInfo()

    @classmethod
    def from_moves(cls, moves: Iterable[Move | str] | str, start: Position | None = None) -> Game:
        """The game after a run of moves such as `f5d6c3`, or a list of them."""
        game = cls(start)
        game.replay(moves)
        return game

    def __repr__(self) -> str:
        start = "" if self.root.position == Position.start() else f", {self.root.position!r}"
        return f"Game.from_moves({self.transcript()!r}{start})"

    @property
    def size(self) -> int:
        return self.root.position.size

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def outcome(self) -> Outcome | None:
        """How the game stands at the current node: `None` while it goes on."""
        return self.node.outcome

    @property
    def moves(self) -> list[Move]:
        """The plies that led to the current node, passes included."""
        return [node.move for node in self.node.path()]

    def line(self) -> list[Node]:
        """The current line from the first move to its end, past the current node."""
        nodes = []
        node = self.root.selected
        while node is not None:
            nodes.append(node)
            node = node.selected
        return nodes

    @property
    def last(self) -> Node:
        """The end of the current line."""
        node = self.node
        while node.selected is not None:
            node = node.selected
        return node

    def discs_placed(self, node: Node | None = None) -> int:
        """The number of the move at `node`, or at the current one. Passes are not counted."""
        return self.root.position.empties - (node or self.node).position.empties

    def transcript(self) -> str:
        """The moves up to the current node, without passes: `f5d6c3`."""
        return "".join(move_name(move, self.size) for move in self.moves if move != PASS)

    def play(self, move: Move | str, seconds: float | None = None) -> Node:
        """Play one ply. A move not tried here before becomes a variation; nothing is lost."""
        parent = self.node
        if type(move) is not int:
            move = parent.position.as_move(move)
        if parent.conceded:
            raise IllegalMoveError("the game is over")
        for child in parent.children:
            if child.move == move:
                break
        else:
            child = Node(parent.position.play(move), move, parent)
            parent.children.append(child)
        if seconds is not None:
            child.seconds = seconds
        self.node = parent.selected = child
        return child

    def replay(self, moves: Iterable[Move | str] | str) -> None:
        """Play moves as records list them, with forced passes written or left out.

        An illegal move raises an error that gives its number; the moves before it stay played.
        """
        if isinstance(moves, str):
            moves = parse_moves(moves, self.size)
        for move in map(self.position.as_move, moves):
            try:
                if move != PASS and self.position.must_pass:
                    self.position.play(PASS).play(move)  # so that an illegal move adds no pass
                    self.play(PASS)
                self.play(move)
            except IllegalMoveError as error:
                number, name = self.discs_placed() + 1, self.position.move_name(move)
                raise IllegalMoveError(f"move {number} ({name}) is illegal: {error}") from None

    def concede(
        self, loser: Color | str, termination: Termination = Termination.RESIGNATION
    ) -> None:
        """End the game here by resignation, time or forfeit."""
        if self.outcome:
            raise IllegalMoveError("the game is over")
        self.node.conceded = Outcome.conceded(as_color(loser), termination, self.size)
        self.node.selected = None

    def undo(self) -> bool:
        """Go back to before the last disc was placed, across any pass. False if there is none."""
        if (last := self.node.last_placed()) and last.parent:
            self.node = last.parent
        return last is not None

    def redo(self) -> bool:
        """Go forward over one placed disc and the passes around it. False at the line's end."""
        before = self.node
        while (following := self.node.selected) is not None:
            if following.move != PASS and self.position.empties < before.position.empties:
                break
            self.node = following
        return self.node is not before

    def go_to(self, node: Node) -> None:
        """Make `node` current, and its line the current line."""
        for step in node.path():
            if step.parent is not None:
                step.parent.selected = step
        self.node = node

    def promote(self) -> None:
        """Make the way to the current node the main line."""
        for node in self.node.path():
            if node.parent is not None:
                node.parent.children.remove(node)
                node.parent.children.insert(0, node)


def walk(root: Node, stop_at: Node | None = None) -> Iterator[Node]:
    """Every node of a tree, the main line first, but for those that follow `stop_at`."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        if node is not stop_at:
            waiting += node.children[::-1]


def with_passes(start: Position, moves: Iterable[Move]) -> tuple[list[Move], Position]:
    """The plies, with any forced pass that `moves` leaves out put in, and where they lead."""
    size, own, opponent, turn = start
    turns, plies, area = (turn, turn.other), list[Move](), size * size
    for move in moves:
        # Whole archives go through here, so the usual case makes no `Position`.
        is_free = 0 <= move < area and not (own | opponent) & (disc := 1 << move)
        if is_free and (flips := flipped_by(move, own, opponent, size)):
            own, opponent = opponent ^ flips, own | flips | disc
        else:
            position = Position(size, own, opponent, turns[len(plies) % 2])
            if move != PASS and position.must_pass:
                position = position.play(PASS)
                plies.append(PASS)
            _, own, opponent, _ = position.play(move)
        plies.append(move)
    return plies, Position(size, own, opponent, turns[len(plies) % 2])
