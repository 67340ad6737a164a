"""Asks for a file: in the system's dialog where there is one, and otherwise by a typed path."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from othello.app.export import path_exists, user_path
from othello.app.messages import sentence
from othello.files.saving import SaveError
from othello.model import OthelloError
from othello.ui.window.display import is_visible
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.dialogs import Question, ask
from othello.ui.window.kit.layer import Host
from othello.ui.window.kit.layout import cut_bottom
from othello.ui.window.kit.system_dialog import SystemDialog
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import CONTROL, GAP
from othello.ui.window.kit.widgets import Widget


class FileDialog(Question):
    """With `name` it saves, and otherwise it opens a file or a `folder`."""

    def __init__(
        self,
        app: Host,
        title: str,
        use: Callable[[Path], object],
        name: str = "",
        kinds: dict[str, str] | None = None,
        *,
        folder: bool = False,
    ) -> None:
        text = "Type a path. You can also drop a file on the window."
        if kinds:
            text = f"Type a path. Its ending chooses the format: {' '.join(kinds)}"
        label = "Choose" if folder else "Save" if name else "Open"
        super().__init__(app, title, text, {label: self._submit}, form_height=CONTROL + GAP + 4)
        self._folder, self._use, self._name, self._kinds = folder, use, name, kinds or {}
        self._typed = str(Path.cwd() / name) if name else ""
        self._edited = False
        self._system: SystemDialog | None = None

    def enter(self) -> None:
        self.app.focus("path")
        if is_visible():
            with suppress(OSError):
                self._system = SystemDialog(self.heading, self._name, self._kinds, self._folder)

    def leave(self) -> None:
        if self._system:
            self._system.close()
            self._system = None

    def update(self) -> bool:
        if not (self._system and self._system.finished and self.app.screens[-1] is self):
            return False
        answer = self._system.answer()
        self.leave()
        if answer:
            self.close_and(partial(self._finish, Path(answer)))
        elif answer is not None:
            self.back()
        return True

    def widgets(self) -> list[Widget]:
        if self._system:
            return []
        accept, cancel = super().widgets()
        accept.enabled = bool(self._typed.strip())
        path = TextField(
            cut_bottom(self.form, CONTROL + 4)[0], self._typed, self._type, name="path"
        )
        path.placeholder, path.selected = "Path", bool(self._name) and not self._edited
        path.on_submit = accept.trigger if accept.enabled else lambda: None
        return [path, accept, cancel]

    def draw(self, canvas: Canvas) -> None:
        if not self._system:  # the window only dims while it waits for that
            super().draw(canvas)

    def drop(self, path: Path) -> bool:
        if not self._name:
            self.close_and(partial(self._finish, path))
        return not self._name

    def _type(self, text: str) -> None:
        self._typed, self._edited = text, True

    def _submit(self) -> None:
        self._finish(user_path(self._typed))

    def _finish(self, path: Path) -> None:
        if self._kinds and path.name and not path.suffix:
            path = path.with_name(path.name + next(iter(self._kinds)))
        if self._name and path_exists(path):
            text = f"{path} exists. It will be kept, with a number."
            ask(self.app, "Replace the file?", text, {"Replace": partial(self._write, path)})
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            self._use(path)
        except (OSError, OthelloError) as error:
            cause = f"{path}: {error.strerror}" if isinstance(error, OSError) else error
            again = partial(self.app.push, self)
            title = "Not saved" if self._name or isinstance(error, SaveError) else "Not opened"
            ask(self.app, title, sentence(cause), {"Try again": again})
