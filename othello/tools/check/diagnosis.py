"""Finds the first node at which a recorded search goes wrong, and names the likely bug.

The lab's `soundness` checks what a node made of its children. This adds what takes the rules and
the evaluation to see: leaves, depths, passes and finished games.
"""

from collections.abc import Container, Iterator
from math import isclose
from typing import NamedTuple

from othello.formats.wording import counted
from othello.lab.narration.wording import number
from othello.lab.recording import soundness
from othello.lab.recording.columns import StepKind
from othello.lab.recording.tree import Tree
from othello.model import PASS, Position
from othello.players.plugins.evaluation.substitute import TOP, level
from othello.tools.check.trials import Trial
from othello.tools.check.verdicts import FaultKind


class Facts(NamedTuple):
    """What is known of a search besides its tree."""

    negamax: bool  # whether the file's values are the mover's
    unit: float  # of the evaluation that it was given
    free_pass: bool
    made: Container[Position]
    evaluated: Container[Position]


class Finding(NamedTuple):
    """A bug, the node and step that show it, and the sentence that names it."""

    kind: FaultKind
    node: int
    step: int
    sentence: str


class Diagnosis:
    """The examination of one search. A node that is wrong for no clear reason ends it unnamed."""

    def __init__(self, tree: Tree, trial: Trial, facts: Facts) -> None:
        self._tree, self._trial, self._facts, self._negamax = tree, trial, facts, facts.negamax
        self._root = tree.roots(tree.last)[-1]

    def finding(self, chosen: int) -> Finding | None:
        found = self._first() or self._tie(chosen)
        return found if found and found.kind is not FaultKind.MOVE else None

    def _first(self) -> Finding | None:
        found = next(self._examine(self._root), None)
        if found and found.kind in (FaultKind.WINDOW, FaultKind.CUTOFF):
            # A node that misreads its values hands down wrong windows before it hands back a value.
            causes = map(self._misread_values, reversed(self._tree.path(found.node)))
            return next(filter(None, causes), found)
        return found

    def _tie(self, chosen: int) -> Finding | None:
        """The bug of a root that prefers a later move whose value only equals the best."""
        tree = self._tree
        moves = {tree.move(child): child for child in tree.children(self._root, tree.last)}
        if (node := moves.get(chosen)) is None:
            return None
        value = self._value(node)
        if not any(other < node and self._value(other) == value for other in moves.values()):
            return None
        return self._finding(
            FaultKind.TIE,
            self._root,
            f"A bound taken for a value: {tree.name(chosen)} ties with an earlier move at "
            f"{self._number(value)}, but its search was cut off, so it is worth at most that. "
            "Change the best move only for a value that is strictly better (>, not >=).",
        )

    def _examine(self, node: int) -> Iterator[Finding]:
        """The bugs in a subtree, in the order that they happened."""
        tree, position = self._tree, self._tree.position(node)
        children = list(tree.children(node, tree.last))
        yield from self._wrong_window(node)
        if not children:
            yield from self._wrong_leaf(node, position)
        moves = sum(move != PASS for move in tree.line(node))
        if children and moves >= self._trial.depth and not position.must_pass:
            yield self._finding(
                FaultKind.DEPTH,
                node,
                f"A depth off by one, or more: {self._place(node)} should be a leaf at depth "
                f"{self._trial.depth}, but it is searched further. The move that choose makes "
                "counts as one, so pass on depth - 1.",
                tree.entered(node),
            )
        for child in children:
            yield from self._examine(child)
        faults = (soundness.fault_in(tree, step) for step in tree.own_steps(node, tree.last))
        for unsound in filter(None, faults):
            if unsound.bug is not soundness.Bug.MISSED_CUTOFF:  # which changes no value
                yield self._named(node, position, unsound)

    def _wrong_window(self, node: int) -> Iterator[Finding]:
        tree = self._tree
        low, high = tree.window(tree.entered(node))
        alpha, beta = soundness.due_window(tree, node)
        on_purpose = 0 < high - low <= 1 or (tree.hits and low <= high)  # a table may narrow it
        far = (TOP + 1) * self._facts.unit  # an edge beyond every value stands for infinity
        if (low > max(alpha, -far) or high < min(beta, far)) and not on_purpose:
            advice, side = "MAX raises only alpha, and MIN lowers only beta", tree.root.turn
            if self._negamax:
                advice = "Negate and swap the window for each child: pass (-beta, -alpha)"
                if (side := tree.turn(node)) is not tree.root.turn:  # as the call has them
                    low, high, alpha, beta = -high, -low, -beta, -alpha
            given, due = (
                f"alpha {number(least, side)} and beta {number(most, side)}"
                for least, most in ((low, high), (alpha, beta))
            )
            yield self._finding(
                FaultKind.WINDOW,
                node,
                f"A wrong window: {self._place(node)} is searched with {given}, "
                f"but needs {due}. {advice}.",
                tree.entered(node),
            )

    def _wrong_leaf(self, node: int, position: Position) -> Iterator[Finding]:
        tree, place, value = self._tree, self._place(node), self._value(node)
        line, side = tree.line(node), 1 if position.turn is tree.root.turn else -1
        gives = f"{place} is given {self._number(value)}"
        steps = tree.own_steps(node, tree.last)
        is_hit = any(tree.kind(step) is StepKind.HIT for step in steps)
        due = side * level(position, self._trial.test) * self._facts.unit
        is_evaluated = position in self._facts.evaluated and isclose(abs(value), abs(due))
        if position.is_over:
            lead = side * position.margin
            is_edge = value in tree.window(tree.entered(node))
            if (value > 0, value < 0) != (lead > 0, lead < 0) and not is_edge:
                result = "MAX has won" if lead > 0 else "MIN has won" if lead else "it is a draw"
                yield self._finding(
                    FaultKind.GAME_END,
                    node,
                    f"A mishandled end of the game: {gives} for MAX, though {result}. When there "
                    "is no legal move, return a value from position.margin, which is the mover's.",
                )
        elif is_hit or not (is_evaluated or (position.must_pass and len(line) < self._trial.depth)):
            yield from self._wrong_answer(node, is_hit=is_hit)
        elif len(line) < self._trial.depth:
            yield self._stopped_early(node, position)
        elif not self._as_good_as(node, value, due):
            yield self._finding(
                FaultKind.LEAF,
                node,
                f"A leaf seen from the wrong side: {gives} for MAX, but is worth "
                f"{self._number(due)}, with {position.turn} to move there. Check whose value the "
                "evaluation gives, and whose the search expects.",
            )

    def _wrong_answer(self, node: int, *, is_hit: bool) -> Iterator[Finding]:
        """For a node that was neither searched nor evaluated. A table gives an earlier value."""
        tree, value, true = self._tree, self._value(node), self._true_value(node)
        if true is None or self._as_good_as(node, value, true):
            return
        earlier = (each for each in range(node) if tree.left(each) < tree.entered(node))
        is_old = any(abs(self._value(each)) == abs(value) for each in earlier)
        low, high = tree.window(tree.entered(node))  # if it is closed, a loop may never have run
        yield self._finding(
            FaultKind.MEMORY if is_hit or (is_old and value and low < high) else FaultKind.MOVE,
            node,
            f"A wrong value from the table: {self._place(node)} is given {self._number(value)}, "
            f"but is worth {self._number(true)}. Check that you do not store a bound as an exact "
            "value, and that the table's key has the whole position and the depth.",
        )

    def _true_value(self, node: int) -> float | None:
        """`None` where the end of the game is in reach, which each file values in its own way."""
        whole = self._trial.tree(free_pass=self._facts.free_pass)
        twin: int | None = whole.root
        for move in self._tree.line(node):
            twin = None if twin is None else whole.children[twin].get(move)
        if twin is None or whole.finished:
            return None
        return whole.values(self._trial.test)[twin] * self._facts.unit

    def _stopped_early(self, node: int, position: Position) -> Finding:
        place, line = self._place(node), self._tree.line(node)
        left = counted(self._trial.depth - len(line), "more move")
        if position.must_pass:
            return self._finding(
                FaultKind.PASS,
                node,
                f"A mishandled pass: at {place} {position.turn} must pass, and the search stops as "
                "if the game were over. legal_moves() is then [PASS]: play it like any other move.",
            )
        if PASS in line:
            text = f"A mishandled pass: after it the search stops at {place}, with {left} to go."
            return self._finding(FaultKind.PASS, node, text)
        return self._finding(
            FaultKind.DEPTH,
            node,
            f"A depth off by one, or more: the search stops at {place}, with {left} to go. "
            "Depth 1 looks at the positions after one move.",
        )

    def _named(self, node: int, position: Position, unsound: soundness.Unsound) -> Finding:
        place, why = self._place(node), unsound.sentence.partition(": ")[2]
        if unsound.bug is soundness.Bug.BOUND_AS_VALUE:
            text = f"A bound taken for a value: at {place}, {why}"
            return self._finding(FaultKind.MEMORY, node, text, unsound.step)
        if unsound.bug is soundness.Bug.UNSOUND_CUTOFF:
            # A move that was made may have been answered by a table, where no call shows it.
            skipped = map(position.play, self._tree.moves(unsound.step))
            is_clear = not any(child in self._facts.made for child in skipped)
            advice = "Moves may be skipped only once alpha >= beta."
            text = f"An unsound cutoff: at {place}, {why} {advice}"
            kind = FaultKind.CUTOFF if is_clear else FaultKind.MOVE
            return self._finding(kind, node, text, unsound.step)
        if position.must_pass:
            return self._finding(
                FaultKind.PASS,
                node,
                f"A mishandled pass: at {place}, {why} A pass changes the side to move as any "
                "move does, and with it the sign and the window.",
            )
        if misread := self._misread_values(node):
            return misread
        advice = "" if self._value(node) else " Does the best so far start at 0, not at infinity?"
        return self._finding(FaultKind.VALUE, node, f"A wrong value: at {place}, {why}{advice}")

    def _misread_values(self, node: int) -> Finding | None:
        """The bug of a node that hands back the worst of its children's values, or minus that."""
        tree, place, value = self._tree, self._place(node), self._value(node)
        children = list(tree.children(node, tree.last))
        unsound = soundness.fault_in(tree, tree.left(node))
        if unsound is None or unsound.best is None or value in tree.window(tree.entered(node)):
            return None
        is_max = tree.turn(node) is tree.root.turn
        worst = (min if is_max else max)(map(self._value, children))
        why = unsound.sentence.partition(": ")[2]
        call = tree.entered(children[0])  # a sign is lost where a child is called
        took_worst = unsound.bug is soundness.Bug.WRONG_EXTREME
        if self._negamax and node == self._root and took_worst:
            text = f"A lost sign: at {place}, {why} A child's value is the opponent's: negate it."
            return self._finding(FaultKind.SIGN, node, text, call)
        if took_worst:
            name = "MAX takes the minimum" if is_max else "MIN takes the maximum"
            advice = " After the move that choose makes, it is MIN's turn." * (node == self._root)
            return self._finding(FaultKind.EXTREME, node, f"{name}: at {place}, {why}{advice}")
        if value and -value in (worst, unsound.best):
            advice = "negate it, once" if self._negamax else "do not negate it"
            whose = "the opponent's" if self._negamax else "already MAX's"
            text = f"A lost sign: at {place}, {why} A child's value is {whose}: {advice}."
            return self._finding(FaultKind.SIGN, node, text, call)
        return None

    def _as_good_as(self, node: int, value: float, true: float) -> bool:
        """Outside the window, any value on the same side of it does as well as the true one."""
        windows = soundness.sound_windows(self._tree, node)
        is_outside = any(true <= value <= low or high <= value <= true for low, high in windows)
        return is_outside or isclose(value, true)

    def _finding(self, kind: FaultKind, node: int, text: str, step: int | None = None) -> Finding:
        return Finding(kind, node, self._tree.left(node) if step is None else step, text)

    def _value(self, node: int) -> float:
        return self._tree.value(self._tree.left(node))

    def _number(self, value: float) -> str:
        return number(value, self._tree.root.turn)

    def _place(self, node: int) -> str:
        line = self._tree.line(node)
        return f"the node after {self._tree.names(line)}" if line else "the root"
