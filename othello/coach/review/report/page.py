"""The report's text and tables. It has no script, and every name from a file is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Final

from othello.coach.causes.reasons import explain
from othello.coach.review.demonstration import (
    demonstration,
    final_boards,
    line_labels,
    praised_line,
)
from othello.coach.review.game_review import Review
from othello.coach.review.praise import best_moment, mark, praise
from othello.coach.review.report import drawings
from othello.coach.review.summary import (
    ERRORS,
    MoveTotals,
    Phase,
    caveat,
    move_label,
    overview,
    result_change,
    turning_point,
)
from othello.coach.review.tournament import ReviewedGame, ReviewedPlayer
from othello.coach.review.verdict import Grade
from othello.coach.words import cost
from othello.model import Color

KEY_MOMENTS: Final = 4
# Even if a name did get through unescaped, the browser would run and fetch nothing.
_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'"
_TOTALS_HEADS: Final = (
    *(phase.value.capitalize() for phase in Phase),
    "Overall",
    *(f"{heading} {grade.mark}" for grade, heading in ERRORS.items()),
    "Accuracy",
)


def web_page(title: str, players: Mapping[str, ReviewedPlayer], sections: Sequence[str]) -> str:
    """The whole report, from each game's `game_section`."""
    style = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    rows = [
        (escape(name), str(entry.games), f"{entry.points:g}", *entry.moves.figures())
        for name, entry in players.items()
    ]
    table = _table(("Player", "Games", "Points"), rows)
    summary = f"<section><h2>Players, over {len(sections)} games</h2>{table}</section>"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Review of {escape(title)}</title>
<style>{style}</style>
</head>
<body>
<header>
<h1>Review of {escape(title)}</h1>
<p>A move’s loss is how many discs it cost against the best
one, so lower is better. Accuracy is 100% when every move is the best. On the boards, numbers show
the moves in order, and a <b class="key-tint">tint</b> shows the reason.</p>
</header>
{summary if len(sections) > 1 else ""}
{"".join(sections)}
</body>
</html>
"""


def game_section(game: ReviewedGame, *, finished: bool = True) -> str:
    review = game.review
    facts = filter(None, (f"Game {game.number}", game.info.event, game.info.date, game.opening))
    sides = [
        (f'<i class="disc {color.name.lower()}"></i>{escape(game.info.name(color))}',
         *MoveTotals.of(review, color).figures())
        for color in Color
    ]  # fmt: skip
    moves = "".join(
        f'<li class="{verdict.grade}" title="{verdict.grade} {cost(verdict)}">'
        f"{move_label(review, ply)}{mark(review, ply)}</li>"
        for ply, verdict in review.evaluated()
    )
    opens_on = "".join(
        f"<div><dt>{heading}</dt><dd>{escape(text)}</dd></div>"
        for heading, text in overview(review).paragraphs().items()
    )
    return f"""<section id="game-{game.number}">
<h2>{escape(game.info.name(Color.BLACK))} <span class="result">{escape(game.result or "v")}</span>
{escape(game.info.name(Color.WHITE))}</h2>
<p class="facts">{escape(" · ".join(facts))}</p>
<p class="facts">{_certainty(review, finished)}</p>
<dl class="overview">{opens_on}</dl>
{drawings.graph(review) if review.moves else ""}
{_table(("Player",), sides)}
<div class="moments">{"".join(_moment(review, ply) for ply in _key_moments(review))}</div>
<details><summary>All moves</summary><ol class="moves">{moves}</ol></details>
</section>
"""


def _certainty(review: Review, finished: bool) -> str:
    """Which grades are estimates, and whether the coach was done with them."""
    if not (solved := review.solved_from):
        return "Every grade is exact."
    which = "Every grade is an estimate."
    if solved < len(review.moves):
        which = (
            f"Grades are exact from move {review.number(solved)} on. Earlier ones are estimates."
        )
    caution = "The coach was still looking deeper when this was saved, so the estimates may change."
    return which if finished else f"{which} {caution}"


def _key_moments(review: Review) -> list[int]:
    """The turning point and the worst errors, and each side's best moment, in the order of play."""
    turning = turning_point(review)
    errors = [(ply, v) for ply, v in review.evaluated() if v.grade >= Grade.INACCURACY]
    errors.sort(key=lambda pair: (pair[0] == turning, pair[1].grade, pair[1].loss or 0))
    best = (ply for color in Color if (ply := best_moment(review, color)) is not None)
    return sorted([*(ply for ply, _ in errors[-KEY_MOMENTS:]), *best])


def _moment(review: Review, ply: int) -> str:
    if found := praise(review, ply):
        line, label = praised_line(found), f"{move_label(review, ply)}{mark(review, ply)}"
        return f"""<figure><figcaption><h3>{label} {found.headline}</h3>
<p class="facts">{line.start.turn}. {line.outlook}</p>
</figcaption>{_panel(drawings.line(line), "Why it works", line.text)}</figure>"""
    verdict = review.verdicts[ply]
    reason = verdict and explain(verdict)
    if not verdict or not reason:
        return ""
    facts = filter(None, (str(verdict.color), cost(verdict)))
    lost = " <b>This move lost the game.</b>" if ply == review.losing_move else ""
    shown = zip(line_labels(verdict), demonstration(verdict), strict=True)
    panels = [
        _panel(drawings.line(each), title, f"{each.text} {each.outlook}") for title, each in shown
    ]
    if ends := final_boards(verdict):
        boards = "".join(drawings.final(board, ends.squares) for board in (ends.played, ends.best))
        panels.append(_panel(f'<div class="ends">{boards}</div>', "How each ends", ends.text))
    return f"""<figure><figcaption>
<h3>{move_label(review, ply)} <span class="pill {verdict.grade}">{verdict.grade}</span>
{reason.headline}</h3>
<p class="facts">{" · ".join(facts)}. {result_change(verdict)}{lost} {caveat(verdict)}</p>
</figcaption>{"".join(panels)}</figure>"""


def _panel(drawing: str, title: str, text: str) -> str:
    return f"<div>{drawing}<p><b>{title}:</b> {escape(text)}</p></div>"


def _table(heads: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    """`heads` are those of the columns before a player's totals."""
    over = (
        f'<th colspan="{len(heads)}"></th><th colspan="4" class="over">Average loss per move</th>'
    )
    head = "".join(f"<th>{text}</th>" for text in (*heads, *_TOTALS_HEADS))
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="scroll"><table><tr>{over}</tr><tr>{head}</tr>{body}</table></div>'
