"""A review in use: it fills in while the player browses the game and tries variations."""

from collections.abc import Container
from copy import deepcopy
from typing import NamedTuple

from othello.coach import Review
from othello.coach.engine import Effort, reach
from othello.coach.jobs import CoachServices, FillReview, Query, verdict_on, why_stopped
from othello.coach.progress.training import Mistake
from othello.coach.review.praise import Praise, praise
from othello.coach.review.store import StoredReview
from othello.coach.review.summary import MoveTotals, opening_moment, turning_point
from othello.coach.review.tournament import ReviewedGame
from othello.coach.review.verdict import Grade, Verdict
from othello.formats.results import result_of
from othello.formats.wording import counted
from othello.jobs import JobSlot
from othello.model import Color, Game
from othello.model.browsing import GameBrowser
from othello.model.game import Node

NOTHING_TO_RETRY = "The coach has found no clear mistake that you played yourself."


class Step(NamedTuple):
    """The move that a review offers to explain next, and the words of the offer."""

    label: str
    node: Node


class ReviewSession(GameBrowser):
    """A review being browsed. Unless it is `in_place`, it moves in a copy of the game's line.

    Every move is first evaluated at the quick setting, so that there is soon something to read.
    Unless it is `quick`, the review is `finished` once it is thorough; it may `keep_solving` then.
    """

    def __init__(
        self,
        services: CoachServices,
        game: Game,
        you: Color | None = None,
        *,
        quick: bool = False,
        keep_solving: bool = False,
        in_place: bool = False,
    ) -> None:
        self.you = you
        self.review = Review.of(game)
        self._result = result_of(game)
        self.game = game if in_place else _line_alone(game)
        self.nodes = [self.game.root, *self.game.line()]
        self.finished = False
        self._services = services
        self._jobs = JobSlot(services.analyst)
        self._indexes = {node: index for index, node in enumerate(self.nodes)}
        self._variations: dict[Node, Verdict] = {}
        self._left_at_end = self.game.node is self.nodes[-1]
        self._is_whole = [game.root, *game.line()][-1].outcome is not None
        self._stored = StoredReview(services, self.review)
        self._stored.load()
        first = Effort.usual(game.size)
        self._enough = first if quick else Effort.thorough(game.size)
        self._passes = [first, self._enough]
        if keep_solving:
            self._passes.append(Effort(first.depth, reach(game.size).unasked))
        # Moves that took no time were set up, as from a file, and are not the player's mistakes.
        timed = [ply for ply, node in enumerate(game.line()) if node.seconds is not None]
        self._first_own_ply = timed[0] if timed and you else 0

    def name(self, color: Color) -> str:
        return "You" if color is self.you else self.game.info.name(color)

    def reviewed_game(self, number: int = 1) -> ReviewedGame:
        return ReviewedGame(number, self.review, self.game.info, self._result)

    def update(self) -> bool:
        """Keep the analyst busy, and take in what it has found. True if anything changed."""
        node = self.game.node
        if node.parent and node not in self._indexes and node not in self._variations:
            return self._evaluate_variation(node, node.parent)
        if not self._passes:
            return False
        if self.review.pending(self._passes[0]):
            updates = self._jobs.updates(FillReview(self.review, self._passes[0]))
            for ply, verdict in updates:
                self.review.verdicts[ply] = verdict
            return bool(updates)
        del self._passes[0]
        self.finished = not self.review.pending(self._enough)
        self._keep(leaving=False)
        if self._left_at_end and (moment := self.opening_moment):
            self.go_to(moment)  # what the player came for, unless they are looking elsewhere
            self._left_at_end = True
        return True

    def suspend(self) -> None:
        """Stop work and save. The next `update` carries on."""
        self._jobs.stop()
        self._keep(leaving=True)

    @property
    def error(self) -> str:
        return why_stopped(self._jobs)

    @property
    def done(self) -> float:
        """The share of the moves that have a verdict, with its causes."""
        left = sum(each is None or each.causes is None for each in self.review.verdicts)
        return 1 - left / max(1, len(self.review.moves))

    @property
    def progress(self) -> str:
        """Every move is evaluated quickly, and then again with care, which takes the longer."""
        if not self.working:
            return ""
        if not self.can_sum_up:
            return f"Reviewing… {self.done:.0%}"
        effort = self._passes[0] if self.finished else self._enough
        return f"Rechecking {counted(len(self.review.pending(effort)), 'more move')}…"

    @property
    def can_sum_up(self) -> bool:
        """An earlier release's review has every verdict at once, but must wait for their causes."""
        return self.done == 1

    @property
    def working(self) -> bool:
        """Whether verdicts may still come, or change."""
        return bool(self._passes) and not self.error

    def verdict(self, node: Node) -> Verdict | None:
        """On the move that led to `node`, once it is known."""
        index = self._indexes.get(node)
        return self.review.verdicts[index - 1] if index else self._variations.get(node)

    def praise(self, node: Node) -> Praise | None:
        """For the move of the game that led to `node`."""
        index = self._indexes.get(node)
        return praise(self.review, index - 1, self.you) if index else None

    @property
    def line(self) -> list[Node]:
        return self.nodes

    def go_to(self, node: Node) -> None:
        self._left_at_end = False
        super().go_to(node)

    def show_best(self) -> None:
        """Take the last move back, and lay out the coach's line in its place."""
        node = self.game.node
        if node.parent and (verdict := self.verdict(node)):
            self.go_to(node.parent)
            first, *_ = map(self.game.play, verdict.best.moves)
            self._variations[first] = Verdict(verdict.position, verdict.best, verdict.best)
            self.go_to(first)

    def leave_variation(self) -> None:
        """Back to the move that was really played."""
        self.go_to(self.nodes[min(self.index + 1, len(self.nodes) - 1)])

    def error_nodes(self) -> list[Node]:
        """The player's errors in order; either side's if there is no player."""
        verdicts = self.review.evaluated(self.you)
        return [self.nodes[ply + 1] for ply, each in verdicts if each.grade >= Grade.INACCURACY]

    def error_from_here(self, direction: int) -> Node | None:
        """The next of `error_nodes`, or the one before."""
        here = self.index
        onward = [n for n in self.error_nodes() if (self._indexes[n] - here) * direction > 0]
        return onward[0 if direction > 0 else -1] if onward else None

    @property
    def turning_point(self) -> Node | None:
        ply = turning_point(self.review) if self.review.complete else None
        return None if ply is None else self.nodes[ply + 1]

    @property
    def opening_moment(self) -> Node | None:
        ply = opening_moment(self.review, self.you).ply if self.review.complete else None
        return None if ply is None else self.nodes[ply + 1]

    def first_step(self) -> Step | None:
        """From the summary, to the moment that it speaks of."""
        return Step("Show me the moment", moment) if (moment := self.opening_moment) else None

    def next_step(self, explained: Container[Node]) -> Step | None:
        """An error still to be explained: the first if the moment is on show, and else the next."""
        if not (waiting := [each for each in self.error_nodes() if each not in explained]):
            return None
        later = [each for each in waiting if self._indexes[each] > self.index]
        error = later[0] if later and self.game.node is not self.opening_moment else waiting[0]
        if not self.review.complete:  # there may be more, and earlier ones
            return Step("Next error", error)
        return Step(f"Next error ({len(waiting)} left)", error)

    def mistakes(self) -> list[Mistake]:
        """What there is to retry: mistakes and blunders, or failing those, inaccuracies."""
        return self._errors(Grade.MISTAKE) or self._errors(Grade.INACCURACY)

    @property
    def can_solve_deeper(self) -> bool:
        room = self._solved_empties < reach(self.review.size).most
        return not self._passes and self.review.solved_from > 0 and room

    def solve_deeper(self) -> None:
        self._passes.append(Effort(self._enough.depth, self._solved_empties + 2))

    @property
    def _solved_empties(self) -> int:
        return self.review.positions[self.review.solved_from].empties

    def _errors(self, least: Grade) -> list[Mistake]:
        """Only those that the coach is sure of, and has finished with."""
        review, unsettled = self.review, self.review.pending(self._enough)
        return [
            Mistake(verdict, f"Move {review.number(ply)} against {self.name(verdict.color.other)}")
            for ply, verdict in review.evaluated(self.you)
            if verdict.grade >= least
            and verdict.sure
            and ply >= self._first_own_ply
            and ply not in unsettled
        ]

    def _evaluate_variation(self, node: Node, parent: Node) -> bool:
        verdict = self._jobs.result(Query(verdict_on, parent.position, node.move))
        if verdict:
            self._variations[node] = verdict
        return verdict is not None

    def _keep(self, *, leaving: bool) -> None:
        """A game's habits are stored once: when its review is finished, or else when it is left."""
        self._stored.save()
        if self.you is None:
            return
        progress, totals = self._services.progress, MoveTotals.of(self.review, self.you)
        for mistake in self._errors(Grade.MISTAKE):
            progress.training.remember_mistake(*mistake)
        played_here = self._first_own_ply <= self.review.dealt
        is_ready = self.finished or (leaving and self.can_sum_up)
        if is_ready and self._is_whole and played_here and totals.accuracy is not None:
            progress.habits.remember(self.review, self.you, totals.accuracy)


def _line_alone(game: Game) -> Game:
    copy = Game(game.root.position, deepcopy(game.info))
    nodes = [copy.root, *(copy.play(node.move) for node in game.line())]
    copy.node = nodes[min(len(game.moves), len(nodes) - 1)]
    return copy
