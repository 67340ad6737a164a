import csv
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from othello.engines import Limits, run
from othello.lab.export.growth import growth_csv, growth_svg
from othello.lab.growth import Growth, measure_growth
from othello.model import OthelloError, Position, TreePosition
from othello.players.parser import parse_player
from tests.lab.trees import PLAIN_ALPHA_BETA

BEAM = Path(__file__).parents[2] / "examples" / "beam.py"


def measured(file, points, monkeypatch):
    monkeypatch.setattr("othello.lab.growth.DEEPEST", 3)
    context = SimpleNamespace(
        player=lambda spec, size: parse_player(spec), send=points.append, cancelled=lambda: False
    )
    Growth("alphabeta", Position.start(), str(file)).request(context)
    return points


def test_the_users_engine_has_a_curve_in_both_exports(tmp_path, monkeypatch):
    (file := tmp_path / "=1&2.py").write_bytes(BEAM.read_bytes())
    points = measured(file, [], monkeypatch)
    rows = list(csv.DictReader(growth_csv(points).splitlines()))
    assert [row["nodes"] for row in rows if row["algorithm"] == "Yours: =1&2.py"] == [
        "4",
        "13",
        "40",
    ]
    deepest = run("minimax", Position.start(), Limits(depth=3))
    assert list(rows[2].values())[:3] == ["Minimax", "3", str(deepest.nodes)]
    assert float(rows[2]["value"]) == deepest.score.value
    labels = set(ElementTree.fromstring(growth_svg(points)).itertext())
    assert {row["algorithm"] for row in rows} < labels


def test_a_file_that_fails_leaves_the_other_curves(tmp_path, monkeypatch):
    (file := tmp_path / "mine.py").write_text("def choose(position, depth):\n    1 / 0\n")
    points = []
    with pytest.raises(OthelloError, match=r"mine\.py, line 2"):
        measured(file, points, monkeypatch)
    assert len(points) == 9 * 3


def test_a_typed_tree_has_no_growth():
    with pytest.raises(OthelloError, match="needs a position on a board"):
        measure_growth(TreePosition.parse("[1,2]"), Limits())


def test_plain_code_is_counted(tmp_path, monkeypatch):
    (file := tmp_path / "mine.py").write_text(PLAIN_ALPHA_BETA)
    own = [point for point in measured(file, [], monkeypatch) if point.curve.engine == str(file)]
    alike = (Limits(depth=depth, heuristic="discs") for depth in (1, 2, 3))
    assert [p.nodes for p in own] == [run("alphabeta", Position.start(), a).nodes for a in alike]
