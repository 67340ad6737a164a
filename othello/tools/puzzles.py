"""Builds the shipped puzzles from the engine's own games: `python -m othello.tools.puzzles`."""

import argparse
import random
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Final

from othello.coach.causes.faults import ErrorTheme
from othello.coach.causes.reasons import explain
from othello.coach.engine import Effort, rate_moves
from othello.coach.review.verdict import Verdict
from othello.coach.training.puzzle_bank import FILE, BankRow, rows
from othello.coach.training.puzzles import (
    CLEAR_GAP,
    LONGEST_ENDING,
    Difficulty,
    Puzzle,
    make_puzzle,
)
from othello.engines import ENGINES, master, run
from othello.engines.events import Variation
from othello.engines.score import Kind
from othello.files.atomic import write_atomically
from othello.model import Position
from othello.players.levels import STRENGTHS
from othello.players.parser import parse_player
from othello.players.player import Turn

# Strong levels leave subtle chances, and weak ones the plain chances that a beginner can find.
STRONG_GAMES, GAMES = 1000, 1800
STRONG: Final = ("level6", "level7", "level7", "level8")
FAST: Final = ("level7", "level8")
WEAK: Final = ("level2", "level3", "level4")
EMPTIES: Final = range(LONGEST_ENDING + 1, 49)
PLIES_APART: Final = 5  # so that one idea does not give several puzzles
FEWEST_CHOICES: Final = 4
LEADS: Final = (-6, 24)  # after the answer: the game is neither lost nor already won
FEWEST_OF_A_THEME, MOST_OF_A_THEME = 16, 100
FURTHER_GAMES: Final = range(GAMES, 10_000)  # searched only for the themes that are still short
ENDINGS: Final = {Difficulty.EASY: 70, Difficulty.MEDIUM: 50, Difficulty.HARD: 20}
# A glance finds candidates cheaply, the next search's lines are shipped, and the deep one confirms.
GLANCE, SHIPPED, DEEP = Effort(4, 0), Effort(12, 20), Effort(18, 22)
LONG_GLANCE: Final = Effort(6, 0)  # its lines are long enough for the coach to see an idea in
# The levels whose tries give a puzzle its rating, with their own ratings.
SOLVERS: Final = {each.spec: each.elo for each in STRENGTHS if each.is_level and each.elo < 3000}
TRIES: Final = 4


def candidates(seed: int) -> Iterator[Puzzle]:
    """The positions of one game in which a single move seems clearly the best."""
    most = EMPTIES[-1]
    for position in _game(STRONG if seed < STRONG_GAMES else WEAK, seed):
        if position.empties <= most and (puzzle := _as_puzzle(position, GLANCE)):
            most = position.empties - PLIES_APART
            yield puzzle


def scarce_candidates(seed: int, themes: Container[ErrorTheme | None]) -> Iterator[Puzzle]:
    """Where one of these ideas shows in a game, it may decide after some other last move."""
    for before, position in pairwise(_game(FAST, seed)):
        if _has_choice(position) and _glimpsed(position) in themes:
            siblings = (_as_puzzle(before.play(move), LONG_GLANCE) for move in before.legal_moves())
            yield from (each for each in siblings if each and each.theme in themes)


def midgames(found: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """The plainest examples of each theme that a deep search confirms."""
    counts = Counter[object]()
    for puzzle in sorted(filter(_plainness, found), key=_plainness, reverse=True):
        if counts[puzzle.theme] < MOST_OF_A_THEME and _is_confirmed(puzzle):
            counts[puzzle.theme] += 1
            yield puzzle


def topped_up(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """The puzzles, with more on each theme that has too few: one at most from each game."""
    found = {puzzle.position: puzzle for puzzle in puzzles}
    for seed in FURTHER_GAMES:
        counts = Counter(puzzle.theme for puzzle in found.values())
        if not (short := {theme for theme in ErrorTheme if counts[theme] < FEWEST_OF_A_THEME}):
            break
        plain = filter(_plainness, scarce_candidates(seed, short))
        if puzzle := next(filter(_is_confirmed, plain), None):
            found[puzzle.position] = puzzle
    return list(found.values())


def endings() -> Iterator[Puzzle]:
    for difficulty, count in ENDINGS.items():
        yield from (make_puzzle(difficulty, seed) for seed in range(count))


def rating_of(puzzle: Puzzle) -> int:
    """The rating of an opponent against whom the levels would score as they do on this puzzle."""
    found = sum(
        parse_player(spec).choose(Turn(puzzle.position, seed=seed)).move == puzzle.answer
        for spec in SOLVERS
        for seed in range(TRIES)
    )

    def expected(rating: int) -> float:
        return TRIES * sum(1 / (1 + 10 ** ((rating - elo) / 400)) for elo in SOLVERS.values())

    return min(range(0, 3000, 10), key=lambda rating: abs(expected(rating) - found))


def bank(puzzles: Iterable[Puzzle]) -> str:
    """The file's text, in an order that mixes the themes for the daily puzzle."""
    rated = [
        BankRow.of(each, rating_of(each) if each.rating is None else each.rating)
        for each in puzzles
    ]
    random.Random(0).shuffle(rated)
    return "".join("\t".join(map(str, row)) + "\n" for row in rated)


def _game(levels: Sequence[str], seed: int) -> list[Position]:
    """The positions of a game that one of `levels` plays against itself, up to its ending."""
    player, position = parse_player(random.Random(seed).choice(levels)), Position.start()
    game = []
    while position.empties >= EMPTIES[0] and not position.is_over:
        game.append(position)
        move = player.choose(Turn(position, seed=seed)).move
        assert move is not None
        position = position.play(move)
    return game


def _has_choice(position: Position) -> bool:
    return position.empties in EMPTIES and len(position.legal_moves()) >= FEWEST_CHOICES


def _as_puzzle(position: Position, glance: Effort) -> Puzzle | None:
    if not (_has_choice(position) and _clear(_best_two(position, glance))):
        return None
    lines = rate_moves(position, SHIPPED)
    return Puzzle(position, lines) if _clear(lines) else None


def _glimpsed(position: Position) -> ErrorTheme | None:
    best, second = _best_two(position, LONG_GLANCE)
    if not LEADS[0] <= best.score.value <= LEADS[1]:
        return None
    reason = explain(Verdict(position, second, best))
    return reason.kind.theme if reason else None


def _is_confirmed(puzzle: Puzzle) -> bool:
    if any(line.score.kind in (Kind.LOWER, Kind.UPPER) for line in puzzle.lines):
        return False
    deep = _best_two(puzzle.position, DEEP)
    return deep[0].moves[0] == puzzle.answer and _clear(deep)


def _plainness(puzzle: Puzzle) -> float:
    """The weight of the reason against the next best move; 0 unless that is the puzzle's theme."""
    reason = explain(Verdict(puzzle.position, puzzle.lines[1], puzzle.lines[0]))
    return reason.weight if reason and puzzle.theme and reason.kind.theme is puzzle.theme else 0


def _best_two(position: Position, effort: Effort) -> Sequence[Variation]:
    return run(ENGINES["master"], position, effort.limits(position, lines=2)).lines


def _clear(lines: Sequence[Variation]) -> bool:
    best, second = (line.score.value for line in lines[:2])
    return best - second >= CLEAR_GAP and LEADS[0] <= best <= LEADS[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep",
        action="store_true",
        help="keep the puzzles that still have an idea, and top them up",
    )
    keep = parser.parse_args().keep
    master.prepare()
    if keep:
        puzzles = [each for each in (row.puzzle for row in rows()) if each.theme or each.is_ending]
    else:
        puzzles = [*midgames(chain.from_iterable(map(candidates, range(GAMES)))), *endings()]
    text = bank(topped_up(puzzles))
    write_atomically(FILE, text)
    print(f"Wrote {len(text.splitlines())} puzzles to {FILE}.")


if __name__ == "__main__":
    main()
