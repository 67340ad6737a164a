import shlex
import sys

from othello.cli.players import player_to_serve
from othello.engines import master
from othello.model import Game
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.support import PASS8, othello

NOISY = """
import os, sys
print("importing")

def choose_move(position):
    print("thinking")
    sys.__stdout__.write("still thinking\\n")
    os.write(1, b"from C\\n")
    return position.legal_moves()[0]
"""


def play_against_our_server(protocol):
    """Our client takes both sides, through a forced pass, and must choose as the engine does."""
    command = shlex.join([sys.executable, "-m", "othello", protocol, "--engine", "greedy"])
    game = Game.from_moves(PASS8)
    with parse_player(f"{protocol}:command={command}") as client:
        while not game.outcome:
            position = game.position
            move = client.choose(Turn(game.root.position, tuple(game.moves))).move
            most = max(position.flips(other).bit_count() for other in position.legal_moves())
            assert position.flips(move).bit_count() == most
            game.play(move)
    return game


def test_our_client_plays_a_whole_game_against_our_server():
    assert play_against_our_server("gtp").position.is_over


def test_nothing_that_an_engine_prints_reaches_the_protocol(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY, encoding="utf-8")
    done = othello("gtp", "--engine", tmp_path / "noisy.py", stdin="genmove b\n")
    assert (done.returncode, done.stdout) == (0, "= D3\n\n")
    printed = ("importing", "thinking", "still thinking", "from C")
    assert {f"[noisy.py] {line}" for line in printed} <= set(done.stderr.splitlines())


def test_without_master_another_engine_stands_in(monkeypatch, capsys):
    monkeypatch.setattr(master, "unavailable_reason", lambda: "Numba is not installed")
    assert player_to_serve(None).spec == "deepening"
    assert "Numba is not installed; playing as deepening" in capsys.readouterr().err
