"""Ten levels, with Easy, Medium and Hard among them.

Levels are defined by depth, so they are as strong on a slow machine as on a fast one. After
changing one, or the weights of `master`, measure the ladder again: docs/development.md says how.
"""

from dataclasses import replace
from typing import Final, NamedTuple

from othello.engines.master.book import PROVED_EMPTIES
from othello.players.level_evaluation import Evaluation

# A cap for huge boards and slow machines. With the time to stop, a move stays under 3 seconds.
LONGEST_THOUGHT: Final = 2.5


class Learner(NamedTuple):
    """A level in plain Python: a shallow alpha-beta with an imperfect evaluation."""

    depth: int
    evaluation: Evaluation


class Expert(NamedTuple):
    """A level played by `master`."""

    depth: int
    exact_empties: int
    noise: float  # in discs: it never picks a move that it scores more than this below the best
    stand_in_depth: int | None  # for `deepening`, above 8x8, where `master` cannot play
    exact_on_6x6: int = 0  # if more than `exact_empties`


class Strength(NamedTuple):
    """A stop on the menu's strength control."""

    spec: str
    name: str
    summary: str
    elo: int  # on 8x8, with level 1 at 0; fixed, since people's ratings rest on it

    @property
    def is_level(self) -> bool:
        return self.spec not in CLASSICS


SOUND: Final = Evaluation(corners=100, x_squares=-40, c_squares=-10, moves=6)

LEARNERS: Final = {
    # Like most beginners, the first two are drawn to the squares that lead to a corner.
    "level1": Learner(1, Evaluation(discs=1, x_squares=5, noise=12)),
    "level2": Learner(1, Evaluation(discs=1, corners=40, x_squares=2, noise=12)),
    "level3": Learner(1, Evaluation(discs=1, corners=40, x_squares=-7, noise=12)),
    "level4": Learner(2, Evaluation(discs=1, corners=60, x_squares=-15, moves=1, noise=46)),
    "level5": Learner(2, replace(SOUND, noise=40)),
    "level6": Learner(3, replace(SOUND, noise=15)),
}
EXPERTS: Final = {
    "level7": Expert(depth=1, exact_empties=4, noise=12, stand_in_depth=4),
    "level8": Expert(depth=1, exact_empties=8, noise=4, stand_in_depth=5),
    "level9": Expert(depth=5, exact_empties=14, noise=2, stand_in_depth=6),
    # On 6x6 it always plays from the book of proofs, and solves from where that ends.
    "level10": Expert(
        depth=14, exact_empties=20, noise=0, stand_in_depth=None, exact_on_6x6=PROVED_EMPTIES - 1
    ),
}
CLASSICS: Final = {
    "easy": "greedy",
    "medium": "regional",
    "hard": "alphabeta:depth=4,heuristic=regional",
}

STRENGTHS: Final = (
    Strength("level1", "Level 1", "Has just learned the rules.", 0),
    Strength("easy", "Easy", "Flips as many discs as it can.", 79),
    Strength("level2", "Level 2", "Takes a corner when it sees one.", 250),
    Strength("level3", "Level 3", "Is wary of the squares next to a corner.", 483),
    Strength("medium", "Medium", "Knows good squares from bad ones.", 659),
    Strength("level4", "Level 4", "Thinks about your reply.", 768),
    Strength("level5", "Level 5", "Plays to run you out of good moves.", 1064),
    Strength("hard", "Hard", "Looks four moves ahead for good squares.", 1237),
    Strength("level6", "Level 6", "Plans three moves ahead.", 1376),
    Strength("level7", "Level 7", "Knows good shapes, but often errs.", 1695),
    Strength("level8", "Level 8", "Seldom errs; perfect for the last 8 moves.", 1960),
    Strength("level9", "Level 9", "Looks 5 moves ahead; perfect for the last 14.", 2660),
    Strength("level10", "Level 10", "Looks 14 moves ahead; perfect for the last 20.", 3190),
)
