"""The report's boards and graphs, as inline SVG."""

from functools import partial

from othello.coach.review.demonstration import ShownLine
from othello.coach.review.game_review import Review
from othello.coach.review.graph import LINE, LeadGraph
from othello.coach.words import ending
from othello.formats.picture import Annotations, board_svg
from othello.formats.shapes import Text, svg_document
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
    label = partial(Text, color=LINE, size=12)
    unit = "discs" if review.in_discs else "heuristic points, and in discs once solved"
    heading = f"Lead in {unit}: Black above, White below"
    shapes = [*plot.lead(), label(LEFT, 9, heading, anchor="start")]
    if plot.has_solved_part:
        shapes.append(label(LEFT + plot.width, 9, "solved exactly", anchor="end"))
    shapes += [*plot.scale(LINE), *plot.marks()]
    title = "Who was ahead, move by move"
    return "".join(svg_document(shapes, (WIDTH, HEIGHT), title, css_class="graph"))
