"""SVG for slides: the window's tree on white, with every label as real text."""

from collections.abc import Iterator
from html import escape

from othello.lab.colors import Hue
from othello.lab.export.drawn import FAINT, INK, tint
from othello.lab.facts import Role
from othello.lab.layout import CARD_HEIGHT, CARD_WIDTH, arrange, window_width
from othello.lab.picture import Card
from othello.lab.wording import compact

MARGIN = 28
GUTTER = 52
HEADER = 84
ROW = 100
LEAST_WIDTH = 720
LINE = "#aab2bc"


def as_svg(roots: list[Card], title: str, caption: str) -> Iterator[str]:
    """Several roots, one for each depth of a search that deepens, are drawn one under another."""
    spans = [arrange(root) for root in roots]
    depths = [max(card.row for card in root.walk()) + 1 for root in roots]
    inner = max(LEAST_WIDTH, 7.5 * len(caption), *(right - left for left, right in spans))
    width, height = round(inner + GUTTER + 2 * MARGIN), HEADER + sum(depths) * ROW + MARGIN
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Inter, Helvetica, Arial, sans-serif">'
    )
    yield f"<title>{escape(title)}</title>"
    yield f'<rect width="{width}" height="{height}" fill="#ffffff"/>'
    yield _text(MARGIN, 38, title, 20, INK, anchor="start", bold=True)
    yield _text(MARGIN, 60, caption, 14, FAINT, anchor="start")
    top = HEADER
    for root, (left, right), depth in zip(roots, spans, depths, strict=True):
        for row in range(depth):
            player = "MAX" if (row % 2 == 0) == root.is_max else "MIN"
            yield _text(MARGIN, top + row * ROW + 27, player, 13, FAINT, anchor="start", bold=True)
        yield f'<g transform="translate({MARGIN + GUTTER + (inner - left - right) / 2:g} {top})">'
        links = [(card, child) for card in root.walk() for child in card.children]
        for parent, child in sorted(links, key=lambda link: link[1].best):
            yield _edge(parent, child)
        for card in root.walk():
            yield from _card(card)
        yield "</g>"
        top += depth * ROW
    yield from _legend(height - 20)
    yield "</svg>"


def _edge(parent: Card, child: Card) -> str:
    top, bottom = parent.row * ROW + CARD_HEIGHT, child.row * ROW
    path = f"M{parent.x:g} {top}V{bottom - 16}H{child.x:g}V{bottom}"
    color, width = (INK, 3) if child.best else (LINE, 1.25)
    return (
        f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" '
        'stroke-linejoin="round"/>'
    )


def _card(card: Card) -> Iterator[str]:
    x, y, hue = card.x, card.row * ROW, card.role.hue
    if card.node < 0:
        color = hue.on_light if card.role is Role.SKIPPED else FAINT
        yield _box(x, y, 40, 24, 6, "#ffffff", color, ' stroke-dasharray="4 3"')
        yield _text(x, y + 17, card.label, 13, color)
        return
    radius = {Role.LEAF: 16, Role.HIT: 0}.get(card.role, 7)
    outline, weight = (INK, 2.5) if card.best else (hue.on_light, 1.25)
    yield _box(
        x, y, CARD_WIDTH, CARD_HEIGHT, radius, tint(hue), outline, f' stroke-width="{weight}"'
    )
    marker = ("▲ " if card.is_max else "▼ ") * (card.role is Role.BRANCH and len(card.label) < 4)
    yield _text(x, y + 16, marker + card.label, 12, hue.on_light)
    yield _text(x, y + 36, card.value, min(17, 76 // max(1, len(card.value))), INK, bold=True)
    under = y + CARD_HEIGHT
    if card.window:
        yield _box(x, under + 6, window_width(card), 18, 9, "#ffffff", LINE)
        yield _text(x, under + 19.5, card.window, 12, INK)
    elif card.role is Role.HIT:
        yield _text(x, under + 15, "DP HIT!", 12, hue.on_light, bold=True)
    elif card.folded:
        yield _text(x, under + 15, f"({compact(card.folded)})", 12, FAINT)


def _legend(y: float) -> Iterator[str]:
    x = MARGIN
    for hue in Hue:
        yield _box(x + 7, y - 12, 14, 14, 4, tint(hue), hue.on_light)
        yield _text(x + 20, y, hue.label, 13, FAINT, anchor="start")
        x += 44 + 7 * len(hue.label)
    yield f'<path d="M{x} {y - 5}h16" stroke="{INK}" stroke-width="3"/>'
    yield _text(x + 22, y, "best line", 13, FAINT, anchor="start")
    yield _text(x + 100, y, "(n) nodes folded", 13, FAINT, anchor="start")


def _box(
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


def _text(
    x: float, y: float, text: str, size: int, color: str, anchor: str = "middle", bold: bool = False
) -> str:
    weight = ' font-weight="600"' * bold
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{color}" text-anchor="{anchor}"'
        f"{weight}>{escape(text)}</text>"
    )
