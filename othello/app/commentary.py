"""The computer's thinking beside a game: which search is on show, how far it has been played,
and what there is to see. It is always the search that chose the move.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Final, NamedTuple

from othello.app.controller import Controller
from othello.app.setup import find_player
from othello.app.thinking import ChooseMove, Thinking
from othello.engines import Result
from othello.engines.heuristics import Heuristic, Share
from othello.jobs import RetryingJob
from othello.lab.recording.tree import Tree
from othello.lab.thinking.branches import Beat, Branch, Moves, Reading
from othello.lab.thinking.explanation import Explain, Explanation
from othello.lab.thinking.readings import PlayoutReading, TreeReading, read
from othello.lab.thinking.sentences import Sentences
from othello.lab.thinking.work import Fact, work_done
from othello.model import Move, OthelloError, Position
from othello.players.player import Player
from othello.players.spec import Spec

SPEEDS: Final = (0.25, 0.5, 1, 2, 4, 8)
OPENING, LIVE, VERDICT = 0.3, 0.4, 1.4  # seconds: before the first step, between looks, at the end
LONGEST_FRAME: Final = 0.1
_END: Final = 2**31  # as a step: the latest, however long the search goes on


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Thought:
    """All that is shown of a search at one moment. Values are for the side that searches."""

    title: str
    position: Position  # the one searched
    candidates: list[Branch]  # every legal move
    focus: Moves  # the way to the move that `sentence` is about
    line: Moves  # the line in hand: `focus`, and the best play after it
    rows: list[list[Branch]]  # the tree: the moves of each position along `line`
    plies: int  # how many rows to leave room for
    terms: list[str]  # what a search of one ply adds up for each move
    sentence: str
    scale: str  # whose the values are, and what they count
    work: list[Fact]
    leaders: list[tuple[int, Move]]  # the best move at each depth, if the search deepens
    deepens: bool
    is_playout: bool  # `line` is a random game, played to its end
    is_verdict: bool


class Expectation(NamedTuple):
    """What the search foresaw of one of the player's moves."""

    line: Moves  # from the position on the board
    path: Moves  # the same move in the search's tree
    sentence: str


class Commentary:
    """Call `update` often while the thinking is shown, and `close` when it no longer is."""

    def __init__(self, controller: Controller) -> None:
        self.search: Thinking | None = None
        self.reading: Reading | None = None
        self.step = -1
        self.paused = False
        self.asked_why = self.asked_shares = False
        self.has_network = False
        self.explanation = Explanation()  # it grows for a moment after the search has ended
        self._controller, self._services = controller, controller.services
        self._original: Thinking | None = None  # `search`, unless that is the same one run again
        self._again: Thinking | None = None
        self._followed: object = None
        self._job: RetryingJob[None] | None = None
        self._beats: list[Beat] = []
        self._left = 0.0  # seconds for which this step has yet to stand
        self._seen: object = None
        self._thought: tuple[object, Thought] | None = None

    @property
    def speed(self) -> float:
        return self._services.settings.thinking_speed

    @property
    def at_verdict(self) -> bool:
        return self.reading is not None and self.reading.is_verdict(self.step)

    @property
    def has_ended(self) -> bool:
        """Whether the search itself has, however much of it has been shown."""
        return self.search is not None and self.search.result is not None

    @property
    def is_live(self) -> bool:
        """Whether its move has yet to be played."""
        return self.search is not None and self.search is self._controller.thinking

    @property
    def holds_move(self) -> bool:
        """Whether the engine's move must wait, because its search has not been seen to the end."""
        if self._controller.thinking is None:
            return False
        return not (self.is_live and self.at_verdict) or self.paused or self._left > 0

    @property
    def on_board(self) -> bool:
        """Whether the board should show the position that was searched, and the search on it."""
        return self.search is not None and (self.is_live or self.asked_why or not self.at_verdict)

    @property
    def state(self) -> object:
        """Equal for as long as there is the same to show."""
        asked = self.asked_why, self.asked_shares, self.paused
        return self.reading, self.step, asked, self.is_live, self.explanation

    @property
    def last_move(self) -> Move | None:
        """The move that led to the position that was searched."""
        return self.search.turn.moves[-1] if self.search and self.search.turn.moves else None

    @property
    def shares(self) -> tuple[Share, ...]:
        """What `master`'s network makes of the board as its move left it, if that is asked."""
        search, game = self.search, self._controller.game
        if not (self.asked_shares and search and not self.on_board):
            return ()
        return self.explanation.shares if len(game.moves) == len(search.turn.moves) + 1 else ()

    @property
    def notice(self) -> str:
        """What to say while there is no search to show."""
        controller, color = self._controller, self._controller.engine_color
        if color is None:
            return "No computer is playing, so there is no thinking to show."
        name = controller.setup.name(color)
        return f"When {name} moves, its search is played out on the board, and its tree grows here."

    def thought(self, pointed: Moves = ()) -> Thought | None:
        """`pointed` is a move of the tree to be about, in place of the one at work."""
        if self.search is None or (reading := self.reading) is None:
            return None
        key = self.state, pointed, self.shares
        if self._thought is None or self._thought[0] != key:
            self._thought = key, self._think(self.search, reading, pointed)
        return self._thought[1]

    def expectation(self, move: Move) -> Expectation | None:
        """For a move that the player could make now."""
        controller, reading = self._controller, self.reading
        if self.search is None or reading is None or self.on_board:
            return None
        if not (controller.human_to_move and move in controller.game.position.legal_moves()):
            return None
        path = (*controller.game.moves[len(self.search.turn.moves) :], move)
        line = reading.line(path, reading.last)[len(path) - 1 :]
        return Expectation(line, path, self._sentences(reading).expected(path))

    def update(self, seconds: float) -> bool:
        """Let time pass. True if there is something new to show."""
        before = self.reading, self.step, self.explanation
        self._follow_game()
        self._read()
        self._explain()
        if self.reading and not self.paused:
            self._left -= min(seconds, LONGEST_FRAME) * self.speed
            if self._left <= 0 and not self.at_verdict:
                self._go_on()
        return before != (self.reading, self.step, self.explanation)

    def toggle_pause(self) -> None:
        """Once the move has been played, this plays its search again."""
        if self.at_verdict and not self.is_live:
            self.step, self._left, self.paused = -1, OPENING, False
        else:
            self.paused = not self.paused
        self.asked_why = False

    def step_forward(self) -> None:
        """From the verdict, that lets the move land."""
        if self.at_verdict:
            self.skip()
        else:
            self._go_on()
            self.paused = self.is_live or not self.at_verdict

    def step_back(self) -> None:
        self.step = max((beat.step for beat in self._beats if beat.step < self.step), default=-1)
        self.paused, self.asked_why = True, False

    def skip(self) -> None:
        """Go to the end, and give the board back to the game."""
        self.paused = self.asked_why = False
        self.step, self._left = _END, 0

    def toggle_why(self) -> None:
        """A move that has not been played waits for as long as this is asked."""
        asked = not self.asked_why
        self.skip()
        self.asked_why, self.paused = asked, asked and self.is_live

    def toggle_shares(self) -> None:
        self.asked_shares = not self.asked_shares

    def change_speed(self, notches: int) -> None:
        nearest = min(range(len(SPEEDS)), key=lambda index: abs(SPEEDS[index] - self.speed))
        speed = SPEEDS[min(max(nearest + notches, 0), len(SPEEDS) - 1)]
        self._services.settings_file.update(thinking_speed=float(speed))

    def close(self) -> None:
        """Free the worker. The next `update` starts afresh."""
        self._show(None)
        self._original = self._followed = None

    def _think(self, search: Thinking, reading: Reading, pointed: Moves) -> Thought:
        sentences, step = self._sentences(reading), min(self.step, reading.last)
        focus = pointed or (reading.focus(step) if step >= 0 else ())
        line = reading.line(focus, step) if focus else ()
        rows = reading.rows(line, step)
        if self.at_verdict and (missed := sentences.missed()) is not None:
            rows[0] = [each._replace(is_missed=each.move == missed) for each in rows[0]]
        if pointed:
            sentence = sentences.about(pointed, step)
        elif self.shares:
            sentence = sentences.shares(self.shares)
        else:
            sentence = sentences.why() if self.asked_why and self.at_verdict else sentences.at(step)
        is_switched = self._original is not None and search.spec != self._original.spec
        return Thought(
            title=sentences.title(step, is_live=self.is_live, is_switched=is_switched),
            position=search.position,
            candidates=rows[0],
            focus=focus,
            line=line,
            rows=rows,
            plies=max(len(rows), reading.plies(step)),
            terms=reading.terms(),
            sentence=sentence,
            scale=sentences.scale,
            work=work_done(reading, step, Spec.parse(search.spec).switches, self.explanation),
            leaders=reading.leaders(step),
            deepens=bool(reading.leaders(reading.last)),
            is_playout=isinstance(reading, PlayoutReading) and not (pointed or self.at_verdict),
            is_verdict=self.at_verdict,
        )

    def _sentences(self, reading: Reading) -> Sentences:
        name = self._controller.setup.name(reading.position.turn)
        return Sentences(reading, name, self.explanation)

    def _go_on(self) -> None:
        """To the next step worth seeing or, in a long search, to wherever that has got."""
        if (reading := self.reading) is None or self.step == _END:
            return
        if beat := next((beat for beat in self._beats if beat.step > self.step), None):
            self.step, self._left = beat
        elif reading.result:
            self.step, self._left = _END, VERDICT
        elif isinstance(reading, TreeReading) and not reading.tree.is_excerpt:
            self.step, self._left = reading.last, LIVE

    def _follow_game(self) -> None:
        """The search under way, or else the one that made the computer's last move."""
        controller = self._controller
        followed = controller.version, controller.thinking
        if self._followed == followed and not self._again:
            return
        self._followed = followed
        search, last = controller.thinking, controller.last_search
        if search is None and last and last.result:
            played = (*last.turn.moves, last.result.move)
            search = last if tuple(controller.game.moves[: len(played)]) == played else None
        if search is not self._original:
            self._original = search
            self._show(search)
        if search is not None and search is last and last.result:
            self._run_again(last, last.result)

    def _run_again(self, last: Thinking, result: Result) -> None:
        """For a search that nobody watched, or one whose switches have been changed since.

        It is shown only if it comes to the same move and, with the same switches, the same work.
        """
        assert self.search is not None
        spec = self._controller.setup.searcher(last.position.turn)
        was, now = Spec.parse(last.spec), Spec.parse(spec)
        if was.depth != now.depth:
            spec = self.search.spec  # at its new depth it has not searched yet
        elif was.expanded() == now.expanded() or not (was.switches and now.switches):
            spec = last.spec
        if self.search.tree is not None and self.search.spec == spec:
            self._stop_running_again()
        elif spec == last.spec and last.tree is not None:
            self._show(last)
        elif self._again is not None and self._again.spec == spec:
            again = self._again
            found = again.result if again.update() else None
            is_same = found and (spec != last.spec or found.nodes == result.nodes)
            if found and found.move == result.move and is_same:
                asked_why = self.asked_why  # it is still the same move that is asked about
                self._show(again)
                self.asked_why = asked_why
        elif result.nodes and _is_repeatable(last):
            request = ChooseMove(
                spec, last.turn, record=True, defaults=self._services.player_defaults
            )
            self._again = Thinking(self._services.player, request)

    def _stop_running_again(self) -> None:
        if self._again is not None and self._again.result is None:
            self._again.job.interrupt()
        self._again = None

    def _show(self, search: Thinking | None) -> None:
        if self._job:
            self._job.stop()
        self._stop_running_again()
        self.search, self._job, self.explanation = search, None, Explanation()
        self.reading, self._seen, self._beats = None, None, []
        player = _built_in(search) if search else None
        self.has_network = player is not None and player.needs_master(self._controller.game.size)
        self.paused = self.asked_why = False
        self.step, self._left = (-1, OPENING) if self.is_live else (_END, 0)

    def _read(self) -> None:
        if (search := self.search) is None:
            return
        tree = search.tree or Tree(search.position)
        if (state := (search.tree, tree.steps, search.result)) != self._seen:
            self._seen = state
            self.reading = read(tree, search.result, _heuristic(search))
            self._beats = self.reading.beats()

    def _explain(self) -> None:
        search, reading = self.search, self.reading
        if not (search and search.result and reading):
            return
        if self._job is None and self._services.player.idle and _built_in(search):
            chosen, rival = reading.best_lines()
            job = Explain(search.spec, search.turn, search.result, chosen, rival)
            self._job = RetryingJob(job, attempts=1)
        if self._job is not None and not self._job.displaced:
            self.explanation = [self.explanation, *self._job.update(self._services.player)][-1]


def _built_in(search: Thinking) -> Player | None:
    """Whoever made the search, unless that takes a user's file or another program."""
    with suppress(OthelloError):
        player = find_player(search.spec).player_for(search.turn)
        return None if player.runs_user_code else player
    return None


def _heuristic(search: Thinking) -> Heuristic | None:
    player = _built_in(search)
    return player.limits_for(search.position.size, search.turn.seed).heuristic if player else None


def _is_repeatable(search: Thinking) -> bool:
    """A search that time cuts short ends somewhere else the next time."""
    if (player := _built_in(search)) is None or search.turn.clock:
        return False
    size = search.position.size
    limits, engine = player.limits_for(size), player.engine_for(size)
    return bool(limits.depth or not (limits.seconds or (engine and engine.seconds)))
