"""The terminal game, as a subprocess fed from a pipe."""

import re
import subprocess
import sys
import time

import psutil
import pytest
from rich.console import COLOR_SYSTEMS, Console

from othello.app.services import Services
from othello.formats import read_path
from othello.ui.terminal.commands import HELP, Commands
from othello.ui.terminal.output import Output
from othello.ui.terminal.session import TerminalSession
from tests.signals import interruptible, press_ctrl_c, suspended
from tests.support import PASS8, THIRTEEN_PASSES, WIPE9, after, othello, wait_until

FRIENDS = ("--black", "human", "--white", "human")


def play(*typed, flags=FRIENDS, env=None):
    run = othello("play", *flags, stdin="".join(f"{line}\n" for line in typed), env=env)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def saved():
    return Services().saves.latest()


def test_a_whole_game_needs_no_input_for_its_passes():
    shown = play(*re.findall("..", THIRTEEN_PASSES.upper()))
    assert shown.count("Black has no move and passes.") == 13
    assert "Game over. White wins: 0-64." in shown
    assert "White has 59; empty squares go to the winner" in shown
    assert "\x1b" not in shown


def test_a_whole_game_against_an_engine():
    squares = [column + row for column in "abcd" for row in "1234"]
    shown = play(*squares * 8, flags=("--size", 4, "--white", "hard", "--seed", 1))
    black, white = re.search(r"Game over.*: (\d+)-(\d+)", shown).groups()
    assert int(black) + int(white) == 16
    assert "White (Hard) plays" in shown


def test_two_engines_play_to_the_end_by_themselves_and_the_seed_repeats_it():
    def game(seed):
        return play(
            flags=("--black", "random", "--white", "tactician", "--size", 6, "--seed", seed)
        )

    first = game(1)
    assert "Game over" in first
    assert first == game(1) != game(2)


def test_a_slip_says_why_lists_the_legal_moves_and_loses_nothing():
    shown = play("f5", "z9", "a1", "f5", "pass", "[red]\x1b[2J", "load f5PA", "n", "d6")
    for reason in ("'z9' is not a square", "a1 flips no", "f5 is taken", "may not pass", "move 2"):
        assert reason in shown
    assert shown.count("Legal moves: f4, d6, f6") == 5
    assert "\x1b" not in shown
    assert saved().game.transcript() == "f5d6"


def test_undo_redo_moves_help_resign_and_new():
    shown = play("undo", "f5", "d6", "undo", "moves", "redo", "help", "resign", "new", "c4")
    assert "There is nothing to undo." in shown
    assert "The game so far: f5\n" in shown
    assert "Black resigned" in shown
    assert saved().game.transcript() == "c4"


def test_the_help_fits_an_80_by_24_terminal_and_names_every_command():
    assert max(map(len, HELP.splitlines())) <= 80
    assert len(HELP.splitlines()) < 23
    commands = Commands(TerminalSession(Output(), Services())).names
    assert set(commands) - set(re.findall(r"\w+", HELP)) == {"white"}


def test_the_weights_of_the_largest_board_fit_80_columns_and_stay_apart():
    shown = play("weights", flags=(*FRIENDS, "--size", 16), env={"COLUMNS": "80"})
    [top] = [line for line in shown.splitlines() if line.startswith(" 1 ") and "1000" in line]
    assert len(top) <= 80
    assert top.split()[1:] == ["1000", "−10", *["10"] * 12, "−10", "1000"]


def test_why_that_move_and_a_lab_lesson():
    typed = "why", "c3", "why", "lab 5", "", "unstep", "back"
    shown = play(*typed, flags=("--white", "alphabeta:depth=2", "--moves", "f5d6"))
    assert "The computer has not just moved." in shown
    played = re.search(r"plays (..)", shown)[1]
    assert re.search(rf"> why\n.*{played}", shown)
    assert shown.count("cut  cut") == 1


def test_heatmap_eval_and_tree(config_dir):
    config_dir.mkdir()
    (config_dir / "settings.toml").write_text('[analysis]\nanalyst = "classic"\nseconds = 60')
    shown = play("heatmap", "eval", "heatmap weights", flags=(*FRIENDS, "--size", 4))
    assert "b1 -10, a2 -10, d3 -10, c4 -10" in shown
    assert "White wins by 10 (exact)" in shown
    assert "1000" in shown
    assert "DP HIT!" in play("tree dp:depth=3 c4 c3")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_ascii_board_even_straight_from_the_menu(encoding):
    shown = play("f5", "quit", flags=(), env={"PYTHONIOENCODING": encoding})
    assert shown.isascii()
    assert re.search(r"5 [ .*]+[XO] +[XO] +X", shown)


@pytest.mark.parametrize(
    ("locale", "plain"),
    [
        ({"LANG": "C"}, True),
        ({"LANG": "en_GB.UTF-8", "LC_ALL": "POSIX"}, True),
        ({"LANG": "C.UTF-8"}, sys.platform == "win32"),  # where a pipe has an old code page
    ],
)
def test_a_plain_locale_gets_nothing_but_ascii(locale, plain):
    unset = dict.fromkeys(("PYTHONIOENCODING", "PYTHONUTF8", "LC_ALL", "LC_CTYPE"), "")
    shown = play("f5", "search dp:depth=2", "weights", env=unset | locale)
    assert "Dynamic programming" in shown
    assert shown.isascii() is plain


def test_a_mistyped_command_is_guessed_and_enter_shows_the_board():
    shown = play("hnt", "", "save")
    assert "'hnt' is not a square or a command. Did you mean hint?" in shown
    assert shown.count("a  b  c") == 2
    assert "Every move is saved automatically." in shown


def test_you_are_told_your_side_and_your_record_and_a_rematch_swaps_colours():
    shown = play("resign", "rematch", flags=("--white", "level1"))
    assert re.findall(r"You are (\w+ \(.\))", shown) == ["Black (X)", "White (O)"]
    assert "Type a marked square, such as d3, or help." in shown
    assert "Against Level 1: 0 won, 0 drawn, 1 lost." in shown


@pytest.mark.parametrize("aid", ["heatmap", "eval"])
def test_seeing_the_values_keeps_a_game_out_of_the_record_as_in_the_window(config_dir, aid):
    config_dir.mkdir()
    (config_dir / "settings.toml").write_text('[analysis]\nanalyst = "classic"\nseconds = 0.1')
    assert "Not rated: the " in play(aid, "resign", flags=("--white", "level1"))
    assert tuple(Services().progress.games.results("level1")) == (0, 0, 0)


def test_a_loaded_game_is_gone_through_by_numbers_across_a_pass():
    typed = ("go 9", "moves", "undo 3", "moves", "redo 2", "moves", "go 99", "moves")
    shown = play(f"load {PASS8}e3", *typed)
    reached = re.findall(r"The game so far: (\w+)", shown)
    assert reached == [PASS8, PASS8[:10], PASS8[:14], PASS8 + "e3"]


def test_an_argument_that_means_nothing_is_refused_and_not_ignored():
    shown = play("f5", "undo all", "go", "resign white")
    assert shown.count("Give a number") == 2
    assert "Type resign with nothing after it." in shown
    assert saved().game.transcript() == "f5"


def test_a_switch_may_come_before_the_command():
    play("f5")
    assert "White to move" in othello("--continue", "play").stdout


def test_colour_comes_and_goes_with_the_terminal():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
    colored, plain = (play("quit", env=terminal | {"NO_COLOR": flag}) for flag in ("", "1"))
    assert "●" in colored and "●" not in plain and "48;" not in plain
    if sys.platform != "win32":  # whose old console is coloured by calls, and not by escapes
        assert "48;" in colored


@pytest.mark.parametrize("system", ["windows", "standard", "256", "truecolor"])
def test_the_board_is_green_and_its_marks_show_however_few_colours_there_are(system):
    console = Console(color_system=system, no_color=False)
    c4, e4, f5, a1 = 26, 28, 37, 0
    lines = Output(console).board_lines(after("f5"), last=f5, marked=1 << e4)

    def ink_and_ground(square):
        style = lines[1 + square // 8].get_style_at_offset(console, 4 + square % 8 * 3)
        colors = (style.color, style.bgcolor)
        return [color.downgrade(COLOR_SYSTEMS[system]).get_truecolor() for color in colors]

    dot, felt = ink_and_ground(a1)
    assert felt.green > 1.3 * max(felt.red, felt.blue) and dot != felt
    assert len({ink_and_ground(square)[1] for square in (c4, e4, f5)}) == 3


def test_the_menu_asks_corrects_and_remembers():
    shown = play("1", "levle3", "hard", "white", "7", "6", "2m", flags=())
    assert shown.count("will not do") == 2
    setup = saved().setup
    assert (setup.black, setup.white, str(setup.time), saved().game.size) == (
        "hard",
        "human",
        "2m",
        6,
    )
    assert "Play Hard as White on 6×6, 2m" in play(flags=())


def test_continue():
    play("f5", "d6")
    play("c", "c3", flags=())
    play("d3", flags=("--continue",))
    assert saved().game.transcript() == "f5d6c3d3"
    assert len(Services().saves.paths()) == 1


def test_save_load_and_pick_from_several(tmp_path):
    one, several = tmp_path / "my game.sgf", tmp_path / "several.txt"
    several.write_text(f"f5d6c3\n{WIPE9}\n")
    picking = f"load {several}", "0000000019", "2"  # the first is no game's number
    shown = play("f5", f"save {one}", *picking, f'load "{one}"', "moves", "load no.pgn")
    assert next(read_path(one)).game().transcript() == "f5"
    assert "64-0" in shown
    assert "rematch" not in shown
    assert re.search("# Black +White +Result", shown)
    assert "The game so far: f5\n" in shown
    assert "no.pgn" in shown.splitlines()[-2]


def test_setup_keeps_the_colours_and_cancel_changes_nothing():
    shown = play("f5", "setup", "x a1", "cancel", "moves", f"setup {after(PASS8)}")
    assert "The game so far: f5\n" in shown
    assert "Black has no move and passes." in shown
    assert saved().game.root.position == after(PASS8)


def test_a_broken_engine_file_is_reported_with_status_1(tmp_path):
    path = tmp_path / "broken.py"
    path.write_text("def search(position, limits):\n    raise ValueError('oops')\n")
    run = othello("play", "--black", path, "--white", "greedy")
    assert run.returncode == 1
    assert re.search(r"broken\.py.*2.*oops", run.stdout)


def test_it_never_imports_pygame():
    run = othello("play", "--white", "easy", stdin="f5\n", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "othello.app.controller" in run.stderr
    assert "pygame" not in run.stderr


def test_ctrl_c_while_an_engine_thinks_ends_cleanly():
    command = [sys.executable, "-u", "-m", "othello", "play", "--white", "minimax:depth=10"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with interruptible(command, **pipes) as game:
        game.stdin.write(b"f5\n")
        game.stdin.flush()
        wait_until(lambda: Services().saves.paths() and psutil.Process(game.pid).children())
        press_ctrl_c(game)
        _, complaints = game.communicate(timeout=60)
    assert (game.returncode, complaints.strip()) == (130, b"")
    assert saved().game.transcript() == "f5"


def test_a_match_in_a_pipe_goes_on_unasked_and_ends_with_the_winner_and_the_score():
    flags = ("--black-name", "Ann", "--white-name", "Bén", "--best-of", 3)
    first = play("resign", "f5", "undo", "n", flags=flags)
    assert "Game 2 of 3: Bén v Ann" in first
    assert "Bén asks to take back f5. Ann, do you agree?" in first
    rest = play("undo", "y", "resign", "resign", "record", "games", "1", flags=("--continue",))
    assert rest.splitlines()[-1] == "Bén wins the match 2-1."
    assert rest.count("won by resignation") == 3


def test_two_engines_play_a_whole_match():
    shown = play(
        flags=("--black", "random", "--white", "hard", "--best-of", 3, "--size", 6, "--seed", 1)
    )
    assert shown.splitlines()[-1] == "Hard wins the match 2-0."


@pytest.mark.parametrize("flags", [("--best-of", 0), ("--black-name", "x" * 41)])
def test_a_match_that_cannot_be_is_refused(flags):
    run = othello("play", *flags)
    assert (run.returncode, flags[0] in run.stderr.splitlines()[-1]) == (2, True)


def test_a_tree_is_help_but_dp_is_not_and_survives_a_restart():
    assert "Not rated" not in play("f5", "dp", flags=("--white", "hard"))
    shown = play("dp", "tree hard", "resign", flags=("--continue",))
    assert all(words in shown for words in ("Hard", "Rated game", "DP is off"))
    assert "Not rated: the search was shown." in shown
    assert Services().progress.games.games() == []


def test_watch_it_think_shows_each_search_and_dp_s_hits():
    shown = play("4", "f5", "dp", "undo", "f5", flags=("--seed", 1))
    assert "Alpha-beta, depth 4" in shown
    assert re.search(r"Dynamic programming, depth 4.* DP hit", shown)
    assert "DP HIT!" in shown


def test_the_record_and_the_next_opponent_in_ascii():
    for number, margin in enumerate((4, -4, 8, 2)):
        Services().progress.games.record_game(str(number), "easy", margin)
    typed = ("record", "1", "level 5", "", "", "", "resign", "next")
    shown = play(*typed, flags=(), env={"PYTHONIOENCODING": "ascii"})
    assert re.search(r"Your rating: \d+ \+/- \d+, provisional, after 4 rated games", shown)
    assert re.search(r"easy +Snowball +\* +\d+ +3-0-1", shown)
    assert "?" not in shown
    assert "O Level 2" in shown


def test_a_saved_game_is_deleted_brought_back_and_opened():
    play("f5", "d6")
    shown = play("games", "delete 1", "undo", "1", "c3", flags=())
    assert shown.count("Unfinished, move 3") == 2
    assert saved().game.transcript() == "f5d6c3"


def test_a_suspended_game_is_not_lost_on_time():
    command = [sys.executable, "-u", "-m", "othello", "play", *FRIENDS, "--time", "4s"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdin.write(b"f5\n")
        game.stdin.flush()
        wait_until(lambda: list(Services().saves.folder.glob("*.json")))
        with suspended(game):
            time.sleep(4.5)
        game.communicate(b"d6\n", timeout=60)
    assert (saved().game.transcript(), saved().game.outcome) == ("f5d6", None)
