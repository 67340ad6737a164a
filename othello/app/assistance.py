"""Every kind of help in a game, for both interfaces, and whether the game still counts."""

from dataclasses import replace
from typing import Protocol

from othello.app.analysis import Analysis
from othello.app.heat import Heat, heat_of_scores, heat_of_weights
from othello.app.services import Services
from othello.app.setup import Aid, Help, Setup
from othello.coach.causes.trials import tested_moves
from othello.coach.hints import HintStep, blunder_warning, hint
from othello.coach.jobs import Query
from othello.coach.review.verdict import Verdict
from othello.engines.events import Variation
from othello.jobs import JobSlot
from othello.model import Game, Move, Position

HINT_DEPTH = 10  # a hint waits for this depth, or for the analysis to end, before it speaks
COMMITTED_AT = 10  # the move from which help no longer gets a player out of a loss
_SETTINGS = {Aid.HEATMAP: "heatmap", Aid.BAR: "evaluation_bar", Aid.WARNING: "blunder_warning"}
_GIVES_AWAY = {Aid.HEATMAP: Help.HEATMAP, Aid.BAR: Help.EVALUATION, Aid.PANEL: Help.SEARCH}
_REASONS = {
    Help.HINT: "you took a hint",
    Help.WARNING: "you were warned of a blunder",
    Help.HEATMAP: "the heatmap was shown",
    Help.EVALUATION: "the evaluation was shown",
    Help.SEARCH: "the search was shown",
    Help.REVIEW: "it was reviewed before its end",
    Help.UNDO: "a move was taken back",
    Help.PLAYERS: "a side changed hands",
    Help.DEPTH: "the opponent’s depth was changed",
    Help.WATCHING: "you are watching it think",
    None: "it is not a whole, unaided game",
}


class AssistedGame(Protocol):
    """The part of the controller that help depends on."""

    services: Services
    game: Game
    setup: Setup

    @property
    def human_to_move(self) -> bool: ...

    @property
    def finished(self) -> bool: ...

    def amend(self, setup: Setup) -> None: ...


def can_count(game: Game, setup: Setup) -> bool:
    """Whether a game like this is one for the record, if it is played whole and unaided."""
    return not _why_never(game, setup)


def _why_never(game: Game, setup: Setup) -> str:
    if setup.study or setup.you is None:
        return "it is not against the computer"
    if setup.opponent is None:
        return "this opponent has no rating"
    if game.size != 8:
        return "the board is not 8×8"
    return "" if game.root.position == Position.start() else "the start was not even"


class Assistance:
    """One game's hints, warnings and overlays. Sets of squares are bitboards."""

    def __init__(self, play: AssistedGame) -> None:
        self.analysis = Analysis(play.services)
        self.warning = ""
        self.doubted = 0  # the square that the warning is about
        self._play = play
        self._services = play.services
        self._position = play.game.position
        self._hints: tuple[HintStep, ...] = ()
        self._hints_asked = 0
        self._review_ready = False
        self._jobs = JobSlot(play.services.analyst)
        self._lines: tuple[Variation, ...] = ()  # of the analysis, once it was deep enough
        self._tested: tuple[Verdict, ...] | None = None

    @property
    def counts(self) -> bool:
        """Whether the result goes into the player's record, whatever it is."""
        return self.loss_counts and self._play.setup.helped is None

    @property
    def loss_counts(self) -> bool:
        return self._play.setup.rated and can_count(self._play.game, self._play.setup)

    @property
    def committed(self) -> bool:
        """Whether the game is rated, unfinished, and too far gone for help to leave it unrated."""
        game = self._play.game
        far = game.discs_placed(game.last) + 1 >= COMMITTED_AT or self._play.setup.helped
        return self.loss_counts and not self._play.finished and bool(far)

    @property
    def status(self) -> str:
        """Whether it counts, to be kept in view. Empty unless it is a game against the computer."""
        game, setup = self._play.game, self._play.setup
        if setup.study or setup.you is None:
            return ""
        if self.loss_counts:
            return f"Only a loss counts: {_REASONS[setup.helped]}" if setup.helped else "Rated game"
        never = "" if setup.helped else _why_never(game, setup)
        return f"Not rated: {never or _REASONS[setup.helped]}"

    def gives_away(self, aid: Aid) -> Help | None:
        """The help that switching that now would be, if any."""
        return None if self.shows(aid) else _GIVES_AWAY.get(aid)

    def note(self, kind: Help) -> None:
        """The player has had help. That makes the game unrated or, later on, gives up the win.

        Once a game is over, its result is in the record, and playing on is only practice.
        """
        play = self._play
        if play.finished and self.loss_counts and kind is Help.UNDO:
            play.amend(replace(play.setup, rated=False, helped=kind))
        elif self.counts and not play.finished:
            play.amend(replace(play.setup, rated=self.committed, helped=kind))

    def shows(self, aid: Aid) -> bool:
        return aid in self._play.setup.aids or self._on_by_default(aid)

    def toggle(self, aid: Aid) -> None:
        """On is for this game or match alone. Off also ends a setting that switched it on."""
        play, wanted = self._play, not self.shows(aid)
        aids = play.setup.aids
        if aid is Aid.HEATMAP and Aid.WEIGHTS in aids:  # they share the board
            aids, wanted = aids - {Aid.WEIGHTS}, True
        if not wanted and self._on_by_default(aid):
            self._services.settings_file.update(**{_SETTINGS[aid]: False})
        play.amend(replace(play.setup, aids=aids | {aid} if wanted else aids - {aid}))
        if wanted and aid in _GIVES_AWAY:
            self.note(_GIVES_AWAY[aid])

    def _on_by_default(self, aid: Aid) -> bool:
        """Friends get no help from the engine that they have not asked for in their match."""
        if aid not in _SETTINGS or self._play.setup.friends:
            return False
        return bool(getattr(self._services.settings, _SETTINGS[aid]))

    @property
    def shows_values(self) -> bool:
        return self.shows(Aid.BAR) or self._shows_heatmap

    @property
    def heat(self) -> dict[int, Heat]:
        if self.shows(Aid.WEIGHTS):
            return heat_of_weights(self._position.size)
        shown = self._shows_heatmap and not self._play.game.outcome
        return heat_of_scores(self.analysis.move_scores) if shown else {}

    @property
    def hint(self) -> HintStep | None:
        """The step of the hint that has been reached, once the analysis has found it."""
        return self._hints[: self._hints_asked][-1] if self._hints else None

    @property
    def awaits_hint(self) -> bool:
        return bool(self._hints_asked and not self._hints)

    @property
    def has_more_hints(self) -> bool:
        return self._hints_asked < len(self._hints)

    @property
    def legend(self) -> str:
        """What the marks on the board mean."""
        result, lines = self.analysis.result, []
        if self.shows(Aid.WEIGHTS):
            lines.append("Each square's weight, as Medium and Hard see it.")
        elif self.shows(Aid.HEATMAP) and result:
            unit = result.score.unit.value
            value = "book value" if self.analysis.from_book else "value"
            whose = ", by the analyst" if self.shows(Aid.PANEL) else ""
            lines.append(f"Each move's {value} for {self._position.turn}, in {unit}{whose}.")
            lines.append("Yellow is best.")
        if self.shows(Aid.STABLE):
            lines.append("Yellow rings: stable discs, which can never flip.")
        if self.shows(Aid.FRONTIER):
            lines.append("Red rings: frontier discs, next to an empty square.")
        return " ".join(lines)

    @property
    def ready(self) -> bool:
        """Whether the moves are searched, and their reasons tested, for a hint or a warning."""
        return self._tested is not None or (self.analysis.finished and not self.analysis.result)

    def update(self, *, overlays: bool = True) -> bool:
        """Keep up with the game. True if there is news. The terminal draws no `overlays`."""
        play = self._play
        self._follow_game()
        coaching = bool(self._hints_asked or (self.shows(Aid.WARNING) and play.human_to_move))
        wanted = self._position if coaching or (overlays and self.shows_values) else None
        news = self.analysis.look_at(wanted, best_engine=coaching)
        if not (coaching and self._is_testing()):
            news |= self.analysis.follow(wanted, best_engine=coaching)
        if self.awaits_hint and self._tested is not None:
            self._hints, news = hint(self._position, self._lines, self._tested), True
        for aid, kind in _GIVES_AWAY.items():
            if overlays and self.shows(aid):
                self.note(kind)
        if not self._review_ready and (play.finished or play.setup.study):
            self._review_ready = True
            self._services.warm_up_analyst(play.game.size)
        return news

    def rest(self) -> None:
        """Free the analyst for other work."""
        self.analysis.follow(None)
        self._jobs.stop()

    def next_hint(self) -> None:
        """Ask for a hint. Each call in the same position gives a little more away."""
        self._follow_game()
        self.note(Help.HINT)
        self._hints_asked += 1
        self.dismiss_warning()

    def dismiss_warning(self) -> None:
        """Take back the move that was warned about, which was never played."""
        self.warning, self.doubted = "", 0

    def objects_to(self, move: Move) -> bool:
        """Whether to hold a move back and warn about it. The second time, it gives way."""
        result = self.analysis.result
        wanted = self.shows(Aid.WARNING) and not self._play.setup.study
        current = self._position == self._play.game.position
        if (
            not (wanted and current and result and self._position.flips(move))
            or self.doubted == 1 << move
        ):
            return False
        self.warning = blunder_warning(self._position, result.lines, self._tested or (), move) or ""
        self.doubted = 1 << move if self.warning else 0
        if self.warning:
            self.note(Help.WARNING)
        return bool(self.warning)

    def _is_testing(self) -> bool:
        """Once the analysis is deep enough, it makes way for the tests of the reasons."""
        result = self.analysis.result
        if result and not self._lines and (self.analysis.finished or result.depth >= HINT_DEPTH):
            self._lines = tuple(result.lines)
        if self._lines and self._tested is None:
            query = Query(tested_moves, self._position, self._lines)
            self._tested = () if self._jobs.error else self._jobs.result(query)
        return bool(self._lines) and self._tested is None

    @property
    def _shows_heatmap(self) -> bool:
        return self.shows(Aid.HEATMAP) and not self.shows(Aid.WEIGHTS)

    def _follow_game(self) -> None:
        """A hint or a warning lasts only as long as the turn that it is about."""
        if self._play.game.position != self._position or not self._play.human_to_move:
            self._position = self._play.game.position
            self._hints, self._hints_asked, self.warning, self.doubted = (), 0, "", 0
            self._lines, self._tested = (), None
            self._jobs.stop()
