import tomllib
from dataclasses import replace

import pytest

from othello.app.keys import BINDINGS, GENERAL_KEYS, KEY_GROUPS
from othello.app.services import Services
from othello.app.settings import ABOUT, Settings
from othello.app.storage.settings_file import default_text


@pytest.fixture
def path(config_dir):
    config_dir.mkdir()
    return config_dir / "settings.toml"


def load(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    services = Services()
    return services, "\n".join(services.take_warnings())


def test_a_first_run_writes_every_default_with_a_comment(path):
    services = Services()
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    assert set(data["keys"]) == set(BINDINGS)
    assert all(key in data[about["section"]] for key, about in ABOUT.items())
    later = Services()
    assert later.settings == services.settings == Settings()
    assert later.take_warnings() == services.take_warnings() == []


def test_no_two_actions_on_a_screen_share_a_key():
    assert len(BINDINGS) == sum(map(len, KEY_GROUPS.values()))
    for name in ("First screen", "Game", "Editor"):
        keys = [key for each in (KEY_GROUPS[name] | GENERAL_KEYS).values() for key in each.keys]
        assert len(keys) == len(set(keys)), name


@pytest.mark.parametrize(
    ("section", "line", "named"),
    [
        ("game", "size = 7", "game.size"),
        ("game", 'opponent = "level99"', "game.opponent"),
        ("game", "opponent = 3", "game.opponent"),
        ("game", 'clock = "soon"', "game.clock"),
        ("game", "handicap = true", "game.handicap"),
        ("game", "sise = 6", "game.sise"),
        ("game", "sound = true", "[window]"),
        ("analysis", "seconds = nan", "analysis.seconds"),
        ("master", "table_mb = -1", "master.table_mb"),
        ("keys", 'undo = "banana"', "keys.undo"),
        ("keys", "undo = 3", "keys.undo"),
    ],
)
def test_a_bad_value_is_named_and_falls_back_alone(path, section, line, named):
    services, warnings = load(path, f'[{section}]\n{line}\n\n[window]\ntheme = "light"\n')
    assert named in warnings
    assert services.settings == Settings(theme="light")


@pytest.mark.parametrize("line", ["color = white", 'color = "white', "size = [6 8]"])
def test_a_line_that_is_not_toml_is_named_and_the_file_is_kept(path, line):
    text = f'[game]\n{line}\n\n[window]\ntheme = "light"\n'
    services, warnings = load(path, text)
    assert "line 2" in warnings and line in warnings and "The defaults apply" in warnings
    assert services.settings == Settings()
    services.settings_file.update(sound=True)
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_however_an_editor_saves_it(path, encoding, newline):
    text = '# réglages\n[game]\nsize = 6\ncolor = "White"\n[keys]\nundo = "Backspace"'
    services, warnings = load(path, text.replace("\n", newline).encode(encoding))
    keys = {**Settings().keys, "undo": ("backspace",)}
    assert (services.settings, warnings) == (Settings(size=6, color="white", keys=keys), "")


def test_a_change_keeps_the_user_s_comments_and_another_copy_s_changes(path):
    first, _ = load(path, "# mine\n[game]\nsize = 6  # small\n")
    second = Services()
    first.settings_file.update(size=10)
    second.settings_file.update(theme="light")
    assert "# mine\n[game]\nsize = 10  # small" in path.read_text()
    assert Services().settings == Settings(size=10, theme="light")


def test_flags_are_not_remembered(path):
    services, _ = load(path, default_text())
    services.settings_file.override(size=4)
    services.settings_file.update(sound=True)
    assert services.settings.size == 4
    assert Services().settings == replace(Settings(), sound=True)


@pytest.mark.parametrize(
    "content", [b"\x00\xff\x01" * 500, b"[game\nsize = = 6", b"version = 99\n", b"game = 3\n"]
)
def test_a_file_that_cannot_be_understood_is_reported_and_kept(path, content):
    services, warnings = load(path, content)
    services.settings_file.update(size=6)
    assert "settings.toml" in warnings
    assert (services.settings.size, path.read_bytes()) == (6, content)


def test_a_quoted_version_and_no_break_spaces_are_read_and_stay_writable(config_dir):
    config_dir.mkdir()
    text = 'version = "1"\n[game]\nsize\xa0=\xa010\n'
    (config_dir / "settings.toml").write_text(text, encoding="utf-8")
    services = Services()
    services.settings_file.update(theme="light")
    assert services.take_warnings() == []
    assert (Services().settings.size, Services().settings.theme) == (10, "light")


def test_the_file_itself_may_be_in_the_encoding_that_it_names(path):
    text = '[friends]\nfirst_name = "髙梨"\n[files]\nencoding = "cp932"\n'
    services, warnings = load(path, text.encode("cp932"))
    assert (services.settings.first_name, warnings) == ("髙梨", "")
