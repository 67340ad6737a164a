"""The analysis screen: its tabs, the engine, annotating, and copying from any board."""

import re

import pygame
import pytest
from PIL import Image

from othello.app.analysis import Certainty
from othello.app.heat import heat_of_weights
from othello.engines import Result
from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from othello.formats import read_path
from othello.model import Color, Game, Position
from othello.model.game import walk
from othello.model.notation import parse_move
from othello.study.editor import Note
from othello.ui.window import destinations as to
from othello.ui.window.app import App
from othello.ui.window.screens.analysis.screen import ReviewScreen
from tests.coach.support import InlineWorker, lost_ending
from tests.support import PASS8, after

COMMENTED = '[Black "Ann"]\n[White "Bo"]\n1. f5 d6 {!? The usual reply} (1... f6 2. e6) 2. c3 *'


@pytest.fixture
def saving(monkeypatch):
    def answer_with(path):
        monkeypatch.setattr(App, "save_as", lambda app, title, name, kinds, write: write(path))
        return path

    return answer_with


def ending(window, tab="engine"):
    window.app.services.analyst = InlineWorker()
    game = lost_ending()
    game.go_to(game.root)
    window.app.go(to.ToAnalysis(game, tab))
    window.app.frame()
    return window.screen


def test_a_review_shows_only_the_coach_until_another_tab_is_asked_for(window):
    window.app.services.analyst = InlineWorker()
    window.app.push(ReviewScreen(window.app, lost_ending(), Color.WHITE))
    assert "Engine" not in window.texts()
    window.choose("More", "Engine")
    assert window.primary() == ["Start the engine"]
    window.press("v")
    assert {"Coach", "Engine", "Summary"} <= set(window.texts())


def test_comments_marks_and_variations_of_an_opened_game_are_shown(window):
    window.paste(COMMENTED)
    assert {"The usual reply", "!?", "f6", "e6"} <= set(window.texts())
    variation = window.screen.editor.line[1].children[1]
    window.click_at(window.screen.moves.rect_of(variation).center, button=3)
    window.click("Promote the variation")
    assert window.screen.editor.line[2] is variation


def test_edits_survive_leaving_the_screen_and_a_file(window, saving, tmp_path):
    window.paste(COMMENTED)
    window.press("c")
    window.type("up 2, x")
    window.press("escape")
    window.click("?!")
    window.press("ctrl+i", "ctrl+a")
    window.type("Anne")
    window.press("enter", "escape", "g")
    window.wait(lambda: window.shows("Anne"))
    window.press("enter")
    path = saving(tmp_path / "game.sgf")
    window.press("ctrl+s")
    again = next(read_path(path)).game()
    assert (again.info.black, Note.of(again.node)) == ("Anne", ("?!", "up 2, x"))
    assert len(list(walk(again.root))) == 6


def test_what_a_file_carries_survives_edits_and_being_kept(window, saving, tmp_path):
    window.paste("(;GM[2]PB[Ann]GC[About];B[fe]LB[cc:A];W[df]GB[1])")
    window.press("c")
    window.type("Mine")
    window.press("escape", "escape", "g")
    window.wait(lambda: window.shows("Ann"))
    window.press("enter")
    path = saving(tmp_path / "game.sgf")
    window.press("ctrl+s")
    assert "GC[About]\n;B[fe]LB[cc:A];W[df]C[Mine]GB[1])" in path.read_text(encoding="utf-8")


def test_a_game_that_is_only_looked_at_is_not_kept(window):
    window.paste(COMMENTED)
    window.press("home", "right", "right", "b", "escape")
    assert window.app.services.saves.paths() == []


def study(window):
    window.click("Study")
    for name in ("f5", "d6"):
        window.screen.editor.play(parse_move(name))
    window.app.frame()
    return window.screen


def test_moves_tried_on_a_new_board_are_not_kept(window):
    screen = study(window)
    window.press("4", "escape")
    assert window.screen is not screen and window.app.services.saves.paths() == []
    assert not window.shows("Your changes are kept")


@pytest.mark.parametrize("written", ["comment", "mark", "name"])
def test_a_new_board_is_kept_once_something_is_written(window, written):
    study(window)
    window.press("2")
    if written == "mark":
        window.click("?!")
    else:
        window.press("c" if written == "comment" else "ctrl+i")
        window.type("Anne")
        window.press("ctrl+enter")
    window.press("escape")
    assert len(window.app.services.saves.paths()) == 1
    assert window.shows("Your changes are kept")


def test_the_engine_values_every_move_and_plays_a_line_out_on_hover(window):
    screen = ending(window)
    start = screen.editor.position
    window.click("Start the engine")
    assert set(screen.engine.marks().heat) == set(start.legal_moves())
    assert "Proof" in window.texts()
    place, line = screen.engine.lines[1]
    window.move(place.center)
    assert (screen.board.position, window.game.position) == (start.play(line.moves[0]), start)
    window.move((1, 1))
    assert screen.board.position == start
    window.click_at(place.center)
    assert window.game.moves == [line.moves[0]]


def test_the_engine_goes_on_until_it_is_stopped(window):
    window.app.go(to.ToAnalysis(Game(Position.start(10))))
    window.press("g")
    engine, analyst = window.screen.engine, window.app.services.analyst
    window.wait(lambda: engine.result and engine.result.depth >= 3)
    assert "Estimate" in window.texts() and not analyst.idle
    window.click("Stop the engine")
    window.wait(lambda: analyst.idle)
    assert len(engine.marks().heat) == 4


def test_a_search_to_the_end_that_skips_moves_is_no_proof():
    line = Variation((parse_move("f5"),), Score(2, Unit.DISCS, Kind.ESTIMATE))
    kinds = [Certainty.of(Result(lines=(line,), depth=n), Position.start()) for n in (59, 60)]
    assert kinds == [Certainty.ESTIMATE, Certainty.SELECTIVE]


def test_a_review_is_saved_as_grades_and_reasons_beside_the_users_own(window, saving, tmp_path):
    screen = ending(window, "review")
    window.wait(lambda: screen.coach.session.finished)
    session = screen.coach.session
    verdict = session.verdict(node := session.turning_point)
    node.comment = "?! I was short of time.\nCoach: inaccuracy, by an earlier and shallower look."
    path = saving(tmp_path / "game.pgn")
    for _ in range(2):
        window.choose("More", "Save with grades and reasons…")
    saved = next(read_path(path)).game().line()[session.nodes.index(node) - 1]
    mark, text = Note.of(saved)
    assert (mark, text.count("Coach:")) == (verdict.grade.mark, 1)
    assert text.startswith(f"I was short of time.\nCoach: {verdict.grade}, costs")
    assert [each.move for each in saved.parent.children] == [verdict.move, verdict.best_move]


def test_the_coach_reviews_the_game_as_it_has_been_edited(window):
    screen = ending(window)
    window.choose("More", "Turn or mirror…")
    window.click("Turn half round")
    window.press("end", "delete", "v")
    assert screen.coach.session.review.positions[0] == window.game.root.position
    assert screen.coach.session.nodes == screen.editor.line
    assert len(screen.editor.line) < 1 + len(lost_ending().moves)


def test_the_numbered_diagram_has_each_disc_as_it_was_placed(window, saving, tmp_path):
    window.paste(PASS8 + "e3")
    window.press("home")
    for name in ("game.svg", "game.png"):
        saving(tmp_path / name)
        window.press("ctrl+d")
    svg = (tmp_path / "game.svg").read_text(encoding="utf-8")
    numbers = re.findall(r'font-size="26.9" fill="(#\w+)">(\d+)<', svg)
    assert [int(number) for _, number in numbers] == list(range(1, 10))
    assert "".join("B" if ink == "#f6f7f5" else "W" for ink, _ in numbers) == "BWBWBWBWW"
    assert Image.open(tmp_path / "game.png").width == 584


def test_the_keys_of_a_game_work_here(window):
    window.paste("f5d6c3")
    screen = window.screen
    window.press("u", "u", "y", "r", "s", "t", "w", "space", "enter")
    assert (window.game.transcript()[:4], len(window.game.moves)) == ("f5d6", 3)
    assert screen.board.upside_down and window.texts().count(heat_of_weights(8)[0].label) == 4
    window.press("ctrl+e")
    assert window.screen.position == screen.game.position


@pytest.mark.parametrize(
    ("place", "moves"),
    [
        (to.ToAnalysis(Game.from_moves("f5d6")), "f5d6"),
        (to.ToLab(Game.from_moves("f5d6")), "f5d6"),
        (to.ToEditor(after("f5d6")), str(after("f5d6"))),
        (to.ToPuzzles("daily"), None),
    ],
)
def test_every_screen_with_a_board_copies(window, place, moves):
    window.app.go(place)
    window.app.frame()
    window.wait(lambda: window.screen.shown_game)
    window.press("ctrl+c")
    position = str(after("f5d6") if moves else window.screen.board.position)
    assert pygame.scrap.get_text() == (moves or position)
    window.press("ctrl+shift+c")
    assert pygame.scrap.get_text() == position


@pytest.mark.parametrize("size", [(683, 768), (800, 600), (1366, 768)])
def test_nothing_is_cut_short(window, size):
    window.resize(*size)
    screen = ending(window)
    for keys in (["g"], ["o"], ["escape", "v"]):
        window.press(*keys)
        assert window.cut_short() == []
    window.wait(lambda: screen.coach.session.finished)
    for node in screen.coach.session.error_nodes():
        screen.editor.go_to(node)
        window.app.frame()
        assert window.cut_short() == []


def test_escape_leaves_the_comment_and_not_the_screen(window):
    window.paste("f5d6")
    screen = window.screen
    window.press("c")
    window.type("Solid")
    window.press("escape", "left")
    assert window.screen is screen
    assert (screen.game.transcript(), screen.editor.line[2].comment) == ("f5", "Solid")


def test_the_bar_keeps_no_score_of_another_position_once_the_engine_rests(window):
    window.configure(animation=False)
    screen = ending(window)
    middle = screen.layout.board.centery
    window.press("e")
    window.wait(lambda: screen.engine.analysis.finished)
    window.app.frame()
    board = screen.layout.board
    assert board.centery == pytest.approx(middle)
    assert abs(window.bar_share(board) - 0.5) > 0.4
    window.press("3", "right")
    assert window.bar_share(board) == pytest.approx(0.5, abs=0.015)
