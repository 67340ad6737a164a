"""Switching the engine of a running game to dynamic programming, and back."""

from othello.app.controller import Controller
from othello.engines.limits import DEFAULT_DEPTH
from othello.model import Color
from othello.players import Spec


def uses_dp(controller: Controller) -> bool:
    color = _searching_side(controller)
    return color is not None and Spec.parse(controller.setup.spec(color)).name == "dp"


def toggle_dp(controller: Controller) -> str:
    """Keeps any depth and heuristic that the engine has. Returns what to tell the user."""
    color = _searching_side(controller)
    if color is None:
        return "No engine is playing, so there is nothing to switch to DP."
    spec = Spec.parse(controller.setup.spec(color))
    if spec.name == "dp":
        earlier = controller.before_dp.pop(color, str(spec.with_name("alphabeta")))
        controller.set_player(color, earlier)
        return f"DP is off: {controller.setup.name(color)} plays {color}."
    before = controller.setup.name(color)
    controller.before_dp[color] = controller.setup.spec(color)
    controller.set_player(color, str(spec.with_name("dp")))
    if spec.expanded().name == "alphabeta":
        return f"DP is on: {color} now remembers the positions that it has searched."
    depth = spec.with_name("dp").options.get("depth", DEFAULT_DEPTH)
    return f"DP is on: a search to depth {depth} that remembers positions stands in for {before}."


def _searching_side(controller: Controller) -> Color | None:
    """The engine to move or, on a human's turn, the other. One already switched comes first."""
    turn = controller.game.position.turn
    sides = (*controller.before_dp, turn, turn.other)
    return next((color for color in sides if not controller.setup.is_human(color)), None)
