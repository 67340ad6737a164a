"""A finished search as an indented outline, in coloured pieces that any medium can print."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from othello.formats.wording import compact, counted
from othello.lab.layout.colors import Activity, activity_of
from othello.lab.narration.sentences import sentence
from othello.lab.narration.wording import window_text
from othello.lab.playouts import by_visits, playouts_of
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import Role, best_line, facts, value_text
from othello.lab.recording.tree import Tree

_NARRATED = (StepKind.CUTOFF, StepKind.HIT, StepKind.RULE, StepKind.DIVIDE, StepKind.COMBINE)


class Span(NamedTuple):
    text: str
    activity: Activity | None = None
    strong: bool = False


class Row(NamedTuple):
    """One line. `branches` is the drawing at its left; `hanging` continues that if it wraps."""

    branches: str
    hanging: str
    pieces: list[Span]


Rows: TypeAlias = Iterator[Row]


def outline(tree: Tree, top: int, is_open: Callable[[int], bool]) -> Rows:
    """A row for each node under `top`, and one for each step of theirs that needs a sentence."""
    return _Outliner(tree, is_open, set(best_line(tree, top, tree.last))).rows(top, "", "")


def iteration_rows(tree: Tree) -> Rows:
    """Each finished depth with its speed and, where the engine gives them, its moves' values."""
    for depth in tree.iterations(tree.last):
        head = [Span(f"depth {depth.depth:<3}", Activity.RECURSION)]
        if depth.lines:
            moves, score = depth.lines[0]
            head.append(Span(f"{score!s:>6} ", Activity.HEURISTIC, True))
            head.append(Span(f" {tree.names(moves[:8])}"))
        rate = f", {compact(depth.speed)} a second" if depth.speed else ""
        work = f"  ({compact(depth.nodes)} nodes{rate})"
        yield Row("", " " * 9, [*head, Span(work)])
        if len(depth.lines) > 1:
            values = "  ".join(f"{tree.names(moves[:1])} {score}" for moves, score in depth.lines)
            yield Row(" " * 9, " " * 9, [Span(values, Activity.HEURISTIC)])


def playout_rows(tree: Tree, plies: int | None) -> Rows:
    """A Monte Carlo tree to `plies` deep, with the most visited moves first."""
    root, step = playouts_of(tree).root, tree.last
    best = root.best_line(step)
    for node, lasts in by_visits(root, step, plies):
        stems = ["   " if last else "│  " for last in lasts]
        branch = "".join(stems[:-1]) + ("└─ " if lasts[-1] else "├─ ") if lasts else ""
        name, role = tree.label(node.line), "min" if len(lasts) % 2 else "max"
        pieces = [
            Span(f"{name:<4} {role:<4} ", Activity.RECURSION, node in best),
            Span(f"{node.rate(step):>4} of " if lasts else "", Activity.HEURISTIC, True),
            Span(counted(node.visits(step), "playout")),
            Span("  * best" * (bool(lasts) and node in best), None, True),
        ]
        yield Row(branch, "".join(stems), pieces)


class _Outliner:
    def __init__(self, tree: Tree, is_open: Callable[[int], bool], best: set[int]) -> None:
        self.tree, self.is_open, self.best = tree, is_open, best
        self.windows = tree.uses_windows

    def rows(self, node: int, branches: str, indent: str) -> Rows:
        tree = self.tree
        if not self.is_open(node):
            yield Row(branches, indent, self._pieces(node, tree.size(node, tree.last) - 1))
            return
        yield Row(branches, indent, self._pieces(node, 0))
        items = [(tree.entered(child), child) for child in tree.children(node, tree.last)]
        own = tree.own_steps(node, tree.last)
        items += [(step, NO_NODE) for step in own if tree.kind(step) in _NARRATED]
        for index, (step, child) in enumerate(sorted(items), start=1):
            branch, below = ("└─ ", "   ") if index == len(items) else ("├─ ", "│  ")
            if child != NO_NODE:
                yield from self.rows(child, indent + branch, indent + below)
                continue
            kind = tree.kind(step)
            text = sentence(tree, step)
            if kind is StepKind.CUTOFF:
                text = f"{tree.names(tree.moves(step))} pruned: {text}"
            yield Row(indent + branch, indent + below, [Span(text, activity_of(kind))])

    def _pieces(self, node: int, folded: int) -> list[Span]:
        tree = self.tree
        known, best = facts(tree, node, tree.last), node in self.best
        name = tree.label(tree.line(node))
        role = "leaf" if known.role is Role.LEAF else "max" if known.is_max else "min"
        pieces = [
            Span(f"{name:<4} {role:<4} ", known.role.activity, best),
            Span(f"{value_text(tree, known) or '?':<5}", known.role.activity, True),
        ]
        if self.windows and known.role is not Role.LEAF:
            pieces.append(Span(f"  {window_text(known.window, tree.root.maximizer)}"))
        if known.note:
            pieces.append(Span(f"  {known.note}"))
        if folded:
            pieces.append(Span(f"  +{counted(folded, 'node')}"))
        if not self.is_open(node):
            if known.skipped:
                pieces.append(Span(f"  {len(known.skipped)} pruned", Activity.PRUNING))
            if known.role is Role.HIT:
                pieces.append(Span("  DP HIT!", Activity.TABLE, True))
        if best and tree.move(node) is not None:
            pieces.append(Span("  * best", None, True))
        return pieces
