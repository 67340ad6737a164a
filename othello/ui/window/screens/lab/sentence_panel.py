"""The panel under the tree: this step's sentence or a question, and the playback controls."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from othello.app import messages
from othello.lab.control import PlaybackControl
from othello.lab.layout.colors import Activity, activity_of
from othello.lab.narration.node_details import heuristic_terms, sum_text
from othello.lab.narration.sentences import headline_step, sentence
from othello.lab.playback import AUTO, SPEEDS, speed_name
from othello.lab.quiz import Quiz
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import facts
from othello.lab.recording.soundness import Bug, fault_in
from othello.lab.recording.stack import recurrence
from othello.lab.watched import WatchedSearch
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_bottom, cut_right, cut_top, inset, spread
from othello.ui.window.kit.menu import select
from othello.ui.window.kit.theme import BOLD, CONTROL, GAP, Ink, Theme
from othello.ui.window.kit.widgets import Button, Look, Slider, Widget, icon_button
from othello.ui.window.screen import Context
from othello.ui.window.screens.lab.layout import packed, sized
from othello.ui.window.views.cards import ink_of, stroke_of

SIZES = 19, 17, 16, 15, 14, 13, 12
PROJECTED_SIZES = 30, 27, 24, 21, *SIZES
SPEED_WIDTH = 96


@dataclass
class Answer(Button):
    """A choice in the quiz, in type that the back of a room can read."""

    def face(self, canvas: Canvas, look: Look) -> None:
        color, _ = self.draw_ground(canvas, look)
        style = BOLD.sized(20 if len(self.label) < 5 else 16)
        canvas.text(self.label, self.rect.center, style, color, "center")


class SentencePanel:
    """The sentence over a row of controls. A projector has it large, over the scrubber alone."""

    def __init__(self, panel: FRect, control: PlaybackControl, *, large: bool) -> None:
        self._panel, self._control, self._large = panel, control, large
        height = 18 if large else CONTROL - 2
        self._row, self._text_area = cut_bottom(inset(panel, GAP, 6), height, 2)

    def widgets(self, app: Context) -> list[Widget]:
        control, track = self._control, self._row
        controls: list[Widget] = []
        if not self._large:
            place, track = cut_right(track, SPEED_WIDTH, 4)
            speeds = {speed: speed_name(speed) for speed in (AUTO, *SPEEDS)}
            speed = select(app, place, speeds, control.playback.speed, control.set_speed, "speed")
            speed.tip, speed.kind = "Steps a second", "quiet"
            keys, jumps = packed(track, self._steps()), packed(track, self._jumps(), right=True)
            left, right = keys[-1].rect.right + 4, jumps[0].rect.x if jumps else track.right
            track, controls = FRect(left, track.y, right - left, track.h), [*keys, *jumps, speed]
        tree, step = control.active.tree, control.playback.step
        ticks = [
            (at, stroke_of(app.theme, activity))
            for steps, activity in ((tree.cutoffs, Activity.PRUNING), (tree.hits, Activity.TABLE))
            if len(steps) < track.w / 20 and not control.quiz.on  # they would give its answers away
            for at in steps
        ]
        scrubber = Slider(track, max(0, step), max(0, tree.last), control.seek, ticks)
        scrubber.name, scrubber.enabled = "scrubber", tree.steps > 1
        return [*self._prompts(), scrubber, *controls]

    def buttons(self) -> list[Button]:
        """The playback controls, whether or not they are in view."""
        return [*self._steps(), *self._jumps()]

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self._panel)
        text, working, color = self._narration(canvas.theme)
        story = inset(self._text_area, 6, 2)
        canvas.fill(FRect(story.x, story.y + 2, 4, story.h - 4), color, 2)
        right = min([story.right + GAP, *(button.rect.x for button in self._prompts())]) - GAP
        area = FRect(story.x + 16, story.y, right - story.x - 16, story.h)
        both = f"{text}\n{working}".strip()
        style = canvas.largest(both, area, PROJECTED_SIZES if self._large else SIZES)
        area = inset(area, 0, max(0, area.h - canvas.height(both, area.w, style)) / 2)
        below = cut_top(area, canvas.paragraph(text, area, style), 0)[1]
        if working and below.h >= style.line - 2:
            canvas.paragraph(working, below, style.sized(max(12, style.size * 0.82)), color)

    def _narration(self, theme: Theme) -> tuple[str, str, Ink]:
        """The sentence, any working beneath it, and their colour."""
        control = self._control
        watched, rival = control.active, control.session.rival
        tree, step = watched.tree, control.step_of(watched)
        if control.quiz.question is not None:
            return _quiz_narration(control.quiz, theme)
        if watched.error and step == tree.last:
            # With no tree to show, the stage has the error already.
            advice = "Mend the file and save it: the search then runs again." * bool(watched.files)
            return messages.sentence(watched.error) if tree.steps else advice, "", theme.warning
        if verdict := control.verdict:
            return verdict, control.account, theme.blue
        if step < 0:
            return "", "", theme.border
        if watched.playback.blurred:
            step = headline_step(tree, step)
        text, working, color = sentence(tree, step), "", ink_of(theme, activity_of(tree.kind(step)))
        if fault_in(tree, step):
            color = theme.danger
        elif tree.kind(step) is StepKind.LEAF:
            terms = heuristic_terms(tree, tree.current(step), watched.explainer)
            working = sum_text(terms, tree.root.turn) if terms else watched.explainer.error
        elif tree.kind(step) in (StepKind.DIVIDE, StepKind.COMBINE):
            working = recurrence(tree, step)
        elif watched.playback.at_end and watched.fault:
            working, color = "Do not trust it: this search has an unsound step.", theme.danger
            if watched.fault.bug is Bug.MISSED_CUTOFF:
                working = "It does more work than it needs to: it misses a chance to prune."
        elif watched.playback.at_end and rival is None:
            working = control.account
        if rival is not None:
            text = f"{'Right' if watched is rival else 'Left'}: {text}"
        return text, working, color

    def _prompts(self) -> list[Widget]:
        """The buttons beside the sentence: a quiz's answers, or the way to a related step."""
        control, quiz, watched = self._control, self._control.quiz, self._control.active
        row = FRect(self._text_area.x, self._text_area.centery - 17, self._text_area.w - 4, CONTROL)
        if (question := quiz.waiting) is not None:
            width = 92 if len(question.choices[0]) > 5 else 56
            row = cut_right(row, len(question.choices) * (width + 6) - 6)[0]
            places = spread(row, *[width] * len(question.choices), gap=6)
            return [
                Answer(place, choice, partial(control.answer, choice), action=f"lab_choice_{n}")
                for n, (place, choice) in enumerate(zip(places, question.choices, strict=True), 1)
            ]
        place = cut_right(row, 96)[0]
        if quiz.question is not None:
            return [Button(place, "Next", control.carry_on, action="lab_next", kind="primary")]
        if watched.fault and watched.playback.at_end and watched.fault.step != watched.tree.last:
            show = partial(control.seek, watched.fault.step)
            return [Button(place, "Show it", show, action="lab_first_visit")]
        if not watched.playback.blurred and (first := _first_visit(watched)) != NO_NODE:
            visit = partial(control.seek, watched.tree.left(first))
            return [Button(place, "First visit", visit, action="lab_first_visit")]
        return []

    def _steps(self) -> list[Button]:
        control, playback = self._control, self._control.playback
        onward, back = playback.step < playback.tree.last, playback.step > 0
        tip = "Pause" if playback.playing else "Play"
        play = Button(sized(52), "", control.toggle, action="lab_play", icon=tip.lower(), tip=tip)
        if control.lesson is None and control.quiz.question is None:  # else Next comes first
            play.kind = "primary"
        icon = partial(icon_button, sized(30))
        return [
            icon("to_start", "First step", partial(control.seek, 0), "lab_start", back),
            icon("left", "Step back", partial(control.step, -1), "lab_back", back),
            play,
            icon("right", "Step forward", partial(control.step, 1), "lab_forward", onward),
            icon("to_end", "Skip to the end", control.skip, "lab_skip", not playback.at_end),
        ]

    def _jumps(self) -> list[Button]:
        """To the next cutoff and the next hit, for searches that have any."""
        control, jumps = self._control, []
        trees = [watched.tree for watched in control.session.searches]
        button = partial(Button, sized(60), kind="quiet")
        if any(tree.cutoffs for tree in trees):
            jump = partial(control.jump, lambda tree: tree.cutoffs)
            jumps.append(button("Cutoff", jump, action="lab_cutoff", tip="Next cutoff"))
        if any(tree.hits for tree in trees):
            jump = partial(control.jump, lambda tree: tree.hits)
            jumps.append(button("DP hit", jump, action="lab_hit", tip="Next DP hit"))
        return jumps


def _first_visit(watched: WatchedSearch) -> int:
    step = watched.playback.step
    node = watched.folds.selection(step)
    node = watched.tree.current(step) if node == NO_NODE else node
    return NO_NODE if node == NO_NODE else facts(watched.tree, node, step).first_visit


def _quiz_narration(quiz: Quiz, theme: Theme) -> tuple[str, str, Ink]:
    question = quiz.question
    assert question is not None
    if quiz.given is None:
        return question.text, "", theme.warning
    right = quiz.given == question.answer
    verdict = "Right." if right else f"Not quite: the answer is {question.answer.lower()}."
    score = f"{quiz.right} of {quiz.answered} right"
    return f"{verdict} {question.because}", score, theme.accent if right else theme.danger
