"""Questions that stop a playback just before the search answers them."""

import math
from dataclasses import dataclass

from othello.engines.score import Kind
from othello.lab.narration.sentences import sentence
from othello.lab.narration.wording import as_subject
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import NodeFacts, facts
from othello.lab.recording.soundness import fault_in
from othello.lab.recording.tree import Tree

LOOK_AHEAD = 5_000  # steps, so that looking for a question never holds up a frame
CHOICES = 4


@dataclass(frozen=True, slots=True)
class QuizQuestion:
    """A question asked at `step`, about `node`; the picture at `reveal` shows the answer."""

    step: int
    reveal: int
    node: int
    text: str
    choices: tuple[str, ...]
    answer: str
    because: str
    asks_value: bool = False  # if so, the picture must hide what the node is worth


class Quiz:
    """The question on show, the answer given to it, and the score."""

    def __init__(self, *, on: bool = False) -> None:
        self.on = on
        self.question: QuizQuestion | None = None
        self.given: str | None = None
        self.right = self.answered = 0

    @property
    def waiting(self) -> QuizQuestion | None:
        return self.question if self.given is None else None

    def ask(self, question: QuizQuestion) -> None:
        self.question, self.given = question, None

    def answer(self, choice: str) -> None:
        self.given = choice
        self.answered += 1
        self.right += self.question is not None and choice == self.question.answer


def next_question(tree: Tree, after: int, until: int | None = None) -> QuizQuestion | None:
    """The first question at a step later than `after` and no later than `until`."""
    until = min(tree.last if until is None else until, after + LOOK_AHEAD)
    for step in range(after + 1, until + 1):
        if tree.kind(step) is StepKind.LEAVE and (question := _question(tree, step)):
            return question
    return None


def _question(tree: Tree, step: int) -> QuizQuestion | None:
    """A child has just come back. Either its parent goes on, is cut off, or has seen them all."""
    node = tree.parent(tree.node_at(step))
    if node == NO_NODE:
        return None
    turns = (StepKind.ENTER, StepKind.CUTOFF, StepKind.LEAVE, StepKind.STOP)
    reveal = next((at for at in range(step + 1, tree.steps) if tree.kind(at) in turns), None)
    if reveal is None or tree.kind(reveal) is StepKind.STOP:
        return None
    known = facts(tree, node, reveal)
    if tree.kind(reveal) is StepKind.LEAVE:
        return _about_value(tree, step, reveal, known)
    return _about_pruning(tree, step, reveal, known)


def _about_value(tree: Tree, step: int, reveal: int, known: NodeFacts) -> QuizQuestion | None:
    children = (facts(tree, child, step) for child in tree.children(known.node, step))
    values = sorted({child.value for child in children if child.value is not None})
    fault = fault_in(tree, reveal)
    if len(values) < 2 or not (fault or (known.kind is Kind.EXACT and known.value in values)):
        return None
    answer = tree.number(values[-1 if known.is_max else 0])
    if not fault and answer != tree.number(known.value or 0):
        return None  # a scan, which chooses by rules of its own
    if len(values) > CHOICES:  # the tempting wrong answer is the other extreme, so keep both ends
        values = values[: CHOICES // 2] + values[-CHOICES // 2 :]
    choices = tuple(dict.fromkeys(map(tree.number, values)))
    side = tree.side(known.node)
    player, pick = ("MAX", "highest") if known.is_max else ("MIN", "lowest")
    who = as_subject(side, player)
    text = f"All of {side}’s moves here have a value. What is this node worth?"
    because = fault.sentence if fault else f"{who} takes the {pick} value, {answer}."
    return QuizQuestion(step, reveal, known.node, text, choices, answer, because, asks_value=True)


def _about_pruning(tree: Tree, step: int, reveal: int, known: NodeFacts) -> QuizQuestion | None:
    """The right answer is what a sound search does, whatever this one did."""
    cut, fault = tree.kind(reveal) is StepKind.CUTOFF, fault_in(tree, reveal)
    alpha, beta = known.window
    if not cut and (alpha >= beta or math.isinf(known.given[1 if known.is_max else 0])):
        return None  # a cutoff that was missed; or nothing to compare with, so always no
    move = tree.names(tree.moves(reveal)[:1] if cut else [tree.move_at(reveal)])
    if cut:
        because = sentence(tree, reveal)
    else:
        low, high = map(tree.number, known.window)
        because = f"α = {low} is still below β = {high}, so {move} may matter."
    text = f"Is {tree.side(known.node)}’s next move, {move}, searched or pruned?"
    answer = "Pruned" if cut and not fault else "Searched"
    return QuizQuestion(step, reveal, known.node, text, ("Searched", "Pruned"), answer, because)
