"""What the lessons and the puzzles share: a board, a task, and the coach's answer to each try."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from pygame import FRect

from othello.coach.training.exercise import Exercise, ExerciseState
from othello.coach.training.practice import Practice
from othello.model import PASS, Game, Position
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import (
    Point,
    board_and_panel,
    columns,
    cut_bottom,
    cut_right,
    cut_top,
    inset,
)
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.prose import WIDE, Paragraph, draw_note, height, write
from othello.ui.window.kit.theme import BODY, BOLD, CONTROL, DARK, GAP, PAD, TITLE
from othello.ui.window.kit.widgets import Tool, Widget
from othello.ui.window.screen import Context, Screen
from othello.ui.window.views.board import Marks
from othello.ui.window.views.discs import draw_counts
from othello.ui.window.views.grades import TINT
from othello.ui.window.views.line_player import LinePlayer
from othello.ui.window.views.live_board import LiveBoard
from othello.ui.window.views.moment import Banner, Moment

ANSWER_DELAY: Final = 0.8  # seconds to see one's own move before the reply lands
PRIMARY, TOOLS = 48, 50  # heights
_NOTHING: Final = Position.from_discs(8, 0, 0)


class ExerciseLayout(NamedTuple):
    board: FRect
    top: FRect  # for the screen's own use: a lesson's steps, or the choice of puzzles
    counts: FRect
    card: FRect
    primary: FRect
    tools: FRect

    @property
    def stacked(self) -> bool:
        return self.card.top > self.board.bottom


def exercise_layout(body: FRect, has_top: bool) -> ExerciseLayout:
    """A column beside the board or, in a narrow window, three wide rows below it."""
    board, panel = board_and_panel(body)
    if panel.top < board.bottom:
        top, rest = cut_top(panel, CONTROL)
        counts, rest = cut_top(rest if has_top else panel, 40)
        tools, rest = cut_bottom(rest, TOOLS)
        primary, card = cut_bottom(rest, PRIMARY)
    else:
        row, rest = cut_top(FRect(body.x, panel.y - GAP, body.w, panel.h + GAP), CONTROL)
        top, counts = columns(row, 1, 1) if has_top else (row, row)
        row, card = cut_bottom(rest, PRIMARY)
        primary, tools = cut_right(row, (row.w - GAP) / 2)
    return ExerciseLayout(board, top, counts, card, primary, tools)


class ExerciseScreen(Screen):
    """Shows a `Practice`. While a move is wanted, the board is the primary action."""

    key_group = "Training"
    has_top = False  # whether it puts something in the layout's `top`

    def __init__(self, app: Context, practice: Practice) -> None:
        super().__init__(app)
        self.practice = practice
        self.board = LiveBoard(app, _NOTHING, self._choose)
        self.player = LinePlayer(app.now)
        self.moment: Moment | None = None
        self._noticed: tuple[object, ...] = ()
        self._moved_at = 0.0

    # What each screen supplies

    def onward(self) -> Item | None:
        """The primary action once the exercise is solved, or when there is none."""
        raise NotImplementedError

    def without_exercise(self) -> Sequence[Paragraph]:
        """What to say when there is nothing to solve."""
        raise NotImplementedError

    def more_tools(self) -> list[Item]:
        return []

    def remark(self) -> str:
        """Said quietly under the task, until there is a try to answer."""
        return ""

    def banner(self) -> Banner | None:
        """The moment, if there is to be one, for the state that has just been reached."""
        return None

    # The rest is shared

    @property
    def layout(self) -> ExerciseLayout:
        return exercise_layout(self.body, self.has_top)

    @property
    def state(self) -> ExerciseState | None:
        return self.practice.exercise.state if self.practice.exercise else None

    @property
    def wants_a_move(self) -> bool:
        exercise = self.practice.exercise
        return bool(exercise and exercise.state is ExerciseState.ASKING and not exercise.pointing)

    @property
    def shown_game(self) -> Game | None:
        return Game(self.board.position) if self.practice.exercise else None

    def leave(self) -> None:
        self.practice.suspend()

    def update(self) -> bool:
        changed, now = self.practice.update(), self.app.now()
        if self.state is not ExerciseState.ANSWERING:
            self._moved_at = now
        elif now - self._moved_at > ANSWER_DELAY:
            self._moved_at, changed = now, True
            self.practice.answer()
        changed |= self._notice()
        if self.moment and self.moment.over:
            self._end_moment()
            changed = True
        changed |= self.moment.update() if self.moment else self.player.update()
        self.subtitle = self.practice.caption
        return self._show_position() or changed

    def widgets(self) -> list[Widget]:
        layout, tools = self.layout, self.tools()
        places = columns(layout.tools, *[1] * max(1, len(tools)), gap=4)
        widgets: list[Widget] = [
            item.button(place, "quiet", Tool) for place, item in zip(places, tools, strict=False)
        ]
        if item := self._primary():
            widgets.append(item.button(layout.primary, "primary"))
        return widgets

    def interrupt(self, key: str) -> bool:
        self._end_moment()
        return False

    def key(self, name: str) -> bool:
        if name == "enter" and (primary := self._primary()):
            primary.call()
        elif name == "space" and self.state is ExerciseState.ASKING:
            self.board.next_legal_square()
        elif name in ("left", "right") and self.player.line:
            self.player.step(1 if name == "right" else -1)
        else:
            return self.board.key(name)
        return True

    def press(self, point: Point, button: int) -> None:
        if button == 1:
            self.board.press(self.layout.board, point)

    def draw(self, canvas: Canvas) -> None:
        layout, exercise = self.layout, self.practice.exercise
        self.board.draw(canvas, layout.board, self.marks(), playable=self.wants_a_move)
        if self.moment:
            self.moment.draw(canvas, layout.board)
        elif self.player.line and self.player.line.title:
            self.player.draw_caption(canvas, layout.board)
        card = layout.card
        if not layout.stacked and not self._primary():
            card = card.union(layout.primary)
        if exercise is not None:
            draw_counts(canvas, layout.counts, self.board.position, exercise.names)
        elif not layout.stacked:
            card = card.union(layout.counts)
        canvas.panel(card)
        words = inset(card, PAD, PAD - 4 * layout.stacked)
        if exercise is None:
            write(canvas, words, self.without_exercise())
        else:
            self._draw_words(canvas, words, exercise)

    def marks(self) -> Marks:
        exercise = self.practice.exercise
        if exercise is None:
            return Marks()
        marks = Marks(last=exercise.last_move, tints=[(exercise.squares, TINT)])
        if (line := self.player.line) and not self.moment:
            marks = self.player.marks
            if len(line.moves) == 1 and marks.badges:  # a single move needs no number
                marks = replace(marks, badges=(), last=line.moves[0])
        crossed = exercise.last_move if self.state is ExerciseState.REFUTED else exercise.ruled_out
        if crossed is not None:
            others = [badge for badge in marks.badges if badge[0] != crossed]
            marks.badges = [*others, (crossed, "×", DARK.danger)]
        return marks

    def _draw_words(self, canvas: Canvas, words: FRect, exercise: Exercise) -> None:
        """The task, and then the answer to the last try. With little room, only the later."""
        theme = canvas.theme
        heading, color = {
            ExerciseState.REFUTED: ("Not that one", theme.danger),
            ExerciseState.SOLVED: ("The answer" if exercise.revealed else "Right", theme.accent),
        }.get(exercise.state, ("", theme.muted))
        note = exercise.message
        if self.practice.outcome:
            heading = " · ".join(filter(None, (heading, self.practice.outcome)))
        if self.practice.error:
            heading, note, color = "", self.practice.error, theme.danger
        title, asked, stacked = exercise.heading, exercise.task, self.layout.stacked
        if exercise.state is ExerciseState.SOLVED and (lesson := self.practice.lesson):
            title, asked = lesson.title, ""  # its idea, which it would have been a hint to name
        size = BODY.size + 2 * (words.w > WIDE and not stacked)
        task = [
            Paragraph("" if stacked and exercise.text else title, TITLE),
            Paragraph(exercise.text, BODY.sized(size), gap=GAP if stacked else 12),
            Paragraph(asked, BOLD.sized(size), theme.accent),
        ]
        if not note:
            write(canvas, words, [*task, Paragraph(self.remark(), BODY, theme.muted)])
            return
        needed = 36 + height(canvas, [Paragraph(heading, BOLD), Paragraph(note)], words.w - 48)
        while task and height(canvas, task, words.w) + needed > words.h:
            del task[0]
        if task:
            words = cut_top(words, write(canvas, cut_bottom(words, needed, 0)[1], task), 12)[1]
        draw_note(canvas, words if task else words.inflate(GAP, GAP), heading, note, color)

    def _primary(self) -> Item | None:
        exercise = self.practice.exercise
        if exercise is None or exercise.state is ExerciseState.SOLVED:
            return self.onward()
        if exercise.state is ExerciseState.REFUTED:
            return Item("Try again", self.practice.try_again, "undo")
        if exercise.state is ExerciseState.ASKING and exercise.position.must_pass:
            return Item("Pass", partial(self.practice.attempt, PASS), "coach_pass")
        return None

    def tools(self) -> list[Item]:
        practice, exercise = self.practice, self.practice.exercise
        tools = []
        if exercise and exercise.state is not ExerciseState.SOLVED:
            tools.append(Item("Hint", practice.hint, "hint", icon="hint"))
            tools.append(Item("Show answer", practice.reveal, "coach_answer", icon="eye"))
        elif exercise and exercise.shown:
            replay = partial(self.player.play, exercise.shown)
            tools.append(Item("Replay", replay, "coach_replay", icon="play"))
            if line := exercise.contrast:
                compare = partial(self.player.play, line)
                tools.append(Item(line.title, compare, "coach_compare", icon="help"))
        return tools + self.more_tools()

    def _choose(self, square: int) -> None:
        """After a wrong move a click takes it back. After a wrong square it is the next try."""
        exercise, refuted = self.practice.exercise, self.state is ExerciseState.REFUTED
        self.practice.try_again()
        if exercise and (exercise.pointing or not refuted):
            self.practice.attempt(square)

    def _notice(self) -> bool:
        """Start the moment and the line that a new state calls for. True if the state is new."""
        exercise = self.practice.exercise
        state = self.practice, exercise, self.state, exercise and exercise.shown
        if state == self._noticed:
            return False
        if self._noticed[:2] != state[:2]:
            self.board.cursor = None  # on a new board it would look like a hint
        self._noticed = state
        self.player.stop()
        banner = self.banner()
        self.moment = Moment(self.app, banner) if banner else None
        if banner:
            self.app.sound.play("triumph" if banner.confetti else "win")
        else:
            self._play_line()
        return True

    def _end_moment(self) -> None:
        if self.moment:
            self.moment = None
            self._play_line()

    def _play_line(self) -> None:
        exercise = self.practice.exercise
        if exercise and (line := exercise.shown):
            self.player.play(line)
            if exercise.position == line.positions[1]:  # its first move is on the board already
                self.player.step(1)
                self.player.playing = len(line.moves) > 1

    def _show_position(self) -> bool:
        exercise, before = self.practice.exercise, self.board.position
        position = exercise.position if exercise else before
        position = self.player.position if self.player.line else position
        if position.empties == before.empties - 1 and not position.empty & ~before.empty:
            self.app.sound.play("move")
        return self.board.show(position)
