"""The README's examples run, and the manual points only at things that exist."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from othello.cli.main import COMMANDS
from tests.support import othello

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [README, *(page for page in PAGES if ">>>" in read(page))], ids=lambda page: page.name
)
def test_the_python_examples(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("line", re.findall(r"^othello .*", read(README), re.MULTILINE))
def test_the_readme_s_commands(line):
    run = othello(*shlex.split(line, comments=True)[1:])
    assert run.returncode == 0, run.stderr
    assert run.stdout.strip()


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(path).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_page_and_command_is_listed():
    assert [page for page in PAGES if f"docs/{page.name}" not in read(README)] == []
    assert [
        name for name in COMMANDS if f"`othello {name}" not in read(ROOT / "docs/commands.md")
    ] == []


def test_the_architecture_page_names_real_code():
    steps = re.findall(r"`([\w.]+)`\s+\(`([\w/]+\.py)`\)", read(ROOT / "docs/architecture.md"))
    assert len(steps) > 10
    for name, file in steps:
        for part in name.split("."):
            assert re.search(rf"(def|class) {part}\b", read(ROOT / "othello" / file)), (name, file)
