"""What the drawn exports share: which cards they show, their limit, colours and shapes."""

import re
from html import escape
from typing import Final

from othello.lab.layout.cards import Card, picture
from othello.lab.layout.colors import Hue
from othello.lab.playouts import by_visits, playout_picture, playouts_of
from othello.lab.recording.columns import StepKind
from othello.lab.recording.tree import Tree
from othello.model import OthelloError

READABLE_NODES: Final = 2_000
INK: Final = "#1b1f24"
FAINT: Final = "#5c6570"
LINE: Final = "#aab2bc"
LEFT_WITH: Final = "α, β: the window when the node was left"
WIN_RATES: Final = "%: playouts won by the side that made the move"


class TooLargeError(OthelloError):
    """A tree that no page could show."""


def whole_picture(tree: Tree, fold: int | None = None) -> list[Card]:
    """The finished tree of every depth searched. Below `fold` plies, subtrees become counts."""
    if tree.is_monte_carlo:
        return [_playout_picture(tree, fold)]
    roots, is_open = tree.roots(tree.last), tree.within(fold)
    if not roots:
        raise OthelloError("this player reports no nodes to draw: use --format text or jsonl")
    shown, waiting = 0, roots.copy()
    while waiting:
        if is_open(node := waiting.pop()):
            waiting += tree.children(node, tree.last)
        if (shown := shown + 1) > READABLE_NODES:
            raise _too_large(tree, fold)
    # A depth that was cut off is drawn as it stood just before.
    step = tree.last - (tree.kind(tree.last) is StepKind.STOP)
    pictures = [picture(tree, step, is_open, root) for root in roots]
    if step == tree.last:  # a search that has ended has no node at work
        pictures[-1].active = False
    return pictures


def _playout_picture(tree: Tree, fold: int | None) -> Card:
    """Unless told how deep to go, the best line with the moves beside it: the rest is thin."""
    root = playouts_of(tree).root
    if fold is None:
        return playout_picture(tree, tree.last, root.best_line(tree.last).__contains__)
    if sum(1 for _ in by_visits(root, tree.last, fold)) > READABLE_NODES:
        raise _too_large(tree, fold)
    return playout_picture(tree, tree.last, lambda node: len(node.line) < fold)


def _too_large(tree: Tree, fold: int | None) -> TooLargeError:
    return TooLargeError(
        f"this tree has {tree.totals.nodes:,} nodes, and a drawing of more than "
        f"{READABLE_NODES:,} cannot be read: search less deeply, show only its top with "
        f"--fold {2 if fold is None else max(1, fold - 1)}, or use --format text or html"
    )


def notes_on(cards: list[Card]) -> list[str]:
    """What the small print on these cards means."""
    notes = []
    if any(card.window for card in cards):
        notes.append("α, β: the window so far" if any(card.active for card in cards) else LEFT_WITH)
    if any(card.folded for card in cards):
        notes.append("a count under a node: the nodes folded into it")
    if any(card.visits for card in cards):
        notes += [WIN_RATES, "beneath: playouts through it"]
    return notes


def tint(hue: Hue) -> str:
    """The hue washed out on white, as a card's ground."""
    channels = (int(hue.on_light[at : at + 2], 16) for at in (1, 3, 5))
    return "#" + "".join(f"{round(255 - (255 - channel) * 0.1):02x}" for channel in channels)


def svg_start(width: float, height: float, title: str) -> str:
    """The opening of a picture on white."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="Inter, Helvetica, Arial, sans-serif">\n'
        f"<title>{_escaped(title)}</title>\n"
        f'<rect width="{width:g}" height="{height:g}" fill="#ffffff"/>'
    )


def svg_path(steps: str, color: str, width: float, more: str = "") -> str:
    return (
        f'<path d="{steps}" fill="none" stroke="{color}" stroke-width="{width}" '
        f'stroke-linejoin="round"{more}/>'
    )


def svg_box(
    x: float,
    y: float,
    width: float,
    height: float,
    radius: int,
    fill: str,
    line: str,
    more: str = "",
) -> str:
    return (
        f'<rect x="{x - width / 2:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
        f'rx="{radius}" fill="{fill}" stroke="{line}"{more}/>'
    )


def svg_text(
    x: float, y: float, text: str, size: int, color: str, anchor: str = "middle", bold: bool = False
) -> str:
    weight = ' font-weight="600"' * bold
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{color}" text-anchor="{anchor}"'
        f"{weight}>{_escaped(text)}</text>"
    )


def _escaped(text: str) -> str:
    """XML has no way to write a control character, which a user's engine may well say."""
    return escape(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))
