"""The licences of all that goes into the folder, found from the files that were taken."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_NOTICE = re.compile(r"(licen[cs]es?|copying|notice|lgpl)(?!.*\.pyc?$)", re.IGNORECASE)
_INTRODUCTION = """\
Othello Lab is under the MIT licence. It comes with the parts below, which are unchanged, and each
has its licence in the folder of its name. pygame-ce is under the LGPL: its libraries are separate
files in _internal, which you may replace. Its source is at the address below, and has the notices
of SDL and of the other libraries that come with it in docs/licenses.

"""


class Part(NamedTuple):
    name: str
    about: str
    notices: list[Path]


def write_licences(taken: set[Path], project: Path, folder: Path) -> None:
    """Fill `folder`. A package that has no licence file stops the build."""
    python = [
        *Path(sys.base_prefix).glob("LICENSE*"),
        *Path(sysconfig.get_path("stdlib")).glob("LICENSE*"),
    ]
    parts = [
        Part("othello-lab", "this program", [project / "LICENSE"]),
        Part("fonts", "Inter, DejaVu Sans Mono", list(project.glob("assets/fonts/*LICENSE*"))),
        Part("python", sys.version.split()[0], python),
        *_python_packages(taken),
        *_conda_packages(taken),
        *_debian_packages(taken),
    ]
    for part in parts:
        if not part.notices:
            raise SystemExit(f"{part.name} would be bundled, but its licence cannot be found")
        (folder / part.name).mkdir(parents=True, exist_ok=True)
        for notice in part.notices:
            target = folder / part.name / notice.name
            while target.exists():  # a package may hold many files of one name
                target = target.with_name(f"{notice.parent.name}-{target.name}")
            shutil.copyfile(notice, target)
    listing = "".join(f"{part.name}: {part.about}\n" for part in parts)
    (folder / "README.txt").write_text(_INTRODUCTION + listing, encoding="utf-8")


def _python_packages(taken: set[Path]) -> Iterator[Part]:
    for package in metadata.distributions():
        files = [Path(file.locate()) for file in package.files or ()]
        if package.name != "othello-lab" and taken.intersection(files):
            links = package.metadata.get_all("Project-URL", [])
            source = [link.split()[-1] for link in links if link.lower().startswith("source")]
            notices = [file for file in files if _NOTICE.match(file.name)]
            yield Part(package.name, " ".join([package.version, *source[:1]]), notices)


def _conda_packages(taken: set[Path]) -> Iterator[Part]:
    """The libraries of a Python that came from conda."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        files = {Path(sys.base_prefix, file) for file in package["files"]}
        is_public_domain = package.get("license") == "blessing"  # SQLite, which has no licence
        if package["name"] != "python" and taken & files and not is_public_domain:
            notices = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            yield Part(package["name"], package["version"], list(filter(Path.is_file, notices)))


def _debian_packages(taken: set[Path]) -> Iterator[Part]:
    """The libraries that Python takes from the system."""
    libraries = [f"*/{file.name}" for file in taken if re.match(r"(/usr)?/lib/.*\.so", str(file))]
    if libraries and shutil.which("dpkg"):
        owners = subprocess.run(["dpkg", "-S", *libraries], capture_output=True, text=True).stdout
        for name in sorted(set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE))):
            yield Part(name, "from the system", [Path("/usr/share/doc", name, "copyright")])
