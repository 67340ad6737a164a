"""One web page that steps through a search, with nothing to install or to fetch.

All the thinking is done here. The page, `page.html`, only replays a list of changes to its cards.
"""

import json
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Any, Final

from othello.formats.wording import compact, counted, whose_move
from othello.lab.export.drawn import WIN_RATES
from othello.lab.layout.colors import Hue, hue_of
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import truncation, work_done
from othello.lab.narration.wording import window_text
from othello.lab.playouts import is_verdict, moves_played, playouts_of
from othello.lab.recording.columns import NO_NODE, Listing, StepKind
from othello.lab.recording.facts import Role, facts, value_text
from othello.lab.recording.tree import Tree
from othello.model import Color, Move, Position

PAGE_NODES: Final = 6_000  # a larger search is folded, which keeps a page to about 3 MB
PAGE_PLAYOUTS: Final = 2_000
_TOLD_WHEN_FOLDED = (StepKind.ENTER, StepKind.LEAF, StepKind.HIT, StepKind.LEAVE, StepKind.STOP)


def as_html(tree: Tree, title: str, fold: int | None = None) -> Iterator[str]:
    """The page's lines, in ASCII. Below `fold` plies, a subtree is passed in one step."""
    page = _Page(tree)
    notes = page.add_playouts(fold) if tree.is_monte_carlo else page.add_nodes(fold)
    data = {
        "title": title,
        "work": work_done(tree, tree.last),
        "notes": [note for note in (*notes, truncation(tree)) if note],
        "colors": {hue.name.lower(): hue.on_light for hue in Hue},
        "nodes": page.nodes,
        "steps": page.steps,
        "boards": [_board(position) for position in page.boards],
        "listings": list(page.listings),
    }
    # With no "<" left in it, nothing that a user wrote can end the script element.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    template = files(__package__).joinpath("page.html").read_text(encoding="ascii")
    yield from template.replace("{{search}}", embedded).splitlines()


class _Page:
    """The tables of a page.

    A node is `[parent, label, is_max]`. A step is `[node, sentence, hue, board, last move, listing,
    line, changes]`. A change is `[node, role, value, footer, best child, the footer is a window]`.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.nodes: list[list[Any]] = []
        self.steps: list[list[Any]] = []
        self.boards: dict[Position, int] = {}
        self.listings: dict[Listing, int] = {}
        self._position = lru_cache(maxsize=256)(tree.after)

    def add_nodes(self, fold: int | None) -> list[str]:
        """Add a depth-first search. Returns what the reader should be told about it."""
        tree, plies = self.tree, _plies_that_fit(self.tree, fold)
        numbers: dict[int, int] = {}
        cards: dict[tuple[int, Move | None], int] = {}  # by parent and move, stubs included
        lines: dict[int, tuple[Move, ...]] = {}
        steps = {tree.last, *(depth.step for depth in tree.iterations(tree.last))}
        waiting: list[tuple[int, list[int], list[Move]]] = [(NO_NODE, tree.roots(tree.last), [])]
        for parent, children, skipped in waiting:
            above = numbers.get(parent, NO_NODE)
            for node in children:
                line = lines[node] = tuple(tree.line(node))
                numbers[node] = cards[parent, tree.move(node)] = self._node(above, line)
                own, is_open = tree.own_steps(node, tree.last), len(line) < plies
                steps.update(at for at in own if is_open or tree.kind(at) in _TOLD_WHEN_FOLDED)
                if is_open:
                    below = list(tree.children(node, tree.last))
                    waiting.append((node, below, facts(tree, node, tree.last).skipped))
            for move in skipped:
                cards[parent, move] = self._node(above, (*lines[parent], move))
        folded, windows = False, tree.uses_windows
        for step in sorted(steps):
            node, changes = tree.current(step), []
            if node in numbers:
                known = facts(tree, node, step)
                footer, is_window = "DP HIT!" if known.role is Role.HIT else "", False
                if len(lines[node]) >= plies and (hidden := tree.size(node, step) - 1):
                    footer, folded = f"({compact(hidden)})", True
                elif is_window := windows and known.role is Role.BRANCH:
                    footer = window_text(known.window, tree.root.turn)
                best = NO_NODE if known.best is None else cards.get((node, known.best), NO_NODE)
                changes = [
                    [
                        numbers[node],
                        known.role.value,
                        value_text(tree, known),
                        footer,
                        best,
                        is_window,
                    ]
                ]
                stubs = (cards[node, move] for move in known.skipped if (node, move) in cards)
                changes += [[stub, Role.SKIPPED.value, "", "", NO_NODE] for stub in stubs]
            self._step(step, numbers.get(node, NO_NODE), lines.get(node, ()), changes)
        shown = f"Rows below {counted(plies, 'move')} are folded: (n) counts their nodes."
        return ["α, β: the window so far." * windows, shown * folded]

    def add_playouts(self, fold: int | None) -> list[str]:
        """Add a Monte Carlo search. Returns what the reader should be told about it."""
        tree, playouts = self.tree, playouts_of(self.tree)
        numbers = {playouts.root: self._node(NO_NODE, ())}
        for node in playouts.nodes:
            if node in numbers and (fold is None or len(node.line) < fold):
                for _, child in sorted(node.children.items()):
                    numbers[child] = self._node(numbers[node], child.line)
        counted_at = playouts.root.counted_at
        is_cut = len(counted_at) > PAGE_PLAYOUTS
        for step in [*range(counted_at[PAGE_PLAYOUTS - 1] + 1 if is_cut else tree.last), tree.last]:
            path = [node for node in playouts.path(step) if node in numbers]
            changed = path if tree.kind(step) is StepKind.BACK_UP else path[-1:]
            changes = []
            for node in numbers if step == tree.last else changed:
                best = [numbers.get(each, NO_NODE) for each in node.best_line(step)[1:2]]
                rate, visits = node.rate(step) * bool(node.line), compact(node.visits(step))
                changes.append([numbers[node], "branch", rate, visits, *(best or [NO_NODE])])
            at_work = path[0] if is_verdict(tree, step) else path[-1]
            self._step(step, numbers[at_work], moves_played(tree, step), changes)
        cut = f"After {PAGE_PLAYOUTS:,} playouts the page skips to the end."
        return [f"{WIN_RATES}.", "Beneath a node: the playouts through it.", cut * is_cut]

    def _node(self, parent: int, line: tuple[Move, ...]) -> int:
        self.nodes.append([parent, self.tree.names(line[-1:]) or "root", len(line) % 2 == 0])
        return len(self.nodes) - 1

    def _step(self, step: int, node: int, line: tuple[Move, ...], changes: list[list[Any]]) -> None:
        tree, board, listing, row = self.tree, -1, -1, 0
        if tree.root.has_board:
            board = self.boards.setdefault(self._position(line), len(self.boards))
        if site := tree.site(step):
            listing, row = self.listings.setdefault(site.listing, len(self.listings)), site.line
        hue = hue_of(tree.kind(step)) if step >= 0 else Hue.RECURSION
        told = sentence(tree, step), hue.name.lower()
        self.steps.append([node, *told, board, line[-1] if line else -1, listing, row, changes])


def _plies_that_fit(tree: Tree, fold: int | None) -> int:
    row = tree.roots(tree.last)
    plies, shown = 0, len(row)
    while row and (fold is None or plies < fold):
        row = [child for node in row for child in tree.children(node, tree.last)]
        if (shown := shown + len(row)) > PAGE_NODES:
            break
        plies += 1
    return plies


def _board(position: Position) -> list[str]:
    """Its squares, and what is written under it."""
    counts = "–".join(str(position.count(color)) for color in Color)
    return [str(position).split()[0], f"{whose_move(position)}, {counts}"]
