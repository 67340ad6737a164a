"""The computer's thinking on the board: values on squares, and lines as numbered ghost discs."""

from collections.abc import Sequence
from functools import reduce
from typing import Final

from pygame import FRect

from othello.app.commentary import Thought
from othello.engines.heuristics import Share
from othello.formats.wording import with_minus
from othello.lab.layout import line_tree
from othello.lab.thinking.branches import NO_BETTER, Branch, Moves, Standing
from othello.model import PASS, Color, Move, Position
from othello.model.geometry import squares_of
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, inset
from othello.ui.window.kit.theme import BODY, BOLD, DARK, Ink, faded, ink, mix, readable_on
from othello.ui.window.views.board import DISC, Grid
from othello.ui.window.views.board_colors import BLACK_DISC, board_style
from othello.ui.window.views.discs import disc_color

BEST: Final = ink(line_tree.BEST)
# The sizes of a square from which its tile has three lines, its move's name, and two lines at all.
SPACIOUS, ROOMY, CRAMPED = 72, 54, 32
LONGEST_FORECAST: Final = 6  # numbered discs
_MARKED: Final = {Standing.BEST: BEST, Standing.SEARCHING: DARK.blue}


def draw_thought(canvas: Canvas, grid: Grid, thought: Thought) -> None:
    """Over the position that was searched."""
    position, line = thought.position, thought.line[:LONGEST_FORECAST]
    candidates = {branch.move: branch for branch in thought.candidates if branch.move != PASS}
    if thought.is_playout:
        line = thought.focus
        for ply, move in enumerate(thought.line):
            if move != PASS and move not in line:
                center, face = grid.square(move).center, _ghost_color(position.turn, ply)
                canvas.circle(center, grid.cell * 0.22, faded(face, 0.5))
    most = max(branch.work for branch in thought.candidates)
    tiles = {move for move, branch in candidates.items() if not _is_untried(branch)}
    for move, branch in candidates.items():
        if move not in line or (move in tiles and move != line[0]):
            _draw_candidate(canvas, grid, position, branch, most)
    for ply, move in enumerate(line):
        face = _ghost_color(position.turn, ply)
        if ply == 0 and move in candidates:
            label = "1" if len(line) > 1 or grid.cell <= ROOMY else position.move_name(move)
            _draw_first(canvas, grid, face, candidates[move], label)
        elif move != PASS:
            _draw_ghost(canvas, grid, move, face, ply + 1, in_corner=move in tiles)


def draw_expected(canvas: Canvas, grid: Grid, position: Position, made: Moves, line: Moves) -> None:
    """The moves `made` since the search, then ghost discs, and a dot on each disc they turn."""
    end = reduce(Position.play, line, position)
    for side in Color:
        for square in squares_of(end.discs(side) & position.discs(side.other)):
            if square not in made:
                dot = faded(disc_color(side), 0.85)
                canvas.circle(grid.square(square).center, grid.cell * 0.14, dot)
    for number, move in enumerate(made, start=1):
        if move != PASS and (owner := position.at(move)):
            center, style = grid.square(move).center, BOLD.sized(max(12, grid.cell * 0.34))
            canvas.text(str(number), center, style, readable_on(disc_color(owner)), "center")
    for ply, move in enumerate(line):
        if move != PASS:
            _draw_ghost(canvas, grid, move, _ghost_color(position.turn, ply), len(made) + ply + 1)


def draw_shares(canvas: Canvas, grid: Grid, shares: Sequence[Share], side: Color) -> None:
    """Each part of the board is framed, and its share is in the colour of the side that gains."""
    colors = board_style(canvas.theme)
    for share in shares:
        if squares := [grid.square(square) for square in squares_of(share.squares)]:
            part = inset(squares[0].union(squares[-1]), 2)
            gainer = disc_color(side if share.value > 0 else side.other)
            ground = gainer if share.value else colors.grid
            canvas.outline(part, colors.coordinates, 8, 2)
            text = with_minus(f"{share.value:+.1f}") if share.value else "0.0"
            style = BOLD.sized(min(22, max(13, min(part.size) / 5)))
            rim = canvas.pill(text, part.center, style, ground).inflate(4, 4)
            canvas.outline(rim, colors.coordinates, rim.h / 2, 2)


def draw_rim(canvas: Canvas, grid: Grid, text: str) -> None:
    """A quiet line on the board's lower rim, if it fits."""
    middle, style = (grid.rect.centerx, grid.rect.bottom - grid.margin / 2), BODY.sized(12)
    if canvas.measure(text, style) < grid.rect.w:
        canvas.text(text, middle, style, board_style(canvas.theme).coordinates, "center")


def _is_untried(branch: Branch) -> bool:
    return branch.value is None and branch.standing is Standing.WAITING


def _draw_candidate(
    canvas: Canvas, grid: Grid, position: Position, branch: Branch, most: int
) -> None:
    square, cell, colors = grid.square(branch.move), grid.cell, board_style(canvas.theme)
    tile, radius = inset(square, cell * 0.07 if cell > ROOMY else 1), cell * 0.14
    if _is_untried(branch):
        canvas.circle(square.center, cell * 0.115, faded(disc_color(position.turn), 0.5))
        return
    is_out = branch.standing in (Standing.REFUTED, Standing.SKIPPED) and not branch.is_missed
    ground = _MARKED.get(branch.standing) or mix(colors.frame, BLACK_DISC, 0.25)
    color = DARK.muted if branch.standing is Standing.WAITING else readable_on(ground)
    canvas.fill(tile, ground, radius)
    if branch.is_missed:
        canvas.outline(tile, BEST, radius, 2.5)
    elif is_out:
        inner = tile.inflate(-radius, -radius)  # struck out faintly, so that it can still be read
        canvas.line(inner.bottomleft, inner.topright, mix(ground, DARK.orange, 0.5), 2)
        canvas.outline(tile, DARK.orange, radius, 1.2)
    text = NO_BETTER if branch.is_no_better and is_out else branch.text
    if text == NO_BETTER and canvas.measure(text, BODY.sized(12)) > tile.w:
        text = ""
    (x, y), size = tile.center, min(cell * 0.26, tile.w * 1.5 / max(3, len(text)))
    least = 12 if text == NO_BETTER else min(12, tile.w * 1.7 / max(1, len(text)))
    style = (BODY if is_out else BOLD).sized(max(size, least))
    reply = "" if branch.reply is None or not is_out else position.move_name(branch.reply)
    note = "noise-free" if branch.is_missed else reply and f"reply {reply}"
    tint = BEST if branch.is_missed else DARK.orange
    if cell > ROOMY:
        name, small = position.move_name(branch.move), BODY.sized(13 if cell > SPACIOUS else 12)
        if note and cell > SPACIOUS:
            canvas.text(name, (x, y - cell * 0.29), small, color, "center")
            canvas.text(note, (x, y + cell * 0.2), small, tint, "center")
            y -= cell * 0.05
        else:
            above = x, y - cell * 0.24
            canvas.text(note or name, above, small, tint if note else color, "center")
            y += cell * 0.07
    elif is_out and cell > CRAMPED and (text or reply):
        if reply:
            canvas.text(f"by {reply}", (x, y - cell * 0.22), BODY.sized(12), DARK.orange, "center")
        if not (reply and text):
            _draw_cross(canvas, (x, y + cell * (0.2 if reply else -0.22)), 4)
        y += cell * 0.2
    elif is_out:
        _draw_cross(canvas, (x, y), cell * 0.25)
        return
    canvas.text(text, (x, y), style, color, "center")
    if cell > ROOMY and most > 1 and branch.work:
        bar = FRect(tile.x + 9, tile.bottom - 7, max(3, (tile.w - 18) * branch.work / most), 3)
        canvas.fill(bar, BLACK_DISC if branch.standing in _MARKED else DARK.blue)


def _draw_cross(canvas: Canvas, center: Point, reach: float) -> None:
    canvas.icon("close", center, DARK.orange, 3.6 * reach)


def _ghost_color(turn: Color, ply: int) -> Ink:
    return disc_color(turn.other if ply % 2 else turn)


def _draw_first(canvas: Canvas, grid: Grid, face: Ink, branch: Branch, label: str) -> None:
    """The line's first disc, with the value and the standing of that move."""
    cell, (x, y), color = grid.cell, grid.square(branch.move).center, readable_on(face)
    is_refuted = branch.standing is Standing.REFUTED
    rim = DARK.orange if is_refuted else _MARKED.get(branch.standing, DARK.blue)
    canvas.circle((x, y), cell * 0.47, faded(face, 0.85))
    canvas.circle((x, y), cell * 0.48, rim, max(2.5, cell * 0.075))
    style = BOLD.sized(max(12, cell * 0.34))
    if branch.text and cell > CRAMPED:
        size = max(12, min(cell * 0.26, cell * 1.1 / len(branch.text)))
        canvas.text(branch.text, (x, y + cell * 0.12), BOLD.sized(size), color, "center")
        y, style = y - cell * 0.19, BOLD.sized(max(12, cell * 0.2))
    canvas.text(label, (x, y), style, color, "center")


def _draw_ghost(
    canvas: Canvas, grid: Grid, move: Move, face: Ink, number: int, *, in_corner: bool = False
) -> None:
    """Over a candidate's tile it keeps to a corner, since the value there is not its own."""
    square, cell = grid.square(move), grid.cell
    center, radius, opacity = square.center, cell * DISC * 0.86, 0.62
    if in_corner:
        radius, opacity = max(8, cell * 0.17), 1
        center = square.right - radius * 0.8, square.top + radius * 0.8
    canvas.circle(center, radius, faded(face, opacity))
    canvas.circle(center, radius, face, 1.5)
    canvas.text(str(number), center, BOLD.sized(max(12, radius)), readable_on(face), "center")
