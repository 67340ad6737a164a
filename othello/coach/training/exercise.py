"""A position in which to find a move: a mistake to put right, a puzzle, or an ending to win.

An exercise never waits for a search. When `wanted` names a position, its owner has `evaluate_moves`
run wherever it likes and hands the lines to `supply`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from othello.coach.causes.reasons import SHOWN_PLIES, explain_without_answer, with_causes
from othello.coach.engine import Effort
from othello.coach.hints import HintStep, hint
from othello.coach.review.demonstration import ShownLine, demonstration, solution
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.training.puzzles import Puzzle
from othello.coach.words import cost, ending, outlook
from othello.engines.events import Variation
from othello.model import PASS, Color, Move, Position, move_name


class ExerciseState(Enum):
    ASKING = "asking"
    REFUTED = "refuted"  # a wrong move is on the board, until `try_again`
    ANSWERING = "answering"  # the other side is about to move, with `answer`
    SOLVED = "solved"


class Exercise(ABC):
    """A task on a board. Show `position` with `squares` tinted or, while there is one, `shown`."""

    def __init__(self, position: Position, heading: str, task: str) -> None:
        self.position = self._asked = position
        self.color = position.turn
        self.heading, self.task = heading, task
        self.text = ""  # what is to be read before the task
        self.pointing = False  # a square is to be pointed out, not played
        self.state = ExerciseState.ASKING
        self.message = ""
        self.last_move: Move | None = None
        self.squares = 0
        self.shown: ShownLine | None = None  # why the last move was wrong, or why it works
        self.contrast: ShownLine | None = None  # once solved: what is wrong with its rival
        self.clean = True  # no wrong move so far, and no answer given away
        self.hinted = False
        self.revealed = False
        self._hints_given = 0
        self._led_here: Move | None = None  # the move before the position that is asked about

    @property
    def wanted(self) -> Position | None:
        """The position whose moves must be evaluated before anything more can be tried."""
        return None

    @property
    def open(self) -> bool:
        """Whether it is for the player to act."""
        return self.state in (ExerciseState.ASKING, ExerciseState.REFUTED)

    @property
    def deserves_praise(self) -> bool:
        return self.state is ExerciseState.SOLVED and not self.revealed

    @property
    def ruled_out(self) -> Move | None:
        """A move on the board that is known to be wrong before it is tried."""
        return None

    @property
    def names(self) -> dict[Color, str]:
        """The player's side first. Both have their colour, which is what a task calls them."""
        return {self.color: f"{self.color} (you)", self.color.other: str(self.color.other)}

    @abstractmethod
    def attempt(self, move: Move) -> None:
        """Play `move` and check it."""

    @abstractmethod
    def hint(self) -> HintStep:
        """The next step of the hint. The last one gives the move away."""

    def reveal(self) -> None:
        """Play the best move for the player."""
        self.clean, self.revealed = False, True
        self.attempt(self._best_move())

    def answer(self) -> None:  # noqa: B027 - only a play-out has another side
        """Make the next ply that is not the player's to choose."""

    def try_again(self) -> None:
        """Take a wrong move back."""
        if self.state is ExerciseState.REFUTED:
            self.position, self.state = self._asked, ExerciseState.ASKING
            self.message, self.last_move, self.squares, self.shown = "", self._led_here, 0, None

    @abstractmethod
    def _best_move(self) -> Move: ...

    def _ask_next(self) -> None:
        """Ask about the position that play has reached."""
        self._asked, self._led_here, self._hints_given = self.position, self.last_move, 0
        self.state = ExerciseState.ASKING

    def _give(self, steps: Sequence[HintStep]) -> HintStep:
        step = steps[min(self._hints_given, len(steps) - 1)]
        self._hints_given += 1
        self.message, self.squares = step.text, step.squares
        if len(steps) > 1:  # being told of a forced move is no help
            self.hinted = True
            self.clean &= step.move is None
        return step

    def _show(self, line: ShownLine) -> None:
        self.position, self.last_move = line.positions[1], line.moves[0]
        self.shown, self.message, self.squares = line, line.text, 0


class SearchedExercise(Exercise):
    """An exercise that is checked against the engine's line for each move.

    `known` is the verdict on a wrong first move, whose reason is the exercise's idea.
    """

    rival = "The next best move"  # what to call that move

    def __init__(self, known: Verdict, heading: str, task: str, effort: Effort) -> None:
        super().__init__(known.position, heading, task)
        self.effort, self.known = effort, known
        self._lines: tuple[Variation, ...] = ()
        self._tested: Sequence[Verdict] = ()

    @property
    def wanted(self) -> Position | None:
        return self._asked if self.state is ExerciseState.ASKING and not self._lines else None

    def supply(self, lines: Sequence[Variation], tested: Sequence[Verdict] = ()) -> None:
        self._lines, self._tested = tuple(lines), tested

    def attempt(self, move: Move) -> None:
        """An illegal move raises an error, and changes nothing."""
        self._asked.play(move)
        verdict = Verdict.among(self._asked, self._lines, move)
        assert verdict is not None, "the moves have not been evaluated"
        is_known = (self.known.position, self.known.move) == (self._asked, move)
        verdict = self.known if is_known else with_causes(verdict, self._tested)
        if self._accepts(verdict):
            self._go_on(verdict)
        else:
            self._refute(verdict)

    def hint(self) -> HintStep:
        self.try_again()
        known = self.known if self.known.position == self._asked else None
        return self._give(hint(self._asked, self._lines, self._tested, known))

    def _best_move(self) -> Move:
        return self._lines[0].moves[0]

    def _accepts(self, verdict: Verdict) -> bool:
        return verdict.as_good

    def _go_on(self, verdict: Verdict) -> None:
        """Say why the move works. That is plainest beside a move that does not."""
        self.state, worse = ExerciseState.SOLVED, self.known
        if verdict.move != worse.best_move:
            worse = Verdict(self._asked, worse.played, verdict.played)
        self.contrast = _punished(worse)
        why, name = solution(worse, self.color), move_name(worse.move, self._asked.size)
        self._show(
            replace(why, text=f"{why.text} {self.rival}, {name}, {cost(worse) or 'is worse'}.")
        )

    def _refute(self, verdict: Verdict) -> None:
        """Play the punishment out, in words that leave the right move still to be found."""
        self.state, self.clean = ExerciseState.REFUTED, False
        start, line = self._asked, verdict.played.moves
        name = move_name(verdict.move, start.size)
        plies, squares = SHOWN_PLIES if len(line) <= SHOWN_PLIES else 2, 0
        if verdict.grade <= Grade.GOOD:
            opening = f"{name} is close, but there is a better move."
        elif reason := explain_without_answer(verdict, self.color):
            opening, plies, squares = reason.fault, 1 + len(reason.line), reason.squares
        else:
            opening = f"{name} {cost(verdict) or 'is not the best'}."
        opening += f" {outlook(start, verdict.played, self.color)}"
        moves = line[: max(2, plies)]
        point = min(plies, len(moves))
        self._show(ShownLine(start, moves, point, squares, "", opening))


class Retry(SearchedExercise):
    """One move from a game, to be chosen again. Any move as good as the best will do."""

    rival = "The move in the game"

    def __init__(self, verdict: Verdict) -> None:
        position = verdict.position
        effort = Effort.usual(position.size)
        effort = Effort(effort.depth, position.empties if verdict.exact else 0)
        played = move_name(verdict.move, position.size)
        task = f"In the game, {position.turn} played {played}."
        super().__init__(verdict, "Find a better move", task, effort)

    @property
    def ruled_out(self) -> Move | None:
        return self.known.move if self.state is ExerciseState.ASKING else None

    def supply(self, lines: Sequence[Variation], tested: Sequence[Verdict] = ()) -> None:
        """Estimates wobble from one search to the next; the review's own two lines stand."""
        if self.known.causes is None:
            self.known = with_causes(self.known, tested)
        known = (self.known.best, self.known.played)
        rest = [line for line in lines if line.moves[0] not in [k.moves[0] for k in known]]
        listed = sorted((*rest, known[1]), key=lambda line: -line.score.value)
        super().supply((known[0], *listed), tested)

    def _accepts(self, verdict: Verdict) -> bool:
        return verdict.as_good and verdict.move != self.known.move


class BestMove(SearchedExercise):
    """A midgame puzzle: one move is clearly the best."""

    def __init__(self, puzzle: Puzzle) -> None:
        position, task = puzzle.position, "One move is clearly the best. Find it."
        super().__init__(
            puzzle.verdict, f"{position.turn} to play", task, Effort.usual(position.size)
        )
        self.supply(puzzle.lines, puzzle.verdicts)


class PlayOut(SearchedExercise):
    """An ending, played to the end against perfect defence. Every move must keep the win."""

    def __init__(self, puzzle: Puzzle) -> None:
        position = puzzle.position
        heading = f"{position.turn} to play and win"
        task = "Only one first move wins. Find it, and play on to the end."
        super().__init__(puzzle.verdict, heading, task, Effort.to_the_end(position))
        self.supply(puzzle.lines, puzzle.verdicts)
        self._defence: list[Move] = []

    def _accepts(self, verdict: Verdict) -> bool:
        return verdict.played.score.value > 0

    def _go_on(self, verdict: Verdict) -> None:
        self.position, self.last_move = self._asked.play(verdict.move), verdict.move
        self.squares, self.shown = 0, None
        self._defence = list(verdict.played.moves[1:])
        self.message = f"{move_name(verdict.move, self.position.size)} keeps the win."
        self._settle()

    def answer(self) -> None:
        move = self._defence.pop(0)
        if self.position.turn is self.color:
            self.message += " You have no move, so you pass."
        elif move == PASS:
            self.message += f" {self.color.other} has to pass."
        else:
            self.message += f" {self.color.other} answers {move_name(move, self.position.size)}."
        self.position = self.position.play(move)
        self.last_move = self.last_move if move == PASS else move
        self._settle()

    def _settle(self) -> None:
        if self.position.is_over:
            self.state = ExerciseState.SOLVED
            why, whole = solution(self.known, self.color), self.known.best.moves
            self.shown = replace(why, moves=whole) if whole[: why.point] == why.numbered else why
            self.message = f"{ending(self.position, self.color)} {self.shown.text}"
            self.contrast = replace(_punished(self.known), moves=self.known.played.moves)
        elif self.position.turn is self.color and not self.position.must_pass:
            self._ask_next()
            self._lines = ()
        else:
            self.state = ExerciseState.ANSWERING


def _punished(verdict: Verdict) -> ShownLine:
    line = demonstration(verdict, verdict.color)[0]
    return replace(line, title=f"Why not {move_name(verdict.move, verdict.position.size)}?")
