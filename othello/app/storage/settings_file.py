"""Reads and writes `settings.toml`, keeping the user's comments and layout."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError
from tomlkit.items import Item

from othello.app.keys import BINDINGS, KEY_GROUPS, is_key
from othello.app.settings import ABOUT, Settings, check_setting
from othello.files.atomic import write_atomically
from othello.files.encoding import DEFAULT_ENCODING, encoding_named, toml_text
from othello.files.writer import Writer
from othello.model import OthelloError

VERSION = 1
_OWN_ENCODING = re.compile(rb"^[ \t]*encoding *= *[\"']((?!utf)[\w-]+)", re.MULTILINE | re.I)


class SettingsFile:
    """The current settings, and the file behind them. Problems go to `warn`, and stop nothing."""

    def __init__(self, path: Path, warn: Callable[[str], None], writer: Writer) -> None:
        self.path = path
        self._warn = warn
        self._writer = writer
        self._unsaved: dict[str, Any] = {}
        self._overrides: dict[str, Any] = {}
        self._stored = self.current = self._load()

    def override(self, **changes: Any) -> None:
        """Change settings for this run only, as flags do."""
        self._overrides |= changes
        self.current = replace(self.current, **changes)

    def update(self, **changes: Any) -> None:
        """Change settings and remember them. Only those keys are touched in the file."""
        changes = {key: new for key, new in changes.items() if getattr(self.current, key) != new}
        self._overrides = {key: old for key, old in self._overrides.items() if key not in changes}
        self._remember(changes)

    def for_mode(self, mode: str) -> Settings:
        """The settings as they would be in that kind of game, which has options of its own."""
        return replace(self._stored, **self._stored.switch_to(mode) | self._overrides)

    def choose_mode(self, mode: str) -> None:
        self._remember(self._stored.switch_to(mode))

    def _remember(self, changes: dict[str, Any]) -> None:
        if not changes:
            return
        self._stored = replace(self._stored, **changes)
        self.current = replace(self._stored, **self._overrides)
        self._unsaved |= changes
        self._writer.attempt(self.path, self._save)

    def _save(self) -> None:
        try:
            document = tomlkit.parse(self._read())  # afresh: another copy may have written
            if str(document.get("version", VERSION)) != str(VERSION):
                return
            for key, value in self._unsaved.items():
                document.setdefault(ABOUT[key]["section"], tomlkit.table())[key] = _toml(value)
        except (OSError, TOMLKitError, TypeError, ValueError):
            return  # a file that cannot be read was reported on loading, and is never overwritten
        write_atomically(self.path, tomlkit.dumps(document))
        self._unsaved = {}

    def _create(self) -> None:
        if not self.path.exists():  # by the time of a retry, another copy may have written
            write_atomically(self.path, default_text())

    def _load(self) -> Settings:
        try:
            text = self._read()
        except OSError as error:
            self._complain(f"it cannot be read ({error.strerror}), so the defaults apply")
            return Settings()
        if not self.path.exists():
            self._writer.attempt(self.path, self._create)
            return Settings()
        values: dict[str, Any] = {}
        keys = dict(Settings().keys)
        for section, key, value in self._entries(text):
            try:
                if section == "keys" and key in BINDINGS:
                    keys[key] = _key_names(value)
                elif key in ABOUT and ABOUT[key]["section"] == section:
                    values[key] = check_setting(key, value)
                else:
                    self._complain(_unknown(section, key))
            except (ValueError, OthelloError) as error:
                self._complain(f"{section}.{key} is {value!r}, but {error}. Its default applies")
        return Settings(**values, keys=keys)

    def _entries(self, text: str) -> Iterator[tuple[str, str, object]]:
        for section, table in self._parse(text).items():
            if section == "version":
                if str(table) != str(VERSION):
                    self._complain(f"its version is {table!r}, not {VERSION}; it is left as it is")
            elif isinstance(table, dict):
                yield from ((section.lower(), key.lower(), value) for key, value in table.items())
            else:
                yield "", section, table

    def _parse(self, text: str) -> dict[str, Any]:
        try:
            return tomlkit.parse(text).unwrap()
        except (TOMLKitError, RecursionError) as error:
            near = text.split("\n")[error.line - 1 :][:1] if isinstance(error, ParseError) else []
            where = "".join(f" ({line.strip()[:40]!r})" for line in near)
            self._complain(
                f"it is not valid TOML: {error}{where}. "
                "The defaults apply, and no change is saved, until that is corrected"
            )
            return {}

    def _read(self) -> str:
        try:
            data = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return default_text()
        named = _OWN_ENCODING.search(data)  # the file may have names, and be saved that way itself
        try:
            old = encoding_named(named[1].decode() if named else DEFAULT_ENCODING)
        except ValueError:
            old = DEFAULT_ENCODING
        return toml_text(data, old)

    def _complain(self, problem: str) -> None:
        self._warn(f"{self.path.name}: {problem}.")


@cache
def default_text() -> str:
    """The commented file that a first run writes."""
    defaults = Settings()
    lines = [
        "# Othello's settings. Delete a line, or the whole file, to get the default back.",
        f"version = {VERSION}",
    ]
    for section in dict.fromkeys(about["section"] for about in ABOUT.values()):
        lines += ["", f"[{section}]"]
        for key, about in ABOUT.items():
            if about["section"] == section:
                value = _toml(getattr(defaults, key)).as_string()
                lines += [f"# {about['comment']}", f"{key} = {value}"]
    lines += [
        "",
        "[keys]",
        '# Such as "h", "?", "space", "pageup" or "ctrl+z". Ctrl means Cmd too.',
    ]
    for title, group in KEY_GROUPS.items():
        lines += ["", f"# {title}"]
        for action, binding in group.items():
            keys = tomlkit.item(list(binding.keys)).as_string()
            lines.append(f"{action} = {keys}  # {binding.meaning}")
    return "\n".join(lines) + "\n"


def _toml(value: Any) -> Item:
    """A table stays on its key's line, under its comment."""
    if not isinstance(value, dict):
        item: Item = tomlkit.item(value)
        return item
    table = tomlkit.inline_table()
    table.update({key: _toml(each) for key, each in value.items()})
    return table


def _key_names(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list) else [value]
    keys = tuple(str(name).strip().lower().replace("cmd+", "ctrl+") for name in names)
    if not all(isinstance(name, str) for name in names) or not all(map(is_key, keys)):
        raise ValueError('keys are written like "h", "space" or "ctrl+z"')
    return keys


def _unknown(section: str, key: str) -> str:
    if key in ABOUT:
        return f"{key} belongs under [{ABOUT[key]['section']}], and is ignored where it is"
    return f"{section + '.' if section else ''}{key} is not a setting, and is ignored"
