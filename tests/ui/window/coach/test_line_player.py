from othello.coach.review.demonstration import demonstration
from othello.ui.window.views.board_colors import BLACK_DISC, WHITE_DISC
from othello.ui.window.views.line_player import LinePlayer
from tests.coach.support import names, verdict
from tests.support import after

ERROR = verdict(after("e6d6c7f3d3c6f5f6g7b8d7e8"), "b7 a8", "b6")


def test_it_plays_the_error_and_then_the_better_move_each_from_the_start():
    clock, (played, better) = [0.0], demonstration(ERROR)
    player = LinePlayer(lambda: clock[0])
    player.play(played, better)
    assert not player.update()
    seen = [(player.position, "")]
    while player.playing:
        clock[0] += 0.1
        if player.update():
            seen.append((player.position, "".join(names(each) for each, _ in player.marks.tints)))
    assert [position for position, _ in seen] == [*played.positions, *better.positions]
    assert [tint for _, tint in seen] == ["", "", "a8", "", "b6 a8"]
    assert player.line is better
    player.step(-2)
    assert (player.line, player.position) == (played, played.board)
    player.stop()
    assert player.line is None


def test_a_number_keeps_the_colour_that_placed_its_disc():
    player = LinePlayer(lambda: 0)
    player.play(demonstration(ERROR)[0])
    player.step(2)
    assert player.position.at("b7") is player.position.at("a8")
    assert [ink for *_, ink in player.marks.badges] == [BLACK_DISC, WHITE_DISC]
