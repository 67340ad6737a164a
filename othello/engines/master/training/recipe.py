"""The training run, as data: which games are played, and what each fit learns from."""

from dataclasses import dataclass, replace

from othello.engines.master.book import PROVED_EMPTIES

GAMES_PER_JOB = 2000


@dataclass(frozen=True)
class Round:
    """Play games with the weights so far, then fit the weights to the latest games."""

    jobs: int
    depth: int  # of the search for each move
    exact: int  # the empty squares from which play is perfect
    breadth: int = 64  # earlier on, only this many moves are searched: those that look best
    own_percent: int = 30  # how much of a label is the position's own search value
    noise: float = 0.06  # how often the side that is ahead leaves its move to chance
    window: int = 1  # the fit sees this many rounds, this one included
    rate: float = 0.25  # the size of the first steps of the fit


@dataclass(frozen=True)
class Recipe:
    """Everything that decides what training produces."""

    seed: int
    rounds: dict[int, tuple[Round, ...]]  # by size of board
    games_per_job: int = GAMES_PER_JOB
    probcut_positions: int = 1200
    probcut_depth: int = 10
    probcut_empties: int = 20
    book_positions: int = 5000
    book_depth: int = 18  # for a position's best few moves
    book_shallow_depth: int = 12  # for the others
    proved_plies: int = 3  # every 6x6 position this near the start is proved
    proved_empties: int = PROVED_EMPTIES  # and down to here, those that a perfect player can meet
    proved_from: str = ""  # the moves after which the proofs start
    openings: int = 600
    openings_depth: int = 12

    def job_games(self, size: int) -> int:
        """Return the games in one job: on a wide board, where they are long, fewer."""
        return self.games_per_job if size <= 8 else self.games_per_job // 8

    def grown_from(self, size: int) -> int | None:
        """Return the size whose network this one's starts from, if any."""
        return max((smaller for smaller in self.rounds if 8 < smaller < size), default=None)


# Weights of zero give search values of zero, so the first labels are the games' results.
_FIRST_STEPS = (
    Round(4, depth=1, exact=6, own_percent=0, noise=0.0),
    Round(6, depth=1, exact=6, own_percent=0, noise=0.0),
    Round(10, depth=1, exact=8, own_percent=10, noise=0.02),
    Round(16, depth=1, exact=8, own_percent=10, noise=0.04),
    Round(24, depth=2, exact=8, own_percent=20),
    Round(40, depth=2, exact=8),
)

# Labels from an odd depth are the truer, and perfect play from earlier on anchors them.
_EARLY = Round(100, depth=3, exact=10, breadth=3, own_percent=20)
_LATE = Round(150, depth=3, exact=12, breadth=4, own_percent=20)

# On a wide board games are long, so more of a label comes from later on.
_WIDE = Round(30, depth=1, exact=8, breadth=1, own_percent=10, noise=0.03)
_WIDE_FIRST_STEPS = (
    replace(_WIDE, jobs=8, own_percent=0, noise=0.0),
    replace(_WIDE, jobs=12, own_percent=0, noise=0.0),
    replace(_WIDE, jobs=20, own_percent=5),
    *[_WIDE] * 3,
)


def _wide_rounds(jobs: int, rounds: int, last_jobs: int) -> tuple[Round, ...]:
    early = replace(_WIDE, jobs=jobs, depth=2, breadth=3, own_percent=12, window=2, rate=0.2)
    last = replace(early, jobs=last_jobs, depth=3, breadth=2, exact=10, rate=0.12)
    first = replace(_WIDE, jobs=jobs)
    return first, first, *[early] * rounds, last, replace(last, rate=0.08)


FULL = Recipe(
    seed=1,
    rounds={
        8: (
            *_FIRST_STEPS,
            Round(60, depth=2, exact=9, window=2),
            Round(80, depth=2, exact=9, window=2),
            *[_EARLY] * 4,
            _LATE,
            replace(_LATE, jobs=200, window=2, rate=0.2),
            replace(_LATE, jobs=200, exact=13, window=2, rate=0.15),
            replace(_LATE, jobs=200, exact=13, window=4, rate=0.08),
        ),
        6: (
            *_FIRST_STEPS,
            Round(60, depth=2, exact=9),
            *[Round(80, depth=3, exact=10, own_percent=20)] * 2,
            Round(80, depth=3, exact=12, own_percent=20, window=2, rate=0.2),
        ),
        10: (*_WIDE_FIRST_STEPS, *_wide_rounds(80, 10, 130)),
        12: _wide_rounds(44, 7, 44),
        14: _wide_rounds(24, 6, 20),
        16: _wide_rounds(18, 6, 14),
    },
)
"""What made the shipped files."""

QUICK = replace(
    FULL,
    rounds=dict.fromkeys((8, 6, 10), _FIRST_STEPS[:3]),
    games_per_job=100,
    probcut_positions=60,
    probcut_depth=5,
    probcut_empties=13,
    book_positions=4,
    book_depth=3,
    book_shallow_depth=2,
    proved_plies=1,
    proved_empties=12,
    proved_from="b3b4a5c2b1e2c5b5e5a3b2e4e3c6a6e6f1",
    openings=5,
    openings_depth=3,
)
"""Every step in miniature, with one wide board, to try things out."""
