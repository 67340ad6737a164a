"""The built-in searches as a textbook would print them, and the line that each step belongs to."""

from typing import Final

from othello.lab.playouts import is_verdict
from othello.lab.recording.columns import NO_NODE, Listing, SourceLine, StepKind
from othello.lab.recording.facts import Role, facts
from othello.lab.recording.tree import Tree

# After each bar are the steps that light the line. `max` and `min` are a better move for that side.
_LEAF = """
    if node is a leaf:
        return its value | leaf"""
_FIRST_BEST = """
    best ← −∞ if MAX, +∞ if MIN
    for each move:"""
_LOOK_UP = """
    if the table has the answer:
        return it | hit"""
_STORE = """
    table[node, depth] ← best | store"""
_RETURN = """
    return best | leave"""
_BETTER = """
        if MAX: best ← max(best, v) | max
        if MIN: best ← min(best, v) | min"""
_PRUNE = """
        if MAX: α ← max(α, best) | max
        if MIN: β ← min(β, best) | min
        if α ≥ β: skip the rest | cutoff"""


def _minimax(name: str) -> str:
    return f"{_FIRST_BEST}\n        v ← {name}(child, depth−1) | back{_BETTER}"


def _alpha_beta(name: str) -> str:
    call = f"v ← {name}(child, α, β) | back\n        best ← better of best and v | max min"
    return f"{_FIRST_BEST}\n        {call}{_PRUNE}"


_ALPHA_BETA = f"ALPHABETA(node, α, β) | enter{_LEAF}{_alpha_beta('ALPHABETA')}{_RETURN}"
PSEUDOCODE: Final = {
    "greedy": """GREEDY(position)
    best ← −∞
    for each move: | enter
        n ← the discs that it flips | leaf back
        if n > best: best ← n | max
    return the move that gave best | leave""",
    "minimax": f"MINIMAX(node, depth) | enter{_LEAF}{_minimax('MINIMAX')}{_RETURN}",
    "memo": f"MEMO(node, depth) | enter{_LOOK_UP}{_LEAF}{_minimax('MEMO')}{_STORE}{_RETURN}",
    "alphabeta": _ALPHA_BETA,
    "dp": f"DP(node, α, β) | enter{_LOOK_UP}{_LEAF}{_alpha_beta('DP')}{_STORE}{_RETURN}",
    "deepening": f"""for depth ← 1, 2, 3, …
    ALPHABETA(root, −∞, +∞) | iteration
    stop when time is up | stop

{_ALPHA_BETA}""",
    "backtracking": f"""BACKTRACK(depth) | enter
    if the board is a leaf:
        return its value | leaf{_FIRST_BEST}
        make the move | make
        v ← BACKTRACK(depth−1) | back
        unmake the move | unmake{_BETTER}{_RETURN}""",
    "dnc": f"""SOLVE(node, depth) | enter{_LEAF}
    divide: a part for each move | divide
    conquer: for each part:
        SOLVE(part, depth−1) | back
    combine the answers: | combine
        best ← max if MAX, else min | combine{_RETURN}

work: T(d) = b × T(d−1) + 1""",
    "mcts": """MCTS(root)
    repeat for each playout:
        select: go down by UCB1 | select
        expand: add one new child | expand
        simulate: play at random | simulate
        back up: count the result | back_up
    return the most visited move | verdict""",
}


def pseudocode(engine: str, tree: Tree, step: int) -> list[SourceLine]:
    """The lines of `engine`'s pseudocode that are lit at `step`; at least the first."""
    lines = [line.partition(" | ") for line in PSEUDOCODE[engine].split("\n")]
    listing = Listing(engine, 1, tuple(text for text, _, _ in lines))
    tag = _tag(tree, step)
    lit = [number for number, (_, _, tags) in enumerate(lines, 1) if tag in tags.split()]
    return [SourceLine(listing, number) for number in lit or [1]]


def _tag(tree: Tree, step: int) -> str:
    if step < 0 or (step == 0 and tree.first_note):  # a scan enters its root only once
        return ""
    if tree.is_monte_carlo and is_verdict(tree, step):
        return "verdict"
    kind, node = tree.kind(step), tree.node_at(step)
    if kind is StepKind.IMPROVE:
        return "max" if facts(tree, node, step).is_max else "min"
    leaves_node = kind is StepKind.LEAVE and node != NO_NODE
    if leaves_node and facts(tree, node, step).role is not Role.BRANCH:
        return "leave" if tree.parent(node) == NO_NODE else "back"  # its value reaches the caller
    return kind.name.lower()
