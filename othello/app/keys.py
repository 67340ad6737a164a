"""Every action that has a key. `settings.toml` can rebind each of them."""

from typing import Final

from othello.app.bindings import Binding
from othello.app.coach.keys import COACH_KEYS
from othello.app.lab.keys import LAB_KEYS

GENERAL_KEYS: Final = {
    "back": Binding(("escape",), "Go back"),
    "help": Binding(("?", "f1"), "Rules and keys"),
    "fullscreen": Binding(("f", "f11"), "Full screen"),
    "theme": Binding(("ctrl+t",), "Dark or light theme"),
    "settings": Binding(("ctrl+,",), "Settings"),
    "open": Binding(("ctrl+o",), "Open a file"),
    "paste": Binding(("ctrl+v",), "Paste a game or a position"),
    "quit": Binding(("ctrl+q",), "Quit"),
}
MENU_KEYS: Final = {
    "start": Binding(("enter",), "Start the game"),
    "continue": Binding(("c",), "Continue the last game"),
    "learn": Binding(("l",), "Learn to play"),
    "puzzles": Binding(("z",), "Puzzles"),
    "games": Binding(("g",), "Your saved games"),
    "record": Binding(("r",), "Your record"),
}
GAME_KEYS: Final = {
    "next_square": Binding(("space",), "Put the cursor on the next legal move"),
    "undo": Binding(("u", "ctrl+z"), "Undo"),
    "redo": Binding(("y", "ctrl+y", "ctrl+shift+z"), "Redo"),
    "hint": Binding(("i",), "Hint, a little more each time"),
    "search": Binding(("a",), "Watch the search in the search lab"),
    "heatmap": Binding(("h", "m"), "Heatmap of move values"),
    "weights": Binding(("w",), "Heatmap of square weights"),
    "evaluation": Binding(("e",), "Evaluation bar"),
    "dp": Binding(("d",), "Switch the engine to DP and back"),
    "stable": Binding(("s",), "Mark stable discs"),
    "frontier": Binding(("t",), "Mark frontier discs"),
    "pause": Binding(("p",), "Pause or resume"),
    "resign": Binding(("x",), "Resign"),
    "rematch": Binding(("n",), "Rematch, or a new game"),
    "new_level": Binding(("l",), "After a game: try the level it suggests"),
    "review": Binding(("v",), "Review the game"),
    "play_on": Binding(("k",), "Play on from here"),
    "more": Binding(("o",), "More actions"),
    "first": Binding(("home",), "First move"),
    "previous": Binding(("pageup", ","), "Previous move"),
    "next": Binding(("pagedown", "."), "Next move"),
    "last": Binding(("end",), "Last move"),
    "variation": Binding(("b",), "Switch to the next variation"),
    "copy": Binding(("ctrl+c",), "Copy the moves"),
    "copy_board": Binding(("ctrl+shift+c",), "Copy the position"),
    "save": Binding(("ctrl+s",), "Save to a file"),
    "edit": Binding(("ctrl+e",), "Set up a position"),
}
EDITOR_KEYS: Final = {
    "brush_black": Binding(("1",), "Place black discs"),
    "brush_white": Binding(("2",), "Place white discs"),
    "brush_empty": Binding(("3",), "Empty squares"),
    "change_turn": Binding(("t",), "Change who moves"),
    "clear_board": Binding(("c",), "Clear the board"),
    "reset_board": Binding(("r",), "Back to the four starting discs"),
    "study": Binding(("s",), "Study the position"),
}
KEY_GROUPS: Final = {
    "Everywhere": GENERAL_KEYS,
    "Menu": MENU_KEYS,
    "Game": GAME_KEYS,
    "Editor": EDITOR_KEYS,
    "Search lab": LAB_KEYS,
    "Coach": COACH_KEYS,
}
BINDINGS: Final = {
    name: binding for group in KEY_GROUPS.values() for name, binding in group.items()
}
