"""The computer's search beside a game: on the board's squares, and as a tree that can be opened."""

import time
from collections.abc import Callable
from itertools import groupby
from typing import Final

from rich.text import Text

from othello.app.commentary import Commentary, Thought
from othello.app.controller import Controller
from othello.app.switchboard import Switchboard
from othello.lab.layout.colors import Activity
from othello.lab.thinking.branches import Moves, Standing
from othello.lab.thinking.work import HIT
from othello.model import PASS, OthelloError, Position
from othello.model.notation import parse_moves
from othello.ui.terminal.board import Marks
from othello.ui.terminal.output import NOTICE, TYPED, Output, link
from othello.ui.terminal.tree import STYLES
from othello.ui.terminal.tree_rows import draw_tree

MOST_GHOSTS: Final = 8
# The ink and the ground of a candidate's square.
_COLORS: Final = {
    Standing.WAITING: ("#c9d6cf", "#1d5c40"),
    Standing.SEARCHING: ("bold #ffffff", "#1f5fd0"),
    Standing.BEST: ("#000000", "#ffe26e"),
    Standing.EVALUATED: ("#ffffff", "#0b2a1c"),
    Standing.REFUTED: ("#ffb066", "#0b2a1c"),
    Standing.SKIPPED: ("#ffb066", "#0b2a1c"),
}


class ThinkingPane:
    def __init__(self, output: Output, controller: Controller) -> None:
        self.commentary = commentary = Commentary(controller)
        self.opened: Moves = ()  # the node of the tree that the user has chosen
        self.controls: dict[str, Callable[[], object]] = {
            "pause": commentary.toggle_pause,
            "back": commentary.step_back,
            "forward": commentary.step_forward,
            "skip": commentary.skip,
            "slower": lambda: commentary.change_speed(-1),
            "faster": lambda: commentary.change_speed(1),
        }
        self._output, self._controller = output, controller
        self._updated_at = time.monotonic()

    def update(self) -> bool:
        search = self.commentary.search
        before, self._updated_at = self._updated_at, time.monotonic()
        changed = self.commentary.update(self._updated_at - before)
        if self.commentary.search is not search:
            self.opened = ()
        return changed

    def obey(self, words: str) -> None:
        """One of the `controls`, or the moves that lead to a node."""
        if words in self.controls:
            self.opened = ()
            self.controls[words]()
            return
        try:
            self._open(tuple(parse_moves(words, self._controller.game.size)))
        except OthelloError:
            raise OthelloError(
                f"after think, give moves or one of: {', '.join(self.controls)}"
            ) from None

    def walk(self, arrow: str) -> None:
        """To a sibling, a child or the parent of the node that is open."""
        if (thought := self.commentary.thought(self.opened)) is None:
            return
        path = thought.focus or thought.candidates[0].path
        siblings = [branch.path for branch in thought.rows[len(path) - 1]]
        if arrow in ("left", "right") and path in siblings:
            step = 1 if arrow == "right" else -1
            path = siblings[(siblings.index(path) + step) % len(siblings)]
        elif arrow == "up":
            path = path[:-1] or path
        elif arrow == "down" and len(thought.rows) > len(path):
            deeper = thought.line[: len(path) + 1]
            path = deeper if deeper != path else thought.rows[len(path)][0].path
        self._open(path)

    def _open(self, path: Moves) -> None:
        reading = self.commentary.reading
        if not (reading and reading.branch(path, min(self.commentary.step, reading.last))):
            self._output.say("The search has not been there.", NOTICE)
            return
        self.opened = path
        self.commentary.paused = self.commentary.is_live or not self.commentary.at_verdict

    @property
    def position_on_board(self) -> Position | None:
        search = self.commentary.search
        return search.position if search and (self.commentary.on_board or self.opened) else None

    def look(self, cursor: int | None) -> tuple[Thought | None, str, Marks]:
        """What is in view, what is said of it, and its marks on the board."""
        commentary = self.commentary
        if (thought := commentary.thought(self.opened)) is None:
            return None, commentary.notice, Marks()
        if self.position_on_board:
            return thought, thought.sentence, self._marks(thought)
        if cursor is not None and (expected := commentary.expectation(cursor)):
            marks = self._ghosts(self._controller.game.position, expected.line)
            return commentary.thought(expected.path), expected.sentence, marks
        return thought, thought.sentence, Marks()

    def _marks(self, thought: Thought) -> Marks:
        marks, plain = self._ghosts(thought.position, thought.line), self._output.plain
        covered = {PASS, *thought.line[1:MOST_GHOSTS]}  # a value there would seem to be the ghost's
        shown = [branch for branch in thought.candidates if branch.move not in covered]
        arrow = ">" if self._output.ascii else "→"
        marks.label_colors = {branch.move: _COLORS[branch.standing] for branch in shown}
        marks.labels = {
            branch.move: "cut" if branch.standing is Standing.SKIPPED else plain(branch.text or "?")
            for branch in shown
        }
        replies = {
            branch.move: (arrow + thought.position.move_name(branch.reply), "#ffb066 on #0b2a1c")
            for branch in shown
            if branch.standing is Standing.REFUTED and branch.reply is not None
        }
        marks.footnotes = {**replies, **marks.footnotes}
        return marks

    def _ghosts(self, position: Position, line: Moves) -> Marks:
        colors = position.turn, position.turn.other
        placed = [(move, colors[ply % 2]) for ply, move in enumerate(line) if move != PASS]
        ghost = self._output.board_style.ghost
        numbered = enumerate(placed[:MOST_GHOSTS], start=1)
        return Marks(footnotes={move: ghost(color, number) for number, (move, color) in numbered})

    def tree(self, thought: Thought, width: int, height: int) -> list[Text]:
        rows, size = thought.rows, (width, height)
        return draw_tree(
            self._output, thought.position, rows, thought.line, thought.focus, size, thought.plies
        )

    def sentence(self, words: str) -> Text:
        text = self._output.text(words)
        text.highlight_words([HIT], f"bold reverse {STYLES[Activity.TABLE]}")
        return text

    def facts(self, thought: Thought) -> list[Text]:
        lines = []
        for heading, text, activity in thought.work:
            style = f"bold {STYLES[activity] if activity else ''}{' reverse' * (heading == HIT)}"
            lines.append(Text.assemble((heading, style), " ", self._output.plain(text)))
        if changes := [next(run) for _, run in groupby(thought.leaders, key=lambda each: each[1])]:
            leaders = (f"{thought.position.move_name(move)} at {depth}" for depth, move in changes)
            lines.append(Text.assemble(("Led, by depth", "bold"), " ", ", ".join([*leaders][-4:])))
        return lines

    def buttons(self) -> list[Text]:
        """The playback's, and the switches of the search. Each is the command that it types."""
        commentary, switches = self.commentary, Switchboard(self._controller)
        ended = commentary.at_verdict and not commentary.is_live
        pause = "replay" if ended else "play" if commentary.paused else "pause"
        last = _button("why?", "why") if ended else _button("skip", "think skip")
        steps = (
            _button("<", "think back"),
            _button(pause, "think pause"),
            _button(">", "think forward"),
        )
        speed = _stepper("speed", f"{commentary.speed:g}", "think slower", "think faster")
        settings = []
        if switches.depth is not None:
            settings.append(_stepper("depth", str(switches.depth), "shallower", "deeper"))
        if switches.has_switches:
            settings.append(_button(f"[{'x' if switches.prune else ' '}] Prune", "prune"))
            settings.append(_button(f"[{'x' if switches.dp else ' '}] DP", "dp"))
        rows = [speed, Text(" ").join(steps), last], settings
        return [Text("  ").join(row) for row in rows if row]


def _button(label: str, command: str) -> Text:
    return link(Text(label, TYPED), command)


def _stepper(name: str, value: str, less: str, more: str) -> Text:
    return Text.assemble(f"{name} ", _button("[-]", less), value, _button("[+]", more))
