import re
from dataclasses import replace

import pytest

from othello.app.setup import Aid
from othello.model import PASS
from othello.model.notation import parse_move
from othello.ui.window.screens.game.thinking_board import draw_thought
from othello.ui.window.views.board import Grid
from tests.app.test_commentary import MIDDLE
from tests.support import names, random_game


def begin(lab, white, moves=MIDDLE, **setup):
    lab.start(moves, white=white, aids=frozenset([Aid.PANEL]), **setup)
    lab.wait(lambda: lab.screen.controller.seat.move_in_hand)
    return lab.screen.thinking


def settle(lab):
    for _ in range(16):
        lab.wait(lambda: lab.app.services.player.idle)
        lab.app.frame()


def land(lab):
    lab.wait(lambda: lab.screen.controller.seat.move_in_hand)
    lab.click_at(lab.screen.layout.board.center)
    lab.let_pass(1)
    settle(lab)
    assert lab.screen.controller.human_to_move


def point_at(lab, move):
    lab.move(Grid(lab.screen.layout.board, lab.game.size).square(move).center)
    lab.let_pass(1)
    settle(lab)


def test_on_a_first_run_the_search_shown_is_the_one_that_plays_and_d_gives_a_hit(lab):
    lab.press("enter", "a")
    lab.click_square(lab.screen.layout.board, 8, "f5")
    land(lab)
    [reply] = names(lab.game.moves[1:])
    assert lab.shows(f"How Level 1 chose {reply}") and lab.shows("4 positions, 1 move ahead")
    assert {"discs", "X-squares", "noise"} <= set(lab.texts())
    lab.press("d")
    assert "now looks 4 moves ahead" in lab.app.message
    for _ in range(3):
        if not lab.shows("DP HIT!"):
            lab.screen.controller.play(lab.game.position.legal_moves()[0])
            land(lab)
    assert lab.shows("DP HIT!") and lab.screen.controller.last_search.result.table_hits
    lab.press("d")
    assert lab.shows("1 move ahead") and "again" in lab.app.message


def test_watch_it_think_has_one_voice_until_another_is_asked_for_by_name(lab):
    lab.press("w")
    lab.click_square(lab.screen.layout.board, 8, "f5")
    land(lab)
    assert lab.shows("Values are Alpha-beta’s own, in points for White")
    assert not re.search("discs\\b(?! come)|by about", " ".join(lab.texts()))
    lab.configure(analyst="classic")
    lab.press("e")
    lab.wait(lambda: lab.screen.aids.analysis.result)
    assert lab.shows("The analyst: ")


@pytest.mark.parametrize(("size", "shape"), [(8, (1366, 768)), (10, (683, 768))])
def test_every_ply_and_the_node_at_work_stay_in_view(lab, size, shape):
    lab.resize(*shape)
    moves = random_game(3, size, 2 * size - 1).transcript()
    view = begin(lab, "hard", moves, size=size, dp=True)
    deepest = 0
    for _ in range(5):
        lab.press("right")
        lab.wait(lambda: view.thought is view.commentary.thought())
        picture = view.picture
        nodes = [node for row in picture.tree.nodes for node in row]
        width, height = picture.area.size
        assert view.layout.panel.contains(picture.area) and picture.thought.plies == 4
        assert all(0 <= x - w / 2 < x + w / 2 <= width + 0.01 for _, x, _, w, _ in nodes)
        assert all(0 <= y < y + h <= height for _, _, y, _, h in nodes)
        [at_work] = [node for node in nodes if node.branch.path == picture.thought.focus]
        assert at_work.width > 30 and lab.cut_short() == []
        deepest = max(deepest, len(picture.tree.nodes))
    assert deepest == 4


def test_the_board_has_each_value_and_refutation_and_the_move_waits_for_them(lab):
    view = begin(lab, "level6")
    lab.let_pass(5)
    lab.press("space")
    settle(lab)
    before = view.thought
    lab.let_pass(1.5)
    assert view.thought is before and lab.screen.controller.thinking
    texts = lab.texts()
    shown = [each for each in before.candidates if each.value and each.move not in before.line]
    assert any(each.text.startswith("≤") for each in shown)
    for branch in shown:
        if branch.is_no_better:
            assert "no better" in texts
        else:
            assert texts.count(branch.text) >= 2  # on its square, and in the tree
    land(lab)


def test_a_candidate_keeps_its_own_tile_and_value_beside_a_later_ghost_disc(lab):
    view = begin(lab, "level6")
    land(lab)
    first, covered, *_ = (each for each in view.thought.candidates if each.value)
    thought = replace(view.thought, candidates=[covered], line=(first.move, PASS, covered.move))
    canvas, grid, drawn = lab.app.canvas(), Grid(lab.screen.layout.board, 8), []
    canvas.text = lambda text, place, *rest: drawn.append((text, place))
    draw_thought(canvas, grid, thought)
    square, places = grid.square(covered.move), dict(drawn)
    name, reply = names([covered.move, covered.reply])
    assert [text for text, _ in drawn] == [name, f"reply {reply}", covered.text, "1", "3"]
    assert places["1"] == grid.square(first.move).center
    assert places[covered.text][0] == square.centerx < places["3"][0] < square.right


def test_a_hint_takes_the_board_back_from_why_that_move(lab):
    view = begin(lab, "level6")
    land(lab)
    view.commentary.toggle_why()
    assert view.commentary.on_board
    lab.press("i")
    lab.wait(lambda: lab.screen.aids.hint)
    assert not view.commentary.on_board


@pytest.mark.parametrize(("white", "offered"), [("level1", False), ("level6", True)])
def test_an_expected_reply_is_offered_only_by_a_search_that_has_one(lab, white, offered):
    begin(lab, white)
    land(lab)
    assert lab.shows("Point at one of your moves") == offered


def test_pointing_shows_a_move_on_the_board_and_in_the_tree_and_a_click_opens_the_lab(lab):
    view = begin(lab, "level6")
    land(lab)
    played, yours, answer = lab.screen.controller.last_search.result.pv
    point_at(lab, yours)
    assert lab.shows(f"expects to answer {names([answer])[0]}")
    assert view.thought.focus == (played, yours) and not view.has_board
    node = next(each for each in view.picture.tree.nodes[0] if each.branch.move != played)
    place = view.picture.area.x + node.x, view.picture.area.y + node.y + 5
    lab.move(place)
    settle(lab)
    assert view.thought.line[0] == node.branch.move and lab.shows("The board before its move")
    nodes = lab.screen.controller.last_search.result.nodes
    lab.click_at(place)
    lab.searched()
    assert lab.tree.totals.nodes == nodes


def test_level_10_says_why_and_shows_its_networks_shares(lab):
    view = begin(lab, "level10")
    land(lab)
    lab.click("Why that move?")
    settle(lab)
    assert lab.shows("its network sees the largest gain in")
    lab.press("escape")
    lab.click("Network")
    settle(lab)
    total = f"{sum(share.value for share in view.commentary.shares):+.1f}".replace("-", "−")
    assert lab.shows(f"values this board at {total} discs for White") and lab.cut_short() == []
    lab.click_square(lab.screen.layout.board, 8, parse_move("c5"))
    assert not view.commentary.shares


@pytest.mark.parametrize(("opponent", "looks_ahead"), [("level1", False), ("level6", True)])
def test_a_line_is_called_foreseen_only_if_the_search_saw_it(lab, opponent, looks_ahead):
    begin(lab, opponent)
    land(lab)
    expected = lab.screen.controller.last_search.result.pv[1:]
    point_at(lab, (*expected, *lab.game.position.legal_moves())[0])
    assert lab.shows("expects to answer" if looks_ahead else "never looked at")
    assert bool(lab.shows("the line that it foresaw")) is looks_ahead


def test_between_friends_nothing_stands_in_for_a_search(lab):
    lab.start("f5d6", black="human", white="human")
    lab.press("a")
    assert lab.shows("No computer is playing") and lab.screen.thinking.thought is None


def test_the_mouse_takes_over_from_the_keyboards_cursor(lab):
    lab.start(white="alphabeta:depth=4", aids=frozenset([Aid.PANEL]))
    lab.press("space", "enter")
    lab.wait(lambda: lab.screen.controller.seat.move_in_hand)
    lab.press("enter")
    lab.let_pass(1)
    point_at(lab, lab.screen.controller.last_search.result.pv[1])
    assert lab.shows("expects to answer")


def test_the_last_search_is_still_there_after_leaving_and_continuing(lab):
    begin(lab, "alphabeta:depth=4", "d3")
    land(lab)
    lab.press("escape", "c")
    settle(lab)
    lab.click("Why that move?")
    settle(lab)
    assert lab.shows("leads to a better balance of legal moves.")
    lab.press("d")
    assert lab.shows("and chooses the same moves.")
