"""The search shown beside a game: the opponent's own, or a deeper one where that has too little."""

from dataclasses import replace
from typing import Final, NamedTuple

from othello.engines import Style
from othello.engines.limits import DEFAULT_DEPTH
from othello.engines.score import WIN, Kind
from othello.formats.wording import counted
from othello.jobs import WorkerPair
from othello.lab.layout.cards import Card
from othello.lab.narration.summaries import title_of
from othello.lab.narration.wording import spoken
from othello.lab.playback import AUTO
from othello.lab.recording.columns import NO_NODE, Counts
from othello.lab.recording.facts import NodeFacts, Role, best_hit, facts, nodes_saved
from othello.lab.recording.tree import Tree
from othello.lab.watched import GameSearch, WatchedSearch
from othello.players.levels import EXPERTS
from othello.players.parser import parse_player
from othello.players.player import Turn
from othello.players.spec import BUILT_IN, Spec, style_of

LEAST_DEPTH: Final = 3  # no two move orders can meet in fewer plies
STAND_IN_DEPTH: Final = 4
PLAY_SECONDS: Final = 2.0
DWELL: Final = 1.2  # seconds for which the picture stands at the first hit
LINGER: Final = 0.3  # and at the end, before the move lands
LONGEST_FRAME: Final = 0.1
RINGS: Final = "From the centre, each ring looks one move further ahead."


class EngineTurn(NamedTuple):
    """An engine of the game, the player that it runs with DP as it is now, and its search."""

    name: str
    spec: str
    search: GameSearch


class Commentary:
    """Chooses the search to show for each turn of a game, and plays it out once."""

    def __init__(self, workers: WorkerPair) -> None:
        self.watched: WatchedSearch | None = None
        self.title = ""
        self.label = ""  # whose search this is
        self._workers = workers
        self._subject: object = None
        self._over = False
        self._work: dict[int, Counts] = {}  # of the last search shown at each move
        self._dwelt = self._ended_for = 0.0
        self._best_hit: int | None = None

    @property
    def holds_move(self) -> bool:
        """Whether the search that chooses the engine's move has yet to be seen to its end."""
        watched = self.watched
        return watched is not None and watched.thinking is not None and self._ended_for < LINGER

    @property
    def hit(self) -> int | None:
        """The step of the hit to tell of: the first as it happens, and at the end the best."""
        if (watched := self.watched) is None or not (hits := watched.tree.hits):
            return None
        if watched.playback.at_end:
            return self._best_hit
        return hits[0] if watched.playback.step >= hits[0] else None

    @property
    def no_choice(self) -> str:
        """What to say in place of a picture, if the search had only one line to follow."""
        if self.watched is None or not (tree := self.watched.tree).finished or not tree.nodes:
            return ""
        moves = tree.root.legal_moves()
        if len(moves) > 1 or tree.totals.leaves > len(tree.roots(tree.last)):
            return ""
        return f"Only one move: {tree.name(moves[0])}" if moves else "The game is over"

    def sentence(self, card: Card | None = None) -> str:
        """In a player's words: about `card`, or a hit, or else the best move."""
        if (watched := self.watched) is None:
            return ""
        tree, step = watched.tree, watched.playback.step
        if watched.error:
            return f"This search failed: {watched.error}"
        if card is not None:
            return _about_card(tree, card, step)
        if self._over and self.no_choice:
            return self._totals()
        if self.hit is not None:
            return _about_hit(tree, self.hit)
        root = tree.root_at(step)
        if root == NO_NODE or (known := facts(tree, root, step)).best is None:
            return "" if tree.root.is_over else RINGS
        if not watched.playback.at_end:
            return f"{RINGS} Best so far: {tree.name(known.best)}."
        forecast = _forecast(tree, known)
        if not tree.is_solved(root) and abs(known.value or 0) < WIN:
            forecast += ", by its own estimate"
        return f"{tree.root.turn}’s best move is {tree.name(known.best)}: {forecast}."

    def _totals(self) -> str:
        if not self._work:
            return ""
        nodes, _, cutoffs, hits = map(sum, zip(*self._work.values(), strict=True))
        return (
            f"In all, the searches shown looked at {counted(nodes, 'position')}, with "
            f"{counted(cutoffs, 'cutoff')} and {counted(hits, 'DP hit')}."
        )

    def follow(self, turn: Turn, *, dp: bool, engine: EngineTurn | None = None) -> None:
        """Show `engine`'s search or, where no engine has searched, one of `turn`. Call often."""
        subject, self._over = ((engine or turn), dp), turn.position.is_over
        if subject == self._subject:
            return
        self._subject, own = subject, None
        spec = f"{'dp' if dp else 'alphabeta'}:depth={STAND_IN_DEPTH}"
        turn = replace(engine.search.turn if engine else turn, clock=None)
        if engine is None:
            turn = replace(turn, seed=None)
            self.label = f"A search of the position on the board, for {turn.position.turn}."
            self.label *= not turn.position.is_over
        elif lack := _lack(engine, dp):
            turn = replace(turn, seed=None)
            self.label = f"{lack} Its moves stay its own."
        elif engine.search.tree is None or engine.search.spec != engine.spec:
            spec = engine.spec
            self.label = f"{engine.name}’s last search, run again{' with the table' * dp}."
        else:
            spec, own = engine.spec, engine.search
            self.label = f"The search behind {engine.name}’s move."
        self._stop()
        self.watched = WatchedSearch(spec, turn, AUTO, own)
        self.title = title_of(parse_player(str(Spec.parse(spec).expanded())))
        self._dwelt, self._ended_for, self._best_hit = 0, 0, None

    def update(self, seconds: float) -> bool:
        """Let time pass. True if there is something new to draw."""
        if (watched := self.watched) is None:
            return False
        changed = watched.update(self._workers)
        tree, playback, seconds = watched.tree, watched.playback, min(seconds, LONGEST_FRAME)
        before = playback.step
        if len(roots := tree.roots(tree.last)) > 2 and before < tree.entered(roots[-2]):
            playback.seek(tree.entered(roots[-2]))  # the shallow depths would only flash by
        if playback.at_end:
            self._ended_for += seconds
        elif self._dwelt < DWELL and tree.hits and playback.step == tree.hits[0]:
            self._dwelt += seconds
        else:
            playback.speed = max(tree.steps / PLAY_SECONDS, 10)
            ahead = tree.hits and not self._dwelt and tree.hits[0] >= playback.step
            playback.until = tree.hits[0] if ahead else None
            playback.playing = True
            playback.advance(seconds)
        if playback.at_end and tree.hits and self._best_hit is None:
            self._best_hit, changed = best_hit(tree) or tree.hits[0], True
        return changed or playback.step != before

    def skip(self) -> None:
        if self.watched is not None:
            self.watched.playback.skip()
            self._dwelt = DWELL

    def close(self) -> None:
        """Free the worker. The next `follow` starts afresh."""
        self._stop()
        self.watched = self._subject = None

    def _stop(self) -> None:
        if (watched := self.watched) is not None:
            watched.stop()
            self._work[len(watched.turn.moves)] = watched.tree.totals


def _about_hit(tree: Tree, step: int) -> str:
    line, first_visit = tree.names(tree.line(tree.node_at(step))), tree.first_visit(step)
    if first_visit == NO_NODE:
        return f"The table already has the answer for {line}."
    first, saved = tree.names(tree.line(first_visit)), nodes_saved(tree, first_visit)
    saving = f"saves searching {counted(saved, 'position')}" if saved else "is not rated again"
    return f"{line} reaches the same position as {first}, which {saving}."


def _about_card(tree: Tree, card: Card, step: int) -> str:
    line = tree.names(card.line) or "The position searched"
    if card.node == NO_NODE:
        return f"{line} was pruned: it could not matter, so nothing after it was searched."
    if card.role is Role.HIT:
        return _about_hit(tree, tree.entered(card.node) + 1)
    known, size = facts(tree, card.node, step), counted(tree.size(card.node, step), "position")
    return f"{line}: {_forecast(tree, known)}, after looking at {size}."


def _forecast(tree: Tree, known: NodeFacts) -> str:
    """`rated at most 3 points for White`, or `Black wins by 6 discs or more`."""
    value, side = known.value, tree.root.turn
    if value is None:
        return "no value yet"
    if value == 0 and known.kind is Kind.EXACT and tree.is_solved(tree.path(known.node)[0]):
        return "a draw with best play"
    if abs(value) <= WIN:
        unit = "point" if abs(value) == 1 else "points"
        return f"rated {spoken(value, known.kind, side)} {unit} for {side}"
    winner, margin = side if value > 0 else side.other, counted(round(abs(value) - WIN), "disc")
    if known.kind is Kind.EXACT:
        return f"{winner} can win by {margin}"
    if (known.kind is Kind.LOWER) == (value > 0):
        return f"{winner} can win by {margin} or more"
    return f"{winner} can do no better than win by {margin}"


def _lack(engine: EngineTurn, dp: bool) -> str:
    """Why an engine's own search will not do, and what is shown instead; empty if it will."""
    spec, name = Spec.parse(engine.spec).expanded(), engine.name
    style = style_of(spec)
    instead = "so this is a deeper search."
    depth = int(spec.options.get("depth", DEFAULT_DEPTH))
    if style is Style.SCAN:
        return f"{name} does not look ahead, {instead}"
    if spec.name == "master" or spec.name in EXPERTS:
        return f"{name} is compiled, with no tree, so this is another search."
    if spec.name in BUILT_IN and style not in (Style.FIXED_DEPTH, Style.DEEPENING):
        return f"{name} has no minimax tree, so this is another search."
    if depth < LEAST_DEPTH:
        return f"{name} looks only {'one move' if depth == 1 else 'two moves'} ahead, {instead}"
    if dp and spec.name not in ("dp", "memo"):
        return f"{name} keeps no table, so this is another search."
    return ""
