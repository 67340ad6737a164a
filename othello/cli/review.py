"""`othello review`."""

import argparse
import json
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from othello.cli.inputs import records_in, source_of, with_notes
from othello.cli.jobs import add_jobs, workers_from
from othello.cli.options import (
    UsageError,
    add_encoding,
    add_json,
    add_number,
    add_position,
    game_from,
    names_position,
)
from othello.cli.progress import ProgressBar
from othello.cli.startup import say
from othello.coach.engine import quick_setting
from othello.coach.review.report import text
from othello.coach.review.report.page import game_section, web_page
from othello.coach.review.tournament import ReviewedGame, ReviewTotals
from othello.files.saving import check_output, save_file
from othello.formats.game_record import Record
from othello.formats.text import safe_text
from othello.model import OthelloError
from othello.study.names import Fit, fit
from othello.tools.review import as_data, review_game, review_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="games in any format; - reads standard input"
    )
    exact = (
        "solve exactly once this many squares are empty (default: 24 for one game, 20 for many; "
        "at most 32). Without the master engine, the default is 9 and the limit is 16"
    )
    depth = (
        "search depth for positions that are not solved (default: 12; at most 30). "
        "Without the master engine, the default is 3 or 4 and the limit is 12"
    )
    add_number(parser, "--exact", exact, 0, metavar="EMPTIES")
    add_number(parser, "--depth", depth, 2, 60)
    parser.add_argument(
        "--player", metavar="NAME", help="only games where a player's name contains NAME"
    )
    parser.add_argument(
        "--html",
        type=Path,
        metavar="OUT",
        help="also write the review as a web page, with diagrams",
    )
    add_encoding(parser)
    add_json(parser)
    add_position(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    if (args.file is None) != names_position(args):
        raise UsageError("give either a FILE of games, or one game with --moves")
    if args.html:
        check_output(args.html, [source_of(args.file)])  # before the work, which may take hours
    if args.file is None:
        return _present([review_game(game_from(args), args.exact, args.depth)], 1, args)
    read = with_notes(records_in(args.file, args), advise=True)
    records = _played_by(args.player, read, args.file) if args.player else list(read)
    job = partial(review_record, exact=args.exact, depth=args.depth, quick=len(records) > 1)
    if len(records) > 1 and args.exact is None and (note := quick_setting(args.size or 8)):
        say(f"{note} --exact changes that.")
    if len(records) == 1 and not args.scheduler:  # a worker would only add its start-up time
        return _present(map(job, records), 1, args)
    with workers_from(args) as workers:
        return _present(workers.map(job, records), len(records), args)


def _played_by(player: str, records: Iterable[Record], file: str) -> list[Record]:
    """Failing the name as typed, its words in any order and with any accents: archives differ."""
    alike = [each for each in records if fit(player, each.black, each.white) >= Fit.IN_A_NAME]
    if not alike:
        raise OthelloError(f"no player in {file} has {player!r} in their name")
    as_typed = (
        each for each in alike if player.casefold() in f"{each.black}\n{each.white}".casefold()
    )
    return list(as_typed) or alike


def _present(results: Iterable[ReviewedGame | str], total: int, args: argparse.Namespace) -> int:
    """Ctrl-C still leaves the table and the page, for the games that were finished."""
    standings, sections, reviewed = ReviewTotals(), [], 0
    try:
        with ProgressBar("Reviewing", total, "games") as bar:
            for game in results:
                if isinstance(game, str):
                    say(f"skipped {game}")
                else:
                    if args.html:
                        sections.append(game_section(game))
                    standings.add(game)
                    reviewed += 1
                    _print_game(game, args, alone=total == 1)
                bar.advance()
    except KeyboardInterrupt:
        if reviewed:
            print(f"\nothello: stopped after {reviewed} of {total} games", file=sys.stderr)
        _conclude(standings, sections, args)
        raise
    _conclude(standings, sections, args)
    return 0 if reviewed == total else 1


def _print_game(game: ReviewedGame, args: argparse.Namespace, *, alone: bool) -> None:
    if args.json:
        print(json.dumps(as_data(game)), flush=True)
    elif alone and game.review.moves:
        print(
            text.title(game), "", *text.overview_lines(game.review, name=game.info.name), sep="\n"
        )
        print("", *text.moves_table(game.review), sep="\n")
    else:
        print(text.headline(game), flush=True)


def _conclude(standings: ReviewTotals, sections: list[str], args: argparse.Namespace) -> None:
    if not (players := standings.ranked()):
        return
    if args.html:  # first, as the reader of a pipe may have gone with the same Ctrl-C
        title = "a game" if args.file in (None, "-") else safe_text(Path(args.file).name)
        say(save_file(args.html, web_page(title, players, sections)).notice)
    if not args.json:
        print("", *text.players_table(players), sep="\n")
