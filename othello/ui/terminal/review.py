"""A review at the prompt: the game summed up, and then its errors one by one on a board."""

from collections.abc import Sequence

from rich.text import Text

from othello.app.services import Services
from othello.coach import explain
from othello.coach.progress.training import Mistake
from othello.coach.review import summary
from othello.coach.review.demonstration import (
    ShownLine,
    demonstration,
    final_boards,
    line_labels,
    praised_line,
)
from othello.coach.review.praise import mark, praise
from othello.coach.review.report.text import moves_table, overview_lines, sides_table
from othello.coach.review.session import ReviewSession, Step
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.words import cost
from othello.formats.wording import counted
from othello.model import Color, Game, OthelloError, Position
from othello.model.game import Node
from othello.ui.terminal.output import NOTICE, RIGHT, WRONG, Output, link
from othello.ui.terminal.waiting import wait

_STYLES = {Grade.INACCURACY: "#a89000", Grade.MISTAKE: "#e06c00", Grade.BLUNDER: WRONG}


class ReviewSteps:
    """It takes only its own few words, so any other command simply leaves it."""

    def __init__(self, output: Output, services: Services, game: Game, you: Color | None) -> None:
        if not game.line():
            raise OthelloError("There are no moves to review yet")
        self._output = output
        self._you = you
        self._services = services
        self._session = ReviewSession(services, game, you)
        self._review = self._session.review
        self._explained: set[Node] = set()  # since the summary

    @property
    def mistakes(self) -> list[Mistake]:
        return self._session.mistakes()

    def close(self) -> None:
        self._session.suspend()

    def introduce(self) -> None:
        """A pipe gets the whole table, which on a screen would push the summary out of view."""
        session = self._session

        def finished() -> bool:
            session.update()
            return session.finished or bool(session.error)

        try:
            wait(self._output, self._services, lambda: session.progress, finished)
            if session.error:
                raise OthelloError(session.error)
        finally:
            self.close()
        if not self._output.interactive:
            self._show_table()
        self._sum_up()

    def _sum_up(self) -> None:
        self._session.go_to(self._session.game.root)
        self._explained.clear()
        self._output.say()
        self._show_overview()
        if not self._session.finished:
            self._output.say("This summary may change as the coach looks deeper.", NOTICE)
        self._offer()

    def _show_overview(self) -> None:
        for line in overview_lines(self._review, self._you, self._session.name):
            self._output.say(line)
        if listed := self._error_list():
            self._output.say()
            self._output.console.print(listed)

    def _error_list(self) -> Text:
        """The errors, and then the moves that are praised, each a link to its explanation."""
        review, moves, listed = self._review, self._review.evaluated(self._you), []
        errors = {ply: _STYLES[verdict.grade] for ply, verdict in moves if verdict.grade in _STYLES}
        praised = {ply: RIGHT for ply, _ in moves if praise(review, ply)}
        for noun, styles in ("error", errors), ("outstanding move", praised):
            line = Text(f"{counted(len(styles), noun)}:")
            for ply, style in styles.items():
                label = summary.move_label(review, ply).replace(" ", "") + mark(review, ply)
                line += link(Text(f" {label} ", style), str(review.number(ply)))
            listed += [line] * bool(styles)
        return Text("\n").join(listed)

    def obey(self, word: str) -> bool:
        """False if `word` is not one of the review's."""
        if not word and (step := self._next_step()):
            self._show(step.node)
        elif word in ("n", "next") and (later := self._session.error_from_here(1)):
            self._show(later)
        elif word in ("p", "prev", "previous"):
            if not (earlier := self._session.error_from_here(-1)):
                raise OthelloError("there is no earlier error")
            self._show(earlier)
        elif word.isdecimal():
            self._show(self._session.nodes[self._ply_of(word) + 1])
        elif word == "summary":
            self._sum_up()
        elif word == "table":
            self._show_table()
        elif word == "end":
            self._show_ends()
        else:
            return False
        return True

    @property
    def enter_retries(self) -> bool:
        """After the last error, as in the window. A script's blank line only leaves the review."""
        return self._output.interactive and bool(self.mistakes) and not self._next_step()

    def _next_step(self) -> Step | None:
        moment = None if self._explained else self._session.first_step()
        return moment or self._session.next_step(self._explained)

    def _ply_of(self, number: str) -> int:
        review = self._review
        for ply, verdict in review.evaluated():
            if str(review.number(ply)) == number and not verdict.position.must_pass:
                return ply
        raise OthelloError(f"this game has no move {number[:9]}")

    def _show(self, node: Node) -> None:
        self._session.go_to(node)
        self._explained.add(node)
        output, you = self._output, self._you
        ply, verdict = self._session.index - 1, self._session.verdict(node)
        assert verdict is not None
        move = f"{summary.move_label(self._review, ply)}{mark(self._review, ply)}"
        mover = self._session.name(verdict.color)
        if you is None and mover != str(verdict.color):  # the reasons speak of colours
            mover += f" ({verdict.color})"
        heading = ", ".join(filter(None, (f"\n{move}  {mover}: {verdict.grade}", cost(verdict))))
        output.say(heading, f"bold {_STYLES.get(verdict.grade, '')}")
        if praised := self._session.praise(node):
            line = praised_line(praised, you)
            self._show_lines([line])
            output.say(f"{praised.text} {line.outlook}", RIGHT)
        elif verdict.grade in _STYLES and (reason := explain(verdict, you)):
            played, better = demonstration(verdict, you)
            self._show_lines([played, better])
            output.say(reason.headline, "bold")
            first, second = line_labels(verdict, you)
            output.say(f"{first}: {played.text} {summary.consequence(verdict, you)}")
            output.say(f"{second}: {better.text} {better.outlook}", RIGHT)
        else:
            self._show_move(verdict)
            output.say(f"{summary.comment(verdict, you)} {summary.consequence(verdict, you)}")
        if caveat := summary.caveat(verdict, you):
            output.say(caveat, "dim")
        self._offer(verdict)

    def _show_lines(self, lines: Sequence[ShownLine]) -> None:
        first, *rest = (
            self._titled(
                e.title, e.board, marked=e.squares, numbered=e.numbered, first=e.start.turn
            )
            for e in lines
        )
        self._output.side_by_side(first, rest[0] if rest else [])

    def _show_move(self, verdict: Verdict) -> None:
        self._output.board(verdict.position.play(verdict.move), last=verdict.move)

    def _titled(self, title: str, board: Position, **marks: object) -> list[Text]:
        lines = self._output.board_lines(board, **marks)
        return [Text(f"   {self._output.plain(title)}", "bold"), *lines]

    def _show_ends(self) -> None:
        verdict = self._session.verdict(self._session.game.node)
        if not (verdict and (ends := final_boards(verdict))):
            raise OthelloError("final boards are known only for errors late in the game")
        played, better = ends.results
        self._output.side_by_side(
            self._titled(played, ends.played, marked=ends.squares),
            self._titled(better, ends.best, marked=ends.squares),
        )
        self._output.say(ends.text)

    def _show_table(self) -> None:
        moves = moves_table(self._review, self._you, errors_only=True)
        for line in (*moves, "", *sides_table(self._review, self._session.name)):
            self._output.say(line)

    def _offer(self, verdict: Verdict | None = None) -> None:
        step = self._next_step()
        words = ["prev"] * bool(self._session.error_from_here(-1))
        words += ["end"] * bool(verdict and final_boards(verdict))
        words += ["a move's number", "table"] + ["summary"] * bool(verdict)
        onward = step.label.lower() if step else "retry your mistakes" * self.enter_retries
        typed = ", ".join(words + ["back"] * bool(onward))
        self._output.say(f"Enter: {onward or 'back to the game'}. Or type {typed}.", "dim")
        if self.mistakes and not (verdict and step) and not self.enter_retries:
            self._output.say("To try your mistakes again, type retry.", "dim")
