from othello.engines.events import Iteration, Line, Progress, Variation
from othello.engines.score import Kind, Score, Unit
from othello.lab.lessons import LESSONS
from othello.lab.recording.recorder import Recorder
from othello.lab.session import LabTab


def test_comparing_shows_the_same_value_for_different_work(lab):
    lab.open("alphabeta:depth=4")
    lab.press("c")
    lab.searched()
    lab.let_pass(1)
    main, rival = lab.session.searches
    assert (
        main.tree.counts(main.playback.step).nodes == rival.tree.counts(rival.playback.step).nodes
    )
    lab.let_pass(2.2)
    assert lab.shows("Both choose d3, worth −1. The left takes 133 nodes and the right 317")

    lab.press("b")
    lab.click("With pruning")
    lab.press("b")
    lab.click("With DP")
    lab.press("<", "s")
    lab.click("Worst first")
    lab.searched()
    titles = [watched.title for watched in lab.session.searches]
    assert titles == ["Alpha-beta, depth 3, worst first", "Dynamic programming, depth 3"]
    lab.press("i")
    assert lab.shows("Right: DP HIT!")


def test_the_chart_fills_in_and_stops_when_left(lab):
    lab.open("greedy")
    lab.press("g")
    lab.wait(lambda: sum(point.depth == 4 for point in lab.session.growth.points) == 9)
    assert lab.shows("Nodes against depth") and "d/2" in lab.texts()
    lab.move((lab.screen.places.stage.x + 345, 400))
    assert lab.shows("AT DEPTH 4") and {"317", "133", "131"} <= set(lab.texts())
    lab.press("t")
    lab.wait(lambda: lab.app.services.analyst.idle and lab.app.services.player.idle)


def test_the_lessons_from_first_to_last(lab):
    lab.open("greedy")
    lab.press("l", "1", *"]" * 9)
    for page in (page for lesson in LESSONS for page in lesson.pages):
        lab.searched()
        lab.let_pass(0.3)
        assert lab.shows(page.text)
        assert lab.session.main.playback.step == page.stop.step(lab.tree)
        assert (lab.session.rival is None) == (page.versus is None)
        lab.press("enter")
    assert lab.session.tab is LabTab.LESSONS


def test_the_quiz_stops_hides_the_answer_and_keeps_score(lab):
    lab.open("alphabeta:depth=2", "f5d6")
    lab.press("end", "q")
    lab.let_pass(3)
    assert lab.shows("What is this node worth?") and lab.texts().count("?") == 1
    assert not lab.shows("β=−1")
    lab.press("3")
    assert lab.shows("β=−1")
    assert lab.shows("Not quite: the answer is −1.") and lab.shows("0 of 1 right")
    lab.press("enter")
    lab.let_pass(1)
    assert lab.shows("Is White’s next move, d3, searched or pruned?")
    lab.click("Searched")
    assert lab.shows("Right.") and lab.shows("1 of 2 right")


def test_an_engine_that_reports_iterations_shows_their_lines_values_and_speed(lab):
    def iterate():
        yield Progress(42_000)
        scores = (Score(value, Unit.DISCS, Kind.ESTIMATE) for value in (1.5, -2.5))
        yield Iteration(9, tuple(map(Variation, ((19, 18), (26,)), scores)))
        return Line(0)

    lab.open("greedy")
    lab.session.search("greedy")
    lab.session.main.stop()
    recorder = Recorder(lab.tree.root, lab.tree.extend)
    list(recorder.tap(iterate()))
    recorder.finish()
    lab.press("end")
    assert {"9", "d3 c3", "+1.5", "c4", "−2.5", "42k", "A SECOND"} <= set(lab.texts())
