from collections import Counter

import pytest

from othello.app.characters import CHARACTERS, OPENING_MARGIN, Remarks, opening_move
from othello.engines.master.book import book_values
from othello.model import PASS, Game
from othello.players.levels import STRENGTHS
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.support import after


def test_everyone_on_the_ladder_has_a_nickname_of_their_own():
    assert len({CHARACTERS[each.spec].nickname for each in STRENGTHS}) == len(STRENGTHS)


@pytest.mark.parametrize("spec", ["medium", "hard", "level10"])
def test_openings_vary_and_are_sound(spec):
    lines = Counter()
    for seed in range(40):
        game = Game.from_moves("f5")
        while known := opening_move(spec, game.position, seed):
            best = book_values(game.position).lines[0].score.value
            assert known.score.value >= best - OPENING_MARGIN and "memory" in known.reason
            game.play(known.move)
        lines[game.transcript()] += 1
    assert len(lines) >= 5 and max(lines.values()) < 25
    assert max(map(len, lines)) == 12


@pytest.mark.parametrize("spec", ["level1", "alphabeta:depth=4"])
def test_a_beginner_and_an_algorithm_always_search(spec):
    assert opening_move(spec, after("f5"), 1) is None


def remarks_of(spec, seed, rated):
    """Each remark of a game against random moves, with its search and the one before."""
    game, remarks, last = Game(), Remarks(), None
    players = parse_player("random"), parse_player(spec)
    while not game.outcome:
        result = players[len(game.moves) % 2].choose(Turn.of(game, seed=seed))
        node = game.play(result.move)
        if len(game.moves) % 2 == 0 and node.move != PASS:
            if text := remarks.after(node, result, rated=rated):
                yield text, node, result, last
            last = result


@pytest.mark.parametrize("spec", ["level1", "easy", "level5"])
def test_remarks_are_rare_and_true_and_give_nothing_away_in_a_rated_game(spec):
    for seed in range(4):
        said = list(remarks_of(spec, seed, rated=True))
        assert 1 <= len(said) <= 4
        for text, node, result, last in said:
            yours, choices = node.parent, len(node.parent.position.legal_moves())
            name = node.position.move_name
            true = {
                f"I did not expect {name(yours.move)}.": last.pv[1:2] not in ((), (yours.move,)),
                "I saw your last 3 moves coming.": last.pv[1:2] == (yours.move,),
                f"You left me only {name(node.move)}.": choices == 1,
                f"I tried {choices} moves, and never looked at your reply.": len(result.pv) == 1,
                f"I looked at {result.nodes:,} positions for that one.": True,
            }
            assert true[text]
