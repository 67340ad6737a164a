"""Graphviz DOT: one edge for each child."""

import json
from collections.abc import Iterator

from othello.formats.wording import counted
from othello.lab.export.finished_tree import notes_on
from othello.lab.layout.cards import Card
from othello.lab.layout.colors import PAPER, Activity
from othello.lab.recording.facts import Role


def as_dot(roots: list[Card], title: str) -> Iterator[str]:
    """Skipped moves are not nodes of the search, so they are named on the node that skips them."""
    cards = [card for root in roots for card in root.walk() if card.node >= 0]
    title = "\n".join([title, *notes_on(cards)])
    yield "digraph search {"
    yield f'  graph [label={_quoted(title)}, labelloc=t, fontname="Helvetica", ordering=out];'
    yield '  node [shape=box, style="rounded,filled", fontname="Helvetica"];'
    yield f'  edge [arrowhead=none, color="{PAPER.muted}"];'
    for card in cards:
        activity = card.role.activity
        shape = {Role.LEAF: ", shape=ellipse", Role.HIT: ", peripheries=2"}.get(card.role, "")
        colors = f'color="{PAPER.inks[activity]}", fillcolor="{PAPER.tint(activity, 0.1)}"'
        yield f"  n{card.node} [label=<{'<br/>'.join(_label(card))}>, {colors}{shape}];"
        for child in card.children:
            if child.node >= 0:
                style = f' [penwidth=3, color="{PAPER.text}"]' if child.best else ""
                yield f"  n{card.node} -> n{child.node}{style};"
    yield "}"


def _label(card: Card) -> Iterator[str]:
    yield f"{card.label} {'max' if card.is_max else 'min'}"
    if card.value:
        yield f"<b>{card.value}</b>"
    if card.window:
        yield card.window
    if card.role is Role.HIT:
        yield "DP HIT!"
    if card.visits:
        yield counted(card.visits, "playout")
    if card.folded:
        yield f"+{counted(card.folded, 'node')}"
    if skipped := [child.label for child in card.children if child.role is Role.SKIPPED]:
        yield f'<font color="{PAPER.inks[Activity.PRUNING]}">skips {" ".join(skipped)}</font>'


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
