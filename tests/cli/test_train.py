from dataclasses import replace

import pytest

from othello.cli.main import main
from othello.engines import master
from othello.jobs.opening import open_workers
from tests.support import random_game

pytestmark = pytest.mark.skipif(bool(master.unavailable_reason()), reason="needs Numba")

FILES = ["book-6x6.txt", "book.txt", "openings.txt", "weights.npz"]


@pytest.fixture(autouse=True)
def recipe(monkeypatch):
    """Smaller even than --quick."""
    from othello.engines.master.training import recipe

    rounds = {size: rounds[:2] for size, rounds in recipe.QUICK.rounds.items() if size <= 8}
    monkeypatch.setattr(recipe, "QUICK", replace(recipe.QUICK, rounds=rounds, games_per_job=50))
    return recipe.QUICK


def train(folder, *args):
    assert main(["train", "--quick", "--out", str(folder), *args]) == 0
    assert sorted(path.name for path in folder.iterdir()) == FILES
    return [(folder / name).read_bytes() for name in FILES]


def test_a_run_that_is_stopped_carries_on_to_the_same_files(tmp_path, capsys, recipe):
    from othello.engines.master import cache, weights
    from othello.tools.train import train as train_with

    straight = train(tmp_path / "straight", "--jobs", "1")
    assert capsys.readouterr().out.count("held-out error") == 4
    assert weights.read(tmp_path / "straight" / "weights.npz", 8).rows.any()

    def stop_midway(step):
        if step[:2] == ("8x8 round 2 of 2, playing", 4):
            raise KeyboardInterrupt

    steps = []
    with open_workers(1, None) as workers:
        with pytest.raises(KeyboardInterrupt):
            train_with(recipe, tmp_path / "stopped", workers, stop_midway)
        train_with(recipe, tmp_path / "stopped", workers, steps.append)
    assert [(tmp_path / "stopped" / name).read_bytes() for name in FILES] == straight
    played = [step for step in steps if step.task.startswith("8x8") and "playing" in step.task]
    assert len(played) == recipe.rounds[8][1].jobs - 4

    assert train(tmp_path / "seeded", "--jobs", "1", "--seed", "2")[-1] != straight[-1]
    assert cache.is_warm(8, cache.TRAINING)  # so these workers load what this process compiled
    assert train(tmp_path / "shared", "--jobs", "2") == straight


def test_fitting_lowers_the_error_on_games_that_it_never_saw(recipe):
    from othello.engines.master import weights
    from othello.engines.master.training import fit, games

    network = fit.ready_to_fit(fit.untrained(seed=1, size=6))
    tables = weights.LoadedWeights(fit.rounded(network, 6))
    seen, unseen = (games.play(tables, (seed,), 6, recipe.rounds[6][0], 3000) for seed in (1, 2))
    before = fit.mean_error(network, 6, unseen)
    list(fit.fit(network, 6, [lambda: seen], rate=0.2))
    assert fit.mean_error(network, 6, unseen) < 0.8 * before


@pytest.mark.parametrize("size", [8, 10])
def test_the_search_plays_with_the_network_that_was_fitted(recipe, size):
    import numpy as np

    from othello.engines.master import compiler, weights
    from othello.engines.master.shared_table import SharedTable
    from othello.engines.master.threads import SearchThreads
    from othello.engines.master.training import fit, games

    network = fit.ready_to_fit(fit.untrained(1, size))
    untrained = weights.LoadedWeights(fit.rounded(network, size))
    played = games.play(untrained, (1,), size, recipe.rounds[8][0], 3000)
    list(fit.fit(network, size, [lambda: played], rate=0.2))
    threads = SearchThreads(size, weights.LoadedWeights(fit.rounded(network, size)), SharedTable(0))

    samples, as_words = [], compiler.kernels(size, "machine").as_words
    for seed in range(500):
        position = random_game(seed, size, 10 + seed % 40).position
        value = threads.value(position.own, position.opponent, 0, -9000, 9000, 0)
        samples.append([*as_words([position.own, position.opponent]).view(np.int64).flat, value])
    samples = np.array(samples)
    assert np.abs(samples[:, -1]).mean() > 3 * 64
    assert fit.descend(network, size, samples, rate=0) < 0.4 * size**2 / 64  # discs, from rounding


def test_a_wide_board_starts_from_the_one_below_it():
    import numpy as np

    from othello.engines.master.patterns import Layout
    from othello.engines.master.training import fit, recipe

    assert [recipe.FULL.grown_from(size) for size in (6, 8, 10, 16)] == [None, None, None, 14]
    small = fit.untrained(1, 10)
    small.heads[:] = np.arange(101)[:, None, None]
    large = fit.widened(small, 12)
    assert (large.rows.shape, large.heads.shape) == (Layout(12).rows_shape, Layout(12).heads_shape)
    came_from = large.heads[:, 0, 0]
    assert list(came_from[:20]) == list(range(20))
    assert list(came_from % 2) == [empties % 2 for empties in range(145)]


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["train", "--quick", "--jobs", "1", "--out", str(tmp_path / "file" / "x")]) == 1
    assert "cannot write the training files in" in capsys.readouterr().err
