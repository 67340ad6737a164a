import re
from contextlib import closing

import pytest

from othello.app import new_game
from othello.app.commentary import Commentary
from othello.app.controller import Controller, Viewer
from othello.app.setup import Aid, Setup
from othello.app.switchboard import Switchboard
from othello.engines import ENGINES, master
from othello.jobs import Worker
from othello.lab.recording.tree import record_search
from othello.lab.thinking.branches import Standing
from othello.lab.thinking.readings import read
from othello.model import Color, Game, Position
from othello.model.notation import parse_move
from othello.players.levels import STRENGTHS
from othello.players.parser import parse_player
from othello.players.player import Turn
from othello.players.spec import Spec
from tests.players.fakes import fake
from tests.support import FakeTime, after, names, wait_until

MIDDLE = "f5d6c3d3c4f4f6f3e6e7d7g6f8c6g4"  # White is to move, and out of any book
QUICK = {"mcts": "mcts:playouts=40", "master": "master:depth=6"}
OPPONENTS = [
    *(each.spec for each in STRENGTHS),
    *(QUICK.get(name, f"{name}:depth=3" if Spec(name).accepts else name) for name in ENGINES),
    "adaptive:rating=600",
]


class Table(Viewer):
    """A game with its thinking shown, in which every frame is a long one."""

    def __init__(self, services, game, setup):
        self.controller = Controller(services, game, setup, FakeTime())
        self.controller.viewer = self
        self.commentary = Commentary(self.controller)
        self.seen = []

    def ready_for_move(self, seconds):
        return not self.commentary.holds_move

    def frame(self):
        self.controller.services.poll()
        self.controller.update()
        self.commentary.update(0.1)
        if (thought := self.commentary.thought()) and thought not in self.seen[-1:]:
            self.seen.append(thought)

    def until(self, condition):
        wait_until(condition, self.frame)
        self.frame()
        return self.commentary.thought()

    def reply(self, move=None):
        if move:
            self.controller.play(parse_move(move, 8) if isinstance(move, str) else move)
        return self.until(lambda: self.controller.human_to_move)

    def explained(self):
        self.frame()
        return self.until(lambda: self.controller.services.player.idle)

    def switch(self, change):
        self.controller.amend(change(Switchboard(self.controller)).setup)


@pytest.fixture(scope="module")
def worker():
    """One process for all of these, since starting it costs more than most of their searches."""
    with closing(Worker("player")) as worker:
        yield worker


@pytest.fixture
def table(services, worker):
    own, services.player = services.player, worker
    services.settings_file.update(thinking_speed=8.0)

    def table(white, moves="", aids=(Aid.PANEL,), **setup):
        setup = Setup(white=white, aids=frozenset(aids), **{"seed": 1, **setup})
        return Table(services, Game.from_moves(moves), setup)

    yield table
    wait_until(lambda: worker.idle, worker.poll)
    services.player = own


def best(thought):
    [branch] = [each for each in thought.candidates if each.standing is Standing.BEST]
    return branch


def work(thought):
    return {fact.heading: fact.text for fact in thought.work}


def test_every_opponent_plays_the_move_of_the_search_that_is_shown(table):
    for opponent in OPPONENTS:
        game = table(opponent, MIDDLE)
        thought, search = game.reply(), game.controller.last_search
        played, chosen = game.controller.game.moves[-1], best(thought)
        assert game.commentary.reading.tree is search.tree, opponent
        assert chosen.move == played and thought.line[0] == played, opponent
        assert f"chooses {names([played])[0]}" in thought.sentence, opponent
        assert sorted(each.move for each in thought.candidates) == search.position.legal_moves()
        count = search.result.leaves if "mcts" in opponent else search.result.nodes
        assert thought.work[0].text.startswith(f"{count:,} "), opponent
        if "because of its" not in thought.sentence:
            assert chosen.value.order == max(e.value.order for e in thought.candidates if e.value)
        assert len(game.seen) > 2, opponent


@pytest.mark.parametrize(("protocol", "rated"), [("gtp", 0), ("nboard", 1)])
def test_another_program_shows_what_it_reports_and_no_more(table, protocol, rated):
    game = table(fake(protocol), "f5")
    thought = game.reply()
    assert best(thought).move == game.controller.game.moves[-1] and len(thought.rows) == 1
    assert sum(each.value is not None for each in thought.candidates) == rated
    move = game.controller.game.position.legal_moves()[-1]
    assert "told nothing" in game.commentary.expectation(move).sentence


def test_a_first_game_shows_the_four_positions_that_level_1_looked_at(table):
    thought = table("level1").reply("f5")
    assert work(thought) == {"Searched": "4 positions, 1 move ahead"}
    for each in thought.candidates:
        assert each.value.order == _term(each.note, "discs") + _term(each.note, "noise")


def test_a_level_that_is_misled_by_its_noise_says_so(table):
    misled = 0
    for seed in range(8):
        game = table("level3", "f5d6c3d3c4f4f6g5e6", seed=seed)
        game.reply()
        thought = game.explained()
        sound = {
            each.move: each.value.order - _term(each.note, "noise") for each in thought.candidates
        }
        loss = max(sound.values()) - sound[best(thought).move]
        assert ("because of its" in thought.sentence) == (loss > 0)
        assert not loss or f"better by {loss:g} point" in thought.sentence
        missed = [sound[each.move] for each in thought.candidates if each.is_missed]
        assert missed == [max(sound.values())] * (loss > 0)
        misled += loss > 0
    assert 0 < misled < 8


def test_a_level_that_keeps_clear_of_a_wipe_out_is_not_said_to_be_misled(services):
    pytest.importorskip("numba")
    master.prepare(10)
    services.settings_file.update(thinking_speed=8.0)
    position = Position.from_text(
        "-------------X--------XX---------XXO------XXXX----"
        "-XXXXX------OX-X------X--------------------------- O"
    )
    game = Table(services, Game(position), Setup(white="level8", aids=frozenset([Aid.PANEL])))
    game.reply()
    assert "a reply would leave it very few discs" in game.explained().sentence


def _term(note, name):
    return int(found[1].replace("−", "-")) if (found := re.search(rf"{name} (\S\d+)", note)) else 0


@pytest.mark.parametrize("seed", [2, 3])
def test_dp_gives_a_first_opponent_a_real_hit_within_three_moves_and_then_restores_it(table, seed):
    game = table("level1", seed=seed)
    game.switch(Switchboard.toggle_dp)
    for _ in range(3):
        thought = game.reply(game.controller.game.position.legal_moves()[seed % 2])
        if "DP HIT!" in work(thought):
            break
    assert game.controller.last_search.result.table_hits
    assert any(each.sentence.startswith("DP HIT!") for each in game.seen)
    assert "1 move ahead again" in Switchboard(game.controller).toggle_dp().news
    game.switch(Switchboard.toggle_dp)
    assert game.controller.setup.searcher(Color.WHITE) == "level1"


def test_watching_it_think_starts_with_one_voice():
    assert new_game.watch_it_think()[1].aids == {Aid.PANEL}


def test_each_switch_tells_what_it_saved_in_full(table):
    game = table("alphabeta:depth=4", "f5d6c5")
    game.reply()
    counts = {}
    for name, change in [
        ("alphabeta", None),
        ("dp", Switchboard.toggle_dp),
        ("memo", Switchboard.toggle_prune),
        ("minimax", Switchboard.toggle_dp),
    ]:
        if change:
            game.switch(change)
        game.until(lambda name=name: game.commentary.search.spec == f"{name}:depth=4")
        counts[name] = game.commentary.search.result.nodes, work(game.explained())
    (plain, pruned), (fewest, both), (_, memo), (most, neither) = counts.values()
    assert pruned["DP"] == neither["DP"] == "(dynamic programming) is off"
    assert memo["Pruning"] == neither["Pruning"] == "is off"
    assert pruned["Pruning"] == both["Pruning"]
    found = re.fullmatch(rf"cut (about )?(.*) positions to {plain:,}, saving \d+%", both["Pruning"])
    assert int(found[2].replace(",", "")) == pytest.approx(most, rel=0.1 if found[1] else 0)
    assert f"cut {plain:,} to {fewest:,}, and also saved " in both["DP HIT!"]


def test_a_switch_is_saved_with_the_game_and_keeps_the_opponent(table, services):
    game = table("memo:depth=3", "f5d6")
    game.switch(Switchboard.toggle_dp)
    game.switch(lambda switches: switches.change_depth(-1))
    again = Controller.resume(services, services.saves.latest())
    assert (again.setup.white, again.setup.searcher(Color.WHITE)) == (
        "memo:depth=3",
        "minimax:depth=2",
    )


def test_a_search_that_nobody_watched_is_the_same_one_when_it_is_shown(table):
    game = table("level6", MIDDLE, aids=())
    wait_until(
        lambda: game.controller.human_to_move, lambda: (game.frame(), game.commentary.skip())
    )
    game.commentary.toggle_why()
    thought = game.until(lambda: game.commentary.search.tree)
    assert game.commentary.asked_why
    assert best(thought).move == game.controller.game.moves[-1]
    assert game.commentary.search.result.nodes == game.controller.last_search.result.nodes


def test_a_refuted_move_has_a_bound_and_the_reply_that_refutes_it(table):
    thought = table("hard", MIDDLE).reply()
    refuted = [each for each in thought.candidates if each.standing is Standing.REFUTED]
    assert refuted
    for branch in refuted:
        assert branch.text.startswith("≤")
        assert branch.is_no_better == (branch.value.order == best(thought).value.order)
        assert branch.reply in thought.position.play(branch.move).legal_moves()


def test_the_move_waits_while_the_thinking_is_paused_and_lands_on_a_skip(table):
    game = table("level6", MIDDLE)
    commentary = game.commentary
    game.until(lambda: commentary.reading)
    commentary.step_forward()
    game.until(lambda: game.controller.seat.move_in_hand)
    step = commentary.step
    for _ in range(50):
        game.frame()
    assert commentary.step == step and commentary.on_board
    commentary.step_forward()
    assert commentary.step > step
    commentary.skip()
    game.frame()
    assert game.controller.human_to_move and not commentary.on_board


def test_a_tree_that_comes_before_its_result_is_played_out_all_the_same():
    for spec in ("dp:depth=3", "deepening:depth=3"):
        tree = record_search(spec, after(MIDDLE))
        result = parse_player(spec).choose(Turn(after(MIDDLE)))
        assert read(tree, None).beats() == read(tree, result).beats() != []


def test_a_skip_holds_even_if_the_search_has_yet_to_end(table):
    game = table("hard", MIDDLE)
    game.frame()
    game.commentary.skip()
    steps = set()
    game.until(lambda: steps.add(game.commentary.step) or game.controller.human_to_move)
    assert len(steps) == 1


def test_it_tells_the_answer_that_it_expects_or_that_it_never_looked(table):
    game = table("level6", MIDDLE)
    game.reply()
    _, yours, answer = game.controller.last_search.result.pv
    expected = game.commentary.expectation(yours)
    assert expected.line == (yours, answer)
    assert f"expects to answer {names([answer])[0]}" in expected.sentence
    game = table("level1", MIDDLE)
    game.reply()
    move = game.controller.game.position.legal_moves()[0]
    assert "never looked" in game.commentary.expectation(move).sentence


def test_why_compares_with_the_true_runner_up_and_not_with_a_bound(table):
    game = table("alphabeta:depth=3", MIDDLE)
    game.reply()
    game.commentary.toggle_why()
    search = game.controller.last_search
    tree = record_search("minimax:depth=3", search.position)
    every = read(tree, None).candidates(tree.last)
    second = sorted(each.value.order for each in every)[-2]
    assert f"against {second:+g})".replace("-", "−") in game.explained().sentence


def test_why_names_the_term_that_set_its_choice_above_the_runner_up(table):
    game = table("alphabeta:depth=1,heuristic=mobility", "d3c3b3b2f5a3")
    game.controller.set_player(Color.BLACK, "alphabeta:depth=1,heuristic=mobility")
    game.until(lambda: game.commentary.at_verdict)
    game.commentary.toggle_why()
    sentence = game.explained().sentence.replace("−", "-")
    found = re.match(
        r"It prefers a1 to .. by (\d+) points \((\S+) against (\S+)\): "
        r"a1 gains 25 for “corners”, and (loses )?(\d+) elsewhere",
        sentence,
    )
    gap, chosen, rival, rest = map(int, found.group(1, 2, 3, 5))
    assert chosen - rival == gap == 25 + (-rest if found[4] else rest)
