"""`othello match`."""

import argparse
import json
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from othello.cli.jobs import add_jobs, workers_from
from othello.cli.match_report import game_as_json, summary_as_json, summary_as_text
from othello.cli.options import add_json, time_control, whole_number
from othello.cli.players import announce, player_defaults
from othello.cli.progress import ProgressBar
from othello.formats import SUFFIXES, TEXT_FORMATS, FormatError, write_game
from othello.model import SIZES, Game
from othello.players import parse_player
from othello.tools.match import Match, Standings, default_openings, read_openings

MOST_GAMES = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="PLAYER", help="results are given for this one")
    parser.add_argument(
        "second", metavar="PLAYER", help="such as level5, dp:depth=6, mine.py or gtp:command=..."
    )
    parser.add_argument(
        "--games",
        type=whole_number(1, MOST_GAMES),
        default=100,
        metavar="N",
        help="in pairs from one opening, with colours swapped (default: 100)",
    )
    parser.add_argument(
        "--time", type=time_control, metavar="5m+3s", help="each side's clock (default: none)"
    )
    parser.add_argument("--size", type=int, choices=SIZES, metavar="N", help="even, 4 to 16")
    parser.add_argument(
        "--openings", type=Path, metavar="FILE", help="a transcript a line, reused if too few"
    )
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="write the games here: .txt, .pgn, .ggf, ..."
    )
    add_json(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    match, standings = _arrange(args), Standings()
    try:
        with (
            _saving(args.save) as save,
            workers_from(args) as workers,
            ProgressBar("Playing", match.games, "games") as bar,
        ):
            for report in match.play(workers):
                save(report.game())
                standings.add(report)
                if report.complaint:
                    print(f"game {report.fixture.number}: {report.complaint}", file=sys.stderr)
                if args.json:
                    print(json.dumps(game_as_json(report)), flush=True)
                bar.advance(note=f"+{standings.wins} ={standings.draws} -{standings.losses}")
    finally:
        if standings.games:  # also after Ctrl-C: the games that were played still count
            _summarise(args, match, standings)
    return 1 if standings.file_failed else 0


def _arrange(args: argparse.Namespace) -> Match:
    defaults = replace(player_defaults(), threads=1)  # the cores are for the games
    first, second = parse_player(args.first, defaults), parse_player(args.second, defaults)
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    pairs = (args.games + 1) // 2
    if args.openings:
        openings = read_openings(args.openings, args.size, pairs)
    else:
        openings = default_openings(args.size or 8, pairs, seed)
    for size in sorted({opening.start.size for opening in openings}):
        announce([first, second], size)
    return Match(first.spec, second.spec, args.games, openings, seed, args.time, defaults)


def _summarise(args: argparse.Namespace, match: Match, standings: Standings) -> None:
    if args.json:
        print(json.dumps(summary_as_json(match, standings)))
    else:
        print(summary_as_text(replace(match, first=args.first, second=args.second), standings))


@contextmanager
def _saving(path: Path | None) -> Iterator[Callable[[Game], None]]:
    """Each game is written as it ends. What the file held stays until there is one to write."""
    if path is None:
        yield lambda game: None
        return
    kind = SUFFIXES.get(path.suffix.lower())
    if kind not in TEXT_FORMATS:
        choices = ", ".join(suffix for suffix in SUFFIXES if SUFFIXES[suffix] in TEXT_FORMATS)
        raise FormatError(f"cannot save games as {path.name}: end the name with one of {choices}")
    mode = "w"

    def save(game: Game) -> None:
        nonlocal mode
        _write(path, mode, write_game(game, kind))
        mode = "a"

    _write(path, "a", "")
    yield save


def _write(path: Path, mode: str, text: str) -> None:
    try:
        with path.open(mode, encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise FormatError(f"cannot save the games to {path}: {error.strerror}") from None
