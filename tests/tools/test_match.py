from functools import partial

import pytest

from othello.engines import Result
from othello.engines.events import Variation
from othello.engines.score import UNKNOWN
from othello.jobs.opening import open_workers
from othello.model import Color, Game, Position
from othello.model.clock import Clock, TimeControl
from othello.model.geometry import SIZES
from othello.model.outcome import Termination
from othello.players.player import EnginePlayer, Turn
from othello.tools.match import referee
from othello.tools.match.match import Match
from othello.tools.match.openings import Opening, default_openings
from othello.tools.match.standings import Standings
from tests.players.fakes import RHINO, fake, needs_rhino
from tests.support import PASS8

SMALL = [Opening(Position.start(4))]


def play(first, second, games=2, openings=SMALL, **settings):
    reports = list(Match(first, second, games, openings, **settings).play(open_workers(1)))
    standings = Standings()
    for report in reports:
        standings.add(report)
    return reports, standings


@pytest.mark.parametrize("size", SIZES)
def test_default_openings_vary_and_leave_a_game_to_play(size):
    openings = default_openings(size, 40, seed=1)
    assert openings == default_openings(size, 40, seed=1) != default_openings(size, 40, seed=2)
    assert len(set(openings)) > 8
    assert not any(Turn(*opening).position.is_over for opening in openings)


def test_each_opening_is_played_with_both_colours_and_reused_if_there_are_too_few():
    openings = default_openings(6, 2, seed=0)
    reports, standings = play("greedy", "random", 5, openings)
    games = [report.game() for report in reports]
    assert [game.info.black for game in games] == ["greedy", "random"] * 2 + ["greedy"]
    assert [tuple(game.moves[:4]) for game in games] == [openings[n].moves for n in (0, 0, 1, 1, 0)]
    assert all(game.position.is_over for game in games)
    winners = [game.outcome.winner for game in games]
    assert standings.wins == winners[::2].count(Color.BLACK) + winners[1::2].count(Color.WHITE)
    assert (standings.games, standings.draws) == (5, winners.count(None))


def test_perfect_players_each_win_4x4_as_white_by_ten():
    reports, standings = play("deepening:depth=12", "deepening:depth=12")
    assert [report.outcome.score for report in reports] == ["3-13", "3-13"]
    assert (standings.wins, standings.losses, standings.mean_margin) == (1, 1, 0)
    assert standings.rating().elo == 0


def test_an_opening_may_end_before_a_pass():
    opening = Opening(Position.start(), tuple(Game.from_moves(PASS8).moves))
    (report,), _ = play("easy", "easy", 1, [opening])
    assert report.transcript[:18] in (PASS8 + "e3", PASS8 + "f6")


def test_repeated_games_are_counted(tmp_path):
    first = tmp_path / "first.py"
    first.write_text("def choose(position): return position.legal_moves()[0]", encoding="utf-8")
    assert play(str(first), str(first), 6)[1].repeats == 4


def test_the_referee_checks_every_move_itself(monkeypatch):
    cheat = Result(lines=(Variation((0,), UNKNOWN),))
    monkeypatch.setattr(EnginePlayer, "choose", lambda player, turn: cheat)
    (report,), _ = play("easy", "easy", 1)
    assert report.complaint == "Black (Easy) forfeits: it made an illegal move"


@pytest.mark.parametrize(("control", "time_losses"), [("2.5s", 1), ("2.5s+1s", 0)])
def test_the_clock_runs_out_unless_the_increment_makes_up(monkeypatch, control, time_losses):
    now = [0]
    choose = EnginePlayer.choose

    def slowly(player, turn):
        now[0] += 1
        return choose(player, turn)

    monkeypatch.setattr(EnginePlayer, "choose", slowly)
    monkeypatch.setattr(referee, "Clock", partial(Clock, now=lambda: now[0]))
    _, standings = play("easy", "easy", 1, control=TimeControl.parse(control))
    assert standings.first.losses[Termination.TIME] == time_losses


@pytest.mark.parametrize(
    ("fault", "termination"),
    [("stillborn", "forfeit"), ("illegal", "forfeit"), ("resign", "resignation")],
)
def test_a_program_that_fails_loses_each_game_and_the_match_goes_on(fault, termination):
    reports, standings = play(fake("gtp", fault), "random")
    assert standings.first.losses == {Termination(termination): 2}
    assert [report.complaint[:5] for report in reports] == ["Black", "White"]
    assert not standings.file_failed


def test_a_program_that_hangs_under_a_clock_loses_on_time():
    (report,), _ = play(fake("nboard", "hang"), "random", 1, control=TimeControl(0.1))
    assert report.outcome.termination is Termination.TIME


@needs_rhino
def test_a_real_engine_beats_random():
    openings = default_openings(8, 2, seed=0)
    _, standings = play(f"gtp:command={RHINO} -b 0 -l 2", "random", 4, openings)
    assert standings.wins >= 3
    assert set(standings.first.losses) | set(standings.second.losses) <= {
        Termination.FULL_BOARD,
        Termination.NO_MOVES,
        Termination.WIPE_OUT,
    }
    assert standings.first.effort.moves > 20
