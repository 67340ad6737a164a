"""An engine too fast to report its nodes is shown by what each of its iterations found."""

from pygame import FRect

from othello.app.heat import heat_color, heat_of_scores
from othello.lab import Tree
from othello.lab.record import Depth
from othello.lab.sentences import speed
from othello.lab.wording import compact
from othello.ui.window.canvas import Canvas
from othello.ui.window.layout import cut_bottom, cut_top, inset
from othello.ui.window.theme import (
    BODY,
    BOLD,
    CAPTION,
    GAP,
    PAD,
    SMALL,
    SMALL_BOLD,
    mix,
    readable_on,
)

ROW = 27
CHIP_WIDTH, CHIP_HEIGHT = 54, 42


def draw_iterations(canvas: Canvas, rect: FRect, tree: Tree, step: int) -> None:
    theme, depths = canvas.theme, [each for each in tree.iterations(step) if each.lines]
    rect = inset(rect, PAD, 0)
    if not depths:
        return
    across = max(1, int((rect.w + 4) // (CHIP_WIDTH + 4)))
    chips, rect = cut_bottom(
        rect, 22 + (CHIP_HEIGHT + 4) * min(2, -(-len(depths[-1].lines) // across))
    )
    _draw_values(canvas, chips, tree, depths[-1], across)
    head, rect = cut_top(rect, ROW, 0)
    _draw_row(canvas, head, ("DEPTH", "VALUE", "BEST LINE", "NODES", "A SECOND"), heading=True)
    for index, depth in enumerate(depths[-max(1, int(rect.h // ROW)) :]):
        row = FRect(rect.x, rect.y + index * ROW, rect.w, ROW)
        if depth is depths[-1]:
            canvas.fill(inset(row, -GAP, 0), mix(theme.panel, theme.blue, 0.14), 6)
        moves, score = depth.lines[0]
        value = str(score).replace("-", "−") + " exact" * score.is_exact
        cells = (
            str(depth.depth),
            value,
            tree.names(moves),
            compact(depth.nodes),
            compact(speed(depth)),
        )
        _draw_row(canvas, row, cells)


def _draw_row(canvas: Canvas, row: FRect, cells: tuple[str, ...], *, heading: bool = False) -> None:
    theme = canvas.theme
    looks = [
        (BOLD, theme.blue),
        (BOLD, theme.green),
        (BODY, theme.text),
        *[(SMALL, theme.muted)] * 2,
    ]
    figures = 150 if row.w > 400 else 0
    spots = [
        (row.x + 38, "midright", 44),
        (row.x + 54, "midleft", 80),
        (row.x + 136, "midleft", row.w - 140 - figures),
        (row.right - 84, "midright", 66),
        (row.right, "midright", 76),
    ]
    for text, look, (x, anchor, width) in zip(
        cells[: 5 if figures else 3], looks, spots, strict=False
    ):
        style, color = (CAPTION, theme.muted) if heading else look
        canvas.text(text, (x, row.centery), style, color, anchor, width)


def _draw_values(canvas: Canvas, rect: FRect, tree: Tree, depth: Depth, across: int) -> None:
    lines = [line for line in depth.lines if line.moves][: 2 * across]
    heats = heat_of_scores({line.moves[0]: line.score for line in lines})
    caption = f"MOVE VALUES AT DEPTH {depth.depth}"
    canvas.text(caption, (rect.x, rect.y + 8), CAPTION, canvas.theme.muted)
    for index, (move, (label, share)) in enumerate(heats.items()):
        row, column = divmod(index, across)
        x, y = rect.x + column * (CHIP_WIDTH + 4), rect.y + 20 + row * (CHIP_HEIGHT + 4)
        chip, color = FRect(x, y, CHIP_WIDTH, CHIP_HEIGHT), heat_color(share)
        canvas.fill(chip, color, 6)
        canvas.text(
            tree.name(move), (chip.centerx, y + 12), SMALL_BOLD, readable_on(color), "center"
        )
        canvas.text(label, (chip.centerx, y + 29), BOLD, readable_on(color), "center")
