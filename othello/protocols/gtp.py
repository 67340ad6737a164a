"""The Go Text Protocol, version 2, as Othello programs speak it."""

import math
import random
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from inspect import signature
from time import monotonic

from othello import __version__
from othello.formats import read_path
from othello.formats.boards import parse_board
from othello.formats.text import safe_text
from othello.formats.wording import whose_move
from othello.model import PASS, Color, Game, Move, OthelloError, Position, move_name
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.game import Node
from othello.model.geometry import SIZES
from othello.model.notation import COLUMNS, parse_move
from othello.players.player import Player, TimeLeft, Turn
from othello.protocols.channel import Channel, log

_COLORS = {"b": Color.BLACK, "black": Color.BLACK, "w": Color.WHITE, "white": Color.WHITE}
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_SYNTAX_ERROR = "syntax error"


class _RefusalError(OthelloError):
    """A refusal in one of GTP's fixed phrases, which controllers compare letter for letter."""


def serve_gtp(player: Player, channel: Channel, seed: int | None = None) -> None:
    """Answer commands until `quit` or the end of the input."""
    server = _GtpServer(player, seed)
    for line in channel.lines():
        words = _CONTROLS.sub("", line).partition("#")[0].split()
        if not words:
            continue
        label = words.pop(0) if words[0].isascii() and words[0].isdecimal() else ""
        try:
            reply = f"={label} {server.answer(words)}"
        except OthelloError as error:
            reply = f"?{label} {safe_text(str(error))}"
            if error.__cause__ and isinstance(error, _RefusalError):
                log(error.__cause__)
        channel.send(reply + "\n")
        if server.has_quit:
            return


@dataclass(slots=True)
class GtpClock:
    """GTP's clock: main time, then byo-yomi periods of so many moves. All zeros is no limit.

    It keeps its own count, since a controller need not send `time_left`.
    """

    main: float = 0.0
    period: float = 0.0
    stones: int = 0
    # Seconds left, and moves to make in them; no moves means that this is still the main time.
    left: dict[Color, tuple[float, int]] = field(default_factory=dict)

    def time_left(self, color: Color) -> TimeLeft | None:
        if (state := self._state(color)) is None:
            return None
        seconds, stones = state
        if stones:
            return TimeLeft(seconds / stones, seconds / stones)
        a_move = self.period / self.stones if self.stones else 0.0
        return TimeLeft(seconds + a_move, a_move)

    def spend(self, color: Color, spent: float) -> None:
        if (state := self._state(color)) is None:
            return
        seconds, stones = state
        seconds -= spent
        if stones == 0 and seconds < 0 and self.stones:  # the move ran over into the first period
            seconds, stones = self.period + seconds, self.stones
        if stones == 1:
            self.left[color] = (self.period or max(0.0, seconds), self.stones or 1)
        else:
            self.left[color] = (max(0.0, seconds), max(0, stones - 1))

    def _state(self, color: Color) -> tuple[float, int] | None:
        if self.period and not self.stones:  # this is how GTP says that there is no limit
            return None
        if color in self.left:
            return self.left[color]
        if self.main:
            return self.main, 0
        return (self.period, self.stones) if self.period else None


class _GtpServer:
    """A GTP engine. Each command is a method, from the command's words to the reply's text."""

    def __init__(self, player: Player, seed: int | None) -> None:
        self.has_quit = False
        self._player = player
        self._rng = random.Random(seed)
        self._komi = 0.0
        self._clock = GtpClock()
        self._game = Game()
        self._undo_to: list[Node] = []  # a pass that we filled in is undone with the move after it
        self._seed = self._rng.getrandbits(32)
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: f"Othello {safe_text(player.name)}",
            "version": lambda: __version__,
            "known_command": lambda name: str(name.lower() in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": self._quit,
            "list_games": lambda: "Othello",
            "set_game": self._set_game,
            "boardsize": self._boardsize,
            "clear_board": lambda: self._begin(Game(Position.start(self._game.size))),
            "komi": self._set_komi,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": lambda color: self._name(self._choose(_color(color))),
            "undo": self._undo,
            "showboard": lambda: "\n" + diagram(self._game.position),
            "final_score": self._final_score,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "loadsgf": self._loadsgf,
            "grhino-setup_board": self._setup_board,
            "grhino-show_history": lambda: " ".join(map(self._name, self._game.moves)),
            "grhino-auto_play": self._auto_play,
            "gogui-rules_game_id": lambda: "Othello",
            "gogui-rules_board": lambda: "\n" + diagram(self._game.position),
            "gogui-rules_board_size": lambda: str(self._game.size),
            "gogui-rules_legal_moves": self._legal_moves,
            "gogui-rules_side_to_move": lambda: self._game.position.turn.name.lower(),
            "gogui-rules_final_result": self._final_result,
        }

    def answer(self, words: list[str]) -> str:
        command = self._commands.get(words[0].lower() if words else "")
        if command is None:
            raise _RefusalError("unknown command")
        try:
            signature(command).bind(*words[1:])
        except TypeError:
            raise _RefusalError(_SYNTAX_ERROR) from None
        try:
            return command(*words[1:]) or ""
        except NotationError as error:
            raise _RefusalError(_SYNTAX_ERROR) from error
        except IllegalMoveError as error:
            raise _RefusalError("illegal move") from error

    def _quit(self) -> None:
        self.has_quit = True

    def _set_game(self, name: str, *more: str) -> None:
        if more or name.lower() not in ("othello", "reversi"):
            raise _RefusalError("unsupported game")

    def _boardsize(self, size: str) -> None:
        if _number(size) not in SIZES:
            raise _RefusalError("unacceptable size")
        self._begin(Game(Position.start(int(_number(size)))))

    def _setup_board(self, squares: str, *more: str) -> None:
        self._begin(Game(parse_board(" ".join((squares, *more)))))

    def _loadsgf(self, file: str, move_number: str | None = None) -> None:
        """The first game of a file in any format, as it stood before the move with that number."""
        try:
            game = next(read_path(file)).game()
        except OthelloError as error:
            raise _RefusalError("cannot load file") from error
        moves = [node for node in game.node.path() if node.move != PASS]
        if move_number is not None:
            moves = moves[: max(0, int(_number(move_number)) - 1)]
        loaded = Game.from_moves((node.move for node in moves), game.root.position)
        self._begin(loaded)
        self._undo_to = [loaded.root, *(n for n in loaded.node.path() if n.move != PASS)][:-1]

    def _begin(self, game: Game) -> None:
        if game.size != self._game.size:
            self._player.prepare(game.size)
            if notice := self._player.notice(game.size):
                log(notice)
        self._game, self._undo_to, self._seed = game, [], self._rng.getrandbits(32)
        self._clock.left.clear()

    def _set_komi(self, komi: str) -> None:
        self._komi = _number(komi, signed=True)

    def _time_settings(self, main: str, period: str, stones: str) -> None:
        self._clock = GtpClock(_number(main), _number(period), int(_number(stones)))

    def _time_left(self, color: str, seconds: str, stones: str) -> None:
        left = max(0.0, _number(seconds, signed=True))
        self._clock.left[_color(color)] = left, int(_number(stones))

    def _play(self, color: str, square: str) -> None:
        self._make(_color(color), parse_move(square, self._game.size))

    def _genmove(self, word: str) -> str:
        color, started = _color(word), monotonic()
        move = self._choose(color)
        self._make(color, move)
        self._clock.spend(color, monotonic() - started)
        return self._name(move)

    def _auto_play(self) -> None:
        while not self._game.position.is_over:
            self._genmove(self._game.position.turn.name)

    def _undo(self) -> None:
        if not self._undo_to:
            raise _RefusalError("cannot undo")
        self._game.node = self._undo_to.pop()

    def _passes_before(self, color: Color) -> list[Move]:
        """The forced pass that makes it the turn of `color`, if the controller left it out."""
        position = self._game.position
        if position.turn is color:
            return []
        if not position.must_pass:
            raise IllegalMoveError(f"it is {position.turn}'s turn")
        return [PASS]

    def _make(self, color: Color, move: Move) -> None:
        before = self._game.node
        if not before.position.is_over:  # afterwards, controllers from Go still want two passes
            plies = [*self._passes_before(color), move]
            reduce(Position.play, plies, before.position)  # so that an illegal move adds no pass
            self._game.replay(plies)
        elif move != PASS:
            raise IllegalMoveError("the game is over")
        self._undo_to.append(before)

    def _choose(self, color: Color) -> Move:
        position = self._game.position
        if position.is_over or (position.turn is color and position.must_pass):
            return PASS
        try:
            moves = (*self._game.moves, *self._passes_before(color))
        except IllegalMoveError as error:
            raise _RefusalError("wrong color") from error
        turn = Turn(self._game.root.position, moves, self._clock.time_left(color), self._seed)
        move = self._player.choose(turn).move
        return PASS if move is None else move

    def _final_score(self) -> str:
        position = self._game.position
        if not position.is_over:
            raise _RefusalError("cannot score")
        margin = position.margin * position.turn - self._komi
        return f"{'B' if margin > 0 else 'W'}+{abs(margin):g}" if margin else "0"

    def _final_result(self) -> str:
        with suppress(_RefusalError):
            return self._final_score()
        return "the game is not over"

    def _legal_moves(self) -> str:
        return " ".join(map(self._name, self._game.position.legal_moves()))

    def _name(self, move: Move) -> str:
        return "pass" if move == PASS else move_name(move, self._game.size).upper()


def _color(word: str) -> Color:
    if word.lower() not in _COLORS:
        raise _RefusalError(_SYNTAX_ERROR)
    return _COLORS[word.lower()]


def _number(word: str, *, signed: bool = False) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(word)) and (signed or number >= 0):
            return number
    raise _RefusalError(_SYNTAX_ERROR)


def diagram(position: Position) -> str:
    """The board in plain text, with the score and whose move it is."""
    size, marks = position.size, str(position)
    rows = [f"{row + 1:2} {' '.join(marks[row * size : (row + 1) * size])}" for row in range(size)]
    score = f"Black (X) {position.count(Color.BLACK)}, White (O) {position.count(Color.WHITE)}"
    return "\n".join(
        [f"   {' '.join(COLUMNS[:size].upper())}", *rows, f"{score}. {whose_move(position)}."]
    )
