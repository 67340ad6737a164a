"""The transposition table, as rows that fill and light up as the search is played."""

from functools import partial

from pygame import FRect

from othello.formats.wording import counted
from othello.lab.recording.columns import StepKind
from othello.lab.recording.table import TableHistory, TableRow
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_left, cut_top, inset
from othello.ui.window.kit.theme import BOLD, SMALL, SMALL_BOLD, mix, readable_on
from othello.ui.window.views.board import draw_board


def draw_table(
    canvas: Canvas, rect: FRect, table: TableHistory, step: int, *, boards: bool
) -> None:
    theme, (stored, hits) = canvas.theme, table.counts(step)
    heading, rect = cut_top(inset(rect, 2, 0), 20, 4)
    canvas.text(f"{stored:,} stored", heading.move(4, 0).midleft, SMALL_BOLD)
    right = heading.move(-6, 0).midright
    canvas.text(counted(hits, "hit"), right, SMALL_BOLD, theme.purple, "midright")
    most = max(1, int(rect.h // ((62 if rect.h > 400 else 44) if boards else 26)))
    if not (rows := table.rows(step, most)):
        text = "Each position is stored here with its value as soon as it has been searched."
        canvas.paragraph(text, inset(rect, 4), SMALL, theme.muted)
    for index, row in enumerate(rows):
        _draw_row(canvas, FRect(rect.x, rect.y + index * rect.h / most, rect.w, rect.h / most), row)


def _draw_row(canvas: Canvas, rect: FRect, row: TableRow) -> None:
    theme, hit = canvas.theme, row.lit is StepKind.HIT
    ink, quiet = (readable_on(theme.purple),) * 2 if hit else (theme.text, theme.muted)
    if row.lit is not None:
        canvas.fill(rect, mix(theme.panel, theme.purple, 1 if hit else 0.2), 6)
    rest, y = inset(rect, 4, 2), rect.centery
    if position := row.position:
        board, rest = cut_left(rest, rest.h)
        canvas.keep(board, position, partial(draw_board, position=position))
    end = canvas.text(row.value, (rest.right - 4, y), BOLD, ink, "midright").x - 8
    if row.hits:
        note = "DP HIT!" if hit else counted(row.hits, "hit")
        place = min(end, rest.right - 48), y
        end = canvas.text(note, place, SMALL_BOLD, ink if hit else theme.purple, "midright").x - 6
    canvas.text(canvas.tail(row.line, end - rest.x, SMALL), (rest.x, y), SMALL, quiet)
