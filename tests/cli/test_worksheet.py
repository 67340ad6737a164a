import html
import json
import re

import pytest

from othello.cli.main import main
from tests.lab.browser import chromium


def make(folder, *flags):
    assert main(["worksheet", "--out", str(folder), *flags]) == 0
    return {file.stem: file.read_text(encoding="utf-8") for file in folder.glob("*.html")}


def answers(page):
    return [text for text in re.findall(r"<b>(.*?)</b>", page) if text]


def by_hand(node, seen, alpha=-999, beta=999):
    """Negamax alpha-beta over lists of an odd depth; `seen` collects the leaves looked at."""
    if not isinstance(node, list):
        seen.append(node)
        return -node
    for child in node:
        alpha = max(alpha, -by_hand(child, seen, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def test_each_copy_differs_and_its_key_is_right(tmp_path):
    pages, trees = make(tmp_path / "class", "--copies", "12", "--seed", "7"), set()
    assert len(pages) == 2 * 12 + 2
    for copy in range(1, 13):
        sheet, key = pages[f"worksheet-{copy:02}"], pages[f"key-{copy:02}"]
        text, seen = html.unescape(re.search(r'--tree "(.*?)"', key)[1]), []
        value, _, leaves = answers(key)[2:]
        assert (int(value), int(leaves)) == (by_hand(json.loads(text), seen), len(seen))
        assert 15 <= len(seen) <= 21
        numbers = re.findall(r">(\d+)</text>", sheet)
        assert numbers[9:] == re.findall(r"\d+", text) and answers(sheet) == []
        assert f"copy {copy}<" in sheet and f"copy {copy}<" in key and "prune " not in sheet[-400:]
        trees.add(text)
    assert len(trees) == 12
    assert make(tmp_path / "again", "--seed", "7")["key-01"] == pages["key-01"]


def test_each_branch_has_boxes_for_alpha_and_beta_which_the_key_fills_in(tmp_path):
    pages = make(tmp_path, "--seed", "1")
    sheet, key = (re.findall(r">([^<>]*)</text>", pages[f"{n}-01"]) for n in ("worksheet", "key"))
    assert sheet.count("α") == sheet.count("β") == 1 + 3 + 9 and "∞" not in sheet
    root = key.index("α")
    assert key[root : root + 4] == ["α", answers(pages["key-01"])[2], "β", "∞"]


def test_a_title_stays_text(tmp_path):
    assert "<h1>&lt;i&gt;Été&amp;</h1>" in make(tmp_path, "--title", "<i>Été&")["worksheet-01"]


@pytest.mark.parametrize("shape", [("4", "3"), ("999999999", "2")])
def test_a_tree_too_large_for_a_page_is_refused(shape, tmp_path, capsys):
    assert (
        main(["worksheet", "--out", str(tmp_path), "--depth", shape[0], "--width", shape[1]]) == 1
    )
    assert "at most 32 leaves" in capsys.readouterr().err and not list(tmp_path.glob("*.html"))


def test_each_sheet_and_key_prints_on_one_side(tmp_path):
    pages = make(tmp_path, "--copies", "3", "--depth", "5", "--width", "2", "--seed", "1")
    (both := tmp_path / "both.html").write_text(pages["all-keys"] + pages["worksheet-01"], "utf-8")
    chromium(both, f"--print-to-pdf={tmp_path / 'both.pdf'}")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "both.pdf").read_bytes())) == 4


def test_last_weeks_keys_are_not_lost(tmp_path, capsys):
    old = make(tmp_path, "--seed", "1")
    assert make(tmp_path, "--seed", "2")["key-01.1"] == old["key-01"]
    assert "kept as worksheet-01.1.html" in capsys.readouterr().err
    assert main(["worksheet", "--out", str(tmp_path / "key-01.html")]) == 1
    assert "it is a file" in capsys.readouterr().err
