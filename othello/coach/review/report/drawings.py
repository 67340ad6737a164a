"""The report's boards and graphs, as inline SVG."""

from functools import partial

from othello.coach.review.demonstration import ShownLine
from othello.coach.review.game_review import Review
from othello.coach.review.graph import LINE, LeadGraph
from othello.coach.review.verdict import Grade
from othello.coach.words import ending
from othello.engines.score import Kind, Score, Unit
from othello.formats.picture import Annotations, board_svg
from othello.formats.shapes import Box, Text, svg_document
from othello.model import Position

WIDTH, HEIGHT, LEFT, MARGIN = 900, 210, 44, 18


def line(shown: ShownLine) -> str:
    """The board on which a line makes its point, with the moves numbered and the reason tinted."""
    annotations = Annotations(tinted=shown.squares, numbered=shown.numbered)
    return board_svg(shown.board, annotations=annotations)


def final(board: Position, squares: int) -> str:
    return board_svg(board, caption=ending(board), annotations=Annotations(tinted=squares))


def graph(review: Review) -> str:
    """The window's graph, with a scale on each axis."""
    plot = LeadGraph(review, LEFT, MARGIN, WIDTH - LEFT - 8, HEIGHT - 2 * MARGIN)
    label, size = partial(Text, color=LINE, size=12), review.size
    unit = "discs" if plot.in_discs else "heuristic points, and in discs once solved"
    heading = f"Lead in {unit}: Black above, White below"
    shapes = [*plot.lead(), label(LEFT, 9, heading, anchor="start")]
    if plot.has_solved_part:
        shapes.append(label(LEFT + plot.width, 9, "solved exactly", anchor="end"))
    for lead in (-size * size, -size, 0, size, size * size) if plot.in_discs else (0,):
        y = plot.y_of(Score(lead, Unit.DISCS, Kind.EXACT))
        shapes.append(Box(LEFT, y - 0.2, plot.width, 0.4, LINE))
        shapes.append(label(LEFT - 6, y, str(abs(lead)), anchor="end"))
    for ply, _ in review.evaluated():
        if (number := review.number(ply)) % 10 == 0:
            shapes.append(label(plot.x_of(ply + 1) - 2, HEIGHT - 7, str(number)))
    shapes += plot.errors(Grade.INACCURACY)
    title = "Who was ahead, move by move"
    return "".join(svg_document(shapes, (WIDTH, HEIGHT), title, css_class="graph"))
