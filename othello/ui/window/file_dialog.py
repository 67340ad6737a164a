"""Asks for a file: in the system's dialog where there is one, and otherwise by a typed path."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from othello.app.export import path_exists, user_path
from othello.app.messages import sentence
from othello.files.saving import SaveError
from othello.model import OthelloError
from othello.ui.window.display import is_visible
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.dialogs import MARGIN, Floating, ask
from othello.ui.window.kit.layer import Host
from othello.ui.window.kit.layout import columns, cut_bottom, cut_right, cut_top, inset
from othello.ui.window.kit.system_dialog import SystemDialog
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import CONTROL, HEADING, SMALL
from othello.ui.window.kit.widgets import Button, Widget


class FileDialog(Floating):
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
        super().__init__(app)
        self._folder = folder
        self._heading, self._use, self._name, self._kinds = title, use, name, kinds or {}
        self._typed = str(Path.cwd() / name) if name else ""
        self._edited = False
        self._system: SystemDialog | None = None

    @property
    def card(self) -> FRect:
        width = self.width_for(580)
        text = self.app.canvas().height(self._instructions, width - 2 * MARGIN, SMALL)
        return self.place(width, 2 * MARGIN + 2 * CONTROL + 68 + text)

    @property
    def _instructions(self) -> str:
        if self._kinds:
            return f"Type a path. Its ending chooses the format: {' '.join(self._kinds)}"
        return "Type a path. You can also drop a file on the window."

    def _layout(self) -> tuple[FRect, FRect, FRect, FRect]:
        title, rest = cut_top(inset(self.card, MARGIN), 28)
        buttons, rest = cut_bottom(rest, CONTROL, 16)
        field, text = cut_bottom(rest, CONTROL + 4)
        return title, text, field, buttons

    def enter(self) -> None:
        self.app.focus("path")
        if is_visible():
            with suppress(OSError):
                self._system = SystemDialog(self._heading, self._name, self._kinds, self._folder)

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
            self._finish(Path(answer))
        elif answer is not None:
            self.back()
        return True

    def widgets(self) -> list[Widget]:
        if self._system:
            return []
        _, _, field, buttons = self._layout()
        accept, cancel = columns(cut_right(buttons, min(buttons.w, 280))[0], 1, 1)
        label = "Choose" if self._folder else "Save" if self._name else "Open"
        ready = bool(self._typed.strip())
        path = partial(TextField, name="path", placeholder="Path", on_submit=self._submit)
        return [
            path(field, self._typed, self._type, selected=bool(self._name) and not self._edited),
            Button(accept, label, self._submit, kind="primary", fixed_key="enter", enabled=ready),
            Button(cancel, "Cancel", self.back, action="back"),
        ]

    def draw(self, canvas: Canvas) -> None:
        if self._system:  # the window only dims, and waits for it
            return
        super().draw(canvas)
        title, text, _, _ = self._layout()
        canvas.text(self._heading, title.midleft, HEADING)
        canvas.paragraph(self._instructions, text, SMALL, canvas.theme.muted)

    def drop(self, path: Path) -> bool:
        if not self._name:
            self._finish(path)
        return not self._name

    def _type(self, text: str) -> None:
        self._typed, self._edited = text, True

    def _submit(self) -> None:
        if self._typed.strip():
            self._finish(user_path(self._typed))

    def _finish(self, path: Path) -> None:
        self.app.pop()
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
