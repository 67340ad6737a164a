"""The review of many games: two sides' totals above, and a row for each game."""

from functools import partial

from pygame import FRect

from othello.app.messages import sentence
from othello.app.series import Series
from othello.coach.engine import quick_setting
from othello.coach.review.summary import ERRORS, MoveTotals, Phase, move_label, turning_point
from othello.coach.review.tournament import ReviewedGame, ReviewedPlayer
from othello.formats.wording import counted
from othello.model import Color
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import columns, cut_right, inset, rows
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.theme import BODY, BOLD, CAPTION, PAD, SMALL
from othello.ui.window.kit.widgets import Button, Widget
from othello.ui.window.opening import review_entry
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.actions import save_page
from othello.ui.window.table_screen import Cell, GameListScreen

_WIDE = 1000  # from this width the totals have room for the loss in each phase


class SeriesScreen(GameListScreen):
    """A list of reviewed games. Choosing one opens its review."""

    key_group = "Review"
    head_height = 128

    def __init__(self, app: Context, series: Series, name: str) -> None:
        super().__init__(app)
        self.series, self._name, self.title = series, name, f"Review: {name}"
        sides = {"Played": 0.9, "Against": 2.4} if series.player else {"Black": 2.1, "White": 2.1}
        self.headings = {"#": 0.6, **sides, "Result": 1.4, "Accuracy": 1.6, "Deciding move": 3.4}

    @property
    def count(self) -> int:
        return len(self.series.entries)

    def cells(self, row: int) -> list[Cell]:
        series, theme = self.series, self.app.theme
        entry = series.entries[row]
        first, second = series.colors(entry)
        names = {Color.BLACK: entry.black, Color.WHITE: entry.white}
        sides = str(first) if series.player else names[first], names[second]
        cells = [(str(entry.number), theme.muted), *((side, theme.text) for side in sides)]
        if row >= len(series.results):
            waiting = "Reviewing…" if row == len(series.results) and not series.error else " "
            return [*cells, (entry.result, theme.muted), (waiting, theme.muted)]
        if isinstance(game := series.results[row], str):
            return [*cells, (sentence(game), theme.danger)]
        accuracy = " v ".join(
            MoveTotals.of(game.review, color).accuracy_text for color in (first, second)
        )
        return [*cells, self._result(game, first), (accuracy, theme.text), self._turn(game)]

    def _result(self, game: ReviewedGame, color: Color) -> Cell:
        """A player's own score comes first, as in `Won 40-24`."""
        theme, lead = self.app.theme, game.points(color) - game.points(color.other)
        if not (self.series.player and lead):
            return game.result, theme.text
        score = "-".join(game.result.split("-")[::color])
        return (f"Won {score}", theme.accent) if lead > 0 else (f"Lost {score}", theme.danger)

    def _turn(self, game: ReviewedGame) -> Cell:
        review, theme = game.review, self.app.theme
        if (ply := turning_point(review)) is None:
            return "", theme.muted
        move = f"{move_label(review, ply)} by {review.positions[ply].turn}"
        if ply == review.losing_move:
            return f"{move}, proved", theme.text
        return move if review.solved_from == 0 else f"{move}, estimated", theme.muted

    def open_row(self, row: int) -> None:
        review_entry(self.app, self.series.entries[row])

    def leave(self) -> None:
        self.series.suspend()

    def update(self) -> bool:
        super().update()
        return self.series.update()

    def widgets(self) -> list[Widget]:
        save, game = columns(cut_right(self.parts[2], 372)[0], 1, 1)
        call = partial(save_page, self.app, partial(self.series.page, self._name))
        page = Item("Save as a web page", call, "coach_page")
        ready = self.series.sides[0].games > 0
        return [
            page.only_if(ready, "No game has been reviewed yet.").button(save),
            Button(game, "Open this review", self.open_selected, fixed_key="enter", kind="primary"),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        head, _, footer = self.parts
        canvas.panel(head)
        self._draw_totals(canvas, inset(head, PAD + 2, 8))
        series, theme = self.series, canvas.theme
        status = f"{counted(series.sides[0].games, 'game', 'no').capitalize()} reviewed"
        if not series.finished:
            status = f"Reviewing… {len(series.results):,} of {self.count:,} games"
        ink = theme.danger if series.error else theme.muted
        at = footer.move(4, 0).midleft
        canvas.text(series.error or status, at, SMALL, ink, width=footer.w - 384)

    def _draw_totals(self, canvas: Canvas, rect: FRect) -> None:
        theme, series = canvas.theme, self.series
        sides = [_figures(side, by_phase=rect.w >= _WIDE) for side in series.sides]
        *table, note = rows(rect, 2, 3, 3, 2, gap=0)
        heads, *lines = (columns(row, 1.6, *[1] * len(sides[0]), gap=0) for row in table)
        for cell, heading in zip(heads[1:], sides[0], strict=True):
            canvas.text(heading, cell.center, CAPTION, theme.muted, "center")
        for cells, name, figures in zip(lines, series.side_names, sides, strict=True):
            canvas.line(cells[0].topleft, cells[-1].topright, theme.border)
            canvas.text(name, cells[0].midleft, BOLD, width=cells[0].w)
            for cell, text in zip(cells[1:], figures.values(), strict=True):
                canvas.text(text, cell.center, BODY, anchor="center")
        first = next((each for each in series.results if isinstance(each, ReviewedGame)), None)
        setting = quick_setting(first.review.size) if first else ""
        canvas.text(setting, note.midleft, SMALL, theme.muted, width=note.w)


def _figures(side: ReviewedPlayer, *, by_phase: bool) -> dict[str, str]:
    """One side's row of totals, by heading."""
    moves, phases = side.moves, Phase if by_phase else ()
    return {
        "Points": f"{side.points:g} / {side.games}",
        "Accuracy": moves.accuracy_text,
        "Loss a move": moves.loss_text(),
        **{f"in {phase.value}": moves.loss_text(phase) for phase in phases},
        **{heading: str(moves.grades[grade]) for grade, heading in ERRORS.items()},
    }
