"""Where the user's files and the program's own assets are."""

import os
from pathlib import Path

import platformdirs

_APP = "othello"


def config_folder() -> Path:
    """Holds `settings.toml` and the user's `engines/`."""
    return _chosen_folder() or platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    """Holds `reviews/`, the archive, `profiles/`, and the first profile's own files."""
    return _chosen_folder() or platformdirs.user_data_path(_APP, appauthor=False)


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def engines_folder() -> Path:
    return config_folder() / "engines"


def written_folders() -> list[Path]:
    """The folders in which the program keeps files that belong to no one profile."""
    return [config_folder(), data_folder() / "reviews"]


def asset(name: str) -> Path:
    """A bundled file. A wheel has them inside the package; a clone has them beside it."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_assets"
    return (installed if installed.is_dir() else package.parent / "assets") / name


def _chosen_folder() -> Path | None:
    chosen = os.environ.get("OTHELLO_CONFIG_DIR")
    return Path(chosen).expanduser() if chosen else None
