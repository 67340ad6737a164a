"""A review on the full screen: verdicts as they come, and each line played out on the board."""

import time
from collections.abc import Sequence

from rich.text import Text

from othello.app.services import Services
from othello.coach.review.demonstration import ShownLine
from othello.coach.review.summary import overview
from othello.coach.review.verdict import Verdict
from othello.model import Color, Game
from othello.ui.terminal.board import Marks
from othello.ui.terminal.output import WRONG
from othello.ui.terminal.review import ReviewSteps
from othello.ui.terminal.screen.layout import Block, beside
from othello.ui.terminal.screen.output import ScreenOutput
from othello.ui.terminal.screen.views import View

STEP_SECONDS = 0.9
HOLD = 3  # steps for which a line's end stays on the board
_KEYS = {"down": "next", "up": "prev", "r": "retry", "?": "help"}
_WAITING = "The summary comes next. Press Enter to see the errors found so far."


class LiveReview(ReviewSteps, View):
    output: ScreenOutput
    keys_hint = "Up, Down errors  Left, Right moves  B swap line"
    takes_up_and_down = True
    takes_moves = False
    own_lines = 2

    def __init__(
        self, output: ScreenOutput, services: Services, game: Game, you: Color | None
    ) -> None:
        ReviewSteps.__init__(self, output, services, game, you)
        View.__init__(self, output, animated=services.settings.animation)
        self._lines: Sequence[ShownLine] = ()  # the one on the board first
        self._began = 0.0
        self._ply = 0
        self._introduced = self._opened = False
        self._summary_is_final = False
        self._said = [Text(_WAITING, "dim")]  # it comes back when a table's page is closed

    @property
    def busy(self) -> bool:
        return self.pane.moving or bool(self._lines)

    def introduce(self) -> None:
        """That waits until there is something to say."""

    def obey(self, word: str) -> bool:
        """Enter never leaves before the summary has been seen."""
        if word in ("", "n", "next"):
            if not self._opened:
                self._session.go_to(self._session.game.root)
            if not (self._introduced or self._has_more(word)):
                word = "summary"
        return super().obey(word)

    def _has_more(self, word: str = "") -> bool:
        return bool(self._session.error_from_here(1) if word else self._next_step())

    def update(self) -> bool:
        session = self._session
        changed = session.update()
        if session.error and changed:
            self.output.say(session.error, WRONG)
        is_due = not self._introduced or (session.finished and not self._summary_is_final)
        if is_due and session.can_sum_up and not self._opened and self.output.on_show is self:
            self.output.new_page()
            self._sum_up()
        position, before = session.game.position, (self._ply, self._lines)
        if self._lines:
            self._ply = int((time.monotonic() - self._began) / STEP_SECONDS)
            if self._ply > self._lines[0].point + HOLD:
                self._play(self._lines[::-1])
            position = self._lines[0].positions[min(self._ply, self._lines[0].point)]
        return self.pane.show(position) or changed or before != (self._ply, self._lines)

    def key(self, name: str) -> str | None:
        if name in ("left", "right"):
            self._session.step(1 if name == "right" else -1)
            node, self._lines = self._session.game.node, ()
            return str(self._session.game.discs_placed()) if self._session.verdict(node) else None
        if name == "b":
            self._play(self._lines[::-1])
        return "" if name == "enter" else _KEYS.get(name)

    def draw(self, width: int, height: int, notes: Sequence[Text]) -> Block:
        node = self._session.game.node
        marks, title = Marks(last=node.move if node.parent else None), ""
        if self._lines:
            line = self._lines[0]
            done = self._ply >= line.point
            marks = Marks(
                numbered=line.numbered[: self._ply],
                first=line.start.turn,
                marked=line.squares * done,
            )
            title = line.title
        board, room = self.board(marks, width, height - 1)
        verdicts = [self.text(self._session.progress, "bold")] * (not self._session.finished)
        verdicts.append(self._error_list())
        board, fitting = self.with_caption(board, [self.text(title, "bold")], height)
        board, fitting = self.with_caption(board, verdicts, height)
        said = self.block(notes or self._said, room)
        above = [] if fitting else self.block([*verdicts, Text()], room)
        if len(above) > (rows := max(2, height - len(said))):
            above[rows - 1 :] = self.block([self.text("… type table for the rest", "dim")], room)
        panel = above + said
        if self._opened and self._session.finished:
            summed_up = self.block([Text(), *self._overview()], room)
            panel += summed_up * (len(panel) + 2 * len(summed_up) <= height)
        return beside(board, panel[:height])

    def _overview(self) -> list[Text]:
        paragraphs = overview(self._review, self._you, self._session.name).paragraphs().items()
        return [Text.assemble((f"{head}. ", "bold"), self.text(text)) for head, text in paragraphs]

    def _sum_up(self) -> None:
        """Until every move has a first verdict, `update` is left to do it."""
        self._opened, self._introduced = False, self._session.can_sum_up
        self._summary_is_final = self._session.finished
        self._play(())
        self._said = [Text(_WAITING, "dim")]
        if self._introduced:
            super()._sum_up()
            self._session.go_to(self._session.opening_moment or self._session.game.root)

    def _show_overview(self) -> None:
        for text in self._overview():
            self.output.console.print(text)

    def _show_lines(self, lines: Sequence[ShownLine]) -> None:
        self._opened = True
        self._play(lines)

    def _show_move(self, *_: object) -> None:
        self._show_lines(())

    def _offer(self, verdict: Verdict | None = None) -> None:
        if self._introduced or self._has_more():
            super()._offer(verdict)
        else:
            self.output.say("Enter: the summary. Or prev, table, back.", "dim")
        self._said = list(self.output.console.texts)

    def _play(self, lines: Sequence[ShownLine]) -> None:
        self._lines, self._began, self._ply = lines, time.monotonic(), 0
