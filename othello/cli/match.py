"""`othello match`: two players, or a round robin of more."""

import argparse
import json
import os
import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from othello.cli import match_report
from othello.cli.inputs import records_in, with_notes
from othello.cli.jobs import add_jobs, workers_from
from othello.cli.options import UsageError, add_encoding, add_json, add_number, add_size, checked
from othello.cli.players import announce, player_defaults
from othello.cli.progress import ProgressBar
from othello.cli.startup import say
from othello.formats.text import safe_text
from othello.jobs.pool import Workers
from othello.model.clock import TimeControl
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import Player, PlayerError
from othello.players.plugins.files import holds_engine, named_searches, names_an_engine
from othello.players.plugins.hand_ins import HandIn, find_hand_ins, with_scratch
from othello.players.spec import BUILT_IN, Spec
from othello.tools.match.match import Match
from othello.tools.match.openings import default_openings, read_openings
from othello.tools.match.round_robin import RoundRobin, why_cannot_play
from othello.tools.match.saving import GameFile
from othello.tools.match.standings import Standings

MOST_GAMES = 1_000_000
USUAL_GAMES, USUAL_GAMES_A_PAIR = 100, 20
MOST_HANGS = 2  # each takes many seconds, and a player that has hung twice will go on doing so


class _Entrant(NamedTuple):
    name: str  # as it was typed
    player: Player


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "first",
        metavar="PLAYER",
        help="an engine such as level5, dp:depth=6, mine.py or gtp:command=...",
    )
    # Three arguments where one list would do, so that a flag may come between the first two.
    second = parser.add_argument(
        "second", metavar="PLAYER", help="the opponent; results are for the first engine"
    )
    second.required = False
    parser.add_argument(
        "others",
        nargs="*",
        default=[],
        metavar="PLAYER",
        help="for a round robin: more engines, or a folder of engine files (class/:depth=3)",
    )
    games = (
        f"games to play; each opening is played with both colours (default: {USUAL_GAMES}; "
        f"in a round robin, {USUAL_GAMES_A_PAIR} for each pair of players)"
    )
    add_number(parser, "--games", games, 1, MOST_GAMES)
    parser.add_argument(
        "--time",
        type=checked(TimeControl.parse),
        metavar="5m+3s",
        help="each side's clock (default: none)",
    )
    add_size(parser)
    parser.add_argument(
        "--openings",
        type=Path,
        metavar="FILE",
        help="a file with one opening on each line, such as f5d6c3; reused if there are too few",
    )
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="write the games here: .txt, .pgn, .ggf, ..."
    )
    add_encoding(parser)
    add_json(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    defaults = replace(player_defaults(), threads=1)  # the cores are for the games
    names = [name for name in (args.first, args.second, *args.others) if name is not None]
    folders = {name: folder for name in names if (folder := _as_folder(name, defaults))}
    classes = {name: _hand_ins(folder.name) for name, folder in folders.items()}
    hand_ins = [each for found in classes.values() for each in found]
    unusable = {safe_text(str(each.file)): each.problem for each in hand_ins if each.problem}
    with with_scratch(hand_ins) as confined:
        defaults = replace(defaults, hand_ins=tuple(confined))
        entrants = [
            _Entrant(safe_text(text), parse_player(text, defaults))
            for name in names
            for text in (_players(classes[name], folders[name]) if name in classes else [name])
        ]
        if len(entrants) < 2:
            raise UsageError("a match needs two players or more")
        match = _arrange(args, [entrant.player for entrant in entrants], defaults)
        file = GameFile(args.save, [args.openings], say) if args.save else None
        with workers_from(args) as workers:
            runner = _MatchRunner(workers, file, as_json=args.json)
            if len(entrants) == 2:
                for name, problem in unusable.items():
                    say(f"{name} is left out. {safe_text(problem)}")
                runner.play_match(match, *entrants)
            else:
                runner.play_round_robin(match, entrants, unusable)
            workers.shutdown(wait=False)  # any game still running is that of a dropped player
    return 1 if runner.file_failed else 0


def _as_folder(name: str, defaults: PlayerDefaults) -> Spec | None:
    """The folder that it names, with any options for its files. `None` if it names a player."""
    try:
        parse_player(name, defaults)
    except PlayerError:
        if os.path.isdir(name):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            return Spec(name)
        folder, _, options = name.rpartition(":")
        if not os.path.isdir(folder) or folder.lower() in BUILT_IN:  # noqa: PTH112
            raise
        return Spec(folder, Spec.parse(f"{Path(folder).name}:{options}").options)
    return None


def _hand_ins(folder: str) -> list[HandIn]:
    """A file that holds only a heuristic is no player."""
    found = find_hand_ins(Path(folder)) if any(Path(folder).iterdir()) else []
    found = [e for e in found if e.problem or holds_engine(e.file) or named_searches(e.file)]
    if all(each.problem for each in found):
        raise PlayerError(f"there is no engine file in the folder {folder}")
    return found


def _players(hand_ins: list[HandIn], folder: Spec) -> Iterator[str]:
    """A file with several searches plays the first, unless the folder's options name one."""
    for file in (each.file for each in hand_ins if not each.problem):
        searches = named_searches(file)
        is_unclear = len(searches) > 1 or (searches and not names_an_engine(file))
        function = {"function": searches[0]} if is_unclear else {}
        yield str(Spec(str(file), function | folder.options))


def _arrange(args: argparse.Namespace, players: list[Player], defaults: PlayerDefaults) -> Match:
    """The match of the first two. Every other pair plays on the same terms."""
    games = args.games or (USUAL_GAMES if len(players) == 2 else USUAL_GAMES_A_PAIR)
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    if args.openings:
        records = with_notes(records_in(str(args.openings), args))
        openings = read_openings(args.openings, args.size, (games + 1) // 2, records)
    else:
        openings = default_openings(args.size or 8, (games + 1) // 2, seed)
    for size in sorted({opening.start.size for opening in openings}):
        announce(players, size)
    return Match(players[0].spec, players[1].spec, games, openings, seed, args.time, defaults)


class _MatchRunner:
    """Plays matches and prints their results, also after Ctrl-C: finished games still count."""

    def __init__(self, workers: Workers, file: GameFile | None, *, as_json: bool) -> None:
        self.file_failed = False
        self._workers, self._file, self._as_json = workers, file, as_json
        self._complaints: set[str] = set()
        self._hangs: Counter[int] = Counter()  # by the player's index

    def play_match(self, match: Match, first: _Entrant, second: _Entrant) -> None:
        standings = Standings()
        try:
            with ProgressBar("Playing", match.games, "games") as bar:
                dropped = self._play(match, (0, 1), standings, bar, "")
            for index in dropped:
                name = (first, second)[index].name
                print(f"{name} has hung twice, so the match ends here", file=sys.stderr)
        finally:
            if standings.games and self._as_json:
                print(json.dumps(match_report.summary_as_json(match, standings)))
            elif standings.games:
                named = replace(match, first=first.name, second=second.name)
                print(match_report.summary_as_text(named, standings))

    def play_round_robin(
        self, terms: Match, entrants: list[_Entrant], unusable: dict[str, str]
    ) -> None:
        """One student's broken file must not keep the rest of a class from playing."""
        names, specs = [each.name for each in entrants], [each.player.spec for each in entrants]
        terms = replace(terms, everyone=specs, forfeit_unloadable=True)
        faults = [why_cannot_play(spec, terms, self._workers) for spec in specs]
        left_out = {name: fault for name, fault in zip(names, faults, strict=True) if fault}
        self.file_failed = bool(left_out)
        left_out |= unusable
        rounds = RoundRobin([index for index, fault in enumerate(faults) if not fault])
        try:
            with ProgressBar("Playing", terms.games * len(rounds.pairs), "games") as bar:
                for pair in list(rounds.pairs):
                    if pair not in rounds.pairs:
                        continue
                    first, second = pair
                    match = replace(terms, first=specs[first], second=specs[second])
                    label = f"{names[first]} against {names[second]}: "
                    dropped = self._play(match, pair, rounds.pairs[pair], bar, label)
                    for index, why in dropped.items():
                        rounds.drop(index)
                        left_out[names[index]] = why
        finally:
            if self._as_json:
                print(json.dumps(match_report.table_as_json(terms, rounds, names, left_out)))
            else:
                print(match_report.table_as_text(terms, rounds, names, left_out))

    def _play(
        self,
        match: Match,
        pair: tuple[int, int],
        standings: Standings,
        bar: ProgressBar,
        label: str,
    ) -> dict[int, str]:
        """Play a match. It ends early if a player must be dropped: that is returned, with why."""
        for report in match.play(self._workers):
            if self._file is not None:
                self._file.add(report.game())
            standings.add(report)
            self.file_failed |= standings.file_failed
            if report.complaint and report.complaint not in self._complaints:
                self._complaints.add(report.complaint)  # a bug strikes in game after game
                print(f"game {report.fixture.number}: {report.complaint}", file=sys.stderr)
            if self._as_json:
                print(json.dumps(match_report.game_as_json(report)), flush=True)
            bar.advance(note=f"{label}+{standings.wins} ={standings.draws} -{standings.losses}")
            if report.hung is not None:
                player = pair[report.hung is not report.fixture.first_player]
                self._hangs[player] += 1
                if self._hangs[player] == MOST_HANGS:
                    return {player: f"it hung twice, and was dropped. {report.complaint}"}
        return {}
