"""The report's boards and graphs, as inline SVG that the page's style sheet colours."""

from othello.coach.review.demonstration import ShownLine
from othello.coach.review.game_review import Review
from othello.coach.review.summary import curve, height, move_label
from othello.coach.review.verdict import Grade
from othello.coach.words import ending
from othello.engines.score import Kind, Score, Unit
from othello.formats.picture import Annotations, board_svg
from othello.model import Color, Position

WIDTH, HEIGHT, LEFT, MARGIN = 900, 210, 44, 18


def line(shown: ShownLine) -> str:
    """The board on which a line makes its point, with the moves numbered and the reason tinted."""
    annotations = Annotations(tinted=shown.squares, numbered=shown.numbered)
    return board_svg(shown.board, annotations=annotations)


def final(board: Position, squares: int) -> str:
    return board_svg(board, caption=ending(board), annotations=Annotations(tinted=squares))


def graph(review: Review) -> str:
    """Black's lead after every ply, with the solved part shaded and the errors dotted."""
    plies, size = len(review.moves), review.size
    middle, right, bottom = HEIGHT / 2, WIDTH - 8, HEIGHT - MARGIN

    def x(index: int) -> float:
        return round(LEFT + (right - LEFT) * index / plies, 1)

    def y(score: Score | None) -> float:
        return round(middle - (middle - MARGIN - 6) * height(score, size), 1) if score else middle

    points = " ".join(f"{x(index)},{y(score)}" for index, score in curve(review))
    frame = f'y="{MARGIN}" height="{bottom - MARGIN}"'
    parts = [f'<rect class="plot" x="{LEFT}" width="{right - LEFT}" {frame}/>']
    if review.solved_from < plies:
        start = x(review.solved_from)
        parts.append(f'<rect class="solved" x="{start}" width="{right - start:.1f}" {frame}/>')
        parts.append(f'<text class="end" x="{right}" y="{MARGIN - 5}">solved exactly</text>')
    area = f"{LEFT},{middle} {points} {right},{middle}"
    for color, top in ((Color.BLACK, 0), (Color.WHITE, middle)):
        # A nested drawing clips its content without needing an id that is unique in the page.
        parts.append(
            f'<svg y="{top}" height="{middle}" viewBox="0 {top} {WIDTH} {middle}">'
            f'<polygon class="{color.name.lower()}" points="{area}"/></svg>'
        )
    in_discs = all(verdict.unit is Unit.DISCS for _, verdict in review.judged())
    for lead in (-size * size, -size, 0, size, size * size) if in_discs else (0,):
        level = y(Score(lead, Unit.DISCS, Kind.EXACT))
        parts.append(f'<path class="rule" d="M{LEFT} {level}H{right}"/>')
        parts.append(f'<text class="end" x="{LEFT - 6}" y="{level + 4}">{abs(lead)}</text>')
    parts.append(f'<polyline class="curve" points="{points}"/>')
    unit = "discs" if in_discs else "heuristic points, and in discs once solved"
    parts.append(
        f'<text x="{LEFT}" y="{MARGIN - 5}">Lead in {unit}: Black above, White below</text>'
    )
    for ply, verdict in review.judged():
        if review.number(ply) % 10 == 0:
            number = review.number(ply)
            parts.append(f'<text class="mid" x="{x(ply + 1) - 2}" y="{HEIGHT - 3}">{number}</text>')
        if verdict.grade >= Grade.INACCURACY:
            place = f'cx="{x(ply + 1)}" cy="{y(review.score(ply + 1))}" r="{verdict.grade + 1}"'
            title = f"<title>{move_label(review, ply)}: {verdict.grade}</title>"
            parts.append(f'<circle class="dot {verdict.grade}" {place}>{title}</circle>')
    return (
        f'<svg class="graph" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="Who was ahead, move by move">{"".join(parts)}</svg>'
    )
