import pytest

from othello.app.services import Services


@pytest.fixture
def services():
    with Services() as services:
        yield services
