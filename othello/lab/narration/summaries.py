"""What is said of a search as a whole: its name, its work, and how it compares with another."""

from typing import Final

from othello.engines import Style
from othello.engines.limits import DEFAULT_DEPTH
from othello.engines.space import Space
from othello.formats.wording import counted
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import facts
from othello.lab.recording.tree import Tree
from othello.players.player import Player
from othello.players.spec import Spec, style_of

ORDERS: Final = {
    "natural": "Natural order",
    "best": "Best first",
    "worst": "Worst first",
    "random": "Random order",
}


def title_of(player: Player, *, with_depth: bool = True) -> str:
    """`Alpha-beta, depth 4, best first`."""
    spec = Spec.parse(player.spec)
    fixed = style_of(spec) is Style.FIXED_DEPTH
    parts = [player.name]
    if with_depth and (depth := spec.options.get("depth", DEFAULT_DEPTH if fixed else None)):
        parts.append(f"depth {int(depth)}")
    if (order := spec.options.get("order", "natural").lower()) != "natural":
        parts.append(ORDERS[order].lower())
    return ", ".join(parts)


def work_done(tree: Tree, step: int) -> str:
    """`317 nodes, 224 leaves, 41 cutoffs`, leaving out what the engine has none of."""
    nodes, *others = tree.counts(step)
    if tree.is_monte_carlo:
        return f"{counted(others[0], 'playout')}, {counted(nodes, 'node')}"
    rest = zip(others, ("leaf", "cutoff", "DP hit"), strict=True)
    return ", ".join([counted(nodes, "node"), *(counted(n, noun) for n, noun in rest if n)])


def space_used(space: Space) -> str:
    return f"{counted(space.made, 'board')} made, at most {space.held:,} held"


def truncation(tree: Tree) -> str:
    """What to say of a search that outgrew the recording; nothing for any other."""
    if not tree.truncated:
        return ""
    if tree.is_monte_carlo:
        drawn = tree.counts(tree.last - 1).leaves + 1
        return f"The first {drawn:,} playouts are drawn; the rest are only counted."
    rest = tree.totals.nodes - tree.nodes
    return f"{tree.nodes:,} nodes are drawn; the other {rest:,} are only counted."


def progress(tree: Tree) -> str:
    """`120,318 nodes in 4 s, about 19% through`, for a search that is still running."""
    text = f"{counted(tree.totals.nodes, 'node')} in {tree.seconds:.0f} s"
    if tree.nodes < 2:  # it reports no moves to estimate from
        return text
    deepens = tree.left(0) <= tree.last
    return f"{text}, about {min(tree.share, 0.99):.0%} through{' this depth' * deepens}"


def comparison(left: Tree, right: Tree) -> str:
    """Two finished searches of one position, side by side; nothing if either has no answer."""
    first, second = _answer(left), _answer(right)
    if first is None or second is None:
        return ""
    (move, value), (other_move, other_value) = first, second
    if value != other_value:
        answers = f"One has {move}, worth {value}; the other {other_move}, worth {other_value}"
    elif move != other_move:
        answers = f"They choose {move} and {other_move}, both worth {value}"
    else:
        answers = f"Both choose {move}, worth {value}"
    return f"{answers}. {_work_compared(left, right)}."


def _answer(tree: Tree) -> tuple[str, str] | None:
    """Its move and its value. `master`'s is in discs, and cannot be compared with the others'."""
    root = tree.root_at(tree.last)
    known = None if root == NO_NODE else facts(tree, root, tree.last)
    if known is None or known.value is None or not known.done or tree.is_excerpt:
        return None
    move = "no move" if known.best is None else tree.name(known.best)
    return move, tree.number(known.value)


def _work_compared(first: Tree, second: Tree) -> str:
    left, right = first.totals, second.totals
    if left.nodes == right.nodes:
        # A hit on a leaf spares no node, only its evaluation, and most shallow hits are on leaves.
        both = f"Both take {counted(left.nodes, 'node')}"
        leaves = f"the left evaluates {counted(left.leaves, 'leaf')} and the right {right.leaves:,}"
        return both if left.leaves == right.leaves else f"{both}, but {leaves}"
    ratio = max(left.nodes, right.nodes) / min(left.nodes, right.nodes)
    if ratio < 2:
        difference = f"{abs(right.nodes / left.nodes - 1):.{int(ratio < 1.01)}%}"
    else:
        difference = f"{ratio:,.{int(ratio < 9.95)}f} times"
    return (
        f"The left takes {counted(left.nodes, 'node')} and the right {right.nodes:,}: "
        f"{difference} {'fewer' if right.nodes < left.nodes else 'more'}"
    )
