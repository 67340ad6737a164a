"""A recorded search, and the questions that can be asked of it at any step."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from othello.engines import Engine, Limits
from othello.engines.calls import as_engine, as_position
from othello.engines.score import Kind
from othello.lab.narration.wording import number
from othello.lab.recording.columns import (
    KINDS,
    NO_MOVE,
    NO_NODE,
    Batch,
    Columns,
    Counts,
    FinishedDepth,
    SourceLine,
    StepKind,
)
from othello.lab.recording.recorder import record
from othello.model import Color, Game, Move, Position
from othello.model.display import Displayable
from othello.model.errors import IllegalMoveError
from othello.model.state import State
from othello.players.parser import parse_player
from othello.players.player import EnginePlayer, Player, PlayerError, Turn
from othello.players.plugins.loader import checked_search

_STEP_KINDS = tuple(StepKind)


class Tree(Displayable):
    """A recorded search. It grows by `extend`; one that deepens has a root for each depth.

    Nodes and steps are numbers. How they are stored, in `columns`, is private to this class.
    """

    def __init__(self, root: State) -> None:
        self.root = root
        self.board = root if isinstance(root, Position) else None  # a textbook tree has none
        self.columns = Columns()
        # The steps that evaluate a leaf, prune, find an answer in the table, and put one there.
        self.leaves: Sequence[int] = self.columns.leaves
        self.cutoffs: Sequence[int] = self.columns.cutoffs
        self.hits: Sequence[int] = self.columns.hits
        self.stores: Sequence[int] = self.columns.stores
        self.totals = Counts()
        self.seconds = 0.0
        self.share = 0.0  # roughly how far the search has got with its latest root, from 0 to 1
        self.truncated = False  # the search went on past the recorder's limit
        self.finished = False
        self.chosen: Move | None = None  # known even of a player that reports no search
        self._last_estimate = -1  # the latest step at which a heuristic evaluated a leaf

    def __repr__(self) -> str:
        return f"<Tree of a search: {self.totals}>"

    def extend(self, batch: Batch) -> None:
        columns = self.columns
        columns.extend(batch.columns)
        estimates = (step for step in reversed(batch.columns.leaves) if not self.is_final(step))
        self._last_estimate = next(estimates, self._last_estimate)
        for node, left, end in batch.closed:
            columns.left[node], columns.end[node] = left, end
        self.totals, self.seconds, self.share = batch.totals, batch.seconds, batch.share
        self.truncated, self.finished, self.chosen = batch.truncated, batch.finished, batch.move

    @property
    def nodes(self) -> int:
        """How many nodes were recorded."""
        return len(self.columns.parent)

    @property
    def steps(self) -> int:
        return len(self.columns.kind)

    @property
    def last(self) -> int:
        """The latest step; -1 while there is none."""
        return self.steps - 1

    def is_solved(self, root: int) -> bool:
        """Whether no leaf from `root` on was an estimate, so that its value is a proof."""
        if depth := self.is_excerpt and self.iteration_of(root):
            return depth.lines[0].score.is_exact
        return not self.truncated and self._last_estimate < self.entered(root)

    @property
    def is_excerpt(self) -> bool:
        """Whether it has only the first plies of each depth, as `master` reports them."""
        return bool(self.columns.work)

    @property
    def uses_windows(self) -> bool:
        """Whether the engine narrows a window at all. One that does starts within a few nodes."""
        return any(map(math.isfinite, self.columns.windows[:600]))

    @property
    def is_monte_carlo(self) -> bool:
        """Whether its steps are those of playouts. It then has no nodes here: see `playouts`."""
        return self.steps > 0 and self.kind(0) is StepKind.SELECT

    # Nodes.

    def parent(self, node: int) -> int:
        """`NO_NODE` for a root."""
        return self.columns.parent[node]

    def entered(self, node: int) -> int:
        """The step that enters `node`."""
        return self.columns.entered[node]

    def left(self, node: int) -> int:
        """The step that leaves `node`; later than any step while it is still open."""
        return self.columns.left[node]

    def move(self, node: int) -> Move | None:
        """The move that leads to `node`; `None` for a root."""
        move = self.columns.move[self.columns.entered[node]]
        return None if move == NO_MOVE else move

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        path = []
        while node != NO_NODE:
            path.append(node)
            node = self.columns.parent[node]
        return path[::-1]

    def line(self, node: int) -> list[Move]:
        """The moves from the root to `node`."""
        return [move for above in self.path(node) if (move := self.move(above)) is not None]

    def state(self, node: int) -> State:
        return self.after(self.line(node))

    def position(self, node: int) -> Position:
        """The same, for those who know that the tree has a board."""
        return self.board_after(self.line(node))

    def after(self, line: Sequence[Move]) -> State:
        """What `line` leads to from the root."""
        return self.board_at(line) or reduce(lambda state, move: state.play(move), line, self.root)

    def board_at(self, line: Sequence[Move]) -> Position | None:
        """The board after `line`, to draw or to evaluate; `None` in a textbook tree."""
        return self.board and self.board_after(line)

    def board_after(self, line: Iterable[Move]) -> Position:
        position = self.board
        assert position is not None
        for move in line:
            try:
                position = position.play(move)
            except IllegalMoveError:  # a student's engine may report anything
                position = position.with_turn(position.turn.other)
        return position

    def turn(self, node: int) -> Color:
        """Who is to move at `node`. A pass is a ply, so the sides simply alternate."""
        return self.root.turn.other if len(self.line(node)) % 2 else self.root.turn

    def is_max(self, node: int) -> bool:
        return self.turn(node) is self.root.maximizer

    def side(self, node: int) -> str:
        """The name of the side to move: `Black` or, in a textbook tree, `MAX`."""
        return self.root.side_name(self.turn(node))

    def player(self, ply: int) -> str:
        """`MAX` or `MIN`: who chooses at the nodes that are that far from the root."""
        return "MAX" if (ply % 2 == 0) == (self.root.turn is self.root.maximizer) else "MIN"

    def children(self, node: int, step: int) -> Iterator[int]:
        """Those entered by `step`. The children of `NO_NODE` are the roots."""
        columns = self.columns
        end = self.nodes if node == NO_NODE else min(columns.end[node], self.nodes)
        child = node + 1
        while child < end and columns.entered[child] <= step:
            yield child
            child = columns.end[child]

    def roots(self, step: int) -> list[int]:
        """One for each depth begun by `step`."""
        return list(self.children(NO_NODE, step))

    def within(self, plies: int | None) -> Callable[[int], bool]:
        """A test for the nodes whose children are at most `plies` deep; for `None`, all of them."""
        return lambda node: plies is None or len(self.path(node)) <= plies

    def size(self, node: int, step: int) -> int:
        """How many nodes of its subtree, itself included, were entered by `step`."""
        if self.columns.left[node] <= step:
            return self.columns.end[node] - node
        return bisect_right(self.columns.entered, step) - node

    def work(self, node: int, step: int) -> int:
        """As `size`, but with the nodes that an excerpt leaves out."""
        if not self.is_excerpt:
            return self.size(node, step)
        if self.left(node) <= step:
            return self.columns.work[node]
        return 1 + sum(self.work(child, step) for child in self.children(node, step))

    def own_steps(self, node: int, step: int) -> Iterator[int]:
        """What `node` itself did up to `step`, leaving out all that its children did."""
        columns = self.columns
        own, last = columns.entered[node], min(step, columns.left[node])
        while own <= last:
            if columns.kind[own] == StepKind.ENTER and columns.node[own] != node:
                own = columns.left[columns.node[own]]
            else:
                yield own
            own += 1

    # Steps.

    def kind(self, step: int) -> StepKind:
        return _STEP_KINDS[self.columns.kind[step]]

    def node_at(self, step: int) -> int:
        """The node that `step` belongs to; `NO_NODE` between depths."""
        return self.columns.node[step]

    def move_at(self, step: int) -> Move:
        """The move that a step enters, prefers, makes or unmakes."""
        return self.columns.move[step]

    def value(self, step: int) -> float:
        """The value, for MAX, that a step finds, stores or hands back."""
        return self.columns.value[step]

    def is_final(self, step: int) -> bool:
        """Whether the leaf that a step evaluates is a finished game."""
        return bool(self.columns.detail[step])

    def first_visit(self, step: int) -> int:
        """The node whose answer a hit reuses; `NO_NODE` if that was not recorded."""
        return self.columns.detail[step]

    def stored_kind(self, step: int) -> Kind:
        """Whether a step stores a value in the table, or a bound."""
        return KINDS[self.columns.detail[step]]

    def current(self, step: int) -> int:
        """The node at work at `step`. Between depths, or once stopped, the last finished root."""
        if step < 0:
            return NO_NODE
        node, stopped = self.columns.node[step], self.columns.kind[step] == StepKind.STOP
        if node != NO_NODE and not stopped:
            return node
        return max((root for root in self.roots(step) if root != node), default=node)

    def root_at(self, step: int) -> int:
        """The root of the depth that `step` belongs to."""
        return [*self.path(self.current(step)), NO_NODE][0]

    def counts(self, step: int) -> Counts:
        """The work done by `step`. At the last, that includes whatever was not recorded."""
        if step >= self.last:
            return self.totals
        columns = self.columns
        root = self.root_at(step) if self.is_excerpt else NO_NODE
        if root != NO_NODE and (depth := self.iteration_of(root)):
            nodes = depth.nodes - columns.work[root] + self.work(root, step)
            known = self.iterations(step + 1)
            hits = known[-1].hits if known else 0
            if step < self.left(root):  # of this depth's, only those in the excerpt have a step
                hits += bisect_right(self.hits, step) - bisect_left(self.hits, self.entered(root))
            return Counts(nodes, hits=hits)
        if step >= 0 and not self.nodes and self.kind(step) is StepKind.ITERATION:
            return Counts(columns.iterations[columns.detail[step]].nodes)
        if self.is_monte_carlo:
            added = bisect_right(columns.expansions, step)
            return Counts(1 + added, bisect_right(columns.playouts, step))
        marks = columns.entered, columns.leaves, columns.cutoffs, columns.hits
        return Counts(*(bisect_right(steps, step) for steps in marks))

    def window(self, step: int) -> tuple[float, float]:
        """Alpha and beta, for a step that enters or improves."""
        at = self.columns.detail[step]
        return self.columns.windows[at], self.columns.windows[at + 1]

    def moves(self, step: int) -> list[Move]:
        """The moves that a step skips, divides into, drops by a rule, selects or simulates."""
        return self._move_list(self.columns.detail[step])

    def kept(self, step: int) -> list[Move]:
        """The moves that a rule leaves."""
        return self._move_list(self.columns.detail[step] + len(self.moves(step)) + 1)

    def note(self, step: int) -> str:
        """The engine's own words for `step`, if it had any."""
        notes = self.columns.notes
        at = bisect_left(notes, (step, ""))
        return notes[at][1] if at < len(notes) and notes[at][0] == step else ""

    @property
    def first_note(self) -> str:
        """The engine's words for its first leaf. Only a search with no heuristic has any."""
        return self.note(self.columns.leaves[0]) if self.columns.leaves else ""

    def site(self, step: int) -> SourceLine | None:
        """The line of the engine's source that yielded `step`."""
        if step < 0 or (number := self.columns.site[step]) < 0:
            return None
        return self.columns.sites[number]

    def iterations(self, step: int) -> list[FinishedDepth]:
        return [depth for depth in self.columns.iterations if depth.step <= step]

    def iteration_of(self, root: int) -> FinishedDepth | None:
        """What a search that deepens reported when it had finished `root`."""
        after = self.left(root) + 1
        return next((depth for depth in self.columns.iterations if depth.step == after), None)

    def name(self, move: Move) -> str:
        return self.root.move_name(move)

    def names(self, moves: Iterable[Move], between: str = " ") -> str:
        return between.join(self.name(move) for move in moves)

    def label(self, line: Sequence[Move]) -> str:
        """The name of the node that `line` leads to: its last move, or `root`."""
        return self.name(line[-1]) if line else "root"

    def number(self, value: float) -> str:
        """A value as it is written: `3`, `−∞` or `B+6`."""
        return number(value, self.root.maximizer)

    def _move_list(self, at: int) -> list[Move]:
        lists = self.columns.move_lists
        return list(lists[at + 1 : at + 1 + lists[at]])


def record_search(
    player: Player | Engine | str | Callable[..., object],
    turn: Turn | State | Game,
    limits: Limits | None = None,
) -> Tree:
    """Have `player` choose a move, in this process, and return the search that it made.

    A player may be given as text, such as `dp:depth=3`. `limits` replace its own.
    """
    if isinstance(player, str):
        player = parse_player(player)
    elif not isinstance(player, Player):
        engine = as_engine(player, checked_search)
        player = EnginePlayer(engine.name, engine.title, engine, Limits())
    if not isinstance(turn, Turn):
        turn = Turn(as_position(turn), seed=limits.seed if limits else None)
    if limits is not None:
        if not isinstance(player, EnginePlayer):
            raise PlayerError(f"{player.name} takes no limits: give it options, as in depth=4")
        player = replace(player, limits=limits)
    tree = Tree(turn.position)
    record(player, turn, tree.extend)
    return tree
