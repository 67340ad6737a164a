"""A report on one player: what they play, where they score badly, and where they leave the book."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Final, NamedTuple

from othello.coach.openings import opening_name
from othello.model import Color, Game, Move, Position
from othello.model.notation import parse_move
from othello.study.archive import Archive
from othello.study.explorer import GameFilter, book_moves, explore
from othello.study.importing import ArchivedGame
from othello.study.keys import keys_of
from othello.study.repertoire import OPENING_MOVES, RepertoireLine
from othello.study.symmetry import normalising

MOST_OF_A_KIND: Final = 4
FEWEST_GAMES: Final = 4  # with a result: fewer show no weakness
WORSE_BY: Final = 0.15  # of the points, below the player's own mean with that colour
BOOK_MARGIN: Final = 2  # discs: a move that the book scores so far below its best has left it


@dataclass
class Record:
    """A player's games in a line. One with no result counts in `games` alone."""

    line: RepertoireLine
    games: int = 0
    points: list[float] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        """The share of the points that they took."""
        return sum(self.points) / len(self.points) if self.points else None

    def add(self, winner: int | None) -> None:
        self.games += 1
        if winner is not None:
            self.points.append((1 + winner * self.line.color) / 2)


class BookExit(NamedTuple):
    """The last move of the record's line is the player's, and the book has `better`."""

    record: Record
    better: Move
    loss: float


class SideReport(NamedTuple):
    """With one colour. Every line is turned to begin with f5."""

    overall: Record
    openings: list[Record]
    weaknesses: list[Record]
    exits: list[BookExit]


def report(archive: Archive, wanted: GameFilter) -> Iterator[SideReport]:
    """For each colour that the filter's player had, from their newest games on the usual board."""
    for color in [wanted.color] if wanted.color else Color:
        found = explore(archive, Position.start(), replace(wanted, color=color))
        if games := [each for each in archive.games(found.newest) if each.start == "8"]:
            yield _side_report(games, color)


def _side_report(games: Sequence[ArchivedGame], color: Color) -> SideReport:
    overall = Record(RepertoireLine(color, Position.start(), ()))
    reached: dict[int, Record] = {}
    openings: dict[str, Record] = {}
    exits: dict[int, BookExit] = {}
    passes_through: dict[int, set[int]] = defaultdict(set)
    for number, game in enumerate(games):
        line = _opening_of(game, color)
        positions = line.positions
        keys, records = keys_of(positions), [overall]
        for ply, key in enumerate(keys[2:], start=2):
            records.append(reached.setdefault(key, Record(line._replace(plies=line.plies[:ply]))))
            passes_through[key].add(number)
        if name := line.name:
            if name not in openings:
                end = [opening_name([each]) for each in positions].index(name)
                openings[name] = Record(line._replace(plies=line.plies[:end]))
            records.append(openings[name])
        if left := _book_exit(line, positions):
            records.append(exits.setdefault(keys[len(left.record.line.plies)], left).record)
        for record in records:
            record.add(game.winner)
    return SideReport(
        overall,
        sorted(openings.values(), key=lambda each: -each.games)[:MOST_OF_A_KIND],
        _weaknesses(reached, passes_through, overall.score or 0),
        sorted(exits.values(), key=lambda each: (-each.record.games, -each.loss))[:MOST_OF_A_KIND],
    )


def _opening_of(archived: ArchivedGame, color: Color) -> RepertoireLine:
    plies = [parse_move(name) for name in archived.moves.split()[:OPENING_MOVES]]
    first = Game.from_moves(plies[:1])
    if symmetry := normalising(first):
        plies = [symmetry.square(move, first.size) for move in plies]
    return RepertoireLine(color, Position.start(), tuple(plies))


def _book_exit(line: RepertoireLine, positions: Sequence[Position]) -> BookExit | None:
    """The player's first move that the book scores clearly below its best, if there is one."""
    for ply, (position, move) in enumerate(zip(positions, line.plies, strict=False)):
        if position.turn is line.color and move in (values := book_moves(position)):
            better = next(iter(values))
            if (loss := values[better].value - values[move].value) >= BOOK_MARGIN:
                return BookExit(Record(line._replace(plies=line.plies[: ply + 1])), better, loss)
    return None


def _weaknesses(
    reached: dict[int, Record], games: dict[int, set[int]], mean: float
) -> list[Record]:
    """The surest first. A line that is mostly the games of one already listed is left out."""
    surety = {
        key: (mean - score) * sqrt(len(record.points))
        for key, record in reached.items()
        if len(record.points) >= FEWEST_GAMES
        and (score := record.score or 0) <= min(mean - WORSE_BY, 0.5)
    }
    found, listed = [], set[int]()
    for key in sorted(surety, key=lambda key: (-surety[key], len(reached[key].line.plies))):
        if 2 * len(games[key] & listed) < len(games[key]):
            found.append(reached[key])
            listed |= games[key]
    return found[:MOST_OF_A_KIND]
