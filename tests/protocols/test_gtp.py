import io

import pytest

from othello.model import Color, Game, Position
from othello.players.parser import parse_player
from othello.players.player import PlayerError, TimeLeft
from othello.protocols.channel import Channel
from othello.protocols.gtp import GtpClock, serve_gtp
from tests.support import PASS8, WIPE9, after


def talk(*lines, player=None):
    replies = io.BytesIO()
    source = io.BytesIO("\n".join(lines).encode("utf-8", "surrogateescape"))
    serve_gtp(player or parse_player("greedy"), Channel(source, replies), seed=1)
    *answers, rest = replies.getvalue().decode().split("\n\n")
    assert rest == ""
    return [answer.rstrip() for answer in answers]


def plays(moves):
    return [f"play {'bw'[n % 2]} {moves[2 * n : 2 * n + 2]}" for n in range(len(moves) // 2)]


def test_what_quarry_asks_first():
    answers = talk("protocol_version", "name", "list_games", "set_game Othello", "list_commands")
    assert answers[:4] == ["= 2", "= Othello Greedy", "= Othello", "="]
    commands = answers[4][2:].split("\n")
    assert {"genmove", "reg_genmove", "time_left", "final_score", "showboard"} < set(commands)
    assert set(talk(*(f"known_command {name}" for name in commands))) == {"= true"}
    assert talk("known_command fly") == ["= false"]


def test_ids_comments_case_and_quit():
    answers = talk("", "# hello", "7\tPLAY Black F5 # go\r", "8 fly", "quit", "name")
    assert answers == ["=7", "?8 unknown command", "="]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("play b a1", "illegal move"),
        ("play w d3", "illegal move"),
        ("play b pass", "illegal move"),
        ("play b z9", "syntax error"),
        ("play red f5", "syntax error"),
        ("play b", "syntax error"),
        ("play b f5 d6", "syntax error"),
        ("genmove w", "wrong color"),
        ("boardsize 19", "unacceptable size"),
        ("boardsize big", "syntax error"),
        ("komi nan", "syntax error"),
        ("time_settings -1 0 0", "syntax error"),
        ("undo", "cannot undo"),
        ("final_score", "cannot score"),
        ("set_game Go", "unsupported game"),
        ("loadsgf no-such-file", "cannot load file"),
        ("\udcff\0", "unknown command"),
        pytest.param("x" * 3_000_000, "unknown command", id="huge"),
    ],
)
def test_a_bad_line_gets_its_error_and_changes_nothing(line, error):
    assert talk(line, "gogui-rules_legal_moves") == [f"? {error}", "= D3 C4 F5 E6"]


def test_genmove_plays_and_reg_genmove_does_not():
    asked, played, history = talk("reg_genmove b", "genmove b", "grhino-show_history")
    assert asked == played == history
    assert played[2:] in ("D3", "C4", "F5", "E6")


@pytest.mark.parametrize("passing", [[], ["play b pass"], ["genmove b"]])
def test_a_forced_pass_may_be_sent_asked_for_or_left_out(passing):
    answers = talk(*plays(PASS8), *passing, "play w e3", "grhino-show_history")
    assert answers[-1] == "= D3 C3 B3 B2 F5 A3 A1 C1 pass E3"
    assert ("= pass" in answers) == (passing == ["genmove b"])
    assert talk(*plays(PASS8), *passing, "genmove w")[-1] in ("= E3", "= F6")


def test_a_pass_that_was_filled_in_is_not_left_behind():
    for lines in (["play w e3", "undo"], ["play w h8"]):
        assert talk(*plays(PASS8), *lines, "gogui-rules_side_to_move")[-1] == "= black"


def test_the_end_of_a_game():
    answers = talk(*plays(WIPE9), "genmove w", "play b pass", "komi 0.5", "final_score")
    assert answers[-4:] == ["= pass", "=", "=", "= B+63.5"]


def test_other_boards():
    answers = talk("boardsize 10", "play b g6", "clear_board", "gogui-rules_legal_moves")
    assert answers == ["=", "=", "=", "= E4 D5 G6 F7"]
    board = talk("boardsize 4", "showboard")[1].split("\n")
    assert board[1:4] == ["   A B C D", " 1 - - - -", " 2 - O X -"]
    assert talk(f"grhino-setup_board {after('f5')}", "play w f6") == ["=", "="]


def test_loading_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.sgf").write_text("(;GM[2];B[fe];W[df];B[cc])", encoding="utf-8")
    assert talk("loadsgf a.sgf 3", "undo", "grhino-show_history") == ["=", "=", "= F5"]


def test_auto_play_finishes_a_legal_game():
    history = talk("boardsize 6", "grhino-auto_play", "grhino-show_history")[-1]
    assert Game.from_moves(history[2:], Position.start(6)).outcome


def test_the_clock_reaches_the_player_and_its_failure_the_controller():
    player, clocks = parse_player("greedy"), []

    def fail(turn):
        clocks.append(turn.clock)
        raise PlayerError("it broke\n\nbadly")

    player.choose = fail
    lines = ["genmove b", "time_settings 60 0 0", "genmove b", "time_left b 7 0", "genmove b"]
    assert talk(*lines, player=player)[-1] == "? it broke  badly"
    assert clocks == [None, TimeLeft(60, 0), TimeLeft(7, 0)]


def test_main_time_then_byo_yomi():
    clock, seen = GtpClock(main=10, period=20, stones=2), []
    for spent in (4, 8, 3, 0):
        seen.append(clock.time_left(Color.BLACK).seconds)
        clock.spend(Color.BLACK, spent)
    assert seen == [20, 16, 18, 10]
    assert GtpClock(main=10, period=1, stones=0).time_left(Color.BLACK) is None
