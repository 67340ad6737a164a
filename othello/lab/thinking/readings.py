"""The three kinds of search that an opponent can show: a tree, playouts, or only an answer."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from othello.engines import Heuristic, Result
from othello.engines.events import EXCERPT_PLIES, Variation
from othello.engines.master.book import FROM_BOOK, book_values
from othello.engines.score import Kind, Score, Unit
from othello.formats.wording import with_minus
from othello.lab.playouts import PlayoutNode, playouts_of
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import NodeFacts, Role, best_hit, best_line, child_by, facts
from othello.lab.recording.tree import Tree
from othello.lab.thinking.branches import Beat, Branch, Moves, Reading, Standing, Value
from othello.model import Move, Position

# Seconds for which each kind of step stands.
REPLY, LEAF, SEARCHED, HIT = 0.35, 0.45, 0.7, 1.8
SAME_LEADER, NEW_LEADER, PLAYOUT = 0.25, 0.7, 0.5
LONGEST_DEPTHS, LONGEST_MOVES = 3.5, 8.0  # all of a kind together; with more, each is shorter
PLAYOUT_GROWTH: Final = 1.7  # from one playout that is shown to the next
PLAYOUT_PLIES: Final = 4


def read(tree: Tree, result: Result | None, heuristic: Heuristic | None = None) -> Reading:
    """With the `heuristic` that it used, a search of one ply can break down each move's value."""
    if tree.is_monte_carlo:
        return PlayoutReading(tree, result)
    if tree.nodes:
        return TreeReading(tree, result, heuristic)
    return AnswerReading(tree.board_after(()), result)


class TreeReading(Reading):
    """A recorded tree, or the top of one. A search that deepens has a root for each depth."""

    def __init__(
        self, tree: Tree, result: Result | None, heuristic: Heuristic | None = None
    ) -> None:
        super().__init__(tree.root, result)
        self.tree = tree
        self.unit = Unit.DISCS if tree.is_excerpt else Unit.POINTS
        self.roots = tree.roots(tree.last)
        self.finished_roots = [root for root in self.roots if facts(tree, root, tree.last).done]
        self._explain = heuristic.explain if heuristic and not tree.is_excerpt else None

    @property
    def last(self) -> int:
        return self.tree.last

    @property
    def deepens(self) -> bool:
        return len(self.roots) > 1 or (bool(self.finished_roots) and not self.tree.finished)

    def depth(self, root: int) -> int:
        if finished := self.tree.iteration_of(root):
            return finished.depth
        if self.deepens:
            return self.roots.index(root) + 1
        first_leaf = (self.tree.node_at(step) for step in self.tree.leaves[:1])
        return self.result.depth if self.result else len(self.tree.line(next(first_leaf, root)))

    def plies(self, step: int) -> int:
        depth = self.depth(self.roots[-1])
        return max(1, min(depth, EXCERPT_PLIES) if self.tree.is_excerpt else depth)

    def terms(self) -> list[str]:
        if self._explain is None or self.plies(0) > 1 or self.tree.first_note:
            return []
        return [term.label for term in self._explain(self.tree.position(0))]

    def leaders(self, step: int) -> list[tuple[int, Move]]:
        roots = self.finished_roots if self.deepens else ()
        done = (root for root in roots if self.tree.left(root) <= step)
        found = ((self.depth(root), facts(self.tree, root, step).best) for root in done)
        return [(depth, move) for depth, move in found if move is not None]

    def beats(self) -> list[Beat]:
        """Each shallower depth as a whole, and then the last one move by move."""
        tree, roots = self.tree, self.finished_roots
        best = [None, *(facts(tree, root, self.last).best for root in roots[:-1])]
        depths = [
            Beat(tree.left(root), SAME_LEADER if before == now else NEW_LEADER)
            for root, (before, now) in zip(roots, pairwise(best), strict=False)
        ]
        if self.deepens and not tree.finished:
            return _within(depths, LONGEST_DEPTHS)
        root = (roots or self.roots)[-1]
        moves = list(self._move_beats(root))
        if sum(beat.seconds for beat in moves) > LONGEST_MOVES:  # fewer steps, not faster ones
            first = tree.left(root + 1)
            moves = [beat for beat in moves if beat.seconds != REPLY or beat.step < first]
        moves = _within(moves, LONGEST_MOVES)
        if not tree.is_excerpt and (hit := best_hit(tree, root)) is not None:
            moves = sorted([*moves, Beat(hit, HIT)])
        return _within(depths, LONGEST_DEPTHS) + moves

    def _move_beats(self, root: int) -> Iterator[Beat]:
        tree = self.tree
        for step in tree.own_steps(root, self.last):
            if tree.kind(step) is StepKind.RULE and tree.moves(step):
                yield Beat(step, 2 * SEARCHED)
        for child in tree.children(root, self.last):
            steps = tree.own_steps(child, self.last)
            replies = [step for step in steps if tree.kind(step) is StepKind.IMPROVE]
            is_opened = tree.size(child, self.last) > 1
            yield from (Beat(step, REPLY) for step in replies if is_opened)
            if (left := tree.left(child)) < self.last:
                after = range(left + 1, min(left + 3, self.last))  # an unmake may come between
                kept = (at for at in after if tree.kind(at) is StepKind.IMPROVE)
                step = next((at for at in kept if tree.node_at(at) == root), left)
                yield Beat(step, SEARCHED if is_opened else LEAF)

    def node(self, path: Moves, step: int) -> int:
        """`NO_NODE` if the search has not been there. A hit leads on to its first visit."""
        node = self.tree.root_at(step)
        for move in path:
            if node != NO_NODE:
                node = child_by(self.tree, self._searched(node, step), move, step)
        return node

    def _searched(self, node: int, step: int) -> int:
        first_visit = facts(self.tree, node, step).first_visit
        return node if first_visit == NO_NODE else first_visit

    def _at_work(self, step: int) -> Moves:
        tree = self.tree
        line = tuple(tree.line(tree.current(step)))
        if tree.kind(step) is StepKind.IMPROVE:
            return (*line, tree.move_at(step))
        return line or self.line((), step)[:1]

    def line(self, path: Moves, step: int) -> Moves:
        tree, line, node = self.tree, path, self.node(path, step)
        while node != NO_NODE:
            below = best_line(tree, searched := self._searched(node, step), step)
            if len(below) == 1:
                reply = facts(tree, searched, step).best  # its node was not kept
                line = line if reply is None else (*line, reply)
                break
            line, node = (*line, *tree.line(below[-1])[1 - len(below) :]), below[-1]
        root = tree.root_at(step)
        if line and (depth := tree.iteration_of(root)):  # an excerpt ends before its best lines do
            longer = (moves for moves, _ in depth.lines if moves[: len(line)] == line)
            first = child_by(tree, root, line[0], step)
            return next(longer, line) if first != NO_NODE and tree.left(first) <= step else line
        return line

    def branches(self, path: Moves, step: int) -> list[Branch]:
        tree = self.tree
        if step < 0:  # nothing has been tried, but the moves keep their places
            return [Branch(each.path, Standing.WAITING) for each in self.branches(path, 0)]
        if (node := self.node(path, step)) == NO_NODE:
            return []
        node = self._searched(node, step)
        known = facts(tree, node, step)
        tried = {tree.move(child): child for child in tree.children(node, self.last)}
        if path and not (tried or known.skipped):
            return []
        in_order = [*tried, *facts(tree, node, self.last).skipped, *tree.state(node).legal_moves()]
        root, branches = tree.root_at(step), []
        for move in dict.fromkeys(move for move in in_order if move is not None):
            child = tried.get(move, NO_NODE)
            if child != NO_NODE and tree.entered(child) <= step:
                branches.append(self._branch((*path, move), known, child, root, step))
            elif move in known.skipped:
                branches.append(Branch((*path, move), Standing.SKIPPED, role=Role.SKIPPED))
            else:
                earlier = None if path else self._earlier_value(move, root)
                branches.append(Branch((*path, move), Standing.WAITING, earlier))
        return branches

    def _branch(self, path: Moves, parent: NodeFacts, node: int, root: int, step: int) -> Branch:
        tree = self.tree
        known = facts(tree, node, step)
        if not known.done and known.role is Role.BRANCH:
            standing = Standing.SEARCHING
        elif parent.best == path[-1]:
            standing = Standing.BEST
        elif known.kind is (Kind.UPPER if parent.is_max else Kind.LOWER):
            standing = Standing.REFUTED
        else:
            standing = Standing.EVALUATED
        reply = facts(tree, self._searched(node, step), step).best
        work = 0 if tree.truncated and tree.size(node, step) == 1 else tree.work(node, step)
        branch = Branch(path, standing, self._value(known, root), reply, work, known.role)
        return self._with_working(branch, known) if len(path) == 1 else branch

    def _with_working(self, branch: Branch, known: NodeFacts) -> Branch:
        """Adds how a move was evaluated, if nothing after it was searched."""
        if known.role is not Role.LEAF:
            return branch
        if known.note or known.final or self._explain is None:
            return branch._replace(note=known.note or "the game is over" * known.final)
        board = self.tree.position(known.node)
        terms = [(term.label, 0 - term.value) for term in self._explain(board)]
        note = ", ".join(f"{label} {with_minus(f'{value:+g}')}" for label, value in terms if value)
        return branch._replace(note=note, terms=tuple(terms))

    def _value(self, known: NodeFacts, root: int) -> Value | None:
        if known.value is None:
            return None
        proved = self.tree.left(root) <= self.last and self.tree.is_solved(root)
        return Value.of(known.value, known.kind, self.position.turn, self.unit, proved=proved)

    def _earlier_value(self, move: Move, root: int) -> Value | None:
        before = max((each for each in self.finished_roots if each < root), default=NO_NODE)
        return None if before == NO_NODE else self._value_of(move, before)

    def _value_of(self, move: Move, root: int) -> Value | None:
        child = child_by(self.tree, root, move, self.last)
        return None if child == NO_NODE else self._value(facts(self.tree, child, self.last), root)

    def earlier_estimate(self, move: Move, step: int) -> tuple[int, Value] | None:
        current = self.tree.root_at(step)
        for root in reversed([each for each in self.finished_roots if each < current]):
            value, best = self._value_of(move, root), facts(self.tree, root, self.last).value
            if value and not (value.is_bound and value.order == best):
                now = self._value_of(move, current)
                is_weaker = value.is_bound and now is not None and value.order >= now.order
                return None if is_weaker else (self.depth(root), value)
        return None

    def _closeness(self, branch: Branch) -> tuple[float, ...]:
        """A selective search's bounds say little, but the move that it found hardest is close."""
        if self.tree.is_excerpt and branch.value:
            return not branch.value.is_bound, branch.value.order, branch.work
        return super()._closeness(branch)


class PlayoutReading(Reading):
    """A Monte Carlo search. A value is the share of the playouts that the searching side won."""

    def __init__(self, tree: Tree, result: Result | None) -> None:
        super().__init__(tree.root, result)
        self.tree = tree
        self._playouts = playouts_of(tree)

    @property
    def last(self) -> int:
        return self.tree.last

    def plies(self, step: int) -> int:
        return PLAYOUT_PLIES

    def beats(self) -> list[Beat]:
        """The first few playouts, and then ever fewer."""
        counted, beats, index = self._playouts.root.counted_at, [], 0
        while index < len(counted):
            beats.append(Beat(counted[index] - 1, PLAYOUT))
            index = max(index + 1, int(index * PLAYOUT_GROWTH))
        return beats

    def _at_work(self, step: int) -> Moves:
        return self._playouts.at_work[step].line

    def line(self, path: Moves, step: int) -> Moves:
        if self.tree.kind(step) is StepKind.SIMULATE and path == self.focus(step):
            return (*path, *self.tree.moves(step))
        node = self._node(path)
        return node.best_line(step)[-1].line if node else path

    def branches(self, path: Moves, step: int) -> list[Branch]:
        if step < 0 or (node := self._node(path)) is None or not node.children_at(step):
            return []
        best, at_work = node.best_line(step)[1:2], self.focus(step)[: len(path) + 1]
        branches = []
        for move in self.tree.after(path).legal_moves():
            child = node.children.get(move)
            if child is None or child.added > step:
                branches.append(Branch((*path, move), Standing.WAITING))
                continue
            standing = Standing.SEARCHING if child.line == at_work else Standing.EVALUATED
            standing = Standing.BEST if child in best else standing
            reply = next((each.line[-1] for each in child.best_line(step)[1:]), None)
            value, work = self._value(child, step), child.visits(step)
            branches.append(Branch(child.line, standing, value, reply, work, Role.BRANCH))
        return branches

    def _node(self, path: Moves) -> PlayoutNode | None:
        node: PlayoutNode | None = self._playouts.root
        for move in path:
            node = node.children.get(move) if node else None
        return node

    def _value(self, node: PlayoutNode, step: int) -> Value | None:
        if not (visits := node.visits(step)):
            return None
        rate = node.wins(step) / visits
        rate = rate if len(node.line) % 2 else 1 - rate
        score = Score(round(200 * rate - 100), Unit.POINTS, Kind.ESTIMATE)
        return Value(score, visits, f"{rate:.0%}", f"{rate:.0%}")


class AnswerReading(Reading):
    """No search, but whatever came with the move: a book's values, or another program's."""

    def __init__(self, position: Position, result: Result | None) -> None:
        super().__init__(position, result)
        lines = result.lines if result else ()
        if result and result.reason == FROM_BOOK and (book := book_values(position)):
            lines = book.lines
        self._lines = {line.moves[0]: line for line in lines if line.moves}
        self.unit = result.score.unit if result else Unit.POINTS

    @property
    def last(self) -> int:
        return 0

    def beats(self) -> list[Beat]:
        return []

    def _at_work(self, step: int) -> Moves:
        return self.result.pv[:1] if self.result else ()

    def line(self, path: Moves, step: int) -> Moves:
        moves = self._lines[path[0]].moves if path and path[0] in self._lines else ()
        return moves if moves[: len(path)] == path else path

    def branches(self, path: Moves, step: int) -> list[Branch]:
        return [] if path or step < 0 else list(map(self._branch, self._lines.values()))

    def _branch(self, line: Variation) -> Branch:
        (move, *rest), score = line
        text = with_minus(score)
        has_score = self.result is not None and self.result.has_score
        value = Value(score, score.value, text, text) if has_score else None
        note = " ".join(["then", *map(self.position.move_name, rest[:6])]) if rest else ""
        return Branch(
            (move,), Standing.EVALUATED, value, next(iter(rest), None), 0, Role.LEAF, note
        )


def _within(beats: list[Beat], seconds: float) -> list[Beat]:
    share = min(1.0, seconds / max(sum(beat.seconds for beat in beats), 1e-9))
    return [Beat(beat.step, beat.seconds * share) for beat in beats]
