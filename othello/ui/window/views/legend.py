"""A search's legend, which is also its counters: each colour's shape, count and name."""

from collections.abc import Callable

from pygame import FRect

from othello.formats.wording import compact
from othello.lab.layout.card_shapes import card_box, fold_sign
from othello.lab.recording.facts import Role
from othello.lab.recording.tree import Tree
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import BOLD, SMALL
from othello.ui.window.views.cards import ink_of, palette_of
from othello.ui.window.views.shapes import draw_shapes

HEIGHT = 34
SHAPE = 25  # with the space after it
LEAST_GAP = 12
_ROLES = Role.BRANCH, Role.LEAF, Role.SKIPPED, Role.HIT
_LONG = (
    ("node", "nodes"),
    ("leaf evaluated", "leaves evaluated"),
    ("cutoff", "cutoffs"),
    ("DP hit", "DP hits"),
)
_SHORT = ("node", "nodes"), ("leaf", "leaves"), ("cutoff", "cutoffs"), ("hit", "hits")
# From the fullest form to the tersest: names, how to write a count, and the room for a shape.
_FORMS = (
    (_LONG, "{:,}".format, SHAPE),
    (_SHORT, "{:,}".format, SHAPE),
    (_SHORT, "{:,}".format, 0),
    (_SHORT, compact, 0),
)


def draw_legend(canvas: Canvas, row: FRect, tree: Tree, step: int, *, folds: bool) -> None:
    """`folds` explains the sign of a folded subtree too."""
    theme, y, digit = canvas.theme, row.centery, canvas.measure("0", BOLD)
    always = 1 if tree.is_excerpt else 2  # `master` does not count its leaves
    shown = [at for at, total in enumerate(tree.totals) if total or at < always]
    counts, palette = tree.counts(step), palette_of(theme)
    for names, write, shape in _FORMS:
        # Each entry has the room that it will need at the end, so none shifts as the counts run.
        widths = [
            shape
            + _digits(tree.totals[at], write) * digit
            + 4
            + canvas.measure(names[at][1], SMALL)
            for at in shown
        ]
        if sum(widths) + 3 * LEAST_GAP <= row.w:
            break
    keys = []
    for name in ("best line", "nodes folded")[: 1 + folds]:
        width = SHAPE + canvas.measure(name, SMALL)
        if names is _LONG and sum(widths) + width + len(widths) * LEAST_GAP <= row.w:
            keys.append(name)
            widths.append(width)
    gap = min(26, (row.w - sum(widths)) / max(1, len(widths) - 1))
    left = row.centerx - (sum(widths) + gap * (len(widths) - 1)) / 2
    places = [left + sum(widths[:index]) + gap * index for index in range(len(widths))]
    for x, at in zip(places, shown, strict=False):
        role, count, forms = _ROLES[at], counts[at], names[at]
        if shape:
            draw_shapes(canvas, [card_box(role, palette, (19, 16))], (x + 9.5, y - 8))
        end = canvas.number(write(count), (x + shape, y), BOLD, ink_of(theme, role.activity)).right
        canvas.text(forms[count != 1], (end + 4, y + 1), SMALL, theme.muted)
    for x, name in zip(places[len(shown) :], keys, strict=True):
        if name == "best line":
            canvas.fill(FRect(x, y - 1, 19, 3), theme.text)
        else:
            draw_shapes(canvas, fold_sign(0, 0, palette.muted), (x + 13, y), 1.2)
        canvas.text(name, (x + SHAPE, y + 1), SMALL, theme.muted)


def _digits(count: int, write: Callable[[int], str]) -> float:
    """A comma or a point is half as wide as a digit."""
    return len(write(count)) - 0.5 * (count > 999)
