"""Where the user's files and the program's own assets are."""

import os
from pathlib import Path

import platformdirs

_APP = "othello"


def config_folder() -> Path:
    """Holds `settings.toml` and the user's `engines/`."""
    return _chosen_folder() or platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    """Holds `games/`, `reviews/`, `progress/`, the archive and the repertoire."""
    return _chosen_folder() or platformdirs.user_data_path(_APP, appauthor=False)


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def games_folder() -> Path:
    return data_folder() / "games"


def engines_folder() -> Path:
    return config_folder() / "engines"


def written_folders() -> list[Path]:
    """Every folder in which the program keeps files of its own."""
    return [config_folder(), *(data_folder() / name for name in ("games", "progress", "reviews"))]


def asset(name: str) -> Path:
    """A bundled file. A wheel has them inside the package; a clone has them beside it."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_assets"
    return (installed if installed.is_dir() else package.parent / "assets") / name


def _chosen_folder() -> Path | None:
    chosen = os.environ.get("OTHELLO_CONFIG_DIR")
    return Path(chosen).expanduser() if chosen else None
