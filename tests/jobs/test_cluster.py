"""A real Dask cluster, on loopback."""

import socket
from functools import partial

import pytest

from othello.cli.main import main
from othello.jobs.opening import open_workers
from othello.jobs.pool import WorkerError
from othello.tools.match import match as match_module
from othello.tools.match.match import Match
from othello.tools.match.openings import default_openings
from othello.tools.match.referee import play_game
from tests.jobs import jobs_to_run as jobs

distributed = pytest.importorskip("distributed", reason="Dask is an optional extra")


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health page, on a free port
    )


@pytest.fixture(scope="module")
def address():
    with local_cluster(2) as cluster:
        yield cluster.scheduler_address


def test_a_seeded_match_has_the_same_games_there_as_here(address, tmp_path, capsys):
    def games(*flags):
        command = ["match", "level4", "random", "--games", "6", "--size", "6", "--seed", "5"]
        assert main([*command, "--json", *flags]) == 0
        return capsys.readouterr().out.splitlines()[:-1]

    here = games("--jobs", "1")
    assert len(set(here)) == 6
    assert games("--scheduler", address) == here


def test_an_error_in_a_job_comes_back(address):
    with pytest.raises(ValueError, match="three"), open_workers(scheduler=address) as workers:
        list(workers.map(jobs.fail_at_three, range(9)))


def test_no_game_is_lost_when_a_worker_is_killed(address, tmp_path, monkeypatch):
    match = Match("level4", "random", 10, default_openings(6, 5, seed=1), seed=1)
    expected = [report.transcript for report in match.play(open_workers(1))]
    deadly = partial(jobs.die_once, tmp_path / "died", play_game, at=jobs.is_third_game)
    monkeypatch.setattr(match_module, "play_game", deadly)
    with open_workers(scheduler=address) as workers:
        assert [report.transcript for report in match.play(workers)] == expected
    assert (tmp_path / "died").exists()


def test_losing_the_scheduler_is_an_error_and_not_a_hang():
    def numbers_then_disaster():
        yield from range(3)
        cluster.close()

    with local_cluster(0) as cluster, pytest.raises(WorkerError, match="was lost"):  # noqa: SIM117
        with open_workers(scheduler=cluster.scheduler_address) as workers:
            list(workers.map(jobs.square, numbers_then_disaster()))


def test_an_address_where_nobody_listens_is_named(monkeypatch):
    monkeypatch.setattr("othello.jobs.cluster.SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(WorkerError, match=f"no Dask scheduler answers at {address}"):
            open_workers(scheduler=address)
