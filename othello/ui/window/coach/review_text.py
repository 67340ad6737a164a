"""The review's words: what the coach says of one move, and the summary of the game."""

from pygame import FRect

from othello.app.coach_review import ReviewSession
from othello.coach import Grade, Verdict, explain
from othello.coach.summary import ERRORS, Phase, Tally, comment, consequence, cost, story
from othello.model import PASS, Color, move_name
from othello.ui.window.canvas import Canvas
from othello.ui.window.coach.marks import grade_color
from othello.ui.window.coach.prose import Paragraph, write
from othello.ui.window.layout import columns, cut_bottom, cut_top, inset, rows
from othello.ui.window.theme import BODY, BOLD, HEADING, PAD, SMALL, SMALL_BOLD, Ink, mix

_WELCOME = (
    "Step through the game with the arrow keys, or click the graph. Click a square to try a move "
    "of your own."
)


def draw_card(canvas: Canvas, rect: FRect, session: ReviewSession) -> None:
    """`rect` is the room for the words, inside the card."""
    theme, node = canvas.theme, session.game.node
    head, rest = cut_top(rect, 26, 6)
    if node.parent is None:
        canvas.text("The start", head.midleft, HEADING)
        write(canvas, rest, [Paragraph(_WELCOME, BODY, theme.muted)])
        return
    mover, verdict = node.parent.position.turn, session.verdict(node)
    number = session.game.root.position.empties - node.position.empties
    title = "Pass" if node.move == PASS else f"{number}. {move_name(node.move, node.position.size)}"
    canvas.disc((head.x + 9, head.centery), 9, mover)
    x = canvas.text(title, (head.x + 26, head.centery), HEADING).right + 10
    if verdict is None:
        waiting = Paragraph(session.error or "Looking at this move…", BODY, theme.muted)
        write(canvas, rest, [waiting])
        return
    label = f"{str(verdict.grade).capitalize()} {verdict.grade.mark}".strip()
    x = _draw_pill(canvas, x, head.centery, label, grade_color(theme, verdict.grade)) + 6
    canvas.text(cost(verdict), head.midright, SMALL, theme.muted, "midright", head.right - x)
    write(canvas, rest, _paragraphs(canvas, session, verdict))


def _paragraphs(canvas: Canvas, session: ReviewSession, verdict: Verdict) -> list[Paragraph]:
    theme = canvas.theme
    reason = explain(verdict) if verdict.grade >= Grade.INACCURACY else None
    heading = reason.kind.value if reason else ""
    if session.in_variation:
        heading = f"Variation · {heading}" if heading else "Variation"
    elif session.review.losing_move == session.index - 1:
        heading = "This move lost the game"
    return [
        Paragraph(heading, BOLD, gap=2),
        Paragraph(comment(verdict, session.you), gap=6),
        Paragraph(consequence(verdict, session.you), BODY, theme.muted),
    ]


def _draw_pill(canvas: Canvas, x: float, y: float, text: str, color: Ink) -> float:
    pill = FRect(x, y - 11, canvas.measure(text, SMALL_BOLD) + 18, 22)
    canvas.fill(pill, mix(canvas.theme.panel, color, 0.14), 11)
    canvas.text(text, pill.center, SMALL_BOLD, color, "center")
    return pill.right


def draw_summary(canvas: Canvas, rect: FRect, session: ReviewSession) -> None:
    theme = canvas.theme
    canvas.panel(rect)
    roomy = rect.h >= 280
    inner = inset(rect, PAD, PAD if roomy else 10)
    table, head = cut_bottom(inner, min(210, inner.h - (70 if roomy else 54)), 4)
    if session.finished:
        told = story(session.review, session.you)
        write(canvas, head, [Paragraph(told, BODY if roomy else SMALL)])
    else:
        words, bar = cut_top(head, 22, 4)
        status = session.error or f"Reviewing from the last move back… {session.done:.0%}"
        canvas.text(status, words.midleft, SMALL, theme.muted, width=words.w)
        canvas.fill(FRect(bar.x, bar.y, bar.w, 4), theme.control, 2)
        canvas.fill(FRect(bar.x, bar.y, bar.w * session.done, 4), theme.accent, 2)
    _draw_table(canvas, table, session)


def _draw_table(canvas: Canvas, rect: FRect, session: ReviewSession) -> None:
    theme = canvas.theme
    tallies = [Tally.of(session.review, color) for color in Color]
    lines: list[tuple[str, Ink, list[str]]] = [
        (f"Average loss, {phase.value}", theme.muted, [each.loss_text(phase) for each in tallies])
        for phase in Phase
    ] + [
        (f"{name} {grade.mark}", grade_color(theme, grade), [str(t.grades[grade]) for t in tallies])
        for grade, name in ERRORS.items()
    ]
    names, *places = rows(rect, *[1] * (len(lines) + 1), gap=0)
    for cell, color in zip(_cells(names), Color, strict=True):
        shown = canvas.text(
            session.name(color), cell.midright, SMALL_BOLD, None, "midright", cell.w - 18
        )
        canvas.disc((shown.x - 10, cell.centery), 5.5, color)
    for row, (label, ink, values) in zip(places, lines, strict=True):
        if row.h >= 24 or row is places[0] or row is places[len(Phase)]:
            canvas.line(row.topleft, row.topright, theme.border)
        canvas.text(label, row.midleft, SMALL, ink)
        for cell, value in zip(_cells(row), values, strict=True):
            canvas.text(value, cell.midright, SMALL_BOLD, anchor="midright")


def _cells(row: FRect) -> list[FRect]:
    return columns(row, 1.5, 1, 1, gap=0)[1:]
