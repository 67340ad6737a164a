"""A review on the full screen: verdicts as they come, and each line played out on the board."""

import time
from collections.abc import Sequence

from rich.text import Text

from othello.app.services import Services
from othello.coach.review.demonstration import ShownLine
from othello.coach.review.summary import overview
from othello.model import Color, Game
from othello.ui.terminal.board import Marks
from othello.ui.terminal.output import WRONG, Output
from othello.ui.terminal.review import ReviewSteps
from othello.ui.terminal.screen.layout import Block, beside
from othello.ui.terminal.screen.views import View

STEP_SECONDS = 0.9
HOLD = 3  # steps for which a line's end stays on the board
_KEYS = {"down": "next", "up": "prev", "escape": "back", "?": "help"}


class LiveReview(ReviewSteps, View):
    keys_hint = "Down, Up errors  Left, Right moves  B the other line"
    takes_up_and_down = True
    takes_moves = False
    own_lines = 2

    def __init__(self, output: Output, services: Services, game: Game, you: Color | None) -> None:
        ReviewSteps.__init__(self, output, services, game, you)
        View.__init__(self, output, animated=services.settings.animation)
        self._lines: Sequence[ShownLine] = ()  # the one on the board first
        self._began = 0.0
        self._ply = 0
        self._introduced = self._opened = False

    @property
    def busy(self) -> bool:
        return self.pane.moving or bool(self._lines)

    def introduce(self) -> None:
        """That waits until there is something to say."""

    def obey(self, word: str) -> bool:
        if word in ("", "n", "next") and not self._session.finished and not self._errors:
            return True  # there is no error to go to yet, and Enter must not leave
        if word in ("", "n", "next") and not self._opened:
            self._session.go_to(self._session.game.root)
        return super().obey(word)

    def update(self) -> bool:
        session = self._session
        changed = session.update()
        if session.error and changed:
            self.output.say(session.error, WRONG)
        if session.finished and not self._introduced and not self._opened:
            self._introduced = True
            self._sum_up()
            self.output.say(
                "Enter shows the first error. Or type table or back." * bool(self._errors), "dim"
            )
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
        verdicts = [self.text(self._progress(), "bold")] * (not self._session.finished)
        verdicts.append(self._error_list())
        board, fitting = self.with_caption(board, [self.text(title, "bold")], height)
        board, fitting = self.with_caption(board, verdicts, height)
        said = self.block(notes, room)
        above = [] if fitting else self.block([*verdicts, Text()], room)
        panel = above[: max(2, height - len(said))] + said
        if self._opened and self._session.finished:
            summed_up = self.block([Text(), *self._overview()], room)
            panel += summed_up * (len(panel) + 2 * len(summed_up) <= height)
        return beside(board, panel)

    def _overview(self) -> list[Text]:
        paragraphs = overview(self._review, self._you).paragraphs().items()
        return [Text.assemble((f"{head}. ", "bold"), self.text(text)) for head, text in paragraphs]

    def _show_overview(self) -> None:
        for text in self._overview():
            self.output.console.print(text)

    def _show_lines(self, lines: Sequence[ShownLine]) -> None:
        self._opened = True
        self._play(lines)

    def _show_move(self, *_: object) -> None:
        self._show_lines(())

    def _offer(self, *_: object) -> None:
        self.output.say(
            "Enter shows the next error. Or type prev, end, table, puzzle or back.", "dim"
        )

    def _play(self, lines: Sequence[ShownLine]) -> None:
        self._lines, self._began, self._ply = lines, time.monotonic(), 0
