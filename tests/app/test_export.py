import pytest

from othello.app.export import WITH_VARIATIONS, export
from othello.formats import read_path
from othello.model import Game
from othello.model.notation import parse_move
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
    other = tmp_path / f"other-{name}"
    assert export(Game.from_moves("f5"), other) == f"Saved {other}"


def test_saving_one_game_over_its_file_keeps_the_other_49(tmp_path):
    (path := tmp_path / "club.txt").write_text("f5d6c3d3c4f4f6f3e6e7\n" * 50, encoding="utf-8")
    game = next(read_path(path)).game()  # inside an assert, pytest would keep the file open
    assert "kept as club.1.txt" in export(game, path)
    assert len(list(read_path(tmp_path / "club.1.txt"))) == 50


@pytest.mark.parametrize("suffix", [".pgn", ".sgf", ".ggf", ".txt", ".json"])
def test_moves_after_a_resignation_are_kept_or_else_mentioned(tmp_path, suffix):
    game, path = Game.from_moves("f5d6c3"), tmp_path / f"game{suffix}"
    game.undo()
    game.concede("black")
    said = export(game, path)
    is_kept = tree(next(read_path(path)).game().root) == tree(game.root)
    assert is_kept == (suffix == ".json")
    assert ("after a resignation" in said) != is_kept
