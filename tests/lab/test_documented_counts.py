import re
from pathlib import Path

from othello.players.parser import parse_player
from othello.players.player import Turn
from othello.players.spec import Spec
from tests.support import after


def test_the_node_counts_in_the_manual_are_true():
    page = (Path(__file__).parents[2] / "docs" / "algorithms.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\S+)` \| ([\d,]+) \| ([\d,]+) \| [\d,]+ \|$", page, re.MULTILINE)
    assert len(rows) == 10
    for spec, *counts in rows:
        for depth, count in zip((2, 4), counts, strict=True):
            player = parse_player(str(Spec.parse(spec).with_options(depth=depth)))
            assert f"{player.choose(Turn(after('f5d6c3d3c4'))).nodes:,}" == count
