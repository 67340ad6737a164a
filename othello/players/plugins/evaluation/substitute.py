"""A user's engine, loaded with the checker's evaluation in place of its own."""

import inspect
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, cached_property, partial, wraps
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from othello.engines import Engine, Heuristic, Limits, Search, run
from othello.engines.answers import MistakeError, as_answer, as_number
from othello.engines.mcts import simulate
from othello.model import Color, Position
from othello.model.board import Board
from othello.players.player import HungError, PlayerError
from othello.players.plugins.checked import UserEngine
from othello.players.plugins.evaluation.boards import Call
from othello.players.plugins.evaluation.rewriting import Function, Place, Rewriter
from othello.players.plugins.evaluation.survey import RunawayError, Survey
from othello.players.plugins.loader import MISSING, Compiler, as_written, import_file, load_engine
from othello.players.plugins.plain.viewpoint import Sample, sign_of
from othello.players.plugins.watch import fault, run_user_code

TOP = 30  # the largest of our values, which is within a lead in discs
TESTS = 10_000  # a test's number, as a player's option, counts readings in multiples of this

# Black leads by any measure: corners, edges, discs and moves. The second game is over.
AHEAD = Position.from_text("X------XXX---OXXXX-OXXXXXXOXXXXOXXXXXX--XXOXXOO-XXOXXOOOXXXXXXXX X")
WON = Position.from_text("X" * 24 + "XXOOOOXX" * 2 + "X" * 24 + " X")


def level(board: Board, test: int) -> int:
    """The evaluation of a test, for the side to move. An odd test has few values, so many ties.

    It depends on the discs alone, so a forced pass only changes its sign.
    """
    noise = hash((test, board.discs(Color.BLACK), board.discs(Color.WHITE))) >> 12
    return board.turn * (noise % 7 * 10 - TOP if test % 2 else noise % (2 * TOP + 1) - TOP)


class Side(Enum):
    """Whose values an evaluation gives."""

    PROBED = auto()  # as it shows, by preferring `AHEAD` to its reverse for one side or the other
    REVERSED = auto()  # the opposite: it likes to be behind
    # For one that is constant, and so shows nothing:
    MOVER = auto()
    PLAYER = auto()  # the colour that it is handed, or else the side to move at the root
    BLACK = auto()


class Reading(NamedTuple):
    """One way to understand a file's evaluation. A search that is right by any of them is right."""

    places: frozenset[Place]  # none for a search that is handed its heuristic in `limits`
    proved: bool  # whether the search was seen to return their numbers
    side: Side = Side.PROBED
    stretch: int = 1  # for odd tests, so that they reach as far as its own values do
    squeeze: tuple[float, float] | None = None  # its own range, where ours would not fit in that


@dataclass
class OwnEvaluation:
    """What a file's own evaluation says, with Black to move at the root."""

    place: Place
    values: list[float] = field(default_factory=list)  # of the sample positions
    repeats: bool = True  # whether it says the same again
    ahead: float = 0.0  # of a position in which Black is to move, and far ahead
    behind: float = 0.0
    takes_more: bool = False  # than the position
    speaks_for_black: bool = False  # whether there is no doubt that it was asked for Black


class Substitute:
    """One file. `load` gives its engine, which then searches with the evaluation of `test`."""

    def __init__(self, file: Path, function: str | None = None) -> None:
        self.file, self._function = file, function
        self.test = 0
        self.reading = Reading(frozenset(), proved=False)
        self.own: OwnEvaluation | None = None
        self.on_evaluate: Callable[[Board], object] = id
        self.probing = False  # whether a call of the file's own evaluation is under way
        self._probes = 0
        self._root = Color.BLACK
        self._signs: dict[object, int] = {}
        self._survey = Survey()
        self._compilers = cache(partial(Rewriter, self._replaced))
        self._asked = 0  # calls of the heuristic in `limits`

    @cached_property
    def readings(self) -> list[Reading]:
        """The likeliest first. There is none if nothing was seen to evaluate a leaf."""
        places, proved = self._surveyed(expressions=False)
        if self._asked and not proved:
            return [Reading(frozenset(), proved=True)]
        found = [(places, proved)]
        if not proved:
            inline = self._surveyed(expressions=True)
            found.insert(0 if inline[1] else 1, inline)
        return [
            reading for each in dict.fromkeys(found) if each[0] for reading in self._read(*each)
        ]

    @property
    def progress(self) -> object:
        """It changes for as long as the file's functions go on returning."""
        return self._probes, self._survey.calls

    def sampled(self, name: str) -> OwnEvaluation:
        """What the function of that name says, with Black to move. It may take the player too."""
        function = getattr(import_file(self.file, as_written), name, None)
        if not inspect.isfunction(function := function and inspect.unwrap(function)):
            raise fault(self.file, None, f"{MISSING.format(name)}: define {name}(position)")
        takes_player = function.__code__.co_argcount - len(function.__defaults__ or ()) > 1
        call = Call(function, [AHEAD, Color.BLACK] if takes_player else [AHEAD], {})
        own = OwnEvaluation(Place(str(self.file), function.__code__.co_firstlineno, 0, name))
        run_user_code(self.file, self._sample, call, own)
        return own

    def engine_for(self, number: int, *, draws: bool) -> Engine:
        """The engine for a test's number, as `othello check` prints it."""
        index, self.test = divmod(number, TESTS)
        if index >= len(self.readings):
            raise fault(self.file, None, f"test={number} finds no evaluation in it to replace")
        return self.load(self.readings[index], draws=draws)

    def load(self, reading: Reading, *, draws: bool = False) -> Engine:
        """A new copy of the file, which remembers nothing."""
        self.reading, self._signs = reading, {}
        return self._engine(self._compilers(reading.places), draws=draws)

    def is_understood(self, position: Position, depth: int) -> bool:
        """Whether, in this search, the leaves get their values from us and from nothing else."""
        places, self._signs = self.reading.places, {}

        def wrap(place: Place, function: Function) -> Function:
            replaced = self._replaced(place, function) if place in places else function
            return self._survey.wrap(place, replaced)

        compiler = Rewriter(wrap, expressions=any(not place.name for place in places))
        self._watch(compiler, [*_surveys(), (position, depth)])
        found, proved = self._survey.evaluations()
        return proved and found <= places if places else not proved

    @property
    def unit(self) -> float:
        """What one step of `level` is worth to the file."""
        if squeeze := self.reading.squeeze:
            return (squeeze[1] - squeeze[0]) / (2 * TOP + 4)
        return self.reading.stretch if self.test % 2 else 1

    def value(self, position: Board) -> float:
        """For the side to move. Any win is above all other values."""
        if position.is_over:
            return sign_of(position.margin) * (TOP + 1) * self.unit
        return level(position, self.test) * self.unit

    def _engine(self, compiler: Compiler, *, draws: bool = False) -> Engine:
        engine = load_engine(self.file, self._function, draws=draws, compiler=compiler)
        assert isinstance(engine.search, UserEngine)
        search = replace(
            engine.search, evaluate=self.value, samples=partial(self._samples, compiler)
        )
        return replace(engine, search=partial(self._search, search))

    def _search(self, search: UserEngine, position: Position, limits: Limits) -> Search:
        self._root = position.turn
        return search(position, replace(limits, heuristic=Heuristic("test", self._heuristic)))

    def _samples(self, compiler: Compiler, turn: Color) -> list[Sample]:
        """Other searches, by a new copy, from which the lab learns how it means its values."""
        samples = []
        with suppress(PlayerError, MistakeError):
            search = load_engine(self.file, self._function, compiler=compiler).search
            assert isinstance(search, UserEngine)
            for position, depth in _surveys():
                root = position._replace(turn=turn)
                limits = Limits(depth=depth, heuristic=Heuristic("test", self._heuristic))
                answer, tree = replace(search, evaluate=self.value).run(root, limits)
                samples += [(tree, as_answer(answer, root).moves[0])] if tree else []
        return samples

    def _heuristic(self, board: Board) -> float:
        self._asked += 1
        self.on_evaluate(board)
        return self.value(board)

    def _surveyed(self, *, expressions: bool) -> tuple[frozenset[Place], bool]:
        compiler = Rewriter(lambda *found: self._survey.wrap(*found), expressions=expressions)
        self._watch(compiler, _surveys())
        return self._survey.evaluations()

    def _watch(self, compiler: Compiler, searches: list[tuple[Position, int]]) -> None:
        """A search that goes wrong still shows its calls. The trials will find the fault."""
        self._survey = Survey()
        engine = self._engine(compiler)
        for position, depth in searches:
            self._survey.begin(position)
            try:
                run(engine, position, Limits(depth=depth))
            except PlayerError as error:
                if isinstance(error, HungError):
                    raise

    def _read(self, places: frozenset[Place], proved: bool) -> list[Reading]:
        """The readings of one evaluation, from what it says of some positions."""
        calls: list[OwnEvaluation] = []

        def wrap(place: Place, function: Function) -> Function:
            @wraps(function)
            def sampled(*arguments: Any, **keywords: Any) -> Any:
                call = Call(function, arguments, keywords)
                if not (calls or self.probing) and call.board():
                    calls.append(OwnEvaluation(place))
                    self._sample(call, calls[0])
                    raise RunawayError
                return call()

            return sampled

        position, depth = _surveys()[0]
        position = position._replace(turn=Color.BLACK)
        try:
            run(self._engine(Rewriter(wrap, places)), position, Limits(depth=depth))
        except PlayerError:
            if proved and calls and not calls[0].values:  # the evaluation itself has failed
                raise
        if not (calls and (own := calls[0]).values):
            return [Reading(places, proved)]
        self.own = self.own or own
        return _readings(Reading(places, proved), own)

    def _sample(self, call: Call, own: OwnEvaluation) -> None:
        board = call.board()
        assert board is not None
        positions = [each._replace(turn=board.turn) for each in _sample_positions()]
        own.ahead, own.behind = (self._probe(call, each) for each in _both(AHEAD, Color.BLACK))
        values = [self._probe(call, each) for each in positions]
        own.repeats = values[:4] == [self._probe(call, each) for each in positions[:4]]
        own.takes_more = len(call.arguments) != 1 or bool(call.keywords or call.settings())
        own.speaks_for_black = own.place.name != "" and set(call.settings()) <= {Color.BLACK}
        own.values = values

    def _replaced(self, place: Place, function: Function) -> Function:
        def substitute(*arguments: Any, **keywords: Any) -> Any:
            call = Call(function, arguments, keywords)
            if self.probing or (board := call.board()) is None:
                return call()
            self.on_evaluate(board)
            squeeze = self.reading.squeeze
            middle = sum(squeeze) / 2 if squeeze and min(squeeze) >= 0 else 0
            return middle + self._side(place, call, board) * self.value(board)

        vars(substitute)["__wrapped__"] = function  # `wraps` is too slow for every expression
        return wraps(function)(substitute) if place.name else substitute

    def _side(self, place: Place, call: Call, board: Board) -> int:
        """1 if this call is to speak for the side to move, and -1 if for the other."""
        side, settings, is_over = self.reading.side, call.settings(), board.is_over
        if side is Side.PLAYER:
            return board.turn * next((c for c in settings if isinstance(c, Color)), self._root)
        if side in (Side.MOVER, Side.BLACK):
            return 1 if side is Side.MOVER else int(board.turn)
        key = place, self._root, board.turn, settings, is_over
        if key not in self._signs:
            sign = self._preference(call, WON, board.turn) if is_over else 0
            if side is Side.REVERSED:
                sign = -self._preference(call, AHEAD, board.turn)
            self._signs[key] = sign or self._preference(call, AHEAD, board.turn) or 1
        return self._signs[key]

    def _preference(self, call: Call, position: Position, turn: Color) -> int:
        ahead, behind = (self._probe(call, each) for each in _both(position, turn))
        return sign_of(ahead - behind) if ahead != behind else 0

    def _probe(self, call: Call, position: Position) -> float:
        """The file's own value of `position`, unseen by whatever is watching the search."""
        tracer, self.probing, self._survey.paused = sys.gettrace(), True, True
        sys.settrace(None)
        try:
            value = call.on(position)
            return float(value) if isinstance(value, int) else as_number(value)
        finally:
            sys.settrace(tracer)
            self.probing = self._survey.paused = False
            self._probes += 1


def _readings(first: Reading, own: OwnEvaluation) -> list[Reading]:
    if own.ahead == own.behind:  # a constant, most likely
        sides = (Side.PLAYER, Side.MOVER) if own.takes_more else (Side.MOVER, Side.BLACK)
        return [first._replace(side=side) for side in sides]
    reach = min(max(own.values), -min(own.values), 1e6)
    readings = [first._replace(stretch=max(1, int(reach // TOP)))]
    low, high = (pick(*own.values, own.ahead, own.behind) for pick in (min, max))
    if low >= 0 or high - low < 2 * TOP - 2:  # its search may count on that
        reach = min(high, -low) if low < 0 < high else 0
        readings.append(first._replace(squeeze=(-reach, reach) if reach else (low, high)))
    if own.ahead < own.behind and not own.takes_more and own.place.name:
        readings.append(first._replace(side=Side.REVERSED))
    return readings


def _both(position: Position, turn: Color) -> tuple[Position, Position]:
    """With the side to move ahead, and with it behind."""
    size, more, fewer, _ = position
    return Position(size, more, fewer, turn), Position(size, fewer, more, turn)


def random_game(rng: random.Random) -> list[Position]:
    moves, _ = simulate(Position.start(), rng)
    return list(accumulate(moves, Position.play, initial=Position.start()))


@cache
def _sample_positions() -> list[Position]:
    rng = random.Random(5)
    return [each for _ in range(3) for each in random_game(rng)[4:58:10]]


@cache
def _surveys() -> list[tuple[Position, int]]:
    """Small searches, from late in a game to early, since an evaluation may go by the phase."""
    game = random_game(random.Random(1))
    return [(game[50], 3), (game[47], 2), (game[30], 1), (game[3], 2)]
