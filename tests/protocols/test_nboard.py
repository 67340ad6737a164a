import io
import os
import re
import threading

import pytest

from othello.formats import Format, write_game
from othello.model import Game, move_name
from othello.players.parser import parse_player
from othello.players.player import PlayerError, TimeLeft
from othello.protocols import nboard
from othello.protocols.channel import Channel
from othello.protocols.nboard import serve_nboard
from tests.support import PASS8, WIPE9, random_game, wait_until


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """However busy the machine, the end of a script does not cut its searches short."""
    monkeypatch.setitem(nboard.PATIENCE, "quit", 600)


def talk(*lines, player="alphabeta"):
    replies = io.BytesIO()
    player = parse_player(player) if isinstance(player, str) else player
    serve_nboard(player, Channel(io.BytesIO("\n".join(lines).encode()), replies), seed=1)
    return replies.getvalue().decode().splitlines()


def game_line(game):
    game = Game.from_moves(game) if isinstance(game, str) else game
    return "set game " + write_game(game, Format.GGF).strip()


def starting(word, lines):
    return [line.split()[1:] for line in lines if line.startswith(word + " ")]


def move_in(lines):
    return lines[-1].removeprefix("=== ").partition("/")[0]


def test_an_ordinary_exchange():
    lines = talk("nboard 2", "set depth 2", game_line("f5f6"), "set contempt 0", "ping 1", "learn")
    assert lines == ["set myname Othello-Alpha-beta", "pong 1", "learned"]


def test_go_does_not_play_its_move():
    lines = talk("set depth 2", game_line("f5"), "go", "go")
    moves = [words[0][:2] for words in starting("===", lines)]
    assert len(moves) == 2
    assert set(moves) <= {"F4", "D6", "F6"}
    assert re.fullmatch(r"=== \w\d//\d+\.\d+", lines[-1])  # points are not passed off as discs


@pytest.mark.parametrize("sent", ["move F5", "move f5/1.00/0.4", "move F5 1.00 0.4", "F5"])
def test_every_spelling_of_a_move(sent):
    assert move_in(talk(sent, "go", player="greedy")) in ("F4", "D6", "F6")


def test_passes_sent_or_left_out():
    assert talk(game_line(PASS8), "go") == talk(game_line(WIPE9), "move PA", "go") == ["=== PA"]
    assert move_in(talk(game_line(PASS8), "move PA", "go")) in ("E3", "F6")
    assert (
        starting("analysis", talk(game_line(PASS8), "set depth 1", "move E3", "analyze"))[0][0]
        == "10"
    )


def test_hints_value_the_best_few_moves_to_the_set_depth():
    hints = starting("search", talk("set depth 3", game_line("f5f6"), "hint 2"))
    assert [words[3] for words in hints] == ["1", "1", "2", "2", "3", "3"]
    best, second = hints[-2:]
    assert best[0][:2] != second[0][:2]
    assert float(best[1]) >= float(second[1])


def test_an_exact_hint_is_the_true_margin():
    def solve(position):
        return max(
            (-solve(position.play(m)) for m in position.legal_moves()), default=position.margin
        )

    game = random_game(2, plies=55)
    lines = talk("set depth 12", game_line(game), "hint 9")
    found = {w[0][:2].lower(): float(w[1]) for w in starting("search", lines) if w[3] == "100%"}
    position = game.position
    assert found == {move_name(m): -solve(position.play(m)) for m in position.legal_moves()}


def test_a_depth_in_the_players_text_is_never_exceeded():
    hints = starting("search", talk("set depth 9", "hint 1", player="alphabeta:depth=2"))
    assert hints[-1][3] == "2"


def test_analysis_covers_every_position():
    lines = starting("analysis", talk("set depth 1", game_line(WIPE9), "analyze"))
    assert [int(made) for made, _ in lines] == list(range(9, -1, -1))
    assert lines[0][1] == "-64.00"


@pytest.mark.parametrize(
    "line", ["move A1", "move", "move PA", "set game (;GM[", "set game", "set depth x", "hint -1"]
)
def test_a_bad_line_is_reported_and_changes_nothing(line):
    lines = talk("move F5", line, "go", player="greedy")
    assert lines[0].startswith("status error: ")
    assert move_in(lines) in ("F4", "D6", "F6")


def test_unknown_lines_are_ignored_and_quit_ends():
    assert talk("fly", "set", "set colour red", "ping 3", "quit", "ping 4") == ["pong 3"]


def test_the_clock_comes_from_the_game():
    player, clocks = parse_player("greedy"), []

    def fail(turn, **keywords):
        clocks.append(turn.clock)
        raise PlayerError("it broke")

    player.choose = fail
    game = "set game (;GM[Othello]TI[1:00/0:02/2:00]B[F5//10]W[F6//1];)"
    lines = talk("go", game, "go", "move E6//20", "go", "move F4", "go", player=player)
    assert clocks == [None, TimeLeft(52, 2), TimeLeft(61, 2), TimeLeft(34, 2)]
    assert lines == ["status error: it broke"] * 4


@pytest.mark.parametrize("command", ["go", "hint 3"])
def test_ping_stops_a_search_that_would_never_end(command):
    reading, writing = os.pipe()
    replies = io.BytesIO()
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "wb", buffering=0) as gui:
        arguments = (parse_player("minimax:time=3600"), Channel(source, replies))
        server = threading.Thread(target=serve_nboard, args=arguments, daemon=True)
        server.start()
        gui.write(f"set depth 40\n{command}\n".encode())
        wait_until(lambda: b"myname" in replies.getvalue())
        gui.write(b"ping 7\n")
        wait_until(lambda: b"pong" in replies.getvalue())
        gui.write(b"quit\n")
        server.join()
    assert replies.getvalue().endswith(b"pong 7\n")
