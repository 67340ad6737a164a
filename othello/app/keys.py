"""Every action that has a key. `settings.toml` can rebind each of them."""

import re
from typing import Final, NamedTuple

_NAMED = (
    "escape|enter|space|tab|backspace|delete|insert|home|end|pageup|pagedown|left|right|up|down"
)
_KEY = re.compile(rf"(ctrl\+)?(alt\+)?(shift\+)?({_NAMED}|f\d\d?|\S)")


class Binding(NamedTuple):
    """An action's default keys. The first is the one that its button shows."""

    keys: tuple[str, ...]
    meaning: str


def is_key(name: str) -> bool:
    """Whether `name` is a key such as `h`, `?`, `pageup` or `ctrl+shift+z`."""
    return _KEY.fullmatch(name) is not None


GENERAL_KEYS: Final = {
    "back": Binding(("escape",), "Go back"),
    "help": Binding(("?", "f1"), "Rules and keys"),
    "fullscreen": Binding(("f", "f11"), "Full screen"),
    "theme": Binding(("ctrl+t",), "Dark or light theme"),
    "sound": Binding(("ctrl+m",), "Sound on or off"),
    "settings": Binding(("ctrl+,",), "Settings"),
    "open": Binding(("ctrl+o",), "Open a file"),
    "paste": Binding(("ctrl+v",), "Paste a game or a position"),
    "quit": Binding(("ctrl+q",), "Quit"),
}
MENU_KEYS: Final = {
    "start": Binding(("enter",), "Play, or continue"),
    "play_computer": Binding(("n",), "Play the computer"),
    "play_friend": Binding(("p",), "Play a friend"),
    "watch": Binding(("w",), "Watch it think"),
    "continue": Binding(("c",), "Continue the last game"),
    "learn": Binding(("l",), "Learn to play"),
    "daily": Binding(("t",), "Today's puzzle"),
    "puzzles": Binding(("z",), "Puzzles"),
    "puzzle_run": Binding(("u",), "A three-minute puzzle run"),
    "games": Binding(("g",), "Your saved games"),
    "explore": Binding(("x",), "The explorer and your repertoire"),
    "delete_game": Binding(("delete",), "In your games: delete one"),
    "record": Binding(("r",), "Your record"),
}
GAME_KEYS: Final = {
    "next_square": Binding(("space",), "Go to the next legal move; Enter plays it"),
    "undo": Binding(("u", "ctrl+z"), "Undo"),
    "redo": Binding(("y", "ctrl+y", "ctrl+shift+z"), "Redo"),
    "hint": Binding(("i",), "Hint, a little more each time"),
    "search": Binding(("a",), "Show or hide the thinking"),
    "heatmap": Binding(("h", "m"), "Heatmap of move values"),
    "weights": Binding(("w",), "Heatmap of square weights"),
    "evaluation": Binding(("e",), "Evaluation bar"),
    "dp": Binding(("d",), "DP on or off: never search a position twice"),
    "prune": Binding(("shift+p",), "Pruning on or off: skip what cannot matter"),
    "shallower": Binding(("<",), "Make the computer look less deep"),
    "deeper": Binding((">",), "Make the computer look deeper"),
    "why": Binding(("shift+w",), "Why that move?"),
    "network": Binding(("shift+n",), "What its network makes of the board"),
    "thinking_pause": Binding(("z",), "Pause the thinking, or play it again"),
    "thinking_back": Binding(("shift+left",), "The thinking: one step back"),
    "thinking_forward": Binding(("shift+right",), "The thinking: one step on"),
    "thinking_skip": Binding(("shift+z",), "Skip to its move"),
    "thinking_slower": Binding(("[",), "Think more slowly"),
    "thinking_faster": Binding(("]",), "Think faster"),
    "open_lab": Binding(("shift+a",), "Open the search in the lab"),
    "stable": Binding(("s",), "Mark stable discs"),
    "frontier": Binding(("t",), "Mark frontier discs"),
    "turn": Binding(("r",), "Turn the board round"),
    "pause": Binding(("p",), "Pause or resume"),
    "resign": Binding(("x",), "Resign"),
    "rematch": Binding(("n",), "Rematch, or a new game"),
    "new_level": Binding(("l",), "After a game: play the opponent it suggests"),
    "review": Binding(("v",), "Review the game"),
    "scorecard": Binding(("c",), "The scorecard of a match"),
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
LAB_KEYS: Final[dict[str, Binding]] = {
    "lab_play": Binding(("space",), "Play or pause the search"),
    "lab_back": Binding(("left", ",", "pageup"), "One step back"),
    "lab_forward": Binding(("right", ".", "pagedown"), "One step forward"),
    "lab_over": Binding(("j",), "Step over a subtree"),
    "lab_cutoff": Binding(("x",), "Next cutoff"),
    "lab_hit": Binding(("i",), "Next DP hit"),
    "lab_first_visit": Binding(("v",), "Go to a hit's first visit, or to a bug"),
    "lab_start": Binding(("home",), "Back to the first step"),
    "lab_skip": Binding(("end",), "Skip to the end"),
    "lab_slower": Binding(("[",), "Slower"),
    "lab_faster": Binding(("]",), "Faster"),
    "lab_auto": Binding(("\\",), "Play a whole search in three seconds"),
    "lab_stop": Binding(("p",), "Stop a long search, or run it again"),
    "lab_engine": Binding(("n",), "Choose the algorithm"),
    "lab_rival": Binding(("b",), "Choose what to compare it with"),
    "lab_shallower": Binding(("<",), "Search less deeply"),
    "lab_deeper": Binding((">",), "Search deeper"),
    "lab_heuristic": Binding(("r",), "Choose the heuristic"),
    "lab_order": Binding(("s",), "Choose the move order"),
    "lab_tree": Binding(("t",), "Show the tree"),
    "lab_compare": Binding(("c",), "Compare two searches"),
    "lab_growth": Binding(("g",), "Chart nodes against depth"),
    "lab_lessons": Binding(("l",), "Lessons"),
    "lab_next": Binding(("enter",), "Next page or question"),
    "lab_previous": Binding(("backspace",), "Previous page"),
    "lab_close": Binding(("delete",), "Close the lesson"),
    "lab_quiz": Binding(("q",), "Quiz mode"),
    **{f"lab_choice_{n}": Binding((str(n),), f"Answer or lesson {n}") for n in range(1, 10)},
    "lab_effort": Binding(("w",), "Heatmap of where the work went"),
    "lab_code": Binding(("y",), "Enlarge the code"),
    "lab_side": Binding(("shift+y",), "Pseudocode, source or table"),
    "lab_whole": Binding(("shift+t",), "The whole search at a glance"),
    "lab_projector": Binding(("f5",), "Large type, for a projector"),
    "lab_type_tree": Binding(("shift+n",), "Type a textbook tree"),
    "lab_random_tree": Binding(("shift+r",), "Draw a random tree"),
    "lab_zoom_in": Binding(("+", "="), "Zoom in"),
    "lab_zoom_out": Binding(("-",), "Zoom out"),
    "lab_fit": Binding(("0",), "Fit the tree in view"),
    "lab_follow": Binding(("k",), "Follow the current node"),
    "lab_fold": Binding(("z",), "Fold or unfold the selected node"),
    "lab_unfold_all": Binding(("shift+z",), "Unfold everything under it"),
    "lab_parent": Binding(("shift+up",), "Select the parent"),
    "lab_child": Binding(("shift+down",), "Select the first child"),
    "lab_left": Binding(("shift+left",), "Select the node to the left"),
    "lab_right": Binding(("shift+right",), "Select the node to the right"),
    "lab_from_here": Binding(("shift+enter",), "Search from the selected node"),
}
REVIEW_KEYS: Final = {
    "coach_back": Binding(("left",), "One move back"),
    "coach_forward": Binding(("right",), "One move on"),
    "coach_earlier": Binding(("up",), "The previous error"),
    "coach_later": Binding(("down",), "The next error"),
    "coach_best": Binding(("b",), "The better line, and back"),
    "coach_try": Binding(("t",), "Try another move instead"),
    "coach_turning": Binding(("g",), "The deciding moment"),
    "coach_tab": Binding(("m",), "The next tab"),
    "coach_deeper": Binding(("d",), "Solve two more moves"),
    "coach_retry": Binding(("r",), "Retry mistakes"),
    "coach_page": Binding(("w",), "Save as a web page"),
}
TRAINING_KEYS: Final = {
    "coach_answer": Binding(("s",), "Show the answer"),
    "coach_next": Binding(("n", "space"), "Go on to the next step or puzzle"),
    "coach_kind": Binding(("d",), "Another kind of puzzle"),
    "coach_replay": Binding(("r",), "Replay the solution"),
    "coach_compare": Binding(("w",), "Show why not the next best move"),
    "coach_pass": Binding(("p",), "Lesson: pass"),
    "coach_level": Binding(("n",), "Record: play the suggested opponent"),
}
ANALYSIS_KEYS: Final = {
    "review_tab": Binding(("1",), "The coach"),
    "engine_tab": Binding(("2",), "The engine, and comments"),
    "explorer_tab": Binding(("3",), "The explorer"),
    "repertoire_tab": Binding(("4",), "Your repertoire"),
    "keep_line": Binding(("k",), "Keep the line in your repertoire"),
    "drill": Binding(("d",), "Drill the repertoire, or a set of positions"),
    "run_engine": Binding(("g",), "Start or stop the engine"),
    "comment": Binding(("c",), "Type a comment on the move"),
    "promote": Binding(("p",), "Promote the variation"),
    "delete_move": Binding(("delete",), "Delete the move and what follows"),
    "details": Binding(("ctrl+i",), "Edit names, event and date"),
    "diagram": Binding(("ctrl+d",), "Save a numbered diagram"),
}
KEY_GROUPS: Final = {
    "Everywhere": GENERAL_KEYS,
    "First screen": MENU_KEYS,
    "Game": GAME_KEYS,
    "Editor": EDITOR_KEYS,
    "Search lab": LAB_KEYS,
    "Review": REVIEW_KEYS,
    "Training": TRAINING_KEYS,
    "Analysis": ANALYSIS_KEYS,
}
BINDINGS: Final = {
    name: binding for group in KEY_GROUPS.values() for name, binding in group.items()
}
