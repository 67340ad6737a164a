import shlex
import subprocess
import sys

import pytest

from othello.engines.driver import CancelledError
from othello.engines.score import Unit
from othello.model import PASS, Game, Position
from othello.players.parser import parse_player
from othello.players.player import PlayerError, TimeLeft, Turn
from tests.players.fakes import RHINO, fake, is_gone, needs_rhino
from tests.support import PASS8, THIRTEEN_PASSES, after, wait_until

both = pytest.mark.parametrize("protocol", ["gtp", "nboard"])


def turn(moves="", size=8, clock=None):
    game = Game.from_moves(moves, Position.start(size))
    return Turn(game.root.position, tuple(game.moves), clock)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "a log.txt"


def heard(log):
    return log.read_text(encoding="utf-8").splitlines() if log.exists() else []


@both
def test_it_follows_a_game_through_passes_undo_and_a_new_board(protocol, log):
    with parse_player(fake(protocol, log=log)) as player:
        assert not log.exists()
        assert player.runs_user_code
        for asked in (turn(), turn("d3c3"), turn(PASS8 + "pass"), turn("f5"), turn("", size=6)):
            assert player.choose(asked).move == asked.position.legal_moves()[0]
        assert player.choose(turn(PASS8)).move == PASS
    assert heard(log)[-1] == "quit"
    assert is_gone(int(heard(log)[0]))


def test_gtp_is_sent_only_new_moves_and_the_clock(log):
    with parse_player(fake("gtp", log=log)) as player:
        player.choose(turn(clock=TimeLeft(60)))
        player.choose(turn("d3c3", clock=TimeLeft(0.4)))
    assert heard(log)[4:-1] == [
        *("time_settings 60 0 0", "time_left black 60 0", "genmove black"),
        *("play white c3", "time_left black 1 0", "genmove black"),
    ]


@pytest.mark.parametrize("style", ["slashes", "blanks"])
def test_nboard_is_given_the_depth_and_any_position_and_reports_its_search(style, log):
    position = after("f5d6c3")
    with parse_player(fake("nboard", style, log, "depth=5,time=2,")) as player:
        result = player.choose(Turn(position))
    assert result.move == position.legal_moves()[0]
    assert (result.score.value, result.score.unit) == (-2.5, Unit.DISCS)
    assert (result.depth, result.nodes) == (7, 1234)
    assert heard(log)[1:3] == ["nboard 2", "set depth 5"]
    assert "TI[0:58]" in heard(log)[4]


@pytest.mark.parametrize(
    ("protocol", "fault", "message"),
    [
        ("gtp", "die", "exited with status 1, saying 'out of cheese'"),
        ("nboard", "stillborn", "exited with status 3"),
        ("gtp", "hang", "gave no answer in 0.2 s"),
        ("nboard", "babble", "gave no answer in 0.2 s"),
        ("nboard", "illegal", "made an illegal move: d4 is taken"),
        ("gtp", "pass", "Black has a move, so may not pass"),
        ("gtp", "nonsense", "answered 'zz', which is not a move"),
    ],
)
def test_a_program_that_misbehaves_is_reported_and_stopped(protocol, fault, message, log):
    options = "timeout=0.2," if "no answer" in message else ""
    with pytest.raises(PlayerError, match=message):
        parse_player(fake(protocol, fault, log, options)).choose(turn())
    assert is_gone(int(heard(log)[0]))


def test_nboard_does_not_take_the_seconds_for_a_missing_value():
    with parse_player(fake("nboard", "no-value")) as player:
        assert player.choose(turn()).score.value == 0


def test_a_timed_engine_that_heeds_no_clock_is_asked_for_the_depth_that_fits(log):
    with parse_player(fake("nboard", "no-clock", log, "time=3,")) as player:
        result = player.choose(turn())
    assert (result.move, result.depth) == (turn().position.legal_moves()[0], 3)
    assert [line[-1] for line in heard(log) if "depth" in line][1:] == list("1234")


@both
def test_a_program_runs_in_its_own_folder(protocol, tmp_path, monkeypatch):
    (tmp_path / "its folder").mkdir()
    (tmp_path / "its folder" / "eval.dat").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PlayerError, match=r"Cannot open eval\.dat.*set folder="):
        parse_player(fake(protocol, "needs-data")).prepare(8)
    spec = parse_player(fake(protocol, "needs-data", options="folder=its folder,")).spec
    monkeypatch.chdir(tmp_path.parent)
    with parse_player(spec) as player:
        assert player.choose(turn()).move is not None
    with pytest.raises(PlayerError, match="folder must be a folder that exists"):
        parse_player(fake(protocol, options="folder=nowhere,"))


@pytest.mark.parametrize("name", ["engine", "./engine"])
def test_a_program_is_looked_for_in_its_folder(tmp_path, name):
    command = fake("gtp").partition("command=")[2]
    (tmp_path / "engine").write_text(f"#!/bin/sh\nexec {command}\n", encoding="utf-8")
    (tmp_path / "engine").chmod(0o755)
    if sys.platform == "win32":
        words = subprocess.list2cmdline(shlex.split(command))
        (tmp_path / "engine").rename(tmp_path / "engine.bat").write_text(f"@{words}\n", "oem")
    with parse_player(f"gtp:folder={tmp_path},command={name}") as player:
        assert player.choose(turn()).move is not None


def test_what_gtp_cannot_do_is_said():
    with parse_player(fake("gtp")) as player:
        with pytest.raises(PlayerError, match="refused 'boardsize 12', saying 'unacceptable'"):
            player.prepare(12)
        with pytest.raises(PlayerError, match="cannot play from a set-up position"):
            player.choose(Turn(after("f5")))


def test_a_cancel_stops_a_program_that_is_thinking(log):
    with pytest.raises(CancelledError):
        parse_player(fake("nboard", "hang", log)).choose(
            turn(), cancelled=lambda: "go" in heard(log)
        )
    assert is_gone(int(heard(log)[0]))


def test_what_a_program_has_started_is_stopped_with_it(log):
    with parse_player(fake("gtp", "has-a-helper", log)) as player:
        player.prepare(8)
        helper = int(heard(log)[1])
        assert not is_gone(helper)
    wait_until(lambda: is_gone(helper))


@needs_rhino
def test_a_real_engine_follows_a_game_full_of_passes():
    with parse_player(f"gtp:command={RHINO} -b 0 -l 1") as player:
        for length in range(0, len(THIRTEEN_PASSES), 6):
            asked = turn(THIRTEEN_PASSES[:length])
            if asked.position.must_pass:
                asked = turn(THIRTEEN_PASSES[:length] + "pass")
            assert player.choose(asked).move in asked.position.legal_moves()
