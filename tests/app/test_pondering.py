import pytest

from othello.app.controller import Controller
from othello.app.setup import Setup
from othello.app.thinking import Ponder
from othello.engines import master
from othello.model import Game
from othello.model.clock import TimeControl
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.support import FakeTime, random_game, wait_until

pytestmark = pytest.mark.skipif(bool(master.unavailable_reason()), reason="needs Numba")

OUT_OF_BOOK = random_game(1, 8, 12).moves
CLOCK = TimeControl.parse("10m")


@pytest.fixture(autouse=True)
def compiled():
    master.prepare()


@pytest.fixture
def submitted(services, monkeypatch):
    jobs, submit = [], services.player.submit
    monkeypatch.setattr(services.player, "submit", lambda job: jobs.append(job) or submit(job))
    return jobs


def begin(services, opponent="master:time=0.05", clock=CLOCK):
    game = Game()
    for move in OUT_OF_BOOK:
        game.play(move)
    return Controller(services, game, Setup(white=opponent, time=clock, seed=1), FakeTime())


def run_until(controller, condition):
    wait_until(condition, lambda: (controller.services.poll(), controller.update()))


def test_pondering_saves_the_next_search_most_of_its_work():
    position = random_game(3, 8, 43).position
    fresh, pondered = parse_player("master:time=600"), parse_player("master:time=600")
    turn = Turn(position, (parse_player("master:time=600").choose(Turn(position)).move,))
    expected = fresh.choose(turn)
    pondered.ponder(position, 600, lambda: False)
    found = pondered.choose(turn)
    assert found.score == expected.score
    assert found.nodes < expected.nodes / 2


def test_master_ponders_on_each_human_turn_and_stops_for_a_move_or_a_pause(services, submitted):
    services.settings_file.update(ponder=True)
    controller = begin(services)

    def ponders():
        return isinstance(submitted[-1], Ponder) and not services.player.idle

    controller.update()
    run_until(controller, ponders)
    assert submitted[-1].position == controller.game.position
    controller.play(controller.game.position.legal_moves()[0])
    run_until(controller, lambda: len(controller.game.moves) == len(OUT_OF_BOOK) + 2 and ponders())
    assert submitted[-1].position == controller.game.position
    assert controller.clock.remaining(controller.setup.you.other) > 590
    controller.pause()
    run_until(controller, lambda: services.player.idle)


@pytest.mark.parametrize(
    ("ponder", "opponent", "clock"),
    [(False, "master", CLOCK), (True, "master", None), (True, "level10", CLOCK)],
)
def test_only_master_ponders_and_only_when_asked_and_timed(
    services, submitted, monkeypatch, ponder, opponent, clock
):
    services.settings_file.update(ponder=ponder)
    monkeypatch.setattr(services, "warm_up", lambda spec, size: None)
    begin(services, opponent, clock).update()
    assert submitted == []
