from dataclasses import fields, is_dataclass
from inspect import signature

import pytest

from othello.ui.window import destinations


@pytest.mark.parametrize("name", [name for name in vars(destinations) if name.startswith("To")])
def test_a_destinations_fields_are_the_arguments_of_its_screen(name):
    destination = getattr(destinations, name)
    given = {each.name: None for each in fields(destination)} if is_dataclass(destination) else {}
    bound = signature(destination.load()).bind("the window", **given)
    assert list(bound.arguments) == ["app", *given]
