import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from othello.engines.master import cache, compiler

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def compiled():
    """Unlike their neighbours, these tests need no kernels in this process."""
    if reason := compiler.unavailable_reason():
        pytest.skip(reason)


def python(*args, **env):
    done = subprocess.run(
        [sys.executable, *args], cwd=ROOT, env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def check_properties(**env):
    return python("-m", "tests.engines.master.properties", **env)


def share_with_other_tests(private_cache):
    """Fills the usual cache, if it is still cold, so that they need not compile it all again."""
    usual = cache.folder(8)
    with cache.loading(8):
        if (draft := cache.folder_being_loaded()) not in (usual, None):
            shutil.copytree(private_cache / "compiled" / usual.name, draft, dirs_exist_ok=True)


def test_properties_hold_from_a_cold_cache_then_from_a_warm_one(tmp_path):
    assert check_properties(OTHELLO_CACHE_DIR=str(tmp_path)) == "cold compiled"
    assert check_properties(OTHELLO_CACHE_DIR=str(tmp_path)) == "warm loaded"
    share_with_other_tests(tmp_path)


def test_properties_hold_on_a_generic_processor(tmp_path):
    said = check_properties(OTHELLO_CACHE_DIR=str(tmp_path), NUMBA_CPU_NAME="generic")
    assert said == "cold compiled"


def test_importing_loads_neither_numba_nor_numpy():
    script = (
        "import sys; from othello.engines import master\n"
        "master.unavailable_reason(); master.is_compiled(); master.balanced_openings()\n"
        "master.clear_table(); print(sorted({'numba', 'numpy'} & set(sys.modules)))"
    )
    assert python("-c", script) == "[]"


@pytest.mark.parametrize(
    ("sabotage", "said"),
    [("sys.modules['numba'] = None", "not installed"), ("sys.path.insert(0, '.')", "too new")],
)
def test_a_missing_or_broken_numba_is_explained(tmp_path, sabotage, said):
    (tmp_path / "numba.py").write_text("raise ImportError('NumPy is too new')")
    script = (
        f"import os, sys; from othello.engines import master; os.chdir({str(tmp_path)!r})\n"
        f"{sabotage}\n"
        "try: master.prepare()\n"
        "except master.MasterError as error: print(error); print(master.unavailable_reason())"
    )
    error, reason = python("-c", script).splitlines()
    assert said in reason
    assert reason in error


@pytest.fixture
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OTHELLO_CACHE_DIR", str(tmp_path))


def pretend_to_compile(content=b"code"):
    """Do as Numba does: use the file that is there, or else write it."""
    file = cache.folder_being_loaded() / "kernels" / "search.nbc"
    if not file.exists():
        file.parent.mkdir()
        file.write_bytes(content)
    return file.read_bytes()


@pytest.mark.usefixtures("private_cache")
@pytest.mark.parametrize("damage", [b"", b"co", b"c0de", None])
def test_a_damaged_cache_is_never_read_and_heals(damage):
    with cache.loading(8):
        pretend_to_compile()
    assert cache.is_warm(8)
    file = cache.folder(8) / "kernels" / "search.nbc"
    file.unlink() if damage is None else file.write_bytes(damage)
    assert not cache.is_warm(8)
    with cache.loading(8):
        assert pretend_to_compile(b"fresh") == b"fresh"
    assert cache.is_warm(8)
    assert file.read_bytes() == b"fresh"


@pytest.mark.usefixtures("private_cache")
def test_of_two_that_compile_at_once_the_first_to_finish_is_kept():
    with cache.loading(8):
        pretend_to_compile(b"slow")
        with cache.loading(8):
            pretend_to_compile(b"quick")
    assert (cache.folder(8) / "kernels" / "search.nbc").read_bytes() == b"quick"
    assert list(cache.folder(8).parent.iterdir()) == [cache.folder(8)]


@pytest.mark.usefixtures("private_cache")
def test_an_interrupted_compile_leaves_nothing():
    with pytest.raises(KeyboardInterrupt), cache.loading(8):
        pretend_to_compile()
        raise KeyboardInterrupt
    assert list(cache.folder(8).parent.iterdir()) == []


@pytest.mark.usefixtures("private_cache")
def test_a_sound_cache_that_numba_rejects_is_compiled_again(monkeypatch):
    def import_module(name):
        if name.endswith("entry") and pretend_to_compile(b"fresh") == b"code":
            raise RuntimeError("rejected")

    with cache.loading(8):
        pretend_to_compile()
    monkeypatch.setattr(compiler, "import_module", import_module)
    monkeypatch.setattr(compiler, "_KERNELS", "pretended")
    compiler.load(8)
    assert (cache.folder(8) / "kernels" / "search.nbc").read_bytes() == b"fresh"


def test_editing_any_kernel_moves_the_cache(tmp_path, monkeypatch):
    (tmp_path / "kernels").mkdir()
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    monkeypatch.setattr(cache, "_fingerprint", cache._fingerprint.__wrapped__)
    folders = {cache.folder(8)}
    for name in ("kernels/table.py", "patterns.py", "probcut.py"):
        (tmp_path / name).write_text("CONSTANT = 1")
        folders.add(cache.folder(8))
    assert len(folders) == 4


def test_each_kind_of_processor_and_each_grid_has_a_folder(monkeypatch):
    from llvmlite import binding

    monkeypatch.setattr(cache, "_fingerprint", cache._fingerprint.__wrapped__)
    folders = {cache.folder(8), cache.folder(10)}
    monkeypatch.setattr(binding, "get_host_cpu_name", lambda: "another")
    assert cache.folder(8) not in folders
    assert len(folders) == 2


@pytest.mark.usefixtures("private_cache")
def test_only_the_board_that_is_wanted_is_compiled_and_progress_is_told(monkeypatch):
    imported, shares = [], []
    monkeypatch.setattr(compiler, "_import", lambda side, module: imported.append(side))
    monkeypatch.setattr(compiler, "_KERNELS", "pretended")
    compiler.load(12, shares.append)
    assert set(imported) == {12}
    assert 0 < shares[0] < shares[1] < shares[-1] == 1
    assert [compiler.is_compiled(size) for size in (8, 10, 12)] == [False, False, True]


@pytest.fixture
def unwritable_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OTHELLO_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(cache.tempfile, "tempdir", str(tmp_path))


@pytest.mark.usefixtures("unwritable_cache")
def test_an_unwritable_cache_moves_to_the_temporary_folder(tmp_path):
    with cache.loading(8):
        pretend_to_compile()
    assert cache.is_warm(8)
    assert cache.folder(8).parents[1] == tmp_path


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="Windows has no shared temporary folder")
@pytest.mark.usefixtures("unwritable_cache")
def test_a_temporary_folder_that_others_can_write_to_is_not_used():
    cache.folder(8).parent.chmod(0o777)
    with cache.loading(8):
        assert cache.folder_being_loaded() is None


@pytest.mark.usefixtures("private_cache")
def test_a_full_disk_means_compiling_without_a_cache(monkeypatch):
    folders = []

    def import_module(name):
        if name.endswith("entry"):
            folders.append(cache.folder_being_loaded())
            if folders[-1]:
                raise OSError("No space left on device")

    monkeypatch.setattr(compiler, "import_module", import_module)
    monkeypatch.setattr(compiler, "_KERNELS", "pretended")
    compiler.load(8)
    assert [folder is None for folder in folders] == [False, True]
