from othello.engines.score import WIN, Kind, Score, Unit
from othello.lab import record_search
from othello.lab.narration.node_details import black_score, move_values
from othello.lab.narration.pseudocode import PSEUDOCODE, pseudocode
from othello.lab.narration.wording import signed, spoken
from othello.lab.recording.columns import StepKind
from othello.lab.recording.table import TableHistory
from othello.model import Color, Position
from othello.model.notation import parse_move
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.lab.trees import search, tree_of
from tests.support import after


def test_a_bound_has_no_colour_on_the_heatmap():
    turn = Turn(after("f5d6c3d3c4f4"), seed=4)
    players = (parse_player(f"{name}:depth=4,heuristic=regional") for name in ("dp", "minimax"))
    trees = (record_search(player, turn) for player in players)
    shown, true = (move_values(tree, 0, tree.last) for tree in trees)
    assert (shown[parse_move("c2")], true[parse_move("c2")].label) == (("≤11", None), "−16")
    for move, (label, share) in shown.items():
        assert label.startswith("≤") if share is None else label == true[move].label


def test_the_bar_is_exact_on_a_solved_board_and_a_finished_game():
    solved = tree_of("dp:depth=20,order=best", size=4)
    assert black_score(solved, solved.last) == Score(-10, Unit.DISCS, Kind.EXACT)
    over, _ = search("alphabeta", Position(8, 2**16 - 1, 2**64 - 2**16, Color.BLACK))
    assert black_score(over, over.last) == Score(-32, Unit.DISCS, Kind.EXACT)


def test_the_bar_shows_a_bound_until_every_move_has_been_tried():
    tree = tree_of("alphabeta:depth=2", "f5")
    assert black_score(tree, tree.last - 2).kind is Kind.UPPER  # White is choosing
    assert black_score(tree, tree.last).kind is Kind.ESTIMATE


def test_a_bound_on_a_result_reads_the_right_way_round():
    cases = [(-14, Kind.UPPER), (-14, Kind.LOWER), (6, Kind.LOWER), (6, Kind.UPPER)]
    bounds = [(n + (WIN if n > 0 else -WIN), kind, Color.BLACK) for n, kind in cases]
    assert [signed(*bound) for bound in bounds] == ["W≥14", "W≤14", "B≥6", "B≤6"]
    assert [spoken(*bound) for bound in bounds[:2]] == ["W+14 or more", "W+14 or less"]


def test_the_table_fills_and_a_hit_lights_its_row():
    tree = tree_of("memo:depth=4")
    table, hit = TableHistory(tree), tree.hits[0]
    assert table.rows(0, 5) == []
    [first] = table.rows(tree.stores[0], 5)
    assert (first.line, first.lit) == ("d3 c3 b3 b2", StepKind.STORE)
    [lit] = [row for row in table.rows(hit, 5) if row.lit]
    assert (lit.line, lit.hits, lit.lit) == ("d3 c3 c4", 1, StepKind.HIT)
    assert lit.position == tree.position(tree.node_at(hit))
    assert table.counts(tree.last) == (tree.nodes - len(tree.hits), len(tree.hits))


def test_greedys_steps_light_its_own_pseudocode():
    tree = tree_of("greedy")
    assert [pseudocode("greedy", tree, step)[0].line for step in (0, 1, 2, 4)] == [1, 3, 4, 5]


def test_each_step_lights_its_own_line_of_the_pseudocode():
    words = {"leaf": "value", "cutoff": "skip", "hit": "return it", "store": "table["}
    words |= {"improve": "best", "back_up": "back up", "iteration": "ALPHABETA(root"}
    for engine in PSEUDOCODE.keys() - {"greedy"}:
        tree = tree_of("mcts:playouts=3" if engine == "mcts" else f"{engine}:depth=3")
        for step in range(tree.last):
            listing, line = pseudocode(engine, tree, step)[0]
            kind, text = tree.kind(step).name.lower(), listing.lines[line - 1]
            assert (
                "(" in text if kind == "enter" else kind == "leave" or words.get(kind, kind) in text
            )
            assert kind != "leave" or "child" in text or "−1)" in text or "return best" in text
