import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from othello.cli.main import main
from tests.support import PASS8, WIPE9, othello


@pytest.fixture
def trace(capsys):
    def run(engine, kind, *more):
        assert main(["trace", "--engine", engine, "--format", kind, *more]) == 0
        return capsys.readouterr().out

    return run


def test_json_lines_hold_every_node(trace):
    *nodes, totals = map(json.loads, trace("dp:depth=4", "jsonl").splitlines())
    assert [node["id"] for node in nodes] == list(range(131))
    assert (totals["nodes"], totals["cutoffs"], totals["table_hits"]) == (131, 30, 1)
    assert sum(bool(node["skipped"]) for node in nodes) == 30
    [hit] = [node for node in nodes if node["role"] == "hit"]
    assert (hit["move"], nodes[hit["first_visit"]]["move"], hit["saved"]) == ("d3", "c4", 2)
    assert (nodes[0]["alpha"], nodes[0]["parent"], nodes[0]["bound"]) == (None, None, "exact")


def test_text_is_ascii_when_it_must_be():
    done = othello("trace", "--engine", "dp:depth=3", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "DP HIT! c4 c3 d3" in done.stdout and "alpha=-inf" in done.stdout
    assert "?" not in done.stdout


def test_svg_has_a_label_for_each_of_500_nodes(trace):
    picture = ElementTree.fromstring(trace("alphabeta:depth=5", "svg"))
    labels = [text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")]
    assert labels[0].startswith("Alpha-beta, depth 5: 533 nodes")
    assert "Black to move, as MAX" in labels
    assert len(labels) > 2 * 533 and "▼ d3" in labels


def test_dot_has_an_edge_for_each_child(trace):
    graph = trace("dp:depth=3", "dot")
    assert graph.count(" -> ") == 48 and "skips f5 f6" in graph
    if shutil.which("dot"):
        drawn = subprocess.run(["dot", "-Tsvg"], input=graph.encode(), capture_output=True)
        assert (drawn.returncode, drawn.stderr) == (0, b"")


@pytest.mark.parametrize("kind", ["svg", "dot"])
def test_a_drawing_too_large_to_read_is_refused_with_a_hint_that_works(kind, trace, capsys):
    assert main(["trace", "--engine", "alphabeta:depth=7", "--format", kind]) == 1
    out, err = capsys.readouterr()
    assert out == "" and "5,577 nodes" in err and "--fold 2" in err
    assert "root" in trace("alphabeta:depth=7", kind, "--fold", "2")


@pytest.mark.parametrize("kind", ["text", "jsonl", "svg", "dot"])
@pytest.mark.parametrize(("moves", "word"), [(PASS8, "pass"), (WIPE9, "64")])
def test_a_pass_and_a_finished_game(kind, moves, word, trace):
    assert word in trace("deepening:depth=2", kind, "--moves", moves)


def test_folding_keeps_the_counts(trace):
    *nodes, totals = map(json.loads, trace("minimax", "jsonl", "--fold", "1").splitlines())
    assert [node["ply"] for node in nodes] == [0, 1, 1, 1, 1]
    assert sum(node["size"] for node in nodes[1:]) + 1 == totals["nodes"] == 317
    assert trace("minimax", "text", "--fold", "1").count("+78 nodes") == 4
