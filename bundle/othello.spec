"""Builds dist/Othello Lab, which runs where there is no Python: see docs/development.md."""

import py_compile
import shutil
import sys
from importlib.util import cache_from_source, find_spec
from pathlib import Path

ROOT, WORK = Path(SPECPATH).parent, Path(workpath)
sys.path[:0] = [SPECPATH, str(ROOT)]

import pygame
from licences import write_licences
from PyInstaller.utils.hooks import collect_submodules

from othello import __version__
from othello.ui.window.display import icon

NAME = "Othello Lab"
# What is for building, testing or the network. Without ssl, no OpenSSL is bundled.
LEFT_OUT = {
    *("antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "this"),
    *("turtledemo", "venv", "curses", "_curses", "_curses_panel", "dbm", "_dbm", "_gdbm", "nis"),
    *("ssl", "_ssl", "_hashlib", "setuptools", "pkg_resources", "pytest", "hypothesis", "yaml"),
    *("jinja2", "dask", "distributed", "mypy", "numba.tests", "numba.cuda.tests"),
}
# The rest are on every Linux desktop, and a newer one's graphics drivers need their own copies.
SYSTEM_LIBRARIES = ["libtcl*", "libtk*", "libBLT*", "libffi*", "libsqlite3*", "libbz2*"]
LAUNCHER = f"""[Desktop Entry]
Type=Application
Name={NAME}
Exec=sh -c 'exec "$(dirname "$0")/othello"' %k
Icon={Path(DISTPATH, NAME, "_internal", "othello.png")}
StartupWMClass=othello
"""

picture = WORK / "othello.png"
pygame.image.save(icon(256), picture)

# The package goes in as source, since the lab shows it and the kernels' cache is named by it.
modules, data = [], [(ROOT / "assets", "othello/_assets"), (picture, ".")]
for file in (ROOT / "othello").rglob("*.*"):
    place = file.relative_to(ROOT)
    if file.suffix == ".py":
        modules.append(".".join(place.with_suffix("").parts).removesuffix(".__init__"))
        bytecode = Path(cache_from_source(place))  # by hash, as copying changes a file's time
        checked = py_compile.PycInvalidationMode.CHECKED_HASH
        made = WORK / "bytecode" / bytecode  # WORK / "othello" is the program itself
        py_compile.compile(file, made, place, doraise=True, invalidation_mode=checked)
        data.append((made, bytecode.parent))
    elif "__pycache__" not in place.parts:
        data.append((file, place.parent))
data.append((find_spec("numba").origin, "numba"))  # the cache is named by this file's time too

# A student's engine may import any of the standard library.
modules += [name for name in sys.stdlib_module_names - LEFT_OUT if find_spec(name)]
modules += [*collect_submodules("concurrent"), "kernel_cache"]
modules += collect_submodules("textual.widgets")  # which Textual imports by name

found = Analysis(
    ["launcher.py"],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=modules,
    excludes=list(LEFT_OUT),
    module_collection_mode={"othello": "py"},
)
found.exclude_system_libraries(SYSTEM_LIBRARIES)
# Readline is under the GPL. The system's own is used, where there is one.
found.binaries = [each for each in found.binaries if "libreadline" not in each[0]]

code = PYZ(found.pure)
shared = {"exclude_binaries": True, "upx": False}
if sys.platform == "linux":
    programs = [EXE(code, found.scripts, name="othello", **shared)]
else:  # where a program either has a console or has not
    programs = [
        EXE(code, found.scripts, name=name, console=console, icon=str(picture), **shared)
        for name, console in ((NAME, False), ("othello", True))
    ]
collected = COLLECT(*programs, found.binaries, found.datas, name=NAME, upx=False)
folder = Path(collected.name)

taken = [*found.scripts, *found.pure, *found.binaries, *found.datas]
write_licences({Path(source) for _, source, _ in taken if source}, ROOT, folder / "licences")
if sys.platform == "linux":
    (launcher := folder / f"{NAME}.desktop").write_text(LAUNCHER, encoding="utf-8")
    launcher.chmod(0o755)
elif sys.platform == "darwin":  # its licences go inside, before it is signed
    notices = Tree(str(folder / "licences"), prefix="licences")
    BUNDLE(
        collected,
        notices,
        name=f"{NAME}.app",
        icon=str(picture),
        version=__version__,
        # Or the command line's program, which is collected last, would hide it from the Dock.
        info_plist={"CFBundleExecutable": NAME, "LSBackgroundOnly": False},
    )
    shutil.rmtree(folder)
