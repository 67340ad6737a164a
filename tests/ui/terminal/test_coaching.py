"""Hints, the review, the course and puzzles, in a terminal that has only ASCII."""

import io
import re

import pytest
from rich.console import Console

from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.setup import Setup
from othello.coach.training.course import lessons
from othello.model import Color, Game, move_name
from othello.ui.terminal.commands import Commands
from othello.ui.terminal.output import Output
from othello.ui.terminal.session import TerminalSession
from tests.coach.support import InlineWorker, go_to_a_midgame_daily, lost_ending, solved_lines


@pytest.fixture
def services():
    with Services() as services:
        services.analyst = InlineWorker()
        yield services


@pytest.fixture
def run(services, monkeypatch):
    def run(*typed, game=None, setup=None, keyboard=False):
        screen = io.TextIOWrapper(io.BytesIO(), "ascii", newline="\n", write_through=True)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        monkeypatch.setattr(Output, "interactive", keyboard)
        session = TerminalSession(Output(Console(file=screen, width=80)), services, seed=1)
        Commands(session).run(game, setup or (game and Setup()))
        return screen.buffer.getvalue().decode("ascii")

    return run


def test_each_hint_gives_more_away(run):
    shown = run("hint", "hint", "hint", game=Game(lost_ending().root.position))
    first, second, third = shown.split("Type hint again for more.")
    assert "Look at the" in second and "Look at the" not in first
    assert "Play " in third and "Play " not in first + second


def test_a_review_steps_through_the_errors_with_both_lines_on_boards(run):
    typed = ("review", "next", "next", "prev", "end", "999", "back", "moves")
    shown = run(*typed, game=lost_ending(), setup=Setup(black="hard"), keyboard=True)
    first, second, *_ = re.findall(r" (\d+)\.\w\d\?", shown.partition(" errors:")[2])
    assert re.findall(r"(\d+)\. \S+  You: ", shown) == [first, second, first]
    assert len(re.findall(r"Played: \w\d +Better: \w\d", shown)) == 3
    assert re.search(r"\w\d loses \d+-\d+ +\w\d (wins|draws|loses) \d+-\d+", shown)
    for words in ("O1", "This game has no move 999.", "The game so far"):
        assert words in shown


def test_enter_after_the_last_error_retries_the_mistakes(run):
    typed = ("review", *[""] * 6)
    shown = run(*typed, game=lost_ending(), setup=Setup(black="hard"), keyboard=True)
    assert "Find a better move" in shown.partition("Enter: retry your mistakes.")[2]


def test_a_review_leads_to_retrying_its_mistakes(run, services):
    lost = {"game": lost_ending(), "setup": Setup(black="hard")}
    shown = run("review", **lost)
    assert "You lost the game at move" in shown
    assert "To try your mistakes again, type retry." in shown
    position = services.progress.training.mistakes()[0].verdict.position
    best, *_, worst = (move_name(line.moves[0]) for line in solved_lines(position))
    typed = ("z9", "help", "hint", worst, best, "easy", "answer", "back")
    shown = run("review", "puzzle", *typed, **lost)
    for words in (
        "'z9' is not a square",
        "taken back",
        "best play",
        "to play and win",
        "keeps the",
    ):
        assert words in shown


def test_a_retry_crosses_out_the_move_that_was_played_and_says_what_to_type(run):
    shown = run("review", "retry", game=lost_ending(), setup=Setup(black="hard"))
    column, row = re.search(r"In the game, White played (\w)(\d)", shown).groups()
    squares = re.search(rf"^ *{row} (.*)", shown.partition("Find a better move")[2], re.MULTILINE)
    assert squares[1].split()["abcdefgh".index(column)] in ("x", "×")
    assert "Type a square, hint, answer" in shown.partition("In the game")[2]


def test_retrying_mistakes_leads_back_to_the_review(run):
    lost = {"game": lost_ending(), "setup": Setup(black="hard")}
    after_puzzles = run("review", "retry", "back", "", **lost).split("type retry")[1]
    assert after_puzzles.index("Move ") < after_puzzles.index("You lost the game at move")


def test_retry_says_why_errors_among_moves_that_were_set_up_are_not_offered(run):
    game = lost_ending()
    game.last.seconds = 1.0
    shown = run("review", "retry", game=game, setup=Setup(black="hard"))
    assert "no clear mistake that you played yourself" in shown


def test_a_review_goes_to_its_moment_and_then_through_the_other_errors(run):
    shown = run("review", *[""] * 12, game=lost_ending(), setup=Setup(black="hard"), keyboard=True)
    moment = re.search(r"You lost the game at move (\d+)", shown)[1]
    first, *rest = map(int, re.findall(r"(\d+)\. \S+  You: ", shown))
    assert "Enter: show me the moment" in shown
    assert first == int(moment) and rest == sorted(set(rest) - {first})
    left = re.findall(r"next error \((\d+) left\)", shown)
    assert list(map(int, left)) == list(range(len(rest), 0, -1))
    assert re.search(r"You: blunder, costs \d+ discs", shown)


@pytest.mark.parametrize("answers", [("1", "back"), ("1", "", "menu"), ("2", "Ann", "back")])
def test_a_new_games_questions_can_be_left_for_the_menu(run, services, answers):
    shown = run(*answers, keyboard=True)
    assert shown.count("Play a friend") == 2 and "will not do" not in shown
    assert services.settings.first_name != "Ann"


def test_a_friend_may_be_called_back(run, services):
    run("2", "Back", "Menu", "", "", keyboard=True)
    assert services.settings.friends == ("Back", "Menu")


def test_the_menu_offers_the_opponent_that_the_record_suggests(run, services, capsys):
    services.progress.games.record_game("first", "level1", 2)
    services.settings_file.choose_mode("friend")
    services.settings_file.update(size=4)
    run("1", keyboard=True)
    assert "Opponent [easy]>" in capsys.readouterr().out
    services.settings_file.choose_mode("friend")
    assert "Play Easy as Black on 8x8" in run("", "f5", keyboard=True)
    saved = services.saves.latest()
    assert (saved.setup.opponent, saved.game.size) == ("easy", 8)


def test_watch_it_think_uses_the_chosen_board(run, services):
    services.settings_file.update(size=6)
    assert re.search(r"e  f *\n", run("4", keyboard=True))


def test_there_must_be_something_to_coach(run):
    assert "no moves to review" in run("review", game=Game())
    assert "The game is over" in run("hint", game=lost_ending())


def test_any_game_of_a_match_can_be_reviewed(run):
    setup = Setup(match=BestOf(("Ann", "Ben"), 3))
    game = Game(lost_ending().root.position)
    move = move_name(game.position.legal_moves()[0])
    shown = run(move, "resign", "review 3", "review 1", "", game=game, setup=setup)
    assert "This match has no game 3." in shown
    assert "Ann (Black): " in shown
    assert re.search(r"^Ann +", shown, re.MULTILINE)


def test_the_whole_course_can_be_taken_from_the_menu(run, services):
    typed = ["learn", "99", ""]
    for lesson in lessons().values():
        for step in lesson.steps:
            typed += [move_name(step.answers[0]), ""]
        typed.append("")
    shown = run(*typed[:-1])
    assert services.progress.training.next_lesson is None
    assert "The lessons are numbered from 1" in shown
    assert f"The course: {len(lessons())} of {len(lessons())} done" in shown
    assert not re.search(r"\w\?\w| \? ", shown)


def test_friends_are_asked_their_names_and_they_are_remembered(run):
    shown = run("2", "Ann", "Ben", "3", "", "f5", "undo", "y", "resign", "y", "", keyboard=True)
    assert "Game 2 of 3: Ben v Ann" in shown
    assert "Play Ann against Ben on 8x8, best of 3" in run()


def test_a_blunder_is_held_back_once_at_a_keyboard(run, services):
    services.settings_file.update(blunder_warning=True)
    game = Game(lost_ending().root.position)
    worst = move_name(solved_lines(game.position)[-1].moves[0])
    assert "Type it again to play it." in run(worst, game=game, keyboard=True)
    assert game.moves == []
    run(worst, worst, game=game, keyboard=True)
    assert game.transcript() == worst


def test_a_newcomer_is_told_the_rules_once_and_enter_continues_their_game(run, services):
    assert "Trap a straight run" in run("2", "", "", "", "", "f5", keyboard=True)
    shown = run("", "d6", "resign", "n", "resign", "y", keyboard=True)
    assert "Trap a straight run" not in shown
    assert "Game over. White wins.\nBlack resigned." in shown
    assert shown.count("Game over.") == 1
    [path] = services.saves.paths()
    assert services.saves.load(path).game.transcript() == "f5d6"


def test_discs_differ_in_shape_as_well_as_in_colour():
    output = Output(Console(file=io.StringIO(), color_system="truecolor", no_color=False))
    assert "○  ●" in output.board_lines(Game().position)[4].plain


def test_a_numbered_disc_keeps_the_colour_that_placed_it():
    game, output = Game.from_moves("f5f6e6f4"), Output(Console(file=io.StringIO()))
    assert game.position.at(game.moves[0]) is Color.WHITE
    lines = output.board_lines(game.position, numbered=game.moves, first=Color.BLACK)
    assert re.findall(r"[XO]\d", "".join(line.plain for line in lines)) == ["O4", "X1", "X3", "O2"]


def test_friends_are_told_who_gets_corners_and_who_resigns(run, services, capsys):
    services.settings_file.update(mode="friend", handicap=-2)
    shown = run("2", "Ann", "Ben", "1", "", "resign", "y", "", keyboard=True)
    prompts = capsys.readouterr().out
    assert "8x8, 2 corners for Ben." in prompts and "Does Ann resign?" in prompts
    assert shown.count("Type rematch, review") == 2  # Enter shows the whole ending again


def test_a_lesson_praises_an_answer_only_if_the_player_found_it(run):
    answer = move_name(lessons()["rules"].steps[0].answers[0])
    assert "Right. " in run("learn 1", answer, "back")
    assert "Right. " not in run("learn 1", "answer", "back")


def test_a_puzzle_leads_to_its_lesson(run, services):
    go_to_a_midgame_daily(services.progress.training)
    shown = run("daily", "answer", "learn", "back", "back")
    number = re.search(r"Lesson (\d+), .* teaches this: type learn", shown)[1]
    assert re.search(rf"^Lesson {number}: .*, step 1 of", shown, re.MULTILINE)
