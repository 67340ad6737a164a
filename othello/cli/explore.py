"""`othello explore`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from othello.app.archive import add_own_games, open_archive
from othello.app.profiles import Profile, Profiles
from othello.cli.inputs import records_in, with_notes
from othello.cli.options import (
    UsageError,
    add_encoding,
    add_json,
    add_number,
    add_position,
    add_profile,
    checked,
    game_from,
    names_position,
    stored_settings,
)
from othello.cli.preparation import print_repertoire, print_report, save_repertoire
from othello.cli.progress import ProgressBar
from othello.cli.startup import say
from othello.coach.openings import opening_name
from othello.files.saving import check_output
from othello.files.writer import Writer
from othello.formats.game_record import Record
from othello.formats.text import parse_years
from othello.formats.wording import counted
from othello.model import Game, OthelloError
from othello.model.board import as_color
from othello.study.archive import WHERE_TO_GET_GAMES, Archive
from othello.study.explorer import (
    MOST_LISTED,
    Exploration,
    GameFilter,
    book_moves,
    explore,
    with_book_moves,
)
from othello.study.importing import NO_YEAR, ImportReport, files_in
from othello.study.line_rows import value_text
from othello.study.repertoire import Repertoire

_MOST_NAMES = 8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="files or folders of games, or - for standard input (default: your archive)",
    )
    add_position(parser)
    games = parser.add_argument_group("which games")
    games.add_argument(
        "--player", default="", metavar="NAME", help="a player's name, or words from it"
    )
    games.add_argument(
        "--color",
        type=str.lower,
        choices=("black", "white"),
        help="the colour that --player played; with --repertoire, your colour",
    )
    games.add_argument(
        "--years",
        type=checked(parse_years),
        metavar="SPAN",
        help="such as 2001, 1990-2001 or 2020-",
    )
    add_number(games, "--list", "list the newest N matching games", 0, MOST_LISTED, default=0)
    prepare = parser.add_argument_group("preparing").add_mutually_exclusive_group()
    prepare.add_argument(
        "--report",
        action="store_true",
        help="report on --player's usual openings, weak lines and opening mistakes",
    )
    prepare.add_argument(
        "--repertoire",
        action="store_true",
        help="list your opening lines, and the common replies that you have not prepared for",
    )
    prepare.add_argument(
        "--save-repertoire", type=Path, metavar="OUT", help="write your repertoire as PGN"
    )
    archive = parser.add_argument_group("your archive")
    archive.add_argument("--add", action="store_true", help="import the files into the archive")
    archive.add_argument(
        "--remove",
        type=Path,
        metavar="FILE",
        help="remove the games imported from this file or folder",
    )
    archive.add_argument("--rebuild", action="store_true", help="repair a damaged archive")
    add_profile(parser)
    add_encoding(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    is_repertoire = args.repertoire or args.save_repertoire
    if args.report and not args.player.strip():
        raise UsageError("--report needs --player")
    if (args.report or is_repertoire) and names_position(args):
        raise UsageError(
            "a report or a repertoire starts from the first move: leave the position out"
        )
    if args.color and not (args.player.strip() or is_repertoire):
        raise UsageError("--color is the side that --player had, so it needs --player")
    if args.add and not args.files:
        raise UsageError("--add needs the files or folders to add")
    if args.rebuild and args.files and not args.add:
        raise UsageError("--rebuild is for your archive: leave the files out, or --add them")
    if args.remove and args.files and not args.add:
        raise UsageError("--remove takes one file or folder, named as it was added")
    game, report = game_from(args), ImportReport()
    is_own = args.add or not args.files
    with _open(rebuild=args.rebuild) if is_own else Archive() as archive:
        if args.remove:
            _remove(archive, args.remove)
        if is_own:
            add_own_games(archive, _profile(args.profile).folder)
        if args.files:
            report = _add(archive, args)
        if args.add:
            say(str(report))
        if is_own and not (args.add or args.remove or args.save_repertoire or archive.count):
            say(f"the archive is empty: add games with --add. {WHERE_TO_GET_GAMES}")
        if report.skipped and not report.read:
            return 1
        wanted = GameFilter(args.player, args.color and as_color(args.color), args.years)
        if args.report:
            print_report(archive, wanted, as_json=args.json)
        elif is_repertoire:
            repertoire = Repertoire(_profile(args.profile).folder / "repertoire.json")
            if args.save_repertoire:
                check_output(args.save_repertoire, args.files)
                save_repertoire(repertoire, wanted.color, args.save_repertoire)
            else:
                print_repertoire(repertoire, archive, wanted, as_json=args.json)
        elif args.json or names_position(args) or not (args.add or args.rebuild or args.remove):
            _answer(archive, game, wanted, args)
    return 1 if report.skipped or archive.loss else 0


def _profile(name: str | None) -> Profile:
    profiles = Profiles(Writer())
    if name is not None:
        return profiles.find_or_add(name)
    settings = stored_settings()
    return profiles.find(settings.profile if settings else "") or profiles.all[0]


def _open(*, rebuild: bool) -> Archive:
    with ProgressBar("Rebuilding" if rebuild else "Opening", unit="games") as bar:
        archive = open_archive(bar.update, rebuild=rebuild)
    if rebuild or archive.loss:
        say(archive.loss or f"rebuilt the index of {archive.count:,} games")
    return archive


def _remove(archive: Archive, source: Path) -> None:
    before = archive.count
    archive.remove(source)
    say(f"removed {before - archive.count:,} of the archive's {before:,} games")


def _add(archive: Archive, args: argparse.Namespace) -> ImportReport:
    def read(path: Path) -> Iterator[Record]:
        return with_notes(records_in(str(path), args))

    if not (files := files_in(args.files)):
        raise OthelloError(f"there is no file in {args.files[0]}")
    with ProgressBar("Reading", unit="games") as bar:
        for report in archive.add(files, read, args.files):
            bar.update(report.read, note=f"file {report.files} of {len(files)}")
    for problem in report.problems:
        say(problem)
    say(report.notes.get(NO_YEAR))
    if more := report.skipped - len(report.problems):
        say(f"{more:,} more could not be read")
    return report


def _answer(archive: Archive, game: Game, wanted: GameFilter, args: argparse.Namespace) -> None:
    position = game.position
    found = explore(archive, position, wanted)
    listed = archive.games(found.newest[: args.list])
    if args.player.strip() and not found.players:
        say(f"no player's name has {args.player!r} in it")
    if not args.json:
        print(*_table(game, found), sep="\n")
        for each in listed:
            names = f"{each.black or 'Black'} v {each.white or 'White'}"
            print("  ".join(filter(None, (str(each.year or ""), names, each.result, each.event))))
        return
    name = position.move_name
    moves = [
        count._asdict() | {"move": name(count.move), "alike": list(map(name, count.alike))}
        for count in found.moves
    ]
    games = [each._asdict() | {"start": str(each.game().root.position)} for each in listed]
    book = {name(move): score.value for move, score in book_moves(position).items()}
    answer = {"games": found.games, "moves": moves, "players": found.players, "list": games}
    print(json.dumps(answer | {"book": book}))


def _table(game: Game, found: Exploration) -> Iterator[str]:
    position, names = game.position, found.players[:_MOST_NAMES]
    if more := len(found.players) - len(names):
        names.append(f"{more:,} more")
    parts = (
        counted(found.games, "game") + f" of {', '.join(names)}" * bool(names),
        opening_name(node.position for node in game.node.path()),
        "the game is over" if position.is_over else f"{position.turn} to move",
    )
    yield " · ".join(filter(None, parts))
    book = {move: value_text(score) for move, score in book_moves(position).items()}
    counts = with_book_moves(position, found)
    if found.moves:
        won, lost = (f"{color} won" for color in (position.turn, position.turn.other))
        yield (
            f"move {'games':>9} {'share':>6} {won:>10} {'drawn':>7} {lost:>10}"
            + "   book" * bool(book)
        )
    elif book:
        yield f"move   book  (in discs for {position.turn})"
        for move, *_ in counts:
            opening = opening_name([position.play(move)])
            yield f"{position.move_name(move):<4} {book[move]:>6}  {opening}".rstrip()
    for move, games, wins, draws, losses, alike in counts if found.moves else ():
        row = f"{games:>9,} {games / found.games:>6.0%} {wins:>10,} {draws:>7,} {losses:>10,}"
        value = f" {book.get(move, ''):>6}" if book else ""
        same = f"  with {' '.join(map(position.move_name, alike))}" if alike else ""
        yield f"{position.move_name(move):<4} {row}{value}{same}".rstrip()
