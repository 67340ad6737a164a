"""The first screen, and those that it leads to: a new game, the record, the history."""

from types import SimpleNamespace

import pytest

from othello.app.match import BestOf, fresh_id
from othello.app.services import Services
from othello.app.setup import Setup
from othello.app.storage.saves import SavedGame, SaveSlot
from othello.model import Color, Game
from othello.model.clock import TimeControl
from othello.model.geometry import SIZES
from othello.players.levels import STRENGTHS
from othello.ui.terminal import menu
from othello.ui.window.display import Display
from othello.ui.window.screens.home import HomeScreen
from tests.support import PASS8, WIPE9

pytestmark = pytest.mark.usefixtures("shared_workers")


def win_against(window, opponent):
    window.start(WIPE9[:-2], white=opponent, rated=True)
    window.play("f4")
    window.press("escape", "escape")


def test_a_newcomer_is_offered_the_lesson_and_the_gentlest_opponent(window):
    assert window.shows("Start here")
    assert window.primary() == ["Play Level 1"]
    window.press("enter")
    assert window.screen.controller.setup.white == "level1"


def test_one_click_plays_the_opponent_that_suits(window):
    win_against(window, "level2")
    assert window.primary() == ["Play Level 3"]
    assert window.shows("After 3 games")
    window.configure(opponent="level2")
    window.press("n")
    assert window.primary() == ["Play Level 3"]


def test_a_click_on_a_marked_square_is_the_first_move(window):
    window.click_square(window.screen.layout.board, 8, "a1")
    assert isinstance(window.screen, HomeScreen)
    window.click_square(window.screen.layout.board, 8, "f5")
    assert window.game.transcript()[:2] == "f5"


def test_but_not_when_the_computer_moves_first(window):
    window.configure(color="white")
    window.click_square(window.screen.layout.board, 8, "f5")
    assert window.game.moves == []


def test_back_and_continue(window):
    window.start(PASS8[:-2])
    window.play("c1")
    window.press("escape", "escape")  # the first ends the news of the pass
    assert window.primary() == ["Continue"]
    window.press("c")
    assert (window.game.transcript(), window.game.position.turn) == (PASS8, Color.WHITE)


def test_the_board_shows_the_game_that_was_left_and_plays_on_in_it(window):
    window.start("f5d6")
    window.press("escape")
    window.click_square(window.screen.layout.board, 8, "c3")
    assert window.game.transcript() == "f5d6c3"


def test_continue_passes_over_a_game_that_was_only_opened(window):
    window.start("f5d6")
    window.start(time=TimeControl(60))
    window.press("escape", "c")
    assert window.game.transcript() == "f5d6"


def test_one_ladder_holds_every_opponent_and_marks_the_beaten(window):
    win_against(window, "easy")
    window.click("Play the computer")
    stops = [w for w in window.screen.widgets() if hasattr(w, "beaten")]
    assert [each.name for each in stops[:13]] == [each.spec for each in STRENGTHS]
    assert [each.name for each in stops if each.beaten] == ["easy"]
    for each in STRENGTHS:
        window.click(each.spec)
        assert window.shows(each.summary)
    assert window.shows("Level 10 (Summit)")
    window.click("Level 10")
    assert window.primary() == ["Play Level 10"]


def test_every_size_of_board_is_on_offer(window):
    window.press("n")
    window.click("size")
    assert [w.label for w in window.screen.widgets()] == [f"{n}×{n} board" for n in SIZES]


def test_every_choice_is_remembered(window):
    window.press("n")
    window.click("algorithm")
    window.choose("opponent", "Alpha-beta")
    window.choose("opponent depth", "Depth 5")
    window.choose("color", "You play White")
    window.choose("size", "12×12 board")
    window.choose("clock", "1 min")
    settings = Services().settings
    chosen = settings.opponent, settings.color, settings.size, settings.clock
    assert chosen == ("alphabeta:depth=5", "white", 12, "1m")


def test_an_opponent_is_chosen_by_keyboard_alone(window):
    window.press("n", "up", "right", "up", "down", "enter")
    assert window.screen.controller.setup.white == "level2"


def test_the_record_graphs_the_rating_once_there_is_one(window):
    window.press("r")
    assert window.shows("Play the computer to get a rating")
    win_against(window, "level2")
    window.press("r")
    assert window.shows("Your rating comes after 3 more games")
    for _ in range(3):
        win_against(window, "level2")
    assert str(window.app.services.progress.games.rating) in window.texts()
    window.press("r")
    rating = window.app.services.progress.games.rating
    assert {f"About {rating.value}", "Game 4"} < set(window.texts())
    assert window.shows(f"{rating.uncertainty} out either way")
    window.press("n")
    assert window.screen.controller.setup.white == "level3"


def test_the_history_says_who_won_and_a_deleted_game_can_come_back(window):
    win_against(window, "level2")
    (path,) = window.app.services.saves.paths()
    content = path.read_bytes()
    window.press("g")
    window.wait(lambda: window.shows("You won 64-0"))
    assert window.shows("8×8 · Against Level 2, as Black")
    window.press("delete")
    assert not path.exists()
    assert not window.shows("You won")
    window.press("?", "escape")
    window.click("Undo delete")
    assert path.read_bytes() == content
    assert window.shows("You won 64-0")


def test_the_engines_settings_are_under_advanced(window):
    window.press("ctrl+,")
    assert not window.shows("Master's threads")
    window.click("tabs", "Advanced")
    window.choose("threads", "2")
    assert Services().settings.threads == 2


def test_a_board_style_colours_the_board(window):
    def felt():
        board = window.app.canvas().pixels(window.screen.layout.board)
        return window.app.display.surface.get_at((board.x + 40, board.y + 40))

    green = felt()
    window.press("ctrl+,")
    window.click("Wood")
    window.press("escape")
    assert (green.g > green.r, felt().r > felt().g) == (True, True)


@pytest.mark.parametrize(("size", "opened"), [((900, 700), (900, 700)), ((9000, 700), None)])
def test_the_window_opens_at_its_last_size_if_the_screen_holds_it(window, size, opened):
    window.resize(*size)
    window.app.close()
    settings = Services().settings
    assert (settings.width, settings.height) == size
    again = Display(remembered=size).window
    assert again.size == opened if opened else again.size[0] < size[0]
    again.destroy()


def test_a_game_gives_up_the_main_button_once_a_later_one_is_finished(window):
    window.start("f5d6")
    win_against(window, "level2")
    assert window.primary() == ["Play Level 3"]
    services = window.app.services
    terminal = SimpleNamespace(interactive=True)
    rows = menu.choices(terminal, services, services.saves.unfinished())[0]
    assert [word for word, _ in rows] == ["Enter", "c"] and "Level 3" in rows[0][1]
    window.press("c")
    assert window.game.transcript() == "f5d6"


def test_but_not_to_a_study_or_to_an_older_game_that_was_looked_at(window):
    saves = window.app.services.saves
    window.start("f5d6")
    window.press("escape")
    for name, setup in ("20200101-120000-aaaaaa", Setup()), (fresh_id(), Setup(study=True)):
        slot = SaveSlot(saves, saves.folder / f"{name}.json")
        slot.write(SavedGame(Game.from_moves(WIPE9), setup, slot))
    window.screen.enter()
    assert window.primary() == ["Continue"]


def test_continue_between_the_games_of_a_match_opens_the_one_that_it_names(window):
    window.start(match=BestOf(("Ann", "Ben"), 3))
    window.press("x", "x", "escape", "escape")
    assert window.shows("game 2 of 3")
    window.press("enter")
    assert window.screen.controller.setup.match.number == 2


def test_the_board_beside_continue_is_the_one_that_it_opens(window):
    window.start("f5d6", match=BestOf(("Ann", "Ben"), 3))
    window.press("x", "x", "escape", "escape")
    shown = window.screen._position
    window.press("enter")
    assert shown == window.screen.controller.game.position and shown.empties == 60


@pytest.mark.parametrize("sides", [{"white": "level2"}, {"black": "level2", "white": "human"}])
def test_review_is_on_the_right_after_a_win_and_after_a_loss(window, sides):
    window.start(WIPE9, **sides)
    window.wait(lambda: window.primary())
    left, right = window.screen.widgets()[:2]
    assert right.label == "Review" and left.rect.x < right.rect.x
    assert (right.kind == "primary") == ("black" in sides)
