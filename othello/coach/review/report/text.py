"""A review as plain ASCII, eighty columns wide."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Final

from rich.cells import set_cell_size

from othello.coach.review.game_review import Review
from othello.coach.review.praise import praise
from othello.coach.review.summary import (
    ERRORS,
    MoveTotals,
    caveat,
    comment,
    move_label,
    overview,
    story,
)
from othello.coach.review.tournament import ReviewedGame, ReviewedPlayer
from othello.coach.review.verdict import Grade, Verdict
from othello.engines.score import Unit
from othello.model import Color, move_name

WIDTH: Final = 79
NAME_WIDTH: Final = 20
LABEL_WIDTH: Final = 18


def title(game: ReviewedGame) -> str:
    players = f"{game.info.name(Color.BLACK)} {game.result or 'v'} {game.info.name(Color.WHITE)}"
    opening = f" ({game.opening})" if game.opening else ""
    return f"Game {game.number}: {players}{opening}"


def headline(game: ReviewedGame) -> str:
    return f"{title(game)}\n{_wrapped(story(game.review), 2)}".rstrip()


def overview_lines(
    review: Review, you: Color | None = None, name: Callable[[Color], str] = str
) -> Iterator[str]:
    """Accuracy, the moment that decided the game, and one habit to work on."""
    for label, text in overview(review, you, name).paragraphs().items():
        yield f"{label:<{LABEL_WIDTH}}{_wrapped(text, LABEL_WIDTH).lstrip()}"


def moves_table(
    review: Review, you: Color | None = None, *, errors_only: bool = False
) -> Iterator[str]:
    """A row for each move, with any reason or praise under it. Given `you`, only theirs."""
    rows = [(p, v) for p, v in review.evaluated(you) if v.grade in ERRORS or not errors_only]
    if not rows:
        yield "The coach found no errors."
        return
    yield "The value is the best move's, in discs for the mover; ~ marks an estimate."
    if not review.in_discs:
        yield "pts are a heuristic's points (25 a corner, 1 a move), and not discs."
    yield f"{'Move':>8}  {'Side':<7}{'Grade':<12}{'Best':<5}{'Value':>10}{'Loss':>10}"
    for ply, verdict in rows:
        yield f"{move_label(review, ply):>8}  {_row(verdict)}".rstrip()
        if verdict.grade in ERRORS:
            yield _wrapped(f"{comment(verdict, you)} {caveat(verdict, you)}", 10)
        elif found := praise(review, ply, you):
            yield _wrapped(found.text, 10)


def _row(verdict: Verdict) -> str:
    unit = "" if verdict.unit is Unit.DISCS else " pts"
    score = verdict.best.score
    value = f"{'' if score.is_exact else '~'}{round(score.value):+}".replace("+0", "0")
    loss = f"{'' if verdict.exact else '~'}{max(1, verdict.whole_loss)}{unit}"
    if verdict.grade <= Grade.BEST or verdict.loss is None:
        loss = ""
    best = move_name(verdict.best_move, verdict.position.size)
    if verdict.grade is Grade.DEALT:
        best = ""
    return f"{verdict.color:<7}{verdict.grade:<12}{best:<5}{value + unit:>10}{loss:>10}"


def _wrapped(text: str, indent: int) -> str:
    return textwrap.indent(textwrap.fill(text, WIDTH - indent), " " * indent)


def sides_table(review: Review, name: Callable[[Color], str]) -> Iterator[str]:
    """The two sides of one game."""
    return _totals_table("", [(name(color), "", MoveTotals.of(review, color)) for color in Color])


def players_table(players: Mapping[str, ReviewedPlayer]) -> Iterator[str]:
    rows = [(name, f"{p.games:>6}{p.points:>7g}", p.moves) for name, p in players.items()]
    return _totals_table(f"{'Games':>6}{'Points':>7}", rows)


def _totals_table(extra_heads: str, rows: Iterable[tuple[str, str, MoveTotals]]) -> Iterator[str]:
    heads = "".join(f"{head:>7}" for head in ("Start", "Middle", "End", "All"))
    marks = "".join(f"{grade.mark:>4}" for grade in ERRORS)
    yield f"{'':<{NAME_WIDTH + len(extra_heads)}}{'Average loss per move':>{len(heads)}}"
    yield f"{'Player':<{NAME_WIDTH}}{extra_heads}{heads}{marks}{'Acc.':>6}"
    for name, extra, totals in rows:
        cells = zip(totals.figures(), (7, 7, 7, 7, *[4] * len(ERRORS), 6), strict=True)
        figures = "".join(text.replace(" ", "").rjust(width) for text, width in cells)
        yield f"{set_cell_size(name, NAME_WIDTH)}{extra}{figures}"
    legend = (f"{grade.mark} {heading.lower()}" for grade, heading in ERRORS.items())
    yield f"{', '.join(legend)}, Acc. accuracy"
