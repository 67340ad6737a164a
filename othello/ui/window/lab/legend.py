"""The legend, which is also the counters: each colour with its shape, its count and its name."""

from pygame import FRect

from othello.lab import Tree
from othello.lab.facts import Role
from othello.lab.wording import compact
from othello.ui.window.canvas import Canvas
from othello.ui.window.lab.cards import draw_shape, ink_of
from othello.ui.window.theme import BOLD, SMALL

HEIGHT = 34
_ENTRIES = (
    (Role.BRANCH, "nodes", "nodes"),
    (Role.LEAF, "leaves rated", "leaves"),
    (Role.SKIPPED, "cutoffs", "cutoffs"),
    (Role.HIT, "DP hits", "hits"),
)


def draw_legend(canvas: Canvas, row: FRect, tree: Tree, step: int) -> None:
    theme, y = canvas.theme, row.centery
    write = "{:,}".format if row.w > 700 else compact
    # Each count has the room that it will need at the end, so nothing shifts as it runs.
    room = [len(write(total)) * canvas.measure("0", BOLD) for total in tree.totals]
    names = [long if row.w > 700 else short for _, long, short in _ENTRIES]
    shapes = row.w > 400
    widths = [
        26 * shapes + count + 5 + canvas.measure(name, SMALL)
        for count, name in zip(room, names, strict=True)
    ]
    best = 26 + canvas.measure("best line", SMALL)
    if shows_best := sum(widths) + best + 4 * 14 <= row.w:
        widths.append(best)
    gap = min(28, (row.w - sum(widths)) / (len(widths) - 1))
    x = row.centerx - (sum(widths) + gap * (len(widths) - 1)) / 2
    for index, count in enumerate(tree.counts(step)):
        role = _ENTRIES[index][0]
        if shapes:
            draw_shape(canvas, FRect(x, y - 8, 20, 16), role, 0.16, 1.4)
        end = x + 26 * shapes + room[index]
        canvas.number(write(count), (end, y), BOLD, ink_of(theme, role.hue), "midright")
        canvas.text(names[index], (end + 5, y + 1), SMALL, theme.muted)
        x += widths[index] + gap
    if shows_best:
        canvas.fill(FRect(x, y - 1.5, 20, 3), theme.text)
        canvas.text("best line", (x + 26, y + 1), SMALL, theme.muted)
