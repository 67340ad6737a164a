import json

import pytest

from othello.formats import read_path
from othello.formats.native import to_data
from othello.model import Color, Game
from othello.ui.window.file_dialog import FileDialog
from othello.ui.window.screens.analysis.screen import AnalysisScreen
from othello.ui.window.screens.library import LibraryScreen
from tests.support import PASS8, WIPE9, after, discs


def test_a_pasted_game_opens_and_the_arrows_step_through_it(window):
    window.paste("1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2")
    assert (discs(window.game.position), window.game.position.turn) == ((6, 12), Color.BLACK)
    window.press("home", "right", "right", "right", "left")
    assert window.game.transcript() == "f5f4"


@pytest.mark.parametrize(("text", "cause"), [("f5PA", "move 2"), ("hello", "no game"), ("", "")])
def test_a_bad_paste_leaves_the_open_game_untouched(window, text, cause):
    window.start("f5d6")
    screen = window.screen
    window.paste(text)
    assert window.screen.floating
    assert cause in window.screen.text.lower()
    window.press("escape")
    assert (window.screen, window.game.transcript()) == (screen, "f5d6")


def test_a_faulty_game_is_offered_corrected_or_up_to_the_fault(window):
    mistyped = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8b6b5f7".replace("f4", "a4")
    window.paste(mistyped)
    window.click("Open up to there")
    assert window.game.transcript() == "f5d6c3d3c4"
    window.paste(mistyped)
    window.click("Open corrected")
    assert window.game.transcript() == mistyped.replace("a4", "f4")


def test_a_dropped_file_of_many_games_is_a_list_that_filters(window, tmp_path):
    path = tmp_path / "années.pgn"
    games = [f'[Black "Player {n}"]\n[Date "{1990 + n % 9}"]\n1. f5 d6\n\n' for n in range(300)]
    path.write_text("".join(games), encoding="utf-8")
    window.drop(path)
    window.wait(lambda: window.shows("300 games") and not window.screen.library.loading)
    window.press("end")
    assert "Player 299" in window.texts()
    window.click("player")
    window.type("29 player")
    window.click("year")
    window.type("1992")
    assert window.shows("3 of 300 games")
    window.click_at(window.screen.scroller.row_rect(1).center)
    assert window.game.info.black == "Player 290"
    window.press("escape")
    assert isinstance(window.screen, LibraryScreen)


def test_an_opened_file_never_starts_an_engine(window, tmp_path):
    session = {"version": 1, "black": "evil.py", "white": "gtp:command=evil", "clock": None}
    path = tmp_path / "game.json"
    path.write_text(json.dumps({**to_data(Game.from_moves("f5")), "session": session}))
    window.drop(path)
    assert isinstance(window.screen, AnalysisScreen)
    assert window.app.services.player.idle


def test_playing_on_from_an_opened_game(window):
    window.paste(WIPE9)
    window.press("left", "left", "k", "enter")
    assert window.game.transcript() == WIPE9[:-4]
    window.wait(lambda: window.screen.controller.human_to_move)
    assert len(window.game.transcript()) == len(WIPE9) - 2


def test_saving_by_a_typed_path_asks_before_it_replaces(window, tmp_path):
    path = tmp_path / "game.ggf"
    path.write_text("precious")
    window.start("f5d6")
    for answer in ("escape", "enter"):
        assert path.read_text() == "precious"
        window.press("ctrl+s", "ctrl+backspace")
        window.paste(str(path))
        window.press("enter", answer)
    assert next(read_path(path)).game().transcript() == "f5d6"


def test_typing_replaces_the_suggested_path_unless_it_is_kept(window):
    window.start("f5")
    window.press("ctrl+s")
    suggested = window.widget("path").text
    window.type("a.txt")
    assert window.widget("path").text == "a.txt"
    window.press("escape", "ctrl+s", "end", "backspace")
    assert len(window.widget("path").text) == len(suggested) - 1


def test_a_study_names_its_site_its_keys_and_the_way_out_of_a_variation(window):
    window.paste('[Site "PlayOK"]\n[Date "2021.03.11"]\n1. f5 d6 2. c3')
    assert window.shows("PlayOK · 2021.03.11")
    assert window.shows("← and → step")
    window.press("left", "left")
    window.play("f6")
    assert window.shows("This is a variation. B switches")


def test_a_file_dropped_on_the_open_dialog_is_its_answer(window, tmp_path):
    chosen = []
    window.app.push(FileDialog(window.app, "Choose", chosen.append))
    window.drop(tmp_path / "mine.py")
    assert (chosen, window.screen.floating) == ([tmp_path / "mine.py"], False)


def test_saving_says_when_the_format_drops_variations(window, tmp_path):
    window.start("f5d6")
    window.press("u")
    window.play("f6")
    window.press("ctrl+s")
    window.paste(str(tmp_path / "game.txt"))
    window.press("enter")
    assert "keeps the variations" in window.app.message


def test_a_failed_save_says_why_and_can_be_tried_again(window, tmp_path):
    window.start("f5")
    window.press("ctrl+s", "ctrl+backspace")
    window.paste(str(tmp_path / "game.doc"))
    window.press("enter")
    assert ".pgn" in window.screen.text
    window.press("enter", *["backspace"] * 3)
    window.type("txt")
    window.press("enter")
    assert (tmp_path / "game.txt").read_text() == "f5\n"


def test_saved_games_reopen_with_their_players(window):
    window.start(white="hard")
    window.play("f5")
    window.press("escape", "g")
    window.wait(lambda: window.shows("Unfinished"))
    window.press("enter")
    assert window.screen.controller.setup.white == "hard"


def test_the_editor_keeps_the_colours_and_cancelling_changes_nothing(window):
    window.configure(mode="friend")
    window.start("f5")
    window.press("ctrl+e")
    window.click_square(window.screen.board_rect, 8, "a1")
    window.press("2", "t")
    window.click_square(window.screen.board_rect, 8, "b1")
    assert (discs(window.screen.position), window.screen.position.turn) == ((5, 2), Color.BLACK)
    window.press("escape")
    assert window.game.position == after("f5")
    window.press("ctrl+e")
    window.paste(str(after(PASS8)))
    window.press("k", "enter")
    assert window.game.root.position == after(PASS8)
    assert window.shows("Black has no move and passes.")


def test_an_empty_list_of_games_offers_to_open_a_file(window, tmp_path):
    (tmp_path / "club.txt").write_text("f5d6c3\nf5f6e6\n")
    window.click("Games")
    window.click("Open a file…")
    window.paste(str(tmp_path / "club.txt"))
    window.press("enter")
    window.wait(lambda: window.shows("2 games"))
