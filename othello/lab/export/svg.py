"""SVG for slides: the window's tree on white, with every label as real text."""

from collections.abc import Iterator, Sequence

from othello.formats.picture import board_svg
from othello.formats.wording import compact
from othello.lab.export.drawn import (
    FAINT,
    INK,
    LINE,
    notes_on,
    svg_box,
    svg_path,
    svg_start,
    svg_text,
    tint,
)
from othello.lab.layout.cards import CARD_HEIGHT, CARD_WIDTH, FOOTER, Card, arrange, window_width
from othello.lab.layout.colors import Hue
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
_DASHED = ' stroke-dasharray="4 3"'
_RADII = {Role.LEAF: 16, Role.HIT: 0}


def as_svg(
    roots: list[Card],
    title: str,
    caption: str,
    *,
    position: Position | None = None,
    headings: Sequence[str] = (),
) -> Iterator[str]:
    """Several roots go one under another or, with `headings`, side by side.

    `position` is drawn at their left, if it has a board.
    """
    position = position if position and position.has_board else None
    side = MARGIN + (BOARD + MARGIN if position else 0)
    least = max(LEAST_WIDTH, max(7.5 * len(caption), 11.5 * len(title)) + MARGIN - side)
    plots = _side_by_side(roots, headings, side) if headings else _stacked(roots, side, least)
    bottoms = (plot.y + plot.rows * ROW for plot in plots)
    height = max(HEADER + (BOARD + 44 if position else 0), *bottoms) + 40
    legend, end = _legend([card for root in roots for card in root.walk()], height - 20)
    width = round(max(end, side + least, *(plot.x + plot.width for plot in plots)) + MARGIN)
    yield svg_start(width, height, title)
    yield svg_text(MARGIN, 38, title, 20, INK, anchor="start", bold=True)
    yield svg_text(MARGIN, 62, caption, 14, FAINT, anchor="start")
    if position:
        yield from _board(position)
    for plot, heading in zip(plots, headings, strict=False):
        yield svg_text(plot.x, HEADER + 13, heading, 14, INK, anchor="start", bold=True)
    for plot in plots:
        for row in range(plot.rows):
            player = "MAX" if (row % 2 == 0) == plot.root.is_max else "MIN"
            yield svg_text(
                plot.x, plot.y + row * ROW + 27, player, 13, FAINT, anchor="start", bold=True
            )
        centre = plot.x + (GUTTER + plot.width - plot.left - plot.right) / 2
        yield f'<g transform="translate({centre:g} {plot.y})">'
        yield from _tree(list(plot.root.walk()))
        yield "</g>"
    yield from legend
    yield "</svg>"


class _Plot:
    """A tree, arranged, and the part of the page that it has with the names of its rows."""

    def __init__(self, root: Card, x: float, y: int) -> None:
        self.root, self.x, self.y = root, x, y
        self.left, self.right = arrange(root)
        self.rows = max(card.row for card in root.walk()) + 1
        self.width = GUTTER + self.right - self.left


def _stacked(roots: list[Card], x: float, least_width: float) -> list[_Plot]:
    plots, y = [], HEADER
    for root in roots:
        plots.append(plot := _Plot(root, x, y))
        y += plot.rows * ROW
    width = max(least_width, *(plot.width for plot in plots))
    for plot in plots:
        plot.width = width
    return plots


def _side_by_side(roots: list[Card], headings: Sequence[str], x: float) -> list[_Plot]:
    plots = []
    for root, heading in zip(roots, headings, strict=True):
        plots.append(plot := _Plot(root, x, HEADER + HEADING))
        plot.width = max(plot.width, 7.4 * len(heading))
        x += plot.width + 2 * MARGIN
    return plots


def _board(position: Position) -> Iterator[str]:
    yield f'<g transform="translate({MARGIN} {HEADER})">{board_svg(position, width=BOARD)}</g>'
    turn = "The game is over" if position.is_over else f"{position.turn} to move, as MAX"
    yield svg_text(MARGIN, HEADER + BOARD + 20, turn, 13, INK, anchor="start", bold=True)


def _tree(cards: list[Card]) -> Iterator[str]:
    edges = [(*_way(child), card, child) for card in cards for child in card.children]
    for width, color, parent, child in sorted(edges, key=lambda edge: edge[0]):  # bolder on top
        top, bottom = parent.row * ROW + CARD_HEIGHT, child.row * ROW
        yield svg_path(f"M{parent.x:g} {top}V{bottom - 16}H{child.x:g}V{bottom}", color, width)
    by_node = {card.node: card for card in cards if card.node != NO_NODE}
    links = [(card, by_node[card.first_visit]) for card in cards if card.first_visit in by_node]
    if len(links) <= MOST_LINKS:
        for hit, first_visit in links:
            yield from _link(hit, first_visit)
    for card in cards:
        yield from _stub(card) if card.node == NO_NODE else _card(card)


def _way(child: Card) -> tuple[float, str]:
    """The width and colour of the edge down to a card."""
    if child.active:
        return 3.1, Hue.RECURSION.on_light
    if child.best:
        return 3, INK
    return (1.2, Hue.PRUNING.on_light) if child.role is Role.SKIPPED else (1.25, LINE)


def _link(hit: Card, first_visit: Card) -> Iterator[str]:
    """A dotted curve beneath the row, with its arrowhead at the first visit."""
    start, end = (card.row * ROW + CARD_HEIGHT + FOOTER for card in (hit, first_visit))
    x, color = first_visit.x, Hue.TABLE.on_light
    curve = f"M{hit.x:g} {start}C{hit.x:g} {start + 26} {x:g} {end + 26} {x:g} {end + 4}"
    yield svg_path(curve, color, 2.5, ' stroke-dasharray="0.1 6" stroke-linecap="round"')
    yield f'<path d="M{x:g} {end - 4}l5 9h-10z" fill="{color}"/>'
    if not (first_visit.children or first_visit.folded):
        yield svg_text(x, end - 7, "first visit", 11, color, bold=True)


def _stub(card: Card) -> Iterator[str]:
    """A move that has no node: pruned, or still to come."""
    x, y, color = card.x, card.row * ROW, Hue.PRUNING.on_light
    if card.role is Role.SKIPPED:
        yield svg_box(x, y, 40, 24, 6, tint(Hue.PRUNING), color, _DASHED)
    else:
        yield svg_box(x, y, 40, 24, 6, "#ffffff", LINE)
    yield svg_text(x, y + 17, card.label, 13, color if card.role is Role.SKIPPED else FAINT)


def _card(card: Card) -> Iterator[str]:
    x, y, hue = card.x, card.row * ROW, card.role.hue
    weight = f' stroke-width="{2.5 if card.best or card.active else 1.25}"'
    radius = _RADII.get(card.role, 7)
    yield svg_box(x, y, CARD_WIDTH, CARD_HEIGHT, radius, tint(hue), hue.on_light, weight)
    marker = ("▲ " if card.is_max else "▼ ") * (card.role is Role.BRANCH)
    yield svg_text(x, y + 16, marker + card.label, 12 if len(card.label) < 4 else 11, hue.on_light)
    yield svg_text(x, y + 36, card.value, min(17, 76 // max(1, len(card.value))), INK, bold=True)
    under, orange = y + CARD_HEIGHT, Hue.PRUNING.on_light
    if card.window:
        yield svg_box(
            x, under + 6, window_width(card), 18, 9, "#ffffff", orange if card.pruned else LINE
        )
        yield svg_text(x, under + 19.5, card.window, 12, orange if card.pruned else INK)
    elif card.role is Role.HIT:
        yield svg_text(x, under + 15, "DP HIT!", 12, hue.on_light, bold=True)
    elif card.visits:
        yield svg_box(x, under + 3, 40, 16, 8, "#ffffff", LINE)
        yield svg_text(x, under + 15, compact(card.visits), 12, INK)
    elif card.folded:
        yield svg_text(
            x, under + 15, f"({compact(card.folded)})", 12, orange if card.pruned else FAINT
        )


def _legend(cards: list[Card], y: float) -> tuple[list[str], float]:
    """A key to those marks that are in the picture, and where it ends."""
    x, key = float(MARGIN), []
    for role in (Role.BRANCH, Role.LEAF, Role.SKIPPED, Role.HIT):
        if any(card.role is role for card in cards):
            hue, dashes = role.hue, _DASHED * (role is Role.SKIPPED)
            radius = _RADII.get(role, 7) // 2
            key.append(svg_box(x + 10, y - 12, 20, 15, radius, tint(hue), hue.on_light, dashes))
            key.append(svg_text(x + 26, y, hue.label, 13, FAINT, anchor="start"))
            x += 50 + 7 * len(hue.label)
    key.append(svg_path(f"M{x:g} {y - 5}h20", INK, 3))
    x += 26
    for note in ("best line", *notes_on(cards)):
        key.append(svg_text(x, y, note, 13, FAINT, anchor="start"))
        x += 24 + 6.6 * len(note)
    return key, x
