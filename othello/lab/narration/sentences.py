"""Each step of a search, in one sentence with its real numbers."""

import math

from othello.engines.score import Kind
from othello.formats.wording import counted, with_minus
from othello.lab.narration.wording import spoken
from othello.lab.playouts import PHASES, playout_sentence
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import Role, child_by, facts, nodes_saved
from othello.lab.recording.soundness import fault_in
from othello.lab.recording.tree import Tree
from othello.model import PASS


def sentence(tree: Tree, step: int) -> str:
    """What happens at `step`. It never gives away a later one."""
    if step < 0:
        if tree.finished:
            move = "its move" if tree.chosen is None else tree.name(tree.chosen)
            return f"This player gives {move} without reporting a search."
        return "The search is starting…"
    if (kind := tree.kind(step)) in PHASES:
        return playout_sentence(tree, step)
    if tree.node_at(step) == NO_NODE and kind is not StepKind.ITERATION:
        return f"The engine reported “{kind.name.lower()}” outside any node."
    if fault := fault_in(tree, step):
        return fault.sentence
    narrator = _BoardStep(tree, step) if tree.board else _TextbookStep(tree, step)
    return str(getattr(narrator, kind.name.lower())())


class _BoardStep:
    """One step. The method named after its kind makes its sentence."""

    def __init__(self, tree: Tree, step: int) -> None:
        self.tree, self.step = tree, step
        self.node = tree.node_at(step)
        self.value = tree.value(step)
        self.move = tree.move_at(step)
        self.maximizer, self.number = tree.root.maximizer, tree.number
        turn, name = tree.turn(self.node), tree.root.side_name
        self.is_max = turn is self.maximizer
        self.side, self.other, self.max_side = name(turn), name(turn.other), name(self.maximizer)

    def spoken(self, node: int) -> str:
        known = facts(self.tree, node, self.step)
        return spoken(self.value, known.kind, self.maximizer)

    def enter(self) -> str:
        tree, side = self.tree, self.side
        if (move := tree.move(self.node)) is None:
            if self.node > 0:
                return "The search starts again from the root, to look deeper."
            if tree.first_note:
                return f"{side} evaluates the moves as they stand, and looks no further ahead."
            return self._sides()
        action = "must pass" if move == PASS else f"tries {tree.name(move)}"
        alpha, beta = tree.window(self.step)
        if math.isinf(alpha) and math.isinf(beta):
            return f"{self.other} {action}."
        window = f"α = {self.number(alpha)}, β = {self.number(beta)}"
        return f"{self.other} {action}, and hands down the window {window}."

    def _sides(self) -> str:
        return f"{self.side} is MAX and wants the highest value; {self.other} is MIN, the lowest."

    def leaf(self) -> str:
        value = self.number(self.value)
        if note := self.tree.note(self.step):
            return f"{self.tree.names(self.tree.line(self.node))} scores {value}: {note}."
        return self._evaluation(value)

    def _evaluation(self, value: str) -> str:
        if not self.tree.is_final(self.step):
            worth = f"{value} for {self.max_side}"
            return f"The search looks no deeper: the heuristic scores this position {worth}."
        position = self.tree.state(self.node)
        if position.margin == 0:
            return "The game is over, and it is a draw: 0."
        winner = position.turn if position.margin > 0 else position.turn.other
        return f"The game is over, and {winner} wins by {abs(position.margin)}: {value}."

    def improve(self) -> str:
        tree = self.tree
        before = facts(tree, self.node, self.step - 1)
        child = child_by(tree, self.node, self.move, self.step)
        gives = self.number(self.value) if child == NO_NODE else self.spoken(child)
        text = f"{tree.name(self.move)} gives {gives}, "
        if before.best is None:
            text += f"{self.side}’s best here so far"
        elif self._is_worse_than(before.best):
            rival = tree.name(before.best)
            return f"{text}worse for {self.side} than {rival}, yet it is preferred."
        else:
            text += f"better for {self.side} than {tree.name(before.best)}"
        alpha, beta = tree.window(self.step)
        if alpha > before.window[0]:
            text += f", so α rises to {self.number(alpha)}"
        elif beta < before.window[1]:
            text += f", so β falls to {self.number(beta)}"
        return f"{text}."

    def _is_worse_than(self, move: int) -> bool:
        """Only a faulty engine prefers a move to one that did better."""
        child = child_by(self.tree, self.node, move, self.step)
        if child == NO_NODE or move == self.move or self.tree.left(child) > self.step:
            return False
        lead = self.value - self.tree.value(self.tree.left(child))
        return not self.tree.first_note and (lead < 0 if self.is_max else lead > 0)

    def cutoff(self) -> str:
        skipped = self.tree.moves(self.step)
        rest = "the other move is" if len(skipped) == 1 else f"the other {len(skipped)} moves are"
        known = facts(self.tree, self.node, self.step)
        elsewhere = known.given[1 if known.is_max else 0]
        if known.value is None or math.isinf(elsewhere):
            return f"The engine has seen enough here, so {rest} skipped."
        can = "can get" if known.is_max else f"can hold {self.max_side} to"
        return (
            f"{self.other} already has {self.number(elsewhere)} elsewhere and {self.side} "
            f"{can} {self.number(known.value)} here, so {rest} skipped."
        )

    def leave(self) -> str:
        tree = self.tree
        known = facts(tree, self.node, self.step)
        parent = tree.parent(self.node)
        if parent == NO_NODE:
            return self._verdict(known.best)
        name = tree.names(tree.line(self.node)[-1:])
        if known.role is Role.BRANCH and known.best is not None:
            reply = tree.name(known.best)
            text = f"{name} is worth {self.spoken(self.node)} after {self.side}’s reply {reply}"
        else:
            text = f"{name} hands back {self.spoken(self.node)}"
        above = facts(tree, parent, self.step)
        if above.best is not None and above.value is not None:
            lead = self.value - above.value
            if (lead if above.is_max else -lead) <= 0:
                had = f"{self.number(above.value)} from {tree.name(above.best)}"
                return f"{text}: no better for {self.other} than {had}."
        return f"{text}."

    def _verdict(self, best: int | None) -> str:
        value = self.number(self.value)
        if best is None:
            return f"The position is worth {value} to {self.max_side}."
        move = self.tree.name(best)
        if reason := self.tree.note(self.step):
            return f"{self.side} chooses {move}, because {reason}."
        nodes = counted(self.tree.counts(self.step).nodes, "node")
        return f"{self.side}’s best move is {move}, worth {value}, found in {nodes}."

    def hit(self) -> str:
        tree, value = self.tree, self.spoken(self.node)
        if (first_visit := tree.first_visit(self.step)) == NO_NODE:
            return f"DP HIT! The table already knows that this position is worth {value}."
        saved = nodes_saved(tree, first_visit)
        saving = counted(saved, "node") if saved else "one evaluation"
        now, first = tree.names(tree.line(self.node)), tree.names(tree.line(first_visit))
        return (
            f"DP HIT! {now} reaches the same position as {first}, "
            f"so its value, {value}, is reused, saving {saving}."
        )

    def store(self) -> str:
        kind = self.tree.stored_kind(self.step)
        value = spoken(self.value, kind, self.maximizer)
        what = "its value" if kind is Kind.EXACT else "a bound"
        return f"The table stores this position with {what}, {value}, in case it comes up again."

    def make(self) -> str:
        if self.move == PASS:
            return f"Make: {self.side} passes, and the one board only changes sides."
        move, flips = self.tree.name(self.move), self._flips()
        return f"Make: {self.side} puts {move}, flipping {flips}, on the one board."

    def unmake(self) -> str:
        if self.move == PASS:
            return f"Unmake: {self.side}’s pass is taken back."
        move, flips = self.tree.name(self.move), self._flips()
        return f"Unmake: {move} is lifted and {flips} turned back, as before."

    def _flips(self) -> str:
        return counted(self.tree.position(self.node).flips(self.move).bit_count(), "disc")

    def divide(self) -> str:
        parts = counted(len(self.tree.moves(self.step)), "smaller problem")
        return f"Divide: the position splits into {parts}, one for each of {self.side}’s moves."

    def combine(self) -> str:
        tree = self.tree
        answers = [facts(tree, child, self.step) for child in tree.children(self.node, self.step)]
        values = [self.number(known.value) for known in answers if known.value is not None]
        listed = ", ".join(values) if 0 < len(values) <= 8 else "all the answers"
        pick = "highest" if self.is_max else "lowest"
        chosen = f"{self.number(self.value)}, from {tree.name(self.move)}"
        return f"Combine: of {listed}, {self.side} takes the {pick}: {chosen}."

    def rule(self) -> str:
        tree, text = self.tree, self.tree.note(self.step)
        dropped, kept = tree.moves(self.step), tree.kept(self.step)
        if not dropped:
            return f"“{text}” rules nothing out, which leaves {counted(len(kept), 'move')}."
        if len(kept) < len(dropped):
            return f"“{text}” rules out all but {tree.names(kept, ', ')}."
        return f"“{text}” rules out {tree.names(dropped, ', ')}."

    def iteration(self) -> str:
        depth = self.tree.iterations(self.step)[-1]
        if not depth.lines:
            return f"Depth {depth.depth} is done."
        moves, score = depth.lines[0]
        worth = f"{with_minus(score)} {score.unit.value}"
        worth = worth.removesuffix("s") if worth.lstrip("+−≥≤").startswith("1 ") else worth
        return (
            f"Depth {depth.depth} is done after {counted(depth.nodes, 'node')}: the best line is "
            f"{self.tree.names(moves[:6])}, worth {'exactly ' * score.is_exact}{worth}."
        )

    def stop(self) -> str:
        finished = [root for root in self.tree.roots(self.step) if root != self.node]
        best = facts(self.tree, finished[-1], self.step).best if finished else None
        if best is None:
            return "The search was stopped before it had an answer."
        move = self.tree.name(best)
        return f"Time is up: this depth is dropped, and {move} from the last stands."


class _TextbookStep(_BoardStep):
    """A step in a tree that has no colours, squares or discs to speak of."""

    def _sides(self) -> str:
        if self.is_max:
            return "MAX moves first and wants the highest value; MIN wants the lowest."
        return "MIN moves first and wants the lowest value; MAX wants the highest."

    def _evaluation(self, value: str) -> str:
        return f"{self.tree.names(self.tree.line(self.node)[-1:])} is a leaf, worth {value}."

    def make(self) -> str:
        return f"Make: {self.side} goes down to {self.tree.name(self.move)}."

    def unmake(self) -> str:
        return f"Unmake: the search comes back up from {self.tree.name(self.move)}."


def headline_step(tree: Tree, step: int) -> int:
    """The latest step that is news at the root, for when single steps go by too fast to read."""
    root = tree.root_at(step)
    if root == NO_NODE or tree.left(root) <= step:
        return step
    finished = (tree.left(child) for child in tree.children(root, step))
    routine = StepKind.MAKE, StepKind.UNMAKE
    news = (own for own in tree.own_steps(root, step) if tree.kind(own) not in routine)
    return max([*news, *(left for left in finished if left <= step)])
