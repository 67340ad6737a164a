from dataclasses import replace

import pytest

from othello.cli.main import main
from othello.engines import master
from othello.tools.jobs import open_workers

pytestmark = pytest.mark.skipif(bool(master.unavailable_reason()), reason="needs Numba")

FILES = ["book.txt", "openings.txt", "weights.npz"]


@pytest.fixture(autouse=True)
def recipe(monkeypatch):
    """Smaller even than --quick."""
    from othello.engines.master.training import recipe

    rounds = {size: rounds[:2] for size, rounds in recipe.QUICK.rounds.items()}
    monkeypatch.setattr(recipe, "QUICK", replace(recipe.QUICK, rounds=rounds, games_per_job=50))
    return recipe.QUICK


def train(folder, *args):
    assert main(["train", "--quick", "--out", str(folder), *args]) == 0
    assert sorted(path.name for path in folder.iterdir()) == FILES
    return [(folder / name).read_bytes() for name in FILES]


def test_a_run_that_is_stopped_carries_on_to_the_same_files(tmp_path, capsys, recipe):
    from othello.engines.master import weights
    from othello.tools.train import train as train_with

    straight = train(tmp_path / "straight", "--jobs", "1")
    assert capsys.readouterr().out.count("held-out error") == 4
    assert weights.read(tmp_path / "straight" / "weights.npz", 8).at_knots.any()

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

    assert train(tmp_path / "seeded", "--jobs", "1", "--seed", "2")[2] != straight[2]
    assert train(tmp_path / "shared", "--jobs", "2") == straight


def test_fitting_lowers_the_error_on_games_that_it_never_saw(recipe):
    import numpy as np

    from othello.engines.master import probcut, weights
    from othello.engines.master.training import fit, games

    layers = fit.untrained()
    tables = weights.Tables(weights.Weights(fit.at_knots(layers), np.zeros(probcut.TERMS)))
    seen, unseen = (games.play(tables, (seed,), 6, recipe.rounds[6][0], 3000) for seed in (1, 2))
    before = fit.mean_error(layers, 6, unseen)
    list(fit.fit(layers, 6, [lambda: seen], rate=0.1))
    assert fit.mean_error(layers, 6, unseen) < 0.8 * before


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["train", "--quick", "--jobs", "1", "--out", str(tmp_path / "file" / "x")]) == 1
    assert "cannot keep the work in" in capsys.readouterr().err
