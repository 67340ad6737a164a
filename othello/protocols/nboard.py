"""The NBoard engine protocol, version 2."""

import random
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from queue import Empty, Queue
from time import monotonic

from othello.engines import ENGINES, Limits, Result, run
from othello.engines.catalog import SURVEY
from othello.engines.driver import CancelledError
from othello.engines.events import Variation
from othello.engines.limits import ALL_MOVES, DEFAULT_DEPTH
from othello.engines.score import Kind, Unit
from othello.formats import read_text
from othello.formats.ggf import parse_clock
from othello.formats.parsed import parse_seconds
from othello.formats.text import safe_text
from othello.jobs.isolated import isolated
from othello.model import PASS, Color, Game, Move, OthelloError, Position, move_name
from othello.model.notation import parse_move
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import Player, TimeLeft, Turn
from othello.players.spec import Spec
from othello.protocols.channel import Channel, log

# How long a search may go on once one of these is waiting. A script that sends all its lines at
# once and then ends still gets its answers, and a program that has gone leaves nothing running.
PATIENCE = {"ping": 0.05, "quit": 2.0}
_MOST_WAITING = 1000

_BARE_MOVE = re.compile(r"(?:[a-p][0-9]{1,2}|pa|pass)(?:/.*)?")
_DEEPEST = 60
_SURVEY_SECONDS = 10.0  # a depth that suits a compiled engine could take this one hours
_LAST_SECONDS = 1.0  # to move in once the main time is spent: most clocks have an extension


def serve_nboard(
    player: Player,
    channel: Channel,
    seed: int | None = None,
    defaults: PlayerDefaults | None = None,
) -> None:
    """Obey commands until `quit` or the end of the input.

    `set depth` makes the player anew from its text, for which it needs the same `defaults`.
    """
    inbox = Inbox(channel)
    server = _NBoardServer(player, channel.send, inbox, seed, defaults)
    try:
        for word, rest in inbox:
            try:
                server.obey(word, rest)
            except CancelledError:
                pass
            except OthelloError as error:  # the protocol has no errors, but it has a status line
                log(error)
                channel.send(f"status error: {safe_text(str(error))}")
    finally:
        server.close()


class Inbox:
    """Commands read while the engine thinks, so that a `ping` can stop it. They end in `quit`."""

    def __init__(self, channel: Channel) -> None:
        self._waiting: Queue[tuple[str, str]] = Queue(_MOST_WAITING)
        threading.Thread(target=self._listen, args=(channel,), daemon=True).start()

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Each command before `quit`: its first word in lower case, and the rest of its line."""
        while True:
            with suppress(Empty):  # with a timeout, Ctrl-C gets through on Windows too
                if (command := self._waiting.get(timeout=0.5))[0] == "quit":
                    return
                yield command

    def interruption(self) -> Callable[[], bool]:
        """For a search that starts now: a function that says whether it must stop."""
        started = monotonic()

        def must_stop() -> bool:
            with self._waiting.mutex:
                waits = [PATIENCE[word] for word, _ in self._waiting.queue if word in PATIENCE]
            return bool(waits) and monotonic() - started >= min(waits)

        return must_stop

    def _listen(self, channel: Channel) -> None:
        try:
            with suppress(OSError):
                for line in filter(None, channel.lines()):
                    word, *rest = line.split(maxsplit=1)
                    if word.lower() == "quit":
                        break
                    self._waiting.put((word.lower(), "".join(rest)))
        finally:
            self._waiting.put(("quit", ""))


class _NBoardServer:
    """An NBoard engine, with a method for each command."""

    def __init__(
        self,
        player: Player,
        send: Callable[[str], None],
        inbox: Inbox,
        seed: int | None,
        defaults: PlayerDefaults | None,
    ) -> None:
        self._given = self._player = player
        self._send, self._inbox, self._defaults = send, inbox, defaults
        self._rng = random.Random(seed)
        self._depth: int | None = None
        self._game = Game()
        self._commands: dict[str, Callable[[str], None]] = {
            "nboard": lambda version: None,
            "set depth": self._set_depth,
            "set game": self._set_game,
            "set contempt": lambda value: None,  # it concerns draws in a book, and ours has none
            "move": self._move,
            "go": self._go,
            "hint": self._hint,
            "analyze": self._analyze,
            "ping": lambda number: send(f"pong {safe_text(number)}".strip()),
            "learn": lambda rest: send("learned"),
        }

    def obey(self, word: str, rest: str) -> None:
        if word == "set" and rest:
            what, *value = rest.split(maxsplit=1)
            word, rest = f"set {what.lower()}", "".join(value)
        if word in self._commands:
            self._commands[word](rest)
        elif _BARE_MOVE.fullmatch(word):  # as version 1 sent them
            self._move(f"{word} {rest}")
        else:
            log(f"ignored an unknown command, {word[:20]!r}")

    def close(self) -> None:
        if self._player is not self._given:
            self._player.close()

    def _set_depth(self, text: str) -> None:
        """A level keeps its own depth, and a depth in the player's own text is never exceeded."""
        self._depth = min(_count(text, "set depth"), _DEEPEST)
        spec = Spec.parse(self._given.spec)
        if "depth" in spec.accepts:
            self._depth = min(self._depth, int(spec.options.get("depth", _DEEPEST)))
            deeper = str(spec.with_options(depth=self._depth))
            if deeper != self._player.spec:
                player = isolated(parse_player(deeper, self._defaults))
                player.prepare(self._game.size)
                self.close()
                self._player = player
        self._send(f"set myname Othello-{'-'.join(safe_text(self._given.name).split())}")

    def _set_game(self, text: str) -> None:
        game = next(read_text(text)).game()
        if game.size != self._game.size:
            self._player.prepare(game.size)
            if notice := self._player.notice(game.size):
                log(notice)
        game.node.conceded = None  # only the position matters
        self._game = game

    def _move(self, text: str) -> None:
        square, _, seconds = [*re.split(r"\s*/\s*|\s+", text.strip()), "", ""][:3]
        move = parse_move(square, self._game.size)
        if move == PASS and self._game.position.is_over:
            return
        self._game.replay([move])
        self._game.node.seconds = parse_seconds(seconds)

    def _go(self, rest: str) -> None:
        game, position = self._game, self._game.position
        if not position.legal_squares():
            self._send("=== PA")
            return
        turn = Turn.of(game, _time_left(game), self._rng.getrandbits(32))
        found: list[Result] = []
        with suppress(CancelledError):  # then the best so far is the answer, if there is one yet
            stop = self._inbox.interruption()
            found.append(self._player.choose(turn, cancelled=stop, report=found.append))
        if found:
            result = found[-1]
            # The protocol's unit is discs, so a heuristic's points are left out.
            value = f"{result.score.value:.2f}" if result.score.unit is Unit.DISCS else ""
            self._send_costs(result)
            self._send(f"=== {_name(result.pv[0], game.size)}/{value}/{result.seconds:.3f}")

    def _hint(self, text: str) -> None:
        count, size = min(_count(text or "1", "hint"), ALL_MOVES), self._game.size
        shown: list[tuple[Variation, ...]] = []

        def show(result: Result) -> None:
            if shown[-1:] != [result.lines]:
                shown.append(result.lines)
                for line in result.lines[:count]:
                    self._send(_search_line(line, result.depth, size))

        self._send("status thinking")
        try:
            result = self._search(self._game.position, count, self._inbox.interruption(), show)
            show(result)
            self._send_costs(result)
        finally:
            self._send("status")

    def _analyze(self, rest: str) -> None:
        """From the end backwards, so that each search finds the later positions in its table."""
        stop = self._inbox.interruption()
        nodes = [self._game.root, *self._game.node.path()]
        for made, node in reversed(list(enumerate(nodes))):
            self._send(f"analysis {made} {self._search(node.position, 1, stop).score.value:.2f}")

    def _search(
        self,
        position: Position,
        lines: int,
        stop: Callable[[], bool],
        report: Callable[[Result], None] | None = None,
    ) -> Result:
        """True values for the best few moves, which an ordinary search has for only one."""
        player, size = self._player, position.size
        limits = Limits() if player.runs_user_code else player.limits_for(size)
        if player.needs_master(size):
            engine, limits = ENGINES["master"], replace(limits, lines=lines, book=False)
        else:
            depth = limits.depth or self._depth or DEFAULT_DEPTH
            engine = SURVEY
            limits = replace(limits, depth=depth, seconds=limits.seconds or _SURVEY_SECONDS)
        return run(engine, position, limits, cancelled=stop, report=report)

    def _send_costs(self, result: Result) -> None:
        self._send(f"nodestats {result.nodes} {result.seconds:.3f}")


def _count(text: str, command: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise OthelloError(f"{command} takes a whole number, not {text[:20]!r}")
    return max(1, int(text))


def _time_left(game: Game) -> TimeLeft | None:
    """The clock that the game was sent with, less the times of the mover's moves so far."""
    color, tags = game.position.turn, game.info.tags
    own = tags.get("BlackClock" if color is Color.BLACK else "WhiteClock")
    if (clock := parse_clock(own or tags.get("Clock", ""))) is None:
        return None
    main, increment = clock
    times = [node.seconds or 0.0 for node in game.node.path() if node.position.turn is not color]
    left = main + increment * len(times) - sum(times)
    return TimeLeft(left if left > 0 else _LAST_SECONDS, increment)


def _search_line(line: Variation, depth: int, size: int) -> str:
    moves = "-".join(_name(move, size) for move in line.moves or (PASS,))
    reach = {Kind.EXACT: "100%", Kind.ESTIMATE: str(depth)}.get(line.score.kind, "100%W")
    unit = " points, not discs" if line.score.unit is Unit.POINTS else ""
    return f"search {moves} {line.score.value:.2f} 0 {reach}{unit}"


def _name(move: Move, size: int) -> str:
    return "PA" if move == PASS else move_name(move, size).upper()
