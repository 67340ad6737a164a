"""A game on the full screen: the board, the players, what is happening, and the moves."""

import math
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from rich.text import Text

from othello.app import messages
from othello.app.actions import GameActions
from othello.app.commentary import Thought
from othello.app.controller import Controller
from othello.app.heat import black_share
from othello.app.messages import Tone
from othello.app.setup import Aid
from othello.app.summary import Ending, GameSummary
from othello.model import PASS, Color, Position
from othello.model.notation import COLUMNS
from othello.ui.terminal.board import Marks
from othello.ui.terminal.game_view import game_marks, game_notes, heat_marks, player_line, what_next
from othello.ui.terminal.output import NOTICE, RIGHT, TYPED, Output, link
from othello.ui.terminal.screen.layout import Block, beside, fitted, over
from othello.ui.terminal.screen.thinking import ThinkingPane
from othello.ui.terminal.screen.views import View
from othello.ui.terminal.tree_rows import TALLEST, tree_key

# What the window's keys mean, by the name that they have in the settings.
_COMMANDS = {
    **{name: name for name in ("undo", "redo", "hint", "heatmap", "weights", "resign", "rematch")},
    **{name: name for name in ("review", "scorecard", "dp", "prune", "deeper", "why")},
    **{f"thinking_{word}": f"think {word}" for word in ("pause", "back", "forward", "skip")},
    **{f"thinking_{word}": f"think {word}" for word in ("slower", "faster")},
    "shallower": "shallower",
    "search": "think",
    "evaluation": "eval",
    "new_level": "next",
    "first": "go 1",
    "previous": "go previous",
    "next": "go next",
    "last": "go 999",
}
CAPTION = 4  # lines under the board
NOTE_SECONDS = 4
# An error and a warning are a command's answer, and so among the notes.
_TONES = {Tone.HINT: RIGHT, Tone.NEWS: NOTICE, Tone.QUIET: "dim"}
_ARROWS = "up", "down", "left", "right"
_BANNERS = {Ending.WON: "bold #000000 on #ffe26e", Ending.LOST: "bold #ffffff on #5f0000"}


def key_list(keys: Mapping[str, Sequence[str]]) -> str:
    """Each key that works here, with the command that it stands for."""
    commands = _COMMANDS | {"pause": "pause"}
    cells = [f"{keys[name][0]:>12}  {each:<22}" for name, each in commands.items() if keys[name]]
    pairs = zip_longest(cells[::2], cells[1::2], fillvalue="")
    return "\n".join(["After Esc, these keys stand for commands:", *map("".join, pairs)])


class GameView(View):
    """`tick` lets time pass in the game, and `prompt` says whose turn it is."""

    def __init__(
        self,
        output: Output,
        controller: Controller,
        actions: GameActions,
        tick: Callable[[], object],
        prompt: Callable[[], str],
    ) -> None:
        super().__init__(output, animated=controller.services.settings.animation)
        self.pane.position = controller.game.position
        self._controller, self._actions = controller, actions
        self._tick, self._prompt = tick, prompt
        self.thinking = ThinkingPane(output, controller)
        self._in_tree = False  # the arrows walk the tree, rather than the board
        self._last_key = ""
        self._seen: object = None
        self._banner_until = 0 if controller.finished else math.inf

    @property
    def prompt(self) -> str:
        return self._prompt()

    @property
    def keys_hint(self) -> str:
        if not self.shows_thinking:
            return "Arrows, Enter  U undo  A thinking  H values  E forecast"
        other = "board" if self._in_tree else "tree"
        return f"Tab {other}  Z pause  Shift+arrows step  D DP  A close"

    @property
    def shows_thinking(self) -> bool:
        return self._controller.assistance.shows(Aid.PANEL) and not self._controller.board_hidden

    @property
    def notes_last(self) -> float:
        """They cover what the search is saying. A question has a prompt of its own, and stays."""
        return NOTE_SECONDS if self.shows_thinking and self.prompt else super().notes_last

    @property
    def busy(self) -> bool:
        commentary = self.thinking.commentary
        playing = commentary.on_board and not commentary.paused
        return self.pane.moving or playing or self._controller.thinking is not None

    def update(self) -> bool:
        controller, clock = self._controller, self._controller.clock
        self._tick()
        changed = controller.assistance.update()
        if controller.assistance.shows(Aid.PANEL):
            changed |= self.thinking.update()
        else:
            self.thinking.commentary.close()
        changed |= self.pane.show(self._searched or controller.game.position)
        times = [messages.clock_text(clock.remaining(color)) for color in Color] if clock else []
        if controller.finished:
            self._banner_until = min(self._banner_until, time.monotonic() + NOTE_SECONDS)
        seen = controller.version, times, controller.services.busy_with, self._has_banner
        before, self._seen = self._seen, seen
        return changed or before != self._seen

    def key(self, name: str) -> str | None:
        controller, previous, self._last_key = self._controller, self._last_key, name
        if name == "tab":
            self._in_tree, self.thinking.opened = not self._in_tree, ()
        if self._in_tree and self.shows_thinking and name in (*_ARROWS, "tab"):
            self.thinking.walk(name)
            return None
        if name == "enter" and (self._searched or not controller.human_to_move):
            return "resume" if controller.paused else self.chosen()
        if name in controller.services.settings.keys["help"]:
            return "help keys"
        for action, keys in controller.services.settings.keys.items():
            if name in keys and action in _COMMANDS:
                return self._shortcut(name, _COMMANDS[action], again=name == previous)
            if name in keys and action == "pause":
                return "resume" if controller.paused or controller.browsing else "pause"
        return super().key(name)

    def chosen(self) -> str:
        return "think skip" if self._searched else ""

    def click(self, x: int, y: int) -> str | None:
        if self._searched:
            return self.chosen()
        return super().click(x, y) if self._controller.human_to_move else None

    def draw(self, width: int, height: int, notes: Sequence[Text]) -> Block:
        if self.shows_thinking and not self._actions.summary:
            return self._with_thinking(width, height, notes)
        board, room = self._board(self._marks(), width, height)
        said = [*self._players(room), Text(), *self._status(), *notes]
        if (summary := self._actions.summary) and not self._controller.setup.study:
            said.append(self.text(what_next(self._controller, summary), TYPED))
        previews = self._controller.human_to_move and self.pane.previews and self.output.colored
        key = ["Red: the last move. Amber: would flip."] * previews
        standing = self.text("\n".join([*key, *game_notes(self._controller)]), "dim")
        board, fitting = self.with_caption(board, [Text(), standing], height)
        foot = [] if fitting else self.block([standing], room)
        panel = self._with_moves(self.block(said, room), room, height - len(foot))
        return beside(board, panel + foot)

    def _shortcut(self, key: str, command: str, *, again: bool) -> str | None:
        """Someone who types `e6` as keys must not lose their rated game to the forecast."""
        assistance = self._controller.assistance
        is_column = key in list(COLUMNS[: self._controller.game.size])
        if again or not (is_column and assistance.counts) or assistance.committed:
            return command
        self.output.new_page()
        advice = f"Press {key.upper()} again for “{command}”. To type a square, press Esc first."
        self.output.say(f"This game is rated. {advice}", NOTICE)
        return None

    @property
    def _has_banner(self) -> bool:
        """The result covers discs, so it stays for only a moment."""
        return time.monotonic() < self._banner_until

    @property
    def _searched(self) -> Position | None:
        """The position that the computer searched, while that has the board."""
        return self.thinking.position_on_board if self.shows_thinking else None

    def _with_thinking(self, width: int, height: int, notes: Sequence[Text]) -> Block:
        """What is said goes under the board, as a film's subtitles do."""
        thinking = self.thinking
        thought, words, marks = thinking.look(self.pane.cursor)
        if not self._searched:
            marks = replace(self._marks(), footnotes=marks.footnotes)
        board, room = self._board(marks, width, height - CAPTION)
        asked = self._controller.assistance.hint or self._controller.notice
        news = self._news([Tone.HINT, Tone.NEWS]) if asked and not self._searched else []
        said = [*notes, *news] or [thinking.sentence(words)]
        if self._searched and not thinking.commentary.is_live:
            said.insert(0, self.text("Before its move. Enter goes back.", NOTICE))
        board, fitting = self.with_caption(board, said, height)
        left_over = [] if fitting else said
        if thought is None:
            texts = [*self._players(room), *self._status(), Text(), *left_over, *thinking.buttons()]
            panel = self.block(texts, room)
        else:
            for key in tree_key(thought.rows), self.text(thought.scale, "dim"):
                board, _ = self.with_caption(board, [key], height)
            panel = self._search_panel(thought, left_over, room, height)
        return beside(board, self._with_moves(panel, room, height))

    def _search_panel(self, thought: Thought, said: list[Text], width: int, height: int) -> Block:
        """The tree has the room that the lines above and below it leave."""
        top = self.block([*self._players(width), self.text(thought.title, "bold")], width)
        foot = [*said, *self.thinking.facts(thought), *self.thinking.buttons()]
        bottom = self.block(foot, width)
        crowded = height - len(top) - len(bottom) < 3 * thought.plies
        if crowded and not said and thought.is_verdict and len(thought.work) > 2:
            bottom = self.block(foot[1:], width)  # the savings repeat the first fact's count
        tall = min(max(0, height - len(top) - len(bottom)), TALLEST * thought.plies + 1)
        tree = self.block(self.thinking.tree(thought, width, tall), width)
        return top + fitted(tree, width, tall) + bottom

    def _with_moves(self, panel: Block, width: int, height: int) -> Block:
        moves = self._moves(width, max(0, height - len(panel) - 1))
        return fitted(panel + self.block([Text(), *moves], width), width, height)

    def _marks(self) -> Marks:
        controller, assistance = self._controller, self._controller.assistance
        marks = heat_marks(self.output, game_marks(controller), assistance.heat)
        marks.legal *= controller.human_to_move
        marks.marked = assistance.hint.squares if assistance.hint else assistance.doubted
        return marks

    def _board(self, marks: Marks, width: int, height: int) -> tuple[Block, int]:
        controller = self._controller
        if controller.board_hidden:
            self.pane.position = Position.from_discs(controller.game.size, 0, 0)
            board, room = self.board(Marks(), width, height)
            self.pane.position = controller.game.position
            return over(board, self._card(["The clocks are stopped"], "reverse")), room
        board, room = self.board(marks, width, height)
        if (summary := self._actions.summary) and self._has_banner and not self.pane.moving:
            board = over(board, self._result(summary))
        return board, room

    def _result(self, summary: GameSummary) -> Block:
        score = "" if self._controller.game.node.conceded else summary.score
        star = "★" if summary.first_win else ""
        lines = [f"{star} {summary.headline} {star}".strip(), score]
        style = _BANNERS.get(summary.ending, "bold reverse") if self.output.colored else "reverse"
        return self._card(list(filter(None, lines)), style)

    def _card(self, lines: Sequence[str], style: str) -> Block:
        texts = [self.text(line, style) for line in ("", *lines, "")]
        width = min(4 * self._controller.game.size, 6 + max(each.cell_len for each in texts))
        for text in texts:
            text.align("center", width)
        return self.block(texts, width)

    def _players(self, width: int) -> list[Text]:
        controller, game = self._controller, self._controller.game
        arrow = ">" if self.output.ascii else "▸"
        lines = [
            Text(f"{arrow} " if color is game.position.turn and not game.outcome else "  ")
            + player_line(self.output, controller, color)
            for color in Color
        ]
        if controller.assistance.shows(Aid.BAR):
            score, length = controller.assistance.analysis.black_score, min(width, 40)
            black = round(length * (black_share(score) if score else 0.5))
            signs = [
                " " if self.output.colored else self.output.board_style.glyph(c) for c in Color
            ]
            bar = (signs[0] * black, "on #262626"), (signs[1] * (length - black), "on #e4e4e4")
            forecast = messages.assessment(score) if score else "Analysing…"
            lines += [Text.assemble(*bar), self.text(forecast, "dim")]
        return lines

    def _status(self) -> list[Text]:
        controller = self._controller
        turn = self.text(messages.whose_turn(controller), "bold")
        return [] if controller.game.outcome else [turn, *self._news(_TONES)]

    def _news(self, tones: Collection[Tone]) -> list[Text]:
        if busy_with := self._controller.services.busy_with:
            return [self.text(busy_with, NOTICE)]
        text, tone = messages.news(self._controller)
        return [self.text(text, _TONES[tone])] if text and tone in tones else []

    def _moves(self, width: int, height: int) -> list[Text]:
        """The rows that lead up to the position on the board. A click goes to a move."""
        game, across = self._controller.game, max(1, width // 18) * 2
        cells = [Text(" " * 8)] if game.root.position.turn is Color.WHITE else []
        shown = 0
        for node in () if self._controller.board_hidden else game.line():
            number = game.discs_placed(node)
            name = node.position.move_name(node.move)
            cell = Text.assemble(
                (f"{number if node.move != PASS else '':>3} ", "dim"), f"{name:<4}"
            )
            if node is game.node:
                cell.stylize("reverse", 4, 4 + len(name))
                shown = len(cells) // across
            cells.append(link(cell, f"go {number + 1}"))
        rows = [Text().join(cells[at : at + across]) for at in range(0, len(cells), across)]
        return rows[max(0, shown + 1 - height) :][:height]
