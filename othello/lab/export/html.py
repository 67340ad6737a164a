"""One web page that steps through a search, with nothing to install or to fetch.

Its cards are laid out here. The page, `page.html`, only replays a list of changes to them.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files
from typing import Any, Final

from othello.formats.shapes import Shape, svg_element
from othello.formats.wording import counted, whose_move
from othello.lab.export.finished_tree import WIN_RATES
from othello.lab.layout.card_shapes import card_face, card_footer, edge
from othello.lab.layout.cards import Card, arrange, in_a_row, unvisited
from othello.lab.layout.colors import PAPER, Activity, activity_of
from othello.lab.narration.pseudocode import PSEUDOCODE, pseudocode
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import truncation, work_done
from othello.lab.narration.wording import window_text
from othello.lab.playouts import is_verdict, moves_played, playout_card, playouts_of
from othello.lab.recording.columns import NO_NODE, Listing, SourceLine, StepKind
from othello.lab.recording.facts import Role, facts, value_text
from othello.lab.recording.tree import Tree
from othello.model import Color, Move, Position

PAGE_NODES: Final = 6_000  # a larger search is folded, which keeps a page to about 5 MB
PAGE_PLAYOUTS: Final = 2_000
SMALL_TREE: Final = 30  # leaves; such a tree stays wholly open, so that nothing in it moves
ROW: Final = 88
_PALETTE: Final = replace(PAPER, signs=("▲", "▼"))
_SHOWN_WHEN_FOLDED = (
    StepKind.ENTER,
    StepKind.LEAF,
    StepKind.HIT,
    StepKind.STORE,
    StepKind.LEAVE,
    StepKind.STOP,
)


def as_html(tree: Tree, title: str, fold: int | None = None, engine: str = "") -> Iterator[str]:
    """The page's lines, in ASCII. Below `fold` plies, a subtree is passed in one step.

    If `engine` names an algorithm that has pseudocode, the page has that beside its source.
    """
    page = _Page(tree, engine)
    notes = page.add_playouts(fold) if tree.is_monte_carlo else page.add_nodes(fold)
    is_whole = sum(not card.children for card in page.cards) <= SMALL_TREE
    nodes = page.placed_nodes(whole=is_whole)
    data = {
        "title": title,
        "work": work_done(tree, tree.last),
        "notes": [note for note in (*notes, truncation(tree)) if note],
        "colors": {activity.name: PAPER.inks[activity] for activity in Activity},
        "shapes": [svg_element(shape) for shape in page.shapes],
        "whole": is_whole,
        "nodes": nodes,
        "steps": page.steps,
        "boards": [_board(position) for position in page.boards],
        "listings": list(page.listings),
        "table": page.table,
        "typed": tree.board is None,
    }
    # With no "<" left in it, nothing that a user wrote can end the script element.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    template = files(__package__).joinpath("page.html").read_text(encoding="ascii")
    yield from template.replace("{{search}}", embedded).splitlines()


class _Page:
    """The tables of a page. `page.html` names their columns, and a shape is known by its index."""

    def __init__(self, tree: Tree, engine: str) -> None:
        self.tree, self.engine = tree, engine
        self.table: list[list[Any]] = []  # the step that stores each row, its line and its value
        self._rows: dict[int, int] = {}  # by node
        self.cards: list[Card] = []  # each as it is before its turn comes
        self.parents: list[int] = []
        self.shapes: dict[Shape, int] = {}
        self.steps: list[list[Any]] = []
        self.boards: dict[Position, int] = {}
        self.listings: dict[Listing, int] = {}
        self._board_at = lru_cache(maxsize=256)(tree.board_at)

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
                steps.update(at for at in own if is_open or tree.kind(at) in _SHOWN_WHEN_FOLDED)
                if is_open:
                    below = list(tree.children(node, tree.last))
                    waiting.append((node, below, facts(tree, node, tree.last).skipped))
            for move in skipped:
                stub = unvisited(tree, (*lines[parent], move), Role.WAITING)
                cards[parent, move] = self._with_all_below(above, stub)
        folded, windows = False, tree.uses_windows
        for step in sorted(steps):
            node, changes = tree.current(step), []
            if node in numbers:
                known = facts(tree, node, step)
                card = replace(self.cards[numbers[node]], role=known.role, window="")
                card.value, card.pruned = value_text(tree, known), bool(known.skipped)
                if len(lines[node]) >= plies:
                    card.folded = tree.size(node, step) - 1
                    folded |= card.folded > 0
                elif windows and known.role is Role.BRANCH:
                    card.window = window_text(known.window, tree.root.maximizer, between=" ")
                best = NO_NODE if known.best is None else cards.get((node, known.best), NO_NODE)
                changes = [self._change(card, best)]
                stubs = (cards[node, move] for move in known.skipped if (node, move) in cards)
                pruned = (each for stub in stubs for each in self.cards[stub].walk())
                changes += [self._change(replace(each, role=Role.SKIPPED)) for each in pruned]
            self._step(step, numbers.get(node, NO_NODE), lines.get(node, ()), changes)
        shown = f"Rows below {counted(plies, 'move')} are folded, and their nodes counted."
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
                card = replace(playout_card(tree, node, step), node=numbers[node])
                changes.append(self._change(card, *best))
            at_work = path[0] if is_verdict(tree, step) else path[-1]
            self._step(step, numbers[at_work], moves_played(tree, step), changes)
        cut = f"After {PAGE_PLAYOUTS:,} playouts the page skips to the end."
        return [f"{WIN_RATES}.", "Beneath a node: the playouts through it.", cut * is_cut]

    def placed_nodes(self, *, whole: bool) -> list[list[Any]]:
        """Unless the `whole` tree is in view, each row shows one family, and that is centred."""
        for card, parent in zip(self.cards, self.parents, strict=True):
            if not whole:
                in_a_row(card.children)
            elif parent == NO_NODE:
                arrange(card)
        nodes = []
        for card, parent in zip(self.cards, self.parents, strict=True):
            looks = [replace(card, role=Role.BRANCH), replace(card, role=Role.SKIPPED)]
            looks += [replace(card, best=True), replace(card, active=True)]
            above = replace(self.cards[parent], best=True)
            lines = (edge(above, look, ROW, _PALETTE) for look in looks if parent != NO_NODE)
            face = self._numbers(card_face(card, _PALETTE))
            nodes.append([parent, card.x, card.row * ROW, face, self._numbers(lines)])
        return nodes

    def _node(self, parent: int, line: tuple[Move, ...]) -> int:
        number = len(self.cards)
        card = replace(unvisited(self.tree, line, Role.WAITING), node=number, children=[])
        self.cards.append(card)
        self.parents.append(parent)
        if parent != NO_NODE:
            self.cards[parent].children.append(card)
        return number

    def _with_all_below(self, parent: int, card: Card) -> int:
        number = self._node(parent, card.line)
        for child in card.children:
            self._with_all_below(number, child)
        return number

    def _change(self, card: Card, best: int = NO_NODE) -> list[Any]:
        kept = self.cards[card.node]
        kept.window = max(kept.window, card.window, key=len)  # so that `arrange` leaves it room
        at_work = card_face(card, _PALETTE, current=True)
        parts = card_face(card, _PALETTE), at_work, card_footer(card, _PALETTE)
        return [card.node, card.role.value, best, bool(card.window), *map(self._numbers, parts)]

    def _numbers(self, shapes: Iterable[Shape]) -> list[int]:
        return [self.shapes.setdefault(shape, len(self.shapes)) for shape in shapes]

    def _step(self, step: int, node: int, line: tuple[Move, ...], changes: list[list[Any]]) -> None:
        tree, position = self.tree, self._board_at(line)
        board = self.boards.setdefault(position, len(self.boards)) if position else -1
        source = [site] if (site := tree.site(step)) else []
        outline = pseudocode(self.engine, tree, step) if self.engine in PSEUDOCODE else []
        activity = activity_of(tree.kind(step)) if step >= 0 else Activity.RECURSION
        told, code = (sentence(tree, step), activity.name), map(self._code, (outline, source))
        move, row = line[-1] if line else -1, self._table_row(step)
        self.steps.append([node, *told, board, move, *code, row, changes])

    def _code(self, lit: list[SourceLine]) -> list[int]:
        """A listing, and then its lines that are lit."""
        listing = [self.listings.setdefault(each.listing, len(self.listings)) for each in lit[:1]]
        return listing + [each.line for each in lit]

    def _table_row(self, step: int) -> int:
        """The row that the step stores or reuses; -1 for none, or for a node that is hidden."""
        tree, kind = self.tree, self.tree.kind(step) if step >= 0 else None
        if kind is StepKind.HIT:
            return self._rows.get(tree.first_visit(step), -1)
        if kind is not StepKind.STORE:
            return -1
        node = tree.node_at(step)
        value = value_text(tree, facts(tree, node, step))
        self.table.append([len(self.steps), tree.names(tree.line(node)) or "root", value])
        return self._rows.setdefault(node, len(self.table) - 1)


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
