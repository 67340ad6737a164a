import pytest

from othello.engines import master


@pytest.fixture(scope="session", autouse=True)
def compiled():
    if reason := master.unavailable_reason():
        pytest.skip(reason)
    master.prepare()
