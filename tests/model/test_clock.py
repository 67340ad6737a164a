import pytest

from othello.model import Color
from othello.model.clock import Clock, TimeControl
from othello.model.errors import NotationError
from tests.support import FakeTime


@pytest.mark.parametrize(
    ("text", "base", "increment"),
    [
        ("5m+3s", 300, 3),
        ("90s", 90, 0),
        ("1h", 3600, 0),
        (" 5 + 3 ", 300, 3),
        ("0.5M+0.1S", 30, 0.1),
    ],
)
def test_time_controls(text, base, increment):
    control = TimeControl.parse(text)
    assert control == TimeControl(base, increment) == TimeControl.parse(str(control))


@pytest.mark.parametrize("text", ["", "0", "soon", "-5m", "5m+", "5x", "nan", "9" * 400])
def test_bad_time_controls(text):
    with pytest.raises(NotationError, match=r"5m\+3s"):
        TimeControl.parse(text)


def test_only_the_running_side_loses_time_and_a_move_earns_the_increment():
    time = FakeTime()
    clock = Clock(TimeControl(60, 2), time)
    clock.run(Color.BLACK)
    time.now += 10
    clock.press(Color.BLACK)
    time.now += 5
    clock.pause()
    time.now += 500
    assert [clock.remaining(color) for color in Color] == [52, 55]
    assert clock.flagged is None


def test_an_increment_does_not_raise_a_fallen_flag():
    time = FakeTime()
    clock = Clock(TimeControl(60, 2), time)
    clock.run(Color.BLACK)
    time.now += 61
    clock.press(Color.BLACK)
    assert clock.flagged is Color.BLACK


@pytest.mark.parametrize(
    "text", ["20000h", "999999h", "0.00001s", "1234567s", "1.1h+0.1m", "90.123456s+20000h"]
)
def test_what_is_printed_reads_back(text):
    control = TimeControl.parse(text)
    assert TimeControl.parse(str(control)) == control


def test_each_side_may_have_its_own_time():
    clock = Clock(TimeControl(60, 1), lambda: 0, white=TimeControl(300, 5))
    for color in Color:
        clock.press(color)
    assert [clock.remaining(color) for color in Color] == [61, 305]
