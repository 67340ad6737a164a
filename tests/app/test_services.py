import os

from othello.app.services import Services
from othello.app.setup import Setup
from othello.engines import master
from othello.engines.score import Unit
from othello.model import Position
from othello.players.parser import parse_player
from othello.players.player import Turn


def test_what_a_killed_write_left_behind_is_cleared_away_and_nothing_else(config_dir):
    games = config_dir / "games"
    games.mkdir(parents=True)
    old = [".game.json.0123abcd.tmp", ".notes.tmp", "game.json"]
    for name in [*old, ".being-written.json.0123abcd.tmp"]:
        (games / name).touch()
    for name in old:
        os.utime(games / name, (0, 0))
    Services()
    assert {path.name for path in games.iterdir()} == {*old[1:], ".being-written.json.0123abcd.tmp"}


def test_compiling_is_mentioned_only_once_someone_waits_for_it(services, monkeypatch):
    monkeypatch.setattr(master, "unavailable_reason", lambda: "")
    monkeypatch.setattr(master, "is_compiled", lambda: False)
    services.compile_master_early()
    services.analyst.busy_with = "Preparing"
    assert services.busy_with == ""
    assert services.think(Setup(black="master"), Turn(Position.start(), ()), record=False) is None
    assert services.busy_with == "Preparing"


def test_a_large_board_is_played_while_master_compiles_for_it(services, monkeypatch):
    compiled, asked = set(), []
    monkeypatch.setattr(master, "unavailable_reason", lambda: "")
    monkeypatch.setattr(master, "is_compiled", compiled.__contains__)
    monkeypatch.setattr(services.analyst, "submit", lambda job: asked.append(job.keywords))
    thinking = services.think(Setup(black="level7"), Turn(Position.start(12)), record=False)
    while not thinking.result:
        services.player.poll(0.01)
        thinking.update()
        assert not thinking.error
    assert thinking.result.score.unit is Unit.POINTS
    assert asked == [{"size": 12}]
    assert "A simpler search plays until" in services.take_warnings()[0]

    compiled.add(12)
    monkeypatch.setattr(services.player, "submit", asked.append)
    services.warm_up("level7", 12)
    assert parse_player("level7", asked[-1].defaults).needs_master(12)
