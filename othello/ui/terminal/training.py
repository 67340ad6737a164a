"""The course and the puzzles at the prompt: `learn`, `puzzle`, `daily` and `run`."""

import random
import time
from collections.abc import Sequence

from rich.text import Text

from othello.app.messages import clock_text
from othello.app.services import Services
from othello.coach.progress.training import Mistake, TrainingProgress
from othello.coach.training import timed_run
from othello.coach.training.course import Lesson, lessons
from othello.coach.training.exercise import Exercise, ExerciseState
from othello.coach.training.practice import DailyPuzzle, LessonRun, Mistakes, Practice, Puzzles
from othello.coach.training.puzzles import Difficulty
from othello.model import OthelloError
from othello.model.notation import parse_move
from othello.ui.terminal.output import NOTICE, RIGHT, TYPED, WRONG, Output, link
from othello.ui.terminal.waiting import wait

_HELP = "Type a square, hint, answer, skip or back."
_PUZZLE_HELP = f"{_HELP} For other puzzles: easy, medium, hard or expert."
_DIFFICULTIES = {each.value: each for each in Difficulty}


class Training:
    """Each of its commands has a prompt of its own, until the user types `back`."""

    def __init__(self, output: Output, services: Services, seed: int | None = None) -> None:
        self._output = output
        self._services = services
        self._seed = seed
        self._rng = random.Random(seed)

    @property
    def _progress(self) -> TrainingProgress:
        return self._services.progress.training

    def learn(self, argument: str = "") -> None:
        """The lesson with that number, or else one from the list, and those that follow it."""
        lesson = _numbered(argument) if argument else self._choose_lesson()
        while lesson is not None:
            run = LessonRun(self._services, lesson)
            if not self._work_through(run):
                return
            self._sum_up(lesson)
            following = run.following
            if following is None:
                return
            answer = self._read(f"Enter for {following.title}, or back> ")
            lesson = None if answer == "back" else following

    def puzzle(self) -> None:
        """Any mistakes that are due, and then puzzles without end."""
        if self._work_through(Mistakes(self._services, self._progress.mistakes())):
            self._work_through(self._puzzles(None))

    def retry(self, mistakes: Sequence[Mistake]) -> None:
        self._work_through(Mistakes(self._services, mistakes))

    def daily(self) -> None:
        if self._work_through(DailyPuzzle(self._services)):
            self._output.say("There is another tomorrow. Type puzzle for more now.", "dim")

    def timed_run(self) -> None:
        output, run = self._output, timed_run.TimedRun(self._services, time.monotonic, self._seed)
        output.say(f"{timed_run.RULES} {run.caption}")
        if self._read("Enter starts the clock, or back> ") == "back":
            return
        run.advance()
        try:
            while exercise := run.exercise:
                output.new_page()
                output.say(f"\n{run.score}. {run.last_miss}", "bold")
                self._show(exercise)
                word = self._read(f"{clock_text(run.seconds_left)} {exercise.color} to move> ")
                if word == "back":
                    break
                with self._output.explaining():
                    run.attempt(parse_move(word))
        finally:
            run.suspend()
        output.say(
            " ".join(filter(None, (run.ending, f"{run.solved} solved.", run.verdict))), "bold"
        )
        if output.interactive:
            self._read("Enter goes back> ")

    def _read(self, prompt: str) -> str:
        return self._output.read_or_back(prompt).lower()

    def _puzzles(self, difficulty: Difficulty | None) -> Puzzles:
        return Puzzles(self._services, difficulty, self._rng.getrandbits(32))

    def _choose_lesson(self) -> Lesson | None:
        done, following = self._progress.lessons_done, self._progress.next_lesson
        self._output.say(f"\nThe course: {len(done)} of {len(lessons())} lessons done", "bold")
        width = max(len(lesson.title) for lesson in lessons().values()) + 2
        for lesson in lessons().values():
            row = Text.assemble(
                (f"{lesson.number:>3} ", TYPED),
                ("✓ " if lesson.key in done else "  ", f"bold {RIGHT}"),
                (f"{lesson.title:<{width}}", "bold" if lesson is following else ""),
                (self._output.plain(lesson.summary), "dim"),
            )
            self._output.write(link(row, str(lesson.number)))
        default = following.number if following else 1
        while (answer := self._read(f"Lesson, or back [{default}]> ")) != "back":
            with self._output.explaining():
                return _numbered(answer or str(default))
        return None

    def _sum_up(self, lesson: Lesson) -> None:
        self._output.new_page()
        if lesson.key in self._progress.lessons_done:
            done, total = self._progress.course
            self._output.say(
                f"\n✓ {lesson.title}: done. That is {done} of {total}.", f"bold {NOTICE}"
            )
        for term, meaning in lesson.terms.items():
            self._output.say(f"{term}: {meaning}")

    def _work_through(self, practice: Practice) -> bool:
        """Every exercise in turn. False if the user goes back before the end."""
        try:
            while (exercise := self._ready(practice)) is not None:
                word = self._work_on(practice, exercise)
                if word == "back":
                    return False
                if word in _DIFFICULTIES:
                    practice = self._puzzles(_DIFFICULTIES[word])
                else:
                    practice.advance()
            return True
        finally:
            practice.suspend()

    def _work_on(self, practice: Practice, exercise: Exercise) -> str:
        """One exercise. Returns the word that ended it."""
        output, in_lesson = self._output, isinstance(practice, LessonRun)
        ways_out = ("back", "next", "skip", *(() if in_lesson else _DIFFICULTIES))
        self._present(practice, exercise)
        while True:
            solved = exercise.state is ExerciseState.SOLVED
            asking = "Which square?> " if exercise.pointing else f"{exercise.color} to move> "
            word = self._read("Enter for the next, or back> " if solved else asking)
            if word in ways_out or (solved and word in ("", "puzzle")):
                return word
            if solved and word == "learn" and (lesson := practice.lesson):
                self._work_through(LessonRun(self._services, lesson))
                return "next"
            with output.explaining(_HELP):
                if word in ("help", "?") or solved:
                    output.say(_help_for(practice), "dim")
                elif word in ("", "board"):
                    self._present(practice, exercise)
                else:
                    self._obey(practice, exercise, word)

    def _present(self, practice: Practice, exercise: Exercise) -> None:
        output, caption = self._output, practice.caption
        heading = caption if isinstance(practice, LessonRun) else f"{exercise.heading} ({caption})"
        output.new_page()
        output.say(f"\n{heading}", "bold")
        if exercise.text:
            output.say(exercise.text)
        self._show(exercise)
        output.say(exercise.task, "bold")
        output.say(_help_for(practice), "dim")

    def _obey(self, practice: Practice, exercise: Exercise, word: str) -> None:
        say, before = self._output.say, (exercise.position, exercise.squares)
        if word == "hint":
            practice.hint()
        elif word == "answer":
            practice.reveal()
        else:
            practice.attempt(parse_move(word, exercise.position.size))
        while exercise.state is ExerciseState.ANSWERING:
            practice.answer()
        if (exercise.position, exercise.squares) != before:
            self._show(exercise)
        refuted, solved = (
            exercise.state is each for each in (ExerciseState.REFUTED, ExerciseState.SOLVED)
        )
        praise = "Right. " if exercise.deserves_praise else ""
        say(praise + exercise.message, WRONG if refuted else RIGHT if solved else "")
        if refuted:
            practice.try_again()
            again = "Try again." if exercise.pointing else "That move is taken back. Try again."
            say(f"{again} Enter shows the board.", "dim")
        if solved and practice.outcome:
            say(f"{practice.outcome}.", "bold")
        if solved and (lesson := practice.lesson) and not exercise.clean:
            say(f"Lesson {lesson.number}, {lesson.title}, teaches this: type learn.", "dim")
        self._ready(practice)

    def _show(self, exercise: Exercise) -> None:
        line, output = exercise.shown, self._output
        position = line.board if line else exercise.position
        playing = exercise.state is ExerciseState.ASKING and not exercise.pointing
        counts = [
            Text.assemble(output.board_style.disc(color), f" {name} {position.count(color)}")
            for color, name in exercise.names.items()
        ]
        output.board(
            position,
            legal=position.legal_squares() if playing else 0,
            last=exercise.last_move,
            numbered=line.numbered if line else (),
            first=line.start.turn if line else None,
            marked=line.squares if line else exercise.squares,
            labels={} if exercise.ruled_out is None else {exercise.ruled_out: output.plain("×")},
            beside=counts,
        )

    def _ready(self, practice: Practice) -> Exercise | None:
        def ready() -> bool:
            practice.update()
            return not practice.busy or bool(practice.error)

        wait(self._output, self._services, "Solving…", ready)
        if practice.error:
            raise OthelloError(practice.error)
        return practice.exercise


def _help_for(practice: Practice) -> str:
    return _PUZZLE_HELP if isinstance(practice, Puzzles) else _HELP


def _numbered(number: str) -> Lesson:
    for lesson in lessons().values():
        if number.lower() in (str(lesson.number), lesson.key, lesson.title.lower()):
            return lesson
    raise OthelloError(f"the lessons are numbered from 1 to {len(lessons())}")
