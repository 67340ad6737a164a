import pytest

from othello.app.analysis import Analysis
from othello.coach.training.exercise import ExerciseState
from othello.model import Color, Game
from othello.study.repertoire import Repertoire, RepertoireLine
from othello.ui.window.destinations import ToAnalysis
from othello.ui.window.screens.analysis.screen import ReviewScreen
from tests.support import WIPE9, after

pytestmark = pytest.mark.usefixtures("shared_workers")

GAMES = [("Ann", "Bob", "c4e3f6e6f5c5"), ("Cy", "Bob", "f5d6c3d3c4f4"), ("Bob", "Ann", "f5f6e6")]


@pytest.fixture(autouse=True)
def no_engine(monkeypatch):
    monkeypatch.setattr(Analysis, "follow", lambda *arguments, **more: False)


def test_preparing_against_a_player_and_drilling_the_line(window, tmp_path):
    text = '[Black "{}"]\n[White "{}"]\n[Result "40-24"]\n\n{}\n\n'
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "games.pgn").write_text("".join(text.format(*game) for game in GAMES))
    window.click("Study")
    assert window.shows("ffothello.org") and window.primary() == ["Add a file of games…"]
    window.drop(tmp_path / "club")
    window.wait(lambda: not window.app.services.archive.busy)
    tab = window.screen.tab
    assert window.shows("3 games")

    window.click("player")
    window.type("bob")
    window.choose("side", "As White")
    assert window.shows("2 games · Bob") and window.shows("White won")
    window.click("report")
    assert window.shows("As White: what they play") and window.shows("2 games, scoring 0%")
    window.click("report")
    for size in ((683, 768), (800, 600), (1366, 768)):
        window.resize(*size)
        assert set(window.cut_short()) <= {window.screen.title}  # a message lies beside that
    for _ in range(3):
        window.click_at(tab.move_rows.row_rect(0).center)
    window.click_at(tab.game_rows.row_rect(1).center)
    assert (window.game.info.black, window.game.position) == ("Ann", after("f5d6c3"))
    window.press("escape")

    window.click("Keep line as Black")
    assert window.primary() == ["Drill as Black"]
    window.press("enter")
    assert window.screen.title == "Drill against Bob"
    exercise = window.screen.practice.exercise
    window.click_square(window.screen.layout.board, 8, "f5")
    window.wait(lambda: exercise.open)
    assert window.shows("White plays d6, as in 2 of 2 games.")
    window.click_square(window.screen.layout.board, 8, "c3")
    assert exercise.state is ExerciseState.SOLVED


def test_a_line_of_a_report_is_prepared_from_the_other_side(window, tmp_path):
    text = '[Black "{}"]\n[White "{}"]\n[Result "40-24"]\n\n{}\n\n'
    (tmp_path / "games.pgn").write_text("".join(text.format(*game) for game in GAMES))
    window.click("Study")
    window.drop(tmp_path / "games.pgn")
    window.wait(lambda: not window.app.services.archive.busy)
    window.click("player")
    window.type("cy")
    window.click("report")
    window.click_at(window.screen.tab.report.scroller.row_rect(1).center)
    assert window.game.position == after("f5d6c3d3c4") and window.shows("For White")
    assert window.primary() == ["Keep line as White"]
    window.press("escape")
    assert window.shows("As Black: what they play")

    Repertoire().add([RepertoireLine.up_to(Game.from_moves("f5d6c3").node, Color.BLACK)])
    window.press("4")
    window.wait(lambda: window.shows("against Cy"))


def test_an_open_file_is_added_to_the_explorer_and_removed_again(window, tmp_path):
    (tmp_path / "club.txt").write_text("f5d6c3\nf5f6e6\n")
    archive = window.app.services.archive
    window.drop(tmp_path / "club.txt")
    window.click("Add to explorer")
    window.wait(lambda: not archive.busy)
    assert window.screen.title == "Study" and window.shows("2 games")
    window.press("o")
    assert window.texts().count("K") == 1
    window.click("Remove a file or folder…")
    window.choose("club.txt", "Remove")
    window.wait(lambda: not archive.busy)
    assert window.shows("The book’s moves")


def test_a_finished_game_offers_its_first_move(window):
    window.app.go(ToAnalysis(Game.from_moves(WIPE9)))
    window.click("Go to the first move")
    assert window.game.moves == [] and window.primary() == ["Start the engine"]


def test_a_named_opening_is_added_removed_and_put_back(window):
    window.click("Study")
    window.press("4")
    tab = window.screen.tab
    window.click("side", Color.WHITE)
    window.click("Add an opening…")
    window.press("escape")
    window.click("Add an opening…")
    window.type("tiger")
    window.press("enter")
    assert [row.line.text for row in tab.list.rows[1:2]] == ["f5 d6 c3 d3 c4"]
    window.move(tab.list.scroller.row_rect(1).center)
    window.click("remove line")
    assert window.shows("No lines as White yet")
    window.choose("More", "Put the removed line back")
    assert [row.title for row in tab.list.rows[1:4]] == [
        "Tiger",
        "Replies that you have no line for",
        "3. c4",
    ]


def test_a_review_says_where_you_left_your_repertoire(window):
    Repertoire().add([RepertoireLine.up_to(Game.from_moves("f5d6c3").node, Color.BLACK)])
    window.app.push(ReviewScreen(window.app, Game.from_moves("f5d6c5f4"), Color.BLACK))
    assert window.shows("You left your repertoire at move 3: it has c3")
    window.click("notice")
    assert window.game.transcript() == "f5d6c5"


def test_a_game_played_here_is_in_the_archive(window):
    window.start()
    window.play("f5d6")
    window.app.go(ToAnalysis(Game.from_moves("c4"), "explorer"))
    window.wait(lambda: window.screen.tab.query.found.games)
    assert window.shows("1 game · White to move") and "e3" in window.texts()


def test_a_new_board_offers_the_drill_of_the_lines_that_were_kept(window, tmp_path):
    (tmp_path / "club.txt").write_text("f5d6c3\nf5f6e6\n")
    window.click("Study")
    window.drop(tmp_path / "club.txt")
    window.wait(lambda: not window.app.services.archive.busy)
    window.app.frame()
    assert not window.widget("Play a line to keep").enabled
    window.play("f5d6")
    window.click("Keep line as White")
    window.press("escape")
    window.click("Study")
    assert window.game.moves == [] and window.primary() == ["Drill as White"]
