"""JSON lines: an object for each node, in the order entered, then iterations and totals."""

import json
import math
from collections.abc import Iterator

from othello.lab.playouts import playouts_of
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import Role, facts, nodes_saved
from othello.lab.recording.tree import Tree


def as_jsonl(tree: Tree, fold: int | None = None) -> Iterator[str]:
    node, is_open = 0, tree.within(fold)
    while node < tree.nodes:
        yield json.dumps(_node(tree, node))
        node += 1 if is_open(node) else tree.size(node, tree.last)
    if tree.is_monte_carlo:
        yield from map(json.dumps, _playout_nodes(tree, fold))
    for depth in tree.iterations(tree.last):
        lines = [
            {"pv": [*map(tree.name, moves)], "score": score.value, "kind": score.kind.value}
            for moves, score in depth.lines
        ]
        work = {"nodes": depth.nodes, "nodes_per_second": depth.speed}
        yield json.dumps({"type": "iteration", "depth": depth.depth, **work, "lines": lines})
    nodes, leaves, cutoffs, hits = tree.totals
    totals = {"nodes": nodes, "leaves": leaves, "cutoffs": cutoffs, "table_hits": hits}
    recorded = len(playouts_of(tree).nodes) if tree.is_monte_carlo else tree.nodes
    yield json.dumps({"type": "totals", **totals, "recorded": recorded})


def _playout_nodes(tree: Tree, fold: int | None) -> Iterator[dict[str, object]]:
    nodes = playouts_of(tree).nodes
    parents = {child: node.number for node in nodes for child in node.children.values()}
    for node in nodes:
        if fold is None or len(node.line) <= fold:
            yield {
                "type": "node",
                "id": node.number,
                "parent": parents.get(node),
                "ply": len(node.line),
                "move": tree.names(node.line[-1:]) or None,
                "player": "min" if len(node.line) % 2 else "max",
                "visits": node.visits(tree.last),
                "wins": _finite(node.wins(tree.last)),
            }


def _node(tree: Tree, node: int) -> dict[str, object]:
    known, line = facts(tree, node, tree.last), tree.line(node)
    parent = tree.parent(node)
    fields: dict[str, object] = {
        "type": "node",
        "id": node,
        "parent": None if parent == NO_NODE else parent,
        "ply": len(line),
        "move": tree.name(line[-1]) if line else None,
        "player": "max" if known.is_max else "min",
        "role": known.role.value,
        "value": _finite(known.value),
        "bound": None if known.value is None else known.kind.value,
        "alpha": _finite(known.given[0]),
        "beta": _finite(known.given[1]),
        "best": None if known.best is None else tree.name(known.best),
        "skipped": [*map(tree.name, known.skipped)],
        "size": tree.size(node, tree.last),
    }
    if known.role is Role.HIT and known.first_visit != NO_NODE:
        fields |= {"first_visit": known.first_visit, "saved": nodes_saved(tree, known.first_visit)}
    if tree.is_excerpt:
        fields["searched"] = tree.work(node, tree.last)
    if known.note:
        fields["note"] = known.note
    return fields


def _finite(value: float | None) -> float | None:
    """JSON has no infinity."""
    if value is None or not math.isfinite(value):
        return None
    return int(value) if value.is_integer() else value
