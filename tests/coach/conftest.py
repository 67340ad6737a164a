import pytest

from othello.engines import master


@pytest.fixture
def without_master(monkeypatch):
    """The coach as it is on a computer that has no Numba."""
    monkeypatch.setattr(master, "unavailable_reason", lambda: "it is switched off for this test")
