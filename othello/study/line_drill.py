"""Drilling the repertoire: the user plays their moves, and the replies follow the archive."""

import random
from collections.abc import Callable, Mapping
from typing import Final

from othello.coach.hints import HintStep
from othello.coach.jobs import CoachServices
from othello.coach.openings import opening_name
from othello.coach.progress.training import SITTING, days_until
from othello.coach.training.exercise import Exercise, ExerciseState
from othello.coach.training.practice import Practice
from othello.coach.words import part_of_board
from othello.formats.wording import counted
from othello.model import PASS, Color, Move, Position
from othello.study.keys import alike_moves
from othello.study.repertoire import Repertoire, RepertoireError, Urgency

TASK: Final = "Play the move from your repertoire."


class RepertoireDrill(Practice):
    """Line after line, until no move is due or the sitting is over.

    `played` gives the number of games for each move in a position.
    """

    def __init__(
        self,
        services: CoachServices,
        repertoire: Repertoire,
        color: Color,
        played: Callable[[Position], Mapping[Move, int]],
        seed: int | None = None,
    ) -> None:
        super().__init__(services)
        self.repertoire, self.color, self.played = repertoire, color, played
        self.rng = random.Random(seed)
        self.begun = 0  # lines
        self._warn = services.warn
        self.advance()

    @property
    def caption(self) -> str:
        return f"As {self.color} · {counted(self.repertoire.due(self.color), 'move', 'no')} due"

    @property
    def summary(self) -> tuple[str, str]:
        heading = f"{self.solved} of {counted(self.begun, 'line')} without a mistake"
        if due := self.repertoire.due(self.color):
            return heading, f"Still due: {counted(due, 'move')}."
        if (when := self.repertoire.next_due(self.color)) is None:
            return heading, "You know every move."
        days = days_until(when, self.repertoire.now())
        return heading, f"Nothing more is due. The next move comes back in {counted(days, 'day')}."

    def advance(self) -> None:
        lines = (line for line in self.repertoire.lines if line.color is self.color)
        starts = dict.fromkeys(line.start for line in lines)
        urgencies = {start: self.repertoire.urgency_from(self.color, start) for start in starts}
        most = max(urgencies.values(), default=None)
        if most is None or self.begun >= SITTING or (self.begun and most is Urgency.NONE):
            self._begin(None)
            return
        self.begun += 1
        start = self.rng.choice([start for start in urgencies if urgencies[start] is most])
        self._begin(_LineExercise(self, start))

    def most_urgent(self, position: Position) -> list[Move]:
        """The repertoire's moves that lead to what most needs drilling, one of any alike."""
        known = self.repertoire.moves(self.color, position)
        moves = [group[0] for group in alike_moves(position) if group[0] in known]
        urgencies = {
            move: self.repertoire.urgency_from(self.color, position.play(move)) for move in moves
        }
        return [move for move in moves if urgencies[move] is max(urgencies.values())]

    def reply(self, position: Position) -> tuple[Move, str]:
        """The other side's move, and a sentence about it."""
        moves, games = self.most_urgent(position), self.played(position)
        (move,) = self.rng.choices(moves, [1 + games.get(move, 0) for move in moves])
        if move == PASS:
            return move, f"{position.turn} has to pass."
        said, total = f"{position.turn} plays {position.move_name(move)}", sum(games.values())
        if move in games:
            said += f", as in {games[move]:,} of {counted(total, 'game')}"
        return move, f"{said}."

    def record(self, position: Position, remembered: bool) -> None:
        try:
            self.repertoire.record(position, remembered)
        except RepertoireError as error:
            self._warn(f"Your drill is not being kept: {error}.")


class _LineExercise(Exercise):
    """One way through the repertoire. Each of the user's moves is scored by its first try."""

    def __init__(self, drill: RepertoireDrill, start: Position) -> None:
        super().__init__(start, f"You are {drill.color}", TASK)
        self.color, self._drill = drill.color, drill
        self._missed = False  # on this move
        self._set_aside: set[Move] = set()  # moves of the repertoire that are not asked for now
        self._settle()

    @property
    def deserves_praise(self) -> bool:
        """Getting through a line by being corrected does not."""
        return super().deserves_praise and self.clean

    def attempt(self, move: Move) -> None:
        after, name = self._asked.play(move), self._asked.move_name(move)
        if move in self._set_aside:
            self.message = f"{name} is in your repertoire, but this time play another of its moves."
            return
        self.position, self.last_move, self.squares = after, move, 0
        if move not in self._moves(self._asked):
            self._miss()
            self.state, self.message = ExerciseState.REFUTED, f"{name} is not in your repertoire."
            return
        if not self._missed:
            self._drill.record(self._asked, True)
        self.message = f"Your move is {name}." if self._missed else f"{name} is right."
        self._settle()

    def hint(self) -> HintStep:
        self.try_again()
        self._miss()
        move = self._best_move()
        place, squares = part_of_board(move, self._asked.size)
        named = HintStep(f"Play {self._asked.move_name(move)}.", 1 << move, move)
        return self._give([HintStep(f"Look in the {place}.", squares), named])

    def reveal(self) -> None:
        self._miss()
        super().reveal()

    def answer(self) -> None:
        move, self.message = self._drill.reply(self.position)
        self.position = self.position.play(move)
        self.last_move = self.last_move if move == PASS else move
        self._settle()

    def _best_move(self) -> Move:
        return self._drill.most_urgent(self._asked)[0]

    def _moves(self, position: Position) -> list[Move]:
        return self._drill.repertoire.moves(self.color, position)

    def _miss(self) -> None:
        if not self._missed:
            self._drill.record(self._asked, False)
        self._missed, self.clean = True, False

    def _settle(self) -> None:
        position = self.position
        self.heading = opening_name([position]) or self.heading
        if not (moves := self._moves(position)):
            self.state, self.task = ExerciseState.SOLVED, ""
            self.message += " That is the end of the line."
            if not self.clean:
                self.message += " What you missed comes back first."
        elif position.turn is not self.color or position.must_pass:
            self.state = ExerciseState.ANSWERING
        else:
            self._ask_next()
            self._missed = False
            wanted = self._drill.most_urgent(position)
            rest = [each for each in alike_moves(position) if each[0] in set(moves) - set(wanted)]
            self._set_aside = {move for alike in rest for move in alike}
            others = " or ".join(position.move_name(each[0]) for each in rest)
            self.task = f"Play a move from your repertoire other than {others}." if rest else TASK
