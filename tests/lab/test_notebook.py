"""The library as it is called from a notebook."""

import ast
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from othello.engines import ENGINES, Engine, Limits, alpha_beta, heuristics, run
from othello.lab import record_search
from othello.model import PASS, Color, Game, OthelloError, Position, TreePosition
from othello.players.parser import parse_player
from tests.support import PASS8, WIPE9, after

NOTEBOOK = Path(__file__).parents[2] / "examples" / "search.ipynb"
OPENING = after("f5d6c3d3c4")


def labels(thing):
    return " | ".join(filter(str.strip, ElementTree.fromstring(thing._repr_svg_()).itertext()))


def test_the_example_notebook_runs_and_shows_what_it_says():
    names, shown = {}, []
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *body, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(body, []), "cell", "exec"), names)
            value = eval(ast.unparse(last), names)
            shown.append(labels(value) if hasattr(value, "_repr_svg_") else value)
    start, _, counts, book, pruned, unpruned, work, _, game, plain, playouts = shown
    assert "White to move, 4-1" in start and counts[0] == 3 and "14" in book
    assert "7 leaves, 1 cutoff" in pruned and "9 leaves" in unpruned and "cutoff" not in unpruned
    assert work == {"worst": 1970, "natural": 463, "best": 300}
    assert "best move is B, worth 3, found in 13 nodes" in plain
    assert "wins" in game and "100 playouts" in playouts


def test_any_search_is_a_picture_that_fits_a_cell():
    assert labels(record_search("minimax:depth=3", OPENING)).count("|") < 150
    assert "64" in labels(record_search("deepening", after(WIPE9)))
    assert TreePosition.random(depth=5)._repr_svg_() is None


def test_a_game_is_written_as_the_call_that_makes_it():
    for game in Game.from_moves("f5d6"), Game.from_moves("a2", Position.start(4)):
        assert eval(repr(game)).position == game.position


@pytest.mark.parametrize("white", ["white", "White", Color.WHITE, -1])
def test_a_colour_by_its_name(white):
    position = Game.from_moves("f5").position
    assert (position.count(white), position.count("black")) == (1, 4)
    assert position.with_turn("black").with_turn(white) == position


def test_a_move_by_its_name():
    start, game = Position.start(), Game()
    assert start.play("f5") == start.play("F5") == start.play(37) == game.play("f5").position
    assert (start.flips("f5"), start.at("e4")) == (start.flips(37), Color.BLACK)
    assert after(PASS8).play("pass") == after(PASS8).play(PASS)
    game.replay(["d6", "c3"])
    game.replay("d3c4")
    assert game.position == OPENING and game.transcript() == "f5d6c3d3c4"


def test_an_order_and_a_heuristic_by_their_names():
    assert run(ENGINES["alphabeta"], OPENING, Limits(depth=4, order="best")).nodes == 300
    assert Limits(heuristic="discs").heuristic is heuristics.DISCS


@pytest.mark.parametrize("engine", ["minimax", "backtracking", alpha_beta.search])
def test_a_function_as_a_heuristic(engine):
    def lead(position):
        return position.count(position.turn) - position.count(position.turn.other)

    own, built_in = (run(engine, OPENING, Limits(depth=2, heuristic=h)) for h in (lead, "discs"))
    assert own.lines == built_in.lines


def test_a_player_takes_a_position():
    assert parse_player("alphabeta:order=best").choose(OPENING).nodes == 300


def test_a_function_as_an_engine():
    bare = run(lambda position: "b3", OPENING)
    assert (bare.move, bare.has_score) == (17, False)
    assert (
        run(lambda position, depth: position.legal_moves()[depth], OPENING).move
        == OPENING.legal_moves()[4]
    )
    assert run(lambda position: "b3", after(PASS8)).move == PASS
    assert run(lambda position, limits: alpha_beta.search(position, limits), OPENING).nodes == 463


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: OPENING.count("red"), 'write "black" or "white"'),
        (lambda: OPENING.play((2, 3)), 'write "f5"'),
        (lambda: OPENING.play("z9"), "from a1 to h8"),
        (lambda: OPENING.play("a1"), "a1 flips no black disc"),
        (lambda: Position(), "write Position.start()"),
        (lambda: Game("f5d6"), 'Game.from_moves("f5d6")'),
        (lambda: Limits(order="good"), "natural, best, worst, random"),
        (lambda: Limits(heuristic="corners"), "mobility, regional, discs"),
        (lambda: Limits(depth="4"), "write depth=4"),
        (lambda: run("alpha-beta", OPENING), "minimax, alphabeta"),
        (lambda: run("dp", "f5d6"), 'Game.from_moves("f5d6")'),
        (lambda: run("dp", OPENING, 4), "Limits(depth=4)"),
        (lambda: run(lambda position: None, OPENING), "None is not a move"),
        (lambda: run(Engine("a", "A", lambda *_: 17), OPENING), "a plain function by itself"),
        (lambda: parse_player(len), "write run(function, position)"),
        (lambda: record_search("dp", [[1, 2], [3, 4]]), "TreePosition.parse"),
    ],
)
def test_a_call_that_cannot_work_says_what_to_write(call, advice):
    with pytest.raises((OthelloError, TypeError)) as caught:
        call()
    assert advice in str(caught.value)


def test_run_and_record_search_take_the_same_functions():
    def valued(position, depth):
        return depth, "b3"

    assert (run(valued, OPENING).move, run(valued, OPENING).score.value) == (17, 4)
    tree = record_search(valued, OPENING)
    assert (tree.chosen, tree.nodes) == (17, 0)


def test_a_position_is_drawn_in_a_notebook_that_imports_only_the_model():
    code = (
        "import sys; sys.modules['IPython'] = sys\n"
        "from othello.model import Position; print(Position.start()._repr_svg_()[:4])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "<svg\n"
