"""What helps a player during a game: heatmaps, the evaluation, overlays, hints and warnings."""

from othello.app.analysis import Analysis
from othello.app.controller import Controller
from othello.app.heat import Heat, heat_of_scores, heat_of_weights
from othello.coach import HintStep, blunder_warning, frontier_discs, hint, stable_discs
from othello.engines import Score
from othello.model import Move

HINT_DEPTH = 10  # a hint waits for this depth, or for the analysis to end, before it speaks


class Aids:
    """Sets of squares here are bitboards, and are empty while their aid is switched off."""

    def __init__(self, controller: Controller) -> None:
        self.analysis = Analysis(controller.services)
        self.weights_shown = self.stable_shown = self.frontier_shown = False
        self.warning = ""
        self.doubted = 0  # the square that the warning is about
        self._controller = controller
        self._services = controller.services
        self._position = controller.game.position
        self._hints: tuple[HintStep, ...] = ()
        self._hints_asked = 0
        self._review_ready = False

    @property
    def shows_values(self) -> bool:
        settings = self._services.settings
        return settings.evaluation_bar or (settings.heatmap and not self.weights_shown)

    @property
    def black_score(self) -> Score | None:
        return self.analysis.black_score

    @property
    def heat(self) -> dict[int, Heat]:
        if self.weights_shown:
            return heat_of_weights(self._position.size)
        shown = self._services.settings.heatmap and not self._controller.game.outcome
        return heat_of_scores(self.analysis.move_scores) if shown else {}

    @property
    def stable(self) -> int:
        return stable_discs(self._position) if self.stable_shown else 0

    @property
    def frontier(self) -> int:
        return frontier_discs(self._position) if self.frontier_shown else 0

    @property
    def hint(self) -> str:
        if not self._hints:
            return "Thinking of a hint…" if self._hints_asked else ""
        return self._hints[: self._hints_asked][-1].text

    @property
    def has_more_hints(self) -> bool:
        return self._hints_asked < len(self._hints)

    @property
    def hinted(self) -> int:
        return self._hints[: self._hints_asked][-1].squares if self._hints else 0

    @property
    def legend(self) -> str:
        """What the marks on the board mean."""
        result, lines = self.analysis.result, []
        if self.weights_shown:
            lines.append("Each square's weight, as Medium and Hard see it.")
        elif self._services.settings.heatmap and result:
            unit = result.score.unit.value
            lines.append(f"Each move's value for {self._position.turn}, in {unit}. Yellow is best.")
        if self.stable_shown:
            lines.append("Yellow rings: stable discs, which can never flip.")
        if self.frontier_shown:
            lines.append("Red rings: frontier discs, next to an empty square.")
        return " ".join(lines)

    def update(self) -> bool:
        """Keep up with the game. True if there is news."""
        controller, settings = self._controller, self._services.settings
        if controller.game.position != self._position or not controller.human_to_move:
            self._position = controller.game.position
            self._hints, self._hints_asked, self.warning, self.doubted = (), 0, "", 0
        watchful = settings.blunder_warning and controller.human_to_move
        coaching = bool(self._hints_asked or watchful)
        wanted = self._position if coaching or self.shows_values else None
        news = self.analysis.follow(wanted, best_engine=coaching)
        result = self.analysis.result
        awaited = self._hints_asked and not self._hints
        if awaited and result and (self.analysis.finished or result.depth >= HINT_DEPTH):
            self._hints, news = hint(self._position, result.lines), True
        if self.heat and not self.weights_shown and controller.human_to_move:
            controller.stop_rating()
        if not self._review_ready and (controller.finished or controller.setup.study):
            self._review_ready = True
            self._services.warm_up_analyst()
        return news

    def rest(self) -> None:
        """Free the analyst for another screen."""
        self.analysis.follow(None)

    def toggle_heatmap(self) -> None:
        shown = self._services.settings.heatmap and not self.weights_shown
        self.weights_shown = False
        self._services.settings_file.update(heatmap=not shown)

    def toggle_weights(self) -> None:
        self.weights_shown = not self.weights_shown

    def toggle_stable(self) -> None:
        self.stable_shown = not self.stable_shown

    def toggle_frontier(self) -> None:
        self.frontier_shown = not self.frontier_shown

    def next_hint(self) -> None:
        self._controller.stop_rating()
        self._hints_asked = self._hints_asked + 1 if self._hints else 1
        self.warning, self.doubted = "", 0

    def objects_to(self, move: Move) -> bool:
        """Whether to hold a move back and warn about it. The second time, it gives way."""
        result = self.analysis.result
        wanted = self._services.settings.blunder_warning and not self._controller.setup.study
        current = self._position == self._controller.game.position
        if (
            not (wanted and current and result and self._position.flips(move))
            or self.doubted == 1 << move
        ):
            return False
        self.warning = blunder_warning(self._position, result.lines, move) or ""
        self.doubted = 1 << move if self.warning else 0
        if self.warning:
            self._controller.stop_rating()
        return bool(self.warning)
