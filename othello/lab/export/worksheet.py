"""Homework on paper: blank game trees, different for each student, and their keys.

A key is read off a recording of the real engine's search, so it is what the lab would show.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate, count
from typing import Final

from othello.formats.shapes import Box, Polyline, Shape, Text, svg_document
from othello.lab.layout.colors import PAPER, Activity
from othello.lab.narration.wording import number
from othello.lab.recording.facts import facts, value_text
from othello.lab.recording.tree import Tree, record_search
from othello.model import Color, OthelloError, TreePosition
from othello.players.parser import parse_player

MOST_LEAVES: Final = 32  # more do not fit across a page
PRUNED_SHARE: Final = (0.2, 0.45)  # of the leaves, so that every copy is about as hard
_PAGE_WIDTH, _GUTTER = 700, 44
_ROW, _SIDE_BY_SIDE = 17, 68  # the height of a box for α or β, and the room that a pair needs
INK, FAINT = PAPER.text, PAPER.muted
_ANSWER, _UNVISITED = PAPER.inks[Activity.RECURSION], "#aab2bc"
_STYLE = f"""
@page {{ margin: 14mm; }}
body {{ margin: 0; font: 10.5pt/1.35 Inter, Helvetica, Arial, sans-serif; color: {INK}; }}
article {{ max-width: 180mm; margin: auto; break-after: page; }}
article:last-child {{ break-after: auto; }}
@media screen {{ article {{ padding: 12mm 0; }} }}
header {{ display: flex; justify-content: space-between; align-items: baseline; gap: 8mm; }}
h1 {{ margin: 0; font-size: 16pt; overflow-wrap: anywhere; }}
h2 {{ margin: 5mm 0 1mm; font-size: 12pt; }}
p {{ margin: 2mm 0; }}
svg {{ width: 100%; height: auto; }}
small {{ color: {FAINT}; font-size: 9pt; }}
ol {{ margin: 1mm 0; columns: 2; font-size: 9.5pt; }}
code {{ overflow-wrap: anywhere; }}
span {{ white-space: nowrap; margin-right: 5mm; }}
b {{ display: inline-block; min-width: 16mm; border-bottom: 1px solid {INK}; color: {_ANSWER}; }}
header b {{ min-width: 60mm; }}
"""


@dataclass(frozen=True, slots=True)
class Worksheet:
    """One student's copy: a tree to solve by minimax, and one by alpha-beta."""

    label: str  # which set and copy it is, so that a sheet finds its key
    minimax: Tree
    alpha_beta: Tree


def make_worksheets(copies: int, seed: int, depth: int = 3, width: int = 3) -> list[Worksheet]:
    """No two have a tree in common. The same seed gives the same sheets, however many are made."""
    if depth < 2 or width < 2 or width ** min(depth, MOST_LEAVES) > MOST_LEAVES:
        raise OthelloError(
            f"a tree of depth {depth} and width {width} does not fit a page: both must be 2 or "
            f"more, with at most {MOST_LEAVES} leaves, as in --depth 3 --width 3 or "
            "--depth 4 --width 2"
        )
    least, most = (share * width**depth for share in PRUNED_SHARE)
    warm_ups = _searches("minimax", 2, 3, seed)
    pruning = (
        tree
        for tree in _searches("alphabeta", depth, width, seed)
        if least <= width**depth - tree.totals.leaves <= most
    )
    return [
        Worksheet(f"Set {seed}, copy {copy}", next(warm_ups), next(pruning))
        for copy in range(1, copies + 1)
    ]


def _searches(engine: str, depth: int, width: int, seed: int) -> Iterator[Tree]:
    player, seen = parse_player(engine), set()
    for draw in count():
        if (root := TreePosition.random(depth, width, f"{seed} {engine} {draw}")) not in seen:
            seen.add(root)
            yield record_search(player, root)


def worksheets_html(sheets: Sequence[Worksheet], title: str, *, key: bool) -> str:
    """A page to print, with one side of paper for each sheet. A key is a sheet filled in."""
    heading = escape(f"{title}: key" if key else title)
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            f"<title>{heading}</title>\n<style>{_STYLE}</style>\n<body>",
            *(line for sheet in sheets for line in _sheet(sheet, heading, key)),
            "</body>\n</html>\n",
        ]
    )


def _sheet(sheet: Worksheet, heading: str, key: bool) -> Iterator[str]:
    name = "" if key else "<span>Name <b></b></span>"
    yield f"<article><header><h1>{heading}</h1>{name}</header><small>{sheet.label}</small>"
    yield "<h2>1. Minimax</h2>"
    yield "<p>MAX wants the highest value and MIN the lowest. Write each node’s value in it.</p>"
    yield from _exercise(sheet.minimax, 140, key)
    yield "<h2>2. Alpha-beta</h2>"
    yield (
        "<p>Search from left to right, and prune as soon as α ≥ β. Cross out each pruned branch. "
        "As you leave a node, write its α, its β and the best value found there, with ≤ or ≥ if "
        "that is only a bound.</p>"
    )
    yield from _exercise(sheet.alpha_beta, 365 if key else 425, key)
    if key:
        yield from _cutoffs(sheet.alpha_beta)
    yield "</article>"


def _exercise(tree: Tree, height: int, key: bool) -> Iterator[str]:
    assert isinstance(tree.root, TreePosition)
    root = facts(tree, 0, tree.last)
    answers = {"Value of A": value_text(tree, root), "MAX moves to": tree.name(root.best or 0)}
    if tree.uses_windows:
        answers["Leaves looked at"] = str(tree.totals.leaves)
    yield from tree_diagram(tree.root, height, tree if key else None, windows=tree.uses_windows)
    blanks = (f"<span>{ask} <b>{answer * key}</b></span>" for ask, answer in answers.items())
    yield f"<p>{' '.join(blanks)}</p>"


def _cutoffs(tree: Tree) -> Iterator[str]:
    """Why each branch is pruned, and how to watch it happen."""
    yield "<ol>"
    for step in tree.cutoffs:
        node = tree.node_at(step)
        alpha, beta = map(tree.number, facts(tree, node, step).window)
        where, pruned = tree.names(tree.line(node)[-1:]), tree.names(tree.moves(step), ", ")
        yield f"<li>At {where}, α = {alpha} ≥ β = {beta}: prune {pruned}.</li>"
    yield f'</ol><small>Step through it: <code>othello lab --tree "{tree.root}"</code></small>'


def tree_diagram(
    root: TreePosition, height: int, key: Tree | None = None, *, windows: bool = False
) -> Iterator[str]:
    """A textbook tree as SVG: blank, or filled in with what the search `key` found.

    With `windows`, each branch has boxes for α and β.
    """
    _, children, plies, values, _ = root.tree
    found = {key.move(n) or 0: facts(key, n, key.last) for n in range(key.nodes)} if key else {}
    skipped = {move for known in found.values() for move in known.skipped}
    xs, slots = _places(children)
    rows = [_rows_below(slot, plies[-1]) * windows for slot in slots]
    talls = [28 + _ROW * rows[plies.index(ply)] for ply in range(plies[-1])]
    gap = (height - 62 - sum(talls)) / plies[-1]
    tops = list(accumulate((tall + gap for tall in talls), initial=16.0))
    shapes: list[Shape] = [Box(0, 0, _PAGE_WIDTH, height, PAPER.ground)]
    for ply, top in enumerate(tops[:-1]):
        shapes.append(Text(0, top + 14, "MIN" if ply % 2 else "MAX", FAINT, 13, "start", True))
    for node, (x, ply) in enumerate(zip(xs, plies, strict=True)):
        y, name, unvisited = tops[ply], root.move_name(node), bool(key) and node not in found
        foot = y + 28 + _ROW * rows[node]
        for child in children[node]:
            color = _UNVISITED if key and child not in found else FAINT
            shapes.append(Polyline(((x, foot), (xs[child], tops[ply + 1])), color, 1.1))
            if child in skipped:
                shapes += _cross((x + 3 * xs[child]) / 4, (foot + 3 * tops[ply + 1]) / 4)
        outline = _UNVISITED if unvisited else INK
        if children[node]:
            value = value_text(key, found[node]) if key and not unvisited else ""
            shapes += _branch(x, y, slots[node], name, value, outline)
            edges = found[node].window if node in found else None
            shapes += _window(x, y + 28, rows[node], edges, outline) if windows else []
        else:
            width, color = min(30, slots[node] - 2.5), FAINT if unvisited else INK
            shapes.append(Box(x - width / 2, y, width, 26, PAPER.ground, 8, outline))
            shapes.append(Text(x, y + 14, f"{values[node]:g}", color, 12 + (slots[node] > 22)))
            shapes.append(Text(x, y + 37, name, FAINT, 10))
    return svg_document(shapes, (_PAGE_WIDTH, height), "A game tree")


def _branch(x: float, y: float, slot: float, name: str, value: str, outline: str) -> list[Shape]:
    """A box to write in. Its name is beside it if there is room, and otherwise above."""
    width = min(40, max(18, slot - 12))
    place = (x - width / 2 - 3, y + 14) if slot - width > 12 * len(name) else (x - 5, y - 7)
    return [
        Box(x - width / 2, y, width, 28, PAPER.ground, 2, outline),
        Text(*place, name, INK, 12, "end", bold=True),
        Text(x, y + 14, value, _ANSWER, min(15, round(width / 2.2)), bold=True),
    ]


def _rows_below(slot: float, depth: int) -> int:
    """Of boxes for α and β. A deep tree has them beside each node that has room, to save height."""
    if depth > 4 and slot >= 2 * _SIDE_BY_SIDE:
        return 0
    return 1 if slot >= _SIDE_BY_SIDE else 2


def _window(
    x: float, y: float, rows: int, edges: tuple[float, float] | None, outline: str
) -> list[Shape]:
    """Boxes for α and β, side by side or one above the other."""
    beside = [(x + 20, y - 2 * _ROW + 3), (x + 20, y - _ROW + 3)]
    corners = [beside, [(x - 32, y), (x, y)], [(x - 17, y), (x - 17, y + _ROW)]][rows]
    width, shapes = 32 if rows == 1 else 34, list[Shape]()
    for index, (left, top) in enumerate(corners):
        answer = number(edges[index], Color.BLACK) if edges else ""
        shapes.append(Box(left, top, width, _ROW, PAPER.ground, 0, outline))
        shapes.append(Text(left + 2, top + _ROW / 2, "αβ"[index], FAINT, 10, "start"))
        shapes.append(Text(left + width / 2 + 4, top + _ROW / 2, answer, _ANSWER, 11, bold=True))
    return shapes


def _cross(x: float, y: float) -> list[Shape]:
    color = PAPER.stroke(Activity.PRUNING)
    return [Polyline(((x - 5, y - rise), (x + 5, y + rise)), color, 2.2) for rise in (5, -5)]


def _places(children: Sequence[range]) -> tuple[list[float], list[float]]:
    """Each node's centre and its share of the page's width, which is that of its leaves."""
    leaves = [1] * len(children)
    for node in reversed(range(len(children))):
        leaves[node] = sum(leaves[child] for child in children[node]) or 1
    slots = [count * (_PAGE_WIDTH - _GUTTER) / leaves[0] for count in leaves]
    lefts = [float(_GUTTER)]
    for node, below in enumerate(children):
        lefts += [lefts[node] + sum(slots[below.start : child]) for child in below]
    return [left + slot / 2 for left, slot in zip(lefts, slots, strict=True)], slots
