"""Places cards so that none overlaps another, in units of one pixel at ordinary size."""

from collections.abc import Iterator
from typing import Final

from othello.lab.picture import Card

CARD_WIDTH: Final = 52
CARD_HEIGHT: Final = 44
GAP: Final = 6
FAMILY_GAP: Final = 16  # between cousins
FOOTER: Final = 22  # under a card, for its window or its count
COUNT_WIDTH: Final = 42
ROW_HEIGHT: Final = 82
_LETTER = 7.1  # a generous width for one character of a window

_Outline = list[tuple[float, float]]  # the left and right edge of each row of a subtree
_CHILDLESS = [(-CARD_WIDTH / 2, CARD_WIDTH / 2), (-COUNT_WIDTH / 2, COUNT_WIDTH / 2)]


def arrange(root: Card, room: float = 0) -> tuple[float, float]:
    """Set every card's `x`, and return the left and right edge of the whole.

    Parents are centred over their children. A row that holds one family alone may slide sideways
    to stay within `room`, so that a deep path is no wider than its widest row.
    """
    _pack(root)
    root.x = 0
    family = [root]
    half = max(room, *(_width(row) for row in rows(root) if _one_family(row))) / 2
    while len(parents := [card for card in family if card.children]) == 1:
        family = parents[0].children
        left, right = family[0].x - CARD_WIDTH / 2, family[-1].x + CARD_WIDTH / 2
        centre = parents[0].x
        if sum(bool(card.children) for card in family) <= 1:
            centre = min(max(centre, -half - left), half - right)
        for card in family:
            card.x += centre
    for parent in parents:
        _settle(parent)
    ends = (card for row in rows(root) for card in (row[0], row[-1]))
    edges = [(card.x - _reach(card), card.x + _reach(card)) for card in ends]
    return min(left for left, _ in edges), max(right for _, right in edges)


def rows(root: Card) -> Iterator[list[Card]]:
    """The cards of each depth, left to right."""
    row = [root]
    while row:
        yield row
        row = [child for card in row for child in card.children]


def window_width(card: Card) -> float:
    wide = card.window.count("∞") + card.window.count("W")
    return (len(card.window) + wide / 2) * _LETTER + 8 if card.window else 0


def _reach(card: Card) -> float:
    return max(CARD_WIDTH, window_width(card)) / 2


def _one_family(row: list[Card]) -> bool:
    return row[0].line[:-1] == row[-1].line[:-1]


def _width(family: list[Card]) -> float:
    return family[-1].x - family[0].x + CARD_WIDTH


def _pack(card: Card) -> _Outline:
    """Place each child relative to `card`, as close to its left neighbour as their subtrees allow.

    Outlines alternate between cards and the footers under them, since a window may be wider than
    its card and need only clear the other footers.
    """
    if not card.children:
        return _CHILDLESS
    below: _Outline = []
    for child in card.children:
        outline = _pack(child)
        gaps = (GAP, 0, *[FAMILY_GAP, 0] * len(outline))
        needs = zip(below, outline, gaps, strict=False)
        child.x = max((taken[1] + gap - wanted[0] for taken, wanted, gap in needs), default=0)
        for depth, (left, right) in enumerate(outline):
            if depth < len(below):
                below[depth] = below[depth][0], right + child.x
            else:
                below.append((left + child.x, right + child.x))
    middle = card.children[-1].x / 2
    for child in card.children:
        child.x -= middle
    footer = max(COUNT_WIDTH, window_width(card) + 2) / 2
    own = [(-CARD_WIDTH / 2, CARD_WIDTH / 2), (-footer, footer)]
    return own + [(left - middle, right - middle) for left, right in below]


def _settle(parent: Card) -> None:
    """Turn places relative to a parent into absolute ones."""
    for child in parent.children:
        child.x += parent.x
        _settle(child)
