from itertools import combinations

import pygame
import pytest

from othello.app.keys import LAB_KEYS
from othello.lab.recording.columns import StepKind
from othello.lab.session import LabTab
from tests.support import PASS8, WIPE9, after


def test_a_search_plays_in_three_seconds_and_can_be_rewound(lab):
    lab.open("alphabeta:depth=3")
    lab.let_pass(2.8)
    assert not lab.control.playback.at_end
    lab.let_pass(0.3)
    assert lab.shows("Black’s best move is d3, worth 3, found in 49 nodes.")

    lab.press("home", "x")
    assert lab.shows("White already has 4 elsewhere and Black can get 4 here")
    assert lab.shows("if α ≥ β: skip the rest")
    lab.press("shift+y")
    assert lab.shows("alpha_beta.py") and lab.shows("Cutoff(moves[tried:])")
    assert lab.screen.board.live.position == after("d3e3")
    at_cutoff = lab.texts()
    lab.press("right", "right", "left", "left")
    assert lab.texts() == at_cutoff

    scrubber = lab.widget("scrubber")
    lab.drag(scrubber.point_of(50), scrubber.point_of(2))
    assert lab.control.playback.step == 2
    lab.press("j")
    assert lab.shows("c3 is worth 4 after Black’s reply c4")


def test_a_node_shows_its_board_and_a_leaf_its_sum(lab):
    lab.open("alphabeta:depth=3", "f5d6")
    lab.press("end")
    lab.click_at(lab.card("c7"))
    assert lab.screen.board.live.position == after("f5d6c7")
    leaf = next(card for card in lab.screen.stage.cards.scene.cards if card.row == 3)
    line = lab.tree.names(leaf.line)
    lab.move(lab.card(line))
    assert lab.screen.board.live.position == after("f5d6" + line)
    texts = lab.texts()
    assert texts[texts.index("Value for Black") + 1] == leaf.value and "corners" in texts

    lab.click_at(lab.card("c7"))  # a second click folds it
    assert lab.screen.stage.cards.scene.rows == 2
    lab.move((0, 0))
    lab.press("shift+left", "shift+down", "shift+enter")
    assert lab.session.game.transcript().startswith("f5d6c6") and len(lab.session.game.moves) == 4


@pytest.mark.parametrize("item", ["To the left", "To the right", "Parent", "Child"])
def test_the_menu_acts_on_the_tree_as_it_is_when_an_item_is_chosen(lab, item):
    lab.open("minimax:depth=3")
    lab.let_pass(0.5)
    lab.press("o")
    opened_at = lab.control.playback.step
    lab.let_pass(1)
    lab.click(item)
    chosen_at = lab.control.playback.step
    assert chosen_at > opened_at
    assert lab.session.main.folds.selection(chosen_at) >= 0


def test_panning_zooming_fitting_and_following(lab):
    lab.open("minimax:depth=3")
    lab.press("end")
    view, home = lab.screen.stage.cards, lab.card("")
    lab.drag(home, (home[0] + 120, home[1] + 40))
    assert lab.card("") == pytest.approx((home[0] + 120, home[1] + 40), abs=1)
    card = view.scene.root.children[0]
    point, zoom = view.camera.top_of(card), view.camera.zoom
    lab.wheel(point, 2)
    assert view.camera.zoom > zoom and view.camera.top_of(card) == pytest.approx(point, abs=1)
    lab.press("shift+z", "0")
    assert len(view.scene.cards) == 73
    assert all(view.rect.contains(view.camera.rect(card)) for card in view.scene.cards)
    lab.click("lab_follow")
    assert lab.card("") == pytest.approx(home)


def test_a_hit_links_to_its_first_visit(lab):
    lab.open("alphabeta:depth=4")
    lab.press("d")
    lab.searched()
    lab.press("i")
    assert lab.shows("c4 c3 d3 reaches the same position as d3 c3 c4") and lab.shows("first visit")
    lab.click("lab_first_visit")
    assert lab.tree.names(lab.tree.line(lab.tree.current(lab.control.playback.step))) == "d3 c3 c4"
    lab.press("d")
    assert str(lab.session.main.spec) == "alphabeta:depth=4"


def test_backtracking_makes_and_unmakes_on_the_board(lab):
    lab.open("backtracking:depth=1")
    lab.press("home", "right")
    assert lab.screen.board.live.position == after("d3")
    lab.control.seek(lab.tree.columns.kind.index(StepKind.UNMAKE) - 1)
    lab.press("right")
    assert lab.screen.board.live.position == after("") and lab.shows("Unmake: d3 is lifted")


def test_the_heatmap_follows_the_playback(lab):
    lab.open("minimax:depth=3", "f5d6")
    lab.press("h", "e", "home")
    before = lab.texts()
    lab.press("j", "right")
    value = lab.screen.stage.cards.scene.root.children[0].value
    assert lab.texts().count(value) >= 2 > before.count(value)  # on its card and on its square
    lab.press("w", "end")
    assert str(lab.tree.size(1, lab.tree.last)) in lab.texts()


def test_moves_on_the_board_change_the_position(lab):
    lab.open("greedy", PASS8[:-2])
    lab.play("a8")
    assert lab.app.message == "a8 flips no black disc."
    lab.play("c1")
    assert lab.tree.root == after(PASS8 + "pass")
    lab.press("u")
    assert lab.tree.root == after(PASS8[:-2])
    lab.press("enter", "enter")
    assert len(lab.session.game.moves) >= 8


def test_a_search_of_hours_shows_progress_and_stops(lab):
    lab.open("greedy")
    lab.session.search("minimax:depth=20")
    lab.wait(lambda: lab.tree.seconds > 0.8)
    assert lab.shows("searching: ") and lab.shows("about 0% through")
    lab.click("Stop")
    lab.wait(lambda: lab.app.services.analyst.idle)
    lab.press("end")
    assert lab.shows("stopped after ") and lab.control.playback.at_end


def test_an_engine_file_is_drawn_and_a_broken_one_explained(lab, config_dir):
    folder = config_dir / "engines"
    folder.mkdir(parents=True)
    source = "from othello.engines import Enter\n\ndef search(position, limits):\n"
    (folder / "mine.py").write_text(source + "    yield Enter(None)\n    1 / 0\n", encoding="utf-8")
    lab.open("greedy")
    lab.press("n")
    lab.click("mine.py")
    lab.searched()
    lab.press("end")
    assert lab.shows("ZeroDivisionError") and lab.shows("line 5") and "mine.py" in lab.texts()


def test_a_pasted_game_becomes_the_position(lab):
    lab.open("greedy")
    lab.paste("1. F5 d6 2. C3")
    assert lab.tree.root == after("f5d6c3")
    lab.paste(WIPE9)  # a finished game has nothing to search, and opens for study
    assert lab.screen.title != "Search lab"


def test_a_menus_arrow_keys_start_from_the_present_choice(lab):
    lab.open("backtracking:depth=2")
    lab.press("n", "up", "enter")
    assert lab.session.main.name == "Minimax"
    lab.press("n", "down", "right", "enter")
    assert lab.session.main.name == "Greedy"


def test_every_engine_draws_on_a_pass_and_a_finished_game(lab):
    for moves in (PASS8, WIPE9):
        lab.open("greedy", moves)
        for name in ("random", "tactician", "dp:depth=2", "dnc:depth=2", "deepening:depth=2"):
            lab.session.search(name)
            lab.searched()
            lab.press("end")
            assert lab.shows("pass" if moves == PASS8 else "B+64")


def test_every_key_has_a_control_and_no_control_overlaps_another(lab):
    lab.open("dp:depth=4")
    offered = set()

    def look():
        widgets = lab.app.controls.widgets()
        offered.update(widget.action for widget in widgets)
        for further in getattr(lab.screen, "groups", {}).get("More", ()):
            further.call()
            look()
            lab.app.pop()
        window = pygame.FRect((0, 0), lab.app.size)
        assert all(window.contains(widget.rect) for widget in widgets)
        for one, other in combinations(widgets, 2):
            assert not one.rect.inflate(-1, -1).colliderect(other.rect), (
                one.identity,
                other.identity,
            )

    for size in ((800, 600), (820, 1100), (1366, 768)):
        lab.resize(*size)
        for keys in (["t", "i"], ["o"], ["escape", "c"], ["g"], ["l"]):
            lab.press(*keys)
            look()
    lab.press("5")
    look()
    lab.session.main.stop()
    look()
    assert lab.widget("tabs").tip == "Keys: T, C, G, L"
    assert set(LAB_KEYS) - offered == {"lab_tree", "lab_compare", "lab_growth", "lab_lessons"}


def test_the_open_tab_stands_out(lab):
    lab.open("greedy")
    lab.click("tabs", LabTab.LESSONS)
    canvas, tabs = lab.app.canvas(), lab.widget("tabs")
    lab.app.draw(canvas)
    for tab, cell in tabs.cells().items():
        ink = canvas.surface.get_at((int(cell.centerx), int(tabs.rect.bottom - 2)))[:3]
        assert (ink == canvas.theme.accent) == (tab is LabTab.LESSONS)


def test_master_shows_the_top_of_its_real_tree_and_claims_nothing_of_the_rest(lab):
    lab.open("master:depth=6", "f5d6c3d3c4f4")
    lab.press("end", "shift+t")
    assert lab.shows("the first 3 plies of its last depth")
    assert not (lab.shows("of minimax") or lab.shows("leaves evaluated"))
    cards = lab.screen.stage.cards.scene.cards
    assert sum(card.folded for card in cards) > lab.tree.nodes
    lab.press("home")
    assert lab.shows("BEST LINE")
