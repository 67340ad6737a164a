"""What is known of one node at one step."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from weakref import WeakKeyDictionary

from othello.engines.score import Kind
from othello.engines.table import kind_in_window
from othello.lab.layout.colors import Activity
from othello.lab.narration.wording import signed
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.tree import Tree
from othello.model import Move

REMEMBERED = 2_000  # nodes


class Role(Enum):
    BRANCH = "branch"
    LEAF = "leaf"
    HIT = "hit"
    SKIPPED = "skipped"  # a move that was pruned or ruled out, and so has no node
    WAITING = "waiting"  # a move whose turn has not come

    __hash__ = object.__hash__  # an enum's own is a Python function, and a frame hashes hundreds

    @property
    def activity(self) -> Activity:
        return _ACTIVITIES.get(self, Activity.RECURSION)


_ACTIVITIES = {
    Role.LEAF: Activity.HEURISTIC,
    Role.HIT: Activity.TABLE,
    Role.SKIPPED: Activity.PRUNING,
}


@dataclass(slots=True)
class NodeFacts:
    """What is known of a node. Values are MAX's; until it is done, one is a bound or nothing."""

    node: int
    is_max: bool
    given: tuple[float, float]  # the window that it was entered with
    window: tuple[float, float]
    role: Role = Role.BRANCH
    value: float | None = None
    kind: Kind = Kind.EXACT
    best: Move | None = None
    skipped: list[Move] = field(default_factory=list)
    first_visit: int = NO_NODE
    stored: bool = False
    final: bool = False
    note: str = ""
    done: bool = False


# By node and step. One frame is much like the last, and a finished node never changes.
_KNOWN: WeakKeyDictionary[Tree, dict[tuple[int, int], NodeFacts]] = WeakKeyDictionary()


def facts(tree: Tree, node: int, step: int) -> NodeFacts:
    """Replays the node's own steps, which are few however large its subtree is."""
    known = _KNOWN.get(tree) or _KNOWN.setdefault(tree, {})
    key = node, min(step, tree.left(node))
    if (found := known.get(key)) is None:
        if len(known) >= REMEMBERED:
            known.clear()
        found = known[key] = _replay(tree, node, step)
    return found


def value_text(tree: Tree, known: NodeFacts) -> str:
    """`3`, `≥3`, or nothing while nothing can be said."""
    return "" if known.value is None else signed(known.value, known.kind, tree.root.maximizer)


def child_by(tree: Tree, node: int, move: Move | None, step: int) -> int:
    """The latest child of `node` that `move` leads to, or `NO_NODE`."""
    children = (child for child in tree.children(node, step) if tree.move(child) == move)
    return max(children, default=NO_NODE)


def nearest_node(tree: Tree, line: Sequence[Move], step: int) -> int:
    """The node that `line` leads to or, if the search never came so far, the last on the way."""
    node = tree.root_at(step)
    for move in line:
        if node == NO_NODE or (child := child_by(tree, node, move, step)) == NO_NODE:
            break
        node = child
    return node


def best_line(tree: Tree, node: int, step: int) -> list[int]:
    """The nodes along the best moves so far, starting with `node`."""
    line = []
    while node != NO_NODE:
        line.append(node)
        best = facts(tree, node, step).best
        node = NO_NODE if best is None else child_by(tree, node, best, step)
    return line


def nodes_saved(tree: Tree, first_visit: int) -> int:
    """What a table hit spares: the nodes that the first visit searched below itself."""
    return tree.size(first_visit, tree.last) - 1


def best_hit(tree: Tree, root: int = 0) -> int | None:
    """The step of the hit that saves most, among the first few hundred from `root` on."""
    first = bisect_left(tree.hits, tree.entered(root)) if tree.nodes else 0
    hits = (hit for hit in tree.hits[first : first + 300] if tree.first_visit(hit) != NO_NODE)
    return max(hits, key=lambda hit: nodes_saved(tree, tree.first_visit(hit)), default=None)


def _replay(tree: Tree, node: int, step: int) -> NodeFacts:
    given = tree.window(tree.entered(node))
    known = NodeFacts(node, tree.is_max(node), given, given)
    for own in tree.own_steps(node, step):
        value = tree.value(own)
        match tree.kind(own):
            case StepKind.LEAF:
                known.role, known.value = Role.LEAF, value
                known.final, known.note = tree.is_final(own), tree.note(own)
            case StepKind.IMPROVE:
                known.best, known.value, known.window = tree.move_at(own), value, tree.window(own)
            case StepKind.COMBINE:
                known.best, known.value, known.done = tree.move_at(own), value, True
            case StepKind.CUTOFF | StepKind.RULE:
                known.skipped += tree.moves(own)
            case StepKind.HIT:
                known.role, known.value, known.first_visit = Role.HIT, value, tree.first_visit(own)
            case StepKind.STORE:
                known.value, known.kind = value, tree.stored_kind(own)
                known.stored = known.done = True
            case StepKind.LEAVE:
                known.value, known.done = value, True
    if known.value is not None and not known.stored:
        _qualify(tree, known, known.value, step)
    return known


def _qualify(tree: Tree, known: NodeFacts, value: float, step: int) -> None:
    """Decide whether the value is the node's own or only a bound on it."""
    at_least = Kind.LOWER if known.is_max else Kind.UPPER
    if known.role is Role.LEAF:
        return
    if known.role is Role.HIT and known.first_visit != NO_NODE:
        known.kind = facts(tree, known.first_visit, step).kind
    elif known.role is Role.BRANCH and not known.done:
        known.kind = at_least
        # A best child that fell short of the window is itself a bound, the wrong way round.
        if kind_in_window(value, *known.given) not in (Kind.EXACT, at_least):
            child = child_by(tree, known.node, known.best, step)
            if child == NO_NODE or facts(tree, child, step).kind is not Kind.EXACT:
                known.value = None
    elif _was_cut_off(tree, known.node, step):
        known.kind = at_least
    elif not _saw_only_leaves(tree, known.node):
        known.kind = kind_in_window(value, *known.given)


def _was_cut_off(tree: Tree, node: int, step: int) -> bool:
    return any(tree.kind(own) is StepKind.CUTOFF for own in tree.own_steps(node, step))


def _saw_only_leaves(tree: Tree, node: int) -> bool:
    """Leaves are never bounds, so the best of all of them is exact whatever the window was."""
    if tree.truncated and tree.size(node, tree.last) <= len(tree.state(node).legal_moves()):
        return False
    firsts = [tree.entered(child) + 1 for child in tree.children(node, tree.last)]
    return bool(firsts) and all(at <= tree.last and tree.kind(at) is StepKind.LEAF for at in firsts)
