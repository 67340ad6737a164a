"""The panel under the tree: this step's sentence or the quiz's question, and the transport."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from othello.app.lab.pane import Pane
from othello.app.lab.transport import Quiz, Transport
from othello.lab.colors import hue_of
from othello.lab.facts import facts
from othello.lab.playback import speed_name
from othello.lab.readings import heuristic_terms, sum_text
from othello.lab.record import NO_NODE, Act
from othello.lab.sentences import comparison, headline_step, sentence
from othello.ui.window import navigation
from othello.ui.window.canvas import Canvas
from othello.ui.window.lab.places import spread
from othello.ui.window.lab.shapes import ink_of
from othello.ui.window.lab.widgets import Answer, Button, Scrubber
from othello.ui.window.layout import cut_bottom, cut_right, inset
from othello.ui.window.theme import BODY, CONTROL, GAP, Ink, Theme, Type
from othello.ui.window.widgets import Widget

SCRUBBER_HEIGHT = 20


class Console:
    """Made afresh for each frame, from the panel's place and the transport's state."""

    def __init__(self, panel: FRect, transport: Transport) -> None:
        self._panel, self._transport = panel, transport
        self._wide = panel.w > 880
        self._buttons, rest = cut_bottom(inset(panel, GAP), CONTROL - 2, 2)
        self._scrubber, self._story = cut_bottom(rest, SCRUBBER_HEIGHT, 0)

    def widgets(self) -> list[Widget]:
        transport = self._transport
        tree, step = transport.driver.tree, transport.step_of(transport.driver)
        scrubber = Scrubber(
            self._scrubber,
            max(0, step),
            max(0, tree.last),
            transport.seek,
            name="scrubber",
            enabled=tree.steps > 1,
            tree=None if transport.quiz.on else tree,
        )
        return [*self._prompts(), scrubber, *self._controls()]

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self._panel)
        text, working, color = self._narration(canvas.theme)
        story = inset(self._story, 6, 2)
        canvas.fill(FRect(story.x, story.y + 2, 4, story.h - 4), color, 2)
        right = min([story.right + GAP, *(button.rect.x for button in self._prompts())]) - GAP
        area = FRect(story.x + 16, story.y, right - story.x - 16, story.h)
        for size in (19, 17, 16, 15, 14, 13)[
            bool(working) :
        ]:  # the largest at which all of it fits
            style, small = BODY.sized(size), BODY.sized(size - 2)
            lines = [
                (line, style, canvas.theme.text) for line in _wrap(canvas, text, area.w, style)
            ]
            if working:
                lines += [(line, small, color) for line in _wrap(canvas, working, area.w, small)]
            if len(lines) * (pitch := size * 1.28) <= area.h + 2:
                break
        lines = lines[: int((area.h + 4) // pitch)]
        for row, (line, face, ink) in enumerate(lines):
            canvas.text(
                line, (area.x, area.centery + (row - (len(lines) - 1) / 2) * pitch), face, ink
            )

    def _narration(self, theme: Theme) -> tuple[str, str, Ink]:
        """The sentence, any working beneath it, and their colour."""
        transport = self._transport
        pane, rival = transport.driver, transport.session.rival
        tree, step = pane.tree, transport.step_of(pane)
        if transport.quiz.question is not None:
            return _quiz_narration(transport.quiz, theme)
        if pane.error and step == tree.last:
            return navigation.sentence(pane.error), "", theme.warning
        ended = all(each.playback.at_end for each in transport.session.panes)
        if rival and ended and (verdict := comparison(transport.session.main.tree, rival.tree)):
            return verdict, "", theme.blue
        if step < 0:
            return "", "", theme.border
        if pane.playback.blurred:
            step = headline_step(tree, step)
        text, working = sentence(tree, step), ""
        if tree.act(step) is Act.LEAF:
            terms = heuristic_terms(tree, tree.current(step), pane.heuristic)
            working = sum_text(terms, tree.root.turn) if terms else ""
        if rival is not None:
            text = f"{'Right' if pane is rival else 'Left'}: {text}"
        return text, working, ink_of(theme, hue_of(tree.act(step)))

    def _prompts(self) -> list[Widget]:
        """The buttons beside the sentence: a quiz's answers, or the way to a hit's first visit."""
        transport, quiz = self._transport, self._transport.quiz
        row = FRect(self._story.x, self._story.centery - 17, self._story.w - 4, CONTROL)
        if (question := quiz.waiting) is not None:
            width = 104 if len(question.choices[0]) > 6 else 76 if self._wide else 64
            row = cut_right(row, len(question.choices) * (width + 6) - 6)[0]
            places = spread(row, *[width] * len(question.choices), gap=6)
            return [
                Answer(place, choice, partial(transport.answer, choice), action=f"lab_choice_{n}")
                for n, (place, choice) in enumerate(zip(places, question.choices, strict=True), 1)
            ]
        if quiz.question is not None:
            place = cut_right(row, 116)[0]
            return [Button(place, "Next", transport.carry_on, action="lab_next", kind="primary")]
        pane = transport.driver
        if not pane.playback.blurred and (first := _first_visit(pane)) != NO_NODE:
            visit = partial(transport.seek, pane.tree.columns.left[first])
            return [Button(cut_right(row, 108)[0], "First visit", visit, action="lab_first_visit")]
        return []

    def _controls(self) -> list[Widget]:
        transport, wide = self._transport, self._wide
        playback, trees = transport.playback, [pane.tree for pane in transport.session.panes]
        onward, back = playback.step < playback.tree.last, playback.step > 0
        controller = transport.session.controller
        holding = controller is not None and controller.move_in_hand
        speed, row = cut_right(self._buttons, 176 if wide else 116, 4)
        widths = (76, 54, 92, 54, 68, 74, 110, 96) if wide else (30, 30, 48, 30, 30, 50, 62, 56)
        if not wide and row.w > 520:
            widths = (36, 50, 84, 50, 62, 70, 84, 82)
        start, left, play, right, end, over, cutoff, hit = spread(row, *widths, gap=4)
        slower, rate, faster = spread(speed, *((52, 68, 52) if wide else (26, 60, 26)), gap=2)

        def quiet(
            place: FRect,
            action: str,
            call: Callable[[], object],
            enabled: bool,
            tip: str,
            label: str = "",
            icon: str = "",
        ) -> Button:
            return Button(
                place, label, call, action=action, enabled=enabled, tip=tip, icon=icon, kind="quiet"
            )

        return [
            quiet(
                start, "lab_start", partial(transport.seek, 0), back, "First step", icon="to_start"
            ),
            quiet(left, "lab_back", partial(transport.step, -1), back, "Step back", icon="left"),
            Button(
                play,
                "",
                transport.toggle,
                action="lab_play",
                icon="pause" if playback.playing else "play",
                kind="primary",
                tip="Pause" if playback.playing else "Play",
            ),
            quiet(
                right,
                "lab_forward",
                partial(transport.step, 1),
                onward,
                "Step forward",
                icon="right",
            ),
            quiet(
                end,
                "lab_skip",
                transport.skip,
                holding or not playback.at_end,
                "Skip to the move" if holding else "Skip to the end",
                icon="to_end",
            ),
            quiet(over, "lab_over", transport.step_over, onward, "Step over a subtree", "Over"),
            quiet(
                cutoff,
                "lab_cutoff",
                partial(transport.jump, lambda tree: tree.columns.cutoffs),
                any(tree.columns.cutoffs for tree in trees),
                "Next cutoff",
                "Cutoff",
            ),
            quiet(
                hit,
                "lab_hit",
                partial(transport.jump, lambda tree: tree.columns.hits),
                any(tree.columns.hits for tree in trees),
                "Next DP hit",
                "DP hit",
            ),
            quiet(
                slower,
                "lab_slower",
                partial(transport.change_speed, -1),
                True,
                "Slower",
                icon="minus",
            ),
            Button(
                rate,
                speed_name(playback.speed),
                partial(transport.change_speed, 0),
                action="lab_auto",
                kind="quiet",
                tip="Steps a second. Auto plays a search in three seconds",
            ),
            quiet(
                faster,
                "lab_faster",
                partial(transport.change_speed, 1),
                True,
                "Faster",
                icon="plus",
            ),
        ]


def _wrap(canvas: Canvas, text: str, width: float, style: Type) -> tuple[str, ...]:
    """Every step has a new sentence, and most need no wrapping, which is slow."""
    fits = "\n" not in text and canvas.measure(text, style) <= width
    return (text,) if fits else canvas.wrap(text, width, style)


def _first_visit(pane: Pane) -> int:
    step = pane.playback.step
    node = pane.folds.selection(step)
    node = pane.tree.current(step) if node == NO_NODE else node
    return NO_NODE if node == NO_NODE else facts(pane.tree, node, step).first_visit


def _quiz_narration(quiz: Quiz, theme: Theme) -> tuple[str, str, Ink]:
    question = quiz.question
    assert question is not None
    if quiz.given is None:
        return question.text, "", theme.warning
    right = quiz.given == question.answer
    verdict = "Right." if right else f"Not quite: the answer is {question.answer.lower()}."
    score = f"{quiz.right} of {quiz.answered} right"
    return f"{verdict} {question.because}", score, theme.accent if right else theme.danger
