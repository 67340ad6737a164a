"""No source file imports itself by way of others, even inside a function or only for typing."""

from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support import UNDER_WINE

if UNDER_WINE:
    pytest.skip("grimp needs bcryptprimitives.dll, which Wine 8 lacks", allow_module_level=True)

import grimp


def a_circle_in(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_no_files_import_each_other():
    circle = a_circle_in("othello")
    assert not circle, " imports ".join(circle)


def test_a_hidden_circle_is_found(tmp_path, monkeypatch):
    (package := tmp_path / "knot").mkdir()
    (package / "__init__.py").touch()
    (package / "a.py").write_text("import knot.b")
    (package / "b.py").write_text("def late():\n    import knot.c")
    (package / "c.py").write_text("import typing\nif typing.TYPE_CHECKING:\n    import knot.a")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(a_circle_in("knot")) == {"knot.a", "knot.b", "knot.c"}
