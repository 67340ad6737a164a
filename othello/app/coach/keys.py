"""The coach's keys."""

from typing import Final

from othello.app.bindings import Binding

COACH_KEYS: Final = {
    "coach_back": Binding(("left",), "Review: one move back"),
    "coach_forward": Binding(("right",), "Review: one move on"),
    "coach_earlier": Binding(("up",), "Review: the previous error"),
    "coach_later": Binding(("down",), "Review: the next error"),
    "coach_best": Binding(("b",), "Review: the better line, and back"),
    "coach_try": Binding(("t",), "Review: try another move instead"),
    "coach_turning": Binding(("g",), "Review: go to the turning point"),
    "coach_tab": Binding(("m",), "Review: the summary or the moves"),
    "coach_deeper": Binding(("d",), "Review: solve two more moves"),
    "coach_retry": Binding(("r",), "Review: retry the mistakes"),
    "coach_page": Binding(("w",), "Review: save as a web page"),
    "coach_answer": Binding(("s",), "Show the answer"),
    "coach_next": Binding(("n", "space"), "Next mistake, puzzle or step"),
    "coach_kind": Binding(("d",), "Another kind of puzzle"),
    "coach_pass": Binding(("p",), "Lesson: pass"),
    "coach_level": Binding(("n",), "Record: take the suggested level"),
}
