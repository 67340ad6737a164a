"""The part of the analysis screen's menu that is the same in every tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from othello.app import history
from othello.app.export import DIAGRAMS, export_diagram, suggested_name
from othello.files.saving import save_file
from othello.study.editor import GameEditor, copy_of
from othello.study.symmetry import Symmetry, normalising, transform_game
from othello.ui.window.destinations import Destination, ToAnalysis, ToEditor, ToLab, ToPlayOn
from othello.ui.window.kit.menu import Groups, Item
from othello.ui.window.opening import save_game
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.details import DetailsDialog

NO_MOVE = "Neither side can move in this position."


def save_page(app: Context, page: Callable[[], str]) -> None:
    """Ask where to put a report, and write it there."""
    kinds = {".html": "Web page"}
    app.save_as("Save as a web page", "review.html", kinds, lambda path: save_file(path, page()))


class AnalysisActions:
    def __init__(
        self, app: Context, editor: GameEditor, open_menu: Callable[[Groups], object]
    ) -> None:
        self._app = app
        self._editor = editor
        self._game = editor.game
        self._open_menu = open_menu

    def short_menu(self) -> dict[str, list[Item]]:
        app, game = self._app, self._game
        return {
            "This position": [
                self._from_here("Play on from here", ToPlayOn(game), "play_on"),
                self._from_here("Search it in the lab", ToLab(game), "search"),
                Item("Copy position", app.copy_position, "copy_board"),
            ],
            "This game": [
                Item("Save as…", partial(save_game, app, game), "save"),
                Item("Copy moves", app.copy_moves, "copy"),
            ],
        }

    def full_menu(self, *about_the_board: Item) -> dict[str, list[Item]]:
        app, groups = self._app, self.short_menu()
        edit = partial(app.go, ToEditor(self._editor.position))
        groups["This position"] += [Item("Set up a position", edit, "edit"), *about_the_board]
        groups["This game"] += [
            Item("Save a numbered diagram…", self._save_diagram, "diagram"),
            Item("Names, event and date…", self._edit_details, "details"),
            Item("Turn or mirror…", lambda: self._open_menu(self._turn_menu())),
            Item("Open…", app.choose_file, "open"),
        ]
        return self.move_menu() | groups

    def move_menu(self) -> dict[str, list[Item]]:
        editor, other = self._editor, history.next_variation(self._game)
        switch = partial(editor.go_to, other or self._game.node)
        promote = Item("Promote the variation", editor.promote, "promote")
        delete = Item("Delete from here", self._delete, "delete_move")
        items = [
            Item("Next variation", switch, "variation").only_if(
                other, "There is no other variation."
            ),
            promote.only_if(editor.can_promote, "There is no variation here that can be promoted."),
            delete.only_if(editor.can_delete, "There is no move here that can be deleted."),
            Item("Undo", editor.undo, "undo").only_if(editor.can_undo, "There is no edit to undo."),
            Item("Redo", editor.redo, "redo").only_if(editor.can_redo, "There is no edit to redo."),
        ]
        return {"This move": items}

    def every_item(self) -> dict[str, list[Item]]:
        """With those that only have a key. Where there is no edit to undo, Undo steps back."""
        editor, game = self._editor, self._game
        keys_only = [
            Item("", partial(editor.step, -1), "undo", enabled=not editor.can_undo),
            Item("", partial(editor.step, 1), "redo", enabled=not editor.can_redo),
            self._from_here("", ToLab(game), "open_lab"),
            self._from_here("", ToLab(game, "dp"), "dp"),
        ]
        return self.full_menu() | {"": keys_only}

    def _from_here(self, label: str, destination: Destination, action: str) -> Item:
        playable = not self._game.position.is_over
        return Item(label, partial(self._app.go, destination), action).only_if(playable, NO_MOVE)

    def _delete(self) -> None:
        self._editor.delete()
        self._app.notify(f"Deleted. {self._app.key_for('undo')} brings it back.")

    def _edit_details(self) -> None:
        self._app.push(DetailsDialog(self._app, self._game.info, self._editor.set_info))

    def _save_diagram(self) -> None:
        name = Path(suggested_name(self._game)).with_suffix(".png").name
        write = partial(export_diagram, self._game)
        self._app.save_as("Save a numbered diagram", name, DIAGRAMS, write)

    def _turn_menu(self) -> Groups:
        size, usual = self._game.size, normalising(self._game)
        items = [Item(each.label(size), partial(self._turn, each)) for each in Symmetry]
        normalise = partial(self._turn, usual or Symmetry.HALF)
        label = "Normalise to f5" if size == 8 else "Normalise the first move"
        return {"The whole game": [Item(label, normalise, enabled=bool(usual)), *items]}

    def _turn(self, symmetry: Symmetry) -> None:
        """A game that was played here stays as it was played, so a copy is turned."""
        if self._editor.played:
            transform_game(game := copy_of(self._game), symmetry)
            self._app.go(ToAnalysis(game))
            return
        with self._editor.editing():
            transform_game(self._game, symmetry)
