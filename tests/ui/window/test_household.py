"""Profiles, fair clocks, the puzzle run, and the rest of what a household meets."""

import shutil
from pathlib import Path

import pytest

from othello.app.library import Library, saved_entries
from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.setup import Aid
from othello.model import Color, Game, OthelloError
from othello.model.clock import TimeControl
from othello.ui.window import file_dialog
from othello.ui.window.destinations import ToAnalysis, ToLab
from othello.ui.window.screens.scorecard import ScorecardScreen
from tests.support import THIRTEEN_PASSES, WIPE9, FakeTime, othello


def add_player(window, name):
    window.press("ctrl+,")
    window.click("Add a player…")
    window.type(name)
    window.press("enter")
    window.click("Back")
    window.click("Back")


def test_each_profile_has_its_own_record_and_one_click_switches(window):
    services = window.app.services
    services.progress.games.record_game("won", "level3", 4)
    window.start("f5d6")
    window.press("escape")
    assert not window.shows("Player 1")
    add_player(window, "Zoë")
    first, second = services.profiles.all
    window.click("profile", second)
    assert (window.primary(), services.progress.games.games()) == (["Play Level 1"], [])
    assert services.archive.repertoire._path.parent == second.folder
    assert Services().profile == second
    window.click("profile", first)
    assert (window.primary(), len(services.progress.games.games())) == (["Continue"], 1)


def test_friends_type_their_names_and_start_with_no_click(window):
    window.press("p")
    for name in "Ann", "Ben":
        window.type(name)
        window.press("enter")
    assert window.screen.controller.setup.match.names == ("Ann", "Ben")


def test_friends_are_chosen_from_the_profiles_and_share_their_head_to_head(window):
    add_player(window, "Zoë")
    window.press("p")
    window.choose("first_name list", "Zoë")
    window.choose("second_name list", "Player 1")
    window.click("Play")
    window.play(WIPE9)
    other = Services()
    other.use_profile(other.profiles.find("zoë"))
    assert tuple(other.progress.games.head_to_head("Zoë", "Player 1")) == (1, 0, 0)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_released_folder_is_the_first_profile_whole(config_dir, release):
    shutil.copytree(Path(__file__).parents[2] / "fixtures" / release, config_dir)
    assert othello("play", "--profile", "../a:b", "--white", "easy", stdin="f5\nresign\n").stdout
    services = Services()
    assert (len(services.saves.paths()), len(services.progress.games.games())) == (3, 1)
    assert services.profiles.find("../A:B").folder.parent == config_dir / "profiles"
    assert "Easy: 0 won, 0 drawn, 1 lost" not in othello("play", stdin="record\n").stdout


def test_a_name_is_one_player_s(window):
    profiles = window.app.services.profiles
    ann = profiles.rename(profiles.find_or_add("Ann"), "Anna")
    assert profiles.find_or_add("Ann").folder != ann.folder
    for name, why in (("ANN", "already"), (" ", "needs a name"), ("x" * 41, "at most 40")):
        with pytest.raises(OthelloError, match=why):
            profiles.rename(ann, name)


def test_help_gives_up_a_win(window):
    window.start(THIRTEEN_PASSES[:-2], black="level1", rated=True)
    window.wait(lambda: window.screen.controller.human_to_move)
    window.press("h", "enter")
    assert window.shows("Only a loss counts: the heatmap was shown")
    window.play("c7")
    assert window.game.outcome.winner is Color.WHITE
    assert window.app.services.progress.games.games() == []


def test_each_kind_of_game_remembers_its_own_options(window):
    window.press("p")
    window.choose("clock", "1 min")
    window.choose("size", "6×6 board")
    later = Services().settings_file
    assert (later.for_mode("computer").clock, later.for_mode("computer").size) == ("none", 8)
    window.press("escape", "enter")
    assert (window.screen.controller.clock, window.game.size) == (None, 8)
    window.press("escape", "n", "escape", "p")
    assert (Services().settings.clock, Services().settings.size) == ("1m", 6)


def test_a_stopped_clock_gives_no_time_to_think(window):
    window.app.now = time = FakeTime()
    window.start(time=TimeControl(60), match=BestOf())
    window.play("f5d6")
    for keys in (("p", "p"), ("u", "escape")):
        window.press(keys[0])
        assert window.shows("The clocks are stopped")
        window.press(keys[1])
        assert not window.shows("The clocks are stopped")
    window.press("pageup")
    time.now += 10
    window.press("end", "escape", "c")
    time.now += 100
    controller = window.screen.controller
    assert window.primary() == ["Resume"] and controller.board_hidden
    window.press("enter", "pageup")
    assert controller.clock.remaining(Color.BLACK) == 50
    time.now += 51
    window.app.frame()
    assert (window.game.transcript(), window.game.outcome.winner) == ("f5d6", Color.WHITE)


def test_a_timed_game_with_no_move_is_not_kept(window):
    window.start(time=TimeControl(60), white="level1")
    window.press("escape")
    assert window.app.services.saves.paths() == []


def test_a_match_is_one_entry_among_the_games(window):
    window.start(match=BestOf(("Ann", "Ben"), 3))
    window.press(
        "x", "x", "escape", "n", "x", "x", "escape", "n", "x", "x", "escape", "escape", "g"
    )
    window.wait(lambda: window.shows("Ben wins the match 2-1"))
    saves, library = window.app.services.saves, window.screen.library
    assert (len(library.entries), len(library.games(saves))) == (1, 3)
    window.press("delete")
    assert saves.paths() == []
    window.click("Undo delete")
    again = Library(saved_entries(saves))
    again.load()
    assert [len(row.match) for row in again.entries] == [3]
    window.press("enter")
    assert isinstance(window.screen, ScorecardScreen) and window.primary() == ["Rematch"]
    assert window.shows("Choose a game to review it.")
    for size in [(683, 768), (800, 600), (1920, 1080)]:
        window.resize(*size)
        assert window.cut_short() == []


def answer(window, right):
    puzzle = window.screen.practice.puzzle
    window.click_square(window.screen.layout.board, 8, puzzle.lines[0 if right else -1].moves[0])
    return puzzle.rating


def test_the_puzzle_run_gets_harder_ends_on_time_and_keeps_the_best_score(window):
    window.app.now = time = FakeTime()
    window.press("u", "enter")
    ratings = [answer(window, True) for _ in range(12)]
    assert max(ratings[:3]) < min(ratings[-3:])
    time.now += 180
    answer(window, True)
    assert window.shows("12 solved That is your best yet. Time is up.")
    window.press("enter")
    for right in (True, False, False, False):
        answer(window, right)
    assert window.shows("1 solved Your best is 12.")
    window.press("escape")
    assert window.shows("Your best: 12")
    assert window.app.services.progress.training.puzzle_rating.games == 0


def test_the_daily_puzzle_takes_space_and_counts_at_the_second_try(window):
    training = window.app.services.progress.training
    window.press("t")
    while (puzzle := window.screen.practice.puzzle).is_ending:
        training.now = lambda now=training.now: now() + 24 * 3600
        window.press("escape", "t")
    window.press("space")
    assert window.screen.topic == "daily" and puzzle.position.flips(window.screen.board.cursor)
    answer(window, False)
    window.press("enter")
    answer(window, True)
    window.click("Back")
    assert window.shows("1-day streak") and window.shows("Solved")
    assert training.puzzles_solved() == 1


def test_the_system_s_dialog_stands_alone_and_what_it_opens_is_drawn_whole(
    window, monkeypatch, tmp_path
):
    (file := tmp_path / "game.txt").write_text("f5d6c3")

    class Dialog:
        finished = False
        __init__ = close = lambda *_: None

        def answer(self):
            return str(file)

    monkeypatch.setattr(file_dialog, "SystemDialog", Dialog)
    monkeypatch.setattr(file_dialog, "is_visible", lambda: True)
    window.press("ctrl+o")
    assert not window.shows("Type a path")
    Dialog.finished = True
    window.app.frame()
    assert "c3" in window.texts() and not window.shows("No moves yet")


def test_the_rules_are_told_only_in_the_first_game(window):
    window.start()
    assert window.shows("Click a marked square")
    window.play("f5")
    window.start()
    assert not window.shows("Click a marked square")


def test_no_screen_s_menu_has_more_than_a_dozen_items(window):
    def items():
        window.click("more")
        count = len(window.screen.widgets())
        window.press("escape")
        return count

    window.configure(analyst="classic")
    window.start("f5d6c3d3", white="level1", aids=frozenset({Aid.STABLE}))
    window.press("u")
    counts = [items()]
    window.app.go(ToAnalysis(Game.from_moves("f5d6c3")))
    for tab in "1234":
        window.press(tab)
        counts.append(items())
    window.app.go(ToLab())
    window.app.frame()
    assert max(*counts, items()) <= 12


def test_the_key_of_something_that_is_not_possible_says_why(window):
    window.start()
    for key, why in ("u", "nothing to undo"), ("y", "nothing to redo"), ("v", "no moves to review"):
        window.press(key)
        assert window.shows(why)
