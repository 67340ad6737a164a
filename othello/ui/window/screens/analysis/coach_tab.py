"""The coach's tab: the review of the game, as a summary, move by move, and in full."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from othello.app.export import WITH_VARIATIONS, export, suggested_name
from othello.coach.review.praise import mark
from othello.coach.review.report.notes import coach_note, without_coach
from othello.coach.review.report.page import game_section, web_page
from othello.coach.review.session import NOTHING_TO_RETRY, ReviewSession
from othello.coach.review.verdict import Grade
from othello.coach.training.practice import Mistakes
from othello.model import Move
from othello.model.game import Node
from othello.study.editor import Note, add_line
from othello.ui.window.destinations import ToDrill
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, cut_top
from othello.ui.window.kit.menu import Groups, Item
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import CONTROL
from othello.ui.window.kit.widgets import Segmented, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.actions import NO_MOVE, save_page
from othello.ui.window.screens.analysis.graph import Graph
from othello.ui.window.screens.analysis.layout import TALL_GRAPH
from othello.ui.window.screens.analysis.move_page import TRY_ANOTHER, MovePage
from othello.ui.window.screens.analysis.pages import RETRY, DetailsPage, Page, SummaryPage
from othello.ui.window.screens.analysis.tab import Tab, Workspace
from othello.ui.window.views.board import Marks
from othello.ui.window.views.grades import praise_marks, verdict_marks


class CoachTab(Tab):
    label = "Coach"
    history_height = TALL_GRAPH

    def __init__(self, app: Context, space: Workspace) -> None:
        super().__init__(app, space)
        self._begin()

    def _begin(self) -> None:
        app, editor, game = self.app, self.editor, self.editor.game
        here, line = game.node, editor.line
        game.go_to(line[-1])
        line[-1].selected, game.node = None, here  # a review is of the current line
        self.session = session = ReviewSession(
            app.services, game, editor.you, keep_solving=True, in_place=True
        )
        editor.go_to(here)
        self._summary = SummaryPage(app, session, self._retry)
        self._move = MovePage(app, session, self.player)
        self._pages = [self._summary, self._move, DetailsPage(app, session, self._browse)]
        self.page: Page = self._summary
        self._on_show, self._version = here, editor.version
        self._explained: set[Node] = set()

    def enter(self) -> None:
        self._catch_up(self.editor.line)

    def leave(self) -> None:
        self._move.taken_back = None
        self.session.suspend()

    def update(self, rect: FRect) -> bool:
        if self.editor.version != self._version:  # moves tried past the end start no new review
            self._catch_up(self.editor.line[: len(self.session.nodes)])
        session = self.session
        if self._move.taken_back and self._move.taken_back.parent is not session.game.node:
            self._move.taken_back = None
        if session.game.node is not self._on_show:  # the user has gone to another move
            self.player.stop()
            session.go_to(session.game.node)
            if self.page is self._summary:
                self.page = self._move
        changed = session.update()
        self._on_show = session.game.node
        for page in self._pages:
            page.update(_parts(rect)[1], changed=changed)
        return changed

    def widgets(self, rect: FRect) -> list[Widget]:
        strip, rest = _parts(rect)
        labels = {page: page.label for page in self._pages}
        choice = Segmented(strip, labels, self.page, self._open_page, action="coach_tab")
        return [choice, *self.page.widgets(rest)]

    def graph(self, rect: FRect) -> Graph:
        return Graph(rect, self.session, self._browse, name="graph")

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.page.draw(canvas, _parts(rect)[1])

    def press(self, point: Point) -> None:
        self.page.press(point)

    def scrollers(self) -> list[Scroller]:
        return self.page.scrollers()

    def marks(self) -> Marks:
        node = self.editor.game.node
        if self._move.taken_back:
            return super().marks()
        if self.session.praise(node):
            return praise_marks(node.move)
        verdict = self.session.verdict(node)
        return verdict_marks(verdict) if verdict else super().marks()

    @property
    def ringed(self) -> Move | None:
        """The square that was better than the game's own move."""
        verdict = self.session.verdict(self.editor.game.node)
        if verdict is None or not verdict_marks(verdict).rings or self.session.in_variation:
            return None
        return verdict.best_move

    def primary(self) -> Item:
        label, call = self._next_step()
        return Item(label, call or self.player.stop, "coach_next").only_if(call, self._not_yet)

    def menu(self) -> Groups:
        session, game, not_yet = self.session, self.editor.game, self._not_yet
        graded = session.review.complete  # saving again later brings the grades up to date

        def jump(label: str, action: str, node: Node | None, why_not: str) -> Item:
            item = Item(label, partial(self._explain, node or game.node), action)
            return item.only_if(node, why_not if graded else not_yet)

        better = Item("Back to the game", session.leave_variation, "coach_best")
        if not session.in_variation:
            verdict = session.verdict(game.node)
            better = Item("Explore the better line", self.show_best, "coach_best").only_if(
                verdict and verdict.grade > Grade.BEST,
                "There is no better move to show here." if verdict or graded else not_yet,
            )
        retry = Item(RETRY, self._retry, "coach_retry").only_if(
            session.mistakes(), NOTHING_TO_RETRY if session.finished else not_yet
        )
        another = Item(TRY_ANOTHER, self._try_instead, "coach_try")
        deeper = Item("Solve two more moves", session.solve_deeper, "coach_deeper").only_if(
            session.can_solve_deeper,
            not_yet if session.working or session.error else "The coach can solve no further back.",
        )
        later, earlier = session.error_from_here(1), session.error_from_here(-1)
        turning = session.turning_point
        return {
            "Errors": [
                jump("Next error", "coach_later", later, "There is no later error."),
                jump("Previous error", "coach_earlier", earlier, "There is no earlier error."),
                jump("The deciding moment", "coach_turning", turning, "No one move decided it."),
                retry,
            ],
            "This position": [better, another.only_if(not game.root.position.is_over, NO_MOVE)],
            "This game": [
                deeper,
                Item("Save as a web page…", self._save_page, "coach_page").only_if(graded, not_yet),
                Item("Save with grades and reasons…", self._save_with_notes).only_if(
                    graded, not_yet
                ),
            ],
        }

    @property
    def _not_yet(self) -> str:
        """Why something must wait for the coach."""
        session = self.session
        if session.error:
            return session.error
        if not session.review.complete:
            return f"Not yet: the coach has graded {session.done:.0%} of the moves."
        return "Not yet: the coach is still looking deeper."

    def show_best(self) -> None:
        with self.editor.editing():
            self.session.show_best()

    def put_move_back(self) -> bool:
        """Give up trying another move. False if none was being tried."""
        if node := self._move.taken_back:
            self._browse(node)
        return node is not None

    def _catch_up(self, line: list[Node]) -> None:
        """Begin a new review if the edits have made this a different game."""
        session, self._version = self.session, self.editor.version
        positions = tuple(node.position for node in line)
        if line != session.nodes or positions != tuple(session.review.positions):
            session.suspend()
            self._begin()

    def _next_step(self) -> tuple[str, Callable[[], object] | None]:
        """The moment of the summary, then each other error from the first, then the retries."""
        session, node = self.session, self.session.game.node
        if self.page is self._summary and (step := session.first_step()):
            return step.label, partial(self._explain, step.node)
        if self._move.lines and node not in self._explained:
            return "Show me why", partial(self._explain, node)
        if session.in_variation:
            return "Back to the game", session.leave_variation
        if step := session.next_step(self._explained):
            return step.label, partial(self._explain, step.node)
        if session.mistakes():
            return RETRY, self._retry
        return ("Done", self.app.pop) if session.finished else ("Next error", None)

    def _explain(self, node: Node) -> None:
        """Go to an error, and play out its punishment and then the better move."""
        self.session.go_to(node)
        self._on_show, self.page, self.board.cursor = node, self._move, None
        self._move.taken_back = None
        self._explained.add(node)
        self.player.play(*self._move.lines)

    def _browse(self, node: Node) -> None:
        self.player.stop()
        self.session.go_to(node)

    def _open_page(self, page: Page) -> None:
        self.player.stop()
        self.page = page

    def _retry(self) -> None:
        mistakes = Mistakes(self.app.services, self.session.mistakes())
        self.app.go(ToDrill(mistakes, RETRY))

    def _try_instead(self) -> None:
        """Take back the move on show, and put the cursor on the board to choose another."""
        if self.board.cursor is not None:
            return
        game = self.editor.game
        last = game.node.last_placed()
        if last and last.parent and not self._move.taken_back:
            self._browse(last.parent)
            self.page, self._move.taken_back = self._move, last
        self.board.show(game.position)
        self.board.key("enter")

    def _save_page(self) -> None:
        def page() -> str:
            finished = self.session.finished and not self.session.working
            section = game_section(self.session.reviewed_game(), finished=finished)
            return web_page("a game", {}, [section])

        save_page(self.app, page)

    def _save_with_notes(self) -> None:
        game = self.editor.game

        def write(path: Path) -> str:
            self._write_notes()
            return export(game, path)

        self.app.save_as("Save the game", suggested_name(game), WITH_VARIATIONS, write)

    def _write_notes(self) -> None:
        """Each error gets its mark, its reason and the better line. The user's own notes stay."""
        session = self.session
        with self.editor.editing():
            for ply, _ in session.review.evaluated():
                before, node = session.nodes[ply : ply + 2]
                own_mark, text = without_coach(*Note.of(node))
                words, better = coach_note(session.review, ply)
                text = "\n".join(filter(None, (text, words)))
                node.comment = str(Note(own_mark or mark(session.review, ply), text))
                add_line(before, better)


def _parts(rect: FRect) -> tuple[FRect, FRect]:
    """The choice of page, and the page."""
    return cut_top(rect, CONTROL)
