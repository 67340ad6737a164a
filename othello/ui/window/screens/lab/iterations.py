"""An engine too fast to report its nodes is shown by what each of its iterations found."""

from pygame import FRect

from othello.app.heat import heat_color, heat_of_scores
from othello.formats.wording import compact, with_minus
from othello.lab.recording.columns import FinishedDepth
from othello.lab.recording.tree import Tree
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_right, cut_top, inset
from othello.ui.window.kit.theme import BODY, BOLD, CAPTION, GAP, PAD, SMALL, mix

ROW, LEAST_ROW = 28, 18


def draw_iterations(canvas: Canvas, rect: FRect, tree: Tree, step: int) -> None:
    theme, depths = canvas.theme, [each for each in tree.iterations(step) if each.lines]
    if not depths:
        return
    rect = inset(rect, PAD, 0)
    if rect.w > 400:
        gap = 2 * PAD if rect.w > 600 else PAD + 4
        values, rect = cut_right(rect, max(116, rect.w * 0.27), gap)
        _draw_values(canvas, values, tree, depths[-1])
    head, rect = cut_top(rect, ROW, 0)
    _draw_row(canvas, head, ("DEPTH", "VALUE", "BEST LINE", "NODES", "A SECOND"), heading=True)
    for index, depth in enumerate(depths[-max(1, int(rect.h // ROW)) :]):
        row = FRect(rect.x, rect.y + index * ROW, rect.w, ROW)
        if depth is depths[-1]:
            canvas.fill(inset(row, -GAP, 0), mix(theme.panel, theme.blue, 0.14), 6)
        moves, score = depth.lines[0]
        value = with_minus(score)
        rate = compact(depth.speed) if depth.speed else "–"
        reach = "exact" if score.is_exact else str(depth.depth)
        _draw_row(canvas, row, (reach, value, tree.names(moves), compact(depth.nodes), rate))


def _draw_row(canvas: Canvas, row: FRect, cells: tuple[str, ...], *, heading: bool = False) -> None:
    theme, with_nodes = canvas.theme, row.w > 460
    columns = [
        (row.x + 40, "midright", 46, BOLD, theme.blue),
        (row.x + 96, "midright", 52, BOLD, theme.green),
        (row.x + 114, "midleft", row.w - 114 - (136 if with_nodes else 64), BODY, theme.text),
        (row.right - 78, "midright", 54 * with_nodes, SMALL, theme.muted),
        (row.right, "midright", 64, SMALL, theme.muted),
    ]
    for text, (x, anchor, width, style, color) in zip(cells, columns, strict=True):
        if width:
            style, color = (CAPTION, theme.muted) if heading else (style, color)
            canvas.text(text, (x, row.centery), style, color, anchor, width)


def _draw_values(canvas: Canvas, rect: FRect, tree: Tree, depth: FinishedDepth) -> None:
    """Best first, each with a bar in the heatmap's colour that shortens as it falls behind."""
    head, rect = cut_top(rect, ROW, 0)
    canvas.text("MOVE VALUES", head.midleft, CAPTION, canvas.theme.muted)
    lines = [line for line in depth.lines if line.moves][: int(rect.h // LEAST_ROW)]
    heats = heat_of_scores({line.moves[0]: line.score for line in lines})
    height = min(ROW, rect.h / max(1, len(heats)))
    for index, (move, (label, share)) in enumerate(heats.items()):
        y = rect.y + (index + 0.5) * height
        canvas.text(tree.name(move), (rect.x, y), BODY)
        bar = FRect(rect.x + 30, y - 6, (rect.w - 82) * (0.08 + 0.92 * share), 12)
        canvas.fill(bar, heat_color(share), 3)
        canvas.text(label, (rect.right, y), BOLD, anchor="midright")
