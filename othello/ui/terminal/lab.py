"""The lab's lessons at the prompt: each page's search, stopped where there is something to see."""

from rich.text import Text

from othello.app.services import Services
from othello.lab.control import PlaybackControl
from othello.lab.lessons import LESSONS, LabLesson
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import work_done
from othello.lab.playback import INSTANT
from othello.lab.session import LabSession
from othello.lab.thinking.branches import Moves
from othello.lab.thinking.readings import read
from othello.lab.watched import WatchedSearch
from othello.model import Game, OthelloError, Position
from othello.model.notation import parse_moves
from othello.ui.terminal.output import TYPED, Output, link
from othello.ui.terminal.tree_rows import draw_tree
from othello.ui.terminal.waiting import wait

TREE_HEIGHT = 12  # lines, at the prompt
_PAGES = [(lesson, number) for lesson in LESSONS for number in range(len(lesson.pages))]


class LabLessons:
    """It has a prompt of its own, until the user types `back` or finishes the last lesson."""

    def __init__(self, output: Output, services: Services) -> None:
        self.output = output
        self._services = services
        self._session = LabSession(services.workers, Game())
        self._control = PlaybackControl(self._session)

    def run(self, argument: str = "") -> None:
        """From the lesson with that number, or else from one chosen from the list."""
        lesson = _numbered(argument) if argument else self._choose()
        page = _PAGES.index((lesson, 0)) if lesson else len(_PAGES)
        try:
            while page < len(_PAGES):
                self.output.new_page()
                self._control.open_page(*_PAGES[page])
                self._open()
                while (word := self._read().lower()) not in ("", "next", "prev", "back"):
                    self._step(word)
                page = {"prev": max(0, page - 1), "back": len(_PAGES)}.get(word, page + 1)
        finally:
            self._session.interrupt()

    def _choose(self) -> LabLesson | None:
        self.output.say("\nHow a computer chooses a move", "bold")
        width = max(len(lesson.title) for lesson in LESSONS) + 2
        for number, lesson in enumerate(LESSONS, start=1):
            title, summary = (self.output.plain(each) for each in (lesson.title, lesson.summary))
            row = Text.assemble((f"{number:>2} ", TYPED), title.ljust(width), (summary, "dim"))
            self.output.write(link(row, str(number)))
        answer = self.output.read_or_back("Lesson, or back [1]> ")
        return None if answer.lower() == "back" else _numbered(answer or "1")

    def _open(self) -> None:
        def stopped() -> bool:
            self._session.update()
            self._control.set_speed(INSTANT)
            self._control.update(1)
            return not any(watched.playback.playing for watched in self._session.searches)

        wait(self.output, self._services, "Searching…", stopped)
        self.output.say()
        for text in self._story():
            self.output.console.print(text)
        self._show()

    def _read(self) -> str:
        return self.output.read("Enter for the next page, or step, unstep, prev, back> ")

    def _step(self, word: str) -> None:
        if word in ("step", "unstep"):
            self._control.activate(self._watched)
            self._control.step(1 if word == "step" else -1)
            self._show()

    def _show(self) -> None:
        position, focus = self._at_work()
        self.output.board(position, numbered=focus)
        for text in [*self._tree(self.output.console.width, TREE_HEIGHT), *self._account()]:
            self.output.console.print(text)

    @property
    def _watched(self) -> WatchedSearch:
        """Of two searches, the second is the one that the page is about."""
        return self._session.searches[-1]

    def _story(self) -> list[Text]:
        lesson, page = self._control.lesson, self._control.page
        assert lesson is not None
        assert page is not None
        place = f"  page {self._control.page_number + 1} of {len(lesson.pages)}"
        title = self.output.text(f"{LESSONS.index(lesson) + 1}. {lesson.title}", "bold")
        return [Text.assemble(title, (place, "dim")), self.output.text(page.text)]

    def _at_work(self) -> tuple[Position, Moves]:
        """The node that the search is in or, at its end, the one that the page points to."""
        tree, playback, page = self._watched.tree, self._watched.playback, self._control.page
        line: Moves = ()
        if page and page.select and playback.at_end:
            line = tuple(parse_moves(page.select, self._session.game.size))
        elif tree.is_monte_carlo:
            line = read(tree, None).focus(playback.step)
        elif tree.nodes:
            line = tuple(tree.line(tree.current(playback.step)))
        return tree.board_after(line), line

    def _tree(self, width: int, height: int) -> list[Text]:
        tree, step = self._watched.tree, self._watched.playback.step
        if not tree.nodes:
            return []
        reading, focus = read(tree, None), self._at_work()[1]
        line = reading.line(focus, step)
        rows, size = reading.rows(line, step), (width, height)
        plies = max(len(rows), min(4, reading.plies(step)))
        return draw_tree(self.output, self._session.game.position, rows, line, focus, size, plies)

    def _account(self) -> list[Text]:
        """What this step does, and how much work each search has done."""
        watched, text = self._watched, self.output.text
        if watched.error or not watched.tree.steps:
            return [text(watched.error or "Searching…")]
        work = (
            text(f"{each.short_title}: {work_done(each.tree, each.playback.step)}", "dim")
            for each in self._session.searches
            if each.tree.steps
        )
        return [text(sentence(watched.tree, watched.playback.step), "italic"), *work]


def _numbered(number: str) -> LabLesson:
    if number not in map(str, range(1, len(LESSONS) + 1)):
        raise OthelloError(f"the lab's lessons are numbered from 1 to {len(LESSONS)}")
    return LESSONS[int(number) - 1]
