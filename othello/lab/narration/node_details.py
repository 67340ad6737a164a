"""What the heatmap, the evaluation bar and the inspector read off a tree at one step."""

from collections.abc import Callable
from typing import NamedTuple

from othello.engines import Term
from othello.engines.score import WIN, Kind, Score, Unit
from othello.formats.wording import compact, counted
from othello.lab.narration.wording import number, spoken, window_text
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import Role, facts, nodes_saved, value_text
from othello.lab.recording.tree import Tree
from othello.model import PASS, Color, Move, Position


class HeatSquare(NamedTuple):
    """One square of a heatmap. `share` runs from 0 (worst or least) to 1; a bound has none."""

    label: str
    share: float | None


def move_values(tree: Tree, node: int, step: int) -> dict[Move, HeatSquare]:
    """Labelled as in the tree, and coloured by how much the side to move likes each."""
    sign = 1 if tree.is_max(node) else -1
    labels, values = {}, {}
    for child in tree.children(node, step):
        known, move = facts(tree, child, step), tree.move(child)
        if known.done and known.value is not None and move is not None and move != PASS:
            labels[move] = value_text(tree, known)
            if known.kind is Kind.EXACT:  # a bound may hide the worst move of all
                values[move] = sign * known.value
    # By rank, as one corner or one win would otherwise make all the rest look alike.
    ranks = sorted(set(values.values()))
    shares = {move: (ranks.index(each) + 0.3) / (len(ranks) - 0.7) for move, each in values.items()}
    return {move: HeatSquare(label, shares.get(move)) for move, label in labels.items()}


def move_efforts(tree: Tree, node: int, step: int) -> dict[Move, HeatSquare]:
    """How many nodes each move has cost."""
    sizes = {tree.move(child): tree.work(child, step) for child in tree.children(node, step)}
    return {
        move: HeatSquare(compact(size), size / max(sizes.values()))
        for move, size in sizes.items()
        if move is not None and move != PASS
    }


def black_score(tree: Tree, step: int) -> Score | None:
    """The best that the search has found so far, as Black sees it."""
    score = None
    if (depths := tree.iterations(step)) and depths[-1].lines:
        score = depths[-1].lines[0].score
    elif tree.leaves and not tree.first_note:  # a scan scores moves, not positions
        for root in tree.roots(step):
            known = facts(tree, root, step)
            if known.value is not None and known.done:
                score = Score.from_search(known.value, Unit.POINTS, exact=tree.is_solved(root))
            elif known.value is not None and score is None and abs(known.value) < WIN:
                score = Score(known.value, Unit.POINTS, Kind.LOWER)  # other moves are to come
    return score if score is None or tree.root.maximizer is Color.BLACK else -score


def heuristic_terms(tree: Tree, node: int, explain: Callable[[Position], list[Term]]) -> list[Term]:
    """How a leaf's value adds up, with MAX as `own`. Nothing, unless it really is their sum."""
    known = facts(tree, node, tree.last)
    if known.role is not Role.LEAF or known.final or known.note or known.value is None:
        return []
    terms = explain(board) if (board := tree.board_at(tree.line(node))) else []
    if not known.is_max:
        terms = [term._replace(own=term.opponent, opponent=term.own) for term in terms]
    return terms if abs(sum(term.value for term in terms) - known.value) < 1e-6 else []


def sum_text(terms: list[Term], maximizer: Color) -> str:
    """`corners 25 × (1 − 0)  +  moves (5 − 7)  =  23`."""
    shown = [term for term in terms if term.value or len(terms) <= 2] or terms[:1]
    parts = (
        f"{term.label} {f'{number(term.weight, maximizer)} × ' * (term.weight != 1)}"
        f"({number(term.own, maximizer)} − {number(term.opponent, maximizer)})"
        for term in shown
    )
    return f"{'  +  '.join(parts)}  =  {number(sum(term.value for term in terms), maximizer)}"


def details(tree: Tree, node: int, step: int) -> dict[str, str]:
    """A node's facts, each under its heading."""
    known, maximizer = facts(tree, node, step), tree.root.maximizer
    side, player = tree.side(node), "MAX" if known.is_max else "MIN"
    rows = {"To move": side if side == player else f"{side}, {player}"}
    if known.value is not None:
        rows["Value"] = spoken(known.value, known.kind, maximizer)
        if known.final and tree.board:
            rows["Value"] += ": the game is over"
        elif abs(known.value) <= WIN:
            rows["Value"] += f" for {tree.root.side_name(maximizer)}"
    if known.note:
        rows["Because"] = known.note
    if tree.uses_windows and known.role is not Role.LEAF:
        rows["Window"] = window_text(known.given, maximizer)
        if known.window != known.given:
            rows["Window"] += f"  →  {window_text(known.window, maximizer)}"
    if known.first_visit != NO_NODE:
        saved = nodes_saved(tree, known.first_visit)
        rows["First visit"] = tree.names(tree.line(known.first_visit))
        rows["Saved"] = counted(saved, "node") if saved else "one evaluation"
    if known.best is not None:
        rows["Best move"] = tree.name(known.best)
    if known.skipped:
        rows["Skipped"] = tree.names(known.skipped)
    if known.role is Role.BRANCH:
        rows["Below it"] = counted(tree.work(node, step) - 1, "node")
    return rows
