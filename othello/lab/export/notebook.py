"""Positions, games and searches as a notebook shows them: pictures that fit a cell."""

from typing import Final

from othello.formats.picture import board_svg
from othello.formats.wording import whose_move
from othello.lab.export.finished_tree import whole_picture
from othello.lab.export.svg import as_svg
from othello.lab.export.worksheet import MOST_LEAVES, tree_diagram
from othello.lab.layout.cards import Card, picture
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import work_done
from othello.lab.recording.facts import best_line
from othello.lab.recording.tree import Tree
from othello.model import Color, Game, Position, TreePosition

BOARD_WIDTH: Final = 320
SMALL_TREE: Final = 45  # nodes; of a larger one only the best line is unfolded


def picture_of(thing: object) -> str | None:
    """An SVG document; `None` if there is nothing to draw, and the notebook then shows text."""
    match thing:
        case TreePosition():
            leaves = sum(not below for below in thing.tree.children)
            if thing.number == 0 and leaves <= MOST_LEAVES:
                return "\n".join(tree_diagram(thing, 60 + 80 * thing.empties))
        case Position():
            return board_svg(thing, caption=_standing(thing), width=BOARD_WIDTH)
        case Game(position=Position()):
            caption = _standing(thing.position)
            if outcome := thing.outcome:
                result = f"{outcome.winner} wins" if outcome.winner else "A draw"
                caption = f"{result}, {outcome.score}"
            last = thing.moves[-1] if thing.moves else None
            return board_svg(thing.position, last_move=last, caption=caption, width=BOARD_WIDTH)
        case Tree() if thing.nodes or thing.is_monte_carlo:
            title, caption = work_done(thing, thing.last), sentence(thing, thing.last)
            return "\n".join(as_svg([_cards(thing)], title, caption))
    return None


def _standing(position: Position) -> str:
    return f"{whose_move(position)}, {position.count(Color.BLACK)}-{position.count(Color.WHITE)}"


def _cards(tree: Tree) -> Card:
    if tree.is_monte_carlo or tree.nodes <= SMALL_TREE:
        return whole_picture(tree)[-1]
    root = tree.root_at(tree.last)
    top = picture(tree, tree.last, set(best_line(tree, root, tree.last)).__contains__, root)
    top.active = False
    return top
