import tomllib
import warnings
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.15", True),
        ("linux", "aarch64", "3.11", True),
        ("darwin", "arm64", "3.14", True),
        ("darwin", "x86_64", "3.13", True),
        ("win32", "AMD64", "3.11", True),
        ("win32", "ARM64", "3.13", True),
        ("win32", "x86", "3.12", False),
        ("win32", "ARM64", "3.12", False),
        ("darwin", "x86_64", "3.14", False),
        ("linux", "armv7l", "3.11", False),
        ("linux", "i686", "3.11", False),
        ("freebsd14", "amd64", "3.11", False),
        ("linux", "x86_64", "3.16", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    requirements = map(Requirement, PROJECT["project"]["dependencies"])
    asked = [
        each for each in requirements if each.name == "numba" and each.marker.evaluate(computer)
    ]
    assert len(asked) == has_wheel


def test_a_deprecation_in_our_code_fails_a_test():
    with pytest.raises(DeprecationWarning):
        warnings.warn_explicit("old", DeprecationWarning, "", 1, module="othello.study.database")
