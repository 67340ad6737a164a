"""SVG for slides: the window's tree on white, with every label as real text."""

from collections.abc import Iterable, Iterator, Sequence

from othello.formats.picture import board_group
from othello.formats.shapes import Box, Group, Point, Polyline, Shape, Text, svg_document
from othello.lab.export.finished_tree import notes_on
from othello.lab.layout.card_shapes import card_box, tree_shapes
from othello.lab.layout.cards import CARD_HEIGHT, Card, arrange
from othello.lab.layout.colors import PAPER
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import Role
from othello.model import Position

MARGIN = 28
BOARD = 200
GUTTER = 56  # for the names of the rows
HEADER = 88
HEADING = 34  # above each tree, when they have names
ROW = 100
LEAST_WIDTH = 620
MOST_LINKS = 6  # from hits to their first visits; more would be a tangle


def as_svg(
    roots: list[Card],
    title: str,
    caption: str,
    *,
    position: Position | None = None,
    headings: Sequence[str] = (),
) -> Iterator[str]:
    """Several roots go one under another or, with `headings`, side by side.

    `position` is drawn at their left.
    """
    shapes = list(_board(position)) if position else []
    x = MARGIN + (BOARD + MARGIN if position else 0.0)
    y, bottom = HEADER + HEADING * bool(headings), HEADER + (BOARD + 44 if position else 0)
    right = max(x + LEAST_WIDTH, MARGIN + 7.5 * len(caption), MARGIN + 11.5 * len(title))
    extents = [arrange(root) for root in roots]
    shared_width = max(right - x, *(GUTTER + high - low for low, high in extents))
    for index, (root, (low, high)) in enumerate(zip(roots, extents, strict=True)):
        rows, width = max(card.row for card in root.walk()) + 1, shared_width
        if headings:
            width = max(GUTTER + high - low, 7.4 * len(headings[index]))
            shapes.append(Text(x, HEADER + 8, headings[index], PAPER.text, 14, "start", bold=True))
        shapes += _row_names(root, x, y, rows)
        shapes.append(Group(x + (GUTTER + width - low - high) / 2, y, _tree(root)))
        right, bottom = max(right, x + width), max(bottom, y + rows * ROW)
        x, y = (x + width + 2 * MARGIN, y) if headings else (x, y + rows * ROW)
    legend, end = _legend([card for root in roots for card in root.walk()], bottom + 16)
    return slide([*shapes, *legend], (round(max(end, right) + MARGIN), bottom + 40), title, caption)


def slide(shapes: Iterable[Shape], size: Point, title: str, caption: str) -> Iterator[str]:
    """A picture on white, under its title and its caption."""
    head = (
        Box(0, 0, *size, PAPER.ground),
        Text(MARGIN, 31, title, PAPER.text, 20, "start", bold=True),
        Text(MARGIN, 57, caption, PAPER.muted, 14, "start"),
    )
    return svg_document([*head, *shapes], size, title)


def _board(position: Position) -> Iterator[Shape]:
    yield board_group(position, MARGIN, HEADER, BOARD)
    turn = "The game is over" if position.is_over else f"{position.turn} to move, as MAX"
    yield Text(MARGIN, HEADER + BOARD + 16, turn, PAPER.text, anchor="start", bold=True)


def _row_names(root: Card, x: float, y: float, rows: int) -> Iterator[Shape]:
    for row in range(rows):
        name = "MAX" if root.is_max == (row % 2 == 0) else "MIN"
        middle = y + row * ROW + CARD_HEIGHT / 2
        yield Text(x, middle, name, PAPER.muted, anchor="start", bold=True)


def _tree(root: Card) -> list[Shape]:
    cards = list(root.walk())
    by_node = {card.node: card for card in cards if card.node != NO_NODE}
    links = [(card, by_node[card.first_visit]) for card in cards if card.first_visit in by_node]
    return list(tree_shapes(cards, links if len(links) <= MOST_LINKS else [], ROW, PAPER))


def _legend(cards: list[Card], y: float) -> tuple[list[Shape], float]:
    """A key to those marks that are in the picture, and where it ends."""
    x, key = float(MARGIN), list[Shape]()
    for role in (Role.BRANCH, Role.LEAF, Role.SKIPPED, Role.HIT):
        if any(card.role is role for card in cards):
            key.append(card_box(role, PAPER, (20, 16))._replace(x=x, y=y - 8))
            key.append(Text(x + 26, y, role.activity.value, PAPER.muted, anchor="start"))
            x += 50 + 7 * len(role.activity.value)
    key.append(Polyline(((x, y), (x + 20, y)), PAPER.text, 3))
    x += 26
    for note in ("best line", *notes_on(cards)):
        key.append(Text(x, y, note, PAPER.muted, anchor="start"))
        x += 24 + 6.6 * len(note)
    return key, x
