"""The system's Open and Save dialogs, by way of Tk in a worker process.

Tk cannot share a process with SDL on macOS, and a dialog in this one would freeze the window.
"""

from functools import partial
from pathlib import Path

from othello.jobs import JobContext, Worker


class SystemDialog:
    """With `name` it is a Save dialog. `kinds` maps suffixes to labels."""

    def __init__(self, title: str, name: str, kinds: dict[str, str], folder: bool = False) -> None:
        self._worker = Worker("dialog")
        self._task = self._worker.submit(partial(_ask, title, name, kinds, folder))

    @property
    def finished(self) -> bool:
        self._worker.poll()
        return self._task.done

    def answer(self) -> str | None:
        """Once finished: the path, empty if the user cancelled, or `None` if there is no Tk."""
        return self._task.result

    def close(self) -> None:
        self._worker.close()


def _ask(title: str, name: str, kinds: dict[str, str], folder: bool, _: JobContext) -> str | None:
    try:
        import tkinter
        from tkinter import filedialog

        class Root(tkinter.Tk):
            def readprofile(self, *names: str, **_: str) -> None:
                """With no `HOME`, as on Windows, Tk would run a `.Tk.py` in the working folder."""

        root = Root()
    except Exception:  # this Python has no Tk, or Tk finds no display that it knows
        return None
    root.withdraw()
    root.attributes("-topmost", True)
    # On X11 Tk draws the dialog itself, and lists hidden files unless told otherwise.
    root.tk.eval("catch {auto_load ::tk::dialog::file::; set ::tk::dialog::file::showHiddenVar 0}")
    if folder:
        return filedialog.askdirectory(title=title, mustexist=True) or ""
    if not name:
        return filedialog.askopenfilename(title=title) or ""
    chosen_kind = tkinter.StringVar(root)
    path = filedialog.asksaveasfilename(
        title=title,
        initialfile=Path(name).stem,
        filetypes=[(label, f"*{suffix}") for suffix, label in kinds.items()],
        typevariable=chosen_kind,
        confirmoverwrite=False,  # the caller asks, once the suffix is known
    )
    if not path or Path(path).suffix:
        return path or ""
    suffixes = {label: suffix for suffix, label in kinds.items()}
    return path + suffixes.get(chosen_kind.get(), Path(name).suffix)
