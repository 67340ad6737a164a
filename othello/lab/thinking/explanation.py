"""What takes more work to say of a search that has ended: why its move, and what it was spared."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Final, NamedTuple

from othello.engines import ENGINES, Limits, Result, Style, Term, master, run
from othello.engines.events import Variation
from othello.engines.heuristics import Share
from othello.engines.score import Kind
from othello.jobs import JobContext
from othello.lab.layout.sunburst import count_minimax
from othello.lab.thinking.branches import Moves
from othello.model import Move, Position
from othello.players.level_evaluation import Evaluation
from othello.players.parser import parse_player
from othello.players.player import Turn
from othello.players.spec import Spec

_WITH_HEURISTIC: Final = Style.FIXED_DEPTH, Style.DEEPENING


class Difference(NamedTuple):
    """The term of an evaluation that most favours one line over another, at the end of each."""

    chosen: Term
    rival: Term
    plies: int = 0  # for `master`, how far along the lines they were compared

    @property
    def value(self) -> float:
        return self.chosen.value - self.rival.value


class MissedMove(NamedTuple):
    """The move that a level would have played without its random error, and what that costs."""

    move: Move
    loss: float


@dataclass(frozen=True, slots=True)
class Explanation:
    difference: Difference | None = None
    missed: MissedMove | None = None
    rival: Variation | None = None  # the true runner-up, where pruning had left only bounds
    shares: tuple[Share, ...] = ()  # of what `master`'s network makes of the board after its move
    minimax_nodes: int = 0  # 0 until it has been counted
    estimated: bool = False  # from a sample
    without_table: Result | None = None  # the same search, pruning and all, but for DP


@dataclass(frozen=True, slots=True)
class Explain:
    """A job that sends an `Explanation` of a built-in player's search, and then fuller ones."""

    spec: str
    turn: Turn
    result: Result
    chosen: Moves
    rival: Moves

    def __call__(self, context: JobContext) -> None:
        position, spec = self.turn.position, Spec.parse(self.spec)
        player = parse_player(self.spec).player_for(self.turn)
        engine = player.engine_for(position.size)
        if player.needs_master(position.size):
            context.load_master(position.size)
            context.send(self._by_the_network())
            return
        if not self.result.nodes or engine is None or engine.style not in _WITH_HEURISTIC:
            return
        limits = player.limits_for(position.size, self.turn.seed)
        limits = replace(limits, depth=self.result.depth, seconds=None)
        missed = self._missed_move(limits, context)
        found = Explanation(self._difference(limits, self.rival), missed)
        context.send(found)
        if (switches := spec.switches) is None:
            return
        *_, (nodes, estimated) = count_minimax(position, self.result.depth)
        found = replace(found, minimax_nodes=nodes, estimated=estimated)
        if switches.dp and (switches.prune or not estimated):
            plain = ENGINES[spec.switched(dp=False).name]
            result = run(plain, position, limits, cancelled=context.cancelled)
            found = replace(found, without_table=result)
        context.send(found)
        if switches.prune and limits.plies > 1 and (rival := self._runner_up(limits, context)):
            difference = self._difference(limits, rival.moves)
            context.send(replace(found, rival=rival, difference=difference))

    def _by_the_network(self) -> Explanation:
        """The two lines are compared as far as the shorter goes, which is often the rival's."""
        root, plies = self.turn.position, min(len(self.chosen), len(self.rival))
        after = root.play(self.chosen[0])
        found = Explanation(shares=() if after.is_over else tuple(master.shares(after, root.turn)))
        ends = [reduce(Position.play, line[:plies], root) for line in (self.chosen, self.rival)]
        if not plies or any(end.is_over for end in ends):
            return found
        chosen, rival = (
            [Term(share.label, share.value, 1, 0) for share in master.shares(end, root.turn)]
            for end in ends
        )
        differences = (Difference(*pair, plies) for pair in zip(chosen, rival, strict=True))
        return replace(found, difference=max(differences, key=lambda each: each.value))

    def _runner_up(self, limits: Limits, context: JobContext) -> Variation | None:
        """Only among estimates: a result outweighs them, whatever it is made of."""
        others = (move for move in self.turn.position.legal_moves() if move != self.chosen[0])
        lines = [self._searched(move, limits, context) for move in others]
        estimates = [line for line in lines if line.score.kind is Kind.ESTIMATE]
        return max(estimates, key=lambda line: line.score.value, default=None)

    def _searched(self, move: Move, limits: Limits, context: JobContext) -> Variation:
        """A move's own value, which a search that prunes finds only for the best."""
        after, rest = self.turn.position.play(move), replace(limits, depth=limits.plies - 1)
        result = run(ENGINES["alphabeta"], after, rest, cancelled=context.cancelled)
        return Variation((move, *result.pv), -result.score)

    def _difference(self, limits: Limits, other: Moves) -> Difference | None:
        root, explain = self.turn.position, limits.heuristic.explain
        ends = [reduce(Position.play, line, root) for line in (self.chosen, other)]
        if not (other and explain) or any(end.is_over for end in ends):
            return None
        chosen, rival = (
            [term if end.turn is root.turn else _turned(term) for term in explain(end)]
            for end in ends
        )
        return max(map(Difference, chosen, rival), key=lambda each: each.value, default=None)

    def _missed_move(self, limits: Limits, context: JobContext) -> MissedMove | None:
        if (
            not isinstance(evaluation := limits.heuristic.evaluate, Evaluation)
            or not evaluation.noise
        ):
            return None
        sound = replace(limits, heuristic=replace(evaluation, noise=0).heuristic("sound"))
        position, engine = self.turn.position, ENGINES["alphabeta"]
        best = run(engine, position, sound, cancelled=context.cancelled)
        if best.move is None or best.move == self.chosen[0]:
            return None
        played = self._searched(self.chosen[0], sound, context).score
        loss = best.score.value - played.value
        return MissedMove(best.move, loss) if loss > 0 and played.unit is best.score.unit else None


def _turned(term: Term) -> Term:
    """As the other side sees it."""
    return term._replace(own=term.opponent, opponent=term.own)
