"""The card that says whose move it is, and the one thing most worth saying besides."""

from pygame import FRect

from othello.app import messages
from othello.app.controller import Controller
from othello.app.setup import Aid
from othello.app.summary import Ending, GameSummary
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_bottom, cut_top, inset
from othello.ui.window.kit.prose import Paragraph, write
from othello.ui.window.kit.theme import BODY, BOLD, HEADING, SMALL, SMALL_BOLD

_HOW_TO_PLAY = (
    "Click a marked square to trap a line of the other colour, which then flips. "
    "Whoever has more discs at the end wins."
)


def has_news(controller: Controller) -> bool:
    """Whether there is more to say than whose move it is, and how the last one was chosen."""
    assistance = controller.assistance
    helping = assistance.hint or assistance.awaits_hint or assistance.warning or assistance.legend
    stopped = controller.game.outcome or controller.paused or controller.browsing
    told = controller.notice or _directions(controller)
    return bool(stopped or helping or assistance.shows_values or told)


def draw_status(
    canvas: Canvas, rect: FRect, controller: Controller, summary: GameSummary | None
) -> None:
    canvas.panel(rect)
    head, rest = cut_top(inset(rect, 14, 8), 26, 2)
    headline = summary.headline if summary else messages.whose_turn(controller)
    if controller.game.outcome and not summary:
        headline = "Counting the discs…"
    elif controller.assistance.hint and not controller.assistance.warning:
        headline = "Hint"
    wide = rect.w > 480
    if summary and rect.w > 260 and not (controller.game.node.conceded or summary.ended_match):
        score = canvas.text(summary.score, head.midright, HEADING, anchor="midright")
        head.w -= score.w + 8
    elif not controller.game.outcome and (forecast := _forecast(controller)):
        if wide:
            head.w -= canvas.text(forecast, head.midright, SMALL, anchor="midright").w + 8
        else:
            place, rest = cut_bottom(rest, canvas.height(forecast, rest.w, SMALL) + 2, 0)
            canvas.paragraph(forecast, place, SMALL)
    canvas.text(headline, head.midleft, HEADING if rect.w > 260 else BOLD, width=head.w)
    if summary:
        write(canvas, rest, _result(canvas, controller, summary, roomy=rest.h > 70))
    else:
        write(canvas, rest, [_remark(canvas, controller)._replace(style=BODY.sized(14))])


def _forecast(controller: Controller) -> str:
    analysis = controller.assistance.analysis
    if not controller.assistance.shows_values:
        return ""
    if analysis.black_score is None or analysis.result is None:
        return "Analysing…"
    words = messages.assessment(analysis.black_score)
    words = f"{words} (book)" if analysis.from_book else words
    return f"The analyst: {words}" if controller.assistance.shows(Aid.PANEL) else words


def _result(
    canvas: Canvas, controller: Controller, summary: GameSummary, *, roomy: bool
) -> list[Paragraph]:
    """The news first. The running totals are for when there is room."""
    theme, news = canvas.theme, summary.achievement
    if not (roomy and news):
        news = " · ".join(filter(None, (news, summary.rating)))
    lines = [Paragraph(news, SMALL_BOLD, theme.accent if summary.ending is Ending.WON else None, 2)]
    if roomy and summary.achievement:
        lines.append(Paragraph(summary.rating, SMALL_BOLD, gap=2))
    lines.append(Paragraph(summary.no_star, SMALL, gap=2))
    if summary.ended_match and not controller.game.node.conceded:
        lines.append(Paragraph(f"Last game: {summary.score}", SMALL, theme.muted, 2))
    elif controller.game.position.empties or not (news or summary.no_star):
        lines.append(Paragraph(summary.how, SMALL, theme.muted, 2))
    if summary.ending is Ending.LOST:
        advice = "Review shows where the game turned."
        if summary.opponent:
            advice += f" For an easier game, play {summary.opponent.name}."
        lines.append(Paragraph(advice if roomy else "", SMALL, gap=2))
    elif roomy and summary.rated:
        lines.append(Paragraph(summary.record, SMALL, theme.muted))
    return lines


def _remark(canvas: Canvas, controller: Controller) -> Paragraph:
    theme, (text, tone) = canvas.theme, messages.news(controller, _directions(controller))
    colors = theme.danger, theme.warning, theme.accent, None, theme.muted
    color = dict(zip(messages.Tone, colors, strict=True))[tone]
    return Paragraph("" if controller.game.outcome else text, color=color)


def _directions(controller: Controller) -> str:
    game = controller.game
    if controller.browsing:
        return "This is an earlier position."
    first_move = controller.human_to_move and len(game.moves) < 2
    if controller.newcomer and first_move and not controller.assistance.legend:
        return _HOW_TO_PLAY
    return ""
