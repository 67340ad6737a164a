import re

import pytest

from othello.model.notation import parse_moves
from othello.ui.window.kit import sprites
from othello.ui.window.views.board import Grid
from tests.lab.trees import EARLY, alpha_beta_with
from tests.support import after


def test_the_rings_fill_as_the_search_plays_and_a_click_goes_to_the_node(lab):
    lab.open("alphabeta:depth=4")
    lab.press("shift+t", "home")
    rings, theme = lab.screen.stage.rings, lab.app.theme

    def on_the_rim():
        lab.app.draw(canvas := lab.app.canvas())
        return canvas.surface.get_at((round(rings.rect.centerx + 8), round(rings.rect.y + 20)))[:3]

    assert on_the_rim() != theme.green
    lab.press("end")
    lab.wait(lambda: lab.shows("42% of minimax’s 317 nodes"))
    assert on_the_rim() == theme.green
    point = rings.rect.centerx + 12, rings.rect.y + rings.rect.h / 4
    lab.wheel(point, 1)
    assert lab.shows("centred on d3")
    lab.click("Zoom out")
    lab.move(point)
    assert lab.screen.board.live.position == after("d3c3")
    lab.click_at(point)
    assert lab.screen.stage.cards.scene.current.line == tuple(parse_moves("d3c3"))


def test_the_projector_hides_the_controls_and_keeps_their_keys(lab):
    lab.open("alphabeta:depth=2", "f5d6")
    lab.press("f5", "home", "x")
    assert lab.shows("the other 3 moves are skipped") and lab.shows("if α ≥ β: skip the rest")
    assert not {"Compare", "Mobility", "Cutoff", "Source"} & set(lab.texts())
    lab.press(">", "escape")
    assert lab.shows("Depth 3") and lab.screen.title == "Search lab"


def test_a_typed_tree_is_searched_and_a_leaf_changes_the_pruning(lab):
    lab.open("greedy")
    lab.press("shift+n")
    assert lab.tree.totals[:3] == (11, 7, 1) and lab.shows("worth 3")
    lab.press("backspace")
    assert lab.shows("] is missing at its end") and lab.tree.nodes == 11
    lab.type(",9]")
    assert lab.shows("worth 9")
    lab.click_at(lab.card("C I"))
    lab.type("5")
    lab.press("enter")
    assert lab.widget("tree").text == "[[3,12,8],[5,4,6],[14,5,2],9]" and not lab.tree.cutoffs
    before = lab.tree.root
    lab.click("Random")
    assert lab.tree.root != before and lab.tree.nodes > 5
    lab.paste("[[1, 2], [0, 7]]")
    assert lab.tree.totals.leaves == 3


def test_the_lab_opens_at_a_node_and_names_a_bug(lab, tmp_path):
    spec = f"{alpha_beta_with(tmp_path, *EARLY)}:depth=3"
    lab.open(spec, "f5d6c3d3c4")
    lab.press("end")
    lab.wait(lambda: lab.shows("this search has an unsound step"))
    lab.click("Show it")
    assert lab.shows("This cutoff is unsound")
    step = lab.control.playback.step
    lab.open(spec, "f5d6c3d3c4", node=tuple(lab.tree.line(lab.tree.node_at(step))))
    lab.app.frame()
    assert lab.control.playback.step == step and not lab.control.playback.playing


def test_a_games_shuffled_root_is_not_called_natural_order(lab):
    lab.open("alphabeta:depth=1", "f5d6", seed=1)
    tried = [lab.tree.move(node) for node in range(1, lab.tree.nodes)]
    assert tried != sorted(tried) and lab.shows("Root shuffled") and not lab.shows("Natural")
    lab.press("s")
    lab.click("Natural order")
    lab.searched()
    assert [lab.tree.move(node) for node in range(1, lab.tree.nodes)] == sorted(tried)


def test_the_labs_overlays_are_not_the_games(lab):
    lab.open("greedy")
    lab.press("h", "e")
    assert not (lab.app.settings.heatmap or lab.app.settings.evaluation_bar)


@pytest.mark.parametrize("size", [(683, 768), (1366, 768)])
def test_no_text_is_cut_short_or_under_twelve_pixels(lab, size, monkeypatch):
    lab.resize(*size)
    lab.open("dp:depth=4", "f5d6c3d3c4")
    label, sizes = sprites.label, {}
    for keys in (["i"], ["end"], ["shift+t"], ["f5"], ["escape", "l"]):
        lab.press(*keys)
        assert lab.cut_short() == []
        with monkeypatch.context() as patch:
            patch.setattr(sprites, "label", lambda *a: sizes.update({a[0]: a[2]}) or label(*a))
            lab.texts()
    assert {text for text, pixels in sizes.items() if pixels < 12} == set()


def test_the_bar_is_level_until_the_search_has_a_value(lab):
    lab.open("alphabeta:depth=1,heuristic=discs", "f5d6c3d3c4f4f6f3e6e7")
    lab.press("e", "end")
    assert abs(lab.bar_share(lab.screen.places.board) - 0.5) > 0.03
    lab.press("home")
    assert lab.bar_share(lab.screen.places.board) == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize("keys", ["h", "he"])
def test_values_and_bounds_are_one_size_and_fit_the_small_board(lab, keys, monkeypatch):
    lab.resize(1044, 653)
    lab.open("alphabeta:depth=4", "f5d6c4")
    lab.press("end", *keys)
    canvas, board, drawn = lab.app.canvas(), lab.screen.places.board, {}
    text, grid = canvas.text, Grid(board, 8)

    def note(label, point, style, *rest, **more):
        if grid.felt.collidepoint(point):
            drawn[label] = style
        return text(label, point, style, *rest, **more)

    monkeypatch.setattr(canvas, "text", note)
    lab.screen.board.draw(canvas, board, lab.screen.places.caption)
    assert {label[0] for label in drawn} == {"≤", "−"}
    assert len(set(drawn.values())) == 1
    assert all(canvas.measure(*each) <= grid.cell for each in drawn.items())
    assert "e" in keys or drawn.popitem()[1].size >= 12


def test_board_sizes_are_spelled_one_way(lab):
    lab.open("greedy")
    lab.press("o")
    lab.click("Position…")
    assert set(re.findall(r"\d([x×])\d", " ".join(lab.texts()))) == {"×"}
