"""Checks a recorded search by its own values, so that a student's bug is not explained as right.

The windows that an engine reports may be the very thing that is wrong. So alpha and beta are worked
out afresh, from what the earlier moves of a node's ancestors handed back.
"""

import math
from enum import Enum
from typing import NamedTuple

from othello.formats.wording import counted
from othello.lab.narration.wording import as_subject, number
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.tree import Tree


class Bug(Enum):
    INVERTED_WINDOW = "inverted window"  # handed down with alpha above beta
    UNSOUND_CUTOFF = "unsound cutoff"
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
    """What is wrong, if anything, with a step that enters, prunes or hands back a value."""
    kind, node = tree.kind(step), tree.node_at(step)
    if kind is StepKind.ENTER and node != NO_NODE:
        return _check_window(tree, step)
    if kind not in (StepKind.CUTOFF, StepKind.LEAVE) or node == NO_NODE:
        return None
    values = _values(tree, node, step)
    if not values and kind is StepKind.LEAVE:
        return None
    partly_recorded = tree.truncated and node + tree.size(node, step) >= tree.nodes
    if tree.first_note or partly_recorded:  # a scan chooses by rules of its own
        return None
    is_max = tree.turn(node) is tree.root.turn
    best = (max if is_max else min)(values, default=None)
    if kind is StepKind.CUTOFF:
        return _check_cutoff(tree, step, best, is_max)
    return None if best is None else _check_value(tree, step, values, best, is_max)


def _check_window(tree: Tree, step: int) -> Unsound | None:
    """A window that is merely too narrow may come of a wrong value, which is the better clue."""
    low, high = tree.window(step)
    if low <= high or (due := due_window(tree, tree.node_at(step)))[0] >= due[1]:
        return None
    alpha, beta, least, most = (number(edge, tree.root.turn) for edge in (low, high, *due))
    text = (
        f"This window is the wrong way round: α = {alpha} is above β = {beta}, where "
        f"α = {least} and β = {most} are due. Check the order of the arguments."
    )
    return Unsound(step, Bug.INVERTED_WINDOW, text, None)


def _check_cutoff(tree: Tree, step: int, best: float | None, is_max: bool) -> Unsound | None:
    node, maximizer = tree.node_at(step), tree.root.turn
    windows = _windows(tree, node)
    if not tree.moves(step) or (
        best is not None and any(best >= high if is_max else best <= low for low, high in windows)
    ):
        return None
    side, other = (tree.root.side_name(each) for each in (tree.turn(node), tree.turn(node).other))
    elsewhere = windows[0][is_max]
    if best is None:
        why = "no move here has a value yet"
    elif math.isinf(elsewhere):
        why = f"{other} has nothing elsewhere yet"
    else:
        short = "still below" if is_max else "still above"
        why = (
            f"{side}’s best here, {number(best, maximizer)}, is {short} the "
            f"{number(elsewhere, maximizer)} that {other} has elsewhere"
        )
    skipped = counted(len(tree.moves(step)), "skipped move")
    text = f"This cutoff is unsound: {why}, so the {skipped} could change the answer."
    return Unsound(step, Bug.UNSOUND_CUTOFF, text, best)


def _check_value(
    tree: Tree, step: int, values: list[float], best: float, is_max: bool
) -> Unsound | None:
    node, value, maximizer = tree.node_at(step), tree.value(step), tree.root.turn
    if math.isclose(value, best, abs_tol=1e-9):
        return None
    # Outside its window a node may hand back the window's edge, or anything short of it.
    if any(best <= value <= low or high <= value <= best for low, high in _windows(tree, node)):
        return None
    player, pick, other = ("MAX", "highest", "lowest") if is_max else ("MIN", "lowest", "highest")
    who = as_subject(tree.root.side_name(tree.turn(node)), player)
    should = f"{who} should take the {pick} value"
    took, bug = f"hands back {number(value, maximizer)}", Bug.WRONG_VALUE
    if value == (min if is_max else max)(values):
        took, bug = f"takes the {other}, {number(value, maximizer)}", Bug.WRONG_EXTREME
    text = f"This is unsound: {should}, {number(best, maximizer)}, but it {took}."
    return Unsound(step, bug, text, best)


def _values(tree: Tree, node: int, step: int) -> list[float]:
    """What the node's moves had handed back before `step`; for one searched twice, the later."""
    ends = ((tree.move(child), tree.left(child)) for child in tree.children(node, step))
    return list({move: tree.value(left) for move, left in ends if left < step}.values())


def due_window(tree: Tree, node: int) -> tuple[float, float]:
    """The window that the values found before `node` justify."""
    path, entered = tree.path(node), tree.entered(node)
    alpha, beta = tree.window(tree.entered(path[0]))
    for above in path[:-1]:
        if tree.turn(above) is tree.root.turn:
            alpha = max([alpha, *_values(tree, above, entered)])
        else:
            beta = min([beta, *_values(tree, above, entered)])
    return alpha, beta


def _windows(tree: Tree, node: int) -> list[tuple[float, float]]:
    """The window that is due, then any narrower one that was chosen on purpose."""
    low, high = tree.window(tree.entered(node))
    # A null window is a test that is searched again if it fails; a table may narrow a window too.
    return [due_window(tree, node), *[(low, high)] * (0 < high - low <= 1 or bool(tree.hits))]
