"""A round robin: a match for every pair of players, and the table that those add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from othello.jobs.isolated import isolated
from othello.jobs.pool import WorkerError, Workers
from othello.model.outcome import Termination
from othello.players.parser import parse_player
from othello.players.player import PlayerError, TimeLeft, Turn
from othello.tools.match.match import Match
from othello.tools.match.referee import ask_for_move
from othello.tools.match.standings import PlayerTotals, Standings, Tally


@dataclass
class Placing(Tally):
    """One row of the table. A player is known by its index, since two may share a name."""

    player: int
    forfeits: int = 0  # on time too
    against: dict[int, float] = field(default_factory=dict)  # its score against each opponent

    def add(self, opponent: int, own: PlayerTotals, theirs: PlayerTotals, draws: int) -> None:
        wins, losses = theirs.losses.total(), own.losses.total()
        self.wins += wins
        self.draws += draws
        self.losses += losses
        self.forfeits += own.losses[Termination.FORFEIT] + own.losses[Termination.TIME]
        self.against[opponent] = Tally(wins=wins, draws=draws, losses=losses).score


class RoundRobin:
    """A match for every pair of players. `pairs` holds the standings of each, as it is played."""

    def __init__(self, players: Sequence[int]) -> None:
        self._players = players
        self.pairs = {pair: Standings() for pair in combinations(players, 2)}

    @property
    def games(self) -> int:
        return sum(standings.games for standings in self.pairs.values())

    def drop(self, player: int) -> None:
        """Take a player out, with its finished games, so that all have the same rivals."""
        self._players = [other for other in self._players if other != player]
        self.pairs = {pair: each for pair, each in self.pairs.items() if player not in pair}

    def table(self) -> list[Placing]:
        """Best first."""
        rows = {player: Placing(player) for player in self._players}
        for (first, second), standings in self.pairs.items():
            if standings.games:
                rows[first].add(second, standings.first, standings.second, standings.draws)
                rows[second].add(first, standings.second, standings.first, standings.draws)
        return sorted(rows.values(), key=lambda row: -row.score)


def why_cannot_play(spec: str, match: Match, workers: Workers) -> str:
    """What keeps a player from making one move under the terms of `match`, if anything does."""
    try:
        list(workers.map(_make_one_move, [spec], [match]))
    except (PlayerError, WorkerError) as error:
        return str(error)
    return ""


def _make_one_move(spec: str, match: Match) -> None:
    start, moves = match.openings[0]
    clock = TimeLeft(match.control.base, match.control.increment) if match.control else None
    with isolated(parse_player(spec, match.defaults)) as player:
        if player.runs_user_code:
            player.prepare(start.size)
            ask_for_move(player, Turn(start, moves, clock, match.seed))
