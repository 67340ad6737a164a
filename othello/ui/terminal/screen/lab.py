"""A lab lesson on the full screen: its search plays, with its pseudocode, and can be stepped."""

import time
from collections.abc import Sequence

from rich.segment import Segment
from rich.text import Text

from othello.app.services import Services
from othello.lab.layout.colors import Activity
from othello.lab.narration.pseudocode import PSEUDOCODE, pseudocode
from othello.ui.terminal.board import Marks
from othello.ui.terminal.lab import LabLessons
from othello.ui.terminal.screen.layout import Block, beside, fitted
from othello.ui.terminal.screen.output import ScreenOutput
from othello.ui.terminal.screen.views import View
from othello.ui.terminal.tree import STYLES

CODE_LINES = 13  # under the board
_WORDS = {"left": "unstep", "right": "step", "enter": "", "backspace": "prev"}


class LiveLessons(LabLessons, View):
    output: ScreenOutput
    keys_hint = "Left, Right step  Space plays  Enter next page"
    takes_moves = False

    def __init__(self, output: ScreenOutput, services: Services) -> None:
        LabLessons.__init__(self, output, services)
        View.__init__(self, output, animated=False)
        self._updated_at = time.monotonic()

    @property
    def busy(self) -> bool:
        return self._control.playback.playing

    def update(self) -> bool:
        before, self._updated_at = self._updated_at, time.monotonic()
        return self._session.update() | self._control.update(self._updated_at - before)

    def key(self, name: str) -> str | None:
        if name == "space":
            self._control.toggle()
        return _WORDS.get(name)

    def draw(self, width: int, height: int, notes: Sequence[Text]) -> Block:
        position, focus = self._at_work()
        self.pane.show(position)
        left = max(38, width // 3)
        board = self.pane.draw(Marks(numbered=focus), left, height - CODE_LINES - 1)
        board = [Segment.adjust_line_length(line, left) for line in board]
        board += self.block([Text(), *self._code(height - len(board) - 1)], left)
        self.panel_width = room = width - left - 2
        top, bottom = self.block(self._story(), room), self.block([*self._account(), *notes], room)
        rest = max(0, height - len(top) - len(bottom))
        tree = fitted(self.block(self._tree(room, rest), room), room, rest)
        return beside(board[:height], (top + tree + bottom)[:height])

    def _code(self, height: int) -> list[Text]:
        """The pseudocode with this step's lines lit, or the table if the page is about that."""
        watched, page = self._watched, self._control.page
        step, purple = watched.playback.step, STYLES[Activity.TABLE]
        if page and page.table and watched.tree.steps:
            lines = [Text(f"{'The table':<20}{'value':>7}{'hits':>6}", "bold")]
            for row in watched.table.rows(step, height - 1):
                cells = f"{row.line:<20}{row.value:>7}{row.hits or '':>6}"
                lines.append(self.text(cells, f"reverse {purple}" if row.lit else ""))
            return lines
        if watched.spec.name not in PSEUDOCODE:
            return []
        lit = pseudocode(watched.spec.name, watched.tree, step)
        numbers = {each.line for each in lit}
        return [
            Text(
                self.output.plain(text.replace("    ", " ")),
                "reverse" if n in numbers else "",
                no_wrap=True,
            )
            for n, text in enumerate(lit[0].listing.lines, start=1)
        ]

    def _open(self) -> None:
        """The search plays by itself, up to where the page stops it."""

    def _show(self) -> None:
        """The view does."""

    def _read(self) -> str:
        with self.output.showing(self):
            return self.output.read_or_back("Enter: next page. Or Left, Right, prev, back> ")
