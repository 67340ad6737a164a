"""Builds the shipped puzzles from the engine's own games: `python -m othello.tools.puzzles`."""

import argparse
import random
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, pairwise
from typing import Final

from othello.coach.causes.discs import ring_of
from othello.coach.causes.faults import ErrorTheme
from othello.coach.causes.reasons import as_suspected, reasons
from othello.coach.engine import Effort, evaluate_moves
from othello.coach.training.puzzle_bank import FILE, GENTLE_START, BankRow, rows
from othello.coach.training.puzzles import (
    CLEAR_GAP,
    FEWEST_CHOICES,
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
from othello.model.geometry import squares_of
from othello.players.levels import STRENGTHS
from othello.players.parser import parse_player
from othello.players.player import Turn

PLAYERS: Final = ("level7", "level8")
EMPTIES: Final = range(5, 57)
RANDOM_PLIES: Final = 8  # at most, at the start of a game, so that the openings differ
OPENINGS_A_SEED: Final = 10
LEADS: Final = (-8, 32)  # after the answer: the game is neither lost nor already won
FEWEST_OF_A_THEME: Final = 42
ENDINGS: Final = {Difficulty.EASY: 70, Difficulty.MEDIUM: 50, Difficulty.HARD: 20}
# Two shallow searches find candidates, the next one's lines are shipped, and the deep one confirms.
SHALLOWEST, SHALLOW = Effort(4, 14), Effort(8, 16)
SHIPPED, DEEP = Effort(12, 20), Effort(16, 22)
# The levels whose tries give a puzzle its rating, with their own ratings.
SOLVERS: Final = {each.spec: each.elo for each in STRENGTHS if each.is_level and each.elo < 3000}
TRIES: Final = 4


def topped_up(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """More puzzles, until every theme has enough, and enough easy ones."""
    known = {puzzle.position: puzzle for puzzle in puzzles}
    for seed in count():
        counts = Counter(each.theme for each in known.values())
        easy = Counter(each.theme for each in known.values() if each.is_easy)
        short = {theme for theme in ErrorTheme if counts[theme] < FEWEST_OF_A_THEME}
        wanted = short | {theme for theme in ErrorTheme if easy[theme] < GENTLE_START}
        if not wanted:
            return
        for puzzle in candidates(seed, wanted, short):
            if puzzle.position not in known and _is_confirmed(puzzle):
                known[puzzle.position] = puzzle
                wanted -= {puzzle.theme}  # one from a game, so that no two are alike
                yield puzzle


def candidates(
    seed: int, themes: Container[ErrorTheme | None], hard_too: Container[ErrorTheme | None]
) -> Iterator[Puzzle]:
    """Puzzles on these themes, not yet confirmed. Only those in `hard_too` need not be easy."""
    openings = _openings(seed) if ErrorTheme.OPENING in themes else ()
    for position in chain(openings, _near_misses(seed, themes)):
        near = _rough_puzzle(position)
        if not (near and _clear(position, near.lines, CLEAR_GAP - 2) and _may_be(near, themes)):
            continue
        lines = _best_two(position, SHALLOW)
        if _clear(position, lines) and Puzzle.tested(position, lines).theme in themes:
            puzzle = Puzzle.tested(position, evaluate_moves(position, SHIPPED))
            fits = puzzle.theme in themes and (puzzle.is_easy or puzzle.theme in hard_too)
            if fits and _clear(position, puzzle.lines):
                yield puzzle


def _near_misses(seed: int, themes: Container[ErrorTheme | None]) -> Iterator[Position]:
    """Where one of these ideas shows in a game, it may decide after that last move or another."""
    for before, position in pairwise(_game(seed)):
        if (rough := _rough_puzzle(position)) and _may_be(rough, themes):
            siblings = map(before.play, before.legal_moves())
            yield from (each for each in siblings if each.flips(rough.answer))


def _openings(seed: int) -> Iterator[Position]:
    """Positions with one move left in the centre, from random play that keeps mostly to it."""
    rng = random.Random(seed)
    for _ in range(OPENINGS_A_SEED):
        position = Position.start()
        for _ in range(RANDOM_PLIES + 4):
            if not (moves := squares_of(position.legal_squares())):
                break
            central = [move for move in moves if ring_of(move, position.size) > 1]
            if len(central) == 1:
                yield position
            position = position.play(rng.choice([*central * 4, *moves]))


def kept(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Those that still have an idea under today's rules, and the endings."""
    for old in puzzles:
        puzzle = replace(Puzzle.tested(old.position, old.lines), rating=old.rating)
        if puzzle.theme or puzzle.is_ending:
            yield puzzle


def endings() -> Iterator[Puzzle]:
    for difficulty, number in ENDINGS.items():
        yield from (make_puzzle(difficulty, seed) for seed in range(number))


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


def _game(seed: int) -> list[Position]:
    """The positions of a game that a level plays against itself."""
    rng, position = random.Random(seed), Position.start()
    player, random_plies = parse_player(rng.choice(PLAYERS)), rng.randint(0, RANDOM_PLIES)
    game: list[Position] = []
    while position.empties >= EMPTIES[0] and not position.is_over:
        game.append(position)
        move = player.choose(Turn(position, seed=seed)).move
        move = rng.choice(position.legal_moves()) if len(game) <= random_plies else move
        assert move is not None
        position = position.play(move)
    return game


def _rough_puzzle(position: Position) -> Puzzle | None:
    """The best two moves by a shallow search, if there is a choice and the game is still open."""
    if position.empties not in EMPTIES or len(position.legal_moves()) < FEWEST_CHOICES:
        return None
    lines = _best_two(position, SHALLOWEST)
    return Puzzle(position, lines) if LEADS[0] <= lines[0].score.value <= LEADS[1] else None


def _may_be(puzzle: Puzzle, themes: Container[ErrorTheme | None]) -> bool:
    """Whether a rule suspects one of these themes. It takes no search."""
    return any(reason.kind.theme in themes for reason in reasons(as_suspected(puzzle.verdict)))


def _is_confirmed(puzzle: Puzzle) -> bool:
    if any(line.score.kind in (Kind.LOWER, Kind.UPPER) for line in puzzle.lines):
        return False
    deep = _best_two(puzzle.position, DEEP)
    return deep[0].moves[0] == puzzle.answer and _clear(puzzle.position, deep)


def _best_two(position: Position, effort: Effort) -> tuple[Variation, ...]:
    return tuple(run(ENGINES["master"], position, effort.limits(position, lines=2)).lines)


def _clear(position: Position, lines: Sequence[Variation], gap: float = CLEAR_GAP) -> bool:
    best, second = (line.score.value for line in lines[:2])
    if position.empties <= LONGEST_ENDING:
        return best > 0 > second
    return best - second >= gap and LEADS[0] <= best <= LEADS[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep",
        action="store_true",
        help="keep the puzzles that still have an idea, and top them up",
    )
    keep = parser.parse_args().keep
    master.prepare()
    puzzles = list(kept(row.puzzle for row in rows()) if keep else endings())
    text = bank([*puzzles, *topped_up(puzzles)])
    write_atomically(FILE, text)
    print(f"Wrote {len(text.splitlines())} puzzles to {FILE}.")


if __name__ == "__main__":
    main()
