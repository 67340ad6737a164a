"""A game with a verdict on every move, filled in from the last move backward."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from itertools import accumulate
from threading import Event
from typing import Any, Final

from othello import __version__
from othello.coach.causes.trials import examined
from othello.coach.engine import (
    Cancelled,
    Effort,
    best_line,
    completed,
    estimator,
    has_master,
    line_after,
    preceded_by,
    search,
)
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.words import line_text
from othello.engines.driver import CancelledError
from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from othello.files.versioned import reading, structure, unstructure
from othello.model import PASS, Color, Game, Move, Position
from othello.model.notation import parse_moves

VERSION: Final = 1
SOLVERS: Final = 2  # the longest solve takes about as long as all the others, so more would idle
POLL_SECONDS: Final = 0.02
DEALT_PLIES: Final = 8  # the length of an XOT opening, and the most that a balanced one has


@dataclass
class _StoredLine:
    line: str
    score: float
    unit: Unit
    kind: Kind

    @classmethod
    def of(cls, line: Variation, size: int) -> _StoredLine:
        return cls(line_text(line.moves, size), line.score.value, line.score.unit, line.score.kind)

    def played_from(self, position: Position) -> Variation:
        moves = tuple(parse_moves(self.line, position.size))
        if not moves or abs(self.score) > 1e6:
            raise ValueError("a line or its score is missing")
        for move in moves:
            position = position.play(move)
        return Variation(moves, Score(self.score, self.unit, self.kind))


@dataclass
class _StoredVerdict:
    played: _StoredLine
    best: _StoredLine
    depth: int = 0
    rival: _StoredLine | None = None
    causes: list[str] | None = None

    @classmethod
    def of(cls, verdict: Verdict) -> _StoredVerdict:
        size = verdict.position.size
        played, best = (_StoredLine.of(line, size) for line in (verdict.played, verdict.best))
        rival = verdict.rival and _StoredLine.of(verdict.rival, size)
        causes = None if verdict.causes is None else sorted(verdict.causes)
        return cls(played, best, verdict.depth, rival, causes)


@dataclass(kw_only=True)
class _StoredReview:
    start: Position
    moves: str
    engine: str | None = None
    release: str | None = None
    dealt: int = 0
    verdicts: list[_StoredVerdict | None]


class Review:
    """A line of moves and the verdicts on them, by ply. Passes are plies too.

    `verdicts[ply]` is on `moves[ply]`, played from `positions[ply]`. The first `dealt` plies were
    given to the players, and are nobody's errors.
    """

    def __init__(self, start: Position, moves: Iterable[Move], dealt: int = 0) -> None:
        self.dealt = dealt
        self.moves = tuple(moves)
        self.positions = tuple(accumulate(self.moves, Position.play, initial=start))
        self.verdicts: list[Verdict | None] = [None] * len(self.moves)

    @classmethod
    def of(cls, game: Game) -> Review:
        """An empty review of the game's current line."""
        return cls(game.root.position, (node.move for node in game.line()), _dealt_plies(game))

    @property
    def size(self) -> int:
        return self.positions[0].size

    @property
    def complete(self) -> bool:
        return None not in self.verdicts

    @property
    def in_discs(self) -> bool:
        """Whether no verdict is in a heuristic's points."""
        return all(verdict.unit is Unit.DISCS for _, verdict in self.evaluated())

    def fill(
        self, effort: Effort | None = None, cancelled: Cancelled = None
    ) -> Generator[int, None, None]:
        """Evaluate the moves that are `pending`, and yield the ply of each.

        Going backward, a solved position hands its value to the move that led to it. The long
        solves run ahead on two threads, the longest first. Each is still one thread's search, so
        the verdicts repeat.
        """
        effort = effort or Effort.thorough(self.size)
        pending, stop = self.pending(effort), Event()
        solvers = ThreadPoolExecutor(SOLVERS, "review")
        try:
            proofs = {
                ply: solvers.submit(self._proof, ply, effort, stop.is_set)
                for ply in pending
                if effort.solves_slowly(self.positions[ply])
                and not _is_settled(self.verdicts[ply], effort)
            }
            for ply in reversed(pending):
                while ply in proofs and not wait([proofs[ply]], POLL_SECONDS).done:
                    if cancelled and cancelled():
                        raise CancelledError
                self.evaluate(
                    ply, effort, cancelled, proofs[ply].result() if ply in proofs else None
                )
                yield ply
        finally:
            stop.set()
            solvers.shutdown(cancel_futures=True)

    def pending(self, effort: Effort) -> list[int]:
        """The plies that lack a verdict or its causes, or whose estimate `effort` would better."""
        return [
            ply
            for ply, known in enumerate(self.verdicts)
            if known is None or known.causes is None or not _is_settled(known, effort)
        ]

    def evaluate(
        self, ply: int, effort: Effort, cancelled: Cancelled = None, proof: Variation | None = None
    ) -> Verdict:
        """Find the verdict on one ply, and keep it. What seems an error is searched again.

        `proof` is the position's best line, if it has been solved already.
        """
        verdict = self.verdicts[ply]
        for look in (effort, effort.second_look):
            if not _is_settled(verdict, effort):
                found = self._verdict_on(ply, look, cancelled, proof)
                verdict = replace(found, depth=look.depth, dealt=ply < self.dealt)
        assert verdict is not None
        self.verdicts[ply] = verdict = examined(verdict, effort, cancelled)
        return verdict

    def _proof(self, ply: int, effort: Effort, cancelled: Cancelled) -> Variation | None:
        """Solve the position, unless `evaluate` would be content with an estimate."""
        position = self.positions[ply]
        if position.empties > effort.exact:
            estimate = replace(self._verdict_on(ply, effort, cancelled), dealt=ply < self.dealt)
            if _is_settled(replace(estimate, depth=effort.depth), effort):
                return None
        return best_line(position, Effort.to_the_end(position), cancelled)

    def _verdict_on(
        self, ply: int, effort: Effort, cancelled: Cancelled, proof: Variation | None = None
    ) -> Verdict:
        position, move = self.positions[ply], self.moves[ply]
        following = self.verdicts[ply + 1] if ply + 1 < len(self.moves) else None
        onward = preceded_by(move, following.best) if following else None
        if onward and len(position.legal_moves()) == 1:  # so an exact value is handed back too
            return Verdict(position, onward, onward)
        best = proof or best_line(position, effort, cancelled)
        if onward and onward.score.is_exact and best.score.is_exact:
            played = onward
        elif onward and not best.score.is_exact and self._loses_every_disc(onward.score):
            played = onward  # a selective search from here can overlook what the next one found
            if best.moves[0] == move:
                lines = search(position, effort.limits(position, 2), cancelled).lines
                other = next(line for line in lines if line.moves[0] != move)
                best = completed(position, other, cancelled)
        elif best.moves[0] == move and not self.positions[ply + 1].is_over:
            played = best
        else:
            played = line_after(position, move, effort, cancelled)
        if best.score.is_exact and played.score.kind is Kind.ESTIMATE:  # the proof overrules it
            at_most = replace(played.score, value=min(played.score.value, best.score.value))
            return Verdict(position, played._replace(score=at_most), best)
        return Verdict.between(position, played, best)

    def _loses_every_disc(self, score: Score) -> bool:
        return score.unit is Unit.DISCS and score.value == -(self.size**2)

    def evaluated(self, color: Color | None = None) -> list[tuple[int, Verdict]]:
        """The plies that have a verdict, in order and without the passes."""
        return [
            (ply, verdict)
            for ply, verdict in enumerate(self.verdicts)
            if verdict and verdict.move != PASS and color in (None, verdict.color)
        ]

    def number(self, ply: int) -> int:
        """The number of the move at `ply`. Passes are not counted."""
        return self.positions[0].empties - self.positions[ply].empties + 1

    def score(self, index: int) -> Score | None:
        """What `positions[index]` is worth to Black, once that is known."""
        at_end = index == len(self.moves)
        verdict = self.verdicts[index - at_end] if self.moves else None
        if verdict is None:
            return None
        score = verdict.played.score if at_end else verdict.best.score
        return score if verdict.color is Color.BLACK else -score

    @property
    def solved_from(self) -> int:
        """The first ply from which every verdict is exact; past the last if there is none."""
        ply = len(self.moves)
        while ply and (verdict := self.verdicts[ply - 1]) and verdict.exact:
            ply -= 1
        return ply

    @property
    def losing_move(self) -> int | None:
        """The ply that provably lost: the loser could draw or win before it, and never again."""
        end = self.score(len(self.moves))
        if end is None or not end.is_exact or end.value == 0:
            return None
        loser = Color.WHITE if end.value > 0 else Color.BLACK
        for ply in reversed(range(self.solved_from, len(self.moves))):
            verdict = self.verdicts[ply]
            if verdict and verdict.color is loser and verdict.best.score.value >= 0:
                return ply
        return None

    def adopt(self, other: Review) -> None:
        """Take over the verdicts of a review of this line, or of one that began the same way."""
        for ply, verdict in enumerate(other.verdicts[: len(self.moves)]):
            position, move = self.positions[ply], self.moves[ply]
            if verdict and (verdict.position, verdict.move) == (position, move):
                self.verdicts[ply] = replace(verdict, dealt=ply < self.dealt)

    def to_data(self) -> dict[str, Any]:
        """The review as plain data, ready for JSON."""
        size = self.size
        stored = _StoredReview(
            start=self.positions[0],
            moves=line_text(self.moves, size),
            engine=estimator(size),
            release=__version__,
            dealt=self.dealt,
            verdicts=[_StoredVerdict.of(each) if each else None for each in self.verdicts],
        )
        return unstructure(stored, VERSION)

    @classmethod
    def from_data(cls, data: Any) -> Review:
        """The reverse of `to_data`. Every line is replayed, so a damaged review goes no further.

        Estimates by another version of the engine are kept, and count as `pending`. So do the
        verdicts of another release, whose rules may have found other causes.
        """
        with reading("the stored review"):
            stored = structure(data, _StoredReview, VERSION)
            size = stored.start.size
            review = cls(stored.start, parse_moves(stored.moves, size), stored.dealt)
            stale = has_master() and stored.engine != estimator(size)
            same_rules = stored.release == __version__
            for ply, (move, each) in enumerate(zip(review.moves, stored.verdicts, strict=True)):
                if each is None:
                    continue
                position = review.positions[ply]
                played, best = each.played.played_from(position), each.best.played_from(position)
                if played.moves[0] != move:
                    raise ValueError("it belongs to a different game")
                causes = each.causes if same_rules else None
                review.verdicts[ply] = replace(
                    Verdict.between(position, played, best),
                    depth=0 if stale else each.depth,
                    dealt=ply < review.dealt,
                    rival=each.rival.played_from(position) if each.rival else None,
                    causes=None if causes is None else frozenset(causes),
                )
        return review


def _dealt_plies(game: Game) -> int:
    """An XOT game says so. In a game played here, the moves that were dealt took no time."""
    if "xot" in game.info.tags.get("Variant", "").lower():
        return DEALT_PLIES
    untimed = next((ply for ply, node in enumerate(game.line()) if node.seconds is not None), 0)
    return untimed if untimed <= DEALT_PLIES else 0


def _is_settled(verdict: Verdict | None, effort: Effort) -> bool:
    """Whether searching with `effort` would find no more than this."""
    if verdict is None:
        return False
    nearly_solved = verdict.position.empties == effort.exact + 1
    if verdict.grade >= (Grade.GOOD if nearly_solved else Grade.INACCURACY):
        effort = effort.second_look
    deep_enough = verdict.depth >= effort.depth and verdict.position.empties > effort.exact
    return verdict.exact or deep_enough
