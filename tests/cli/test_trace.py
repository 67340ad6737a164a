import json
import re
import shutil
import subprocess
from importlib import import_module
from xml.etree import ElementTree

import pytest

from othello.cli.main import main
from tests.lab.trees import PLAIN_ALPHA_BETA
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


BOOK = "[[3,12,8],[2,4,6],[14,5,2]]"


def test_a_typed_tree(trace, capsys):
    text = trace("alphabeta", "text", "--tree", BOOK)
    assert text.startswith("Alpha-beta: 11 nodes, 7 leaves, 1 cutoff")
    assert "I J pruned: MAX already has 3 elsewhere and MIN can hold MAX to 2 here" in text
    assert main(["search", "--tree", BOOK, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [found[key] for key in ("move", "score", "leaves", "exact")] == ["B", 3, 7, True]


@pytest.mark.parametrize("kind", ["text", "jsonl", "svg", "dot", "html"])
@pytest.mark.parametrize("engine", ["dp", "backtracking", "dnc"])
def test_a_typed_tree_is_never_told_as_a_game(engine, kind, trace):
    told = trace(engine, kind, "--tree", "[[3,[12,1]],2,[[[5]]]]")
    assert "12" in told and not re.search(r"\b(Black|White|game is over|flipping|depth 4)\b", told)


def test_a_random_tree_follows_the_seed_and_is_searched_from_the_left(trace):
    first, again, other = (
        trace("minimax", "jsonl", "--tree", "random:depth=2,width=5", "--seed", seed)
        for seed in "112"
    )
    assert first == again != other
    nodes = map(json.loads, first.splitlines())
    assert [node["move"] for node in nodes if node.get("ply") == 1] == list("BCDEF")


@pytest.mark.parametrize("command", ["trace", "search", "lab"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--tree", "[[1,2]"], "] is missing"),
        (["--tree", BOOK, "--engine", "greedy"], "greedy needs a board"),
        (["--tree", BOOK, "--engine", "level10"], "needs a board"),
        (["--tree", BOOK, "--engine", "gtp:command=nothing"], "needs a board"),
    ],
)
def test_a_tree_that_cannot_be_searched(command, flags, cause, capsys):
    assert main([command, *flags]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("module", "name", "flags"),
    [
        ("backtracking", "backtracking", ["--tree", "random:depth=4,width=3"]),
        ("memo", "memo", ["--size", "4"]),
        ("mcts", "mcts", ["--size", "4", "--moves", "a2a1b1"]),
    ],
)
def test_a_copy_of_a_search_is_drawn_as_the_search_is(module, name, flags, trace, tmp_path):
    copy = shutil.copy(import_module(f"othello.engines.{module}").__file__, tmp_path / "mine.py")
    own, built_in = (trace(engine, "jsonl", *flags, "--seed", "1") for engine in (str(copy), name))
    assert own == built_in


def test_text_and_svg_give_the_same_windows_and_say_which(trace):
    text = trace("alphabeta:depth=3", "text")
    picture = ElementTree.fromstring(trace("alphabeta:depth=3", "svg"))
    drawn = "\n".join(picture.itertext())
    assert re.findall(r"α=\S+ +β=\S+", text) == re.findall(r"α=\S+ +β=\S+", drawn) != []
    assert all("α, β: the window when the node was left" in each for each in (text, drawn))


def test_monte_carlo_in_every_format(trace, capsys):
    def told(kind, *more):
        return trace("mcts:playouts=40", kind, "--size", "6", "--seed", "1", *more)

    *nodes, totals = map(json.loads, told("jsonl").splitlines())
    moves = [node for node in nodes if node["parent"] == 0]
    assert sum(node["visits"] for node in moves) == nodes[0]["visits"] == totals["leaves"] == 40
    assert sum(node["wins"] for node in moves) + nodes[0]["wins"] == 40
    best = max(moves, key=lambda node: (node["visits"], node["wins"]))
    rate = f"{best['wins'] / best['visits']:.0%}"
    assert f"chooses {best['move']}: it had the most playouts, {best['visits']} of 40" in told(
        "text"
    )
    assert len(told("text", "--fold", "1").splitlines()) == 8
    assert f">{rate}<" in told("svg") and told("dot", "--fold", "9").count(" -> ") == 40
    main(["search", "--engine", "mcts:playouts=40", "--size", "6", "--seed", "1", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert found["move"] == best["move"] and f"won {rate}" in found["reason"]


def test_a_students_plain_search_takes_a_typed_tree(trace, tmp_path):
    (file := tmp_path / "mine.py").write_text(PLAIN_ALPHA_BETA)
    own, built_in = (trace(engine, "text", "--tree", BOOK) for engine in (str(file), "alphabeta"))
    assert own.splitlines()[1:] == built_in.splitlines()[1:]


@pytest.mark.parametrize("kind", ["text", "html"])
def test_a_named_file_gets_what_would_be_printed(trace, tmp_path, kind):
    assert trace("dp:depth=3", kind, "--out", str(tmp_path / "tree")) == ""
    assert (tmp_path / "tree").read_text(encoding="utf-8") == trace("dp:depth=3", kind)


def test_a_tree_is_not_saved_over_the_engine_that_made_it(tmp_path, capsys):
    (file := tmp_path / "ada.py").write_text(PLAIN_ALPHA_BETA, encoding="utf-8")
    assert main(["trace", "--engine", f"{file}:depth=2", "--out", str(file)]) == 1
    assert "which is an input" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["text", "jsonl", "svg", "dot", "html"])
def test_a_trace_names_no_folder_of_the_users(kind, trace, tmp_path):
    (file := tmp_path / "mine.py").write_text(PLAIN_ALPHA_BETA)
    for engine in f"{file}:depth=2", f"dp:depth=2,heuristic={file}":
        assert tmp_path.name not in trace(engine, kind)


def test_a_candidate_past_the_recording_keeps_its_value_and_its_reply(monkeypatch, capsys):
    found = []
    for nodes in (10**6, 20):
        monkeypatch.setattr("othello.cli.search.RECORDED_NODES", nodes)
        main(["search", "--engine", "minimax:depth=3", "--moves", "f5d6c3", "--json"])
        candidates = json.loads(capsys.readouterr().out)["candidates"]
        found.append([(each["pv"][:2], each["score"], each["kind"]) for each in candidates])
    assert found[0] == found[1]


@pytest.mark.parametrize("engine", ["level1", "hard", "random", "mcts:playouts=30"])
def test_search_lists_every_legal_move_with_the_one_played_first(engine, capsys):
    main(["search", "--engine", engine, "--moves", "f5d6c3", "--seed", "1", "--json"])
    found = json.loads(capsys.readouterr().out)
    first, *others = found["candidates"]
    assert {key: found[key] for key in first} == first
    assert sorted(each["move"] for each in (first, *others)) == ["d3", "f3", "f4", "g5"]
    assert all(each["pv"][0] == each["move"] for each in others)
    kinds = {"hard": {"upper", "estimate"}, "random": {None}}.get(engine, {"estimate"})
    assert {each["kind"] for each in others} <= kinds
    assert all((each["score"] is None) == (each["kind"] is None) for each in others)
