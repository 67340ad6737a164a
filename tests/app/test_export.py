import pytest

from othello.app.export import WITH_VARIATIONS, export
from othello.formats import read_path
from othello.model import Game, parse_move
from tests.formats.helpers import tree


@pytest.fixture
def in_a_variation():
    game = Game.from_moves("f5d6c3")
    game.node = game.root.children[0]
    game.play(parse_move("f6"))
    return game


@pytest.mark.parametrize("suffix", WITH_VARIATIONS)
def test_saving_from_a_variation_keeps_the_game_too(in_a_variation, tmp_path, suffix):
    path = tmp_path / f"game{suffix}"
    assert export(in_a_variation, path) == f"Saved {path}"
    assert tree(next(read_path(path)).game().root) == tree(in_a_variation.root)


@pytest.mark.parametrize("name", ["game.ggf", "game.txt"])
def test_a_format_without_variations_says_what_it_left_out(in_a_variation, tmp_path, name):
    assert "only the line on the board" in export(in_a_variation, tmp_path / name)
    assert export(Game.from_moves("f5"), tmp_path / name) == f"Saved {tmp_path / name}"
