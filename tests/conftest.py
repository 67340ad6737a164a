import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
# Or SDL turns SIGTERM into an event that nobody reads, and for good once a sound device has failed.
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
# The processes that tests start must run this checkout too, whatever copy is installed.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
# Or every process that imports NumPy starts a pool of threads, which spin with nothing to do.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Seeded and untimed, so that a busy machine cannot fail a test.
settings.register_profile(
    "steady",
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("steady")

# One worker compiles the kernels for everybody, while the next runs tests that do without them.
FIRST = (
    "tests/engines/master/test_compiling.py",
    "tests/engines/master/test_wide.py",
    "tests/model/",
    "tests/formats/",
    "tests/tools/",
    "tests/lab/",
)


def pytest_configure(config):
    """Tests are dealt out a few at a time, so that no worker is left with a long queue."""
    config.option.maxschedchunk = 50


def pytest_collection_modifyitems(items):
    def turn(item):
        return next((i for i, path in enumerate(FIRST) if item.nodeid.startswith(path)), len(FIRST))

    items.sort(key=turn)


@pytest.fixture(autouse=True)
def config_dir(tmp_path, monkeypatch):
    """Keeps every test, and every process that it starts, out of the real user's folders."""
    folder = tmp_path / "config"
    monkeypatch.setenv("OTHELLO_CONFIG_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def sample_data():
    """Real games and positions. They are other people's work, so they are not in the project."""
    if not (folder := os.environ.get("OTHELLO_SAMPLE_DATA")):
        pytest.skip("no folder of real game files: name one in OTHELLO_SAMPLE_DATA")
    assert Path(folder).is_dir(), f"OTHELLO_SAMPLE_DATA names {folder}, which is not a folder"
    return Path(folder)
