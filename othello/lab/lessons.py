"""Short lessons. Each page runs a real search, and stops it where there is something to see."""

from dataclasses import dataclass
from enum import Enum
from itertools import islice
from typing import Final

from othello.lab.recording.columns import StepKind
from othello.lab.recording.facts import best_hit
from othello.lab.recording.tree import Tree
from othello.model import Game, Position


class StopAt(Enum):
    """Where a page pauses its search. Most are a kind of step, and how many of them go by first."""

    FIRST_LEAF = StepKind.LEAF, 0
    FIRST_CUTOFF = StepKind.CUTOFF, 0
    FIRST_ROWS = StepKind.STORE, 3  # when the table has a few
    FIRST_UNMAKE = StepKind.UNMAKE, 0
    FIRST_DIVIDE = StepKind.DIVIDE, 0
    FIRST_COMBINE = StepKind.COMBINE, 0
    FIRST_PLAYOUT = StepKind.SIMULATE, 0  # when its random game has ended
    LATE_SELECT = StepKind.SELECT, 60  # when enough playouts are in for win rates to steer the next
    FIRST_MOVE = "first move"  # when the root's first move has its value
    BEST_HIT = "best hit"  # the one that saves most
    END = "end"

    def step(self, tree: Tree) -> int | None:
        """Where this is in `tree`; `None` until the search has come that far."""
        if isinstance(self.value, tuple):
            kind, skipped = self.value
            steps = (step for step in range(tree.steps) if tree.kind(step) is kind)
            if (step := next(islice(steps, skipped, None), None)) is not None:
                return step
        if self is StopAt.BEST_HIT and tree.finished and tree.hits:
            return best_hit(tree)
        if self is StopAt.FIRST_MOVE and tree.nodes > 1 and tree.left(1) < tree.last:
            return tree.left(1) + 1
        return tree.last if tree.finished else None


@dataclass(frozen=True, slots=True)
class LessonPage:
    """A search, where to stop it, and what to say. `versus` adds a second; `select` is a line."""

    engine: str
    stop: StopAt
    text: str
    versus: str | None = None
    select: str = ""
    whole: bool = False  # it shows the whole search, as rings
    table: bool = False  # and the table in place of the code


@dataclass(frozen=True, slots=True)
class LabLesson:
    title: str
    summary: str
    moves: str
    pages: tuple[LessonPage, ...]
    size: int = 8

    @property
    def position(self) -> Position:
        return Game.from_moves(self.moves, Position.start(self.size)).position


_THREE_MOVES = "c4e3f6c6e2f5b7g7g5h4"
# fmt: off
LESSONS: Final = (
    LabLesson("Greed loses", "The move that flips the most hands over a corner.",
           "e6f6c4c3g6e7c2b3e8b2", (
        LessonPage("greedy", StopAt.END,
            "Greedy counts the discs that each move flips, and takes the most: a2 flips 4. "
            "It never asks what White does next."),
        LessonPage("minimax:depth=2", StopAt.END,
            "Look just one reply ahead and a2 is the worst move of all, −31: White answers in "
            "the corner, a1. Black should take that corner itself, for 22.", select="a2 a1"),
    )),
    LabLesson("Minimax", "Assume that the opponent finds the best reply.", _THREE_MOVES, (
        LessonPage("minimax:depth=2", StopAt.FIRST_MOVE,
            "Green leaves are evaluated for Black. After h5 it is White who chooses among 0, −1 "
            "and 0, and White wants the lowest. So h5 is worth −1."),
        LessonPage("minimax:depth=2", StopAt.END,
            "Black takes the highest of −1, −3 and 20. There is a leaf worth 24, but White "
            "would never go there. Min, then max: that is the whole algorithm."),
    )),
    LabLesson("Backtracking", "One board: make a move, explore it, take it back.", _THREE_MOVES, (
        LessonPage("backtracking:depth=2", StopAt.FIRST_LEAF,
            "Minimax copied the board for every node. This search has only one. It has made two "
            "moves on it, and the leaf is whatever the board shows now."),
        LessonPage("backtracking:depth=2", StopAt.FIRST_UNMAKE,
            "Before it can try the next reply it must undo this one: lift the disc, and turn back "
            "the ones that it flipped. Step back and forth, and watch the board."),
        LessonPage("backtracking:depth=2", StopAt.END,
            "Every move was unmade, so the board is as it began. The same 12 nodes as minimax and "
            "the same answer, 20, with memory for only one line of play."),
    )),
    LabLesson("Divide and conquer", "Split the problem, solve the parts, combine them.",
           _THREE_MOVES, (
        LessonPage("dnc:depth=2", StopAt.FIRST_DIVIDE,
            "Divide. “What is this position worth?” becomes the same question three times, once "
            "for each move, and each is one move shallower."),
        LessonPage("dnc:depth=2", StopAt.FIRST_COMBINE,
            "Conquer each part by itself, down to leaves that need no search. Then combine: "
            "White takes the lowest of the answers, −1, as merge sort would merge its halves."),
        LessonPage("dnc:depth=2", StopAt.END,
            "The last combine gives 20. No part knew anything of the others, so none could be "
            "skipped. The next lessons save work by letting the parts share what they learn."),
    )),
    LabLesson("A first cutoff", "Why alpha-beta may skip a branch and still be right.",
           _THREE_MOVES, (
        LessonPage("alphabeta:depth=2", StopAt.FIRST_MOVE,
            "Black now knows that h5 is worth −1, and will never settle for less. That "
            "guarantee is α, and it is handed down to every later move."),
        LessonPage("alphabeta:depth=2", StopAt.FIRST_CUTOFF,
            "White’s first reply to f7 already gives −2. Other replies could only lower that, "
            "so f7 cannot beat h5, and the two orange moves are skipped."),
        LessonPage("minimax:depth=2", StopAt.END,
            "The same move and the same value as minimax, from 10 nodes instead of 12. "
            "Pruning never changes the answer, and it saves far more as the tree gets deeper.",
            versus="alphabeta:depth=2"),
    )),
    LabLesson("Order matters", "Try the best move first, and most of the tree falls away.",
           "d3e3f4c3c2d2", (
        LessonPage("minimax:depth=4", StopAt.END,
            "Whatever is orange is never searched, and a cutoff needs a good "
            "move in hand: worst moves first, alpha-beta visits 2,600 of minimax’s 5,468 nodes.",
            versus="alphabeta:depth=4,order=worst", whole=True),
        LessonPage("alphabeta:depth=4,order=worst", StopAt.END,
            "With the best moves first it needs 155 for the same value. Good order takes the "
            "work from about b^d towards b^(d/2): twice the depth in the same time.",
            versus="alphabeta:depth=4,order=best", whole=True),
    )),
    LabLesson("Dynamic programming", "Two move orders, one position: solve it only once.",
           "d5e5b3d6e6d2d1", (
        LessonPage("memo:depth=5", StopAt.FIRST_ROWS,
            "This is minimax with a memory. Each position that it finishes goes into a table, with "
            "its value. It prunes nothing.", table=True),
        LessonPage("memo:depth=5", StopAt.BEST_HIT,
            "b2 f5 f6 and f6 f5 b2 lead to the very same board. The table has its value, so the "
            "29 nodes under the first visit are not searched again.", table=True),
        LessonPage("minimax:depth=5", StopAt.END,
            "That is dynamic programming: the same answer for less work. Whatever is purple "
            "came from the table, and the nearer a hit is to the root, the more it saves.",
            versus="memo:depth=5", whole=True),
        LessonPage("alphabeta:depth=7", StopAt.END,
            "A table works beside pruning too, and the deeper the search, the more move orders "
            "meet: at depth 7 it cuts 19,722 nodes to 18,058.",
            versus="dp:depth=7", whole=True),
    ), size=6),
    LabLesson("Solving 4×4", "Search to the end, and the value is no longer a guess.", "", (
        LessonPage("dp:depth=20", StopAt.FIRST_LEAF,
            "This board is small enough to follow every line to its end. Each leaf is then a "
            "finished game with a result, and no heuristic has to guess."),
        LessonPage("dp:depth=20", StopAt.END,
            "So the value at the root is a proof. W+10 says that whatever Black does, White "
            "can win by 10."),
        LessonPage("alphabeta:depth=20", StopAt.END,
            "Minimax needs 224,821 nodes for this proof. Pruning brings that down to 16,307, "
            "and the table to 11,200.",
            versus="dp:depth=20", whole=True),
    ), size=4),
    LabLesson("Monte Carlo", "No heuristic: play at random, and count who wins.",
           "e6f6c4c3g6e7c2b3e8b2", (
        LessonPage("mcts", StopAt.FIRST_PLAYOUT,
            "This search knows only the rules. It adds one move to its tree, plays the game out "
            "at random, and counts the result at every node on the way. Step on to see it."),
        LessonPage("mcts", StopAt.LATE_SELECT,
            "One game proves nothing, but many do. Each playout follows the best win rate plus a "
            "bonus for neglect, so good moves are studied deeply and none is forgotten."),
        LessonPage("mcts", StopAt.END,
            "Nobody told it that corners are good, yet a1 drew the most playouts, because random "
            "games through it kept winning. It is an estimate: run it again, and the rates move."),
    )),
)
# fmt: on
