"""An opponent's search in a player's words."""

from collections.abc import Sequence

from othello.engines import Result
from othello.engines.heuristics import Share
from othello.engines.master.book import FROM_BOOK
from othello.engines.score import WIN, Kind, Unit
from othello.formats.wording import counted, with_minus
from othello.lab.narration.sentences import sentence
from othello.lab.playouts import playout_result
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import Role, nodes_saved
from othello.lab.thinking.branches import Branch, Moves, Reading, Standing, Value
from othello.lab.thinking.explanation import Difference, Explanation, MissedMove
from othello.lab.thinking.readings import AnswerReading, PlayoutReading, TreeReading
from othello.lab.thinking.work import HIT
from othello.model import PASS, Move
from othello.players.compiled import wipe_out_risks
from othello.players.level_evaluation import NOISE

_TERMS = {"moves": "legal moves", NOISE: "random noise"}
_ADVANTAGES = {
    "moves": "leads to a better balance of legal moves",
    NOISE: "did better from the random noise",
}


class Sentences:
    """What there is to say of one search. `name` is that of the opponent who made it."""

    def __init__(self, reading: Reading, name: str, explanation: Explanation) -> None:
        self._reading, self._name, self._explanation = reading, name, explanation
        self._move = reading.position.move_name
        self._side = reading.position.turn

    @property
    def scale(self) -> str:
        """Whose the values are, and what they count."""
        reading, name = self._reading, self._name
        if isinstance(reading, PlayoutReading):
            return f"Values are the share of {name}’s random games that {self._side} won"
        if reading.result and _is_remembered(reading.result):
            return f"Values are the opening book’s, in discs for {self._side}"
        own = "own, noise included" if self._explanation.missed else "own"
        return f"Values are {name}’s {own}, in {reading.unit.value} for {self._side}"

    def title(self, step: int, *, is_live: bool, is_switched: bool) -> str:
        result = self._reading.result
        if result is None or (is_live and not self._reading.is_verdict(step)):
            return f"{self._name} is thinking"
        if is_switched:
            return f"Its search for {self._line(result.pv[:1])}, run again"
        return f"How {self._name} chose {self._line(result.pv[:1])}"

    def at(self, step: int) -> str:
        """What is happening at `step`."""
        reading = self._reading
        if reading.result and reading.is_verdict(step):
            return self._verdict(reading.result)
        if isinstance(reading, PlayoutReading) and step >= 0:
            return self._playout(reading, step)
        if step < 0 or not isinstance(reading, TreeReading):
            moves = counted(len(reading.position.legal_moves()), "move")
            return f"{self._name} has {moves} to choose from."
        tree, focus = reading.tree, reading.focus(step)
        if tree.kind(step) is StepKind.RULE:
            return sentence(tree, step)
        if tree.kind(step) is StepKind.HIT:
            return self.about(focus, step)
        if reading.deepens and tree.left(tree.root_at(step)) <= step:
            return self._depth(reading, step)
        return self.about(focus[:1], step) if focus else self.at(-1)

    def about(self, path: Moves, step: int) -> str:
        """What the search makes of the last move of `path`."""
        reading, line = self._reading, self._line(path)
        branch = reading.branch(path, step)
        if branch is None or branch.standing is Standing.WAITING:
            if isinstance(reading, AnswerReading):
                return f"{self._name} has told nothing of {line}."
            if reading.is_verdict(step):
                return f"{line} was never tried."
            return f"{line} has yet to be tried."
        if branch.standing is Standing.SKIPPED:
            if len(path) == 1:
                return f"{line} was ruled out, so nothing after it was searched."
            return f"{line} was pruned: it could not matter, so nothing after it was searched."
        if branch.role is Role.HIT and isinstance(reading, TreeReading):
            return self._hit(reading, branch, step)
        if branch.value is None:
            return f"Trying {line}."
        worth = self._worth(branch.value)
        if isinstance(reading, PlayoutReading):
            return f"{line}: {self._side} won {worth} of {counted(branch.work, 'random game')}."
        if len(path) > 1:
            return f"{line}: {worth}, after {counted(branch.work, 'position')}."
        return self._candidate(branch, worth, step)

    def expected(self, path: Moves) -> str:
        """What the search foresaw of the player's move at the end of `path`."""
        reading, name, move = self._reading, self._name, self._move(path[-1])
        branch, line = reading.branch(path, reading.last), reading.line(path, reading.last)
        worth = self._worth(branch.value) if branch and branch.value else ""
        if len(line) > len(path):
            answer = f"If you play {move}, {name} expects to answer {self._move(line[len(path)])}"
            return f"{answer}: {worth}." if worth else f"{answer}."
        if branch and branch.role is Role.LEAF:
            return f"{name} evaluated {move} at {worth}, and never looked at its own answer."
        if worth:
            return f"{name} evaluated {move} at {worth}, and kept no answer to it."
        if branch and branch.standing is Standing.SKIPPED:
            return f"{name} never looked at {move}: it was pruned."
        if reading.result and _is_remembered(reading.result):
            return f"{name} never looked at {move}: it played from memory."
        if isinstance(reading, AnswerReading):
            return f"{name} has told nothing of {move}."
        if isinstance(reading, TreeReading):
            if (depth := reading.depth(reading.tree.root_at(reading.last))) < len(path):
                ahead = counted(depth, "move")
                return f"{name} never looked at {move}: it sees only {ahead} ahead."
            if reading.tree.is_excerpt or reading.tree.truncated:
                return f"What {name} made of {move} is not in the part of its search that is kept."
        return f"{name} never looked at {move}."

    def why(self) -> str:
        """What set the move that was played above the runner-up."""
        reading, result = self._reading, self._reading.result
        assert result is not None
        chosen, rival = reading.branch(result.pv[:1], reading.last), reading.runner_up()
        move = self._line(result.pv[:1])
        if len(reading.position.legal_moves()) == 1:
            return f"{move} was its only move."
        if missed := self._missed_move():
            return self._noise_sentence(move, missed)
        if _is_remembered(result):
            return f"It did not search: it drew {move} from among the opening book’s sound moves."
        if not (chosen and chosen.value and rival and rival.value):
            if result.reason:
                return f"It played {move} because {result.reason}."
            return f"{self._name} gives no reason for {move}."
        other = self._move(rival.move)
        if isinstance(reading, PlayoutReading):
            return (
                f"{move} kept winning, so it had the most random games: {chosen.work:,} with "
                f"{chosen.text} won, against {rival.work:,} with {rival.text} for {other}."
            )
        if result.reason and chosen.note and rival.value.order < chosen.value.order:
            return f"It prefers {move} to {other}: {chosen.note}, against {rival.note}."
        if (true := self._explanation.rival) and chosen.value.score.kind is Kind.ESTIMATE:
            value = Value.of(true.score.value, Kind.EXACT, self._side, reading.unit, proved=False)
            return self._preference(move, chosen.value, self._move(true.moves[0]), value)
        return self._preference(move, chosen.value, other, rival.value)

    def shares(self, shares: Sequence[Share]) -> str:
        """How the shares of `master`'s network add up."""
        largest = max(shares, key=lambda share: abs(share.value))
        total = _tenths(sum(share.value for share in shares))
        off_board = sum(share.value for share in shares if not share.squares)
        rest = f", and {_tenths(off_board)} for the rest" if round(off_board, 1) else ""
        return (
            f"Unsearched, its network values this board at {total} discs for {self._side}: these "
            f"nine parts{rest}. Largest: {largest.label}, {_tenths(largest.value)}."
        )

    def missed(self) -> Move | None:
        """The move that it would have played without its noise, if that is another."""
        missed = self._missed_move()
        return missed.move if missed and not self._is_risky(missed.move) else None

    def _preference(self, move: str, value: Value, other: str, rival: Value) -> str:
        difference, values = self._explanation.difference, f"({value.text} against {rival.words})"
        prefers = f"It prefers {move} to {other}"
        is_close = rival.is_bound and difference is not None and difference.plies > 0
        if rival.order >= value.order and not is_close:
            return f"It tried {move} before {other}, and found {other} no better {values}."
        if value.score.is_exact:
            return f"{prefers} {values}: it has played both out to the end of the game."
        if max(abs(value.order), abs(rival.order)) > WIN:
            return f"{prefers} {values}: a game that is won or lost outweighs any estimate."
        if difference is None or difference.value <= 0:
            return f"{prefers} {values}, for a reason that its evaluation does not break down."
        if difference.plies:
            return f"{prefers} {values}. {_network_gain(difference)}"
        gap, label = value.order - rival.order, difference.chosen.label
        term = _TERMS.get(label, f"“{label}”")
        because = f"because {move} {_ADVANTAGES.get(label, f'scores better for {term}')}"
        if rival.is_bound:
            return f"{prefers} by at least {self._amount(gap)} {values}, mainly {because}."
        prefers = f"{prefers} by {self._amount(gap)} {values}"
        if not (rest := round(gap - difference.value, 2)):
            return f"{prefers}, {because}."
        gains = f"{move} gains {round(difference.value, 2):g} for {term}"
        if rest < 0:
            return f"{prefers}: {gains}, and loses {-rest:g} elsewhere."
        return f"{prefers}: {gains}, and {rest:g} elsewhere."

    def _candidate(self, branch: Branch, worth: str, step: int) -> str:
        reading, move = self._reading, self._move(branch.move)
        reply = "" if branch.reply is None else self._reply(branch.reply)
        if branch.standing is Standing.SEARCHING:
            return f"Trying {move}. The strongest reply so far, {reply}, holds it to {worth}."
        how = f" after the reply {reply}" if reply else f" ({branch.note})" if branch.note else ""
        leaders = (each for each in reading.candidates(step) if each.standing is Standing.BEST)
        if (best := next(leaders, branch)) == branch or best.value is None:
            if reading.is_verdict(step):
                return f"{move} is its choice: {worth}{how}."
            return f"{move} is the best so far: {worth}{how}."
        rival = f"{self._move(best.move)} has {best.value.words}"
        if branch.standing is Standing.EVALUATED:
            return f"{move} comes to {worth}{how}, and {rival}."
        if reply and reading.branches(branch.path, step):
            return f"It gives up on {move}: the reply {reply} holds it to {worth}, and {rival}."
        if weighed := reading.earlier_estimate(branch.move, step):
            leader, (depth, value) = self._move(best.move), weighed
            return (
                f"It gives up on {move}, which a quick test finds no better than {leader}. "
                f"At depth {depth} it was worth {self._worth(value)}."
            )
        return f"It gives up on {move}, which is worth {worth} when {rival}."

    def _verdict(self, result: Result) -> str:
        reading, name, move = self._reading, self._name, self._line(result.pv[:1])
        chosen = reading.branch(result.pv[:1], reading.last)
        if missed := self._missed_move():
            return self._noise_sentence(move, missed)
        if _is_remembered(result):
            return f"{name} does not search here: {move} is {result.reason}."
        if result.reason:
            return f"{name} chooses {move}: {result.reason}."
        if chosen is None or chosen.value is None:
            return f"{name} chooses {move}, and tells no more."
        verdict = f"{name} chooses {move}: {self._worth(chosen.value)}."
        if isinstance(reading, AnswerReading):
            return f"{verdict} There is no tree of this search."
        rival = reading.runner_up()
        if rival is None or rival.value is None:
            return verdict
        other, held = self._move(rival.move), rival.value.words
        if rival.standing is not Standing.REFUTED:
            return f"{verdict} Its second choice is {other}, with {held}."
        if rival.reply is None or not reading.branches(rival.path, reading.last):
            gave_up = f"{verdict} It gave up on {other}, which a quick test found no better"
            if weighed := reading.earlier_estimate(rival.move, reading.last):
                return f"{gave_up}; at depth {weighed[0]} it had {weighed[1].words}."
            return f"{gave_up}."
        reply = self._reply(rival.reply)
        if rival.value.order == chosen.value.order:
            return f"{verdict} It gave up on {other}, which is no better after the reply {reply}."
        return f"{verdict} It gave up on {other}, which the reply {reply} holds to {held}."

    def _missed_move(self) -> MissedMove | None:
        """A compiled level adds its noise as it chooses, and a Python one as it evaluates."""
        reading = self._reading
        if not (isinstance(reading, TreeReading) and reading.tree.is_excerpt and reading.result):
            return self._explanation.missed
        best = max(reading.result.lines, key=lambda line: line.score.value)
        loss = best.score.value - reading.result.score.value
        return MissedMove(best.moves[0], loss) if loss > 0 else None

    def _is_risky(self, move: Move) -> bool:
        reading = self._reading
        board = isinstance(reading, TreeReading) and reading.tree.is_excerpt and reading.tree.board
        return bool(board and move in wipe_out_risks(board))

    def _noise_sentence(self, move: str, missed: MissedMove) -> str:
        if self._is_risky(missed.move):
            return (
                f"{self._name} chooses {move}. {self._move(missed.move)} is worth "
                f"{self._amount(missed.loss)} more, but a reply would leave it very few discs."
            )
        return (
            f"{self._name} chooses {move} because of its random noise. Without that it would play "
            f"{self._move(missed.move)}, which is better by {self._amount(missed.loss)}."
        )

    def _depth(self, reading: TreeReading, step: int) -> str:
        leaders = reading.leaders(step)
        best = reading.branch(leaders[-1][1:], step) if leaders else None
        if best is None or best.value is None:
            return self.at(-1)
        ahead, move = counted(leaders[-1][0], "move"), self._move(best.move)
        worth = self._worth(best.value)
        if len(leaders) == 1:
            return f"Looking {ahead} ahead, {move} leads: {worth}."
        if (before := leaders[-2][1]) == best.move:
            return f"Looking {ahead} ahead, {move} still leads: {worth}."
        return f"Looking {ahead} ahead, {move} overtakes {self._move(before)}: {worth}."

    def _hit(self, reading: TreeReading, branch: Branch, step: int) -> str:
        tree, line = reading.tree, self._line(branch.path)
        first_visit = tree.first_visit(tree.entered(reading.node(branch.path, step)) + 1)
        if first_visit == NO_NODE:
            worth = self._worth(branch.value) if branch.value else "what it is"
            return f"{HIT} The table already knew that {line} is worth {worth}."
        same = f"{HIT} {line} reaches the same position as {tree.names(tree.line(first_visit))}"
        if saved := nodes_saved(tree, first_visit):
            return f"{same}, which saves searching {counted(saved, 'position')}."
        return f"{same}, which is not evaluated again."

    def _playout(self, reading: PlayoutReading, step: int) -> str:
        tree = reading.tree
        if tree.kind(step) is not StepKind.SIMULATE:
            return sentence(tree, step)
        number, end = tree.counts(step).leaves + 1, playout_result(tree, step)
        return (
            f"Game {number:,} begins {self._line(reading.focus(step))}, and after "
            f"{counted(len(tree.moves(step)), 'random move')} {end}."
        )

    def _worth(self, value: Value) -> str:
        """`at most +3 points for White`."""
        is_result = abs(value.order) > WIN
        if isinstance(self._reading, PlayoutReading) or (is_result and value.is_bound):
            return value.words
        if is_result or (value.score.is_exact and value.order):
            winner = self._side if value.order > 0 else self._side.other
            return f"a win for {winner} by {counted(round(abs(value.score.value)), 'disc')}"
        if value.score.is_exact:
            return "a draw"
        if value.score.unit is Unit.POINTS and abs(value.order) == 1:
            return f"{value.words} point for {self._side}"
        return f"{value.words} {value.score.unit.value} for {self._side}"

    def _amount(self, amount: float) -> str:
        unit = self._reading.unit
        if unit is Unit.POINTS and amount == round(amount):
            return counted(round(amount), "point")
        return f"{round(amount, 2):g} {unit.value}"

    def _reply(self, move: Move) -> str:
        return "(a pass)" if move == PASS else self._move(move)

    def _line(self, moves: Moves) -> str:
        return " ".join(map(self._move, moves))


def _network_gain(difference: Difference) -> str:
    chosen, other, plies = difference
    return (
        f"After {counted(plies, 'move')}, its network sees the largest gain in {chosen.label}: "
        f"{_tenths(chosen.value)} discs against {_tenths(other.value)}."
    )


def _tenths(discs: float) -> str:
    return with_minus(f"{discs:+.1f}") if round(discs, 1) else "0.0"


def _is_remembered(result: Result) -> bool:
    return result.reason == FROM_BOOK or result.reason.endswith("from memory")
