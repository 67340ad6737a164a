from itertools import combinations

import pytest
from pygame import FRect

from othello.coach.progress.habits import GameHabit, Habit
from othello.formats import Format, read_path, write_game
from othello.jobs.worker import Task
from othello.model import Color, Game, move_name
from othello.ui.window.app import App
from othello.ui.window.destinations import ToAnalysis, ToHistory
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.screens.analysis.layout import analysis_layout
from othello.ui.window.screens.analysis.screen import ReviewScreen
from othello.ui.window.screens.record import RecordScreen
from tests.coach.support import InlineWorker, lost_ending
from tests.support import THIRTEEN_PASSES, random_game

SIZES = [(800, 600), (1024, 768), (1366, 768), (800, 1200)]


@pytest.fixture
def quick(window):
    """The window with the analyst's work done at once."""
    window.app.services.analyst = InlineWorker()
    return window


def open_review(window, game=None, you=Color.WHITE):
    window.app.push(screen := ReviewScreen(window.app, game or lost_ending(), you))
    window.wait(lambda: screen.coach.session.finished)
    return screen


def play(window, move):
    window.click_square(window.screen.layout.board, 8, move)


def test_a_lost_game_is_reviewed_and_retried_with_a_real_worker(window):
    session = open_review(window).coach.session
    assert window.shows("You lost the game at move")
    window.press("g")
    assert window.shows("This move lost the game")
    assert window.shows("It turns a win into a loss.")
    window.press("r")
    verdict = session.mistakes()[0].verdict
    play(window, verdict.move)
    window.wait(lambda: window.shows("Not that one"))
    window.click("Try again")
    play(window, verdict.best_move)
    assert window.shows("Solved")
    for _ in session.mistakes():
        window.press("n")
    assert window.shows("at the first try")
    window.press("n")
    assert window.screen.coach.session is session


def test_the_review_can_be_browsed_before_any_result_is_in(window):
    window.app.services.analyst.submit = lambda job: Task(0, job)
    window.app.push(screen := ReviewScreen(window.app, random_game(1, 16)))
    window.press("left", "left", "g", "b", "r", "up", "d")
    assert screen.coach.session.index == len(screen.coach.session.nodes) - 3
    assert window.shows("Looking at this move")


def test_the_graph_can_be_clicked_and_stays_in_its_frame(quick):
    start = Game.from_moves(THIRTEEN_PASSES).line()[-12]
    game = Game(start.position)
    while start := start.selected:
        game.play(start.move)
    session = open_review(quick, game).coach.session
    graph = quick.widget("graph")
    assert all(graph.plot.collidepoint(graph.layout.point_of(i)) for i in range(len(session.nodes)))
    quick.click_at(graph.layout.point_of(3))
    assert session.game.node is session.nodes[3]


def test_escape_puts_back_the_move_that_was_to_be_replaced(quick):
    screen = open_review(quick)
    quick.press("g", "t")
    assert quick.shows("Choose a move for")
    quick.press("escape")
    assert screen.game.node is screen.coach.session.turning_point
    assert quick.screen is screen and not quick.shows("Choose a move for")


def test_a_variation_can_be_tried_by_keyboard_and_taken_elsewhere(quick, monkeypatch):
    taken = []
    monkeypatch.setattr(App, "go", lambda app, destination: taken.append(destination.game.position))
    screen = open_review(quick)
    quick.press("g", "t")
    session = screen.coach.session
    played = session.nodes[session.index + 1].move
    assert quick.shows(f"in place of {move_name(played)}. The coach will grade it.")
    screen.board.cursor = next(m for m in session.game.position.legal_moves() if m != played)
    quick.press("enter", "k", "a")
    assert quick.shows("Variation")
    assert taken == [session.game.position] * 2
    quick.press("b")
    assert session.game.node is session.turning_point


def test_the_review_is_saved_as_a_web_page(quick, monkeypatch, tmp_path):
    path = tmp_path / "review.html"
    monkeypatch.setattr(App, "save_as", lambda app, title, name, kinds, write: write(path))
    open_review(quick)
    quick.press("o")
    quick.click("Save as a web page…")
    assert "This move lost the game." in path.read_text(encoding="utf-8")


def test_the_review_opens_on_the_move_that_lost_and_its_ring_plays_the_better_one(quick):
    screen = open_review(quick)
    session = screen.coach.session
    assert quick.shows("You lost the game at move")
    verdict = session.verdict(session.game.node)
    quick.click_square(screen.layout.board, 8, verdict.best_move)
    assert session.game.position == verdict.position.play(verdict.best_move)


def test_a_variation_tried_in_the_review_is_saved_and_opens_again(quick, monkeypatch, tmp_path):
    path, game, kept = tmp_path / "game.pgn", lost_ending(), []
    monkeypatch.setattr(App, "save_as", lambda app, title, name, kinds, write: write(path))
    quick.app.push(screen := ReviewScreen(quick.app, game, on_variation=lambda: kept.append(1)))
    quick.wait(lambda: screen.coach.session.finished)
    verdict = screen.coach.session.verdict(screen.coach.session.turning_point)
    quick.press("t")
    quick.click_square(screen.layout.board, 8, verdict.best_move)
    quick.press("ctrl+s", "escape")
    assert quick.shows("kept with the game")
    assert kept == [1]
    again = next(read_path(path)).game()
    assert again.moves == game.moves == lost_ending().moves
    (fork,) = (node for node in (again.root, *again.line()) if len(node.children) > 1)
    assert [child.move for child in fork.children] == [verdict.move, verdict.best_move]


def test_one_players_games_are_reviewed_from_a_list(quick, monkeypatch, tmp_path):
    page, text = tmp_path / "review.html", ""
    monkeypatch.setattr(App, "save_as", lambda app, title, name, kinds, write: write(page))
    for names in (("Ann", "Bob"), ("Cy", "Bob"), ("Cy", "Ann")):
        game = lost_ending()
        game.info.black, game.info.white = names
        text += write_game(game, Format.PGN)
    quick.resize(800, 600)
    quick.paste(text + '[Black "Ann"]\n1. f5 a1 *\n')
    quick.click("player")
    quick.type("ann")
    quick.press("down", "v")
    quick.wait(lambda: quick.shows("2 games reviewed"))
    assert quick.screen.title == "Review: Ann"
    won, lost = game.outcome.black, game.outcome.white
    assert {"1 / 2", f"Won {won}-{lost}", f"Lost {lost}-{won}"} <= set(quick.texts())
    assert quick.shows("move 2 (a1) is illegal")
    quick.press("w", "down", "enter")
    assert "Players, over 2 games" in page.read_text(encoding="utf-8")
    quick.wait(lambda: quick.shows("Ann lost the game at move"))
    assert quick.screen.title == f"Review: Cy v Ann · {won}-{lost}"
    quick.press("escape", "down", "enter")
    assert quick.shows("This game has a fault")


def test_a_saved_game_that_was_left_in_a_variation_is_reviewed_by_its_main_line(quick):
    game = lost_ending()
    quick.app.go(ToAnalysis(game))
    editor, played = quick.screen.editor, game.moves
    editor.go_to(game.root)
    editor.play(next(move for move in game.position.legal_moves() if move != played[0]))
    quick.app.go(ToHistory())
    quick.wait(lambda: quick.shows("1 game"))
    quick.press("v")
    quick.wait(lambda: quick.shows("1 game reviewed"))
    assert quick.screen.series.games[0].review.moves == tuple(played)
    quick.press("enter")
    assert quick.screen.coach.session.review.moves == tuple(played)


def test_a_game_with_no_moves_opens(quick):
    open_review(quick, Game())
    quick.press("left", "right", "end", "g", "d", "r", "b")
    quick.click("graph")
    quick.press("m")
    assert quick.shows("The start")


@pytest.mark.parametrize(
    "size", [*SIZES, (683, 768), (680, 600), (2400, 768), (800, 1000), (1366, 1366)]
)
def test_the_reviews_parts_are_inside_the_window_and_apart(size):
    body = FRect(16, 48, size[0] - 32, size[1] - 64)
    parts = {tuple(part) for part in analysis_layout(body) if part}
    assert all(body.inflate(1, 1).contains(part) for part in parts)
    assert not any(FRect(a).colliderect(b) for a, b in combinations(parts, 2))


def test_no_sentence_is_cut_short_in_the_smallest_window(quick):
    quick.resize(800, 600)
    screen = open_review(quick, lost_ending(plies=14))
    for node in screen.coach.session.nodes:
        screen.coach.session.go_to(node)
        assert quick.cut_short() == []


def test_the_record_offers_the_suggested_level(quick):
    for game in "abc":
        quick.app.services.progress.games.record_game(game, "level2", 10)
    quick.app.push(RecordScreen(quick.app))
    quick.click("Play Level 3")
    assert quick.screen.controller.setup.white == quick.app.settings.opponent == "level3"


def test_a_page_saved_while_the_coach_looks_deeper_says_so(quick, monkeypatch, tmp_path):
    path = tmp_path / "review.html"
    monkeypatch.setattr(App, "save_as", lambda app, title, name, kinds, write: write(path))
    quick.app.push(screen := ReviewScreen(quick.app, random_game(1, 6)))
    session = screen.coach.session
    quick.wait(lambda: session.review.complete)
    quick.app.services.analyst.submit = lambda job: Task(0, job)
    quick.press("d")
    assert quick.app.message == "Not yet: the coach is still looking deeper."
    quick.press("w")
    page, solved = path.read_text(encoding="utf-8"), session.review.solved_from
    assert (
        f"exact from move {session.review.number(solved)} on. Earlier ones are estimates." in page
    )
    assert "still looking deeper" in page and not session.finished


@pytest.mark.parametrize("key", ["w", "d", "r", "g", "b", "up", "down", "n"])
def test_a_key_that_must_wait_for_the_coach_says_so(window, key):
    window.app.services.analyst.submit = lambda job: Task(0, job)
    window.app.push(ReviewScreen(window.app, lost_ending()))
    window.press(key)
    assert window.shows("Not yet: the coach has graded 0% of the moves.")


def test_the_reviews_help_lists_its_own_keys(quick):
    open_review(quick)
    quick.press("?")
    assert quick.shows("N or Space") and quick.shows("Retry mistakes")
    assert not quick.shows("Hint") and not quick.shows("Show the answer")


@pytest.mark.parametrize("size", SIZES)
def test_the_summarys_moment_and_habit_are_in_one_size_of_type(quick, monkeypatch, size):
    sizes = {}
    quick.resize(*size)
    summary = open_review(quick).coach.page
    habit = GameHabit(Habit.FRONTIER, "You made this error at moves 15, 27, 31 and 47.")
    summary.overview = summed = summary.overview._replace(habit=habit)
    monkeypatch.setattr(
        Canvas, "paragraph", lambda _, text, rect, style, *__: sizes.update({text: style.size})
    )
    quick.app.draw(quick.app.canvas())
    assert sizes[summed.moment.text] == sizes[f"{habit.evidence} {habit.kind.advice}"]
