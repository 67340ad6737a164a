"""`othello ladder`: measures the levels, and prints the table that the docs show."""

import argparse

from othello.cli.jobs import add_jobs, workers_from
from othello.cli.match import MOST_GAMES
from othello.cli.options import add_number
from othello.cli.players import announce
from othello.cli.progress import ProgressBar
from othello.players.parser import parse_player
from othello.tools.match.elo import Rating
from othello.tools.match.ladder import FLOOR, TOP_LEVEL, on_top_of, steps
from othello.tools.match.match import Match
from othello.tools.match.openings import default_openings
from othello.tools.match.standings import Standings

HEADING = (
    "| Player | Against | Won-drawn-lost | Score | Lead in Elo | Rating | CPU ms a move | Longest |"
    "\n|---|---|---|---|---|---|---|---|"
)


def configure(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--games", "games in each match (default: 200)", 2, MOST_GAMES, default=200)
    add_number(
        parser, "--top", "stop at this level", 1, TOP_LEVEL, default=TOP_LEVEL, metavar="LEVEL"
    )
    add_jobs(parser)


def run(args: argparse.Namespace) -> None:
    ladder = list(steps(args.top))
    announce([parse_player(player) for player, _ in ladder], 8)
    ratings = {FLOOR: Rating(0, 0, 0)}
    with (
        workers_from(args) as workers,
        ProgressBar("Playing", args.games * len(ladder), "games") as bar,
    ):
        print(HEADING)
        for index, (player, opponent) in enumerate(ladder):
            seed = 100 * (args.seed or 0) + index
            openings = default_openings(8, (args.games + 1) // 2, seed)
            standings = Standings()
            for report in Match(player, opponent, args.games, openings, seed).play(workers):
                standings.add(report)
                bar.advance(note=f"{player} against {opponent}")
            ratings[player] = on_top_of(ratings[opponent], standings.rating())
            print(_row(player, opponent, standings, ratings[player]), flush=True)


def _row(player: str, opponent: str, standings: Standings, rating: Rating) -> str:
    lead, effort = standings.rating(), standings.first.effort
    cells = (
        f"`{player}`",
        f"`{opponent}`",
        f"{standings.wins}-{standings.draws}-{standings.losses}",
        f"{standings.score:.1%}",
        "{:+} ({:+} to {:+})".format(*map(round, lead)),
        "**{}** ({} to {})".format(*map(round, rating)),
        f"{1000 * (effort.cpu_per_move or 0):.1f}",
        f"{effort.longest:.2f} s",
    )
    return f"| {' | '.join(cells)} |"
