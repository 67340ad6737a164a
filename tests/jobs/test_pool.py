import subprocess
import sys
from functools import partial
from itertools import count, islice
from pathlib import Path

import pytest

from othello.jobs.opening import open_workers
from othello.jobs.pool import LOOK_AHEAD, WorkerError
from tests.jobs import jobs_to_run as jobs
from tests.players.fakes import is_gone
from tests.signals import interruptible, press_ctrl_c
from tests.support import wait_until


@pytest.fixture(scope="module", params=[1, 2])
def workers(request):
    with open_workers(request.param) as workers:
        yield workers


def test_results_come_in_order(workers):
    assert list(workers.map(jobs.square, range(50))) == [n * n for n in range(50)]
    assert list(workers.map(pow, [2, 3], [3, 2])) == [8, 9]
    assert workers.submit(int, "11", base=2).result() == 3


def test_the_input_is_read_only_as_it_is_needed(workers):
    numbers = count()
    assert list(islice(workers.map(jobs.square, numbers), 3)) == [0, 1, 4]
    assert next(numbers) <= 3 + LOOK_AHEAD * workers.size


def test_an_error_comes_in_its_turn_and_the_workers_go_on(workers):
    results = workers.map(jobs.fail_at_three, range(9))
    assert list(islice(results, 3)) == [0, 1, 2]
    with pytest.raises(ValueError, match="three"):
        next(results)
    assert workers.submit(jobs.square, 4).result() == 16


def test_nothing_is_lost_when_a_worker_is_killed(tmp_path):
    job = partial(jobs.die_once, tmp_path / "died", jobs.square, at=jobs.is_five)
    with open_workers(2) as workers:
        assert list(workers.map(job, range(20))) == [n * n for n in range(20)]
    assert (tmp_path / "died").exists()


def test_a_job_that_kills_every_worker_is_given_up():
    with pytest.raises(WorkerError, match="tried 3 times"), open_workers(2) as workers:
        list(workers.map(jobs.always_die, [1]))


@pytest.mark.parametrize("ending", [press_ctrl_c, subprocess.Popen.kill])
def test_no_worker_outlives_its_parent(tmp_path, ending):
    script = (
        "import pathlib, sys\n"
        "from othello.jobs.opening import open_workers\n"
        "from tests.jobs.jobs_to_run import sleep_after_signing\n"
        "with open_workers(2) as workers:\n"
        "    list(workers.map(sleep_after_signing, [pathlib.Path(sys.argv[1])] * 5))\n"
    )
    command = [sys.executable, "-c", script, tmp_path]
    with interruptible(command, cwd=Path(__file__).parents[2]) as parent:
        wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
        ending(parent)
    workers = [int(file.name) for file in tmp_path.iterdir()]
    assert len(workers) == 2
    wait_until(lambda: all(map(is_gone, workers)))


def test_without_dask_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkerError, match="pip install"):
        open_workers(scheduler="tcp://127.0.0.1:1")
