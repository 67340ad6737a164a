"""Checks a recorded search by its own values, so that a student's bug is not explained as right.

The windows that an engine reports may be the very thing that is wrong. So alpha and beta are worked
out afresh, from what the earlier moves of a node's ancestors handed back.
"""

import math
from enum import Enum
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from othello.formats.wording import counted
from othello.lab.narration.wording import as_subject
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.tree import Tree
from othello.model import PASS

_PROVED: WeakKeyDictionary[Tree, dict[int, tuple[float, float]]] = WeakKeyDictionary()


class Bug(Enum):
    INVERTED_WINDOW = "inverted window"  # handed down with alpha above beta
    UNSOUND_CUTOFF = "unsound cutoff"
    MISSED_CUTOFF = "missed cutoff"  # a move was searched after the window had closed
    BOUND_AS_VALUE = "bound as value"  # a hit reused an answer that does not settle the node
    WRONG_EXTREME = "wrong extreme"  # MIN took the maximum, or MAX the minimum
    WRONG_VALUE = "wrong value"  # any other value that its moves do not give


class Unsound(NamedTuple):
    """A step at which a search goes wrong, and the value that its node had really reached."""

    step: int
    bug: Bug
    sentence: str
    best: float | None


def fault_at(tree: Tree, node: int) -> Unsound | None:
    """The first of the node's own steps that is wrong, given what its children handed back."""
    faults = (fault_in(tree, step) for step in tree.own_steps(node, tree.last))
    return next(filter(None, faults), None)


def fault_in(tree: Tree, step: int) -> Unsound | None:
    """What is wrong, if anything, with a step that enters, prunes, hits or hands back a value."""
    if tree.is_excerpt:  # what justifies its steps lies in the plies that are left out
        return None
    kind, node = tree.kind(step), tree.node_at(step)
    if kind is StepKind.ENTER and node != NO_NODE:
        return _check_window(tree, step) or _check_need(tree, step)
    if kind is StepKind.HIT and node != NO_NODE:
        return _check_hit(tree, step)
    if kind not in (StepKind.CUTOFF, StepKind.LEAVE) or node == NO_NODE:
        return None
    values = _values(tree, node, step)
    if not values and kind is StepKind.LEAVE:
        return None
    partly_recorded = tree.truncated and node + tree.size(node, step) >= tree.nodes
    if tree.first_note or partly_recorded:  # a scan chooses by rules of its own
        return None
    is_max = tree.is_max(node)
    best = (max if is_max else min)(values, default=None)
    if kind is StepKind.CUTOFF:
        return _check_cutoff(tree, step, best, is_max)
    return None if best is None else _check_value(tree, step, values, best, is_max)


def _check_window(tree: Tree, step: int) -> Unsound | None:
    """A window that is merely too narrow may come of a wrong value, which is the better clue."""
    low, high = tree.window(step)
    if low <= high or (due := due_window(tree, tree.node_at(step)))[0] >= due[1]:
        return None
    alpha, beta, least, most = map(tree.number, (low, high, *due))
    text = (
        f"This window is the wrong way round: α = {alpha} is above β = {beta}, where "
        f"α = {least} and β = {most} are due. Check the order of the arguments."
    )
    return Unsound(step, Bug.INVERTED_WINDOW, text, None)


def _check_need(tree: Tree, step: int) -> Unsound | None:
    """Each of the root's moves may be given a full window, so the root's values don't count."""
    node = tree.node_at(step)
    if len(path := tree.path(node)) < 4 or not tree.uses_windows:
        return None
    alpha, beta = _narrowed(tree, path[1:], (-math.inf, math.inf))
    tried = {tree.move(child) for child in tree.children(path[-2], step - 1)}
    if alpha < beta or tree.move(node) in tried or not tried:
        return None
    low, high = map(tree.number, (alpha, beta))
    text = (
        f"A cutoff was due: the values so far make α = {low} ≥ β = {high}, so "
        f"{tree.names(tree.line(node)[-1:])} cannot change the answer. It is searched all the same."
    )
    return Unsound(step, Bug.MISSED_CUTOFF, text, None)


def _check_hit(tree: Tree, step: int) -> Unsound | None:
    """The earlier searches of the position must have found its value, or put it past the window."""
    node, value, first = tree.node_at(step), tree.value(step), tree.first_visit(step)
    if first == NO_NODE or tree.path(first)[0] != tree.path(node)[0]:
        return None
    windows = sound_windows(tree, node)

    def settles(low: float, high: float) -> bool:
        return low >= high or any(high <= alpha or low >= beta for alpha, beta in windows)

    if settles(*_proved(tree, first)) or settles(*(known := _known_of(tree, node))):
        return None
    shown = tree.number(value)
    what = "nothing certain about it"
    if known[0] == value or known[1] == value:
        what = f"only that it is worth {'at least' if known[0] == value else 'at most'} {shown}"
    text = (
        f"This hit is unsound: it takes {shown} for this position’s value, but the earlier search "
        f"was cut off, and found {what}. A table must store a bound as a bound."
    )
    return Unsound(step, Bug.BOUND_AS_VALUE, text, None)


def _proved(tree: Tree, node: int) -> tuple[float, float]:
    """The least and the most that a finished node can be worth, by the leaves that it evaluated."""
    memory = _PROVED.setdefault(tree, {})
    if node not in memory:
        steps = {tree.kind(step): step for step in tree.own_steps(node, tree.last)}
        moves: dict[object, list[tuple[float, float]]] = {}
        for child in tree.children(node, tree.last):
            moves.setdefault(tree.move(child), []).append(_proved(tree, child))
        below = list(map(_both, moves.values()))
        below += [(-math.inf, math.inf)] * (StepKind.CUTOFF in steps)
        if moves:
            best = max if tree.is_max(node) else min
            memory[node] = best(low for low, _ in below), best(high for _, high in below)
        elif StepKind.HIT in steps and tree.first_visit(steps[StepKind.HIT]) != NO_NODE:
            memory[node] = _known_of(tree, node)
        else:
            memory[node] = (tree.value(tree.left(node)),) * 2
    return memory[node]


def _known_of(tree: Tree, node: int) -> tuple[float, float]:
    """What all the earlier searches of a node's position have proved between them."""
    line = tree.line(node)
    state, row = tree.state(node), tree.roots(tree.entered(node))
    for _ in line:  # a transposition plays the same squares in another order
        children = (child for above in row for child in tree.children(above, tree.entered(node)))
        row = [child for child in children if tree.move(child) in (*line, PASS)]
    same = (each for each in row if each != node and tree.state(each) == state)
    return _both([(-math.inf, math.inf), *(_proved(tree, each) for each in same)])


def _both(bounds: list[tuple[float, float]]) -> tuple[float, float]:
    return max(low for low, _ in bounds), min(high for _, high in bounds)


def _check_cutoff(tree: Tree, step: int, best: float | None, is_max: bool) -> Unsound | None:
    node = tree.node_at(step)
    windows = sound_windows(tree, node)
    if not tree.moves(step) or (
        best is not None and any(best >= high if is_max else best <= low for low, high in windows)
    ):
        return None
    side, other = tree.side(node), tree.root.side_name(tree.turn(node).other)
    elsewhere = windows[0][is_max]
    if best is None:
        why = "no move here has a value yet"
    elif math.isinf(elsewhere):
        why = f"{other} has nothing elsewhere yet"
    else:
        short = "still below" if is_max else "still above"
        here, there = tree.number(best), tree.number(elsewhere)
        why = f"{side}’s best here, {here}, is {short} the {there} that {other} has elsewhere"
    skipped = counted(len(tree.moves(step)), "skipped move")
    text = f"This cutoff is unsound: {why}, so the {skipped} could change the answer."
    return Unsound(step, Bug.UNSOUND_CUTOFF, text, best)


def _check_value(
    tree: Tree, step: int, values: list[float], best: float, is_max: bool
) -> Unsound | None:
    node, value = tree.node_at(step), tree.value(step)
    if math.isclose(value, best, abs_tol=1e-9):
        return None
    # Outside its window a node may hand back the window's edge, or anything short of it.
    windows = sound_windows(tree, node)
    if any(best <= value <= low or high <= value <= best for low, high in windows):
        return None
    player, pick, other = ("MAX", "highest", "lowest") if is_max else ("MIN", "lowest", "highest")
    should = f"{as_subject(tree.side(node), player)} should take the {pick} of its moves' values"
    took, bug = f"returns a different value, {tree.number(value)}", Bug.WRONG_VALUE
    if value == (min if is_max else max)(values):
        took, bug = f"takes the {other}, {tree.number(value)}", Bug.WRONG_EXTREME
    text = f"This is unsound: {should}, {tree.number(best)}, but it {took}."
    return Unsound(step, bug, text, best)


def _values(tree: Tree, node: int, step: int, but: int | None = None) -> list[float]:
    """What the node's moves had handed back before `step`; for one searched twice, the later."""
    ends = ((tree.move(child), tree.left(child)) for child in tree.children(node, step))
    latest = {move: tree.value(left) for move, left in ends if left < step and move != but}
    return list(latest.values())


def due_window(tree: Tree, node: int) -> tuple[float, float]:
    """The window that the values found before `node` justify."""
    path = tree.path(node)
    return _narrowed(tree, path, tree.window(tree.entered(path[0])))


def _narrowed(tree: Tree, path: list[int], window: tuple[float, float]) -> tuple[float, float]:
    """`window`, after the other moves that were searched along `path` before its last node."""
    alpha, beta = window
    for above, below in pairwise(path):
        values = _values(tree, above, tree.entered(path[-1]), but=tree.move(below))
        if tree.is_max(above):
            alpha = max([alpha, *values])
        else:
            beta = min([beta, *values])
    return alpha, beta


def sound_windows(tree: Tree, node: int) -> list[tuple[float, float]]:
    """The window that is due, then any narrower one that was chosen on purpose."""
    low, high = tree.window(tree.entered(node))
    # A null window is a test that is searched again if it fails; a table may narrow a window too.
    return [due_window(tree, node), *[(low, high)] * (0 < high - low <= 1 or bool(tree.hits))]
