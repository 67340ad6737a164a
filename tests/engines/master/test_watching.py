import json
from dataclasses import replace
from pathlib import Path

import pytest

from othello.cli.main import main
from othello.engines import ENGINES, Limits, master, run
from othello.engines.score import Kind
from othello.lab.recording.facts import Role, facts
from othello.lab.recording.recorder import record
from othello.lab.recording.tree import Tree
from othello.model import Color, Position
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.support import PASS8, after, random_game


def watched(spec, position):
    tree = Tree(position)
    return tree, record(parse_player(spec), Turn(position, seed=1, watched=True), tree.extend)


@pytest.mark.parametrize("spec", ["level7", "level8", "level9", "master:depth=10,exact=16"])
def test_watching_changes_nothing(spec):
    for seed in range(6):
        position = random_game(seed, plies=10 + 7 * seed).position
        tree, seen = watched(spec, position)
        unseen = parse_player(spec).choose(Turn(position, seed=1))
        assert replace(seen, seconds=0) == replace(unseen, seconds=0)
        assert tree.totals.hits == unseen.table_hits


def test_a_deep_search_counts_its_table_hits():
    assert run(ENGINES["master"], random_game(1, plies=20).position, Limits(depth=10)).table_hits


@pytest.mark.parametrize(
    "position",
    [random_game(2, plies=24).position, after(PASS8[:-4]), random_game(1, 6, 9).position],
)
def test_every_value_and_bound_in_the_tree_is_true(position):
    """Up to depth 6 the search is minimax, so each node can be searched again by itself."""
    tree, result = watched("master:depth=5", position)
    assert facts(tree, 0, tree.last).value == result.score.value
    assert max(len(tree.line(node)) for node in range(tree.nodes)) >= 3
    for node in range(1, tree.nodes):
        known, here = facts(tree, node, tree.last), tree.position(node)
        depth = 5 - (position.empties - here.empties)
        value = run(ENGINES["master"], here, Limits(depth=depth)).score.value
        value = value if known.is_max else -value
        holds = {Kind.LOWER: value >= known.value, Kind.UPPER: value <= known.value}
        assert holds.get(known.kind, value == known.value), tree.names(tree.line(node))
        below = sum(tree.work(child, tree.last) for child in tree.children(node, tree.last))
        assert tree.work(node, tree.last) >= below + (known.role is not Role.HIT)


def test_trace_gives_the_top_of_the_search_that_search_runs(capsys):
    flags = ["--engine", "level9", "--moves", "f5d6c3d3c4f4f6g5e6", "--seed", "1"]
    main(["search", *flags, "--json"])
    found = json.loads(capsys.readouterr().out)
    main(["trace", *flags, "--format", "jsonl"])
    *lines, totals = map(json.loads, capsys.readouterr().out.splitlines())
    traced = {line["move"]: line["value"] for line in lines if line.get("ply") == 1}
    assert traced == {each["move"]: each["score"] for each in found["candidates"]}
    assert (totals["nodes"], totals["table_hits"]) == (found["nodes"], found["table_hits"])
    for kind in ("text", "svg", "html"):
        assert main(["trace", *flags, "--format", kind, "--fold", "2"]) == 0


def test_the_manuals_commands_run():
    page = (Path(__file__).parents[3] / "docs/details.md").read_text(encoding="utf-8")
    commands = [line.split()[1:] for line in page.splitlines() if line.startswith("othello ")]
    assert commands and not any(map(main, commands))


def test_the_networks_shares_add_up_to_its_value_and_lie_where_they_should():
    left_over = []
    for seed in range(12):
        position = random_game(seed, plies=16 + 2 * seed).position
        best = run(ENGINES["master"], position, Limits(depth=1))
        shares = master.shares(position.play(best.move), position.turn)
        assert sum(share.value for share in shares) == pytest.approx(best.score.value, abs=0.06)
        assert sum(share.squares for share in shares) == 2**64 - 1
        left_over.append(abs(shares[-1].value))
    assert sum(left_over) / len(left_over) < 4
    position = after("f5d6c3d3c4f4")
    cornered = Position.from_discs(
        8, position.discs(Color.BLACK) | 1 << 7, position.discs(Color.WHITE)
    )
    assert max(master.shares(cornered, Color.BLACK), key=lambda s: s.value).label == "the h1 corner"
