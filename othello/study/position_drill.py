"""Any positions as puzzles: an OBF set, or the endings of games."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from othello.coach.causes.reasons import with_causes
from othello.coach.engine import Effort
from othello.coach.jobs import CoachServices, EvaluatedMoves, Query, evaluate_and_test
from othello.coach.review.demonstration import ShownLine
from othello.coach.review.verdict import Verdict
from othello.coach.training.exercise import Exercise, ExerciseState, PlayOut, SearchedExercise
from othello.coach.training.practice import Practice
from othello.coach.training.puzzles import Puzzle
from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from othello.formats.game_record import MoveScore, Record
from othello.formats.wording import with_minus
from othello.model import PASS, Color, Game, OthelloError, Position

ENDING: Final = 12  # the most empty squares in the ending of a game
FEWEST_EMPTIES: Final = 5


class DrillPosition(NamedTuple):
    """A position to solve, a line on where it is from, and any scores that its file gives."""

    position: Position
    origin: str = ""
    scores: tuple[MoveScore, ...] = ()

    @classmethod
    def of(cls, record: Record) -> "DrillPosition":
        position = record.game().position
        if position.must_pass:
            return cls(position.play(PASS))
        return cls(position, scores=record.scores)


def ending_of(game: Game, you: Color | None) -> DrillPosition | None:
    """The first choice that `you`, or else anyone, had among the last squares."""
    most = min(ENDING, Effort.usual(game.size).exact)
    for node in (game.root, *game.line()):
        position = node.position
        in_reach = FEWEST_EMPTIES <= position.empties <= most and you in (None, position.turn)
        if in_reach and len(position.legal_moves()) > 1:
            names = " v ".join(map(game.info.name, Color))
            return DrillPosition(position, f"{names}, move {game.discs_placed(node) + 1}.")
    return None


class PositionDrill(Practice):
    """`count` problems, each fetched by its index only when it is reached.

    One is passed over if it is `None` or cannot be read, or if no move in it is wrong.
    """

    def __init__(
        self,
        services: CoachServices,
        count: int,
        problem_at: Callable[[int], DrillPosition | None],
        first: int = 0,
    ) -> None:
        super().__init__(services)
        self.count, self.index, self.asked = count, first, 0
        self._first = first
        self._problem_at = problem_at
        self._problem: DrillPosition | None = None

    @property
    def caption(self) -> str:
        return "" if self.over else f"{self.index + 1:,} of {self.count:,}"

    @property
    def over(self) -> bool:
        return self.index >= self.count

    @property
    def busy(self) -> bool:
        return super().busy if self.exercise else not self.over

    @property
    def summary(self) -> tuple[str, str]:
        if self.busy:
            return "One moment…", self.error or "The engine is evaluating every move."
        heading = f"{self.solved} of {self.asked} at the first try"
        left_out = self.count - self._first - self.asked
        why = f"Left out, for having no choice that matters or not being readable: {left_out:,}."
        return heading if self.asked else "Nothing to solve", why * bool(left_out)

    def advance(self) -> None:
        self.index, self._problem = min(self.index + 1, self.count), None
        self._begin(None)

    def update(self) -> bool:
        if self.exercise or self.over:
            return super().update()
        problem = self._problem = self._problem or self._fetch()
        evaluated = self._evaluated(problem) if problem else None
        if problem and evaluated is None:
            return False
        if problem and evaluated and _worse(problem.position, evaluated.lines):
            self.asked += 1
            self._begin(_exercise(problem, evaluated))
        else:
            self.advance()
        return True

    def _fetch(self) -> DrillPosition | None:
        try:
            problem = self._problem_at(self.index)
        except OthelloError:
            return None
        return problem if problem and len(problem.position.legal_moves()) > 1 else None

    def _evaluated(self, problem: DrillPosition) -> EvaluatedMoves | None:
        """The engine's, once it has them. Beyond what it solves at once, a file's scores stand."""
        position, effort = problem.position, Effort.usual(problem.position.size)
        given = {move: score for move, score in problem.scores if move is not None}
        if position.empties <= effort.exact or given.keys() != set(position.legal_moves()):
            return self._jobs.result(Query(evaluate_and_test, position, effort))
        best_first = sorted(given, key=lambda move: -given[move])
        lines = (Variation((m,), Score(given[m], Unit.DISCS, Kind.EXACT)) for m in best_first)
        return EvaluatedMoves(tuple(lines))


class _FindTheBest(SearchedExercise):
    """Any move as good as the best will do."""

    def __init__(self, position: Position, evaluated: EvaluatedMoves) -> None:
        lines, tested = evaluated
        source = "" if lines[0].score.is_exact else ", by the engine's estimate"
        heading, task = f"{position.turn} to play", f"Find the best move{source}."
        known = with_causes(Verdict(position, _worse(position, lines)[0], lines[0]), tested)
        super().__init__(known, heading, task, Effort.usual(position.size))
        self.supply(lines, tested)

    def _go_on(self, verdict: Verdict) -> None:
        if len(verdict.played.moves) > 1 or self._asked.play(verdict.move).is_over:
            super()._go_on(verdict)
            return
        # A file gives a score, but no line to play out or to explain.
        self.state, name = ExerciseState.SOLVED, self._asked.move_name(verdict.move)
        text = f"By the file's scores, {name} is best: {verdict.played.score} discs in the end."
        self._show(ShownLine(self._asked, (verdict.move,), 1, 0, "", with_minus(text)))


def _worse(position: Position, lines: Sequence[Variation]) -> list[Variation]:
    return [line for line in lines if not Verdict(position, line, lines[0]).as_good]


def _exercise(problem: DrillPosition, evaluated: EvaluatedMoves) -> Exercise:
    """A game's ending with one way to win is played out. A set asks for the best move."""
    exercise: Exercise
    lines, tested = evaluated
    if problem.origin and lines[0].score.value > 0 > lines[1].score.value:
        exercise = PlayOut(
            Puzzle(problem.position, lines, causes=tuple(each.causes for each in tested))
        )
    else:
        exercise = _FindTheBest(problem.position, evaluated)
    exercise.text = problem.origin
    return exercise
