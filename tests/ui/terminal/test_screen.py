"""The full screen: through Textual's pilot, and in a real pseudo-terminal."""

import os
import re
import signal
import sys
from itertools import count
from types import SimpleNamespace

import psutil
import pytest

from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.setup import Aid, Setup
from othello.lab.thinking.branches import Branch, Standing
from othello.model import Game, Position
from othello.model.clock import TimeControl
from othello.tools.bench.terminal import in_a_terminal
from othello.ui.terminal import waiting
from othello.ui.terminal.output import Output
from othello.ui.terminal.screen.board_pane import shortened
from othello.ui.terminal.tree_rows import draw_tree, tree_key
from tests.support import WIPE9, names
from tests.ui.terminal.driver import full_screen

GIVEN_BACK = "\x1b[?1049l", "\x1b[?25h", "\x1b[?1003l"  # its own page, its cursor and its mouse
FRIENDS = "--black", "human", "--white", "human"
needs_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def friends(moves="", size=8, people=("Ann", "Ben"), games=1, **setup):
    game = Game.from_moves(moves, Position.start(size))
    return full_screen(game, Setup(match=BestOf(people, games, id="match"), **setup))


def test_a_first_run_offers_each_kind_of_game_and_the_next_offers_to_continue():
    with full_screen() as screen:
        for words in ("Play the computer", "Play a friend", "Watch it think"):
            assert words in screen.text
        assert "Continue" not in screen.text
        screen.type("f5")
        screen.until(lambda: len(screen.controller.game.moves) == 2)
        played = screen.controller.game.transcript()
    with full_screen() as screen:
        screen.click(screen.place_of("Continue"))
        screen.until("Your move")
        assert screen.controller.game.transcript() == played


def test_a_move_is_typed_or_clicked_or_chosen_with_the_cursor():
    with friends() as screen:
        screen.type("f5")
        screen.click(screen.square("d6"))
        screen.press("escape", "space", "down", "up", "enter")
        assert screen.controller.game.transcript() == "f5d6c3"
        screen.click(screen.place_of("f5"))
        assert screen.controller.game.transcript() == "f5"
        for key, shown in (".", "f5d6"), (".", "f5d6c3"), (".", "f5d6c3"), (",", "f5d6"):
            screen.press(key)
            assert screen.controller.game.transcript() == shown


def test_pointing_at_a_move_previews_its_flips():
    def looks():
        return {
            name: next(seg for x2, seg in cells(screen.app.stage.lines[y]) if x2 >= x - 2).style
            for name in ("e5", "d4")
            for x, y in [screen.square(name)]
        }

    def cells(line):
        return enumerate(segment for segment in line for _ in segment.text)

    with friends() as screen:
        before = looks()
        screen.hover(screen.square("f5"))
        assert [name for name, style in looks().items() if style != before[name]] == ["e5"]


def test_the_prompt_completes_and_remembers():
    with friends() as screen:
        screen.press("m", "o", "tab", "enter")
        screen.until("Legal moves: d3, c4, f5, e6")
        screen.press("up")
        assert screen.app.input.value == "moves"


def test_a_clock_runs_and_falls_with_nothing_typed():
    with friends(time=TimeControl(1)) as screen:
        screen.type("f5")
        screen.until(lambda: screen.controller.outcome)
        screen.until("ran out of time")


def test_a_match_goes_from_its_result_to_the_next_game_and_a_scorecard():
    with friends(WIPE9[:-2], games=3) as screen:
        screen.type("f4")
        screen.until("Ann wins")
        screen.type("")
        screen.until("Game 2 of 3")
        screen.type("scorecard")
        screen.until("64")


def test_the_end_of_a_game_says_once_that_it_is_not_rated():
    with full_screen(Game.from_moves(WIPE9[:-2]), Setup(white="greedy")) as screen:
        assert screen.text.count("Not rated") == 1
        screen.type("f4")
        screen.until("Game over")
        assert screen.text.count("Not rated") == 1


def watching(white="alphabeta:depth=4", moves="f5"):
    setup = Setup(white=white, aids=frozenset([Aid.PANEL]), seed=1)
    return full_screen(Game.from_moves(moves), setup, thinking_speed=8.0)


def test_the_search_is_stepped_on_the_board_and_then_its_move_lands():
    with watching(moves="") as screen:
        screen.type(*["think slower"] * 5, "f5", "think pause")
        commentary = screen.app.session.view.thinking.commentary
        screen.until(lambda: commentary.search.result)
        while not commentary.at_verdict:
            screen.type("think forward")
        assert screen.controller.game.transcript() == "f5"
        thought = commentary.thought()
        for branch in (each for each in thought.candidates if each.move not in thought.line[1:]):
            x, y = screen.square(Position.start().move_name(branch.move))
            assert screen.lines[y][x - 2 : x + 3].strip() == branch.text
        best = Position.start().move_name(commentary.search.result.move)
        assert f"[{best}]" in screen.panel
        screen.type("")
        screen.until(lambda: screen.controller.game.transcript() == f"f5{best}")


def test_the_tree_is_opened_with_the_mouse_or_the_keys_and_says_why():
    with watching() as screen:
        screen.until("How Alpha-beta chose")
        thinking = screen.app.session.view.thinking
        screen.click(screen.place_of("f4"))
        assert names(thinking.opened) == ["f4"]
        screen.press("escape", "tab", "down")
        assert len(thinking.opened) == 2
        screen.press("shift+w")
        assert thinking.commentary.asked_why
        screen.until(lambda: thinking.commentary.thought().sentence[:20] in screen.text)


def test_a_first_run_meets_a_dp_hit_by_the_windows_keys():
    with full_screen(thinking_speed=8.0) as screen:
        screen.type("")
        screen.press("escape", "a", "a", "d")
        for _ in range(3):
            screen.until(lambda: screen.controller.human_to_move)
            if "DP HIT!" not in screen.text:
                screen.press("space", "enter")
        screen.until("DP HIT!")


@pytest.mark.parametrize("square", ["a3", "d3", "e6", "h5"])
def test_a_square_typed_as_keys_does_not_cost_a_rated_game(square):
    with full_screen() as screen:
        screen.type("")
        screen.press("escape", *square)
        screen.until("This game is rated")
        assert screen.controller.assistance.counts


def test_the_heatmap_and_the_bar_stay_on_as_the_game_goes():
    with friends(size=4) as screen:
        screen.type("heatmap", "eval", "b1")
        screen.until("White wins by 10")
        x, y = screen.square("a1")
        screen.until(lambda: screen.lines[y][x - 2 : x + 3].strip() == "+10")


@pytest.mark.parametrize(
    ("text", "room", "shown"),
    [
        ("-12", 2, "-"),
        ("+12", 2, "12"),
        ("-11.6", 3, "-12"),
        ("≤+12.4", 5, "≤12.4"),
        ("1000", 2, ""),
    ],
)
def test_a_value_with_no_room_is_never_cut_into_another(text, room, shown):
    assert shortened(text, room) == shown


def test_a_lab_lesson_stops_where_its_page_says_and_is_stepped():
    with full_screen() as screen:
        screen.type("lab 5", "")
        screen.until("page 2 of 3")
        screen.until(lambda: "cut" in screen.panel.split())
        assert "if α ≥ β: skip the rest" in screen.text
        screen.press("left")
        assert "cut" not in screen.panel.split()


def test_a_review_plays_an_errors_lines_out_on_the_board():
    with friends(WIPE9) as screen:
        screen.type("review")
        screen.until("Accuracy")
        screen.press("down")
        view, boards = screen.app.output.on_show, set()
        screen.until(lambda: boards.add(view.pane.position) or len(boards) > 1)
        screen.type("back")
        screen.until("Game over")


def test_a_review_keeps_its_explanation_behind_a_table_and_its_summary_within_reach():
    with friends(WIPE9) as screen:
        screen.type("review")
        screen.until(
            lambda: "Accuracy" in screen.text and screen.app.session.review._session.finished
        )
        screen.type("")
        explained = screen.panel
        assert "wipe-out" in explained and "Played: " in explained and "Better: " in explained
        screen.type("table")
        screen.until("Move  Side   Grade")
        assert "PgDn for" in screen.text and "PgUp" not in screen.text
        screen.press("pagedown")
        screen.until("Average loss per move")
        assert "PgUp for" in screen.text and "PgDn" not in screen.text
        screen.type("")
        assert "Played: " in screen.panel
        screen.type("summary")
        screen.until("Accuracy")


def test_a_review_opened_by_its_key_takes_typed_words():
    with friends(WIPE9) as screen:
        screen.press("escape", "v")
        screen.until("Accuracy")
        assert screen.app.focused is screen.app.input


def test_a_pipe_is_told_once_what_it_is_waiting_for(monkeypatch, capsys):
    percents, clock = iter(range(5)), count(step=3)
    services = SimpleNamespace(busy_with="")
    services.poll = lambda: setattr(services, "busy_with", f"Compiling {next(percents)}%")
    monkeypatch.setattr(waiting, "time", SimpleNamespace(monotonic=clock.__next__, sleep=float))
    waiting.wait(Output(), services, "Solving…", lambda: services.busy_with.endswith("4%"))
    assert capsys.readouterr().out == "Compiling 0%\n"


def test_enter_does_not_leave_a_review_before_its_summary():
    with friends(WIPE9) as screen:
        screen.type("review")
        review = screen.app.session.review
        screen.until(lambda: review._summary_is_final)
        screen.type("")
        review._introduced = False  # as if Enter had come before the summary
        screen.type(*[""] * len(review._session.error_nodes()))
        assert screen.app.session.review is review and "Accuracy" in screen.text


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("learn", "lessons done"),
        ("learn 1", "Black"),
        ("puzzle", "to move"),
        ("record", "Sprout"),
        ("games", "Ann"),
        ("help all", "every search"),
    ],
)
def test_the_prompts_other_commands_have_a_page(command, shown):
    with friends("f5") as screen:
        screen.type("d6", command)
        screen.until(lambda: type(screen.app.output.on_show).__name__ == "PageView")
        screen.until(shown)


@pytest.mark.parametrize("size", [4, 8, 16])
def test_the_whole_board_is_shown_at_any_size_or_else_it_says_why_not(size):
    with friends(size=size, people=("[red]Ann[/]", "名" * 20)) as screen:
        for width, height in ((160, 50), (80, 24), (81, 70)):
            screen.resize(width, height)
            screen.until(lambda: screen.app.output.console.width == width)  # noqa: B023
            assert len(screen.lines) < height
            assert max(sum(s.cell_length for s in line) for line in screen.app.stage.lines) <= width
            assert screen.square(f"{'abcdefghijklmnop'[size - 1]}{size}")
            assert "[red]Ann[/]" in screen.text
        screen.resize(79, 24)
        screen.until("Othello needs 80x24")


def test_a_windows_console_that_starts_with_escape_codes_off_loses_no_column(monkeypatch):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    with friends() as screen:
        assert screen.app.output.console.size == (80, 24)
        assert screen.square("h8")


@needs_a_pty
@pytest.mark.parametrize("way", ["quit\r", "\x03", signal.SIGTERM])
def test_leaving_gives_the_terminal_back_and_keeps_the_game(way):
    import termios

    with in_a_terminal(*FRIENDS) as terminal:
        terminal.wait_for("Black to move")
        terminal.send("f5\r")
        terminal.wait_for("White to move")
        terminal.send(way) if isinstance(way, str) else terminal.process.send_signal(way)
        terminal.wait_for("The game is saved")
        assert terminal.process.wait() == 0
        assert all(code in terminal.received for code in GIVEN_BACK)
        assert termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO
    assert Services().saves.latest().game.transcript() == "f5"


@needs_a_pty
def test_it_ends_when_its_terminal_is_closed():
    with in_a_terminal(*FRIENDS, PYTHONIOENCODING="ascii", NO_COLOR="1") as terminal:
        terminal.wait_for("Black to move")
        assert terminal.received.isascii()
        assert "38;" not in terminal.received
        terminal.send("f5\r")
        terminal.wait_for("White to move")
        os.close(terminal.descriptor)
        terminal.process.wait(60)
    assert Services().saves.latest().game.transcript() == "f5"


@needs_a_pty
def test_a_hang_up_ends_it_though_nothing_more_can_be_written():
    import termios

    with in_a_terminal(*FRIENDS) as terminal:
        terminal.wait_for("Black to move")
        terminal.send("f5\r")
        terminal.wait_for("White to move")
        its_end = os.open(psutil.Process(terminal.process.pid).terminal(), os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(its_end, termios.TCOOFF)
        os.close(its_end)
        terminal.process.send_signal(signal.SIGHUP)
        assert terminal.process.wait(20) == 0
    assert Services().saves.latest().game.transcript() == "f5"


@needs_a_pty
@pytest.mark.parametrize(("flags", "kind"), [(["--plain"], "xterm"), ([], "dumb")])
def test_the_plain_prompt_is_there_for_the_asking_and_for_a_dumb_terminal(flags, kind):
    with in_a_terminal(*flags, TERM=kind) as terminal:
        terminal.wait_for("Choose> ")
        assert "\x1b[?1049h" not in terminal.received


def test_an_error_is_raised_once_the_screen_has_been_given_back(monkeypatch):
    monkeypatch.setattr("othello.ui.terminal.commands.legal_moves", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError), friends() as screen:
        screen.type("f5", "moves")
    assert Services().saves.latest().game.transcript() == "f5"


@pytest.mark.parametrize(
    ("command", "shown", "size"),
    [
        ("help all", "every search", (80, 24)),
        ("help", "take a move back", (200, 50)),
        ("learn", "lessons done", (80, 24)),
        ("games", "A number to open", (80, 24)),
        ("setup", "setup>", (80, 24)),
        ("review", "Review>", (80, 24)),
    ],
)
def test_escape_closes_a_page_and_what_follows_is_typed(command, shown, size):
    with friends("f5") as screen:
        screen.resize(*size)
        screen.type("d6", command)
        screen.until(shown)
        screen.press("escape")
        screen.until(lambda: shown not in screen.text)
        screen.press("c", "3", "enter")
        assert screen.controller.game.transcript() == "f5d6c3"


def test_the_tree_numbers_its_rows_and_names_its_marks_as_the_window_does():
    refuted = [[Branch((37,), Standing.REFUTED)], [Branch((37, 43), Standing.BEST)]]
    lines = draw_tree(Output(), Position.start(), refuted, (37,), (), (40, 4), 2)
    assert [re.sub(r"\D", "", line.plain[:3]) for line in lines] == ["1", "", "2", ""]
    assert "struck: no better" in tree_key(refuted).plain


def test_a_question_mark_among_the_keys_lists_the_keys():
    with full_screen(setup=Setup()) as screen:
        screen.press("escape", "?")
        screen.until(lambda: "u  undo" in screen.text and "a  think" in screen.text)
