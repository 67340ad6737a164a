"""A game's moments: a pass, and the end, when the discs are counted out and the result is shown."""

from pygame import FRect

from othello.app.controller import Controller
from othello.app.summary import Ending, GameSummary
from othello.formats.wording import counted
from othello.model import PASS, Color, Position
from othello.model.game import Node
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.prose import Paragraph
from othello.ui.window.kit.theme import BODY, BOLD, DARK, SMALL, TITLE
from othello.ui.window.screen import Context
from othello.ui.window.sound import Cue
from othello.ui.window.views.moment import Banner, Moment

PASS_SECONDS = 2.0
BEFORE_COUNTING = 0.9  # seconds in which the last move is seen
COUNTING_SECONDS = 1.5
AFTER_COUNTING = 0.35


class GameMoments:
    """Whatever is being shown over one game's board."""

    def __init__(self, app: Context, controller: Controller) -> None:
        self.moment: Moment | None = None
        self._app = app
        self._controller = controller
        self._was_finished = controller.finished
        self._ending: GameSummary | None = None
        self._ended_at = 0.0
        self._counted: int | None = None  # discs laid out for each side so far

    @property
    def ending(self) -> bool:
        return self._ending is not None

    @property
    def counting(self) -> bool:
        """Whether the result is still to be shown."""
        return self.ending and self.moment is None

    @property
    def laid_out(self) -> Position | None:
        """The discs counted so far: Black's from the top of the board, White's from the bottom."""
        if self._counted is None:
            return None
        final = self._controller.game.position
        black, white = (min(self._counted, final.count(color)) for color in Color)
        from_the_end = (1 << white) - 1 << final.size**2 - white
        return Position.from_discs(final.size, (1 << black) - 1, from_the_end)

    def on_move(self, node: Node, _: object) -> None:
        passed = node.move == PASS
        self._app.sound.play("pass" if passed else "move")
        self.moment = Moment(self._app, self._pass_banner(node)) if passed else None

    def update(self, summary: GameSummary | None) -> bool:
        """True if there is something new to draw."""
        controller = self._controller
        if controller.finished and not self._was_finished:
            self._ending, self._ended_at, self.moment = summary, self._app.now(), None
        self._was_finished = controller.finished
        if (self.ending and summary is None) or (self.moment and self.moment.over):
            self.end()
            return True
        if self.counting:
            return self._count()
        return self.moment is not None and self.moment.update()

    def end(self) -> None:
        """Show the board as it really is."""
        self.moment = self._ending = self._counted = None

    def skip(self) -> None:
        """Input has come. If the result was not yet shown, its sound is still played."""
        if self._ending and self.counting:
            self._app.sound.play(_cue(self._ending))
        self.end()

    def draw(self, canvas: Canvas, board: FRect) -> None:
        if self.moment:
            self.moment.draw(canvas, board)

    def _count(self) -> bool:
        assert self._ending is not None
        game, app = self._controller.game, self._app
        seconds = app.now() - self._ended_at - BEFORE_COUNTING
        brief = game.node.conceded or not app.settings.animation
        if not brief and seconds >= 0:
            most = max(map(game.position.count, Color))
            before, self._counted = self._counted, round(most * min(1, seconds / COUNTING_SECONDS))
            if before is not None and self._counted // 2 > before // 2:
                app.sound.play("count")
        if brief or seconds > COUNTING_SECONDS + AFTER_COUNTING:
            self.moment, self._counted = Moment(app, self._result_banner(self._ending)), None
            app.sound.play(_cue(self._ending))
        return bool(brief) or seconds >= 0

    def _pass_banner(self, node: Node) -> Banner:
        setup, goes_on = self._controller.setup, node.position.turn
        name, other = setup.name(goes_on.other), setup.name(goes_on)
        heading, text = f"{name} passes", f"{name} has no move, so {other} plays again."
        if goes_on is setup.you:
            text = f"{name} has no move, so you play again."
        elif setup.you:
            heading, text = "You pass", f"You have no move, so {other} plays again."
        return Banner(heading=heading, lines=[Paragraph(text)], seconds=PASS_SECONDS)

    def _result_banner(self, summary: GameSummary) -> Banner:
        theme = DARK
        won, grand = summary.ending is Ending.WON, _cue(summary) == "triumph"
        color = theme.warning if grand else theme.accent if won else None
        score = Paragraph(summary.score, TITLE, gap=6)
        if self._controller.game.node.conceded:
            score = Paragraph(summary.how, BODY, gap=6)
        elif summary.ended_match:
            score = Paragraph(f"Last game: {score.text}", BODY, gap=6)
        return Banner(
            heading=summary.headline,
            lines=[
                score,
                Paragraph(_empties_text(self._controller), SMALL, theme.muted, 6),
                Paragraph(summary.achievement, BOLD.sized(17), color, 4),
                Paragraph(summary.rating or summary.no_star, BODY, theme.muted),
            ],
            color=color,
            icon="star" if summary.first_win else "trophy" * grand,
            confetti=200 if grand else 70 * won,
        )


def _cue(summary: GameSummary) -> Cue:
    if summary.ending is Ending.WON:
        return "triumph" if summary.first_win or summary.won_match else "win"
    return "loss" if summary.ending is Ending.LOST else "draw"


def _empties_text(controller: Controller) -> str:
    """Why the official score is more than the discs on the board."""
    game, position = controller.game, controller.game.position
    if game.node.conceded or not (position.empties and game.outcome and game.outcome.winner):
        return ""
    discs = position.count(game.outcome.winner)
    return f"{counted(discs, 'disc')} and {counted(position.empties, 'empty square')} to the winner"
