"""Plays the lab's searches: keeps two in step, and stops for lessons and questions."""

from collections.abc import Callable, Sequence
from typing import Final

from othello.lab.lessons import LabLesson, LessonPage, StopAt
from othello.lab.narration.summaries import comparison, space_used
from othello.lab.playback import AUTO, Playback
from othello.lab.quiz import Quiz, next_question
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import nearest_node
from othello.lab.recording.soundness import fault_at
from othello.lab.recording.tree import Tree
from othello.lab.session import LabSession, LabTab
from othello.lab.watched import WatchedSearch
from othello.model import Game, Move, OthelloError, Position, TreePosition
from othello.model.notation import parse_moves

HOLD: Final = 0.11  # seconds that one picture stays when steps come too fast to follow
LONGEST_FRAME: Final = 0.1
_PAGE_VIEWS: Final = (LabTab.TREE, False), (LabTab.COMPARE, True)


class PlaybackControl:
    """The lab's playback controls. They act on one search, and a second follows node for node."""

    def __init__(self, session: LabSession) -> None:
        self.session = session
        self.quiz = Quiz()
        self.lesson: LabLesson | None = None
        self.page_number = 0
        self._active = self._main = session.main
        self._lesson_search: WatchedSearch | None = None
        self._rival = session.rival
        self._stop_is_set = False
        self._skipping = False
        self._shown: dict[Tree, int] = {}
        self._shown_for = 0.0
        self._node_wanted: Sequence[Move] | None = None

    @property
    def active(self) -> WatchedSearch:
        return self._active if self._active in self.session.searches else self.session.main

    @property
    def playback(self) -> Playback:
        return self.active.playback

    @property
    def page(self) -> LessonPage | None:
        return self.lesson.pages[self.page_number] if self.lesson else None

    @property
    def verdict(self) -> str:
        """How two searches compare, once both have been played to their ends."""
        main, rival = self.session.main, self.session.rival
        ended = rival and main.playback.at_end and rival.playback.at_end
        return comparison(main.tree, rival.tree) if rival and ended else ""

    @property
    def account(self) -> str:
        """What a finished search saved and the space that it took, or how two differ in space."""
        main, rival = self.session.main, self.session.rival
        if rival is None:
            facts = [f"{fact.heading} {fact.text}" for fact in main.savings]
            return "   ·   ".join([*facts, space_used(main.space)] if main.space else facts)
        if not (main.space and rival.space):
            return ""
        return f"Left: {space_used(main.space)}   ·   Right: {space_used(rival.space)}"

    def step_of(self, watched: WatchedSearch) -> int:
        """The step to draw. In a blur it trails a little, so that the picture can be seen."""
        held = self._shown.get(watched.tree, watched.playback.step)
        return held if self.playback.blurred else watched.playback.step

    def update(self, seconds: float) -> bool:
        """True if the picture has changed."""
        seconds = min(seconds, LONGEST_FRAME)
        if self.session.main is not self._main:
            self._main, self._skipping, self.quiz.question = self.session.main, False, None
            self._node_wanted = None
            if self._main is not self._lesson_search:
                self.lesson = None
        self._skipping &= self.session.rival is self._rival  # a new race is run, not skipped
        self._rival = self.session.rival
        if self.page is not None and (self.session.tab, bool(self.page.versus)) not in _PAGE_VIEWS:
            self.close_lesson()
        if self._node_wanted is not None:
            self.go_to_node(self._node_wanted)
        playback = self.playback
        before, was_playing = playback.step, playback.playing
        if self._ready_to_play():
            playback.advance(seconds)
        if was_playing:
            self._ask_between(before)
        if was_playing and not playback.playing and self.page is not None and self.page.select:
            self._point_at(self.page.select)
        self._synchronize()
        self._shown_for += seconds
        steps = {watched.tree: watched.playback.step for watched in self.session.searches}
        if self.playback.blurred and self._shown_for < HOLD and steps.keys() == self._shown.keys():
            return False
        changed = steps != self._shown or was_playing != playback.playing
        self._shown, self._shown_for = steps, 0
        return changed

    def activate(self, watched: WatchedSearch) -> None:
        if watched is not self.active:
            playing, self.playback.playing = self.playback.playing, False
            watched.playback.speed, watched.playback.playing = self.playback.speed, playing
            self._active, self.quiz.question = watched, None

    def toggle(self) -> None:
        if self.playback.at_end and self.session.rival:
            self.activate(max(self.session.searches, key=lambda watched: watched.tree.nodes))
        self._manually(self.playback.toggle)

    def seek(self, step: int) -> None:
        self._manually(lambda: self.playback.seek(step))

    def step(self, by: int) -> None:
        before = self.playback.step
        self.seek(before + by)
        self._ask_between(before)

    def step_over(self) -> None:
        self._manually(self.playback.step_over)

    def jump(self, marks: Callable[[Tree], Sequence[int]]) -> None:
        """To the next cutoff or hit, in whichever search has any."""
        for watched in (self.active, *self.session.searches):
            if (step := watched.playback.next_of(marks(watched.tree))) is not None:
                self.activate(watched)
                self.seek(step)
                return

    def skip(self) -> None:
        self.activate(max(self.session.searches, key=lambda watched: watched.tree.nodes))
        self._manually(self.playback.skip)
        self._skipping = True

    def change_speed(self, notches: int) -> None:
        self.playback.change_speed(notches)
        self.set_speed(self.playback.speed)

    def set_speed(self, speed: float) -> None:
        for watched in self.session.searches:
            watched.playback.speed = speed

    def go_to_node(self, line: Sequence[Move]) -> None:
        """Once the search is in, go to where that node goes wrong, or else to its end."""
        tree = self.session.main.tree
        self._node_wanted = None if tree.finished else line
        if tree.finished and (node := nearest_node(tree, line, tree.last)) != NO_NODE:
            fault = fault_at(tree, node)
            self.seek(fault.step if fault else tree.left(node))

    def show_tree(self, root: TreePosition) -> None:
        """Search a textbook tree, and show at once how that ends."""
        self.session.open(root)
        self._main, self.lesson, self.quiz = self.session.main, None, Quiz()
        self.skip()

    # Lessons and the quiz.

    def open_page(self, lesson: LabLesson, number: int = 0) -> None:
        page = lesson.pages[number]
        game = Game.from_moves(lesson.moves, Position.start(lesson.size))
        self.session.open(game, page.engine, page.versus)
        self.lesson, self.page_number = lesson, number
        self._lesson_search, self._stop_is_set = self.session.main, False

    def close_lesson(self) -> None:
        """Its position and search stay, for the user to go on with."""
        self.lesson = None

    def toggle_quiz(self) -> None:
        tree = self.active.tree
        if not self.quiz.on and tree.finished and not next_question(tree, -1):
            raise OthelloError("this search has no quiz questions: try minimax or alpha-beta")
        self.quiz = Quiz(on=not self.quiz.on)
        if self.quiz.on:
            if not next_question(tree, self.playback.step):
                self.seek(0)
            self.carry_on()

    def answer(self, choice: str) -> None:
        if (question := self.quiz.question) is not None and self.quiz.given is None:
            self.quiz.answer(choice)
            self.playback.seek(question.reveal)

    def carry_on(self) -> None:
        self.seek(self.playback.step)
        self.playback.playing = True

    def _manually(self, move: Callable[[], None]) -> None:
        move()
        self.quiz.question, self._skipping, self._stop_is_set = None, False, True
        self._node_wanted = None
        for watched in self.session.searches:
            watched.folds.selected = NO_NODE
        self._synchronize()

    def _ready_to_play(self) -> bool:
        """A lesson waits until it knows where to stop, and a race until both have started."""
        if self._node_wanted is not None:
            return False
        if self.page is not None and self.page.stop is not StopAt.END and not self._stop_is_set:
            main = self.session.main
            if (stop := self.page.stop.step(main.tree)) is None:
                return False
            main.playback.until, self._stop_is_set = None if self.page.versus else stop, True
        started = (each.tree.steps or each.tree.finished for each in self.session.searches)
        return all(started) or self.active.tree.seconds > 1

    def _point_at(self, line: str) -> None:
        main = self.session.main
        moves = parse_moves(line, self.session.game.size)
        main.folds.select(nearest_node(main.tree, moves, main.playback.step))

    def _ask_between(self, before: int) -> None:
        if self.quiz.on and not self._skipping:
            question = next_question(self.active.tree, before, self.playback.step)
            if question is not None:
                self.playback.seek(question.step)
                self.quiz.ask(question)

    def _synchronize(self) -> None:
        active = self.active
        for other in (watched for watched in self.session.searches if watched is not active):
            nodes = active.tree.counts(active.playback.step).nodes
            longer = other.tree.nodes > active.tree.nodes and not self._skipping
            racing = active.playback.playing and active.playback.speed == AUTO
            if longer and (active.playback.ran_out or racing):
                other.playback.seek(other.tree.entered(max(0, min(nodes, other.tree.nodes) - 1)))
                active.playback.playing, active.playback.ran_out = True, False
                self.activate(other)
            elif active.playback.at_end or nodes > other.tree.nodes:
                other.playback.seek(other.tree.last)
            elif other.tree.nodes:
                other.playback.seek(other.tree.entered(max(0, nodes - 1)))
