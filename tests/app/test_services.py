import os

from othello.app.services import Services
from othello.app.setup import Setup
from othello.engines import master
from othello.model import Position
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
