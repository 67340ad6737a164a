"""The two cards beside a game's board: the players, and what is going on."""

from collections.abc import Callable

from pygame import FRect

from othello.app import messages
from othello.app.aids import Aids
from othello.app.controller import Controller
from othello.model import Color, move_name
from othello.ui.window.canvas import Canvas
from othello.ui.window.layout import cut_bottom, cut_top, inset, rows
from othello.ui.window.navigation import sentence
from othello.ui.window.theme import (
    BODY,
    BOLD,
    HEADING,
    PAD,
    RADIUS,
    SMALL,
    SMALL_BOLD,
    TITLE,
    Ink,
    mix,
)

PLAYERS_HEIGHT = 100
LOW_ON_TIME = 15  # seconds


def draw_players(canvas: Canvas, rect: FRect, controller: Controller) -> None:
    theme, game = canvas.theme, controller.game
    canvas.panel(rect)
    for color, row in zip(Color, rows(inset(rect, 5), 1, 1, gap=2), strict=True):
        to_move = color is game.position.turn and not game.outcome
        if to_move:
            canvas.fill(row, theme.control, RADIUS - 2)
            canvas.fill(FRect(row.x, row.y + 10, 3, row.h - 20), theme.accent, 1.5)
        canvas.disc((row.x + 26, row.centery), 13, color)
        count = str(game.position.count(color))
        right = canvas.number(
            count, (row.right - 12, row.centery), TITLE.sized(22), anchor="midright"
        ).left
        if controller.clock:
            seconds = controller.clock.remaining(color)
            ink = theme.danger if seconds < LOW_ON_TIME else theme.text if to_move else theme.muted
            place = row.right - 62, row.centery
            right = canvas.number(messages.clock_text(seconds), place, BODY, ink, "midright").left
        name = messages.side_name(controller, color)
        canvas.text(name, (row.x + 48, row.centery), BOLD, width=right - row.x - 56)


def draw_status(
    canvas: Canvas, rect: FRect, controller: Controller, aids: Aids, key_for: Callable[[str], str]
) -> None:
    theme, outcome = canvas.theme, controller.game.outcome
    canvas.panel(rect)
    heading, rest = cut_top(inset(rect, PAD, 12), 26, 4)
    if outcome:
        canvas.outline(rect, mix(theme.panel, theme.accent, 0.7), RADIUS)
        heading.w -= (
            canvas.text(outcome.score, heading.midright, HEADING, theme.accent, "midright").w + 8
        )
    headline = messages.verdict(controller) if outcome else messages.whose_turn(controller)
    canvas.text(headline, heading.midleft, HEADING, width=heading.w)
    if aids.shows_values and not outcome:
        footer, rest = cut_bottom(rest, 18, 2)
        _draw_assessment(canvas, footer, aids)
    text, ink = _detail(canvas, controller, aids, key_for)
    roomy = len(canvas.wrap(text, rest.w, BODY)) * BODY.line <= rest.h and ink is not theme.muted
    canvas.paragraph(text, rest, BODY if roomy else SMALL, ink)


def _detail(
    canvas: Canvas, controller: Controller, aids: Aids, key_for: Callable[[str], str]
) -> tuple[str, Ink]:
    """The one thing most worth saying."""
    theme, game = canvas.theme, controller.game
    if controller.error:
        return sentence(controller.error), theme.danger
    if game.outcome:
        return f"{messages.how_it_ended(controller)} {aids.advice}", theme.text
    if aids.warning:
        return f"{aids.warning} Play it again to confirm.", theme.warning
    if aids.hint:
        return aids.hint, theme.text
    if controller.notice:
        return controller.notice, theme.warning
    if legend := aids.legend:
        return legend, theme.muted
    if controller.setup.study:
        steps = "← and → step through the game. Play a move to try a variation."
        return game.node.comment or steps, theme.muted
    if controller.paused:
        return f"Press {key_for('pause')} to resume.", theme.muted
    if controller.browsing:
        back, resume = key_for("last"), key_for("pause")
        return (
            f"{back} returns to the latest move. {resume} plays on from here.",
            theme.muted,
        )
    return _last_search(controller) or _first_steps(controller), theme.muted


def _last_search(controller: Controller) -> str:
    search, node = controller.last_search, controller.game.node
    if not (search and search.result and node.parent and node.parent.position == search.position):
        return ""
    result = search.result
    name = controller.setup.name(search.position.turn)
    played = f"{name} played {move_name(node.move, node.position.size)}"
    if result.reason:
        return f"{played}: {result.reason}."
    return (
        f"{played} after looking at {result.nodes:,} positions." if result.nodes else f"{played}."
    )


def _first_steps(controller: Controller) -> str:
    if controller.human_to_move and len(controller.game.moves) < 2:
        return "Click a marked square, or use the arrow keys and Enter."
    return ""


def _draw_assessment(canvas: Canvas, rect: FRect, aids: Aids) -> None:
    score, result = aids.black_score, aids.analysis.result
    if score is None or result is None:
        canvas.text("Analysing…", rect.midleft, SMALL, canvas.theme.muted)
        return
    depth = "exact" if score.is_exact else f"depth {result.depth}"
    used = canvas.text(depth, rect.midright, SMALL, canvas.theme.muted, "midright").w
    text = messages.assessment(score)
    if canvas.measure(text, SMALL_BOLD) > rect.w - used - 8:
        text = text.replace("leads by about", "by about")
    canvas.text(text, rect.midleft, SMALL_BOLD, width=rect.w - used - 6)
