"""The course: short lessons of a few steps, played on the board. `data/course.toml` has the text.

No step needs the compiled engine, so a beginner never waits for it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path
from typing import Any, Final

import tomlkit

from othello.coach.causes.discs import frontier_flips, is_corner, safe_squares, stable_discs
from othello.coach.causes.faults import ErrorTheme
from othello.coach.engine import FEW_EMPTIES, Effort, best_line
from othello.coach.hints import MUST_PASS, HintStep, where_to_look
from othello.coach.review.demonstration import ShownLine
from othello.coach.training.exercise import Exercise, ExerciseState
from othello.coach.words import counted, ending
from othello.model import PASS, Color, Game, Move, Position, move_name
from othello.model.geometry import geometry, squares_of
from othello.model.notation import parse_moves

_FILE: Final = Path(__file__).with_name("data") / "course.toml"
COUNTING: Final = "counting"  # the lesson for an ending that no rule of thumb decides

# What a step may count about a move: the noun for it, and its squares on the board afterwards.
_MEASURES: Final[dict[str, tuple[str, Callable[[Position, Move], int]]]] = {
    "flips": ("disc", Position.flips),
    "lines": ("line", lambda board, move: board.flips(move) & geometry(8).neighbours[move]),
    "left": ("disc", lambda board, move: board.play(move).own),
    "exposed": ("frontier disc", frontier_flips),
    "replies": ("move", lambda board, move: board.play(move).legal_squares()),
    "safe replies": ("safe move", lambda board, move: safe_squares(board.play(move))),
    "stable": (
        "stable disc",
        lambda board, move: stable_discs(after := board.play(move)) & after.opponent,
    ),
}


@dataclass(frozen=True, slots=True)
class LessonStep:
    """An idea, and a task that uses it.

    `praise` and `miss` answer a right and a wrong square. They may hold `{move}`, the `{count}` of
    the step's `measure`, and the `{result}` of a game that is played to its end.
    """

    text: str
    task: str
    position: Position
    answers: tuple[Move, ...]
    praise: str
    miss: str = ""
    point: bool = False  # a square is to be pointed out, not played
    marked: int = 0  # tinted while the task is open
    measure: str = ""
    then: tuple[Move, ...] = ()  # played out after a right move
    shows: int = 0  # tinted after that, in place of the measure's squares
    threat: tuple[Move, ...] = ()  # White's answer to a wrong move, unless a corner is better


@dataclass(frozen=True)
class Lesson:
    """`terms` are the words that it teaches, each with its meaning."""

    number: int
    key: str
    title: str
    summary: str
    terms: Mapping[str, str]
    steps: tuple[LessonStep, ...]

    @property
    def theme(self) -> ErrorTheme | None:
        return next((theme for theme in ErrorTheme if theme.value == self.key), None)


@cache
def lessons() -> Mapping[str, Lesson]:
    """The course in order, by key."""
    found = {}
    for number, data in enumerate(
        tomlkit.parse(_FILE.read_text("utf-8")).unwrap()["lesson"], start=1
    ):
        steps = tuple(map(_step, data.pop("step")))
        found[data["key"]] = Lesson(number, steps=steps, **data)
    return found


def lesson_for(theme: ErrorTheme) -> Lesson:
    return lessons()[theme.value]


def _step(data: dict[str, Any]) -> LessonStep:
    """Its position is a `board`, or the usual start, with any `moves` played on it."""
    start = Position.from_text(f"{data.pop('board')} X") if "board" in data else Position.start()
    data["position"] = Game.from_moves(data.pop("moves", ""), start).position
    for name in ("answers", "then", "threat"):
        data[name] = tuple(parse_moves(data.get(name, "")))
    for name in ("marked", "shows"):
        data[name] = sum(1 << square for square in parse_moves(data.get(name, "")))
    return LessonStep(**data)


class LessonExercise(Exercise):
    """One step of a lesson, being tried."""

    def __init__(self, lesson: Lesson, step: LessonStep) -> None:
        self.step = step
        super().__init__(step.position, lesson.title, step.task)
        self.text, self.squares, self.pointing = step.text, step.marked, step.point

    def attempt(self, move: Move) -> None:
        """A square that cannot be played is explained, and costs nothing."""
        self.try_again()
        step, right = self.step, move in self.step.answers
        if step.point and move != PASS:
            self.message = (step.praise if right else step.miss).format(move=move_name(move))
            self.squares = sum(1 << square for square in step.answers) if right else 0
            self.state = ExerciseState.SOLVED if right else ExerciseState.REFUTED
            self.last_move = None if right else move
        elif move in step.position.legal_moves() and not step.point:
            self._play(move, right=right)
        else:
            self.message = "Choose a square." if step.point else _why_not(step.position, move)

    def try_again(self) -> None:
        super().try_again()
        self.squares = self.step.marked

    def hint(self) -> HintStep:
        self.try_again()
        answer = self.step.answers[0]
        if answer == PASS:
            return self._give([MUST_PASS])
        look = where_to_look(answer, 8)
        return self._give([look, HintStep(f"Try {move_name(answer)}.", 1 << answer, answer)])

    def _best_move(self) -> Move:
        return self.step.answers[0]

    def _play(self, move: Move, *, right: bool) -> None:
        step, after = self.step, self.step.position.play(move)
        noun, measure = _MEASURES.get(step.measure, ("", lambda board, move: 0))
        squares = measure(step.position, move)
        line = self._going_on(after, right=right)
        end = reduce(Position.play, line, after)
        text = (step.praise if right else step.miss).format(
            move=move_name(move),
            count=counted(squares.bit_count(), noun),
            result=ending(end, Color.BLACK),
        )
        point = 1 + len(line)
        if right and step.shows:
            squares = step.shows
        elif not right and len(line) == 1 and not end.is_over:
            name = move_name(line[0])
            reply = f"takes the {name} corner" if is_corner(line[0], 8) else f"plays {name}"
            text += f" Now White {reply}."
            squares, point = (squares, 1) if squares else (1 << line[0], 2)
        self.state = ExerciseState.SOLVED if right else ExerciseState.REFUTED
        self._show(ShownLine(step.position, (move, *line), point, squares, "", text))

    def _going_on(self, after: Position, *, right: bool) -> tuple[Move, ...]:
        """An ending is played to its end, and a wrong move is punished if that is plain to see."""
        if after.empties <= FEW_EMPTIES and not after.is_over:
            return best_line(after, Effort.to_the_end(after)).moves
        if right:
            return self.step.then
        corners = squares_of(geometry(8).corners)
        return tuple(move for move in (*corners, *self.step.threat) if after.flips(move))[:1]


def _why_not(position: Position, move: Move) -> str:
    """What a beginner needs to hear about a move that cannot be played."""
    name = move_name(move)
    if move == PASS:
        return "You may pass only when you have no move."
    if position.at(move) is not None:
        return f"{name} is taken. A disc always goes on an empty square."
    if position.must_pass:
        return f"{name} traps no white disc, and nor does any other square. You have to pass."
    return f"{name} traps no white disc. Every move must flip at least one."
