"""How sound and how complete a repertoire is, and the repertoire as a PGN file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from othello.engines.score import Kind, Score, Unit
from othello.formats.kinds import Format
from othello.formats.writing import write_game
from othello.model import Color, Game, Position
from othello.study.archive import Archive
from othello.study.explorer import FEW_GAMES, GameFilter, book_moves, explore
from othello.study.keys import alike_moves, keys_of
from othello.study.repertoire import Repertoire, RepertoireLine

COMMON_SHARE: Final = 0.1  # of the archive's games in a position
FEWEST_GAMES: Final = 2
SOUND_WITHIN: Final = 2  # discs of the book's best: where there are no games, such replies count


class Gap(NamedTuple):
    """A line whose last move is a reply that the repertoire lacks. The book's has no `games`."""

    line: RepertoireLine
    games: int = 0
    share: float = 0


def known_value(line: RepertoireLine) -> Score | None:
    """What the line's end is worth to the user, if that takes no search."""
    *_, before, end = line.positions
    if end.is_over:
        return for_user(line, Score(end.margin, Unit.DISCS, Kind.EXACT))
    if scores := list(book_moves(end).values()):
        return for_user(line, scores[0])
    score = book_moves(before).get(line.plies[-1])
    return None if score is None else for_user(line, -score)


def for_user(line: RepertoireLine, score: Score) -> Score:
    """The score of the side to move at the line's end, as the user's."""
    return score if (line.start.turn is line.color) is (len(line.plies) % 2 == 0) else -score


def gaps(
    repertoire: Repertoire, color: Color, archive: Archive, wanted: GameFilter
) -> Iterator[list[Gap]]:
    """For each position within the lines where the other side moves, the common replies not there.

    A line's end is not looked at: it is where the user has chosen to stop.
    """
    seen, wanted = set[int](), replace(wanted, color=color.other)
    for line in repertoire.lines_as(color):
        positions = line.positions[:-1]
        for ply, (position, key) in enumerate(zip(positions, keys_of(positions), strict=True)):
            if position.turn is not color and key not in seen:
                seen.add(key)
                known = repertoire.moves(color, position)
                yield [
                    Gap(line._replace(plies=(*line.plies[:ply], move)), games, share)
                    for move, games, share in _common_replies(archive, position, wanted)
                    if move not in known
                ]


def _common_replies(
    archive: Archive, position: Position, wanted: GameFilter
) -> list[tuple[int, int, float]]:
    counts = explore(archive, position, wanted).moves
    total = sum(count.games for count in counts)
    if total >= FEW_GAMES or (total >= FEWEST_GAMES and wanted.player.strip()):
        least = max(FEWEST_GAMES, COMMON_SHARE * total)
        return [
            (each.move, each.games, each.games / total) for each in counts if each.games >= least
        ]
    values = {move: score.value for move, score in book_moves(position).items()}
    named = (move for move, *_ in alike_moves(position) if move in values)
    return [(move, 0, 0) for move in named if values[move] >= max(values.values()) - SOUND_WITHIN]


def as_pgn(repertoire: Repertoire, color: Color) -> str:
    """A game for each start, with the lines as its variations."""
    games: dict[Position, Game] = {}
    for line in repertoire.lines_as(color):
        game = games.setdefault(line.start, Game(line.start))
        game.info.event = f"Repertoire as {color}"
        game.go_to(game.root)
        game.replay(line.plies)
    return "".join(write_game(game, Format.PGN, variations=True) for game in games.values())
